//! The lines of a Domineering board. "She" is the player who looks, and "he" the other.

use super::direction;
use crate::rules::grid::{Bits, Direction, Frame, opposite};
use crate::value::Player;

/// A board as one player sees it. The direction is a constant, so that each shift is one instruction.
pub(super) struct View<'a, B, const LEFT: bool>(pub &'a Frame<B>);

impl<B: Bits, const LEFT: bool> View<'_, B, LEFT> {
    pub const ALONG: Direction = direction(if LEFT { Player::Left } else { Player::Right });
    pub const ACROSS: Direction = direction(if LEFT { Player::Right } else { Player::Left });

    #[inline(always)]
    pub fn forth(&self, set: &B) -> B {
        self.0.shift(set, Self::ALONG)
    }

    #[inline(always)]
    pub fn back(&self, set: &B) -> B {
        self.0.shift(set, opposite(Self::ALONG))
    }

    /// The cells that are next to `set` on either side of `direction`'s line.
    #[inline(always)]
    pub fn flanks(&self, set: &B, direction: Direction) -> B {
        self.0.shift(set, direction).or(&self.0.shift(set, opposite(direction)))
    }

    /// The cells that one of his dominoes could share with a cell of `set`.
    #[inline(always)]
    pub fn beside(&self, set: &B) -> B {
        self.flanks(set, Self::ACROSS)
    }

    /// The cells at an even distance from the start of their run in `direction`.
    #[inline(always)]
    pub fn even(&self, set: &B, direction: Direction) -> B {
        let mut front = set.minus(&self.0.shift(set, direction));
        let mut even = front.clone();
        // Three steps span a board of eight, with no branch to mispredict.
        while !front.is_empty() {
            for _ in 0..3 {
                front = self.0.shift(&self.0.shift(&front, direction).and(set), direction).and(set);
                even = even.or(&front);
            }
            front = front.and(&self.0.shift(set, opposite(direction)));
        }
        even
    }

    /// As many disjoint dominoes in `direction` as fit into `set`.
    #[inline(always)]
    pub fn packed(&self, set: &B, direction: Direction) -> B {
        self.even(set, direction).and(&self.0.shift(set, opposite(direction)))
    }
}

/// Evaluates `$body` with `$view` as `$player`'s view of `$region`.
macro_rules! as_seen_by {
    ($player:expr, $region:expr, $view:ident => $body:expr) => {
        match $player {
            Player::Left => {
                let $view = View::<_, true>(&$region.frame);
                $body
            }
            Player::Right => {
                let $view = View::<_, false>(&$region.frame);
                $body
            }
        }
    };
}
pub(super) use as_seen_by;
