//! What a user's rules have replied, within a cap on memory.

use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_128_with_seed;

use crate::error::Result;
use crate::limits::MAX_REMEMBERED_BYTES;

const SHARDS: usize = 16;

/// Two generations: when the young one is full, the old one is dropped. So the latest reply is always
/// kept, however large, and listing a position's options and then playing each asks for them once.
struct Shard<T> {
    young: FxHashMap<u128, (T, usize)>,
    old: FxHashMap<u128, (T, usize)>,
    young_bytes: usize,
}

impl<T: Clone> Shard<T> {
    fn find(&mut self, key: u128) -> Option<T> {
        if let Some((reply, _)) = self.young.get(&key) {
            return Some(reply.clone());
        }
        let (reply, bytes) = self.old.remove(&key)?;
        self.insert(key, reply.clone(), bytes);
        Some(reply)
    }

    fn insert(&mut self, key: u128, reply: T, bytes: usize) {
        if self.young_bytes > MAX_REMEMBERED_BYTES / SHARDS / 2 {
            self.old = std::mem::take(&mut self.young);
            self.young_bytes = 0;
        }
        // A hash table that has just grown is under half full.
        self.young_bytes += bytes + 2 * size_of::<(u128, (T, usize))>();
        self.young.insert(key, (reply, bytes));
    }
}

pub(super) struct Memo<T>([Mutex<Shard<T>>; SHARDS]);

impl<T: Clone> Memo<T> {
    pub fn new() -> Self {
        let shard = |_| Mutex::new(Shard { young: FxHashMap::default(), old: FxHashMap::default(), young_bytes: 0 });
        Self(std::array::from_fn(shard))
    }

    /// The reply to a `question` about `position`. `ask` gives it with the bytes that it owns, and runs
    /// under no lock, since it may call the library. A failure is not remembered.
    pub fn get(&self, question: u64, position: &[u8], ask: impl FnOnce() -> Result<(T, usize)>) -> Result<T> {
        let key = xxh3_128_with_seed(position, question);
        let shard = &self.0[(key >> 64) as usize % SHARDS];
        if let Some(reply) = shard.lock().find(key) {
            return Ok(reply);
        }
        let (reply, bytes) = ask()?;
        shard.lock().insert(key, reply.clone(), bytes);
        Ok(reply)
    }
}
