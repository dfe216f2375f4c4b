//! The in-place search of an impartial part: is its nim value n?
//!
//! It asks what the general nim search asks, of parts that are one set of cells each. All the options of a part are made,
//! reduced, split and named a vector at a time, and their buckets are fetched together.

mod survey;

use std::marker::PhantomData;
use std::ops::Range;
use std::sync::Arc;

use survey::{Part, Sum, Survey};

use super::RESULT_BYTES;
use super::levels::{Levels, is_high};
use super::recent::Recent;
use crate::engine::answer::Step;
use crate::engine::context::{Context, metered_by};
use crate::engine::control::{Metered, Question, Turn};
use crate::engine::lease::Pool;
use crate::engine::table::{Known, bit};
use crate::engine::technique::Technique;
use crate::engine::terms::RulesId;
use crate::rules::impartial_in_place::{ImpartialInPlace, ImpartialVisitor};
use crate::rules::lanes::{Grid, Instructions, Width};
use crate::rules::{InPlaceBoard, Mode};

/// Up to this size a part gets its value at the first question, since more will follow.
const SOLVED_OUTRIGHT: u32 = 10;

/// Up to this size parts are so few that the recent results hold them.
const RECENT_CELLS: u32 = 12;

/// What makes an option dearer, in the units of its rating: each lower value that is left open, each value that is
/// ruled out, and having several parts, besides a quarter of the second one's rating.
const OPEN_COST: i32 = 91;
const EXCLUDED_COST: i32 = -70;
const SPLIT_COST: i32 = 30;

/// What the impartial search keeps from one question to the next.
pub(in crate::engine) struct NimBoardState {
    recent: Recent<Known>,
    levels: Levels,
}

impl NimBoardState {
    pub fn new(pool: &Arc<Pool>) -> Box<Self> {
        Box::new(Self { recent: Recent::new(pool, RESULT_BYTES), levels: Levels::default() })
    }

    /// The value of a part, or else that it is not the one `wanted`; `None` if the part does not suit this search.
    pub fn ask(
        &mut self,
        cx: &mut Context,
        rules: RulesId,
        part: &[u64],
        wanted: Option<u32>,
        excluded: u16,
    ) -> Option<Step<Known>> {
        let game = cx.terms.rulebook[rules].traits.in_place.filter(|_| cx.uses(Technique::InPlace))?;
        InPlaceBoard::visit_impartial(game, part, Start { cx, state: self, rules, wanted, excluded })
    }
}

struct Start<'s, 'a> {
    cx: &'s mut Context<'a>,
    state: &'s mut NimBoardState,
    rules: RulesId,
    wanted: Option<u32>,
    excluded: u16,
}

impl ImpartialVisitor for Start<'_, '_> {
    type Output = Step<Known>;

    fn visit<W: Width, G: ImpartialInPlace>(self, grid: Grid<W>, cells: W) -> Step<Known> {
        let Self { cx, state, rules, wanted, excluded } = self;
        let (instructions, seed) = (super::instructions(cx), super::seed(G::ENCODING, &grid));
        let (waiting, sums, parts, order) = Default::default();
        let game = PhantomData::<G>;
        let mut search =
            NimBoardSearch { cx, state, rules, grid, seed, instructions, waiting, sums, parts, order, height: 0, game };
        search.search_options(cells, wanted, excluded)
    }
}

struct NimBoardSearch<'s, 'a, W, G> {
    cx: &'s mut Context<'a>,
    state: &'s mut NimBoardState,
    rules: RulesId,
    grid: Grid<W>,
    seed: u64,
    instructions: Instructions,
    waiting: Vec<(W, u32)>,
    /// The options along the line of play, their parts, and the order of those that wait.
    sums: Vec<Sum>,
    parts: Vec<Part<W>>,
    order: Vec<u64>,
    /// The high nodes above this one.
    height: u32,
    game: PhantomData<G>,
}

metered_by!([W, G] NimBoardSearch<'_, 'a, W, G>, cx);

impl<W: Width, G: ImpartialInPlace> NimBoardSearch<'_, '_, W, G> {
    #[inline(always)]
    fn known(&mut self, part: &Part<W>) -> Known {
        match part.cells.len() {
            ..=RECENT_CELLS => self.state.recent.get(part.key).unwrap_or(Known::Not(0)),
            _ => self.cx.nim_by_table(part.key),
        }
    }

    /// The value of a part, or else that it is not the one `wanted`. `None` if the question is put off.
    fn ask(&mut self, part: Part<W>, wanted: Option<u32>, turn: Turn) -> Step<Option<Known>> {
        let size = part.cells.len();
        loop {
            let excluded = match self.known(&part) {
                // A value is at most the length of the longest line of play.
                known @ Known::Not(set) if !known.settles(wanted) && wanted.is_none_or(|wanted| wanted <= size) => set,
                known => return Ok(Some(known)),
            };
            self.cx.meter.count_node(|| part.key)?;
            let (wanted, before) = (wanted.filter(|_| size > SOLVED_OUTRIGHT), self.cx.meter.work());
            let known = if size > RECENT_CELLS && is_high(self.state.levels.usual_work(size), self.height) {
                if self.cx.meter.is_taken(Question::Nim(part.key, wanted), turn) {
                    return Ok(None);
                }
                let Some(known) = self.search_high(part, wanted, excluded, turn)? else { continue };
                known
            } else {
                self.descend(|this| this.search_options(part.cells, wanted, excluded))?
            };
            let work = self.cx.meter.work() - before;
            self.state.levels.note(size, work);
            if size > RECENT_CELLS {
                self.cx.results.keep_nim(part.key, known, work);
            } else if self.cx.uses(Technique::Table) {
                self.state.recent.put(part.key, known);
            }
            return Ok(Some(known));
        }
    }

    /// A node that the general search knows too, by its normal form. `None` if another thread settled it first.
    #[inline(never)]
    fn search_high(
        &mut self,
        part: Part<W>,
        wanted: Option<u32>,
        mut excluded: u16,
        turn: Turn,
    ) -> Step<Option<Known>> {
        let (written, before) = (&mut self.cx.terms.own.parts, self.cx.meter.work());
        written.reset(Mode::Impartial);
        G::write(&self.grid, part.cells, written)?;
        let is_one_part = written.iter().len() == 1 && written.exact().nimber == 0;
        let key = written
            .iter()
            .next()
            .filter(|_| is_one_part)
            .map(|(_, words)| self.cx.terms.rulebook[self.rules].key(words));
        match key.map(|key| self.cx.nim_by_table(key)) {
            Some(known) if known.settles(wanted) => return Ok(Some(known)),
            Some(Known::Not(set)) => excluded |= set,
            _ => {}
        }
        self.height += 1;
        let known =
            self.enter(Question::Nim(part.key, wanted), turn, |this| this.search_options(part.cells, wanted, excluded));
        self.height -= 1;
        if let (Some(key), Ok(Some(known))) = (key, &known) {
            self.cx.results.keep_nim(key, *known, self.cx.meter.work() - before);
        }
        known
    }

    fn search_options(&mut self, cells: W, wanted: Option<u32>, excluded: u16) -> Step<Known> {
        let marks = [self.sums.len(), self.parts.len(), self.order.len()];
        let known = self.mex(cells, wanted, excluded);
        self.sums.truncate(marks[0]);
        self.parts.truncate(marks[1]);
        self.order.truncate(marks[2]);
        known
    }

    /// The value is the least that no option has (the mex rule).
    #[inline(always)]
    fn mex(&mut self, cells: W, wanted: Option<u32>, excluded: u16) -> Step<Known> {
        let (sums, parts) = self.stack_options(cells)?;
        // The values that some option has. A part of 128 cells lasts fewer moves than that.
        let settled = self.sums[sums.clone()].iter().filter(|sum| sum.hardest.is_none());
        let mut taken = settled.fold(0, |taken, sum| taken | 1 << sum.nimber);
        let mut has = |this: &mut Self, value| {
            Ok::<_, crate::engine::Halt>(
                taken >> value & 1 == 1 || this.some_option_has(&sums, &parts, value, &mut taken)?,
            )
        };
        // One option of the wanted value settles the question, so that is looked for first.
        if wanted.map_or(Ok(false), |wanted| has(self, wanted))? {
            return Ok(Known::Not(excluded | (taken % u128::from(2 * bit(8))) as u16));
        }
        let mut value = 0;
        while Some(value) != wanted && (bit(value) & excluded != 0 || has(self, value)?) {
            value += 1;
        }
        Ok(Known::Value(value))
    }

    /// Stacks the options, with the parts of known value folded in. Returns where they and their other parts lie.
    #[inline(always)]
    fn stack_options(&mut self, cells: W) -> Step<(Range<usize>, Range<usize>)> {
        let (first_sum, first_part) = (self.sums.len(), self.parts.len());
        let Self { grid, seed, waiting, sums, parts, game, .. } = self;
        self.instructions.run(Survey { grid, cells, seed: *seed, waiting, sums, parts, game: *game });
        self.parts[first_part..].iter().for_each(|part| self.cx.results.prefetch(part.key));
        self.cx.meter.tick(3 * (self.parts.len() - first_part) / 2)?;
        let mut kept = first_part;
        for at in first_part..self.parts.len() {
            let part = self.parts[at];
            match self.known(&part) {
                Known::Value(value) => self.sums[part.owner as usize].nimber ^= value,
                Known::Not(set) => {
                    self.sums[part.owner as usize].add(kept, part.rating, set);
                    self.parts[kept] = part;
                    kept += 1;
                }
            }
        }
        self.parts.truncate(kept);
        Ok((first_sum..self.sums.len(), first_part..kept))
    }

    /// Starts with the likeliest and cheapest option, and adds the values that turn up to those that are `taken`.
    fn some_option_has(
        &mut self,
        sums: &Range<usize>,
        parts: &Range<usize>,
        value: u32,
        taken: &mut u128,
    ) -> Step<bool> {
        let first = self.order.len();
        for (at, sum) in self.sums[sums.clone()].iter().enumerate() {
            let Some(hardest) = sum.hardest.filter(|_| sum.excluded & bit(value ^ sum.nimber) == 0) else { continue };
            let open = (!sum.excluded & bit(value ^ sum.nimber).wrapping_sub(1)).count_ones() as i32;
            let split = sum.second.map_or(0, |rating| SPLIT_COST + rating / 4);
            let cost = sum.rating + OPEN_COST * open + EXCLUDED_COST * sum.excluded.count_ones() as i32 + split;
            // Ties are broken in the same way at every node, so that the same few parts get solved.
            let tie = self.parts[hardest as usize].key as u64 >> 40;
            self.order.push(((cost + (1 << 20)) as u64) << 40 | tie << 16 | at as u64);
        }
        let (count, mut at) = (self.order.len() - first, first);
        while at < self.order.len() {
            if at < first + 2 {
                let (best, others) = self.order[at..].split_at_mut(1);
                best[0] =
                    others.iter_mut().fold(best[0], |best, other| best.min(std::mem::replace(other, best.max(*other))));
            } else if at == first + 2 {
                self.order[at..first + count.max(at - first)].sort_unstable();
            }
            self.cx.meter.note_progress(at - first, self.order.len() - first);
            let (code, turn) = (self.order[at] & 0xFFFF, Turn::at(at - first, count));
            match self.ask_sum(sums.start + code as usize, parts, value, turn)? {
                Some(Known::Value(found)) => *taken |= 1 << found,
                Some(Known::Not(_)) => {}
                None => self.order.push(u64::MAX << 16 | code),
            }
            at = if *taken >> value & 1 == 1 { self.order.len() } else { at + 1 };
        }
        self.order.truncate(first);
        Ok(*taken >> value & 1 == 1)
    }

    /// All parts of an option but the hardest are solved outright, and that one is asked a single question.
    #[inline(always)]
    fn ask_sum(&mut self, at: usize, parts: &Range<usize>, value: u32, turn: Turn) -> Step<Option<Known>> {
        let Sum { mut nimber, hardest, second, .. } = self.sums[at];
        let hardest = hardest.unwrap_or_default() as usize;
        for other in parts.clone().take(if second.is_some() { usize::MAX } else { 0 }) {
            if self.parts[other].owner as usize == at
                && other != hardest
                && let Some(Known::Value(found)) = self.ask(self.parts[other], None, Turn::Last)?
            {
                nimber ^= found;
            }
        }
        Ok(self.ask(self.parts[hardest], Some(value ^ nimber), turn)?.map(|known| match known {
            Known::Value(found) => Known::Value(found ^ nimber),
            Known::Not(_) => Known::Not(0),
        }))
    }
}
