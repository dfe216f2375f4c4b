//! What the in-place rules say of a whole board without a search: who wins by counting, how the moves rate, and how
//! hard it is.

use crate::rules::kernel::whole::{Cells, Whole, WholeVisitor};
use crate::rules::kernel::{Features, MOST_FEATURES, Moves, Piece, Rating, rate};
use crate::rules::lanes::{Instructions, Lanes, Plane, Task, Width, Word};
use crate::rules::{Bitboards, PASS, Ply, Rated};
use crate::value::Player;

/// Whether `mover` wins by starting, if counting tells.
pub(crate) fn by_counting(board: &Bitboards, mover: Player) -> Option<bool> {
    board.visit(Counting(board, mover))
}

struct Counting<'b>(&'b Bitboards, Player);

impl WholeVisitor for Counting<'_> {
    type Output = Option<bool>;

    /// She loses a board that is at least 0 to him, and wins one that is at least 1 to her.
    fn visit<G: Whole>(self) -> Option<bool> {
        let Self(Bitboards { grid, pieces, .. }, mover) = self;
        let positions = G::for_counting(grid, pieces)?;
        let is_worth =
            |player: Player, moves| positions[player.index()].winner(grid, Word(PASS.into()), 1, moves).is_some();
        if is_worth(mover.opponent(), 0) { Some(false) } else { is_worth(mover, 1).then_some(true) }
    }
}

/// Rates moves, in lists that are used again.
#[derive(Default)]
pub(crate) struct Rater {
    moves: Moves,
    options: Vec<Rated>,
}

impl Rater {
    /// The `most` best of all the legal moves, with their ratings, the best first.
    pub fn rate(
        &mut self,
        board: &Bitboards,
        mover: Player,
        most: usize,
    ) -> impl ExactSizeIterator<Item = (Ply, i32)> + use<'_> {
        self.options.clear();
        let step = board.visit(Listing { rater: self, board, mover });
        if most < self.options.len() {
            self.options.select_nth_unstable_by(most, |a, b| b.cmp(a));
            self.options.truncate(most);
        }
        Rated::sort(&mut self.options);
        self.options.iter().map(move |rated| (step(rated.code()), rated.rating()))
    }

    /// All the legal moves on the board that was rated last.
    pub fn moves_rated(&self) -> usize {
        self.moves.len()
    }
}

struct Listing<'r> {
    rater: &'r mut Rater,
    board: &'r Bitboards,
    mover: Player,
}

impl WholeVisitor for Listing<'_> {
    type Output = fn(u32) -> Ply;

    fn visit<G: Whole>(self) -> Self::Output {
        let position = G::of(&self.board.grid, &self.board.pieces, self.mover);
        Instructions::fastest().run((self, &position));
        G::step
    }
}

impl<G: Whole> Task for (Listing<'_>, &G) {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let (Listing { rater: Rater { moves, options }, board: Bitboards { grid, .. }, .. }, position) = self;
        moves.clear();
        position.moves::<V>(grid, moves);
        position.slow_moves(grid).for_each(|code| moves.push(code.into()));
        let (row, count) = (G::TASTE.weights.row(position.cells().len() as i32), moves.len());
        rate::<V, Cells>(grid, position, &row, moves.padded(), count, options);
    }
}

/// The measures of a board besides its game's features.
const GENERAL_MEASURES: usize = 8;

/// What makes a board hard, for a linear model of the logarithm of the work.
struct Measures {
    pub values: [f32; GENERAL_MEASURES + MOST_FEATURES],
    pub count: usize,
}

impl Features<Word> for Measures {
    fn add(&mut self, feature: Word) {
        (self.values[self.count], self.count) = (feature.0 as i64 as f32, self.count + 1);
    }
}

struct Measuring<'b>(pub &'b Bitboards, pub Player);

impl WholeVisitor for Measuring<'_> {
    type Output = (Measures, &'static [f32]);

    fn visit<G: Whole>(self) -> Self::Output {
        let Self(Bitboards { grid, pieces, .. }, mover) = self;
        let [hers, his] = [mover, mover.opponent()].map(|player| G::of(grid, pieces, player));
        // Pieces that the search takes off the board count only as a number.
        let (mut rest, mut sizes, mut small) = (hers.cells(), [0, 0, 0], 0);
        while rest.any() {
            let (piece, kind) = hers.piece(grid, rest.only_first(), u32::MAX);
            if kind != Piece::Dead && hers.piece(grid, rest.only_first(), G::TASTE.piece_cells).1 == Piece::Large {
                sizes = [sizes[0].max(piece.len()), sizes[1].max(sizes[0].min(piece.len())), sizes[2] + piece.len()];
            } else {
                small += u32::from(kind != Piece::Dead);
            }
            rest = rest - piece;
        }
        let row = G::TASTE.weights.row(hers.cells().len() as i32);
        let [her_rating, his_rating] = [&hers, &his].map(|position| {
            let mut rating = Rating::new(&row);
            position.features(grid, Word(PASS.into()), &mut rating);
            rating.total.0 as i64 as f32 / 64.0
        });
        let (lead, [largest, second, large]) = (her_rating - his_rating, sizes.map(|size| size as f32));
        let general = [1.0, largest, largest.sqrt(), second, large, small as f32, lead.abs(), lead.abs().sqrt()];
        let mut measures = Measures { values: [0.0; _], count: GENERAL_MEASURES };
        measures.values[..GENERAL_MEASURES].copy_from_slice(&general);
        hers.features(grid, Word(PASS.into()), &mut measures);
        (measures, G::EFFORT)
    }
}

/// The median work of solving boards like this one.
pub(crate) fn likely_work(board: &Bitboards, mover: Player) -> f32 {
    let (measures, weights) = board.visit(Measuring(board, mover));
    measures.values.iter().zip(weights).map(|(value, weight)| value * weight).sum::<f32>().exp2()
}

#[cfg(all(test, feature = "fit"))]
#[path = "../../../tools/fit/effort.rs"]
mod fit;
