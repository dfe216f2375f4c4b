//! Fits the ratings that a host gets, by self-play.
//!
//! Each move is drawn from the softmax of the ratings, and so is a second that is not played. A regression of the game's
//! result on the difference of their features says what each feature gains, and the weights follow that (a natural policy
//! gradient).

use super::effort::regress;
use super::{Describing, Visit, bits};
use crate::rules::kernel::{Moves, Weights};
use crate::rules::tests::positions::{Random, midgame};
use crate::rules::{Bitboards, Rated};
use crate::{Board, Player};

/// The rating of a move that makes a sure win of an even game.
const SURE_WIN: f64 = 64.0 * 80.0;

const ROUNDS: usize = 150;

fn drawn(random: &mut Random, options: &[Rated]) -> [u32; 2] {
    let best = options.iter().max().map_or(0, |it| it.rating());
    let chances = options.iter().map(|it| (f64::from(it.rating() - best) / 64.0).exp());
    let totals =
        Vec::from_iter(chances.scan(0.0, |total, chance| Some(*total + chance).inspect(|&next| *total = next)));
    let mut draw = || totals[totals.len() - 1] * random.int(0, (1 << 30) - 1) as f64 / f64::from(1 << 30);
    [draw(), draw()].map(|drawn| options[totals.partition_point(|&total| total <= drawn)].code())
}

/// For each move: 0, the differences of the features for each row of weights, and the result for its player.
fn game(random: &mut Random, mut board: Bitboards, weights: &Weights) -> Vec<Vec<f64>> {
    let (mut samples, mut moves, [least, most]) = (Vec::<Vec<f64>>::new(), Moves::default(), weights.cells);
    for mover in Player::BOTH.into_iter().cycle() {
        let mut options = Vec::new();
        (board.looks().rate)(&board.grid, &board.pieces, mover, weights, &mut moves, &mut options);
        if options.is_empty() {
            break;
        }
        let codes = drawn(random, &options);
        let [(played, cells), (other, _)] =
            codes.map(|code| board.visit(Describing(&board, mover, None, code)).unwrap());
        let large = f64::from((cells as i32).clamp(least, most) - least) / f64::from(most - least);
        let gains = |share: f64| played.iter().zip(&other).map(move |(a, b)| share * f64::from(a - b));
        samples.push([1.0].into_iter().chain(gains(1.0 - large)).chain(gains(large)).collect());
        board.pieces = board.after(mover, (board.looks().step)(codes[0])).unwrap();
    }
    samples.iter_mut().rev().zip([1.0, -1.0].into_iter().cycle()).for_each(|(sample, result)| sample.push(result));
    samples
}

fn train(ruleset: &str, sizes: &[usize], cells: [i32; 2], games: usize) {
    let mut random = Random(9);
    let start = |&size| *bits(&Board::from_game(&midgame(&mut random, ruleset, [size; 2], usize::MAX)).unwrap());
    let starts = Vec::from_iter(sizes.iter().cycle().take(games).map(start));
    let first = starts[0].looks().proving.rows[1];
    let mut exact = Vec::from_iter(first.iter().chain(first).map(|&weight| f64::from(weight)));
    for round in 0..=ROUNDS {
        let (small, large) = Vec::from_iter(exact.iter().map(|it| it.round() as i32)).leak().split_at(first.len());
        let weights = Weights { cells, rows: [small, large] };
        if round == ROUNDS {
            return println!("{ruleset}: Weights {{ cells: {cells:?}, rows: [&{small:?}, &{large:?}] }}");
        }
        let samples = Vec::from_iter(starts.iter().flat_map(|&board| game(&mut random, board, &weights)));
        // Only one of the two moves is played, so the regression sees half of a gain.
        let (gains, step) = (regress(&Vec::from_iter(samples.iter().map(|it| &it[..]))), 2.0 / (40 + round) as f64);
        exact
            .iter_mut()
            .zip(&gains[1..])
            .for_each(|(weight, gain)| *weight += step * (2.0 * SURE_WIN * gain - *weight));
    }
}

#[test]
fn fit_playing_of_nogo() {
    train("nogo", &[9, 9, 7], [20, 70], 1200);
}

#[test]
fn fit_playing_of_amazons() {
    train("amazons", &[10, 10, 8], [45, 95], 300);
}
