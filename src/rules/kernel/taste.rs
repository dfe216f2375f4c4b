//! How a game likes to be searched. But for its seed, none of this can change an answer.

/// The most features of a position.
pub(crate) const MOST_FEATURES: usize = 32;

/// The first weights are for a move in the rest.
pub(crate) const REST_WEIGHTS: usize = 2;

/// The weights for one size of board.
pub(crate) type Row = [i32; MOST_FEATURES];

#[derive(Clone, Copy)]
pub(crate) struct Taste {
    /// Searches of one name share what they have measured.
    pub name: &'static str,
    /// Seeds the keys.
    pub seed: u64,
    /// Whether the game is all-small, so that the rest of a sum is measured in ups and not in numbers.
    pub is_all_small: bool,
    /// A piece of up to so many cells is worth taking off the board.
    pub piece_cells: u32,
    /// After each of these amounts of work it may have a cell more, as a long search has time to learn more values.
    pub larger_pieces: &'static [u64],
    /// From this work on, a result goes into the table, and not only among the recent ones.
    pub kept_work: u64,
    pub judged: Judged,
    /// Whether a reply that wins by counting is worth trying against the next moves, before they are made.
    pub has_killers: bool,
    /// The bonus for a move that has won lately, if that pays: at any depth, and at the same one.
    pub favours: Option<[Favour; 2]>,
    /// Whether, besides that bonus, an option whose proof is partly in the table gets one.
    pub has_glimpses: bool,
    pub weights: &'static Weights,
    /// Those for misère play, if all but the game's verdicts keeps the game tree. Otherwise that is searched as a plain game.
    pub misere: Option<&'static Weights>,
}

impl Taste {
    pub const PLAIN: Self = Self {
        name: "",
        seed: 0,
        is_all_small: false,
        piece_cells: 0,
        larger_pieces: &[],
        kept_work: 30,
        judged: Judged::Never,
        has_killers: false,
        favours: None,
        has_glimpses: true,
        weights: &Weights { cells: [0, 1], rows: [&[0, 4], &[0, 4]] },
        misere: None,
    };
}

/// When a game's [verdict](super::InPlace::judge) is worth asking for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Judged {
    Never,
    /// Before the moves of a position of up to so many cells are listed.
    First(u32),
    /// After that, as it is dear. Its guesses at the best options also order them.
    Last,
}

/// What each feature is worth to the player who has just moved. The first is 1 for a move in the rest of the sum, the
/// second is what that move gains in sixteenths, and the game's own follow. `docs/development.md` says how to fit them.
pub(crate) struct Weights {
    /// The sizes of board for the two rows. Between them, weights change evenly.
    pub cells: [i32; 2],
    pub rows: [&'static [i32]; 2],
}

impl Weights {
    #[inline(always)]
    pub fn row(&self, cells: i32) -> Row {
        let [least, most] = self.cells;
        let (share, mut row) = (cells.clamp(least, most) - least, [0; MOST_FEATURES]);
        for (weight, (small, large)) in row.iter_mut().zip(self.rows[0].iter().zip(self.rows[1])) {
            *weight = small + (large - small) * share / (most - least);
        }
        row
    }
}

/// A bonus for the moves that have won lately, kept as a running mean for each.
///
/// Moves commute. If she answers two moves of his in the same way, then his two orders of playing both meet in the table.
/// So it pays to keep to the same moves, even where another would win somewhat faster.
#[derive(Clone, Copy)]
pub(crate) struct Favour {
    /// The rating that a move gains if it always wins.
    pub most: u16,
    /// The mean is over about two to this power of the latest wins.
    pub memory: u32,
}

impl Favour {
    /// A mean has so many more bits than a rating.
    pub const BITS: u32 = 5;

    /// What a win adds to a mean.
    #[inline(always)]
    pub const fn gain(self) -> u16 {
        self.most << Self::BITS >> self.memory
    }
}
