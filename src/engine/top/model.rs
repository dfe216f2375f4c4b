//! What nodes and tries have cost in this search, and so what the open ones will.

use crate::base::{exp2, log2};

/// Nodes are told apart by the chance that one of their options wins: two grades that the tree has guessed, and four that a
/// search has. The even ones are expected to be lost.
const KINDS: usize = 6;

/// Tries of this rank and later ones are alike.
const LAST_RANK: usize = 3;

/// No node lies deeper.
pub(super) const DEPTHS: usize = 64;

/// Before any node has ended, the chance that the try of each rank wins: in a node that seems lost, and in one that seems won.
const CHANCES: [[f32; LAST_RANK + 1]; 2] = [[0.1, 0.04, 0.03, 0.02], [0.8, 0.5, 0.3, 0.1]];

/// The same for the exponent of growth.
const EXPONENTS: [f32; 2] = [0.55, 0.05];

/// Those count as so many tries.
const PRIOR_TRIES: f32 = 4.0;

/// Where the means start.
const CHANCE: usize = 0;
const EXPONENT: usize = CHANCE + KINDS * (LAST_RANK + 1);
const WINNER: usize = EXPONENT + 2;

#[derive(Clone, Copy, Default)]
pub(super) struct Kind(u8);

impl Kind {
    pub const ROOT: Self = Self(1);

    pub fn new(number: u64) -> Self {
        Self((number % KINDS as u64) as u8)
    }

    pub fn number(self) -> u64 {
        self.0.into()
    }

    /// Of a node that its search gives this chance.
    pub fn by_search(chance: f32) -> Self {
        Self([2, 4, 5, 3][[0.3, 0.6, 0.85].iter().filter(|&&least| chance >= least).count()])
    }

    /// Of the node under its try of this rank.
    pub fn under(self, rank: usize) -> Self {
        Self((!self.seems_won() || rank > 1).into())
    }

    pub fn is_by_search(self) -> bool {
        self.0 > 1
    }

    pub fn seems_won(self) -> bool {
        self.0 % 2 == 1
    }
}

/// Means over the nodes that have ended. Each is a sum and a weight, so that the models of several searches add up.
///
/// A node whose first r of n options have taken the work w is expected to take w·(n/r)^α. The exponent is below 1 even in a
/// lost node, since the best options come first, and later ones meet them in the table.
#[derive(Clone)]
pub(super) struct Model(pub [[f32; 2]; WINNER + DEPTHS]);

impl Default for Model {
    fn default() -> Self {
        Self([[0.0; 2]; _])
    }
}

impl Model {
    fn chance_at(kind: Kind, rank: usize) -> usize {
        CHANCE + usize::from(kind.0) * (LAST_RANK + 1) + rank.min(LAST_RANK)
    }

    fn mean(&self, at: usize, prior: f32, weight: f32) -> f32 {
        (self.0[at][0] + prior * weight) / (self.0[at][1] + weight)
    }

    fn add(&mut self, at: usize, sum: f32, weight: f32) {
        self.0[at] = [self.0[at][0] + sum, self.0[at][1] + weight];
    }

    /// That the try of this rank wins, once the earlier ones have failed.
    pub fn chance(&self, kind: Kind, rank: usize) -> f32 {
        self.mean(Self::chance_at(kind, rank), CHANCES[usize::from(kind.seems_won())][rank.min(LAST_RANK)], PRIOR_TRIES)
    }

    /// By how much the work of a node exceeds that of its first `tries`.
    pub fn growth(&self, is_won: bool, tries: usize, options: usize) -> f32 {
        let exponent = self.mean(EXPONENT + usize::from(is_won), EXPONENTS[usize::from(is_won)], 4.0 * PRIOR_TRIES);
        exp2(exponent.min(1.0) * log2(options as f32 / tries as f32))
    }

    /// The geometric mean of the work of winning tries at this depth, if there has been one.
    pub fn usual_winner(&self, depth: usize) -> Option<f32> {
        (self.0[WINNER + depth][1] > 0.0).then(|| exp2(self.mean(WINNER + depth, 0.0, 0.0)))
    }

    /// Fits a node that has ended, given the work of its tries. The last has won if the node `is_won`.
    ///
    /// A node is in the tree only if it takes over `least` work. So a try counts only from there on, or cheap tries would
    /// seem always to fail.
    pub fn fit(&mut self, kind: Kind, depth: usize, options: usize, works: &[f32], is_won: bool, least: f32) {
        let (total, mut through) = (works.iter().sum::<f32>(), 0.0);
        for (rank, work) in works.iter().enumerate() {
            through += work;
            if through >= least {
                self.add(Self::chance_at(kind, rank), f32::from(is_won && rank + 1 == works.len()), 1.0);
                // The larger a node, the more it is like those whose work matters.
                let (weight, more_options) = (work / total * log2(total / least), options as f32 / (rank + 1) as f32);
                self.add(EXPONENT + usize::from(is_won), weight * log2(total / through), weight * log2(more_options));
            }
        }
        works.last().filter(|_| is_won).into_iter().for_each(|&work| self.add(WINNER + depth, log2(work), 1.0));
    }
}
