//! Lower bounds on games, which add across a sum. An upper bound is a lower bound on the negative.

use crate::value::{Dyadic, Exact};

/// Numbers in a bound are multiples of 2^−24.
const POINT: u32 = 24;

/// No bound at all. It absorbs whatever is added to it.
const NONE: i64 = i64::MIN;

/// The most ups in one term's bound, so that those of [`MAX_TERMS`] terms fit an `i32`.
pub(super) const MAX_UPS: i32 = 250;
pub(super) const MAX_TERMS: usize = 1 << 22;

/// What is proved about a game G from below.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Floor {
    /// G ≥ `number + ups[0]·↑`, and G ≥ `number + ups[1]·↑ + ∗`.
    pub number: i64,
    /// The two differ by 2 at most, since ⇑∗ > 0.
    pub ups: [i32; 2],
    /// G is, up to an infinitesimal, at least a sum of games whose means total `mean`...
    pub mean: i64,
    /// ...and none of which is hotter than this.
    pub temperature: i64,
}

/// Saturation lowers a bound or loses it, and both are sound.
#[inline]
fn add(a: i64, b: i64) -> i64 {
    if a.min(b) == NONE { NONE } else { a.saturating_add(b) }
}

/// The greatest number of a bound that is at most `x`, and whether it is `x`.
#[inline]
fn round_down(x: Dyadic) -> (i64, bool) {
    let units = x.units() >> (64 - POINT);
    let number = units.clamp(NONE.into(), i64::MAX.into()) as i64;
    (number, i128::from(number) << (64 - POINT) == x.units())
}

impl Floor {
    pub const ZERO: Self = Self::at(0);
    pub const UNKNOWN: Self = Self::at(NONE);
    /// Below every infinitesimal.
    pub const INFINITESIMAL: Self = Self { mean: 0, ..Self::at(-1) };

    const fn at(number: i64) -> Self {
        Self { number, ups: [0, -2], mean: number, temperature: 0 }
    }

    pub const fn integer(n: i64) -> Self {
        Self::at(n << POINT)
    }

    /// The bound on a game of mean 0, from its temperature and its ups above its right stop.
    pub fn measured(right_stop: Dyadic, ups: Option<[i32; 2]>, temperature: Dyadic) -> Self {
        let (stop, _) = round_down(right_stop);
        let (number, ups) = ups.map_or((add(stop, -1), [0, -2]), |ups| (stop, ups));
        match round_down(-temperature) {
            (NONE, _) => Self { ups, ..Self::at(number) },
            (cold, _) => Self { number, ups, mean: 0, temperature: -cold },
        }
    }

    #[inline]
    pub fn exact(value: &Exact) -> Self {
        let (mean, is_exact) = round_down(value.number);
        let (number, ups) = match value.ups {
            _ if !is_exact => (mean, MAX_UPS),
            ups if ups < (-MAX_UPS).into() => (add(mean, -1), 0),
            ups => (mean, ups.min(MAX_UPS.into()) as i32),
        };
        // ↑ + ∗n > 0 for every n but 1, and ⇑∗ > 0.
        let slack = [[0, 2], [2, 0], [1, 1]][value.nimber.min(2) as usize];
        Self { number, ups: [ups - slack[0], ups - slack[1]], mean, temperature: 0 }
    }

    /// The bound on the sum of two games. Two stars cancel.
    #[inline]
    pub fn plus(&self, other: &Self) -> Self {
        let ([a, a_star], [b, b_star]) = (self.ups, other.ups);
        Self {
            number: add(self.number, other.number),
            ups: [(a + b).max(a_star + b_star), (a + b_star).max(a_star + b)],
            mean: add(self.mean, other.mean),
            temperature: self.temperature.max(other.temperature),
        }
    }

    /// Whether this proves G ≥ 0, with or without the use of `temperatures`. A sum's right stop is at
    /// least its mean less its hottest term's temperature.
    #[inline]
    pub fn wins_second(&self, temperatures: bool) -> bool {
        (self.number > 0) | (self.number == 0) & (self.ups[0] >= 0) | temperatures & (self.mean > self.temperature)
    }

    /// Whether this proves that Left wins G by starting. She wins ↓∗, and a left stop is at least the mean.
    #[inline]
    pub fn wins_first(&self, temperatures: bool) -> bool {
        (self.number > 0) | (self.number == 0) & (self.ups[1] >= -1) | temperatures & (self.mean > 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The value that a floor claims to lie above, with or without a star.
    fn claim(floor: &Floor, star: usize) -> Exact {
        let number = Dyadic::new(floor.number.into(), 1 << POINT).unwrap();
        Exact { number, ups: floor.ups[star].into(), nimber: star as u32 }
    }

    #[test]
    fn floors_of_exact_values_hold_and_keep_to_their_range() {
        let numbers = [0, 1, -1, 1 << 16, -(1 << 40)].map(|units| Dyadic::new(units, 1 << 40).unwrap());
        for number in numbers {
            for (ups, nimber) in
                [-1 << 40, -251, -250, -1, 0, 1, 250, 1 << 40].into_iter().flat_map(|ups| (0..3).map(move |n| (ups, n)))
            {
                let value = Exact { number, ups, nimber };
                let floor = Floor::exact(&value);
                assert!(floor.ups.iter().all(|ups| ups.abs() <= MAX_UPS + 2), "{value}");
                assert!(
                    (0..2).all(|star| value.checked_add(-claim(&floor, star)).unwrap().is_nonnegative()),
                    "{value}"
                );
                assert!(!floor.wins_second(true) || value.is_nonnegative(), "{value}");
                assert!(!floor.wins_first(true) || !(-value).is_nonnegative(), "{value}");
            }
        }
        let tiny = Exact::number(Dyadic::new(1, 1 << 40).unwrap());
        assert!(Floor::exact(&tiny.checked_add(Exact { ups: -1000, ..Exact::ZERO }).unwrap()).wins_second(false));
    }

    #[test]
    fn a_game_with_unknown_ups_is_only_known_to_be_above_lesser_numbers() {
        let floor = Floor::measured(Dyadic::ZERO, None, Dyadic::ZERO);
        assert_eq!(floor, Floor::INFINITESIMAL);
        let too_hot = Floor::measured(-Dyadic::ONE, Some([-5, -4]), Dyadic::integer(1 << 50).unwrap());
        assert_eq!((too_hot.number, too_hot.ups), (Floor::integer(-1).number, [-5, -4]));
    }
}
