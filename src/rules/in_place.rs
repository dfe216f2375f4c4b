//! What a ruleset supplies for the in-place search of one large part.

use super::grid::Bits;
use super::lanes::{Grid, Instructions, Lanes, MOST_LANES, Width};
use super::parts::Parts;
use super::strands::{Strands, Tiling};
use crate::error::Result;
use crate::value::Player;

/// The code of no move at all: each byte of a code is a cell, and none of these is on a board.
pub(crate) const PASS: u64 = 0xFF_FFFF;

/// The most features of a position.
pub(crate) const MOST_FEATURES: usize = 32;

/// The least size of a part that is searched in place. The unit tests search every part so, as the referee needs small ones.
pub(crate) const fn least(size: u32) -> u32 {
    if cfg!(test) { 2 } else { size }
}

/// A position of one game on a fixed board, with a player to move: "she". It fits a few machine words.
pub(crate) trait InPlace<W: Width>: Clone + Default {
    /// Seeds the keys. Stored tables depend on it, so a change in [`InPlace::key`] takes a new one.
    const ENCODING: &str;
    /// Whether the game is all-small, so that the rest of a sum is measured in ups and not in numbers.
    const ALL_SMALL: bool = false;
    /// A piece of up to so many cells is worth taking off the board.
    const PIECE_CELLS: u32;
    /// After each of these amounts of work it may have a cell more, as a long search has time to learn more values.
    const LARGER_PIECES: &[u64] = &[];
    /// If the game has [`InPlace::strands`], its rules on tiles.
    const TILING: Option<&Tiling> = None;
    /// Whether the game has [`InPlace::winner`], [`InPlace::is_legal`] and [`InPlace::is_lost`] of its own.
    const HAS_KILLERS: bool = false;
    /// The bonus for a move that has won lately, if that pays: at any depth, and at the same one.
    const FAVOURS: Option<[Favour; 2]> = None;
    /// Up to so many cells, [`InPlace::play_out`] is worth asking.
    const ENDGAME_CELLS: u32 = 0;
    const WEIGHTS: &Weights;

    /// A part, unless it is better left to the general search.
    fn read(grid: &Grid<W>, part: &[u64], mover: Player) -> Option<Self>;

    /// Adds the position on these `cells`, which are whole pieces, to `out`.
    fn write(&self, grid: &Grid<W>, cells: W, out: &mut Parts) -> Result<()>;

    fn mover(&self) -> Player;

    /// The cells that matter.
    fn cells(&self) -> W;

    /// Equal for equal positions on these `cells`, which are whole pieces, with the same player to move, once each cell's
    /// number is less by `offset`.
    fn key(&self, cells: W, offset: u32, seed: u64) -> u128;

    /// Lists her moves. One that is dominated by a listed one may be left out.
    fn moves<V: Lanes>(&self, grid: &Grid<W>, out: &mut Moves);

    /// Her other moves, each as a cell. They are *slow*: each costs her at least a whole move.
    #[inline(always)]
    fn slow_moves(&self, _grid: &Grid<W>) -> W {
        W::none()
    }

    /// The code of one of those.
    fn slow_move(&self, _grid: &Grid<W>, cell: W) -> u32 {
        cell.bits().first() as u32
    }

    /// Reads the strands for a cut in which he is Left, unless they are too many.
    fn strands(&self, _grid: &Grid<W>, _out: &mut Strands) -> bool {
        false
    }

    /// Whether one of the `moves` whose bit is in `lanes` leaves the board proved to be worth at least `needed` free moves
    /// to her.
    fn has_winner<V: Lanes>(&self, grid: &Grid<W>, moves: V, lanes: u32, needed: i32) -> bool;

    /// The first such move, or [`PASS`] if the game does not say which it is.
    #[inline(always)]
    fn winner<V: Lanes>(&self, grid: &Grid<W>, moves: V, lanes: u32, needed: i32) -> Option<u32> {
        self.has_winner(grid, moves, lanes, needed).then_some(PASS as u32)
    }

    /// Whether a move from some other position is one of hers here.
    fn is_legal(&self, _grid: &Grid<W>, _code: u32) -> bool {
        false
    }

    /// Whether the board is proved to be worth at least `needed` free moves to him. It may count with more care than
    /// [`InPlace::has_winner`] can afford for every move.
    fn is_lost(&self, _grid: &Grid<W>, _needed: i32) -> bool {
        false
    }

    /// Counts what orders the `moves`, in the position after each.
    fn features<V: Lanes>(&self, grid: &Grid<W>, moves: V, out: &mut impl Features<V>);

    /// Whether she wins by starting with a `tally` besides, if a search of the game's own tells; and how many positions
    /// that searched.
    fn play_out(&self, _: &Grid<W>, _tally: Tally, _: Instructions, _: &mut impl Memo) -> (Option<bool>, u64) {
        (None, 0)
    }

    /// What orders the moves of that search: the features after a move, or after taking the star if there is no `code`.
    #[cfg(test)]
    fn endgame_features(&self, _: &Grid<W>, _tally: Tally, _code: Option<u32>) -> Vec<f32> {
        Vec::new()
    }

    /// Makes a move or passes. Returns some cells, at least one in each small piece that has changed.
    fn play(&self, grid: &Grid<W>, code: u64, after: &mut Self) -> W;

    /// The cells of `piece`, and all that depend on them directly.
    fn grown(&self, grid: &Grid<W>, piece: W) -> W;

    /// Whether a piece that has grown so far may still be worth taking off the board.
    #[inline(always)]
    fn is_small(&self, piece: W) -> bool {
        piece.len() <= Self::PIECE_CELLS
    }

    /// Whether a piece is plainly worth 0.
    #[inline(always)]
    fn is_dead(&self, _piece: W) -> bool {
        false
    }

    /// Takes whole pieces off the board.
    fn remove(&mut self, cells: W);
}

/// Whoever wants a part as its game's [`InPlace`] position.
pub(crate) trait Visitor {
    type Output;

    fn visit<W: Width, G: InPlace<W>>(self, grid: Grid<W>, position: &G) -> Self::Output;
}

/// Takes the features of some positions, one after the other.
pub(crate) trait Features<V> {
    fn add(&mut self, feature: V);
}

/// What each feature is worth to the player who has just moved. The first is 1 for a move in the rest of the sum, the
/// second is what that move gains in sixteenths, and the game's own follow. `docs/development.md` says how to fit them.
pub(crate) struct Weights {
    /// The sizes of board for the two rows. Between them, weights change evenly.
    pub cells: [i32; 2],
    pub rows: [&'static [i32]; 2],
}

/// A list of move codes that can be read a whole vector at a time.
#[derive(Default)]
pub(crate) struct Moves(Vec<u64>);

impl Moves {
    #[inline(always)]
    pub fn push(&mut self, code: u64) {
        self.0.push(code);
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.0.clear();
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The codes, and then passes to fill the last vector.
    #[inline(always)]
    pub fn padded(&mut self) -> &[u64] {
        self.0.extend_from_slice(&[PASS; MOST_LANES]);
        &self.0
    }
}

/// The cell in the byte at `index` of each code.
#[inline(always)]
pub(crate) fn cell_of<V: Lanes>(codes: V, index: u32) -> V {
    codes.down(8 * index) & V::of(0xFF)
}

/// A bonus for the moves that have won lately, kept as a running mean for each.
///
/// Moves commute. If she answers two moves of his in the same way, then his two orders of playing both meet in the table.
/// So it pays to keep to the same moves, even where another would win somewhat faster.
#[derive(Clone, Copy)]
pub(crate) struct Favour {
    /// The rating that a move gains if it always wins.
    pub most: u16,
    /// The mean is over about two to this power of the latest wins.
    pub memory: u32,
}

impl Favour {
    /// A mean has so many more bits than a rating.
    pub const BITS: u32 = 5;

    /// What a win adds to a mean.
    #[inline(always)]
    pub const fn gain(self) -> u16 {
        self.most << Self::BITS >> self.memory
    }
}

/// Her free moves, or his if that is negative, and perhaps a star.
#[derive(Clone, Copy)]
pub(crate) struct Tally {
    pub spare: i16,
    pub has_star: bool,
}

/// Where the search of an endgame keeps its results. A position is a key and the `spare` moves of the player to move.
pub(crate) trait Memo {
    /// How much a move has won lately: see [`Favour`].
    fn favour(&mut self, player: Player, code: u32) -> &mut u16;

    /// Starts to fetch what is known of a position of this size.
    fn expect(&mut self, key: u128, size: u32);

    /// Whether she wins by starting, if that is known.
    fn recall(&mut self, key: u128, size: u32, spare: i16) -> Option<bool>;

    /// Keeps a result that took so many positions.
    fn keep(&mut self, key: u128, size: u32, spare: i16, wins: bool, searched: u64);
}
