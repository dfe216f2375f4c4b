//! Domineering in a proof's strategies. The only bound is a cut, which also serves where the search has counted.

use super::Position;
use super::cuts::Cutter;
use crate::base::halt::Step;
use crate::rules::grid::Bits;
use crate::rules::kernel::provable::{Provable, Witness, narrowed};
use crate::rules::kernel::whole::{Cells, Pieces, Whole};
use crate::rules::kernel::{Bench, Case};
use crate::rules::lanes::{Grid, Width};
use crate::value::Player;

impl<W: Width> Provable<W> for Position<W> {
    const CELLS: usize = 1;
    const TRANSPOSES: bool = false;

    fn laid(grid: &Grid<Cells>, pieces: &Pieces, mover: Player) -> Option<Self> {
        let Position { empty, is_left } = Whole::of(grid, pieces, mover);
        Some(Self { empty: narrowed(empty), is_left })
    }

    fn mapped(&self, change: impl Fn(W) -> W) -> Self {
        Self { empty: change(self.empty), ..*self }
    }

    fn witness(
        &self,
        grid: &Grid<W>,
        notes: &mut Self::Notes,
        case: Case,
        bench: &mut impl Bench,
        out: &mut Witness,
    ) -> Step<bool> {
        let (cutter, mut tiles) = (notes.get_or_insert_with(|| Cutter::new(bench)), Vec::new());
        if !self.strands(grid, &mut cutter.strands) || !cutter.judge(case, bench, &mut |it| tiles.push(it))?.is_loss() {
            return Ok(false);
        }
        let mut by_first_cell = [None; 128];
        for (number, strand) in (0_u8..).zip(&tiles).flat_map(|(number, tile)| tile.cells().map(move |it| (number, it)))
        {
            let (line, start) = cutter.strands.place(strand);
            let (row, column) = if self.is_left { (start, line) } else { (line, start) };
            by_first_cell[row * grid.shape.stride + column] = Some(number);
        }
        out.bytes.extend(by_first_cell.into_iter().flatten());
        Ok(true)
    }
}
