//! The one solver of a run, under the limits that the flags set.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use sumsolve::notation::{Case, Command, Status, Verdict};
use sumsolve::{Answer, Cache, Comparison, Score, Solver, Statistics, StopReason, Sum, Thermograph};

use crate::args::Args;
use crate::drawing::Drawings;
use crate::failure::Failure;
use crate::progress::Progress;
use crate::question::Asker;
use crate::signals::Signals;
use crate::text::warn;

pub struct Runner {
    args: &'static Args,
    solver: Solver,
    signals: Signals,
    /// False for the runners of --jobs, which leave the terminal and the signals to the main one.
    is_main: bool,
    asker: Asker,
    drawings: Drawings,
    all_good: bool,
}

/// What came of one case.
pub struct Run {
    /// The computed result text, whatever was expected.
    pub result: Option<String>,
    pub verdict: Verdict,
    pub statistics: Statistics,
    pub time: Duration,
    /// The stops of a canonical form.
    pub stops: Option<u64>,
    pub thermograph: Option<Thermograph>,
    /// A score, stopped or not, and the text of its move.
    pub score: Option<(Score, Option<String>)>,
}

impl Runner {
    pub fn new(args: &'static Args) -> Result<Self, Failure> {
        // A run that is cut short has not checked its cases.
        let signals = Signals::install(args.check.into())
            .map_err(|error| Failure::Usage(format!("cannot handle signals: {error}")))?;
        let solver = solver(args, &Cache::with_capacity(args.cache_bytes()));
        Ok(Self::with(args, solver, signals, true))
    }

    fn with(args: &'static Args, solver: Solver, signals: Signals, is_main: bool) -> Self {
        let (asker, drawings) = (Asker::new(args), Drawings::new(args.svg.clone()));
        Runner { args, solver, signals, is_main, asker, drawings, all_good: true }
    }

    /// A runner for one of the --jobs. They share the cache, unless each case must start afresh.
    pub fn for_job(&self) -> Result<Self, Failure> {
        let mut cache = self.cache().clone();
        if self.args.clear_tt {
            cache = Cache::with_capacity(cache.capacity() / usize::from(self.args.jobs));
            self.args.database.file().map(|path| cache.load(path)).transpose()?;
        }
        Ok(Self::with(self.args, solver(self.args, &cache), self.signals.clone(), false))
    }

    pub fn cache(&self) -> &Cache {
        self.solver.cache()
    }

    pub fn signals(&self) -> &Signals {
        &self.signals
    }

    /// Runs a job that is not a case, so that only a signal stops it.
    pub fn without_limits<T>(&mut self, job: impl FnOnce(&mut Solver) -> T) -> T {
        self.signals.defer();
        let (signals, mut solver) = (self.signals.clone(), Solver::with_cache(self.cache()));
        solver.set_callback(Some(Box::new(move |_| {
            if signals.received() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })));
        job(&mut solver)
    }

    /// Counts a case towards --check, and draws its thermograph.
    pub fn tally(&mut self, run: &Run) -> Result<(), Failure> {
        self.all_good &= !matches!(run.verdict.status, Status::Fail | Status::Timeout);
        run.thermograph.iter().try_for_each(|thermograph| self.drawings.draw(thermograph))
    }

    /// Warns of a flag that had nothing to act on.
    pub fn finish(&self) {
        if self.drawings.is_wanting() {
            warn("--svg wrote nothing, since no {thermograph} command was answered");
        }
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
        self.search_with(|solver, _| question(solver))
    }

    fn search_with<T>(&mut self, question: impl FnOnce(&mut Solver, &mut Asker) -> T) -> T {
        self.is_main.then(|| self.signals.defer());
        let (signals, mut progress) = (self.signals.clone(), self.is_main.then(|| Progress::new(self.cache())));
        self.solver.set_callback(Some(Box::new(move |statistics| {
            progress.iter_mut().for_each(|progress| progress.update(statistics));
            if signals.received() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })));
        let answer = question(&mut self.solver, &mut self.asker);
        self.solver.set_callback(None);
        answer
    }

    /// The result text of `command`, unless it is stopped, and the time that it took.
    pub fn result(&mut self, sum: &Sum, command: Command) -> Result<(Option<String>, Duration), Failure> {
        if self.args.clear_tt {
            self.cache().reset();
        }
        let start = Instant::now();
        let answer = self.search_with(|solver, asker| asker.ask(solver, sum, command))?;
        if answer == Answer::Stopped(StopReason::Memory) {
            warn(format!("{}; raise it with --memory", StopReason::Memory));
        }
        let result = answer.solved();
        self.all_good &= result.is_some();
        Ok((result, start.elapsed()))
    }

    pub fn run(&mut self, sum: &Sum, case: &Case) -> Result<Run, Failure> {
        let (result, time) = self.result(sum, case.command())?;
        let (mut verdict, statistics) = (case.judge(result.as_deref()), self.solver.statistics());
        if let Some(expected) = case.expected_game().filter(|_| verdict.status == Status::Fail) {
            verdict.status = match self.search(|solver| solver.compare(sum, expected))? {
                Answer::Solved(Comparison::Equal) => Status::Pass,
                Answer::Solved(_) => Status::Fail,
                Answer::Stopped(_) => Status::Timeout,
            };
        }
        Ok(Run {
            result,
            verdict,
            statistics,
            time,
            stops: self.asker.stops,
            thermograph: self.asker.thermograph.take(),
            score: self.asker.score.take(),
        })
    }
}

fn solver(args: &Args, cache: &Cache) -> Solver {
    let mut solver = Solver::with_cache(cache);
    solver.set_time_limit(args.time_limit());
    solver.set_node_limit(args.node_limit);
    solver.set_threads(args.threads);
    solver.set_method(args.method);
    args.disable.iter().for_each(|&technique| solver.set_technique(technique, false));
    solver
}

impl Run {
    /// The time as MCGS prints it.
    pub fn milliseconds(&self) -> String {
        format!("{:.2}", self.time.as_secs_f64() * 1e3)
    }
}
