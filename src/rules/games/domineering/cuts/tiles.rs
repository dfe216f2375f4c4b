//! The values of tiles, each worked out from those of its options when it is first wanted.

use std::sync::Arc;

use smallvec::SmallVec;
use xxhash_rust::xxh3::xxh3_64;

use super::fragments::{Fragment, Splitting, name_of};
use super::strands::{TILE_BITS, Tile};
use super::values::{Options, SIGNS, Value, Values};
use crate::base::halt::Step;
use crate::platform::{Lease, Pool};
use crate::platform::{deeper, prefetch};
use crate::rules::kernel::Tick;
use crate::rules::lanes::Instructions;

/// Each grows by itself, so that none pauses the search for long.
const SHARDS: usize = 64;

/// An entry is a tile's name, its form and its mean, from the lowest bit up.
const FORM_BITS: u32 = 20;
const NO_FORM: u32 = (1 << FORM_BITS) - 1;

/// What may be used before the lease is asked.
const FREE_BYTES: usize = 64 << 10;

#[derive(Default)]
struct Shard {
    /// A power of two of them, with linear probing. 0 is a free one.
    entries: Vec<u128>,
    count: usize,
}

/// It only chooses a place: an entry holds the whole name.
#[inline(always)]
fn hash(name: Tile) -> u64 {
    xxh3_64(&name.to_le_bytes())
}

fn name_in(entry: u128) -> Tile {
    entry & ((1 << TILE_BITS) - 1)
}

impl Shard {
    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        (hash as usize / SHARDS) & self.entries.len().wrapping_sub(1)
    }

    /// The place of the name's entry, or else a free one.
    #[inline(always)]
    fn place(&self, name: Tile, hash: u64) -> usize {
        let mut at = self.home(hash);
        while self.entries.get(at).is_some_and(|&entry| entry != 0 && name_in(entry) != name) {
            at = (at + 1) & (self.entries.len() - 1);
        }
        at
    }

    /// Returns the bytes by which it has grown.
    fn insert(&mut self, entry: u128) -> usize {
        let before = self.entries.len();
        if 8 * (self.count + 1) > 5 * before {
            let old = std::mem::replace(self, Self { entries: vec![0; (2 * before).max(8)], count: 0 });
            old.entries.into_iter().filter(|&entry| entry != 0).for_each(|entry| _ = self.insert(entry));
        }
        let at = self.place(name_in(entry), hash(name_in(entry)));
        (self.entries[at], self.count) = (entry, self.count + 1);
        (self.entries.len() - before) * size_of::<u128>()
    }
}

pub(super) struct Tiles {
    pub values: Values,
    pub instructions: Instructions,
    shards: [Shard; SHARDS],
    /// What the moves leave of the tiles that are being learned.
    fragments: Vec<Fragment>,
    table_bytes: usize,
    other_bytes: usize,
    leased_bytes: usize,
    lease: Lease,
    /// Whether the memory has run out, so that no more is learned.
    pub is_full: bool,
    /// All that has gone into learning.
    pub work: u64,
}

impl Tiles {
    pub fn new(pool: &Arc<Pool>) -> Self {
        Self {
            values: Values::default(),
            instructions: Instructions::PORTABLE,
            shards: std::array::from_fn(|_| Shard::default()),
            fragments: Vec::new(),
            table_bytes: 0,
            other_bytes: 0,
            leased_bytes: FREE_BYTES,
            lease: Lease::new(pool),
            is_full: false,
            work: 0,
        }
    }

    #[inline(always)]
    fn prefetch(&self, name: Tile) {
        let hash = hash(name);
        let shard = &self.shards[hash as usize % SHARDS];
        shard.entries.get(shard.home(hash)).into_iter().for_each(prefetch);
    }

    /// `None` if the value does not fit an entry, or the memory.
    pub fn value(&mut self, tick: &mut Tick, tile: Tile) -> Step<Option<Value>> {
        self.named(tick, tile, name_of(tile))
    }

    #[inline(always)]
    fn named(&mut self, tick: &mut Tick, tile: Tile, name: Tile) -> Step<Option<Value>> {
        let hash = hash(name);
        let shard = &self.shards[hash as usize % SHARDS];
        match shard.entries.get(shard.place(name, hash)) {
            None | Some(0) => self.learn(tick, tile, name),
            Some(&entry) => {
                let payload = (entry >> TILE_BITS) as i32;
                let value = Value { mean: payload >> FORM_BITS, form: payload as u32 & NO_FORM };
                Ok((value.form != NO_FORM).then_some(value))
            }
        }
    }

    #[inline(never)]
    fn learn(&mut self, tick: &mut Tick, tile: Tile, name: Tile) -> Step<Option<Value>> {
        let first = self.fragments.len();
        let value = if self.is_full { Ok(None) } else { deeper(|| self.work_out(tick, tile)) };
        let work = 6 + (self.fragments.len() - first) + std::mem::take(&mut self.values.work);
        self.fragments.truncate(first);
        let value = value?.filter(|value| value.mean.abs() < 1 << (31 - FORM_BITS));
        self.cover(self.other_bytes);
        if self.is_full {
            return Ok(None);
        }
        let payload = value.map_or(NO_FORM, |value| (value.mean as u32) << FORM_BITS | value.form);
        self.table_bytes += self.shards[hash(name) as usize % SHARDS].insert(u128::from(payload) << TILE_BITS | name);
        self.work += work as u64;
        tick(work).map(|()| value)
    }

    fn work_out(&mut self, tick: &mut Tick, tile: Tile) -> Step<Option<Value>> {
        let first = self.fragments.len();
        let [lefts, rights] = self.instructions.run(Splitting(tile, &mut self.fragments));
        self.fragments[first..].iter().for_each(|fragment| self.prefetch(fragment.name));
        let mut values = SmallVec::<[Value; 48]>::from_elem(Value::default(), lefts + rights);
        for at in first..self.fragments.len() {
            let Fragment { cells, name, option } = self.fragments[at];
            if cells != 0 {
                let value = self.named(tick, cells, name)?;
                let Some(sum) = value.and_then(|value| self.values.sum(values[option], value)) else { return Ok(None) };
                values[option] = sum;
            }
        }
        let mut options = Options::default();
        for (side, values) in [&values[..lefts], &values[lefts..]].into_iter().enumerate() {
            // The likely best comes first, as it dominates most.
            let best = values.iter().max_by_key(|value| 2 * SIGNS[side] * value.mean - self.values.heat(value.form));
            best.into_iter().chain(values).for_each(|&value| self.values.offer(&mut options, side, value));
        }
        Ok(self.values.game(&options))
    }

    /// Leases what has been learned and `other` bytes, or else becomes full.
    pub fn cover(&mut self, other: usize) {
        let more = (self.table_bytes + self.values.bytes() + other).saturating_sub(self.leased_bytes);
        self.is_full |= self.values.len() >= NO_FORM as usize || more > 0 && !self.lease.add_spare(more + FREE_BYTES);
        (self.leased_bytes, self.other_bytes) =
            (self.leased_bytes + if more > 0 { more + FREE_BYTES } else { 0 }, other);
    }
}
