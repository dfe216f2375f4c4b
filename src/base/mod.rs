//! What every layer shares: errors, the reasons to halt, and the limits on input.

pub(crate) mod error;
pub(crate) mod halt;
pub mod limits;
mod logarithm;

pub(crate) use logarithm::{exp2, log2, logarithm};
