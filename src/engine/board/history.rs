//! Keeps the [`Favour`] of each move.

use super::search::{IN_REST, Line};
use super::{BoardSearch, General};
use crate::rules::kernel::{Favour, InPlace};
use crate::rules::{PASS, Rated};
use crate::value::Player;

/// Easier nodes say too little for what it costs.
pub(super) const FAVOURED_WORK: u64 = 30;

const SLOTS: usize = 512;

/// Depths that differ by this share their means.
const DEPTHS: usize = 16;

/// A row of means for each player, and then for each depth. It is empty until a search needs it.
#[derive(Default)]
pub(in crate::engine) struct History(Vec<[u16; SLOTS]>);

#[inline(always)]
fn slot(code: u32) -> usize {
    (code.wrapping_mul(0x9E37_79B9) >> (32 - SLOTS.ilog2())) as usize
}

impl History {
    #[inline(always)]
    pub fn all(&mut self) -> &mut [u16] {
        if self.0.is_empty() {
            self.0 = vec![[0; SLOTS]; 2 + DEPTHS];
        }
        self.0.as_flattened_mut()
    }

    #[inline(always)]
    fn rows(&mut self, player: Player, depth: usize) -> [&mut [u16; SLOTS]; 2] {
        self.all();
        let (by_player, by_depth) = self.0.split_at_mut(2);
        [&mut by_player[player.index()], &mut by_depth[depth % DEPTHS]]
    }

    /// The mean at any depth.
    #[inline(always)]
    pub fn favour(&mut self, player: Player, code: u32) -> &mut u16 {
        let [lasting, _] = self.rows(player, 0);
        &mut lasting[slot(code)]
    }

    #[inline(always)]
    pub fn raise(&mut self, player: Player, depth: u32, options: &mut [Rated]) {
        let [lasting, passing] = self.rows(player, depth as usize);
        for option in options {
            let at = slot(option.code());
            option.raise((i32::from(lasting[at]) + i32::from(passing[at])) >> Favour::BITS);
        }
    }

    /// Notes which of the `options` has won.
    #[inline(always)]
    pub fn note_win(&mut self, favours: [Favour; 2], player: Player, depth: u32, options: &[Rated], code: u32) {
        for (row, favour) in self.rows(player, depth as usize).into_iter().zip(favours) {
            for at in options.iter().map(|option| slot(option.code())) {
                row[at] -= row[at] >> favour.memory;
            }
            row[slot(code)] += favour.gain();
        }
    }
}

impl<'a, S: General<'a>, G: InPlace> BoardSearch<'_, S, G> {
    /// Raises the ratings of the options from `first` on.
    #[inline(always)]
    pub(super) fn favour(&mut self, position: &G, first: usize, line: Line) {
        if self.taste.favours.is_some() && line.usual >= FAVOURED_WORK {
            self.state.history.raise(position.mover(), line.depth, &mut self.state.options[first..]);
        }
    }

    /// Notes which of the options from `first` on has won.
    #[inline(always)]
    pub(super) fn note_win(&mut self, position: &G, first: usize, code: u32, line: Line) {
        let Some(favours) = self.taste.favours.filter(|_| line.usual >= FAVOURED_WORK) else { return };
        let options = &self.state.options[first..];
        self.state.history.note_win(favours, position.mover(), line.depth, options, code);
        if options[0].code() != code {
            let codes = [options[0].code(), code].map(|code| if code & IN_REST == 0 { code } else { PASS });
            position.note_miss(&mut self.ground, codes);
        }
    }
}
