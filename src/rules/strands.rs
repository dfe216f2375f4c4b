//! What a ruleset supplies for cutting a board into tiles.
//!
//! Left is the player for whom the board is cut. A *strand* is a run of cells in one line, such that each move of Right's
//! lies in one strand. A *tile* is a connected set of whole strands. If Left gives up her moves that join two tiles, the
//! board is the sum of its tiles, and that sum is no better for her (the one-hand-tied principle).

use super::in_place::scrambled;
use crate::value::Player;

/// Cells in a frame of [`TILE_LINES`] lines of [`STRIDE`] bits, of which the last is never used.
pub(crate) type Tile = u128;

pub(crate) const STRIDE: u32 = 16;
const TILE_LINES: usize = 6;
pub(crate) const TILE_BITS: u32 = STRIDE * TILE_LINES as u32;

/// The most lines of a board, and the most strands.
pub(crate) const MOST_LINES: usize = 64;

/// The rules of a game on tiles.
pub(crate) struct Tiling {
    /// Not 0, below 2^[`TILE_BITS`], and equal only for equal games.
    pub name: fn(Tile) -> Tile,
    /// Appends what each move of each player leaves, as one fragment or more.
    pub fragments: fn(Tile, &mut Vec<Fragment>),
}

/// A smaller tile, or no cells.
#[derive(Clone, Copy)]
pub(crate) struct Fragment {
    pub cells: Tile,
    pub name: Tile,
    /// For the last fragment of a move, who made it.
    pub ends_move_of: Option<Player>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Strand {
    /// The keys of a set of strands add up to one for the set.
    pub key: u64,
    /// A bit for each.
    pub neighbours: u64,
    pub size: u16,
    /// Alone, it is worth so many free moves to Right.
    pub moves: u8,
    pub line: u8,
    start: u8,
}

impl Strand {
    #[inline(always)]
    fn cells(&self) -> u64 {
        (u64::MAX >> (64 - self.size)) << self.start
    }
}

/// The strands of a board, in the order of a sweep along it.
pub(crate) struct Strands {
    strands: [Strand; MOST_LINES],
    count: usize,
}

impl Default for Strands {
    fn default() -> Self {
        Self { strands: [Strand::default(); MOST_LINES], count: 0 }
    }
}

impl Strands {
    /// Takes the runs of cells in these lines, unless they are too many. `moves` is what a run of some size is worth.
    #[inline(always)]
    pub fn read(&mut self, lines: &[u64], moves: impl Fn(u32) -> u32) -> bool {
        self.count = 0;
        for (line, mut cells) in (0..).zip(lines.iter().copied()) {
            while cells != 0 {
                let (start, size) = (cells.trailing_zeros(), (cells >> cells.trailing_zeros()).trailing_ones());
                let Some(strand) = self.strands.get_mut(self.count) else { return false };
                let key = scrambled(u128::from(line) << 16 | u128::from(start << 8 | size)) as u64;
                *strand = Strand {
                    key,
                    neighbours: 0,
                    size: size as u16,
                    moves: moves(size) as u8,
                    line,
                    start: start as u8,
                };
                (self.count, cells) = (self.count + 1, cells & cells.wrapping_add(1 << start));
            }
        }
        // A wide board is swept along its lines, so that few strands are half decided at a time.
        if lines.iter().any(|line| line.unbounded_shr(2 * lines.len() as u32 + 4) != 0) {
            self.strands[..self.count].sort_by_key(|strand| strand.start);
        }
        self.link();
        true
    }

    fn link(&mut self) {
        let mut in_line = [0u64; MOST_LINES + 1];
        (0..self.count).for_each(|at| in_line[usize::from(self.strands[at].line) + 1] |= 1 << at);
        for at in 0..self.count {
            let (cells, mut before) = (self.strands[at].cells(), in_line[usize::from(self.strands[at].line)]);
            while before != 0 {
                let other = before.trailing_zeros() as usize;
                let touches = u64::from(self.strands[other].cells() & cells != 0);
                self.strands[at].neighbours |= touches << other;
                self.strands[other].neighbours |= touches << at;
                before &= before - 1;
            }
        }
    }

    pub fn len(&self) -> usize {
        self.count
    }

    pub fn all(&self) -> u64 {
        u64::MAX.unbounded_shr(64 - self.count as u32)
    }

    #[inline(always)]
    pub fn first(&self, strands: u64) -> &Strand {
        &self.strands[strands.trailing_zeros() as usize % MOST_LINES]
    }

    /// The cells of some strands, if they fit a frame.
    #[inline]
    pub fn tile(&self, strands: u64) -> Option<Tile> {
        let each = || {
            std::iter::successors(Some(strands), |&set| Some(set & (set - 1)).filter(|&set| set != 0))
                .map(|set| self.first(set))
        };
        let (mut top, mut bottom, mut columns) = (u8::MAX, 0, 0);
        each().for_each(|it| (top, bottom, columns) = (top.min(it.line), bottom.max(it.line), columns | it.cells()));
        let left = columns.trailing_zeros();
        let placed = |strand: &Strand| Tile::from(strand.cells() >> left) << (STRIDE * u32::from(strand.line - top));
        (usize::from(bottom - top) < TILE_LINES && columns >> left >> (STRIDE - 1) == 0)
            .then(|| each().map(placed).sum())
    }
}
