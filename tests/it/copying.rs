//! Copying strategies on boards and graphs that are symmetric or nearly so, and handicaps on wide boards.

use sumsolve::{Answer, Game, Player, Solver, Sum, Technique};

use crate::positions::{Random, cases};
use crate::referee::{self, Referee, Side};

fn check(solvers: &mut [Solver], ruleset: &str, text: &str) {
    let (game, model) = (Game::parse(ruleset, text).unwrap(), referee::Game::new(ruleset, text));
    let (mut normal, mut misere) = (Referee::default(), Referee::misere());
    for (game, model) in [(game.impartial(), model.impartial()), (game, model)] {
        for rest in ["0", "1", "-1"] {
            let model = [model.clone(), referee::Game::new("integer_game", rest)];
            let mut sum = Sum::from(game.clone());
            sum.add(Game::parse("integer_game", rest).unwrap()).unwrap();
            for (player, side) in Player::BOTH.into_iter().zip(Side::BOTH) {
                for solver in &mut *solvers {
                    let found = [solver.solve(&sum, player).unwrap(), solver.misere(&sum, player).unwrap()];
                    let expected = [normal.wins(&model, side), misere.wins(&model, side)].map(Answer::Solved);
                    assert_eq!(found, expected, "{player} in {sum}");
                }
            }
        }
    }
}

/// The second searches even small boards in place.
fn solvers() -> [Solver; 2] {
    let mut solvers = [Solver::new(), Solver::new()];
    solvers[1].set_technique(Technique::SmallBoards, false);
    solvers
}

#[test]
fn boards_that_the_half_turn_keeps_or_negates_agree_with_the_referee() {
    let (mut random, mut solvers) = (Random(51), solvers());
    let games = [
        ("clobber", "XO."),
        ("cannibal_clobber", "XO.."),
        ("konane", "XXOO..#"),
        ("fission", "X...#"),
        ("domineering", "...#"),
    ];
    for (ruleset, marks) in games.into_iter().cycle().take(cases(200)) {
        let (rows, columns) = random.pick(&[(2, 3), (2, 4), (3, 3), (3, 4), (4, 3), (2, 5)]);
        let mut cells = Vec::from_iter((0..rows * columns).map(|_| random.pick(marks.as_bytes()) as char));
        let swaps = marks.contains('O') && !random.one_in(4);
        for at in 0..cells.len() / 2 {
            cells[rows * columns - 1 - at] = match cells[at] {
                'X' if swaps => 'O',
                'O' if swaps => 'X',
                mark => mark,
            };
        }
        check(&mut solvers, ruleset, &Vec::from_iter(cells.chunks(columns).map(String::from_iter)).join("|"));
    }
}

/// The symmetry exchanges the vertices 2k and 2k + 1, and keeps the last if their number is odd.
#[test]
fn graphs_with_a_symmetry_agree_with_the_referee() {
    let (mut random, mut solvers) = (Random(52), solvers());
    for ruleset in ["snort", "col", "node_kayles"].into_iter().cycle().take(cases(150)) {
        let count = random.int(4, 8);
        let (image, mut items) = (|vertex: i64| (vertex ^ 1).min(count - 1), Vec::new());
        for _ in 0..random.int(3, count) {
            let (a, b) = (random.int(0, count - 1), random.int(0, count - 1));
            items.extend(
                [(a, b), (image(a), image(b))]
                    .iter()
                    .filter(|_| a != b)
                    .map(|(a, b)| format!("{}-{}", a.min(b), a.max(b))),
            );
        }
        for vertex in (0..count - 1).step_by(2).filter(|_| ruleset != "node_kayles") {
            let [own, other] = random.pick(&[["", ""], ["", ""], ["", ""], [":L", ":R"], [":L", ":L"], [":R", ""]]);
            items.extend([format!("{vertex}{own}"), format!("{}{other}", vertex + 1)]);
        }
        items.sort();
        items.dedup();
        check(&mut solvers, ruleset, &items.join(" "));
    }
}

/// The answers for Domineering are published.
#[test]
fn large_boards_with_a_simple_strategy_take_few_nodes() {
    for text in ["[snort] grid:10x12", "[col] grid:9x10", "[domineering] 5x26", "[domineering] 9x16"] {
        let mut solver = Solver::new();
        solver.set_node_limit(Some(20_000));
        assert_eq!(solver.solve(&text.parse().unwrap(), Player::Left).unwrap(), Answer::Solved(false), "{text}");
    }
}

/// These are past the referee's reach.
#[test]
fn handicaps_on_wide_boards_agree_with_a_search_without_them() {
    let (mut random, mut solver) = (Random(53), Solver::new());
    for _ in 0..cases(40) {
        // An L of two arms, which spans over 128 cells and has few.
        let (down, across) = (random.int(11, 13) as usize, random.int(12, 14) as usize);
        let mut mark = |row: usize, column: usize| match row.min(column) {
            0 => '.',
            1 => random.pick(&['.', '#', '#', '#', '#']),
            _ => '#',
        };
        let text =
            Vec::from_iter((0..down).map(|row| String::from_iter((0..across).map(|at| mark(row, at))))).join("|");
        let sum = Sum::from(Game::parse("domineering", &text).unwrap());
        let mut plain = Solver::new();
        plain.set_technique(Technique::Handicaps, false);
        for rest in -2..=2 {
            let mut sum = sum.clone();
            sum.add(Game::parse("integer_game", &rest.to_string()).unwrap()).unwrap();
            assert_eq!(solver.outcome(&sum).unwrap(), plain.outcome(&sum).unwrap(), "{sum}");
        }
    }
}
