//! Hackenbush: Left cuts a blue edge, Right a red one, and either a green one. What loses touch with the ground falls.

mod flat;

use std::sync::Arc;

use crate::error::{Error, ErrorKind, Result};
use crate::limits::{MAX_HACKENBUSH_EDGES, MAX_HACKENBUSH_VERTICES};
use crate::rules::flat::Laid;
use crate::rules::graph::{Bits, Drawn, Graph, Labels, Set, unwrapped, vertex};
use crate::rules::parts::{Appraisal, Candidate, Mode, ONE_MOVE, PartRules, Parts, RulesRef, Sign, Traits};
use crate::rules::ply::for_player;
use crate::rules::position::{MoveCode, MoveCodes, Position, SharedPosition, Syntax};
use crate::rules::scanner::Scanner;
use crate::value::{Dyadic, Exact, Player};

/// Blue and red have the indices of their players.
const COLOURS: &str = "lre";
const GREEN: u8 = 2;

/// The lesser end comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Edge(u8, u8, u8);

impl Edge {
    fn new(a: usize, b: usize, colour: usize) -> Self {
        // The parser refuses what lies past the limit.
        Self(a.min(b).min(255) as u8, a.max(b).min(255) as u8, colour as u8)
    }

    fn ends(self) -> Set {
        1 << self.0 | 1 << self.1
    }

    fn text(self) -> String {
        format!("{}-{}:{}", self.0, self.1, &COLOURS[self.2.into()..][..1])
    }
}

/// Sorted edges, all connected to the ground, which is vertex 0. A move is the index of an edge.
#[derive(Clone, Debug)]
pub(crate) struct Hackenbush(Vec<Edge>);

impl Hackenbush {
    pub fn parse(text: &str, _: Syntax) -> Result<SharedPosition> {
        let (mut scanner, mut edges) = (unwrapped(text), Vec::new());
        let start = scanner.offset();
        if !scanner.peek().is_some_and(|mark| mark.is_ascii_digit()) {
            // The parentheses of `(lr;e)` are not the input language's: they branch at the ground.
            if scanner.rest().starts_with(['l', 'r', 'e']) {
                scanner = Scanner::new(text, Syntax::Lenient);
                scanner.skip_blanks();
            }
            let drawn = Drawn::read(&mut scanner, "", COLOURS)?.edges.into_iter();
            edges.extend(drawn.map(|(a, b, mark)| Edge::new(a, b, COLOURS.find(mark).unwrap_or_default())));
        }
        while !scanner.is_done() {
            if !edges.is_empty() {
                scanner.separator()?;
            }
            let a = vertex(&mut scanner)?;
            let b = if scanner.take('-') { vertex(&mut scanner)? } else { return Err(scanner.expected("'-'")) };
            let colour = scanner.take(':').then(|| COLOURS.chars().position(|mark| scanner.take(mark))).flatten();
            edges.push(Edge::new(a, b, colour.ok_or_else(|| scanner.expected("a colour: `:l`, `:r` or `:e`"))?));
        }
        if edges.len() > MAX_HACKENBUSH_EDGES {
            let message = format!("a Hackenbush position may have at most {MAX_HACKENBUSH_EDGES} edges");
            return Err(Error::new(ErrorKind::TooLarge, message).at(start));
        }
        if edges.iter().any(|edge| usize::from(edge.1) >= MAX_HACKENBUSH_VERTICES) {
            let message = format!("a Hackenbush position may have at most {MAX_HACKENBUSH_VERTICES} vertices");
            return Err(Error::new(ErrorKind::TooLarge, message).at(start));
        }
        let bush = Self::sorted(edges);
        let held = bush.grounded(|_| true);
        match bush.0.iter().find(|edge| edge.ends() & held == 0) {
            Some(loose) => {
                let message = format!("{} is not connected to the ground, which is vertex 0", loose.text());
                Err(Error::new(ErrorKind::InvalidPosition, message).at(start))
            }
            None => Ok(Arc::new(bush)),
        }
    }

    fn sorted(mut edges: Vec<Edge>) -> Self {
        tiny_sort::stable::sort(&mut edges);
        Self(edges)
    }

    fn graph(&self) -> Graph {
        let mut graph = Graph::default();
        graph.add_vertex(0);
        self.0.iter().for_each(|edge| graph.add_edge(edge.0.into(), edge.1.into()));
        graph
    }

    /// The vertices that the edges with these indices connect to the ground.
    fn grounded(&self, holds: impl Fn(usize) -> bool) -> Set {
        let (mut held, mut before) = (1, 0);
        while std::mem::replace(&mut before, held) != held {
            for (at, edge) in self.0.iter().enumerate() {
                held |= if edge.ends() & held != 0 && holds(at) { edge.ends() } else { 0 };
            }
        }
        held
    }

    /// For each player, her edges after any `cut`; and those of them that stand on her own alone, which she cannot lose.
    fn counts(&self, cut: Option<usize>) -> [[i32; 2]; 2] {
        let held = self.grounded(|at| Some(at) != cut);
        [0, 1].map(|colour| {
            let is_own = |at: usize| Some(at) != cut && self.0[at].2 == colour;
            [held, self.grounded(is_own)]
                .map(|held| (0..self.0.len()).filter(|&at| is_own(at) && self.0[at].ends() & held != 0).count() as i32)
        })
    }

    fn estimate(&self, cut: Option<usize>) -> i32 {
        let [left, right] = self.counts(cut).map(|[all, safe]| all + safe);
        (left - right) * ONE_MOVE / 2
    }

    /// Of equal parallel edges, only the first.
    fn cuts(&self, player: Player) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(move |&at| {
            usize::from(self.0[at].2) != player.opponent().index() && (at == 0 || self.0[at - 1] != self.0[at])
        })
    }

    fn cut(mut self, code: MoveCode) -> Self {
        self.0.remove(code as usize);
        let held = self.grounded(|_| true);
        self.0.retain(|edge| edge.ends() & held != 0);
        self
    }

    fn recoloured(&self) -> Self {
        Self::sorted(self.0.iter().map(|&Edge(a, b, colour)| Edge(a, b, colour ^ u8::from(colour != GREEN))).collect())
    }

    /// The pieces that meet only at the ground.
    fn pieces(&self) -> Vec<Self> {
        let mut graph = self.graph();
        graph.remove(&1);
        let on = |vertices: Set| Self(self.0.iter().copied().filter(|edge| edge.ends() & vertices != 0).collect());
        let loops = self.0.iter().filter(|edge| edge.1 == 0).map(|&edge| Self(vec![edge]));
        loops.chain(graph.components().map(on)).collect()
    }

    /// The edges at `vertex` but the one with index `stem`, each with its index and its other end.
    fn branches(&self, vertex: u8, stem: usize) -> impl Iterator<Item = (usize, u8)> {
        let at_vertex = move |&at: &usize| at != stem && (self.0[at].0 == vertex || self.0[at].1 == vertex);
        (0..self.0.len()).filter(at_vertex).map(move |at| (at, self.0[at].0 ^ self.0[at].1 ^ vertex))
    }

    /// The nim value, if all were green, of what a depth-first walk finds beyond `vertex`, and the least depth that it
    /// leads back to. An edge on a cycle is worth a loop (the fusion principle), and a bridge adds 1 to what it bears
    /// (the colon principle).
    fn nim_value(
        &self,
        vertex: u8,
        stem: usize,
        depth: u32,
        depths: &mut [u32; MAX_HACKENBUSH_VERTICES],
    ) -> (u32, u32) {
        depths[usize::from(vertex)] = depth;
        self.branches(vertex, stem).fold((0, depth), |(value, least), (at, other)| match depths[usize::from(other)] {
            0 => {
                let (above, back) = self.nim_value(other, at, depth + 1, depths);
                (value ^ if back > depth { above + 1 } else { above ^ 1 }, least.min(back))
            }
            seen => (value ^ u32::from(seen <= depth), least.min(seen)),
        })
    }

    /// The value of a blue and red tree. On a blue edge x is worth 1:x, which is (x + n) / 2^(n−1) for the least n ≥ 1
    /// that makes x + n more than 1 (Conway).
    fn number(&self, vertex: u8, stem: usize) -> Result<Dyadic> {
        self.branches(vertex, stem).try_fold(Dyadic::ZERO, |sum, (at, other)| {
            let signed = |x: Dyadic| if self.0[at].2 == 0 { x } else { -x };
            let borne = signed(self.number(other, at)?);
            let n = ((-borne).floor() + 2).max(1);
            let value = (1..n).try_fold(borne.checked_add(Dyadic::integer(n)?)?, |x, _| x.half())?;
            sum.checked_add(signed(value))
        })
    }

    fn exact(&self, mode: Mode) -> Option<Exact> {
        let greens = self.0.iter().filter(|edge| edge.2 == GREEN).count();
        if mode == Mode::Impartial || greens == self.0.len() {
            return Some(Exact::nimber(self.nim_value(0, usize::MAX, 1, &mut [0; MAX_HACKENBUSH_VERTICES]).0));
        }
        let is_tree = self.0.iter().fold(0, |all, edge| all | edge.ends()).count_ones() as usize == self.0.len() + 1;
        (greens == 0 && is_tree).then(|| self.number(0, usize::MAX).ok().map(Exact::number)).flatten()
    }

    /// One word for each edge, after renumbering. Each edge becomes a vertex of a graph without colours or parallel
    /// edges, as far as there is room; the edges beyond that have no say in the order.
    fn words(&self) -> Vec<u64> {
        let (mut graph, mut classes) = (self.graph(), [1, 0, 0, 0, 0]);
        classes[1] = graph.vertices & !1;
        for (edge, free) in self.0.iter().zip((!graph.vertices).cells()) {
            graph.add_edge(edge.0.into(), free);
            graph.add_edge(edge.1.into(), free);
            classes[2 + usize::from(edge.2)] |= 1 << free;
        }
        let mut place = [0; MAX_HACKENBUSH_VERTICES];
        Labels::of(&graph.rows, classes).order.iter().enumerate().for_each(|(new, &old)| place[usize::from(old)] = new);
        let renumbered = |edge: &Edge| Edge::new(place[usize::from(edge.0)], place[usize::from(edge.1)], edge.2.into());
        let edges = Self::sorted(self.0.iter().map(renumbered).collect()).0;
        edges.iter().map(|edge| u32::from_le_bytes([edge.0, edge.1, edge.2, 0]).into()).collect()
    }

    fn read(part: &[u64]) -> Self {
        Self(part.iter().map(|&word| Edge(word as u8, (word >> 8) as u8, (word >> 16) as u8)).collect())
    }

    fn add(&self, out: &mut Parts) -> Result<()> {
        out.work += self.0.len() * (8 + self.0.len() / 4);
        for mut piece in self.pieces() {
            if let Some(value) = (!out.mode().is_misere()).then(|| piece.exact(out.mode())).flatten() {
                out.add(value)?;
                continue;
            } else if out.mode().is_impartial() {
                // Anyone may cut any edge, so one player can have them all.
                piece.0.iter_mut().for_each(|edge| edge.2 = 0);
                out.push(&piece.words(), Sign::Plus, piece.0.len() as u32);
                continue;
            }
            let (least, sign) = Sign::of_lesser(piece.words(), piece.recoloured().words());
            out.push(&least, sign, piece.0.len() as u32);
        }
        Ok(())
    }
}

impl Position for Hackenbush {
    fn ruleset(&self) -> &str {
        "hackenbush"
    }

    fn text(&self) -> String {
        Vec::from_iter(self.0.iter().map(|edge| edge.text())).join(" ")
    }

    fn moves(&self, player: Player) -> Result<MoveCodes<'_>> {
        Ok(Box::new(self.cuts(player).map(|at| at as MoveCode)))
    }

    fn play(&self, _: Player, code: MoveCode) -> Result<SharedPosition> {
        Ok(Arc::new(self.clone().cut(code)))
    }

    fn move_text(&self, _: Player, code: MoveCode) -> String {
        self.0[code as usize].text().replace(':', "_")
    }

    fn negative(&self) -> Result<SharedPosition> {
        Ok(Arc::new(self.recoloured()))
    }

    /// Equal loops at the ground have one move between them, so they stay together.
    fn split(&self) -> Result<Option<Vec<SharedPosition>>> {
        let pieces = self.pieces();
        let joined = |run: &[Self]| Arc::new(Self(run.iter().flat_map(|piece| piece.0.clone()).collect())) as _;
        Ok(Some(pieces.chunk_by(|a, b| a.0 == b.0).map(joined).collect()))
    }

    fn parts(&self, out: &mut Parts) -> Result<()> {
        out.set_rules(RulesRef::Builtin(&Rules));
        self.add(out)
    }

    fn has_trees(&self) -> bool {
        true
    }
}

struct Rules;

impl PartRules for Rules {
    fn name(&self) -> &str {
        "hackenbush"
    }

    fn moves(&self, part: &[u64], player: Player, _: Mode, out: &mut Vec<Candidate>) -> Result<()> {
        let bush = Hackenbush::read(part);
        let before = bush.estimate(None);
        let hint = |at: usize| for_player(player, bush.estimate(Some(at)) - before);
        out.extend(bush.cuts(player).map(|at| Candidate { code: at as MoveCode, hint: hint(at) }));
        Ok(())
    }

    fn play(&self, part: &[u64], _: Player, code: MoveCode, out: &mut Parts) -> Result<()> {
        Hackenbush::read(part).cut(code).add(out)
    }

    /// She cuts her safe edges from the top down, and he has no more moves than there are edges that he may cut.
    fn appraise(&self, part: &[u64]) -> Appraisal {
        let bush = Hackenbush::read(part);
        let at_least = bush.counts(None).map(|[all, safe]| Some(i64::from(safe + all) - part.len() as i64));
        Appraisal { at_least, all_small: false, estimate: bush.estimate(None) }
    }

    fn flat(&self, part: &[u64], mover: Player, _: Mode, is_eager: bool) -> Option<Laid> {
        flat::of(part, mover, is_eager)
    }

    fn traits(&self) -> Traits {
        Traits { trusts_hints: true, ..Traits::PLAIN }
    }
}
