//! The flags: MCGS's, and our own.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, CommandFactory, FromArgMatches, Parser, value_parser};
use clap_complete::Shell;
use sumsolve::{Cache, CanonicalForm, Dyadic, Method, Technique};

use crate::database::DatabaseArgs;
use crate::failure::Failure;
use crate::help;
use crate::listing::Listing;
use crate::study::StudyArgs;
use crate::text::warn;

const LIMITS: &str = "Limits";
const BATCH: &str = "Batch runs";
const LISTINGS: &str = "Listings, once for each sum";
const PLAY: &str = "Play";
const INSTALLING: &str = "Installing";
const MCGS: &str = "For scripts written for MCGS";

/// MCGS's tuning switches. They cannot change an answer, and mean nothing to this engine.
const IGNORED_SWITCHES: [&str; 10] = [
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

/// Decides who wins a sum of combinatorial games.
#[derive(Parser)]
#[command(name = "sumsolve", version, args_override_self = true)]
pub struct Args {
    /// Positions and commands, such as "[clobber_1xn] (XO)^10 {B, W}"
    #[arg(value_name = "INPUT")]
    text: Option<OsString>,
    /// Read the input from a file
    #[arg(long, value_name = "FILE")]
    file: Vec<PathBuf>,
    /// Read the input from stdin, answering each block as it ends
    #[arg(long)]
    stdin: bool,
    /// Print each case as one line of JSON
    #[arg(long, conflicts_with_all = ["listing", "play_mcgs"])]
    pub json: bool,
    /// Exit with status 1 if a case fails or times out
    #[arg(long)]
    pub check: bool,
    /// Print the cases without solving them
    #[arg(long)]
    pub dry_run: bool,
    /// Refuse any input that MCGS refuses
    #[arg(long)]
    pub strict: bool,
    /// Draw each {thermograph} as SVG; later ones go to NAME-2.svg and so on
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,
    /// The step of the scale of {bounds numbers}
    #[arg(long, value_name = "FRACTION", default_value = "1/8", value_parser = step)]
    pub bounds_step: Dyadic,
    /// How a {margin} is searched for; alpha-beta and mcts only propose a move
    #[arg(long, default_value = "combined", value_parser = method())]
    pub method: Method,

    /// Give up on a case after this many milliseconds; 0 means never
    #[arg(long, value_name = "MS", help_heading = LIMITS)]
    timeout: Option<u64>,
    /// Give up on a case after this many nodes
    #[arg(long, value_name = "N", help_heading = LIMITS)]
    pub node_limit: Option<u64>,
    /// Cap the cache at this many MiB [default: 1024]
    #[arg(long, value_name = "MIB", help_heading = LIMITS)]
    memory: Option<usize>,
    /// Refuse a {value} whose canonical form has more leaves than this
    #[arg(long, value_name = "N", default_value_t = CanonicalForm::DEFAULT_MAX_SIZE, help_heading = LIMITS)]
    pub max_value_size: u64,
    /// Threads that share one search
    #[arg(long, value_name = "N", default_value = "1", help_heading = LIMITS)]
    pub threads: NonZeroUsize,
    /// Cases that are solved side by side; the output stays in order
    #[arg(long, value_name = "N", default_value = "1", value_parser = value_parser!(u16).range(1..=1024), help_heading = LIMITS)]
    pub jobs: u16,
    /// Forget everything between cases, learned facts included, but not a loaded database
    #[arg(long, help_heading = LIMITS)]
    pub clear_tt: bool,
    /// Switch a technique of the search off; may be repeated
    #[arg(long, value_name = "TECHNIQUE", value_delimiter = ',', value_parser = technique(), help_heading = LIMITS)]
    pub disable: Vec<Technique>,

    /// Solve every .test file under a directory, and write a CSV file
    #[arg(long, help_heading = BATCH)]
    pub run_tests: bool,
    /// The directory [default: input/autotests beside the executable]
    #[arg(long, value_name = "DIR", help_heading = BATCH)]
    pub test_dir: Option<PathBuf>,
    /// The CSV file [default: out.csv beside the executable]
    #[arg(long, value_name = "FILE", help_heading = BATCH)]
    pub out_file: Option<PathBuf>,
    /// The time limit of each case, unless --timeout is given; 0 means none
    #[arg(long, value_name = "MS", default_value = "500", help_heading = BATCH)]
    test_timeout: u64,

    /// List each player's winning moves
    #[arg(long, group = "listing", help_heading = LISTINGS)]
    print_winning_moves: bool,
    /// List each player's moves in the sum
    #[arg(long, group = "listing", help_heading = LISTINGS)]
    print_sum_moves: bool,
    /// List the moves in each game of the sum
    #[arg(long, group = "listing", help_heading = LISTINGS)]
    print_subgame_moves: bool,
    /// List the positions that those moves lead to
    #[arg(long, group = "listing", help_heading = LISTINGS)]
    print_subgame_options: bool,
    /// Also list the moves in a game that repeats an earlier one
    #[arg(long, help_heading = LISTINGS)]
    pub no_dedupe_movegen: bool,
    /// List moves in board order, not from the middle outwards
    #[arg(long, help_heading = LISTINGS)]
    pub no_pitm: bool,
    /// In an impartial version, list Black's moves before White's
    #[arg(long, help_heading = LISTINGS)]
    pub no_imp_wrapper_alternate_color: bool,

    /// Play each sum against sumsolve
    #[arg(long, help_heading = PLAY)]
    pub play_mcgs: bool,
    /// Write a transcript of the play
    #[arg(long, value_name = "FILE", help_heading = PLAY)]
    pub play_log: Option<PathBuf>,
    /// Draw the boards without colour
    #[arg(long, help_heading = PLAY)]
    pub no_color: bool,

    /// Refuse a version line other than 1.7
    #[arg(long, help_heading = MCGS)]
    pub assert_correct_version: bool,
    /// Cap the cache at 4 * 2^N bytes, unless --memory is given
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=60), help_heading = MCGS)]
    tt_sumgame_idx_bits: Option<u32>,
    /// The same; if both are given, their sizes add up
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=60), help_heading = MCGS)]
    tt_imp_sumgame_idx_bits: Option<u32>,
    #[arg(long, hide = true)]
    pub random_seed: Option<u64>,

    #[command(flatten)]
    pub database: DatabaseArgs,

    #[command(flatten)]
    pub study: StudyArgs,

    /// Print the completion script for a shell
    #[arg(long, value_name = "SHELL", exclusive = true, help_heading = INSTALLING)]
    completions: Option<Shell>,
    /// Print the manual page
    #[arg(long, exclusive = true, help_heading = INSTALLING)]
    man: bool,

    #[arg(skip)]
    pub source: Option<Source>,
}

pub enum Source {
    Text(Vec<u8>),
    File(PathBuf),
    Stdin,
}

/// What the command line asks for.
pub enum Request {
    Run(Box<Args>),
    /// The help, the version, the manual page or a completion script.
    Print(Vec<u8>),
}

impl Args {
    pub fn read() -> Result<Request, Failure> {
        let mut command = command();
        if std::env::args_os().len() <= 1 {
            return Ok(Request::Print(command.render_help().to_string().into()));
        }
        let matches = match command.try_get_matches() {
            Err(error) if !error.use_stderr() => return Ok(Request::Print(error.render().to_string().into())),
            matches => matches?,
        };
        let mut args = Args::from_arg_matches(&matches)?;
        if let Some(shell) = args.completions {
            return Ok(Request::Print(help::completions(shell, Args::command())));
        }
        if args.man {
            return Ok(Request::Print(help::manual(Args::command())?));
        }
        args.source = args.first_source(&matches);
        Ok(Request::Run(Box::new(args)))
    }

    /// As in MCGS, the first source on the command line counts.
    fn first_source(&self, matches: &ArgMatches) -> Option<Source> {
        let text = self.text.iter().map(|text| ("text", Source::Text(text.as_encoded_bytes().to_vec())));
        let files = self.file.iter().map(|path| ("file", Source::File(path.clone())));
        let sources = Vec::from_iter(text.chain(files).chain(self.stdin.then_some(("stdin", Source::Stdin))));
        if sources.len() > 1 {
            warn("more than one input is given, and only the first is read");
        }
        sources.into_iter().min_by_key(|(id, _)| matches.index_of(id)).map(|(_, source)| source)
    }

    pub fn listing(&self) -> Option<Listing> {
        let flags = [
            (self.print_winning_moves, Listing::WinningMoves),
            (self.print_sum_moves, Listing::SumMoves),
            (self.print_subgame_moves, Listing::SubgameMoves),
            (self.print_subgame_options, Listing::SubgameOptions),
        ];
        flags.into_iter().find_map(|(set, listing)| set.then_some(listing))
    }

    pub fn time_limit(&self) -> Option<Duration> {
        let batch = self.run_tests && !self.play_mcgs;
        let milliseconds = self.timeout.or(batch.then_some(self.test_timeout));
        milliseconds.filter(|&limit| limit > 0).map(Duration::from_millis)
    }

    /// MCGS's default of 2^28 entries maps to our default of 1 GiB.
    pub fn cache_bytes(&self) -> usize {
        const SMALLEST_FROM_BITS: usize = 4 << 20;
        let bits = [self.tt_sumgame_idx_bits, self.tt_imp_sumgame_idx_bits].into_iter().flatten();
        let tables = bits.map(|bits| 2_usize.saturating_pow(bits + 2)).reduce(usize::saturating_add);
        let memory = self.memory.map(|mebibytes| mebibytes.saturating_mul(1 << 20));
        memory.or(tables.map(|bytes| bytes.max(SMALLEST_FROM_BITS))).unwrap_or(Cache::DEFAULT_CAPACITY)
    }
}

fn step(text: &str) -> Result<Dyadic, &'static str> {
    let step = text.parse().ok().filter(|&step| step > Dyadic::ZERO);
    step.ok_or("expected a positive fraction over a power of two")
}

fn technique() -> impl TypedValueParser<Value = Technique> {
    PossibleValuesParser::new(Technique::ALL.iter().map(|technique| technique.name())).try_map(|name| name.parse())
}

fn method() -> impl TypedValueParser<Value = Method> {
    PossibleValuesParser::new(Method::ALL.iter().map(|method| method.name()))
        .map(|name| Method::ALL.iter().copied().find(|method| method.name() == name).unwrap_or_default())
}

fn command() -> clap::Command {
    let ignored = IGNORED_SWITCHES.map(|name| Arg::new(name).long(name).action(ArgAction::SetTrue).hide(true));
    Args::command().args(ignored).after_help(help::language())
}
