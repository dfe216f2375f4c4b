//! The in-place search: one large part on its own bitboards, compiled for its game and word size.
//!
//! A position is a board and a *rest*, the sum of everything else. "She" is the player to move. `search.rs` has the
//! algorithm, and `nim.rs` the one for an impartial part.

mod cuts;
mod endgames;
mod glimpse;
mod history;
mod killers;
mod levels;
mod nim;
mod options;
mod pieces;
mod recent;
mod rest;
mod search;
#[cfg(test)]
mod tests;
mod whole;

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use cuts::Cutter;
use history::History;
use levels::Levels;
pub(super) use nim::NimBoardState;
use options::{Rated, Row};
use recent::Recent;
use rest::{RestId, Rests};
use search::{Frame, Node};
pub(crate) use whole::{Rater, by_counting, likely_work};

use super::answer::Step;
use super::context::{Context, metered_by};
use super::control::{Metered, Turn};
use super::lease::Pool;
use super::table::Slot;
use super::technique::Technique;
use super::terms::{RulesId, TermSum, Terms};
use crate::rules::InPlaceBoard;
use crate::rules::in_place::{InPlace, Moves, Visitor};
use crate::rules::lanes::{Grid, Instructions, Width};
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
const RESULT_BYTES: usize = 512 << 10;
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
    results: Recent<u16>,
    /// The same for the positions of endgames that are too small for the table.
    endgames: Recent<u16, u64>,
    history: History,
    /// Of the games that have been searched, and are not being searched now.
    games: Vec<GameState>,
    moves: Moves,
    /// The options along the line of play.
    options: Vec<Rated>,
    pool: Arc<Pool>,
}

struct GameState {
    encoding: &'static str,
    levels: Box<Levels>,
    rows: Box<[Row]>,
    cutter: Option<Box<Cutter>>,
    piece_cells: u32,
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
    #[inline]
    pub fn of(terms: &Terms, sum: &TermSum, learns: bool) -> Option<Box<Self>> {
        let mut parts = sum.terms.iter().enumerate().filter_map(|(at, &id)| Some((at, id, terms.part(id)?)));
        let (at, id, part) = if learns { parts.by_ref().max_by_key(|(_, _, part)| part.size) } else { parts.next() }?;
        let game = terms.rulebook[part.rules].traits.in_place.filter(|_| parts.next().is_none())?;
        let board = InPlaceBoard::read(game, part.words, Player::BOTH[id.side()])?;
        let mut rest = sum.clone();
        rest.terms.remove(at);
        (terms.height(&rest) <= TALLEST_REST).then(|| Box::new(Self { board, rules: part.rules, rest }))
    }

    /// Whether Left wins by starting, unless the rest turns out to be too hard to learn.
    pub fn wins<'a>(self, general: &mut impl General<'a>, state: &mut BoardState) -> Step<Option<bool>> {
        if state.rests.clear_if_full() {
            state.pieces.clear();
        }
        let Some(rest) = general.learned(self.rest)? else { return Ok(None) };
        let Some(rest) = state.rests.id(general, rest)? else { return Ok(None) };
        self.board.visit(Start { general, state, rules: self.rules, rest })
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

    fn visit<W: Width, G: InPlace<W>>(self, grid: Grid<W>, position: &G) -> Self::Output {
        let Self { general, state, rules, rest } = self;
        let game = match state.games.iter().position(|game| game.encoding == G::ENCODING) {
            Some(at) => state.games.swap_remove(at),
            None => GameState {
                encoding: G::ENCODING,
                levels: Box::default(),
                rows: options::rows(G::WEIGHTS),
                cutter: G::TILING.map(|tiling| Cutter::new(&state.pool, tiling)),
                piece_cells: G::PIECE_CELLS,
            },
        };
        state.options.clear();
        let (instructions, seed) = (instructions(general.cx()), seed(G::ENCODING, &grid));
        let mut search = BoardSearch {
            general,
            state,
            game,
            rules,
            grid,
            instructions,
            board_seed: seed,
            piece_seed: seed,
            height: 0,
            depth: 0,
            killer: killers::NONE,
            is_counted: false,
            is_likely_lost: false,
            frames: Vec::new(),
            #[cfg(test)]
            samples: Vec::new(),
        };
        let root = &mut Node { position: position.clone(), rest, ..Node::default() };
        search.name(root);
        #[cfg(test)]
        if search.is_training(root) {
            return Ok(Some(false));
        }
        let wins = search.search(root, Turn::Last);
        search.state.games.push(search.game);
        wins
    }
}

fn instructions(cx: &Context) -> Instructions {
    if cx.uses(Technique::Vectors) { Instructions::fastest() } else { Instructions::PORTABLE }
}

/// Cell numbers mean something only on boards of one stride.
fn seed<W: Width>(encoding: &str, grid: &Grid<W>) -> u64 {
    xxh3_64_with_seed(format!("{encoding} {} {}", W::WORDS, grid.shape.stride).as_bytes(), 0)
}

struct BoardSearch<'s, S, W, G> {
    general: &'s mut S,
    state: &'s mut BoardState,
    game: GameState,
    rules: RulesId,
    grid: Grid<W>,
    instructions: Instructions,
    board_seed: u64,
    piece_seed: u64,
    /// The high nodes above this one.
    height: u32,
    /// The moves that led here.
    depth: usize,
    /// The move by which the last node was won, if counting showed that.
    killer: u32,
    /// Whether the last node was lost by counting.
    is_counted: bool,
    /// Whether the next node is expected to be lost: it is the first option of one that is expected to be won.
    is_likely_lost: bool,
    frames: Vec<Frame<G>>,
    #[cfg(test)]
    samples: Vec<(G, RestId, u64)>,
}

metered_by!([S: General<'a>, W, G] BoardSearch<'_, S, W, G>, general);
