//! The `sumsolve` command. It uses only the public API of the library.

mod args;
mod batch;
mod database;
mod diagram;
mod drawing;
mod extract;
mod failure;
mod help;
mod input;
mod jobs;
mod listing;
mod play;
mod plot;
mod progress;
mod question;
mod report;
mod runner;
mod signals;
mod study;
mod text;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use args::{Args, Request};
use failure::Failure;
use runner::Runner;

fn main() -> ExitCode {
    let mut out = BufWriter::new(io::stdout().lock());
    let status = run(&mut out).and_then(|status| Ok(out.flush().map(|()| status)?));
    status.unwrap_or_else(|failure| {
        text::complain(&failure.to_string());
        ExitCode::from(2)
    })
}

fn run(out: &mut impl Write) -> Result<ExitCode, Failure> {
    let args = match Args::read()? {
        Request::Run(args) => args,
        Request::Print(text) => return Ok(out.write_all(&text).map(|()| ExitCode::SUCCESS)?),
    };
    // The threads of --jobs may outlive this function, when it ends on an error or a signal.
    let args: &'static Args = Box::leak(args);
    if let Some(ran) = run_study(args, out) {
        return ran.map(|()| ExitCode::SUCCESS);
    }
    let mut runner = Runner::new(args)?;
    // Under --json, stdout holds nothing but the cases.
    let saver = match args.json {
        true => args.database.prepare(&mut runner, &mut io::stderr())?,
        false => args.database.prepare(&mut runner, out)?,
    };
    // What was proved is saved even if the run ends on bad input.
    let ran = run_mode(args, &mut runner, out);
    runner.signals().defer();
    saver.finish().and(ran)?;
    runner.finish();
    Ok(if args.check && !runner.all_good() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

/// The modes that start each solve afresh, and so need no runner. `None` if none is asked for.
fn run_study(args: &Args, out: &mut impl Write) -> Option<Result<(), Failure>> {
    let study::StudyArgs { study, extract, self_play, .. } = &args.study;
    (study.as_ref().map(|path| study::run(path, args, out)))
        .or_else(|| extract.as_ref().map(|path| extract::from_records(path, args, out)))
        .or_else(|| self_play.map(|games| extract::from_self_play(games, args, out)))
}

fn run_mode(args: &'static Args, runner: &mut Runner, out: &mut impl Write) -> Result<(), Failure> {
    if runner.carry_on().is_break() || args.source.is_none() && !args.run_tests && args.database.is_a_job() {
        Ok(())
    } else if args.play_mcgs {
        play::run(args, runner, out)
    } else if args.run_tests {
        batch::run(args, runner, out)
    } else if let Some(listing) = args.listing() {
        listing::run(listing, args, runner, out)
    } else {
        report::run(args, runner, out)
    }
}
