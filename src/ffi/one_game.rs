//! Boards of one game
//!
//! Each is sumsolve_board_new for one game. A program that makes its boards so,
//! and asks only about boards, links no other game if it is linked statically
//! with --gc-sections. A strip has one row.

use std::mem::MaybeUninit;

use super::board::sumsolve_board;
use super::guard::guard;
use super::pointer::output;
use super::status::sumsolve_status;
use crate::Board;

fn made(
    board: Option<&mut MaybeUninit<Box<sumsolve_board>>>,
    new: impl FnOnce() -> crate::Result<Board>,
) -> sumsolve_status {
    guard(|| output(board, "board", || Ok(Box::new(sumsolve_board(new()?)))))
}

/// Amazons.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_board_new_amazons(
    rows: usize,
    columns: usize,
    board: Option<&mut MaybeUninit<Box<sumsolve_board>>>,
) -> sumsolve_status {
    made(board, || Board::amazons(rows, columns))
}

/// Cannibal Clobber.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_board_new_cannibal_clobber(
    rows: usize,
    columns: usize,
    board: Option<&mut MaybeUninit<Box<sumsolve_board>>>,
) -> sumsolve_status {
    made(board, || Board::cannibal_clobber(rows, columns))
}

/// Clobber.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_board_new_clobber(
    rows: usize,
    columns: usize,
    board: Option<&mut MaybeUninit<Box<sumsolve_board>>>,
) -> sumsolve_status {
    made(board, || Board::clobber(rows, columns))
}

/// Clobber on a strip.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_board_new_clobber_1xn(
    rows: usize,
    columns: usize,
    board: Option<&mut MaybeUninit<Box<sumsolve_board>>>,
) -> sumsolve_status {
    made(board, || Board::clobber_1xn(rows, columns))
}

/// Domineering.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_board_new_domineering(
    rows: usize,
    columns: usize,
    board: Option<&mut MaybeUninit<Box<sumsolve_board>>>,
) -> sumsolve_status {
    made(board, || Board::domineering(rows, columns))
}

/// Elephants and Rhinos.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_board_new_elephants(
    rows: usize,
    columns: usize,
    board: Option<&mut MaybeUninit<Box<sumsolve_board>>>,
) -> sumsolve_status {
    made(board, || Board::elephants(rows, columns))
}

/// Fission.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_board_new_fission(
    rows: usize,
    columns: usize,
    board: Option<&mut MaybeUninit<Box<sumsolve_board>>>,
) -> sumsolve_status {
    made(board, || Board::fission(rows, columns))
}

/// Konane.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_board_new_konane(
    rows: usize,
    columns: usize,
    board: Option<&mut MaybeUninit<Box<sumsolve_board>>>,
) -> sumsolve_status {
    made(board, || Board::konane(rows, columns))
}

/// NoGo.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_board_new_nogo(
    rows: usize,
    columns: usize,
    board: Option<&mut MaybeUninit<Box<sumsolve_board>>>,
) -> sumsolve_status {
    made(board, || Board::nogo(rows, columns))
}

/// NoGo on a strip.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_board_new_nogo_1xn(
    rows: usize,
    columns: usize,
    board: Option<&mut MaybeUninit<Box<sumsolve_board>>>,
) -> sumsolve_status {
    made(board, || Board::nogo_1xn(rows, columns))
}

/// Battle Sheep.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_board_new_sheep(
    rows: usize,
    columns: usize,
    board: Option<&mut MaybeUninit<Box<sumsolve_board>>>,
) -> sumsolve_status {
    made(board, || Board::sheep(rows, columns))
}

/// Ski Jumps.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_board_new_ski_jumps(
    rows: usize,
    columns: usize,
    board: Option<&mut MaybeUninit<Box<sumsolve_board>>>,
) -> sumsolve_status {
    made(board, || Board::ski_jumps(rows, columns))
}

/// Toads and Frogs.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_board_new_toads_and_frogs(
    rows: usize,
    columns: usize,
    board: Option<&mut MaybeUninit<Box<sumsolve_board>>>,
) -> sumsolve_status {
    made(board, || Board::toads_and_frogs(rows, columns))
}

/// Toppling Dominoes.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_board_new_toppling_dominoes(
    rows: usize,
    columns: usize,
    board: Option<&mut MaybeUninit<Box<sumsolve_board>>>,
) -> sumsolve_status {
    made(board, || Board::toppling_dominoes(rows, columns))
}
