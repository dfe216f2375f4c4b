//! What the table holds about an impartial part.

use super::Spot;
use crate::engine::answer::Step;
use crate::engine::key::{Purpose, derive_key};

/// What is known of a part's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Known {
    Value(u32),
    /// A set of small values that it does not have.
    Not(u16),
}

/// A payload is a value below this, or this plus a set of the values below 9.
const NOT: u16 = 1 << 9;

/// A larger value is stored as "none of the small ones", and as digits under keys of their own. Each digit is a fact by
/// itself, and has this bit set if another follows.
const MORE: u16 = NOT;
const NONE_SMALL: u16 = NOT - 1;

/// That an option has a value below the one that is found to be missing.
const LOWER_CHANCE: f32 = 0.9;

fn digit_keys(key: u128) -> impl Iterator<Item = u128> {
    std::iter::successors(Some(key), |&key| Some(derive_key(key, Purpose::Digit))).skip(1).take(4)
}

impl Known {
    /// From the payloads that `find` has for keys.
    #[inline]
    pub(in crate::engine) fn read(key: u128, find: impl Fn(u128) -> Option<u16>) -> Option<Self> {
        Some(match find(key)? {
            value @ ..NOT => Self::Value(value.into()),
            payload if payload == NOT | NONE_SMALL => Self::large(key, find).map_or(Self::Not(NONE_SMALL), Self::Value),
            payload => Self::Not(payload - NOT),
        })
    }

    /// Gives a payload that is a value, and adds any other to the values that are `ruled_out`.
    #[inline]
    pub(super) fn join(ruled_out: &mut Option<u16>, payload: u16) -> Option<u16> {
        *ruled_out = Some(payload | ruled_out.unwrap_or(0));
        (payload < NOT).then_some(payload)
    }

    #[cold]
    fn large(key: u128, find: impl Fn(u128) -> Option<u16>) -> Option<u32> {
        let mut value = 0;
        for (place, key) in (0..).zip(digit_keys(key)) {
            let digit = find(key)?;
            value |= u32::from(digit % MORE) << (place * MORE.ilog2());
            if digit < MORE {
                return Some(value);
            }
        }
        None
    }

    /// Calls `keep` with the keys and payloads that hold this in the table.
    #[inline]
    pub(in crate::engine) fn write(self, key: u128, mut keep: impl FnMut(u128, u16)) {
        match self {
            Self::Not(set) => keep(key, NOT | set),
            Self::Value(value) if value < NOT.into() => keep(key, value as u16),
            Self::Value(value) => {
                keep(key, NOT | NONE_SMALL);
                let rests =
                    std::iter::successors(Some(value), |rest| Some(rest / u32::from(MORE)).filter(|&rest| rest > 0));
                for (rest, key) in rests.zip(digit_keys(key)) {
                    keep(key, (rest % u32::from(MORE)) as u16 | if rest < MORE.into() { 0 } else { MORE });
                }
            }
        }
    }

    /// With some more values ruled out.
    #[inline]
    pub fn and_not(self, more: u16) -> Self {
        if let Self::Not(set) = self { Self::Not(set | more) } else { self }
    }

    /// The least value that no option has (the mex rule), or else that this is not the one `wanted`. One option of the wanted
    /// value settles that, so it is looked for first. `some_option_has` gets a value and its chance, if that is known.
    #[inline(always)]
    pub fn by_mex(
        wanted: Option<u32>,
        excluded: u16,
        mut some_option_has: impl FnMut(u32, Option<f32>) -> Step<bool>,
    ) -> Step<Self> {
        if let Some(wanted) = wanted
            && some_option_has(wanted, None)?
        {
            return Ok(Self::Not(excluded | bit(wanted)));
        }
        let mut value = 0;
        while Some(value) != wanted && (bit(value) & excluded != 0 || some_option_has(value, Some(LOWER_CHANCE))?) {
            value += 1;
        }
        Ok(Self::Value(value))
    }

    /// Whether this says if the value is the one `wanted`, or for `None`, what it is.
    #[inline]
    pub fn settles(self, wanted: Option<u32>) -> bool {
        match self {
            Self::Value(_) => true,
            Self::Not(set) => wanted.is_some_and(|wanted| bit(wanted) & set != 0),
        }
    }
}

/// Some of what is known of a part, read without a branch.
#[derive(Clone, Copy)]
pub(crate) struct Glance(u32);

impl Glance {
    #[inline(always)]
    pub fn at(spot: Option<Spot>) -> Self {
        Self(spot.map_or((2 * NOT).into(), Spot::least))
    }

    #[inline(always)]
    pub fn is_stored(self) -> bool {
        self.0 < (2 * NOT).into()
    }

    #[inline(always)]
    pub fn is_value(self) -> bool {
        self.0 < NOT.into()
    }

    /// The value, or else a set of values that the part does not have.
    #[inline(always)]
    pub fn bits(self) -> u16 {
        self.0 as u16 % NOT
    }
}

#[inline]
pub(in crate::engine) fn bit(value: u32) -> u16 {
    if value < NOT.ilog2() { 1 << value } else { 0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_payload_reads_back_as_what_was_known() {
        let values = [0, 1, 511, 512, 1023, (1 << 18) - 1, 1 << 18, 1 << 27, u32::MAX].map(Known::Value);
        for known in values.into_iter().chain([0, bit(0), bit(8), bit(9), 511].map(Known::Not)) {
            let mut entries = std::collections::HashMap::new();
            known.write(u128::MAX, |key, payload| _ = entries.insert(key, payload));
            assert!(entries.values().all(|&payload| payload < 2 * NOT));
            assert_eq!(Known::read(u128::MAX, |key| entries.get(&key).copied()), Some(known));
        }
        assert_eq!((bit(8), bit(9)), (256, 0));
    }
}
