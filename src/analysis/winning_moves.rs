//! Winning moves, on the position as the user wrote it.

use super::outcome::wins;
use super::positions;
use crate::engine::{Answer, Step, TermSum, Worker};
use crate::error::Result;
use crate::game::{Move, listed};
use crate::limits::MAX_LISTED_MOVES;
use crate::rules::{MoveCode, MoveCodes, Position};
use crate::solver::Solver;
use crate::sum::{Sum, SumMove};
use crate::value::Player;

/// The work allowed for each move in the first round of a race. It is enough for a look-up.
pub(super) const FIRST_BUDGET: u64 = 500;

/// Tests the moves of one player in one sum.
struct Tester<'s> {
    sum: &'s Sum,
    player: Player,
    is_impartial: bool,
    /// The free moves that the opponent is given.
    handicap: i64,
    /// The last game that was asked about, and the sum of all the others.
    rest: Option<(usize, TermSum)>,
}

impl<'s> Tester<'s> {
    fn new(sum: &'s Sum, player: Player) -> Self {
        Self { sum, player, is_impartial: sum.is_impartial(), handicap: 0, rest: None }
    }

    fn position(&self, index: usize) -> &'s dyn Position {
        self.sum.games()[index].position()
    }

    fn rest(&mut self, worker: &mut Worker, index: usize) -> Step<TermSum> {
        let rest = match self.rest.take() {
            Some((known, rest)) if known == index => rest,
            _ => {
                worker.term_sum(positions(self.sum).enumerate().filter(|&(at, _)| at != index).map(|(_, game)| game))?
            }
        };
        Ok(self.rest.insert((index, rest)).1.clone())
    }

    /// The moves in one game that may win.
    fn candidates(&mut self, worker: &mut Worker, index: usize) -> Step<MoveCodes<'s>> {
        let position = self.position(index);
        if self.is_impartial && position.moves_towards_nim_value(0).is_some() {
            let wanted = self.rest(worker, index)?.exact.nimber;
            if let Some(codes) = position.moves_towards_nim_value(wanted) {
                return Ok(codes);
            }
        }
        Ok(position.moves(self.player)?)
    }

    fn is_winning(&mut self, worker: &mut Worker, index: usize, code: MoveCode) -> Step<bool> {
        let rest = self.rest(worker, index)?;
        let option = self.position(index).play(self.player, code)?;
        if self.is_impartial {
            return worker.with_nim_sum([&*option], |worker, option| worker.has_nim_value(option, rest.exact.nimber));
        }
        worker.descend(|worker| {
            let option = worker.term_sum([&*option])?.plus(&rest)?;
            Ok(!worker.solve(option.signed(self.player.opponent().index()).less(-self.handicap)?)?)
        })
    }

    fn sum_move(&self, index: usize, code: MoveCode) -> SumMove {
        SumMove { index, mv: Move::new(self.player, code) }
    }

    /// Some winning move, given that there is one. The search of the sum has left a proof of one in
    /// the cache, so the moves race under growing budgets, and no hard refutation is waited for.
    fn race(&mut self, worker: &mut Worker) -> Step<Option<SumMove>> {
        let mut budget = FIRST_BUDGET;
        loop {
            let mut is_open = false;
            for index in 0..self.sum.games().len() {
                for code in self.candidates(worker, index)? {
                    self.rest(worker, index)?;
                    match worker.within(budget, |worker| self.is_winning(worker, index, code))? {
                        Some(true) => return Ok(Some(self.sum_move(index, code))),
                        Some(false) => {}
                        None => is_open = true,
                    }
                }
            }
            if !is_open {
                return Ok(None);
            }
            budget = budget.saturating_mul(4);
        }
    }

    fn all(&mut self, worker: &mut Worker) -> Step<Vec<SumMove>> {
        let mut found = Vec::new();
        for index in 0..self.sum.games().len() {
            for code in self.candidates(worker, index)? {
                if self.is_winning(worker, index, code)? {
                    found.push(self.sum_move(index, code));
                }
                if found.len() > MAX_LISTED_MOVES {
                    return Ok(listed(found.into_iter())?);
                }
            }
        }
        Ok(found)
    }
}

/// A move that wins when the opponent is given `handicap` free moves.
pub(super) fn move_with_margin(worker: &mut Worker, sum: &Sum, player: Player, handicap: i64) -> Step<Option<SumMove>> {
    Tester { handicap, is_impartial: sum.is_impartial() && handicap == 0, ..Tester::new(sum, player) }.race(worker)
}

impl Solver {
    /// One winning move of `player`, or `None` if she loses by starting.
    ///
    /// ```
    /// use sumsolve::{Game, Player, Solver, Sum};
    ///
    /// let sum = Sum::from(Game::parse("clobber_1xn", "XXO")?);
    /// let found = Solver::new().winning_move(&sum, Player::Left)?.solved().flatten();
    /// assert_eq!(sum.move_text(found.unwrap())?, "2-3");
    /// # Ok::<(), sumsolve::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Solver::solve`].
    pub fn winning_move(&mut self, sum: &Sum, player: Player) -> Result<Answer<Option<SumMove>>> {
        self.ask(|worker| if wins(worker, sum, player)? { Tester::new(sum, player).race(worker) } else { Ok(None) })
    }

    /// Every winning move of `player`, in the order of [`Sum::moves`], repeated games included.
    ///
    /// # Errors
    /// As for [`Solver::solve`], or there are more than [`MAX_LISTED_MOVES`].
    pub fn winning_moves(&mut self, sum: &Sum, player: Player) -> Result<Answer<Vec<SumMove>>> {
        self.ask(
            |worker| if wins(worker, sum, player)? { Tester::new(sum, player).all(worker) } else { Ok(Vec::new()) },
        )
    }
}
