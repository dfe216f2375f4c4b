//! The in-place search: one large part on its own bitboards, compiled for its game and word size.
//!
//! A position is a board and a *rest*, the sum of everything else. "She" is the player to move. `search.rs` has the
//! algorithm, and `nim` the one for an impartial part.

mod bench;
mod consult;
mod glimpse;
mod history;
mod killers;
mod levels;
mod long;
mod nim;
mod pieces;
mod rest;
mod script;
mod search;
mod strategy;

use std::any::Any;
use std::sync::Arc;

use history::History;
use levels::Levels;
pub(super) use nim::{NimBoardState, NimPlot};
use rest::{RestId, Rests};
pub(crate) use script::Script;
use search::{Frame, Line, Node};
pub(super) use strategy::Plot;

use super::answer::Step;
use super::context::{Context, metered_by};
use super::control::Metered;
use super::table::Slot;
use super::technique::Technique;
use super::terms::{RulesId, TermSum, Terms};
use crate::platform::{Pool, Recent};
use crate::rules::kernel::{InPlace, Judged, Moves, Row, Taste, Visitor};
use crate::rules::lanes::Instructions;
use crate::rules::{Games, InPlaceBoard, Rated};
use crate::value::Player;

/// All that the in-place search asks of the general one.
pub(super) trait General<'a>: Metered<'a> {
    fn cx(&mut self) -> &mut Context<'a>;

    fn simplify(&mut self, sum: &mut TermSum) -> Step<()>;

    /// Whether Left wins by starting.
    fn wins(&mut self, sum: TermSum) -> Step<bool>;

    /// The same if the bounds or the table tell, and the sum's place in the table. It simplifies the sum.
    fn look_up(&mut self, sum: &mut TermSum) -> Step<(Option<bool>, Slot)>;

    /// The same for a simplified sum, if the likely winner can afford a handicap.
    fn by_handicap(&mut self, sum: &TermSum) -> Step<Option<bool>>;

    /// An equal sum of learned terms, if that is quick to find.
    fn learned(&mut self, sum: TermSum) -> Step<Option<TermSum>>;
}

/// Recent results take what a processor's second cache holds, and the values of pieces some more.
const RESULT_BYTES: usize = 256 << 10;
const ENDGAME_BYTES: usize = 1 << 20;
const PIECE_BYTES: usize = 2 << 20;

/// A rest with a longer line of play is a game in its own right, and the sum is left to the general search.
const TALLEST_REST: u32 = 64;

/// What the in-place search keeps from one question to the next.
pub(super) struct BoardState {
    rests: Rests,
    /// The value of a piece, unless it has to stay on the board.
    pieces: Recent<Option<RestId>>,
    /// The payloads of recent results.
    results: Recent<u16, u64>,
    /// The same for the cheap positions of a game's own search.
    endgames: Recent<u16, u64>,
    pub history: History,
    /// Of the games that have been searched, and are not being searched now.
    games: Vec<GameState>,
    moves: Moves,
    /// The options along the line of play.
    options: Vec<Rated>,
    pool: Arc<Pool>,
}

struct GameState {
    rules: RulesId,
    levels: Box<Levels>,
    rows: Box<[Row]>,
    piece_cells: u32,
    /// The game's own.
    notes: Box<dyn Any + Send>,
}

impl BoardState {
    pub fn new(pool: &Arc<Pool>) -> Self {
        Self {
            rests: Rests::new(pool),
            pieces: Recent::new(pool, PIECE_BYTES),
            results: Recent::new(pool, RESULT_BYTES),
            endgames: Recent::new(pool, ENDGAME_BYTES),
            history: History::default(),
            games: Vec::new(),
            moves: Moves::default(),
            options: Vec::new(),
            pool: pool.clone(),
        }
    }
}

/// A sum that suits the in-place search.
pub(super) struct Suited {
    board: InPlaceBoard,
    rules: RulesId,
    rest: TermSum,
}

impl Suited {
    /// A simplified sum, if it is one large part beside learned terms, or with `learns` beside smaller parts too.
    pub fn of<const GAMES: Games>(terms: &Terms, sum: &TermSum, learns: bool) -> Option<Box<Self>> {
        let mut parts = sum.terms.iter().enumerate().filter_map(|(at, &id)| Some((at, id, terms.part(id)?)));
        let (at, id, part) = if learns { parts.by_ref().max_by_key(|(_, _, part)| part.size) } else { parts.next() }?;
        let entry = Some(&terms.rulebook[part.rules]).filter(|_| parts.next().is_none())?;
        let (mover, is_eager) = (Player::BOTH[id.side()], !terms.techniques.has(Technique::SmallBoards));
        let board = InPlaceBoard::read::<GAMES>((&*entry.rules, entry.tuned, entry.mode), part.words, mover, is_eager)?;
        let mut rest = sum.clone();
        rest.terms.remove(at);
        (terms.height(&rest) <= TALLEST_REST).then(|| Box::new(Self { board, rules: part.rules, rest }))
    }

    pub fn is_tuned(&self) -> bool {
        !matches!(self.board, InPlaceBoard::Plain(..))
    }

    /// Whether Left wins by starting, unless the rest turns out to be too hard to learn.
    pub fn wins<'a, const GAMES: Games>(
        self,
        general: &mut impl General<'a>,
        state: &mut BoardState,
    ) -> Step<Option<bool>> {
        if state.rests.clear_if_full() {
            state.pieces.clear();
        }
        let Some(rest) = general.learned(self.rest)? else { return Ok(None) };
        let Some(rest) = state.rests.id(general, rest)? else { return Ok(None) };
        self.board.visit::<GAMES, _>(Start { general, state, rules: self.rules, rest })
    }
}

struct Start<'s, S> {
    general: &'s mut S,
    state: &'s mut BoardState,
    rules: RulesId,
    rest: RestId,
}

impl<'a, S: General<'a>> Visitor for Start<'_, S> {
    type Output = Step<Option<bool>>;

    fn visit<G: InPlace>(self, ground: G::Ground, position: G) -> Self::Output {
        let Self { general, state, rules, rest } = self;
        with_search(general, state, rules, ground, |search| {
            let root = &mut Node { position, rest, ..Node::default() };
            search.name(root);
            Ok(Some(search.search(root, Line::default())?.wins))
        })
    }
}

/// Runs `task` on a search that has what earlier ones of its game have measured and noted.
#[inline(always)]
fn with_search<'a, S: General<'a>, G: InPlace, T>(
    general: &mut S,
    state: &mut BoardState,
    rules: RulesId,
    ground: G::Ground,
    task: impl FnOnce(&mut BoardSearch<S, G>) -> T,
) -> T {
    let (mut taste, cx) = (G::taste(&ground), general.cx());
    if let Some(weights) = taste.misere.filter(|_| cx.is_misere()) {
        taste = Taste { seed: !taste.seed, weights, judged: Judged::Never, ..taste };
    }
    let GameState { levels, rows, piece_cells, notes, .. } = match state.games.iter().position(|it| it.rules == rules) {
        Some(at) => state.games.swap_remove(at),
        None => {
            let rows = (0..=128).map(|cells| taste.weights.row(cells)).collect();
            GameState { rules, levels: Box::default(), rows, piece_cells: taste.piece_cells, notes: Box::new(()) }
        }
    };
    if !cx.uses(if taste.judged == Judged::Last { Technique::Handicaps } else { Technique::Glances }) {
        taste.judged = Judged::Never;
    }
    taste.has_killers &= cx.uses(Technique::History) && taste.judged != Judged::Never;
    taste.favours = taste.favours.filter(|_| cx.uses(Technique::History));
    state.options.clear();
    let (instructions, notes, frames) = (instructions(cx), notes.downcast().unwrap_or_default(), Vec::new());
    let mut search = BoardSearch {
        general,
        state,
        rules,
        ground,
        taste,
        instructions,
        levels,
        rows,
        piece_cells,
        dearness: 1,
        notes,
        frames,
    };
    let result = task(&mut search);
    let BoardSearch { state, levels, rows, piece_cells, notes, .. } = search;
    state.games.push(GameState { rules, levels, rows, piece_cells, notes });
    result
}

fn instructions(cx: &Context) -> Instructions {
    if cx.uses(Technique::Vectors) { Instructions::fastest() } else { Instructions::PORTABLE }
}

struct BoardSearch<'s, S, G: InPlace> {
    general: &'s mut S,
    state: &'s mut BoardState,
    rules: RulesId,
    ground: G::Ground,
    /// Less what is switched off.
    taste: Taste,
    instructions: Instructions,
    levels: Box<Levels>,
    /// The weights for each size of board.
    rows: Box<[Row]>,
    piece_cells: u32,
    /// How many times the usual work it took to put the latest whole board into normal form.
    dearness: u64,
    notes: Box<G::Notes>,
    frames: Vec<Frame<G>>,
}

metered_by!([S: General<'a>, G: InPlace] BoardSearch<'_, S, G>, general);
