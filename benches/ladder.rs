//! Runs a ladder of positions, each in a fresh process: `cargo bench --bench ladder -- --help`.

use std::error::Error;
use std::io::{self, Read};
use std::path::PathBuf;
use std::process::{Command, ExitCode, Stdio};

use clap::Parser;
use serde_json::Value;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Prints the answer, CPU time, nodes and peak memory of each row. Exits with 1 if an answer is wrong.
#[derive(Parser)]
struct Args {
    /// Run only the rows whose family or sum holds one of these texts
    filters: Vec<String>,
    /// A tab-separated file whose header names the columns family, sum, command and answer
    #[arg(long, default_value = "benches/ladder.tsv")]
    ladder: PathBuf,
    /// Give up on a row after this many milliseconds; 0 means never
    #[arg(long, value_name = "MS", default_value = "20000")]
    timeout: u64,
    /// Further flags for sumsolve, such as --flags="--disable pairs"
    #[arg(long, allow_hyphen_values = true, default_value = "")]
    flags: String,
    /// Set by `cargo bench`. `cargo test` leaves it out, and then nothing is run.
    #[arg(long, hide = true)]
    bench: bool,
}

struct Measurement {
    case: Value,
    cpu_seconds: f64,
    peak_mebibytes: f64,
}

fn main() -> Result<ExitCode> {
    let args = Args::parse();
    if !args.bench {
        return Ok(ExitCode::SUCCESS);
    }
    let mut ladder = csv::ReaderBuilder::new().delimiter(b'\t').quoting(false).from_path(&args.ladder)?;
    let header = ladder.headers()?.clone();
    let column = |name| header.iter().position(|title| title == name).ok_or(format!("no column is named {name}"));
    let columns = [column("family")?, column("sum")?, column("command")?, column("answer")?];

    println!("{:<50} {:>8} {:>9} {:>12} {:>9}", "question", "answer", "CPU s", "nodes", "peak MiB");
    let mut status = ExitCode::SUCCESS;
    for row in ladder.records() {
        let row = row?;
        let [family, sum, command, known] = columns.map(|column| &row[column]);
        if !args.filters.is_empty() && !args.filters.iter().any(|text| family.contains(text) || sum.contains(text)) {
            continue;
        }
        let question = format!("{sum} {{{command}}}");
        let Measurement { case, cpu_seconds, peak_mebibytes } = measure(&question, &args)?;
        let (answer, nodes) = (case["result"].as_str(), case["nodes"].as_u64().unwrap_or(0));
        print!(
            "{question:<50} {:>8} {cpu_seconds:>9.3} {nodes:>12} {peak_mebibytes:>9.1}",
            answer.unwrap_or("TIMEOUT")
        );
        if answer.is_some_and(|answer| answer != known && known != "-") {
            print!("  WRONG: the answer is {known}");
            status = ExitCode::FAILURE;
        }
        println!();
    }
    Ok(status)
}

fn measure(question: &str, args: &Args) -> Result<Measurement> {
    let mut child = Command::new(env!("CARGO_BIN_EXE_sumsolve"))
        .args(["--json", "--memory", "4096", "--timeout", &args.timeout.to_string()])
        .args(args.flags.split_whitespace())
        .arg(question)
        .stdout(Stdio::piped())
        .spawn()?;
    let mut json = String::new();
    child.stdout.take().ok_or("no pipe")?.read_to_string(&mut json)?;

    // `Child::wait` does not give the resources that the child used.
    // SAFETY: `rusage` is plain integers, and the process is our own child, not yet waited for.
    let (waited, usage) = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        (libc::wait4(child.id().try_into()?, std::ptr::null_mut(), 0, &mut usage), usage)
    };
    if waited < 0 {
        return Err(io::Error::last_os_error().into());
    }
    let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
    let rss_unit = if cfg!(target_os = "macos") { 1.0 } else { 1024.0 };
    Ok(Measurement {
        case: serde_json::from_str(&json).map_err(|_| format!("sumsolve gave no result for {question}"))?,
        cpu_seconds: seconds(usage.ru_utime) + seconds(usage.ru_stime),
        peak_mebibytes: usage.ru_maxrss as f64 * rss_unit / f64::from(1 << 20),
    })
}
