//! Learning on request, whether or not the terms are hot.

use crate::engine::answer::Step;
use crate::engine::term::TermSum;
use crate::engine::worker::Worker;

impl Worker<'_> {
    /// A sum of learned terms that equals `sum`, if `budget` is enough to learn them all.
    pub fn learn_sum(&mut self, sum: &TermSum, budget: u64) -> Step<Option<TermSum>> {
        if sum.terms.iter().any(|term| term.is_loose()) {
            return Ok(None);
        }
        self.is_learning = true;
        let learned = self.within(budget, |worker| sum.terms.iter().try_for_each(|&term| worker.learn(term)));
        self.is_learning = false;
        let mut equal = sum.clone();
        self.normalise(&mut equal)?;
        Ok(learned?.map(|()| equal))
    }
}
