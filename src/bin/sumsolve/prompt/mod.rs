//! The prompt: one line after another on one cache. A mistake costs only its line.

mod editor;

use std::io::Write;

use sumsolve::notation::{Reader, Status};
use sumsolve::{Game, Ruleset, Sum};

use crate::common::failure::Failure;
use crate::common::runner::Runner;
use crate::common::text::{complain, warn};
use crate::help;
use crate::play::{self, PlayOptions};
use crate::solve::{Asker, QuestionOptions};
use editor::Editor;

const HELP: &str = "\
  [domineering] 4x4 {outcome, temperature}    a sum and its commands
  [domineering] 4x4                           a sum alone asks for its outcome
  {mean}                                      commands alone ask about the last sum
  {2|1} + 1/2 + ^                             an expression alone asks for its value
  play, play [domineering] 5x5                play the last sum, or this one
  games                                       the games and the commands
  quit                                        or Ctrl-D; Ctrl-C stops a search
";

#[derive(clap::Args)]
pub struct PromptOptions {
    /// Open a prompt, as sumsolve alone does on a terminal
    #[arg(long)]
    prompt: bool,
}

struct Session<'a, W> {
    asker: Asker,
    play: &'a PlayOptions,
    rulesets: &'a [Ruleset],
    runner: &'a mut Runner,
    out: &'a mut W,
    last: Sum,
}

pub fn run(
    questions: QuestionOptions,
    play: &PlayOptions,
    rulesets: &[Ruleset],
    runner: &mut Runner,
    out: &mut impl Write,
) -> Result<(), Failure> {
    writeln!(out, "sumsolve {}. Type help, or a sum such as [clobber_1xn] XOXO {{value}}.", sumsolve::VERSION)?;
    let mut session = Session { asker: Asker::new(questions, false), play, rulesets, runner, out, last: Sum::new() };
    let mut editor = Editor::new(rulesets)?;
    while session.out.flush().map(|()| session.runner.carry_on().is_continue())?
        && let Some(line) = editor.line()?
        && !["q", "quit", "exit"].contains(&line.trim())
    {
        match session.obey(line.trim()) {
            Err(failure @ Failure::Output(_)) => return Err(failure),
            Err(failure) => complain(&failure.to_string()),
            Ok(()) => {}
        }
        session.runner.signals().forget_ctrl_c();
    }
    Ok(())
}

impl<W: Write> Session<'_, W> {
    fn obey(&mut self, line: &str) -> Result<(), Failure> {
        match line.split_once(char::is_whitespace).unwrap_or((line, "")) {
            ("", _) => Ok(()),
            ("help" | "?", "") => Ok(self.out.write_all(HELP.as_bytes())?),
            ("games", "") => Ok(writeln!(self.out, "{}", help::language(self.rulesets))?),
            ("play", sum) => {
                if !sum.is_empty() {
                    self.last = Sum::parse_with(sum, self.rulesets)?;
                }
                play::coach(self.last.clone(), self.play, self.runner, self.out)
            }
            _ => self.answer(line),
        }
    }

    fn answer(&mut self, line: &str) -> Result<(), Failure> {
        let is_commands =
            line.starts_with('{') && Reader::new(line.as_bytes()).rulesets(self.rulesets).all(|block| block.is_ok());
        let input = match line {
            _ if is_commands || line.starts_with('{') && !line.contains('|') => line.to_owned(),
            _ if !line.starts_with(['[', '/']) => format!("{} {{value}}", Game::parse("game", line)?),
            _ if !line.ends_with('}') || Sum::parse_with(line, self.rulesets).is_ok() => format!("{line} {{outcome}}"),
            _ => line.to_owned(),
        };
        let mut reader = Reader::new(input.as_bytes()).rulesets(self.rulesets);
        while let Some(block) = reader.next().transpose()? {
            if !block.sum.games().is_empty() {
                self.last = block.sum;
            }
            for case in &block.cases {
                let run = self.asker.run(self.runner, &self.last, case)?;
                let fault = if run.verdict.status == Status::Fail { ", which was not expected" } else { "" };
                writeln!(
                    self.out,
                    "{}: {}{fault}",
                    case.command().keywords(),
                    run.result.as_deref().unwrap_or("stopped")
                )?;
                run.write_strategy(self.out)?;
                if self.out.flush().map(|()| self.runner.signals().received())? {
                    return Ok(());
                }
            }
        }
        reader.take_warnings().into_iter().for_each(warn);
        Ok(())
    }
}
