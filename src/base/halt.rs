//! Why a search ends early.

use std::fmt;

use super::error::Error;

/// Why a search ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StopReason {
    /// The time limit passed.
    Time,
    /// The node limit was reached.
    Nodes,
    /// The callback asked for it.
    Callback,
    /// An [`Interrupter`](crate::Interrupter) asked for it.
    Interrupt,
    /// The line of play being searched does not fit the memory cap by itself.
    Memory,
}

impl fmt::Display for StopReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Time => "the time limit passed",
            Self::Nodes => "the node limit was reached",
            Self::Callback => "the callback stopped the search",
            Self::Interrupt => "the search was interrupted",
            Self::Memory => "the position is too large for the memory cap",
        })
    }
}

/// Why the search unwinds.
#[derive(Debug)]
pub(crate) enum Halt {
    Stopped(StopReason),
    Failed(Error),
    /// A side search used up its share of nodes. It never reaches the caller.
    OverBudget,
    /// The search goes back to the node at this level of its top, for another job. It never reaches the caller.
    Recalled(usize),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// The result of a step of the search.
pub(crate) type Step<T> = Result<T, Halt>;
