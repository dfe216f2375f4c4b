//! The solver: one thread's limits, switches and statistics on top of a cache.

use std::any::Any;
use std::fmt;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::method::Method;
use super::pace::Pace;
use super::region::Region;
use crate::engine::{
    Answer, Cache, Callback, Interrupter, Job, Kernels, Limits, Statistics, Step, StopReason, Technique, Techniques,
    Worker, Workspace,
};
use crate::error::Result;
use crate::limits::MAX_THREADS;
use crate::platform::Background;

/// Answers questions about sums.
///
/// Each question runs under the solver's limits, and gives [`Answer::Stopped`] if it reaches one.
/// What it proved until then stays in the cache, so asking again goes on from there.
///
/// ```
/// use sumsolve::{Answer, Game, Player, Solver, StopReason};
///
/// let sum = Game::parse("clobber_1xn", "(XO)^12")?.into();
/// let mut solver = Solver::new();
/// solver.set_node_limit(Some(10));
/// assert_eq!(solver.solve(&sum, Player::Left)?, Answer::Stopped(StopReason::Nodes));
/// solver.set_node_limit(None);
/// assert_eq!(solver.solve(&sum, Player::Left)?, Answer::Solved(true));
/// # Ok::<(), sumsolve::Error>(())
/// ```
#[derive(Default)]
pub struct Solver {
    cache: Cache,
    techniques: Techniques,
    method: Method,
    limits: Limits,
    workspace: Workspace,
    /// What a stopped question has built outside the cache, for its next try.
    pub(crate) unfinished: Option<Box<dyn Any + Send>>,
    statistics: Statistics,
    pace: Pace,
    /// The regions of boards that it has appraised, by their keys.
    pub(crate) regions: FxHashMap<u128, Region>,
    pub(crate) work_on_jobs: u64,
    second: Option<Second>,
}

/// A solver that works on the same cache while the first is idle.
struct Second {
    solver: Arc<Mutex<Solver>>,
    interrupter: Interrupter,
    thread: Background,
}

impl Second {
    fn stop(&mut self) {
        self.interrupter.interrupt();
        self.thread = Background::default();
        self.interrupter.reset();
    }
}

impl Drop for Second {
    fn drop(&mut self) {
        self.stop();
    }
}

static_assertions::assert_impl_all!(Solver: Send);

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

    /// Limits the time of each question. A limit of zero stops it at once.
    pub fn set_time_limit(&mut self, limit: Option<Duration>) {
        self.limits.time = limit;
    }

    /// Limits the processor time that any one thread spends on each question, and stops it with [`StopReason::Time`].
    /// On Windows and in WebAssembly it goes by the clock.
    pub fn set_cpu_limit(&mut self, limit: Option<Duration>) {
        self.limits.cpu_time = limit;
    }

    /// Limits the nodes of each question. One that is asked again after a stop does not count the way back to where it
    /// stopped, so it gets further under any limit but 0.
    pub fn set_node_limit(&mut self, limit: Option<u64>) {
        self.limits.nodes = limit;
    }

    /// Sets the polled callback, which runs on the thread that asked the question.
    pub fn set_callback(&mut self, callback: Option<Callback>) {
        self.limits.callback = callback;
    }

    /// Leaves at least this long before each call of the callback, for one that is costly. The default is 0.
    pub fn set_callback_interval(&mut self, interval: Duration) {
        self.limits.callback_interval = interval;
    }

    /// Sets how many threads share one search, up to [`MAX_THREADS`]; the default is 1.
    ///
    /// The answer never depends on it. With one thread a run repeats exactly, node for node.
    pub fn set_threads(&mut self, threads: NonZeroUsize) {
        self.limits.helpers = threads.get().min(MAX_THREADS) - 1;
    }

    /// Switches a technique on or off.
    pub fn set_technique(&mut self, technique: Technique, on: bool) {
        self.techniques.set(technique, on);
    }

    /// Whether a technique is on.
    pub fn technique(&self, technique: Technique) -> bool {
        self.techniques.has(technique)
    }

    /// Chooses how margins are searched for.
    pub fn set_method(&mut self, method: Method) {
        self.method = method;
    }

    /// How margins are searched for.
    pub fn method(&self) -> Method {
        self.method
    }

    /// A handle that stops this solver.
    pub fn interrupter(&self) -> Interrupter {
        self.limits.interrupter.clone()
    }

    /// The work done on the last question.
    pub fn statistics(&self) -> Statistics {
        self.statistics
    }

    pub(crate) fn replace_job(&mut self, job: Option<Job>) -> Option<Job> {
        let old = std::mem::replace(&mut self.limits.job, job);
        self.work_on_jobs += old.as_ref().map_or(0, |_| self.statistics.work);
        old
    }

    /// Ends [pondering](Solver::ponder), and waits for its thread.
    pub fn stop_pondering(&mut self) {
        if self.second.take_if(|second| second.thread.is_lost()).is_some() {
            self.cache.clear();
        }
        self.second.iter_mut().for_each(Second::stop);
    }

    /// Whether [pondering](Solver::ponder) is still at work.
    pub fn is_pondering(&self) -> bool {
        self.second.as_ref().is_some_and(|second| second.thread.is_running())
    }

    pub(crate) fn pace(&self) -> Pace {
        self.pace
    }

    /// Runs `task` on another thread, with a solver that has this one's cache, switches and threads, but no limits.
    pub(crate) fn in_background(&mut self, task: impl FnOnce(&mut Self) + Send + 'static) {
        self.stop_pondering();
        // So the thread need not make them, under a lock that a fork could leave closed.
        drop(self.cache.contents());
        let second = self.second.get_or_insert_with(|| {
            let solver = Self::with_cache(&self.cache);
            Second { interrupter: solver.interrupter(), solver: Arc::new(solver.into()), thread: Background::default() }
        });
        let (solver, settings) = (second.solver.clone(), (self.techniques, self.limits.helpers));
        second.thread = Background::start(move || {
            let solver = &mut *solver.lock();
            (solver.techniques, solver.limits.helpers) = settings;
            task(solver);
        });
    }

    /// Runs a question that does not search, outside the limits and the statistics. `None` if memory is short.
    pub(crate) fn consult<T>(
        &mut self,
        kernels: &'static Kernels,
        question: impl FnOnce(&mut Worker) -> Step<T>,
    ) -> Result<Option<T>> {
        let (Some(contents), mut limits) = (self.cache.contents(), Limits::default()) else { return Ok(None) };
        let (answer, _) = self.workspace.run(&contents, kernels, self.techniques, &mut limits, question);
        answer.map(Answer::solved)
    }

    /// [`Solver::ask`] for a question that builds something outside the cache. If it is stopped, the next gets that.
    pub(crate) fn ask_resumably<T, Built: Any + Send>(
        &mut self,
        question: impl FnOnce(&mut Worker, &mut Option<Box<Built>>) -> Step<T>,
    ) -> Result<Answer<T>> {
        let mut built = self.unfinished.take().and_then(|unfinished| unfinished.downcast().ok());
        let answer = self.ask(|worker| question(worker, &mut built))?;
        let may_go_on = matches!(answer, Answer::Stopped(reason) if reason != StopReason::Memory);
        self.unfinished = built.filter(|_| may_go_on).map(|built| built as _);
        Ok(answer)
    }

    /// Runs one question under the limits.
    pub(crate) fn ask<T>(&mut self, question: impl FnOnce(&mut Worker) -> Step<T>) -> Result<Answer<T>> {
        self.ask_with(&Kernels::EVERY, question)
    }

    pub(crate) fn ask_with<T>(
        &mut self,
        kernels: &'static Kernels,
        question: impl FnOnce(&mut Worker) -> Step<T>,
    ) -> Result<Answer<T>> {
        self.stop_pondering();
        let Some(contents) = self.cache.contents() else { return Ok(Answer::Stopped(StopReason::Memory)) };
        let answer;
        (answer, self.statistics) = self.workspace.run(&contents, kernels, self.techniques, &mut self.limits, question);
        self.pace.note(self.statistics.work, self.statistics.elapsed);
        answer
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("cache", &self.cache)
            .field("statistics", &self.statistics)
            .finish_non_exhaustive()
    }
}
