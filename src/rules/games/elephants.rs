//! Elephants and Rhinos: Toads and Frogs with steps of one cell and no jumps.

use super::gen_toads::{Gait, Toads};
use crate::error::Result;
use crate::rules::board::{Board, BoardGame, Layout};
use crate::rules::parts::{Candidate, Parts};
use crate::rules::ply::Ply;
use crate::value::Player;

pub(crate) struct Elephants;

const GAIT: Gait = Gait { shortest: 1, longest: 1, jump: 0, jumps_friends: false };

impl BoardGame for Elephants {
    const NAME: &str = "elephants";
    const LAYOUT: Layout = Layout::Strip;
    const ALPHABET: &str = "XO.";

    fn moves(board: &Board, player: Player, out: &mut Vec<Candidate>) -> Result<()> {
        GAIT.moves(&board.cells, player, out)?;
        if player == Player::Right {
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
        Some(GAIT.pieces(&board.cells).map(|cells| board.strip(cells)).collect())
    }

    fn parts(board: &Board, out: &mut Parts) -> Result<()> {
        GAIT.parts(&board.cells, out)
    }
}
