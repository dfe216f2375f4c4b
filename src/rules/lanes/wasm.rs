//! [`Lanes`] in the 128-bit vectors of WebAssembly.

use std::arch::wasm32::*;

use super::{Lanes, Shorts, Sixteen, Word};

#[derive(Clone, Copy)]
pub(super) struct Longs(v128);

operators!(Longs, v128_and, v128_or, v128_xor, u64x2_add, u64x2_sub);

/// Lane by lane, for want of an instruction.
macro_rules! singly {
    ($a:ident.$method:ident($($b:ident)?)) => {
        Self(u64x2(singly!(0, $a.$method($($b)?)), singly!(1, $a.$method($($b)?))))
    };
    ($lane:literal, $a:ident.$method:ident($($b:ident)?)) => {
        Word(u64x2_extract_lane::<$lane>($a.0)).$method($(Word(u64x2_extract_lane::<$lane>($b.0)))?).0
    };
}

impl Lanes for Longs {
    type Shorts = Pair;
    const LEN: usize = 2;

    intrinsics! {
        fn splat(word: u64) -> Self { Self(u64x2_splat(word)) }
        fn load(words: &[u64]) -> Self { Self(v128_load(words[..Self::LEN].as_ptr().cast())) }
        fn store(self, words: &mut [u64]) { v128_store(words[..Self::LEN].as_mut_ptr().cast(), self.0) }
        fn minus(self, other: Self) -> Self { Self(v128_andnot(self.0, other.0)) }
        fn up(self, by: u32) -> Self { Self(u64x2_shl(self.0, by)) }
        fn down(self, by: u32) -> Self { Self(u64x2_shr(self.0, by)) }
        fn up_by(self, by: Self) -> Self { singly!(self.up_by(by)) }
        fn down_by(self, by: Self) -> Self { singly!(self.down_by(by)) }
        fn ones(self) -> Self { singly!(self.ones()) }
        fn times(self, factor: i32) -> Self {
            Self(i64x2_extmul_low_i32x4(i32x4_shuffle::<0, 2, 0, 2>(self.0, self.0), i32x4_splat(factor)))
        }
        fn is_above(self, other: Self) -> Self { Self(i64x2_gt(self.0, other.0)) }
        fn is_zero(self) -> Self { Self(i64x2_eq(self.0, i64x2_splat(0))) }
        fn any(self) -> bool { v128_any_true(self.0) }
        fn chosen(self) -> u32 { i64x2_bitmask(self.0).into() }
    }
}

/// Two vectors at once are faster than one after the other.
#[derive(Clone, Copy)]
pub(super) struct Pair([v128; 2]);

macro_rules! both {
    ($function:ident) => {
        |a: [v128; 2], b: [v128; 2]| [$function(a[0], b[0]), $function(a[1], b[1])]
    };
    ($function:ident, $a:expr, $b:expr) => {
        Pair([$function($a.0[0], $b.0[0]), $function($a.0[1], $b.0[1])])
    };
}

operators!(Pair, both!(v128_and), both!(v128_or), both!(v128_xor), both!(u16x8_add), both!(u16x8_sub));

impl Shorts for Pair {
    const LEN: usize = 16;

    intrinsics! {
        fn splat(word: u16) -> Self { Self([u16x8_splat(word); 2]) }
        fn load(words: &Sixteen, _: usize) -> Self { Self(words.0.as_ptr().cast::<[v128; 2]>().read()) }
        fn store(self, words: &mut Sixteen, _: usize) { words.0.as_mut_ptr().cast::<[v128; 2]>().write(self.0) }
        fn minus(self, other: Self) -> Self { both!(v128_andnot, self, other) }
        fn down(self, by: u32) -> Self { Self([u16x8_shr(self.0[0], by), u16x8_shr(self.0[1], by)]) }
        fn ones(self) -> Self {
            let bytes = [u8x16_popcnt(self.0[0]), u8x16_popcnt(self.0[1])];
            Self([u16x8_extadd_pairwise_u8x16(bytes[0]), u16x8_extadd_pairwise_u8x16(bytes[1])])
        }
        fn times(self, factor: i16) -> Self { both!(u16x8_mul, self, Self::splat(factor as u16)) }
        fn ordered(self, other: Self) -> [Self; 2] { [both!(u16x8_max, self, other), both!(u16x8_min, self, other)] }
        fn is_above(self, other: Self) -> Self { both!(i16x8_gt, self, other) }
        fn is_equal(self, other: Self) -> Self { both!(u16x8_eq, self, other) }
        fn any(self) -> bool { v128_any_true(v128_or(self.0[0], self.0[1])) }
    }
}
