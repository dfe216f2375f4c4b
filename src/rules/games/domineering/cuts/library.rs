//! The values of the tiles that have been learned, which all threads of a cache share and its files keep.
//!
//! A look-up takes no lock: each reader holds on to the tables that it has seen, and asks for newer ones when it misses.

use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};

use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::strands::{TILE_BITS, Tile};
use super::values::Value;
use crate::platform::{Lease, Pool, prefetch};

/// Each grows by itself, so that none pauses the search for long.
const SHARDS: usize = 64;

/// An entry is a tile's name, its form and its mean, from the lowest bit up.
const FORM_BITS: u32 = 20;
const NO_FORM: u32 = (1 << FORM_BITS) - 1;

/// What may be used before the lease is asked.
const FREE_BYTES: usize = 64 << 10;

/// A name is odd, so the low word is written last and 0 means a free entry.
type Entry = [AtomicU64; 2];

/// A power of two of entries, with linear probing.
#[derive(Clone, Default)]
struct Table(Arc<[Entry]>);

/// It only chooses a place: an entry holds the whole name.
#[inline(always)]
fn hash(name: Tile) -> usize {
    xxh3_64(&name.to_le_bytes()) as usize
}

pub(super) fn name_in(entry: u128) -> Tile {
    entry & ((1 << TILE_BITS) - 1)
}

/// `None` for a tile whose value does not fit an entry.
#[inline(always)]
pub(super) fn value_in(entry: u128) -> Option<Value> {
    let payload = (entry >> TILE_BITS) as i32;
    Some(Value { mean: payload >> FORM_BITS, form: payload as u32 & NO_FORM }).filter(|value| value.form != NO_FORM)
}

pub(super) fn entry(name: Tile, value: Option<Value>) -> u128 {
    let value = value.filter(|value| value.mean.abs() < 1 << (31 - FORM_BITS) && value.form < NO_FORM);
    u128::from(value.map_or(NO_FORM, |value| (value.mean as u32) << FORM_BITS | value.form)) << TILE_BITS | name
}

#[inline(always)]
fn read([low, high]: &Entry) -> Option<u128> {
    let low = Some(low.load(Acquire)).filter(|&low| low != 0)?;
    Some(u128::from(high.load(Relaxed)) << 64 | u128::from(low))
}

impl Table {
    #[inline(always)]
    fn home(&self, hash: usize) -> usize {
        (hash / SHARDS) & self.0.len().wrapping_sub(1)
    }

    /// The entry of a name, or else a free place.
    #[inline(always)]
    fn find(&self, name: Tile, hash: usize) -> Result<u128, usize> {
        let mut at = self.home(hash);
        loop {
            match self.0.get(at).and_then(read) {
                Some(entry) if name_in(entry) == name => return Ok(entry),
                Some(_) => at = (at + 1) & (self.0.len() - 1),
                None => return Err(at),
            }
        }
    }

    fn insert(&self, entry: u128) -> bool {
        let free = self.find(name_in(entry), hash(name_in(entry))).err().map(|at| &self.0[at]);
        free.inspect(|[low, high]| {
            high.store((entry >> 64) as u64, Relaxed);
            low.store(entry as u64, Release);
        })
        .is_some()
    }
}

/// Left's options and Right's, which name only earlier forms. Form 0 is the game 0.
pub(super) type Form = [Vec<Value>; 2];

#[derive(Clone, Default)]
pub(super) struct Catalogue {
    /// From form 1 on.
    pub list: Vec<Form>,
    numbers: FxHashMap<Form, u32>,
}

impl Catalogue {
    /// The number of a form, which is new if need be.
    pub fn number(&mut self, mut form: Form) -> u32 {
        form.iter_mut().for_each(|options| options.sort_unstable());
        *self.numbers.entry(form).or_insert_with_key(|form| {
            self.list.push(form.clone());
            self.list.len() as u32
        })
    }
}

pub(super) struct Library {
    /// Each with the number of its entries.
    shards: [Mutex<(Table, usize)>; SHARDS],
    /// The lengths of their tables.
    lengths: [AtomicUsize; SHARDS],
    pub forms: Mutex<Catalogue>,
    /// And the bytes that it covers beyond what is in use.
    lease: Mutex<(Lease, usize)>,
    /// Whether the memory has run out, so that no more is learned.
    is_full: AtomicBool,
}

impl Library {
    pub fn new(pool: &Arc<Pool>) -> Arc<Self> {
        let (shards, lengths) = (std::array::from_fn(|_| Mutex::default()), std::array::from_fn(|_| 0.into()));
        let lease = Mutex::new((Lease::new(pool), FREE_BYTES));
        Arc::new(Self { shards, lengths, forms: Mutex::default(), lease, is_full: false.into() })
    }

    pub fn is_full(&self) -> bool {
        self.is_full.load(Relaxed)
    }

    pub fn fill_unless(&self, has_room: bool) {
        self.is_full.fetch_or(!has_room, Relaxed);
    }

    /// Leases so many bytes more, or else becomes full.
    pub fn cover(&self, bytes: usize) -> bool {
        let (lease, spare) = &mut *self.lease.lock();
        if bytes > *spare && lease.add_spare(bytes + FREE_BYTES) {
            *spare += bytes + FREE_BYTES;
        }
        self.fill_unless(spare.checked_sub(bytes).inspect(|&left| *spare = left).is_some());
        !self.is_full()
    }

    pub fn has(&self, name: Tile) -> bool {
        self.shards[hash(name) % SHARDS].lock().0.find(name, hash(name)).is_ok()
    }

    /// Adds an entry, unless there is no room.
    pub fn insert(&self, entry: u128) {
        let shard = hash(name_in(entry)) % SHARDS;
        let (table, count) = &mut *self.shards[shard].lock();
        let before = table.0.len();
        if 8 * (*count + 1) > 5 * before {
            let length = (2 * before).max(8);
            if !self.cover((length - before) * size_of::<Entry>()) {
                return;
            }
            let old = std::mem::replace(table, Table((0..length).map(|_| Entry::default()).collect()));
            old.0.iter().filter_map(read).for_each(|entry| _ = table.insert(entry));
            self.lengths[shard].store(length, Relaxed);
        }
        *count += usize::from(table.insert(entry));
    }

    pub fn entries(&self) -> impl Iterator<Item = u128> {
        let tables = self.shards.iter().map(|shard| shard.lock().0.clone());
        tables.flat_map(|table| (0..table.0.len()).filter_map(move |at| read(&table.0[at])))
    }
}

/// One thread's sight of a library.
pub(super) struct Reader {
    pub library: Arc<Library>,
    tables: [Table; SHARDS],
}

impl Reader {
    pub fn new(library: Arc<Library>) -> Self {
        Self { library, tables: std::array::from_fn(|_| Table::default()) }
    }

    #[inline(always)]
    pub fn prefetch(&self, name: Tile) {
        let hash = hash(name);
        let table = &self.tables[hash % SHARDS];
        table.0.get(table.home(hash)).into_iter().for_each(prefetch);
    }

    #[inline(always)]
    pub fn find(&mut self, name: Tile) -> Option<u128> {
        let hash = hash(name);
        self.tables[hash % SHARDS].find(name, hash).ok().or_else(|| self.find_anew(name, hash))
    }

    #[inline(never)]
    fn find_anew(&mut self, name: Tile, hash: usize) -> Option<u128> {
        let shard = hash % SHARDS;
        let table =
            Some(&mut self.tables[shard]).filter(|it| it.0.len() != self.library.lengths[shard].load(Relaxed))?;
        *table = self.library.shards[shard].lock().0.clone();
        table.find(name, hash).ok()
    }
}
