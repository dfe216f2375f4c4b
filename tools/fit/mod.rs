//! The fitter of all the numbers that order moves or estimate work. `docs/development.md` has the commands.
//!
//! It puts questions to a `Solver` as any user would, and reads the games' features, which only this crate can. So it is
//! compiled with the unit tests, under the feature `fit`, and some of its files are children of the modules that they read.

mod effort;
mod playing;
mod softmax;

pub(crate) use softmax::{Sample, fit};

use crate::api::Form;
use crate::rules::kernel::whole::{Whole, WholeVisitor};
use crate::rules::kernel::{Features, Moves};
use crate::rules::lanes::{Width, Word};
use crate::rules::tests::positions::{Random, cases, midgame};
use crate::rules::{Bitboards, PASS};
use crate::{Answer, Board, Game, Player, Solver, Sum, Technique};

/// The nodes of the easiest and the hardest position that is sampled.
const EASIEST: u64 = 4;
const HARDEST: u64 = 5000;

/// So many of the moves of a sample are tried.
const TRIED: usize = 24;

/// A game beside the board, as the player to move sees it; her option in it; and what that gains, in sixteenths.
pub(crate) type Rest = (&'static str, &'static str, f32);

pub(crate) const STAR: Rest = ("*", "0", 0.0);

/// The features of a move with this code, or of a move in the rest, and the size of the board.
pub(crate) type Describe = fn(&Bitboards, Player, Option<Rest>, u32) -> Option<(Vec<f32>, u32)>;

impl Features<Word> for Vec<f32> {
    fn add(&mut self, feature: Word) {
        self.push(feature.0 as i64 as f32);
    }
}

fn board_of(bits: Bitboards) -> Board {
    Board::from_game(&Game::new(bits.position())).unwrap()
}

trait Visit {
    fn visit<V: WholeVisitor>(&self, visitor: V) -> V::Output;
}

impl Visit for Bitboards {
    fn visit<V: WholeVisitor>(&self, visitor: V) -> V::Output {
        crate::rules::Tuned::named(self.name()).expect("a tuned game").visit_whole(visitor)
    }
}

pub(crate) fn bits(board: &Board) -> &Bitboards {
    let Form::Tuned(bits, _) = &board.form else { panic!("{board:?} is not tuned") };
    bits
}

struct Listing<'b>(&'b Bitboards, Player);

impl WholeVisitor for Listing<'_> {
    /// Each move's code, and the board after it.
    type Output = Vec<(u32, Bitboards)>;

    fn visit<G: Whole>(self) -> Self::Output {
        let (Self(board, mover), mut moves) = (self, Moves::default());
        G::of(&board.grid, &board.pieces, mover).moves::<Word>(&board.grid, &mut moves);
        let (count, codes) = (moves.len(), moves.padded());
        let after = |&code: &u64| {
            let mut after = *board;
            after.pieces = board.after(mover, G::step(code as u32)).unwrap();
            (code as u32, after)
        };
        codes[..count].iter().map(after).collect()
    }
}

struct Describing<'b>(&'b Bitboards, Player, Option<Rest>, u32);

impl WholeVisitor for Describing<'_> {
    type Output = Option<(Vec<f32>, u32)>;

    fn visit<G: Whole>(self) -> Self::Output {
        let Self(board, mover, rest, code) = self;
        let position = G::of(&board.grid, &board.pieces, mover);
        let mut features = rest.filter(|_| code == PASS).map_or(vec![0.0; 2], |rest| vec![1.0, rest.2]);
        position.features(&board.grid, Word(code.into()), &mut features);
        Some((features, position.cells().len()))
    }
}

/// The nodes in which a cold search shows that `starter` loses, or `wins`; `None` if it does not within the `limit`.
fn cost(board: &Board, rest: &str, [owner, starter]: [Player; 2], wins: bool, limit: u64) -> Option<u64> {
    let (mut sum, mut solver, rest) = (Sum::from(board.game()), Solver::new(), Game::parse("game", rest).unwrap());
    sum.add(if owner == Player::Left { rest } else { rest.negative().unwrap() }).unwrap();
    solver.set_technique(Technique::SmallBoards, false);
    solver.set_node_limit(Some(limit + 1000));
    let is_shown = solver.solve(&sum, starter).unwrap() == Answer::Solved(wins);
    is_shown.then(|| solver.statistics().nodes - solver.statistics().learning_nodes)
}

/// A won position with what each move costs to prove, and the board after the cheapest move on it.
fn label(board: &Board, mover: Player, rest: Option<Rest>, describe: Describe) -> Option<(Sample, Board)> {
    let (beside, (_, cells)) = (rest.map_or("0", |rest| rest.0), describe(bits(board), mover, rest, PASS)?);
    let nodes = cost(board, beside, [mover; 2], true, HARDEST).filter(|&nodes| nodes >= EASIEST)?;
    let rank = Vec::from_iter(board.clone().rated_moves(mover, TRIED).map(|rated| {
        let mut after = board.clone();
        after.play(mover, rated.mv).unwrap();
        bits(&after).pieces
    }));
    let mut options = bits(board).visit(Listing(bits(board), mover));
    options.retain(|(_, after)| rank.contains(&after.pieces));
    options.sort_by_key(|(_, after)| rank.iter().position(|&pieces| pieces == after.pieces));
    options.extend(rest.map(|_| (PASS, *bits(board))));
    let (mut least, mut best, mut costs) = (3 * nodes, board.clone(), Vec::new());
    for (code, after) in options {
        let (after, beside) = (board_of(after), rest.filter(|_| code == PASS).map_or(beside, |rest| rest.1));
        let cost = cost(&after, beside, [mover, mover.opponent()], false, 2 * least).map(|nodes| nodes + 1);
        if let Some(cost) = cost.filter(|&cost| cost < least) {
            (least, best) = (cost, after);
        }
        costs.push((describe(bits(board), mover, rest, code)?.0, cost));
    }
    let quality = |cost: u64| (least as f32 / cost as f32).min(1.0).powi(2);
    let options = Vec::from_iter(costs.into_iter().map(|(features, cost)| (features, cost.map_or(0.0, quality))));
    let is_useful = options.iter().any(|&(_, quality)| quality > 0.0);
    is_useful.then_some((Sample { cells: cells as f32, weight: (nodes as f32).powf(0.4), options }, best))
}

/// Each is a size, and about how many moves the two players have left on it. None is a benchmark's.
pub(crate) type Boards<'b> = &'b [([usize; 2], usize)];

/// Follows lines of proofs: the winner takes her cheapest move, and otherwise any move is played.
pub(crate) fn gather(ruleset: &str, boards: Boards, rests: &[Rest], lines: usize, describe: Describe) -> Vec<Sample> {
    let (mut random, mut samples) = (Random(5), Vec::new());
    for &(size, moves) in boards.iter().cycle().take(lines) {
        let mut board = Board::from_game(&midgame(&mut random, ruleset, size, moves)).unwrap();
        for mover in Player::BOTH.into_iter().cycle() {
            let rest = rests.get(random.int(0, 2 * rests.len() as i64) as usize).copied();
            let options = bits(&board).visit(Listing(bits(&board), mover));
            if options.is_empty() {
                break;
            } else if let Some((sample, after)) = label(&board, mover, rest, describe) {
                board = after;
                samples.push(sample);
            } else {
                board = board_of(random.pick(&options).1);
            }
        }
    }
    samples
}

fn print_weights(ruleset: &str, cells: [i32; 2], rests: &[Rest], boards: Boards) {
    let describe: Describe = |board, mover, rest, code| board.visit(Describing(board, mover, rest, code));
    let samples = gather(ruleset, boards, rests, cases(200), describe);
    let weights = fit(&samples, cells);
    let (small, large) = weights.split_at(weights.len() / 2);
    println!(
        "{ruleset}, from {} samples: Weights {{ cells: {cells:?}, rows: [&{small:?}, &{large:?}] }}",
        samples.len()
    );
}

const SWITCHES: [Rest; 3] = [STAR, ("{1/2|-1/2}", "1/2", 8.0), ("{1|-1}", "1", 16.0)];

#[test]
fn fit_weights_of_nogo() {
    print_weights("nogo", [6, 20], &SWITCHES, &[([4, 6], 36), ([5, 5], 36), ([3, 7], 34), ([7, 7], 32)]);
}

#[test]
fn fit_weights_of_clobber() {
    let rests = [STAR, ("^", "0", -6.0), ("v", "*", 6.0)];
    print_weights("clobber", [10, 26], &rests, &[([4, 7], 56), ([5, 6], 56), ([6, 6], 54), ([8, 8], 50)]);
}

#[test]
fn fit_weights_of_amazons() {
    print_weights("amazons", [12, 26], &SWITCHES, &[([4, 5], 200), ([5, 5], 160), ([5, 6], 160), ([6, 6], 120)]);
}
