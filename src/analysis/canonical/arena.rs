//! The arena: each canonical form once, so that equal games have equal ids.

use std::ops::{Deref, DerefMut, Neg, Range};

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_128;

use super::guess::Guesses;
use super::names::Look;
use crate::engine::{Halt, Lease, Metered, Step, StopReason, Worker, metered_by};
use crate::error::{Error, ErrorKind};
use crate::value::{Dyadic, Exact, Thermograph};

/// A form or its negative: an index, a bit for a form that is its own negative, and a sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Id(pub u32);

/// Two ids and an answer must fit one word.
const MOST_NODES: usize = 1 << 29;

impl Id {
    fn index(self) -> usize {
        (self.0 >> 2) as usize
    }

    pub fn side(self) -> usize {
        (self.0 & 1) as usize
    }

    /// A number for this form beside another.
    pub fn with(self, other: Self) -> u64 {
        u64::from(self.0) << 32 | u64::from(other.0)
    }

    /// This form for side 0, and its negative for side 1.
    pub fn signed(self, side: usize) -> Self {
        if side == 0 { self } else { -self }
    }
}

impl Neg for Id {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0 ^ (!(self.0 >> 1) & 1))
    }
}

/// Which numbers are at most a game: those below its right stop, and perhaps the stop itself.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Threshold {
    pub stop: Dyadic,
    pub is_reached: bool,
}

/// Pairs are for the form and for its negative.
pub(super) struct Node {
    /// Left's options, in the pool. Those of an exact value are listed when they are first needed.
    options: [Option<Range<u32>>; 2],
    pub exact: Option<Exact>,
    pub thresholds: [Threshold; 2],
    pub size: u64,
    pub stops: u64,
    pub birthday: u64,
}

/// An arena at work on a question.
pub(in crate::analysis) struct Forms<'w, 'a> {
    pub(super) worker: &'w mut Worker<'a>,
    arena: &'w mut Arena,
    /// The work of the searches for a number that found none.
    pub(super) failed_work: u64,
    pub(super) guesses: Guesses,
}

metered_by!(Forms<'_, 'a>, worker);

impl Deref for Forms<'_, '_> {
    type Target = Arena;

    fn deref(&self) -> &Arena {
        self.arena
    }
}

impl DerefMut for Forms<'_, '_> {
    fn deref_mut(&mut self) -> &mut Arena {
        self.arena
    }
}

/// It holds finished forms only, so a question that was stopped can go on with it.
pub(crate) struct Arena {
    pub(super) max_size: u64,
    lease: Lease,
    nodes: Vec<Node>,
    pub(super) pool: Vec<Id>,
    by_value: FxHashMap<Exact, Id>,
    by_options: FxHashMap<u128, Id>,
    /// By the engine's key.
    pub(super) terms: FxHashMap<u128, Id>,
    pub(super) sums: FxHashMap<(Id, Id), Id>,
    /// Recent comparisons; a newcomer takes over the slot.
    pub(super) order: Vec<u64>,
    pub(super) comparisons: usize,
    pub(super) looks: FxHashMap<Id, Look>,
    pub(super) thermographs: FxHashMap<Id, Thermograph>,
    /// 0, ↑, ↑ + ↑², …
    pub(super) up_sums: Vec<Id>,
}

fn map_bytes<K, V>(map: &FxHashMap<K, V>) -> usize {
    map.capacity() * size_of::<(K, V)>() * 5 / 4
}

/// ∗n has 2·3^(n−1) stops, and each up adds one option with a single stop.
fn exact_stops(exact: Exact) -> u64 {
    let ups = exact.ups.unsigned_abs();
    let nimber = exact.nimber ^ (ups & 1) as u32;
    match (ups, nimber) {
        (0, 0) => 1,
        (_, 0) => ups.saturating_add(3),
        _ => 3_u64.saturating_pow(nimber - 1).saturating_mul(2).saturating_add(ups),
    }
}

/// Each up but the first adds a day and a star. The first is {0|∗n}, or else ↑∗ = {0,∗|0}.
fn exact_birthday(Exact { number, ups, nimber }: Exact) -> u64 {
    let whole = number.max(-number).floor().unsigned_abs();
    let fraction = if number.is_integer() { 0 } else { 1 + u64::from(number.exponent()) };
    let ups = ups.unsigned_abs();
    let small = if ups == 0 { nimber.into() } else { ups + (u64::from(nimber) ^ ups & 1).max(1) };
    (whole + fraction).saturating_add(small)
}

impl Arena {
    pub(in crate::analysis) fn new(worker: &Worker, max_size: u64) -> Self {
        Self {
            max_size,
            lease: worker.lease(),
            nodes: Vec::new(),
            pool: Vec::new(),
            by_value: FxHashMap::default(),
            by_options: FxHashMap::default(),
            terms: FxHashMap::default(),
            sums: FxHashMap::default(),
            order: vec![0; 256],
            comparisons: 0,
            looks: FxHashMap::default(),
            thermographs: FxHashMap::default(),
            up_sums: Vec::new(),
        }
    }
}

impl<'w, 'a> Forms<'w, 'a> {
    pub fn new(worker: &'w mut Worker<'a>, arena: &'w mut Arena) -> Self {
        Self { worker, arena, failed_work: 0, guesses: Guesses::default() }
    }

    /// Stops unless the cap and the system have room for the arena and `more` bytes.
    pub(super) fn check_memory(&mut self, more: usize) -> Step<()> {
        let lists = size_of_val(&self.nodes[..]) + size_of_val(&self.pool[..]) + size_of_val(&self.order[..]);
        let ids = map_bytes(&self.by_value) + map_bytes(&self.by_options) + map_bytes(&self.terms);
        let notes = map_bytes(&self.sums) + map_bytes(&self.looks) + map_bytes(&self.thermographs);
        if self.nodes.len().max(self.pool.len()) >= MOST_NODES || !self.lease.cover(lists + ids + notes + more) {
            return Err(Halt::Stopped(StopReason::Memory));
        }
        Ok(())
    }

    /// Runs `task` one level down, as one node, which `key` tells from others.
    pub(super) fn in_node<T>(&mut self, key: u128, task: impl FnOnce(&mut Self) -> Step<T>) -> Step<T> {
        self.meter().count_node(|| key)?;
        self.descend(task)
    }

    pub(super) fn node(&self, id: Id) -> &Node {
        &self.nodes[id.index()]
    }

    pub(super) fn threshold(&self, id: Id) -> Threshold {
        self.node(id).thresholds[id.side()]
    }

    pub(super) fn value(&self, id: Id) -> Option<Exact> {
        self.node(id).exact.map(|exact| if id.side() == 0 { exact } else { -exact })
    }

    pub(super) fn number(&self, id: Id) -> Option<Dyadic> {
        self.value(id).filter(Exact::is_number).map(|exact| exact.number)
    }

    fn push(&mut self, node: Node, is_own_negative: bool) -> Step<Id> {
        self.check_memory(0)?;
        self.nodes.push(node);
        Ok(Id((self.nodes.len() as u32 - 1) << 2 | u32::from(is_own_negative) << 1))
    }

    pub(super) fn store(&mut self, ids: &[Id]) -> Range<u32> {
        self.pool.extend_from_slice(ids);
        (self.pool.len() - ids.len()) as u32..self.pool.len() as u32
    }

    pub(super) fn exact(&mut self, exact: Exact) -> Step<Id> {
        if (exact.number, exact.ups) < (Dyadic::ZERO, 0) {
            return Ok(-self.exact(-exact)?);
        }
        if let Some(&known) = self.by_value.get(&exact) {
            return Ok(known);
        }
        let threshold = |exact: Exact| {
            let is_reached = Exact { number: Dyadic::ZERO, ..exact }.is_nonnegative();
            Threshold { stop: exact.number, is_reached }
        };
        let (thresholds, stops, birthday) =
            ([threshold(exact), threshold(-exact)], exact_stops(exact), exact_birthday(exact));
        let node = Node { options: [None, None], exact: Some(exact), thresholds, size: 1, stops, birthday };
        let id = self.push(node, exact == -exact)?;
        self.by_value.insert(exact, id);
        Ok(id)
    }

    /// Where Left's options lie in the pool.
    pub(super) fn option_range(&mut self, id: Id) -> Step<Range<usize>> {
        let range = match (self.node(id).options[id.side()].clone(), self.value(id)) {
            (None, Some(exact)) => {
                let in_number =
                    exact.number.left_option().filter(|_| exact.is_number()).transpose()?.map(Exact::number);
                let options = exact.left_infinitesimal_options().chain(in_number);
                let ids = options.map(|option| self.worker.tick(1).and_then(|()| self.exact(option)));
                let ids = ids.collect::<Step<Vec<_>>>()?;
                self.check_memory(size_of_val(&ids[..]))?;
                let range = self.store(&ids);
                self.nodes[id.index()].options[id.side()].insert(range).clone()
            }
            (range, _) => range.unwrap_or_default(),
        };
        Ok(range.start as usize..range.end as usize)
    }

    /// Left's options.
    pub(super) fn options(&mut self, id: Id) -> Step<Vec<Id>> {
        self.option_range(id).map(|range| self.pool[range].to_vec())
    }

    /// The canonical form that has these options and is not an exact value.
    pub(super) fn intern(&mut self, mut options: [Vec<Id>; 2], mut thresholds: [Threshold; 2]) -> Step<Id> {
        options.iter_mut().for_each(|list| list.sort_unstable());
        let side = usize::from(options[0] > options[1]);
        options.swap(0, side);
        thresholds.swap(0, side);
        // The count is no seed: short lists of neighbouring ids collide under neighbouring seeds.
        let words = options.iter().flatten().map(|id| id.0).chain([options[0].len() as u32]);
        let key = xxh3_128(&Vec::from_iter(words.flat_map(u32::to_le_bytes)));
        if let Some(&known) = self.by_options.get(&key) {
            return Ok(known.signed(side));
        }
        let nodes = options.iter().flatten().map(|&id| self.node(id));
        let size = nodes.clone().map(|node| node.size).fold(0, u64::saturating_add);
        let birthday = nodes.clone().map(|node| node.birthday.saturating_add(1)).fold(0, u64::max);
        let stops = nodes.map(|node| node.stops).fold(0, u64::saturating_add);
        if size > self.max_size {
            let message = format!(
                "the canonical form, or one on the way to it, has more than {} leaves, which is the size limit",
                self.max_size
            );
            return Err(Error::new(ErrorKind::TooLarge, message).into());
        }
        let ranges = options.each_ref().map(|list| Some(self.store(list)));
        let id = self
            .push(Node { options: ranges, exact: None, thresholds, size, stops, birthday }, options[0] == options[1])?;
        self.by_options.insert(key, id);
        Ok(id.signed(side))
    }
}
