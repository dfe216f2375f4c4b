//! The C ABI under stress: random calls against a model, with stops, tiny caches, failing callbacks and threads.
//!
//! It is written in Rust so that the referee can be the model, and one build can put a sanitizer on both sides of the
//! ABI. Its `unsafe` calls keep the conventions of the header.

mod abi;
mod flaky;
mod host;
mod questions;

use std::ffi::{CStr, CString};
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::thread;

use abi::*;
use flaky::Flaky;
use host::{Host, Shared};
use questions::{Question, Stop, cache, solver};

use crate::positions::cases;

/// Runs `threads` hosts on the same caches, ruleset and file.
fn run_hosts(seed: u64, threads: u64, calls: usize) {
    let (flaky, file) = (Arc::new(Flaky::default()), tempfile::NamedTempFile::new().unwrap());
    let shared = Shared {
        flaky: &flaky,
        ruleset: flaky.ruleset(),
        caches: [0, 1, 20 << 10, 300 << 10].map(cache).into(),
        database: CString::new(file.path().to_str().unwrap()).unwrap(),
    };
    // SAFETY: the cache is live, and the others are strings.
    assert_eq!(unsafe { sumsolve_cache_save(shared.caches[0].0, shared.database.as_ptr(), c"".as_ptr()) }, OK);
    thread::scope(|scope| {
        for seed in seed..seed + threads {
            let shared = &shared;
            scope.spawn(move || {
                let tally = Host::run(shared, seed, calls);
                assert!(tally.answers > calls / 5 && tally.stops > calls / 50 && tally.failures > 0, "{tally:?}");
            });
        }
    });
    drop(shared);
    assert_eq!(Arc::strong_count(&flaky), 1, "the payload outlives every handle");
}

#[test]
fn random_calls_agree_with_the_model() {
    (0..cases(2)).for_each(|round| run_hosts(round as u64, 1, 1500));
}

#[test]
fn random_calls_on_several_threads_agree_with_the_model() {
    (0..cases(1)).for_each(|round| run_hosts(1000 + 4 * round as u64, 4, 1000));
}

fn sum(text: &CStr) -> Owned {
    // SAFETY: it reads a string, and writes a sum.
    unsafe { Owned::new(sumsolve_sum_free, |out| sumsolve_sum_parse(text.as_ptr(), out)) }.unwrap()
}

/// Each stop starts from a cold cache, which must then give the right answer.
#[test]
fn a_question_survives_a_stop_at_each_point() {
    let sums = [
        c"[clobber_1xn] XOXOXOXO OXXOXO",
        c"[domineering] 3x4 [switch_game] 2,1/2",
        c"[impartial nogo_1xn] ....... [kayles] 5",
    ];
    let mut stops = 0;
    for (text, question) in sums.into_iter().flat_map(|text| Question::all(0).map(|question| (text, question))) {
        let sum = sum(text);
        let expected = question.ask(&solver(None), &sum);
        // Past these many nodes and looks, a usual run goes on in steps that double.
        let (nodes, looks) = (cases(40) as u64, cases(4) as u64);
        for (stop, each) in
            [(Stop::AfterNodes as fn(_) -> _, nodes), (Stop::ByCallback, looks), (Stop::ByInterrupt, looks)]
        {
            for at in std::iter::successors(Some(1), |&at| Some(if at < each { at + 1 } else { 2 * at })) {
                let solver = solver(Some(&cache([0, 20 << 10][at as usize % 2])));
                let reply = stop(at).ask(question, &solver, &sum);
                if reply != Err(STOPPED) {
                    assert_eq!(reply, expected, "{question:?} of {text:?}");
                    break;
                }
                stops += 1;
                assert_eq!(question.ask(&solver, &sum), expected, "{question:?} of {text:?} after {:?}", stop(at));
            }
        }
    }
    assert!(stops > 300, "only {stops} stops");
}

#[test]
fn a_question_survives_a_failure_of_each_callback() {
    for question in Question::all(1) {
        let mut expected = None;
        let flaky = Arc::new(Flaky::default());
        let (ruleset, row) = (flaky.ruleset(), c"XOXOXXOO".as_ptr());
        // A countdown of 0 never fails. The cache and the game are new each time, since they remember replies.
        for countdown in 0.. {
            let (solver, sum) = (solver(None), sum(c"[nimber] 1"));
            flaky.countdown.store(0, SeqCst);
            flaky.failures.store(0, SeqCst);
            // SAFETY: the handles are live, the row is a string, and the first call writes a game.
            unsafe {
                let game = Owned::new(sumsolve_game_free, |out| sumsolve_ruleset_parse(ruleset.0, row, out)).unwrap();
                assert_eq!(sumsolve_sum_add(sum.0, game.0), OK);
            }
            flaky.countdown.store(countdown, SeqCst);
            let reply = question.ask(&solver, &sum);
            if countdown == 0 {
                expected = Some(reply);
            } else if flaky.failures.load(SeqCst) == 0 {
                assert!(countdown > 10 || reply == Err(INVALID_ARGUMENT), "{question:?} made few calls");
                break;
            } else {
                assert_eq!(reply, Err(RULESET), "{question:?}, call {countdown}");
                assert_eq!(Some(question.ask(&solver, &sum)), expected, "{question:?}, call {countdown}");
            }
        }
    }
}
