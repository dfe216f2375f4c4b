//! The rules of a plain game on a ground that stays fixed during a search, such as a board or a graph.
//!
//! The kernel is compiled once for all these games, and calls each a few times for a node.

use super::mobility::Scales;
use super::parts::Parts;
use super::rated::{PASS, Rated};
use crate::error::Result;
use crate::value::Player;

/// A position, as sets of up to 128 cells, with a player to move: "she".
#[derive(Clone, Copy)]
pub(crate) struct Sketch {
    /// The first holds every cell that matters, and the others are subsets of it.
    pub planes: [u128; 4],
    /// Whatever else the position holds.
    pub tag: u64,
    pub mover: Player,
    /// Whether there are at most 64 cells, and the high words are four further planes. Otherwise the last plane is empty.
    pub is_paired: bool,
}

impl Default for Sketch {
    fn default() -> Self {
        Self::new([0; 3], Player::Left)
    }
}

impl Sketch {
    #[inline(always)]
    pub fn new([cells, a, b]: [u128; 3], mover: Player) -> Self {
        Self { planes: [cells, a, b, 0], tag: 0, mover, is_paired: false }
    }

    #[inline(always)]
    pub fn cells(&self) -> u128 {
        if self.is_paired { (self.planes[0] as u64).into() } else { self.planes[0] }
    }

    /// The planes on these cells alone.
    #[inline(always)]
    pub fn within(&self, cells: u128) -> [u128; 4] {
        let cells = if self.is_paired { u128::from(cells as u64) | cells << 64 } else { cells };
        self.planes.map(|plane| plane & cells)
    }
}

pub(crate) trait Flat {
    /// Equal for two grounds of one game only if equal sketches mean the same on both.
    fn seed(&self, is_misere: bool) -> u64;

    /// Appends her moves, each with a rating of 0 and a code of up to 30 bits. In an impartial game Right may have none.
    fn moves(&mut self, position: &Sketch, out: &mut Vec<Rated>);

    /// About how many moves he and she have after a move or a pass. It is 0 only for none.
    fn mobility(&mut self, position: &Sketch, code: u32) -> [i32; 2];

    /// Makes a move or passes, and drops the cells that no longer matter. Returns some cells, at least one in each piece
    /// that has changed; or none, if the pieces share something.
    fn play(&self, position: &Sketch, code: u32, after: &mut Sketch) -> u128;

    /// The piece of a cell, or else over `most` of its cells. No move in one piece changes another.
    fn piece(&self, position: &Sketch, cell: u128, most: u32) -> u128;

    /// How far the numbers of these cells may be lowered, with the same game on them.
    fn offset(&self, _cells: u128) -> u32 {
        0
    }

    /// Whether the position is proved to be worth at least `needed` free moves to him.
    fn is_lost(&self, _position: &Sketch, _needed: i32) -> bool {
        false
    }

    /// Adds the position on these `cells`, which are whole pieces, to `out`.
    fn write(&self, position: &Sketch, cells: u128, out: &mut Parts) -> Result<()>;

    /// Appends her rated moves, and last any pass. Stops with true at one that is seen to win.
    fn survey(&mut self, position: &Sketch, scales: &Scales, has_pass: bool, out: &mut Vec<Rated>) -> bool {
        let first = out.len();
        self.moves(position, out);
        out.extend(has_pass.then(|| Rated::new(0, PASS)));
        out[first..].iter_mut().any(|option| scales.rate(option, self.mobility(position, option.code())))
    }
}
