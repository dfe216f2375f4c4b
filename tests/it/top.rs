//! The top of a long search: its choices, its checkpoints, its forecasts, and its division among processes.

use std::time::Duration;

use sumsolve::{Answer, Cache, Division, ErrorKind, Player, Solver, Sum, Technique};

/// One for each of the four searches, for a plain game, and for a sum.
const SUMS: [&str; 8] = [
    "[clobber_1xn] (XO)^21",
    "[nogo] 3x6",
    "[domineering] 7x7 [switch_game] 1,-1",
    "[clobber] chequered:3x7",
    "[konane] XOXOXO|OXOXOX|XO..XO|OXOXOX|XOXOXO",
    "[cram] 5x6",
    "[impartial nogo_1xn] .^15",
    "[impartial nogo_1xn] .^13 [nogo] 2x7",
];

/// Who wins by starting, or the nim value.
fn ask(solver: &mut Solver, sum: &Sum) -> Option<u32> {
    match sum.is_impartial() {
        true => solver.nim_value(sum).unwrap().solved(),
        false => solver.solve(sum, Player::Left).unwrap().solved().map(u32::from),
    }
}

fn cold(sum: &Sum) -> (Option<u32>, u64) {
    let mut solver = Solver::new();
    (ask(&mut solver, sum), solver.statistics().nodes)
}

#[test]
fn scouting_changes_the_nodes_and_no_answer() {
    let mut changed = 0;
    for sum in SUMS.map(|text| text.parse::<Sum>().unwrap()) {
        let [plain, scouted] = [false, true].map(|on| {
            let mut solver = Solver::new();
            solver.set_technique(Technique::ShortJobs, false);
            solver.set_technique(Technique::BestFirst, on);
            (ask(&mut solver, &sum), solver.statistics().nodes)
        });
        assert_eq!([plain.0, scouted.0], [cold(&sum).0; 2], "{sum}");
        changed += usize::from(plain.1 != scouted.1);
    }
    assert!(changed >= 3, "only {changed} searches scouted");
}

#[test]
fn a_stopped_search_forecasts_its_work_and_its_checkpoint_goes_on_from_there() {
    let (folder, sum) = (tempfile::tempdir().unwrap(), "[nogo] 2x10".parse().unwrap());
    let ((answer, nodes), mut first, path) = (cold(&sum), Solver::new(), folder.path().join("run.db"));
    first.set_node_limit(Some(nodes / 2));
    assert_eq!(ask(&mut first, &sum), None);
    let share = first.statistics().proved_millionths;
    assert!((100_000..900_000).contains(&share) && first.statistics().time_left().is_some(), "{share}");
    // The second merges.
    (0..2).for_each(|_| first.cache().checkpoint(&path, "").unwrap());

    let mut later = Solver::new();
    later.cache().load(&path).unwrap();
    later.set_node_limit(Some(nodes / 10));
    assert_eq!(ask(&mut later, &sum), None);
    assert!(later.statistics().proved_millionths > share / 2);
    later.set_node_limit(None);
    assert_eq!((ask(&mut later, &sum), later.statistics().time_left()), (answer, None));
    assert!(later.statistics().nodes < nodes * 3 / 4);
}

#[test]
fn tiles_are_kept_and_merged_by_checkpoints() {
    let folder = tempfile::tempdir().unwrap();
    let tiles_of = |name: &str, texts: &[&str]| {
        let path = folder.path().join(name);
        for text in texts {
            let mut solver = Solver::new();
            assert!(ask(&mut solver, &text.parse().unwrap()).is_some());
            solver.cache().checkpoint(&path, "").unwrap();
        }
        let cache = Cache::new();
        (cache.load(&path).unwrap().tiles, cache)
    };
    let [a, b] = ["[domineering] 6x8", "[domineering] 8x8"];
    let [first, twice, both] =
        [("1", &[a][..]), ("2", &[a, a]), ("3", &[a, b])].map(|(name, texts)| tiles_of(name, texts));
    assert!(100 < first.0 && first.0 == twice.0 && first.0 < both.0, "{:?}", [first.0, twice.0, both.0]);
    both.1.load(folder.path().join("1")).unwrap();
    both.1.save(folder.path().join("4"), "").unwrap();
    assert_eq!(Cache::new().load(folder.path().join("4")).unwrap().tiles, both.0);
    for (text, wins) in [("5x5", 0), ("7x7", 1), ("5x8", 0), ("6x7", 1), ("7x6", 0), ("8x5", 1)] {
        let sum = format!("[domineering] {text}").parse().unwrap();
        assert_eq!(ask(&mut Solver::with_cache(&both.1), &sum), Some(wins), "{text}");
    }
}

/// Workers that take turns. Every `fatal`th job is lost with its worker. Gives the answer, if so many `jobs` get it, and the nodes.
fn divided(division: &mut Division, sum: &Sum, workers: usize, fatal: usize, jobs: usize) -> (Option<u32>, u64) {
    let mut solvers = Vec::from_iter((0..workers).map(|_| (Solver::new(), None::<Vec<u8>>)));
    let (mut nodes, mut done) = (0, 0);
    for turn in 0..100_000 {
        let (number, (solver, report)) = ((turn % workers) as u32, &mut solvers[turn % workers]);
        report.take().into_iter().for_each(|report| division.report(number, &report).unwrap());
        let Some(job) = division.job(number) else { continue };
        solver.take_job(&job).unwrap();
        let answer = ask(solver, sum);
        (nodes, done, *report) = (nodes + solver.statistics().nodes, done + 1, Some(solver.report()));
        if answer.is_some() || done == jobs {
            return (answer, nodes);
        } else if done % fatal == 0 {
            division.lose(number);
            (*solver, *report) = (Solver::new(), None);
        }
    }
    panic!("no end of {sum}")
}

fn division(capacity: usize, checkpoint: Option<&std::path::Path>) -> Division {
    Division::new(capacity, Duration::from_micros(300), checkpoint).unwrap()
}

#[test]
fn a_divided_question_has_the_same_answer_though_workers_are_lost() {
    for sum in SUMS.map(|text| text.parse::<Sum>().unwrap()) {
        assert_eq!(divided(&mut division(1 << 30, None), &sum, 1, 1, 1).0, None, "{sum} is one job");
        for (workers, fatal, capacity) in [(4, usize::MAX, 1 << 30), (3, 7, 0)] {
            assert_eq!(
                divided(&mut division(capacity, None), &sum, workers, fatal, usize::MAX).0,
                cold(&sum).0,
                "{sum}"
            );
        }
    }
}

#[test]
fn a_division_goes_on_from_its_checkpoint_and_so_does_one_search() {
    let (folder, sum) = (tempfile::tempdir().unwrap(), "[clobber] chequered:3x8".parse().unwrap());
    let ((answer, alone), path) = (cold(&sum), folder.path().join("run.db"));
    let whole = divided(&mut division(1 << 30, None), &sum, 2, usize::MAX, usize::MAX).1;
    assert!(whole < 2 * alone, "{whole} nodes against {alone}");
    let mut first = division(1 << 30, Some(&path));
    while first.work()[0] < 2 * first.work()[1] + 1 {
        assert_eq!(divided(&mut first, &sum, 2, usize::MAX, 100).0, None);
    }
    first.save().unwrap();
    let (resumed, nodes) = divided(&mut division(1 << 30, Some(&path)), &sum, 2, usize::MAX, usize::MAX);
    assert!(resumed == answer && nodes < whole * 3 / 4, "{nodes} nodes against {whole}");
    let mut solver = Solver::new();
    solver.cache().load(&path).unwrap();
    assert!(ask(&mut solver, &sum) == answer && solver.statistics().nodes < alone * 3 / 4);
}

#[test]
fn damaged_messages_and_doubtful_checkpoints_are_refused() {
    let (mut division, mut solver) = (division(0, None), Solver::new());
    let job = division.job(0).unwrap();
    assert_eq!(division.job(1), None);
    for length in [0, 8, job.len() - 1] {
        assert_eq!(solver.take_job(&job[..length]).unwrap_err().kind(), ErrorKind::InvalidArgument);
        assert_eq!(division.report(0, &job[..length]).unwrap_err().kind(), ErrorKind::InvalidArgument);
    }
    assert_eq!(solver.solve(&"[nogo] 2x8".parse().unwrap(), Player::Left).unwrap(), Answer::Solved(true));

    let folder = tempfile::tempdir().unwrap();
    std::fs::copy("tests/fixtures/version-2-false.db", folder.path().join("old.db")).unwrap();
    let error = Division::new(1 << 30, Duration::ZERO, Some(&folder.path().join("old.db"))).unwrap_err();
    assert!(error.message().contains("version 2"), "{error}");
}
