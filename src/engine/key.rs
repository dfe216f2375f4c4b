//! Keys that are made from other keys.

use xxhash_rust::xxh3::xxh3_128_with_seed;

/// A new key from an old one. Each use has a `purpose` of its own, and stored files depend on them all.
#[inline]
pub(super) fn derive_key(key: u128, purpose: Purpose) -> u128 {
    xxh3_128_with_seed(&key.to_le_bytes(), purpose as u64)
}

#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Negative = 1,
    Centred = 2,
    Exact = 3,
    Form = 4,
    Class = 5,
    Digit = 6,
    Anew = 7,
    Tree = 8,
}
