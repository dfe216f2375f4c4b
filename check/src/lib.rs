//! Checks a proof that sumsolve wrote. It shares no code with the solver, and believes nothing in the file.
//!
//! Read it in this order: `exact` (arithmetic), `sums` (terms and their options), `facts` (the rules of inference),
//! `theorem` (what is printed), and the file in [`games`] of the game that you care about. `file` only decodes bytes.
//!
//! # All that it assumes
//!
//! For short games in normal play (Conway, *On Numbers and Games*; Siegel, *Combinatorial Game Theory*, chapter II):
//!
//! 1. G ≥ 0 exactly if every Right option is ⧐ 0. G ⧐ 0 exactly if some Left option is ≥ 0.
//! 2. Games form an abelian group, in which equal games have the same outcome. So G − G may be dropped from a sum,
//!    and a game may be replaced by an equal one.
//! 3. If A ≥ 0 and B ≥ 0, then A + B ≥ 0. If A ≥ 0 and B ⧐ 0, then A + B ⧐ 0.
//! 4. Numbers add as fractions and nimbers by exclusive or. A positive number exceeds every k·↑ + ∗n, which is itself
//!    positive exactly if k ≥ 2, or k = 1 and n ≠ 1. Their options are those of their canonical forms.
//! 5. An impartial game is its own negative, and the impartial versions of G and of −G are the same game.
//! 6. One hand tied: taking moves from Left, and none from Right, does not make a game greater.
//! 7. Number avoidance: beside a game that equals no number, a move in a number is no better than some move in that
//!    game. A game that is confused with 0 equals no number, and nor does k·↑ + ∗n unless it is 0.
//!
//! Of each game, what its [`games::Rules`] say:
//!
//! 8. `split` gives positions whose sum has the same game tree, but for repeated options; `least` gives a position
//!    with the same tree; and `negative` gives one with the players exchanged.
//! 9. `value` is the position's value: a number, a multiple of ↑ or a sum of Nim heaps is what it is written as.
//! 10. `cut` takes moves from Left only.
//! 11. If a position `is_mirrored`, its impartial version is 0.

mod exact;
mod facts;
mod file;
pub mod games;
mod sums;
mod theorem;

use std::fmt;
use std::io::BufRead;

pub use exact::Exact;
pub use file::{Claim, Hint, Question, Reader, Step, Summand, VERSION, Written};

/// Why a proof was not accepted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// A step does not follow from those before it.
    False(String),
    /// The file is cut short, malformed, of a newer version or past a limit.
    Unreadable(String),
}

type Result<T> = std::result::Result<T, Failure>;

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::False(why) | Self::Unreadable(why)) = self;
        f.write_str(why)
    }
}

impl std::error::Error for Failure {}

fn unreadable(why: impl Into<String>) -> Failure {
    Failure::Unreadable(why.into())
}

/// Checks a proof within `memory` bytes, and returns what it proves, in sumsolve's input language.
///
/// # Errors
/// The proof is not accepted.
pub fn check(input: impl BufRead, memory: usize) -> Result<Vec<String>> {
    // A part is set aside for the step at hand. The longest takes less than 64 MiB.
    let mut steps = Reader::new(input)?;
    steps.most_memory = (memory / 8).min(64 << 20);
    let memory = memory - steps.most_memory;
    check_steps(steps, memory)
}

/// [`check`] for steps that have been read. They are numbered from 1.
///
/// # Errors
/// The proof is not accepted.
pub fn check_steps(steps: impl IntoIterator<Item = Result<Step>>, memory: usize) -> Result<Vec<String>> {
    let (mut facts, mut theorems) = (facts::Facts::new(memory), Vec::new());
    for (number, step) in (1u64..).zip(steps) {
        let step = step?;
        theorems.extend(facts.take(&step).map_err(|failure| match failure {
            Failure::False(why) => Failure::False(format!("step {number} ({step}) does not follow: {why}")),
            Failure::Unreadable(why) => unreadable(format!("step {number}: {why}")),
        })?);
    }
    if theorems.is_empty() { Err(unreadable("the file states no theorem")) } else { Ok(theorems) }
}
