//! Proved results. Searches read and write them through [`Results`] alone.

mod board_slot;
mod buckets;
mod nim;
mod slot;
mod written;

pub(crate) use board_slot::BoardSlot;
pub(crate) use buckets::{Batch, Bucket, Overlap, Spot, Stray, Table, entries_in};
pub(super) use nim::bit;
pub(crate) use nim::{Glance, Known};
pub(crate) use slot::Slot;
pub(crate) use written::{Fact, Written};

use crate::platform::Pool;

/// New entries are reported to the table in batches of this many, since all threads share its count.
const BATCH: usize = 32;

/// Whatever else grows in a cache, and needs the system to keep memory for that.
pub(super) trait Neighbour: Sync {
    fn headroom(&self) -> usize;
}

/// One thread's access to the table. Switched off, it finds nothing and keeps nothing.
#[derive(Clone, Copy)]
pub(super) struct Results<'a> {
    table: &'a Table,
    is_on: bool,
    /// Whether a pause of some milliseconds would matter.
    is_hurried: bool,
    pool: &'a Pool,
    neighbour: &'a dyn Neighbour,
    /// New entries that the table has not been told of.
    added: usize,
    /// From this work on, a result goes into the journal too.
    noted_work: u64,
}

impl<'a> Results<'a> {
    pub fn new(table: &'a Table, is_on: bool, is_hurried: bool, pool: &'a Pool, neighbour: &'a dyn Neighbour) -> Self {
        Self { table, is_on, is_hurried, pool, neighbour, added: 0, noted_work: table.journal.least_work() }
    }

    /// Starts to fetch what will soon be looked up.
    #[inline]
    pub fn prefetch(&self, key: u128) {
        self.table.place(key).prefetch();
    }

    /// Whether Left wins by starting, if a stored result settles it.
    #[inline(always)]
    pub fn wins(&self, slot: Slot) -> Option<bool> {
        self.find(slot.key, |payload| slot.read(payload))
    }

    /// Keeps who wins, which took `work` to prove.
    #[inline]
    pub fn keep_wins(&mut self, slot: Slot, wins: bool, work: u64) {
        self.store(slot.key, slot.payload(wins), work, |payload| Slot::is_win(payload) == wins);
    }

    /// The same for the in-place search.
    #[inline(always)]
    pub fn board_wins(&self, slot: BoardSlot) -> Option<bool> {
        self.find(slot.key, |payload| slot.read(payload))
    }

    #[inline]
    pub fn keep_board_wins(&mut self, slot: BoardSlot, wins: bool, work: u64) {
        self.store(slot.key, slot.payload(wins), work, |old| BoardSlot::supersedes(slot.payload(wins), old));
    }

    /// What is known of the nim value of the part with this key.
    #[inline]
    pub fn nim(&self, key: u128) -> Option<Known> {
        Known::read(key, |key| {
            // A merged table may hold what several searches knew of one part.
            let mut joined = None;
            self.find(key, |payload| Known::join(&mut joined, payload)).or(joined)
        })
    }

    /// For looking many nim values up at once. `None` if the table is switched off.
    #[inline(always)]
    pub fn batch(&self) -> Option<Batch<'a>> {
        self.is_on.then(|| Batch::new(self.table))
    }

    #[inline]
    pub fn keep_nim(&mut self, key: u128, known: Known, work: u64) {
        known.write(key, |key, payload| self.store(key, payload, work, |_| true));
    }

    #[inline(always)]
    fn find<T>(&self, key: u128, read: impl FnMut(u16) -> Option<T>) -> Option<T> {
        if self.is_on { self.table.place(key).find(read) } else { None }
    }

    #[inline]
    fn store(&mut self, key: u128, payload: u16, work: u64, supersedes: impl Fn(u16) -> bool) {
        self.added += usize::from(self.is_on && self.table.place(key).store(payload, work, supersedes));
        if work >= self.noted_work {
            self.table.journal.note(key, payload, work);
        }
        if self.added >= BATCH {
            self.flush();
        }
    }

    /// Lets the table grow for the entries that were added.
    pub fn flush(&mut self) {
        if self.added > 0 && self.pool.admits_table(self.table.bytes()) {
            self.table.grow(self.added, self.neighbour.headroom(), self.is_hurried);
        }
        self.added = 0;
    }
}
