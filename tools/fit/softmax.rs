//! Fits ratings so that a softmax of them picks the cheapest win.

/// Ratings are in these units of the logarithm of the odds.
const SCALE: f32 = 64.0;

pub(crate) struct Sample {
    pub cells: f32,
    pub weight: f32,
    /// Each option's features, and how good a choice it is: 1 for the cheapest win, and 0 for a loss.
    pub options: Vec<(Vec<f32>, f32)>,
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
pub(crate) fn fit(samples: &[Sample], cells: [i32; 2]) -> Vec<i32> {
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
