//! The keys of impartial parts.

use crate::rules::key::{audited, hash};
use crate::rules::lanes::Width;

/// The bits of a key that the table checks: the highest of its high word.
const CHECK_BITS: u32 = 54;

/// The key of a set whose first cell is 0.
///
/// If its other cells fit the check, the check is a bijection of them. So on a board of up to 55 cell numbers, such as
/// 7×7, no part is ever taken for another. Two parts under different seeds share a check for one difference of the seeds in
/// 2^54, and the seed has a say of its own in the bucket.
#[inline(always)]
pub(super) fn key<W: Width>(name: W, seed: u64) -> u128 {
    if name.lowered(CHECK_BITS + 1).any() {
        return hash([name], 0, &[], seed);
    }
    let check = (name.number() as u64 >> 1).wrapping_add(seed).wrapping_mul(0x9E37_79B9_7F4A_7C15) << (64 - CHECK_BITS);
    let mixed = (check ^ check >> 32 ^ seed).wrapping_mul(0xD1B5_4A32_D192_ED03);
    audited("impartial boards", u128::from(check) << 64 | u128::from(mixed ^ mixed >> 32), || (seed, name.number()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::lanes::{One, Word};

    #[test]
    fn every_cell_changes_the_check() {
        let check = |cells: u64| key(One::<Word>::of(cells | 1), 7) >> (128 - CHECK_BITS);
        let pairs = (0..64).flat_map(|a| (0..=a).filter(move |&b| b > 0 || a == 0).map(move |b| 1 << a | 1 << b));
        assert_eq!(std::collections::HashSet::<_>::from_iter(pairs.map(check)).len(), 63 * 64 / 2 + 1);
    }

    #[test]
    fn parts_that_share_a_check_under_different_seeds_get_different_buckets() {
        for step in 1..100 {
            let [a, b] = [0, step].map(|step| key(One::<Word>::of(0xFF01 + 2 * step), 1000 - step));
            assert_eq!(a >> 64, b >> 64);
            assert_ne!(a as u16, b as u16);
        }
    }
}
