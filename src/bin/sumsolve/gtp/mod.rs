//! `--gtp`: plays NoGo by the Go Text Protocol, alone or in front of another engine.

mod clock;
mod commands;
mod engine;
mod position;
mod process;
mod protocol;
mod thinker;

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use crate::common::failure::Failure;
use crate::common::limits::Limits;
use crate::common::runner::Runner;
use crate::common::vertex::Size;
use commands::Session;
use engine::Engine;
use position::Position;
use protocol::{Command, Fault, read_line};
use thinker::Thinker;

const FIRST_SIZE: Size = Size { columns: 9, rows: 9 };

#[derive(clap::Args)]
#[command(next_help_heading = "NoGo by GTP")]
pub struct GtpOptions {
    /// Play NoGo by the Go Text Protocol on stdin and stdout; without a clock, a search takes --timeout [default: 1000]
    #[arg(long)]
    gtp: bool,
    /// Let this GTP engine move until there is a proof
    #[arg(long, value_name = "COMMAND")]
    engine: Option<String>,
    /// Fail if a reply of the engine takes this much longer than its clock allows; 0 means never
    #[arg(long, value_name = "MS", default_value = "60000", requires = "engine")]
    engine_timeout: u64,
}

pub fn run(options: &GtpOptions, limits: &Limits, runner: &mut Runner, out: &mut impl Write) -> Result<(), Failure> {
    let signals = runner.signals().clone();
    // A signal must not end the process while the engine is busy, which would leave it behind.
    signals.defer();
    let served = serve(options, limits, runner, out);
    if signals.received() { Ok(()) } else { served }
}

fn serve(options: &GtpOptions, limits: &Limits, runner: &mut Runner, out: &mut impl Write) -> Result<(), Failure> {
    let (signals, mut input) = (runner.signals().clone(), io::stdin().lock());
    let patience = Some(Duration::from_millis(options.engine_timeout)).filter(|patience| !patience.is_zero());
    let engine =
        options.engine.as_ref().map(|command| Engine::start(command, patience, signals.clone())).transpose()?;
    let mut session =
        Session { position: Position::empty(FIRST_SIZE, Vec::new())?, thinker: Thinker::new(runner, limits, engine) };
    while session.thinker.runner.carry_on().is_continue() {
        let Some(line) = read_line(&mut input).map_err(Failure::file(Path::new("stdin")))? else { break };
        let Some(command) = Command::parse(&line) else { continue };
        signals.defer();
        match session.run(command.name, &command.arguments) {
            Ok(text) => command.reply(out, '=', &text)?,
            Err(Fault::Refused(text)) => command.reply(out, '?', &text)?,
            Err(Fault::Fatal(failure)) => {
                command.reply(out, '?', failure.to_string().trim_start_matches("error: "))?;
                return Err(failure);
            }
        }
        if command.name == "quit" {
            break;
        }
    }
    Ok(())
}
