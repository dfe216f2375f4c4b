//! Questions that are made of searches. Each file adds its methods to [`Solver`](crate::Solver).

mod best_move;
mod bounds;
mod canonical;
mod learn;
mod misere;
mod order;
mod outcome;
mod period;
mod playing;
mod proof;
mod regions;
mod score;
mod simplest;
mod strategy;
mod summands;
mod thermography;
mod winning_moves;

pub use best_move::BestMove;
pub use bounds::{Bounds, Scale};
pub use canonical::{CanonicalForm, MoveResult};
pub use misere::Genus;
pub use period::Period;
pub use proof::{Proof, Question};
pub use score::{RankedMove, Score, Scoring};
pub use strategy::Strategy;

use crate::api::Sum;
use crate::rules::Position;

fn positions(sum: &Sum) -> impl Iterator<Item = &dyn Position> {
    sum.games().iter().map(|game| game.position())
}
