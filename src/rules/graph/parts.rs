//! A graph as the search sees it. A part is its number of vertices; then the two sets of tints and each row, packed.

use smallvec::SmallVec;

use super::copying::Mirror;
use super::labelling::{Labels, Order, image};
use super::{Bits, Extras, Graph, GraphGame, Set, Vertices, Wide};
use crate::error::Result;
use crate::rules::flat::Laid;
use crate::rules::parts::{Appraisal, Candidate, Mode, ONE_MOVE, PartRules, Parts, Sign};
use crate::rules::ply::Ply;
use crate::rules::position::MoveCode;
use crate::value::{Exact, Player};

type Words = SmallVec<[u64; 12]>;

/// The bits of one set, so that none straddles two words unless it fills them.
fn width(vertices: usize) -> usize {
    vertices.next_power_of_two().min(vertices.next_multiple_of(64))
}

/// The normal form of one component, with these tints; and some of its symmetries.
fn words<B: Bits>(graph: &Graph<B>, component: &B, [left, right]: [&B; 2], out: &mut Parts) -> (Words, Vec<Order>) {
    let classes = [left.and(component), right.and(component), component.minus(left).minus(right)];
    let [lefts, rights, _] = classes.each_ref().map(|class| class.count() as usize);
    let Labels { order, refinements, automorphisms } = Labels::of(&graph.rows, classes);
    out.work += refinements * order.len() * (1 + order.len() / 16);
    let width = width(order.len());
    let mut words = Words::from_elem(0, 1 + ((order.len() + 2) * width).div_ceil(64));
    words[0] = order.len() as u64;
    for (index, set) in
        [B::low(lefts), B::low(rights).up(lefts)].into_iter().chain(image(&graph.rows, &order)).enumerate()
    {
        (0..width)
            .step_by(64)
            .for_each(|at| words[1 + (index * width + at) / 64] |= set.word(at) << (index * width % 64));
    }
    (words, automorphisms)
}

pub(super) fn read<B: Bits>(part: &[u64]) -> Graph<B> {
    let (count, width) = (part[0] as usize, width(part[0] as usize));
    let vertices = B::low(count);
    let set = |index: usize| {
        let mut set = B::EMPTY;
        (0..width)
            .step_by(64)
            .for_each(|at| set.insert_word(at, part[1 + (index * width + at) / 64] >> (index * width % 64)));
        set.and(&vertices)
    };
    Graph { rows: (2..2 + count).map(set).collect(), tints: [set(0), set(1)], vertices }
}

/// Evaluates `$body` with a part as a `$graph` of the width that holds it.
macro_rules! with_graph {
    ($part:expr, $graph:ident => $body:expr) => {
        if $part[0] <= Set::BITS.into() {
            let $graph = read::<Set>($part);
            $body
        } else {
            let $graph = read::<Wide>($part);
            $body
        }
    };
}

impl GraphGame {
    /// Adds the components of a graph. No move in one changes another.
    pub(super) fn add<B: Vertices>(&self, mut graph: Graph<B>, out: &mut Parts) -> Result<()> {
        (B::steps(self).prune)(&mut graph);
        graph.components().try_for_each(|component| match B::WIDE && component.count() <= Set::BITS {
            true => self.add_component(&graph.closed_up(&component), &Set::low(component.count() as usize), out),
            false => self.add_component(&graph, &component, out),
        })
    }

    fn add_component<B: Bits>(&self, graph: &Graph<B>, component: &B, out: &mut Parts) -> Result<()> {
        let ([left, right], size) = (&graph.tints, component.count());
        if size == 1 && !out.mode().is_misere() {
            return out.add(match self.open(graph).map(|open| open.meets(component)) {
                [left, right] if left != right && out.mode() == Mode::Partisan => {
                    Exact::integer(i32::from(left) - i32::from(right))
                }
                _ => Exact::nimber(1),
            });
        }
        let form = |tints, out: &mut Parts| words(graph, component, tints, out).0;
        let is_copied = |symmetries: &[Order], out: &Parts| {
            let ([left, right], is_col) = (self.open(graph), self.extras == Extras::Stones { repel_own: true });
            let mirrors = || Mirror::all(&graph.rows, component, symmetries, !is_col);
            let answers =
                |mirror: &Mirror<B>| mirror.spoiled.is_empty() && mirror.answers(&left.and(component), &right);
            size % 2 == 0 && !out.mode().is_misere() && mirrors().iter().any(answers)
        };
        let (least, sign) = match [left, right].map(|tinted| tinted.and(component).count()) {
            [0, 0] => match words(graph, component, [left, right], out) {
                (_, symmetries) if is_copied(&symmetries, out) => return Ok(()),
                (own, _) => (own, Sign::Both),
            },
            [lefts, rights] if lefts > rights => (form([left, right], out), Sign::Plus),
            [lefts, rights] if lefts < rights => (form([right, left], out), Sign::Minus),
            _ => {
                let (least, sign) = Sign::of_lesser(form([left, right], out), form([right, left], out));
                if sign == Sign::Both && is_copied(&Labels::of(&graph.rows, [component.clone()]).automorphisms, out) {
                    return Ok(());
                }
                (least, sign)
            }
        };
        out.push(&least, sign, size);
        Ok(())
    }

    /// The vertices whose tints do not bar Left, and those that do not bar Right.
    pub(super) fn open<B: Bits>(&self, graph: &Graph<B>) -> [B; 2] {
        let barred = usize::from(self.extras != Extras::Stones { repel_own: true });
        [0, 1].map(|side| graph.vertices.minus(&graph.tints[side ^ barred]))
    }

    /// Exchanging two twins is an automorphism, so a move at the later one is needless unless it uses both.
    fn needful_moves<B: Vertices>(&self, graph: &Graph<B>, player: Player, out: &mut Vec<Candidate>) {
        let mut moves = Vec::new();
        (B::steps(self).moves)(graph, player, &mut moves);
        let traits = |vertex: usize| [&graph.tints[0], &graph.tints[1], &graph.rows[vertex]].map(|set| set.has(vertex));
        let others = |vertex: usize, b: usize| graph.rows[vertex].minus(&B::of([b - 1, b]));
        let later =
            B::of((1..graph.rows.len()).filter(|&b| others(b - 1, b) == others(b, b) && traits(b - 1) == traits(b)));
        // The last vertices have the most neighbours, so their moves leave the smallest parts, which are likeliest known.
        if self.is_impartial() {
            moves.reverse();
        }
        out.extend(moves.into_iter().filter(|candidate| {
            let Ply { from, to, .. } = candidate.code.into();
            !later.has(from) && (!later.has(to) || to == from + 1)
        }));
    }

    fn add_after<B: Vertices>(
        &self,
        mut graph: Graph<B>,
        player: Player,
        code: MoveCode,
        out: &mut Parts,
    ) -> Result<()> {
        (B::steps(self).play)(&mut graph, player, code.into());
        self.add(graph, out)
    }
}

impl PartRules for GraphGame {
    fn name(&self) -> &str {
        self.name
    }

    fn moves(&self, part: &[u64], player: Player, mode: Mode, out: &mut Vec<Candidate>) -> Result<()> {
        if !(self.is_impartial() && mode.is_impartial() && player == Player::Right) {
            with_graph!(part, graph => self.needful_moves(&graph, player, out));
        }
        Ok(())
    }

    fn play(&self, part: &[u64], player: Player, code: MoveCode, out: &mut Parts) -> Result<()> {
        with_graph!(part, graph => self.add_after(graph, player, code, out))
    }

    fn flat(&self, part: &[u64], mover: Player, mode: Mode, is_eager: bool) -> Option<Laid> {
        (mode.is_impartial() || !self.is_impartial()).then(|| self.fixed(part, mover, is_eager))?
    }

    /// A player has no more moves than there are vertices open to her.
    fn appraise(&self, part: &[u64]) -> Appraisal {
        let [left, right] = with_graph!(part, graph => self.open(&graph).map(|open| open.score()));
        let at_least = [right, left].map(|most| Some(-i64::from(most)));
        Appraisal { at_least, all_small: self.is_impartial(), estimate: (left - right) * ONE_MOVE / 2 }
    }
}
