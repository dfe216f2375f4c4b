//! Moves
//!
//! A move is a plain value with a meaning only in the position that listed
//! it. Every function that takes one checks that it is legal.

use std::mem::MaybeUninit;

use static_assertions::const_assert;

use super::guard::Result;
use super::pointer::{array, release, required};
use super::values::{sumsolve_player, to_player};
use crate::{Move, SumMove};

/// A move in a game, or in one game of a sum.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct sumsolve_move {
    /// Tells the move from the player's others in that game. Do not store
    /// it: it may change between versions of the library.
    pub code: u64,
    /// The game's place in its sum, from 0. The functions on one game set it
    /// to 0 and ignore it.
    pub index: u32,
    /// Who makes the move.
    pub player: MaybeUninit<sumsolve_player>,
}

const_assert!(size_of::<sumsolve_move>() == 16 && crate::limits::MAX_GAMES <= u32::MAX as usize);

/// Frees an array of moves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sumsolve_moves_free(moves: *mut sumsolve_move) {
    // SAFETY: the caller gives back what the library wrote to an output, or null.
    unsafe { release(moves) }
}

impl sumsolve_move {
    pub(super) fn in_game(self) -> Result<Move> {
        Ok(Move::new(to_player(self.player)?, self.code))
    }

    pub(super) fn in_sum(self) -> Result<SumMove> {
        Ok(SumMove { index: self.index as usize, mv: self.in_game()? })
    }
}

impl From<SumMove> for sumsolve_move {
    fn from(SumMove { index, mv }: SumMove) -> Self {
        Self { code: mv.code(), index: index as u32, player: MaybeUninit::new(mv.player().into()) }
    }
}

impl From<Move> for sumsolve_move {
    fn from(mv: Move) -> Self {
        SumMove { index: 0, mv }.into()
    }
}

/// Checks the two outputs of a list, and only then computes it.
pub(super) fn output_moves<M: Into<sumsolve_move>>(
    moves: Option<&mut MaybeUninit<*mut sumsolve_move>>,
    count: Option<&mut MaybeUninit<usize>>,
    list: impl FnOnce() -> Result<Vec<M>>,
) -> Result<()> {
    let (moves, count) = (required(moves, "moves")?, required(count, "count")?);
    let list = Vec::from_iter(list()?.into_iter().map(M::into));
    moves.write(array(&list)?);
    count.write(list.len());
    Ok(())
}
