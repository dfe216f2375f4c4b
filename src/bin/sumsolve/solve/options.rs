//! The flags for solving cases.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::question::QuestionOptions;

#[derive(clap::Args)]
pub struct SolveOptions {
    /// Print each case as one line of JSON
    #[arg(long)]
    pub json: bool,
    /// Exit with status 1 if a case fails or times out
    #[arg(long, conflicts_with = "dry_run")]
    pub check: bool,
    /// Print the cases without solving them, and write no file
    #[arg(long)]
    pub dry_run: bool,
    /// Solve up to this many cases side by side, at most one for each core; the output stays in order
    #[arg(long, value_name = "N", default_value = "1")]
    jobs: NonZeroUsize,
    /// Draw each {thermograph} and {strategy} as SVG; later ones go to NAME-2.svg and so on
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,
    /// Write a proof of every answer, for sumsolve-check, and exit with status 1 if one is missing
    #[arg(long, value_name = "FILE", conflicts_with_all = ["dry_run", "jobs", "method"])]
    pub proof: Option<PathBuf>,
    /// Prove only the first moves, and leave the rest to N input files, FILE.1.test and so on
    #[arg(long, value_name = "N", requires = "proof")]
    pub pieces: Option<NonZeroUsize>,
    #[command(flatten)]
    pub questions: QuestionOptions,
}

impl SolveOptions {
    /// Whether a case without an answer makes the run fail.
    pub fn needs_every_answer(&self) -> bool {
        self.check || self.proof.is_some()
    }

    pub fn is_side_by_side(&self) -> bool {
        self.jobs.get() > 1
    }

    /// The jobs to start. More than the cores would only divide the memory and the time of each case.
    pub fn workers(&self) -> NonZeroUsize {
        std::thread::available_parallelism().map_or(self.jobs, |cores| cores.min(self.jobs))
    }
}
