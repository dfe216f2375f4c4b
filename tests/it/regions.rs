//! The regions of a board, and the boards of one game.

use sumsolve::{Board, Player, Solver, Sum};

use crate::positions::{Random, cases};

#[test]
fn regions_bound_the_stops_and_add_up_to_the_mean() {
    let (mut random, mut solver, mut judge, mut regions) = (Random(27), Solver::new(), Solver::new(), Vec::new());
    let (mut known, mut split, mut open) = (0, 0, 0);
    let starts = [
        "[domineering] 5x6",
        "[nogo] 4x4",
        "[clobber] chequered:4x6",
        "[amazons] X....|.....|.....|....O",
        "[fission] .....|..X..|.....",
    ];
    for start in starts.into_iter().cycle().take(cases(60)) {
        let mut board = Board::from_game(&start.parse::<Sum>().unwrap().games()[0]).unwrap();
        for (ply, player) in Player::BOTH.into_iter().cycle().enumerate() {
            let moves = Vec::from_iter(board.rated_moves(player, usize::MAX).map(|it| it.mv));
            if moves.is_empty() {
                break;
            }
            board.play(player, random.pick(&moves)).unwrap();
            if ply < 7 && !start.contains("fission") {
                continue;
            }
            solver.regions(&board, &mut regions).unwrap();
            let sum = Sum::from(board.game());
            let found = judge.thermograph(&sum).unwrap().solved().unwrap();
            let [left, right] = Player::BOTH.map(|player| found.stop(player).to_f64());
            let (lower, upper): (f64, f64) =
                (regions.iter().map(|it| it.lower).sum(), regions.iter().map(|it| it.upper).sum());
            assert!(lower <= right && left <= upper, "{sum}: {regions:?}");
            assert_eq!(regions.iter().fold(0, |all, it| all | it.cells), regions.iter().map(|it| it.cells).sum());
            match regions.iter().map(|it| it.mean).sum::<Option<f64>>() {
                Some(mean) => {
                    let hottest = regions.iter().filter_map(|it| it.temperature).fold(0.0, f64::max);
                    assert!(
                        mean == found.mean().to_f64() && found.temperature().to_f64() <= hottest,
                        "{sum}: {regions:?}"
                    );
                    (known, split) = (known + 1, split + usize::from(regions.len() > 1));
                }
                None => open += 1,
            }
        }
    }
    assert!(known > 60 && split > 20 && open > 5, "{known} {split} {open}");
}

#[test]
fn a_board_of_one_game_is_that_of_its_name() {
    type New = fn(usize, usize) -> sumsolve::Result<Board>;
    let games: [(&str, New, _); 6] = [
        ("nogo", Board::nogo, [3, 5]),
        ("domineering", Board::domineering, [6, 6]),
        ("domineering", Board::domineering, [1, 9]),
        ("nogo_1xn", Board::nogo_1xn, [1, 12]),
        ("amazons", Board::amazons, [3, 3]),
        ("toppling_dominoes", Board::toppling_dominoes, [1, 4]),
    ];
    for (name, new, [rows, columns]) in games {
        let [own, named] = [new(rows, columns), Board::new(name, rows, columns)].map(|board| {
            let (board, mut solver) = (board.unwrap(), Solver::new());
            (board.game().to_string(), solver.best_board_move(&board, Player::Left).unwrap(), solver.statistics().nodes)
        });
        assert_eq!(own, named);
    }
    assert!(Board::nogo_1xn(2, 2).is_err() && Board::nogo(20, 20).is_err());
}
