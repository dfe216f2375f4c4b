//! What the table holds about an impartial part.

use crate::engine::table::Table;
use crate::engine::technique::Technique;
use crate::engine::worker::Worker;

/// What is known of a part's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Known {
    Value(u32),
    /// A set of small values that it does not have.
    Not(u16),
}

/// A payload is a value below this, or this plus a set of the values below 9.
const NOT: u16 = 1 << 9;

impl Known {
    #[inline]
    pub fn look_up(table: &Table, key: u128) -> Option<Self> {
        table
            .place(key)
            .find(|payload| Some(if payload < NOT { Self::Value(payload.into()) } else { Self::Not(payload - NOT) }))
    }

    /// The form in the table, unless the value is too large for it.
    #[inline]
    pub fn payload(self) -> Option<u16> {
        match self {
            Self::Value(value) => u16::try_from(value).ok().filter(|&value| value < NOT),
            Self::Not(set) => Some(NOT | set),
        }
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

#[inline]
pub(super) fn bit(value: u32) -> u16 {
    if value < NOT.ilog2() { 1 << value } else { 0 }
}

impl Worker<'_> {
    #[inline]
    pub(super) fn known(&mut self, key: u128) -> Known {
        let found = self.uses(Technique::Table).then(|| Known::look_up(self.table, key)).flatten();
        *if found.is_some() { &mut self.statistics.table_hits } else { &mut self.statistics.table_misses } += 1;
        found.unwrap_or(Known::Not(0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_payload_reads_back_as_what_was_known() {
        let table = Table::new(0).unwrap();
        let values = [0, 1, 511, 512, 1023, 70_000].map(Known::Value);
        for known in values.into_iter().chain([0, bit(0), bit(8), bit(9), 511].map(Known::Not)) {
            let Some(payload) = known.payload() else {
                assert!(matches!(known, Known::Value(512..)));
                continue;
            };
            table.place(u128::MAX).store(payload, 1, |_| true);
            assert_eq!(Known::look_up(&table, u128::MAX), Some(known));
        }
        assert_eq!((bit(8), bit(9)), (256, 0));
    }
}
