//! The list of the built-in rulesets.

use super::games::*;
use super::position::{SharedPosition, Syntax};
use super::{Impartial, board, graph, heaps};
use crate::error::Result;

type Parse = fn(&str, Syntax) -> Result<SharedPosition>;
pub(crate) type Build = fn(board::Board) -> Result<SharedPosition>;

/// What the library needs to know of a built-in ruleset.
#[derive(Debug)]
pub(crate) struct Builtin {
    pub name: &'static str,
    /// One short line for a help text.
    pub summary: &'static str,
    /// The text of a small position.
    pub sample: &'static str,
    /// Reads a position's text, without the parentheses that a `.test` file may put around it.
    pub parse: Parse,
    /// Makes a position of cells, in a board game.
    pub build: Option<Build>,
}

impl Builtin {
    const fn with_cells(self, build: Build) -> Self {
        Self { build: Some(build), ..self }
    }
}

const fn builtin(name: &'static str, summary: &'static str, sample: &'static str, parse: Parse) -> Builtin {
    Builtin { name, summary, sample, parse, build: None }
}

#[rustfmt::skip]
pub(crate) static BUILTINS: &[Builtin] = &[
    builtin("clobber_1xn", "Clobber on a strip", "XOXOXO", board::parse::<clobber::Clobber<true>>).with_cells(board::build::<clobber::Clobber<true>>),
    builtin("nogo_1xn", "NoGo on a strip", ".X....", board::parse::<nogo::NoGoStrip>).with_cells(board::build::<nogo::NoGoStrip>),
    builtin("elephants", "Elephants and Rhinos", "X.X..O", board::parse::<gen_toads::Elephants>).with_cells(board::build::<gen_toads::Elephants>),
    builtin("toppling_dominoes", "Toppling Dominoes", "XO#OX", board::parse::<toppling_dominoes::TopplingDominoes>).with_cells(board::build::<toppling_dominoes::TopplingDominoes>),
    builtin("gen_toads", "Generalised Toads and Frogs", "1,1,1,0:XX..OO", board::parse::<gen_toads::Toads>).with_cells(board::build::<gen_toads::Toads>),
    builtin("clobber", "Clobber on a grid", "XOX|OXO", board::parse::<clobber::Clobber>).with_cells(board::build::<clobber::Clobber>),
    builtin("cannibal_clobber", "Clobber with captures of either colour", "XXO|OXO", board::parse::<cannibal_clobber::CannibalClobber>).with_cells(board::build::<cannibal_clobber::CannibalClobber>),
    builtin("nogo", "NoGo on a grid", "X..|..O", board::parse::<nogo::NoGo>).with_cells(board::build::<nogo::NoGo>),
    builtin("amazons", "The Game of the Amazons", "X..|.#O", board::parse::<amazons::Amazons>).with_cells(board::build::<amazons::Amazons>),
    builtin("gen_king_dirt", "Generalised King Dirt", "1,0,0:...|..O", board::parse::<gen_king_dirt::KingDirt>).with_cells(board::build::<gen_king_dirt::KingDirt>),
    builtin("domineering", "Domineering; Black plays vertically", "...|..#", board::parse::<domineering::Domineering>).with_cells(board::build::<domineering::Domineering>),
    builtin("fission", "Fission; Black splits vertically", "...|.X.|...", board::parse::<fission::Fission>).with_cells(board::build::<fission::Fission>),
    builtin("sheep", "Battle Sheep, on hexagons", "3,0,0|0,0,-2", board::parse::<sheep::Sheep>).with_cells(board::build::<sheep::Sheep>),
    builtin("kayles", "A row of Kayles pins", "7", heaps::parse::<kayles::Kayles>),
    builtin("nim", "Heaps of Nim", "3 4 5", heaps::parse::<nim::Nim>),
    builtin("nimber", "One heap of Nim", "3", heaps::parse::<nim::Nim<true>>),
    builtin("integer_game", "An integer", "-2", numbers::Number::parse_integer),
    builtin("dyadic_rational", "A fraction over a power of two", "3/4", numbers::Number::parse_dyadic),
    builtin("switch_game", "A switch between two numbers", "3/2,-1", switch_game::Switch::parse),
    builtin("up_star", "A multiple of up, with or without star", "2,*", up_star::UpStar::parse),
    builtin("toads_and_frogs", "Toads and Frogs", "TT..FF", board::parse::<gen_toads::ToadsAndFrogs>).with_cells(board::build::<gen_toads::ToadsAndFrogs>),
    builtin("konane", "Konane; a jump may go on in its direction", ".OX.|O..X", board::parse::<konane::Konane>).with_cells(board::build::<konane::Konane>),
    builtin("ski_jumps", "Ski Jumps; capitals are jumpers", "L..|..R|...", board::parse::<ski_jumps::SkiJumps>).with_cells(board::build::<ski_jumps::SkiJumps>),
    builtin("snort", "Snort on a graph", "0-1 1-2 0:L", |text, _| graph::parse(&snort::SNORT, text)),
    builtin("col", "Col on a graph", "0-1 1-2 0:X", |text, _| graph::parse(&col::COL, text)),
    builtin("node_kayles", "Node Kayles on a graph", "0-1 1-2 3", |text, _| graph::parse(&node_kayles::NODE_KAYLES, text)),
    builtin("arc_kayles", "Arc Kayles on a graph", "0-1 1-2 2-3", |text, _| graph::parse(&arc_kayles::ARC_KAYLES, text)),
    builtin("hackenbush", "Hackenbush; vertex 0 is the ground", "0-1:l 1-2:e", hackenbush::Hackenbush::parse),
    builtin("octal", "An octal game and a heap", "0.137:40", |text, _| super::octal::parse(&octal::OCTAL, text)),
    builtin("subtraction", "A subtraction set, or Left's|Right's, and a heap", "2,3,7:100", |text, _| subtraction::parse(text)),
    builtin("grundy", "A heap of Grundy's game", "20", |text, _| super::octal::parse(&grundy::GRUNDY, text)),
    builtin("wythoff", "Two heaps of Wythoff's game", "5,3", wythoff::Wythoff::parse),
    builtin("game", "A value in CGSuite's notation", "{2|*}", expression::Expression::parse),
];

/// That of a board game. Found as a constant, it does not link the other games.
pub(crate) const fn builder(name: &str) -> Build {
    let mut at = 0;
    while !name.as_bytes().eq_ignore_ascii_case(BUILTINS[at].name.as_bytes()) {
        at += 1;
    }
    BUILTINS[at].build.expect("a board game")
}

/// Other names for games of the list above. Their positions go by the names there.
pub(crate) static ALIASES: &[Builtin] = &[builtin("cram", "Impartial Domineering", "...|..#", |text, syntax| {
    board::parse::<domineering::Domineering>(text, syntax).map(Impartial::of)
})
.with_cells(|cells| board::build::<domineering::Domineering>(cells).map(Impartial::of))];
