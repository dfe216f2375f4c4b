//! The transposition table: single-word entries, shared without locks, grown a few buckets at a time.
//!
//! A bucket is one cache line: seven entries and a word of advice about them. An entry is 54 check
//! bits and 10 bits of payload, whose meaning is the caller's. The check comes from the high word of
//! a key and the bucket from the low word, so they are independent. An entry is true wherever it
//! lies, and the advice only chooses what to forget or move, so a race can lose an entry but never
//! forge one.

mod glance;
mod journal;
mod merge;

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::*};

use once_cell::sync::OnceCell;
use parking_lot::Mutex;

use crate::platform::{Line, Pages, can_spare, prefetch};
pub(crate) use glance::{Batch, Spot};
use journal::Journal;
pub(crate) use merge::{Overlap, Stray};

const ENTRIES: usize = 7;
const PAYLOAD_BITS: u32 = 10;
const PAYLOAD: u64 = (1 << PAYLOAD_BITS) - 1;

/// An entry's advice is 4 bits of cost, then 5 bits of route: the next bits of its bucket number,
/// lowest first, under a leading 1. The route lets it follow four doublings of the table.
const ADVICE_BITS: usize = 9;
const ADVICE: u64 = (1 << ADVICE_BITS) - 1;
const ROUTE_BITS: u32 = 5;
const ROUTE: u64 = (1 << ROUTE_BITS) - 1;

/// The first segment has this many buckets, and each later one doubles the table.
const FIRST_BUCKETS: usize = 64;
const SEGMENTS: usize = 40;

/// A table below this size does not ask the system what is left, so that a small question makes no system call.
const SMALL_BUCKETS: usize = 4096;

/// The table grows while it has more entries than this for every two buckets.
const LOAD: usize = 5;

/// A bucket as plain words.
pub(crate) type Bucket = [u64; ENTRIES + 1];

pub(crate) fn entries_in(bucket: &Bucket) -> u64 {
    bucket[..ENTRIES].iter().filter(|&&entry| entry != 0).count() as u64
}

/// The cost in an entry's advice.
#[inline]
fn grade(work: u64) -> u64 {
    u64::from((work | 1).ilog2() / 2 + 1).min(ADVICE >> ROUTE_BITS)
}

/// How many low bits of `key` choose its bucket among `buckets`. Those that have been split in
/// this round are chosen by one bit more.
#[inline]
fn index_bits(key: usize, buckets: usize) -> u32 {
    let top = buckets.ilog2();
    top + u32::from(key & ((1 << top) - 1) < buckets - (1 << top))
}

pub(crate) struct Table {
    segments: [OnceCell<Pages>; SEGMENTS],
    /// How many buckets are in use. They are split in turn, as in Litwin's linear hashing.
    buckets: AtomicUsize,
    /// The most buckets allowed, held by the one thread that is splitting.
    limit: Mutex<usize>,
    entries: Count,
    pub journal: Journal,
}

/// On a line of its own, since it is written often and its neighbours are read at every probe.
#[repr(align(64))]
#[derive(Default)]
struct Count(AtomicUsize);

/// The bucket and check bits of one key.
#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    line: &'a Line,
    check: u64,
    route: u64,
}

impl Table {
    /// An empty table that grows to `bytes`, or `None` if the system has not even a page for it.
    pub fn new(bytes: usize) -> Option<Self> {
        let segments = std::array::from_fn(|_| OnceCell::new());
        let limit = (bytes / size_of::<Line>()).max(FIRST_BUCKETS);
        let (entries, journal) = Default::default();
        let table = Self { segments, buckets: FIRST_BUCKETS.into(), limit: limit.into(), entries, journal };
        table.segments[0].set(Pages::new(FIRST_BUCKETS)?).ok()?;
        Some(table)
    }

    pub fn bytes(&self) -> usize {
        self.buckets.load(Relaxed) * size_of::<Line>()
    }

    /// The segment that holds a bucket, and the first bucket of that segment.
    #[inline]
    fn segment_of(bucket: usize) -> (usize, usize) {
        let top = (bucket | (FIRST_BUCKETS - 1)).ilog2();
        ((top + 1 - FIRST_BUCKETS.ilog2()) as usize, (1 << top) & !(FIRST_BUCKETS - 1))
    }

    #[inline]
    fn line(&self, bucket: usize) -> &Line {
        let (segment, first) = Self::segment_of(bucket);
        &self.segments[segment].get().expect("a bucket in use has its segment").lines()[bucket - first]
    }

    #[inline]
    pub fn place(&self, key: u128) -> Place<'_> {
        let bits = index_bits(key as usize, self.buckets.load(Acquire));
        let bucket = (key as usize) & ((1 << bits) - 1);
        let route = (key as u64 >> bits & (ROUTE >> 1)) | 1 << (ROUTE_BITS - 1);
        Place { line: self.line(bucket), check: (key >> 64) as u64 & !PAYLOAD, route }
    }

    /// Counts new entries, and grows to match if that leaves the system `headroom` bytes. The work is in proportion to
    /// `added`, and if it `is_hurried` so is the system's.
    pub fn grow(&self, added: usize, headroom: usize, is_hurried: bool) {
        let wanted = (self.entries.0.fetch_add(added, Relaxed) + added) * 2 / LOAD;
        if wanted > self.buckets.load(Relaxed) {
            self.grow_to(wanted, headroom, is_hurried);
        }
    }

    /// Forgets the last buckets, so as to fit `bytes`, and returns its new size. Their keys lead to earlier ones from now on.
    pub fn shrink(&self, bytes: usize) -> usize {
        let (_splitting, before) = (self.limit.lock(), self.buckets.load(Relaxed));
        let buckets = (bytes / size_of::<Line>()).clamp(FIRST_BUCKETS, before);
        self.buckets.store(buckets, Release);
        self.entries.0.fetch_min(buckets * LOAD / 2, Relaxed);
        let (last_kept, _) = Self::segment_of(buckets - 1);
        for (segment, pages) in self.segments.iter().enumerate().skip(last_kept.max(1)) {
            pages.get().inspect(|pages| pages.discard(buckets.saturating_sub(FIRST_BUCKETS << (segment - 1))));
        }
        self.bytes()
    }

    fn grow_to(&self, wanted: usize, headroom: usize, is_hurried: bool) {
        let Some(mut limit) = self.limit.try_lock() else { return };
        for bucket in self.buckets.load(Relaxed)..wanted.min(*limit) {
            let (segment, first) = Self::segment_of(bucket);
            let pages = || {
                Pages::new(first.min(*limit - first)).filter(|_| first < SMALL_BUCKETS || can_spare(headroom)).ok_or(())
            };
            let Ok(pages) = self.segments[segment].get_or_try_init(pages) else {
                // The system refuses more memory: go on with what there is.
                *limit = bucket;
                return;
            };
            if is_hurried {
                pages.keep_small(bucket - first);
            }
            split(self.line(bucket - first), self.line(bucket));
            self.buckets.store(bucket + 1, Release);
        }
    }
}

/// Shares a bucket's entries between it and a new one. Those whose route is used up go to both.
fn split(old: &Line, new: &Line) {
    let advice = old.0[ENTRIES].load(Relaxed);
    let mut advices = [0, 0];
    for slot in 0..ENTRIES {
        let (entry, advice) = (old.0[slot].load(Relaxed), advice >> (slot * ADVICE_BITS) & ADVICE);
        let (cost, route) = (advice & !ROUTE, advice & ROUTE);
        for (side, line) in [old, new].into_iter().enumerate() {
            let stays = entry != 0 && if route > 1 { route & 1 == side as u64 } else { cost > 3 << ROUTE_BITS };
            line.0[slot].store(if stays { entry } else { 0 }, Relaxed);
            advices[side] |= if stays { (cost | route >> 1) << (slot * ADVICE_BITS) } else { 0 };
        }
    }
    old.0[ENTRIES].store(advices[0], Relaxed);
    new.0[ENTRIES].store(advices[1], Relaxed);
}

impl Place<'_> {
    #[inline]
    pub fn prefetch(self) {
        prefetch(self.line);
    }

    /// The first answer that `read` finds among the payloads stored under this key.
    #[inline]
    pub fn find<T>(self, mut read: impl FnMut(u16) -> Option<T>) -> Option<T> {
        self.line.0[..ENTRIES].iter().find_map(|entry: &AtomicU64| {
            // An empty slot looks like a payload under the check 0; that is one more false hit in 2^54.
            let payload = entry.load(Relaxed) ^ self.check;
            if payload <= PAYLOAD { read(payload as u16) } else { None }
        })
    }

    /// Stores a payload that cost `work` to find, over one of this key that it `supersedes`, or else
    /// over the cheapest entry. Returns whether the table has one entry more.
    #[inline]
    pub fn store(self, payload: u16, work: u64, supersedes: impl Fn(u16) -> bool) -> bool {
        debug_assert!(u64::from(payload) <= PAYLOAD);
        let advice = self.line.0[ENTRIES].load(Relaxed);
        let mut cost = grade(work);
        let (mut victim, mut least, mut fresh) = (0, u64::MAX, true);
        for slot in 0..ENTRIES {
            let old = self.line.0[slot].load(Relaxed) ^ self.check;
            let old_cost = (advice >> (slot * ADVICE_BITS) & ADVICE) >> ROUTE_BITS;
            if old <= PAYLOAD && supersedes(old as u16) {
                (victim, cost, fresh) = (slot, cost.max(old_cost), false);
                break;
            }
            if old_cost < least {
                (victim, least) = (slot, old_cost);
            }
        }
        let shift = victim * ADVICE_BITS;
        self.line.0[victim].store(self.check | u64::from(payload), Relaxed);
        self.line.0[ENTRIES].store(advice & !(ADVICE << shift) | (cost << ROUTE_BITS | self.route) << shift, Relaxed);
        fresh
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(n: u64) -> u128 {
        xxhash_rust::xxh3::xxh3_128(&n.to_le_bytes())
    }

    fn fill(table: &Table, count: u64) {
        for n in 0..count {
            table.grow(table.place(key(n)).store((n % 1000) as u16, 1 << 10, |_| true).into(), 0, n % 2 == 0);
        }
    }

    #[test]
    fn entries_survive_growth_and_none_is_forged() {
        let table = Table::new(1 << 30).unwrap();
        fill(&table, 50_000);
        let found: Vec<_> = (0..100_000).filter_map(|n| Some((n, table.place(key(n)).find(Some)?))).collect();
        assert!(found.iter().all(|&(n, payload)| n < 50_000 && u64::from(payload) == n % 1000));
        assert!(found.len() > 45_000, "only {} are left", found.len());
    }

    #[test]
    fn tables_of_any_two_sizes_merge() {
        for (bytes, own, least) in [(1 << 30, 0, 1800), (1 << 30, 9000, 1700), (100 * 64, 0, 600)] {
            let (source, table) = (Table::new(1 << 30).unwrap(), Table::new(bytes).unwrap());
            fill(&source, 2000);
            (0..own).for_each(|n| table.grow(table.place(key(!n)).store(0, 1, |_| true).into(), 0, false));
            table.absorb(source.buckets().map(Ok::<_, ()>)).unwrap();
            let found = (0..2000).filter(|&n| table.place(key(n)).find(Some) == Some(n as u16 % 1000)).count();
            assert!(found > least, "only {found} are left of a merge into {bytes} bytes");
        }
    }

    #[test]
    fn a_table_that_has_shrunk_forgets_and_grows_again() {
        let table = Table::new(1 << 30).unwrap();
        let found = || (0..400_000).filter_map(|n| Some((n, table.place(key(n)).find(Some)?)));
        fill(&table, 200_000);
        assert!(table.bytes() > 4 << 20 && table.shrink(3 << 20) == 3 << 20);
        assert!((100_000..150_000).contains(&found().count()));
        fill(&table, 200_000);
        assert!(table.bytes() > 4 << 20 && found().all(|(n, payload)| n < 200_000 && u64::from(payload) == n % 1000));
    }

    #[test]
    fn growth_stops_at_the_cap() {
        let table = Table::new(100 * 64).unwrap();
        fill(&table, 5000);
        assert_eq!(table.bytes(), 100 * 64);
        assert_eq!(table.place(key(4999)).find(Some), Some(999));
    }
}
