//! `--run-tests`: every `.test` file under a directory, into MCGS's CSV.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use sumsolve::notation::Case;
use sumsolve::{Game, Sum};
use walkdir::{DirEntry, WalkDir};

use crate::args::Args;
use crate::failure::Failure;
use crate::jobs::{self, Job, Report};
use crate::report::json_case;
use crate::runner::{Run, Runner};
use crate::text::{json_line, not_a_formula, printable};

const HEADER: [&str; 22] = [
    "File",
    "Case",
    "Games",
    "Player",
    "Expected Result",
    "Result",
    "Time (ms)",
    "Status",
    "Comments",
    "Type",
    "TT Hits",
    "TT Misses",
    "TT Hit Rate",
    "DB Hits",
    "DB Misses",
    "DB Hit Rate",
    "Node Count",
    "Unique Node Count",
    "Max Depth",
    "Initial Subgames",
    "Max Subgames",
    "Input hash",
];

const MISSING: &str = "N/A";

pub fn run(args: &'static Args, runner: &mut Runner, out: &mut impl Write) -> Result<(), Failure> {
    let directory = given_or_beside_executable(&args.test_dir, "input/autotests")?;
    let csv_path = given_or_beside_executable(&args.out_file, "out.csv")?;
    // Listed first, so that a mistyped directory does not cost the results of the last run.
    let files = test_files(&directory)?;
    let csv = csv::WriterBuilder::new().quote_style(csv::QuoteStyle::Always).from_path(&csv_path);
    let csv = csv.map_err(Failure::file(&csv_path))?;
    let mut batch = Batch { args, out, csv, csv_path, directory, files: files.clone(), file: 0, index: 0 };
    batch.write_row(HEADER.map(str::to_owned))?;
    jobs::run(args, Some(files), runner, &mut batch)
}

struct Batch<'a, W> {
    args: &'a Args,
    out: W,
    csv: csv::Writer<File>,
    csv_path: PathBuf,
    directory: PathBuf,
    files: Vec<PathBuf>,
    /// The file that is being run, and the case within it.
    file: usize,
    index: u64,
}

impl<W: Write> Batch<'_, W> {
    fn write_row(&mut self, fields: [String; HEADER.len()]) -> Result<(), Failure> {
        let written = self.csv.write_record(fields.map(|field| printable(field.trim()).replace('"', "''")));
        written.map_err(io::Error::from).and_then(|()| self.csv.flush()).map_err(Failure::file(&self.csv_path))
    }

    /// Prints the file's name between two texts, unless the output is JSON.
    fn announce(&mut self, before: &str, after: &str) -> Result<(), Failure> {
        if !self.args.json {
            writeln!(self.out, "{before}{}{after}", printable(&self.files[self.file].to_string_lossy()))?;
        }
        Ok(self.out.flush()?)
    }
}

impl<W: Write> Report for Batch<'_, W> {
    fn file(&mut self, index: usize) -> Result<(), Failure> {
        (self.file, self.index) = (index, 0);
        self.announce("New file: ", "")
    }

    fn start(&mut self) -> Result<(), Failure> {
        self.announce("", &format!(" {}", self.index))
    }

    fn case(&mut self, job: &Job, run: Option<&Run>) -> Result<(), Failure> {
        let path = &self.files[self.file];
        let relative = path.strip_prefix(&self.directory).unwrap_or(path).to_string_lossy().into_owned();
        run.map(|run| self.write_row(row(&relative, self.index, job.sum(), job.case(), run))).transpose()?;
        self.index += 1;
        if self.args.json {
            let mut object = json_case(job.sum(), job.case(), run);
            object["file"] = relative.into();
            writeln!(self.out, "{}", json_line(&object))?;
        }
        Ok(self.out.flush()?)
    }
}

fn given_or_beside_executable(given: &Option<PathBuf>, name: &str) -> Result<PathBuf, Failure> {
    let beside = || std::env::current_exe().map(|executable| executable.with_file_name(name));
    given.clone().map_or_else(beside, Ok).map_err(Failure::file(Path::new(name)))
}

/// A directory's files in bytewise order, then its subdirectories in the same way.
fn test_files(directory: &Path) -> Result<Vec<PathBuf>, Failure> {
    directory.read_dir().map_err(Failure::file(directory))?;
    let order = |entry: &DirEntry| (entry.path().is_dir(), entry.file_name().to_owned());
    let mut files = Vec::new();
    for entry in WalkDir::new(directory).follow_links(true).sort_by_key(order) {
        let path = entry.map_err(Failure::file(directory))?.into_path();
        if path.is_file() && path.extension().is_some_and(|extension| extension == "test") {
            files.push(path);
        }
    }
    Ok(files)
}

fn row(file: &str, index: u64, sum: &Sum, case: &Case, run: &Run) -> [String; HEADER.len()] {
    let statistics = &run.statistics;
    [
        not_a_formula(file),
        index.to_string(),
        not_a_formula(&Vec::from_iter(sum.games().iter().map(Game::mcgs_text)).join(" ")),
        case.command().player_name().to_owned(),
        result_field(case.expected().as_deref()),
        result_field(run.verdict.text.as_deref()),
        run.milliseconds(),
        run.verdict.status.to_string(),
        not_a_formula(&case.comment()),
        case.command().type_name().to_owned(),
        statistics.table_hits.to_string(),
        statistics.table_misses.to_string(),
        hit_rate(statistics.table_hits, statistics.table_misses),
        statistics.term_hits.to_string(),
        statistics.term_misses.to_string(),
        hit_rate(statistics.term_hits, statistics.term_misses),
        statistics.nodes.to_string(),
        MISSING.to_owned(),
        statistics.max_depth.to_string(),
        sum.games().len().to_string(),
        statistics.max_terms.to_string(),
        format!("{:016X}", case.input_hash()),
    ]
}

/// MCGS's tools pair rows by these texts, so results such as the move `-2*` keep their minus sign in front.
fn result_field(text: Option<&str>) -> String {
    match text {
        None => MISSING.to_owned(),
        Some(text) if text.chars().all(|c| c.is_ascii_digit() || "-*/ ".contains(c)) => text.to_owned(),
        Some(text) => not_a_formula(text),
    }
}

fn hit_rate(hits: u64, misses: u64) -> String {
    match hits + misses {
        0 => MISSING.to_owned(),
        total => format!("{:.2}", hits as f64 / total as f64),
    }
}
