//! Fits the weights of NoGo's endgames.

use super::super::Position;
use super::{BLOCKS, Board, POINTS};
use crate::fit::{self, Describe};
use crate::rules::PASS;
use crate::rules::grid::Bits;
use crate::rules::kernel::whole::{Cells, Whole};
use crate::rules::kernel::{Features, InPlace, Tally};
use crate::rules::lanes::{Short, Width};
use crate::rules::tests::positions::cases;

impl Features<Short> for Vec<f32> {
    fn add(&mut self, feature: Short) {
        self.push(f32::from(feature.0 as i16));
    }
}

/// One row serves every size, in sixteenths.
#[test]
fn fit_endgame() {
    let describe: Describe = |board, mover, rest, code| {
        let position = Position::<Cells>::of(&board.grid, &board.pieces, mover);
        let (points, tally) = (position.cells(), Tally { spare: 0, has_star: rest.is_some() });
        let endgame = (points.len() as usize <= POINTS).then(|| position.endgame(&board.grid, tally))??;
        let lane = if code == PASS { POINTS } else { (points.bits() & u128::low(code as usize)).count() as usize };
        let mut features = Vec::new();
        Board::of(&endgame).after::<Short, BLOCKS>(&endgame, 0, lane).features(&mut features);
        Some((features, points.len()))
    };
    let boards = [([4, 6], 26), ([5, 5], 26), ([3, 7], 26), ([2, 12], 26), ([7, 7], 22)];
    let weights = fit::fit(&fit::gather("nogo", &boards, &[fit::STAR], cases(2000), describe), [0, 1]);
    println!("{:?}", Vec::from_iter(weights[weights.len() / 2..].iter().map(|weight| (weight + 2) >> 2)));
}
