//! The questions that a playing engine asks about its own board, and thinking on the opponent's time.

use std::time::Duration;

use super::best_move::{BestMove, keep};
use super::outcome::wins;
use crate::api::{Board, CellMove, Form, Solver, Sum, by_bounds};
use crate::engine::{Answer, Technique};
use crate::error::Result;
use crate::rules::Parts;
use crate::value::Player;

impl Solver {
    /// Whether `player` wins by starting, if counting tells, or [`Solver::solve_board`] or [`Solver::best_board_move`] has
    /// come across that. It never searches. On a tuned board it allocates nothing, and takes well under a microsecond when
    /// it finds nothing.
    pub fn probe_board(&self, board: &Board, player: Player) -> Option<bool> {
        let cache = Some(self.cache()).filter(|_| self.technique(Technique::Table));
        match &board.form {
            Form::Tuned(bits, _) => {
                cache.and_then(|cache| cache.whole_board_wins(bits.key(player))).or_else(|| bits.by_counting(player))
            }
            Form::Plain(board) if board.is_stuck(player) => Some(false),
            Form::Plain(board) => {
                let parts = Parts::of(board.position())?;
                cache.and_then(|cache| cache.parts_win(&parts, player)).or_else(|| by_bounds(&parts, player))
            }
        }
    }

    /// A guess at the time that solving the board takes, without a search. Half of such boards take less. It goes by the
    /// speed of this solver's latest searches, and is far rougher if the board is not tuned.
    pub fn estimate(&self, board: &Board, player: Player) -> Duration {
        self.pace().time_of(match &board.form {
            Form::Tuned(bits, _) => bits.likely_work(player),
            Form::Plain(board) => board.likely_work(),
        })
    }

    /// [`Solver::solve`] on a board. It chooses no move, and leaves its answer for [`Solver::probe_board`].
    ///
    /// ```
    /// use sumsolve::{Answer, Board, Player, Solver};
    ///
    /// let (board, mut solver) = (Board::new("nogo_1xn", 1, 9)?, Solver::new());
    /// assert_eq!(solver.solve_board(&board, Player::Left)?, Answer::Solved(true));
    /// assert_eq!(solver.probe_board(&board, Player::Left), Some(true));
    /// # Ok::<(), sumsolve::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Solver::solve`].
    pub fn solve_board(&mut self, board: &Board, player: Player) -> Result<Answer<bool>> {
        let sum = board.game().into();
        self.ask_with(board.kernels, |worker| {
            wins(worker, &sum, player).inspect(|&wins| keep(worker, &sum, player, wins))
        })
    }

    /// [`Solver::best_move`] on a board.
    ///
    /// ```
    /// use std::time::Duration;
    /// use sumsolve::{Board, Player, Solver};
    ///
    /// let (mut board, mut solver) = (Board::new("nogo", 3, 3)?, Solver::new());
    /// assert!(solver.estimate(&board, Player::Left) < Duration::from_secs(1));
    /// let best = solver.best_board_move(&board, Player::Left)?;
    /// board.play(Player::Left, best.mv.unwrap())?;
    /// assert_eq!((best.wins, solver.probe_board(&board, Player::Right)), (Some(true), Some(false)));
    /// # Ok::<(), sumsolve::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Solver::solve`].
    pub fn best_board_move(&mut self, board: &Board, player: Player) -> Result<BestMove<CellMove>> {
        let BestMove { wins, mv, stop_reason } = self.best_move_with(board.kernels, &board.game().into(), player)?;
        Ok(BestMove { wins, mv: mv.map(|it| CellMove::of(it.mv.code().into())), stop_reason })
    }

    /// Starts to think on another thread while `opponent` is to move in `sum`, and returns at once. It solves the
    /// position after each of his moves, without limits, and what it proves stays in the cache.
    ///
    /// This solver's next search, [`Solver::stop_pondering`] or a drop ends it. A user's rules are called on that
    /// thread. If the system has no thread to give, nothing happens.
    ///
    /// The child of a fork lacks the thread. There, end the pondering before any other use of the cache: that empties
    /// the child's cache, which the thread may have left half written.
    pub fn ponder(&mut self, sum: &Sum, opponent: Player) {
        let sum = sum.clone();
        // A failure will come again, to the question that needs the same work.
        self.in_background(move |solver| drop(solver.winning_moves(&sum, opponent)));
    }
}
