//! Lists, counts and rates the moves of a tuned game, a vector of them at a time.

use super::taste::{REST_WEIGHTS, Row};
use crate::rules::lanes::{Grid, Instructions, Lanes, MOST_LANES, Task, Width};
use crate::rules::rated::{PASS, Rated, Stakes};

/// A position whose moves can be looked at side by side.
pub(crate) trait Lanewise<W: Width> {
    /// Lists her moves, but for the slow ones.
    fn moves<V: Lanes>(&self, grid: &Grid<W>, out: &mut Moves);

    /// One of the `moves` whose bit is in `lanes`, if it leaves the board proved to be worth at least `needed` free moves
    /// to her. It is [`PASS`] if the game does not say which.
    fn winner<V: Lanes>(&self, grid: &Grid<W>, moves: V, lanes: u32, needed: i32) -> Option<u32>;

    /// Counts what orders the `moves`, in the position after each.
    fn features<V: Lanes>(&self, grid: &Grid<W>, moves: V, out: &mut impl Features<V>);
}

/// Takes the features of some positions, one after the other.
pub(crate) trait Features<V> {
    fn add(&mut self, feature: V);
}

/// A list of move codes that can be read a whole vector at a time.
#[derive(Default)]
pub(crate) struct Moves(Vec<u64>);

impl Moves {
    pub fn with_capacity(moves: usize) -> Self {
        Self(Vec::with_capacity(moves))
    }

    #[inline(always)]
    pub fn push(&mut self, code: u64) {
        self.0.push(code);
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.0.clear();
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The codes, and then passes to fill the last vector.
    #[inline(always)]
    pub fn padded(&mut self) -> &[u64] {
        self.0.extend_from_slice(&[PASS.into(); MOST_LANES]);
        &self.0
    }
}

/// The cell in the byte at `index` of each code.
#[inline(always)]
pub(crate) fn cell_of<V: Lanes>(codes: V, index: u32) -> V {
    codes.down(8 * index) & V::of(0xFF)
}

/// The sum of features, each times its weight, in the lowest 32 bits.
pub(crate) struct Rating<'r, V> {
    pub total: V,
    weights: &'r [i32],
}

impl<'r, V: Lanes> Rating<'r, V> {
    #[inline(always)]
    pub fn new(row: &'r Row) -> Self {
        Self { total: V::of(0), weights: &row[REST_WEIGHTS..] }
    }
}

impl<V: Lanes> Features<V> for Rating<'_, V> {
    #[inline(always)]
    fn add(&mut self, feature: V) {
        (self.total, self.weights) = (self.total + feature.times(self.weights[0]), &self.weights[1..]);
    }
}

/// What [`InPlace::survey`](super::InPlace::survey) works with.
pub(crate) struct Survey<'s> {
    pub stakes: Stakes,
    pub row: &'s Row,
    pub instructions: Instructions,
    pub moves: &'s mut Moves,
    pub out: &'s mut Vec<Rated>,
}

impl Survey<'_> {
    #[inline(always)]
    pub fn of<W: Width>(self, grid: &Grid<W>, position: &impl Lanewise<W>) -> (Option<u32>, usize) {
        self.instructions.run((self, grid, position))
    }
}

impl<W: Width, G: Lanewise<W>> Task for (Survey<'_>, &Grid<W>, &G) {
    type Output = (Option<u32>, usize);

    #[inline(always)]
    fn run<V: Lanes>(self) -> Self::Output {
        let (Survey { stakes: Stakes { needed, pass, .. }, row, moves, out, .. }, grid, position) = self;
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
        rate::<V, W>(grid, position, row, codes, count + usize::from(pass.is_some()), out);
        (None, count)
    }
}

/// Appends the first `count` of the padded `codes` to `out`, with their ratings.
#[inline(always)]
pub(crate) fn rate<V: Lanes, W: Width>(
    grid: &Grid<W>,
    position: &impl Lanewise<W>,
    row: &Row,
    codes: &[u64],
    count: usize,
    out: &mut Vec<Rated>,
) {
    let first = out.len();
    for start in (0..count).step_by(V::LEN) {
        let (moves, mut rating, mut words) = (V::load(&codes[start..]), Rating::new(row), [0; MOST_LANES]);
        position.features(grid, moves, &mut rating);
        (rating.total.up(32) | moves).store(&mut words);
        out.extend(words[..V::LEN].iter().map(|&word| Rated(word as i64)));
    }
    out.truncate(first + count);
}
