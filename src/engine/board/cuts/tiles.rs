//! The values of tiles, each worked out from those of its options when it is first wanted.

use std::sync::Arc;

use smallvec::SmallVec;
use xxhash_rust::xxh3::xxh3_64;

use super::forms::{Forms, Options, SIGNS, Value};
use crate::engine::answer::Step;
use crate::engine::control::Meter;
use crate::engine::lease::{Lease, Pool};
use crate::platform::{deeper, prefetch};
use crate::rules::lanes::Instructions;
use crate::rules::strands::{Fragment, TILE_BITS, Tile, Tiling};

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

fn name_of(entry: u128) -> Tile {
    entry & ((1 << TILE_BITS) - 1)
}

impl Shard {
    #[inline(always)]
    fn home(&self, name: Tile) -> usize {
        (hash(name) as usize / SHARDS) & self.entries.len().wrapping_sub(1)
    }

    /// The place of the name's entry, or else a free one.
    #[inline(always)]
    fn place(&self, name: Tile) -> usize {
        let mut at = self.home(name);
        while self.entries.get(at).is_some_and(|&entry| entry != 0 && name_of(entry) != name) {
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
        let at = self.place(name_of(entry));
        (self.entries[at], self.count) = (entry, self.count + 1);
        (self.entries.len() - before) * size_of::<u128>()
    }
}

pub(super) struct Tiles {
    pub forms: Forms,
    tiling: &'static Tiling,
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
    pub fn new(pool: &Arc<Pool>, tiling: &'static Tiling) -> Self {
        Self {
            forms: Forms::default(),
            tiling,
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

    pub fn emptied(&self, pool: &Arc<Pool>) -> Self {
        Self::new(pool, self.tiling)
    }

    #[inline(always)]
    fn prefetch(&self, name: Tile) {
        let shard = &self.shards[hash(name) as usize % SHARDS];
        shard.entries.get(shard.home(name)).into_iter().for_each(prefetch);
    }

    /// `None` if the value does not fit an entry, or the memory.
    pub fn value(&mut self, meter: &mut Meter, tile: Tile) -> Step<Option<Value>> {
        self.named(meter, tile, (self.tiling.name)(tile))
    }

    #[inline(always)]
    fn named(&mut self, meter: &mut Meter, tile: Tile, name: Tile) -> Step<Option<Value>> {
        let shard = &self.shards[hash(name) as usize % SHARDS];
        match shard.entries.get(shard.place(name)) {
            None | Some(0) => self.learn(meter, tile, name),
            Some(&entry) => {
                let payload = (entry >> TILE_BITS) as i32;
                let value = Value { mean: payload >> FORM_BITS, form: payload as u32 & NO_FORM };
                Ok((value.form != NO_FORM).then_some(value))
            }
        }
    }

    #[inline(never)]
    fn learn(&mut self, meter: &mut Meter, tile: Tile, name: Tile) -> Step<Option<Value>> {
        let first = self.fragments.len();
        let value = if self.is_full { Ok(None) } else { deeper(|| self.work_out(meter, tile)) };
        let work = 6 + (self.fragments.len() - first) + std::mem::take(&mut self.forms.work);
        self.fragments.truncate(first);
        let value = value?.filter(|value| value.mean.abs() < 1 << (31 - FORM_BITS));
        self.cover(self.other_bytes);
        if self.is_full {
            return Ok(None);
        }
        let payload = value.map_or(NO_FORM, |value| (value.mean as u32) << FORM_BITS | value.form);
        self.table_bytes += self.shards[hash(name) as usize % SHARDS].insert(u128::from(payload) << TILE_BITS | name);
        self.work += work as u64;
        meter.tick(work).map(|()| value)
    }

    fn work_out(&mut self, meter: &mut Meter, tile: Tile) -> Step<Option<Value>> {
        let first = self.fragments.len();
        let [lefts, rights] = (self.tiling.fragments)(self.instructions, tile, &mut self.fragments);
        self.fragments[first..].iter().for_each(|fragment| self.prefetch(fragment.name));
        let mut values = SmallVec::<[Value; 48]>::from_elem(Value::default(), lefts + rights);
        for at in first..self.fragments.len() {
            let Fragment { cells, name, option } = self.fragments[at];
            if cells != 0 {
                let value = self.named(meter, cells, name)?;
                let Some(sum) = value.and_then(|value| self.forms.sum(values[option], value)) else { return Ok(None) };
                values[option] = sum;
            }
        }
        let mut options = Options::default();
        for (side, values) in [&values[..lefts], &values[lefts..]].into_iter().enumerate() {
            // The likely best comes first, as it dominates most.
            let best = values.iter().max_by_key(|value| 2 * SIGNS[side] * value.mean - self.forms.heat(value.form));
            best.into_iter().chain(values).for_each(|&value| self.forms.offer(&mut options, side, value));
        }
        Ok(self.forms.game(&options))
    }

    /// Leases what has been learned and `other` bytes, or else becomes full.
    pub fn cover(&mut self, other: usize) {
        let more = (self.table_bytes + self.forms.bytes() + other).saturating_sub(self.leased_bytes);
        self.is_full |= self.forms.len() >= NO_FORM as usize || more > 0 && !self.lease.add_spare(more + FREE_BYTES);
        (self.leased_bytes, self.other_bytes) =
            (self.leased_bytes + if more > 0 { more + FREE_BYTES } else { 0 }, other);
    }
}
