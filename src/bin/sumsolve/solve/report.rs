//! The normal mode: solves each case and prints it, in a sentence on a terminal, and else as MCGS does or as JSON.

use std::io::{self, IsTerminal, Write};

use serde_json::{Value, json};
use sumsolve::notation::Case;
use sumsolve::{Game, Sum};

use super::case::Run;
use super::jobs::{self, Job, Report};
use super::options::SolveOptions;
use super::sentence::sentence;
use crate::common::failure::Failure;
use crate::common::input::{Inputs, Need};
use crate::common::runner::Runner;
use crate::common::text::{json_line, printable};

/// Tells whether every case was answered, and none failed.
pub fn run(options: &SolveOptions, inputs: Inputs, runner: &mut Runner, out: &mut impl Write) -> Result<bool, Failure> {
    let (json, speaks) = (options.json, !options.json && io::stdout().is_terminal());
    jobs::run(options, inputs, Need::Case, runner, &mut Printer { json, speaks, out, separator: "" })
}

struct Printer<W> {
    json: bool,
    speaks: bool,
    out: W,
    separator: &'static str,
}

impl<W: Write> Report for Printer<W> {
    fn names_move(&self) -> bool {
        self.speaks
    }

    fn case(&mut self, job: &Job, run: Option<&Run>) -> Result<(), Failure> {
        if self.json {
            writeln!(self.out, "{}", json_line(&json_case(job.sum(), job.case(), run)))?;
        } else if let Some(run) = run.filter(|_| self.speaks) {
            if job.starts_block() {
                let sum = if job.sum().games().is_empty() { "0".to_owned() } else { job.sum().to_string() };
                writeln!(self.out, "{}", printable(&sum))?;
            }
            let comment = Some(job.case().comment()).filter(|comment| !comment.is_empty());
            let comment = comment.map_or(String::new(), |comment| format!(" \"{comment}\""));
            writeln!(self.out, "  {}", printable(&(sentence(job.case(), run) + &comment)))?;
        } else {
            write!(self.out, "{}", std::mem::replace(&mut self.separator, "\n"))?;
            write_case(&mut self.out, job.sum(), job.case(), run)?;
        }
        run.filter(|_| !self.json).map_or(Ok(()), |run| run.write_strategy(&mut self.out))?;
        Ok(self.out.flush()?)
    }
}

pub fn write_summands(out: &mut impl Write, sum: &Sum) -> io::Result<()> {
    if sum.games().is_empty() {
        writeln!(out, "\t<no games specified>")?;
    }
    sum.games().iter().try_for_each(|game| writeln!(out, "\t{}", game.mcgs_text()))
}

/// `run` is `None` in a dry run.
fn write_case(out: &mut impl Write, sum: &Sum, case: &Case, run: Option<&Run>) -> io::Result<()> {
    writeln!(out, "Test type: {}", case.command().type_name())?;
    write_summands(out, sum)?;
    writeln!(out, "Player: {}", case.command().player_name())?;
    if let Some(expected) = case.expected() {
        writeln!(out, "Expected: {}", printable(&expected))?;
    }
    match run {
        Some(run) => {
            if let Some(got) = &run.verdict.text {
                writeln!(out, "Got: {}", printable(got))?;
            }
            if let Some((score, best_move)) = &run.score {
                if score.stop_reason.is_some() {
                    writeln!(out, "Bounds: {}..{}", score.lower, score.upper)?;
                }
                let proof = if score.is_proved_best || best_move.is_none() { "" } else { " (not proved)" };
                writeln!(out, "Best move: {}{proof}", printable(best_move.as_deref().unwrap_or("None")))?;
            }
            writeln!(out, "Time (ms): {}\nStatus: {}", run.milliseconds(), run.verdict.status)?;
        }
        None => writeln!(out, "Not running search...")?,
    }
    let comment = case.comment();
    if !comment.is_empty() {
        writeln!(out, "\"{}\"", printable(&comment))?;
    }
    Ok(())
}

/// `run` is `None` in a dry run.
pub fn json_case(sum: &Sum, case: &Case, run: Option<&Run>) -> Value {
    let mut object = json!({
        "games": Vec::from_iter(sum.games().iter().map(Game::to_string)),
        "command": case.command().keywords(),
        "expected": case.expected(),
        "result": run.and_then(|run| run.result.as_ref()),
        "status": run.map_or("SKIPPED".to_owned(), |run| run.verdict.status.to_string()),
        "seconds": run.map_or(0.0, |run| run.time.as_secs_f64()),
        "nodes": run.map_or(0, |run| run.statistics.nodes),
        "comment": case.comment(),
        "line": case.place().line,
    });
    if let Some(strategy) = run.and_then(Run::strategy) {
        object["strategy"] = strategy.into();
    }
    if let Some(stops) = run.and_then(|run| run.stops) {
        object["stops"] = stops.into();
    }
    if let Some((score, best_move)) = run.and_then(|run| run.score.as_ref()) {
        (object["lower"], object["upper"]) = (score.lower.into(), score.upper.into());
        (object["best_move"], object["is_proved_best"]) = (best_move.clone().into(), score.is_proved_best.into());
    }
    object
}
