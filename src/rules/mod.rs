//! The games: what a ruleset supplies, the registry, and one file a game. Knows no solver.

pub(crate) mod board;
pub(crate) mod custom;
mod fingerprint;
mod flat;
mod games;
pub(crate) mod graph;
mod grid;
mod heaps;
mod impartial;
pub(crate) mod kernel;
pub(crate) mod key;
pub(crate) mod lanes;
mod literal;
mod memo;
mod mobility;
mod octal;
mod parts;
mod pictures;
mod ply;
mod position;
mod rated;
mod registry;
mod scanner;
mod scoring;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use board::Board;
pub use custom::{ExactValue, HeapOptions, Positions, Rules};
pub(crate) use custom::{Ground, Host};
pub(crate) use fingerprint::{Inquiry, MOST_PROBES, Probe};
pub(crate) use games::bitboards::{Bitboards, Rater};
pub(crate) use games::domineering::Lore;
pub(crate) use games::expression::{Operation, read_expression};
pub(crate) use games::tuned::{Games, InPlaceBoard, PlainBoard, Tuned};
pub(crate) use impartial::{Impartial, RIGHTS};
pub(crate) use literal::add_parts;
pub(crate) use memo::Memo;
pub(crate) use parts::{
    Appraisal, Candidate, Mode, ONE_MOVE, PartRules, Parts, RulesRef, Sign, Traits, UNKNOWN_SIZE, UserRules,
};
pub(crate) use pictures::PictureRules;
pub(crate) use ply::Ply;
pub(crate) use position::{MoveCode, MoveCodes, Poll, Position, SharedPosition, Syntax};
pub(crate) use rated::{PASS, Rated, Stakes, raise};
pub(crate) use registry::{ALIASES, BUILTINS, Build, Builtin, builder};
pub(crate) use scoring::{Notebook, Territory};
