//! A graph as the search sees it. A part is its number of vertices; then the two sets of tints and each row, packed.

use std::cmp::Ordering;

use smallvec::SmallVec;

use super::copying::Mirror;
use super::labelling::{Labels, Order, image};
use super::{Extras, Graph, GraphGame, Set, members};
use crate::error::Result;
use crate::rules::flat::{Flat, Sketch};
use crate::rules::parts::{Appraisal, Candidate, Mode, ONE_MOVE, PartRules, Parts, Sign};
use crate::rules::ply::Ply;
use crate::rules::position::MoveCode;
use crate::value::{Exact, Player};

type Words = SmallVec<[u64; 12]>;

/// The bits of one set, so that none straddles two words unless it fills them.
fn width(vertices: usize) -> usize {
    vertices.next_power_of_two()
}

/// The normal form of one component, with these tints; and some of its symmetries.
fn words(graph: &Graph, component: Set, tints: [Set; 2], out: &mut Parts) -> (Words, Vec<Order>) {
    let [left, right] = tints.map(|tinted| tinted & component);
    let Labels { order, refinements, automorphisms } =
        Labels::of(&graph.rows, [left, right, component & !left & !right]);
    out.work += refinements * order.len() * (1 + order.len() / 16);
    let low = |count: u32| Set::MAX.unbounded_shr(Set::BITS - count);
    let tints = [low(left.count_ones()), low(right.count_ones()).unbounded_shl(left.count_ones())];
    let width = width(order.len());
    let mut words = Words::from_elem(0, 1 + ((order.len() + 2) * width).div_ceil(64));
    words[0] = order.len() as u64;
    for (index, set) in tints.into_iter().chain(image(&graph.rows, &order)).enumerate() {
        words[1 + index * width / 64] |= (set as u64) << (index * width % 64);
        if width > 64 {
            words[2 + 2 * index] = (set >> 64) as u64;
        }
    }
    (words, automorphisms)
}

pub(super) fn read(part: &[u64]) -> Graph {
    let (count, width) = (part[0] as usize, width(part[0] as usize));
    let vertices = Set::MAX >> (Set::BITS as usize - count);
    let set = |index: usize| {
        let high = if width > 64 { Set::from(part[2 + 2 * index]) << 64 } else { 0 };
        (high | Set::from(part[1 + index * width / 64] >> (index * width % 64))) & vertices
    };
    Graph { vertices, rows: (2..2 + count).map(set).collect(), tints: [set(0), set(1)] }
}

impl GraphGame {
    /// Adds the components of a graph. No move in one changes another.
    pub(super) fn add(&self, mut graph: Graph, out: &mut Parts) -> Result<()> {
        (self.prune)(&mut graph);
        let [left, right] = graph.tints;
        for component in graph.components() {
            let size = component.count_ones();
            if size == 1 && !out.mode().is_misere() {
                let is_open = self.open(&graph).map(|open| open & component != 0);
                out.add(match is_open {
                    [left, right] if left != right && out.mode() == Mode::Partisan => {
                        Exact::integer(i32::from(left) - i32::from(right))
                    }
                    _ => Exact::nimber(1),
                })?;
                continue;
            }
            let form = |tints, out: &mut Parts| words(&graph, component, tints, out).0;
            let is_copied = |symmetries: &[Order], out: &Parts| {
                let ([left, right], is_col) = (self.open(&graph), self.extras == Extras::Stones { repel_own: true });
                let mirrors = || Mirror::all(&graph.rows, component, symmetries, !is_col);
                let answers = |mirror: &Mirror| mirror.spoiled == 0 && mirror.answers(left & component, right);
                size % 2 == 0 && !out.mode().is_misere() && mirrors().iter().any(answers)
            };
            let (least, sign) = match (left & component).count_ones().cmp(&(right & component).count_ones()) {
                _ if (left | right) & component == 0 => match words(&graph, component, [0, 0], out) {
                    (_, symmetries) if is_copied(&symmetries, out) => continue,
                    (own, _) => (own, Sign::Both),
                },
                Ordering::Greater => (form([left, right], out), Sign::Plus),
                Ordering::Less => (form([right, left], out), Sign::Minus),
                Ordering::Equal => {
                    let (own, negative) = (form([left, right], out), form([right, left], out));
                    match own.cmp(&negative) {
                        Ordering::Less => (own, Sign::Plus),
                        Ordering::Equal if is_copied(&Labels::of(&graph.rows, [component]).automorphisms, out) => {
                            continue;
                        }
                        Ordering::Equal => (own, Sign::Both),
                        Ordering::Greater => (negative, Sign::Minus),
                    }
                }
            };
            out.push(&least, sign, size);
        }
        Ok(())
    }

    /// The vertices whose tints do not bar Left, and those that do not bar Right.
    pub(super) fn open(&self, graph: &Graph) -> [Set; 2] {
        let barred = usize::from(self.extras != Extras::Stones { repel_own: true });
        [0, 1].map(|side| graph.vertices & !graph.tints[side ^ barred])
    }
}

impl PartRules for GraphGame {
    fn name(&self) -> &str {
        self.name
    }

    fn moves(&self, part: &[u64], player: Player, mode: Mode, out: &mut Vec<Candidate>) -> Result<()> {
        if self.is_impartial() && mode.is_impartial() && player == Player::Right {
            return Ok(());
        }
        let (graph, mut moves) = (read(part), Vec::new());
        (self.moves)(&graph, player, &mut moves);
        // Exchanging two twins is an automorphism, so a move at the later one is needless unless it uses both.
        let traits = |vertex: usize| [graph.tints[0], graph.tints[1], graph.rows[vertex]].map(|set| set >> vertex & 1);
        let follows_twin =
            |&b: &usize| (graph.rows[b - 1] ^ graph.rows[b]) & !(3 << (b - 1)) == 0 && traits(b - 1) == traits(b);
        let later = members(graph.vertices & !1).filter(follows_twin).fold(0, |set: Set, vertex| set | 1 << vertex);
        out.extend(moves.into_iter().filter(|candidate| {
            let Ply { from, to, .. } = candidate.code.into();
            later >> from & 1 == 0 && (later >> to & 1 == 0 || to == from + 1)
        }));
        Ok(())
    }

    fn play(&self, part: &[u64], player: Player, code: MoveCode, out: &mut Parts) -> Result<()> {
        let mut graph = read(part);
        (self.play)(&mut graph, player, code.into());
        self.add(graph, out)
    }

    fn flat(&self, part: &[u64], mover: Player, mode: Mode, is_eager: bool) -> Option<(Box<dyn Flat>, Sketch)> {
        self.fixed(part, mover, mode, is_eager)
    }

    /// A player has no more moves than there are vertices open to her.
    fn appraise(&self, part: &[u64]) -> Appraisal {
        let [left, right] = self.open(&read(part)).map(|open| open.count_ones() as i32);
        let at_least = [right, left].map(|most| Some(-i64::from(most)));
        Appraisal { at_least, all_small: self.is_impartial(), estimate: (left - right) * ONE_MOVE / 2 }
    }
}
