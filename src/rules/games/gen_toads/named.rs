//! The two gaits that have names of their own. Both step to the next cell, and in Toads and Frogs also jump over one enemy.

use super::{Gait, Toads};
use crate::error::Result;
use crate::rules::board::{Board, BoardGame, Cell, EMPTY, LEFT, Layout, RIGHT};
use crate::rules::parts::{Candidate, Parts};
use crate::rules::ply::Ply;
use crate::value::Player;

pub(crate) struct Named<const JUMPS: bool>;

pub(crate) type ToadsAndFrogs = Named<true>;
pub(crate) type Elephants = Named<false>;

impl<const JUMPS: bool> Named<JUMPS> {
    const GAIT: Gait = Gait { jump: JUMPS as usize, ..Gait::USUAL };
}

impl<const JUMPS: bool> BoardGame for Named<JUMPS> {
    const NAME: &str = if JUMPS { "toads_and_frogs" } else { "elephants" };
    const LAYOUT: Layout = Layout::Strip;
    const ALPHABET: &str = if JUMPS { "TF." } else { "XO." };
    const CELLS: &[Cell] = if JUMPS { &[LEFT, RIGHT, EMPTY] } else { &[] };

    /// MCGS lists the rhinos from right to left.
    fn moves(board: &Board, player: Player, out: &mut Vec<Candidate>) -> Result<()> {
        Self::GAIT.moves(&board.cells, player, out)?;
        if !JUMPS && player == Player::Right {
            out.reverse();
        }
        Ok(())
    }

    fn play(board: &mut Board, player: Player, step: Ply) {
        <Toads as BoardGame>::play(board, player, step);
    }

    fn negate(board: &mut Board) {
        Toads::negate(board);
    }

    fn split(board: &Board) -> Option<Vec<Board>> {
        Some(Self::GAIT.pieces(&board.cells).map(|cells| board.strip(cells)).collect())
    }

    fn parts(board: &Board, out: &mut Parts) -> Result<()> {
        Self::GAIT.parts(&board.cells, out)
    }
}
