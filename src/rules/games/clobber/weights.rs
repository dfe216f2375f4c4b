//! The weights that order moves in the in-place search. `docs/development.md` says how to fit them.

use crate::rules::kernel::Weights;

pub(super) const CLOBBER: Weights = Weights {
    cells: [10, 26],
    rows: [
        &[
            47, 8, 27, -36, -5, 13, -33, -9, 25, -22, 56, 4, -1, -4, -3, 2, 7, -10, -6, 7, 6, -10, 24, 8, 16, -6, -33,
            9, -3, -2, 46, -48,
        ],
        &[
            13, 25, 39, -19, -7, -4, -31, -25, 43, -39, 78, 1, 14, -5, 0, -11, 0, 3, -13, -4, 24, -20, 38, 43, 3, -9,
            -72, -21, 0, 8, 63, -74,
        ],
    ],
};
