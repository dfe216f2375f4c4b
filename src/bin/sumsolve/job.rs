//! The jobs of the command, and the flags that each one heeds. Any other flag is refused.

use crate::common::failure::Failure;
use crate::listing::Listing;

/// MCGS's tuning switches that mean nothing to this engine. They cannot change an answer.
pub const IGNORED_SWITCHES: [&str; 10] = [
    "no-simplify-basic-cgt",
    "no-use-seg",
    "single-seg",
    "no-play-normalize",
    "impartial-algorithm-mex",
    "use-complexity-score",
    "silence-warnings",
    "print-ttable-size",
    "count-sums",
    "no-subgame-split",
];

/// Its other tuning switches, which its scripts pass to every job.
pub const TUNING: [&str; 7] = [
    "random-seed",
    "no-pitm",
    "no-imp-wrapper-alternate-color",
    "no-dedupe-movegen",
    "no-use-db",
    "tt-sumgame-idx-bits",
    "tt-imp-sumgame-idx-bits",
];

/// How the argument without a flag is named among the flags.
pub const TEXT: &str = "INPUT";

type Flags = &'static [&'static str];

const SOURCES: Flags = &[TEXT, "file", "stdin"];
const READING: Flags = &["rules", "strict", "assert-correct-version"];
const CASES: Flags = &["json", "check", "dry-run", "jobs", "svg", "bounds-step", "method", "max-value-size", "depth"];
const SEARCH: Flags = &["timeout", "node-limit", "threads", "clear-tt", "disable"];
const CACHE: Flags = &[
    "memory",
    "db-file-create",
    "db-file-load",
    "print-db-info",
    "checkpoint",
    "checkpoint-interval",
    "tt-sumgame-load",
    "tt-sumgame-save",
    "tt-imp-sumgame-load",
    "tt-imp-sumgame-save",
];
const FILTERS: Flags = &["amazons", "empty-cells"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Job {
    Solve,
    Batch,
    List(Listing),
    Play,
    Prompt,
    Gtp,
    Sgf,
    /// Creating or describing a database, with no input.
    Databases,
    Study,
    Extract,
    SelfPlay,
}

impl Job {
    const ALL: [Job; 14] = [
        Job::Solve,
        Job::Batch,
        Job::List(Listing::WinningMoves),
        Job::List(Listing::SumMoves),
        Job::List(Listing::SubgameMoves),
        Job::List(Listing::SubgameOptions),
        Job::Play,
        Job::Prompt,
        Job::Gtp,
        Job::Sgf,
        Job::Databases,
        Job::Study,
        Job::Extract,
        Job::SelfPlay,
    ];

    /// The flag that asks for the job, and the others that it heeds.
    fn flags(self) -> (Option<&'static str>, &'static [Flags]) {
        const LISTING: &[Flags] = &[SOURCES, READING, CACHE];
        match self {
            Job::Solve => (None, &[SOURCES, READING, CASES, SEARCH, CACHE, &["proof", "pieces"]]),
            Job::Batch => {
                (Some("run-tests"), &[READING, CASES, SEARCH, CACHE, &["test-dir", "out-file", "test-timeout"]])
            }
            Job::List(Listing::WinningMoves) => (Some("print-winning-moves"), &[SOURCES, READING, SEARCH, CACHE]),
            Job::List(Listing::SumMoves) => (Some("print-sum-moves"), LISTING),
            Job::List(Listing::SubgameMoves) => (Some("print-subgame-moves"), LISTING),
            Job::List(Listing::SubgameOptions) => (Some("print-subgame-options"), LISTING),
            Job::Play => (Some("play-mcgs"), &[SOURCES, READING, SEARCH, CACHE, &["play-log", "no-color"]]),
            Job::Prompt => {
                (Some("prompt"), &[SEARCH, CACHE, &["rules", "bounds-step", "method", "max-value-size", "no-color"]])
            }
            Job::Gtp => (Some("gtp"), &[SEARCH, CACHE, &["engine", "engine-timeout"]]),
            Job::Sgf => (Some("sgf"), &[SEARCH, CACHE, &["json"]]),
            Job::Databases => (None, &[CACHE, &["rules", "dry-run"]]),
            Job::Study => (Some("study"), &[&["judge-timeout", "timeout", "node-limit", "memory", "svg"]]),
            Job::Extract => (Some("extract"), &[FILTERS]),
            Job::SelfPlay => (Some("self-play"), &[FILTERS]),
        }
    }

    /// The first job that one of the `given` flags asks for.
    pub fn named_by(given: &[&str]) -> Option<Job> {
        Job::ALL.into_iter().find(|job| job.flags().0.is_some_and(|flag| given.contains(&flag)))
    }

    pub fn reads_input(self) -> bool {
        self.heeds(TEXT)
    }

    fn heeds(self, flag: &str) -> bool {
        let (own, others) = self.flags();
        own == Some(flag) || others.iter().any(|flags| flags.contains(&flag))
    }

    /// Refuses the first of the `given` flags that would do nothing.
    pub fn check(self, given: &[&str]) -> Result<(), Failure> {
        let may_be_idle = |flag| IGNORED_SWITCHES.contains(flag) || TUNING.contains(flag);
        let Some(&idle) = given.iter().find(|flag| !self.heeds(flag) && !may_be_idle(*flag)) else { return Ok(()) };
        let name = if idle == TEXT { "an input string".to_owned() } else { format!("--{idle}") };
        let cause = match self.flags().0 {
            Some(own) => format!("cannot be used with --{own}, where it would have no effect"),
            None if Job::Solve.heeds(idle) => "applies to the cases of an input, and there is no input".to_owned(),
            None => {
                let heeding = Job::ALL.into_iter().filter(|job| job.heeds(idle)).filter_map(|job| job.flags().0);
                format!("has no effect without --{}", Vec::from_iter(heeding).join(" or --"))
            }
        };
        let advice = match (idle, self) {
            ("test-timeout", Job::Solve) => "; --timeout limits each case",
            ("file" | TEXT, Job::Batch) => "; --test-dir names the directory to solve",
            _ => "",
        };
        Err(Failure::Usage(format!("{name} {cause}{advice}")))
    }
}
