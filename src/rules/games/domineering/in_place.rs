//! Domineering for the in-place search.

use super::counting::Lines;
use super::tiles::TILING;
use super::{Domineering, Region};
use crate::error::Result;
use crate::rules::grid::{Bits, GridRules, NORTH, Shape, WEST};
use crate::rules::in_place::{Favour, Features, InPlace, Moves, Weights, cell_of, least};
use crate::rules::key::hash;
use crate::rules::lanes::{Grid, Lanes, Plane, Width, Word};
use crate::rules::parts::Parts;
use crate::rules::strands::{MOST_LINES, Strands, Tiling};
use crate::value::Player;

/// A smaller or narrower region recurs, and is better learned.
const LEAST_CELLS: u32 = least(20);
const LEAST_ROWS: usize = least(3) as usize;

/// Her lead in real and safe moves, as in Obsequi. It makes neighbouring lines of play choose alike and so meet in the
/// table, which saves more than fitted weights do.
const RATING: [i32; 10] = [0, 16, 128, 128, 2, 8, -128, -128, -2, -8];

#[derive(Clone, Default)]
pub(crate) struct Position<W> {
    pub(super) empty: W,
    pub(super) is_left: bool,
}

impl<W: Width> Position<W> {
    #[inline(always)]
    fn after<V: Lanes>(&self, moves: V) -> W::Across<V> {
        self.empty.spread() - (W::Across::at(cell_of(moves, 0)) | W::Across::at(cell_of(moves, 1)))
    }

    /// Her dominoes that lie in `cells`.
    #[inline(always)]
    fn dominoes(&self, grid: &Grid<W>, cells: W) -> W {
        cells & if self.is_left { grid.shift(cells, NORTH) } else { grid.shift(cells, WEST) }
    }

    #[inline(always)]
    fn code(&self, grid: &Grid<W>, first: u64) -> u64 {
        first | (first + if self.is_left { grid.stride().into() } else { 1 }) << 8
    }
}

/// One player's real moves, safe moves, placements and protected cells.
#[inline(always)]
fn features<P: Plane, const LEFT: bool>(lines: Lines<P, LEFT>, empty: P, out: &mut impl Features<P::Lanes>) {
    let protected = empty - lines.beside(empty);
    out.add(lines.packed(empty).size());
    out.add(lines.packed(protected).size());
    out.add(lines.dominoes(empty).size());
    out.add(protected.size());
}

impl<W: Width> InPlace<W> for Position<W> {
    const ENCODING: &str = "domineering in place 2";
    const PIECE_CELLS: u32 = 8;
    const TILING: Option<&Tiling> = Some(&TILING);
    const FAVOURS: Option<[Favour; 2]> = Some([Favour { most: 64, memory: 8 }, Favour { most: 96, memory: 3 }]);
    const WEIGHTS: &Weights = &Weights { cells: [0, 1], rows: [&RATING, &RATING] };

    fn read(grid: &Grid<W>, part: &[u64], mover: Player) -> Option<Self> {
        let empty = W::of(*Region::<W::Bits>::read(part).support());
        (empty.len() >= LEAST_CELLS && grid.shape.rows >= LEAST_ROWS)
            .then_some(Self { empty, is_left: mover == Player::Left })
    }

    fn write(&self, grid: &Grid<W>, cells: W, out: &mut Parts) -> Result<()> {
        Domineering::add(Region::new(grid.shape, [cells.bits()]), out)
    }

    #[inline(always)]
    fn mover(&self) -> Player {
        if self.is_left { Player::Left } else { Player::Right }
    }

    #[inline(always)]
    fn cells(&self) -> W {
        self.empty
    }

    #[inline(always)]
    fn key(&self, cells: W, offset: u32, seed: u64) -> u128 {
        hash([cells], offset, &[self.is_left.into()], seed)
    }

    #[inline(always)]
    fn moves<V: Lanes>(&self, grid: &Grid<W>, out: &mut Moves) {
        (self.dominoes(grid, self.empty) - self.slow_moves(grid)).each(|first| out.push(self.code(grid, first)));
    }

    /// A safe domino costs her a move, since she could keep its two cells to herself.
    #[inline(always)]
    fn slow_moves(&self, grid: &Grid<W>) -> W {
        let exposed = if self.is_left { grid.flanks(self.empty, WEST) } else { grid.flanks(self.empty, NORTH) };
        self.dominoes(grid, self.empty - exposed)
    }

    fn slow_move(&self, grid: &Grid<W>, first: W) -> u32 {
        self.code(grid, first.bits().first() as u64) as u32
    }

    /// Her dominoes lie along the lines.
    fn strands(&self, grid: &Grid<W>, out: &mut Strands) -> bool {
        let (Shape { rows, columns, stride }, mut lines) = (grid.shape, [0; MOST_LINES]);
        for row in 0..rows {
            let cells = self.empty.bits().word(row * stride) & ((1 << columns) - 1);
            if self.is_left {
                cells.cells().for_each(|column| lines[column] |= 1 << row);
            } else {
                lines[row] = cells;
            }
        }
        out.read(&lines[..if self.is_left { columns } else { rows }], |size| size / 2)
    }

    #[inline(always)]
    fn has_winner<V: Lanes>(&self, grid: &Grid<W>, moves: V, lanes: u32, needed: i32) -> bool {
        let (grid, empty) = (&grid.spread(), self.after(moves));
        let lead = if self.is_left { Lines::<_, true>(grid).lead(empty) } else { Lines::<_, false>(grid).lead(empty) };
        lead.is_above(V::of(needed - 1)).chosen() & lanes != 0
    }

    #[inline(always)]
    fn features<V: Lanes>(&self, grid: &Grid<W>, moves: V, out: &mut impl Features<V>) {
        let (grid, empty) = (&grid.spread(), self.after(moves));
        if self.is_left {
            features(Lines::<_, true>(grid), empty, out);
            features(Lines::<_, false>(grid), empty, out);
        } else {
            features(Lines::<_, false>(grid), empty, out);
            features(Lines::<_, true>(grid), empty, out);
        }
    }

    #[inline(always)]
    fn play(&self, grid: &Grid<W>, code: u64, after: &mut Self) -> W {
        let covered = W::at(cell_of(Word(code), 0)) | W::at(cell_of(Word(code), 1));
        let empty = self.empty - covered;
        *after = Self { empty: empty & grid.beside(empty), is_left: !self.is_left };
        grid.beside(covered) & after.empty
    }

    #[inline(always)]
    fn grown(&self, grid: &Grid<W>, piece: W) -> W {
        piece | (grid.beside(piece) & self.empty)
    }

    #[inline(always)]
    fn remove(&mut self, cells: W) {
        self.empty = self.empty - cells;
    }
}
