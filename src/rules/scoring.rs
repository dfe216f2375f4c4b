//! What a ruleset supplies if its players count territory. That score is no function of the game's value, so the
//! ruleset searches for it by itself.

use crate::value::Player;

/// The solver's table and limits, on loan. Keys are hashes of 128 bits.
pub(crate) trait Notebook {
    /// Accounts for a node and some work. Gives the work so far, or `None` if the search must stop.
    fn visit(&mut self, work: usize) -> Option<u64>;

    fn look_up(&mut self, key: u128) -> Option<bool>;

    /// Keeps a proved answer, whose search began when the work was `since`.
    fn record(&mut self, key: u128, holds: bool, since: u64);
}

/// A position that is scored by territory.
pub(crate) trait Territory {
    /// Proved bounds on `mover`'s score, and a guess in [`ONE_MOVE`](super::ONE_MOVE)s.
    fn appraise(&self, mover: Player) -> ([i32; 2], i32);

    /// Whether `mover` scores at least `points`, which lie within the bounds. `None` if the notebook stops it.
    fn is_at_least(&self, mover: Player, points: i32, notebook: &mut dyn Notebook) -> Option<bool>;
}
