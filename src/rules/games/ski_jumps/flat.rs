//! A band of up to 128 cells, for the in-place search. The planes of a sketch are the skiers, Left's, and the jumpers.

use super::{add, most_moves_from, read};
use crate::error::Result;
use crate::rules::board::{Board, Cell, EMPTY};
use crate::rules::flat::{Flat, Laid, Sketch};
use crate::rules::grid::{Bits, EAST, Frame, WEST};
use crate::rules::mobility::Listing;
use crate::rules::parts::{Mode, Parts};
use crate::rules::ply::Ply;
use crate::rules::rated::PASS;
use crate::value::Player;

/// A band with fewer recurs, and is better learned.
const LEAST_SKIERS: u32 = 4;

/// The rating that a slide gains in normal play for each cell that it takes from an enemy ahead in its row.
const ROOM_TAKEN: i32 = 64;

struct Slope {
    frame: Frame<u128>,
    all: u128,
    rows: Vec<u128>,
    /// For each cell and player, the most moves of a slipper there.
    slides: Vec<[i32; 2]>,
}

pub(super) fn of(part: &[u64], mover: Player, is_eager: bool) -> Option<Laid> {
    let board @ Board { rows, columns, .. } = &(part.len() <= 1 + 128 / 8).then(|| read(part))?;
    let planes: [u128; 3] = [board.plane(|it| it != EMPTY), board.plane(|it| it > 0), board.plane(|it| it.abs() == 2)];
    let slope = Slope {
        frame: Frame::new(board.shape()),
        all: u128::low(rows * columns),
        rows: (0..*rows).map(|row| u128::low(*columns) << (row * columns)).collect(),
        slides: (0..rows * columns).map(|at| [1, -1].map(|piece| most_moves_from(board, at, piece) as i32)).collect(),
    };
    (is_eager || planes[0].count() >= LEAST_SKIERS)
        .then(|| Laid::new(slope, Sketch::new(planes, mover), "ski jumps", &part[..1]))
}

#[inline(always)]
fn sides([skiers, lefts, _]: [u128; 3]) -> [u128; 2] {
    [lefts, skiers ^ lefts]
}

impl Slope {
    #[inline(always)]
    fn after(&self, &Sketch { planes: [skiers, lefts, jumpers, _], .. }: &Sketch, code: u32) -> [u128; 3] {
        let Ply { from, to, extra } = Ply::from_bytes(code);
        let moved = |set: u128| if code != PASS && set.has(from) { set ^ (1 << from | 1 << to) } else { set };
        [moved(skiers), moved(lefts), moved(jumpers) & !u128::unbounded_shl(1, extra as u32)]
    }

    /// The skiers of a side that can jump.
    #[inline(always)]
    fn jumping(&self, planes @ [skiers, _, jumpers]: [u128; 3], side: usize) -> u128 {
        let above = |set: u128| set.unbounded_shr(self.frame.shape.columns as u32);
        sides(planes)[side] & jumpers & above(sides(planes)[side ^ 1] & above(self.all & !skiers))
    }

    /// For each side, a bit for each row where a jump may ever start, as in [`bands`](super::bands).
    fn starts(&self, planes @ [_, _, jumpers]: [u128; 3]) -> [u128; 2] {
        let mut starts = [0_u128; 2];
        for (row, [here, below, _]) in self.rows.windows(3).flat_map(<[u128; 3]>::try_from).enumerate() {
            for (side, own) in sides(planes).into_iter().enumerate() {
                let lands = |row: usize, side: usize| (starts[side] << 2).has(row);
                let can = (own & jumpers & here != 0 || lands(row, side))
                    && (sides(planes)[side ^ 1] & below != 0 || lands(row + 1, side ^ 1));
                starts[side] |= u128::from(can) << row;
            }
        }
        starts
    }
}

impl Flat for Slope {
    /// What counts is how long a player can go on. A code's extra cell is the skier that is jumped, or else off the board.
    fn survey(&mut self, position: &Sketch, out: &mut Listing) -> bool {
        let (own, planes, columns) = (position.mover.index(), self.after(position, PASS), self.frame.shape.columns);
        let (way, empty) = ([EAST, WEST][own], self.all & !planes[0]);
        let mut codes = Vec::with_capacity(64);
        for from in sides(planes)[own].cells() {
            let slide = |to: usize| Ply { from, to, extra: 128 }.to_bytes();
            let last = self.frame.ray(from, way, &empty).inspect(|&to| codes.push(slide(to))).last().unwrap_or(from);
            codes.extend((self.slides[last][own] == 1).then(|| slide(from)));
        }
        let jump = |from: usize| Ply { from, to: from + 2 * columns, extra: from + columns }.to_bytes();
        codes.extend(self.jumping(planes, own).cells().map(jump));
        let first = out.out.len();
        let has_winner = out.add_all(codes.into_iter(), |code| {
            let planes = self.after(position, code);
            Some([own ^ 1, own].map(|side| {
                let skiers = sides(planes)[side];
                let is_stuck =
                    skiers & !self.frame.shift(planes[0], [WEST, EAST][side]) | self.jumping(planes, side) == 0;
                let slides: i32 = skiers.cells().map(|at| self.slides[at][side]).sum();
                if is_stuck { 0 } else { slides + (skiers & planes[2]).score() }
            }))
        });
        for option in out.out[first..].iter_mut().filter(|it| out.scales.mode == Mode::Partisan && it.code() != PASS) {
            let Ply { from, to, .. } = Ply::from_bytes(option.code());
            let enemies = sides(planes)[own ^ 1] & self.rows[from / columns];
            if from.abs_diff(to) < columns && enemies & [!u128::low(to), u128::low(to)][own] != 0 {
                option.raise(ROOM_TAKEN * from.abs_diff(to) as i32);
            }
        }
        has_winner
    }

    /// A jumper that can never jump is a slipper.
    fn play(&self, position: &Sketch, code: u32, after: &mut Sketch) -> u128 {
        let planes @ [skiers, lefts, jumpers] = self.after(position, code);
        let starts = self.starts(planes);
        let keeps =
            |side: usize| starts[side].cells().fold(0, |cells, row| cells | self.rows[row]) & sides(planes)[side];
        *after = Sketch::new([skiers, lefts, jumpers & (keeps(0) | keeps(1))], position.mover.opponent());
        skiers
    }

    fn piece(&self, position: &Sketch, cell: u128, _: u32) -> u128 {
        let ([left, right], mut band) = (self.starts(self.after(position, PASS)), 0);
        let is_tied_to_next = left | right | (left | right) << 1;
        for (row, cells) in self.rows.iter().enumerate() {
            band |= cells;
            if !is_tied_to_next.has(row) {
                if band & cell != 0 {
                    break;
                }
                band = 0;
            }
        }
        band & position.planes[0]
    }

    fn write(
        &self,
        &Sketch { planes: [_, lefts, jumpers, _], .. }: &Sketch,
        cells: u128,
        out: &mut Parts,
    ) -> Result<()> {
        let cell = |at: usize| {
            Cell::from(cells.has(at)) * (1 + Cell::from(jumpers.has(at))) * if lefts.has(at) { 1 } else { -1 }
        };
        let (rows, columns) = (self.rows.len(), self.frame.shape.columns);
        add(&Board { rows, columns, cells: (0..rows * columns).map(cell).collect(), parameters: Vec::new() }, out)
    }
}
