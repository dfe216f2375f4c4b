//! Handicaps on the board: the player who has just moved gives up some moves, and what is left is a sum of tiles with
//! known values. If he wins that, he wins the whole (see [`strands`]).

mod cutter;
mod fragments;
mod library;
mod lore;
mod partition;
mod strands;
mod sums;
mod terms;
#[cfg(test)]
mod tests;
mod tiles;
mod values;

pub(super) use cutter::Cutter;
pub(crate) use lore::Lore;
pub(super) use strands::{MOST_LINES, Strands};
