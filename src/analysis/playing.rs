//! The questions that a playing engine asks about its own board, and thinking on the opponent's time.

use std::time::Duration;

use super::best_move::BestMove;
use crate::api::{Board, CellMove, Solver, Sum};
use crate::engine::{Technique, by_counting, likely_work};
use crate::error::Result;
use crate::value::Player;

impl Solver {
    /// Whether `player` wins by starting, if counting tells or [`Solver::best_board_move`] has come across that. It
    /// never searches or allocates, and takes well under a microsecond when it finds nothing.
    pub fn probe_board(&self, board: &Board, player: Player) -> Option<bool> {
        let is_kept = self.technique(Technique::Table);
        let kept = is_kept.then(|| self.cache().whole_board_wins(board.bits.key(player)));
        kept.flatten().or_else(|| by_counting(&board.bits, player))
    }

    /// A guess at the time that solving the board takes, in a few microseconds and without a search. Half of such boards
    /// take less. It goes by the speed of this solver's latest searches.
    pub fn estimate(&self, board: &Board, player: Player) -> Duration {
        self.pace().time_of(likely_work(&board.bits, player))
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
        let BestMove { wins, mv, stop_reason } = self.best_move(&board.game().into(), player)?;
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
