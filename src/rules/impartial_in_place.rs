//! What an impartial ruleset supplies for the in-place search of one large part.

use super::in_place::Features;
use super::lanes::{Grid, Plane, Width};
use super::parts::Parts;
use crate::error::Result;

/// An impartial game whose position is one set of cells, on a board with a spare column. Moving, turning or mirroring a
/// position keeps its value.
pub(crate) trait ImpartialInPlace {
    /// As [`InPlace::ENCODING`](super::in_place::InPlace::ENCODING).
    const ENCODING: &str;
    /// How much dearer each of the [`ImpartialInPlace::features`] makes a part to search.
    const WEIGHTS: &[i32];

    /// Adds a position to `out`.
    fn write<W: Width>(grid: &Grid<W>, cells: W, out: &mut Parts) -> Result<()>;

    /// Calls `out` with what each move leaves.
    fn options<W: Width>(grid: &Grid<W>, cells: W, out: impl FnMut(W));

    /// A connected piece, and other cells, whose sum has the value of `cells`.
    fn first_piece<P: Plane>(grid: &Grid<P>, cells: P) -> [P; 2];

    /// The value of a piece if that takes no search. It `is_centred` if the half turn maps it to itself.
    fn plain_value<W: Width>(grid: &Grid<W>, piece: W, is_centred: bool) -> Option<u32>;

    /// Counts what orders the options.
    fn features<P: Plane>(grid: &Grid<P>, piece: P, out: &mut impl Features<P::Lanes>);
}

/// Whoever wants a part as the cells of its [`ImpartialInPlace`] game.
pub(crate) trait ImpartialVisitor {
    type Output;

    fn visit<W: Width, G: ImpartialInPlace>(self, grid: Grid<W>, cells: W) -> Self::Output;
}
