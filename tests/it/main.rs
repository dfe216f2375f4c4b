//! The integration tests, as modules of one target.

mod positions;
mod referee;
