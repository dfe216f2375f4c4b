//! Writes the proof of a nim value on one board, in the bytes of `docs/proofs.md`: lemmas that a part has a value, or has not.
//!
//! The options are surveyed twice: against what is written, which leaves the parts that the checker may not know, and
//! against the search's table, which shows an option of some value.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::key::key;
use super::survey::{Census, Options, Part};
use super::{NimBoardSearch, NimBoardState};
use crate::engine::answer::Step;
use crate::engine::board::script::{Page, Script, contradiction};
use crate::engine::context::{Context, metered_by};
use crate::engine::control::Metered;
use crate::engine::table::{Fact, Known, Results, bit};
use crate::engine::terms::RulesId;
use crate::rules::kernel::impartial::{ImpartialInPlace, ImpartialVisitor};
use crate::rules::kernel::provable::Witness;
use crate::rules::lanes::{Grid, Width};

/// Ends a list of lemmas.
const END: u8 = 128;

/// The checker lays a board on a square of this side if it fits.
const SQUARE: usize = 7;

/// That a board `has` a nim value, or has not.
pub(in crate::engine) struct NimPlot<'p, 's, 'a> {
    pub cx: &'p mut Context<'a>,
    pub state: &'p mut NimBoardState,
    pub rules: RulesId,
    pub value: u32,
    pub has: bool,
    pub script: Script<'s>,
}

/// A nimber plus the parts whose values are not written.
struct Sum<'p, W> {
    nimber: u32,
    parts: &'p [Part<W>],
}

/// Those of the options of a part.
struct Sums<W> {
    nimbers: Vec<u32>,
    /// In the order of their options.
    parts: Vec<Part<W>>,
}

impl<W> Sums<W> {
    fn at(&self, at: usize) -> Sum<'_, W> {
        let [start, end] = [at, at + 1].map(|at| self.parts.partition_point(|part| usize::from(part.owner) < at));
        Sum { nimber: self.nimbers[at], parts: &self.parts[start..end] }
    }
}

struct Writer<'p, 's, 'a, W, G> {
    search: NimBoardSearch<'p, 'a, W, G>,
    page: Page<'s>,
    written: Results<'s>,
    options: Options<'s, W>,
    /// Sets apart the parts that the checker does, by the size of its board.
    seed: u64,
}

metered_by!([W, G] Writer<'_, '_, 'a, W, G>, search);

impl ImpartialVisitor for NimPlot<'_, '_, '_> {
    type Output = Step<()>;

    fn visit<W: Width, G: ImpartialInPlace>(self, grid: Grid<W>, cells: W) -> Step<()> {
        let (Self { cx, state, rules, value, has, script }, shape) = (self, grid.shape);
        let [rows, columns] =
            if shape.rows.max(shape.columns) <= SQUARE { [SQUARE; 2] } else { [shape.rows, shape.columns] };
        let (search, written) = (NimBoardSearch::<W, G>::new(cx, state, rules, grid), script.written.results());
        let (seed, page) = (
            xxh3_64_with_seed(&[rows as u8, columns as u8], search.seed),
            Page::new(script, Witness::new(shape, columns)),
        );
        let mut writer = Writer { search, page, written, options: Options::new(), seed };
        let result = writer.sums(cells, false).and_then(|sums| writer.confirm(sums.at(0), value, has));
        writer.page.pass_on(writer.search.meter()).and(result)
    }
}

impl<W: Width, G: ImpartialInPlace> Writer<'_, '_, '_, W, G> {
    /// The options of some cells if it `moves`, and else the cells themselves.
    fn sums(&mut self, cells: W, moves: bool) -> Step<Sums<W>> {
        let Self { search: NimBoardSearch { grid, game, instructions, .. }, written, options: out, seed, .. } = self;
        let look_ups =
            instructions.run(Census { grid, cells, moves, seed: *seed, results: written, out, game: *game }).look_ups;
        let mut sums = Sums { nimbers: self.options.nimbers().collect(), parts: self.options.parts().to_vec() };
        tiny_sort::stable::sort_by_key(&mut sums.parts, |part| part.owner);
        self.tick(look_ups).map(|()| sums)
    }

    fn written(&self, part: Part<W>) -> Known {
        self.written.nim(key(part.name, self.seed)).unwrap_or(Known::Not(0))
    }

    fn searched(&mut self, part: Part<W>) -> Known {
        self.search.cx.nim_by_table(key(part.name, self.search.seed))
    }

    fn solved(&mut self, part: Part<W>) -> Step<u32> {
        match self.search.ask(part, None, None)? {
            (Known::Value(value), _) => Ok(value),
            _ => Err(contradiction()),
        }
    }

    fn difficulty(&self, part: &Part<W>) -> i32 {
        G::difficulty(&self.search.grid, part.cells)
    }

    /// Writes the lemmas by which a sum `has` a value, or has not. Then all its parts but one need their values.
    fn confirm(&mut self, Sum { nimber, parts }: Sum<W>, value: u32, has: bool) -> Step<()> {
        let mut rank =
            |&at: &usize| (!matches!(self.searched(parts[at]), Known::Value(_)), self.difficulty(&parts[at]));
        let last = if parts.len() == 1 { Some(0) } else { (0..parts.len()).max_by_key(&mut rank) }.filter(|_| !has);
        let mut wanted = value ^ nimber;
        for at in (0..parts.len()).filter(|&at| Some(at) != last) {
            wanted ^= self.value(parts[at])?;
        }
        match last {
            Some(last) => self.rule_out(parts[last], wanted)?,
            None if has != (wanted == 0) => return Err(contradiction()),
            None => {}
        }
        self.page.push(END);
        Ok(())
    }

    fn start_lemma(&mut self, part: Part<W>, value: u32, has: bool) {
        self.page.out.cell(part.cells.number().trailing_zeros() as usize);
        self.page.push(2 * value as u8 + u8::from(!has));
    }

    fn keep(&mut self, part: Part<W>, known: Known, since: u64) -> Step<()> {
        let facts = Fact::nim(key(part.name, self.seed), known, self.meter().work() - since);
        self.page.keep(facts, self.search.meter())
    }

    /// The value of a part, with its lemma if that is not written: no option has it, and some option has each lower one.
    fn value(&mut self, part: Part<W>) -> Step<u32> {
        let excluded = match self.written(part) {
            Known::Value(value) => return Ok(value),
            Known::Not(excluded) => excluded,
        };
        let (value, before) = (self.solved(part)?, self.meter().work());
        self.start_lemma(part, value, true);
        let sums = self.sums(part.cells, true)?;
        self.descend(|this| {
            for at in 0..sums.nimbers.len() {
                this.meter().note_progress(at, sums.nimbers.len());
                this.confirm(sums.at(at), value, false)?;
            }
            for lower in (0..value).filter(|&lower| excluded & bit(lower) == 0) {
                let (sums, at) = this.option_with(part, lower)?.ok_or_else(contradiction)?;
                this.page.out.bytes.extend([lower as u8, at as u8]);
                this.confirm(sums.at(at), lower, true)?;
            }
            Ok(())
        })?;
        self.page.push(END);
        self.keep(part, Known::Value(value), before).map(|()| value)
    }

    /// Has it written that a part does not have some value.
    fn rule_out(&mut self, part: Part<W>, value: u32) -> Step<()> {
        let (known, before) = (self.written(part), self.meter().work());
        let Known::Not(excluded) = known else {
            return if known == Known::Value(value) { Err(contradiction()) } else { Ok(()) };
        };
        if excluded & bit(value) != 0 {
            return Ok(());
        }
        let Some((sums, at)) = self.option_with(part, value)? else { return self.value(part).map(drop) };
        self.start_lemma(part, value, false);
        self.page.push(at as u8);
        self.descend(|this| {
            this.meter().note_progress(0, 1);
            this.confirm(sums.at(at), value, true)
        })?;
        self.keep(part, Known::Not(excluded | bit(value)), before)
    }

    /// The options of a part, and the place of one that has this value; `None` if the part's own is a lower one.
    fn option_with(&mut self, part: Part<W>, value: u32) -> Step<Option<(Sums<W>, usize)>> {
        let (sums, mut is_searched) = (self.sums(part.cells, true)?, false);
        let places = || 0..sums.nimbers.len();
        let mut found = places().find(|&at| sums.nimbers[at] == value && sums.at(at).parts.is_empty());
        while found.is_none() {
            // Of those that the search knows, the one that leaves the least to write.
            let NimBoardSearch { grid, seed, options: out, game, cx, instructions, .. } = &mut self.search;
            let (cells, results) = (part.cells, &cx.results);
            instructions.run(Census { grid, cells, moves: true, seed: *seed, results, out, game: *game });
            let (options, cost) =
                (&self.search.options, |&at: &usize| sums.at(at).parts.iter().map(|it| self.difficulty(it)).max());
            let is_known = |&at: &usize| options.parts().iter().all(|part| usize::from(part.owner) != at);
            let equal = places().zip(options.nimbers()).filter(|&(_, nimber)| nimber == value).map(|(at, _)| at);
            found = equal.filter(is_known).min_by_key(cost);
            if found.is_some() || std::mem::replace(&mut is_searched, true) {
                break;
            }
            let known = match self.searched(part) {
                Known::Value(own) if own < value => Known::Value(own),
                _ => self.descend(|this| this.search.search_options(cells, Some(value), 0, None))?.0,
            };
            match known {
                Known::Value(own) if own < value => return Ok(None),
                Known::Value(own) if own == value => return Err(contradiction()),
                _ => {}
            }
        }
        // The table has forgotten it.
        for at in if found.is_none() { places() } else { 0..0 } {
            let Sum { nimber, parts } = sums.at(at);
            if parts.iter().try_fold(nimber, |total, &part| self.solved(part).map(|value| total ^ value))? == value {
                found = Some(at);
                break;
            }
        }
        Ok(found.map(|at| (sums, at)))
    }
}
