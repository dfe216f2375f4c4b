//! Guesses at the worth and the difficulty of terms, which order the moves. Nothing here can change an answer.

use super::bound::LowerBound;
use super::fixed::AtMost;
use crate::base::log2;
use crate::rules::{ONE_MOVE, UNKNOWN_SIZE};
use crate::value::Exact;

/// One free move, in the units of an estimate.
pub(in crate::engine) const MOVE: i64 = 1 << 12;

/// One up. That it is infinitesimal matters little, since the bounds settle what a number decides.
pub(in crate::engine) const UP: i64 = 3 * MOVE / 8;

/// What it is worth to leave a tree that is one move shorter.
const SHRINKAGE: f32 = MOVE as f32 / 16.0;

#[inline]
pub(in crate::engine) fn from_hint(hint: i32) -> i64 {
    i64::from(hint) * (MOVE / i64::from(ONE_MOVE))
}

#[inline]
pub(in crate::engine) fn exact_estimate(exact: &Exact) -> i64 {
    let number = (exact.number.units() >> (64 - MOVE.ilog2())).clamp(-(1 << 50), 1 << 50) as i64;
    number + exact.ups.clamp(-(1 << 30), 1 << 30) * UP
}

/// A guess at the worth of a game of mean 0: midway between its bounds, if it is infinitesimal.
pub(super) fn of_learned(bounds: &[LowerBound; 2]) -> i64 {
    let ups = |bound: &LowerBound| i64::from(bound.ups[0] + bound.ups[1]);
    if bounds[0].temperature != AtMost::ZERO { 0 } else { (ups(&bounds[0]) - ups(&bounds[1])) * UP / 4 }
}

/// Weights add across a sum. As they are squares, a cut in the middle lowers the total most.
#[inline]
pub(in crate::engine) fn part_weight(size: u32) -> f32 {
    let size = if size == UNKNOWN_SIZE { 12.0 } else { size as f32 };
    size * size
}

/// A tree of this complexity is about as hard as a part whose size is its logarithm.
pub(in crate::engine) fn learned_weight(complexity: u64) -> f32 {
    let size = log2(complexity as f32);
    size * size
}

/// What a move gains, from the change in the estimates and the ruleset's hint.
#[inline]
pub(in crate::engine) fn gain(change: i64, hint: i32) -> i64 {
    if hint == 0 { change } else { change.midpoint(from_hint(hint)) }
}

/// How good a move looks: what it gains, and how much smaller it leaves the tree.
#[inline]
pub(in crate::engine) fn score(gain: i64, weight_before: f32, weight: f32) -> i64 {
    gain.wrapping_add(((weight_before.sqrt() - weight.sqrt()) * SHRINKAGE) as i64)
}
