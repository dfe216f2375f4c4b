//! The one-hand-tied principle: a player who wins without some of her moves also wins with them.
//!
//! A ruleset may cut a large part along lines that only her moves cross. The pieces recur and are
//! learned, so their sum is far quicker to search.

use super::adopt::{PLAY_WORK, Tier};
use super::answer::Step;
use super::ordering::{MOVE, exact_estimate};
use super::technique::Technique;
use super::term::{Summary, TermSum};
use super::worker::Worker;
use crate::rules::Mode;
use crate::value::Player;

/// What having the move is guessed to be worth.
const TEMPO: i64 = 3 * MOVE / 4;

impl Worker<'_> {
    /// Whether Left wins a normalised sum by starting, if the likely winner can afford a handicap.
    #[inline]
    pub(super) fn by_handicap(&mut self, sum: &TermSum, total: &Summary) -> Step<Option<bool>> {
        if !self.rulebook.has_handicaps() || self.is_learning || !self.uses(Technique::Handicaps) {
            return Ok(None);
        }
        let left_leads = total.estimate.wrapping_add(exact_estimate(&sum.exact)) >= -TEMPO;
        let Some(weaker) = self.handicapped(sum, usize::from(!left_leads))? else { return Ok(None) };
        Ok((self.wins(weaker)? == left_leads).then_some(left_leads))
    }

    /// A sum of smaller parts that is no better for Left, or on side 1 for Right.
    fn handicapped(&mut self, sum: &TermSum, side: usize) -> Step<Option<TermSum>> {
        let (mut weaker, mut is_cut) = (TermSum::from(sum.exact), false);
        for &id in &sum.terms {
            let space = &mut *self.space;
            space.parts.reset(Mode::Partisan);
            if let Some(part) = space.loose.part(self.store, id)
                && self.rulebook[part.rules].rules.handicap(
                    part.words,
                    Player::BOTH[id.side() ^ side],
                    &mut space.parts,
                )?
            {
                let rules = part.rules;
                self.adopt(rules, id.side(), Tier::Loose, &[], &mut weaker)?;
                self.tick(2 * PLAY_WORK)?;
                is_cut = true;
            } else {
                weaker.terms.push(id);
            }
        }
        Ok(is_cut.then_some(weaker))
    }
}
