//! Small boards beside an integer and perhaps a star, which their game plays out by itself.

use super::history::History;
use super::recent::Recent;
use super::rest::RestId;
use super::{BoardSearch, General};
use crate::engine::answer::Step;
use crate::engine::context::Context;
use crate::engine::table::BoardSlot;
use crate::engine::technique::Technique;
use crate::rules::in_place::{InPlace, Memo};
use crate::rules::lanes::Width;
use crate::value::Player;

/// The work that is counted for a node.
const NODE_WORK: u64 = 3;

/// A position of this size goes into the table, and a smaller one among the recent results.
const KEPT_SIZE: u32 = 10;

struct Tables<'t, 'a> {
    cx: &'t mut Context<'a>,
    recent: &'t mut Recent<u16, u64>,
    history: &'t mut History,
}

impl Memo for Tables<'_, '_> {
    #[inline(always)]
    fn favour(&mut self, player: Player, code: u32) -> &mut u16 {
        self.history.favour(player, code)
    }

    #[inline(always)]
    fn expect(&mut self, key: u128, size: u32) {
        if size >= KEPT_SIZE { self.cx.results.prefetch(key) } else { self.recent.prefetch(key) }
    }

    #[inline(always)]
    fn recall(&mut self, key: u128, size: u32, spare: i16) -> Option<bool> {
        let slot = BoardSlot::with_moves(key, spare);
        if size >= KEPT_SIZE { self.cx.by_board_table(slot) } else { slot.read(self.recent.get(slot.key)?) }
    }

    #[inline(always)]
    fn keep(&mut self, key: u128, size: u32, spare: i16, wins: bool, searched: u64) {
        let slot = BoardSlot::with_moves(key, spare);
        if size >= KEPT_SIZE {
            self.cx.results.keep_board_wins(slot, wins, NODE_WORK * searched);
        } else if self.cx.uses(Technique::Table) {
            self.recent.put(slot.key, slot.payload(wins));
        }
    }
}

impl<'a, S: General<'a>, W: Width, G: InPlace<W>> BoardSearch<'_, S, W, G> {
    /// Whether she wins by starting, if the position is an endgame.
    #[inline(always)]
    pub(super) fn by_endgame(&mut self, position: &G, rest: RestId) -> Step<Option<bool>> {
        if G::ENDGAME_CELLS == 0 || position.cells().len() > G::ENDGAME_CELLS {
            return Ok(None);
        }
        let cx = self.general.cx();
        let Some(tally) = self.state.rests[rest].tally.filter(|_| cx.uses(Technique::Glances)) else { return Ok(None) };
        let tables = &mut Tables { cx, recent: &mut self.state.endgames, history: &mut self.state.history };
        let (wins, searched) = position.play_out(&self.grid, tally, self.instructions, tables);
        // The result is kept by now, so a stop loses nothing.
        (1..searched).try_for_each(|_| cx.meter.count_guess())?;
        Ok(wins)
    }
}
