//! What the in-place rules say of a whole board without a search: who wins by counting, how the moves rate, how hard it
//! is, and what it falls into.

use super::whole::{Cells, Pieces, Whole};
use super::{Features, MOST_FEATURES, Moves, Piece, Rating, Weights, rate};
use crate::error::Result;
use crate::rules::grid::{self, GridRules};
use crate::rules::lanes::{Grid, Instructions, Lanes, Plane, Task, Width, Word};
use crate::rules::parts::Parts;
use crate::rules::ply::Ply;
use crate::rules::rated::{PASS, Rated};
use crate::value::Player;

/// One game's answers, as a table. A program links only the tables that it can reach.
pub(crate) struct Looks {
    pub encoding: &'static str,
    pub illegal: fn(&Grid<Cells>, &Pieces) -> Cells,
    pub after: fn(&Grid<Cells>, Pieces, Player, Ply) -> Option<Pieces>,
    pub step: fn(u32) -> Ply,
    /// Whether the player wins by starting, if counting tells.
    pub by_counting: fn(&Grid<Cells>, &Pieces, Player) -> Option<bool>,
    /// Appends all her legal moves with their ratings.
    pub rate: fn(&Grid<Cells>, &Pieces, Player, &Weights, &mut Moves, &mut Vec<Rated>),
    /// The weights that find short proofs, and those that win games.
    pub proving: &'static Weights,
    pub playing: &'static Weights,
    /// The median work of solving boards like this one.
    pub likely_work: fn(&Grid<Cells>, &Pieces, Player) -> f32,
    /// Visits each piece that is in play, with its key and what writes it. It fails to if the game cannot tell them.
    pub regions: fn(&Grid<Cells>, &Pieces, u64, &mut RegionVisitor) -> Option<()>,
}

pub(crate) type RegionVisitor<'v> = dyn FnMut(Cells, u128, &dyn Fn(&mut Parts) -> Result<()>) + 'v;

impl Looks {
    pub const fn of<R: GridRules, G: Whole>() -> Self {
        Self {
            encoding: G::ENCODING,
            illegal: G::illegal,
            after: G::after,
            step: G::step,
            by_counting: by_counting::<G>,
            rate: |grid, pieces, mover, weights, moves, out| {
                Instructions::fastest().run(AllMoves(grid, &G::of(grid, pieces, mover), weights, moves, out))
            },
            proving: G::TASTE.weights,
            playing: G::PLAYING,
            likely_work: |grid, pieces, mover| {
                let values = measures::<G>(grid, pieces, mover).values;
                values.iter().zip(G::EFFORT).map(|(value, weight)| value * weight).sum::<f32>().exp2()
            },
            regions: regions::<R, G>,
        }
    }
}

/// She loses a board that is at least 0 to him, and wins one that is at least 1 to her.
fn by_counting<G: Whole>(grid: &Grid<Cells>, pieces: &Pieces, mover: Player) -> Option<bool> {
    let positions = G::for_counting(grid, pieces)?;
    let is_worth =
        |player: Player, moves| positions[player.index()].winner(grid, Word(PASS.into()), 1, moves).is_some();
    if is_worth(mover.opponent(), 0) { Some(false) } else { is_worth(mover, 1).then_some(true) }
}

fn regions<R: GridRules, G: Whole>(
    grid: &Grid<Cells>,
    pieces: &Pieces,
    seed: u64,
    visit: &mut RegionVisitor,
) -> Option<()> {
    let position = G::exactly(grid, pieces)?;
    let mut rest = position.cells();
    while rest.any() {
        let (piece, kind) = position.piece(grid, rest.only_first(), u32::MAX);
        if kind != Piece::Dead {
            visit(piece, position.key(grid, Some(piece), seed), &|out| {
                out.set_rules(grid::rules::<R>());
                position.write(grid, piece, out)
            });
        }
        rest = rest - piece;
    }
    Some(())
}

struct AllMoves<'l, G>(&'l Grid<Cells>, &'l G, &'l Weights, &'l mut Moves, &'l mut Vec<Rated>);

impl<G: Whole> Task for AllMoves<'_, G> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let Self(grid, position, weights, moves, out) = self;
        moves.clear();
        position.moves::<V>(grid, moves);
        position.slow_moves(grid).for_each(|code| moves.push(code.into()));
        let (row, count) = (weights.row(position.cells().len() as i32), moves.len());
        rate::<V, Cells>(grid, position, &row, moves.padded(), count, out);
    }
}

/// The measures of a board besides its game's features.
const GENERAL_MEASURES: usize = 8;

/// What makes a board hard, for a linear model of the logarithm of the work.
pub(crate) struct Measures {
    pub values: [f32; GENERAL_MEASURES + MOST_FEATURES],
    pub count: usize,
}

impl Features<Word> for Measures {
    fn add(&mut self, feature: Word) {
        (self.values[self.count], self.count) = (feature.0 as i64 as f32, self.count + 1);
    }
}

pub(crate) fn measures<G: Whole>(grid: &Grid<Cells>, pieces: &Pieces, mover: Player) -> Measures {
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
        rating.total.0 as i32 as f32 / 64.0
    });
    let (lead, [largest, second, large]) = (her_rating - his_rating, sizes.map(|size| size as f32));
    let general = [1.0, largest, largest.sqrt(), second, large, small as f32, lead.abs(), lead.abs().sqrt()];
    let mut measures = Measures { values: [0.0; _], count: GENERAL_MEASURES };
    measures.values[..GENERAL_MEASURES].copy_from_slice(&general);
    hers.features(grid, Word(PASS.into()), &mut measures);
    measures
}
