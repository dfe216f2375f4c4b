//! Fits Cram's network.
//!
//! It asks about the parts of random boards in play, and fits the answers and their costs by gradient descent.

use std::f32::consts::LN_2;

use super::*;
use crate::rules::kernel::impartial::ImpartialVisitor;
use crate::rules::lanes::Instructions;
use crate::rules::tests::positions::{Random, cases};
use crate::rules::{Mode, Parts, Tuned};
use crate::{Answer, Game, Player, Solver, Sum};

/// One no in so many is sampled.
const NOS: f32 = 4.0;

const BATCH: usize = 512;

#[derive(Clone, Copy)]
struct Sample {
    kinds: [u8; 48],
    cells: u8,
    wanted: u8,
    is_yes: bool,
    excluded: u16,
    /// The nodes that it took, over those that its difficulty suggests.
    nodes: f32,
}

fn uniform(random: &mut Random) -> f32 {
    random.int(0, 1 << 24) as f32 / (1 << 24) as f32
}

/// A sample of a part, with its difficulty for its nodes, unless its size is of no interest.
struct Blank;

impl ImpartialVisitor for Blank {
    type Output = Option<Sample>;

    fn visit<W: Width, G: ImpartialInPlace>(self, grid: Grid<W>, part: W) -> Self::Output {
        let (cells @ 15..=48, all, mut kinds) = (part.len() as u8, G::kinds(&grid, part), [0; 48]) else { return None };
        let mut slots = kinds.iter_mut();
        part.each(|cell| *slots.next().unwrap() = all[cell as usize] % KINDS as u8);
        let nodes = (G::difficulty(&grid, part) as f32 / 100.0).exp2();
        Some(Sample { kinds, cells, wanted: 0, is_yes: false, excluded: 0, nodes })
    }
}

/// Asks whether a game of one part has one value after another.
fn sample(game: &Game, solver: &mut Solver, random: &mut Random, samples: &mut Vec<Sample>) -> Option<()> {
    let mut parts = Parts::new(Mode::Impartial);
    game.position().parts(&mut parts).unwrap();
    let ([(_, words)], nimber) = (&Vec::from_iter(parts.iter())[..], parts.exact().nimber) else { return None };
    let (blank, mut excluded) = (Tuned::Domineering.visit_impartial(words, true, Blank)??, 0);
    for _ in 0..6 {
        let (wanted, mut sum) =
            (random.pick(&[0, 0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5, 6, 7]), Sum::from(game.clone()));
        sum.add(Game::parse("nimber", &(u32::from(wanted) ^ nimber).to_string()).unwrap()).unwrap();
        let Answer::Solved(wins) = solver.solve(&sum, Player::Left).unwrap() else { break };
        let nodes = solver.statistics().nodes.max(1) as f32 / blank.nodes;
        if excluded >> wanted & 1 == 0 && (!wins || uniform(random) * NOS < 1.0) {
            samples.push(Sample { wanted, is_yes: !wins, excluded, nodes, ..blank });
        }
        excluded |= wins.then_some(1 << wanted)?;
    }
    Some(())
}

/// The network in floating point, or its gradient. A phase goes round once from 0 to 2.
#[derive(Clone)]
struct Weights {
    phases: Vec<[f32; PHASES]>,
    rows: Vec<[f32; HIDDEN]>,
}

#[inline(always)]
fn add<const N: usize>(sum: &mut [f32; N], factor: f32, row: &[f32; N]) {
    let mut new = *sum;
    for at in 0..N {
        new[at] += factor * row[at];
    }
    *sum = new;
}

#[inline(always)]
fn dot(a: &[f32; HIDDEN], b: &[f32; HIDDEN]) -> f32 {
    let quarters: [f32; 8] = std::array::from_fn(|at| (0..4).map(|part| a[8 * part + at] * b[8 * part + at]).sum());
    quarters.iter().sum()
}

impl Weights {
    fn zero() -> Self {
        Self { phases: vec![[0.0; PHASES]; KINDS], rows: vec![[0.0; HIDDEN]; ROWS] }
    }

    /// Two phases in three start near the parity of the number of moves, of which a cell gives about 0.43.
    fn first(random: &mut Random) -> Self {
        let (mut weights, mut noise) = (Self::zero(), |size: f32| size * (uniform(random) - uniform(random)));
        for at in 0..PHASES {
            let mean = if at % 3 == 2 { noise(0.1) } else { 0.43 + noise(0.1) };
            weights.phases.iter_mut().for_each(|phases| phases[at] = mean + noise(0.05));
        }
        weights.rows.as_flattened_mut().iter_mut().for_each(|weight| *weight = noise(0.25));
        weights
    }

    fn all(&mut self) -> impl Iterator<Item = &mut f32> {
        self.phases.as_flattened_mut().iter_mut().chain(self.rows.as_flattened_mut())
    }

    fn bytes(&self) -> Vec<u8> {
        let phases = self.phases.as_flattened().iter().map(|phase| (phase * 128.0).round() as i32 as u8);
        let rows = self.rows.as_flattened().iter().map(|weight| (weight * f32::from(UNIT)).round() as i8 as u8);
        phases.chain(rows).collect()
    }

    /// Adds the gradient of the cross-entropy of the answer, and of a little of the deviance of the nodes. Returns the first.
    #[inline(always)]
    fn add_gradient(&self, columns: &[[f32; PHASES]], sample: &Sample, gradient: &mut Self) -> f32 {
        let (kinds, mut phases) = (&sample.kinds[..sample.cells.into()], [0.0; PHASES]);
        for &kind in kinds {
            add(&mut phases, 1.0, &self.phases[usize::from(kind)]);
        }
        // Adding and taking away this number rounds to an even integer.
        phases.iter_mut().for_each(|phase| *phase -= (*phase + 25_165_824.0) - 25_165_824.0);
        let (mut inputs, wanted) = ([0.0; ODDS_ROWS], usize::from(sample.wanted));
        inputs.iter_mut().zip(&phases).for_each(|(input, phase)| *input = 2.0 * phase.abs() - 1.0);
        inputs[WANTED_ROWS + wanted] = 1.0;
        (EXCLUDED_ROWS..SIZE_ROW).for_each(|at| inputs[at] = f32::from(sample.excluded >> (at - EXCLUDED_ROWS) & 1));
        inputs[SIZE_ROW] = f32::from(size_input(sample.cells.into())) / f32::from(UNIT);
        let mut hidden = [0.0; HIDDEN];
        for (&input, row) in inputs.iter().zip(&self.rows) {
            add(&mut hidden, input, row);
        }
        hidden.iter_mut().for_each(|unit| *unit = unit.max(0.0));

        let odds = NOS * (USUAL_ODDS as f32 / 100.0 + dot(&hidden, &self.rows[ODDS_ROWS + wanted])).exp2();
        let excess = (sample.nodes / (dot(&hidden, &self.rows[NODES_ROW]) / 4.0).exp2()).min(30.0);
        let (yes, share) = if sample.is_yes { (1.0, 1.0) } else { (0.0, NOS) };
        let (chance, mut back) = (1.0 - 1.0 / (1.0 + odds), [0.0; HIDDEN]);
        for (row, error) in [(ODDS_ROWS + wanted, chance - yes), (NODES_ROW, 0.015 * share * (1.0 - excess))] {
            add(&mut gradient.rows[row], LN_2 * error, &hidden);
            add(&mut back, LN_2 * error, &self.rows[row]);
        }
        back.iter_mut().zip(&hidden).for_each(|(back, &unit)| *back = if unit > 0.0 { *back } else { 0.0 });
        for (&input, row) in inputs.iter().zip(&mut gradient.rows) {
            add(row, input, &back);
        }
        let mut slopes = [0.0; PHASES];
        for (&back, column) in back.iter().zip(columns) {
            add(&mut slopes, back, column);
        }
        slopes.iter_mut().zip(&phases).for_each(|(slope, &phase)| *slope *= 2.0_f32.copysign(phase));
        for &kind in kinds {
            add(&mut gradient.phases[usize::from(kind)], 1.0, &slopes);
        }
        -(1.0 - (chance - yes).abs()).max(1e-9).ln()
    }

    /// Adam, at a rate that falls to nothing. Returns the loss in the last pass.
    fn fit(&mut self, samples: &[Sample], passes: usize) -> f32 {
        let (mut mean, mut square, mut loss) = (Self::zero(), Self::zero(), 0.0);
        let (batches, steps) = (samples.len() / BATCH, passes * (samples.len() / BATCH));
        for (step, batch) in samples.chunks_exact(BATCH).cycle().take(steps).enumerate() {
            let (mut gradient, total) = Instructions::fastest().run(Batch(self, batch));
            loss += if step + batches < steps { 0.0 } else { total / samples.len() as f32 };
            let rate = 0.008 * (step as f32 / 300.0).min(1.01 - step as f32 / steps as f32);
            let moments = gradient.all().zip(mean.all().zip(square.all()));
            for (at, (weight, (gradient, (mean, square)))) in self.all().zip(moments).enumerate() {
                *mean += 0.1 * (*gradient + 1e-9 - *mean);
                *square += 0.003 * (gradient.powi(2) + 1e-9 - *square);
                let rate = if at < KINDS * PHASES { rate / 4.0 } else { rate };
                *weight = (*weight * (1.0 - rate / 200.0) - rate * *mean / (square.sqrt() + 0.02)).clamp(-3.9, 3.9);
            }
        }
        loss
    }
}

/// The gradient and the loss of some samples, with the processor's best instructions.
struct Batch<'b>(&'b Weights, &'b [Sample]);

impl Task for Batch<'_> {
    type Output = (Weights, f32);

    #[inline(always)]
    fn run<V: Lanes>(self) -> Self::Output {
        let (Self(weights, samples), mut gradient, mut loss) = (self, Weights::zero(), 0.0);
        let columns: [_; HIDDEN] = std::array::from_fn(|unit| std::array::from_fn(|at| weights.rows[at][unit]));
        for sample in samples {
            loss += weights.add_gradient(&columns, sample, &mut gradient);
        }
        (gradient, loss)
    }
}

/// Rows, columns and the dominoes that have been played. None is a benchmark's board.
const BOARDS: [[usize; 3]; 10] =
    [[6, 7, 2], [7, 7, 4], [5, 9, 2], [4, 12, 3], [6, 8, 4], [5, 10, 4], [3, 16, 2], [7, 7, 3], [7, 8, 8], [4, 11, 1]];

#[test]
fn fit_network() {
    let (mut random, mut samples) = (Random(6), Vec::new());
    for [rows, columns, played] in BOARDS.into_iter().cycle().take(cases(10)) {
        let (mut solver, start) =
            (Solver::new(), Game::parse("impartial domineering", &format!("{rows}x{columns}")).unwrap());
        solver.set_node_limit(Some(2000));
        let step = |game: &mut Game, random: &mut Random| {
            let moves = game.moves(Player::Left).unwrap();
            (!moves.is_empty()).then(|| game.play(random.pick(&moves)).unwrap())
        };
        let mut root = start;
        (0..played + 1).for_each(|_| _ = step(&mut root, &mut random));
        // The lines from one root share their parts, as those of one search do.
        for _ in 0..150 {
            let mut game = root.clone();
            while step(&mut game, &mut random).is_some() {
                sample(&game, &mut solver, &mut random, &mut samples);
            }
        }
    }
    (1..samples.len()).for_each(|at| samples.swap(at, random.int(0, at as i64) as usize));
    let mut weights = Weights::first(&mut random);
    println!("{} samples, loss {}", samples.len(), weights.fit(&samples, 10));
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/rules/games/domineering/cram_network.bin");
    std::fs::write(path, weights.bytes()).unwrap();
}
