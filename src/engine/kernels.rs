//! The ways into the code of single games that a question may take.
//!
//! A question about a [`Board`](crate::Board) has only those of its game, so a program that asks no other links no other game.
//! A way that is missing costs time, and never changes an answer.

use super::board::{NimBoardState, Suited};
use super::nim::InPlaceNim;
use super::search::InPlaceSearch;
use crate::error::Result;
use crate::rules::{Bitboards, Games, Parts, Position, Tuned, add_parts};

pub(crate) struct Kernels {
    pub(super) search: InPlaceSearch,
    pub(super) nim: InPlaceNim,
    pub(super) add_parts: fn(&dyn Position, &mut Parts) -> Result<()>,
    pub bitboards: fn(&dyn Position) -> Option<Bitboards>,
}

impl Kernels {
    pub const EVERY: Self = Self { nim: NimBoardState::ask, add_parts, ..Self::only::<{ Tuned::EVERY }>() };

    /// For normal play of partisan boards.
    pub const fn only<const GAMES: Games>() -> Self {
        Self {
            search: InPlaceSearch {
                suited: Suited::of::<GAMES>,
                wins: |suited, search, state| suited.wins::<GAMES>(search, state),
            },
            nim: |_, _, _, _, _, _| None,
            add_parts: |position, out| position.parts(out),
            bitboards: Tuned::bitboards::<GAMES>,
        }
    }
}
