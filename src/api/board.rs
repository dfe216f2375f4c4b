//! A playing engine's board, which is changed in place.

use std::fmt;

use super::cells::CellMove;
use super::game::{Game, nothing_to_undo};
use super::ruleset::Ruleset;
use crate::engine::Rater;
use crate::error::{Error, ErrorKind, Result};
use crate::rules::kernel::whole::Pieces;
use crate::rules::{Bitboards, Ply};
use crate::value::Player;

/// A move, and a guess at how good it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RatedMove {
    /// The move.
    pub mv: CellMove,
    /// Only differences within one position have a meaning: 64 more is about e times as likely to be the best move.
    pub rating: i32,
}

/// A board of Amazons, Clobber, Domineering or NoGo for a host's own search. Setting it, playing on it and
/// [probing](crate::Solver::probe_board) it allocate nothing.
///
/// ```
/// use sumsolve::{Board, CellMove, Player, Solver};
///
/// let mut board = Board::new("domineering", 2, 3)?;
/// board.play(Player::Left, CellMove { from: 1, to: 4, extra: 0 })?;
/// assert_eq!(Solver::new().probe_board(&board, Player::Right), Some(false));
/// board.undo()?;
/// assert_eq!(board.game().text(), "...|...");
/// # Ok::<(), sumsolve::Error>(())
/// ```
pub struct Board {
    pub(crate) bits: Bitboards,
    earlier: Vec<Pieces>,
    rater: Rater,
}

impl Board {
    /// A board of empty cells.
    ///
    /// # Errors
    /// The ruleset is another, or a side is shorter than 2, or the size is past the [limits](crate::limits).
    pub fn new(ruleset: &str, rows: usize, columns: usize) -> Result<Self> {
        Ok(Self::of(Bitboards::new(Ruleset::named(ruleset)?.name(), rows, columns)?))
    }

    /// No game lasts for more moves than it has cells.
    fn of(bits: Bitboards) -> Self {
        Self { bits, earlier: Vec::with_capacity(bits.cell_count()), rater: Rater::default() }
    }

    /// The rows and the columns.
    pub fn size(&self) -> (usize, usize) {
        (self.bits.grid.shape.rows, self.bits.grid.shape.columns)
    }

    /// The [cells](crate::cell), row by row.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = i8> {
        self.bits.cells()
    }

    /// Sets all the [cells](crate::cell), row by row, and forgets the moves that were played.
    ///
    /// # Errors
    /// They are not as many as the board's, or the position is illegal; the board is then unchanged.
    pub fn set_cells(&mut self, cells: &[i8]) -> Result<()> {
        self.bits.set_cells(cells).map(|()| self.earlier.clear())
    }

    /// The same from bitboards, in which row r and column c have bit r·`stride` + c. Other bits are ignored.
    ///
    /// # Errors
    /// The rows do not fit the stride, a cell is in two sets, or the position is illegal.
    pub fn set_bits(&mut self, left: u128, right: u128, blocked: u128, stride: usize) -> Result<()> {
        self.bits.set_bits([left, right, blocked], stride).map(|()| self.earlier.clear())
    }

    /// Makes a move.
    ///
    /// # Errors
    /// The move is not legal; the board is then unchanged.
    pub fn play(&mut self, player: Player, CellMove { from, to, extra }: CellMove) -> Result<()> {
        let after = self.bits.after(player, Ply { from, to, extra }).ok_or_else(|| {
            Error::new(ErrorKind::IllegalMove, format!("{player} has no move with the cells {from}, {to} and {extra}"))
        })?;
        self.earlier.push(std::mem::replace(&mut self.bits.pieces, after));
        Ok(())
    }

    /// Takes back the last move.
    ///
    /// # Errors
    /// None was made since the board was set.
    pub fn undo(&mut self) -> Result<()> {
        self.bits.pieces = self.earlier.pop().ok_or_else(nothing_to_undo)?;
        Ok(())
    }

    /// The `most` best of `player`'s legal moves, the best first, by the ratings that order the solver's own search.
    /// They prove nothing.
    pub fn rated_moves(&mut self, player: Player, most: usize) -> impl ExactSizeIterator<Item = RatedMove> + use<'_> {
        self.rater.rate(&self.bits, player, most).map(|(step, rating)| RatedMove { mv: CellMove::of(step), rating })
    }

    /// The position as a game, for any other question.
    pub fn game(&self) -> Game {
        Game::new(self.bits.position())
    }
}

impl Clone for Board {
    fn clone(&self) -> Self {
        let mut copy = Self::of(self.bits);
        copy.earlier.extend(&self.earlier);
        copy
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Board").field(&self.game()).finish()
    }
}
