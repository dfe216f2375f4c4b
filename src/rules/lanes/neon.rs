//! [`Lanes`] in the NEON of 64-bit Arm.

use std::arch::aarch64::*;

use super::{Lanes, Shorts, Sixteen};

#[derive(Clone, Copy)]
pub(super) struct Longs(uint64x2_t);

operators!(Longs, vandq_u64, vorrq_u64, veorq_u64, vaddq_u64, vsubq_u64);

impl Longs {
    intrinsics! {
        fn signed(self) -> int64x2_t { vreinterpretq_s64_u64(self.0) }
        // The instruction reads only the lowest byte of a distance, and shifts down if that is negative.
        fn shifted(self, by: Self, signed: int64x2_t) -> Self {
            Self(vandq_u64(vshlq_u64(self.0, signed), vcltq_u64(by.0, vdupq_n_u64(64))))
        }
    }
}

impl Lanes for Longs {
    type Shorts = Eight;
    const LEN: usize = 2;

    intrinsics! {
        fn splat(word: u64) -> Self { Self(vdupq_n_u64(word)) }
        fn load(words: &[u64]) -> Self { Self(vld1q_u64(words[..Self::LEN].as_ptr())) }
        fn store(self, words: &mut [u64]) { vst1q_u64(words[..Self::LEN].as_mut_ptr(), self.0) }
        fn minus(self, other: Self) -> Self { Self(vbicq_u64(self.0, other.0)) }
        fn up(self, by: u32) -> Self { Self(vshlq_u64(self.0, vdupq_n_s64(by.into()))) }
        fn down(self, by: u32) -> Self { Self(vshlq_u64(self.0, vdupq_n_s64(-i64::from(by)))) }
        fn up_by(self, by: Self) -> Self { self.shifted(by, by.signed()) }
        fn down_by(self, by: Self) -> Self { self.shifted(by, vnegq_s64(by.signed())) }
        fn ones(self) -> Self { Self(vpaddlq_u32(vpaddlq_u16(Eight(vreinterpretq_u16_u64(self.0)).ones().0))) }
        fn times(self, factor: i32) -> Self {
            Self(vreinterpretq_u64_s64(vmull_n_s32(vmovn_s64(self.signed()), factor)))
        }
        fn is_above(self, other: Self) -> Self { Self(vcgtq_s64(self.signed(), other.signed())) }
        fn is_zero(self) -> Self { Self(vceqzq_u64(self.0)) }
        fn any(self) -> bool { Eight(vreinterpretq_u16_u64(self.0)).any() }
        fn chosen(self) -> u32 { vaddvq_u64((self & Self::load(&[1, 2])).0) as u32 }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Eight(uint16x8_t);

operators!(Eight, vandq_u16, vorrq_u16, veorq_u16, vaddq_u16, vsubq_u16);

impl Shorts for Eight {
    const LEN: usize = 8;

    intrinsics! {
        fn splat(word: u16) -> Self { Self(vdupq_n_u16(word)) }
        fn load(words: &Sixteen, at: usize) -> Self { Self(vld1q_u16(words.0[at..][..Self::LEN].as_ptr())) }
        fn store(self, words: &mut Sixteen, at: usize) { vst1q_u16(words.0[at..][..Self::LEN].as_mut_ptr(), self.0) }
        fn minus(self, other: Self) -> Self { Self(vbicq_u16(self.0, other.0)) }
        fn down(self, by: u32) -> Self { Self(vshlq_u16(self.0, vdupq_n_s16(-(by as i16)))) }
        fn ones(self) -> Self { Self(vpaddlq_u8(vcntq_u8(vreinterpretq_u8_u16(self.0)))) }
        fn times(self, factor: i16) -> Self { Self(vmulq_n_u16(self.0, factor as u16)) }
        fn ordered(self, other: Self) -> [Self; 2] {
            [Self(vmaxq_u16(self.0, other.0)), Self(vminq_u16(self.0, other.0))]
        }
        fn is_above(self, other: Self) -> Self {
            Self(vcgtq_s16(vreinterpretq_s16_u16(self.0), vreinterpretq_s16_u16(other.0)))
        }
        fn is_equal(self, other: Self) -> Self { Self(vceqq_u16(self.0, other.0)) }
        fn any(self) -> bool { vmaxvq_u32(vreinterpretq_u32_u16(self.0)) != 0 }
    }
}
