//! The search. It names no particular game. Each module uses only those listed before it.

// Shared by all: answers, switches and keys.
mod answer;
mod key;
mod technique;

// Proved results.
pub(crate) mod stops;
mod table;

// The tree of the nodes that take long.
mod top;

// Limits, statistics, and the way to the jobs of that tree.
mod control;

// Terms, sums of them, their bounds, and the store.
mod terms;

// The three together: what every search works on.
mod context;

// The in-place search of one large part.
mod board;

// The general searches.
mod methods;
mod nim;
mod search;

// Side searches that simplify a term.
mod learning;

// The in-place searches that a question may use.
mod kernels;

// What solvers share, and what one thread does with it.
mod cache;
mod worker;

pub(crate) use crate::platform::Lease;
pub use answer::{Answer, Statistics, StopReason};
pub(crate) use answer::{Halt, Step};
pub(crate) use board::Script;
pub use cache::Cache;
pub(crate) use context::metered_by;
pub use control::{Callback, Interrupter};
pub(crate) use control::{Job, Limits, Meter, Metered};
pub(crate) use kernels::Kernels;
pub(crate) use methods::{ProofNumbers, ScoreBounds, Sums, Tree, alpha_beta, lend, monte_carlo};
pub(crate) use table::{Bucket, Fact, Overlap, Stray, Table, Written, entries_in};
pub use technique::Technique;
pub(crate) use technique::Techniques;
pub(crate) use terms::{AtLeast, AtMost, Fingerprints, LowerBound, Records, TermId, TermRecord, TermSum};
pub(crate) use top::{Loan, MOST_TOPS, Shelf, Tree as Top};
pub(crate) use worker::{Reading, Worker, Workspace};
