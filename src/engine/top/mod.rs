//! The top of a long search: a tree of the nodes that have taken long, whose leaves are depth-first *jobs*.
//!
//! It knows no game. A node is a list of *tries*, of which one must win, and a try has a name that its search gave it. The
//! tree says who searches what next, and so it is the unit of parallel work, of checkpoints and of progress reports.
//!
//! No answer rests on it. Whoever ends a node goes through its options himself, and finds the others' results in the table.

mod choice;
mod lend;
mod model;
mod offer;
mod shelf;
mod tree;
mod words;

pub(crate) use lend::Loan;
pub(super) use shelf::Top;
pub(crate) use shelf::{MOST_TOPS, Shelf};
pub(crate) use tree::{Ask, Tree};
pub(super) use tree::{Id, Stride};
