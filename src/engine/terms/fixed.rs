//! Numbers that are known from one side only, in fixed point.
//!
//! Each type rounds away from the number that it bounds, and neither hands out its raw word as a value. So a bound that
//! was rounded, saturated or lost is only weaker, and cannot be taken for an exact number.

use crate::value::Dyadic;

/// Bounds are multiples of 2^−24.
const POINT: u32 = 24;

/// A lower bound on a number, or none. A greater one is stronger.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct AtLeast(i64);

/// An upper bound on a number, or none: a lower bound on its negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct AtMost(AtLeast);

impl AtLeast {
    pub const ZERO: Self = Self(0);
    /// The greatest bound below 0.
    pub const BELOW_ZERO: Self = Self(-1);
    /// It absorbs whatever is added to it.
    pub const UNKNOWN: Self = Self(i64::MIN);

    /// The strongest bound on `x`, and whether it is `x`.
    #[inline]
    pub fn on(x: Dyadic) -> (Self, bool) {
        let bound = Self((x.units() >> (64 - POINT)).clamp(i64::MIN.into(), i64::MAX.into()) as i64);
        (bound, bound != Self::UNKNOWN && i128::from(bound.0) << (64 - POINT) == x.units())
    }

    /// Saturation lowers a bound or loses it, and both are sound.
    #[inline]
    pub const fn integer(n: i64) -> Self {
        Self(n.saturating_mul(1 << POINT))
    }

    /// The bound on the sum of two numbers.
    #[inline]
    #[must_use]
    pub fn plus(self, other: Self) -> Self {
        if self.min(other) == Self::UNKNOWN { Self::UNKNOWN } else { Self(self.0.saturating_add(other.0)) }
    }

    /// The bound on this number less another.
    #[inline]
    #[must_use]
    pub fn less(self, other: AtMost) -> Self {
        self.plus(other.0)
    }

    /// Whether this number is proved to be above another.
    #[inline]
    pub fn exceeds(self, other: AtMost) -> bool {
        // With either unknown, the sum is negative.
        self.0.saturating_add(other.0.0) > 0
    }

    /// The greatest integer that the number is proved to reach, and the bound on what is left over.
    #[inline]
    pub fn split(self) -> Option<(i64, Self)> {
        (self != Self::UNKNOWN).then_some((self.0 >> POINT, Self(self.0 & ((1 << POINT) - 1))))
    }

    /// The greatest integer that the number is proved to exceed.
    #[inline]
    pub fn integer_below(self) -> Option<i64> {
        self.plus(Self::BELOW_ZERO).split().map(|(integer, _)| integer)
    }

    /// Exact within ±2^29.
    pub fn to_f64(self) -> f64 {
        if self == Self::UNKNOWN { f64::NEG_INFINITY } else { self.0 as f64 / f64::from(1 << POINT) }
    }

    /// The stored form: units of 2^−24, and the least word for no bound.
    pub const fn to_bits(self) -> i64 {
        self.0
    }

    pub const fn from_bits(bits: i64) -> Self {
        Self(bits)
    }
}

impl AtMost {
    pub const ZERO: Self = Self(AtLeast::ZERO);
    pub const UNKNOWN: Self = Self(AtLeast::UNKNOWN);

    /// The strongest bound on `x`.
    pub fn on(x: Dyadic) -> Self {
        Self(AtLeast::on(-x).0)
    }

    /// The bound on the greater of two numbers.
    #[inline]
    #[must_use]
    pub fn max(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    /// Whether the number is proved to be below 0.
    pub fn is_negative(self) -> bool {
        self.0 > AtLeast::ZERO
    }

    pub fn to_f64(self) -> f64 {
        0.0 - self.0.to_f64()
    }

    /// The stored form: units of 2^−24, and the greatest word for no bound.
    pub const fn to_bits(self) -> i64 {
        self.0.0.saturating_neg()
    }

    pub const fn from_bits(bits: i64) -> Self {
        if bits == i64::MAX { Self::UNKNOWN } else { Self(AtLeast(bits.saturating_neg())) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The bound in the units of a [`Dyadic`].
    fn units(bound: AtLeast) -> Option<i128> {
        (bound != AtLeast::UNKNOWN).then(|| i128::from(bound.0) << (64 - POINT))
    }

    #[test]
    fn rounding_and_adding_go_outwards_at_every_width() {
        let edges =
            [0, 1, 39, 40, 41, 64, 102, 103, 104, 125].into_iter().flat_map(|bit| [-1, 0, 1].map(|by| (1 << bit) + by));
        let numbers = Vec::from_iter(edges.flat_map(|x: i128| [x, -x]).map(|x| Dyadic::from_units(x).unwrap()));
        for &x in &numbers {
            let (bound, is_exact) = AtLeast::on(x);
            assert!(units(bound) <= Some(x.units()), "{x}");
            assert_eq!(is_exact, units(bound) == Some(x.units()), "{x}");
            assert!(units(AtLeast::integer(x.floor())) <= Some(x.units()), "{x}");
            assert!(bound.integer_below().is_none_or(|n| Dyadic::integer(n).unwrap() < x), "{x}");
            assert!(AtMost::from_bits(AtMost::on(x).to_bits()).0 <= AtMost::on(x).0, "{x}");
            for &y in &numbers {
                assert!(units(bound.plus(AtLeast::on(y).0)) <= Some(x.units() + y.units()), "{x} + {y}");
                assert!(!bound.exceeds(AtMost::on(y)) || x > y, "{x} > {y}");
            }
        }
    }
}
