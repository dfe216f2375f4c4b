//! Questions that are made of searches. Each file adds its methods to [`Solver`](crate::Solver).

mod outcome;
mod winning_moves;

use crate::rules::Position;
use crate::sum::Sum;

fn positions(sum: &Sum) -> impl Iterator<Item = &dyn Position> {
    sum.games().iter().map(|game| game.position())
}
