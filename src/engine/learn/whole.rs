//! Learning on request, without a share of the work to keep to.

use crate::engine::answer::{Halt, Step, StopReason};
use crate::engine::term::TermSum;
use crate::engine::worker::Worker;

impl Worker<'_> {
    /// Learns every term of a sum, however long that takes.
    pub fn learn_all(&mut self, sum: &TermSum) -> Step<()> {
        self.is_learning = true;
        let learn = |worker: &mut Self| {
            sum.terms.iter().try_for_each(|&id| if id.is_loose() { Err(Halt::OverBudget) } else { worker.learn(id) })
        };
        let learned = self.within(u64::MAX - 1 - self.work, learn);
        self.is_learning = false;
        // With no end to the budget, only a full store makes learning give up.
        learned?.ok_or(Halt::Stopped(StopReason::Memory))
    }
}
