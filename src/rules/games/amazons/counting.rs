//! Who wins a contested board by counting moves.

use super::evaluation;
use crate::rules::games::territory::{self, Army};
use crate::rules::grid::{Bits, Frame};
use crate::value::Player;

/// `player`'s lead in the [race](territory::race) when the opponent starts.
#[inline(always)]
pub(super) fn lead<B: Bits>(frame: &Frame<B>, army: &Army<B>, player: Player) -> i32 {
    let opponent = &army[1 + player.opponent().index()];
    let can_block = |cells: &B| evaluation::can_block(frame, opponent, &territory::empty(army), cells);
    let [hers, his] = territory::race(frame, army, player, can_block);
    hers - his
}
