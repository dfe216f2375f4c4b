//! What a ruleset supplies for a playing engine's board: all of it, in the host's own numbering.

use super::{InPlace, Lanewise, Taste, Weights};
use crate::error::{Error, ErrorKind, Result};
use crate::rules::board::{BLOCKED, Cell, EMPTY, LEFT, RIGHT};
use crate::rules::grid::{Bits, Bitset};
use crate::rules::lanes::{Grid, Plane, Two, Width, Word};
use crate::rules::ply::Ply;
use crate::value::Player;

/// A set of a whole board's cells.
pub(crate) type Cells = Two<Word>;

/// What stands on a board. Each cell is in one of the sets, or else blocked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pieces {
    pub empty: Cells,
    pub players: [Cells; 2],
}

impl Pieces {
    /// The pieces of up to 128 cells, or the first cell that holds something else.
    pub fn read(cells: &[Cell]) -> Result<Self, usize> {
        const ONES: u64 = u64::MAX / 0xFF;
        let gathered = |bytes: u64| (bytes.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
        let (mut bytes, mut sets) = ([BLOCKED as u8; 128], [[0; 16]; 3]);
        bytes.iter_mut().zip(cells).for_each(|(byte, &cell)| *byte = cell as u8);
        for (at, &eight) in bytes.as_chunks().0.iter().enumerate() {
            let word = u64::from_le_bytes(eight);
            let (odd, negative) = (word & ONES, word >> 7 & ONES);
            let wrong = word ^ (odd | negative << 7 | ((odd & negative) * 0xFF));
            if wrong != 0 {
                return Err(8 * at + wrong.trailing_zeros() as usize / 8);
            }
            [sets[0][at], sets[1][at], sets[2][at]] =
                [ONES & !(odd | negative), odd & !negative, odd & negative].map(gathered);
        }
        let [empty, lefts, rights] = sets.map(|set| Cells::of(u128::from_le_bytes(set)));
        Ok(Self { empty, players: [lefts, rights] })
    }

    /// Left's pieces, Right's and the blocked cells, in rows that start `stride` bits apart.
    #[inline]
    pub fn from_bits(rows: usize, columns: usize, sets: [u128; 3], stride: usize) -> Result<Self> {
        if stride < columns || (rows - 1).saturating_mul(stride).saturating_add(columns) > 128 {
            let message = format!("{rows} rows of {columns} cells do not fit 128 bits with a stride of {stride}");
            return Err(Error::new(ErrorKind::InvalidArgument, message));
        }
        let (all, row) = (u128::low(rows * columns), u128::low(columns));
        let closed_up =
            |set: u128| (0..rows).fold(0, |dense, at| dense | (set >> (at * stride) & row) << (at * columns));
        let [lefts, rights, blocked] = if stride == columns { sets.map(|set| set & all) } else { sets.map(closed_up) };
        if let Some(cell) = (lefts & rights | (lefts | rights) & blocked).cells().next() {
            return Err(Error::new(ErrorKind::InvalidPosition, format!("cell {cell} is in two of the sets")));
        }
        Ok(Self { empty: Cells::of(all & !(lefts | rights | blocked)), players: [lefts, rights].map(Cells::of) })
    }

    pub fn cell(&self, cell: usize) -> Cell {
        let sets = [(self.empty, EMPTY), (self.players[0], LEFT), (self.players[1], RIGHT)];
        sets.into_iter().find(|(set, _)| (*set & Cells::cell(cell as u64)).any()).map_or(BLOCKED, |(_, held)| held)
    }

    /// `player`'s pieces, and her opponent's.
    #[inline]
    pub fn sides(&self, player: Player) -> [Cells; 2] {
        [self.players[player.index()], self.players[player.opponent().index()]]
    }
}

/// A game whose whole board can be looked at as an [`InPlace`] position.
pub(crate) trait Whole: InPlace<Cells = Cells, Ground = Grid<Cells>> + Lanewise<Cells> {
    /// Seeds the keys of whole boards.
    const ENCODING: &str;
    /// All of its taste but the seed.
    const TASTE: Taste;
    /// The weights of the ratings that a host gets.
    const PLAYING: &Weights = Self::TASTE.weights;
    /// The weights of the logarithm of the work that solving takes. `docs/development.md` says how to fit them.
    const EFFORT: &[f32];

    fn of(grid: &Grid<Cells>, pieces: &Pieces, mover: Player) -> Self;

    /// The position with Left to move, unless it has no room for all of the board.
    #[inline]
    fn exactly(grid: &Grid<Cells>, pieces: &Pieces) -> Option<Self> {
        Some(Self::of(grid, pieces, Player::Left))
    }

    /// The position with each player to move, unless counting is sure to be in vain or cannot be trusted.
    #[inline]
    fn for_counting(grid: &Grid<Cells>, pieces: &Pieces) -> Option<[Self; 2]> {
        Some(Player::BOTH.map(|mover| Self::of(grid, pieces, mover)))
    }

    /// The pieces that the rules do not allow where they stand.
    #[inline]
    fn illegal(_grid: &Grid<Cells>, _pieces: &Pieces) -> Cells {
        Cells::none()
    }

    /// The move with a code of [`Lanewise::moves`].
    #[inline]
    fn step(code: u32) -> Ply {
        Ply::from_bytes(code)
    }

    /// The board after a move between its cells, if that is legal.
    fn after(grid: &Grid<Cells>, pieces: Pieces, player: Player, step: Ply) -> Option<Pieces>;
}

/// Whoever wants a whole board as its game's position.
#[cfg(all(test, feature = "fit"))]
pub(crate) trait WholeVisitor {
    type Output;

    fn visit<G: Whole>(self) -> Self::Output;
}
