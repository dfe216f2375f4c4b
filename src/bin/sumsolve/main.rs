//! The `sumsolve` command. It uses only the public API of the library.

mod args;
mod batch;
mod diagram;
mod failure;
mod input;
mod listing;
mod play;
mod progress;
mod question;
mod report;
mod runner;
mod signals;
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
        Request::Print(text) => return Ok(write!(out, "{text}").map(|()| ExitCode::SUCCESS)?),
    };
    args.refuse_unavailable()?;
    let mut runner = Runner::new(&args)?;
    if args.play_mcgs {
        play::run(&args, &mut runner, out)?;
    } else if args.run_tests {
        batch::run(&args, &mut runner, out)?;
    } else if let Some(listing) = args.listing() {
        listing::run(listing, &args, &mut runner, out)?;
    } else {
        report::run(&args, &mut runner, out)?;
    }
    Ok(if args.check && !runner.all_good() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}
