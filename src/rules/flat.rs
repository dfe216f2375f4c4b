//! The rules of a plain game on a ground that stays fixed during a search, such as a board or a graph.
//!
//! The kernel is compiled once for all these games, and calls each a few times for a node.

use super::parts::Parts;
use super::rated::{PASS, Rated};
use crate::error::Result;
use crate::value::Player;

/// What it is worth to her that he has one move fewer, and that she has one more. His count more, since each must be
/// refuted. In misère play hers count for nothing.
const MOBILITY: [i32; 2] = [64, 32];

/// A position, as sets of up to 128 cells, with a player to move: "she".
#[derive(Clone, Copy)]
pub(crate) struct Sketch {
    /// The first holds every cell that matters, and the others are subsets of it.
    pub planes: [u128; 3],
    /// Whatever else the position holds. It falls into pieces only while this is 0.
    pub tag: u64,
    pub mover: Player,
}

impl Default for Sketch {
    fn default() -> Self {
        Self { planes: [0; 3], tag: 0, mover: Player::Left }
    }
}

pub(crate) trait Flat {
    /// Equal for two grounds of one game only if equal sketches mean the same on both.
    fn seed(&self) -> u64;

    fn is_misere(&self) -> bool;

    /// Appends her moves, each with a rating of 0.
    fn moves(&mut self, position: &Sketch, out: &mut Vec<Rated>);

    /// About how many moves he and she have after a move or a pass. It is 0 only for none.
    fn mobility(&mut self, position: &Sketch, code: u32) -> [i32; 2];

    /// Makes a move or passes, and drops the cells that no longer matter. Returns some cells, at least one in each piece
    /// that has changed.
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

    /// Appends her rated moves, and last a pass if that is given. Stops at one that leaves him no move, if that
    /// `suffices` for a move, or for the pass; and returns it.
    fn survey(&mut self, position: &Sketch, suffices: bool, pass: Option<bool>, out: &mut Vec<Rated>) -> Option<u32> {
        let (first, own_weight) = (out.len(), if self.is_misere() { 0 } else { MOBILITY[1] });
        self.moves(position, out);
        out.extend(pass.map(|_| Rated::new(0, PASS)));
        for option in &mut out[first..] {
            let [his, hers] = self.mobility(position, option.code());
            if his == 0 && if option.code() == PASS { pass == Some(true) } else { suffices } {
                return Some(option.code());
            }
            option.raise(own_weight * hers - MOBILITY[0] * his);
        }
        None
    }
}
