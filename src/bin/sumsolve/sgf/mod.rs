//! `--sgf`: from which move each game of a file is proved, and which later moves threw the win away.

pub mod record;
mod review;
mod tree;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use serde_json::{Value, json};
use sumsolve::Player;

use crate::common::failure::Failure;
use crate::common::limits::Limits;
use crate::common::runner::Runner;
use crate::common::text::{complain, json_line};
use record::{Kind, Record};
use review::{Mistake, Review, review};

const DEFAULT_TIME: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
#[command(next_help_heading = "Game records")]
pub struct SgfOptions {
    /// Report from which move each NoGo or Amazons game is proved, with --timeout [default: 1000] for each position, and
    /// which later moves threw the win away
    #[arg(long, value_name = "FILE")]
    pub sgf: Option<PathBuf>,
}

pub fn run(
    options: &SgfOptions,
    limits: &Limits,
    is_json: bool,
    runner: &mut Runner,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let Some(path) = &options.sgf else { return Ok(()) };
    // The last fault ends the run, once the other games have been reviewed.
    let mut fault = None::<Failure>;
    for (record, number) in record::read(path)?.zip(1..) {
        let Ok(record) = &record else {
            std::mem::replace(&mut fault, record.err()).inspect(|earlier| complain(&earlier.to_string()));
            continue;
        };
        runner.start_case();
        let review = review(record, limits.time_limit_or(DEFAULT_TIME), runner)?;
        match is_json {
            true => writeln!(out, "{}", json_line(&object(number, record, review.as_ref())))?,
            false => write_text(out, number, record, review.as_ref())?,
        }
        out.flush()?;
        if runner.carry_on().is_break() {
            break;
        }
    }
    fault.map_or(Ok(()), Err)
}

fn colour(player: Player) -> &'static str {
    if player == Player::Left { "Black" } else { "White" }
}

fn write_text(out: &mut impl Write, number: usize, record: &Record, review: Option<&Review>) -> io::Result<()> {
    let (name, count) = (if record.kind == Kind::NoGo { "NoGo" } else { "Amazons" }, record.moves.len());
    let (gap, plural) = (if number > 1 { "\n" } else { "" }, if count == 1 { "" } else { "s" });
    writeln!(out, "{gap}Game {number}: {name} {}x{}, {count} move{plural}", record.size.rows, record.size.columns)?;
    let Some(Review { from, winners: [first, last], mistakes }) = review else {
        return writeln!(out, "Not even the last position was proved within the limits.");
    };
    match from {
        0 => writeln!(out, "Proved from the start: {} wins.", colour(*first))?,
        _ => writeln!(out, "Proved after move {from}: {} wins.", colour(*first))?,
    }
    for Mistake { number, played: [played, spoken], winning, .. } in mistakes {
        let winning = winning.as_ref().map(|[text, spoken]| format!("; {text} ({spoken}) wins")).unwrap_or_default();
        writeln!(out, "Move {number}, {played} ({spoken}), threw the win away{winning}.")?;
    }
    match mistakes.is_empty() {
        true => writeln!(out, "No later move threw the win away."),
        false => writeln!(out, "{} wins the last position.", colour(*last)),
    }
}

fn object(number: usize, record: &Record, review: Option<&Review>) -> Value {
    let letter = |player| &colour(player)[..1];
    let mistake = |Mistake { number, player, played, winning }: &Mistake| {
        let winning = winning.as_ref().map(|[text, _]| text);
        json!({ "move": number, "player": letter(*player), "played": played[0], "winning_move": winning })
    };
    json!({
        "game": number,
        "ruleset": record.kind.ruleset(),
        "moves": record.moves.len(),
        "proved_after": review.map(|review| review.from),
        "winner": review.map(|review| letter(review.winners[0])),
        "final_winner": review.map(|review| letter(review.winners[1])),
        "mistakes": Vec::from_iter(review.iter().flat_map(|review| &review.mistakes).map(mistake)),
    })
}
