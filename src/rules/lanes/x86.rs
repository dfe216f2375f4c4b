//! [`Lanes`] in AVX2 and AVX-512, which make the in-place search several times faster.
//!
//! The types are private, and only `with_avx2` and `with_avx512` hand them to a task.

use std::arch::x86_64::*;
use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};

use super::shorts::QUARTERS;
use super::{Lanes, Short, Shorts, Sixteen, Task};

pub(super) fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
}

pub(super) fn has_avx512() -> bool {
    has_avx2()
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512dq")
        && is_x86_feature_detected!("avx512vpopcntdq")
        && is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512bitalg")
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub(super) fn with_avx2<T: Task>(task: T) -> T::Output {
    task.run::<Avx2>()
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt,avx512f,avx512dq,avx512vpopcntdq,avx512vl,avx512bw,avx512bitalg")]
pub(super) fn with_avx512<T: Task>(task: T) -> T::Output {
    task.run::<Avx512>()
}

intrinsics! {
    // Looks each half byte up.
    fn ones_of_bytes(bytes: __m256i) -> __m256i {
        let counts = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
        let halves = _mm256_set1_epi8(0x0f);
        let low = _mm256_shuffle_epi8(counts, _mm256_and_si256(bytes, halves));
        let high = _mm256_shuffle_epi8(counts, _mm256_and_si256(_mm256_srli_epi16(bytes, 4), halves));
        _mm256_add_epi8(low, high)
    }
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

operators!(Avx2, _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256, _mm256_add_epi64, _mm256_sub_epi64);

impl Lanes for Avx2 {
    type Shorts = Avx2Shorts;
    const LEN: usize = 4;

    intrinsics! {
        fn splat(word: u64) -> Self { Self(_mm256_set1_epi64x(word as i64)) }
        fn load(words: &[u64]) -> Self { Self(_mm256_loadu_si256(words[..Self::LEN].as_ptr().cast())) }
        fn store(self, words: &mut [u64]) { _mm256_storeu_si256(words[..Self::LEN].as_mut_ptr().cast(), self.0) }
        fn minus(self, other: Self) -> Self { Self(_mm256_andnot_si256(other.0, self.0)) }
        fn up(self, by: u32) -> Self { Self(_mm256_sllv_epi64(self.0, Self::splat(by.into()).0)) }
        fn down(self, by: u32) -> Self { Self(_mm256_srlv_epi64(self.0, Self::splat(by.into()).0)) }
        fn up_by(self, by: Self) -> Self { Self(_mm256_sllv_epi64(self.0, by.0)) }
        fn down_by(self, by: Self) -> Self { Self(_mm256_srlv_epi64(self.0, by.0)) }
        fn ones(self) -> Self { Self(_mm256_sad_epu8(ones_of_bytes(self.0), _mm256_setzero_si256())) }
        fn times(self, factor: i32) -> Self { Self(_mm256_mul_epi32(self.0, _mm256_set1_epi32(factor))) }
        fn is_above(self, other: Self) -> Self { Self(_mm256_cmpgt_epi64(self.0, other.0)) }
        fn is_zero(self) -> Self { Self(_mm256_cmpeq_epi64(self.0, _mm256_setzero_si256())) }
        fn any(self) -> bool { _mm256_testz_si256(self.0, self.0) == 0 }
        fn chosen(self) -> u32 { _mm256_movemask_pd(_mm256_castsi256_pd(self.0)) as u32 }
    }
}

#[derive(Clone, Copy)]
struct Avx512(__m512i);

operators!(Avx512, _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512, _mm512_add_epi64, _mm512_sub_epi64);

impl Lanes for Avx512 {
    type Shorts = Avx512Shorts;
    const LEN: usize = 8;

    intrinsics! {
        fn splat(word: u64) -> Self { Self(_mm512_set1_epi64(word as i64)) }
        fn load(words: &[u64]) -> Self { Self(_mm512_loadu_si512(words[..Self::LEN].as_ptr().cast())) }
        fn store(self, words: &mut [u64]) { _mm512_storeu_si512(words[..Self::LEN].as_mut_ptr().cast(), self.0) }
        fn minus(self, other: Self) -> Self { Self(_mm512_andnot_si512(other.0, self.0)) }
        fn up(self, by: u32) -> Self { Self(_mm512_sllv_epi64(self.0, Self::splat(by.into()).0)) }
        fn down(self, by: u32) -> Self { Self(_mm512_srlv_epi64(self.0, Self::splat(by.into()).0)) }
        fn up_by(self, by: Self) -> Self { Self(_mm512_sllv_epi64(self.0, by.0)) }
        fn down_by(self, by: Self) -> Self { Self(_mm512_srlv_epi64(self.0, by.0)) }
        fn ones(self) -> Self { Self(_mm512_popcnt_epi64(self.0)) }
        fn times(self, factor: i32) -> Self { Self(_mm512_mul_epi32(self.0, _mm512_set1_epi32(factor))) }
        fn is_above(self, other: Self) -> Self { Self(_mm512_movm_epi64(_mm512_cmpgt_epi64_mask(self.0, other.0))) }
        fn is_zero(self) -> Self { Self(_mm512_movm_epi64(_mm512_testn_epi64_mask(self.0, self.0))) }
        fn any(self) -> bool { _mm512_test_epi64_mask(self.0, self.0) != 0 }
        fn chosen(self) -> u32 { _mm512_movepi64_mask(self.0).into() }
    }
}

/// [`Shorts`] of 256 bits, with either set of instructions.
#[derive(Clone, Copy)]
struct Wide<const HAS_AVX512: bool>(__m256i);

type Avx2Shorts = Wide<false>;
type Avx512Shorts = Wide<true>;

operators!(Avx2Shorts, _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256, _mm256_add_epi16, _mm256_sub_epi16);
operators!(Avx512Shorts, _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256, _mm256_add_epi16, _mm256_sub_epi16);

impl<const HAS_AVX512: bool> Shorts for Wide<HAS_AVX512>
where
    Self:
        BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Add<Output = Self> + Sub<Output = Self>,
{
    const LEN: usize = 16;

    intrinsics! {
        fn splat(word: u16) -> Self { Self(_mm256_set1_epi16(word as i16)) }
        fn load(words: &Sixteen, _: usize) -> Self { Self(_mm256_loadu_si256(words.0.as_ptr().cast())) }
        fn store(self, words: &mut Sixteen, _: usize) { _mm256_storeu_si256(words.0.as_mut_ptr().cast(), self.0) }
        fn minus(self, other: Self) -> Self { Self(_mm256_andnot_si256(other.0, self.0)) }
        fn down(self, by: u32) -> Self { Self(_mm256_srl_epi16(self.0, _mm_cvtsi32_si128(by as i32))) }
        fn ones(self) -> Self {
            if HAS_AVX512 {
                return Self(_mm256_popcnt_epi16(self.0));
            }
            Self(_mm256_maddubs_epi16(ones_of_bytes(self.0), _mm256_set1_epi8(1)))
        }
        fn times(self, factor: i16) -> Self { Self(_mm256_mullo_epi16(self.0, _mm256_set1_epi16(factor))) }
        fn ordered(self, other: Self) -> [Self; 2] {
            [Self(_mm256_max_epu16(self.0, other.0)), Self(_mm256_min_epu16(self.0, other.0))]
        }
        fn is_above(self, other: Self) -> Self { Self(_mm256_cmpgt_epi16(self.0, other.0)) }
        fn is_equal(self, other: Self) -> Self { Self(_mm256_cmpeq_epi16(self.0, other.0)) }
        fn any(self) -> bool { _mm256_testz_si256(self.0, self.0) == 0 }
    }
    /// Some processors without AVX-512 take hundreds of cycles for a PEXT.
    #[inline(always)]
    fn squeezed<const N: usize>(mut words: [u64; N], kept: u16) -> [u64; N] {
        if !HAS_AVX512 {
            return Short::squeezed(words, kept);
        }
        let (from, to) = (u64::from(kept) * QUARTERS, ((1 << kept.count_ones()) - 1) * QUARTERS);
        for word in &mut words {
            // SAFETY: `with_avx512` demands BMI2.
            *word = unsafe { _pdep_u64(_pext_u64(*word, from), to) };
        }
        words
    }
}
