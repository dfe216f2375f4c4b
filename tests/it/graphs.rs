//! Graphs past 128 vertices, against smaller games that equal them.

use sumsolve::{ErrorKind, Game, Outcome, Player, Solver, Sum, graph_order};

use crate::positions::{Random, cases};

fn nim_value(solver: &mut Solver, text: &str) -> u32 {
    solver.nim_value(&text.parse().unwrap()).unwrap().solved().unwrap()
}

#[test]
fn long_paths_have_the_values_of_their_octal_games() {
    let solver = &mut Solver::new();
    for n in [127, 128, 129, 133] {
        assert_eq!(
            nim_value(solver, &format!("[node_kayles] path:{n}")),
            nim_value(solver, &format!("[octal] 0.137:{n}"))
        );
    }
}

#[test]
fn the_numbers_of_the_vertices_change_no_value() {
    let (mut random, solver) = (Random(28), &mut Solver::new());
    for game in ["snort", "col", "node_kayles", "arc_kayles"].into_iter().cycle().take(cases(40)) {
        let edges =
            Vec::from_iter((0..9).map(|_| [0; 2].map(|_| random.pick(&[0, 1, 2, 3, 4, 5, 6]))).filter(|[a, b]| a != b));
        let [small, large] = [[0, 1, 2, 3, 4, 5, 6], [63, 64, 127, 128, 255, 256, 1023]].map(|names| {
            let text = Vec::from_iter(edges.iter().map(|&[a, b]| format!("{}-{}", names[a], names[b]))).join(" ");
            let mut sum = Sum::from(Game::parse(game, &text).unwrap());
            sum.play(sum.moves(Player::Left).unwrap()[0]).unwrap();
            let again: Sum = sum.to_string().parse().unwrap();
            solver.canonical_form(&again, 10_000).unwrap()
        });
        assert_eq!(small, large, "{game} {edges:?}");
    }
}

/// A stone on the centre of a star settles it.
#[test]
fn large_components_of_stones_are_searched() {
    let solver = &mut Solver::new();
    for (text, outcome) in [
        ("[snort] star:200 [integer_game] -199", Outcome::N),
        ("[snort] star:200 [integer_game] -201", Outcome::R),
        ("[snort] grid:32x32", Outcome::P),
        ("[col] complete:130", Outcome::P),
    ] {
        assert_eq!(solver.outcome(&text.parse().unwrap()).unwrap().solved(), Some(outcome), "{text}");
    }
}

#[test]
fn the_limits_are_kept() {
    for (game, text) in
        [("snort", "path:1025"), ("col", "0-1024"), ("hackenbush", "0-128:l"), ("hackenbush", "0-257:l")]
    {
        assert_eq!(Game::parse(game, text).unwrap_err().kind(), ErrorKind::TooLarge, "{text}");
    }
    let path = Vec::from_iter((1..300).map(|vertex| (vertex - 1, vertex)));
    assert_eq!(graph_order(&[0; 300], &path).unwrap().iter().take(2).sum::<usize>(), 299);
    let folder = tempfile::tempdir().unwrap();
    let mut proof = sumsolve::Proof::create(folder.path().join("p")).unwrap();
    let refused =
        Solver::new().prove(&"[node_kayles] 0-256".parse().unwrap(), sumsolve::Question::NimValue, &mut proof);
    assert_eq!(refused.unwrap_err().kind(), ErrorKind::TooLarge);
}
