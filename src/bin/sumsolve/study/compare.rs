//! --study: each method chooses a move in each Amazons problem, and an exact solve judges it.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;
use std::time::Duration;

use sumsolve::{Cache, Method, Scoring, Solver, SumMove};

use super::options::StudyOptions;
use super::plot;
use super::problems::{self, Problem};
use crate::common::failure::Failure;
use crate::common::limits::Limits;

const DEFAULT_TIME: Duration = Duration::from_millis(50);
/// Problems are plotted in groups of this many sizes.
const GROUP: usize = 4;

/// How one method did.
#[derive(Default)]
struct Tally {
    /// Solved, unsolved and badly solved.
    counts: [usize; 3],
    error: i64,
    /// For each group of sizes, the problems solved and all.
    by_size: BTreeMap<usize, [usize; 2]>,
}

/// For each method, the points that its move gives away and whether it was cut short. `None` if the judge cannot tell.
fn errors(
    options: &StudyOptions,
    limits: &Limits,
    Problem { sum, player, .. }: &Problem,
) -> Result<Option<Vec<(i64, bool)>>, Failure> {
    // The judge lives beside each method in turn.
    let cold = || Solver::with_cache(&Cache::with_capacity(limits.cache_bytes() / 2));
    let mut judge = cold();
    judge.set_time_limit(Some(Duration::from_millis(options.judge_timeout)).filter(|limit| !limit.is_zero()));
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
        solver.set_node_limit(limits.node_limit());
        solver.set_time_limit(limits.time_limit_or(DEFAULT_TIME));
        let score = solver.score(sum, *player, Scoring::Margin)?;
        let Some(margin) = score.best_move.map(&mut margin_of).transpose()?.flatten() else { return Ok(None) };
        errors.push((best.lower - margin, method.proves() && score.stop_reason.is_some()));
    }
    Ok(Some(errors))
}

pub fn run(
    path: &Path,
    options: &StudyOptions,
    limits: &Limits,
    svg: Option<&Path>,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let (problems, mut judged) = (problems::read(path)?, 0);
    let mut tallies = Vec::from_iter(Method::ALL.iter().map(|_| Tally::default()));
    for problem in &problems {
        let Some(errors) = errors(options, limits, problem)? else { continue };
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
        return svg.map_or(Ok(()), |_| Err(Failure::Usage("--svg has nothing to plot; raise --judge-timeout".into())));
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
    svg.into_iter().try_for_each(|path| std::fs::write(path, plot::svg(&sizes, &lines)).map_err(Failure::file(path)))
}
