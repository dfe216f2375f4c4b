//! What keeps a search within its limits, and in step with other threads.

mod limits;
mod line;
mod meter;
mod options;
mod progress;
mod replay;
mod team;

pub use limits::{Callback, Interrupter};
pub(crate) use limits::{Job, Limits};
pub(super) use line::Pacing;
pub(super) use meter::MeterState;
pub(crate) use meter::{Meter, Metered};
pub(super) use options::{Options, Tried};
pub(super) use team::Team;
