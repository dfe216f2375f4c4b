//! Games of stones on a graph that stays fixed. The planes of a sketch are the vertices in play, those open to Left, and
//! those open to Right.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::copying::Mirror;
use super::labelling::Labels;
use super::{Extras, Graph, GraphGame, Set};
use crate::error::Result;
use crate::rules::flat::{Flat, Sketch};
use crate::rules::grid::Bits;
use crate::rules::parts::{Mode, Parts};
use crate::rules::rated::{PASS, Rated};
use crate::value::Player;

/// A smaller graph recurs, and is better learned.
const LEAST_VERTICES: u64 = 14;

struct Fixed {
    game: GraphGame,
    graph: Graph,
    /// Whether a stone closes its neighbours to its owner, or else to her opponent.
    repels_own: bool,
    mirrors: Vec<Mirror<Set>>,
    seed: u64,
    mode: Mode,
}

impl GraphGame {
    pub(super) fn fixed(
        &self,
        part: &[u64],
        mover: Player,
        mode: Mode,
        is_eager: bool,
    ) -> Option<(Box<dyn Flat>, Sketch)> {
        let Extras::Stones { repel_own } = self.extras else { return None };
        let fits = !mode.is_impartial() && (is_eager || part[0] >= LEAST_VERTICES) && part[0] <= Set::BITS.into();
        let graph: Graph = fits.then(|| super::parts::read(part))?;
        let (labels, [left, right]) = (Labels::of(&graph.rows, [graph.vertices]), self.open(&graph));
        let mirrors = Mirror::all(&graph.rows, &graph.vertices, &labels.automorphisms, !repel_own);
        let bytes = Vec::from_iter(part.iter().flat_map(|word| word.to_le_bytes()).chain(self.name.bytes()));
        let seed = xxh3_64_with_seed(&[&bytes[..], &[mode.is_misere().into()]].concat(), 0);
        let sketch = Sketch { planes: [graph.vertices, left, right], tag: 0, mover };
        Some((Box::new(Fixed { game: *self, graph, repels_own: repel_own, mirrors, seed, mode }), sketch))
    }
}

impl Fixed {
    /// The vertices that are open to her and to him after a move.
    #[inline(always)]
    fn after(&self, position: &Sketch, code: u32) -> [Set; 2] {
        let open = [position.mover, position.mover.opponent()].map(|player| position.planes[1 + player.index()]);
        if code == PASS {
            return open;
        }
        let (taken, near) = (1 << (code % Set::BITS), self.graph.rows[code as usize]);
        let [own, other] = if self.repels_own { [taken | near, taken] } else { [taken, taken | near] };
        [open[0] & !own, open[1] & !other]
    }
}

impl Flat for Fixed {
    fn seed(&self) -> u64 {
        self.seed
    }

    fn is_misere(&self) -> bool {
        self.mode.is_misere()
    }

    #[inline(always)]
    fn moves(&mut self, position: &Sketch, out: &mut Vec<Rated>) {
        out.extend(position.planes[1 + position.mover.index()].cells().map(|vertex| Rated::new(0, vertex as u32)));
    }

    #[inline(always)]
    fn mobility(&mut self, position: &Sketch, code: u32) -> [i32; 2] {
        let [hers, his] = self.after(position, code);
        [his.score(), hers.score()]
    }

    fn play(&self, position: &Sketch, code: u32, after: &mut Sketch) -> Set {
        let [hers, his] = self.after(position, code);
        let [left, right] = if position.mover == Player::Left { [hers, his] } else { [his, hers] };
        *after = Sketch { planes: [left | right, left, right], tag: 0, mover: position.mover.opponent() };
        let changed = (left ^ position.planes[1]) | (right ^ position.planes[2]);
        (changed | self.graph.around(&changed)) & (left | right)
    }

    /// An edge matters while a stone at one end would close the other to somebody.
    fn piece(&self, position: &Sketch, cell: Set, most: u32) -> Set {
        let ([_, left, right], mut piece, mut open) = (position.planes, cell, cell);
        let closed_by = if self.repels_own { [left, right] } else { [right, left] };
        while open != 0 && piece.count() <= most {
            let vertex = open.first();
            let matters = |set: Set, closed: Set| if set.has(vertex) { closed } else { 0 };
            let new = self.graph.rows[vertex] & (matters(left, closed_by[0]) | matters(right, closed_by[1])) & !piece;
            (piece, open) = (piece | new, open & (open - 1) | new);
        }
        piece
    }

    /// She has no more moves than open vertices, and none more than he has if he can copy hers.
    fn is_lost(&self, position: &Sketch, needed: i32) -> bool {
        let [hers, his] = self.after(position, PASS);
        needed <= 0 && (hers.score() <= -needed || self.mirrors.iter().any(|mirror| mirror.answers(&hers, &his)))
    }

    fn write(&self, position: &Sketch, cells: Set, out: &mut Parts) -> Result<()> {
        let [_, left, right] = position.planes;
        let mut graph =
            Graph { tints: if self.repels_own { [!left, !right] } else { [!right, !left] }, ..self.graph.clone() };
        graph.remove(&!cells);
        self.game.add(graph, out)
    }
}
