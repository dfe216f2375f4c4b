//! Games on graphs: their texts, their components, and a normal form up to isomorphism.

mod copying;
mod drawn;
mod families;
mod flat;
mod labelling;
mod nauty;
mod parts;
mod position;
mod text;

pub(crate) use drawn::Drawn;
pub(crate) use labelling::Labels;
pub(crate) use nauty::is_nauty;
pub(crate) use position::parse;
pub(crate) use text::{unwrapped, vertex};

pub(crate) use super::grid::{Bits, Wide};
use super::parts::Candidate;
use super::ply::Ply;
use crate::value::Player;

/// A set of the vertices of a small graph. That of a large one is [`Wide`].
pub(crate) type Set = u128;

/// A graph without parallel edges. The numbers of its vertices may have gaps.
#[derive(Clone, Default)]
pub(crate) struct Graph<B = Set> {
    pub vertices: B,
    /// For each number, its neighbours. They are all among the vertices.
    pub rows: Vec<B>,
    /// The vertices that have Left's tint, and those that have Right's.
    pub tints: [B; 2],
}

impl<B: Bits> Graph<B> {
    pub fn add_vertex(&mut self, vertex: usize) {
        self.rows.extend((self.rows.len()..=vertex).map(|_| B::EMPTY));
        self.vertices.insert(vertex);
    }

    pub fn add_edge(&mut self, a: usize, b: usize) {
        self.add_vertex(a);
        self.add_vertex(b);
        self.rows[a].insert(b);
        self.rows[b].insert(a);
    }

    pub fn remove(&mut self, gone: &B) {
        let near = self.around(&gone.and(&self.vertices));
        near.cells().for_each(|vertex| self.rows[vertex] = self.rows[vertex].minus(gone));
        gone.and(&self.vertices).cells().for_each(|vertex| self.rows[vertex] = B::EMPTY);
        self.vertices = self.vertices.minus(gone);
        self.tints = self.tints.each_ref().map(|tinted| tinted.minus(gone));
    }

    /// The neighbours of some vertices.
    #[inline]
    pub fn around(&self, vertices: &B) -> B {
        vertices.cells().fold(B::EMPTY, |around, vertex| around.or(&self.rows[vertex]))
    }

    /// Each edge once, with its lesser end first.
    pub fn edges(&self) -> impl Iterator<Item = (usize, usize)> {
        self.vertices.cells().flat_map(|a| self.rows[a].cells().filter(move |&b| b >= a).map(move |b| (a, b)))
    }

    pub fn components(&self) -> impl Iterator<Item = B> {
        let mut rest = self.vertices.clone();
        std::iter::from_fn(move || {
            let (mut found, mut new) = (B::EMPTY, B::single(rest.cells().next()?));
            while !new.is_empty() {
                found = found.or(&new);
                new = self.around(&new).minus(&found);
            }
            rest = rest.minus(&found);
            Some(found)
        })
    }

    /// A stone of `player` takes its vertex out of play, and tints the neighbours.
    pub fn place_stone(&mut self, player: Player, vertex: usize) {
        self.tints[player.index()] = self.tints[player.index()].or(&self.rows[vertex]);
        self.remove(&B::single(vertex));
    }

    /// Nobody may play on a vertex with both tints. Along an edge between equal tints, or between opposite ones if stones
    /// `repel_own`, a stone adds no tint.
    pub fn prune_tints(&mut self, repel_own: bool) {
        self.remove(&self.tints[0].and(&self.tints[1]));
        for side in 0..2 {
            let idle = &self.tints[side ^ usize::from(repel_own)];
            self.tints[side].cells().for_each(|vertex| self.rows[vertex] = self.rows[vertex].minus(idle));
        }
    }

    /// Some whole components, with their vertices numbered from 0 in the same order.
    pub fn closed_up<N: Bits>(&self, kept: &B) -> Graph<N> {
        let mut places = vec![0; self.rows.len()];
        kept.cells().enumerate().for_each(|(new, old)| places[old] = new);
        let moved = |set: &B| N::of(set.cells().filter(|&old| kept.has(old)).map(|old| places[old]));
        let rows = kept.cells().map(|vertex| moved(&self.rows[vertex])).collect();
        Graph { vertices: moved(kept), rows, tints: self.tints.each_ref().map(moved) }
    }
}

/// What may be written in a game's graphs, besides edges.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extras {
    None,
    Loops,
    /// Stones and tints. No stone may touch one of its own colour if `repel_own`, and otherwise one of the other.
    Stones {
        repel_own: bool,
    },
}

/// How a game is played on graphs of one width.
pub(crate) struct Steps<B> {
    /// Every legal move, with a hint. Each takes at least one vertex out of play.
    pub moves: fn(&Graph<B>, Player, &mut Vec<Candidate>),
    pub play: fn(&mut Graph<B>, Player, Ply),
    /// Drops vertices and edges that no line of play depends on. A vertex that is left alone has one move.
    pub prune: fn(&mut Graph<B>),
}

/// The rules of a game on [`Graph`]s. It is impartial unless it has stones.
#[derive(Clone, Copy)]
pub(crate) struct GraphGame {
    pub name: &'static str,
    pub extras: Extras,
    pub steps: &'static (Steps<Set>, Steps<Wide>),
}

/// [`GraphGame::steps`], from three functions that take any width.
macro_rules! steps {
    ($moves:expr, $play:expr, $prune:expr) => {{
        use $crate::rules::graph::Steps;
        &(Steps { moves: $moves, play: $play, prune: $prune }, Steps { moves: $moves, play: $play, prune: $prune })
    }};
}
pub(crate) use steps;

/// One of the two widths.
pub(crate) trait Vertices: Bits {
    fn steps(game: &GraphGame) -> &Steps<Self>;
}

impl Vertices for Set {
    fn steps(game: &GraphGame) -> &Steps<Self> {
        &game.steps.0
    }
}

impl Vertices for Wide {
    fn steps(game: &GraphGame) -> &Steps<Self> {
        &game.steps.1
    }
}

impl GraphGame {
    fn is_impartial(&self) -> bool {
        !matches!(self.extras, Extras::Stones { .. })
    }
}
