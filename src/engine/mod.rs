//! The search: terms, sums, learning, the table and limits. Names no particular game.

mod answer;
mod technique;

pub use answer::{Answer, Statistics, StopReason};
pub use technique::Technique;
pub(crate) use technique::Techniques;
