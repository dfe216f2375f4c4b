//! The values of tiles, each worked out from those of its options when it is first wanted.

use std::sync::Arc;

use smallvec::SmallVec;

use super::fragments::{Fragment, Splitting, name_of};
use super::library::{Form, Library, Reader, entry, value_in};
use super::strands::Tile;
use super::values::{Options, SIGNS, Value, Values};
use crate::base::halt::Step;
use crate::platform::{Lease, Pool, deeper};
use crate::rules::kernel::Tick;
use crate::rules::lanes::Instructions;

/// What may be used before the lease is asked.
const FREE_BYTES: usize = 64 << 10;

/// What a form takes in the library.
const BYTES_PER_FORM: usize = 400;

/// One thread's work on a library. It has forms of its own, so that it compares and adds them without a lock.
pub(super) struct Tiles {
    pub values: Values,
    pub instructions: Instructions,
    reader: Reader,
    /// The own game for each of the library's forms, and the library's number of each own form, as far as they are known.
    games: Vec<Option<Value>>,
    numbers: Vec<Option<u32>>,
    /// What the moves leave of the tiles that are being learned.
    fragments: Vec<Fragment>,
    other_bytes: usize,
    leased_bytes: usize,
    lease: Lease,
    /// All that has gone into learning.
    pub work: u64,
}

fn note<T: Copy>(list: &mut Vec<Option<T>>, at: u32, item: T) -> T {
    list.resize(list.len().max(at as usize + 1), None);
    *list[at as usize].insert(item)
}

impl Tiles {
    pub fn new(library: Arc<Library>, pool: &Arc<Pool>) -> Self {
        Self {
            values: Values::default(),
            instructions: Instructions::PORTABLE,
            reader: Reader::new(library),
            games: vec![Some(Value::default())],
            numbers: vec![Some(0)],
            fragments: Vec::new(),
            other_bytes: 0,
            leased_bytes: FREE_BYTES,
            lease: Lease::new(pool),
            work: 0,
        }
    }

    /// Whether the memory has run out, so that no more is learned.
    pub fn is_full(&self) -> bool {
        self.reader.library.is_full()
    }

    /// `None` if the value does not fit an entry, or the memory.
    pub fn value(&mut self, tick: &mut Tick, tile: Tile) -> Step<Option<Value>> {
        self.named(tick, tile, name_of(tile))
    }

    #[inline(always)]
    fn named(&mut self, tick: &mut Tick, tile: Tile, name: Tile) -> Step<Option<Value>> {
        match self.reader.find(name) {
            Some(entry) => Ok(value_in(entry).and_then(|value| self.own(value))),
            None => self.learn(tick, tile, name),
        }
    }

    /// A value of the library's as one of this thread's.
    #[inline(always)]
    fn own(&mut self, Value { mean, form }: Value) -> Option<Value> {
        Some(self.games.get(form as usize).copied().flatten().or_else(|| self.rebuild(form))?.plus(mean))
    }

    #[cold]
    fn rebuild(&mut self, number: u32) -> Option<Value> {
        let (form, mut options) =
            (self.reader.library.forms.lock().list[number as usize - 1].clone(), Options::default());
        for (own, shared) in options.iter_mut().zip(form) {
            *own = shared.into_iter().map(|option| deeper(|| self.own(option))).collect::<Option<_>>()?;
        }
        self.values.game(&options).map(|game| note(&mut self.games, number, game))
    }

    /// The other way round.
    #[inline(always)]
    fn shared(&mut self, Value { mean, form }: Value) -> Value {
        Value { mean, form: self.numbers.get(form as usize).copied().flatten().unwrap_or_else(|| self.publish(form)) }
    }

    #[cold]
    fn publish(&mut self, form: u32) -> u32 {
        let options = [0, 1].map(|side| self.values.options(form, side).to_vec());
        let options: Form = options.map(|own| own.into_iter().map(|option| deeper(|| self.shared(option))).collect());
        let number = self.reader.library.forms.lock().number(options);
        self.reader.library.cover(BYTES_PER_FORM);
        note(&mut self.games, number, Value { mean: 0, form });
        note(&mut self.numbers, form, number)
    }

    #[inline(never)]
    fn learn(&mut self, tick: &mut Tick, tile: Tile, name: Tile) -> Step<Option<Value>> {
        let first = self.fragments.len();
        let value = if self.is_full() { Ok(None) } else { deeper(|| self.work_out(tick, tile)) };
        let work = 6 + (self.fragments.len() - first) + std::mem::take(&mut self.values.work);
        self.fragments.truncate(first);
        let value = value?;
        self.cover(self.other_bytes);
        if self.is_full() {
            return Ok(None);
        }
        let entry = entry(name, value.map(|value| self.shared(value)));
        self.reader.library.insert(entry);
        self.work += work as u64;
        tick(work).map(|()| value_in(entry).and(value))
    }

    fn work_out(&mut self, tick: &mut Tick, tile: Tile) -> Step<Option<Value>> {
        let first = self.fragments.len();
        let [lefts, rights] = self.instructions.run(Splitting(tile, &mut self.fragments));
        self.fragments[first..].iter().for_each(|fragment| self.reader.prefetch(fragment.name));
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

    /// Leases this thread's forms and `other` bytes, or else gives the library up.
    pub fn cover(&mut self, other: usize) {
        let more = (self.values.bytes() + size_of_val(&self.games[..]) + other).saturating_sub(self.leased_bytes);
        if more > 0 {
            self.leased_bytes += more + FREE_BYTES;
            self.reader.library.fill_unless(self.lease.add_spare(more + FREE_BYTES));
        }
        self.other_bytes = other;
    }
}
