//! The solver: one thread's limits, switches and statistics on top of a cache.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::engine::{Answer, Statistics, Technique, Techniques};
use crate::error::{Error, ErrorKind, Result};
use crate::sum::{Sum, SumMove};
use crate::value::{Outcome, Player};

/// What has been proved and learned, capped in bytes. Clones are handles to the same cache.
#[derive(Clone, Debug)]
pub struct Cache(usize);

impl Cache {
    /// The cap of [`Cache::new`], 1 GiB.
    pub const DEFAULT_CAPACITY: usize = 1 << 30;

    /// An empty cache with the default cap.
    pub fn new() -> Self {
        Self::with_capacity(Self::DEFAULT_CAPACITY)
    }

    /// An empty cache that grows on demand to about `bytes`. Any cap works.
    pub fn with_capacity(bytes: usize) -> Self {
        Self(bytes)
    }

    /// The cap in bytes.
    pub fn capacity(&self) -> usize {
        self.0
    }

    /// The bytes in use.
    pub fn memory_used(&self) -> usize {
        0
    }

    /// Forgets everything.
    pub fn clear(&self) {}
}

impl Default for Cache {
    fn default() -> Self {
        Self::new()
    }
}

/// Stops a solver from another thread or a signal handler.
#[derive(Clone, Debug, Default)]
pub struct Interrupter(Arc<AtomicBool>);

impl Interrupter {
    /// Stops the question being searched, or else the next one. This is one atomic store.
    pub fn interrupt(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Withdraws an interrupt that has not stopped a question yet.
    pub fn reset(&self) {
        self.0.store(false, Ordering::Relaxed);
    }
}

/// A function that is called about once a millisecond during a search, and may stop it.
pub type Callback = Box<dyn FnMut(&Statistics) -> ControlFlow<()> + Send>;

/// Answers questions about sums.
#[derive(Default)]
pub struct Solver {
    cache: Cache,
    techniques: Techniques,
    interrupter: Interrupter,
}

fn pending<T>() -> Result<Answer<T>> {
    Err(Error::new(ErrorKind::InvalidArgument, "the search is not written yet"))
}

impl Solver {
    /// A solver with a cache of its own.
    pub fn new() -> Self {
        Self::default()
    }

    /// A solver on a cache that others may share.
    pub fn with_cache(cache: &Cache) -> Self {
        Self { cache: cache.clone(), ..Self::default() }
    }

    /// The cache.
    pub fn cache(&self) -> &Cache {
        &self.cache
    }

    /// Limits the time of each question.
    pub fn set_time_limit(&mut self, _limit: Option<Duration>) {}

    /// Limits the nodes of each question.
    pub fn set_node_limit(&mut self, _limit: Option<u64>) {}

    /// Sets the polled callback, which runs on the thread that asked the question.
    pub fn set_callback(&mut self, _callback: Option<Callback>) {}

    /// Sets how many threads share one search.
    pub fn set_threads(&mut self, _threads: NonZeroUsize) {}

    /// Switches a technique on or off.
    pub fn set_technique(&mut self, technique: Technique, on: bool) {
        self.techniques.set(technique, on);
    }

    /// Whether a technique is on.
    pub fn technique(&self, technique: Technique) -> bool {
        self.techniques.has(technique)
    }

    /// A handle that stops this solver.
    pub fn interrupter(&self) -> Interrupter {
        self.interrupter.clone()
    }

    /// The work done on the last question.
    pub fn statistics(&self) -> Statistics {
        Statistics::default()
    }

    /// Whether `player` wins `sum` by starting.
    pub fn solve(&mut self, _sum: &Sum, _player: Player) -> Result<Answer<bool>> {
        pending()
    }

    /// The outcome class.
    pub fn outcome(&mut self, _sum: &Sum) -> Result<Answer<Outcome>> {
        pending()
    }

    /// One winning move of `player`, or `None` if she loses by starting.
    pub fn winning_move(&mut self, _sum: &Sum, _player: Player) -> Result<Answer<Option<SumMove>>> {
        pending()
    }

    /// Every winning move of `player`, in the order of [`Sum::moves`], repeated games included.
    pub fn winning_moves(&mut self, _sum: &Sum, _player: Player) -> Result<Answer<Vec<SumMove>>> {
        pending()
    }

    /// The nim value of a sum of impartial games; a partisan one is an `InvalidArgument`.
    pub fn nim_value(&mut self, _sum: &Sum) -> Result<Answer<u32>> {
        pending()
    }
}
