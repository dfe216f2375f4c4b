//! The integration tests, as modules of one target.

mod c_api;
mod calculator;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod corpus;
#[cfg(feature = "cli")]
mod databases;
mod laws;
mod notation;
mod own_game;
mod positions;
mod properties;
mod referee;
mod scores;
#[cfg(feature = "cli")]
mod threads;
mod values;
