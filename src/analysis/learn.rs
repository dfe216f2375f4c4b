//! Filling a cache ahead of time.

use super::positions;
use crate::engine::{Answer, Worker};
use crate::error::Result;
use crate::solver::Solver;
use crate::sum::Sum;

impl Solver {
    /// Learns each part of `sum`, and every position of those, as a search would if they were hot:
    /// the nim value of an impartial part, and the simplest equal game of any other.
    ///
    /// No question needs this. It serves to build a [database](crate::Cache::save) of small positions.
    ///
    /// ```
    /// use sumsolve::{Answer, Game, Solver};
    ///
    /// let mut solver = Solver::new();
    /// assert_eq!(solver.learn(&Game::parse("nogo_1xn", ".^8")?.into())?, Answer::Solved(()));
    /// assert!(solver.statistics().terms_learned > 0);
    /// # Ok::<(), sumsolve::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Solver::solve`], or what has been learned no longer fits the cache.
    pub fn learn(&mut self, sum: &Sum) -> Result<Answer<()>> {
        self.cache().compact()?;
        self.ask(|worker: &mut Worker| {
            // One game at a time, so that G and −G do not cancel before they are learned.
            positions(sum)
                .try_for_each(|position| worker.term_sum([position]).and_then(|terms| worker.learn_all(&terms)))
        })
    }
}
