//! Fits the weights that order moves. `docs/development.md` has the command.
//!
//! It samples won nodes of every difficulty from searches of random boards, measures what each move of a sample costs to
//! prove, and fits the ratings so that a softmax of them picks the cheapest win.

use std::cell::RefCell;

use super::super::options::{Rated, rows};
use super::super::rest::RestId;
use super::super::search::{IN_REST, Node};
use super::super::{BoardSearch, General};
use super::midgame;
use crate::engine::answer::Step;
use crate::engine::control::{Metered, Turn};
use crate::rules::in_place::{Features, InPlace, PASS, Weights};
use crate::rules::lanes::{Width, Word};
use crate::rules::tests::positions::Random;
use crate::{Player, Solver, Technique};

/// The work of one search, and of the hardest node that is sampled.
const SEARCH_WORK: u64 = 10_000_000;
const HARDEST: u64 = 100_000;

/// What labelling may cost in one search for the hardest nodes. Easier ones are many, and get less.
const LABELLING_WORK: u64 = 500_000;

/// Ratings are in these units of the logarithm of the odds.
const SCALE: f32 = 64.0;

struct Sample {
    cells: f32,
    weight: f32,
    /// Each option's features, and how good a choice it is: 1 for the cheapest win, and 0 for a loss.
    options: Vec<(Vec<f32>, f32)>,
}

#[derive(Default)]
struct Training {
    /// Whether the weights are for the game's own search of endgames.
    is_for_endgames: bool,
    weights: Option<Weights>,
    samples: Vec<Sample>,
}

thread_local!(static TRAINING: RefCell<Option<Training>> = const { RefCell::new(None) });

fn is_for_endgames() -> bool {
    TRAINING.with_borrow(|training| training.as_ref().is_some_and(|training| training.is_for_endgames))
}

impl Features<Word> for Vec<f32> {
    fn add(&mut self, feature: Word) {
        self.push(feature.0 as i64 as f32);
    }
}

impl<'a, S: General<'a>, W: Width, G: InPlace<W>> BoardSearch<'_, S, W, G> {
    /// While weights are being fitted, a search only gathers samples, and its answer means nothing.
    pub(in crate::engine::board) fn is_training(&mut self, root: &Node<G>) -> bool {
        let is_training = TRAINING.with_borrow(Option::is_some);
        if is_training {
            TRAINING.with_borrow(|training| {
                training.iter().flat_map(|it| &it.weights).for_each(|it| self.game.rows = rows(it))
            });
            let work = if is_for_endgames() { SEARCH_WORK / 20 } else { SEARCH_WORK };
            self.within(work, |this| this.search(root, Turn::Last)).unwrap();
            self.label_samples();
        }
        is_training
    }

    /// A move is labelled under keys of its own, so that nothing that was proved before makes it look cheap.
    pub(in crate::engine::board) fn is_labelling(&self) -> bool {
        self.board_seed != self.piece_seed
    }

    pub(in crate::engine::board) fn sample(&mut self, position: &G, rest: RestId, wins: bool, work: u64) {
        let is_drawn = wins && (30..HARDEST).contains(&work) && self.meter().work() % 1021 < work;
        let is_endgame = position.cells().len() <= G::ENDGAME_CELLS && self.state.rests[rest].tally.is_some();
        if is_drawn
            && !self.is_labelling()
            && TRAINING.with_borrow(Option::is_some)
            && (is_endgame || !is_for_endgames())
        {
            self.samples.push((position.clone(), rest, work));
        }
    }

    fn label_samples(&mut self) {
        let (mut samples, mut random, mut spent) = (std::mem::take(&mut self.samples), Random(1), [0; 64]);
        samples.sort_by_cached_key(|_| random.int(0, 1 << 40));
        for (position, rest, work) in samples {
            let (before, spent) = (self.meter().work(), &mut spent[work.ilog2() as usize]);
            if *spent < LABELLING_WORK >> ((HARDEST.ilog2() - work.ilog2()) / 3) {
                let sample = self.label(&position, rest, work).unwrap();
                TRAINING.with_borrow_mut(|training| training.as_mut().unwrap().samples.extend(sample));
                *spent += self.meter().work() - before;
            }
        }
    }

    fn label(&mut self, position: &G, rest: RestId, work: u64) -> Step<Option<Sample>> {
        let (in_rest, levels) =
            (self.state.rests.options(self.general, rest)?.unwrap_or_default(), self.game.levels.clone());
        (self.state.options, self.height) = (Vec::new(), u32::MAX / 2);
        self.survey(position, rest, in_rest)?;
        let (mut rated, mut least, mut costs) = (std::mem::take(&mut self.state.options), 3 * work, Vec::new());
        Rated::sort(&mut rated);
        for (rank, code) in rated.into_iter().map(Rated::code).take(24).enumerate() {
            self.board_seed = self.board_seed.wrapping_mul(0x9E37_79B9_7F4A_7C15).wrapping_add(1);
            let before = self.meter().work();
            let wins =
                self.within(if rank < 6 { 2 * least } else { least }, |this| this.move_wins(position, rest, code))?;
            let cost = (wins == Some(true)).then(|| self.meter().work() - before + 8);
            least = least.min(cost.unwrap_or(least));
            let gain = (code & IN_REST != 0).then(|| self.state.rests.gain(rest, code & !IN_REST));
            let mut features = vec![f32::from(u8::from(gain.is_some())), gain.unwrap_or(0) as f32];
            position.features(&self.grid, Word(if gain.is_some() { PASS } else { code.into() }), &mut features);
            if let Some(tally) = self.state.rests[rest].tally.filter(|_| is_for_endgames()) {
                features = position.endgame_features(&self.grid, tally, gain.is_none().then_some(code));
            }
            costs.push((features, cost));
        }
        self.game.levels = levels;
        let quality = |cost: u64| (least as f32 / cost as f32).min(1.0).powi(2);
        let options = Vec::from_iter(costs.into_iter().map(|(features, cost)| (features, cost.map_or(0.0, quality))));
        let (cells, weight) = (position.cells().len() as f32, (work as f32).powf(0.4));
        Ok(options.iter().any(|&(_, quality)| quality > 0.0).then_some(Sample { cells, weight, options }))
    }
}

impl Sample {
    /// Adds the gradient of the loss: mostly that of missing the good options, and a little of the cross-entropy.
    fn add_gradient(&self, weights: &[f32], [least, most]: [i32; 2], scale: f32, gradient: &mut [f32]) {
        let (count, large) = (weights.len() / 2, ((self.cells - least as f32) / (most - least) as f32).clamp(0.0, 1.0));
        let row = Vec::from_iter((0..count).map(|at| weights[at] * (1.0 - large) + weights[count + at] * large));
        let ratings = Vec::from_iter(
            self.options.iter().map(|(features, _)| features.iter().zip(&row).map(|(x, w)| x * w).sum::<f32>()),
        );
        let best = ratings.iter().copied().fold(f32::MIN, f32::max);
        let odds = Vec::from_iter(ratings.iter().map(|rating| (rating - best).exp()));
        let total = |of: fn(f32, f32) -> f32| {
            odds.iter().zip(&self.options).map(|(&odds, it)| of(odds, it.1)).sum::<f32>() + 1e-20
        };
        let (all, good, qualities) =
            (total(|odds, _| odds), total(|odds, quality| odds * quality), total(|_, quality| quality));
        for (odds, (features, quality)) in odds.iter().zip(&self.options) {
            let error = scale * self.weight * (odds / all - 0.8 * odds * quality / good - 0.2 * quality / qualities);
            for (at, (feature, first)) in features.iter().zip(&self.options[0].0).enumerate() {
                gradient[at] += error * (feature - first) * (1.0 - large);
                gradient[count + at] += error * (feature - first) * large;
            }
        }
    }
}

/// Adam, with a little decay and a pull between the two rows.
fn fit(samples: &[Sample], cells: [i32; 2]) -> Vec<i32> {
    const STEPS: usize = 4000;
    let count = samples[0].options[0].0.len();
    let (mut weights, mut mean, mut square) = (vec![0.0_f32; 2 * count], vec![0.0; 2 * count], vec![1e-6; 2 * count]);
    let (batches, total) = (samples.len().div_ceil(64), samples.iter().map(|sample| sample.weight).sum::<f32>());
    for step in 0..STEPS {
        let decay = |at: usize| 1e-3 * weights[at] + 2e-3 * (weights[at] - weights[(at + count) % (2 * count)]);
        let mut gradient = Vec::from_iter((0..2 * count).map(decay));
        let batch = samples.iter().skip(step % batches).step_by(batches);
        batch.for_each(|sample| sample.add_gradient(&weights, cells, batches as f32 / total, &mut gradient));
        for at in 0..2 * count {
            mean[at] += 0.1 * (gradient[at] - mean[at]);
            square[at] += 0.01 * (gradient[at].powi(2) - square[at]);
            weights[at] -= 0.03 * (1.0 - step as f32 / STEPS as f32) * mean[at] / (square[at].sqrt() + 1e-4);
        }
    }
    weights.iter().map(|weight| (weight * SCALE).round() as i32).collect()
}

/// Each is a size, and about how many moves the two players have left on it. None is a benchmark's.
type Boards<'b> = &'b [([usize; 2], usize)];

fn gather(random: &mut Random, ruleset: &str, boards: Boards, searches: usize) {
    for &(size, moves) in boards.iter().cycle().take(searches) {
        let (sum, mut solver) = (midgame(random, ruleset, size, moves).into(), Solver::new());
        // NoGo's endgames are sampled only if they are searched in place.
        solver.set_technique(Technique::Glances, ruleset != "nogo");
        let _ = solver.solve(&sum, random.pick(&Player::BOTH)).unwrap();
    }
}

fn train(ruleset: &str, cells: [i32; 2], boards: Boards) {
    let mut random = Random(5);
    TRAINING.set(Some(Training::default()));
    for _ in 0..3 {
        gather(&mut random, ruleset, boards, 16);
        TRAINING.with_borrow_mut(|training| {
            let training = training.as_mut().unwrap();
            let weights: &[i32] = fit(&training.samples, cells).leak();
            training.weights = Some(Weights { cells, rows: weights.split_at(weights.len() / 2).into() });
        });
    }
    let Weights { rows: [small, large], .. } = TRAINING.take().unwrap().weights.unwrap();
    println!("{ruleset}: Weights {{ cells: {cells:?}, rows: [&{small:?}, &{large:?}] }}");
}

/// One row serves every size, in sixteenths.
#[test]
#[ignore = "it prints weights"]
fn fit_endgame() {
    TRAINING.set(Some(Training { is_for_endgames: true, ..Training::default() }));
    gather(&mut Random(6), "nogo", &[([4, 6], 42), ([5, 5], 42), ([3, 7], 39), ([2, 12], 42), ([7, 7], 36)], 200);
    let mut samples = TRAINING.take().unwrap().samples;
    samples.retain(|sample| !sample.options[0].0.is_empty());
    let weights = fit(&samples, [0, 1]);
    println!("{:?}", Vec::from_iter(weights[weights.len() / 2..].iter().map(|weight| (weight + 2) >> 2)));
}

#[test]
#[ignore = "it takes minutes, and prints weights"]
fn fit_weights() {
    train("nogo", [6, 20], &[([4, 6], 42), ([5, 5], 42), ([3, 7], 39), ([7, 7], 36)]);
    train("clobber", [10, 26], &[([4, 7], 76), ([5, 6], 74), ([6, 6], 68), ([8, 8], 66)]);
    train(
        "amazons",
        [12, 26],
        &[([4, 5], 200), ([5, 5], 240), ([5, 6], 240), ([4, 6], 200), ([6, 6], 140), ([7, 7], 120)],
    );
}
