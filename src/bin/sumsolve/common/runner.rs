//! The solver of a run, under the limits that the flags set, and the signals that stop it.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;
use sumsolve::{Cache, DatabaseInfo, Proof, Solver, Statistics};

use super::failure::Failure;
use super::limits::Limits;
use super::progress::Progress;
use super::signals::Signals;

pub struct Runner {
    limits: Limits,
    solver: Solver,
    signals: Signals,
    /// False for the runners of --jobs, which leave the terminal and the signals to the main one.
    is_main: bool,
    /// The databases that the cache starts from.
    loaded: Vec<PathBuf>,
    /// Takes a theorem for each answer, until whichever thread ends the run finishes it.
    pub proof: Arc<Mutex<Option<Proof>>>,
}

impl Runner {
    /// `status` is the exit status for a signal between cases.
    pub fn new(limits: Limits, status: i32) -> Result<Self, Failure> {
        let signals =
            Signals::install(status).map_err(|error| Failure::Usage(format!("cannot handle signals: {error}")))?;
        let solver = limits.solver(&Cache::with_capacity(limits.cache_bytes()));
        Ok(Runner { limits, solver, signals, is_main: true, loaded: Vec::new(), proof: Arc::default() })
    }

    /// Runners that work side by side in place of this one. They share its cache or, if each case must start
    /// afresh, its cap.
    pub fn divide(&self, count: NonZeroUsize) -> Result<Vec<Self>, Failure> {
        self.limits.clear_tt.then(|| self.cache().clear());
        let one = |_| {
            let mut cache = self.cache().clone();
            if self.limits.clear_tt {
                cache = Cache::with_capacity(cache.capacity() / count);
                self.loaded.iter().try_for_each(|path| cache.load(path).map(drop))?;
            }
            let (limits, signals, proof) = (self.limits.clone(), self.signals.clone(), Arc::default());
            Ok(Runner { solver: limits.solver(&cache), limits, signals, is_main: false, loaded: Vec::new(), proof })
        };
        (0..count.get()).map(one).collect()
    }

    /// Adds a database to the cache.
    pub fn load(&mut self, path: &Path) -> sumsolve::Result<DatabaseInfo> {
        self.loaded.push(path.to_owned());
        self.cache().load(path)
    }

    /// What the last search cost.
    pub fn statistics(&self) -> Statistics {
        self.solver.statistics()
    }

    /// Forgets the earlier cases, if the flags ask for that.
    pub fn start_case(&self) {
        self.limits.clear_tt.then(|| self.cache().reset());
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

    /// To be called once a result is written out. `Break` if a signal has asked to end the run.
    pub fn carry_on(&self) -> ControlFlow<()> {
        self.signals.resume();
        if self.signals.received() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Runs one `question` with progress on show. A signal stops it, and waits for [`Runner::carry_on`].
    pub fn search<T>(&mut self, question: impl FnOnce(&mut Solver) -> T) -> T {
        self.is_main.then(|| self.signals.defer());
        let (signals, mut progress) = (self.signals.clone(), self.is_main.then(|| Progress::new(self.cache())));
        self.solver.set_callback(Some(Box::new(move |statistics| {
            progress.iter_mut().for_each(|progress| progress.update(statistics));
            if signals.received() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })));
        let answer = question(&mut self.solver);
        self.solver.set_callback(None);
        answer
    }
}
