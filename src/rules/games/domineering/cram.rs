//! Cram, the impartial Domineering: reductions that only remove duplicate options.

use super::Region;
use crate::error::Result;
use crate::rules::grid::{Bits, EAST, NORTH, ROOK, SOUTH, WEST, opposite, weighted};
use crate::rules::parts::{Candidate, Parts};
use crate::rules::ply::Ply;
use crate::value::Exact;

/// For each of the four directions, the cells that have a neighbour there.
#[inline(always)]
fn neighbours<B: Bits>(board: &Region<B>) -> [B; 4] {
    let towards = |direction| board.support().and(&board.frame.shift(board.support(), opposite(direction)));
    [towards(NORTH), towards(EAST), towards(SOUTH), towards(WEST)]
}

/// A *leaf* has one neighbour, its *hub*. A hub is covered at most once, so one leaf serves it as
/// well as several, and as well as any cell that has only hubs around it.
#[inline]
fn prune<B: Bits>(board: &mut Region<B>) {
    let (frame, empty) = (&board.frame, board.support());
    let [north, east, south, west] = &neighbours(board);
    let (vertical, horizontal) = (north.or(south), east.or(west));
    let leaves = vertical.or(&horizontal).minus(&north.and(south).or(&east.and(west)).or(&vertical.and(&horizontal)));
    let (mut hubs, mut kept) = (B::EMPTY, B::EMPTY);
    for direction in ROOK {
        let new = frame.shift(&leaves, direction).and(empty).minus(&hubs);
        kept = kept.or(&frame.shift(&new, opposite(direction)));
        hubs = hubs.or(&new);
    }
    let beside_plain = frame.around(&empty.minus(&hubs), &ROOK).and(empty);
    board.planes[0] = beside_plain.or(&hubs).or(&kept);
}

/// The western cells of the horizontal edges that may be ignored. If two diagonal cells of a 2×2
/// square have no neighbour outside it, they are interchangeable: each serves one of the other two.
#[inline]
fn spare_edges<B: Bits>(board: &Region<B>) -> B {
    let frame = &board.frame;
    let [north, east, south, west] = &neighbours(board);
    let corner = |a: &B, b: &B, c: &B, d: &B| a.and(b).minus(&c.or(d));
    let falling = corner(south, east, north, west).and(&frame.shift(&corner(north, west, south, east), (-1, -1)));
    let rising = frame
        .shift(&corner(south, west, north, east), WEST)
        .and(&frame.shift(&corner(north, east, south, west), NORTH));
    let squares = falling.or(&rising);
    squares.or(&frame.shift(&squares, SOUTH))
}

pub(super) fn add<B: Bits>(mut board: Region<B>, out: &mut Parts) -> Result<()> {
    prune(&mut board);
    let spare = spare_edges(&board);
    if B::WIDE || spare.is_empty() {
        return board.add_regions(out);
    }
    let (frame, mut rest) = (&board.frame, board.support().clone());
    while !rest.is_empty() {
        let (mut piece, mut reached) = (B::EMPTY, B::single(rest.first()));
        while piece != reached {
            piece = reached;
            let beside = frame.shift(&piece.minus(&spare), EAST).or(&frame.shift(&piece, WEST).minus(&spare));
            reached = piece.or(&beside).or(&frame.shift(&piece, NORTH)).or(&frame.shift(&piece, SOUTH)).and(&rest);
        }
        rest = rest.minus(&piece);
        let piece = board.within(&piece);
        // The piece is smaller, so this recursion ends within a narrow board's few cells.
        if piece.support() == board.support() { add_region(&piece, out)? } else { add(piece, out)? }
    }
    Ok(())
}

pub(super) fn add_region<B: Bits>(region: &Region<B>, out: &mut Parts) -> Result<()> {
    match region.support().count() {
        0 | 1 => {}
        cells if out.mode().is_misere() => region.push(cells / 2, out),
        2 | 3 => out.add(Exact::nimber(1))?,
        cells => region.push(cells / 2, out),
    }
    Ok(())
}

/// Prefers the moves that take the most placements away for the 2×2 squares that they break, and that
/// make few leaves.
#[inline]
pub(super) fn add_hints<B: Bits>(region: &Region<B>, moves: &mut [Candidate]) {
    let (frame, cells) = (&region.frame, region.support().score());
    let scale = (64 << 10) / cells;
    for candidate in moves {
        let Ply { from, to, .. } = candidate.code.into();
        let empty = region.support().minus(&B::of([from, to]));
        let (across, along) = (empty.and(&frame.shift(&empty, EAST)), empty.and(&frame.shift(&empty, SOUTH)));
        let (squares, leaves) = (across.and(&frame.shift(&across, SOUTH)), empty.minus(&frame.crowded(&empty)));
        let rating = weighted([(-14, &across), (-14, &along), (10, &squares), (-5, &leaves)]);
        candidate.hint = ((rating + 18 * cells) * scale) >> 10;
    }
}
