//! Players and outcomes

use std::mem::MaybeUninit;

use super::guard::Result;
use super::pointer::choice;
use crate::{Outcome, Player};

/// One of the two players.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum sumsolve_player {
    /// Black, X, vertical. Positive values favour her.
    SUMSOLVE_LEFT = 0,
    /// White, O, horizontal.
    SUMSOLVE_RIGHT = 1,
}

/// Who wins a game with best play.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum sumsolve_outcome {
    /// Left, whoever starts.
    SUMSOLVE_OUTCOME_L = 0,
    /// Right, whoever starts.
    SUMSOLVE_OUTCOME_R = 1,
    /// The player who starts.
    SUMSOLVE_OUTCOME_N = 2,
    /// The player who does not start.
    SUMSOLVE_OUTCOME_P = 3,
}

pub(super) fn to_player(player: MaybeUninit<sumsolve_player>) -> Result<Player> {
    choice(player, "sumsolve_player", &Player::BOTH.map(|known| (known.into(), known)))
}

impl From<Player> for sumsolve_player {
    fn from(player: Player) -> Self {
        match player {
            Player::Left => Self::SUMSOLVE_LEFT,
            Player::Right => Self::SUMSOLVE_RIGHT,
        }
    }
}

impl From<Outcome> for sumsolve_outcome {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::L => Self::SUMSOLVE_OUTCOME_L,
            Outcome::R => Self::SUMSOLVE_OUTCOME_R,
            Outcome::N => Self::SUMSOLVE_OUTCOME_N,
            Outcome::P => Self::SUMSOLVE_OUTCOME_P,
        }
    }
}
