//! Exact arithmetic on the values that need no search.

mod dyadic;
mod exact;
mod player;

pub use dyadic::Dyadic;
pub(crate) use exact::Exact;
pub use player::{Outcome, Player};
