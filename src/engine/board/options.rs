//! Lists, evaluates and rates the options of a position, a vector of them at a time.

use crate::rules::in_place::{Features, InPlace, MOST_FEATURES, Moves, Weights};
use crate::rules::lanes::{Grid, Lanes, MOST_LANES, Task, Width};

/// The weights for one size of board.
pub(super) type Row = [i32; MOST_FEATURES];

/// The first weights are for a move in the rest.
pub(super) const REST_WEIGHTS: usize = 2;

pub(super) fn row(weights: &Weights, cells: i32) -> Row {
    let [least, most] = weights.cells;
    let (share, mut row) = (cells.clamp(least, most) - least, [0; MOST_FEATURES]);
    for (weight, (small, large)) in row.iter_mut().zip(weights.rows[0].iter().zip(weights.rows[1])) {
        *weight = small + (large - small) * share / (most - least);
    }
    row
}

/// The rows for each size.
pub(super) fn rows(weights: &Weights) -> Box<[Row]> {
    (0..=128).map(|cells| row(weights, cells)).collect()
}

/// An option with its rating. The higher is the better, and no two are equal.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rated(i64);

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
            // One pass of exchanges has no branch to mispredict.
            let (first, others) = rest.split_at_mut(1);
            first[0] =
                others.iter_mut().fold(first[0], |best, other| best.max(std::mem::replace(other, best.min(*other))));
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

/// The sum of features, each times its weight.
pub(super) struct Rating<'r, V> {
    pub total: V,
    weights: &'r [i32],
}

impl<'r, V: Lanes> Rating<'r, V> {
    #[inline(always)]
    pub fn new(weights: &'r [i32]) -> Self {
        Self { total: V::of(0), weights }
    }
}

impl<V: Lanes> Features<V> for Rating<'_, V> {
    #[inline(always)]
    fn add(&mut self, feature: V) {
        (self.total, self.weights) = (self.total + feature.times(self.weights[0]), &self.weights[1..]);
    }
}

/// Appends the rated moves of a position to `out`, unless one of them wins by counting.
pub(super) struct Survey<'s, W, G> {
    pub grid: &'s Grid<W>,
    pub position: &'s G,
    /// What a move must leave the board worth to win.
    pub needed: i32,
    /// Whether to list a pass last, and what the board must be worth for that to win.
    pub pass: Option<i32>,
    pub row: &'s Row,
    pub moves: &'s mut Moves,
    pub out: &'s mut Vec<Rated>,
}

impl<W: Width, G: InPlace<W>> Task for Survey<'_, W, G> {
    /// A move that wins, and how many there are.
    type Output = (Option<u32>, usize);

    #[inline(always)]
    fn run<V: Lanes>(self) -> Self::Output {
        let Self { grid, position, needed, pass, row, moves, out } = self;
        moves.clear();
        position.moves::<V>(grid, moves);
        let count = moves.len();
        let codes = moves.padded();
        // The pass needs another worth, so it comes last in a vector of its own.
        let vectors = count.div_ceil(V::LEN);
        for vector in 0..vectors + usize::from(pass.is_some()) {
            let start = (vector * V::LEN).min(count);
            let (needed, lanes) =
                if vector < vectors { (needed, V::LEN.min(count - start)) } else { (pass.unwrap_or(0), 1) };
            if let winner @ Some(_) = position.winner(grid, V::load(&codes[start..]), (1 << lanes) - 1, needed) {
                return (winner, count);
            }
        }
        rate::<V, W, G>(grid, position, row, codes, count + usize::from(pass.is_some()), out);
        (None, count)
    }
}

/// Appends the first `count` of the padded `codes` to `out`, with their ratings.
#[inline(always)]
pub(super) fn rate<V: Lanes, W: Width, G: InPlace<W>>(
    grid: &Grid<W>,
    position: &G,
    row: &Row,
    codes: &[u64],
    count: usize,
    out: &mut Vec<Rated>,
) {
    let first = out.len();
    for start in (0..count).step_by(V::LEN) {
        let (moves, mut rating, mut words) =
            (V::load(&codes[start..]), Rating::new(&row[REST_WEIGHTS..]), [0; MOST_LANES]);
        position.features(grid, moves, &mut rating);
        (rating.total.up(32) | moves).store(&mut words);
        out.extend(words[..V::LEN].iter().map(|&word| Rated(word as i64)));
    }
    out.truncate(first + count);
}
