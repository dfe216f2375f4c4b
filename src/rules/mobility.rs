//! The order of a plain game's moves, from how many moves each leaves to the two players.

use super::parts::Mode;
use super::rated::{PASS, Rated, Stakes};
use crate::base::logarithm;

/// A weight of 1.
const UNIT: i32 = 1 << 16;

/// What her own moves may count for, against his.
const MOST_WEIGHT: i32 = 3 * UNIT / 4;

/// Fewer moves for him are always better, since each must be refuted. What her own are worth depends on the game, so the
/// search finds that out.
#[derive(Clone, Copy)]
pub(crate) struct Scales {
    pub mode: Mode,
    /// Of his moves and of hers.
    weights: [i32; 2],
}

/// Takes the options of a position.
pub(crate) struct Intake<'l> {
    pub scales: Scales,
    pub stakes: Stakes,
    pub out: &'l mut Vec<Rated>,
}

impl Intake<'_> {
    pub fn pass(&self) -> Option<u32> {
        self.stakes.pass.map(|_| PASS)
    }

    /// Takes an option that leaves about so many moves to him and to her, or says that it wins. Only none counts as 0.
    #[inline(always)]
    pub fn add(&mut self, code: u32, [his, hers]: [i32; 2]) -> bool {
        let Scales { mode, weights } = self.scales;
        let [his, hers] = if mode.is_impartial() { [his + hers, 0] } else { [his, hers] };
        if his == 0 && self.stakes.after(code) <= 0 {
            return true;
        }
        let his = if his == 0 && mode.is_misere() { UNIT } else { his };
        self.out.push(Rated::new((weights[0] * logarithm(his) + weights[1] * logarithm(hers)) / UNIT, code));
        false
    }

    /// The same for all her moves, and then any pass. The `mobility` is `None` after a move that is seen to win.
    #[inline(always)]
    pub fn add_all(
        &mut self,
        mut codes: impl Iterator<Item = u32>,
        mut mobility: impl FnMut(u32) -> Option<[i32; 2]>,
    ) -> bool {
        let mut pass = self.pass();
        while let Some(code) = codes.next().or_else(|| pass.take()) {
            if mobility(code).is_none_or(
                #[inline(always)]
                |counts| self.add(code, counts),
            ) {
                return true;
            }
        }
        false
    }
}

impl Scales {
    pub fn new(mode: Mode) -> Self {
        Self { mode, weights: [-UNIT, if mode.is_misere() { -UNIT / 4 } else { UNIT / 2 }] }
    }

    /// A perceptron's step, after the first of two options has lost and the second has won.
    pub fn correct(&mut self, codes: [u32; 2], survey: impl FnOnce(&mut Intake) -> bool) {
        let (scales, out) = (Self { weights: [0, UNIT], ..*self }, &mut Vec::with_capacity(64));
        survey(&mut Intake { scales, stakes: Stakes::none(true), out });
        let [failed, winning] = codes.map(|code| out.iter().find(|it| it.code() == code).map_or(0, |it| it.rating()));
        self.weights[1] = (self.weights[1] + winning - failed).clamp(-MOST_WEIGHT, MOST_WEIGHT);
    }
}
