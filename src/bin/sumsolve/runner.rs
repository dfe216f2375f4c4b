//! The one solver of a run, under the limits that the flags set.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use sumsolve::notation::{Case, Command, Status, Verdict};
use sumsolve::{Answer, Cache, Solver, Statistics, StopReason, Sum};

use crate::args::Args;
use crate::failure::Failure;
use crate::progress::Progress;
use crate::question::ask;
use crate::signals::Signals;
use crate::text::warn;

pub struct Runner {
    solver: Solver,
    signals: Signals,
    clear_cache: bool,
    skip_repeats: bool,
    all_good: bool,
}

/// What came of one case.
pub struct Run {
    /// The computed result text, whatever was expected.
    pub result: Option<String>,
    pub verdict: Verdict,
    pub statistics: Statistics,
    pub time: Duration,
}

impl Runner {
    pub fn new(args: &Args) -> Result<Self, Failure> {
        let mut solver = Solver::with_cache(&Cache::with_capacity(args.cache_bytes()));
        solver.set_time_limit(args.time_limit());
        solver.set_node_limit(args.node_limit);
        solver.set_threads(args.threads);
        args.disable.iter().for_each(|&technique| solver.set_technique(technique, false));
        // A run that is cut short has not checked its cases.
        let signals = Signals::install(args.check.into())
            .map_err(|error| Failure::Usage(format!("cannot handle signals: {error}")))?;
        let (clear_cache, skip_repeats) = (args.clear_tt, !args.no_dedupe_movegen);
        Ok(Runner { solver, signals, clear_cache, skip_repeats, all_good: true })
    }

    /// Whether the run was complete, and no case failed or timed out.
    pub fn all_good(&self) -> bool {
        self.all_good && !self.signals.received()
    }

    /// To be called once a result is written out. `Break` if a signal has asked to end the run.
    pub fn carry_on(&self) -> ControlFlow<()> {
        self.signals.resume();
        if self.signals.received() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Runs one `question` with progress on show. A signal stops it, and waits for [`Runner::carry_on`].
    pub fn search<T>(&mut self, question: impl FnOnce(&mut Solver) -> T) -> T {
        self.signals.defer();
        let (signals, mut progress) = (self.signals.clone(), Progress::new(self.solver.cache()));
        self.solver.set_callback(Some(Box::new(move |statistics| {
            progress.update(statistics);
            if signals.received() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })));
        let answer = question(&mut self.solver);
        self.solver.set_callback(None);
        answer
    }

    /// The result text of `command`, unless it is stopped, and the time that it took.
    pub fn result(&mut self, sum: &Sum, command: Command) -> Result<(Option<String>, Duration), Failure> {
        if self.clear_cache {
            self.solver.cache().clear();
        }
        let (start, skip_repeats) = (Instant::now(), self.skip_repeats);
        let answer = self.search(|solver| ask(solver, sum, command, skip_repeats))?;
        if answer == Answer::Stopped(StopReason::Memory) {
            warn(format!("{}; raise it with --memory", StopReason::Memory));
        }
        let result = answer.solved();
        self.all_good &= result.is_some();
        Ok((result, start.elapsed()))
    }

    pub fn run(&mut self, sum: &Sum, case: &Case) -> Result<Run, Failure> {
        let (result, time) = self.result(sum, case.command())?;
        let verdict = case.judge(result.as_deref());
        self.all_good &= verdict.status != Status::Fail;
        Ok(Run { result, verdict, statistics: self.solver.statistics(), time })
    }

    /// Counts `case` as one without a result.
    pub fn give_up(&mut self, case: &Case) -> Run {
        self.all_good = false;
        Run { result: None, verdict: case.judge(None), statistics: Statistics::default(), time: Duration::ZERO }
    }
}

impl Run {
    /// The time as MCGS prints it.
    pub fn milliseconds(&self) -> String {
        format!("{:.2}", self.time.as_secs_f64() * 1e3)
    }
}
