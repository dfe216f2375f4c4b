//! What the writer of proofs asks besides who wins: the games that were learned, their bounds, and guesses.

use rustc_hash::FxHashMap;

use super::Worker;
use crate::engine::answer::{Halt, Step, StopReason};
use crate::engine::control::Metered;
use crate::engine::terms::{TermId, TermSum, Tier, estimate};
use crate::rules::{Mode, Position};
use crate::value::{Dyadic, Exact};

impl Worker<'_> {
    /// A partisan position as the search sees it. Its large parts are transient.
    pub fn image(&mut self, position: &dyn Position) -> Step<TermSum> {
        self.image_beside(position, 0, &TermSum::default())
    }

    /// `rest` plus a position, or for side 1 its negative. It is partisan, except in misère play.
    pub fn image_beside(&mut self, position: &dyn Position, side: usize, rest: &TermSum) -> Step<TermSum> {
        let mut sum = rest.clone();
        let misere = if position.is_impartial() { Mode::ImpartialMisere } else { Mode::Misere };
        match self.read(position, if self.cx.is_misere() { misere } else { Mode::Partisan })? {
            Some(rules) => self.cx.terms.add_parts(&mut self.cx.meter, rules, side, Tier::Transient, &[], &mut sum)?,
            None => sum.add(&self.cx.terms.own.parts.exact().into(), side)?,
        }
        self.cx.terms.normalise(&mut sum).map(|()| sum)
    }

    /// Whether Left wins by starting, if the bounds or the table say.
    pub fn peek(&mut self, mut sum: TermSum) -> Step<Option<bool>> {
        self.search().simplify(&mut sum)?;
        let [own, negative] = self.cx.terms.summarise(&sum).bounds_with(&sum.exact);
        let slot = self.cx.terms.slot_of(&sum);
        Ok(self.cx.by_bounds(&own, &negative).or_else(|| self.cx.by_table(slot)))
    }

    pub fn is_learned(&self, id: TermId) -> bool {
        self.cx.terms.part(id).is_none()
    }

    /// What names a learned term in any run.
    pub fn term_key(&self, id: TermId) -> u128 {
        self.cx.terms.summary(id).keys[id.side()]
    }

    /// Every learned term and its negative, by that.
    pub fn learned_terms(&self) -> FxHashMap<u128, TermId> {
        let learned = self.cx.terms.store.terms().filter(|(_, term)| term.learned().is_some());
        let ids = learned.map(|(index, term)| TermId::new(index, term.summary.keys[0] == term.summary.keys[1]));
        ids.flat_map(|id| [id, -id]).map(|id| (self.term_key(id), id)).collect()
    }

    /// A term for one that an earlier run had learned, from Left's options in it and in its negative. It has no bounds.
    pub fn relearn(&mut self, options: &[Vec<TermSum>; 2]) -> Step<TermId> {
        let tree = self.within(u64::MAX, |worker| worker.learning().tree(options))?;
        tree.and_then(|tree| tree.terms.first().copied()).ok_or(Halt::Stopped(StopReason::Memory))
    }

    /// Left's options in a learned term, normalised.
    pub fn learned_options(&self, id: TermId) -> Step<Vec<TermSum>> {
        let normalised = |mut sum| self.cx.terms.normalise(&mut sum).map(|()| sum);
        self.cx.terms.known_options(id).into_iter().flatten().map(|choice| normalised(choice.sum.clone())).collect()
    }

    /// Values that a sum is at least: one without a star, and one with.
    pub fn lower_bounds(&self, sum: &TermSum) -> Option<[Exact; 2]> {
        let [bound, _] = self.cx.terms.summarise(sum).bounds_with(&sum.exact);
        bound.number.split()?;
        let number = Dyadic::new(bound.number.to_bits().into(), 1 << 24).ok()?;
        Some([0, 1].map(|star| Exact { number, ups: bound.ups[star].into(), nimber: star as u32 }))
    }

    /// A guess at how soon Left wins after moving to this sum; higher is sooner.
    pub fn promise(&self, sum: &TermSum) -> i64 {
        let total = self.cx.terms.summarise(sum);
        estimate::score(total.estimate.wrapping_add(estimate::exact_estimate(&sum.exact)), 0.0, total.weight)
    }
}
