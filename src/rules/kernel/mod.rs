//! What a game supplies for the in-place search of one large part. "She" is the player to move.
//!
//! A plain game has it from its rules, through [`Plain`]. A tuned one rates its moves a vector at a time, and may judge
//! positions by knowledge of its own.

pub(crate) mod impartial;
mod judge;
pub(crate) mod look;
mod plain;
pub(crate) mod provable;
mod survey;
mod taste;
pub(crate) mod whole;

pub(crate) use judge::{Bench, Case, Reason, Ruling, Summands, Tally, Tick, Verdict};
pub(crate) use plain::{Plain, PlainGame, borrow, owned};
pub(crate) use survey::{Features, Lanewise, Moves, Rating, Survey, cell_of, rate};
pub(crate) use taste::{Favour, Judged, MOST_FEATURES, Row, Taste, Weights};
use xxhash_rust::xxh3::xxh3_64;

use super::lanes::{Grid, Width};
use super::parts::Parts;
use crate::base::halt::Step;
use crate::error::Result;
use crate::value::Player;

/// A position that fits a few machine words.
pub(crate) trait InPlace: Clone + Default {
    type Cells: Width;
    /// What stays the same during a search.
    type Ground;
    /// What [`InPlace::judge`] keeps from one position to the next.
    type Notes: Default + Send + 'static;

    /// Whether its taste has [`Judged::Last`]. No code for that is made for the other games.
    const HAS_DEAR_VERDICTS: bool = false;

    fn taste(ground: &Self::Ground) -> Taste;

    fn mover(&self) -> Player;

    /// The cells that matter.
    fn cells(&self) -> Self::Cells;

    /// At most 128. Positions of one level take about as long to search.
    #[inline(always)]
    fn level(&self) -> u32 {
        self.cells().len()
    }

    /// Equal for equal positions with the same player to move: on all the cells, or else on one `piece`, wherever that
    /// lies. Stored tables depend on it, so a change takes a new [`Taste::seed`].
    fn key(&self, ground: &Self::Ground, piece: Option<Self::Cells>, seed: u64) -> u128;

    /// Adds the position on these `cells`, which are whole pieces, to `out`.
    fn write(&self, ground: &Self::Ground, cells: Self::Cells, out: &mut Parts) -> Result<()>;

    /// Lists and rates her moves, unless one is seen to win: then it returns that, or [`PASS`](super::PASS) if the game
    /// does not say which it is. It also returns how many moves there are. A dominated move may be left out.
    fn survey(&self, ground: &mut Self::Ground, survey: Survey) -> (Option<u32>, usize);

    /// Hears that the first of these moves was tried first and has failed, and that the second has won.
    #[inline(always)]
    fn note_miss(&self, _: &mut Self::Ground, _codes: [u32; 2]) {}

    /// Her moves that a survey leaves out. They are *slow*: each costs her at least a whole move.
    #[inline(always)]
    fn slow_moves(&self, _: &Self::Ground) -> impl Iterator<Item = u32> + use<Self> {
        std::iter::empty()
    }

    /// Whether a move from some other position is one of hers here. Only [`Taste::has_killers`] needs it.
    fn is_legal(&self, _: &Self::Ground, _code: u32) -> bool {
        false
    }

    /// Makes a move or passes. Returns some cells, at least one in each small piece that has changed.
    fn play(&self, ground: &Self::Ground, code: u32, after: &mut Self) -> Self::Cells;

    /// The piece of a cell, or some of it if it has over `most` cells.
    fn piece(&self, ground: &Self::Ground, cell: Self::Cells, most: u32) -> (Self::Cells, Piece);

    /// Takes whole pieces off the board.
    fn remove(&mut self, cells: Self::Cells);

    /// What the game knows of the position without the kernel's search.
    #[inline(always)]
    fn judge(&self, _: &Self::Ground, _: &mut Self::Notes, _: Case, _: &mut impl Bench) -> Step<Verdict> {
        Ok(Verdict::OPEN)
    }
}

/// The members of [`InPlace`] that are the same for all tuned games. Each has a width `W`, a field `is_left` and a `TASTE`.
macro_rules! tuned_members {
    () => {
        type Cells = W;
        type Ground = Grid<W>;

        const HAS_DEAR_VERDICTS: bool = matches!(TASTE.judged, $crate::rules::kernel::Judged::Last);

        fn taste(grid: &Grid<W>) -> Taste {
            Taste { seed: $crate::rules::kernel::seed(TASTE.name, grid), ..TASTE }
        }

        #[inline(always)]
        fn survey(&self, grid: &mut Grid<W>, survey: $crate::rules::kernel::Survey) -> (Option<u32>, usize) {
            survey.of(grid, self)
        }

        #[inline(always)]
        fn mover(&self) -> Player {
            if self.is_left { Player::Left } else { Player::Right }
        }
    };
}
pub(crate) use tuned_members;

/// What to do with a piece.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Piece {
    /// It stays on the board.
    Large,
    /// It is worth learning.
    Small,
    /// It is plainly worth 0.
    Dead,
}

impl Piece {
    /// [`InPlace::piece`], given what depends directly on some cells. `sort` says what a set is if it is a whole piece.
    #[inline(always)]
    pub fn grown<W: Width>(mut piece: W, grow: impl Fn(W) -> W, sort: impl Fn(W) -> Self) -> (W, Self) {
        loop {
            let kind = sort(piece);
            let grown = if kind == Self::Large { piece } else { grow(piece) };
            if !(grown - std::mem::replace(&mut piece, grown)).any() {
                return (piece, kind);
            }
        }
    }

    #[inline(always)]
    pub fn by_size<W: Width>(piece: W, most: u32) -> Self {
        if piece.len() <= most { Self::Small } else { Self::Large }
    }
}

/// Whoever wants a part as its game's [`InPlace`] position.
pub(crate) trait Visitor {
    type Output;

    fn visit<G: InPlace>(self, ground: G::Ground, position: G) -> Self::Output;
}

/// A [`Taste::seed`]. Cell numbers mean something only on boards of one stride.
pub(crate) fn seed<W: Width>(encoding: &str, grid: &Grid<W>) -> u64 {
    xxh3_64(format!("{encoding} {} {}", W::WORDS, grid.shape.stride).as_bytes())
}

/// The cells of [`InPlace::key`], and what to take from their numbers.
#[inline(always)]
pub(crate) fn keyed<W: Width>(grid: &Grid<W>, all: W, piece: Option<W>) -> (W, u32) {
    piece.map_or((all, 0), |piece| (piece, grid.offset_of(piece)))
}
