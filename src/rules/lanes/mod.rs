//! Vectors of words, so that one statement of a rule works on eight positions at once.

/// Implements the operators of [`Lanes`] for a tuple struct, by those of its field, and by these two that wrap.
macro_rules! operators {
    ($type:ident $(<$set:ident>)?, $add:expr, $sub:expr) => {
        operators!(@ $type $(<$set>)?, BitAnd bitand std::ops::BitAnd::bitand);
        operators!(@ $type $(<$set>)?, BitOr bitor std::ops::BitOr::bitor);
        operators!(@ $type $(<$set>)?, BitXor bitxor std::ops::BitXor::bitxor);
        operators!(@ $type $(<$set>)?, Add add $add);
        operators!(@ $type $(<$set>)?, Sub sub $sub);
    };
    (@ $type:ident $(<$set:ident>)?, $name:ident $method:ident $function:expr) => {
        impl$(<$set: Set>)? std::ops::$name for $type$(<$set>)? {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self($function(self.0, other.0))
            }
        }
    };
}

macro_rules! inlined {
    ($($function:item)*) => { $(#[inline(always)] $function)* };
}

mod plane;
mod shorts;
#[cfg(test)]
mod tests;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
mod vectors;

use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};

use fearless_simd::Level;
pub(crate) use plane::{Grid, One, Plane, Two, Width};
pub(crate) use shorts::{Short, Shorts, Sixteen};

use super::grid::Bits;

/// The most lanes of any vector.
pub(crate) const MOST_LANES: usize = 8;

/// Words that are worked on side by side. A lane holds a set of cells, a signed count, or a *mask*: all ones or all zeros.
///
/// Code on lanes must be inlined into [`Task::run`] to get its instructions, so it uses no closures.
pub(crate) trait Lanes:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Add<Output = Self> + Sub<Output = Self>
{
    type Shorts: Shorts;
    const LEN: usize;

    fn splat(word: u64) -> Self;
    /// The first [`Lanes::LEN`] words.
    fn load(words: &[u64]) -> Self;
    fn store(self, words: &mut [u64]);

    /// The bits that `other` lacks.
    fn minus(self, other: Self) -> Self;
    /// A shift by less than 64.
    fn up(self, by: u32) -> Self;
    fn down(self, by: u32) -> Self;
    /// A shift for each lane, which gives 0 from 64 on.
    fn up_by(self, by: Self) -> Self;
    fn down_by(self, by: Self) -> Self;
    fn ones(self) -> Self;

    /// The lowest 32 bits of the product.
    fn times(self, factor: i32) -> Self;
    /// A mask.
    fn is_above(self, other: Self) -> Self;
    /// A mask.
    fn is_zero(self) -> Self;
    /// Whether any lane has any bit.
    fn any(self) -> bool;
    /// One bit for each lane of a mask.
    fn chosen(self) -> u32;

    #[inline(always)]
    fn of(count: i32) -> Self {
        Self::splat(i64::from(count) as u64)
    }

    #[inline(always)]
    fn least(self, other: Self) -> Self {
        self ^ ((self ^ other) & self.is_above(other))
    }

    /// The word with just this bit, or 0 from 64 on.
    #[inline(always)]
    fn bit(self) -> Self {
        Self::of(1).up_by(self)
    }

    /// The zeros below the lowest one.
    #[inline(always)]
    fn trailing_zeros(self) -> Self {
        (self - Self::of(1)).minus(self).ones()
    }

    /// Exchanges the bits of `mask` with those `by` above them.
    #[inline(always)]
    fn exchanged(self, by: u32, mask: u64) -> Self {
        let differing = (self ^ self.down(by)) & Self::splat(mask);
        self ^ differing ^ differing.up(by)
    }

    /// The same where those are all the others.
    #[inline(always)]
    fn swapped(self, by: u32, mask: u64) -> Self {
        (self.down(by) & Self::splat(mask)) | self.up(by).minus(Self::splat(mask))
    }

    /// Each byte with its bits in the opposite order.
    #[inline(always)]
    fn mirrored(self) -> Self {
        self.swapped(1, 0x5555_5555_5555_5555).swapped(2, 0x3333_3333_3333_3333).swapped(4, 0x0f0f_0f0f_0f0f_0f0f)
    }

    /// The bytes in the opposite order.
    #[inline(always)]
    fn flipped(self) -> Self {
        self.swapped(8, 0x00ff_00ff_00ff_00ff).swapped(16, 0x0000_ffff_0000_ffff).swapped(32, 0xffff_ffff)
    }

    /// Bytes for rows, with rows for columns.
    #[inline(always)]
    fn transposed(self) -> Self {
        self.exchanged(7, 0x00aa_00aa_00aa_00aa).exchanged(14, 0x0000_cccc_0000_cccc).exchanged(28, 0xf0f0_f0f0)
    }

    /// The count, or 0 if it is negative.
    #[inline(always)]
    fn positive(self) -> Self {
        self & self.is_above(Self::of(0))
    }

    /// 1 where the lane is not 0.
    #[inline(always)]
    fn flag(self) -> Self {
        Self::of(1).minus(self.is_zero())
    }
}

/// The portable vector, with one lane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Word(pub u64);

operators!(Word, u64::wrapping_add, u64::wrapping_sub);

impl Lanes for Word {
    type Shorts = Short;
    const LEN: usize = 1;

    inlined! {
        fn splat(word: u64) -> Self { Self(word) }
        fn load(words: &[u64]) -> Self { Self(words[0]) }
        fn store(self, words: &mut [u64]) { words[0] = self.0 }
        fn minus(self, other: Self) -> Self { Self(self.0 & !other.0) }
        fn up(self, by: u32) -> Self { Self(self.0 << by) }
        fn down(self, by: u32) -> Self { Self(self.0 >> by) }
        fn up_by(self, by: Self) -> Self { Self(if by.0 < 64 { self.0 << by.0 } else { 0 }) }
        fn down_by(self, by: Self) -> Self { Self(if by.0 < 64 { self.0 >> by.0 } else { 0 }) }
        fn ones(self) -> Self { Self(self.0.count().into()) }
        fn times(self, factor: i32) -> Self { Self((self.0 as u32).wrapping_mul(factor as u32).into()) }
        fn is_above(self, other: Self) -> Self { Self(u64::from(self.0 as i64 > other.0 as i64).wrapping_neg()) }
        fn is_zero(self) -> Self { Self(u64::from(self.0 == 0).wrapping_neg()) }
        fn any(self) -> bool { self.0 != 0 }
        fn chosen(self) -> u32 { self.0 as u32 & 1 }
    }
}

/// Work that can be done on any [`Lanes`].
pub(crate) trait Task {
    type Output;

    /// Mark it `#[inline(always)]`.
    fn run<V: Lanes>(self) -> Self::Output;
}

/// Vector instructions that this processor has. No answer and no node count depends on the choice.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Instructions(#[cfg_attr(target_feature = "simd128", expect(dead_code))] Option<Level>);

impl Instructions {
    pub const PORTABLE: Self = Self(None);

    #[inline]
    pub fn fastest() -> Self {
        Self(Level::try_detect())
    }

    /// A module of WebAssembly does not load without its vectors, so it has no portable code.
    #[cfg(target_feature = "simd128")]
    pub fn run<T: Task>(self, task: T) -> T::Output {
        vectors::run(fearless_simd::WasmSimd128::assume_supported(), task)
    }

    #[cfg(not(target_feature = "simd128"))]
    #[inline]
    pub fn run<T: Task>(self, task: T) -> T::Output {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Some(Level::Avx2(set)) => vectors::run(set, task),
            #[cfg(target_arch = "x86_64")]
            Some(Level::Avx512(set)) => vectors::run(set, task),
            #[cfg(target_arch = "aarch64")]
            Some(Level::Neon(set)) => vectors::run(set, task),
            _ => portably(task),
        }
    }
}

#[cfg(not(target_feature = "simd128"))]
#[inline(never)]
fn portably<T: Task>(task: T) -> T::Output {
    task.run::<Word>()
}
