//! What keeps a search within its limits, and in step with other threads.

mod limits;
mod meter;
mod progress;
mod replay;
mod team;

pub(crate) use limits::Limits;
pub use limits::{Callback, Interrupter};
pub(super) use meter::MeterState;
pub(crate) use meter::{Meter, Metered};
pub(super) use team::{Goal, Team, Turn};
