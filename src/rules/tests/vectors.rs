//! The rules of the tuned games give the same with any instructions.

use super::positions::{LARGE_BOARDS, Random, midgame};
use crate::rules::kernel::{InPlace, MOST_FEATURES, Moves, Survey, Visitor};
use crate::rules::lanes::Instructions;
use crate::rules::{InPlaceBoard, Mode, Parts, Sign, Stakes, Tuned};
use crate::{Game, Player};

/// The parts of a game, with Left to move.
pub(super) fn boards(game: &Game) -> Vec<InPlaceBoard> {
    let mut parts = Parts::new(Mode::Partisan);
    game.position().parts(&mut parts).unwrap();
    let read = |sign: Sign, words| {
        let (rules, mover) = (parts.rules()?, Player::BOTH[usize::from(sign == Sign::Minus)]);
        InPlaceBoard::read::<{ Tuned::EVERY }>(
            (&**rules, Tuned::named(rules.name()), Mode::Partisan),
            words,
            mover,
            true,
        )
    };
    parts.iter().filter_map(|(part, words)| read(part.sign, words)).collect()
}

struct Comparison;

impl Visitor for Comparison {
    type Output = ();

    /// Each row of weights shows one feature, and each need one step of the counting.
    fn visit<G: InPlace>(self, mut ground: G::Ground, position: G) {
        let rows = (0..MOST_FEATURES).map(|feature| (i32::MAX / 2, std::array::from_fn(|at| (at == feature).into())));
        for (needed, row) in rows.chain((-12..6).map(|needed| (needed, [1; MOST_FEATURES]))) {
            let mut survey = |instructions| {
                let (row, moves, mut out) = (&row, &mut Moves::default(), Vec::new());
                let survey = Survey {
                    stakes: Stakes { needed, ..Stakes::none(false) },
                    row,
                    instructions,
                    moves,
                    out: &mut out,
                };
                (position.survey(&mut ground, survey).0.is_some(), out)
            };
            let expected = survey(Instructions::PORTABLE);
            Instructions::available().for_each(|set| assert!(survey(set) == expected, "{set:?}"));
        }
    }
}

#[test]
fn all_instructions_count_alike() {
    let (mut random, mut compared) = (Random(43), 0);
    for (ruleset, size, moves) in LARGE_BOARDS.into_iter().filter(|board| !board.0.starts_with("impartial")) {
        for moves in [moves, 3 * moves] {
            let boards = boards(&midgame(&mut random, ruleset, size, moves));
            compared += boards.into_iter().map(|board| board.visit::<{ Tuned::EVERY }, _>(Comparison)).count();
        }
    }
    assert!(compared >= 10);
}
