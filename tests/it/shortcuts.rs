//! Questions that look hard and are not. Time is counted in nodes, which do not depend on the machine.

use std::num::NonZeroUsize;

use sumsolve::{Answer, Dyadic, ErrorKind, Game, Outcome, Player, Scoring, Solver, StopReason, Sum, Technique};

use crate::positions::{Random, cases};
use crate::referee::{self, Referee, Side};

fn sum(text: &str) -> Sum {
    text.parse().unwrap()
}

fn within(nodes: u64) -> Solver {
    let mut solver = Solver::new();
    solver.set_node_limit(Some(nodes));
    solver
}

#[test]
fn an_infinitesimal_is_not_searched_beside_a_number() {
    let outcome = |text| within(100).outcome(&sum(text)).unwrap();
    assert_eq!(outcome("[integer_game] 1 [impartial domineering] 9x9"), Answer::Solved(Outcome::L));
    assert_eq!(outcome("[up_star] -3 [impartial domineering] 9x9"), Answer::Solved(Outcome::R));
    assert_eq!(outcome("[switch_game] 1,-1 [impartial domineering] 9x9"), Answer::Solved(Outcome::N));
    let board = sum("[clobber] (XO)^4|(OX)^4|(XO)^4|(OX)^4|(XO)^4|(OX)^4 [impartial nogo] 9x9 [switch_game] 3,1");
    let number = |n| Answer::Solved(Dyadic::from(n));
    assert_eq!(Player::BOTH.map(|player| within(100).stop(&board, player).unwrap()), [number(3), number(1)]);
    assert_eq!((within(100).mean(&board).unwrap(), within(100).temperature(&board).unwrap()), (number(2), number(1)));
}

#[test]
fn a_margin_that_is_plain_does_not_wait_for_its_move() {
    for (text, margin) in [
        ("[domineering] 20x20 [negative domineering] 20x20".to_owned(), -1),
        ("[dyadic_rational] 5/2 [impartial domineering] 9x9".to_owned(), 2),
        (format!("[clobber_1xn] {}", "XXO ".repeat(10_000)), 0),
    ] {
        let score = within(100_000).score(&sum(&text), Player::Left, Scoring::Margin).unwrap();
        assert_eq!(
            (score.exact(), score.stop_reason, score.best_move.is_some()),
            (Some(margin), None, true),
            "{text:.50}"
        );
    }
}

#[test]
fn a_number_needs_no_forms_of_its_options() {
    let form = within(50_000).canonical_form(&sum("[domineering] 5x6"), 10).unwrap();
    assert_eq!(form.map(|form| form.to_string()), Answer::Solved("-3/2".into()));
}

#[test]
fn the_winning_moves_in_heaps_agree_with_the_referee() {
    let mut referee = Referee::default();
    for (ruleset, text) in
        [("clobber_1xn", "XXOXO"), ("clobber_1xn", "OOX"), ("toppling_dominoes", "XOOX"), ("up_star", "1")]
    {
        for (heaps, sizes) in [("nimber", "13"), ("nim", "9 12"), ("kayles", "11"), ("nim", "2 7 8")] {
            let model = [referee::Game::new(ruleset, text), referee::Game::new(heaps, sizes)];
            let mut sum = sum(&format!("[{ruleset}] {text}"));
            sum.add(Game::parse(heaps, sizes).unwrap()).unwrap();
            for (player, side) in Player::BOTH.into_iter().zip(Side::BOTH) {
                let found = Solver::new().winning_moves(&sum, player).unwrap().solved().unwrap();
                let in_order = sum.moves(player).unwrap().into_iter().filter(|mv| found.contains(mv));
                assert_eq!(in_order.collect::<Vec<_>>(), found, "{player} in {sum}");
                let name = |mv: &sumsolve::SumMove| (mv.index, sum.games()[mv.index].move_text(mv.mv).unwrap());
                let found = std::collections::BTreeSet::from_iter(found.iter().map(name));
                assert_eq!(Vec::from_iter(found), referee.winning_moves(&model, side), "{player} in {sum}");
            }
        }
    }
}

#[test]
fn a_huge_heap_beside_a_partisan_game_is_not_tried_move_by_move() {
    let moves = |text: &str, player| {
        let sum = sum(text);
        let found = within(1000).winning_moves(&sum, player)?.solved().unwrap();
        found.into_iter().map(|mv| sum.games()[mv.index].move_text(mv.mv)).collect::<Result<Vec<_>, _>>()
    };
    assert_eq!(moves("[nimber] 2147483647 [clobber_1xn] XO", Player::Left).unwrap(), ["*1"]);
    assert_eq!(moves("[game] (*2147483647) [clobber_1xn] XO", Player::Right).unwrap(), ["*"]);
    assert_eq!(moves("[kayles] 2147483647 [switch_game] 1,-1", Player::Left).unwrap(), ["SWITCH_L"]);
    assert_eq!(moves("[nimber] 2147483647 [clobber_1xn] XXO", Player::Left).unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn asking_again_under_a_small_limit_gets_the_answer() {
    type Question = fn(&mut Solver, &Sum) -> Option<String>;
    let questions: [(&str, Question); 5] = [
        ("[clobber_1xn] (XO)^14", |solver, sum| Some(solver.outcome(sum).unwrap().solved()?.to_string())),
        ("[gen_toads] 1,1,1,0:X.^60O", |solver, sum| Some(solver.outcome(sum).unwrap().solved()?.to_string())),
        ("[impartial domineering] 3x7", |solver, sum| Some(solver.nim_value(sum).unwrap().solved()?.to_string())),
        ("[domineering] 3x5", |solver, sum| Some(solver.thermograph(sum).unwrap().solved()?.to_string())),
        ("[domineering] 4x4", |solver, sum| Some(solver.canonical_form(sum, 1000).unwrap().solved()?.to_string())),
    ];
    for (text, question) in questions {
        let (sum, mut free, mut limited) = (sum(text), Solver::new(), within(10));
        let expected = question(&mut free, &sum);
        let mut ask =
            |_| question(&mut limited, &sum).or_else(|| (limited.statistics().nodes > 10).then(|| "over".into()));
        assert_eq!((0..free.statistics().nodes + 20).find_map(&mut ask), expected, "{text}");
    }
}

#[test]
fn threads_obey_the_limits_with_a_table_that_they_may_not_use() {
    let (board, mut solver) = (sum("[clobber] XOXO|OXOX|XOXO|OXOX"), Solver::new());
    assert_eq!(solver.solve(&board, Player::Left).unwrap(), Answer::Solved(true));
    let (file, mut later) = (tempfile::NamedTempFile::new().unwrap(), within(20_000));
    solver.cache().save(&file, "").and_then(|()| later.cache().load(&file)).unwrap();
    later.set_technique(Technique::Table, false);
    later.set_threads(NonZeroUsize::new(512).unwrap());
    let answer = later.solve(&board, Player::Left).unwrap();
    assert!([Answer::Solved(true), Answer::Stopped(StopReason::Nodes)].contains(&answer));
}

/// Right wins 4×8 and 4×10 whoever starts, and so any board that he can cut into those.
#[test]
fn long_boards_of_domineering_are_solved_by_slices() {
    for (size, winner) in [("4x32", Outcome::R), ("4x40", Outcome::R), ("4x102", Outcome::R), ("42x4", Outcome::L)] {
        let outcome = within(100_000).outcome(&sum(&format!("[domineering] {size}")));
        assert_eq!(outcome.unwrap(), Answer::Solved(winner), "{size}");
    }
}

/// A square is its own negative, so whoever can cut a board into an even number of them wins it by moving second.
#[test]
fn equal_squares_of_domineering_cancel() {
    for (size, loser) in [("6x12", Player::Left), ("8x32", Player::Left), ("24x12", Player::Right)] {
        let wins = within(100_000).solve(&sum(&format!("[domineering] {size}")), loser);
        assert_eq!(wins.unwrap(), Answer::Solved(false), "{size}");
    }
}

/// Without `SmallBoards` a board of any size is sliced. Some are rows of squares that are their own negatives, equal or not.
#[test]
fn slices_agree_with_the_referee() {
    let (mut random, mut solver) = (Random(61), Solver::new());
    solver.set_technique(Technique::SmallBoards, false);
    for (rows, columns) in [(2, 13), (3, 9), (9, 3), (4, 7), (3, 6), (2, 8)].into_iter().cycle().take(cases(48)) {
        let holes = Vec::from_iter((0..rows * columns).map(|_| random.one_in(5)));
        let (are_squares, period) = (columns % rows == 0, rows * random.int(1, 3) as usize);
        let is_hole = |row: usize, column: usize| match (column % period / rows, column % rows) {
            (square, across) if are_squares => holes[(square * rows + row.min(across)) * rows + row.max(across)],
            _ => holes[row * columns + column],
        };
        let row = |row| String::from_iter((0..columns).map(|column| if is_hole(row, column) { '#' } else { '.' }));
        let (text, mut referee) = (Vec::from_iter((0..rows).map(row)).join("|"), Referee::default());
        for rest in ["-1/2", "0", "1"] {
            let sum = sum(&format!("[domineering] {text} [dyadic_rational] {rest}"));
            let model = [referee::Game::new("domineering", &text), referee::Game::new("dyadic_rational", rest)];
            for (player, side) in Player::BOTH.into_iter().zip(Side::BOTH) {
                assert_eq!(
                    solver.solve(&sum, player).unwrap(),
                    Answer::Solved(referee.wins(&model, side)),
                    "{player} in {sum}"
                );
            }
        }
    }
}

/// Both have about as many sheep, and room to be hemmed in or not, so that counting and pools decide close games.
#[test]
fn close_races_of_sheep_agree_with_the_referee() {
    let (mut random, mut solver) = (Random(68), Solver::new());
    solver.set_technique(Technique::SmallBoards, false);
    for (rows, columns) in [(3, 4), (2, 6), (4, 4), (6, 2)].into_iter().cycle().take(cases(160)) {
        let mut cells = Vec::from_iter((0..rows * columns).map(|_| i64::from(random.one_in(8))));
        for height in random.pick(&[[4, -4, 0], [5, -4, 0], [4, -3, -2], [-5, 3, 2], [2, 2, -4]]) {
            cells[random.int(1, (rows * columns) as i64) as usize - 1] = height;
        }
        let row = |row: &[i64]| Vec::from_iter(row.iter().map(i64::to_string)).join(",");
        let (text, mut referee) = (Vec::from_iter(cells.chunks(columns).map(row)).join("|"), Referee::default());
        for (ruleset, rest) in [("integer_game", "0"), ("dyadic_rational", "-1/2"), ("switch_game", "1,0")] {
            let sum = sum(&format!("[sheep] {text} [{ruleset}] {rest}"));
            let model = [referee::Game::new("sheep", &text), referee::Game::new(ruleset, rest)];
            for (player, side) in Player::BOTH.into_iter().zip(Side::BOTH) {
                let expected = Answer::Solved(referee.wins(&model, side));
                assert_eq!(solver.solve(&sum, player).unwrap(), expected, "{player} in {sum}");
            }
        }
    }
}

/// Flowers hold large nimbers, and Toppling Dominoes has infinitesimals that are not all-small.
#[test]
fn sums_of_weighed_infinitesimals_agree_with_the_referee() {
    let (mut random, mut solver, mut referee) = (Random(67), Solver::new(), Referee::default());
    for _ in 0..cases(250) {
        let (mut sum, mut model) = (Sum::new(), Vec::new());
        for _ in 0..3 {
            let length = random.int(2, 6);
            let mut word = |marks: &[char]| String::from_iter((0..length).map(|_| random.pick(marks)));
            let (stones, petals) = (word(&['X', 'O']), word(&['l', 'r', 'e', 'e']));
            let flower = petals.char_indices().map(|(at, mark)| format!(" {}-{}:{mark}", at + 1, at + 2));
            let (ruleset, text) = match random.int(0, 5) {
                0 => ("toppling_dominoes", format!("X{stones}X")),
                1 | 2 => ("hackenbush", format!("0-1:e{}", String::from_iter(flower))),
                _ => ("clobber_1xn", format!("{stones}O")),
            };
            let game = Game::parse(ruleset, &text).unwrap();
            assert_eq!(solver.learn(&game.clone().into()).unwrap(), Answer::Solved(()));
            sum.add(game).unwrap();
            model.push(referee::Game::new(ruleset, &text));
        }
        for (ruleset, text) in [("up_star", random.int(-2, 2)), ("nimber", random.pick(&[0, 0, 1, 2, 5]))] {
            sum.add(Game::parse(ruleset, &text.to_string()).unwrap()).unwrap();
            model.push(referee::Game::new(ruleset, &text.to_string()));
        }
        for (player, side) in Player::BOTH.into_iter().zip(Side::BOTH) {
            let wins = Answer::Solved(referee.wins(&model, side));
            assert_eq!(solver.solve(&sum, player).unwrap(), wins, "{player} in {sum}");
        }
    }
}
