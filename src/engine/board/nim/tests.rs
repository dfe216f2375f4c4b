//! The impartial in-place search on boards in play.

use crate::engine::board::tests::eager;
use crate::rules::tests::positions::{Random, cases};
use crate::rules::tests::referee::{self, Referee};
use crate::{Answer, Game, Player, Solver, Sum, Technique};

/// A board of Cram after so many random moves.
fn after_moves(random: &mut Random, [rows, columns]: [usize; 2], moves: usize) -> Game {
    let mut game = Game::parse("impartial domineering", &format!("{rows}x{columns}")).unwrap();
    for _ in 0..moves {
        let options = game.moves(Player::Left).unwrap();
        if !options.is_empty() {
            game.play(random.pick(&options)).unwrap();
        }
    }
    game
}

/// Asks whether the game has each small value, in some order, and then which it has.
fn check(random: &mut Random, game: &Game, expected: u32) {
    let (mut solver, start) = (eager(), random.int(0, 7) as u32);
    for value in (0..8).map(|at| (start + 5 * at) % 8) {
        let mut sum = Sum::from(game.clone());
        sum.add(Game::parse("nimber", &value.to_string()).unwrap()).unwrap();
        assert_eq!(solver.solve(&sum, Player::Left).unwrap(), Answer::Solved(value != expected), "{sum}");
    }
    assert_eq!(eager().nim_value(&game.clone().into()).unwrap(), Answer::Solved(expected), "{game}");
}

#[test]
fn each_question_agrees_with_the_referee() {
    let mut random = Random(44);
    for (size, moves) in [([4, 5], 1), ([5, 5], 4), ([3, 8], 3), ([2, 11], 2)].into_iter().cycle().take(cases(24)) {
        let game = after_moves(&mut random, size, moves);
        let expected = Referee::default().nim_value(&[referee::Game::new("domineering", &game.text()).impartial()]);
        check(&mut random, &game, expected);
    }
}

/// Boards of all eight images, of names that just fit a key or just do not, and of two words.
#[test]
fn each_question_agrees_with_the_general_search() {
    let mut random = Random(45);
    let boards = [([7, 7], 10), ([5, 6], 1), ([7, 8], 12), ([8, 8], 15), ([3, 18], 8), ([2, 40], 8), ([9, 9], 22)];
    for (size, moves) in boards.into_iter().cycle().take(cases(21)) {
        let (game, mut general) = (after_moves(&mut random, size, moves), Solver::new());
        general.set_technique(Technique::InPlace, false);
        general.set_node_limit(Some(20_000));
        if let Answer::Solved(expected) = general.nim_value(&game.clone().into()).unwrap() {
            check(&mut random, &game, expected);
        }
    }
}
