//! How the table holds who wins a board of the in-place search, beside the rest of its sum.

use super::Slot;
use crate::value::{Dyadic, Exact};

/// The place of a board and a rest in the table.
///
/// Rests that differ only by a few quarters, or for an all-small game by a few ups, share a key and have levels in the
/// order of their values. The payload has room for five further bits of the key, since these look-ups are so many.
#[derive(Clone, Copy, Default)]
pub(crate) struct BoardSlot {
    pub key: u128,
    level: u16,
}

const LEVEL_BITS: u32 = 4;
const LEVELS: i128 = 1 << LEVEL_BITS;

/// The bits of a payload that hold the level and the winner.
const RESULT: u16 = (1 << (LEVEL_BITS + 1)) - 1;
const CHECK: u16 = 0x3FF & !RESULT;

impl BoardSlot {
    /// The slots of a rest beside a board of key 0: with levels of quarters, and with levels of ups.
    pub fn both(terms: u128, exact: &Exact) -> [Self; 2] {
        let level = |steps: i128| (steps + LEVELS / 2).rem_euclid(LEVELS);
        let (quarters, ups) = (level(exact.number.units() >> 62), level(exact.ups.into()));
        // The key is that of the middle level. Where there is no such value, the rest has a key to itself.
        let middles = [
            Dyadic::from_units((LEVELS / 2 - quarters) << 62).map(Exact::number),
            Ok(Exact { ups: (LEVELS / 2 - ups) as i64, ..Exact::ZERO }),
        ];
        let slot = |level: i128, by: crate::error::Result<Exact>| match by.and_then(|by| exact.checked_add(by)) {
            Ok(middle) => Self { key: Slot::new(terms, &middle).whole_key(), level: level as u16 },
            Err(_) => Self { key: !Slot::new(terms, exact).whole_key(), level: 0 },
        };
        let [by_quarters, by_ups] = middles;
        [slot(quarters, by_quarters), slot(ups, by_ups)]
    }

    /// The slot of a board without a rest.
    pub fn alone(key: u128) -> Self {
        Self { key, level: 0 }
    }

    /// The slot of a board beside whole moves, which are the levels.
    #[inline(always)]
    pub fn with_moves(key: u128, moves: i16) -> Self {
        let steps = i128::from(moves) + LEVELS / 2;
        Self { key: key.wrapping_add(((steps >> LEVEL_BITS) as u128) << 80), level: (steps & (LEVELS - 1)) as u16 }
    }

    #[inline(always)]
    pub fn beside(self, board: u128) -> Self {
        Self { key: self.key.wrapping_add(board), ..self }
    }

    /// Tells it from other slots, but not surely enough for a result.
    pub fn signature(self) -> u64 {
        self.key as u64 ^ u64::from(self.level)
    }

    /// The table checks all of the key's high word but its ten lowest bits.
    #[inline(always)]
    pub fn payload(self, wins: bool) -> u16 {
        (self.key >> 64) as u16 & CHECK | self.level << 1 | u16::from(wins)
    }

    /// Whether she wins by starting, if a payload under this key settles it.
    #[inline(always)]
    pub fn read(self, payload: u16) -> Option<bool> {
        let wins = payload & 1 == 1;
        let own = self.payload(wins);
        ((own ^ payload) & CHECK == 0 && if wins { own >= payload } else { own <= payload }).then_some(wins)
    }

    /// Whether a new result takes the place of a stored one, which did not settle it.
    #[inline(always)]
    pub(super) fn supersedes(new: u16, old: u16) -> bool {
        (new ^ old) & (CHECK | 1) == 0
    }
}
