//! Cuts boards, with tiles that grow as long as learning them pays.

use std::sync::Arc;

use super::super::recent::Recent;
use super::forms::{MOVE, Value};
use super::partition::{Choice, Group, Partition};
use super::sums::{Sum, SumSearch};
use super::terms::TermValues;
use super::tiles::Tiles;
use crate::engine::answer::Step;
use crate::engine::context::Context;
use crate::engine::control::Meter;
use crate::engine::lease::Pool;
use crate::engine::terms::TermSum;
use crate::rules::strands::{Strands, Tiling};

const SUM_BYTES: usize = 1 << 20;

/// The cells of a deep tile at the start of a question, and at most. Larger ones slow a cut by more than they save.
const FIRST_CELLS: u16 = 8;
const MOST_CELLS: u16 = 16;

/// The cells of a tile of one line, of two and so on, in eighths of that. Shallow tiles have fewer shapes, and so may be
/// larger.
const EIGHTHS: [u16; 8] = [20, 20, 14, 9, 8, 8, 0, 0];

/// Tiles grow no sooner, and only while learning takes less than this share of the work.
const FIRST_WORK: u64 = 10_000;
const LEARNING_PERCENT: u64 = 40;

/// A board and its rest, as a sum that is no better for Left.
pub(super) struct Cut {
    sum: Sum,
    /// What having the move is guessed to be worth: half the highest temperature.
    tempo: i32,
}

impl Cut {
    /// A guess at Left's lead if `side` starts.
    pub fn lead(&self, side: usize) -> i32 {
        self.sum.mean + if side == 0 { self.tempo } else { -self.tempo }
    }
}

pub(in crate::engine::board) struct Cutter {
    pub(super) strands: Strands,
    tiles: Tiles,
    terms: TermValues,
    choices: Vec<Choice>,
    results: Recent<bool>,
    groups: Vec<Group>,
    /// The cells of a deep tile now, and the most that the memory may have room for.
    cells: u16,
    most_cells: u16,
    /// The work on this question when the tiles last might have grown, and that of all learning then.
    marks: [u64; 2],
    pool: Arc<Pool>,
}

impl Cutter {
    pub fn new(pool: &Arc<Pool>, tiling: &'static Tiling) -> Box<Self> {
        Box::new(Self {
            strands: Strands::default(),
            tiles: Tiles::new(pool, tiling),
            terms: TermValues::default(),
            choices: Vec::new(),
            results: Recent::new(pool, SUM_BYTES),
            groups: Vec::new(),
            cells: 0,
            most_cells: MOST_CELLS,
            marks: [u64::MAX, 0],
            pool: pool.clone(),
        })
    }

    /// A cell more means about twice the tiles, so it is added when the work has doubled. If the memory runs out, all starts afresh with a cell less.
    fn adapt(&mut self, work: u64) {
        let [before, learned] = self.marks;
        let cells = if self.tiles.is_full {
            (self.tiles, self.terms) = (self.tiles.emptied(&self.pool), TermValues::default());
            self.results.clear();
            self.most_cells = self.cells.saturating_sub(1).max(1);
            self.most_cells
        } else if work < before {
            self.most_cells = MOST_CELLS;
            FIRST_CELLS
        } else if work >= 2 * before + FIRST_WORK {
            self.most_cells
                .min(self.cells + u16::from(100 * (self.tiles.work - learned) < LEARNING_PERCENT * (work - before)))
        } else {
            return;
        };
        self.marks = [work, self.tiles.work];
        if std::mem::replace(&mut self.cells, cells) != cells {
            self.choices = vec![Choice::default(); 16 << cells];
        }
    }

    /// The best cut of the strands, beside a `rest` that is worth at least so many `free_moves`.
    pub(super) fn cut(&mut self, cx: &mut Context, rest: &TermSum, free_moves: i32) -> Step<Cut> {
        self.adapt(cx.meter.work());
        let Self { strands, tiles, terms, choices, groups, cells, .. } = self;
        tiles.instructions = super::super::instructions(cx);
        let mut sum = terms
            .at_most(&cx.terms, &mut tiles.forms, rest)
            .unwrap_or_else(|| Sum::of(Value { mean: MOVE * free_moves, form: 0 }));
        tiles.cover(terms.bytes() + size_of_val(&choices[..]));
        cx.meter.tick(12 + strands.len() + std::mem::take(&mut tiles.forms.work))?;
        let most_cells = EIGHTHS.map(|eighths| *cells * eighths / 8);
        Partition { strands, most_cells, tiles, choices, groups, meter: &mut cx.meter }.add_best(&mut sum)?;
        Ok(Cut { tempo: sum.heat(&tiles.forms) / 2, sum })
    }

    /// Whether Left wins the latest cut going second.
    pub(super) fn is_won(&mut self, meter: &mut Meter, cut: &Cut) -> Step<bool> {
        Ok(!SumSearch { forms: &self.tiles.forms, results: &mut self.results, meter }.wins(&cut.sum, 1)?)
    }
}
