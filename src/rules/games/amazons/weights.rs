//! The weights that order moves. `docs/development.md` says how to fit them.

use crate::rules::kernel::Weights;

pub(super) const AMAZONS: Weights = Weights {
    cells: [12, 26],
    rows: [
        &[
            7, 13, 27, 15, -13, 22, -40, 9, 7, 32, 31, 21, -2, -23, -46, -40, -40, -10, 21, -12, 20, -40, 5, -5, -5,
            -12, 0,
        ],
        &[
            5, 11, 0, 15, -15, 19, -53, 7, -10, 18, 22, 42, -17, -17, -64, -13, -29, -15, 16, -13, 5, -26, -14, 7, 11,
            -6, 0,
        ],
    ],
};

/// For the ratings that a host gets.
pub(super) const PLAYING: Weights = Weights {
    cells: [45, 95],
    rows: [
        &[
            0, 0, -9, 82, -48, 61, -48, -16, 5, 20, 57, 84, 84, 69, -203, -129, -81, 20, 51, -74, 65, -100, 45, 10, -1,
            -86, 0,
        ],
        &[0, 0, 1, 2, 3, -33, 10, 7, 7, 9, 16, 58, -39, -11, 6, -16, -31, 3, 8, 5, -1, -5, 11, 1, -29, -50, -1],
    ],
};
