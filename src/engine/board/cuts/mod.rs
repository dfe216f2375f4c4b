//! Handicaps on the board: the player who has just moved gives up some moves, and what is left is a sum of tiles with
//! known values. If he wins that, he wins the whole (see [`strands`](crate::rules::strands)).

mod cutter;
mod forms;
mod partition;
mod sums;
mod terms;
#[cfg(test)]
mod tests;
mod tiles;

use std::ops::Range;

use cutter::Cut;
pub(super) use cutter::Cutter;
use forms::MOVE;

use super::options::Rated;
use super::rest::RestId;
use super::search::Node;
use super::{BoardSearch, General};
use crate::engine::answer::Step;
use crate::rules::in_place::{InPlace, PASS};
use crate::rules::lanes::Width;

/// So many of her best options are looked up, so many are cut for her, and so many of those for him too.
const LOOKED_UP: usize = 4;
const CUT: usize = 10;
const CUT_TWICE: usize = 4;

/// An option that is rated this much below the best is not cut.
const RATING_GAP: i32 = 140;

/// A cut is searched if he seems to be behind by no more than this.
const HOPEFUL_LEAD: i32 = -3 * MOVE / 4;

/// From this usual work on, her options are cut even if she seems to lose.
const DOUBTFUL_WORK: u64 = 100_000;

impl<'a, S: General<'a>, W: Width, G: InPlace<W>> BoardSearch<'_, S, W, G> {
    /// His best cut.
    #[inline(never)]
    fn cut(&mut self, position: &G, rest: RestId) -> Step<Option<Cut>> {
        let Some(cutter) = &mut self.game.cutter else { return Ok(None) };
        if !position.strands(&self.grid, &mut cutter.strands) {
            return Ok(None);
        }
        cutter.cut(self.general.cx(), self.state.rests.sum(-rest), -self.state.rests[-rest].needed).map(Some)
    }

    /// A guess at his lead in his best cut; `None` if he wins it.
    fn lead(&mut self, position: &G, rest: RestId) -> Step<Option<i32>> {
        let (Some(cut), Some(cutter)) = (self.cut(position, rest)?, &mut self.game.cutter) else { return Ok(Some(0)) };
        let is_won = cut.lead(1) >= HOPEFUL_LEAD && cutter.is_won(&mut self.general.cx().meter, &cut)?;
        Ok((!is_won).then_some(cut.lead(1)))
    }

    /// Whether she wins, if a cut of the position or of one of its best options from `first` on tells. If not, it may
    /// have ordered those by their cuts.
    #[inline(never)]
    pub(super) fn by_cuts(&mut self, position: &G, rest: RestId, first: usize, usual: u64) -> Step<Option<bool>> {
        if self.is_likely_lost && self.lead(position, rest)?.is_none() {
            return Ok(Some(false));
        } else if self.is_likely_lost && usual < DOUBTFUL_WORK {
            return Ok(None);
        }
        let (tried, child) = (self.best_options(first, CUT), &mut Node::default());
        for at in tried.clone().take(LOOKED_UP) {
            self.make(position, rest, self.state.options[at].code(), child)?;
            if self.general.cx().by_board_table(child.slot) == Some(false) {
                return Ok(self.won_by(position, first, at, usual));
            }
        }
        for at in tried {
            let (_, rest) = self.play_whole(position, rest, self.state.options[at].code(), &mut child.position);
            let Some(lead) = self.lead(&child.position, rest)? else {
                return Ok(self.won_by(position, first, at, usual));
            };
            self.promote(at, 2 * lead);
        }
        if !self.is_likely_lost && self.lead(position, rest)?.is_none() {
            return Ok(Some(false));
        }
        // His cut bounds an option from the other side, but it is hers that will end the proof.
        let (close, passed) = (self.best_options(first, CUT_TWICE), &mut G::default());
        for at in close.clone().filter(|_| close.len() > 1) {
            let (_, rest) = self.play_whole(position, rest, self.state.options[at].code(), &mut child.position);
            child.position.play(&self.grid, PASS, passed);
            let lead = self.cut(passed, -rest)?.map_or(0, |cut| cut.lead(0));
            self.promote(at, -lead);
        }
        Ok(None)
    }

    fn won_by(&mut self, position: &G, first: usize, at: usize, usual: u64) -> Option<bool> {
        self.note_win(position, first, self.state.options[at].code(), usual);
        Some(true)
    }

    /// Sorts the options from `first` on, and returns at most `count` that are near the best.
    fn best_options(&mut self, first: usize, count: usize) -> Range<usize> {
        let options = &mut self.state.options[first..];
        Rated::sort(options);
        let is_near = |option: &&Rated| option.rating() >= options[0].rating() - RATING_GAP;
        first..first + options.iter().take(count).take_while(is_near).count()
    }

    /// Changes an option's rating, and puts it before those that have been looked at less.
    fn promote(&mut self, at: usize, change: i32) {
        self.state.options[at].raise(change.clamp(-1 << 20, 1 << 20) + (1 << 24));
    }
}
