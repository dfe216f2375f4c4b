//! Bitboards for the search: one statement of a game's rules serves boards of every size.

mod bits;
mod flat;
mod frame;
mod normal_form;
mod picture;
mod shape;

use std::marker::PhantomData;
use std::ops::Range;

pub(crate) use bits::{Bits, Bitset, Wide, by_width};
pub(crate) use flat::{Narrow, narrowed, suits};
pub(crate) use frame::Frame;
pub(crate) use normal_form::{shape as shape_of, words_in_plane};
pub(crate) use picture::{Picture, Planes};
pub(crate) use shape::{Direction, EAST, HEXAGONAL, NORTH, QUEEN, ROOK, SOUTH, Shape, WEST, opposite, turned};

use super::flat::Laid;
use super::mobility::Intake;
use super::parts::{Appraisal, Candidate, Mode, ONE_MOVE, PartRules, Parts, RulesRef, Traits};
use super::ply::{Ply, for_player};
use super::position::MoveCode;
use crate::error::Result;
use crate::value::Player;

/// The ways to turn a board that keep its game, or negate it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Symmetry {
    /// All eight keep it. Exchanging the colours negates it.
    Square,
    /// The mirrors and the half turn keep it. The other four negate it.
    Crosswise,
    /// The half turn and the two transpositions keep it. Exchanging the colours negates it.
    Hexagonal,
}

/// The rules of a game on [`Picture`]s. [`rules`] makes [`PartRules`] of them.
pub(crate) trait GridRules: Sized + 'static {
    /// See [`PartRules::name`].
    const ENCODING: &str;
    const SYMMETRY: Symmetry = Symmetry::Square;
    /// The steps that connect a region.
    const STEPS: &[Direction] = &ROOK;
    /// Whether [`Picture::tag`] is used.
    const TAGGED: bool = false;
    const ALL_SMALL: bool = false;
    /// Whether each part has one row, so that no code is needed to search it in place.
    const IS_STRIP: bool = false;
    /// Whether each move reads and changes only an unbroken run of cells in one row or column.
    const IS_STRAIGHT: bool = false;
    /// Whether a board soon falls into pieces that recur. The general search then finds nim values sooner.
    const CRUMBLES: bool = false;
    const TRAITS: Traits = Traits::PLAIN;

    /// The first plane holds every cell that matters, and the others are subsets of it.
    type Planes<B: Bits>: Planes<B>;

    /// Exchanges the colours, by default as the second and third planes. Unused if crosswise.
    #[inline]
    fn swap_colours<B: Bits>(planes: &mut Self::Planes<B>, _tag: &mut u64) {
        planes.as_mut().swap(1, 2);
    }

    /// Puts planes whose order does not matter in a fixed one.
    #[inline]
    fn sort<B: Bits>(_planes: &mut Self::Planes<B>, _tag: u64) {}

    /// Appends every legal move, in MCGS's order.
    fn moves<B: Bits>(picture: &Picture<Self, B>, player: Player, out: &mut Vec<Candidate>) -> Result<()>;

    /// The same, but of moves that lead to one position some may be left out.
    #[inline]
    fn distinct_moves<B: Bits>(picture: &Picture<Self, B>, player: Player, out: &mut Vec<Candidate>) -> Result<()> {
        Self::moves(picture, player, out)
    }

    /// Appends the moves for the general search, by default the distinct ones with hints from [`GridRules::rating`].
    #[inline]
    fn candidates<B: Bits>(
        picture: &Picture<Self, B>,
        player: Player,
        mode: Mode,
        out: &mut Vec<Candidate>,
    ) -> Result<()> {
        picture.hinted_moves(player, mode, out)
    }

    /// Makes a legal move, and no more.
    fn play<B: Bits>(picture: &mut Picture<Self, B>, player: Player, step: Ply);

    /// The cells that some move could ever depend on, or more. `None` stands for all.
    #[inline]
    fn live<B: Bits>(_picture: &Picture<Self, B>) -> Option<B> {
        None
    }

    /// Whether the regions share something, and so are not games of their own.
    #[inline]
    fn is_tied<B: Bits>(_picture: &Picture<Self, B>) -> bool {
        false
    }

    /// About how many moves `player` has, if that is quicker to say than to list them. It is 0 only for none.
    #[inline]
    fn count_moves<B: Bits>(_picture: &Picture<Self, B>, _player: Player) -> Option<i32> {
        None
    }

    /// [`Flat::survey`](super::flat::Flat::survey), for a game that can do better than make each move and count.
    #[inline]
    fn survey<B: Narrow>(_picture: &Picture<Self, B>, _player: Player, _out: &mut Intake) -> Option<bool> {
        None
    }

    /// Adds a whole picture to `out`, by default as the connected regions of its live cells.
    #[inline]
    fn add<B: Bits>(picture: Picture<Self, B>, out: &mut Parts) -> Result<()> {
        Self::live(&picture).map(|live| picture.within(&live)).unwrap_or(picture).add_regions(out)
    }

    /// Adds one region to `out`: nothing if it is dead, its value if that is known, or else a part.
    fn add_region<B: Bits>(region: Picture<Self, B>, out: &mut Parts) -> Result<()>;

    /// A proved n such that the part is worth at least n free moves to `player`.
    #[inline]
    fn lower_bound<B: Bits>(_part: &Picture<Self, B>, _player: Player) -> Option<i32> {
        None
    }

    /// See [`PartRules::handicap`].
    #[inline]
    fn handicap<B: Bits>(_part: &Picture<Self, B>, _player: Player, _out: &mut Parts) -> Result<bool> {
        Ok(false)
    }

    /// See [`PartRules::slice`].
    #[inline]
    fn slice<B: Bits>(
        _part: &Picture<Self, B>,
        _player: Player,
        _lines: Range<usize>,
        _out: &mut Parts,
    ) -> Result<bool> {
        Ok(false)
    }

    /// See [`Appraisal::estimate`]. It is asked of wide pictures only to choose who gets a handicap.
    #[inline]
    fn estimate<B: Bits>(picture: &Picture<Self, B>) -> i32 {
        let [left, right] = Player::BOTH.map(|player| Self::count_moves(picture, player).unwrap_or(0));
        (left - right) * ONE_MOVE / 2
    }

    /// Roughly how many moves both players have, if that is quick to say. Of impartial parts of one
    /// size, the one with the fewest is the easiest.
    #[inline]
    fn mobility<B: Bits>(picture: &Picture<Self, B>) -> i32 {
        Player::BOTH.into_iter().filter_map(|player| Self::count_moves(picture, player)).sum()
    }

    /// How much `mover` would like to have moved to this picture, which is not wide. A move's hint
    /// is the change in it.
    #[inline]
    fn rating<B: Bits>(picture: &Picture<Self, B>, mover: Player) -> i32 {
        for_player(mover, Self::estimate(picture))
    }
}

/// A rating: the sizes of some sets, each times its weight in 256ths of a move. The weights were
/// fitted to the node counts of small boards.
#[inline(always)]
pub(crate) fn weighted<B: Bits, const N: usize>(features: [(i32, &B); N]) -> i32 {
    features.iter().map(|(weight, cells)| weight * cells.score()).sum()
}

/// Whether a part is worth an estimate and a handicap, whose cost grows faster than a wide board.
#[inline(always)]
fn is_weighed<G: GridRules, B: Bits>(part: &Picture<G, B>) -> bool {
    !B::WIDE || G::TRAITS.tempo.is_some() && part.frame.shape.span() <= 1 << 12
}

struct OnGrid<G>(PhantomData<fn() -> G>);

/// The rules of the parts that `G` makes.
pub(crate) fn rules<G: GridRules>() -> RulesRef {
    RulesRef::Builtin(&OnGrid::<G>(PhantomData))
}

impl<G: GridRules> PartRules for OnGrid<G> {
    fn name(&self) -> &str {
        G::ENCODING
    }

    fn moves(&self, part: &[u64], player: Player, mode: Mode, out: &mut Vec<Candidate>) -> Result<()> {
        by_width!(normal_form::shape(part).span(), B => G::candidates(&Picture::<G, B>::read(part), player, mode, out))
    }

    fn play(&self, part: &[u64], player: Player, code: MoveCode, out: &mut Parts) -> Result<()> {
        by_width!(normal_form::shape(part).span(), B => {
            let mut picture = Picture::<G, B>::read(part);
            G::play(&mut picture, player, code.into());
            G::add(picture, out)
        })
    }

    fn appraise(&self, part: &[u64]) -> Appraisal {
        by_width!(normal_form::shape(part).span(), B => {
            let part = Picture::<G, B>::read(part);
            Appraisal {
                at_least: [G::lower_bound(&part, Player::Left), G::lower_bound(&part, Player::Right)].map(|n| n.map(i64::from)),
                all_small: G::ALL_SMALL,
                estimate: if is_weighed(&part) { G::estimate(&part) } else { 0 },
            }
        })
    }

    fn handicap(&self, part: &[u64], player: Player, out: &mut Parts) -> Result<bool> {
        by_width!(normal_form::shape(part).span(), B => {
            let part = Picture::<G, B>::read(part);
            Ok(is_weighed(&part) && G::handicap(&part, player, out)?)
        })
    }

    fn slice(&self, part: &[u64], player: Player, lines: Range<usize>, out: &mut Parts) -> Result<bool> {
        by_width!(normal_form::shape(part).span(), B => {
            let part = Picture::<G, B>::read(part);
            Ok(is_weighed(&part) && G::slice(&part, player, lines, out)?)
        })
    }

    fn flat(&self, part: &[u64], mover: Player, mode: Mode, is_eager: bool) -> Option<Laid> {
        let planes = <G::Planes<u64> as Planes<u64>>::COUNT;
        match normal_form::shape(part) {
            _ if planes > 8 || G::IS_STRIP || G::CRUMBLES && mode == Mode::Impartial && !is_eager => None,
            Shape { stride: 64.., .. } => None,
            shape if shape.span() <= 64 => flat::of(Picture::<G, u64>::read(part), mover, mode, is_eager),
            shape if shape.span() <= 128 && planes <= 3 => {
                flat::of(Picture::<G, u128>::read(part), mover, mode, is_eager)
            }
            _ => None,
        }
    }

    fn traits(&self) -> Traits {
        G::TRAITS
    }
}
