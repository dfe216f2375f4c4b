//! Scores: what is known of one without search, and the methods besides the main search that look for one.

mod alpha_beta;
mod lent_table;
mod monte_carlo;
mod proof_numbers;
mod score_bounds;

pub(crate) use alpha_beta::{Sums, Tree, alpha_beta};
pub(crate) use lent_table::lend;
pub(crate) use monte_carlo::monte_carlo;
pub(crate) use proof_numbers::ProofNumbers;
pub(crate) use score_bounds::ScoreBounds;

use super::answer::Step;
use super::context::Context;
use super::terms::TermSum;

/// Left's options in a normalised sum as Right sees them, the one that looks worst for him first.
fn replies(cx: &mut Context, sum: &TermSum) -> Step<Vec<TermSum>> {
    let mut replies = Vec::new();
    for option in cx.terms.left_options(&mut cx.meter, sum)? {
        let mut reply = option.signed(1);
        cx.terms.normalise(&mut reply)?;
        replies.push((ScoreBounds::of_terms(&cx.terms, &reply).guess, reply));
    }
    tiny_sort::stable::sort_by_key(&mut replies, |(guess, _)| *guess);
    Ok(replies.into_iter().map(|(_, reply)| reply).collect())
}
