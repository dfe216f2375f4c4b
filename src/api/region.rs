//! What the theory knows of one region of a board.

use crate::engine::LowerBound;

/// A part of a [`Board`](crate::Board) that no move elsewhere changes. Its numbers are exact, and count moves for Left.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Region {
    /// A bit for each of its cells that is in play. A board that is not tuned is one region, and has none.
    pub cells: u128,
    /// Its right stop is at least this: Left gets so much there even if Right starts. It may be −∞.
    pub lower: f64,
    /// Its left stop is at most this. It may be ∞.
    pub upper: f64,
    /// Its mean, if that is known. The means of regions add up.
    pub mean: Option<f64>,
    /// With a mean, at least its temperature and at least 0: starting there gains no more than this.
    pub temperature: Option<f64>,
}

impl Region {
    pub(crate) fn new(cells: u128, [own, negative]: [LowerBound; 2]) -> Self {
        let temperature = own.temperature.max(negative.temperature).to_f64();
        let mean = Some(own.mean.to_f64()).filter(|&mean| mean == -negative.mean.to_f64() && temperature.is_finite());
        let (lower, upper) = (own.right_stop().to_f64(), 0.0 - negative.right_stop().to_f64());
        Self { cells, lower, upper, mean, temperature: mean.map(|_| temperature) }
    }
}
