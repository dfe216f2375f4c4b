//! The cache: all that solvers share, within a cap in bytes.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use parking_lot::RwLock;

use super::rulebook::Rulebook;
use super::store::Store;
use super::table::Table;

/// What has been proved and learned, capped in bytes.
///
/// It starts at a few kilobytes and grows on demand. Solvers on any number of threads may share it;
/// a clone is a handle to the same cache.
///
/// ```
/// use sumsolve::{Cache, Game, Player, Solver};
///
/// let cache = Cache::with_capacity(64 << 20);
/// let sum = Game::parse("clobber_1xn", "(XO)^8")?.into();
/// let (mut first, mut second) = (Solver::with_cache(&cache), Solver::with_cache(&cache));
/// assert_eq!(first.solve(&sum, Player::Left)?, second.solve(&sum, Player::Left)?);
/// assert!(second.statistics().nodes < first.statistics().nodes);
/// # Ok::<(), sumsolve::Error>(())
/// ```
#[derive(Clone)]
pub struct Cache(Arc<Shared>);

static_assertions::assert_impl_all!(Cache: Send, Sync);

struct Shared {
    capacity: usize,
    /// `None` until the first question, and after `clear`.
    contents: RwLock<Option<Arc<Contents>>>,
    generations: AtomicU64,
}

/// One generation of a cache. A search keeps the one that it started on.
pub(crate) struct Contents {
    pub(super) store: Store,
    /// Keys do not depend on term ids, so the table outlives a store.
    pub(super) table: Arc<Table>,
    pub(super) rulebook: Arc<Rulebook>,
    pub(super) generation: u64,
    /// What one thread may use besides, for the line of play and its own notes.
    pub(super) working_bytes: usize,
}

/// No cap on the working memory is lower than this, so that a tiny cache only makes a search slow.
const LEAST_WORKING_BYTES: usize = 16 << 20;

impl Cache {
    /// The cap of [`Cache::new`], 1 GiB.
    pub const DEFAULT_CAPACITY: usize = 1 << 30;

    /// An empty cache with the default cap.
    pub fn new() -> Self {
        Self::with_capacity(Self::DEFAULT_CAPACITY)
    }

    /// An empty cache that grows to about `bytes`. Any cap works: a small one only slows the search.
    pub fn with_capacity(bytes: usize) -> Self {
        Self(Arc::new(Shared { capacity: bytes, contents: RwLock::new(None), generations: 0.into() }))
    }

    /// The cap in bytes.
    pub fn capacity(&self) -> usize {
        self.0.capacity
    }

    /// The bytes in use.
    pub fn memory_used(&self) -> usize {
        self.0.contents.read().as_ref().map_or(0, |contents| contents.store.bytes() + contents.table.bytes())
    }

    /// Forgets everything. A search that is running keeps the old contents until it ends.
    pub fn clear(&self) {
        let old = self.0.contents.write().take();
        drop(old);
    }

    /// The contents for a new question. A full term store is replaced, so that learning goes on.
    /// `None` if the system has no memory at all.
    pub(crate) fn contents(&self) -> Option<Arc<Contents>> {
        let usable = |contents: &&Arc<Contents>| !contents.store.is_full() || contents.store.bytes() == 0;
        if let Some(contents) = self.0.contents.read().as_ref().filter(usable) {
            return Some(contents.clone());
        }
        let mut current = self.0.contents.write();
        if current.as_ref().filter(usable).is_none() {
            let capacity = self.0.capacity;
            let (table, rulebook) = match &*current {
                Some(old) => (old.table.clone(), old.rulebook.clone()),
                None => (Arc::new(Table::new(capacity / 8 * 5)?), Arc::default()),
            };
            let generation = self.0.generations.fetch_add(1, Relaxed) + 1;
            let working_bytes = (capacity / 4).max(LEAST_WORKING_BYTES);
            let store = Store::new(capacity / 4);
            *current = Some(Arc::new(Contents { store, table, rulebook, generation, working_bytes }));
        }
        current.clone()
    }
}

impl Default for Cache {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Cache {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cache").field("capacity", &self.capacity()).field("memory_used", &self.memory_used()).finish()
    }
}
