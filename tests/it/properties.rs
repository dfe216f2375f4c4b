//! The solver against the referee, on seeded random sums of every ruleset.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::LazyLock;

use sumsolve::{Answer, Cache, Game, Player, Question, Solver, Sum, SumMove, Technique};

use crate::laws::PLAYERS;
use crate::positions::{RULESETS, Random, cases};
use crate::referee::{self, Referee};

/// A sum with the referee's answers.
struct Case {
    sum: Sum,
    /// Left's and Right's, each as an index and a text.
    winning_moves: [Vec<(usize, String)>; 2],
    nim_value: Option<u32>,
}

impl Case {
    /// A sum with a position of `ruleset` in it, and about `room` positions in all.
    fn random(random: &mut Random, ruleset: &str, mut room: usize) -> Self {
        let (mut sum, mut model) = (Sum::new(), Vec::new());
        let (all_impartial, one_ruleset) = (random.one_in(5), random.one_in(2));
        for left in (1..=random.int(1, 4)).rev() {
            let ruleset = if model.is_empty() || one_ruleset { ruleset } else { random.pick(&RULESETS) };
            let share = (room as f64).powf(1.3 / left as f64) as usize;
            let (text, positions) = random.small_position(ruleset, share.min(room).clamp(4, 1000));
            room /= positions;
            let (mut game, mut twin) = (Game::parse(ruleset, &text).unwrap(), referee::Game::new(ruleset, &text));
            if all_impartial || random.one_in(10) {
                (game, twin) = (game.impartial(), twin.impartial());
            }
            // The library's negative has other move texts, so the referee reads it afresh.
            if random.one_in(4) && !game.is_impartial() {
                game = game.negative().unwrap();
                twin = referee::Game::new(ruleset, &game.text());
            }
            sum.add(game).unwrap();
            model.push(twin);
        }
        let mut referee = Referee::default();
        if !sum.is_impartial() {
            balance(&mut sum, &mut model, &mut referee);
        }
        let winning_moves = PLAYERS.map(|(_, side)| referee.winning_moves(&model, side));
        Self { nim_value: sum.is_impartial().then(|| referee.nim_value(&model)), sum, winning_moves }
    }

    fn wins(&self, player: Player) -> bool {
        !self.winning_moves[player as usize].is_empty()
    }

    fn name(&self, mv: SumMove) -> (usize, String) {
        (mv.index, self.sum.games()[mv.index].move_text(mv.mv).unwrap())
    }

    /// Asks who wins, and for the nim value.
    fn check_winner(&self, solver: &mut Solver) {
        let sum = &self.sum;
        for player in Player::BOTH {
            assert_eq!(solver.solve(sum, player).unwrap(), Answer::Solved(self.wins(player)), "{player} in {sum}");
        }
        if let Some(value) = self.nim_value {
            assert_eq!(solver.nim_value(sum).unwrap(), Answer::Solved(value), "{sum}");
        }
    }

    /// Has the checker confirm a proof of who wins, and of the nim value.
    fn check_proofs(&self, solver: &mut Solver) {
        let winners = Player::BOTH
            .map(|player| (Question::Solve(player), ["Loss", "Win"][usize::from(self.wins(player))].into()));
        let nim_value = self.nim_value.map(|value| (Question::NimValue, value.to_string()));
        let (questions, results): (Vec<_>, Vec<String>) = winners.into_iter().chain(nim_value).unzip();
        assert_eq!(crate::proofs::proved(solver, &self.sum, &questions), results, "{}", self.sum);
    }

    fn check_moves(&self, solver: &mut Solver) {
        let sum = &self.sum;
        for (player, expected) in Player::BOTH.into_iter().zip(&self.winning_moves) {
            let Answer::Solved(one) = solver.winning_move(sum, player).unwrap() else { panic!("stopped in {sum}") };
            assert!(one.map_or(expected.is_empty(), |mv| expected.contains(&self.name(mv))), "{player} in {sum}");
            let Answer::Solved(all) = solver.winning_moves(sum, player).unwrap() else { panic!("stopped in {sum}") };
            let mut all: Vec<_> = all.into_iter().map(|mv| self.name(mv)).collect();
            all.sort();
            all.dedup();
            assert_eq!(&all, expected, "{player} in {sum}");
        }
    }
}

/// Adds the integer that makes the sum close, since any solver gets a lopsided one right.
fn balance(sum: &mut Sum, model: &mut Vec<referee::Game>, referee: &mut Referee) {
    let mut lead = |n: i32| {
        let shifted = [&model[..], &[referee::Game::new("integer_game", &n.to_string())]].concat();
        PLAYERS.map(|(_, side)| i32::from(referee.wins(&shifted, side))).into_iter().reduce(|left, right| left - right)
    };
    let favoured = lead(0).unwrap();
    let handicap = (1..8).map(|n| -favoured * n).find(|&n| lead(n) != Some(favoured));
    if let Some(n) = handicap.filter(|&n| lead(n) == Some(0)).or(handicap.map(|n| n + favoured)).filter(|&n| n != 0) {
        sum.add(Game::parse("integer_game", &n.to_string()).unwrap()).unwrap();
        model.push(referee::Game::new("integer_game", &n.to_string()));
    }
}

/// The referee is the slow party, so all the tests share its answers.
static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
    let mut random = Random(2024);
    let rulesets = RULESETS.iter().cycle().take(cases(50) * RULESETS.len());
    rulesets.map(|ruleset| Case::random(&mut random, ruleset, 4000)).collect()
});

#[test]
fn a_fresh_solver_agrees_with_the_referee() {
    for case in &*CASES {
        case.check_winner(&mut Solver::new());
        case.check_moves(&mut Solver::new());
        case.check_proofs(&mut Solver::new());
    }
    for (left, right) in [(true, true), (true, false), (false, true), (false, false)] {
        let alike = CASES.iter().filter(|case| Player::BOTH.map(|player| case.wins(player)) == [left, right]);
        assert!(alike.count() > CASES.len() / 20, "the cases hold too few of some outcome class");
    }
}

#[test]
fn a_long_lived_cache_agrees_with_the_referee() {
    let mut solver = Solver::new();
    // By the later rounds the terms have recurred often enough to be learned.
    for _ in 0..3 {
        for case in &*CASES {
            case.check_moves(&mut solver);
            case.check_winner(&mut solver);
        }
    }
    CASES.iter().for_each(|case| case.check_proofs(&mut solver));
}

/// Each case is dropped once it is checked, so that `SUMSOLVE_TEST_SCALE=1000` can check a million.
#[test]
fn a_stream_of_sums_on_one_cache_agrees_with_the_referee() {
    let (mut random, mut solver) = (Random(99), Solver::new());
    for ruleset in RULESETS.iter().cycle().take(cases(1000)) {
        let room = random.pick(&[60, 200, 600]);
        let case = Case::random(&mut random, ruleset, room);
        case.check_winner(&mut solver);
        case.check_proofs(&mut solver);
    }
}

#[test]
fn no_switch_changes_an_answer() {
    for &technique in Technique::ALL {
        for alone in [false, true] {
            let mut solver = Solver::new();
            Technique::ALL.iter().for_each(|&other| solver.set_technique(other, (other == technique) == alone));
            // With nearly everything off, some sums take too long.
            solver.set_node_limit(Some(20_000));
            let solved = CASES.iter().filter(|case| answers_rightly_or_stops(case, &mut solver)).count();
            assert!(solved > CASES.len() * 3 / 4, "{technique}, alone: {alone}");
        }
    }
}

#[test]
fn switches_may_change_on_one_cache() {
    let (mut random, mut solver) = (Random(5), Solver::new());
    solver.set_node_limit(Some(20_000));
    for case in &*CASES {
        Technique::ALL.iter().for_each(|&technique| solver.set_technique(technique, !random.one_in(4)));
        answers_rightly_or_stops(case, &mut solver);
    }
}

#[test]
fn a_tiny_cache_agrees_with_the_referee() {
    for bytes in [0, 20_000, 300_000] {
        let mut solver = Solver::with_cache(&Cache::with_capacity(bytes));
        CASES.iter().for_each(|case| case.check_winner(&mut solver));
    }
}

/// Whether every question was answered.
fn answers_rightly_or_stops(case: &Case, solver: &mut Solver) -> bool {
    let mut solved = true;
    let mut check = |answer: Answer<bool>| match answer {
        Answer::Solved(right) => assert!(right, "{}", case.sum),
        _ => solved = false,
    };
    for player in Player::BOTH {
        check(solver.solve(&case.sum, player).unwrap().map(|wins| wins == case.wins(player)));
    }
    if let Some(expected) = case.nim_value {
        check(solver.nim_value(&case.sum).unwrap().map(|value| value == expected));
    }
    solved
}

#[test]
fn a_search_stopped_at_any_node_leaves_only_truths() {
    let (mut solver, mut stops) = (Solver::new(), 0);
    for case in &*CASES {
        for limit in (0..30).map(|step| step + (1 << step >> 10)) {
            solver.set_node_limit(Some(limit));
            if answers_rightly_or_stops(case, &mut solver) {
                break;
            }
            stops += 1;
        }
        solver.set_node_limit(None);
        case.check_winner(&mut solver);
    }
    assert!(stops > CASES.len() / 4, "the limits stopped only {stops} searches");
}

#[test]
fn interrupted_searches_leave_only_truths() {
    let mut solver = Solver::new();
    let interrupter = solver.interrupter();
    for (index, case) in CASES.iter().enumerate() {
        if index % 2 == 0 {
            interrupter.interrupt();
        } else {
            solver.set_callback(Some(Box::new(|_| ControlFlow::Break(()))));
        }
        answers_rightly_or_stops(case, &mut solver);
        interrupter.reset();
        solver.set_callback(None);
        case.check_winner(&mut solver);
    }
}

#[test]
fn threads_share_a_cache() {
    for cache in [Cache::new(), Cache::with_capacity(300_000)] {
        std::thread::scope(|scope| {
            for threads in [1, 1, 2] {
                let mut solver = Solver::with_cache(&cache);
                solver.set_threads(NonZeroUsize::new(threads).unwrap());
                scope.spawn(move || CASES.iter().for_each(|case| case.check_winner(&mut solver)));
            }
        });
    }
}

fn plain_solver() -> Solver {
    let mut plain = Solver::new();
    for &technique in Technique::ALL {
        plain.set_technique(
            technique,
            [Technique::Table, Technique::Lookahead, Technique::Ordering].contains(&technique),
        );
    }
    plain.set_node_limit(Some(30_000));
    plain
}

/// Boards that are large enough for counts and handicaps, beside a rest that need not be an integer.
#[test]
fn boards_beside_small_games_agree_with_the_referee() {
    let mut random = Random(8);
    for (ruleset, cells) in [("domineering", 22), ("nogo", 9), ("amazons", 9)].into_iter().cycle().take(cases(150)) {
        let rest = random.pick(&["dyadic_rational", "switch_game", "up_star", "nimber", ruleset]);
        let texts = [(ruleset, random.position(ruleset, cells)), (rest, random.position(rest, 3))];
        let (mut sum, mut model, mut referee) = (Sum::new(), Vec::new(), Referee::default());
        for (ruleset, text) in texts {
            sum.add(Game::parse(ruleset, &text).unwrap()).unwrap();
            model.push(referee::Game::new(ruleset, &text));
        }
        balance(&mut sum, &mut model, &mut referee);
        let winning_moves = PLAYERS.map(|(_, side)| referee.winning_moves(&model, side));
        let case = Case { sum, winning_moves, nim_value: None };
        for learns in [true, false] {
            let mut solver = Solver::new();
            solver.set_technique(Technique::Learning, learns);
            case.check_moves(&mut solver);
        }
    }
}

/// Sums past the referee's reach, in which terms recur often enough to be learned, against the same
/// engine with all that it could learn or assume switched off.
#[test]
fn larger_sums_do_not_depend_on_the_shortcuts() {
    let (mut random, mut solver, mut plain) = (Random(6), Solver::new(), plain_solver());
    let mut compared = 0;
    for ruleset in RULESETS.iter().cycle().take(cases(8) * RULESETS.len()) {
        let mut sum = Sum::new();
        for cells in [14, 10, 8] {
            sum.add(Game::parse(ruleset, &random.position(ruleset, cells)).unwrap()).unwrap();
        }
        if let answer @ Answer::Solved(_) = plain.outcome(&sum).unwrap() {
            assert_eq!(solver.outcome(&sum).unwrap(), answer, "{sum}");
            compared += 1;
        }
    }
    assert!(compared > cases(4) * RULESETS.len());
}

#[test]
fn the_largest_heaps_take_no_search() {
    let mut solver = Solver::new();
    let sum = |ruleset, text| Sum::from(Game::parse(ruleset, text).unwrap());
    let mut referee = Referee::default();
    for row in 0..=24 {
        let value = referee.nim_value(&[referee::Game::new("kayles", &row.to_string())]);
        let row = Sum::from(Game::parse("kayles", &row.to_string()).unwrap());
        assert_eq!(solver.nim_value(&row).unwrap(), Answer::Solved(value));
    }
    // From Winning Ways: 70 is the last exception to the period 12, and rows of 12k + 7 are ∗2.
    for (row, value) in [("70", 6), ("82", 2), ("2147483647", 2)] {
        assert_eq!(solver.nim_value(&sum("kayles", row)).unwrap(), Answer::Solved(value));
    }
    let heaps = sum("nim", "2147483647 5");
    let Answer::Solved(moves) = solver.winning_moves(&heaps, Player::Left).unwrap() else { panic!("stopped") };
    assert_eq!(moves.into_iter().map(|mv| heaps.move_text(mv).unwrap()).collect::<Vec<_>>(), ["0:*5"]);
}
