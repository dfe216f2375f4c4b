//! Works out the operators of a `[game]` expression while it is read.

use super::game::Game;
use super::solver::Solver;
use super::sum::Sum;
use crate::engine::{Answer, Cache};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::MAX_OPERATOR_NODES;
use crate::rules::{Operation, SharedPosition, read_expression};

const CACHE_BYTES: usize = 64 << 20;
const LARGEST_FORM: u64 = 10_000;

/// The least that one operator counts as, for its set-up and its texts.
const LEAST_NODES: u64 = 16;

pub(super) fn parse(text: &str) -> Result<SharedPosition> {
    let (mut solver, mut allowed) = (None, MAX_OPERATOR_NODES);
    read_expression(text, &mut |Operation { operator, games, as_written }| {
        let solver = solver.get_or_insert_with(|| Solver::with_cache(&Cache::with_capacity(CACHE_BYTES)));
        solver.set_node_limit(Some(allowed));
        let sums = Vec::from_iter(games.into_iter().map(|game| Sum::from(Game::new(game))));
        let answer = solver.apply_to(&sums[0], operator, &Vec::from_iter(&sums[1..]), LARGEST_FORM, as_written)?;
        if let Answer::Solved(form) = answer {
            let text = form.game()?.text();
            if let Some(left) = allowed.checked_sub(solver.statistics().nodes + LEAST_NODES + text.len() as u64) {
                allowed = left;
                return Ok(text);
            }
        }
        let message = format!("the operators of one expression may take at most {MAX_OPERATOR_NODES} nodes");
        Err(Error::new(ErrorKind::TooLarge, message + "; the libraries apply them without that limit"))
    })
}
