//! Games on a graph that stays fixed. The planes of a sketch are the vertices in play, those open to Left, and
//! those open to Right. Node Kayles is Col for Left alone, and Arc Kayles has only the first plane.

use super::copying::Mirror;
use super::labelling::Labels;
use super::{Extras, Graph, GraphGame, Set};
use crate::error::Result;
use crate::rules::flat::{Flat, Laid, Sketch};
use crate::rules::grid::Bits;
use crate::rules::mobility::Intake;
use crate::rules::parts::Parts;
use crate::rules::ply::Ply;
use crate::rules::rated::PASS;
use crate::value::Player;

/// A smaller graph recurs, and is better learned.
const LEAST_VERTICES: u64 = 14;

struct Fixed {
    game: GraphGame,
    graph: Graph,
    /// Whether a stone closes its neighbours to its owner, or else to her opponent.
    repels_own: bool,
    mirrors: Vec<Mirror<Set>>,
}

impl GraphGame {
    pub(super) fn fixed(&self, part: &[u64], mover: Player, is_eager: bool) -> Option<Laid> {
        let fits = (is_eager || part[0] >= LEAST_VERTICES) && part[0] <= Set::BITS.into();
        let graph: Graph = fits.then(|| super::parts::read(part))?;
        let (vertices, repels_own) = (graph.vertices, self.extras != Extras::Stones { repel_own: false });
        let mut fixed = Fixed { game: *self, graph, repels_own, mirrors: Vec::new() };
        Some(match self.extras {
            Extras::None => Laid::new(fixed, Sketch::new([vertices, vertices, 0], mover), self.name, part),
            Extras::Loops => Laid::new(Arcs(fixed), Sketch::new([vertices, 0, 0], mover), self.name, part),
            Extras::Stones { .. } => {
                let (labels, [left, right]) = (Labels::of(&fixed.graph.rows, [vertices]), self.open(&fixed.graph));
                fixed.mirrors = Mirror::all(&fixed.graph.rows, &vertices, &labels.automorphisms, !repels_own);
                Laid::new(fixed, Sketch::new([vertices, left, right], mover), self.name, part)
            }
        })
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
    fn survey(&mut self, position: &Sketch, out: &mut Intake) -> bool {
        out.add_all(position.planes[1 + position.mover.index()].cells().map(|vertex| vertex as u32), |code| {
            let [hers, his] = self.after(position, code);
            Some([his.score(), hers.score()])
        })
    }

    fn play(&self, position: &Sketch, code: u32, after: &mut Sketch) -> Set {
        let [hers, his] = self.after(position, code);
        let [left, right] = if position.mover == Player::Left { [hers, his] } else { [his, hers] };
        *after = Sketch::new([left | right, left, right], position.mover.opponent());
        let changed = (left ^ position.planes[1]) | (right ^ position.planes[2]);
        (changed | self.graph.around(&changed)) & (left | right)
    }

    /// An edge matters while a stone at one end would close the other to somebody.
    fn piece(&self, position: &Sketch, cell: Set, most: u32) -> Set {
        let ([_, left, right, _], mut piece, mut open) = (position.planes, cell, cell);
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
        let [_, left, right, _] = position.planes;
        let tints = if self.repels_own { [!left, !right] } else { [!right, !left] };
        let mut graph = Graph { tints: if self.game.is_impartial() { [0; 2] } else { tints }, ..self.graph.clone() };
        graph.remove(&!cells);
        self.game.add(graph, out)
    }
}

/// A move takes the two ends of an edge.
struct Arcs(Fixed);

impl Flat for Arcs {
    fn survey(&mut self, &Sketch { planes: [vertices, ..], mover, .. }: &Sketch, out: &mut Intake) -> bool {
        if mover == Player::Right {
            return false;
        }
        let near = |end: usize| self.0.graph.rows[end] & vertices;
        let edges: i32 = vertices.cells().map(|a| (near(a) & Set::low(a + 1)).score()).sum();
        vertices.cells().any(|a| {
            let left = |b: usize| edges - near(a).score() - if a == b { 0 } else { near(b).score() - 1 };
            (near(a) & Set::low(a + 1)).cells().any(|b| out.add(Ply::new(a, b).to_bytes(), [left(b), 0]))
        }) || out.pass().is_some_and(|pass| out.add(pass, [edges, 0]))
    }

    fn play(&self, position: &Sketch, code: u32, after: &mut Sketch) -> Set {
        let (Ply { from, to, .. }, graph) = (Ply::from_bytes(code), &self.0.graph);
        let taken = if code == PASS { 0 } else { Set::of([from, to]) };
        let (vertices, near) = (position.planes[0] & !taken, graph.around(&taken) & position.planes[0] & !taken);
        let alone = Set::of(near.cells().filter(|&vertex| graph.rows[vertex] & vertices == 0));
        *after = Sketch::new([vertices & !alone, 0, 0], position.mover.opponent());
        near & !alone
    }

    fn piece(&self, position: &Sketch, cell: Set, most: u32) -> Set {
        self.0.piece(&Sketch::new([position.planes[0]; 3], position.mover), cell, most)
    }

    fn write(&self, position: &Sketch, cells: Set, out: &mut Parts) -> Result<()> {
        self.0.write(position, cells, out)
    }
}
