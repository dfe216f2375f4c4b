//! --study: each method chooses a move in each Amazons problem, and an exact solve judges it.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use sumsolve::{Cache, Game, Method, Player, Scoring, Solver, Sum, SumMove};

use crate::args::Args;
use crate::failure::Failure;
use crate::plot;

const HEADING: &str = "Amazons endgame study";
const DEFAULT_TIME: Duration = Duration::from_millis(50);
/// Problems are plotted in groups of this many sizes.
const GROUP: usize = 4;

#[derive(clap::Args)]
pub struct StudyArgs {
    /// Compare the methods on a table of problems, each under --timeout [default: 50]; --svg plots them by size
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    pub study: Option<PathBuf>,
    /// The time limit of each exact solve that judges a move; 0 means none
    #[arg(long, value_name = "MS", default_value = "4000", help_heading = HEADING)]
    judge_timeout: u64,
    /// Print a table of problems from game records, one game a line
    #[arg(long, value_name = "FILE", conflicts_with = "study", help_heading = HEADING)]
    pub extract: Option<PathBuf>,
    /// Print a table of problems from this many games of self-play
    #[arg(long, value_name = "GAMES", conflicts_with_all = ["study", "extract"], help_heading = HEADING)]
    pub self_play: Option<u64>,
    /// Keep the regions with this many amazons a side
    #[arg(long, num_args = 2, value_names = ["MIN", "MAX"], default_values = ["1", "4"], help_heading = HEADING)]
    pub amazons: Vec<usize>,
    /// Keep the regions with this many empty cells
    #[arg(long, num_args = 2, value_names = ["MIN", "MAX"], default_values = ["8", "24"], help_heading = HEADING)]
    pub empty_cells: Vec<usize>,
}

struct Problem {
    sum: Sum,
    player: Player,
    size: usize,
}

/// How one method did.
#[derive(Default)]
struct Tally {
    /// Solved, unsolved and badly solved.
    counts: [usize; 3],
    error: i64,
    /// For each group of sizes, the problems solved and all.
    by_size: BTreeMap<usize, [usize; 2]>,
}

fn read(path: &Path) -> Result<Vec<Problem>, Failure> {
    let mut table =
        csv::ReaderBuilder::new().delimiter(b'\t').trim(csv::Trim::All).from_path(path).map_err(Failure::file(path))?;
    let titles = table.headers().map_err(Failure::file(path))?.clone();
    let [board, player, empty] = ["board", "player", "empty"].map(|name| titles.iter().position(|title| title == name));
    let (Some(board), Some(player)) = (board, player) else {
        return Err(Failure::Usage(
            "a table of problems needs the columns `board` and `player`, with tabs between".into(),
        ));
    };
    let problem = |row: &csv::StringRecord| {
        let player = match &row[player] {
            "B" | "b" => Player::Left,
            "W" | "w" => Player::Right,
            _ => return Err(Failure::Usage("the player must be B or W".into())),
        };
        let game = Game::parse("amazons", &row[board])?;
        let size = empty.and_then(|empty| row[empty].parse().ok()).unwrap_or_else(|| game.text().matches('.').count());
        Ok(Problem { sum: game.into(), player, size })
    };
    let placed = |(index, row): (usize, csv::Result<_>)| {
        let place = format!("{}, row {}", path.display(), index + 2);
        problem(&row.map_err(Failure::file(path))?).map_err(|failure| Failure::Within(place, failure.into()))
    };
    table.records().enumerate().map(placed).collect()
}

/// For each method, the points that its move gives away and whether it was cut short. `None` if the judge cannot tell.
fn errors(args: &Args, Problem { sum, player, .. }: &Problem) -> Result<Option<Vec<(i64, bool)>>, Failure> {
    let cold = || Solver::with_cache(&Cache::with_capacity(args.cache_bytes()));
    let mut judge = cold();
    judge.set_time_limit(Some(Duration::from_millis(args.study.judge_timeout)).filter(|limit| !limit.is_zero()));
    let best = judge.score(sum, *player, Scoring::Margin)?;
    if !best.is_proved_best {
        return Ok(None);
    }
    let mut margin_of = |mv: SumMove| {
        let mut after = sum.clone();
        after.play(mv)?;
        judge.score(&after, player.opponent(), Scoring::Margin).map(|reply| reply.exact().map(|margin| -margin - 1))
    };
    let mut errors = Vec::new();
    for &method in Method::ALL {
        let mut solver = cold();
        solver.set_method(method);
        solver.set_node_limit(args.node_limit);
        solver.set_time_limit(args.time_limit().or(args.node_limit.is_none().then_some(DEFAULT_TIME)));
        let score = solver.score(sum, *player, Scoring::Margin)?;
        let Some(margin) = score.best_move.map(&mut margin_of).transpose()?.flatten() else { return Ok(None) };
        errors.push((best.lower - margin, method.proves() && score.stop_reason.is_some()));
    }
    Ok(Some(errors))
}

pub fn run(path: &Path, args: &Args, out: &mut impl Write) -> Result<(), Failure> {
    let (problems, mut judged) = (read(path)?, 0);
    let mut tallies = Vec::from_iter(Method::ALL.iter().map(|_| Tally::default()));
    for problem in &problems {
        let Some(errors) = errors(args, problem)? else { continue };
        judged += 1;
        for (tally, (error, is_cut_short)) in tallies.iter_mut().zip(errors) {
            tally.counts[if error == 0 { 0 } else { 2 - usize::from(is_cut_short) }] += 1;
            tally.error += error;
            let [solved, all] = tally.by_size.entry(problem.size / GROUP * GROUP).or_default();
            (*solved, *all) = (*solved + usize::from(error == 0), *all + 1);
        }
    }
    writeln!(out, "{judged} of {} problems were judged.\n", problems.len())?;
    if judged == 0 {
        return Ok(());
    }
    let percent = |part: usize, all: usize| 100.0 * part as f64 / all as f64;
    writeln!(out, "{:<12}{:>10}{:>10}{:>14}{:>12}", "method", "solved", "unsolved", "badly solved", "mean error")?;
    for (method, tally) in Method::ALL.iter().zip(&tallies) {
        let [solved, unsolved, bad] = tally.counts.map(|count| percent(count, judged));
        let error = tally.error as f64 / judged as f64;
        writeln!(out, "{:<12}{solved:>9.2}%{unsolved:>9.2}%{bad:>13.2}%{error:>12.3}", method.name())?;
    }
    let sizes = Vec::from_iter(tallies[0].by_size.keys().map(|size| format!("{size}-{}", size + GROUP - 1)));
    let shares = |tally: &Tally| Vec::from_iter(tally.by_size.values().map(|&[solved, all]| percent(solved, all)));
    let lines = Vec::from_iter(Method::ALL.iter().map(|method| method.name()).zip(tallies.iter().map(shares)));
    plot::write_bars(out, &sizes, &lines)?;
    args.svg.iter().try_for_each(|path| std::fs::write(path, plot::svg(&sizes, &lines)).map_err(Failure::file(path)))
}
