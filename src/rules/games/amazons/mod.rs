//! Amazons: move an amazon like a queen, then shoot an arrow from it in the same way.

mod evaluation;
mod filling;
mod head_start;
mod in_place;
mod rooms;
mod safe_moves;
mod scoring;
mod weights;
mod whole;
mod witness;

pub(super) use in_place::Position;

use super::territory::{self, Army};
use crate::error::Result;
use crate::rules::board::{Board, BoardGame, EMPTY, LEFT, Layout, RIGHT, by_planes};
use crate::rules::grid::{Bits, Direction, Frame, GridRules, Picture, QUEEN, Symmetry};
use crate::rules::parts::{Candidate, Mode, Parts, Traits};
use crate::rules::ply::{Ply, check_length, for_player};
use crate::rules::scoring::Territory;
use crate::value::{Exact, Player};

pub(crate) struct Amazons;

type Region<B> = Picture<Amazons, B>;

impl BoardGame for Amazons {
    const NAME: &str = "amazons";
    const LAYOUT: Layout = Layout::Grid;
    const ALPHABET: &str = "XO.#";
    const REPEATS: Option<Symmetry> = Some(Symmetry::Square);

    by_planes!(Self: [EMPTY, LEFT, RIGHT], [LEFT], [RIGHT]);

    fn move_text(board: &Board, _: Player, step: Ply) -> String {
        [step.from, step.to, step.extra].map(|cell| board.cell_name(Layout::Grid, cell)).join("-")
    }

    fn territory(board: &Board) -> Option<Result<Box<dyn Territory>>> {
        Some(scoring::scored(board))
    }
}

/// Calls `visit` with each move of `amazons`, until it fails.
#[inline]
fn each_move<B: Bits, E>(
    frame: &Frame<B>,
    amazons: &B,
    empty: &B,
    mut visit: impl FnMut(Ply) -> Result<(), E>,
) -> Result<(), E> {
    let mut open = empty.clone();
    for from in amazons.cells() {
        open.insert(from);
        for direction in QUEEN {
            for to in frame.ray(from, direction, empty) {
                for aim in QUEEN {
                    frame.ray(to, aim, &open).try_for_each(|extra| visit(Ply { from, to, extra }))?;
                }
            }
        }
        open.remove(from);
    }
    Ok(())
}

impl GridRules for Amazons {
    const ENCODING: &str = Self::NAME;
    const STEPS: &[Direction] = &QUEEN;
    const TRAITS: Traits = Traits { trusts_hints: true, ..Traits::PLAIN };
    type Planes<B: Bits> = Army<B>;

    fn moves<B: Bits>(region: &Region<B>, player: Player, out: &mut Vec<Candidate>) -> Result<()> {
        each_move(&region.frame, &region.planes[1 + player.index()], &territory::empty(&region.planes), |step| {
            out.push(step.candidate());
            check_length(out)
        })
    }

    #[inline]
    fn play<B: Bits>(region: &mut Region<B>, player: Player, step: Ply) {
        region.planes[1 + player.index()].remove(step.from);
        region.planes[1 + player.index()].insert(step.to);
        region.planes[0].remove(step.extra);
    }

    /// Her steps, times about the arrows after each.
    #[inline(always)]
    fn count_moves<B: Bits>(region: &Region<B>, player: Player) -> Option<i32> {
        let (frame, empty) = (&region.frame, territory::empty(&region.planes));
        let steps = frame.around(&region.planes[1 + player.index()], &QUEEN).and(&empty);
        Some(steps.score() * (1 + frame.around(&steps, &QUEEN).and(&empty).score()))
    }

    fn add_region<B: Bits>(mut region: Region<B>, out: &mut Parts) -> Result<()> {
        let empty = territory::empty(&region.planes);
        if empty.is_empty() || empty == *region.support() {
            return Ok(());
        }
        if out.mode().is_impartial() {
            territory::forget_colours(&mut region.planes);
        } else if let Some(owner) = territory::owner(&region.planes).filter(|_| out.mode() == Mode::Partisan) {
            let moves = filling::moves_alone(&region.frame, &region.planes[1 + owner.index()], &empty, &mut out.work);
            if moves.start() == moves.end() {
                return out.add(Exact::integer(for_player(owner, *moves.start())));
            }
        }
        region.push(empty.count(), out);
        Ok(())
    }

    fn lower_bound<B: Bits>(region: &Region<B>, player: Player) -> Option<i32> {
        let Some(owner) = territory::owner(&region.planes) else {
            return Some(evaluation::lead(&region.frame, &region.planes, player));
        };
        let moves = filling::moves_alone(
            &region.frame,
            &region.planes[1 + owner.index()],
            &territory::empty(&region.planes),
            &mut 0,
        );
        Some(if owner == player { *moves.start() } else { -moves.end() })
    }

    #[inline]
    fn rating<B: Bits>(region: &Region<B>, mover: Player) -> i32 {
        evaluation::rating(&region.frame, &region.planes, mover)
    }

    #[inline]
    fn estimate<B: Bits>(region: &Region<B>) -> i32 {
        evaluation::estimate(&region.frame, &region.planes)
    }
}
