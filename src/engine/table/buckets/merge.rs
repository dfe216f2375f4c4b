//! Moves entries between tables of any sizes.

use std::sync::atomic::Ordering::{Acquire, Relaxed};

use super::{ADVICE, ADVICE_BITS, Bucket, ENTRIES, LOAD, PAYLOAD, Place, ROUTE, ROUTE_BITS, Table, grade, index_bits};
use crate::error::{Error, Result};
use crate::platform::RESERVE;

const COST_BITS: u32 = ADVICE_BITS as u32 - ROUTE_BITS;

/// An entry outside any table, with all that its table knew of where it belongs.
#[derive(Clone, Copy)]
pub(crate) struct Stray {
    entry: u64,
    /// The known low bits of its key, under a leading 1.
    route: u64,
    cost: u64,
}

impl Stray {
    pub(super) fn new(key: u128, payload: u16, work: u64) -> Self {
        let route = (key as u64 | 1 << (63 - COST_BITS)) & u64::MAX >> COST_BITS;
        Self { entry: (key >> 64) as u64 & !PAYLOAD | u64::from(payload), route, cost: grade(work) }
    }

    /// The entry, and its route above four bits of cost.
    pub fn words(self) -> [u64; 2] {
        [self.entry, self.route << COST_BITS | self.cost]
    }

    pub fn from_words([entry, advice]: [u64; 2]) -> Self {
        Self { entry, route: (advice >> COST_BITS).max(1), cost: advice % (1 << COST_BITS) }
    }

    /// A grade from 1 to 15. Each stands for four times the work of the one before.
    pub fn cost(self) -> u64 {
        self.cost
    }

    /// The entries of the bucket numbered `at`, of a table of `buckets`.
    pub fn all_in(bucket: Bucket, at: usize, buckets: usize) -> impl Iterator<Item = Self> {
        (0..ENTRIES).filter(move |&slot| bucket[slot] != 0).map(move |slot| {
            let advice = bucket[ENTRIES] >> (slot * ADVICE_BITS) & ADVICE;
            let route = (advice & ROUTE).max(1) << index_bits(at, buckets) | at as u64;
            Self { entry: bucket[slot], route, cost: advice >> ROUTE_BITS }
        })
    }

    /// The buckets where it may belong in a table of `buckets`, each with the route from there. If too little of its
    /// key is known there are several, and it gets as many as its cost is worth.
    fn homes(self, buckets: usize) -> impl Iterator<Item = (usize, u64)> {
        let known = self.route.ilog2();
        let first = self.route - (1 << known);
        let keys = (0..1 << self.cost).map_while(move |copy: u64| {
            Some(copy.checked_mul(1 << known)? + first).filter(|&key| copy == 0 || key < buckets as u64)
        });
        keys.map(move |key| {
            let bits = index_bits(key as usize, buckets);
            let left = known.saturating_sub(bits).min(ROUTE_BITS - 1);
            (key as usize & ((1 << bits) - 1), key >> bits & ((1 << left) - 1) | 1 << left)
        })
    }
}

impl Table {
    fn bucket(&self, at: usize) -> Bucket {
        self.line(at).0.each_ref().map(|word| word.load(Relaxed))
    }

    pub fn is_empty(&self) -> bool {
        self.buckets().all(|bucket| bucket == Bucket::default())
    }

    /// A copy of each bucket in use.
    pub fn buckets(&self) -> impl ExactSizeIterator<Item = Bucket> {
        (0..self.buckets.load(Acquire)).map(|at| self.bucket(at))
    }

    /// The entries of the highest grades, as far as those have no more than `most` together.
    pub fn costliest(&self, most: usize) -> Vec<Stray> {
        let all = || {
            let buckets = self.buckets();
            let count = buckets.len();
            buckets.enumerate().flat_map(move |(at, bucket)| Stray::all_in(bucket, at, count))
        };
        let mut counts = [0; 1 << COST_BITS];
        all().for_each(|stray| counts[stray.cost as usize] += 1);
        let least = (0..counts.len()).find(|&grade| counts[grade..].iter().sum::<usize>() <= most);
        all().filter(|stray| stray.cost as usize >= least.unwrap_or(counts.len() - 1)).collect()
    }

    /// Adds the entries of another table to this one, which no other thread uses. An entry that is moved more than
    /// four doublings up is lost, unless it was costly.
    pub fn absorb<E>(&self, buckets: impl ExactSizeIterator<Item = Result<Bucket, E>>) -> Result<(), E> {
        let (theirs, is_empty) = (buckets.len(), self.entries.0.load(Relaxed) == 0);
        self.grow_to(theirs, RESERVE, false);
        self.expect(theirs * LOAD / 2);
        let is_copy = is_empty && self.buckets.load(Relaxed) == theirs;
        for (at, bucket) in buckets.enumerate() {
            let bucket = bucket?;
            if is_copy {
                self.line(at).0.iter().zip(bucket).for_each(|(word, value)| word.store(value, Relaxed));
            } else {
                Stray::all_in(bucket, at, theirs).for_each(|stray| self.put(stray));
            }
        }
        Ok(())
    }

    /// Grows, as far as it may, to take this many entries more.
    pub fn expect(&self, entries: usize) {
        self.grow(entries.min(usize::MAX / 8), RESERVE, false);
    }

    /// Adds an entry that was [expected](Table::expect).
    pub fn put(&self, stray: Stray) {
        let payload = (stray.entry & PAYLOAD) as u16;
        for (at, route) in stray.homes(self.buckets.load(Acquire)) {
            let place = Place { line: self.line(at), check: stray.entry & !PAYLOAD, route };
            place.store(payload, 1 << (2 * stray.cost.saturating_sub(1)), |old| old == payload);
        }
    }
}

/// The entries of a table that a file holds too, as a bit for each. Searches may go on: an entry that one stores
/// meanwhile may be missed, and one that it moves may be listed again.
pub(crate) struct Overlap<'a> {
    table: &'a Table,
    marks: Vec<u8>,
}

impl<'a> Overlap<'a> {
    pub fn new(table: &'a Table) -> Result<Self> {
        let (mut marks, buckets) = (Vec::new(), table.buckets.load(Acquire));
        marks.try_reserve_exact(buckets).map_err(|_| Error::out_of_memory())?;
        marks.resize(buckets, 0);
        Ok(Self { table, marks })
    }

    /// Notes that the file holds `stray`.
    pub fn mark(&mut self, stray: Stray) {
        for (at, _) in stray.homes(self.marks.len()) {
            let bucket = self.table.bucket(at);
            (0..ENTRIES).for_each(|slot| self.marks[at] |= u8::from(bucket[slot] == stray.entry) << slot);
        }
    }

    /// The entries that were not marked.
    pub fn others(&self) -> impl Iterator<Item = Stray> {
        let sizes = (0..).map(|at| (at, self.table.buckets.load(Acquire))).take_while(|(at, buckets)| at < buckets);
        sizes.flat_map(|(at, buckets)| {
            let (mut bucket, marks) = (self.table.bucket(at), self.marks.get(at).copied().unwrap_or(0));
            (0..ENTRIES).filter(|slot| marks >> slot & 1 == 1).for_each(|slot| bucket[slot] = 0);
            Stray::all_in(bucket, at, buckets)
        })
    }
}
