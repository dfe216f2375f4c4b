//! The games: what a ruleset supplies, the registry, and one file a game. Knows no solver.

pub(crate) mod board;
mod custom;
mod fingerprint;
mod games;
pub(crate) mod graph;
mod grid;
mod heaps;
mod impartial;
pub(crate) mod impartial_in_place;
pub(crate) mod in_place;
pub(crate) mod key;
pub(crate) mod lanes;
mod literal;
pub(crate) mod mcgs;
mod memo;
mod octal;
mod parts;
mod position;
mod registry;
mod scanner;
mod scoring;
mod spelling;
mod step;
pub(crate) mod strands;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod whole;

pub(crate) use board::Board;
pub(crate) use custom::Host;
pub use custom::{ExactValue, HeapOptions, Positions, Rules};
pub(crate) use fingerprint::{MOST_PROBES, Probe, Question};
pub(crate) use games::bitboards::Bitboards;
#[cfg(test)]
pub(crate) use games::domineering::TILING as DOMINEERING_TILING;
pub(crate) use games::expression::{Operation, read_expression};
pub(crate) use games::in_place::InPlaceBoard;
pub(crate) use impartial::{Impartial, RIGHTS};
pub(crate) use literal::add_parts;
pub(crate) use memo::Memo;
pub(crate) use parts::{
    Appraisal, Candidate, FreeMoves, Mode, ONE_MOVE, PartRules, Parts, RulesRef, Sign, Traits, UNKNOWN_SIZE, UserRules,
};
pub(crate) use position::{MoveCode, MoveCodes, Position, SharedPosition, Syntax};
pub(crate) use registry::{ALIASES, BUILTINS, Builtin};
pub(crate) use scoring::{Notebook, Territory};
pub(crate) use step::Step;
