//! Saves the cache and the proof to the files that the flags name: on time, on a signal and at the end.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use sumsolve::{Cache, ErrorKind, Proof};

use crate::common::failure::Failure;
use crate::common::runner::Runner;
use crate::common::signals::Signals;
use crate::common::text::{complain, warn};

/// How often the saving thread looks at the clock and the signals.
const WATCH_INTERVAL: Duration = Duration::from_millis(20);
const DESCRIPTION: &str = "the cache of a run";

#[derive(Clone)]
pub struct Destination {
    pub path: PathBuf,
    /// Whether the file keeps what it holds. The cache may have had no room for all that it loaded from there, and
    /// another run may have added to it since.
    pub merges: bool,
}

impl Destination {
    pub fn save(&self, cache: &Cache, description: &str) -> Result<(), Failure> {
        Ok(if self.merges { cache.checkpoint(&self.path, description) } else { cache.save(&self.path, description) }?)
    }
}

pub struct Saver {
    cache: Cache,
    /// Locked while saving, and emptied by the last save.
    destinations: Mutex<Vec<Destination>>,
    proof: Arc<Mutex<Option<Proof>>>,
}

impl Saver {
    /// Starts the thread that writes a `checkpoint` at its interval, and that saves and exits on a signal which finds
    /// the program waiting for input.
    pub fn start(
        runner: &Runner,
        destinations: Vec<Destination>,
        checkpoint: Option<(Destination, Duration)>,
        proof: Option<&Path>,
    ) -> Result<Arc<Self>, Failure> {
        let (has_work, signals) = (!destinations.is_empty() || proof.is_some(), runner.signals().clone());
        let (cache, destinations) = (runner.cache().clone(), destinations.into());
        let saver = Arc::new(Saver { cache, destinations, proof: runner.proof.clone() });
        if has_work {
            signals.never_exit();
            *saver.proof.lock() = proof.map(Proof::create).transpose()?;
            let watcher = saver.clone();
            std::thread::Builder::new()
                .spawn(move || watcher.watch(&signals, checkpoint))
                .map_err(|error| Failure::Usage(format!("cannot start the thread that saves: {error}")))?;
        }
        Ok(saver)
    }

    /// Saves every file, for the last time. One that fails does not hold up the others.
    pub fn finish(&self) -> Result<(), Failure> {
        let mut destinations = self.destinations.lock();
        let proved = match self.proof.lock().take().map_or(Ok(()), Proof::finish) {
            Err(error) if error.kind() == ErrorKind::InvalidArgument => {
                warn("no case was proved, so no proof is written");
                Ok(())
            }
            proved => proved.map_err(Failure::from),
        };
        let saved =
            Vec::from_iter(destinations.drain(..).map(|destination| destination.save(&self.cache, DESCRIPTION)));
        saved.into_iter().chain([proved]).collect()
    }

    fn watch(&self, signals: &Signals, checkpoint: Option<(Destination, Duration)>) {
        let mut last = Instant::now();
        while !signals.came_while_idle() {
            std::thread::sleep(WATCH_INTERVAL);
            if let Some((destination, _)) = checkpoint.as_ref().filter(|(_, interval)| last.elapsed() >= *interval) {
                let pending = self.destinations.lock();
                // A checkpoint that fails leaves the last one whole, and is no reason to lose the run.
                if let Some(Err(failure)) = (!pending.is_empty()).then(|| destination.save(&self.cache, DESCRIPTION)) {
                    complain(&failure.to_string());
                }
                last = Instant::now();
            }
        }
        let saved = self.finish().map_err(|failure| complain(&failure.to_string()));
        std::process::exit(saved.map_or(2, |()| signals.exit_status()));
    }
}
