//! Guesses that order the moves. Nothing here can change an answer.

use super::term::Summary;
use crate::rules::{ONE_MOVE, UNKNOWN_SIZE};
use crate::value::Exact;

/// One free move, in the units of an estimate.
pub(super) const MOVE: i64 = 1 << 12;

pub(super) fn up() -> i64 {
    tune!("UP", 512) as i64
}

#[inline]
pub(super) fn from_hint(hint: i32) -> i64 {
    i64::from(hint) * (MOVE / i64::from(ONE_MOVE))
}

#[inline]
pub(super) fn exact_estimate(exact: &Exact) -> i64 {
    let number = (exact.number.units() >> (64 - MOVE.ilog2())).clamp(-(1 << 50), 1 << 50) as i64;
    number + exact.ups.clamp(-(1 << 30), 1 << 30) * up()
}

#[inline]
pub(super) fn part_weight(size: u32) -> f32 {
    let size = if size == UNKNOWN_SIZE { 12.0 } else { size as f32 };
    size.powf(tune!("POW", 2) as f32)
}

pub(super) fn learned_weight(complexity: u64) -> f32 {
    ((complexity as f32).log2() * tune!("LW", 1) as f32).powf(tune!("POW", 2) as f32)
}

/// How good a move looks: what it gains, and how much smaller it leaves the tree.
#[inline]
pub(super) fn score(before: &Summary, after: &Summary, exact_gain: i64, hint: i32) -> i64 {
    let gain = after.estimate.wrapping_sub(before.estimate).wrapping_add(exact_gain);
    let p = 1.0 / tune!("POW", 2) as f32;
    let shrinkage = before.weight.powf(p) - after.weight.powf(p);
    let gain = if hint != 0 {
        (gain as f64 * (1.0 - tune!("HINT", 0.5)) + from_hint(hint) as f64 * tune!("HINT", 0.5)) as i64
    } else {
        gain
    };
    gain.wrapping_add((shrinkage * tune!("SHRINK", 512) as f32) as i64)
}
