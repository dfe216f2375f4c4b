//! [`Lanes`] and [`Shorts`] in a processor's own vectors, which make the in-place search several times faster.
//!
//! The types are private, and only [`run`] hands them to a task.

use std::ops::{Add, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, u16x16};

use super::{Lanes, Short, Shorts, Sixteen, Task};

/// A set of instructions.
pub(super) trait Set: Simd {
    /// The proof that the processor has it, for making a vector from nothing. Use it only inside [`run`].
    const AT_HAND: Self;

    #[inline(always)]
    fn squeezed<const N: usize>(words: [u64; N], kept: u16) -> [u64; N] {
        Short::squeezed(words, kept)
    }
}

#[inline(never)]
pub(super) fn run<S: Set, T: Task>(set: S, task: T) -> T::Output {
    set.vectorize(
        #[inline(always)]
        || task.run::<Longs<S>>(),
    )
}

#[cfg(target_arch = "aarch64")]
impl Set for fearless_simd::Neon {
    // SAFETY: `run` has been given such a proof.
    const AT_HAND: Self = unsafe { Self::assume_supported() };
}

#[cfg(target_feature = "simd128")]
impl Set for fearless_simd::WasmSimd128 {
    const AT_HAND: Self = Self::assume_supported();
}

#[cfg(target_arch = "x86_64")]
impl Set for fearless_simd::Avx2 {
    // SAFETY: `run` has been given such a proof.
    const AT_HAND: Self = unsafe { Self::assume_supported() };
}

#[cfg(target_arch = "x86_64")]
impl Set for fearless_simd::Avx512 {
    // SAFETY: `run` has been given such a proof.
    const AT_HAND: Self = unsafe { Self::assume_supported() };

    /// Some processors without AVX-512 take hundreds of cycles for a PEXT.
    #[inline(always)]
    fn squeezed<const N: usize>(mut words: [u64; N], kept: u16) -> [u64; N] {
        use std::arch::x86_64::{_pdep_u64, _pext_u64};
        let [from, to] = [u64::from(kept), (1 << kept.count_ones()) - 1].map(|bits| bits * super::shorts::QUARTERS);
        for word in &mut words {
            // SAFETY: this set includes BMI2.
            *word = unsafe { _pdep_u64(_pext_u64(*word, from), to) };
        }
        words
    }
}

#[derive(Clone, Copy)]
struct Longs<S: Set>(S::u64s);

operators!(Longs<S>, Add::add, Sub::sub);

impl<S: Set> Longs<S> {
    #[inline(always)]
    fn of_mask(mask: S::mask64s) -> Self {
        Self(mask.to_vector().bitcast())
    }

    /// The library leaves it open what a shift from 64 on gives.
    #[inline(always)]
    fn unless_far(shifted: S::u64s, by: Self) -> Self {
        Self(shifted) & by.down(6).is_zero()
    }
}

impl<S: Set> Lanes for Longs<S> {
    type Shorts = Row<S>;
    const LEN: usize = S::u64s::LEN;

    inlined! {
        fn splat(word: u64) -> Self { Self(SimdBase::splat(S::AT_HAND, word)) }
        fn load(words: &[u64]) -> Self { Self(SimdBase::from_slice(S::AT_HAND, &words[..Self::LEN])) }
        fn store(self, words: &mut [u64]) { self.0.store_slice(&mut words[..Self::LEN]) }
        fn minus(self, other: Self) -> Self { Self(self.0 & !other.0) }
        fn up(self, by: u32) -> Self { Self(self.0 << by) }
        fn down(self, by: u32) -> Self { Self(self.0 >> by) }
        fn up_by(self, by: Self) -> Self { Self::unless_far(self.0 << by.0, by) }
        fn down_by(self, by: Self) -> Self { Self::unless_far(self.0 >> by.0, by) }
        fn ones(self) -> Self { Self(self.0.count_ones()) }
        fn times(self, factor: i32) -> Self {
            Self((self.0.bitcast::<S::u32s>() * Self::splat((factor as u32).into()).0.bitcast::<S::u32s>()).bitcast())
        }
        fn is_above(self, other: Self) -> Self { Self::of_mask(self.0.cast_signed().simd_gt(other.0.cast_signed())) }
        fn is_zero(self) -> Self { Self::of_mask(self.0.simd_eq(0)) }
        fn any(self) -> bool { self.0.simd_eq(0).any_false() }
        fn chosen(self) -> u32 { S::mask64s::from_vector(self.0.cast_signed()).to_bitmask() as u32 }
    }
}

#[derive(Clone, Copy)]
struct Row<S: Set>(u16x16<S>);

operators!(Row<S>, Add::add, Sub::sub);

impl<S: Set> Shorts for Row<S> {
    const LEN: usize = 16;

    inlined! {
        fn splat(word: u16) -> Self { Self(u16x16::splat(S::AT_HAND, word)) }
        fn load(words: &Sixteen, _: usize) -> Self { Self(u16x16::load_array_ref(S::AT_HAND, &words.0)) }
        fn store(self, words: &mut Sixteen, _: usize) { self.0.store_array(&mut words.0) }
        fn minus(self, other: Self) -> Self { Self(self.0 & !other.0) }
        fn down(self, by: u32) -> Self { Self(self.0 >> by) }
        fn ones(self) -> Self { Self(self.0.count_ones()) }
        fn times(self, factor: i16) -> Self { Self(self.0 * factor as u16) }
        fn ordered(self, other: Self) -> [Self; 2] { [Self(self.0.max(other.0)), Self(self.0.min(other.0))] }
        fn is_above(self, other: Self) -> Self {
            Self(self.0.bitcast::<i16x16<S>>().simd_gt(other.0.cast_signed()).to_vector().bitcast())
        }
        fn is_equal(self, other: Self) -> Self { Self(self.0.simd_eq(other.0).to_vector().bitcast()) }
        fn any(self) -> bool { self.0.simd_eq(0).any_false() }
        fn squeezed<const N: usize>(words: [u64; N], kept: u16) -> [u64; N] { S::squeezed(words, kept) }
    }
}
