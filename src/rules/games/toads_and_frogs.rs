//! Toads and Frogs as it is usually written: step to the next cell, or jump over one enemy.

use super::gen_toads::{Gait, Toads};
use crate::error::Result;
use crate::rules::board::{Board, BoardGame, Cell, EMPTY, LEFT, Layout, RIGHT};
use crate::rules::parts::{Candidate, Parts};
use crate::rules::ply::Ply;
use crate::value::Player;

pub(crate) struct ToadsAndFrogs;

impl BoardGame for ToadsAndFrogs {
    const NAME: &str = "toads_and_frogs";
    const LAYOUT: Layout = Layout::Strip;
    const ALPHABET: &str = "TF.";
    const CELLS: &[Cell] = &[LEFT, RIGHT, EMPTY];

    fn moves(board: &Board, player: Player, out: &mut Vec<Candidate>) -> Result<()> {
        Gait::USUAL.moves(&board.cells, player, out)
    }

    fn play(board: &mut Board, _: Player, step: Ply) {
        board.shift_piece(step, EMPTY);
    }

    fn negate(board: &mut Board) {
        Toads::negate(board);
    }

    fn split(board: &Board) -> Option<Vec<Board>> {
        Some(Gait::USUAL.pieces(&board.cells).map(|cells| board.strip(cells)).collect())
    }

    fn parts(board: &Board, out: &mut Parts) -> Result<()> {
        Gait::USUAL.parts(&board.cells, out)
    }
}
