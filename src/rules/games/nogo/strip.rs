//! NoGo on a strip.
//!
//! Only a block's liberties matter, so a run of one colour shrinks to a stone. Between an adjacent
//! `X` and `O` the strip falls apart, as each has its one liberty on its own side. What remains is
//! n empty points and the n + 1 *slots* around them, each with a stone or nothing. A part is the
//! row of slots, and point i lies between slots i and i + 1.

use crate::error::Result;
use crate::rules::board::{BLOCKED, Board, BoardGame, Cell, EMPTY, LEFT, Layout, RIGHT, piece_of};
use crate::rules::grid::{self, Bits, GridRules, Picture, Shape, by_width, weighted};
use crate::rules::parts::{Candidate, ONE_MOVE, Parts};
use crate::rules::ply::Ply;
use crate::rules::scanner::Scanner;
use crate::value::Player;

pub(crate) struct NoGoStrip;

impl BoardGame for NoGoStrip {
    const NAME: &str = "nogo_1xn";
    const LAYOUT: Layout = Layout::Strip;
    const ALPHABET: &str = "XO.";
    const HAS_ILLEGAL_BOARDS: bool = true;

    fn read(scanner: &mut Scanner) -> Result<Board> {
        super::read::<Self>(scanner)
    }

    fn moves(board: &Board, player: Player, out: &mut Vec<Candidate>) -> Result<()> {
        <super::NoGo as BoardGame>::moves(board, player, out)
    }

    fn play(board: &mut Board, player: Player, step: Ply) {
        board.cells[step.to] = piece_of(player);
    }

    fn split(board: &Board) -> Option<Vec<Board>> {
        Some(pieces(&board.cells).map(|cells| board.strip(cells)).collect())
    }

    /// Also serves a grid of one row or one column.
    fn parts(board: &Board, out: &mut Parts) -> Result<()> {
        out.set_rules(grid::rules::<Self>());
        board.cells.split(|&cell| cell == BLOCKED).flat_map(pieces).try_for_each(|cells| {
            let slots = cells.split(|&cell| cell == EMPTY).map(|run| run.first().copied().unwrap_or(EMPTY));
            let slots = board.strip(&slots.collect::<Vec<_>>());
            let shape = Shape::dense(1, slots.columns);
            by_width!(slots.columns, B => Self::add_region(Picture::<Self, B>::new(shape, slots.open_and_pieces()), out))
        })
    }
}

fn pieces(cells: &[Cell]) -> impl Iterator<Item = &[Cell]> {
    cells.chunk_by(|&a, &b| !matches!((a, b), (LEFT, RIGHT) | (RIGHT, LEFT)))
}

/// The empty points of one piece.
struct Points<B> {
    all: B,
    first: B,
    last: B,
}

impl<B: Bits> Points<B> {
    #[inline]
    fn of(slots: &B) -> Self {
        let all = slots.and(&slots.down(1));
        Self { first: all.minus(&all.up(1)), last: all.minus(&all.down(1)), all }
    }

    /// Where a player may put a stone, given the slots that hold an `enemy`.
    #[inline]
    fn legal(&self, enemy: &B) -> B {
        let (before, after) = (enemy, &enemy.down(1));
        let breathes = self.all.minus(&self.first.or(before)).or(&self.all.minus(&self.last.or(after)));
        breathes.minus(&self.first.and(before)).minus(&self.last.and(after))
    }
}

type Row<B> = Picture<NoGoStrip, B>;

impl<B: Bits> Row<B> {
    #[inline]
    fn legal(&self, player: Player) -> B {
        Points::of(self.support()).legal(&self.planes[1 + player.opponent().index()])
    }

    /// The one or two pieces of a row that has just been played in.
    #[inline]
    fn pieces(&self) -> impl Iterator<Item = Self> {
        let west = B::low(self.tag as usize);
        let pieces = [self.support().minus(&west), west].into_iter().filter(|slots| !slots.is_empty());
        pieces.map(|slots| Self { tag: 0, ..self.within(&slots) })
    }
}

impl GridRules for NoGoStrip {
    const ENCODING: &str = Self::NAME;
    const IS_STRIP: bool = true;
    /// The slots, Left's stones and Right's.
    type Planes<B: Bits> = [B; 3];

    #[inline]
    fn moves<B: Bits>(row: &Row<B>, player: Player, out: &mut Vec<Candidate>) -> Result<()> {
        out.extend(row.legal(player).cells().map(|point| Ply::at(point).candidate()));
        Ok(())
    }

    /// If the move cuts the row, the tag holds the first slot of the second piece.
    #[inline]
    fn play<B: Bits>(row: &mut Row<B>, player: Player, Ply { to: point, .. }: Ply) {
        let enemy = &row.planes[1 + player.opponent().index()];
        let slot = point + usize::from(enemy.has(point));
        if enemy.has(point) || enemy.has(point + 1) {
            row.tag = point as u64 + 1;
        } else {
            let west = B::low(point + 1);
            row.planes = row.map(|plane| plane.and(&west).or(&plane.minus(&west).down(1)));
        }
        row.planes[1 + player.index()].insert(slot);
    }

    #[inline]
    fn add<B: Bits>(row: Row<B>, out: &mut Parts) -> Result<()> {
        row.pieces().try_for_each(|piece| Self::add_region(piece, out))
    }

    #[inline]
    fn add_region<B: Bits>(mut row: Row<B>, out: &mut Parts) -> Result<()> {
        let playable = row.legal(Player::Left).or(&row.legal(Player::Right));
        if playable.is_empty() {
            return Ok(());
        }
        // `X.X` at an end is the same eye as `.X`.
        let (first, last) = (row.support().first(), row.support().last());
        for stones in &mut row.planes[1..] {
            for (end, next) in [(first, first + 1), (last, last - 1)] {
                if stones.has(next) {
                    stones.remove(end);
                }
            }
        }
        // Some point always stays empty.
        row.push(playable.count().min((last - first - 1) as u32), out);
        Ok(())
    }

    /// She can fill all but one of each chain of eyes, and an illegal point stays illegal for him.
    fn lower_bound<B: Bits>(row: &Row<B>, player: Player) -> Option<i32> {
        let points = Points::of(row.support());
        let (own, enemy) = (&row.planes[1 + player.index()], &row.planes[1 + player.opponent().index()]);
        let walls = own.or(&points.first.or(&points.last.up(1)).minus(enemy));
        let eyes = walls.and(&walls.down(1));
        Some(eyes.and(&eyes.down(1)).score() - points.legal(own).score().min(points.all.score() - 1))
    }

    #[inline]
    fn estimate<B: Bits>(row: &Row<B>) -> i32 {
        let lead = |piece: Row<B>| piece.legal(Player::Left).score() - piece.legal(Player::Right).score();
        row.pieces().map(lead).sum::<i32>() * ONE_MOVE / 2
    }

    /// Stones make for variety, unless they stand close together.
    #[inline]
    fn mobility<B: Bits>(row: &Row<B>) -> i32 {
        let (lefts, rights) = (&row.planes[1], &row.planes[2]);
        let stones = lefts.or(rights);
        let around_two = lefts.and(&lefts.down(2)).or(&rights.and(&rights.down(2))).minus(&stones.down(1));
        weighted([(16, &stones), (-10, &stones.and(&stones.down(1))), (-16, &around_two)])
    }

    /// Counts the gaps of one point and of two, by what stands at their ends. An edge serves both players.
    #[inline]
    fn rating<B: Bits>(row: &Row<B>, mover: Player) -> i32 {
        let (own, enemy) = (&row.planes[1 + mover.index()], &row.planes[1 + mover.opponent().index()]);
        let slots = row.support();
        let (ends, free) = (slots.minus(&slots.up(1).and(&slots.down(1))), slots.minus(&own.or(enemy)));
        let (hers, his, two) = (own.or(&ends.and(&free)), enemy.or(&ends.and(&free)), free.down(1));
        // The two stones on either side of a cut have no gap between them.
        let cut = B::low(row.tag as usize);
        let facing = own.and(&enemy.down(1)).or(&enemy.and(&own.down(1))).minus(&cut.minus(&cut.down(1)));
        let balance = cut.score().min(slots.score() - cut.score());
        weighted([
            (192, &hers.and(&hers.down(1))),
            (-128, &his.and(&his.down(1))),
            (68, &hers.and(&two).and(&hers.down(2))),
            (-48, &his.and(&two).and(&his.down(2))),
            (48, &facing),
            (-48, &own.and(&ends)),
        ]) - 8 * balance
    }
}
