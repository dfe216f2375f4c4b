//! Scores with a best move, for playing engines. Every question here is anytime.

mod root;
mod subject;

use std::cmp::Reverse;

use root::Root;

use super::positions;
use crate::api::{Solver, Sum, SumMove};
use crate::engine::{Answer, Kernels, ScoreBounds, StopReason};
use crate::error::Result;
use crate::value::Player;

/// A way to say by how much the player to move wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scoring {
    /// The most free moves that she can give the opponent and still win. It is at least 0 exactly when she wins.
    Margin,
    /// For one Amazons board: the moves that can be made alone once the other player is stuck. Her own count up, and
    /// the opponent's down.
    Territory,
}

/// What is known of the score of the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Score {
    /// Proved: the score is at least this. `i64::MIN` if nothing is known.
    pub lower: i64,
    /// Proved: the score is at most this. `i64::MAX` if nothing is known.
    pub upper: i64,
    /// The best move so far. `None` only if she has no move.
    pub best_move: Option<SumMove>,
    /// Whether that move is proved to reach the score. Now and then none does, as only a free move reaches a margin,
    /// or the proof is given up, as it would take many times the work of the score.
    pub is_proved_best: bool,
    /// The limit that ended the search, if one did.
    pub stop_reason: Option<StopReason>,
}

impl Score {
    /// The score, if the bounds meet.
    pub fn exact(&self) -> Option<i64> {
        (self.lower == self.upper).then_some(self.lower)
    }
}

/// A move, with proved bounds on the score that it reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RankedMove {
    /// The move.
    pub mv: SumMove,
    /// As [`Score::lower`].
    pub lower: i64,
    /// As [`Score::upper`].
    pub upper: i64,
}

impl Solver {
    /// Proved bounds on `player`'s margin, from the rules' own bounds and the cache. It never searches, and ignores
    /// the limits. To probe from many threads, give each a solver on one cache.
    ///
    /// ```
    /// use sumsolve::{Game, Player, Solver};
    ///
    /// let sum = Game::parse("amazons", "X...#.O")?.into();
    /// assert_eq!(Solver::new().probe(&sum, Player::Left)?, 1..=1);
    /// # Ok::<(), sumsolve::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Solver::solve`].
    pub fn probe(&mut self, sum: &Sum, player: Player) -> Result<std::ops::RangeInclusive<i64>> {
        let known = self
            .consult(&Kernels::EVERY, |worker| worker.probe(positions(sum), player.index()))?
            .unwrap_or(ScoreBounds::UNKNOWN);
        Ok(known.range())
    }

    /// `player`'s score by starting, and a best move. At a limit it gives the bounds and the move that it has.
    ///
    /// ```
    /// use sumsolve::{Game, Player, Scoring, Solver};
    ///
    /// let sum = Game::parse("amazons", ".XO#|....|....")?.into();
    /// let score = Solver::new().score(&sum, Player::Right, Scoring::Territory)?;
    /// assert_eq!((score.exact(), score.is_proved_best), (Some(2), true));
    /// # Ok::<(), sumsolve::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Solver::solve`], or the sum has no such score.
    pub fn score(&mut self, sum: &Sum, player: Player, scoring: Scoring) -> Result<Score> {
        self.run_root(&mut Root::new(sum, player, scoring, false)?)
    }

    /// [`Solver::score`], and then the score of every legal move, best first. At a limit all moves are still listed.
    ///
    /// # Errors
    /// As for [`Solver::score`] and [`Sum::moves`].
    pub fn ranked_moves(&mut self, sum: &Sum, player: Player, scoring: Scoring) -> Result<(Score, Vec<RankedMove>)> {
        let mut root = Root::new(sum, player, scoring, true)?;
        let score = self.run_root(&mut root)?;
        let mut moves = root.ranked();
        tiny_sort::stable::sort_by_key(&mut moves, |ranked| {
            Reverse((Some(ranked.mv) == score.best_move, ranked.lower, ranked.upper))
        });
        Ok((score, moves))
    }

    fn run_root(&mut self, root: &mut Root) -> Result<Score> {
        self.consult(&Kernels::EVERY, |worker| root.probe(worker))?;
        let method = self.method();
        let stop_reason = match self.ask(|worker| root.run(worker, method))? {
            Answer::Solved(()) => None,
            Answer::Stopped(reason) => Some(reason),
        };
        Ok(root.score(stop_reason))
    }
}
