//! What a game's own knowledge is asked, what the search lends it, and what it answers.

use std::any::Any;
use std::sync::Arc;

use smallvec::SmallVec;

use crate::base::halt::Step;
use crate::platform::Pool;
use crate::rules::lanes::Instructions;
use crate::value::{Exact, Player};

/// What is asked of a position: who wins it beside the rest of its sum, when she starts?
#[derive(Clone, Copy)]
pub(crate) struct Case {
    /// He wins if the board is worth so many free moves to him.
    pub needed: i32,
    /// The rest, if it is an integer and perhaps a star.
    pub tally: Option<Tally>,
    /// Otherwise a guess is all that is wanted.
    pub wants_proof: bool,
    pub instructions: Instructions,
}

/// Her free moves, or his if that is negative, and perhaps a star.
#[derive(Clone, Copy)]
pub(crate) struct Tally {
    pub spare: i16,
    pub has_star: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Proved(Ruling),
    /// A guess at his lead, and at what having the move is worth, both in 128ths of a move.
    Open {
        lead: i32,
        tempo: i32,
    },
}

impl Verdict {
    pub const OPEN: Self = Self::Open { lead: 0, tempo: 0 };

    /// A loss for this reason if it `holds`.
    #[inline(always)]
    pub fn lost_if(holds: bool, reason: Reason) -> Self {
        if holds { Self::Proved(Ruling { wins: false, reason }) } else { Self::OPEN }
    }

    #[inline(always)]
    pub fn is_loss(self) -> bool {
        matches!(self, Self::Proved(Ruling { wins: false, .. }))
    }
}

/// Whether she wins by starting, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ruling {
    pub wins: bool,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    /// A search, now or earlier.
    Search,
    /// He has a strategy that takes no search, with more sure moves than she can make.
    Counting,
    /// So has she, after the move with this code.
    Reply(u32),
    /// He wins with one hand tied.
    Handicap,
    /// The game has played it out by itself.
    Endgame,
}

/// Accounts for work, and fails if the search must stop.
pub(crate) type Tick<'t> = dyn FnMut(usize) -> Step<()> + 't;

/// A value plus some learned games, each by a number.
#[derive(Default)]
pub(crate) struct Summands {
    pub exact: Exact,
    pub games: SmallVec<[u32; 10]>,
}

/// What the search lends.
pub(crate) trait Bench {
    fn tick(&mut self, work: usize) -> Step<()>;

    /// Accounts for positions of the game's own search.
    fn count(&mut self, nodes: u64) -> Step<()>;

    /// The work on this question so far.
    fn work(&self) -> u64;

    fn pool(&self) -> &Arc<Pool>;

    /// What games have worked out for themselves on this cache.
    fn lore(&self) -> &dyn Any;

    /// The rest, with him as Left.
    fn rest(&self) -> Summands;

    /// Left's options in a learned game and Right's, unless it can last over so many moves.
    fn options(&self, game: u32, tallest: u32) -> Option<[Vec<Summands>; 2]>;

    /// How much a move has won lately: see [`Favour`](super::Favour).
    fn favour(&mut self, player: Player, code: u32) -> &mut u16;

    /// Starts to fetch what is known under a key. Results that are not `dear` are kept only for a while.
    fn expect(&mut self, key: u128, is_dear: bool);

    /// Whether she wins by starting with so many `spare` moves, if that is known.
    fn recall(&mut self, key: u128, is_dear: bool, spare: i16) -> Option<bool>;

    /// Keeps a result that took so many positions.
    fn keep(&mut self, key: u128, is_dear: bool, spare: i16, wins: bool, searched: u64);
}
