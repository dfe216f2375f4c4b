//! The cache: all that solvers share, within a cap in bytes.

mod exchange;
mod transfer;

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use parking_lot::{Mutex, RwLock};

use super::table::{BoardSlot, Table};
use super::terms::{Archive, Rulebook, Store};
use super::top::Shelf;
use crate::platform::Background;
use crate::platform::Pool;
use crate::rules::{Lore, Parts};
use crate::value::Player;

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
    pool: Arc<Pool>,
    /// These two name no term, and so outlast a generation.
    shelf: Arc<Shelf>,
    lore: Arc<Lore>,
    /// Held while a file is loaded, so that two loads do not lose one another.
    importing: Mutex<()>,
    /// The thread that frees the last full store, so that no question waits for that.
    sweeper: Mutex<Background>,
}

/// One generation of a cache. A search keeps the one that it started on.
pub(crate) struct Contents {
    pub(super) store: Store,
    archive_bytes: usize,
    /// Keys do not depend on term ids, so the table outlives a store.
    pub(super) table: Arc<Table>,
    pub(super) shelf: Arc<Shelf>,
    pub(super) lore: Arc<Lore>,
    pub(super) rulebook: Arc<Rulebook>,
    pub(super) generation: u64,
    pub(super) pool: Arc<Pool>,
}

/// A store of this size is freed well within a millisecond.
const QUICKLY_FREED_BYTES: usize = 1 << 20;

impl Cache {
    /// The cap of [`Cache::new`], 1 GiB.
    pub const DEFAULT_CAPACITY: usize = 1 << 30;

    /// An empty cache with the default cap.
    pub fn new() -> Self {
        Self::with_capacity(Self::DEFAULT_CAPACITY)
    }

    /// An empty cache that grows to about `bytes`. Any cap works: a small one only slows the search.
    pub fn with_capacity(bytes: usize) -> Self {
        Self(Arc::new(Shared {
            capacity: bytes,
            contents: RwLock::new(None),
            generations: 0.into(),
            pool: Arc::default(),
            shelf: Arc::default(),
            lore: Arc::default(),
            importing: Mutex::new(()),
            sweeper: Mutex::default(),
        }))
    }

    /// The cap in bytes.
    pub fn capacity(&self) -> usize {
        self.0.capacity
    }

    /// The bytes in use, with those that its solvers hold for their searches.
    pub fn memory_used(&self) -> usize {
        self.0.contents.read().as_ref().map_or(0, |contents| {
            let Contents { archive_bytes, store, table, rulebook, pool, .. } = &**contents;
            archive_bytes + store.bytes() + table.bytes() + rulebook.bytes() + pool.leased()
        })
    }

    /// Forgets everything. A search that is running keeps the old contents until it ends.
    pub fn clear(&self) {
        let old = self.0.contents.write().take();
        drop(old);
        self.forget_searches();
    }

    fn forget_searches(&self) {
        self.0.shelf.clear();
        self.0.lore.clear();
    }

    /// Forgets everything but the games that were [loaded](Cache::load) from files.
    pub fn reset(&self) {
        let mut current = self.0.contents.write();
        *current = current.take().filter(|old| old.archive_bytes > 0).and_then(|old| {
            let table = self.new_table(old.archive_bytes)?.into();
            Some(self.generation(old.store.archive().clone(), old.archive_bytes, table, old.rulebook.clone()))
        });
        self.forget_searches();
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
            let fresh = match &*current {
                Some(old) => self.generation(
                    old.store.archive().clone(),
                    old.archive_bytes,
                    old.table.clone(),
                    old.rulebook.clone(),
                ),
                None => self.generation(Arc::default(), 0, self.new_table(0)?.into(), Arc::default()),
            };
            current.replace(fresh).into_iter().for_each(|old| self.sweep(old));
        }
        current.clone()
    }

    /// Who wins the whole board with this key by starting, if a search has left that.
    pub(crate) fn whole_board_wins(&self, key: u128) -> Option<bool> {
        let slot = BoardSlot::alone(key);
        self.0.contents.read().as_ref()?.table.place(slot.key).find(|payload| slot.read(payload))
    }

    /// The same for a board that has these parts.
    pub(crate) fn parts_win(&self, parts: &Parts, mover: Player) -> Option<bool> {
        let contents = self.0.contents.read().clone()?;
        let slot = BoardSlot::alone(contents.rulebook.key_of(parts, mover)?);
        contents.table.place(slot.key).find(|payload| slot.read(payload))
    }

    fn sweep(&self, old: Arc<Contents>) {
        if old.store.bytes() > QUICKLY_FREED_BYTES {
            self.0.sweeper.lock().discard(old);
        }
    }

    /// The cap, less an archive, goes up to five eighths to the table.
    fn new_table(&self, archive_bytes: usize) -> Option<Table> {
        Table::new((self.0.capacity - archive_bytes) / 8 * 5)
    }

    fn generation(
        &self,
        archive: Arc<Archive>,
        archive_bytes: usize,
        table: Arc<Table>,
        rulebook: Arc<Rulebook>,
    ) -> Arc<Contents> {
        // The store takes four sixteenths, and the memos of users' rulesets one.
        let sixteenth = (self.0.capacity - archive_bytes) / 16;
        let tenant = Arc::downgrade(&table);
        let shrink = move |bytes| tenant.upgrade().map_or(0, |table| table.shrink(bytes));
        self.0.pool.resize(11 * sixteenth, sixteenth, Box::new(shrink));
        rulebook.memo.set_capacity(sixteenth);
        self.0.pool.admits_table(table.bytes());
        Arc::new(Contents {
            store: Store::new(archive, 4 * sixteenth),
            archive_bytes,
            table,
            shelf: self.0.shelf.clone(),
            lore: self.0.lore.clone(),
            rulebook,
            generation: self.0.generations.fetch_add(1, Relaxed) + 1,
            pool: self.0.pool.clone(),
        })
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
