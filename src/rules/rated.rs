//! Moves with their ratings, and the order in which to take them.

/// The code of no move at all: each byte of a code is a cell, and none of these is on a board.
pub(crate) const PASS: u32 = 0xFF_FFFF;

/// A move with its rating. The higher is the better, and no two are equal.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rated(pub(super) i64);

/// Brings the greatest item to the front if `GREATEST`, and else the least. One pass of exchanges has no branch to
/// mispredict.
#[inline(always)]
pub(crate) fn raise<const GREATEST: bool, T: Copy + Ord>(items: &mut [T]) {
    if let [first, others @ ..] = items {
        for other in others {
            let (low, high) = ((*first).min(*other), (*first).max(*other));
            (*first, *other) = if GREATEST { (high, low) } else { (low, high) };
        }
    }
}

impl Rated {
    #[inline(always)]
    pub fn new(rating: i32, code: u32) -> Self {
        Self(i64::from(rating) << 32 | i64::from(code))
    }

    /// Brings the best of `rest` to its front, after `taken` earlier calls, and returns its code. The first few are
    /// often all that is needed, so a long list is sorted only when they are gone.
    #[inline(always)]
    pub fn take_best(rest: &mut [Self], taken: usize) -> u32 {
        if taken < 2 || rest.len() <= 16 {
            raise::<true, _>(rest);
        } else if taken == 2 {
            Self::sort(rest);
        }
        rest[0].code()
    }

    #[inline(never)]
    pub fn sort(options: &mut [Self]) {
        options.sort_unstable_by(|a, b| b.cmp(a));
    }

    #[inline(always)]
    pub fn raise(&mut self, by: i32) {
        self.0 += i64::from(by) << 32;
    }

    #[inline(always)]
    pub fn rating(self) -> i32 {
        (self.0 >> 32) as i32
    }

    #[inline(always)]
    pub fn code(self) -> u32 {
        self.0 as u32
    }
}

/// What decides a game without a search: that the board is worth so many free moves to whoever has just moved.
#[derive(Clone, Copy)]
pub(crate) struct Stakes {
    /// After a move of hers.
    pub needed: i32,
    /// After his reply to it.
    pub conceded: i32,
    /// After a pass, if one is to be listed last.
    pub pass: Option<i32>,
}

impl Stakes {
    /// What her move or pass must leave.
    #[inline(always)]
    pub fn after(self, code: u32) -> i32 {
        self.pass.filter(|_| code == PASS).unwrap_or(self.needed)
    }

    /// Those that no board meets.
    pub fn none(lists_pass: bool) -> Self {
        const NEVER: i32 = 1 << 20;
        Self { needed: NEVER, conceded: NEVER, pass: lists_pass.then_some(NEVER) }
    }
}
