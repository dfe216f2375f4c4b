//! An engine's own board
//!
//! A board of any game on a grid or a strip, which is changed in place. A call
//! that fails leaves it unchanged. Give each thread a board of its own.
//!
//! Amazons, Clobber, Domineering and NoGo have a tuned board if it has at least
//! 2 rows, 2 to 63 columns and at most 128 cells. Setting that, playing on it
//! and probing it allocate nothing.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use super::game::{new_game, sumsolve_game};
use super::guard::{Failure, free, guard};
use super::playing::{sumsolve_cell_move, sumsolve_verdict};
use super::pointer::{items, output, places, required, string};
use super::questions::ask_of;
use super::solver::{State, lock, sumsolve_solver};
use super::status::sumsolve_status;
use super::values::{sumsolve_player, to_player};
use crate::{Answer, Board, CellMove};

/// A board.
pub struct sumsolve_board(pub(super) Board);

/// A set of cells.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct sumsolve_bits {
    /// Bits 0 to 63.
    pub low: u64,
    /// Bits 64 to 127.
    pub high: u64,
}

/// A move, and a guess at how good it is.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct sumsolve_rated_move {
    /// The move.
    pub mv: sumsolve_cell_move,
    /// Only differences within one position have a meaning: 64 more is about
    /// e times as likely to be the best move.
    pub rating: i32,
}

/// What to play on a board, and what is proved.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct sumsolve_best_board_move {
    /// As in sumsolve_best_move.
    pub mv: sumsolve_cell_move,
    /// For the player to move.
    pub verdict: sumsolve_verdict,
    /// Whether she has a move.
    pub has_move: bool,
}

/// A part of a board that no move elsewhere changes. Its numbers are exact, and
/// count moves for Left.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct sumsolve_region {
    /// Bit n stands for cell n, if that is in play. A board that is not tuned is
    /// one region, and has none.
    pub cells: sumsolve_bits,
    /// Left gets at least this there even if Right starts. It may be -INFINITY.
    pub lower: f64,
    /// She gets at most this even if she starts. It may be INFINITY.
    pub upper: f64,
    /// If it is known. The means of regions add up.
    pub mean: f64,
    /// If it is known: starting there gains no more than this.
    pub temperature: f64,
    /// Whether those two are.
    pub is_known: bool,
}

/// A board of up to 361 empty cells, for a built-in game without parameters.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sumsolve_board_new(
    ruleset: *const c_char,
    rows: usize,
    columns: usize,
    board: Option<&mut MaybeUninit<Box<sumsolve_board>>>,
) -> sumsolve_status {
    guard(|| {
        // SAFETY: the header's convention for strings.
        let ruleset = unsafe { string(ruleset, "ruleset") }?;
        output(board, "board", || Ok(Box::new(sumsolve_board(Board::new(ruleset, rows, columns)?))))
    })
}

/// A board with the rules, the size and the position of any game that has cells,
/// but not of the impartial version of one.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_board_from_game(
    game: Option<&sumsolve_game>,
    board: Option<&mut MaybeUninit<Box<sumsolve_board>>>,
) -> sumsolve_status {
    guard(|| output(board, "board", || Ok(Box::new(sumsolve_board(Board::from_game(&required(game, "game")?.0)?)))))
}

/// A copy of a board, with its moves to undo.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_board_clone(
    board: Option<&sumsolve_board>,
    copy: Option<&mut MaybeUninit<Box<sumsolve_board>>>,
) -> sumsolve_status {
    guard(|| output(copy, "copy", || Ok(Box::new(sumsolve_board(required(board, "board")?.0.clone())))))
}

/// Frees a board.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_board_free(board: Option<Box<sumsolve_board>>) {
    free(board);
}

/// Sets all the cells, and forgets the moves that were played. `count` must be
/// the board's rows times its columns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sumsolve_board_set_cells(
    board: Option<&mut sumsolve_board>,
    cells: *const i8,
    count: usize,
) -> sumsolve_status {
    // SAFETY: the caller has `count` items there.
    guard(|| Ok(required(board, "board")?.0.set_cells(unsafe { items(cells, count, "cells") }?)?))
}

/// The same from bitboards, in which row r and column c have the bit
/// r * stride + c. Other bits are ignored. Dominoes are blocked cells.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_board_set_bits(
    board: Option<&mut sumsolve_board>,
    left: sumsolve_bits,
    right: sumsolve_bits,
    blocked: sumsolve_bits,
    stride: usize,
) -> sumsolve_status {
    let [left, right, blocked] = [left, right, blocked].map(|set| u128::from(set.high) << 64 | u128::from(set.low));
    guard(|| Ok(required(board, "board")?.0.set_bits(left, right, blocked, stride)?))
}

/// Makes a move, if it is legal.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_board_play(
    board: Option<&mut sumsolve_board>,
    player: MaybeUninit<sumsolve_player>,
    mv: sumsolve_cell_move,
) -> sumsolve_status {
    guard(|| Ok(required(board, "board")?.0.play(to_player(player)?, mv.into())?))
}

/// Takes back the last move.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_board_undo(board: Option<&mut sumsolve_board>) -> sumsolve_status {
    guard(|| Ok(required(board, "board")?.0.undo()?))
}

/// The position as a new game, for any other question.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_board_game(
    board: Option<&sumsolve_board>,
    game: Option<&mut MaybeUninit<Box<sumsolve_game>>>,
) -> sumsolve_status {
    guard(|| output(game, "game", || new_game(required(board, "board")?.0.game())))
}

/// Writes the best of `player`'s legal moves into your array of `capacity`
/// items, the best first, and their number into `count`. The ratings
/// prove nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sumsolve_board_rated_moves(
    board: Option<&mut sumsolve_board>,
    player: MaybeUninit<sumsolve_player>,
    moves: *mut sumsolve_rated_move,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> sumsolve_status {
    guard(|| {
        output(count, "count", || {
            let rated = required(board, "board")?.0.rated_moves(to_player(player)?, capacity);
            // SAFETY: the caller has room for `capacity` moves, and no more were rated.
            let places = unsafe { places(moves, rated.len(), "moves") }?;
            for (place, it) in places.iter_mut().zip(rated) {
                place.write(sumsolve_rated_move { mv: it.mv.into(), rating: it.rating });
            }
            Ok(places.len())
        })
    })
}

/// Whether `player` wins by starting, if counting tells, or sumsolve_solve_board
/// or sumsolve_solve_best_board_move has come across that. It never searches.
/// On a tuned board it takes well under a microsecond when it finds nothing.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_probe_board(
    solver: Option<&sumsolve_solver>,
    board: Option<&sumsolve_board>,
    player: MaybeUninit<sumsolve_player>,
    verdict: Option<&mut MaybeUninit<sumsolve_verdict>>,
) -> sumsolve_status {
    guard(|| {
        let (board, player) = (&required(board, "board")?.0, to_player(player)?);
        output(verdict, "verdict", || Ok(lock(solver)?.solver.probe_board(board, player).into()))
    })
}

/// A guess at the time that solving the board takes, without a search. Half of
/// such boards take less. It goes by the speed of the solver's latest searches.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_estimate(
    solver: Option<&sumsolve_solver>,
    board: Option<&sumsolve_board>,
    player: MaybeUninit<sumsolve_player>,
    seconds: Option<&mut MaybeUninit<f64>>,
) -> sumsolve_status {
    guard(|| {
        let (board, player) = (&required(board, "board")?.0, to_player(player)?);
        output(seconds, "seconds", || Ok(lock(solver)?.solver.estimate(board, player).as_secs_f64()))
    })
}

/// Writes the regions of a board into your array of `capacity` items, and their
/// number into `count`. 128 are always enough, and fewer give
/// SUMSOLVE_ERROR_INVALID_ARGUMENT if they are not. It is meant for an
/// evaluation, and ignores the limits. A small region is learned when it is
/// first met, within about 0.1 ms, and costs one look-up from then on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sumsolve_regions(
    solver: Option<&sumsolve_solver>,
    board: Option<&sumsolve_board>,
    regions: *mut sumsolve_region,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> sumsolve_status {
    guard(|| {
        output(count, "count", || {
            let State { solver, regions: found, .. } = &mut *lock(solver)?;
            solver.regions(&required(board, "board")?.0, found)?;
            if found.len() > capacity {
                let message = format!("the board has {} regions", found.len());
                return Err(Failure::new(sumsolve_status::SUMSOLVE_ERROR_INVALID_ARGUMENT, message));
            }
            // SAFETY: the caller has room for `capacity` regions.
            for (place, it) in unsafe { places(regions, found.len(), "regions") }?.iter_mut().zip(&*found) {
                let cells = sumsolve_bits { low: it.cells as u64, high: (it.cells >> 64) as u64 };
                let [mean, temperature] = [it.mean, it.temperature].map(Option::unwrap_or_default);
                place.write(sumsolve_region {
                    cells,
                    lower: it.lower,
                    upper: it.upper,
                    mean,
                    temperature,
                    is_known: it.mean.is_some(),
                });
            }
            Ok(found.len())
        })
    })
}

/// sumsolve_solve on a board. It chooses no move, and leaves its answer for
/// sumsolve_probe_board.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_solve_board(
    solver: Option<&sumsolve_solver>,
    board: Option<&sumsolve_board>,
    player: MaybeUninit<sumsolve_player>,
    wins: Option<&mut MaybeUninit<bool>>,
) -> sumsolve_status {
    guard(|| {
        let (board, player) = (&required(board, "board")?.0, to_player(player)?);
        output(wins, "wins", || ask_of(solver, board, |solver, board| solver.solve_board(board, player)))
    })
}

/// sumsolve_solve_best_move on a board. `best` is written on SUMSOLVE_STOPPED
/// too.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_solve_best_board_move(
    solver: Option<&sumsolve_solver>,
    board: Option<&sumsolve_board>,
    player: MaybeUninit<sumsolve_player>,
    best: Option<&mut MaybeUninit<sumsolve_best_board_move>>,
) -> sumsolve_status {
    guard(|| {
        let (player, best) = (to_player(player)?, required(best, "best")?);
        ask_of(solver, &required(board, "board")?.0, |solver, board| {
            let found = solver.best_board_move(board, player)?;
            let mv = found.mv.unwrap_or(CellMove { from: 0, to: 0, extra: 0 }).into();
            best.write(sumsolve_best_board_move { mv, verdict: found.wins.into(), has_move: found.mv.is_some() });
            Ok(found.stop_reason.map_or(Answer::Solved(()), Answer::Stopped))
        })
    })
}
