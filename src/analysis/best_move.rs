//! The move to play whether the position is won, lost or too hard, and a line of such moves.

use super::outcome::wins;
use super::positions;
use super::winning_moves::move_with_margin;
use crate::api::{Move, Solver, Sum, SumMove};
use crate::engine::{Answer, Halt, Kernels, Metered, Step, StopReason, Worker};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::{MAX_ENGINE_CELLS, MAX_LINE_MOVES};
use crate::rules::{Bitboards, Parts, Rater};
use crate::value::Player;

/// No more moves than this are ordered, or counted as replies. Each takes a copy of the sum, so a long sum has fewer.
const MOST_MOVES: usize = 1 << 12;
const MOST_MOVE_GAMES: usize = 1 << 16;

/// In a lost position, the moves whose replies are tested.
const MOST_CANDIDATES: usize = 64;

/// Choosing among those may take this much work, a few milliseconds, and twice what the proof of the loss took.
const LEAST_CHOOSING_WORK: u64 = 100_000;

/// A long line halves that after so many moves, again and again.
const HALVING_MOVES: usize = 64;

/// One reply may take this share of that.
const REPLY_SHARE: u64 = 16;

/// What to play, and what is proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BestMove<M = SumMove> {
    /// Whether she wins by starting, if that is proved. If she does, so is it that `mv` wins.
    pub wins: Option<bool>,
    /// A winning move; in a lost position the hardest to refute; or else the most promising that is not refuted yet.
    /// `None` only if she has no move.
    pub mv: Option<M>,
    /// The limit that ended the search, if one did.
    pub stop_reason: Option<StopReason>,
}

pub(super) fn whole_board(kernels: &Kernels, sum: &Sum) -> Option<Bitboards> {
    if let [game] = sum.games() { (kernels.bitboards)(game.position()) } else { None }
}

/// The first moves of `player`; on a whole board, the best rated.
fn first_moves(kernels: &Kernels, sum: &Sum, player: Player) -> Result<Vec<SumMove>> {
    let named = |index, code| SumMove { index, mv: Move::new(player, code) };
    if let Some(board) = whole_board(kernels, sum) {
        return Ok(Rater::default()
            .rate(&board, player, board.looks().proving, MOST_MOVES)
            .map(|it| named(0, it.0.candidate().code))
            .collect());
    }
    let (most, mut moves) = ((MOST_MOVE_GAMES / sum.games().len().max(1)).clamp(1, MOST_MOVES), Vec::new());
    for (index, position) in positions(sum).enumerate() {
        if moves.len() < most {
            moves.extend(position.moves(player)?.take(most - moves.len()).map(|code| named(index, code)));
        }
    }
    Ok(moves)
}

/// Keeps a result for [`Solver::probe_board`].
pub(super) fn keep(worker: &mut Worker, sum: &Sum, player: Player, wins: bool) {
    let [game] = sum.games() else { return };
    let by_parts = || {
        game.position().board().filter(|(.., cells)| cells.len() <= MAX_ENGINE_CELLS)?;
        worker.key_of_parts(&Parts::of(game.position())?, player)
    };
    whole_board(worker.kernels, sum)
        .map(|board| board.key(player))
        .or_else(by_parts)
        .inspect(|&key| worker.keep_whole_board(key, wins));
}

fn is_winning(worker: &mut Worker, sum: &Sum, mv: SumMove) -> Step<bool> {
    let (after, opponent) = (sum.after(mv)?, mv.mv.player().opponent());
    let he_wins = worker.descend(|worker| wins(worker, &after, opponent))?;
    keep(worker, &after, opponent, he_wins);
    Ok(!he_wins)
}

/// A move in a lost position, and how many of the first replies to it have been tested and have won.
struct Candidate {
    mv: SumMove,
    after: Sum,
    replies: Vec<SumMove>,
    tested: usize,
    winning: usize,
}

/// The first of the candidates for which a fraction is least.
fn least(candidates: &[Candidate], fraction: impl Fn(&Candidate) -> [usize; 2]) -> Option<usize> {
    let fractions = candidates.iter().map(fraction).enumerate();
    fractions.min_by(|(_, [a, b]), (_, [c, d])| (a * d).cmp(&(c * b))).map(|(at, _)| at)
}

/// Chooses a move. All that it finds is noted at once, so that a stop loses nothing.
struct Chooser<'s> {
    sum: &'s Sum,
    player: Player,
    wins: Option<bool>,
    /// The best so far comes first.
    moves: Vec<SumMove>,
}

impl<'s> Chooser<'s> {
    fn new(kernels: &Kernels, sum: &'s Sum, player: Player) -> Result<Self> {
        Ok(Self { sum, player, wins: None, moves: first_moves(kernels, sum, player)? })
    }

    fn choose(&mut self, worker: &mut Worker, least_work: u64) -> Step<()> {
        let before = worker.meter().work();
        self.order(worker, least_work)?;
        let is_won = wins(worker, self.sum, self.player)?;
        keep(worker, self.sum, self.player, is_won);
        let budget = least_work.saturating_add((worker.meter().work() - before).saturating_mul(2));
        if is_won {
            self.moves = Vec::from_iter(self.winning(worker, budget)?);
            self.wins = Some(true);
            return Ok(());
        }
        self.wins = Some(false);
        let mut candidates = Vec::new();
        let tested = worker.attempt(budget, |worker| self.test_replies(worker, &mut candidates, budget / REPLY_SHARE));
        // Where the tests were cut short, a share is taken with half a winning reply more.
        let hardest = match tested {
            Ok(Some(hardest)) => hardest,
            _ => least(&candidates, |it| [2 * it.winning + 1, 2 * it.tested + 1]),
        };
        hardest.inspect(|&at| self.moves = vec![candidates[at].mv]);
        tested.map(drop)
    }

    /// Moves that have no ratings go by the guess at the opponent's margin after them.
    fn order(&mut self, worker: &mut Worker, budget: u64) -> Step<()> {
        worker.tick(self.moves.len())?;
        if self.moves.len() < 2 || self.sum.is_impartial() || whole_board(worker.kernels, self.sum).is_some() {
            return Ok(());
        }
        let mut guesses = Vec::new();
        let ordered = worker.attempt(budget, |worker| {
            self.moves.iter().try_for_each(|&mv| {
                let (after, side) = (self.sum.after(mv)?, self.player.opponent().index());
                worker.descend(|worker| worker.probe(positions(&after), side)).map(|it| guesses.push((it.guess, mv)))
            })
        });
        tiny_sort::stable::sort_by_key(&mut guesses, |&(guess, _)| guess);
        self.moves.iter_mut().zip(guesses).for_each(|(mv, (_, better))| *mv = better);
        ordered.map(drop)
    }

    /// The search has tried a board's moves in about this order, so the cache soon shows the one that it proved.
    fn winning(&self, worker: &mut Worker, budget: u64) -> Step<Option<SumMove>> {
        let in_order = |worker: &mut Worker| {
            let mut tests = self.moves.iter().map(|&mv| Ok(is_winning(worker, self.sum, mv)?.then_some(mv)));
            tests.find_map(Step::transpose).transpose()
        };
        let found = if whole_board(worker.kernels, self.sum).is_some() {
            worker.within(budget, in_order)?.flatten()
        } else {
            None
        };
        found.map_or_else(|| move_with_margin(worker, self.sum, self.player, 0), |mv| Ok(Some(mv)))
    }

    /// Finds the candidate with the least share of winning replies. It always tests a reply to the one whose share may
    /// still be least, and is done when that has no more.
    fn test_replies(&self, worker: &mut Worker, candidates: &mut Vec<Candidate>, budget: u64) -> Step<Option<usize>> {
        if self.moves.len() < 2 {
            return Ok(None);
        }
        for &mv in self.moves.iter().take(MOST_CANDIDATES) {
            let after = self.sum.after(mv)?;
            let replies = first_moves(worker.kernels, &after, self.player.opponent())?;
            worker.tick(replies.len() / 4 + after.games().len())?;
            candidates.push(Candidate { mv, after, replies, tested: 0, winning: 0 });
        }
        while let Some(at) = least(candidates, |it| [it.winning.max(1), it.replies.len().max(1)]) {
            let Candidate { after, replies, tested, winning, .. } = &mut candidates[at];
            let Some(&reply) = replies.get(*tested) else { return Ok(Some(at)) };
            *winning += usize::from(worker.attempt(budget, |worker| is_winning(worker, after, reply))? == Some(true));
            *tested += 1;
        }
        Ok(None)
    }

    /// Puts first the first move that a stopped search has not refuted.
    fn pass_over_refuted(&mut self, worker: &mut Worker) -> Step<()> {
        let opponent = self.player.opponent();
        for at in 0..self.moves.len().min(MOST_CANDIDATES) {
            let after = self.sum.after(self.moves[at])?;
            if worker.descend(|worker| worker.probe(positions(&after), opponent.index()))?.reaches(0) != Some(true) {
                self.moves.swap(0, at);
                break;
            }
            keep(worker, &after, opponent, true);
        }
        Ok(())
    }
}

/// The part of a line that has been found.
struct Line {
    start: (Sum, Player),
    moves: Vec<SumMove>,
    end: (Sum, Player),
}

impl Solver {
    /// The move for `player` to play, also if a limit comes first.
    ///
    /// In a lost position it is the move that is hardest to refute: the one after which the least share of the replies
    /// wins. That is judged with a bounded effort, among the 64 most promising.
    ///
    /// ```
    /// use sumsolve::{Game, Player, Solver, Sum};
    ///
    /// let sum = Sum::from(Game::parse("clobber_1xn", "XXO")?);
    /// let best = Solver::new().best_move(&sum, Player::Left)?;
    /// assert_eq!((best.wins, sum.move_text(best.mv.unwrap())?), (Some(true), "2-3".into()));
    /// # Ok::<(), sumsolve::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Solver::solve`].
    pub fn best_move(&mut self, sum: &Sum, player: Player) -> Result<BestMove> {
        self.best_move_with(&Kernels::EVERY, sum, player)
    }

    pub(super) fn best_move_with(&mut self, kernels: &'static Kernels, sum: &Sum, player: Player) -> Result<BestMove> {
        let mut chooser = None;
        let stop_reason = match self.ask_with(kernels, |worker| {
            chooser.insert(Chooser::new(kernels, sum, player)?).choose(worker, LEAST_CHOOSING_WORK)
        })? {
            Answer::Solved(()) => None,
            Answer::Stopped(reason) => Some(reason),
        };
        let mut chooser = chooser.map_or_else(|| Chooser::new(kernels, sum, player), Ok)?;
        if chooser.wins.is_none() {
            self.consult(kernels, |worker| {
                worker.attempt(LEAST_CHOOSING_WORK, |worker| chooser.pass_over_refuted(worker))
            })?;
        }
        Ok(BestMove { wins: chooser.wins, mv: chooser.moves.first().copied(), stop_reason })
    }

    /// A whole game in which `player` starts and each plays a [best move](Solver::best_move). So she wins if the number
    /// of moves is odd. Each move belongs to the position that those before it lead to.
    ///
    /// ```
    /// use sumsolve::{Game, Player, Solver, Sum};
    ///
    /// let mut sum = Sum::from(Game::parse("domineering", "3x3")?);
    /// let line = Solver::new().line(&sum, Player::Left)?.solved().unwrap();
    /// line.iter().try_for_each(|&mv| sum.play(mv))?;
    /// assert!(line.len() % 2 == 1 && sum.moves(Player::Right)?.is_empty());
    /// # Ok::<(), sumsolve::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Solver::solve`], or the line has more than [`MAX_LINE_MOVES`].
    pub fn line(&mut self, sum: &Sum, player: Player) -> Result<Answer<Vec<SumMove>>> {
        self.ask_resumably(|worker, built: &mut Option<Box<Line>>| {
            built.take_if(|line| line.start.1 != player || !line.start.0.is_copy_of(sum));
            let start = || (sum.clone(), player);
            let Line { moves, end, .. } =
                &mut **built.get_or_insert_with(|| Box::new(Line { start: start(), moves: Vec::new(), end: start() }));
            loop {
                let mut chooser = Chooser::new(worker.kernels, &end.0, end.1)?;
                if chooser.moves.len() > 1 {
                    let least_work = LEAST_CHOOSING_WORK >> (moves.len() / HALVING_MOVES).min(6);
                    worker.descend(|worker| chooser.choose(worker, least_work))?;
                }
                let Some(&mv) = chooser.moves.first() else { return Ok(std::mem::take(moves)) };
                if moves.len() == MAX_LINE_MOVES {
                    let message = format!("a line of best play has more than {MAX_LINE_MOVES} moves");
                    return Err(Halt::from(Error::new(ErrorKind::TooLarge, message)));
                }
                *end = (end.0.after(mv)?, end.1.opponent());
                moves.push(mv);
                worker.tick(end.0.games().len())?;
            }
        })
    }
}
