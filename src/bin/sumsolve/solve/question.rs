//! Puts a command to the solver, and words the result.

use std::collections::BTreeSet;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use sumsolve::notation::Command;
use sumsolve::{
    Answer, CanonicalForm, Dyadic, Error, ErrorKind, Method, MoveResult, Operator, Player, Proof, Scale, Score,
    Scoring, Solver, Strategy, Sum, SumMove, Thermograph,
};

use crate::common::failure::Failure;
use crate::common::text::move_list;

/// The flags that bear on questions.
#[derive(Clone, Copy, clap::Args)]
pub struct QuestionOptions {
    /// The step of the scale of {bounds numbers} [default: 1/8]
    #[arg(long, value_name = "FRACTION", value_parser = step)]
    bounds_step: Option<Dyadic>,
    /// How a {margin} is searched for; alpha-beta and mcts only propose a move [default: combined]
    #[arg(long, value_parser = method())]
    method: Option<Method>,
    /// Refuse a {value} whose canonical form has more leaves than this [default: 10000]
    #[arg(long, value_name = "N")]
    max_value_size: Option<u64>,
    /// The moves of the loser that a {strategy} answers [default: 2]
    #[arg(long, value_name = "N")]
    depth: Option<usize>,
    /// Also list the moves in a game that repeats an earlier one
    #[arg(long)]
    pub no_dedupe_movegen: bool,
}

/// A flag that bears on one kind of command only.
pub struct Setting {
    pub flag: &'static str,
    pub command: &'static str,
    pub applies_to: fn(Command) -> bool,
}

impl QuestionOptions {
    /// Those of the flags that were given.
    pub fn settings(&self) -> Vec<Setting> {
        let setting = |flag, command, applies_to| Setting { flag, command, applies_to };
        let given = [
            self.bounds_step
                .map(|_| setting("--bounds-step", "{bounds numbers}", |asked| asked == Command::NumberBounds)),
            self.method
                .map(|_| setting("--method", "{margin}", |asked| matches!(asked, Command::Score(Scoring::Margin, _)))),
            self.depth.map(|_| setting("--depth", "{strategy}", |asked| matches!(asked, Command::Strategy(_)))),
            self.max_value_size.map(|_| {
                setting("--max-value-size", "{value}", |asked| {
                    asked.gives_form() || matches!(asked, Command::MisereValue | Command::MoveValues(_))
                })
            }),
        ];
        given.into_iter().flatten().collect()
    }
}

fn step(text: &str) -> Result<Dyadic, &'static str> {
    let step = text.parse().ok().filter(|&step| step > Dyadic::ZERO);
    step.ok_or("expected a positive fraction over a power of two")
}

fn method() -> impl TypedValueParser<Value = Method> {
    PossibleValuesParser::new(Method::ALL.iter().map(|method| method.name()))
        .map(|name| Method::ALL.iter().copied().find(|method| method.name() == name).unwrap_or_default())
}

/// A result that `--svg` can draw.
pub enum Exhibit {
    Thermograph(Box<Thermograph>),
    Strategy(Strategy),
}

impl Exhibit {
    pub fn svg(&self) -> String {
        match self {
            Self::Thermograph(thermograph) => thermograph.svg(),
            Self::Strategy(strategy) => strategy.svg(),
        }
    }
}

pub struct Asker {
    options: QuestionOptions,
    /// The thermograph or the strategy, if that was the last result.
    pub exhibit: Option<Exhibit>,
    /// The stops of the canonical form, if that was the last result.
    pub stops: Option<u64>,
    /// The score and the text of its move, if that was the last question.
    pub score: Option<(Score, Option<String>)>,
    /// Whether a win comes with a move.
    pub(super) names_move: bool,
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

fn win_or_loss(answer: Answer<bool>) -> Answer<String> {
    plain(answer.map(|wins| if wins { "Win" } else { "Loss" }))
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
    pub fn new(options: QuestionOptions, names_move: bool) -> Self {
        Self { options, exhibit: None, stops: None, score: None, names_move }
    }

    fn form(&mut self, answer: sumsolve::Result<Answer<CanonicalForm>>) -> Result<Answer<String>, Failure> {
        Ok(answer.map_err(with_remedy)?.map(|form| {
            self.stops = Some(form.stops());
            form.to_string()
        }))
    }

    /// The result text of `command`.
    pub fn ask(
        &mut self,
        solver: &mut Solver,
        sum: &Sum,
        command: Command,
        proof: Option<&mut Proof>,
    ) -> Result<Answer<String>, Failure> {
        (self.stops, self.exhibit, self.score) = (None, None, None);
        if let Some(proof) = proof {
            let answer = solver.prove(sum, command.try_into()?, proof)?;
            // A proof's words leave out the moves in repeated games.
            let lacks_moves = self.options.no_dedupe_movegen && matches!(command, Command::WinningMoves(_));
            if !lacks_moves || matches!(answer, Answer::Stopped(_)) {
                return Ok(answer);
            }
        }
        let max_size = self.options.max_value_size.filter(|&size| size > 0).unwrap_or(CanonicalForm::DEFAULT_MAX_SIZE);
        solver.set_method(self.options.method.unwrap_or_default());
        Ok(match command {
            Command::Solve(player) => win_or_loss(solver.solve(sum, player)?),
            Command::Misere(player) => win_or_loss(solver.misere(sum, player)?),
            Command::MisereOutcome => plain(solver.misere_outcome(sum)?),
            Command::MisereWinningMoves(player) => {
                let moves = solver.misere_winning_moves(sum, player.unwrap_or(Player::Left))?;
                worded(moves, |moves| sorted_texts(sum, &moves, !self.options.no_dedupe_movegen))?
            }
            Command::MisereNimValue => plain(solver.misere_nim_value(sum)?),
            Command::Period => plain(solver.period(sum)?),
            Command::Genus => plain(solver.genus(sum)?),
            Command::MisereValue => solver.misere_value(sum, max_size).map_err(with_remedy)?,
            Command::Moves(player) | Command::MoveValues(player) => {
                let max_size = matches!(command, Command::MoveValues(_)).then_some(max_size);
                worded(solver.move_results(sum, player, max_size).map_err(with_remedy)?, |rows| results(sum, &rows))?
            }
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
                worded(moves, |moves| sorted_texts(sum, &moves, !self.options.no_dedupe_movegen))?
            }
            Command::UndominatedMoves(player) => {
                worded(solver.undominated_moves(sum, player)?, |moves| sorted_texts(sum, &moves, false))?
            }
            Command::Line(player) => worded(solver.line(sum, player)?, |moves| texts_in_order(sum, &moves))?,
            Command::AtLeast => yes_or_no(sides(sum).and_then(|(g, h)| solver.is_at_least(&g, &h))?),
            Command::Compare => plain(sides(sum).and_then(|(g, h)| solver.compare(&g, &h))?),
            Command::Inverses => yes_or_no(solver.are_inverses(sum, &Sum::new())?),
            Command::NumberBounds => {
                bounds(solver, sum, Scale::Numbers(self.options.bounds_step.map_or(Dyadic::new(1, 8), Ok)?))?
            }
            Command::UpBounds => bounds(solver, sum, Scale::Ups)?,
            Command::UpStarBounds => bounds(solver, sum, Scale::UpsStar)?,
            Command::Simplest => plain(solver.simplest_equal(sum)?),
            Command::Stop(player) => plain(solver.stop(sum, player)?),
            Command::Mean => plain(solver.mean(sum)?),
            Command::Temperature => plain(solver.temperature(sum)?),
            Command::Thermograph => solver.thermograph(sum)?.map(|found| {
                let text = found.to_string();
                self.exhibit = Some(Exhibit::Thermograph(Box::new(found)));
                text
            }),
            Command::Strategy(player) => {
                win_or_loss(solver.strategy(sum, player, self.options.depth.unwrap_or(2))?.map(|found| {
                    let wins = found.winner() == player;
                    self.exhibit = Some(Exhibit::Strategy(found));
                    wins
                }))
            }
            Command::Value => self.form(solver.canonical_form(sum, max_size))?,
            Command::ReducedValue => self.form(solver.apply(sum, Operator::Reduce, &[], max_size))?,
            Command::AtomicWeight => self.form(solver.atomic_weight(sum, max_size))?,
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

fn results(sum: &Sum, rows: &[MoveResult]) -> Result<String, Failure> {
    let result = |row: &MoveResult| row.value.as_ref().map_or(row.outcome.to_string(), ToString::to_string);
    let texts = rows.iter().map(|row| sum.move_text(row.mv).map(|text| format!("{text}={}", result(row))));
    Ok(move_list(texts.collect::<Result<Vec<_>, _>>()?))
}

fn texts_in_order(sum: &Sum, moves: &[SumMove]) -> Result<String, Failure> {
    let mut sum = sum.clone();
    let texts = moves.iter().map(|&mv| sum.move_text(mv).and_then(|text| sum.play(mv).map(|()| text)));
    Ok(move_list(texts.collect::<Result<Vec<_>, _>>()?))
}
