//! Domineering: Left covers two empty cells vertically, Right horizontally.

mod bands;
mod counting;
mod cram;
mod cram_in_place;
mod cuts;
mod evaluation;
mod in_place;
mod whole;
mod witness;

use std::ops::Range;

use counting::{Lines, as_seen_by};
pub(super) use cram_in_place::Cram;
pub(crate) use cuts::Lore;
pub(super) use in_place::Position;

use crate::error::Result;
use crate::rules::board::{Board, BoardGame, EMPTY, Layout, by_planes};
use crate::rules::grid::{Bits, Direction, EAST, GridRules, Picture, ROOK, SOUTH, Shape, Symmetry, opposite};
use crate::rules::parts::{Candidate, Mode, ONE_MOVE, Parts, Traits};
use crate::rules::ply::Ply;
use crate::value::{Exact, Player};

pub(crate) struct Domineering;

type Region<B> = Picture<Domineering, B>;

/// From the first cell of `player`'s domino to the second.
#[inline]
const fn direction(player: Player) -> Direction {
    match player {
        Player::Left => SOUTH,
        Player::Right => EAST,
    }
}

impl BoardGame for Domineering {
    const NAME: &str = "domineering";
    const LAYOUT: Layout = Layout::Grid;
    const ALPHABET: &str = ".#";
    const REPEATS: Option<Symmetry> = Some(Symmetry::Crosswise);

    by_planes!(Self: [EMPTY]);
}

impl GridRules for Domineering {
    const ENCODING: &str = Self::NAME;
    const SYMMETRY: Symmetry = Symmetry::Crosswise;
    const IS_STRAIGHT: bool = true;
    const TRAITS: Traits = Traits { tempo: Some(3 * ONE_MOVE / 4), was_misjudged: true, ..Traits::PLAIN };
    /// The empty cells.
    type Planes<B: Bits> = [B; 1];

    #[inline]
    fn moves<B: Bits>(region: &Region<B>, player: Player, out: &mut Vec<Candidate>) -> Result<()> {
        let (frame, empty) = (&region.frame, region.support());
        let length = if player == Player::Left { frame.shape.stride } else { 1 };
        let firsts = empty.and(&frame.shift(empty, opposite(direction(player))));
        out.extend(firsts.cells().map(|first| Ply::new(first, first + length).candidate()));
        Ok(())
    }

    #[inline]
    fn candidates<B: Bits>(region: &Region<B>, player: Player, mode: Mode, out: &mut Vec<Candidate>) -> Result<()> {
        let start = out.len();
        <Self as GridRules>::moves(region, player, out)?;
        if mode == Mode::Partisan && !B::WIDE {
            evaluation::add_hints(region, player, &mut out[start..]);
        } else if !B::WIDE {
            cram::add_hints(region, &mut out[start..]);
        }
        Ok(())
    }

    #[inline]
    fn play<B: Bits>(region: &mut Region<B>, _: Player, step: Ply) {
        region.planes[0].remove(step.from);
        region.planes[0].remove(step.to);
    }

    #[inline]
    fn live<B: Bits>(board: &Region<B>) -> Option<B> {
        Some(board.frame.around(board.support(), &ROOK))
    }

    #[inline(always)]
    fn count_moves<B: Bits>(board: &Region<B>, player: Player) -> Option<i32> {
        Some(board.support().and(&board.frame.shift(board.support(), direction(player))).score())
    }

    #[inline]
    fn add<B: Bits>(mut board: Region<B>, out: &mut Parts) -> Result<()> {
        if out.mode().is_impartial() {
            return cram::add(board, out);
        }
        board.planes[0] = board.support().and(&board.frame.around(board.support(), &ROOK));
        board.add_regions(out)
    }

    #[inline]
    fn add_region<B: Bits>(region: Region<B>, out: &mut Parts) -> Result<()> {
        if out.mode().is_impartial() {
            return cram::add_region(&region, out);
        }
        let empty = region.support();
        let dominoes = empty.count() / 2;
        match [empty.meets(&region.frame.shift(empty, SOUTH)), empty.meets(&region.frame.shift(empty, EAST))] {
            [true, true] => region.push(dominoes, out),
            _ if out.mode().is_misere() => region.push(dominoes, out),
            // A straight line belongs to one player.
            [left, _] => out.add(Exact::integer(if left { dominoes as i32 } else { -(dominoes as i32) }))?,
        }
        Ok(())
    }

    #[inline]
    fn lower_bound<B: Bits>(region: &Region<B>, player: Player) -> Option<i32> {
        evaluation::is_offered(region).then(|| evaluation::lower_bound(region, player))
    }

    #[inline]
    fn handicap<B: Bits>(region: &Region<B>, player: Player, out: &mut Parts) -> Result<bool> {
        as_seen_by!(player, &region.frame, lines => lines.add_bands(region, out))
    }

    /// A compact board that the in-place search takes is better left to its cuts.
    fn slice<B: Bits>(region: &Region<B>, player: Player, lines: Range<usize>, out: &mut Parts) -> Result<bool> {
        let Shape { rows, columns, stride } = region.frame.shape;
        if !B::WIDE && columns < 2 * rows {
            return Ok(false);
        }
        let line = |cell: &usize| if player == Player::Left { cell / stride } else { cell % stride };
        let cells = B::of(region.support().cells().filter(|cell| lines.contains(&line(cell))));
        Self::add(region.within(&cells), out).map(|()| !cells.is_empty())
    }

    #[inline]
    fn estimate<B: Bits>(region: &Region<B>) -> i32 {
        evaluation::estimate(region)
    }
}
