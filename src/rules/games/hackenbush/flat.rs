//! A bush for the in-place search. The first plane of a sketch holds its edges.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::Hackenbush;
use crate::error::Result;
use crate::rules::flat::{Flat, Sketch};
use crate::rules::graph::{Bits, Set};
use crate::rules::parts::{Mode, Parts};
use crate::rules::rated::{PASS, Rated};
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
    bytes: Vec<u8>,
    is_misere: bool,
}

pub(super) fn of(part: &[u64], mover: Player, mode: Mode, is_eager: bool) -> Option<(Box<dyn Flat>, Sketch)> {
    if part.len() > Set::BITS as usize || part.len() < LEAST_EDGES && !is_eager {
        return None;
    }
    let bush = Hackenbush::read(part);
    let at = |vertices: Set| Set::of((0..part.len()).filter(|&at| bush.0[at].ends() & vertices != 0));
    let own = [0, 1].map(|colour| Set::of((0..part.len()).filter(|&at| bush.0[at].2 == colour)));
    let (touching, roots) = (bush.0.iter().map(|edge| at(edge.ends() & !1)).collect(), at(1));
    let bytes = Vec::from_iter(part.iter().flat_map(|word| word.to_le_bytes()).chain(*b"hackenbush"));
    Some((
        Box::new(Fixed { bush, touching, roots, own, bytes, is_misere: mode.is_misere() }),
        Sketch::new([Set::low(part.len()), 0, 0], mover),
    ))
}

impl Fixed {
    /// The `edges` that they connect to `start`.
    #[inline(always)]
    fn flood(&self, start: Set, edges: Set) -> Set {
        let (mut reached, mut front) = (0, start & edges);
        while front != 0 {
            reached |= front;
            front = front.cells().fold(0, |near, edge| near | self.touching[edge]) & edges & !reached;
        }
        reached
    }

    #[inline(always)]
    fn after(&self, position: &Sketch, code: u32) -> Set {
        if code == PASS { position.planes[0] } else { self.flood(self.roots, position.planes[0] & !(1 << code)) }
    }

    /// The edges that she may cut, and in normal play those that stand on her own alone.
    #[inline(always)]
    fn counts(&self, edges: Set, player: Player) -> [i32; 2] {
        let safe = if self.is_misere { 0 } else { self.flood(self.roots, edges & self.own[player.index()]) };
        [(edges & !self.own[player.opponent().index()]).score(), safe.score()]
    }
}

impl Flat for Fixed {
    fn seed(&self, is_misere: bool) -> u64 {
        xxh3_64_with_seed(&self.bytes, is_misere.into())
    }

    #[inline(always)]
    fn moves(&mut self, position: &Sketch, out: &mut Vec<Rated>) {
        let edges = position.planes[0] & !self.own[position.mover.opponent().index()];
        out.extend(edges.cells().map(|edge| Rated::new(0, edge as u32)));
    }

    /// A safe edge counts twice.
    #[inline(always)]
    fn mobility(&mut self, position: &Sketch, code: u32) -> [i32; 2] {
        let edges = self.after(position, code);
        [position.mover.opponent(), position.mover].map(|player| self.counts(edges, player).iter().sum())
    }

    fn play(&self, position: &Sketch, code: u32, after: &mut Sketch) -> Set {
        let edges = self.after(position, code);
        *after = Sketch::new([edges, 0, 0], position.mover.opponent());
        self.touching.get(code as usize).map_or(0, |near| near & edges)
    }

    fn piece(&self, position: &Sketch, cell: Set, _: u32) -> Set {
        self.flood(cell, position.planes[0])
    }

    /// He cuts his safe edges from the top down.
    fn is_lost(&self, &Sketch { planes: [edges, ..], mover, .. }: &Sketch, needed: i32) -> bool {
        self.counts(edges, mover.opponent())[1] - self.counts(edges, mover)[0] >= needed
    }

    fn write(&self, _: &Sketch, cells: Set, out: &mut Parts) -> Result<()> {
        Hackenbush(cells.cells().map(|at| self.bush.0[at]).collect()).add(out)
    }
}
