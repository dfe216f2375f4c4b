//! The whole board of a game that has an in-place search, as three sets of cells.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::error::{Error, ErrorKind, Result};
use crate::limits::MAX_ENGINE_COLUMNS;
use crate::rules::board::{BLOCKED, Board, Cell, LEFT, RIGHT, check_size, mark_of, meaningless};
use crate::rules::grid::{Bits, Bitset, Shape};
use crate::rules::kernel::look::{Looks, RegionVisitor};
use crate::rules::kernel::whole::{Cells, Pieces};
use crate::rules::kernel::{Moves, Weights};
use crate::rules::key::hash;
use crate::rules::lanes::{Grid, Width};
use crate::rules::ply::Ply;
use crate::rules::position::{Position, SharedPosition};
use crate::rules::rated::Rated;
use crate::value::Player;

/// A tuned game as its whole boards see it.
pub(crate) struct WholeGame {
    pub name: &'static str,
    pub alphabet: &'static str,
    /// Makes a position of a legal board.
    pub position: fn(Board) -> SharedPosition,
    pub looks: Looks,
}

/// Rates moves, in lists that are used again.
#[derive(Default)]
pub(crate) struct Rater {
    moves: Moves,
    options: Vec<Rated>,
}

impl Rater {
    /// The `most` best of all the legal moves, with their ratings, the best first.
    pub fn rate(
        &mut self,
        board: &Bitboards,
        mover: Player,
        weights: &Weights,
        most: usize,
    ) -> impl ExactSizeIterator<Item = (Ply, i32)> + use<'_> {
        let Looks { rate, step, .. } = board.game.looks;
        self.options.clear();
        rate(&board.grid, &board.pieces, mover, weights, &mut self.moves, &mut self.options);
        if most < self.options.len() {
            self.options.select_nth_unstable_by(most, |a, b| b.cmp(a));
            self.options.truncate(most);
        }
        Rated::sort(&mut self.options);
        self.options.iter().map(move |rated| (step(rated.code()), rated.rating()))
    }

    /// All the legal moves on the board that was rated last.
    pub fn moves_rated(&self) -> usize {
        self.moves.len()
    }
}

/// A legal position, numbered row by row with no gaps.
#[derive(Clone, Copy)]
pub(crate) struct Bitboards {
    game: &'static WholeGame,
    /// All the cells where the game has no pieces of Left's, none of Right's, or no blocked cells.
    forbidden: [Cells; 3],
    seed: u64,
    pub grid: Grid<Cells>,
    pub pieces: Pieces,
}

impl Bitboards {
    /// A position of the `game`, if it fits.
    pub(super) fn of(game: &'static WholeGame, position: &dyn Position) -> Option<Self> {
        let (rows, columns, cells) = position.board()?;
        let grid = Grid::new(Shape::dense(rows, columns)).filter(|_| columns <= MAX_ENGINE_COLUMNS)?;
        let all = Cells::of(Bits::low(cells.len()));
        let forbidden =
            [LEFT, RIGHT, BLOCKED].map(|it| if game.alphabet.contains(mark_of(it)) { Cells::none() } else { all });
        let seed = xxh3_64_with_seed(game.looks.encoding.as_bytes(), (rows << 8 | columns) as u64);
        Some(Self { game, forbidden, seed, grid, pieces: Pieces::read(cells).ok()? })
    }

    pub fn position(&self) -> SharedPosition {
        let Shape { rows, columns, .. } = self.grid.shape;
        let cells = (0..rows * columns).map(|cell| self.pieces.cell(cell)).collect();
        (self.game.position)(Board { rows, columns, cells, parameters: Vec::new() })
    }

    pub fn looks(&self) -> &'static Looks {
        &self.game.looks
    }

    pub fn cell_count(&self) -> usize {
        self.grid.shape.span()
    }

    pub fn set_cells(&mut self, cells: &[Cell]) -> Result<()> {
        check_size(self.grid.shape.rows, self.grid.shape.columns, cells)?;
        self.set(Pieces::read(cells).map_err(|at| meaningless(self.game.name, at, cells[at]))?)
    }

    #[inline]
    pub fn set(&mut self, pieces: Pieces) -> Result<()> {
        let (Pieces { empty, players: [lefts, rights] }, [no_lefts, no_rights, no_blocks]) = (pieces, self.forbidden);
        let foreign = (lefts & no_lefts) | (rights & no_rights) | (no_blocks - empty - lefts - rights);
        if let Some(cell) = foreign.bits().cells().next() {
            return Err(meaningless(self.game.name, cell, pieces.cell(cell)));
        }
        if let Some(cell) = (self.game.looks.illegal)(&self.grid, &pieces).bits().cells().next() {
            return Err(Error::new(ErrorKind::InvalidPosition, format!("the block at cell {cell} has no liberty")));
        }
        self.pieces = pieces;
        Ok(())
    }

    /// The pieces after a move, if it is legal.
    pub fn after(&self, player: Player, step: Ply) -> Option<Pieces> {
        let is_on_board = step.from.max(step.to).max(step.extra) < self.cell_count();
        is_on_board.then(|| (self.game.looks.after)(&self.grid, self.pieces, player, step))?
    }

    /// The same on every machine, for equal boards with the same player to move.
    pub fn key(&self, mover: Player) -> u128 {
        let Pieces { empty, players: [lefts, rights] } = self.pieces;
        hash([empty, lefts, rights], 0, &[mover.index() as u64], self.seed)
    }

    /// Whether `mover` wins by starting, if counting tells.
    #[inline]
    pub fn by_counting(&self, mover: Player) -> Option<bool> {
        (self.game.looks.by_counting)(&self.grid, &self.pieces, mover)
    }

    pub fn likely_work(&self, mover: Player) -> f32 {
        (self.game.looks.likely_work)(&self.grid, &self.pieces, mover)
    }

    #[cfg(all(test, feature = "fit"))]
    pub fn name(&self) -> &str {
        self.game.name
    }

    /// See [`Looks::regions`].
    pub fn regions(&self, visit: &mut RegionVisitor) -> Option<()> {
        (self.game.looks.regions)(&self.grid, &self.pieces, !self.seed, visit)
    }
}
