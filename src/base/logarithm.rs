//! A float's bits are a piecewise linear logarithm. It is the same on every machine, as a search must repeat.

/// It is off by 0.09 at most.
#[inline]
pub(crate) fn log2(x: f32) -> f32 {
    x.max(1.0).to_bits() as f32 / (1 << 23) as f32 - 127.0
}

/// Its inverse.
pub(crate) fn exp2(x: f32) -> f32 {
    f32::from_bits(((x.clamp(0.0, 100.0) + 127.0) * (1 << 23) as f32) as u32)
}

/// Of a count plus 1, in 256ths of a doubling.
#[inline(always)]
pub(crate) fn logarithm(count: i32) -> i32 {
    (((count + 1) as f32).to_bits() >> 15) as i32 - (127 << 8)
}
