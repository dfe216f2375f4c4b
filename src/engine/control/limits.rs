//! The limits on a question, and the three ways to stop it from outside.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use crate::engine::answer::{Statistics, StopReason};
use crate::engine::top::Shelf;
use crate::platform::{Instant, thread_time};

/// Stops a solver from another thread or a signal handler.
///
/// ```
/// use sumsolve::{Answer, Game, Player, Solver, StopReason};
///
/// let mut solver = Solver::new();
/// let interrupter = solver.interrupter();
/// std::thread::spawn(move || interrupter.interrupt());
/// let sum = Game::parse("nogo_1xn", ".^60")?.into();
/// assert_eq!(solver.solve(&sum, Player::Left)?, Answer::Stopped(StopReason::Interrupt));
/// # Ok::<(), sumsolve::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Interrupter(Arc<AtomicBool>);

impl Interrupter {
    /// Stops the question being searched, or else the next one. This is one atomic store.
    pub fn interrupt(&self) {
        self.0.store(true, Relaxed);
    }

    /// Withdraws an interrupt that has not stopped a question yet.
    pub fn reset(&self) {
        self.0.store(false, Relaxed);
    }
}

/// A function that is called as a question starts and then about once a millisecond, and may stop it.
pub type Callback = Box<dyn FnMut(&Statistics) -> ControlFlow<()> + Send>;

const CALLBACK_INTERVAL: Duration = Duration::from_millis(1);

/// Under a time limit up to this, being punctual counts for more than the last few percent of speed.
const SHORT_TIME: Duration = Duration::from_millis(250);

/// A solver's limits. Each holds for one question at a time.
#[derive(Default)]
pub(crate) struct Limits {
    pub time: Option<Duration>,
    pub cpu_time: Option<Duration>,
    pub nodes: Option<u64>,
    pub callback: Option<Callback>,
    pub callback_interval: Duration,
    pub interrupter: Interrupter,
    /// The threads besides the one that asks.
    pub helpers: usize,
    pub job: Option<Job>,
}

/// A share of a question that another process has given out.
#[derive(Clone)]
pub(crate) struct Job {
    /// Holds the top that was lent, with this key.
    pub shelf: Arc<Shelf>,
    pub key: u64,
    /// The work after which it ends, once an option has failed.
    pub allowance: u64,
    /// This worker's share of the work so far.
    pub earlier_work: u64,
}

impl Limits {
    pub(in crate::engine) fn is_short(&self) -> bool {
        self.time.into_iter().chain(self.cpu_time).any(|limit| limit <= SHORT_TIME)
    }
}

/// Watches the limits during one question, on the thread that asked it.
pub(super) struct Watch<'a> {
    limits: &'a mut Limits,
    start: Instant,
    next_callback: Duration,
    /// The thread's processor time at the start, and the soonest that its limit can be reached.
    cpu_start: Option<Duration>,
    cpu_due: Option<Duration>,
}

impl<'a> Watch<'a> {
    pub fn new(limits: &'a mut Limits) -> Self {
        let (start, cpu_start) = (Instant::now(), limits.cpu_time.and_then(|_| thread_time()));
        Self { next_callback: limits.callback_interval, cpu_due: limits.cpu_time, limits, start, cpu_start }
    }

    pub fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    pub fn threads(&self) -> usize {
        self.limits.helpers + 1
    }

    /// Those of another thread of the team, which has no callback and cannot be interrupted.
    pub fn helper_limits(&self) -> Limits {
        let Limits { time, cpu_time, helpers, .. } = *self.limits;
        Limits { time, cpu_time, helpers, job: self.limits.job.clone(), ..Limits::default() }
    }

    /// The processor's clock is dear to read, and runs no faster than the other.
    fn is_out_of_cpu_time(&mut self, elapsed: Duration) -> bool {
        let Some(limit) = self.limits.cpu_time.filter(|_| self.cpu_due <= Some(elapsed)) else { return false };
        let used = thread_time().zip(self.cpu_start).map_or(elapsed, |(now, start)| now.saturating_sub(start));
        self.cpu_due = Some(elapsed.saturating_add(limit.saturating_sub(used)));
        used >= limit
    }

    /// Checks all but the node limit.
    pub fn poll(&mut self, statistics: Statistics) -> Result<(), StopReason> {
        let flag = &self.limits.interrupter.0;
        if flag.load(Relaxed) && flag.swap(false, Relaxed) {
            return Err(StopReason::Interrupt);
        }
        if self.limits.time.or(self.limits.cpu_time).is_none() && self.limits.callback.is_none() {
            return Ok(());
        }
        let elapsed = self.elapsed();
        if self.limits.time.is_some_and(|limit| elapsed >= limit) || self.is_out_of_cpu_time(elapsed) {
            return Err(StopReason::Time);
        }
        if let Some(callback) = self.limits.callback.as_mut().filter(|_| elapsed >= self.next_callback) {
            self.next_callback = elapsed.saturating_add(self.limits.callback_interval.max(CALLBACK_INTERVAL));
            if callback(&Statistics { elapsed, ..statistics }).is_break() {
                return Err(StopReason::Callback);
            }
        }
        Ok(())
    }
}
