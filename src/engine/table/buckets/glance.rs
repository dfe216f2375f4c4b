//! Look-ups in bulk, with no branch to mispredict.

use std::hint::select_unpredictable;
use std::sync::atomic::Ordering::*;

use super::{ENTRIES, PAYLOAD, Table};
use crate::platform::{Line, prefetch};

/// The table at its present size. If it grows meanwhile, an entry may be missed.
#[derive(Clone, Copy)]
pub(crate) struct Batch<'a> {
    table: &'a Table,
    buckets: usize,
    mask: usize,
}

/// The bucket and check bits of one key, for reading.
#[derive(Clone, Copy)]
pub(crate) struct Spot<'a> {
    line: &'a Line,
    check: u64,
}

impl<'a> Batch<'a> {
    #[inline(always)]
    pub fn new(table: &'a Table) -> Self {
        let buckets = table.buckets.load(Acquire);
        Self { table, buckets, mask: buckets.next_power_of_two() - 1 }
    }

    /// Starts to fetch the bucket of [`Table::place`].
    #[inline(always)]
    pub fn fetch(self, key: u128) -> Spot<'a> {
        let split = key as usize & self.mask;
        let line = self.table.line(select_unpredictable(split < self.buckets, split, split & self.mask >> 1));
        prefetch(line);
        Spot { line, check: (key >> 64) as u64 & !PAYLOAD }
    }
}

impl Spot<'_> {
    /// The least payload under this key, or else the first number above all payloads.
    #[inline(always)]
    pub fn least(self) -> u32 {
        let least = |a: u64, b: u64| select_unpredictable(a < b, a, b);
        let [a, b, c, d, e, f, g]: [_; ENTRIES] = std::array::from_fn(|at| self.line.0[at].load(Relaxed) ^ self.check);
        least(least(least(a, b), least(c, d)), least(least(e, f), least(g, PAYLOAD + 1))) as u32
    }
}
