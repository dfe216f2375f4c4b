//! Boards as the user wrote them, and all that the board games share as positions.

mod cells;
mod planes;
mod position;
mod text;

pub(crate) use cells::{build, check_size, is_position_of, legal_position, meaningless};
pub(crate) use planes::by_planes;
pub(crate) use position::{BoardGame, parse};
pub(crate) use text::{Rows, mark_of};

use super::grid::{Bits, Direction, Shape};
use super::ply::{Ply, for_player};
use crate::value::Player;

/// What stands on a cell: one of the constants, or a signed stack of sheep.
pub(crate) type Cell = i8;

pub(crate) const EMPTY: Cell = 0;
pub(crate) const LEFT: Cell = 1;
pub(crate) const RIGHT: Cell = -1;
/// Its own negative in wrapping arithmetic, like [`EMPTY`].
pub(crate) const BLOCKED: Cell = Cell::MIN;

pub(crate) fn piece_of(player: Player) -> Cell {
    for_player(player, LEFT)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layout {
    Strip,
    Grid,
}

/// Cells row by row. A strip has one row.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Board {
    pub rows: usize,
    pub columns: usize,
    pub cells: Vec<Cell>,
    /// The numbers before the colon, in the games that have them.
    pub parameters: Vec<u32>,
}

impl Board {
    pub fn shape(&self) -> Shape {
        Shape::dense(self.rows, self.columns)
    }

    /// A strip of these cells with the same parameters.
    pub fn strip(&self, cells: &[Cell]) -> Self {
        Self { rows: 1, columns: cells.len(), cells: cells.to_vec(), parameters: self.parameters.clone() }
    }

    /// The cells whose contents are `wanted`.
    pub fn plane<B: Bits>(&self, wanted: impl Fn(Cell) -> bool) -> B {
        let mut plane = B::EMPTY;
        for (at, cells) in self.cells.chunks(64).enumerate() {
            plane.insert_word(64 * at, cells.iter().rfold(0, |word, &cell| word << 1 | u64::from(wanted(cell))));
        }
        plane
    }

    /// The cells that are not blocked, Left's pieces and Right's.
    pub fn open_and_pieces<B: Bits>(&self) -> [B; 3] {
        [self.plane(|cell| cell != BLOCKED), self.plane(|cell| cell == LEFT), self.plane(|cell| cell == RIGHT)]
    }

    /// Moves a piece, and leaves `behind` where it stood.
    pub fn shift_piece(&mut self, step: Ply, behind: Cell) {
        self.cells[step.to] = std::mem::replace(&mut self.cells[step.from], behind);
    }

    pub fn swap_colours(&mut self) {
        self.cells.iter_mut().for_each(|cell| *cell = cell.wrapping_neg());
    }

    pub fn transpose(&mut self) {
        // A board without cells stays as it is, since one without rows could not be written.
        if !self.cells.is_empty() {
            let Self { rows, columns, .. } = *self;
            self.cells = (0..rows * columns).map(|cell| self.cells[cell % rows * columns + cell / rows]).collect();
            (self.rows, self.columns) = (columns, rows);
        }
    }

    /// Exchanges left and right.
    pub fn mirror(&mut self) {
        self.cells.chunks_mut(self.columns.max(1)).for_each(<[Cell]>::reverse);
    }

    /// These cells alone, cropped, with `filler` on the others.
    pub fn excerpt(&self, cells: &[usize], filler: Cell) -> Self {
        let window = self.shape().window_of(cells.iter().copied());
        let inner = Shape::dense(window.rows, window.columns);
        let mut kept = vec![filler; inner.span()];
        cells.iter().for_each(|&cell| kept[self.shape().renumber(cell, window, inner)] = self.cells[cell]);
        Self { rows: inner.rows, columns: inner.columns, cells: kept, parameters: self.parameters.clone() }
    }

    /// The connected regions of the cells that do not hold `wall`.
    pub fn regions(&self, steps: &[Direction], wall: Cell) -> Vec<Self> {
        let groups = self.shape().groups(steps, |cell| self.cells[cell] != wall);
        groups.map(|cells| self.excerpt(&cells, wall)).collect()
    }
}
