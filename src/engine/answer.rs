//! What a search gives back: an answer or the reason that it stopped, and its statistics.

use std::time::Duration;

pub use crate::base::halt::StopReason;
pub(crate) use crate::base::halt::{Halt, Step};

/// The result of a question under limits. What a stopped search proved stays in the cache.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub enum Answer<T> {
    /// The proved answer.
    Solved(T),
    /// A limit was reached first.
    Stopped(StopReason),
}

impl<T> Answer<T> {
    /// The answer, if there is one.
    pub fn solved(self) -> Option<T> {
        match self {
            Self::Solved(value) => Some(value),
            Self::Stopped(_) => None,
        }
    }

    /// Applies `f` to the answer, if there is one.
    pub fn map<U>(self, f: impl FnOnce(T) -> U) -> Answer<U> {
        match self {
            Self::Solved(value) => Answer::Solved(f(value)),
            Self::Stopped(reason) => Answer::Stopped(reason),
        }
    }
}

/// The work done on one question.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// Positions searched, side searches included.
    pub nodes: u64,
    /// The part of `nodes` that was spent on learning.
    pub learning_nodes: u64,
    /// Look-ups in the table that found a result.
    pub table_hits: u64,
    /// Look-ups in the table that found none.
    pub table_misses: u64,
    /// Parts that the cache knew.
    pub term_hits: u64,
    /// Parts that it did not know.
    pub term_misses: u64,
    /// Terms whose values were learned.
    pub terms_learned: u64,
    /// Options that were tested for dominance while terms were learned.
    pub options_examined: u64,
    /// The options that were left of those.
    pub options_kept: u64,
    /// The longest line of play.
    pub max_depth: u64,
    /// The most terms in one position.
    pub max_terms: u64,
    /// The share of the current search's work that is done, in millionths, as far as that can be guessed. It is a million once
    /// the question is answered.
    pub proved_millionths: u64,
    /// The bytes of its proof so far. Once there are some, `proved_millionths` is the share of that proof.
    pub proof_bytes: u64,
    /// Time since the question was asked.
    pub elapsed: Duration,
    /// In the units of the meter, on the thread that asked.
    pub(crate) work: u64,
    pub(crate) work_left: u64,
}

impl Statistics {
    /// A guess at how much longer the current search takes, or a stopped one would. There is none for a short search.
    pub fn time_left(&self) -> Option<Duration> {
        let seconds = self.elapsed.as_secs_f64() * self.work_left as f64 / self.work as f64;
        Duration::try_from_secs_f64(seconds).ok().filter(|_| self.work_left > 0)
    }

    /// Adds another thread's work.
    pub(super) fn absorb(&mut self, other: &Self) {
        self.nodes += other.nodes;
        self.learning_nodes += other.learning_nodes;
        self.table_hits += other.table_hits;
        self.table_misses += other.table_misses;
        self.term_hits += other.term_hits;
        self.term_misses += other.term_misses;
        self.terms_learned += other.terms_learned;
        self.options_examined += other.options_examined;
        self.options_kept += other.options_kept;
        self.max_depth = self.max_depth.max(other.max_depth);
        self.max_terms = self.max_terms.max(other.max_terms);
    }
}
