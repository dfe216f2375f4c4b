//! The in-place search of an impartial part: is its nim value n?
//!
//! It asks what the general nim search asks, of parts that are one set of cells each. `survey.rs` makes and looks up all
//! the options of a part at once, which settles most questions, and `mex.rs` searches the others.

mod choice;
mod key;
mod mex;
mod network;
mod plain;
mod strategy;
mod survey;

use std::marker::PhantomData;
use std::sync::Arc;

use choice::{Choice, Guess};
use mex::Sum;
pub(in crate::engine) use strategy::NimPlot;
use survey::{Options, Part};

use super::RESULT_BYTES;
use super::history::History;
use super::levels::{Levels, is_high};
use crate::engine::answer::Step;
use crate::engine::context::{Context, metered_by};
use crate::engine::control::Metered;
use crate::engine::table::Known;
use crate::engine::technique::Technique;
use crate::engine::terms::RulesId;
use crate::error::Result;
use crate::platform::{Pool, Recent};
use crate::rules::kernel::impartial::{ImpartialInPlace, ImpartialVisitor};
use crate::rules::kernel::seed;
use crate::rules::lanes::{Grid, Instructions, Width};
use crate::rules::{Mode, Parts, PlainBoard};
use crate::value::Player;

/// Up to this size a part gets its value at the first question, since more will follow.
const SOLVED_OUTRIGHT: u32 = 12;

/// What the impartial search keeps from one question to the next.
pub(in crate::engine) struct NimBoardState {
    /// The guesses at recent questions, and whether each rests on the part's options.
    guesses: Recent<(Guess, bool)>,
    levels: Levels,
    /// For plain games: the payloads of recent results, and what their searches have found out.
    results: Recent<u16, u64>,
    plain_levels: Levels,
    history: History,
}

impl NimBoardState {
    pub fn new(pool: &Arc<Pool>) -> Box<Self> {
        let (guesses, results) = (Recent::new(pool, RESULT_BYTES), Recent::new(pool, 2 * RESULT_BYTES));
        let (levels, plain_levels, history) = Default::default();
        Box::new(Self { guesses, levels, results, plain_levels, history })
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
        let (entry, is_eager) = (&cx.terms.rulebook[rules], !cx.uses(Technique::SmallBoards));
        if !cx.uses(Technique::InPlace) {
            return None;
        } else if let Some(game) = entry.tuned.filter(|game| game.tunes_impartial()) {
            return game.visit_impartial(part, is_eager, Start { cx, state: self, rules, wanted, excluded });
        }
        let board = PlainBoard::read((&*entry.rules, entry.tuned, Mode::Impartial), part, Player::Left, is_eager)?;
        Some(board.visit(Start { cx, state: self, rules, wanted, excluded }))
    }
}

/// What the general search knows of the position that `write` adds, and its key there if it is one part.
fn by_normal_form(
    cx: &mut Context,
    rules: RulesId,
    write: impl FnOnce(&mut Parts) -> Result<()>,
) -> Step<(Known, Option<u128>)> {
    let written = &mut cx.terms.own.parts;
    written.reset(Mode::Impartial);
    write(written)?;
    let key = written.iter().next().map(|(_, words)| cx.terms.rulebook[rules].key(words));
    let (count, nimber) = (written.iter().len(), written.exact().nimber);
    Ok(match (key, count, nimber) {
        (Some(key), 1, 0) => (cx.nim_by_table(key), Some(key)),
        (None, _, nimber) => (Known::Value(nimber), None),
        _ => (Known::Not(0), None),
    })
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
        Ok(NimBoardSearch::<W, G>::new(cx, state, rules, grid).search_options(cells, wanted, excluded, None)?.0)
    }
}

struct NimBoardSearch<'s, 'a, W, G> {
    cx: &'s mut Context<'a>,
    state: &'s mut NimBoardState,
    rules: RulesId,
    grid: Grid<W>,
    seed: u64,
    instructions: Instructions,
    options: Options<'a, W>,
    /// The open options along the line of play, their parts, and the choices that wait.
    sums: Vec<Sum>,
    parts: Vec<Part<W>>,
    choices: Vec<Choice>,
    /// The high nodes above this one.
    height: u32,
    game: PhantomData<G>,
}

metered_by!([W, G] NimBoardSearch<'_, 'a, W, G>, cx);

/// What is known after a search. If the question was left open as too dear, a better guess comes with it.
type Reply = (Known, Option<Guess>);

impl<'s, 'a, W: Width, G: ImpartialInPlace> NimBoardSearch<'s, 'a, W, G> {
    fn new(cx: &'s mut Context<'a>, state: &'s mut NimBoardState, rules: RulesId, grid: Grid<W>) -> Self {
        let (instructions, seed, options) = (super::instructions(cx), seed(G::ENCODING, &grid), Options::new());
        let (sums, parts, choices, height, game) = Default::default();
        Self { cx, state, rules, grid, seed, instructions, options, sums, parts, choices, height, game }
    }

    /// The value of a part, or else that it is not the one `wanted`, unless its options show that the question has a
    /// price above `limit`.
    fn ask(&mut self, part: Part<W>, wanted: Option<u32>, limit: Option<f32>) -> Step<Reply> {
        let (size, key) = (part.cells.len(), key::key(part.name, self.seed));
        let excluded = match self.cx.nim_by_table(key) {
            // A value is at most the length of the longest line of play.
            known @ Known::Not(set) if !known.settles(wanted) && wanted.is_none_or(|wanted| wanted <= size) => set,
            known => return Ok((known, None)),
        };
        let (wanted, before) = (wanted.filter(|_| size > SOLVED_OUTRIGHT), self.cx.meter.work());
        self.cx.meter.count_node(|| key)?;
        let (known, dearer) = if size > SOLVED_OUTRIGHT && is_high(self.state.levels.usual_work(size), self.height) {
            self.search_high(part, wanted, excluded, limit)?
        } else {
            self.descend(|this| this.search_options(part.cells, wanted, excluded, limit))?
        };
        let work = self.cx.meter.cost(before);
        if known != Known::Not(excluded) {
            self.cx.results.keep_nim(key, known, work);
        }
        if dearer.is_none() {
            self.state.levels.note(size, work);
        }
        Ok((known, dearer))
    }

    /// A node that the general search knows too, by its normal form.
    #[inline(never)]
    fn search_high(
        &mut self,
        part: Part<W>,
        wanted: Option<u32>,
        mut excluded: u16,
        limit: Option<f32>,
    ) -> Step<Reply> {
        let before = self.cx.meter.work();
        let (known, key) = by_normal_form(self.cx, self.rules, |out| G::write(&self.grid, part.cells, out))?;
        match known {
            Known::Not(set) if !known.settles(wanted) => excluded |= set,
            _ => return Ok((known, None)),
        }
        self.height += 1;
        let reply = self.descend(|this| this.search_options(part.cells, wanted, excluded, limit));
        self.height -= 1;
        if let (Some(key), Ok((known, None))) = (key, &reply) {
            self.cx.results.keep_nim(key, *known, self.cx.meter.cost(before));
        }
        reply
    }
}
