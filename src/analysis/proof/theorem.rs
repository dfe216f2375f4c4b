//! From a question to the claims that its answer takes, and the step that states it.

use super::file::Record;
use super::ledger::{Claim, Source, Terms, is_arithmetic, value_of};
use super::prover::{MOST_MOVES, Prover};
use super::question::Question;
use crate::analysis::outcome::wins;
use crate::analysis::positions;
use crate::api::{Game, Sum};
use crate::engine::{Metered, Step};
use crate::error::{Error, ErrorKind, Result};
use crate::rules::SharedPosition;
use crate::value::{Exact, Player};

// These keep a proof within what the checker takes.
const MOST_GAMES: usize = 1000;
const MOST_CELLS: usize = 1024;
const LONGEST_TEXT: usize = 100_000;
const MOST_FIRST_MOVES: usize = 4096;
const MOST_TREE_NODES: usize = 10_000;
const DEEPEST_TREE: usize = 500;
const MOST_UPS: usize = i32::MAX as usize;

fn too_large(what: &str, most: usize) -> Error {
    Error::new(ErrorKind::TooLarge, format!("a proof takes at most {most} {what}"))
}

/// The summands of the theorem, unless the question cannot be proved.
pub(super) fn admit(sum: &Sum, question: Question) -> Result<Sum> {
    if question == Question::NimValue && !sum.is_impartial() {
        return Err(Error::new(ErrorKind::InvalidArgument, "a nim value needs impartial games"));
    }
    let (mut games, mut length) = (Sum::new(), 0);
    for game in sum.games() {
        let (title, text) = (game.ruleset_name(), game.text());
        // A user's game may go by the name of a built-in one.
        let built_in = Game::parse(title, &text).map(|twin| format!("{:?}", twin.position()));
        if built_in != Ok(format!("{:?}", game.position())) {
            let message = format!("only built-in games can be proved, since the checker has no rules for {title:?}");
            return Err(Error::new(ErrorKind::InvalidArgument, message));
        }
        let board = text.rsplit(':').next().unwrap_or_default();
        let cells = match board.contains(|mark: char| mark.is_ascii_digit()) {
            true => board.split([' ', ',', '|']).count(),
            false => board.bytes().filter(|&mark| mark != b'|').count(),
        };
        length += title.len() + text.len();
        if cells > MOST_CELLS && !title.ends_with("game") {
            return Err(too_large("cells or heaps in a game", MOST_CELLS));
        }
        for player in Player::BOTH.into_iter().filter(|_| !is_arithmetic(title) && !is_tree(game)) {
            if game.position().moves(player)?.nth(MOST_FIRST_MOVES).is_some() {
                return Err(too_large("moves in a game", MOST_FIRST_MOVES));
            }
        }
        // The language reads each heap as a summand, which matters for the last.
        match title == "nim" && question.is_comparison() {
            true => text.split_whitespace().try_for_each(|heap| games.add(Game::parse("nimber", heap)?))?,
            false => games.add(game.clone())?,
        }
    }
    match (games.games().len(), length) {
        (count, _) if count > MOST_GAMES => Err(too_large("games", MOST_GAMES)),
        (_, length) if length > LONGEST_TEXT => Err(too_large("characters of positions", LONGEST_TEXT)),
        _ => Ok(games),
    }
}

fn is_tree(game: &Game) -> bool {
    matches!(game.ruleset_name(), "game" | "impartial game")
}

impl Prover<'_, '_> {
    /// Solves the question, proves the answer and states it. Returns the answer as the file numbers it.
    pub(super) fn theorem(&mut self, games: &Sum, question: Question) -> Step<i64> {
        let (count, mut step) = (games.games().len(), Record::new(b't'));
        let (mut subject, mut sum, mut nodes) = (Sum::new(), Terms::default(), 0);
        step.natural(count as u64);
        for (at, game) in games.games().iter().enumerate() {
            let is_negated = question.is_comparison() && at > 0 && at + 1 == count;
            subject.add(if is_negated { game.negative()? } else { game.clone() })?;
            let terms = if is_tree(game) {
                let forms = self.tree(game.shared_position(), 0, &mut nodes)?;
                self.ledger.encode(step.natural(1u8), &forms).map(|()| forms)?
            } else {
                step.natural(0u8).text(game.ruleset_name()).text(&game.text());
                self.ledger.read(game.position())?
            };
            sum.add(&terms, usize::from(is_negated))?;
        }
        let is_mixed = sum.terms.iter().any(|term| !self.ledger.entries[term.index()].is_impartial);
        if is_mixed && sum.exact.nimber as usize > MOST_FIRST_MOVES {
            return Err(too_large("counters in a nimber beside a partisan game", MOST_FIRST_MOVES).into());
        }
        let answer = self.answer(&subject, &sum, question)?;
        self.ledger.proof.write(step.natural(question.tag()).integer(answer.into()))?;
        Ok(answer)
    }

    fn answer(&mut self, subject: &Sum, sum: &Terms, question: Question) -> Step<i64> {
        let mut first = |player: Player| {
            let wins = wins(self.worker, subject, player)?;
            self.prove_first(sum.clone().signed(player.index()), wins).map(|()| i64::from(wins))
        };
        Ok(match question {
            Question::Solve(player) => first(player)?,
            Question::AtLeast => 1 - first(Player::Right)?,
            Question::Outcome | Question::Compare => first(Player::Left)? + 2 * first(Player::Right)?,
            Question::NimValue => {
                let nimber = self.worker.nim_value(positions(subject))?;
                self.prove(Claim::Second, sum.shifted(Exact::nimber(nimber))?)?;
                nimber.into()
            }
            Question::Margin(player) => {
                let (margin, sum) = (self.margin(subject, player)?, sum.clone().signed(player.index()));
                self.prove_first(sum.less(margin)?, true)?;
                self.prove_first(sum.less(margin)?.less(1)?, false)?;
                margin
            }
        })
    }

    /// Proves that Left wins by starting, or that she does not.
    fn prove_first(&mut self, sum: Terms, wins: bool) -> Step<()> {
        if wins { self.prove(Claim::First, sum) } else { self.prove(Claim::Second, sum.signed(1)) }
    }

    /// The greatest k for which `player` wins by starting when she gives k moves: by doubling steps from 0, then halving.
    fn margin(&mut self, subject: &Sum, player: Player) -> Step<i64> {
        let sum = self.worker.term_sum(positions(subject))?.signed(player.index());
        let (mut won, mut lost) = (None::<i64>, None::<i64>);
        loop {
            let next = match (won, lost) {
                (None, None) => Some(0),
                (Some(won), None) => won.checked_add(won.min(i64::MAX / 2 - won / 2).max(1)),
                (None, Some(lost)) => lost.checked_add(lost.max(i64::MIN / 2 - lost / 2).min(-1)),
                (Some(won), Some(lost)) if won + 1 == lost => return Ok(won),
                (Some(won), Some(lost)) => Some(won.midpoint(lost)),
            };
            let points = next.ok_or_else(Error::overflow)?;
            *if self.worker.solve(sum.less(points)?)? { &mut won } else { &mut lost } = Some(points);
        }
    }

    /// An expression as a sum of forms.
    fn tree(&mut self, position: SharedPosition, depth: usize, nodes: &mut usize) -> Step<Terms> {
        let mut sum = Terms::default();
        for summand in position.split()?.unwrap_or_else(|| vec![position]) {
            *nodes += 1;
            if *nodes > MOST_TREE_NODES || depth > DEEPEST_TREE {
                let what = format!("positions in the trees of its expressions, {DEEPEST_TREE} deep");
                return Err(too_large(&what, MOST_TREE_NODES).into());
            }
            if let Some(value) = value_of(&*summand)? {
                if depth > 0 && value.nimber as usize > MOST_MOVES / 16 {
                    return Err(too_large("counters in a nimber inside an expression", MOST_MOVES / 16).into());
                }
                sum.exact = sum.exact.checked_add(value)?;
                if sum.exact.ups.unsigned_abs() > MOST_UPS as u64 {
                    return Err(too_large("ups in an expression", MOST_UPS).into());
                }
                continue;
            }
            let mut lists = [Vec::new(), Vec::new()];
            for player in Player::BOTH.into_iter().take(if summand.is_impartial() { 1 } else { 2 }) {
                for code in summand.moves(player)? {
                    let option = summand.play(player, code)?;
                    let mut option = self.descend(|this| this.tree(option, depth + 1, nodes))?.signed(player.index());
                    option.terms.sort_unstable();
                    lists[player.index()].push(option);
                }
            }
            let is_impartial = summand.is_impartial();
            if is_impartial {
                // The checker prints the options for both players.
                (lists[1], *nodes) = (lists[0].clone(), *nodes + lists[0].len() * (1 << depth.min(14)));
            }
            sum.terms.push(self.ledger.form(Source::Tree(summand), is_impartial, &lists)?);
        }
        Ok(sum)
    }
}
