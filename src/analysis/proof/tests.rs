//! Plants false knowledge in the engine, which then answers wrongly.

use sumsolve_check::{Failure, check};

use super::prover::Prover;
use super::{Proof, Question};
use crate::api::{Solver, Sum};
use crate::engine::Answer;
use crate::error::ErrorKind;
use crate::value::{Exact, Player};

/// Tells the engine that the first game of a sum, which Left loses by starting, equals `value` or is at least that.
fn plant_and_prove(text: &str, value: Exact, is_equal: bool) {
    let (sum, question): (Sum, _) = (text.parse().unwrap(), Question::Solve(Player::Left));
    assert_eq!(Solver::new().solve(&sum, Player::Left).unwrap(), Answer::Solved(false));
    let misled = || {
        let mut solver = Solver::new();
        solver
            .consult(&crate::engine::Kernels::EVERY, |worker| worker.plant(sum.games()[0].position(), value, is_equal))
            .unwrap();
        solver
    };
    assert_eq!(misled().solve(&sum, Player::Left).unwrap(), Answer::Solved(true), "the plant has no effect");

    // The writer notices by itself.
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof");
    let mut proof = Proof::create(&path).unwrap();
    assert_eq!(misled().prove(&sum, question, &mut proof).unwrap_err().kind(), ErrorKind::Ruleset);

    // If it writes whatever the engine says, the checker refuses that.
    let answer = misled().consult(&crate::engine::Kernels::EVERY, |worker| {
        let mut prover = Prover::new(worker, false);
        prover.is_gullible = true;
        prover.theorem(&sum, question, &mut proof)
    });
    assert_eq!(answer.unwrap(), Some("Win".into()));
    proof.finish().unwrap();
    let verdict = check(&std::fs::read(path).unwrap()[..], 1 << 30);
    assert!(matches!(&verdict, Err(Failure::False(why)) if why.starts_with("step ")), "{verdict:?}");
}

#[test]
fn a_false_equality_is_caught() {
    plant_and_prove("[clobber_1xn] XOXOXO", Exact::nimber(1), true);
}

#[test]
fn a_false_bound_is_caught() {
    plant_and_prove("[domineering] 3x4 3x3 [integer_game] -1", Exact::integer(4), false);
}
