//! The impartial in-place search on boards in play.

use sumsolve::{Answer, Game, Player, Solver, Sum, Technique};

use super::eager;
use crate::positions::{RULESETS, Random, cases, midgame};
use crate::referee::{self, Referee, Side};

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

/// The impartial version in normal play, and in misère play alone and beside a heap.
fn check_impartial(random: &mut Random, warm: &mut Solver, ruleset: &str, text: &str) {
    let (game, model) =
        (Game::parse(ruleset, text).unwrap().impartial(), referee::Game::new(ruleset, text).impartial());
    let expected = Referee::default().nim_value(std::slice::from_ref(&model));
    check(random, &game, expected);
    assert_eq!(warm.nim_value(&game.clone().into()).unwrap(), Answer::Solved(expected), "{game}");
    for heap in ["0", "2"] {
        let mut sum = Sum::from(game.clone());
        sum.add(Game::parse("nimber", heap).unwrap()).unwrap();
        let expected = Referee::misere().wins(&[model.clone(), referee::Game::new("nimber", heap)], Side::Left);
        assert_eq!(warm.misere(&sum, Player::Right).unwrap(), Answer::Solved(expected), "{sum}");
    }
}

#[test]
fn every_impartial_version_agrees_with_the_referee() {
    let (mut random, mut warm) = (Random(46), eager());
    for ruleset in RULESETS.iter().cycle().take(cases(8) * RULESETS.len()) {
        let text = random.small_position(ruleset, 2000).0;
        check_impartial(&mut random, &mut warm, ruleset, &text);
    }
}

/// In play, and with a few points at both ends of one long block, on a board that just fills a word or just does not.
#[test]
fn impartial_nogo_agrees_with_the_referee() {
    let (mut random, mut warm) = (Random(48), eager());
    for size in [[3, 4], [2, 6], [4, 4]].into_iter().cycle().take(cases(6)) {
        let text = midgame(&mut random, "nogo", size, 14).text();
        check_impartial(&mut random, &mut warm, "nogo", &text);
    }
    for columns in [32, 33] {
        let (block, walls) = ("X".repeat(columns - 4), "#".repeat(columns - 4));
        check_impartial(&mut random, &mut warm, "nogo", &format!("..{block}..|.O{walls}.."));
    }
}

/// Play at both ends of a board that just fills one word or two, or just does not.
#[test]
fn impartial_boards_at_the_edges_of_the_words_agree_with_the_referee() {
    let (mut random, mut warm) = (Random(47), eager());
    for columns in [32, 33, 64, 65] {
        let walls = "#".repeat(columns - 3);
        check_impartial(&mut random, &mut warm, "gen_king_dirt", &format!("1,0,0:X..{walls}|{walls}.O."));
    }
    for size in [64, 65] {
        check_impartial(&mut random, &mut warm, "toads_and_frogs", &format!("{}.TF", "T".repeat(size - 3)));
    }
}

/// Most vertices make a clique, or a star, so that a few moves end the game.
#[test]
fn graphs_at_the_edges_of_the_words_agree_with_the_general_search() {
    for size in [14, 63, 64, 65, 127, 128, 129] {
        let clique = Vec::from_iter((5..size).flat_map(|a| (a + 1..size).map(move |b| format!("{a}-{b}")))).join(" ");
        let star = Vec::from_iter((6..size).map(|leaf| format!("5-{leaf}"))).join(" ");
        for (ruleset, bulk) in [("node_kayles", clique), ("arc_kayles", star + " 2-2")] {
            let sum = Game::parse(ruleset, &format!("0-1 1-2 2-3 3-4 4-5 1-{} {bulk}", size - 1)).unwrap().into();
            let [in_place, general] = [true, false].map(|is_on| {
                let mut solver = eager();
                solver.set_technique(Technique::InPlace, is_on);
                (solver.nim_value(&sum).unwrap(), solver.misere(&sum, Player::Left).unwrap())
            });
            assert_eq!(in_place, general, "{ruleset} on {size} vertices");
        }
    }
}
