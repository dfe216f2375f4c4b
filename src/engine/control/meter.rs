//! The meter: counts one thread's work on a question, and stops it at a limit.

use std::sync::Arc;

use super::limits::{Limits, Watch};
use super::line::{Line, Nodes, Pacing};
use super::progress::Progress;
use super::replay::Replay;
use super::team::{Member, Team};
use crate::engine::answer::{Halt, Statistics, Step, StopReason};
use crate::error::ErrorKind;
use crate::platform;
use crate::platform::{Lease, Pool};

/// Work between two looks at the limits: about 50 µs. A unit is the cost of one known option.
const POLL_INTERVAL: u64 = 1500;

/// A generous figure for the stack that one level of the search takes.
const BYTES_PER_LEVEL: usize = 2048;

/// What a thread touches of its stack and buffers before it has searched anything.
const BYTES_PER_THREAD: usize = 32 << 10;

/// What a meter keeps from one question to the next.
#[derive(Default)]
pub(in crate::engine) struct MeterState {
    /// Covers the line of play and its lists of moves.
    lease: Lease,
    replay: Replay,
    nodes: Nodes,
}

impl MeterState {
    /// Gives back the memory of earlier lines of play, and draws on `pool` from now on.
    pub fn renew(&mut self, pool: &Arc<Pool>) {
        self.lease = Lease::new(pool);
    }

    pub fn is_large(&self) -> bool {
        self.lease.is_large()
    }
}

pub(crate) struct Meter<'a> {
    pub(in crate::engine) statistics: Statistics,
    watch: Watch<'a>,
    lease: &'a mut Lease,
    replay: &'a mut Replay,
    pub(super) line: Line<'a>,
    pub(super) work: u64,
    earlier_work: u64,
    next_poll: u64,
    /// The work at which the innermost side search gives up.
    budget_end: u64,
    node_limit: u64,
    depth: u64,
    /// Bytes held by the lists of moves along the line of play.
    held_bytes: usize,
    member: Option<Member>,
    /// Of a proof that is being written.
    progress: Progress,
}

impl<'a> Meter<'a> {
    pub(in crate::engine) fn new(limits: &'a mut Limits, state: &'a mut MeterState, pacing: Pacing) -> Self {
        let MeterState { lease, replay, nodes } = state;
        let node_limit = limits.nodes.unwrap_or(u64::MAX);
        replay.begin(node_limit);
        Self {
            statistics: Statistics::default(),
            earlier_work: limits.job.as_ref().map_or(0, |job| job.earlier_work),
            watch: Watch::new(limits),
            lease,
            replay,
            line: Line::new(nodes, pacing),
            work: 0,
            next_poll: 0,
            budget_end: u64::MAX,
            node_limit,
            depth: 0,
            held_bytes: 0,
            member: None,
            progress: Progress::default(),
        }
    }

    pub(in crate::engine) fn finish(self, is_stopped: bool) -> Statistics {
        self.replay.end(is_stopped);
        let ended = Statistics { proved_millionths: 1_000_000, work_left: 0, ..self.statistics };
        Statistics {
            elapsed: self.watch.elapsed(),
            work: self.work,
            ..if is_stopped { self.statistics } else { ended }
        }
    }

    /// The work done on this question so far.
    #[inline]
    pub fn work(&self) -> u64 {
        self.work
    }

    /// With that of this thread's earlier jobs of a divided question.
    pub(in crate::engine) fn lasting_work(&self) -> u64 {
        self.earlier_work + self.work
    }

    /// What all threads have spent on a search that began when the work was `since`.
    #[inline]
    pub(in crate::engine) fn cost(&self, since: u64) -> u64 {
        self.line.cost(since, self.work)
    }

    /// Whether the next node may be one of the top, however easy its size usually is.
    #[inline]
    pub(in crate::engine) fn is_on_its_way(&self) -> bool {
        self.line.is_on_its_way()
    }

    /// The work that is left for the innermost side search.
    pub(in crate::engine) fn budget(&self) -> u64 {
        self.budget_end.saturating_sub(self.work)
    }

    /// Accounts for work done, and leaves the limits to the next [`Meter::tick`].
    #[inline]
    pub(in crate::engine) fn add_work(&mut self, work: usize) {
        self.work += work as u64;
    }

    /// Accounts for work done, and looks at the limits now and then.
    #[inline]
    pub fn tick(&mut self, work: usize) -> Step<()> {
        self.add_work(work);
        if self.work >= self.next_poll { self.poll() } else { Ok(()) }
    }

    /// Accounts for one position searched, which the last question may have counted under the same `key`.
    #[inline]
    pub fn count_node(&mut self, key: impl FnOnce() -> u128) -> Step<()> {
        if self.replay.is_on() && self.replay.is_paid(key(), self.statistics.nodes < self.node_limit) {
            return self.tick(3);
        }
        self.count_guess()
    }

    /// Accounts for one position of a search that proves nothing, and so has nothing to resume.
    #[inline]
    pub fn count_guess(&mut self) -> Step<()> {
        if self.statistics.nodes >= self.node_limit {
            return Err(Halt::Stopped(StopReason::Nodes));
        }
        self.statistics.nodes += 1;
        self.tick(3)
    }

    #[cold]
    fn poll(&mut self) -> Step<()> {
        self.next_poll = (self.work + POLL_INTERVAL).min(self.budget_end);
        let ((spent, left), threads) = (self.line.progress, self.member.as_ref().map_or(1, |it| it.team.threads));
        (self.statistics.proved_millionths, self.statistics.work_left) = match self.statistics.proof_bytes {
            0 => ((999_999.0 * spent as f32 / (spent as f32 + left + 1.0)) as u64, left as u64 / threads as u64),
            _ => (self.progress.millionths(self.depth), 0),
        };
        let own = self.statistics.nodes;
        let nodes = self.member.as_mut().map_or(Ok(own), |member| member.report(own, self.node_limit))?;
        self.watch.poll(Statistics { nodes, work: self.work, ..self.statistics }).map_err(Halt::Stopped)?;
        self.check_memory(0)?;
        if self.work >= self.budget_end {
            return Err(Halt::OverBudget);
        }
        self.line.confer(self.work)
    }

    /// Notes how many of the options of the current node of a proof are written.
    #[inline(always)]
    pub fn note_progress(&mut self, failed: usize, options: usize) {
        self.progress.note(self.depth, failed, options);
    }

    pub fn note_proof(&mut self, bytes: u64) {
        self.statistics.proof_bytes = bytes;
    }

    /// Counts bytes that are held until the innermost [`Metered::descend`] returns.
    #[inline]
    pub fn hold(&mut self, bytes: usize) {
        self.held_bytes += bytes;
    }

    /// Stops unless the cap and the system have room for the line of play and `more` bytes.
    pub fn check_memory(&mut self, more: usize) -> Step<()> {
        self.lease.require(BYTES_PER_THREAD + self.depth as usize * BYTES_PER_LEVEL + self.held_bytes + more)
    }

    /// The threads that may share a search from here: one, if this thread is in a team already.
    pub(in crate::engine) fn threads(&self) -> usize {
        if self.member.is_some() { 1 } else { self.watch.threads() }
    }

    /// The limits of another thread of the team.
    pub(in crate::engine) fn helper_limits(&self) -> Limits {
        Limits { nodes: Some(self.node_limit), ..self.watch.helper_limits() }
    }

    pub(in crate::engine) fn join(&mut self, team: &Arc<Team>) {
        self.member = Some(Member { team: team.clone(), reported: self.statistics.nodes });
    }

    pub(in crate::engine) fn leave_team(&mut self) {
        self.member = None;
    }
}

/// Something that works under a meter, and so can recurse and run side searches.
pub(crate) trait Metered<'a>: Sized {
    fn meter(&mut self) -> &mut Meter<'a>;

    /// The height of a stack whose items end with the level that made them.
    #[inline]
    fn mark(&self) -> usize {
        0
    }

    #[inline]
    fn release(&mut self, _mark: usize) {}

    /// See [`Meter::tick`].
    #[inline]
    fn tick(&mut self, work: usize) -> Step<()> {
        self.meter().tick(work)
    }

    /// Runs `task` for at most `budget` units of work; `None` if that was not enough.
    fn within<T>(&mut self, budget: u64, task: impl FnOnce(&mut Self) -> Step<T>) -> Step<Option<T>> {
        let meter = self.meter();
        let outer = meter.budget_end;
        meter.budget_end = outer.min(meter.work.saturating_add(budget));
        meter.next_poll = meter.next_poll.min(meter.budget_end);
        let most = meter.line.most;
        meter.line.close_off();
        let result = task(self);
        let meter = self.meter();
        (meter.budget_end, meter.line.most) = (outer, most);
        match result {
            Err(Halt::OverBudget) if self.meter().work < outer => Ok(None),
            result => result.map(Some),
        }
    }

    /// [`Metered::within`] for a shortcut, which an overflow only gives up.
    fn attempt<T>(&mut self, budget: u64, task: impl FnOnce(&mut Self) -> Step<T>) -> Step<Option<T>> {
        match self.within(budget, task) {
            Err(Halt::Failed(error)) if error.kind() == ErrorKind::Overflow => Ok(None),
            result => result,
        }
    }

    /// Runs `task` one level down, extending the stack if the host's is short.
    #[inline]
    fn descend<T>(&mut self, task: impl FnOnce(&mut Self) -> Step<T>) -> Step<T> {
        let (mark, meter) = (self.mark(), self.meter());
        // Every recursion passes here, so none can outrun the limits, even on rules that cycle.
        meter.tick(1)?;
        let held = meter.held_bytes;
        meter.depth += 1;
        meter.note_progress(0, 0);
        meter.statistics.max_depth = meter.statistics.max_depth.max(meter.depth);
        let result = platform::deeper(|| task(self));
        let meter = self.meter();
        (meter.depth, meter.held_bytes) = (meter.depth - 1, held);
        self.release(mark);
        result
    }
}
