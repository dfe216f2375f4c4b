//! What users' rules have replied to one cache, and its tables of heaps, within that cache's cap.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::fingerprint::{Inquiry, MOST_PROBES};
use crate::limits::MAX_REMEMBERED_BYTES;
use crate::platform::{RESERVE, can_spare};

const SHARDS: usize = 16;

/// No memo is smaller, so that a tiny cap only makes a search slow.
const LEAST_BYTES: usize = 64 << 10;

/// A ruleset's sample holds this many replies even when other rulesets have used up the room.
const LEAST_SAMPLED: usize = 16;

/// A hash table that has just grown is under half full, and the allocator and an `Arc` add to each reply.
const BYTES_PER_REPLY: usize = 2 * size_of::<(u128, Reply)>() + 32;
const BYTES_PER_SAMPLED: usize = 2 * size_of::<(u64, Sampled)>() + 16;

#[derive(Clone)]
struct Reply {
    value: Arc<dyn Any + Send + Sync>,
    bytes: usize,
}

/// A table of any type, and its bytes.
type Table = (Box<dyn Any + Send>, usize);

/// Two generations: when the young one is full, the old one is dropped.
#[derive(Default)]
struct Shard {
    young: FxHashMap<u128, Reply>,
    old: FxHashMap<u128, Reply>,
    young_bytes: usize,
    old_bytes: usize,
}

/// Three quarters of a memo hold the latest replies, and the rest the samples that fingerprints are made of.
#[derive(Default)]
pub(crate) struct Memo {
    shards: [Mutex<Shard>; SHARDS],
    /// The latest reply that was too large for a shard, so that listing a position's options and then playing each
    /// asks for them once.
    large: Mutex<Option<(u128, Reply)>>,
    /// The nim values of heap games. A table that a thread is using is not here.
    tables: Mutex<FxHashMap<u128, Table>>,
    samples: Mutex<FxHashMap<u64, Arc<Sample>>>,
    /// Lowered when the system runs short.
    capacity: AtomicUsize,
    reply_bytes: AtomicUsize,
    sample_bytes: AtomicUsize,
}

/// One reply, by its digest.
#[derive(Clone)]
pub(super) struct Sampled {
    pub question: Inquiry,
    pub position: Box<[u8]>,
    pub digest: u128,
}

/// Those of one ruleset's replies whose questions have the least hashes: all of them, or else a uniform sample.
pub(super) struct Sample {
    replies: Mutex<BTreeMap<u64, Sampled>>,
    /// The least hash that was dropped.
    ceiling: AtomicU64,
}

impl Sample {
    pub fn replies(&self) -> Vec<Sampled> {
        self.replies.lock().values().cloned().collect()
    }
}

impl Memo {
    pub fn set_capacity(&self, bytes: usize) {
        self.capacity.store(bytes.clamp(LEAST_BYTES, MAX_REMEMBERED_BYTES), Relaxed);
    }

    pub fn bytes(&self) -> usize {
        self.reply_bytes.load(Relaxed) + self.sample_bytes.load(Relaxed)
    }

    /// Frees the replies, for a cache that goes while a solver's buffers still lead here.
    pub fn clear(&self) {
        self.shards.iter().for_each(|shard| *shard.lock() = Shard::default());
        self.large.lock().take();
        self.tables.lock().clear();
        self.samples.lock().drain().for_each(|(_, sample)| sample.replies.lock().clear());
    }

    fn shard(&self, key: u128) -> &Mutex<Shard> {
        &self.shards[(key >> 64) as usize % SHARDS]
    }

    fn generation_bytes(&self) -> usize {
        self.capacity.load(Relaxed) / 4 * 3 / SHARDS / 2
    }

    fn charge(&self, count: &AtomicUsize, bytes: usize) {
        let before = count.fetch_add(bytes, Relaxed);
        if before >> 20 != (before + bytes) >> 20 && !can_spare(RESERVE) {
            self.capacity.fetch_min((self.bytes() / 2).max(LEAST_BYTES), Relaxed);
        }
    }

    pub(super) fn find<T: Any + Send + Sync>(&self, key: u128) -> Option<Arc<T>> {
        let in_shard = || {
            let mut shard = self.shard(key).lock();
            if let Some(reply) = shard.young.get(&key) {
                return Some(reply.value.clone());
            }
            let reply = shard.old.get(&key)?.clone();
            self.insert(&mut shard, key, reply.clone());
            Some(reply.value)
        };
        let large = || self.large.lock().as_ref().filter(|(own, _)| *own == key).map(|(_, reply)| reply.value.clone());
        in_shard().or_else(large)?.downcast().ok()
    }

    /// Lends `task` the table with this name, or a new one, under no lock. Tables share the room of the replies.
    pub(super) fn with_table<T: Any + Default + Send, R>(
        &self,
        name: &[u8],
        bytes: fn(&T) -> usize,
        task: impl FnOnce(&mut T) -> R,
    ) -> R {
        let key = xxhash_rust::xxh3::xxh3_128(name);
        let release = |(table, bytes): Table| {
            self.reply_bytes.fetch_sub(bytes, Relaxed);
            table
        };
        let kept = self.tables.lock().remove(&key).map(release);
        let mut table: Box<T> = kept.and_then(|table| table.downcast().ok()).unwrap_or_default();
        let result = task(&mut table);
        let (bytes, mut tables) = (BYTES_PER_REPLY + size_of::<T>() + bytes(&table), self.tables.lock());
        let fits = || self.bytes() + bytes <= self.capacity.load(Relaxed);
        if !fits() {
            tables.drain().for_each(|(_, old)| drop(release(old)));
        }
        if fits() {
            self.charge(&self.reply_bytes, bytes);
            tables.insert(key, (table, bytes)).map(release);
        }
        result
    }

    /// Keeps a reply that owns `bytes` of the heap, if there is room.
    pub(super) fn keep<T: Any + Send + Sync>(&self, key: u128, value: Arc<T>, bytes: usize) {
        let reply = Reply { value, bytes: BYTES_PER_REPLY + size_of::<T>() + bytes };
        if reply.bytes <= self.generation_bytes() {
            return self.insert(&mut self.shard(key).lock(), key, reply);
        }
        self.charge(&self.reply_bytes, reply.bytes);
        let old = self.large.lock().replace((key, reply));
        self.reply_bytes.fetch_sub(old.map_or(0, |(_, old)| old.bytes), Relaxed);
    }

    fn insert(&self, shard: &mut Shard, key: u128, reply: Reply) {
        if shard.young_bytes + reply.bytes > self.generation_bytes() {
            self.reply_bytes.fetch_sub(shard.old_bytes, Relaxed);
            (shard.old, shard.old_bytes) = (std::mem::take(&mut shard.young), std::mem::take(&mut shard.young_bytes));
        }
        if shard.young.try_reserve(1).is_ok() {
            self.charge(&self.reply_bytes, reply.bytes);
            shard.young_bytes += reply.bytes;
            shard.young.insert(key, reply);
        }
    }

    /// The sample of the ruleset with this identity.
    pub(super) fn sample_of(&self, ruleset: u64) -> Arc<Sample> {
        let new = || Arc::new(Sample { replies: Mutex::default(), ceiling: u64::MAX.into() });
        self.samples.lock().entry(ruleset).or_insert_with(new).clone()
    }

    /// Offers a sample the reply to a question with this `hash`.
    pub(super) fn offer(&self, sample: &Sample, hash: u64, reply: impl FnOnce() -> Sampled) {
        if hash >= sample.ceiling.load(Relaxed) {
            return;
        }
        let mut replies = sample.replies.lock();
        replies.entry(hash).or_insert_with(|| {
            let reply = reply();
            self.charge(&self.sample_bytes, BYTES_PER_SAMPLED + reply.position.len());
            reply
        });
        let is_short = || self.sample_bytes.load(Relaxed) > self.capacity.load(Relaxed) / 4;
        while (replies.len() > MOST_PROBES || replies.len() > LEAST_SAMPLED && is_short())
            && let Some((hash, dropped)) = replies.pop_last()
        {
            self.sample_bytes.fetch_sub(BYTES_PER_SAMPLED + dropped.position.len(), Relaxed);
            sample.ceiling.store(hash, Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_rulesets_together_stay_within_the_capacity() {
        let memo = Memo::default();
        memo.set_capacity(1 << 20);
        let key = |n: u64| xxhash_rust::xxh3::xxh3_128(&n.to_le_bytes());
        for n in 0..50_000 {
            memo.keep(key(n), Arc::new(n), 100);
            let sampled = || Sampled { question: Inquiry::Split, position: [0; 20].into(), digest: 0 };
            memo.offer(&memo.sample_of(n % 50), key(n) as u64, sampled);
            assert!(memo.bytes() <= 1 << 20);
            assert_eq!(memo.find(key(n)), Some(Arc::new(n)));
        }
        assert!(memo.bytes() > 1 << 19 && memo.find::<u64>(key(0)).is_none());
        assert!((0..50).all(|ruleset| memo.sample_of(ruleset).replies().len() >= LEAST_SAMPLED));
    }
}
