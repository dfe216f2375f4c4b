//! Starts the threads that share one search.

use std::sync::Arc;

use once_cell::sync::OnceCell;
use parking_lot::Mutex;

use super::{Worker, Workspace};
use crate::engine::answer::{Halt, Statistics, Step, StopReason};
use crate::engine::cache::Contents;
use crate::engine::control::{Limits, Metered, Pacing, Team};
use crate::engine::technique::{Technique, Techniques};
use crate::engine::top::Tree;
use crate::platform;

/// A search that takes less work than this, about a millisecond, is not worth starting threads for.
const SOLO_WORK: u64 = 30_000;

/// A side search with a smaller budget is left to one thread.
const LEAST_SHARED_WORK: u64 = 100 * SOLO_WORK;

/// The address space that a thread takes: its stack, and an arena of the system's allocator.
const ADDRESSES_PER_THREAD: usize = 4 << 20;

/// The work of a job: for one thread, and for each of several.
const LONE_JOB_WORK: u64 = 100_000;
const SHARED_JOB_WORK: u64 = 10_000;

/// With that switch off.
const TINY_JOB_WORK: u64 = 500;

/// The threads that a solver starts.
fn threads(asked: usize, techniques: Techniques) -> usize {
    // More threads than cores only take turns, and keep the one that watches the limits from its turn.
    if asked > 2 && techniques.has(Technique::Cores) { asked.min(platform::cores().max(2)) } else { asked }
}

pub(super) fn pacing(contents: &Contents, techniques: Techniques, limits: &Limits) -> Pacing {
    let job_work = match threads(limits.helpers + 1, techniques) as u64 {
        _ if !techniques.has(Technique::ShortJobs) => TINY_JOB_WORK,
        1 => LONE_JOB_WORK,
        threads => threads * SHARED_JOB_WORK,
    };
    let job_work = limits.job.as_ref().map_or(job_work, |job| job_work.min(job.allowance / 8).max(TINY_JOB_WORK));
    Pacing {
        shelf: limits.job.as_ref().map_or(&contents.shelf, |job| &job.shelf).clone(),
        job_work,
        capacity: contents.pool.capacity(),
        depth: if techniques.has(Technique::Table) { Tree::DEPTHS } else { 0 },
        chooses: techniques.has(Technique::BestFirst),
        allowance: limits.job.as_ref().map(|job| job.allowance),
    }
}

/// Calls the other threads off, also if this one unwinds.
struct Dismissal<'t>(&'t Team);

impl Drop for Dismissal<'_> {
    fn drop(&mut self) {
        self.0.dismiss();
    }
}

impl Worker<'_> {
    /// Runs `task` on all the solver's threads, and takes the first answer. They meet in the table, so without it there
    /// is one.
    pub(super) fn together<T: Send + Sync>(&mut self, task: impl Fn(&mut Worker) -> Step<T> + Sync) -> Step<T> {
        let threads = threads(self.cx.meter.threads(), self.cx.techniques);
        let is_alone = !platform::HAS_THREADS || threads == 1;
        if is_alone || self.cx.meter.budget() < LEAST_SHARED_WORK || !self.cx.uses(Technique::Table) {
            return task(self);
        }
        if let Some(answer) = self.within(SOLO_WORK, |worker| task(worker))? {
            return Ok(answer);
        }
        if !platform::can_spare(platform::RESERVE + threads * ADDRESSES_PER_THREAD) {
            return task(self);
        }
        let team = Arc::new(Team::new(threads, threads > platform::cores(), self.cx.meter.statistics.nodes));
        let (answer, totals) = (OnceCell::new(), Mutex::new(Statistics::default()));
        let share = |worker: &mut Worker, is_helper: bool| {
            let dismissal = Dismissal(&team);
            worker.cx.meter.join(&team);
            let result = task(worker);
            worker.cx.meter.leave_team();
            match result {
                // A helper for which the cap has no room leaves the search to the others.
                Err(Halt::Stopped(StopReason::Memory)) if is_helper => std::mem::forget(dismissal),
                Err(Halt::Recalled(_)) => {}
                result => drop(answer.set(result)),
            }
        };
        let mut spaces = std::mem::take(self.helpers);
        spaces.resize_with(threads - 1, Workspace::default);
        let mut limits = Vec::from_iter(spaces.iter().map(|_| self.cx.meter.helper_limits()));
        let helpers = spaces.iter_mut().zip(&mut limits).filter_map(|(space, limits)| {
            let worker = Worker::new(self.contents, self.kernels, space, self.cx.techniques, limits);
            worker.cx.terms.own.transient.copy_from(&self.cx.terms.own.transient).ok()?;
            worker.nim.copy_from(self.nim).ok()?;
            Some(worker)
        });
        let (share, sum) = (&share, &totals);
        let helpers = Vec::from_iter(helpers).into_iter().map(|mut worker| {
            move || {
                share(&mut worker, true);
                sum.lock().absorb(&worker.finish(false));
            }
        });
        platform::with_helpers(helpers, || share(self, false));
        *self.helpers = spaces;
        self.cx.meter.statistics.absorb(&totals.into_inner());
        answer.into_inner().unwrap_or_else(|| unreachable!("the thread that ends a search leaves its result"))
    }
}
