//! The weights that order moves in the in-place search. `docs/development.md` says how to fit them.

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
