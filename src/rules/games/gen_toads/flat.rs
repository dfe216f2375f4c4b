//! A strip of up to 64 cells, for the in-place search. The planes of a sketch are the cells in play, the toads and the frogs.
//!
//! Normal partisan play stays with the general search, where learned parts save more than cheap nodes would; and so does a
//! game without jumps, which soon falls apart.

use super::{Cells, Gait};
use crate::error::Result;
use crate::rules::board::{Cell, LEFT, RIGHT};
use crate::rules::flat::{Flat, Laid, Sketch};
use crate::rules::grid::Bits;
use crate::rules::mobility::Intake;
use crate::rules::parts::{Mode, Parts};
use crate::rules::ply::Ply;
use crate::rules::rated::PASS;
use crate::value::Player;

/// A shorter strip recurs, and is better learned.
const LEAST_CELLS: usize = 14;

pub(super) fn of(part: &[u64], mover: Player, mode: Mode, is_eager: bool) -> Option<Laid> {
    let (gait, cells) = (mode != Mode::Partisan).then(|| Gait::read(part))?;
    (cells.len() <= 64 && (is_eager || cells.len() >= LEAST_CELLS && gait.jump > 0)).then(|| {
        let [toads, frogs] = [LEFT, RIGHT].map(|piece| u128::of((0..cells.len()).filter(|&at| cells[at] == piece)));
        Laid::new(gait, Sketch::new([u128::low(cells.len()), toads, frogs], mover), "toads", &Gait::write(gait, &[]))
    })
}

#[inline(always)]
fn after(position: &Sketch, code: u32) -> [u64; 3] {
    let (mut planes, Ply { from, to, .. }) = ([0, 1, 2].map(|at| position.planes[at] as u64), Ply::from_bytes(code));
    if code != PASS {
        planes[1 + position.mover.index()] ^= 1 << from | 1 << to;
    }
    planes
}

impl Gait {
    /// Calls `visit` with each distance that the pieces of a `SIDE` can go, and with where they land.
    #[inline(always)]
    fn each_way<const SIDE: usize>(self, [cells, toads, frogs]: [u64; 3], mut visit: impl FnMut(usize, u64)) {
        let (empty, own) = (cells & !toads & !frogs, [toads, frogs][SIDE]);
        let hurdles = (toads | frogs) & if self.jumps_friends { !0 } else { !own };
        let step = |set: u64| if SIDE == 0 { set << 1 } else { set >> 1 };
        let (mut sliding, mut distance) = (step(own) & empty, 1);
        while distance <= self.longest && sliding != 0 {
            visit(distance, if distance < self.shortest { 0 } else { sliding });
            (sliding, distance) = (step(sliding) & empty, distance + 1);
        }
        let (mut jumping, mut cleared) = (step(own) & hurdles, 1);
        while cleared <= self.jump && jumping != 0 {
            visit(cleared + 1, step(jumping) & empty);
            (jumping, cleared) = (step(jumping) & hurdles, cleared + 1);
        }
    }
}

impl Flat for Gait {
    fn survey(&mut self, position: &Sketch, out: &mut Intake) -> bool {
        let (own, mut has_winner) = (position.mover.index(), false);
        let mobility = |code: u32| {
            let (planes, mut counts) = (after(position, code), [0; 2]);
            self.each_way::<0>(planes, |_, ends| counts[0] += ends.score());
            self.each_way::<1>(planes, |_, ends| counts[1] += ends.score());
            [counts[own ^ 1], counts[own]]
        };
        let add = |distance: usize, ends: u64| {
            for to in ends.cells() {
                let code = Ply::new(if own == 0 { to - distance } else { to + distance }, to).to_bytes();
                has_winner |= out.add(code, mobility(code));
            }
        };
        let planes = after(position, PASS);
        if own == 0 {
            self.each_way::<0>(planes, add)
        } else {
            self.each_way::<1>(planes, add)
        }
        has_winner || out.pass().is_some_and(|pass| out.add(pass, mobility(pass)))
    }

    /// More toads than a jump can clear that face as many frogs are a wall, and so is a piece that has arrived at one.
    fn play(&self, position: &Sketch, code: u32, next: &mut Sketch) -> u128 {
        let [all, toads, frogs] = after(position, code);
        let mut walls = toads & frogs >> 1;
        for depth in 1..=self.jump.min(62) {
            walls &= toads << depth & frogs >> (depth + 1);
        }
        let (mut cells, mut before) = (all & !(walls | walls << 1), 0);
        while std::mem::replace(&mut before, cells) != cells {
            cells &= !(toads & !(cells >> 1) | frogs & !(cells << 1));
        }
        *next = Sketch::new([cells, toads & cells, frogs & cells].map(u128::from), position.mover.opponent());
        (((all ^ cells) << 1 | (all ^ cells) >> 1) & cells).into()
    }

    fn piece(&self, &Sketch { planes: [cells, ..], .. }: &Sketch, cell: u128, _: u32) -> u128 {
        let below = (cell - 1) & !u128::MAX.unbounded_shr((!cells & (cell - 1)).leading_zeros());
        cells & !(cells + cell) | below
    }

    fn offset(&self, cells: u128) -> u32 {
        cells.trailing_zeros() % u128::BITS
    }

    fn write(&self, position: &Sketch, cells: u128, out: &mut Parts) -> Result<()> {
        let cell = |at: usize| Cell::from(position.planes[1].has(at)) - Cell::from(position.planes[2].has(at));
        (cells & !(cells << 1))
            .cells()
            .try_for_each(|first| self.add(&Cells::from_iter((first..).take_while(|&at| cells.has(at)).map(cell)), out))
    }
}
