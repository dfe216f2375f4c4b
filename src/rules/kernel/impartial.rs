//! What an impartial ruleset supplies for the in-place search of one large part.

use crate::error::Result;
use crate::rules::lanes::{Grid, Plane, Width};
use crate::rules::parts::Parts;

/// How many kinds of cell a game may tell apart.
pub(crate) const KINDS: usize = 128;

/// An impartial game whose position is one set of cells, on a board with a spare column. Moving, turning or mirroring a
/// position keeps its value.
pub(crate) trait ImpartialInPlace {
    /// Seeds the keys. Stored tables depend on it.
    const ENCODING: &str;
    /// The weights of the network that guesses values. `docs/development.md` says how to fit them.
    const NETWORK: &[u8];

    /// Adds a position to `out`.
    fn write<W: Width>(grid: &Grid<W>, cells: W, out: &mut Parts) -> Result<()>;

    /// Calls `out` with what each move leaves: at most twice for each cell.
    fn options<W: Width>(grid: &Grid<W>, cells: W, out: impl FnMut(W));

    /// A connected piece, other cells and a nimber, whose sum has the value of `cells`. The piece is empty only if the
    /// other cells are none.
    fn first_piece<P: Plane>(grid: &Grid<P>, cells: P) -> (P, P, P::Lanes);

    /// Whether a piece that the half turn maps to itself is plainly worth 0.
    fn is_mirror_win<W: Width>(grid: &Grid<W>, piece: W) -> bool;

    /// A guess at the nodes in a search of a piece, in hundredths of a doubling.
    fn difficulty<W: Width>(grid: &Grid<W>, piece: W) -> i32;

    /// Gives each cell of a piece a kind, by what lies around it. Only its remainder by [`KINDS`] counts.
    fn kinds<W: Width>(grid: &Grid<W>, piece: W) -> [u8; 128];
}

/// Whoever wants a part as the cells of its [`ImpartialInPlace`] game.
pub(crate) trait ImpartialVisitor {
    type Output;

    fn visit<W: Width, G: ImpartialInPlace>(self, grid: Grid<W>, cells: W) -> Self::Output;
}
