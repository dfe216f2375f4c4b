//! Vectors of 16-bit words, for sets of a few points.

use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};

/// A word for each lane of the widest vector.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(crate) struct Sixteen(pub [u16; 16]);

/// As [`Lanes`](super::Lanes), with more and shorter lanes. Arithmetic wraps.
pub(crate) trait Shorts:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Add<Output = Self> + Sub<Output = Self>
{
    const LEN: usize;

    fn splat(word: u16) -> Self;
    /// [`Shorts::LEN`] words from a multiple of that on.
    fn load(words: &Sixteen, at: usize) -> Self;
    fn store(self, words: &mut Sixteen, at: usize);

    /// The bits that `other` lacks.
    fn minus(self, other: Self) -> Self;
    /// A shift by less than 16.
    fn down(self, by: u32) -> Self;
    fn ones(self) -> Self;
    fn times(self, factor: i16) -> Self;
    /// The greater and the lesser, without sign.
    fn ordered(self, other: Self) -> [Self; 2];
    /// A mask, with sign.
    fn is_above(self, other: Self) -> Self;
    /// A mask.
    fn is_equal(self, other: Self) -> Self;
    /// Whether any lane has any bit.
    fn any(self) -> bool;

    /// In each quarter of each word, the bits of `kept` moved together at the bottom. The others must be 0.
    #[inline(always)]
    fn squeezed<const N: usize>(mut words: [u64; N], kept: u16) -> [u64; N] {
        let mut gaps = !kept & u16::MAX.checked_shr(kept.leading_zeros()).unwrap_or(0);
        while gaps != 0 {
            let below = (1 << gaps.trailing_zeros()) - 1;
            let stays = u64::from(below) * QUARTERS;
            words = words.map(|word| word & stays | (word & !stays) >> 1);
            gaps = gaps >> 1 & !below;
        }
        words
    }

    /// A mask.
    #[inline(always)]
    fn is_zero(self) -> Self {
        self.is_equal(Self::splat(0))
    }

    #[inline(always)]
    fn without_first(self) -> Self {
        self & (self - Self::splat(1))
    }
}

/// The lowest bit of each quarter of a word.
pub(super) const QUARTERS: u64 = 0x0001_0001_0001_0001;

/// The portable vector, with one lane.
#[derive(Clone, Copy)]
pub(crate) struct Short(pub u16);

operators!(Short, u16::wrapping_add, u16::wrapping_sub);

impl Shorts for Short {
    const LEN: usize = 1;

    inlined! {
        fn splat(word: u16) -> Self { Self(word) }
        fn load(words: &Sixteen, at: usize) -> Self { Self(words.0[at]) }
        fn store(self, words: &mut Sixteen, at: usize) { words.0[at] = self.0 }
        fn minus(self, other: Self) -> Self { Self(self.0 & !other.0) }
        fn down(self, by: u32) -> Self { Self(self.0 >> by) }
        fn ones(self) -> Self { Self(self.0.count_ones() as u16) }
        fn times(self, factor: i16) -> Self { Self(self.0.wrapping_mul(factor as u16)) }
        fn ordered(self, other: Self) -> [Self; 2] { [Self(self.0.max(other.0)), Self(self.0.min(other.0))] }
        fn is_above(self, other: Self) -> Self { Self(u16::from(self.0 as i16 > other.0 as i16).wrapping_neg()) }
        fn is_equal(self, other: Self) -> Self { Self(u16::from(self.0 == other.0).wrapping_neg()) }
        fn any(self) -> bool { self.0 != 0 }
    }
}
