//! Domineering for the in-place search.

use super::counting::Lines;
use super::cuts::{Cutter, MOST_LINES, Strands};
use super::{Domineering, Region};
use crate::base::halt::Step;
use crate::error::Result;
use crate::rules::grid::{Bits, GridRules, NORTH, Shape, WEST};
use crate::rules::kernel::{
    Bench, Case, Favour, Features, InPlace, Judged, Lanewise, Moves, Piece, Taste, Verdict, Weights, cell_of, keyed,
    tuned_members,
};
use crate::rules::key::hash;
use crate::rules::lanes::{Grid, Lanes, Plane, Width, Word};
use crate::rules::parts::Parts;
use crate::rules::rated::PASS;
use crate::value::Player;

/// A smaller or narrower region recurs, and is better learned.
const LEAST_CELLS: u32 = 20;
const LEAST_ROWS: usize = 3;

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

pub(super) const TASTE: Taste = Taste {
    name: "domineering in place 2",
    piece_cells: 8,
    judged: Judged::Last,
    favours: Some([Favour { most: 64, memory: 8 }, Favour { most: 96, memory: 3 }]),
    weights: &Weights { cells: [0, 1], rows: [&RATING, &RATING] },
    ..Taste::PLAIN
};

impl<W: Width> Position<W> {
    /// A part, unless it is better left to the general search.
    pub fn read(grid: &Grid<W>, part: &[u64], mover: Player, is_eager: bool) -> Option<Self> {
        let empty = W::of(*Region::<W::Bits>::read(part).support());
        (is_eager || empty.len() >= LEAST_CELLS && grid.shape.rows >= LEAST_ROWS)
            .then_some(Self { empty, is_left: mover == Player::Left })
    }

    /// Those that he cannot block.
    #[inline(always)]
    fn safe_dominoes(&self, grid: &Grid<W>) -> W {
        let exposed = if self.is_left { grid.flanks(self.empty, WEST) } else { grid.flanks(self.empty, NORTH) };
        self.dominoes(grid, self.empty - exposed)
    }

    /// Reads the strands for a cut in which he is Left, unless they are too many. Her dominoes lie along the lines.
    pub(super) fn strands(&self, grid: &Grid<W>, out: &mut Strands) -> bool {
        let (Shape { rows, columns, stride }, mut lines) = (grid.shape, [0; MOST_LINES]);
        for row in 0..rows {
            let cells = self.empty.bits().word(row * stride) & ((1 << columns) - 1);
            if self.is_left {
                cells.cells().for_each(|column| lines[column] |= 1 << row);
            } else {
                lines[row] = cells;
            }
        }
        out.read(&lines[..if self.is_left { columns } else { rows }])
    }
}

impl<W: Width> Lanewise<W> for Position<W> {
    #[inline(always)]
    fn moves<V: Lanes>(&self, grid: &Grid<W>, out: &mut Moves) {
        (self.dominoes(grid, self.empty) - self.safe_dominoes(grid)).each(|first| out.push(self.code(grid, first)));
    }

    #[inline(always)]
    fn winner<V: Lanes>(&self, grid: &Grid<W>, moves: V, lanes: u32, needed: i32) -> Option<u32> {
        let (grid, empty) = (&grid.spread(), self.after(moves));
        let lead = if self.is_left { Lines::<_, true>(grid).lead(empty) } else { Lines::<_, false>(grid).lead(empty) };
        (lead.is_above(V::of(needed - 1)).chosen() & lanes != 0).then_some(PASS)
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
}

impl<W: Width> InPlace for Position<W> {
    type Notes = Option<Box<Cutter>>;

    tuned_members!();

    fn write(&self, grid: &Grid<W>, cells: W, out: &mut Parts) -> Result<()> {
        Domineering::add(Region::new(grid.shape, [cells.bits()]), out)
    }

    #[inline(always)]
    fn cells(&self) -> W {
        self.empty
    }

    #[inline(always)]
    fn key(&self, grid: &Grid<W>, piece: Option<W>, seed: u64) -> u128 {
        let (cells, offset) = keyed(grid, self.cells(), piece);
        hash([cells], offset, &[self.is_left.into()], seed)
    }

    #[inline(always)]
    fn play(&self, grid: &Grid<W>, code: u32, after: &mut Self) -> W {
        let covered = W::at(cell_of(Word(code.into()), 0)) | W::at(cell_of(Word(code.into()), 1));
        let empty = self.empty - covered;
        *after = Self { empty: empty & grid.beside(empty), is_left: !self.is_left };
        grid.beside(covered) & after.empty
    }

    #[inline(always)]
    fn remove(&mut self, cells: W) {
        self.empty = self.empty - cells;
    }

    /// A safe domino costs her a move, since she could keep its two cells to herself.
    #[inline(always)]
    fn slow_moves(&self, grid: &Grid<W>) -> impl Iterator<Item = u32> + use<W> {
        let (origin, mut firsts) = (self.code(grid, 0) as u32, self.safe_dominoes(grid));
        std::iter::from_fn(move || {
            let first = firsts.any().then(|| firsts.bits().first() as u32)?;
            firsts = firsts.without_first();
            Some(origin + 0x101 * first)
        })
    }

    #[inline(always)]
    fn piece(&self, grid: &Grid<W>, cell: W, most: u32) -> (W, Piece) {
        Piece::grown(cell, |piece| piece | (grid.beside(piece) & self.empty), |piece| Piece::by_size(piece, most))
    }

    /// By his best cut.
    fn judge(&self, grid: &Grid<W>, notes: &mut Self::Notes, case: Case, bench: &mut impl Bench) -> Step<Verdict> {
        let cutter = notes.get_or_insert_with(|| Cutter::new(bench));
        if self.strands(grid, &mut cutter.strands) { cutter.judge(case, bench, &mut |_| {}) } else { Ok(Verdict::OPEN) }
    }
}
