//! A band of up to 128 cells, for the in-place search. The planes of a sketch are the skiers, Left's, and the jumpers.

use super::{add, most_moves_from, read};
use crate::error::Result;
use crate::rules::board::{Board, Cell, EMPTY};
use crate::rules::flat::{Flat, Laid, Sketch};
use crate::rules::grid::{Bits, EAST, Frame, WEST};
use crate::rules::mobility::Intake;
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
    fn survey(&mut self, position: &Sketch, out: &mut Intake) -> bool {
        let (own, planes, columns) = (position.mover.index(), self.after(position, PASS), self.frame.shape.columns);
        let (way, empty) = ([EAST, WEST][own], self.all & !planes[0]);
        let before = [0, 1].map(|side| sides(planes)[side].cells().map(|at| self.slides[at][side]).sum::<i32>());
        let pass = out.pass();
        let mut add = |code: u32, spent: i32, bonus: i32| {
            let planes = self.after(position, code);
            let lasts = |side: usize| {
                let skiers = sides(planes)[side];
                let can_slide = skiers & !self.frame.shift(planes[0], [WEST, EAST][side]) != 0;
                i32::from(can_slide || self.jumping(planes, side) != 0)
                    * (before[side] - i32::from(side == own) * spent + (skiers & planes[2]).score())
            };
            let is_winner = out.add(code, [lasts(own ^ 1), lasts(own)]);
            if !is_winner && out.scales.mode == Mode::Partisan {
                out.out.last_mut().into_iter().for_each(|option| option.raise(bonus));
            }
            is_winner
        };
        let has_winning_slide = sides(planes)[own].cells().any(|from| {
            let ahead = sides(planes)[own ^ 1] & self.rows[from / columns] & [!u128::low(from), u128::low(from)][own];
            let (mut spent, bonus) = (0, ROOM_TAKEN * i32::from(ahead != 0));
            self.frame.ray(from, way, &empty).any(|to| {
                spent += 1;
                add(Ply { from, to, extra: 128 }.to_bytes(), spent, bonus * spent)
            }) || spent + 1 == self.slides[from][own]
                && add(Ply { from, to: from, extra: 128 }.to_bytes(), spent + 1, 0)
        });
        let jump = |from: usize| Ply { from, to: from + 2 * columns, extra: from + columns }.to_bytes();
        has_winning_slide || self.jumping(planes, own).cells().map(jump).chain(pass).any(|code| add(code, 0, 0))
    }

    /// A jumper that can never jump is a slipper. That and the bands change only when a skier leaves its row.
    fn play(&self, position: &Sketch, code: u32, after: &mut Sketch) -> u128 {
        let (planes @ [skiers, lefts, jumpers], step) = (self.after(position, code), Ply::from_bytes(code));
        if code == PASS || (1..self.frame.shape.columns).contains(&step.from.abs_diff(step.to)) {
            *after = Sketch::new(planes, position.mover.opponent());
            return 0;
        }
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
