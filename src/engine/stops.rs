//! Binary searches whose steps are searches.

use super::answer::Step;
use crate::error::Error;
use crate::value::{Dyadic, Exact};

/// The greatest k that `holds`, given that there is one and that all less do: gallop from a `guess`, then halve.
pub(crate) fn greatest(guess: i64, holds: &mut dyn FnMut(i64) -> Step<bool>) -> Step<i64> {
    let rising = holds(guess)?;
    let (mut near, mut stride) = (guess, if rising { 1_i64 } else { -1 });
    let far = loop {
        let next = near.checked_add(stride).filter(|next| next.unsigned_abs() < i64::MAX as u64);
        let next = next.ok_or_else(Error::overflow)?;
        if holds(next)? != rising {
            break next;
        }
        (near, stride) = (next, stride.saturating_mul(2));
    };
    let (mut low, mut high) = (near.min(far), near.max(far));
    while low + 1 < high {
        let middle = low.midpoint(high);
        *if holds(middle)? { &mut low } else { &mut high } = middle;
    }
    Ok(low)
}

/// The right stop of a game, which is the least upper bound of the numbers below it.
///
/// Halving the interval around it makes it an end sooner or later. It is at least x exactly when
/// G ≥ x − n·↑ for some n, and at most x exactly when G ≥ x + n·↑ fails for some n.
pub(crate) fn right_stop(is_at_least: &mut dyn FnMut(Exact) -> Step<bool>) -> Step<Dyadic> {
    let mut low = Dyadic::integer(greatest(0, &mut |k| is_at_least(Exact::number(Dyadic::integer(k)?)))?)?;
    let (mut high, mut ups) = (low.checked_add(Dyadic::ONE)?, 2_i64);
    loop {
        if !is_at_least(Exact { ups, ..Exact::number(low) })? {
            return Ok(low);
        }
        if is_at_least(Exact { ups: -ups, ..Exact::number(high) })? {
            return Ok(high);
        }
        // Once the numbers give out, only n grows.
        if let Ok(middle) = Dyadic::simplest_between(Some(low), Some(high)) {
            *if is_at_least(Exact::number(middle))? { &mut low } else { &mut high } = middle;
        }
        ups = ups.checked_mul(2).ok_or_else(Error::overflow)?;
    }
}
