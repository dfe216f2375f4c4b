//! Decides who wins a sum of combinatorial games, by search and without canonical forms.
//!
//! A [`Game`] is a position of some [`Ruleset`], a [`Sum`] plays several side by side, and a
//! [`Solver`] answers questions about it, keeping what it proves in a [`Cache`].
//!
//! ```
//! use sumsolve::{Answer, Game, Outcome, Player, Solver, Sum};
//!
//! let mut sum = Sum::from(Game::parse("clobber_1xn", "XOXOXO")?);
//! let mut solver = Solver::new();
//! assert_eq!(solver.outcome(&sum)?, Answer::Solved(Outcome::P));
//!
//! sum.add(Game::parse("dyadic_rational", "1/4")?)?;
//! assert_eq!(solver.solve(&sum, Player::Left)?, Answer::Solved(true));
//! # Ok::<(), sumsolve::Error>(())
//! ```

// The unit tests share the integration tests' positions.
#[cfg(test)]
extern crate self as sumsolve;

mod analysis;
mod api;
mod base;
mod engine;
#[cfg(not(test))]
mod ffi;
pub mod notation;
mod platform;
mod rules;
mod value;

pub use analysis::{BestMove, Proof, Question, RankedMove, Score, Scoring};
pub use analysis::{Bounds, CanonicalForm, Genus, MoveResult, Period, Scale, Strategy};
pub use api::{
    Board, CellMove, Game, Listing, Method, Move, RatedMove, Region, Ruleset, Solver, Sum, SumMove, cell, graph_order,
};
use base::error;
pub use base::limits;
pub use engine::{Answer, Cache, Callback, Interrupter, Statistics, StopReason, Technique};
pub use error::{Error, ErrorKind, Result};
pub use notation::{DatabaseInfo, Division};
pub use rules::{ExactValue, HeapOptions, Positions, Rules};
pub use value::{Bound, Comparison, Dyadic, Operator, Outcome, Player, Point, Thermograph};

/// The version of the library.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// An exported function keeps all that it calls, so with the C layer the unit tests would compile the whole library a
/// second time. They need only its guard; the integration tests call the rest.
#[cfg(test)]
#[allow(dead_code, non_camel_case_types)]
mod ffi {
    mod guard;
    mod pointer;
    mod status;
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(all(test, feature = "fit"))]
#[path = "../tools/fit/mod.rs"]
mod fit;
