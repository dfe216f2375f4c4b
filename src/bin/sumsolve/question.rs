//! Puts a command to the solver, and words the result.

use std::collections::BTreeSet;

use sumsolve::notation::Command;
use sumsolve::{Answer, Dyadic, Error, ErrorKind, Player, Scale, Score, Solver, Sum, SumMove, Thermograph};

use crate::args::Args;
use crate::failure::Failure;

/// The flags that bear on questions.
pub struct Asker {
    /// Leave out the winning moves in a game that repeats an earlier one.
    skip_repeats: bool,
    max_size: u64,
    step: Dyadic,
    /// The thermograph, if that was the last result.
    pub thermograph: Option<Thermograph>,
    /// The stops of the canonical form, if that was the last result.
    pub stops: Option<u64>,
    /// The score and the text of its move, if that was the last question.
    pub score: Option<(Score, Option<String>)>,
}

/// The answer in words, which may fail to be found.
fn worded<T>(answer: Answer<T>, words: impl FnOnce(T) -> Result<String, Failure>) -> Result<Answer<String>, Failure> {
    Ok(match answer {
        Answer::Solved(value) => Answer::Solved(words(value)?),
        Answer::Stopped(reason) => Answer::Stopped(reason),
    })
}

fn plain(answer: Answer<impl ToString>) -> Answer<String> {
    answer.map(|value| value.to_string())
}

fn yes_or_no(answer: Answer<bool>) -> Answer<String> {
    plain(answer.map(|holds| if holds { "Yes" } else { "No" }))
}

/// G and H of a comparison: H is the last game, or 0 if there is only one.
fn sides(sum: &Sum) -> sumsolve::Result<(Sum, Sum)> {
    let (mut g, count) = (sum.clone(), sum.games().len());
    let h = if count > 1 { g.remove(count - 1)?.into() } else { Sum::new() };
    Ok((g, h))
}

impl Asker {
    pub fn new(args: &Args) -> Self {
        let skip_repeats = !args.no_dedupe_movegen;
        Self {
            skip_repeats,
            max_size: args.max_value_size,
            step: args.bounds_step,
            thermograph: None,
            stops: None,
            score: None,
        }
    }

    /// The result text of `command`.
    pub fn ask(&mut self, solver: &mut Solver, sum: &Sum, command: Command) -> Result<Answer<String>, Failure> {
        (self.stops, self.thermograph, self.score) = (None, None, None);
        Ok(match command {
            Command::Solve(player) => plain(solver.solve(sum, player)?.map(|wins| if wins { "Win" } else { "Loss" })),
            Command::Score(scoring, player) => {
                let score = solver.score(sum, player, scoring)?;
                self.score = Some((score, score.best_move.map(|mv| sum.move_text(mv)).transpose()?));
                match (score.stop_reason, score.exact()) {
                    (Some(reason), _) => Answer::Stopped(reason),
                    (None, Some(points)) => Answer::Solved(points.to_string()),
                    (None, None) => Answer::Solved(format!("{}..{}", score.lower, score.upper)),
                }
            }
            Command::NimValue => plain(solver.nim_value(sum)?),
            Command::Outcome => plain(solver.outcome(sum)?),
            Command::WinningMoves(player) => {
                let moves = solver.winning_moves(sum, player.unwrap_or(Player::Left))?;
                worded(moves, |moves| sorted_texts(sum, &moves, self.skip_repeats))?
            }
            Command::UndominatedMoves(player) => {
                worded(solver.undominated_moves(sum, player)?, |moves| sorted_texts(sum, &moves, false))?
            }
            Command::AtLeast => yes_or_no(sides(sum).and_then(|(g, h)| solver.is_at_least(&g, &h))?),
            Command::Compare => plain(sides(sum).and_then(|(g, h)| solver.compare(&g, &h))?),
            Command::Inverses => yes_or_no(solver.are_inverses(sum, &Sum::new())?),
            Command::NumberBounds => bounds(solver, sum, Scale::Numbers(self.step))?,
            Command::UpBounds => bounds(solver, sum, Scale::Ups)?,
            Command::UpStarBounds => bounds(solver, sum, Scale::UpsStar)?,
            Command::Simplest => plain(solver.simplest_equal(sum)?),
            Command::Stop(player) => plain(solver.stop(sum, player)?),
            Command::Mean => plain(solver.mean(sum)?),
            Command::Temperature => plain(solver.temperature(sum)?),
            Command::Thermograph => solver.thermograph(sum)?.map(|found| self.thermograph.insert(found).to_string()),
            Command::Value => plain(solver.canonical_form(sum, self.max_size).map_err(with_remedy)?.map(|form| {
                self.stops = Some(form.stops());
                form
            })),
            other => return Err(Failure::Unavailable(other.keywords())),
        })
    }
}

fn with_remedy(error: Error) -> Error {
    match error.kind() {
        ErrorKind::TooLarge if error.message().ends_with("size limit") => {
            Error::new(error.kind(), format!("{}; raise it with --max-value-size", error.message()))
        }
        _ => error,
    }
}

fn bounds(solver: &mut Solver, sum: &Sum, scale: Scale) -> Result<Answer<String>, Failure> {
    worded(solver.bounds(sum, scale)?, |bounds| {
        Ok(format!("{} {}", scale.text(bounds.lower)?, scale.text(bounds.upper)?))
    })
}

fn sorted_texts(sum: &Sum, moves: &[SumMove], skip_repeats: bool) -> Result<String, Failure> {
    let repeats = sum.repeats();
    let kept = moves.iter().filter(|mv| !(skip_repeats && repeats[mv.index]));
    Ok(move_list(kept.map(|&mv| sum.move_text(mv)).collect::<Result<BTreeSet<_>, _>>()?))
}

/// Move texts on one line, or `None`.
pub fn move_list(texts: impl IntoIterator<Item = String>) -> String {
    let texts = Vec::from_iter(texts);
    if texts.is_empty() { "None".to_owned() } else { texts.join(" ") }
}
