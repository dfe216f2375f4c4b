//! Cram for the in-place search, with the reductions of [`cram`](super::cram).

use super::{Domineering, Region};
use crate::error::Result;
use crate::rules::grid::{Bits, EAST, GridRules, NORTH, ROOK, SOUTH, Shape, WEST, opposite, shape_of};
use crate::rules::impartial_in_place::ImpartialInPlace;
use crate::rules::in_place::{Features, least};
use crate::rules::lanes::{Grid, Plane, Width};
use crate::rules::parts::Parts;

pub(crate) struct Cram;

/// A smaller region is as quick in the general search.
const LEAST_CELLS: u32 = least(14);

impl Cram {
    /// The board for a part: its own, with a spare column, and with rows of a byte if they fit.
    pub fn shape(Shape { rows, columns, .. }: Shape) -> Shape {
        Shape { rows, columns, stride: (columns + 1).max(8) }
    }

    /// The cells of a part on that board.
    pub fn read<W: Width>(grid: &Grid<W>, part: &[u64]) -> Option<W> {
        // A part's cells are the words after its shape.
        let (mut cells, stride) = (W::none(), shape_of(part).stride);
        let own = part[1..].iter().enumerate().flat_map(|(at, word)| word.cells().map(move |cell| 64 * at + cell));
        own.for_each(|cell| cells = cells | W::cell((cell / stride * grid.shape.stride + cell % stride) as u64));
        (cells.len() >= LEAST_CELLS).then_some(cells)
    }
}

impl ImpartialInPlace for Cram {
    const ENCODING: &str = "cram in place";
    /// Cells, dominoes, 2×2 squares and leaves. The weights were fitted to the node counts of small boards.
    const WEIGHTS: &[i32] = &[40, 7, -5, 3];

    fn write<W: Width>(grid: &Grid<W>, cells: W, out: &mut Parts) -> Result<()> {
        Domineering::add(Region::new(grid.shape, [cells.bits()]), out)
    }

    #[inline(always)]
    fn options<W: Width>(grid: &Grid<W>, cells: W, mut out: impl FnMut(W)) {
        let (mut across, mut down) = (cells & cells.lowered(1), cells & cells.lowered(grid.stride()));
        while across.any() {
            out(cells - across.only_first() - across.only_first().raised(1));
            across = across.without_first();
        }
        while down.any() {
            out(cells - down.only_first() - down.only_first().raised(grid.stride()));
            down = down.without_first();
        }
    }

    #[inline(always)]
    fn first_piece<P: Plane>(grid: &Grid<P>, cells: P) -> [P; 2] {
        // One leaf serves a hub as well as several, and as well as any cell that has only hubs around it.
        let [one, two, _] = grid.touched(cells);
        let (leaves, mut hubs, mut kept) = ((cells & one) - two, P::none(), P::none());
        for direction in ROOK {
            let new = (grid.shift(leaves, direction) & cells) - hubs;
            (kept, hubs) = (kept | grid.shift(new, opposite(direction)), hubs | new);
        }
        let cells = (grid.beside(cells - hubs) & cells) | hubs | kept;

        // If two diagonal cells of a 2×2 square have no neighbour outside it, its horizontal edges may be ignored.
        let (north, east) = (cells & grid.shift(cells, SOUTH), cells & grid.shift(cells, WEST));
        let (south, west) = (cells & grid.shift(cells, NORTH), cells & grid.shift(cells, EAST));
        let falling = ((south & east) - north - west) & grid.shift((north & west) - south - east, (-1, -1));
        let rising = grid.shift((south & west) - north - east, WEST) & grid.shift((north & east) - south - west, NORTH);
        let edges = east - (falling | rising) - grid.shift(falling | rising, SOUTH);
        let mut piece = cells.only_first();
        loop {
            let before = piece;
            for _ in 0..3 {
                piece = piece | (piece & edges).raised(1) | (piece.lowered(1) & edges);
                piece = piece | (grid.flanks(piece, SOUTH) & cells);
            }
            if !(piece - before).any() {
                return [piece, cells - piece];
            }
        }
    }

    #[inline(always)]
    fn plain_value<W: Width>(grid: &Grid<W>, piece: W, is_centred: bool) -> Option<u32> {
        let size = piece.len();
        if size < 4 {
            return Some(size / 2);
        }
        // If the half turn fixes the piece but none of its cells and dominoes, the second player answers each move with
        // its image. The turn maps cell c to `ends` − c.
        let ends = (piece.bits().first() + piece.bits().last()) as u32;
        let is_fixed = |length: u32| {
            ends >= length && (ends - length).is_multiple_of(2) && piece.bits().has((ends - length) as usize / 2)
        };
        (is_centred && ![0, 1, grid.stride()].into_iter().any(is_fixed)).then_some(0)
    }

    #[inline(always)]
    fn features<P: Plane>(grid: &Grid<P>, piece: P, out: &mut impl Features<P::Lanes>) {
        let (across, down) = (piece & grid.shift(piece, EAST), piece & grid.shift(piece, SOUTH));
        out.add(piece.size());
        out.add(across.size() + down.size());
        out.add((across & grid.shift(across, SOUTH)).size());
        out.add((piece - grid.touched(piece)[1]).size());
    }
}
