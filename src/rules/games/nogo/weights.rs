//! The weights that order moves. `docs/development.md` says how to fit them.

use crate::rules::kernel::{Favour, Weights};

pub(super) const NOGO: Weights = Weights {
    cells: [18, 24],
    rows: [
        &[
            1, 0, 63, 80, 45, -6, 2, -6, -26, 49, 40, 0, 19, -1, -133, -41, -38, 0, -29, 7, -4, 2, -24, 6, 0, -51,
            -130, -18, -5, -13, 24, -68,
        ],
        &[
            1, 0, 56, 71, 45, -7, 3, 2, -35, 57, 46, 14, 20, 5, -136, -37, -36, 7, -28, 10, -14, -4, -34, -3, 4, -65,
            -115, -8, -5, 4, 8, -74,
        ],
    ],
};

/// For the ratings that a host gets.
pub(super) const PLAYING: Weights = Weights {
    cells: [20, 70],
    rows: [
        &[
            0, 0, 492, 196, 197, -194, -33, 101, -67, -102, -11, 166, 26, 79, -462, -243, -161, 69, -27, -77, 10, -98,
            -162, -78, -6, -67, -12, 8, 17, 44, 1, -112,
        ],
        &[
            0, 0, 429, -46, 90, -135, -89, 145, -111, -68, -3, 129, -26, -85, -167, -105, -15, 272, 63, -38, 38, -76,
            -135, -27, -4, -151, 2, -9, -33, 24, 11, -34,
        ],
    ],
};

/// Each move that is left to the opponent counts against: his own points, and the shared ones.
pub(super) const MISERE: Weights = Weights { cells: [0, 1], rows: [&MOBILITY, &MOBILITY] };
const MOBILITY: [i32; 27] = of_points([0, -64, -64]);

/// In the impartial version all moves count against, and a shared point has two.
pub(super) const IMPARTIAL: Weights = Weights { cells: [0, 1], rows: [&ALL_MOVES, &ALL_MOVES] };
const ALL_MOVES: [i32; 27] = of_points([-32, -32, -64]);

/// Weights for her own points, his own and the shared ones.
const fn of_points(points: [i32; 3]) -> [i32; 27] {
    let mut weights = [0; _];
    [weights[2], weights[14], weights[26]] = points;
    weights
}

/// For the search of an endgame, in sixteenths.
pub(super) const ENDGAME: [i16; 29] =
    [2, 28, -8, -7, 11, -4, 4, 2, -1, -1, 2, -16, -29, -2, 7, -12, 4, -5, 2, 0, -2, 0, -10, -3, -2, -1, 1, -4, 45];

pub(super) const FAVOURS: [Favour; 2] = [Favour { most: 200, memory: 5 }, Favour { most: 150, memory: 2 }];

/// In an endgame the first is shared with the search above it.
pub(super) const ENDGAME_FAVOURS: [Favour; 2] = [FAVOURS[0], Favour { most: 100, memory: 2 }];
