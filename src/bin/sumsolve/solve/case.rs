//! Solves one case, and judges its result.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use sumsolve::notation::{Case, Command, Status, Verdict};
use sumsolve::{Answer, Comparison, Game, Score, Statistics, StopReason, Sum};

use super::question::{Asker, Exhibit};
use crate::common::failure::Failure;
use crate::common::runner::Runner;
use crate::common::text::{printable, warn};

/// What came of one case.
pub struct Run {
    /// The computed result text, whatever was expected.
    pub result: Option<String>,
    pub verdict: Verdict,
    pub statistics: Statistics,
    pub time: Duration,
    /// The stops of a canonical form.
    pub stops: Option<u64>,
    pub exhibit: Option<Exhibit>,
    /// A score, stopped or not, and the text of its move.
    pub score: Option<(Score, Option<String>)>,
    /// The text of a winning move, if the answer is for a person.
    pub winning_move: Option<String>,
}

impl Run {
    pub fn strategy(&self) -> Option<String> {
        if let Some(Exhibit::Strategy(strategy)) = &self.exhibit { Some(strategy.to_string()) } else { None }
    }

    /// Leaves out the first line, which only says who wins.
    pub fn write_strategy(&self, out: &mut impl Write) -> io::Result<()> {
        self.strategy().unwrap_or_default().lines().skip(1).try_for_each(|line| writeln!(out, "  {}", printable(line)))
    }

    /// The time as MCGS prints it.
    pub fn milliseconds(&self) -> String {
        format!("{:.2}", self.time.as_secs_f64() * 1e3)
    }
}

impl Asker {
    /// The result text of `command`, unless it is stopped, and the time that it took.
    pub fn result(
        &mut self,
        runner: &mut Runner,
        sum: &Sum,
        command: Command,
    ) -> Result<(Option<String>, Duration), Failure> {
        runner.start_case();
        let (start, proof) = (Instant::now(), runner.proof.clone());
        let answer = runner.search(|solver| self.ask(solver, sum, command, proof.lock().as_mut()))?;
        if answer == Answer::Stopped(StopReason::Memory) {
            warn(format!("{}; raise it with --memory", StopReason::Memory));
        }
        Ok((answer.solved(), start.elapsed()))
    }

    pub fn run(&mut self, runner: &mut Runner, sum: &Sum, case: &Case) -> Result<Run, Failure> {
        let (result, time) = self.result(runner, sum, case.command())?;
        let (mut verdict, statistics) = (case.judge(result.as_deref()), runner.statistics());
        if let Some(expected) = case.expected_game().filter(|_| verdict.status == Status::Fail) {
            let form = result.as_ref().filter(|_| case.command().gives_form());
            let found = form.map(|text| Game::parse("game", text).map(Sum::from)).transpose()?;
            verdict.status = match runner.search(|solver| solver.compare(found.as_ref().unwrap_or(sum), expected))? {
                Answer::Solved(Comparison::Equal) => Status::Pass,
                Answer::Solved(_) => Status::Fail,
                Answer::Stopped(_) => Status::Timeout,
            };
        }
        let winning_move = match case.command() {
            Command::Solve(player) if self.names_move && result.as_deref() == Some("Win") => {
                runner.search(|solver| solver.winning_move(sum, player))?.solved().flatten()
            }
            _ => None,
        };
        Ok(Run {
            winning_move: winning_move.map(|mv| sum.move_text(mv)).transpose()?,
            result,
            verdict,
            statistics,
            time,
            stops: self.stops,
            exhibit: self.exhibit.take(),
            score: self.score.take(),
        })
    }
}
