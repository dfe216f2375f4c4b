//! Ctrl-C and SIGTERM: a case that is under way is stopped and reported; at any other time the process just ends.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

#[derive(Clone)]
pub struct Signals {
    received: Arc<AtomicBool>,
    idle: Arc<AtomicBool>,
}

impl Signals {
    /// `status` is the exit status for a signal between cases.
    pub fn install(status: i32) -> io::Result<Self> {
        let signals = Signals { received: Arc::default(), idle: Arc::new(AtomicBool::new(true)) };
        for signal in [SIGINT, SIGTERM] {
            flag::register_conditional_shutdown(signal, status, signals.idle.clone())?;
            flag::register(signal, signals.received.clone())?;
        }
        Ok(signals)
    }

    pub fn received(&self) -> bool {
        self.received.load(Ordering::SeqCst)
    }

    /// From here on a signal is only noted.
    pub fn defer(&self) {
        self.idle.store(false, Ordering::SeqCst);
    }

    /// Lets a signal end the process again, unless one has come: then the caller is winding down.
    pub fn resume(&self) {
        self.idle.store(!self.received(), Ordering::SeqCst);
    }
}
