//! The rules of a plain game on a ground that stays fixed during a search, such as a board or a graph.
//!
//! The kernel is compiled once for all these games, and calls each a few times for a node.

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::mobility::Intake;
use super::parts::Parts;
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

/// A part on its ground.
pub(crate) struct Laid {
    pub rules: Box<dyn Flat>,
    pub sketch: Sketch,
    /// Equal for two grounds only if equal sketches mean the same on both.
    pub seed: u64,
}

impl Laid {
    /// On a ground that a game's `name` and some `words` tell from any other.
    pub fn new(rules: impl Flat + 'static, sketch: Sketch, name: &str, words: &[u64]) -> Self {
        let bytes = Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes()));
        Self { rules: Box::new(rules), sketch, seed: xxh3_64_with_seed(&bytes, xxh3_64(name.as_bytes())) }
    }
}

pub(crate) trait Flat {
    /// Lists her moves, with codes of up to 30 bits, and last any pass. Stops with true at one that is seen to win. In an
    /// impartial game Right may have none.
    fn survey(&mut self, position: &Sketch, out: &mut Intake) -> bool;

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
}
