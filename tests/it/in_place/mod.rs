//! The in-place search against the referee. In these tests it takes boards of any size.

mod impartial;

use sumsolve::{Answer, Game, Player, Solver, Sum, Technique};

use crate::positions::{LARGE_BOARDS, RULESETS, Random, cases, midgame};
use crate::referee::{self, Referee, Side};

/// It searches boards of any size in place.
pub fn eager() -> Solver {
    let mut solver = Solver::new();
    solver.set_technique(Technique::SmallBoards, false);
    solver
}

/// One solver takes the small pieces off the board, and the other cannot learn and so plays them out.
fn solvers() -> [Solver; 2] {
    let mut solvers = [eager(), eager()];
    solvers[1].set_technique(Technique::Learning, false);
    solvers
}

fn every_board(rows: usize, columns: usize, marks: &[u8]) -> impl Iterator<Item = String> {
    (0..marks.len().pow((rows * columns) as u32)).map(move |number| {
        let mark = |cell: usize| marks[number / marks.len().pow(cell as u32) % marks.len()] as char;
        Vec::from_iter((0..rows).map(|row| String::from_iter((0..columns).map(|at| mark(row * columns + at)))))
            .join("|")
    })
}

/// Rests around 0, so that each bound is tested where it decides.
const RESTS: [(&str, &str); 10] = [
    ("integer_game", "0"),
    ("integer_game", "1"),
    ("integer_game", "-1"),
    ("integer_game", "2"),
    ("integer_game", "-2"),
    ("dyadic_rational", "-1/2"),
    ("up_star", "0,*"),
    ("up_star", "-1"),
    ("switch_game", "1,-1/2"),
    ("switch_game", "-1,-3"),
];

fn check(referee: &mut Referee, solvers: &mut [Solver], games: [(&str, &str); 2]) {
    let (model, mut sum) = (games.map(|(ruleset, text)| referee::Game::new(ruleset, text)), Sum::new());
    games.iter().for_each(|(ruleset, text)| sum.add(Game::parse(ruleset, text).unwrap()).unwrap());
    for (player, side) in Player::BOTH.into_iter().zip(Side::BOTH) {
        let expected = Answer::Solved(referee.wins(&model, side));
        solvers
            .iter_mut()
            .for_each(|solver| assert_eq!(solver.solve(&sum, player).unwrap(), expected, "{player} in {sum}"));
    }
}

fn check_misere(solver: &mut Solver, (ruleset, text): (&str, &str)) {
    for rest in [RESTS[0], RESTS[1], RESTS[6]] {
        let model = [(ruleset, text), rest].map(|(ruleset, text)| referee::Game::new(ruleset, text));
        let sum = format!("[{ruleset}] ({text}) [{}] ({})", rest.0, rest.1).parse().unwrap();
        for (player, side) in Player::BOTH.into_iter().zip(Side::BOTH) {
            let expected = Answer::Solved(Referee::misere().wins(&model, side));
            assert_eq!(solver.misere(&sum, player).unwrap(), expected, "{player} in {sum}");
        }
    }
}

#[test]
fn every_game_agrees_with_the_referee_beside_every_rest_and_in_misere_play() {
    let (mut random, mut solvers) = (Random(40), solvers());
    for ruleset in RULESETS.iter().cycle().take(cases(8) * RULESETS.len()) {
        let (text, mut referee) = (random.small_position(ruleset, 3000).0, Referee::default());
        RESTS.into_iter().for_each(|rest| check(&mut referee, &mut solvers, [(ruleset, &text), rest]));
        check_misere(&mut solvers[0], (ruleset, &text));
    }
}

#[test]
fn every_small_board_agrees_with_the_referee() {
    for (ruleset, rows, columns, marks) in [
        ("domineering", 3, 4, &b".#"[..]),
        ("nogo", 2, 4, b".XO"),
        ("clobber", 2, 4, b".XO"),
        ("amazons", 2, 3, b".#XO"),
        ("cannibal_clobber", 2, 3, b".XO"),
        ("konane", 2, 4, b".XO"),
        ("fission", 3, 3, b".X"),
        ("ski_jumps", 3, 2, b".LR"),
    ] {
        let (mut referee, mut solvers) = (Referee::default(), solvers());
        let boards = every_board(rows, columns, marks).filter(|text| referee::Game::new(ruleset, text).is_legal());
        for (text, rest) in boards.zip(RESTS.into_iter().cycle()) {
            [RESTS[0], rest].into_iter().for_each(|rest| check(&mut referee, &mut solvers, [(ruleset, &text), rest]));
        }
    }
}

#[test]
fn every_nogo_board_of_nine_points_agrees_with_the_referee() {
    let (mut referee, mut solvers) = (Referee::default(), [eager()]);
    let boards = every_board(3, 3, b".XO").filter(|text| referee::Game::new("nogo", text).is_legal());
    for (text, rest) in boards.zip([0, 1, 2, 3, 4, 6].into_iter().cycle()) {
        check(&mut referee, &mut solvers, [("nogo", &text), RESTS[rest]]);
    }
}

/// The most points that are played out in lanes, and one fewer or more. A star or a free move takes the lane after theirs.
#[test]
fn nogo_boards_at_the_edge_of_the_lanes_agree_with_the_referee() {
    for text in ["..#..|.....|..#..", "...#..|.#....|..##..", "...#...|.#...#.|..###.."] {
        let (mut referee, mut solvers) = (Referee::default(), [eager()]);
        [0, 1, 6].into_iter().for_each(|rest| check(&mut referee, &mut solvers, [("nogo", text), RESTS[rest]]));
    }
}

#[test]
fn every_small_cram_board_agrees_with_the_referee() {
    let (mut referee, mut solver) = (Referee::default(), eager());
    for text in every_board(4, 4, b".#").step_by(if cases(1) > 1 { 1 } else { 3 }) {
        let expected = referee.nim_value(&[referee::Game::new("domineering", &text).impartial()]);
        let sum = Game::parse("impartial domineering", &text).unwrap().into();
        assert_eq!(solver.nim_value(&sum).unwrap(), Answer::Solved(expected), "{text}");
    }
}

#[test]
fn random_boards_beside_every_rest_agree_with_the_referee() {
    let mut random = Random(41);
    for (ruleset, size, moves) in
        [("domineering", [5, 5], 17), ("nogo", [4, 4], 15), ("clobber", [4, 4], 16), ("amazons", [3, 4], 22)]
    {
        for _ in 0..cases(12) {
            let (text, mut referee, mut solvers) =
                (midgame(&mut random, ruleset, size, moves).text(), Referee::default(), solvers());
            RESTS.into_iter().for_each(|rest| check(&mut referee, &mut solvers, [(ruleset, &text), rest]));
        }
    }
}

#[test]
fn strips_and_bushes_at_the_edges_of_the_words_agree_with_the_referee() {
    for size in [16, 63, 64, 65, 127, 128, 129] {
        let strip = format!("{}.FTF", "T".repeat(size - 4));
        let stalk = (0..size - 3).map(|at| format!("{at}-{}:{}", at + 1, ["e", "l", "r", "r", "l"][at % 5]));
        let bush = format!("{} 1-3:l 0-2:r {1}-{1}:e", Vec::from_iter(stalk).join(" "), size - 3);
        for game in [("toads_and_frogs", &strip[..]), ("hackenbush", &bush)] {
            let (mut referee, mut solvers) = (Referee::default(), solvers());
            RESTS.into_iter().step_by(3).for_each(|rest| check(&mut referee, &mut solvers, [game, rest]));
        }
        check_misere(&mut solvers()[0], ("toads_and_frogs", &strip));
    }
}

/// Skiers near the first cell, and a jumper that can end near the last.
#[test]
fn skiers_at_the_edges_of_the_words_agree_with_the_referee() {
    for (rows, columns) in [(3, 21), (4, 16), (5, 13), (4, 32), (3, 43), (1, 128), (1, 129)] {
        let mut cells = vec![b'.'; rows * columns];
        for (up, back, mark) in [(0, 0, b'.'), (0, 3, b'l'), (1, 1, b'r'), (1, 2, b'l'), (2, 1, b'L'), (2, 2, b'l')] {
            cells[rows.saturating_sub(1 + up) * columns + columns - 1 - back] = mark;
        }
        (cells[0], cells[1]) = (b'R', b'r');
        let text = String::from_utf8(Vec::from_iter(cells.chunks(columns)).join(&b'|')).unwrap();
        let (mut referee, mut solvers) = (Referee::default(), solvers());
        RESTS.into_iter().step_by(3).for_each(|rest| check(&mut referee, &mut solvers, [("ski_jumps", &text), rest]));
        check_misere(&mut solvers[0], ("ski_jumps", &text));
    }
}

/// The longest jumps that a word holds, beside walls that are just thick enough or just not.
#[test]
fn long_jumps_agree_with_the_referee_in_misere_play() {
    for (size, jump) in [(63, 59), (64, 60), (64, 61), (65, 62), (64, i32::MAX)] {
        check_misere(&mut eager(), ("gen_toads", &format!("2,3,{jump},0:.X{}.", "O".repeat(size - 3))));
    }
    for (jump, friends) in [(1, 0), (2, 0), (2, 1), (3, 1)] {
        check_misere(&mut eager(), ("gen_toads", &format!("1,1,{jump},{friends}:X.XX.OOO.O")));
    }
}

/// A corridor keeps the two corners of 64 cells in one part, and the stacks use every plane.
#[test]
fn sheep_at_the_edges_of_the_word_agree_with_the_referee() {
    for (left, right) in [(2, -3), (50, -2), (3, -33), (17, -9)] {
        let mut cells = ["1"; 64].map(String::from);
        [0, 8, 16, 24, 32, 40, 48, 56].into_iter().for_each(|cell| cells[cell] = ["2", "-2"][cell / 8 % 2].into());
        [1, 25, 41, 62].into_iter().chain(57..60).for_each(|cell| cells[cell] = "0".into());
        (cells[61], cells[63], cells[60]) = (left.to_string(), right.to_string(), "0".into());
        let text = Vec::from_iter(cells.chunks(8).map(|row| row.join(","))).join("|");
        let (mut referee, mut solvers) = (Referee::default(), solvers());
        RESTS.into_iter().step_by(4).for_each(|rest| check(&mut referee, &mut solvers, [("sheep", &text), rest]));
        check_misere(&mut solvers[0], ("sheep", &text));
    }
}

#[test]
fn misere_nogo_boards_agree_with_the_referee() {
    let (mut random, mut referee, mut solver) = (Random(43), Referee::misere(), Solver::new());
    for _ in 0..cases(12) {
        let game = midgame(&mut random, "nogo", [4, 4], 20);
        let (model, sum) = ([referee::Game::new("nogo", &game.text())], game.into());
        for (player, side) in Player::BOTH.into_iter().zip(Side::BOTH) {
            // What normal play leaves in the cache must not be taken for misère play.
            assert!(solver.solve(&sum, player).unwrap().solved().is_some());
            assert_eq!(solver.misere(&sum, player).unwrap(), Answer::Solved(referee.wins(&model, side)), "{sum}");
        }
    }
}

#[test]
fn large_boards_agree_with_the_general_search_with_any_instructions() {
    let (mut random, mut differing) = (Random(42), 0);
    for (ruleset, size, moves) in LARGE_BOARDS.into_iter().cycle().take(cases(30)) {
        let sum = midgame(&mut random, ruleset, size, moves).into();
        let [vectors, portable, general] = [None, Some(Technique::Vectors), Some(Technique::InPlace)].map(|off| {
            let mut solver = eager();
            off.into_iter().for_each(|technique| solver.set_technique(technique, false));
            solver.set_node_limit(Some(30_000));
            (solver.outcome(&sum).unwrap().solved(), solver.statistics().nodes)
        });
        assert_eq!(vectors, portable, "{sum}");
        if let (Some(found), Some(expected)) = (vectors.0, general.0) {
            assert_eq!(found, expected, "{sum}");
            differing += usize::from(vectors.1 != general.1);
        }
    }
    assert!(differing >= cases(10), "only {differing} boards were searched both ways");
}
