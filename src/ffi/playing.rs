//! For playing engines
//!
//! Boards as arrays, moves as cell numbers, scores, and what to play.
//! Cells are numbered row by row from 0. A bound that is not known is
//! INT64_MIN or INT64_MAX.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use super::game::{new_game, sumsolve_game};
use super::guard::{Result, guard};
use super::moves::{output_moves, sumsolve_move};
use super::pointer::{array, choice, items, output, release, required, string};
use super::questions::ask;
use super::solver::{lock, sumsolve_solver};
use super::status::sumsolve_status;
use super::sum::sumsolve_sum;
use super::values::{sumsolve_player, to_player};
use crate::limits::MAX_CELLS;
use crate::{Answer, CellMove, Game, Method, Move, Player, Score, Scoring, SumMove};

/// What the cells of a board hold, each as an int8_t.
#[repr(C)]
#[expect(dead_code, reason = "only C names these")]
pub enum sumsolve_cell {
    /// An empty cell.
    SUMSOLVE_CELL_EMPTY = 0,
    /// A piece of Left's. In Battle Sheep, n is a stack of n.
    SUMSOLVE_CELL_LEFT = 1,
    /// A piece of Right's. In Battle Sheep, -n is a stack of n.
    SUMSOLVE_CELL_RIGHT = -1,
    /// An arrow, a hole or whatever else the game writes as '#'.
    SUMSOLVE_CELL_BLOCKED = -128,
}

/// A move on a board.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct sumsolve_cell_move {
    /// The cell that a piece leaves, or the first that a placement covers.
    pub from: u32,
    /// The cell that it reaches, or the last that is covered.
    pub to: u32,
    /// The arrow's cell in Amazons, the stone that splits in Fission, the
    /// number of sheep that move, or 1 for a domino that falls to the right.
    /// Otherwise 0.
    pub extra: u32,
}

impl From<CellMove> for sumsolve_cell_move {
    fn from(CellMove { from, to, extra }: CellMove) -> Self {
        Self { from: from as u32, to: to as u32, extra: extra as u32 }
    }
}

impl From<sumsolve_cell_move> for CellMove {
    fn from(sumsolve_cell_move { from, to, extra }: sumsolve_cell_move) -> Self {
        Self { from: from as usize, to: to as usize, extra: extra as usize }
    }
}

/// What is proved for the player to move.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum sumsolve_verdict {
    /// Nothing.
    SUMSOLVE_VERDICT_UNKNOWN = 0,
    /// She wins.
    SUMSOLVE_VERDICT_WIN = 1,
    /// She loses.
    SUMSOLVE_VERDICT_LOSS = -1,
}

impl From<Option<bool>> for sumsolve_verdict {
    fn from(wins: Option<bool>) -> Self {
        match wins {
            None => Self::SUMSOLVE_VERDICT_UNKNOWN,
            Some(true) => Self::SUMSOLVE_VERDICT_WIN,
            Some(false) => Self::SUMSOLVE_VERDICT_LOSS,
        }
    }
}

/// What to play, and what is proved.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct sumsolve_best_move {
    /// A winning move, the one that is hardest to refute, or if nothing is
    /// proved the most promising that is not refuted yet.
    pub mv: sumsolve_move,
    /// For the player to move.
    pub verdict: sumsolve_verdict,
    /// Whether she has a move.
    pub has_move: bool,
}

/// A way to say by how much the player to move wins.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum sumsolve_scoring {
    /// The most free moves that she can give the opponent and still win.
    SUMSOLVE_SCORING_MARGIN = 0,
    /// For one Amazons board: the moves that can be made alone once the other
    /// player is stuck.
    SUMSOLVE_SCORING_TERRITORY = 1,
}

/// How a margin is searched for.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum sumsolve_method {
    /// The default: the solver's own search, helped by a short alpha-beta.
    SUMSOLVE_METHOD_COMBINED = 0,
    /// Depth-first proof-number search.
    SUMSOLVE_METHOD_DFPN = 1,
    /// Weak proof-number search.
    SUMSOLVE_METHOD_WPNS = 2,
    /// Iterative-deepening alpha-beta. It only proposes a move.
    SUMSOLVE_METHOD_ALPHA_BETA = 3,
    /// Monte-Carlo tree search. It only proposes a move.
    SUMSOLVE_METHOD_MCTS = 4,
}

/// What is known of the score of the player to move.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct sumsolve_score {
    /// Proved: the score is at least this.
    pub lower: i64,
    /// Proved: the score is at most this.
    pub upper: i64,
    /// The best move so far, if she has a move.
    pub best_move: sumsolve_move,
    /// Whether she has one.
    pub has_move: bool,
    /// Whether it is proved to reach the score.
    pub is_proved_best: bool,
}

/// A move, with proved bounds on the score that it reaches.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct sumsolve_ranked_move {
    /// The move.
    pub mv: sumsolve_move,
    /// It reaches at least this.
    pub lower: i64,
    /// It reaches at most this.
    pub upper: i64,
}

fn to_scoring(scoring: MaybeUninit<sumsolve_scoring>) -> Result<Scoring> {
    use sumsolve_scoring::*;
    let meanings = [(SUMSOLVE_SCORING_MARGIN, Scoring::Margin), (SUMSOLVE_SCORING_TERRITORY, Scoring::Territory)];
    choice(scoring, "sumsolve_scoring", &meanings)
}

fn or_no_move(mv: Option<SumMove>) -> sumsolve_move {
    mv.map_or_else(|| Move::new(Player::Left, u64::MAX).into(), Into::into)
}

/// Writes the score, stopped or not, and gives the answer that sets the status.
fn report(found: Score, score: &mut MaybeUninit<sumsolve_score>) -> Answer<()> {
    let Score { lower, upper, best_move, is_proved_best, stop_reason } = found;
    let mv = or_no_move(best_move);
    score.write(sumsolve_score { lower, upper, best_move: mv, has_move: best_move.is_some(), is_proved_best });
    stop_reason.map_or(Answer::Solved(()), Answer::Stopped)
}

/// A position of a built-in board game from its rows * columns cells. The
/// `parameters` are the numbers that the game's text has before a colon; most
/// games take NULL and 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sumsolve_game_from_cells(
    ruleset: *const c_char,
    rows: usize,
    columns: usize,
    cells: *const i8,
    parameters: *const u32,
    parameter_count: usize,
    game: Option<&mut MaybeUninit<Box<sumsolve_game>>>,
) -> sumsolve_status {
    guard(|| {
        // An oversized board is refused for its size, without a look at its cells.
        let count = rows.checked_mul(columns).filter(|&count| count <= MAX_CELLS).unwrap_or(0);
        // SAFETY: the header's conventions for a string, and for an array and its length.
        let (ruleset, cells) = (unsafe { string(ruleset, "ruleset") }?, unsafe { items(cells, count, "cells") }?);
        // SAFETY: the caller has `parameter_count` items there.
        let parameters = unsafe { items(parameters, parameter_count, "parameters") }?;
        output(game, "game", || new_game(Game::from_cells(ruleset, rows, columns, cells, parameters)?))
    })
}

/// The cells of a legal move in a partisan board game.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_game_move_cells(
    game: Option<&sumsolve_game>,
    mv: sumsolve_move,
    cells: Option<&mut MaybeUninit<sumsolve_cell_move>>,
) -> sumsolve_status {
    guard(|| output(cells, "cells", || Ok(required(game, "game")?.0.move_cells(mv.in_game()?)?.into())))
}

/// The legal move of `player` with these cells.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_game_cell_move(
    game: Option<&sumsolve_game>,
    player: MaybeUninit<sumsolve_player>,
    cells: sumsolve_cell_move,
    mv: Option<&mut MaybeUninit<sumsolve_move>>,
) -> sumsolve_status {
    guard(|| output(mv, "mv", || Ok(required(game, "game")?.0.cell_move(to_player(player)?, cells.into())?.into())))
}

/// Chooses how margins are searched for.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_solver_set_method(
    solver: Option<&sumsolve_solver>,
    method: MaybeUninit<sumsolve_method>,
) -> sumsolve_status {
    use sumsolve_method::*;
    let meanings = [
        (SUMSOLVE_METHOD_COMBINED, Method::Combined),
        (SUMSOLVE_METHOD_DFPN, Method::Dfpn),
        (SUMSOLVE_METHOD_WPNS, Method::Wpns),
        (SUMSOLVE_METHOD_ALPHA_BETA, Method::AlphaBeta),
        (SUMSOLVE_METHOD_MCTS, Method::Mcts),
    ];
    guard(|| {
        lock(solver)?.solver.set_method(choice(method, "sumsolve_method", &meanings)?);
        Ok(())
    })
}

/// Proved bounds on `player`'s margin, from the rules' own bounds and the
/// cache. It never searches, and ignores the limits. To probe from many
/// threads, give each a solver on one cache.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_probe(
    solver: Option<&sumsolve_solver>,
    sum: Option<&sumsolve_sum>,
    player: MaybeUninit<sumsolve_player>,
    lower: Option<&mut MaybeUninit<i64>>,
    upper: Option<&mut MaybeUninit<i64>>,
) -> sumsolve_status {
    guard(|| {
        let (lower, upper) = (required(lower, "lower")?, required(upper, "upper")?);
        let bounds = lock(solver)?.solver.probe(&required(sum, "sum")?.0, to_player(player)?)?;
        lower.write(*bounds.start());
        upper.write(*bounds.end());
        Ok(())
    })
}

/// `player`'s score by starting, and a best move. Unlike other outputs,
/// `score` is written on SUMSOLVE_STOPPED too, with what is known by then.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_solve_score(
    solver: Option<&sumsolve_solver>,
    sum: Option<&sumsolve_sum>,
    player: MaybeUninit<sumsolve_player>,
    scoring: MaybeUninit<sumsolve_scoring>,
    score: Option<&mut MaybeUninit<sumsolve_score>>,
) -> sumsolve_status {
    guard(|| {
        let (player, scoring, score) = (to_player(player)?, to_scoring(scoring)?, required(score, "score")?);
        ask(solver, sum, |solver, sum| Ok(report(solver.score(sum, player, scoring)?, score)))
    })
}

/// sumsolve_solve_score, and then the score of every legal move, best first.
/// All outputs are written on SUMSOLVE_STOPPED too, and `moves` must be freed.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_solve_ranked_moves(
    solver: Option<&sumsolve_solver>,
    sum: Option<&sumsolve_sum>,
    player: MaybeUninit<sumsolve_player>,
    scoring: MaybeUninit<sumsolve_scoring>,
    score: Option<&mut MaybeUninit<sumsolve_score>>,
    moves: Option<&mut MaybeUninit<*mut sumsolve_ranked_move>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> sumsolve_status {
    guard(|| {
        let (player, scoring, score) = (to_player(player)?, to_scoring(scoring)?, required(score, "score")?);
        let (moves, count, mut list) = (required(moves, "moves")?, required(count, "count")?, None);
        let status = ask(solver, sum, |solver, sum| {
            let (found, ranked) = solver.ranked_moves(sum, player, scoring)?;
            list = Some(ranked);
            Ok(report(found, score))
        });
        if let Some(list) = list {
            let list =
                list.iter().map(|at| sumsolve_ranked_move { mv: at.mv.into(), lower: at.lower, upper: at.upper });
            let list = Vec::from_iter(list);
            moves.write(array(&list)?);
            count.write(list.len());
        }
        status
    })
}

/// Frees an array of ranked moves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sumsolve_ranked_moves_free(moves: *mut sumsolve_ranked_move) {
    // SAFETY: the caller gives back what the library wrote to an output, or null.
    unsafe { release(moves) }
}

/// The move for `player` to play. In a lost position it is the one after which
/// the least share of the replies wins, judged with a bounded effort. `best`
/// is written on SUMSOLVE_STOPPED too.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_solve_best_move(
    solver: Option<&sumsolve_solver>,
    sum: Option<&sumsolve_sum>,
    player: MaybeUninit<sumsolve_player>,
    best: Option<&mut MaybeUninit<sumsolve_best_move>>,
) -> sumsolve_status {
    guard(|| {
        let (player, best) = (to_player(player)?, required(best, "best")?);
        ask(solver, sum, |solver, sum| {
            let found = solver.best_move(sum, player)?;
            let (mv, verdict) = (or_no_move(found.mv), found.wins.into());
            best.write(sumsolve_best_move { mv, verdict, has_move: found.mv.is_some() });
            Ok(found.stop_reason.map_or(Answer::Solved(()), Answer::Stopped))
        })
    })
}

/// A whole game of best moves, which `player` starts. So she wins if `count`
/// is odd. Each move belongs to the position that those before it lead to.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_solve_line(
    solver: Option<&sumsolve_solver>,
    sum: Option<&sumsolve_sum>,
    player: MaybeUninit<sumsolve_player>,
    moves: Option<&mut MaybeUninit<*mut sumsolve_move>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> sumsolve_status {
    guard(|| {
        let player = to_player(player)?;
        output_moves(moves, count, || ask(solver, sum, |solver, sum| solver.line(sum, player)))
    })
}

/// Starts to think on another thread while `opponent` is to move in a copy of
/// `sum`, and returns at once. What it proves stays in the cache. The solver's
/// next search ends it, and so does freeing the solver. Your own rules are
/// called on that thread.
///
/// The child of a fork lacks the thread. There, stop the pondering before any
/// other use of the cache: that empties the child's cache, which the thread may
/// have left half written.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_solver_ponder(
    solver: Option<&sumsolve_solver>,
    sum: Option<&sumsolve_sum>,
    opponent: MaybeUninit<sumsolve_player>,
) -> sumsolve_status {
    guard(|| {
        lock(solver)?.solver.ponder(&required(sum, "sum")?.0, to_player(opponent)?);
        Ok(())
    })
}

/// Ends that, and waits for its thread.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_solver_stop_pondering(solver: Option<&sumsolve_solver>) -> sumsolve_status {
    guard(|| lock(solver).map(|mut state| state.solver.stop_pondering()))
}

/// Whether it is still at work.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_solver_is_pondering(
    solver: Option<&sumsolve_solver>,
    is_pondering: Option<&mut MaybeUninit<bool>>,
) -> sumsolve_status {
    guard(|| output(is_pondering, "is_pondering", || Ok(lock(solver)?.solver.is_pondering())))
}
