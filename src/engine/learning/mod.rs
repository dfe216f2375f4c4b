//! Learning: side searches that replace a term that recurs by the simplest equal game, with tight bounds.
//!
//! Each step stores only finished facts, so learning may be cut off anywhere and taken up again.

mod classes;
mod measure;
mod pairs;
mod reduce;
mod thermograph;
mod trees;
mod visits;
mod walls;

use std::sync::Arc;

use thermograph::Thermographs;
use visits::Visits;

use super::answer::{Halt, Step};
use super::context::{Context, metered_by};
use super::control::Metered;
use super::search::{Learner, Search, SearchState};
use super::terms::{Body, Choice, Options, TermId, TermSum, Terms};
use crate::error::Error;
use crate::platform::Pool;

/// What learning keeps from one question to the next. What it has proved is in the store.
pub(super) struct LearningState {
    visits: Visits,
    thermographs: Thermographs,
    is_at_work: bool,
}

impl LearningState {
    pub fn new(pool: &Arc<Pool>) -> Self {
        Self { visits: Visits::new(pool), thermographs: Thermographs::new(pool), is_at_work: false }
    }

    /// Counts the work of a question that has ended.
    pub fn earn(&mut self, work: u64) {
        self.visits.earn(work);
    }
}

impl Learner for LearningState {
    fn visit(&mut self, cx: &mut Context, search: &mut SearchState, sum: &mut TermSum) -> Step<bool> {
        Learning::new(cx, search, self).visit(sum)
    }

    fn replace_pair(&self, terms: &Terms, sum: &mut TermSum) -> bool {
        !self.is_at_work && pairs::replace(terms, sum)
    }

    fn learned(
        &mut self,
        cx: &mut Context,
        search: &mut SearchState,
        sum: &TermSum,
        budget: u64,
    ) -> Step<Option<TermSum>> {
        let nodes = cx.meter.statistics.nodes;
        let learned = Learning::new(cx, search, self).learn_sum(sum, budget);
        cx.meter.statistics.learning_nodes += cx.meter.statistics.nodes - nodes;
        learned
    }

    fn is_at_work(&self) -> bool {
        self.is_at_work
    }
}

pub(super) struct Learning<'l, 'a> {
    cx: &'l mut Context<'a>,
    search: &'l mut SearchState,
    state: &'l mut LearningState,
}

metered_by!(Learning<'_, 'a>, cx);

impl<'l, 'a> Learning<'l, 'a> {
    pub fn new(cx: &'l mut Context<'a>, search: &'l mut SearchState, state: &'l mut LearningState) -> Self {
        Self { cx, search, state }
    }

    /// Whether `a ≤ b`: Left, starting, loses a − b. This is all that learning asks of the search.
    fn is_at_most(&mut self, a: &TermSum, b: &TermSum) -> Step<bool> {
        Ok(!Search { cx: self.cx, state: self.search, learner: self.state }.wins(a.minus(b)?)?)
    }

    /// For each side of a form, a key of its options in any order.
    fn keys_of(&self, form: &Form) -> [u128; 2] {
        form.each_ref().map(|options| options.iter().map(|it| self.cx.terms.key_of(it)).fold(0, u128::wrapping_add))
    }

    /// A sum of learned terms that equals `sum`, if `budget` is enough to learn them all.
    pub fn learn_sum(&mut self, sum: &TermSum, budget: u64) -> Step<Option<TermSum>> {
        if sum.terms.iter().any(|term| term.is_transient()) {
            return Ok(None);
        }
        self.state.is_at_work = true;
        let learned = self.within(budget, |this| sum.terms.iter().try_for_each(|&term| this.learn(term)));
        self.state.is_at_work = false;
        let mut equal = sum.clone();
        self.cx.terms.normalise(&mut equal)?;
        Ok(learned?.map(|()| equal))
    }

    /// Links an interned part to a sum of learned terms, after doing so for all its options.
    fn learn(&mut self, id: TermId) -> Step<()> {
        let (id, term) = (id.positive(), self.cx.terms.store.term(id));
        let Body::Part(part) = &term.body else { return Ok(()) };
        if term.link.get().is_some() {
            return Ok(());
        }
        self.descend(|this| {
            // 1. Learn the options, and drop those that are dominated.
            if part.reduced.get().is_none() {
                let left = this.learn_options(id)?;
                let right = if id.is_own_negative() { Box::default() } else { this.learn_options(-id)? };
                [&left, &right].iter().for_each(|options| this.cx.terms.store.charge_options(options));
                let _ = part.reduced.set(Box::new([left, right]));
            }
            // 2. Find the simplest equal game, which may be a new one.
            if let Some(options) = part.reduced.get() {
                let form = &both_sides(id, options);
                let equal = if this.cx.is_misere() { this.tree(form)? } else { this.identify(&TermSum::of(id), form)? };
                this.cx.terms.store.link(id, &equal);
                this.cx.meter.statistics.terms_learned += 1;
            }
            Ok(())
        })
    }

    fn learn_options(&mut self, id: TermId) -> Step<Box<[Choice]>> {
        let options = match self.cx.terms.known_options(id) {
            Some(known) => known.to_vec(),
            None => self.cx.terms.work_out_options(&mut self.cx.meter, id)?.ok_or(Halt::OverBudget)?,
        };
        for choice in &options {
            choice.sum.terms.iter().try_for_each(|&term| self.learn(term))?;
        }
        let options = options.into_iter().map(|choice| choice.sum).collect();
        let kept = if self.cx.is_misere() { self.distinct(options)? } else { self.undominated(options)? };
        // A part stays in a sum if its link would overflow there.
        if kept.iter().flat_map(|sum| &sum.terms).any(|&term| self.cx.terms.store.term(term).learned().is_none()) {
            return Err(Error::overflow().into());
        }
        Ok(kept.into_iter().map(|sum| Choice { sum, hint: 0 }).collect())
    }
}

/// A game's form: Left's options in it, and Left's options in its negative. All their terms are learned.
type Form = [Vec<TermSum>; 2];

fn both_sides(id: TermId, options: &Options) -> Form {
    [id, -id].map(|id| options[id.side()].iter().map(|choice| choice.sum.clone()).collect())
}
