//! What a ruleset supplies for the search: the moves of compact, normalised parts.

use std::cmp::Ordering;
use std::ops::{Deref, Range};
use std::sync::Arc;

use smallvec::SmallVec;

use super::fingerprint::Recognisable;
use super::flat::Laid;
use super::memo::Memo;
use super::position::{MoveCode, Position};
use crate::error::Result;
use crate::value::{Exact, Player};

/// Which equalities a ruleset may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Mode {
    /// Anything that keeps the partisan value.
    Partisan,
    /// Anything that keeps the nim value of the impartial version, whose options are Left's and
    /// Right's together on the literal game tree. Exact values must be nimbers, and signs are ignored.
    Impartial,
    /// Only what keeps the game tree, but for repeated options. There are no exact values.
    Misere,
    /// The same for the tree of the impartial version.
    ImpartialMisere,
}

impl Mode {
    #[inline]
    pub fn is_impartial(self) -> bool {
        matches!(self, Self::Impartial | Self::ImpartialMisere)
    }

    #[inline]
    pub fn is_misere(self) -> bool {
        matches!(self, Self::Misere | Self::ImpartialMisere)
    }
}

/// How a part stands to the normal form that represents it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sign {
    /// It is that position.
    Plus,
    /// It is the negative of that position.
    Minus,
    /// It is both: the position is its own negative.
    Both,
}

impl Sign {
    /// The lesser of a position and its negative, and how the position stands to it.
    #[inline]
    pub fn of_lesser<T: Ord>(own: T, negative: T) -> (T, Self) {
        match own.cmp(&negative) {
            Ordering::Less => (own, Self::Plus),
            Ordering::Equal => (own, Self::Both),
            Ordering::Greater => (negative, Self::Minus),
        }
    }
}

/// One move, in the units of [`Candidate::hint`] and [`Appraisal::estimate`].
pub(crate) const ONE_MOVE: i32 = 256;

/// A move for the search to try.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Candidate {
    /// Whatever [`PartRules::play`] needs to make the move.
    pub code: MoveCode,
    /// A guess at what the mover gains, in [`ONE_MOVE`]s; higher is tried sooner. It never affects
    /// an answer. Hints of different parts are compared with each other.
    pub hint: i32,
}

/// What can be said of a part's partisan value without search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Appraisal {
    /// Proved, for Left and for Right: the part is worth at least so many free moves to that player.
    pub at_least: [Option<i64>; 2],
    /// Proved: wherever one player can move, so can the other.
    pub all_small: bool,
    /// A guess at the mean value for Left, in [`ONE_MOVE`]s, for move ordering.
    pub estimate: i32,
}

impl Appraisal {
    /// Nothing but the part's size, which bounds it.
    pub const UNKNOWN: Self = Self { at_least: [None; 2], all_small: false, estimate: 0 };

    /// The part's value, if the two bounds meet.
    #[inline]
    pub fn integer(&self) -> Option<i64> {
        let [Some(left), Some(right)] = self.at_least else { return None };
        (left.checked_add(right) == Some(0)).then_some(left)
    }
}

/// How the search should treat a ruleset's parts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Traits {
    /// Whether the hints are so good, or the moves so many, that the search should play the moves of
    /// a large part one at a time in their order. Otherwise it plays them all and looks at the results first.
    pub trusts_hints: bool,
    /// Whether a call costs so much that every part should be interned, and its options kept.
    pub is_costly: bool,
    /// If [`PartRules::handicap`] is worth asking, what having the move is guessed to be worth, in [`ONE_MOVE`]s. That
    /// tells who is likely to win, and so gets the handicap.
    pub tempo: Option<i32>,
    /// Whether a database of version 2 may hold false results about it.
    pub was_misjudged: bool,
}

impl Traits {
    pub const PLAIN: Self = Self { trusts_hints: false, is_costly: false, tempo: None, was_misjudged: false };
}

/// The size of a part whose longest line of play is not known.
pub(crate) const UNKNOWN_SIZE: u32 = u32::MAX;

/// The rules of one game on parts: the innermost loop of the search.
///
/// A part is a slice of words in the ruleset's own encoding. The encoding must be the same on every
/// machine and in every run, since the part's identity is a hash of it and the rules' name. Equal
/// slices are equal games; the more equal games share a slice, the faster the search.
pub(crate) trait PartRules: Send + Sync {
    /// Unique among the built-in rules, and for ever the same for one encoding.
    fn name(&self) -> &str;

    /// Appends `player`'s moves in `part` to `out`.
    ///
    /// In partisan mode a move may be left out if that provably keeps the part's value, as for a
    /// dominated one. In impartial mode the engine calls this for both players, and a move may be
    /// left out if one that is listed leads to the same nim value.
    fn moves(&self, part: &[u64], player: Player, mode: Mode, out: &mut Vec<Candidate>) -> Result<()>;

    /// Makes a move from [`PartRules::moves`], and adds what remains to `out`, split and normalised
    /// for `out`'s mode. The new parts follow these same rules.
    fn play(&self, part: &[u64], player: Player, code: MoveCode, out: &mut Parts) -> Result<()>;

    /// Static bounds, asked for in partisan mode only. Equal bounds make the part that integer.
    fn appraise(&self, _part: &[u64]) -> Appraisal {
        Appraisal::UNKNOWN
    }

    /// Adds to `out` smaller parts whose sum is provably no better for `player` than `part`, and says if it did.
    /// It is asked in partisan mode only.
    fn handicap(&self, _part: &[u64], _player: Player, _out: &mut Parts) -> Result<bool> {
        Ok(false)
    }

    /// Adds some `lines` of a part to `out`, and says if it did. Only `player`'s moves lie in more than one line. It is
    /// asked in partisan mode only.
    fn slice(&self, _part: &[u64], _player: Player, _lines: Range<usize>, _out: &mut Parts) -> Result<bool> {
        Ok(false)
    }

    /// The part for the in-place search, if it suits that. A small one does only if the search `is_eager`.
    fn flat(&self, _part: &[u64], _mover: Player, _mode: Mode, _is_eager: bool) -> Option<Laid> {
        None
    }

    fn traits(&self) -> Traits {
        Traits::PLAIN
    }
}

/// The rules of a user's game.
pub(crate) trait UserRules: PartRules + Recognisable {}

/// A reference to rules, built in or owned by a user's ruleset.
#[derive(Clone)]
pub(crate) enum RulesRef {
    Builtin(&'static dyn PartRules),
    /// Those of a text. Their name is a digest of their moves.
    Text(Arc<dyn PartRules>),
    /// Two of these may share a name.
    User(Arc<dyn UserRules>),
}

impl Deref for RulesRef {
    type Target = dyn PartRules;

    #[inline]
    fn deref(&self) -> &Self::Target {
        match self {
            Self::Builtin(rules) => *rules,
            Self::Text(rules) => &**rules,
            Self::User(rules) => &**rules,
        }
    }
}

/// One entry of [`Parts`].
#[derive(Clone, Debug)]
pub(crate) struct Part {
    words: Range<usize>,
    pub sign: Sign,
    pub size: u32,
}

/// The string of [`Parts::push_bytes`].
pub(super) fn bytes_of(part: &[u64]) -> SmallVec<[u8; 128]> {
    let mut bytes = SmallVec::new();
    part[1..].iter().for_each(|word| bytes.extend_from_slice(&word.to_le_bytes()));
    bytes.truncate(part[0] as usize);
    bytes
}

/// A sum that a ruleset hands to the engine: parts of one ruleset, plus an exact value.
///
/// The engine reuses the buffers, so adding to it does not allocate.
pub(crate) struct Parts {
    mode: Mode,
    rules: Option<RulesRef>,
    words: Vec<u64>,
    parts: Vec<Part>,
    exact: Exact,
    /// What it took to fill, if that was much more than a move. A unit is about 30 ns.
    pub work: usize,
    /// Where a user's rules keep their replies.
    pub memo: Option<Arc<Memo>>,
}

impl Parts {
    pub fn new(mode: Mode) -> Self {
        Self { mode, rules: None, words: Vec::new(), parts: Vec::new(), exact: Exact::ZERO, work: 0, memo: None }
    }

    /// Those of a position in normal play, unless its rules fail.
    pub fn of(position: &dyn Position) -> Option<Self> {
        let mut parts = Self::new(if position.is_impartial() { Mode::Impartial } else { Mode::Partisan });
        position.parts(&mut parts).ok().map(|()| parts)
    }

    #[inline]
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// Empties the sum, to be filled in `mode`.
    #[inline]
    pub fn reset(&mut self, mode: Mode) {
        self.mode = mode;
        self.words.clear();
        self.parts.clear();
        self.exact = Exact::ZERO;
        self.work = 0;
    }

    /// Names the rules that the parts follow. [`PartRules::play`] need not.
    pub fn set_rules(&mut self, rules: RulesRef) {
        self.rules = Some(rules);
    }

    /// Adds a part. Those without moves are best left out.
    ///
    /// `words` is the normal form: one image chosen among those of the part *and of its negative*
    /// under the game's symmetries, and `sign` says which of the two it was. `size` is a function of
    /// `words`: a proved upper bound on the number of moves that both players together can still
    /// make, in any order, or [`UNKNOWN_SIZE`]. It also stands for the part's difficulty, so keep it tight.
    #[inline]
    pub fn push(&mut self, words: &[u64], sign: Sign, size: u32) {
        let start = self.words.len();
        self.words.extend_from_slice(words);
        self.parts.push(Part { words: start..self.words.len(), sign, size });
    }

    /// Adds a part of unknown size that is a string: its length, and then its bytes, eight to a word.
    pub fn push_bytes(&mut self, bytes: &[u8], sign: Sign) {
        let word = |chunk: &[u8]| chunk.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
        let words: SmallVec<[u64; 16]> = [bytes.len() as u64].into_iter().chain(bytes.chunks(8).map(word)).collect();
        self.push(&words, sign, UNKNOWN_SIZE);
    }

    /// Adds a value that is known exactly.
    #[inline]
    pub fn add(&mut self, value: Exact) -> Result<()> {
        self.exact = self.exact.checked_add(value)?;
        Ok(())
    }

    /// Exchanges the roles of the players in all that has been added.
    pub fn negate(&mut self) {
        self.exact = -self.exact;
        for part in &mut self.parts {
            part.sign = match part.sign {
                Sign::Plus => Sign::Minus,
                Sign::Minus => Sign::Plus,
                Sign::Both => Sign::Both,
            };
        }
    }

    pub fn rules(&self) -> Option<&RulesRef> {
        self.rules.as_ref()
    }

    #[inline]
    pub fn exact(&self) -> Exact {
        self.exact
    }

    /// Each part with its words.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Part, &[u64])> {
        self.parts.iter().map(|part| (part, &self.words[part.words.clone()]))
    }
}
