//! Several threads on one search, and several cases side by side.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use sumsolve::{Answer, Cache, Player, Solver, StopReason, Sum, Technique};

/// Each is long enough for the other threads to start.
const SUMS: [&str; 7] = [
    "[clobber_1xn] (XO)^19",
    "[nogo_1xn] .^19",
    "[nogo] 2x7",
    "[domineering] 6x6 [switch_game] 1,-1",
    "[clobber] XOXOXO|OXOXOX|XOXOXO",
    "[impartial domineering] 4x6 5x5",
    "[impartial nogo_1xn] .^14 [clobber_1xn] (XO)^12",
];

fn solver(threads: usize, capacity: usize) -> Solver {
    let mut solver = Solver::with_cache(&Cache::with_capacity(capacity));
    solver.set_threads(NonZeroUsize::new(threads).unwrap());
    // Many threads take turns, on tiny jobs.
    [Technique::Cores, Technique::ShortJobs].into_iter().for_each(|it| solver.set_technique(it, threads < 5));
    solver
}

#[test]
fn answers_do_not_depend_on_the_threads() {
    for text in SUMS {
        let sum: Sum = text.parse().unwrap();
        let alone = solver(1, 1 << 30).outcome(&sum).unwrap();
        for (threads, capacity) in [(2, 1 << 30), (5, 1 << 18), (16, 1 << 30)] {
            assert_eq!(solver(threads, capacity).outcome(&sum).unwrap(), alone, "{text} on {threads} threads");
        }
    }
}

/// A wrong result for an option that was left to another thread seldom reaches the root, but it stays in the cache.
#[test]
fn threads_leave_only_truths_about_the_options() {
    for text in [
        "[clobber_1xn] (XO)^19",
        "[nogo_1xn] .^19",
        "[nogo] 2x7",
        "[impartial domineering] 3x11",
        "[impartial nogo_1xn] .^16",
    ] {
        let (mut sum, mut alone, mut team): (Sum, _, _) =
            (text.parse().unwrap(), solver(1, 1 << 30), solver(8, 1 << 30));
        for mover in Player::BOTH {
            for player in Player::BOTH {
                assert_eq!(
                    team.winning_moves(&sum, player).unwrap(),
                    alone.winning_moves(&sum, player).unwrap(),
                    "{sum}"
                );
            }
            sum.play(sum.moves(mover).unwrap()[0]).unwrap();
        }
    }
}

#[test]
fn one_thread_repeats_exactly() {
    for text in SUMS {
        let nodes = || {
            let mut solver = solver(1, 1 << 30);
            assert!(solver.solve(&text.parse().unwrap(), Player::Left).unwrap().solved().is_some());
            solver.statistics().nodes
        };
        assert_eq!(nodes(), nodes(), "{text}");
    }
}

#[test]
fn limits_stop_every_thread() {
    for text in ["[nogo_1xn] .^70", "[impartial domineering] 9x9"] {
        let (sum, mut solver) = (text.parse().unwrap(), solver(3, 1 << 30));
        solver.set_node_limit(Some(5000));
        assert_eq!(solver.solve(&sum, Player::Left).unwrap(), Answer::Stopped(StopReason::Nodes));
        assert!(solver.statistics().nodes < 7000);

        solver.set_node_limit(None);
        let (asker, interrupter) = (std::thread::current().id(), solver.interrupter());
        solver.set_callback(Some(Box::new(move |statistics| {
            assert_eq!(std::thread::current().id(), asker);
            if statistics.nodes > 5000 {
                interrupter.interrupt();
            }
            ControlFlow::Continue(())
        })));
        assert_eq!(solver.solve(&sum, Player::Left).unwrap(), Answer::Stopped(StopReason::Interrupt));
    }
}

#[test]
#[cfg(feature = "cli")]
fn jobs_keep_the_order_of_the_output_and_stop_at_an_error() {
    let input = SUMS.map(|sum| format!("{sum} {{B}} [nimber] 3 {{N 3}} ")).concat() + "[nimber] x {N} [nimber] 1 {N}";
    let results = |flags: &[&str]| {
        let (status, text, _) = crate::cli::run(&[flags, &["--json", &input]].concat());
        (status, Vec::from_iter(text.lines().map(|line| line.split("\"seconds\"").next().unwrap().to_owned())))
    };
    let alone = results(&[]);
    assert_eq!((alone.0, alone.1.len()), (2, 2 * SUMS.len()));
    assert_eq!(results(&["--jobs", "3"]), alone);
    assert_eq!(results(&["--jobs", "2", "--clear-tt"]), alone);
}
