//! Fission: a stone splits into its two neighbours, vertically for Left and horizontally for Right.

use crate::error::Result;
use crate::rules::board::{Board, BoardGame, EMPTY, LEFT, Layout, by_planes};
use crate::rules::grid::{Bits, Direction, EAST, Frame, GridRules, Picture, SOUTH, Symmetry, opposite};
use crate::rules::parts::{Candidate, Parts};
use crate::rules::ply::Ply;
use crate::value::Player;

/// A step goes from one new stone to the other, and its extra cell is the stone that splits.
pub(crate) struct Fission;

type Region<B> = Picture<Fission, B>;

/// Left's axis and Right's.
const AXES: [Direction; 2] = [SOUTH, EAST];

/// The cells whose two neighbours on `axis` are both in `room`.
#[inline]
fn between<B: Bits>(frame: &Frame<B>, room: &B, axis: Direction) -> B {
    frame.shift(room, axis).and(&frame.shift(room, opposite(axis)))
}

/// The stones that `player` can split.
#[inline]
fn ripe<B: Bits>(region: &Region<B>, player: Player) -> B {
    let [open, stones] = &region.planes;
    stones.and(&between(&region.frame, &open.minus(stones), AXES[player.index()]))
}

/// The cells that some move could ever use, or a few more.
///
/// A move needs a cell that may hold a stone between two that may be empty. After it, the reverse
/// may hold. Both sets grow until no such move adds to them.
#[inline]
fn live_cells<B: Bits>(region: &Region<B>) -> B {
    let (frame, [open, stones]) = (&region.frame, &region.planes);
    let mut live = B::EMPTY;
    loop {
        let (full, empty) = (stones.or(&live), open.minus(stones).or(&live));
        let used = AXES.iter().fold(B::EMPTY, |used, &axis| {
            let centres = full.and(&between(frame, &empty, axis));
            used.or(&centres).or(&frame.shift(&centres, axis)).or(&frame.shift(&centres, opposite(axis)))
        });
        if used == live {
            return live;
        }
        live = used;
    }
}

impl BoardGame for Fission {
    const NAME: &str = "fission";
    const LAYOUT: Layout = Layout::Grid;
    const ALPHABET: &str = "X.#";
    const REPEATS: Option<Symmetry> = Some(Symmetry::Crosswise);

    by_planes!(Self: [EMPTY, LEFT], [LEFT]);

    fn move_text(board: &Board, player: Player, step: Ply) -> String {
        format!("{}_{}", board.cell_name(Layout::Grid, step.extra), ['V', 'H'][player.index()])
    }
}

impl GridRules for Fission {
    const ENCODING: &str = Self::NAME;
    const SYMMETRY: Symmetry = Symmetry::Crosswise;
    const IS_STRAIGHT: bool = true;
    /// The cells that are not blocked, and the stones.
    type Planes<B: Bits> = [B; 2];

    fn moves<B: Bits>(region: &Region<B>, player: Player, out: &mut Vec<Candidate>) -> Result<()> {
        let apart = if player == Player::Left { region.frame.shape.stride } else { 1 };
        let split = |extra| Ply { from: extra - apart, to: extra + apart, extra }.candidate();
        out.extend(ripe(region, player).cells().map(split));
        Ok(())
    }

    fn play<B: Bits>(region: &mut Region<B>, _: Player, step: Ply) {
        let stones = &mut region.planes[1];
        stones.remove(step.extra);
        stones.insert(step.from);
        stones.insert(step.to);
    }

    /// On a wide board the closure could take as many rounds as there are cells.
    #[inline]
    fn live<B: Bits>(region: &Region<B>) -> Option<B> {
        (!B::WIDE).then(|| live_cells(region))
    }

    #[inline(always)]
    fn count_moves<B: Bits>(region: &Region<B>, player: Player) -> Option<i32> {
        Some(ripe(region, player).score())
    }

    fn add_region<B: Bits>(region: Region<B>, out: &mut Parts) -> Result<()> {
        if Self::mobility(&region) > 0 {
            // Each move leaves one empty cell fewer, and one always remains.
            let [open, stones] = &region.planes;
            region.push(open.minus(stones).count() - 1, out);
        }
        Ok(())
    }
}
