//! The rules that a cache has met, and the keys of their parts.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

use parking_lot::Mutex;
use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::{xxh3_64, xxh3_128, xxh3_128_with_seed};

use super::namesakes::Fingerprints;
use crate::error::{Error, Result};
use crate::rules::key::audited;
use crate::rules::{Memo, Mode, Parts, RulesRef, Traits, Tuned, UserRules};
use crate::value::{Exact, Player};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RulesId(u32);

/// Rules, played in one mode.
pub(in crate::engine) struct Entry {
    pub rules: RulesRef,
    pub mode: Mode,
    pub traits: Traits,
    pub tuned: Option<Tuned>,
    /// Which of the rulesets with this name it is.
    rank: u32,
    seed: AtomicU64,
}

#[derive(Default)]
pub(in crate::engine) struct Rulebook {
    entries: boxcar::Vec<Entry>,
    /// Those of the files that were loaded. It is held while an entry is added.
    loaded: Mutex<Fingerprints>,
    loaded_bytes: AtomicUsize,
    has_handicaps: AtomicBool,
    /// See [`Fingerprints::is_doubtful`].
    is_doubtful: AtomicBool,
    pub memo: Arc<Memo>,
}

impl Drop for Rulebook {
    fn drop(&mut self) {
        self.memo.clear();
    }
}

fn same(a: &RulesRef, b: &RulesRef) -> bool {
    match (a, b) {
        (RulesRef::Builtin(a), RulesRef::Builtin(b)) => a.name() == b.name(),
        (RulesRef::Text(a), RulesRef::Text(b)) => a.name() == b.name(),
        (RulesRef::User(a), RulesRef::User(b)) => a.identity() == b.identity(),
        _ => false,
    }
}

impl Rulebook {
    pub fn find(&self, rules: &RulesRef, mode: Mode) -> Option<RulesId> {
        let found = self.entries.iter().find(|(_, entry)| entry.mode == mode && same(&entry.rules, rules));
        found.map(|(index, _)| RulesId(index as u32))
    }

    /// Enters rules, unless a loaded file was saved with others of their name. `poll` may stop the probing of a user's.
    pub fn add<E: From<Error>>(
        &self,
        rules: &RulesRef,
        mode: Mode,
        poll: &mut dyn FnMut() -> Result<(), E>,
    ) -> Result<RulesId, E> {
        let loaded = self.loaded.lock();
        if let Some(id) = self.find(rules, mode) {
            return Ok(id);
        }
        let rank = match rules {
            RulesRef::Builtin(_) | RulesRef::Text(_) => 0,
            RulesRef::User(user) => {
                let namesakes = || self.users().filter(|(other, _)| other.name() == user.name());
                match namesakes().find(|(other, _)| other.identity() == user.identity()) {
                    Some((_, rank)) => rank,
                    None => loaded.rank_for(&**user, &Vec::from_iter(namesakes().map(|(_, rank)| rank)), poll)?,
                }
            }
        };
        let tuned = Tuned::named(rules.name()).filter(|_| matches!(rules, RulesRef::Builtin(_)));
        let entry = Entry { rules: rules.clone(), mode, traits: rules.traits(), tuned, rank, seed: 0.into() };
        entry.seed_keys(loaded.is_doubtful);
        self.has_handicaps.fetch_or(entry.traits.tempo.is_some(), Relaxed);
        Ok(RulesId(self.entries.push(entry) as u32))
    }

    /// A key for a sum of parts with a player to move, if their rules have been entered.
    pub fn key_of(&self, parts: &Parts, mover: Player) -> Option<u128> {
        let entry = parts.rules().and_then(|rules| self.find(rules, parts.mode())).map(|id| &self[id]);
        let named = parts.iter().map(|(part, words)| Some([entry?.key(words), part.sign as u128]));
        let (mut words, Exact { number, ups, nimber }) = (named.collect::<Option<Vec<_>>>()?, parts.exact());
        tiny_sort::stable::sort(&mut words);
        words.extend([[number.units() as u128, ups as u128], [nimber.into(), mover.index() as u128]]);
        Some(xxh3_128(&Vec::from_iter(words.iter().flatten().flat_map(|word| word.to_le_bytes()))))
    }

    /// Each user's ruleset with its rank, once for each mode.
    fn users(&self) -> impl Iterator<Item = (&dyn UserRules, u32)> {
        self.entries.iter().filter_map(|(_, entry)| match &entry.rules {
            RulesRef::Builtin(_) | RulesRef::Text(_) => None,
            RulesRef::User(user) => Some((&**user, entry.rank)),
        })
    }

    /// Whether it, or a file that it has loaded, has rules that are given by functions.
    pub fn has_users(&self) -> bool {
        self.users().next().is_some() || !self.loaded.lock().probes.is_empty()
    }

    fn distinct_users(&self) -> impl Iterator<Item = (&dyn UserRules, u32)> {
        let mut seen = FxHashSet::default();
        self.users().filter(move |(user, _)| seen.insert(user.identity()))
    }

    /// Fails if a file's facts would pass for those of other rules that are in use here.
    pub fn vet(&self, saved: &Fingerprints) -> Result<()> {
        self.distinct_users().try_for_each(|(user, rank)| saved.vet(user, rank))
    }

    /// Takes in the fingerprints of a file, before its facts are used.
    pub fn admit(&self, saved: Fingerprints) -> Result<()> {
        let mut loaded = self.loaded.lock();
        self.vet(&saved)?;
        loaded.join(saved);
        // A search that is running gets new keys for the same parts, and loses only time.
        self.entries.iter().for_each(|(_, entry)| entry.seed_keys(loaded.is_doubtful));
        self.is_doubtful.store(loaded.is_doubtful, Relaxed);
        self.loaded_bytes.store(loaded.bytes(), Relaxed);
        Ok(())
    }

    /// The fingerprints for all the facts so far.
    pub fn fingerprints(&self) -> Fingerprints {
        let mut all = self.loaded.lock().clone();
        self.distinct_users().for_each(|(user, rank)| all.add(user.name().to_owned(), rank, user.probes()));
        all
    }

    pub fn bytes(&self) -> usize {
        self.memo.bytes() + self.loaded_bytes.load(Relaxed)
    }

    /// See [`Fingerprints::is_doubtful`].
    pub fn is_doubtful(&self) -> bool {
        self.is_doubtful.load(Relaxed)
    }

    /// Whether any of the rules offers handicaps.
    #[inline]
    pub fn has_handicaps(&self) -> bool {
        self.has_handicaps.load(Relaxed)
    }
}

impl std::ops::Index<RulesId> for Rulebook {
    type Output = Entry;

    #[inline]
    fn index(&self, id: RulesId) -> &Entry {
        &self.entries[id.0 as usize]
    }
}

impl Entry {
    fn seed_keys(&self, is_doubtful: bool) {
        let origin = match self.rules {
            RulesRef::Builtin(_) if is_doubtful && self.traits.was_misjudged && self.mode == Mode::Partisan => "anew",
            RulesRef::Builtin(_) => "builtin",
            RulesRef::Text(_) => "text",
            // Not "user", as in the files of version 1: nothing says which rules those facts are about.
            RulesRef::User(_) => &format!("fingerprinted {}", self.rank),
        };
        let play = match self.mode {
            Mode::Partisan => "partisan",
            Mode::Impartial => "impartial",
            Mode::Misere => "misere",
            Mode::ImpartialMisere => "impartial-misere",
        };
        self.seed.store(xxh3_64(format!("{origin} {play} {}", self.rules.name()).as_bytes()), Relaxed);
    }

    /// The identity of a part: the same in every run and on every machine.
    #[inline]
    pub fn key(&self, words: &[u64]) -> u128 {
        #[cfg(target_endian = "big")]
        let words = &words.iter().map(|word| word.to_le()).collect::<Vec<_>>()[..];
        let seed = self.seed.load(Relaxed);
        audited("parts", xxh3_128_with_seed(bytemuck::cast_slice(words), seed), || (seed, words.to_vec()))
    }
}
