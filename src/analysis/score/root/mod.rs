//! The search for a score and a best move. All that it finds is noted at once, so that a stop loses nothing.

mod beam;
mod guesses;

use std::cmp::Reverse;

use super::subject::{Prover, Stepper, Subject, no_territory};
use super::{RankedMove, Score, Scoring};
use crate::analysis::positions;
use crate::analysis::summands::Summands;
use crate::analysis::winning_moves::{FIRST_BUDGET, move_with_margin};
use crate::api::{Method, Move, Sum, SumMove};
use crate::engine::{Metered, ProofNumbers, ScoreBounds, Step, StopReason, Worker};
use crate::error::Result;
use crate::value::{Bound, Player};

/// No more moves than this are kept with their positions, unless all are to be ranked.
const MOST_CANDIDATES: usize = 1 << 12;

/// Each of those holds the whole sum, so in a long one there are fewer: moves times games are at most this.
const MOST_CANDIDATE_GAMES: usize = 1 << 18;

/// Once the score is known, proving a move may take this much work, plus so many times what the score took.
const LEAST_MOVE_WORK: u64 = 600_000;
const MOVE_WORK_FACTOR: u64 = 16;

/// Enough for a node to be looked up, but not for its moves to be made.
const LOOK_UP_WORK: u64 = 24;

struct Candidate {
    mv: SumMove,
    after: Subject,
    bounds: ScoreBounds,
}

pub(super) struct Root<'s> {
    sum: &'s Sum,
    player: Player,
    scoring: Scoring,
    is_ranking: bool,
    bounds: ScoreBounds,
    /// The moves to look at, and whether they are all.
    moves: Vec<SumMove>,
    has_all_moves: bool,
    /// Those that have been looked at.
    candidates: Vec<Candidate>,
    best: Option<SumMove>,
    /// The score that `best` is proved to reach.
    reached: Bound,
    prover: Prover,
}

impl<'s> Root<'s> {
    pub fn new(sum: &'s Sum, player: Player, scoring: Scoring, is_ranking: bool) -> Result<Self> {
        if scoring == Scoring::Territory {
            let [game] = sum.games() else { return Err(no_territory()) };
            Subject::territory(game.shared_position(), player)?;
        }
        // Looking at an impartial move takes a whole nim value, so those are left to `move_with_margin`.
        let (mut moves, mut best, mut has_all_moves) = (Vec::new(), None, true);
        let most = MOST_CANDIDATES.min(MOST_CANDIDATE_GAMES / sum.games().len().max(1));
        for (index, game) in sum.games().iter().enumerate() {
            let mut own =
                game.position().moves(player)?.map(|code| SumMove { index, mv: Move::new(player, code) }).peekable();
            best = best.or(own.peek().copied());
            moves.extend(own.by_ref().take(if game.is_impartial() { 0 } else { most - moves.len() }));
            has_all_moves &= own.next().is_none();
        }
        if is_ranking && !has_all_moves {
            (moves, has_all_moves) = (sum.moves(player)?, true);
        }
        let (bounds, candidates, reached, prover) = (ScoreBounds::UNKNOWN, Vec::new(), Bound::NegativeInfinity, None);
        Ok(Self { sum, player, scoring, is_ranking, bounds, moves, has_all_moves, candidates, best, reached, prover })
    }

    pub fn score(&self, stop_reason: Option<StopReason>) -> Score {
        let (lower, upper) = self.bounds.range().into_inner();
        Score { lower, upper, best_move: self.best, is_proved_best: self.reached >= self.bounds.upper, stop_reason }
    }

    /// No move scores more than the position.
    pub fn ranked(&self) -> Vec<RankedMove> {
        let unseen = self.moves[self.candidates.len()..].iter().map(|&mv| (mv, ScoreBounds::UNKNOWN));
        let all = self.candidates.iter().map(|candidate| (candidate.mv, candidate.bounds)).chain(unseen);
        let ranked = |(mv, mut known): (SumMove, ScoreBounds)| {
            known.tighten(Bound::NegativeInfinity, self.bounds.upper);
            let (lower, upper) = known.range().into_inner();
            RankedMove { mv, lower, upper }
        };
        all.map(ranked).collect()
    }

    /// The bounds that even a search without any time reports.
    pub fn probe(&mut self, worker: &mut Worker) -> Step<()> {
        self.bounds = match self.scoring {
            Scoring::Margin => worker.probe(positions(self.sum), self.player.index())?,
            Scoring::Territory => self.subject(worker)?.bounds(worker)?,
        };
        Ok(())
    }

    fn subject(&self, worker: &mut Worker) -> Step<Subject> {
        match self.scoring {
            Scoring::Margin => self.margin(worker),
            Scoring::Territory => Ok(Subject::territory(self.sum.games()[0].shared_position(), self.player)?),
        }
    }

    fn margin(&self, worker: &mut Worker) -> Step<Subject> {
        Ok(Subject::Margin(worker.term_sum(positions(self.sum))?.signed(self.player.index())))
    }

    pub fn run(&mut self, worker: &mut Worker, method: Method) -> Step<()> {
        let method = if self.scoring == Scoring::Margin { method } else { Method::Combined };
        if self.bounds.exact().is_none() {
            let subject = self.subject(worker)?;
            let known = subject.bounds(worker)?;
            self.bounds.tighten(known.lower, known.upper);
            if self.bounds.exact().is_none() {
                self.search(worker, method, &subject)?;
            }
        }
        if method.proves() {
            Stepper::new(&None).next(&self.bounds)?;
        }
        // A score that bounds or a cancellation gave away says nothing of the moves, and those may be far harder.
        let budget =
            if self.is_ranking { u64::MAX } else { LEAST_MOVE_WORK + MOVE_WORK_FACTOR * worker.cx.meter.work() };
        worker.within(budget, |worker| self.settle_moves(worker, method)).map(drop)
    }

    fn search(&mut self, worker: &mut Worker, method: Method, subject: &Subject) -> Step<()> {
        self.look_at_moves(worker)?;
        match method {
            Method::AlphaBeta | Method::Mcts => return self.propose(worker, method),
            Method::Dfpn | Method::Wpns => {
                self.prover = Some(ProofNumbers::new(method == Method::Wpns));
                self.bounds = self.bounds.with_guess(-(1 << 20) * ScoreBounds::POINT);
            }
            Method::Combined => self.prepare(worker, subject)?,
        }
        self.narrow(worker, subject)
    }

    fn settle_moves(&mut self, worker: &mut Worker, method: Method) -> Step<()> {
        if self.candidates.is_empty() {
            self.look_at_moves(worker)?;
            if !method.proves() {
                self.propose(worker, method)?;
            }
        }
        let Some(score) = self.bounds.exact().filter(|_| method.proves()) else { return Ok(()) };
        if self.has_all_moves {
            self.find_move(worker, score, u64::MAX)?;
        } else if self.reached < Bound::At(score)
            && let Some(mv) = move_with_margin(worker, self.sum, self.player, score)?
        {
            (self.best, self.reached) = (Some(mv), Bound::At(score));
        }
        if self.is_ranking { self.rank(worker) } else { Ok(()) }
    }

    /// Makes each move, and sorts them by their looks.
    fn look_at_moves(&mut self, worker: &mut Worker) -> Step<()> {
        let (opponent, mut summands) = (self.player.opponent(), Summands::new(self.sum));
        let mut best_guess = i64::MIN;
        for at in 0..self.moves.len() {
            let mv @ SumMove { index, .. } = self.moves[at];
            let option = self.sum.games()[index].position().play(self.player, mv.mv.code())?;
            let after = if self.scoring == Scoring::Territory {
                Subject::territory(option, opponent)?
            } else {
                let rest = summands.without(worker, index).and_then(|rest| worker.resolve(rest))?;
                Subject::Margin(worker.term_sum([&*option])?.plus(&rest)?.signed(opponent.index()))
            };
            let bounds = after.move_bounds(worker)?;
            self.candidates.push(Candidate { mv, after, bounds });
            self.bounds.tighten(bounds.lower, Bound::Infinity);
            if bounds.guess > best_guess {
                (self.best, self.reached, best_guess) = (Some(mv), bounds.lower, bounds.guess);
            }
            worker.tick(64 + self.sum.games().len())?;
        }
        tiny_sort::stable::sort_by_key(&mut self.candidates, |candidate| Reverse(candidate.bounds.guess));
        if self.has_all_moves && self.best.is_some() {
            // Starting a little low proves a good move early.
            self.bounds = self.bounds.with_guess(best_guess - ScoreBounds::POINT);
        }
        Ok(())
    }

    /// Makes the candidate at `at` the best move, and the first to be tried.
    fn choose(&mut self, at: usize) {
        self.candidates[..=at].rotate_right(1);
        (self.best, self.reached) = (Some(self.candidates[0].mv), self.candidates[0].bounds.lower);
    }

    /// Brings the bounds together. Each rise of the lower one is followed by a short look for its move.
    fn narrow(&mut self, worker: &mut Worker, subject: &Subject) -> Step<()> {
        let mut stepper = Stepper::new(&self.prover);
        while let Some(points) = stepper.next(&self.bounds)? {
            let is_reached = subject.is_at_least(worker, &mut self.prover, points)?;
            self.bounds.note(points, is_reached);
            if is_reached {
                self.find_move(worker, points, 4 * FIRST_BUDGET)?;
            }
        }
        Ok(())
    }

    /// Looks for a move that reaches `points`. The proof of one is mostly in the cache, so the moves race under
    /// budgets that grow up to `most`, and no hard refutation is waited for.
    fn find_move(&mut self, worker: &mut Worker, points: i64, most: u64) -> Step<()> {
        let mut budget = LOOK_UP_WORK;
        while self.reached < Bound::At(points) && budget <= most {
            let mut is_open = false;
            for at in 0..self.candidates.len() {
                let (Candidate { after, bounds, .. }, prover) = (&mut self.candidates[at], &mut self.prover);
                if bounds.reaches(points).is_none() {
                    let found = worker.within(budget, |worker| after.move_reaches(worker, prover, points))?;
                    found.into_iter().for_each(|is_reached| bounds.note(points, is_reached));
                }
                match bounds.reaches(points) {
                    Some(true) => {
                        self.choose(at);
                        return Ok(());
                    }
                    known => is_open |= known.is_none(),
                }
            }
            if !is_open {
                break;
            }
            budget = budget.saturating_mul(4).max(FIRST_BUDGET);
        }
        Ok(())
    }

    fn rank(&mut self, worker: &mut Worker) -> Step<()> {
        for Candidate { after, bounds, .. } in &mut self.candidates {
            bounds.tighten(Bound::NegativeInfinity, self.bounds.upper);
            Stepper::new(&self.prover).settle(bounds, |points| after.move_reaches(worker, &mut self.prover, points))?;
        }
        Ok(())
    }
}
