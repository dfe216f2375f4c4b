//! A bush for the in-place search. The first plane of a sketch holds its edges.

use super::Hackenbush;
use crate::error::Result;
use crate::rules::flat::{Flat, Laid, Sketch};
use crate::rules::graph::{Bits, Set};
use crate::rules::mobility::Intake;
use crate::rules::parts::{Mode, Parts};
use crate::value::Player;

/// A smaller bush recurs, and is better learned.
const LEAST_EDGES: usize = 14;

struct Fixed {
    bush: Hackenbush,
    /// For each edge, those that it meets above the ground.
    touching: Vec<Set>,
    roots: Set,
    /// The blue edges and the red ones.
    own: [Set; 2],
}

pub(super) fn of(part: &[u64], mover: Player, is_eager: bool) -> Option<Laid> {
    if part.len() > Set::BITS as usize || part.len() < LEAST_EDGES && !is_eager {
        return None;
    }
    let bush = Hackenbush::read(part);
    let at = |vertices: Set| Set::of((0..part.len()).filter(|&at| bush.0[at].ends() & vertices != 0));
    let own = [0, 1].map(|colour| Set::of((0..part.len()).filter(|&at| bush.0[at].2 == colour)));
    let (touching, roots) = (bush.0.iter().map(|edge| at(edge.ends() & !1)).collect(), at(1));
    let sketch = Sketch::new([Set::low(part.len()), 0, 0], mover);
    Some(Laid::new(Fixed { bush, touching, roots, own }, sketch, "hackenbush", part))
}

impl Fixed {
    /// The `edges` that they connect to `start`, or else over `most` of those.
    #[inline(always)]
    fn flood(&self, start: Set, edges: Set, most: u32) -> Set {
        let (mut reached, mut front) = (start & edges, start & edges);
        while front != 0 && (most >= Set::BITS || reached.count() <= most) {
            front = front.cells().fold(0, |near, edge| near | self.touching[edge]) & edges & !reached;
            reached |= front;
        }
        reached
    }

    #[inline(always)]
    fn after(&self, position: &Sketch, code: u32) -> Set {
        self.flood(self.roots, position.planes[0] & !Set::unbounded_shl(1, code), Set::BITS)
    }

    #[inline(always)]
    fn cuts(&self, edges: Set, player: Player) -> Set {
        edges & !self.own[player.opponent().index()]
    }

    /// The edges that stand on her own alone. She is sure of them all, as she cuts from the top down.
    #[inline(always)]
    fn safe(&self, edges: Set, player: Player) -> i32 {
        self.flood(self.roots, edges & self.own[player.index()], Set::BITS).score()
    }
}

impl Flat for Fixed {
    /// In normal play a safe edge counts twice. In misère play she wants to be rid of her roots, above all her own.
    fn survey(&mut self, position @ &Sketch { mover, .. }: &Sketch, out: &mut Intake) -> bool {
        let (mode, stakes) = (out.scales.mode, out.stakes);
        out.add_all(self.cuts(position.planes[0], mover).cells().map(|edge| edge as u32), |code| {
            let edges = self.after(position, code);
            let cuts = |player| self.cuts(edges, player).score();
            if mode.is_misere() {
                let root = self.roots & Set::unbounded_shl(1, code);
                let factor = 4 - root.score() - (root & self.own[mover.index()]).score();
                return Some([mover.opponent(), mover].map(|player| cuts(player) * factor));
            }
            let (his, safe) = (cuts(mover.opponent()), self.safe(edges, mover));
            let wins = mode == Mode::Partisan && safe - his >= stakes.after(code);
            (!wins).then(|| [his + self.safe(edges, mover.opponent()), cuts(mover) + safe])
        })
    }

    fn play(&self, position: &Sketch, code: u32, after: &mut Sketch) -> Set {
        let edges = self.after(position, code);
        *after = Sketch::new([edges, 0, 0], position.mover.opponent());
        self.touching.get(code as usize).map_or(0, |near| near & edges)
    }

    fn piece(&self, position: &Sketch, cell: Set, most: u32) -> Set {
        self.flood(cell, position.planes[0], most)
    }

    fn write(&self, _: &Sketch, cells: Set, out: &mut Parts) -> Result<()> {
        Hackenbush(cells.cells().map(|at| self.bush.0[at]).collect()).add(out)
    }
}
