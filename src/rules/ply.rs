//! Moves on a board, as numbers.

use static_assertions::const_assert;

use super::parts::Candidate;
use super::position::MoveCode;
use crate::error::{Error, ErrorKind, Result};
use crate::limits::{MAX_CELLS, MAX_LISTED_MOVES};
use crate::value::Player;

const FIELD: u32 = 20;
const_assert!(MAX_CELLS <= 1 << FIELD);

/// A move from one cell to another, or to the same for a placement.
#[derive(Clone, Copy)]
pub(crate) struct Ply {
    pub from: usize,
    pub to: usize,
    /// A third cell or a count, in the games that need one.
    pub extra: usize,
}

impl Ply {
    #[inline]
    pub fn new(from: usize, to: usize) -> Self {
        Self { from, to, extra: 0 }
    }

    #[inline]
    pub fn at(cell: usize) -> Self {
        Self::new(cell, cell)
    }

    /// On a board of up to 128 cells, a byte for each field.
    #[inline(always)]
    pub fn to_bytes(self) -> u32 {
        (self.from | self.to << 8 | self.extra << 16) as u32
    }

    #[inline(always)]
    pub fn from_bytes(code: u32) -> Self {
        let [from, to, extra, _] = code.to_le_bytes().map(usize::from);
        Self { from, to, extra }
    }

    /// The move for a list, without a hint.
    #[inline]
    pub fn candidate(self) -> Candidate {
        Candidate { code: self.from as u64 | (self.to as u64) << FIELD | (self.extra as u64) << (2 * FIELD), hint: 0 }
    }
}

impl From<MoveCode> for Ply {
    #[inline]
    fn from(code: MoveCode) -> Self {
        let field = |index: u32| (code >> (index * FIELD) & ((1 << FIELD) - 1)) as usize;
        Self { from: field(0), to: field(1), extra: field(2) }
    }
}

/// For the games whose moves can outnumber their cells many times.
#[inline]
pub(crate) fn check_length(moves: &mut Vec<Candidate>) -> Result<()> {
    check_count(moves.len() as u64)?;
    moves.try_reserve(1).map_err(|_| Error::out_of_memory())
}

#[inline]
pub(crate) fn check_count(moves: u64) -> Result<()> {
    if moves > MAX_LISTED_MOVES as u64 {
        return Err(Error::new(ErrorKind::TooLarge, format!("a position has more than {MAX_LISTED_MOVES} moves")));
    }
    Ok(())
}

/// Turns an amount for Left into one for `player`, or back.
#[inline]
pub(crate) fn for_player<T: std::ops::Neg<Output = T>>(player: Player, amount: T) -> T {
    match player {
        Player::Left => amount,
        Player::Right => -amount,
    }
}
