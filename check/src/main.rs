//! `sumsolve-check FILE`: checks a proof, and prints what it proves.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::process::ExitCode;

use sumsolve_check::{Failure, Reader, Step, check};

const HELP: &str = "\
Checks a proof that `sumsolve --proof` wrote, and prints what it proves.

Usage: sumsolve-check [--memory MIB | --dump] FILE

  FILE          The proof, or - for standard input
  --memory MIB  The most memory to take [default: 8192, least: 64]
  --dump        Show the steps as text, and check none

Exit status: 0 proved; 1 a step is false; 2 the file cannot be read, or is past a limit.";

/// The program itself, and the sums that it is working on.
const RESERVE_MIB: usize = 6;

fn run(out: &mut impl Write) -> Result<(), Failure> {
    let refuse = |why: &str| Failure::Unreadable(format!("{why}; see --help"));
    let failed = |error: io::Error| Failure::Unreadable(error.to_string());
    let (mut path, mut memory, mut dumps) = (None::<OsString>, None::<usize>, false);
    let mut arguments = std::env::args_os().skip(1);
    while let Some(argument) = arguments.next() {
        match argument.to_str().unwrap_or_default() {
            "-h" | "--help" => return writeln!(out, "{HELP}").map_err(failed),
            "-V" | "--version" => return writeln!(out, "sumsolve-check {}", env!("CARGO_PKG_VERSION")).map_err(failed),
            "--dump" => dumps = true,
            "--memory" => {
                let mebibytes = arguments.next().and_then(|text| text.to_str()?.parse().ok()).filter(|&n| n >= 64);
                memory = Some(mebibytes.ok_or_else(|| refuse("--memory needs a number of MiB, 64 or more"))?);
            }
            flag if flag.starts_with("--") => return Err(refuse(&format!("there is no option {flag}"))),
            _ if path.is_some() => return Err(refuse("give one file")),
            _ => path = Some(argument),
        }
    }
    let input: Box<dyn io::Read> = match path.ok_or_else(|| refuse("give a file"))? {
        path if path == "-" => Box::new(io::stdin()),
        path => {
            Box::new(File::open(&path).map_err(|error| Failure::Unreadable(format!("{}: {error}", path.display())))?)
        }
    };
    match (dumps, memory) {
        (true, Some(_)) => Err(refuse("--dump takes no --memory")),
        (true, None) => dump(BufReader::new(input), out),
        _ => {
            let theorems =
                check(BufReader::new(input), (memory.unwrap_or(8192) - RESERVE_MIB).saturating_mul(1 << 20))?;
            theorems.iter().try_for_each(|theorem| writeln!(out, "{theorem}")).map_err(failed)
        }
    }
}

fn dump(input: impl BufRead, out: &mut impl Write) -> Result<(), Failure> {
    let mut games = 0u64..;
    for (number, step) in (1u64..).zip(Reader::new(input)?) {
        let step = step?;
        let game = matches!(step, Step::Position(..) | Step::Form(_)).then(|| games.next()).flatten();
        match writeln!(out, "{number} {}{step}", game.map(|game| format!("g{game} = ")).unwrap_or_default()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => std::process::exit(0),
            result => result.map_err(|error| Failure::Unreadable(error.to_string()))?,
        }
    }
    Ok(())
}

fn main() -> ExitCode {
    let mut out = BufWriter::new(io::stdout());
    let result = run(&mut out);
    let Err(failure) = result.and(out.flush().map_err(|error| Failure::Unreadable(error.to_string()))) else {
        return ExitCode::SUCCESS;
    };
    let _ = writeln!(io::stderr(), "error: {failure}");
    ExitCode::from(if matches!(failure, Failure::False(_)) { 1 } else { 2 })
}
