//! A good move and a guess at the score, for a root whose proof takes long.

use super::{Candidate, Root, beam};
use crate::analysis::best_move::whole_board;
use crate::analysis::score::Scoring;
use crate::analysis::score::subject::{Stepper, Subject};
use crate::api::Method;
use crate::engine::{Kernels, Metered, ScoreBounds, Step, Sums, Worker, alpha_beta, monte_carlo};
use crate::rules::Bitboards;
use crate::value::Bound;

/// The combined method proves for this much work, and then gives alpha-beta a turn if it has no proved move.
const FIRST_PROOF_WORK: u64 = 300_000;
const PROPOSAL_WORK: u64 = 60_000;

/// On a whole board it turns sooner to the beam search.
const FIRST_BOARD_WORK: u64 = 50_000;
const BEAM_WORK: u64 = 160_000;

/// For territory, that turn goes to the margin instead, which gives a better guess.
const GUESS_WORK: u64 = 1_000_000;

impl Root<'_> {
    /// Tries a quick proof, and failing that finds a good move and a guess.
    pub(super) fn prepare(&mut self, worker: &mut Worker, subject: &Subject) -> Step<()> {
        let board = whole_board(&Kernels::EVERY, self.sum).filter(|_| self.scoring == Scoring::Margin);
        let budget = if board.is_some() { FIRST_BOARD_WORK } else { FIRST_PROOF_WORK };
        if worker.within(budget, |worker| self.narrow(worker, subject))?.is_some() {
            return Ok(());
        }
        if let Some(board) = board {
            worker.within(BEAM_WORK, |worker| self.propose_on_board(worker, &board))?;
        } else if self.scoring == Scoring::Territory {
            worker.within(GUESS_WORK, |worker| self.guess_territory(worker))?;
        } else if self.reached < Bound::At(self.bounds.likely() - 1) {
            worker.within(PROPOSAL_WORK, |worker| self.propose(worker, Method::AlphaBeta))?;
        }
        Ok(())
    }

    pub(super) fn propose(&mut self, worker: &mut Worker, method: Method) -> Step<()> {
        let replies = Vec::from_iter(self.candidates.iter().filter_map(|candidate| match &candidate.after {
            Subject::Margin(sum) => Some(sum.clone()),
            Subject::Territory(..) => None,
        }));
        if replies.is_empty() {
            return Ok(());
        }
        let mut choice = 0;
        let ended = worker.descend(|worker| match method {
            Method::Mcts => monte_carlo(&mut worker.cx, &replies, &mut choice),
            _ => alpha_beta(&mut worker.cx, &mut Sums, &replies, |at, _| choice = at),
        });
        self.choose(choice);
        ended
    }

    fn propose_on_board(&mut self, worker: &mut Worker, board: &Bitboards) -> Step<()> {
        let mut proposal = None;
        let ended = beam::propose(worker, board, self.player, &mut proposal);
        if let Some(beam::Proposal { code, guess }) = proposal {
            self.bounds = self.bounds.with_guess(guess - ScoreBounds::POINT / 2);
            let may_be_better = |it: &Candidate| it.mv.mv.code() == code && it.bounds.upper > self.reached;
            if self.reached < Bound::At(self.bounds.likely())
                && let Some(at) = self.candidates.iter().position(may_be_better)
            {
                self.choose(at);
            }
        }
        ended
    }

    /// Territory is mostly the margin if the mover wins, and one more if she loses.
    fn guess_territory(&mut self, worker: &mut Worker) -> Step<()> {
        let subject = self.margin(worker)?;
        let mut margin = subject.bounds(worker)?;
        Stepper::new(&None).settle(&mut margin, |points| subject.is_at_least(worker, &mut None, points))?;
        let guess = margin.likely() + i64::from(margin.likely() < 0);
        self.bounds = self.bounds.with_guess(guess * ScoreBounds::POINT);
        Ok(())
    }
}
