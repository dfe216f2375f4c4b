//! The integration tests, as modules of one target.

mod allocations;
mod c_api;
mod c_model;
mod calculator;
#[cfg(feature = "cli")]
mod cli;
mod copying;
#[cfg(feature = "cli")]
mod corpus;
mod counts;
#[cfg(feature = "cli")]
mod databases;
mod engines;
mod explanations;
mod extremes;
mod games;
mod graphs;
#[cfg(feature = "cli")]
mod gtp;
mod in_place;
mod laws;
mod layers;
#[cfg(feature = "cli")]
mod limits;
mod memory;
mod misere;
mod neighbours;
mod notation;
mod operators;
mod own_game;
mod parsers;
mod pictures;
mod positions;
mod proofs;
mod properties;
mod referee;
mod regions;
mod scores;
#[cfg(feature = "cli")]
mod sgf;
mod shortcuts;
#[cfg(feature = "cli")]
mod strategies;
mod streams;
mod threads;
mod top;
mod values;
mod widths;
