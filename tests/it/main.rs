//! The integration tests, as modules of one target.

mod c_api;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod corpus;
mod laws;
mod notation;
mod own_game;
mod positions;
mod properties;
mod referee;
