//! Who wins a sum of values. Their forms have few options, and means and temperatures settle most of them.

use smallvec::SmallVec;
use xxhash_rust::xxh3::xxh3_128;

use super::values::{SIGNS, Value, Values};
use crate::base::halt::Step;
use crate::platform::Recent;
use crate::platform::deeper;
use crate::rules::kernel::Tick;
use crate::rules::key::audited;

#[derive(Clone, Default)]
pub(super) struct Sum {
    pub mean: i32,
    /// None is 0.
    forms: SmallVec<[u32; 12]>,
}

impl Sum {
    pub fn of(value: Value) -> Self {
        let mut sum = Self::default();
        sum.add(value);
        sum
    }

    #[inline(always)]
    pub fn add(&mut self, value: Value) {
        self.mean += value.mean;
        if value.form != 0 {
            self.forms.push(value.form);
        }
    }

    /// The same in any order of the forms: the sum of a hash of each, and of one of the mean and the `side` to move.
    #[inline]
    fn key(&self, side: usize) -> u128 {
        let hash = |words: [u32; 2]| xxh3_128(bytemuck::cast_slice(&words));
        let key = self
            .forms
            .iter()
            .fold(hash([self.mean as u32, side as u32]), |key, &form| key.wrapping_add(hash([form, 2])));
        audited("sums of tiles", key, || {
            let mut forms = self.forms.clone();
            forms.sort_unstable();
            (side, self.mean, forms)
        })
    }

    /// At least the temperature of each part.
    #[inline]
    pub fn heat(&self, values: &Values) -> i32 {
        self.forms.iter().map(|&form| values.heat(form)).max().unwrap_or(0)
    }
}

pub(super) struct SumSearch<'s, 'a> {
    pub values: &'s Values,
    pub results: &'s mut Recent<bool>,
    pub tick: &'s mut Tick<'a>,
}

impl SumSearch<'_, '_> {
    /// Whether `side` wins by starting.
    ///
    /// The starter's stop is at least the mean, and ahead of it by at most the highest temperature (the mean-value
    /// bounds). Nobody moves in the number while anything else is left (number avoidance).
    pub fn wins(&mut self, sum: &Sum, side: usize) -> Step<bool> {
        let lead = SIGNS[side] * sum.mean;
        let heats = sum.forms.iter().map(|&form| self.values.heat(form));
        let [hottest, second] = heats.fold([0, 0], |[a, b], heat| [a.max(heat), b.max(a.min(heat))]);
        if lead > 0 || lead + hottest < 0 || sum.forms.is_empty() {
            return Ok(lead > 0);
        }
        let key = sum.key(side);
        if let Some(wins) = self.results.get(key) {
            return Ok(wins);
        }
        (self.tick)(2 + sum.forms.len())?;
        let mut options = SmallVec::<[(i32, usize, Value); 16]>::new();
        for (at, &form) in sum.forms.iter().enumerate() {
            let others = if self.values.heat(form) == hottest { second } else { hottest };
            for &option in self.values.options(form, side) {
                let (lead, heat) = (lead + SIGNS[side] * option.mean, others.max(self.values.heat(option.form)));
                if lead > heat {
                    return Ok(true);
                } else if lead >= 0 {
                    options.push((2 * lead - heat, at, option));
                }
            }
        }
        let mut wins = false;
        while !wins && let Some(best) = (0..options.len()).max_by_key(|&at| options[at].0) {
            let ((_, at, option), mut after) = (options.swap_remove(best), sum.clone());
            after.forms.swap_remove(at);
            after.add(option);
            wins = !deeper(|| self.wins(&after, 1 - side))?;
        }
        self.results.put(key, wins);
        Ok(wins)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_stands_for_two_small_sums() {
        crate::rules::tests::audit::audit(|| {
            for (a, b, mean) in (0..100).flat_map(|a| (0..=a).flat_map(move |b| [-1, 0, 1].map(|mean| (a, b, mean)))) {
                let mut sum = Sum::of(Value { mean, form: a });
                sum.add(Value { mean: 0, form: b });
                assert_ne!(sum.key(0), sum.key(1));
            }
        });
    }
}
