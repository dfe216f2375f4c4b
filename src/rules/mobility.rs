//! The order of a plain game's moves, from how many moves each leaves to the two players.

use super::parts::Mode;
use super::rated::{PASS, Rated};

/// A weight of 1.
const UNIT: i32 = 1 << 16;

/// What her own moves may count for, against his.
const MOST_WEIGHT: i32 = 3 * UNIT / 4;

/// Of a count plus 1, in 256ths of a doubling. A float's bits are a piecewise linear logarithm, the same on every machine.
#[inline(always)]
pub(crate) fn logarithm(count: i32) -> i32 {
    (((count + 1) as f32).to_bits() >> 15) as i32 - (127 << 8)
}

/// Fewer moves for him are always better, since each must be refuted. What her own are worth depends on the game, so the
/// search finds that out.
#[derive(Clone, Copy)]
pub(crate) struct Scales {
    pub mode: Mode,
    own_weight: i32,
    /// Whether a move, and whether a pass, wins if it leaves him no move on the board.
    pub suffices: [bool; 2],
}

impl Scales {
    pub fn new(mode: Mode) -> Self {
        Self { mode, own_weight: if mode.is_misere() { -UNIT / 4 } else { UNIT / 2 }, suffices: [false; 2] }
    }

    /// Rates an option by the moves that it leaves, and says whether it is seen to win.
    #[inline(always)]
    pub fn rate(&self, option: &mut Rated, [his, hers]: [i32; 2]) -> bool {
        let [his, hers] = if self.mode.is_impartial() { [his + hers, 0] } else { [his, hers] };
        if his == 0 && self.suffices[usize::from(option.code() == PASS)] {
            return true;
        }
        let his = if his == 0 && self.mode.is_misere() { UNIT } else { his };
        option.raise(self.own_weight * logarithm(hers) / UNIT - logarithm(his));
        false
    }

    /// A perceptron's step, after a move that left her `failed` moves has lost and one that left her `winning` has won.
    pub fn correct(&mut self, failed: i32, winning: i32) {
        self.own_weight = (self.own_weight + logarithm(winning) - logarithm(failed)).clamp(-MOST_WEIGHT, MOST_WEIGHT);
    }
}
