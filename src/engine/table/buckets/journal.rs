//! The costly results that a table has taken lately, for other processes.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use parking_lot::Mutex;

use super::Stray;

pub(crate) struct Journal {
    least_work: AtomicU64,
    results: Mutex<Vec<Stray>>,
}

impl Default for Journal {
    fn default() -> Self {
        Self { least_work: u64::MAX.into(), results: Mutex::default() }
    }
}

impl Journal {
    pub fn least_work(&self) -> u64 {
        self.least_work.load(Relaxed)
    }

    #[cold]
    pub fn note(&self, key: u128, payload: u16, work: u64) {
        self.results.lock().push(Stray::new(key, payload, work));
    }

    /// Empties it. Searches that start from now on note the results that take at least so much work.
    pub fn renew(&self, least_work: u64) -> Vec<Stray> {
        self.least_work.store(least_work, Relaxed);
        std::mem::take(&mut self.results.lock())
    }
}
