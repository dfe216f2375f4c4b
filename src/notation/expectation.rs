//! The result that a command says it expects, and its comparison with the computed one.

use std::collections::BTreeSet;

use super::command::Command;
use super::lexer::is_space;
use crate::{Dyadic, Error, ErrorKind, Game, Genus, Period, Ruleset, Sum};

#[derive(Clone, Debug)]
pub(super) enum Expectation {
    /// The one right result text.
    Text(String),
    /// A game as written, which any equal game matches.
    Game(String, Sum),
    /// Move texts in written order. `any_case` is set when the command itself was written in
    /// another letter case: MCGS refuses that, whereas it fails a case whose moves alone differ.
    Moves { written: Vec<String>, any_case: bool },
}

/// Why a text is no expectation.
pub(super) enum Fault {
    /// What the command takes instead.
    Wanted(&'static str),
    TooLarge(Error),
}

impl From<&'static str> for Fault {
    fn from(wanted: &'static str) -> Self {
        Fault::Wanted(wanted)
    }
}

impl Expectation {
    /// Reads a non-empty `text`.
    pub fn parse(command: Command, text: &str, strict: bool, other_case: bool, own: &[Ruleset]) -> Result<Self, Fault> {
        let is = |word: &str| text == word || !strict && text.eq_ignore_ascii_case(word);
        let result = match command {
            Command::Solve(_) | Command::Misere(_) | Command::Strategy(_) if is("win") => "Win".to_owned(),
            Command::Solve(_) | Command::Misere(_) | Command::Strategy(_) if is("loss") => "Loss".to_owned(),
            Command::Solve(_) | Command::Misere(_) | Command::Strategy(_) => {
                return Err(Fault::Wanted("`win` or `loss`"));
            }
            Command::Line(_) | Command::Moves(_) | Command::MoveValues(_) => return Err(Fault::Wanted("nothing")),
            Command::NimValue | Command::MisereNimValue => nim_value(text, strict).ok_or("a whole number from 0 on")?,
            Command::Period => period(text).ok_or("a period and its first heap, such as `12 from 71`")?.to_string(),
            Command::Genus => Genus::read(text).ok_or("a genus such as `4^146`")?.to_string(),
            Command::MisereValue if text.starts_with("*[") && text.ends_with(']') => text.to_owned(),
            Command::MisereValue => return Err(Fault::Wanted("a form such as `*[2#0]`")),
            Command::Score(..) => text.parse::<i64>().map_err(|_| "an integer")?.to_string(),
            Command::Outcome | Command::MisereOutcome if ["L", "R", "N", "P"].into_iter().any(is) => {
                text.to_uppercase()
            }
            Command::Outcome | Command::MisereOutcome => return Err(Fault::Wanted("`L`, `R`, `N` or `P`")),
            Command::Thermograph => {
                thermograph(text, strict).ok_or("`L: (value, temperature) ... R: (value, temperature) ...`")?
            }
            Command::AtLeast | Command::Inverses if is("yes") => "Yes".to_owned(),
            Command::AtLeast | Command::Inverses if is("no") => "No".to_owned(),
            Command::AtLeast | Command::Inverses => return Err(Fault::Wanted("`yes` or `no`")),
            Command::Compare if ["<", "=", ">", "<>"].contains(&text) => text.to_owned(),
            Command::Compare => return Err(Fault::Wanted("`<`, `=`, `>` or `<>`")),
            Command::Stop(_) | Command::Mean | Command::Temperature => {
                number(text).ok_or("a fraction over a power of two")?.to_string()
            }
            Command::NumberBounds | Command::UpBounds | Command::UpStarBounds => {
                bounds(text).ok_or("a lower and an upper bound, such as `v ^^` or `-1/2 inf`")?
            }
            Command::Simplest | Command::Value | Command::ReducedValue | Command::AtomicWeight => {
                let sum = if text.starts_with('[') {
                    Sum::parse_with(text, own).map_err(Error::from)
                } else {
                    Game::parse("game", text).map(Sum::from)
                };
                return sum.map(|sum| Expectation::Game(text.to_owned(), sum)).map_err(|error| match error.kind() {
                    ErrorKind::TooLarge => Fault::TooLarge(error),
                    _ => Fault::Wanted("a `[game]` expression or a sum"),
                });
            }
            Command::WinningMoves(_) | Command::MisereWinningMoves(_) | Command::UndominatedMoves(_) => {
                let none = text == "None" || other_case && is("None");
                let moves = text.split(is_space).filter(|word| !none && !word.is_empty());
                let written = moves.map(str::to_owned).collect();
                return Ok(Expectation::Moves { written, any_case: other_case });
            }
        };
        Ok(Expectation::Text(result))
    }

    /// The expectation as the output shows it.
    pub fn display(&self) -> String {
        match self {
            Expectation::Text(text) | Expectation::Game(text, _) => text.clone(),
            Expectation::Moves { written, .. } if written.is_empty() => "None".to_owned(),
            Expectation::Moves { written, .. } => {
                let sorted: BTreeSet<_> = written.iter().map(String::as_str).collect();
                Vec::from_iter(sorted).join(" ")
            }
        }
    }

    /// The expectation as it enters MCGS's input hash.
    pub fn hash_text(&self) -> String {
        match self {
            Expectation::Text(text) | Expectation::Game(text, _) => text.clone(),
            Expectation::Moves { written, .. } if written.is_empty() => "NO MOVES".to_owned(),
            Expectation::Moves { written, .. } => written.join(" "),
        }
    }

    /// `None` if `result` is as expected, and otherwise the text that shows how it differs.
    pub fn mismatch(&self, result: &str) -> Option<String> {
        let (written, any_case) = match self {
            Expectation::Text(text) | Expectation::Game(text, _) => return (text != result).then(|| result.to_owned()),
            Expectation::Moves { written, any_case } => (written, *any_case),
        };
        let expected: BTreeSet<_> = written.iter().map(String::as_str).collect();
        let computed: BTreeSet<_> = result.split(' ').filter(|_| result != "None").collect();
        let key = |text: &str| if any_case { text.to_lowercase() } else { text.to_owned() };
        let part = |label: &str, these: &BTreeSet<&str>, those: &BTreeSet<&str>| {
            let those: BTreeSet<_> = those.iter().map(|text| key(text)).collect();
            let only = these.iter().copied().filter(|text| !those.contains(&key(text)));
            let only = Vec::from_iter(only);
            (!only.is_empty()).then(|| format!("{label}: {}", only.join(" ")))
        };
        let parts = [part("Missing", &expected, &computed), part("Extra", &computed, &expected)];
        let parts = Vec::from_iter(parts.into_iter().flatten());
        (!parts.is_empty()).then(|| parts.join(" "))
    }
}

/// MCGS printed nim values as `*3` up to 1.4, so lenient reading takes the star.
fn nim_value(text: &str, strict: bool) -> Option<String> {
    let digits = text.strip_prefix('*').filter(|_| !strict).unwrap_or(text);
    let value: i32 = digits.parse().ok()?;
    (value >= 0 && !digits.starts_with('+')).then(|| value.to_string())
}

fn period(text: &str) -> Option<Period> {
    let (length, start) = text.split_once("from")?;
    Some(Period { start: start.trim().parse().ok()?, length: length.trim().parse().ok()? })
}

/// Rewrites two bounds in the form in which they are printed.
fn bounds(text: &str) -> Option<String> {
    let bound = |word: &str| match word {
        "inf" | "-inf" => Some(word.to_owned()),
        _ => Game::parse("game", word).ok().map(|game| game.text()),
    };
    let bounds = text.split_whitespace().map(bound).collect::<Option<Vec<_>>>()?;
    (bounds.len() == 2).then(|| bounds.join(" "))
}

/// Rewrites both walls in the form in which they are printed.
fn thermograph(text: &str, strict: bool) -> Option<String> {
    let text = if strict { text.to_owned() } else { text.to_uppercase() };
    let (left, right) = text.strip_prefix("L:")?.split_once("R:")?;
    Some(format!("L: {} R: {}", wall(left, strict)?, wall(right, strict)?))
}

fn wall(text: &str, strict: bool) -> Option<String> {
    let point = |text: &str| {
        if strict && !text.starts_with(is_space) {
            return None;
        }
        let inside = text.trim_start_matches(is_space).strip_prefix('(')?;
        let (value, temperature) = inside.split_once(',')?;
        if strict && inside.contains('.') {
            return None;
        }
        Some(format!("({}, {})", number(value)?, number(temperature)?))
    };
    let points = text.trim_end_matches(is_space).strip_suffix(')')?.split(')');
    Some(points.map(point).collect::<Option<Vec<_>>>()?.join(" "))
}

fn number(text: &str) -> Option<Dyadic> {
    text.parse().ok()
}
