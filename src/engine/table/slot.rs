//! How the table holds who wins a sum.

use xxhash_rust::xxh3::xxh3_128_with_seed;

use crate::engine::key::Purpose;
use crate::value::Exact;

/// A sum's place in the table.
///
/// Sums that differ only by a few quarters and ups share a key, and have levels in the order of
/// their values. So a win is known at every higher level, and a loss at every lower one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Slot {
    pub key: u128,
    level: u16,
}

/// A level is 6 bits of quarters, then 3 bits of ups, each centred on 0.
const QUARTER_BITS: u32 = 6;
const UP_BITS: u32 = 3;

/// The golden ratio, whose multiples below 2^32 all differ in their top 35 bits (the three-distance theorem).
const NIMBER_KEY: u128 = 0x9E37_79B9_7F4A_7C15_F39C_C060_5CED_C835;

impl Slot {
    #[inline]
    pub fn new(terms: u128, exact: &Exact) -> Self {
        let (quarters, ups) = Self::steps(exact);
        let level = (quarters as u16 % (1 << QUARTER_BITS)) << UP_BITS | (ups as u16 % (1 << UP_BITS));
        let rest = Self::beyond_level(exact);
        let mut key = terms.wrapping_add(NIMBER_KEY.wrapping_mul(exact.nimber.into()));
        if rest[0] | rest[1] | rest[2] != 0 {
            let bytes = rest.map(u64::to_le_bytes);
            key = key.wrapping_add(xxh3_128_with_seed(bytes.as_flattened(), Purpose::Exact as u64));
        }
        Self { key, level }
    }

    #[inline]
    fn steps(exact: &Exact) -> (i128, i128) {
        ((exact.number.units() >> 62) + (1 << (QUARTER_BITS - 1)), i128::from(exact.ups) + (1 << (UP_BITS - 1)))
    }

    /// All of a number and its ups that the level leaves open.
    #[inline]
    pub fn beyond_level(exact: &Exact) -> [u64; 3] {
        let (quarters, ups) = Self::steps(exact);
        [(quarters >> QUARTER_BITS) as u64, (exact.number.units() as u64) << 2, (ups >> UP_BITS) as u64]
    }

    /// A key for this one sum, level included.
    pub fn whole_key(self) -> u128 {
        xxh3_128_with_seed(&self.key.to_le_bytes(), u64::from(self.level) << 8 | Purpose::Exact as u64)
    }

    pub fn level(self) -> u16 {
        self.level
    }

    #[inline]
    pub(super) fn payload(self, wins: bool) -> u16 {
        self.level << 1 | u16::from(wins)
    }

    #[inline]
    pub(super) fn is_win(payload: u16) -> bool {
        payload & 1 == 1
    }

    /// Whether Left wins by starting, if a payload under this key settles it.
    #[inline(always)]
    pub(super) fn read(self, payload: u16) -> Option<bool> {
        let (level, wins) = (payload >> 1, Self::is_win(payload));
        (if wins { self.level >= level } else { self.level <= level }).then_some(wins)
    }
}
