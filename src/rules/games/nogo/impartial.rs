//! Impartial NoGo for the in-place search, from the partisan position: Left is always to move, and may borrow Right's moves.

use super::Position;
use super::weights::IMPARTIAL;
use crate::error::Result;
use crate::rules::kernel::{InPlace, Piece, Plain, Survey, Taste, borrow, owned, seed};
use crate::rules::lanes::{Grid, One, Word};
use crate::rules::parts::Parts;
use crate::rules::rated::{PASS, Stakes};
use crate::value::Player;

type Cells = One<Word>;

#[derive(Clone, Default)]
pub(crate) struct Impartial(pub Position<Cells>);

impl InPlace for Impartial {
    type Cells = Cells;
    type Ground = Grid<Cells>;
    type Notes = ();

    fn taste(grid: &Grid<Cells>) -> Taste {
        let seed = seed("impartial nogo in place", grid);
        Taste { seed, piece_cells: 3, weights: &IMPARTIAL, misere: Some(&IMPARTIAL), ..Plain::TASTE }
    }

    fn mover(&self) -> Player {
        Player::Left
    }

    fn cells(&self) -> Cells {
        self.0.cells()
    }

    fn key(&self, grid: &Grid<Cells>, piece: Option<Cells>, seed: u64) -> u128 {
        self.0.key(grid, piece, seed)
    }

    fn write(&self, grid: &Grid<Cells>, cells: Cells, out: &mut Parts) -> Result<()> {
        self.0.write(grid, cells, out)
    }

    /// No count of one player's moves tells anything.
    fn survey(&self, grid: &mut Grid<Cells>, survey: Survey) -> (Option<u32>, usize) {
        let Survey { stakes, row, instructions, moves, out } = survey;
        let (first, mut passed) = (out.len(), Position::default());
        self.0.play(grid, PASS, &mut passed);
        passed.survey(grid, Survey { stakes: Stakes::none(false), row, instructions, moves, out });
        borrow(&mut out[first..]);
        self.0.survey(grid, Survey { stakes: Stakes::none(stakes.pass.is_some()), row, instructions, moves, out });
        (None, out.len() - first)
    }

    fn play(&self, grid: &Grid<Cells>, code: u32, after: &mut Self) -> Cells {
        let ((owner, code), mut between) = (owned(code), Position::default());
        let [first, second] = if owner == Player::Left { [code, PASS] } else { [PASS, code] };
        self.0.play(grid, first, &mut between);
        between.play(grid, second, &mut after.0);
        after.cells()
    }

    fn piece(&self, grid: &Grid<Cells>, cell: Cells, most: u32) -> (Cells, Piece) {
        self.0.piece(grid, cell, most)
    }

    fn remove(&mut self, cells: Cells) {
        self.0.remove(cells);
    }
}
