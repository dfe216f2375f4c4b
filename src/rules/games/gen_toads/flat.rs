//! Toads and Frogs with the usual moves, for the in-place search. The planes of a sketch are the cells in play, the toads
//! and the frogs, and a move is the cell where it ends.
//!
//! Normal partisan play stays with the general search, where learned parts save more than cheap nodes would.

use super::{Cells, Gait};
use crate::error::Result;
use crate::rules::board::{Cell, LEFT, RIGHT};
use crate::rules::flat::{Flat, Laid, Sketch};
use crate::rules::grid::Bits;
use crate::rules::mobility::Listing;
use crate::rules::parts::Parts;
use crate::rules::rated::PASS;
use crate::value::Player;

/// A shorter strip recurs, and is better learned.
const LEAST_CELLS: usize = 14;

struct Strip;

pub(super) fn of(cells: &[Cell], mover: Player, is_eager: bool) -> Option<Laid> {
    (cells.len() <= 128 && (is_eager || cells.len() >= LEAST_CELLS)).then(|| {
        let [toads, frogs] = [LEFT, RIGHT].map(|piece| u128::of((0..cells.len()).filter(|&at| cells[at] == piece)));
        Laid::new(Strip, Sketch::new([u128::low(cells.len()), toads, frogs], mover), "toads", &[])
    })
}

/// Where the toads, and the frogs, can land.
#[inline(always)]
fn targets([cells, toads, frogs]: [u128; 3]) -> [u128; 2] {
    [(toads | toads << 1 & frogs) << 1, (frogs | frogs >> 1 & toads) >> 1].map(|ends| ends & cells & !toads & !frogs)
}

#[inline(always)]
fn after(position: &Sketch, code: u32) -> [u128; 3] {
    let ([cells, toads, frogs, _], own) = (position.planes, 1 + position.mover.index());
    let mut planes = [cells, toads, frogs];
    if code != PASS {
        let to = 1 << (code % u128::BITS);
        let [near, far] = if position.mover == Player::Left { [to >> 1, to >> 2] } else { [to << 1, to << 2] };
        planes[own] ^= to | if planes[own] & near != 0 { near } else { far };
    }
    planes
}

/// The cells of `cells` that follow `cell` without a gap, upwards and downwards.
#[inline(always)]
fn reaches(cells: u128, cell: u128) -> [u128; 2] {
    let gap = (!cells & (cell - 1)).leading_zeros();
    [cells & !cells.wrapping_add(cell) & !cell, (cell - 1) & !u128::MAX.unbounded_shr(gap)]
}

impl Flat for Strip {
    fn survey(&mut self, position: &Sketch, out: &mut Listing) -> bool {
        let own = position.mover.index();
        out.add_all(targets(after(position, PASS))[own].cells().map(|to| to as u32), |code| {
            let ends = targets(after(position, code));
            [ends[own ^ 1].score(), ends[own].score()]
        })
    }

    /// Two toads that face two frogs are a wall, and so is a piece that has arrived at one.
    fn play(&self, position: &Sketch, code: u32, next: &mut Sketch) -> u128 {
        let [all, toads, frogs] = after(position, code);
        let walls = toads & toads >> 1 & frogs >> 2 & frogs >> 3;
        let (mut cells, mut before) = (all & !(walls | walls << 1 | walls << 2 | walls << 3), 0);
        while std::mem::replace(&mut before, cells) != cells {
            cells &= !(toads & !(cells >> 1) | frogs & !(cells << 1));
        }
        *next = Sketch::new([cells, toads & cells, frogs & cells], position.mover.opponent());
        ((all ^ cells) << 1 | (all ^ cells) >> 1) & cells
    }

    fn piece(&self, position: &Sketch, cell: u128, _: u32) -> u128 {
        reaches(position.planes[0], cell).into_iter().fold(cell, |piece, reach| piece | reach)
    }

    fn offset(&self, cells: u128) -> u32 {
        cells.trailing_zeros() % u128::BITS
    }

    fn write(&self, position: &Sketch, cells: u128, out: &mut Parts) -> Result<()> {
        let cell = |at: usize| Cell::from(position.planes[1].has(at)) - Cell::from(position.planes[2].has(at));
        (cells & !(cells << 1)).cells().try_for_each(|first| {
            Gait::USUAL.add(&Cells::from_iter((first..128).take_while(|&at| cells.has(at)).map(cell)), out)
        })
    }
}
