//! Orders moves by how the terms that they leave have fared.

use std::sync::Arc;

use crate::engine::terms::TermId;
use crate::platform::{Lease, Pool};

/// How good it has proved to leave each term to the opponent.
///
/// When the first move tried fails and a later one wins, the terms that the winner left go up, and
/// those that the first left go down, as in a perceptron.
pub(super) struct History {
    /// By [`TermId::place`].
    biases: Vec<i32>,
    lease: Lease,
}

impl History {
    pub fn new(pool: &Arc<Pool>) -> Self {
        Self { biases: Vec::new(), lease: Lease::new(pool) }
    }

    #[inline]
    pub fn of(&self, terms: &[TermId]) -> i64 {
        terms
            .iter()
            .map(
                |id| if id.is_transient() { 0 } else { self.biases.get(id.place()).map_or(0, |&bias| i64::from(bias)) },
            )
            .sum()
    }

    /// The correction for a mistake that cost this much work.
    pub fn step(wasted: u64) -> i32 {
        20 * wasted.isqrt().isqrt() as i32
    }

    pub fn add(&mut self, id: TermId, step: i32) {
        if let Some(bias) = (!id.is_transient()).then(|| self.lease.entry(&mut self.biases, id.place())).flatten() {
            *bias = bias.saturating_add(step);
        }
    }
}
