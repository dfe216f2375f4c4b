//! The search: terms, sums, learning, the table and limits. Names no particular game.

#[macro_use]
mod tune;
mod adopt;
mod answer;
mod archive;
mod cache;
mod children;
mod control;
mod floor;
mod index;
mod learn;
mod loose;
mod nim;
mod ordering;
mod pages;
mod prepared;
mod root;
mod rulebook;
mod search;
mod simplify;
mod store;
mod table;
mod team;
mod technique;
mod term;
mod thermal;
mod verdict;
mod worker;

pub use answer::{Answer, Statistics, StopReason};
pub(crate) use answer::{Halt, Step};
pub(crate) use archive::{Records, TermRecord};
pub use cache::Cache;
pub(crate) use control::Limits;
pub use control::{Callback, Interrupter};
pub(crate) use floor::Floor;
pub(crate) use table::{Bucket, entries_in};
pub use technique::Technique;
pub(crate) use technique::Techniques;
pub(crate) use term::{TermId, TermSum};
pub(crate) use worker::{Worker, Workspace};
