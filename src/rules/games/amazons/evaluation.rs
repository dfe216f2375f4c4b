//! A guess at an Amazons position's value, from who reaches each cell first.

use crate::rules::games::territory::{self, Army};
use crate::rules::grid::{Bits, Frame, QUEEN};
use crate::rules::parts::ONE_MOVE;

/// The cells of `empty` that are one queen's move from `sources`.
#[inline(always)]
fn queen_reach<B: Bits>(frame: &Frame<B>, sources: &B, empty: &B) -> B {
    let mut fronts: [B; 8] = std::array::from_fn(|_| sources.clone());
    let mut reached = B::EMPTY;
    loop {
        fronts = std::array::from_fn(|index| frame.shift(&fronts[index], QUEEN[index]).and(empty));
        let front = fronts.iter().fold(B::EMPTY, |all, front| all.or(front));
        if front.is_empty() {
            return reached;
        }
        reached = reached.or(&front);
    }
}

#[inline]
pub(super) fn estimate<B: Bits>(frame: &Frame<B>, army: &Army<B>) -> i32 {
    let empty = territory::empty(army);
    let reach = [1, 2].map(|plane| queen_reach(frame, &army[plane], &empty));
    let mobility = reach[0].score() - reach[1].score();
    let by_queen = territory::lead(reach, &empty, |front| queen_reach(frame, front, &empty));
    let by_king = territory::king_lead(frame, army);
    (8 * by_queen + 7 * by_king + mobility) * ONE_MOVE / 16
}
