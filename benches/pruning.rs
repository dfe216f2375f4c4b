//! What each way of dropping options keeps and costs: `cargo bench --bench pruning`.
//!
//! Each family is a seeded list of random sums. Every sum gets a cold cache, and is solved for both starters.

use sumsolve::Technique::{self, Domination, Reversal, Stops, Subzero};
use sumsolve::{Game, Solver, Sum};

const SUMS: usize = 20;

/// Each level adds one technique to those before it.
const LEVELS: [&str; 5] = ["none", "stops", "subzero thermographs", "difference searches", "canonical forms"];
const TECHNIQUES: [Technique; 4] = [Stops, Subzero, Domination, Reversal];

/// The ruleset, the boards in a sum, their rows and columns, and the marks that a cell is drawn from.
/// An Amazons board is empty but for one queen of each colour, and the two herds of Elephants
/// start on their own halves.
const FAMILIES: [(&str, usize, usize, usize, &str); 4] = [
    ("domineering", 4, 4, 4, ".....#"),
    ("amazons", 3, 2, 4, "."),
    ("nogo_1xn", 3, 1, 11, "..........XO"),
    ("elephants", 12, 1, 20, "..X"),
];

fn cpu_seconds() -> f64 {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: `time` is valid for writing.
    unsafe { libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, &mut time) };
    time.tv_sec as f64 + time.tv_nsec as f64 * 1e-9
}

/// Every second board is negated, which keeps the sums close.
fn sums((ruleset, boards, rows, columns, marks): (&str, usize, usize, usize, &str)) -> sumsolve::Result<Vec<Sum>> {
    let mut state = 1_u64;
    let mut below = |limit: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % limit
    };
    let mut text = || {
        let mut cells = Vec::from_iter((0..rows * columns).map(|_| char::from(marks.as_bytes()[below(marks.len())])));
        if ruleset == "amazons" {
            let black = below(cells.len());
            let white = (black + 1 + below(cells.len() - 1)) % cells.len();
            (cells[black], cells[white]) = ('X', 'O');
        }
        if ruleset == "elephants" {
            let herd = |at: usize| if 2 * at < columns { 'X' } else { 'O' };
            cells.iter_mut().enumerate().filter(|(_, cell)| **cell != '.').for_each(|(at, cell)| *cell = herd(at));
        }
        Vec::from_iter(cells.chunks(columns).map(String::from_iter)).join("|")
    };
    let mut games = std::iter::repeat_with(|| Game::parse(ruleset, &text())).flatten();
    let mut next_sum = || {
        let mut sum = Sum::new();
        for (index, game) in games.by_ref().take(boards).enumerate() {
            sum.add(if index % 2 == 1 { game.negative()? } else { game })?;
        }
        Ok(sum)
    };
    (0..SUMS).map(|_| next_sum()).collect()
}

fn main() -> sumsolve::Result<()> {
    println!("| Game | Pruning | Options kept | Nodes | CPU ms |\n|---|---|--:|--:|--:|");
    for family in FAMILIES {
        let (sums, mut first_outcomes) = (sums(family)?, None);
        for (level, name) in LEVELS.into_iter().enumerate() {
            let (start, mut outcomes, [mut examined, mut kept, mut nodes]) = (cpu_seconds(), Vec::new(), [0; 3]);
            for sum in &sums {
                let mut solver = Solver::new();
                TECHNIQUES[level..].iter().for_each(|&technique| solver.set_technique(technique, false));
                outcomes.push(solver.outcome(sum)?);
                let statistics = solver.statistics();
                examined += statistics.options_examined;
                kept += statistics.options_kept;
                nodes += statistics.nodes;
            }
            let (milliseconds, share) = (1e3 * (cpu_seconds() - start), 100.0 * kept as f64 / examined as f64);
            assert_eq!(*first_outcomes.get_or_insert_with(|| outcomes.clone()), outcomes, "pruning changed an answer");
            println!("| {} | {name} | {kept} of {examined} ({share:.0}%) | {nodes} | {milliseconds:.0} |", family.0);
        }
    }
    Ok(())
}
