//! Asks a game for its own verdict, and lends it the tables, the limits and the rest.

use std::any::Any;
use std::sync::Arc;

use super::rest::RestId;
use super::{BoardSearch, BoardState, General};
use crate::engine::answer::Step;
use crate::engine::context::Context;
use crate::engine::table::BoardSlot;
use crate::engine::technique::Technique;
use crate::engine::terms::{TermId, TermSum};
use crate::platform::Pool;
use crate::rules::kernel::{Bench, Case, InPlace, Summands, Verdict};
use crate::value::Player;

/// The work that is counted for a node of the game's own search.
const NODE_WORK: u64 = 3;

pub(super) struct Workbench<'l, 'a> {
    cx: &'l mut Context<'a>,
    state: &'l mut BoardState,
    rest: RestId,
}

fn summands(sum: &TermSum, side: usize) -> Summands {
    let games = sum.terms.iter().map(|id| id.signed(side).bits()).collect();
    Summands { exact: if side == 0 { sum.exact } else { -sum.exact }, games }
}

impl Bench for Workbench<'_, '_> {
    #[inline(always)]
    fn tick(&mut self, work: usize) -> Step<()> {
        self.cx.meter.tick(work)
    }

    #[inline(always)]
    fn count(&mut self, nodes: u64) -> Step<()> {
        (0..nodes).try_for_each(|_| self.cx.meter.count_guess())
    }

    fn work(&self) -> u64 {
        self.cx.meter.lasting_work()
    }

    fn pool(&self) -> &Arc<Pool> {
        &self.state.pool
    }

    fn lore(&self) -> &dyn Any {
        self.cx.lore
    }

    fn rest(&self) -> Summands {
        summands(self.state.rests.sum(-self.rest), 0)
    }

    fn options(&self, game: u32, tallest: u32) -> Option<[Vec<Summands>; 2]> {
        let id = Some(TermId::from_bits(game)).filter(|&id| self.cx.terms.height(&TermSum::of(id)) <= tallest)?;
        // Right's are the negatives of Left's in the negative.
        let listed = |side| {
            Some(self.cx.terms.known_options(id.signed(side))?.iter().map(|it| summands(&it.sum, side)).collect())
        };
        Some([listed(0)?, listed(1)?])
    }

    #[inline(always)]
    fn favour(&mut self, player: Player, code: u32) -> &mut u16 {
        self.state.history.favour(player, code)
    }

    #[inline(always)]
    fn expect(&mut self, key: u128, is_dear: bool) {
        if is_dear { self.cx.results.prefetch(key) } else { self.state.endgames.prefetch(key) }
    }

    #[inline(always)]
    fn recall(&mut self, key: u128, is_dear: bool, spare: i16) -> Option<bool> {
        let slot = BoardSlot::with_moves(key, spare);
        if is_dear { self.cx.by_board_table(slot) } else { slot.read(self.state.endgames.get(slot.key)?) }
    }

    #[inline(always)]
    fn keep(&mut self, key: u128, is_dear: bool, spare: i16, wins: bool, searched: u64) {
        let slot = BoardSlot::with_moves(key, spare);
        if is_dear {
            self.cx.results.keep_board_wins(slot, wins, NODE_WORK * searched);
        } else if self.cx.uses(Technique::Table) {
            self.state.endgames.put(slot.key, slot.payload(wins));
        }
    }
}

impl<'a, S: General<'a>, G: InPlace> BoardSearch<'_, S, G> {
    #[inline(always)]
    pub(super) fn judge(&mut self, position: &G, rest: RestId, wants_proof: bool) -> Step<Verdict> {
        self.lend(rest, wants_proof, |ground, notes, case, bench| position.judge(ground, notes, case, bench))
    }

    #[inline(always)]
    pub(super) fn lend<T>(
        &mut self,
        rest: RestId,
        wants_proof: bool,
        ask: impl FnOnce(&G::Ground, &mut G::Notes, Case, &mut Workbench<'_, 'a>) -> T,
    ) -> T {
        let (needed, tally) = (self.state.rests[-rest].needed, self.state.rests[rest].tally);
        let case = Case { needed, tally, wants_proof, instructions: self.instructions };
        ask(&self.ground, &mut self.notes, case, &mut Workbench { cx: self.general.cx(), state: self.state, rest })
    }
}
