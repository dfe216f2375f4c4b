//! NoGo: place a stone so that every block on the board keeps a liberty.

mod endgame;
mod impartial;
mod in_place;
mod part;
mod strip;
mod weights;
mod whole;
mod witness;

pub(super) use impartial::Impartial;
pub(super) use in_place::Position;
pub(crate) use strip::NoGoStrip;

use crate::error::{Error, ErrorKind, Result};
use crate::rules::board::{BLOCKED, Board, BoardGame, EMPTY, Layout, Rows, piece_of};
use crate::rules::grid::{ROOK, Symmetry};
use crate::rules::parts::{Candidate, Parts};
use crate::rules::ply::Ply;
use crate::rules::scanner::Scanner;
use crate::value::Player;

pub(crate) struct NoGo;

/// Connected stones of one colour.
struct Block {
    owner: Player,
    stones: Vec<usize>,
    liberties: Vec<usize>,
}

fn empty_neighbours(board: &Board, cell: usize) -> impl Iterator<Item = usize> {
    ROOK.into_iter()
        .filter_map(move |step| board.shape().neighbour(cell, step))
        .filter(|&next| board.cells[next] == EMPTY)
}

fn blocks(board: &Board) -> impl Iterator<Item = Block> {
    Player::BOTH.into_iter().flat_map(move |owner| {
        board.shape().groups(&ROOK, move |cell| board.cells[cell] == piece_of(owner)).map(move |stones| {
            let mut liberties: Vec<_> = stones.iter().flat_map(|&stone| empty_neighbours(board, stone)).collect();
            liberties.sort_unstable();
            liberties.dedup();
            Block { owner, stones, liberties }
        })
    })
}

/// Reads a board on which every block has a liberty.
fn read<G: BoardGame>(scanner: &mut Scanner) -> Result<Board> {
    let rows = Rows::read(scanner, G::LAYOUT, G::ALPHABET)?;
    let captured = blocks(rows.board()).filter(|block| block.liberties.is_empty()).map(|block| block.stones[0]).min();
    let Some(stone) = captured else { return Ok(rows.into_board()) };
    let message = format!("the block at cell {} has no liberty", rows.board().cell_name(G::LAYOUT, stone));
    Err(Error::new(ErrorKind::InvalidPosition, message).at(rows.offset_of(stone)))
}

impl BoardGame for NoGo {
    const NAME: &str = "nogo";
    const LAYOUT: Layout = Layout::Grid;
    const ALPHABET: &str = "XO.#";
    const HAS_ILLEGAL_BOARDS: bool = true;
    const REPEATS: Option<Symmetry> = Some(Symmetry::Square);

    fn read(scanner: &mut Scanner) -> Result<Board> {
        read::<Self>(scanner)
    }

    /// On lists of liberties, since a plane for each block of a large board would be quadratic.
    fn moves(board: &Board, player: Player, out: &mut Vec<Candidate>) -> Result<()> {
        let (mut captures, mut connects) = (vec![false; board.cells.len()], vec![false; board.cells.len()]);
        for block in blocks(board) {
            match block.liberties[..] {
                [last] => captures[last] |= block.owner != player,
                _ => block.liberties.iter().for_each(|&point| connects[point] |= block.owner == player),
            }
        }
        let breathes = |point: usize| connects[point] || empty_neighbours(board, point).next().is_some();
        let legal =
            (0..board.cells.len()).filter(|&point| board.cells[point] == EMPTY && !captures[point] && breathes(point));
        out.extend(legal.map(|point| Ply::at(point).candidate()));
        Ok(())
    }

    fn play(board: &mut Board, player: Player, step: Ply) {
        board.cells[step.to] = piece_of(player);
    }

    /// Neighbours depend on each other unless they are stones of different colours.
    fn split(board: &Board) -> Option<Vec<Board>> {
        let (shape, cells) = (board.shape(), &board.cells);
        let mut seen: Vec<bool> = cells.iter().map(|&cell| cell == BLOCKED).collect();
        let mut boards = Vec::new();
        for start in 0..cells.len() {
            let mut claim = |cell: usize| !std::mem::replace(&mut seen[cell], true);
            if claim(start) {
                let joins =
                    |from: usize, to: usize| cells[from] == cells[to] || cells[from] == EMPTY || cells[to] == EMPTY;
                boards.push(
                    board.excerpt(&shape.walk(vec![start], &ROOK, |from, to| joins(from, to) && claim(to)), BLOCKED),
                );
            }
        }
        Some(boards)
    }

    fn parts(board: &Board, out: &mut Parts) -> Result<()> {
        if board.rows == 1 || board.columns == 1 {
            return NoGoStrip::parts(board, out);
        }
        Self::split(board).into_iter().flatten().try_for_each(|piece| part::add_board(&piece, out))
    }
}
