//! Cuts boards, with tiles that grow as long as learning them pays.

use super::lore::Lore;
use super::partition::{Choice, Group, Partition};
use super::sums::{Sum, SumSearch};
use super::terms::TermValues;
use super::tiles::Tiles;
use super::values::{MOVE, Value};
use crate::base::halt::Step;
use crate::platform::Recent;
use crate::rules::kernel::{Bench, Case, Reason, Ruling, Verdict};

use super::strands::Strands;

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

/// A cut is searched if he seems to be behind by no more than this.
const HOPEFUL_LEAD: i32 = -3 * MOVE / 4;

pub(crate) struct Cutter {
    pub strands: Strands,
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
}

fn new_tiles(bench: &dyn Bench) -> Tiles {
    let lore: &Lore = bench.lore().downcast_ref().expect("a cache has this lore");
    Tiles::new(lore.library(bench.pool()), bench.pool())
}

impl Cutter {
    pub fn new(bench: &dyn Bench) -> Box<Self> {
        Box::new(Self {
            strands: Strands::default(),
            tiles: new_tiles(bench),
            terms: TermValues::default(),
            choices: Vec::new(),
            results: Recent::new(bench.pool(), SUM_BYTES),
            groups: Vec::new(),
            cells: 0,
            most_cells: MOST_CELLS,
            marks: [u64::MAX, 0],
        })
    }

    /// A cell more means about twice the tiles, so it is added when the work has doubled. If the memory runs out, all starts afresh with a cell less.
    fn adapt(&mut self, bench: &dyn Bench) {
        let ([before, learned], work) = (self.marks, bench.work());
        let cells = if self.tiles.is_full() {
            (self.tiles, self.terms) = (new_tiles(bench), TermValues::default());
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

    /// Finds the best cut of the strands. With the rest, that is a sum which is no better for him. `note` gets the strands
    /// of each tile.
    pub fn judge(&mut self, case: Case, bench: &mut dyn Bench, note: &mut dyn FnMut(u64)) -> Step<Verdict> {
        self.adapt(bench);
        let Self { strands, tiles, terms, choices, groups, cells, results, .. } = self;
        tiles.instructions = case.instructions;
        let rest = terms.at_most(bench, &mut tiles.values);
        let mut sum = rest.unwrap_or_else(|| Sum::of(Value { mean: -MOVE * case.needed, form: 0 }));
        tiles.cover(terms.bytes() + size_of_val(&choices[..]));
        let tick = &mut |work| bench.tick(work);
        tick(12 + strands.len() + std::mem::take(&mut tiles.values.work))?;
        let most_cells = EIGHTHS.map(|eighths| *cells * eighths / 8);
        Partition { strands, most_cells, tiles, choices, groups, tick }.add_best(&mut sum, note)?;
        // Having the move is guessed to be worth half the highest temperature.
        let (lead, tempo) = (sum.mean, sum.heat(&tiles.values) / 2);
        if case.wants_proof
            && lead - tempo >= HOPEFUL_LEAD
            && !(SumSearch { values: &tiles.values, results, tick }).wins(&sum, 1)?
        {
            return Ok(Verdict::Proved(Ruling { wins: false, reason: Reason::Handicap }));
        }
        Ok(Verdict::Open { lead, tempo })
    }
}
