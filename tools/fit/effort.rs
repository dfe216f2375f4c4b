//! Fits the weights that estimate the work of solving a whole board.
//!
//! It plays games by the ratings, with noise, and solves their positions from the end backwards until they get too hard.
//! Openings and endings count with a bound on their work, without which a linear model may be far off on them.

use std::cmp::Ordering;

use super::{Visit, bits};
use crate::rules::Bitboards;
use crate::rules::kernel::look::{Measures, measures};
use crate::rules::kernel::whole::{Whole, WholeVisitor};
use crate::rules::tests::positions::{Random, midgame};
use crate::{Answer, Board, Player, Solver};

const GAMES: usize = 200;

/// Less work than this counts only as being no more.
const LEAST_WORK: u64 = 2000;

/// The solving of a game ends with this many stopped searches in a row.
const MOST_STOPS: usize = 2;

/// Each ply before those is taken to add at least this much to the binary logarithm of the work.
const LEAST_GROWTH: f64 = 0.5;

struct Measuring<'b>(&'b Bitboards, Player);

impl WholeVisitor for Measuring<'_> {
    type Output = Measures;

    fn visit<G: Whole>(self) -> Measures {
        measures::<G>(&self.0.grid, &self.0.pieces, self.1)
    }
}

struct Sample {
    /// A board's measures, followed by the binary logarithm of its work or of a bound on that.
    numbers: Vec<f64>,
    /// How the true work compares with that.
    side: Ordering,
}

impl Sample {
    /// To be on the right side of a bound is no error.
    fn error(&self, weights: &[f64]) -> f64 {
        let error = self.numbers.iter().zip(weights).map(|(x, w)| x * w).sum::<f64>() - self.numbers[weights.len()];
        if error.total_cmp(&0.0) == self.side { 0.0 } else { error }
    }
}

/// The positions of one game, each with its player to move.
fn game(random: &mut Random, ruleset: &str, size: usize) -> Vec<(Board, Player)> {
    let mut board = Board::from_game(&midgame(random, ruleset, [size; 2], usize::MAX)).unwrap();
    let (noise, mut positions) = (random.pick(&[32.0, 64.0, 128.0]), Vec::new());
    for player in Player::BOTH.into_iter().cycle() {
        // The greatest rating plus Gumbel noise is a draw from the softmax.
        let mut gumbel = || -(-((random.int(1, 1 << 20) as f32 - 0.5) / (1 << 20) as f32).ln()).ln();
        let drawn = board.rated_moves(player, 64).max_by_key(|it| it.rating + (noise * gumbel()) as i32);
        let Some(drawn) = drawn else { break };
        positions.push((board.clone(), player));
        board.play(player, drawn.mv).unwrap();
    }
    positions
}

/// Ridge regression, by Gauss-Jordan elimination. The last number of a sample is what is to be predicted.
pub(super) fn regress(samples: &[&[f64]]) -> Vec<f64> {
    let count = samples[0].len() - 1;
    let mut moments = vec![vec![0.0; count + 1]; count];
    for sample in samples {
        for (row, x) in moments.iter_mut().zip(*sample) {
            row.iter_mut().zip(*sample).for_each(|(moment, y)| *moment += x * y);
        }
    }
    let ridge = |i: usize, j: usize| if i == j && i > 0 { samples.len() as f64 / 200.0 } else { 0.0 };
    let mut rows = Vec::from_iter((0..count).map(|i| Vec::from_iter((0..=count).map(|j| moments[i][j] + ridge(i, j)))));
    for at in 0..count {
        let pivot = Vec::from_iter(rows[at].iter().map(|value| value / rows[at][at]));
        for row in &mut rows {
            let factor = row[at];
            row.iter_mut().zip(&pivot).for_each(|(value, pivot)| *value -= factor * pivot);
        }
        rows[at] = pivot;
    }
    rows.iter().map(|row| row[count]).collect()
}

/// Newton's method for the squared errors: each round leaves out the bounds that are met.
fn fit(samples: &[Sample]) -> Vec<f64> {
    (0..30).fold(vec![0.0; samples[0].numbers.len() - 1], |weights, _| {
        regress(&Vec::from_iter(samples.iter().filter(|it| it.error(&weights) != 0.0).map(|it| &it.numbers[..])))
    })
}

fn train(ruleset: &str, sizes: &[usize], most_nodes: u64) {
    let (mut random, mut samples) = (Random(7), Vec::new());
    for &size in sizes.iter().cycle().take(GAMES) {
        let (mut stops, mut log_work, mut side) = (0, 0.0, Ordering::Equal);
        for (board, player) in game(&mut random, ruleset, size).into_iter().rev() {
            if stops == MOST_STOPS {
                log_work += LEAST_GROWTH;
            } else {
                // A solver that had met the later positions would know a winning move already.
                let mut solver = Solver::new();
                solver.set_node_limit(Some(most_nodes));
                let is_solved = matches!(solver.solve(&board.game().into(), player).unwrap(), Answer::Solved(_));
                // One that was stopped is taken to need at least three times as much.
                let work = solver.statistics().work * if is_solved { 1 } else { 3 };
                side = if is_solved { work.cmp(&LEAST_WORK).min(Ordering::Equal) } else { Ordering::Greater };
                (stops, log_work) = (if is_solved { 0 } else { stops + 1 }, (work.max(LEAST_WORK) as f64).log2());
            }
            let measures = bits(&board).visit(Measuring(bits(&board), player));
            let numbers = measures.values[..measures.count].iter().map(|&value| f64::from(value)).chain([log_work]);
            samples.push(Sample { numbers: numbers.collect(), side });
        }
    }
    let weights = fit(&samples);
    let errors = Vec::from_iter(samples.iter().filter(|it| it.side.is_eq()).map(|it| it.error(&weights).powi(2)));
    let spread = (errors.iter().sum::<f64>() / errors.len() as f64).sqrt().exp2();
    println!("{ruleset}: {weights:.3?}, off by a factor of {spread:.1} on {} solved samples", errors.len());
}

#[test]
fn fit_effort_of_nogo() {
    train("nogo", &[6, 7, 9], 150_000);
}

#[test]
fn fit_effort_of_clobber() {
    train("clobber", &[7, 8, 10], 150_000);
}

#[test]
fn fit_effort_of_domineering() {
    train("domineering", &[8, 9, 10], 15_000);
}

#[test]
fn fit_effort_of_amazons() {
    train("amazons", &[7, 8, 10, 10], 50_000);
}
