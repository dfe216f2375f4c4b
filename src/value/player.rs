//! The two players, and who of them wins.

use std::fmt;

/// One of the two players. Left is MCGS's Black (`X`), and positive values favour her.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Player {
    /// Black, `X`, vertical.
    Left = 0,
    /// White, `O`, horizontal.
    Right = 1,
}

impl Player {
    /// Left, then Right.
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// The other player.
    #[must_use]
    pub const fn opponent(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    /// 0 for Left and 1 for Right, to index a pair.
    pub(crate) const fn index(self) -> usize {
        self as usize
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// The outcome class of a game: who wins it with best play.
///
/// ```
/// use sumsolve::{Outcome, Player};
///
/// assert!(Outcome::N.wins_first(Player::Right));
/// assert!(!Outcome::L.wins_first(Player::Right));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// Left wins, whoever starts: the game is positive.
    L,
    /// Right wins, whoever starts: the game is negative.
    R,
    /// The player who starts wins: the game is confused with zero.
    N,
    /// The player who starts loses: the game equals zero.
    P,
}

impl Outcome {
    pub(crate) const fn new(left_wins_first: bool, right_wins_first: bool) -> Self {
        match (left_wins_first, right_wins_first) {
            (true, false) => Self::L,
            (false, true) => Self::R,
            (true, true) => Self::N,
            (false, false) => Self::P,
        }
    }

    /// Whether `player` wins by starting.
    pub const fn wins_first(self, player: Player) -> bool {
        matches!((self, player), (Self::N, _) | (Self::L, Player::Left) | (Self::R, Player::Right))
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}
