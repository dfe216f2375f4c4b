//! A small network that guesses how likely a part is to have a value, and how much it takes to find out.
//!
//! A value depends on parities, such as that of the likely length of play. So each cell adds some *phases*, which depend
//! on its kind, and the totals are taken round a circle. One hidden layer follows. All arithmetic is on integers, so
//! every machine guesses alike.

use std::marker::PhantomData;

use crate::rules::kernel::impartial::{ImpartialInPlace, KINDS};
use crate::rules::lanes::{Grid, Lanes, Task, Width};

const PHASES: usize = 64;
const HIDDEN: usize = 32;

/// Higher values are asked about like the last of these.
const VALUES: usize = 8;

/// The weights are bytes: the phases of each kind, and then rows of one weight for each hidden unit. These are the first
/// rows for the inputs, after those of the phases, and for the outputs.
const WANTED_ROWS: usize = PHASES;
const EXCLUDED_ROWS: usize = WANTED_ROWS + VALUES;
const SIZE_ROW: usize = EXCLUDED_ROWS + 9;
const ODDS_ROWS: usize = SIZE_ROW + 1;
const NODES_ROW: usize = ODDS_ROWS + VALUES;
const ROWS: usize = NODES_ROW + 1;

/// What stands for 1 in an input and in the weight of a row. In the row for nodes, it stands for a quarter.
const UNIT: i16 = 32;

/// The logarithm of the odds when the weights are all 0.
pub(super) const USUAL_ODDS: i32 = -400;

/// The input for the size of a part.
fn size_input(cells: u32) -> i16 {
    2 * (cells.min(48) as i16 - 24)
}

/// Whether a part has the value that is wanted. It has none of those that are excluded.
#[derive(Clone, Copy)]
pub(super) struct Query<W> {
    pub cells: W,
    pub wanted: u32,
    pub excluded: u16,
}

pub(super) struct Forecast<'s, W, G> {
    pub weights: &'s [u8],
    pub grid: &'s Grid<W>,
    pub query: Query<W>,
    pub game: PhantomData<G>,
}

impl<W: Width, G: ImpartialInPlace> Task for Forecast<'_, W, G> {
    /// The odds of a yes, and the nodes that an answer takes, both in hundredths of a doubling.
    type Output = [i32; 2];

    #[inline(always)]
    fn run<V: Lanes>(self) -> [i32; 2] {
        let Self { weights, grid, query: Query { cells, wanted, excluded }, .. } = self;
        let (by_kind, rows) = weights.split_at(KINDS * PHASES);
        let (by_kind, rows) = (by_kind.as_chunks::<PHASES>().0, &rows.as_chunks::<HIDDEN>().0[..ROWS]);
        let (kinds, wanted, mut inputs) = (G::kinds(grid, cells), (wanted as usize).min(VALUES - 1), [0; ODDS_ROWS]);
        // Half of the phases fill a vector.
        for first in [0, PHASES / 2] {
            let mut phases = [0_u8; PHASES / 2];
            cells.each(|cell| {
                let own = &by_kind[usize::from(kinds[cell as usize % kinds.len()]) % KINDS];
                for at in 0..PHASES / 2 {
                    phases[at] = phases[at].wrapping_add(own[first + at]);
                }
            });
            for at in 0..PHASES / 2 {
                inputs[first + at] = i16::from((phases[at] as i8).unsigned_abs() / 2) - UNIT;
            }
        }
        inputs[WANTED_ROWS + wanted] = UNIT;
        for value in 0..SIZE_ROW - EXCLUDED_ROWS {
            inputs[EXCLUDED_ROWS + value] = UNIT * (excluded >> value & 1) as i16;
        }
        inputs[SIZE_ROW] = size_input(cells.len());
        let hidden = [layer(&inputs, rows, 0), layer(&inputs, rows, HIDDEN / 2)];
        let (mut odds, mut nodes) = (0, 0);
        for (at, &unit) in hidden.as_flattened().iter().enumerate() {
            odds += i32::from(unit.max(0)) * i32::from(rows[ODDS_ROWS + wanted][at] as i8);
            nodes += i32::from(unit.max(0)) * i32::from(rows[NODES_ROW][at] as i8);
        }
        let one = i32::from(UNIT).pow(3);
        [USUAL_ODDS + odds / 8 * 100 / (one / 8), G::difficulty(grid, cells) + nodes / 8 * 100 / (one / 2)]
    }
}

/// The sums of one half of the hidden units, which fill a vector. A sum that overflows only spoils a guess.
#[inline(always)]
fn layer(inputs: &[i16; ODDS_ROWS], rows: &[[u8; HIDDEN]], first: usize) -> [i16; HIDDEN / 2] {
    let mut sums = [0_i16; HIDDEN / 2];
    for (inputs, rows) in inputs.as_chunks::<2>().0.iter().zip(rows.as_chunks::<2>().0) {
        // Otherwise the compiler makes vectors across the rows, which is five times slower.
        std::hint::black_box(());
        for (at, sum) in sums.iter_mut().enumerate() {
            let term = |row: usize| inputs[row].wrapping_mul((rows[row][first + at] as i8).into());
            *sum = sum.wrapping_add(term(0).wrapping_add(term(1)));
        }
    }
    sums
}

static_assertions::const_assert!(ODDS_ROWS.is_multiple_of(2));

#[cfg(all(test, feature = "fit"))]
#[path = "../../../../tools/fit/network.rs"]
mod fit;
