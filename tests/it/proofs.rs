//! Proofs: the checker accepts those that the library writes, and nothing that the referee denies.

use std::fs;
use std::num::NonZeroUsize;

use sumsolve::notation::Reader as Language;
use sumsolve::{Answer, Cache, Dyadic, ErrorKind, Game, Player, Proof, Question, Solver, StopReason, Sum};
use sumsolve_check::Question::{Black, NimValue, White};
use sumsolve_check::games::{Position, Side};
use sumsolve_check::{Claim, Exact, Failure, Hint, Reader, Statement, Step, Summand, Written, check, cover};

use crate::in_place::eager;
use crate::positions::{RULESETS, Random, cases};
use crate::referee::{self, Referee};

pub const MEMORY: usize = 1 << 30;

const ALL: [Question; 12] = [
    Question::Stop(Player::Left),
    Question::Stop(Player::Right),
    Question::WinningMoves(Some(Player::Left)),
    Question::WinningMoves(Some(Player::Right)),
    Question::MisereOutcome,
    Question::Solve(Player::Left),
    Question::Solve(Player::Right),
    Question::Outcome,
    Question::AtLeast,
    Question::Compare,
    Question::Margin(Player::Left),
    Question::Margin(Player::Right),
];

fn accepted(steps: impl IntoIterator<Item = Result<Step, Failure>>) -> Result<Vec<String>, Failure> {
    cover(&sumsolve_check::check_steps(steps, MEMORY)?, &[])
}

/// The results of some questions, and the bytes of their proof.
pub fn written(solver: &mut Solver, sum: &Sum, questions: &[Question]) -> (Vec<String>, Vec<u8>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof");
    let mut proof = Proof::create(&path).unwrap();
    let mut prove = |&question| solver.prove(sum, question, &mut proof).unwrap_or_else(|why| panic!("{sum}: {why}"));
    let results = questions.iter().map(|question| prove(question).solved().unwrap()).collect();
    proof.finish().unwrap();
    (results, fs::read(path).unwrap())
}

/// The results of some questions, once the checker has printed the same.
pub fn proved(solver: &mut Solver, sum: &Sum, questions: &[Question]) -> Vec<String> {
    let (results, bytes) = written(solver, sum, questions);
    let lines = check(&bytes[..], MEMORY).unwrap_or_else(|why| panic!("{sum}: {why}"));
    assert_eq!(lines.len(), results.len());
    for (line, result) in lines.iter().zip(&results) {
        assert!(line.to_lowercase().ends_with(&format!(" {}}}", result.to_lowercase())), "{line} is not {result}");
    }
    results
}

/// Whether the referee agrees with a line of the checker, as sumsolve's own reader understands it.
pub fn is_true(line: &str) -> bool {
    let block = Language::new(line.as_bytes()).next().unwrap().unwrap_or_else(|why| panic!("{line}: {why}"));
    let model = |game: &Game| match game.ruleset_name().strip_prefix("impartial ") {
        Some(name) => referee::Game::new(name, &game.text()).impartial(),
        None => referee::Game::new(game.ruleset_name(), &game.text()),
    };
    let question = Question::try_from(block.cases[0].command()).unwrap();
    let is_misere = matches!(question, Question::Misere(_) | Question::MisereOutcome);
    let mut games = Vec::from_iter(block.sum.games().iter().map(model));
    let mut referee = if is_misere { Referee::misere() } else { Referee::default() };
    if let Question::Stop(player) = question {
        // No stop of these small games is as fine as the step to either side.
        let stop: Dyadic = line.trim_end_matches('}').rsplit(' ').next().unwrap().parse().unwrap();
        return [-1, 1].into_iter().all(|step| {
            let number = (-stop).checked_add(Dyadic::new(step, 1 << 12).unwrap()).unwrap();
            let sum = [&games[..], &[referee::Game::new("dyadic_rational", &number.to_string())]].concat();
            referee.wins(&sum, Side::BOTH[player as usize]) == ((step > 0) == (player == Player::Left))
        });
    }
    if let ([_, .., last], Question::AtLeast | Question::Compare) = (&mut games[..], question) {
        *last = last.negative();
    }
    let mut wins = |player: Player, gift: i64| {
        let gift = referee::Game::new("integer_game", &if player == Player::Left { -gift } else { gift }.to_string());
        usize::from(referee.wins(&[&games[..], &[gift]].concat(), Side::BOTH[player as usize]))
    };
    let class = wins(Player::Left, 0) + 2 * wins(Player::Right, 0);
    let result = match question {
        Question::Solve(player) | Question::Misere(player) => ["Loss", "Win"][wins(player, 0)].to_owned(),
        Question::Outcome | Question::MisereOutcome => ["P", "L", "R", "N"][class].into(),
        Question::AtLeast => ["Yes", "No"][class / 2].into(),
        Question::Compare => ["=", ">", "<", "<>"][class].into(),
        Question::Margin(player) => ((-200..).find(|&gift| wins(player, gift) == 0).unwrap() - 1).to_string(),
        Question::WinningMoves(player) => {
            let moves = referee.winning_moves(&games, Side::BOTH[player.unwrap_or(Player::Left) as usize]).into_iter();
            let moves =
                Vec::from_iter(moves.map(|(at, text)| if games.len() > 1 { format!("{at}:{text}") } else { text }));
            if moves.is_empty() { "None".into() } else { moves.join(" ") }
        }
        _ => referee.nim_value(&games).to_string(),
    };
    block.cases[0].judge(Some(&result)).status == sumsolve::notation::Status::Pass
}

pub fn sum(text: &str) -> Sum {
    text.parse().unwrap()
}

#[test]
fn every_question_is_proved_of_every_game_and_reads_back() {
    let (mut random, mut solver) = (Random(15), Solver::new());
    for ruleset in RULESETS.iter().cycle().take(cases(4) * RULESETS.len()) {
        let [a, b] = [(); 2].map(|()| Game::parse(ruleset, &random.small_position(ruleset, 30).0).unwrap());
        let (mut partisan, mut impartial) = (Sum::from(a.clone()), Sum::from(a.impartial()));
        partisan.add(b.clone()).and(impartial.add(b.impartial())).unwrap();
        let of_impartial =
            [Question::NimValue, Question::Compare, Question::WinningMoves(None), Question::Misere(Player::Left)];
        for (sum, questions) in [(partisan, &ALL[..]), (impartial, &of_impartial)] {
            // The language has each Nim heap as a game.
            let sum: Sum = sum.to_string().parse().unwrap();
            let lines = check(&written(&mut solver, &sum, questions).1[..], MEMORY);
            let lines = lines.unwrap_or_else(|why| panic!("{sum}: {why}"));
            assert_eq!(lines.len(), questions.len());
            lines.iter().for_each(|line| assert!(is_true(line), "{line}"));
        }
    }
}

/// The solver and the checker each work a mean and a temperature out in their own way.
#[test]
fn values_means_and_temperatures_are_proved() {
    let (mut random, mut solver) = (Random(24), Solver::new());
    let texts = [
        "[game] ({{100|1}|{0|-100}} + 3/8)",
        "[game] (Tiny(2) + *3)",
        "[dyadic_rational] -5/8",
        "[nim] (3 5)",
        "[domineering] 4x4",
    ];
    let games = RULESETS.iter().cycle().take(cases(2) * RULESETS.len());
    let games = games.map(|ruleset| Game::parse(ruleset, &random.small_position(ruleset, 200).0).unwrap().into());
    for game in games.chain(texts.map(sum)) {
        let found = [solver.mean(&game), solver.temperature(&game)].map(|it| it.unwrap().solved().unwrap().to_string());
        assert_eq!(proved(&mut solver, &game, &[Question::Mean, Question::Temperature]), found, "{game}");
        let (results, bytes) = written(&mut solver, &game, &[Question::Value]);
        assert_eq!(results, [solver.canonical_form(&game, 10_000).unwrap().solved().unwrap().to_string()]);
        let line = check(&bytes[..], MEMORY).unwrap_or_else(|why| panic!("{game}: {why}")).remove(0);
        let read = Language::new(line.as_bytes()).next().unwrap().unwrap();
        let order = solver.compare(&game, read.cases[0].expected_game().unwrap()).unwrap();
        assert_eq!(order.solved().unwrap().to_string(), "=", "{line}");
    }
}

#[test]
fn expressions_are_proved_and_printed_as_equal_games() {
    for (text, question, result) in [
        ("[clobber_1xn] XOXO [game] (+-{*,^})", Question::Compare, "="),
        ("[game] (Tiny(2) + ^<2> - {1/2v*2|-3}) ({|})", Question::Compare, "<>"),
        ("[game] ({4611686018427387905|-1})", Question::Margin(Player::Left), "4611686018427387905"),
        ("[impartial game] ({0,{0|}|} + 3)", Question::NimValue, "3"),
        ("[nim] (2000000000 5) [kayles] 30", Question::NimValue, "2000000002"),
        ("[domineering] 3x3 [integer_game] 2000000000", Question::Outcome, "L"),
        ("[cram] 20x20 3x3 2x3", Question::NimValue, "1"),
        ("[integer_game] 0", Question::Outcome, "P"),
        ("[game] ({2|*} + 1)", Question::Stop(Player::Left), "3"),
        ("[game] (* + {*|*})", Question::MisereOutcome, "P"),
    ] {
        let (results, bytes) = written(&mut Solver::new(), &sum(text), &[question]);
        let line = check(&bytes[..], MEMORY).unwrap_or_else(|why| panic!("{text}: {why}")).remove(0);
        let read = Language::new(line.as_bytes()).next().unwrap().unwrap();
        assert_eq!(results, [result], "{text}");
        assert_eq!(proved(&mut Solver::new(), &read.sum, &[question]), [result], "{line}");
        assert_eq!(Solver::new().compare(&read.sum, &sum(text)).unwrap().solved().unwrap().to_string(), "=", "{line}");
    }
}

/// The line for a position plus itself, or less itself, if the checker prints one. It takes no other step.
fn stated(title: &str, text: &str) -> Option<String> {
    let twice = vec![Summand::Position(title.into(), text.into()); 2];
    [sumsolve_check::Question::Compare, sumsolve_check::Question::Outcome]
        .into_iter()
        .find_map(|question| accepted([Ok(Step::Theorem(Statement(twice.clone(), question, 0)))]).ok()?.pop())
}

#[test]
fn whatever_position_is_printed_reads_back_as_the_same() {
    let marks = "|,:/-+.*#0127XOLlTex^(} ".split("").skip(1).chain(["||", "00", "128", "2147483648"]);
    let (marks, mut random) = (Vec::from_iter(marks), Random(22));
    for ruleset in RULESETS {
        let mut texts = Vec::from_iter(marks.iter().flat_map(|a| marks.iter().map(move |b| format!("{a}{b}"))));
        for sample in Vec::from_iter((0..cases(3)).map(|_| random.position(ruleset, 6))) {
            for (at, mark) in (0..=sample.len()).flat_map(|at| marks.iter().map(move |mark| (at, mark))) {
                let ends = [at, sample.len().min(at + 1), sample.len()];
                texts.extend(ends.map(|end| format!("{}{mark}{}", &sample[..at], &sample[end..])));
            }
        }
        let mut printed = 0;
        for (text, title) in
            texts.iter().flat_map(|text| [(text, ruleset.into()), (text, format!("impartial {ruleset}"))])
        {
            let Some(line) = stated(&title, text) else { continue };
            let block = Language::new(line.as_bytes()).next().unwrap().unwrap_or_else(|why| panic!("{line}: {why}"));
            let read = |text: &str| Position::read(ruleset, text).map(|position| (position.rules.least)(position));
            let texts = Vec::from_iter(block.sum.games().iter().map(Game::text));
            if ruleset == "nim" {
                assert!(line.ends_with("{outcome P}"), "{line}");
                assert_eq!(read(&texts.join(" ")), read(&format!("{text} {text}")), "{line}");
            } else {
                assert_eq!(Vec::from_iter(texts.iter().map(|text| read(text))), [read(text), read(text)], "{line}");
            }
            printed += 1;
        }
        assert!(printed > 2, "{ruleset}");
    }
}

#[test]
fn a_theorem_that_the_language_would_read_otherwise_is_refused() {
    let position = |title: &str, text: &str| Summand::Position(title.into(), text.into());
    let verdict = |steps: Vec<Step>| accepted(steps.into_iter().map(Ok));
    let compared = |summands, answer| Step::Theorem(Statement(summands, sumsolve_check::Question::Compare, answer));
    // Without the last summand, which the language drops, this would say that 1 > 2.
    for title in ["nim", "impartial nim"] {
        let summands = vec![position("integer_game", "1"), position("integer_game", "2"), position(title, "")];
        assert!(matches!(verdict(vec![compared(summands, 1)]), Err(Failure::False(_))), "{title}");
    }
    let edges = |count: usize| vec!["0-1:l"; count].join(" ");
    assert!(stated("hackenbush", &edges(512)).is_some() && stated("hackenbush", &edges(513)).is_none());

    // A form at the end of a chain of forms, less itself.
    let nested = |depth: u32, exact: Exact| {
        let inner = |games: Option<u32>| Written { games: Vec::from_iter(games.map(|game| 2 * game)), exact };
        let forms = (0..depth).map(|game| Step::Form([vec![inner(game.checked_sub(1))], vec![]]));
        verdict(forms.chain([compared(vec![Summand::Forms(inner(Some(depth - 1))); 2], 0)]).collect())
    };
    let largest = Exact { number: -i128::MAX, ups: -i64::from(i32::MAX), nimber: i32::MAX as u32 };
    for (depth, exact, is_read) in [
        (2, largest, true),
        (2, Exact { ups: 1 << 31, ..Exact::ZERO }, false),
        (2, Exact { nimber: 1 << 31, ..Exact::ZERO }, false),
        (1000, Exact::ZERO, true),
        (1001, Exact::ZERO, false),
    ] {
        let line = stacker::grow(1 << 24, || nested(depth, exact)).map(|mut lines| lines.remove(0));
        let block = line.ok().map(|line| Language::new(line.as_bytes()).next().unwrap().unwrap());
        assert_eq!(block.map(|block| block.sum.games().len()), is_read.then_some(2), "{depth} {exact}");
    }
}

#[test]
fn a_proof_of_version_1_still_checks() {
    let lines = check(&include_bytes!("../fixtures/version-1.proof")[..], MEMORY).unwrap();
    assert_eq!(
        lines,
        [
            "[clobber_1xn] XOXOXO [clobber_1xn] XXO {outcome L}",
            "[nogo_1xn] ..... [dyadic_rational] 1/2 {compare <}",
            "[domineering] ...|...|...|...|... {B win}",
            "[impartial domineering] ...|...|... [kayles] 4 {N 1}",
            "[amazons] X..|..O [switch_game] 1,-1 {margin W 1}",
            "[game] ({1|*}) [up_star] 1,* {at least No}"
        ]
    );
    lines.iter().take(5).for_each(|line| assert!(is_true(line), "{line}"));
}

#[test]
fn a_proof_of_version_2_still_checks() {
    let lines = check(&include_bytes!("../fixtures/version-2.proof")[..], MEMORY).unwrap();
    assert_eq!(lines.len(), 8);
    lines.iter().for_each(|line| assert!(is_true(line), "{line}"));
}

#[test]
fn a_proof_has_one_writer_who_clears_away_a_killed_ones_draft() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.proof");
    fs::write(folder.path().join("a.proof.sumsolve-draft"), "sumsolve proof\n\x01p").unwrap();
    let mut proof = Proof::create(&path).unwrap();
    assert!(Proof::create(&path).unwrap_err().message().contains("being written"));
    Solver::new().prove(&sum("[nimber] 1"), Question::NimValue, &mut proof).unwrap().solved().unwrap();
    proof.finish().unwrap();
    assert_eq!(check(&fs::read(&path).unwrap()[..], MEMORY).unwrap(), ["[nimber] 1 {N 1}"]);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn learned_games_are_proved_with_threads_and_from_a_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cache");
    for (text, outcome) in
        [("[clobber_1xn] (XO)^15", "N"), ("[nogo_1xn] .^14", "N"), ("[domineering] 5x7", "R"), ("[cram] 3x7", "N")]
    {
        let mut solver = Solver::new();
        solver.set_threads(NonZeroUsize::new(2).unwrap());
        assert_eq!(proved(&mut solver, &sum(text), &[Question::Outcome]), [outcome], "{text}");
        solver.cache().checkpoint(&path, "").unwrap();
        let cache = Cache::default();
        cache.load(&path).unwrap();
        assert_eq!(proved(&mut Solver::with_cache(&cache), &sum(text), &[Question::Outcome]), [outcome], "{text}");
    }
}

#[test]
fn what_is_stopped_or_refused_leaves_no_theorem_and_loses_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut solver) = (folder.path().join("proof"), Solver::new());
    let mut proof = Proof::create(&path).unwrap();
    for (text, question, kind) in [
        ("[nogo] 9x9", Question::NimValue, ErrorKind::InvalidArgument),
        ("[nogo] 40x40", Question::Outcome, ErrorKind::TooLarge),
        ("[kayles] 100000", Question::Outcome, ErrorKind::TooLarge),
        ("[nim] 100000", Question::MisereOutcome, ErrorKind::TooLarge),
        ("[nogo] 9x9 [game] (*)", Question::WinningMoves(Some(Player::Left)), ErrorKind::InvalidArgument),
        ("[nogo] 9x9 [nimber] 100000", Question::Outcome, ErrorKind::TooLarge),
        ("[game] (^2147483647 + ^)", Question::Outcome, ErrorKind::TooLarge),
    ] {
        assert_eq!(solver.prove(&sum(text), question, &mut proof).unwrap_err().kind(), kind, "{text}");
        assert_eq!(solver.statistics().nodes, 0);
    }
    // The answer is in the cache, so the limit stops the second pass.
    let strip = sum("[clobber_1xn] (XO)^12");
    solver.outcome(&strip).unwrap().solved().unwrap();
    solver.set_node_limit(Some(100));
    assert_eq!(solver.prove(&strip, Question::Outcome, &mut proof).unwrap(), Answer::Stopped(StopReason::Nodes));
    solver.prove(&sum("[clobber_1xn] XO"), Question::Outcome, &mut proof).unwrap().solved().unwrap();
    assert!(!path.exists());
    proof.finish().unwrap();
    assert!(Proof::create(&path).unwrap().finish().is_err());
    assert_eq!(check(&fs::read(&path).unwrap()[..], MEMORY).unwrap(), ["[clobber_1xn] XO {outcome N}"]);
    assert!(folder.path().join("proof.sumsolve-work").is_dir() && fs::read_dir(&folder).unwrap().count() == 2);
    fs::write(&path, "my notes").unwrap();
    assert_eq!(Proof::create(&path).unwrap_err().kind(), ErrorKind::Io);
}

/// Small proofs that have every kind of step between them.
pub fn samples() -> Vec<Vec<u8>> {
    let samples = [
        ("[clobber_1xn] XOXOXO XXO", Question::Outcome),
        ("[nogo_1xn] ..... .X.. [dyadic_rational] 1/2", Question::Compare),
        ("[domineering] 5x3", Question::Solve(Player::Left)),
        ("[cram] 3x3 [kayles] 4", Question::NimValue),
        ("[amazons] X..|..O [switch_game] 1,-1", Question::Margin(Player::Right)),
        ("[toppling_dominoes] XOX [up_star] 1,*", Question::AtLeast),
        ("[clobber_1xn] XOXO [kayles] 3", Question::MisereOutcome),
        ("[clobber_1xn] XOXO [nimber] 1", Question::WinningMoves(Some(Player::Left))),
        ("[domineering] 2x3", Question::Stop(Player::Left)),
    ];
    let boards = [
        ("[clobber] XOX|OXO|XO.", Question::Solve(Player::Left)),
        ("[nogo] 2x4 [dyadic_rational] 1/2", Question::Outcome),
        ("[domineering] 4x4", Question::Solve(Player::Left)),
        ("[amazons] X..|...|.#O", Question::Solve(Player::Right)),
        ("[cram] 3x4", Question::NimValue),
    ];
    let samples = samples.map(|(text, question)| written(&mut Solver::new(), &sum(text), &[question]).1);
    let boards = boards.map(|(text, question)| written(&mut eager(), &sum(text), &[question]).1);
    samples.into_iter().chain(boards).collect()
}

pub fn steps(bytes: &[u8]) -> Vec<Step> {
    Reader::new(bytes).unwrap().map(Result::unwrap).collect()
}

/// Counts verdicts, and has the referee confirm each new line that is accepted.
#[derive(Default)]
struct Verdicts {
    confirmed: std::collections::HashSet<String>,
    false_steps: usize,
    unreadable: usize,
}

impl Verdicts {
    fn add(&mut self, verdict: Result<Vec<String>, Failure>) {
        match verdict {
            Ok(lines) => lines.into_iter().for_each(|line| {
                assert!(self.confirmed.contains(&line) || is_true(&line), "the checker accepted {line}");
                self.confirmed.insert(line);
            }),
            Err(Failure::False(why)) => self.false_steps += usize::from(why.starts_with("step ")),
            Err(Failure::Unreadable(_)) => self.unreadable += 1,
        }
    }
}

#[test]
fn whatever_is_accepted_after_a_change_of_bytes_is_true() {
    let (mut random, mut verdicts) = (Random(1), Verdicts::default());
    for proof in samples() {
        for _ in 0..cases(150) {
            let mut bytes = proof.clone();
            // The theorem is at the end, where a change is the likeliest to give a false claim.
            let from = if random.one_in(2) { 0 } else { bytes.len().saturating_sub(50) };
            let at = random.int(from as i64, bytes.len() as i64 - 1) as usize;
            match random.int(0, 5) {
                0 => _ = bytes.remove(at),
                1 => bytes.insert(at, random.int(0, 255) as u8),
                2 => bytes[at] = random.pick(b"XO.#0123"),
                _ => bytes[at] ^= 1 << random.int(0, 7),
            }
            verdicts.add(check(&bytes[..], MEMORY));
        }
        for length in (0..proof.len()).rev().take(40).chain(0..20) {
            assert!(matches!(check(&proof[..length], MEMORY), Err(Failure::Unreadable(_))), "cut at {length}");
        }
    }
    assert!(verdicts.false_steps > 50 && verdicts.unreadable > 50 && !verdicts.confirmed.is_empty());
}

fn change_value(random: &mut Random, value: &mut Exact) {
    match random.int(0, 2) {
        0 => value.number += i128::from(random.int(-4, 4)) << 63,
        1 => value.ups += random.int(-2, 2),
        _ => value.nimber ^= random.int(1, 3) as u32,
    }
}

fn change_sum(random: &mut Random, sum: &mut Written) {
    match (random.int(0, 3), sum.games.last_mut()) {
        (0, Some(game)) => *game ^= random.int(1, 3) as u32,
        (1, _) => _ = sum.games.pop(),
        _ => change_value(random, &mut sum.exact),
    }
}

fn change_step(random: &mut Random, step: &mut Step) {
    match step {
        Step::Position(_, text) => {
            *text = text.replacen(random.pick(&["X", "O", "."]), random.pick(&["X", "O", "#"]), 1)
        }
        Step::Form(lists) => _ = lists[random.int(0, 1) as usize].pop(),
        Step::Move(_, Some(hint)) if random.one_in(2) => {
            (hint.owner, hint.index) = (random.pick(&Side::BOTH), hint.index ^ 1)
        }
        Step::Move(sum, _) if random.one_in(2) => *step = Step::Replies(sum.clone()),
        Step::Cut(claim, ..) if random.one_in(2) => {
            *claim = if *claim == Claim::First { Claim::Second } else { Claim::First };
        }
        Step::Move(sum, _) | Step::Replies(sum) | Step::Equal(_, sum) | Step::Cut(_, sum, _) => change_sum(random, sum),
        Step::Bound(_, value) => change_value(random, value),
        Step::Theorem(Statement(summands, ..)) if random.one_in(2) => {
            let (title, text) =
                random.pick(&[("integer_game", "1"), ("up_star", "-1"), ("nimber", "1"), ("kayles", "2")]);
            summands.insert(0, Summand::Position(title.into(), text.into()));
        }
        Step::Theorem(Statement(.., answer)) | Step::Assume(Statement(.., answer)) => *answer += random.int(-2, 2),
        Step::Strategy(head) => match random.int(0, 3) {
            0 => head.wins ^= true,
            1 => head.side ^= 1,
            2 => head.text = head.text.replacen(random.pick(&["X", "O", "."]), random.pick(&["X", "O", "#", "."]), 1),
            _ => change_sum(random, &mut head.rest),
        },
        Step::Bytes(bytes) => {
            let at = random.int(0, bytes.len() as i64 - 1) as usize;
            bytes[at] = random.pick(&[0, 1, 128, 129, 130, 131, 132, 136, 137, 140, bytes[at] ^ 1]);
        }
        Step::Misere | Step::Conclude(_) | Step::Rules(..) => {
            *step = Step::Conclude(random.pick(&[Black, White, NimValue]))
        }
    }
}

#[test]
fn whatever_is_accepted_after_a_change_of_steps_is_true() {
    let (mut random, mut verdicts) = (Random(2), Verdicts::default());
    let proofs = Vec::from_iter(samples().iter().map(|bytes| steps(bytes)));
    let kinds = std::collections::HashSet::<_>::from_iter(proofs.iter().flatten().map(std::mem::discriminant));
    assert_eq!(kinds.len(), 12, "some kind of step other than an assumption or rules is in no sample");
    for proof in proofs {
        for _ in 0..cases(150) {
            let (mut steps, last) = (proof.clone(), proof.len() - 1);
            let [a, b] = [(); 2].map(|()| random.int(0, last as i64 - 1) as usize);
            // Only a change in the theorem can make it false; another may help it pass.
            if random.one_in(2) {
                change_step(&mut random, &mut steps[last]);
            }
            match random.int(0, 4) {
                0 => _ = steps.remove(a),
                1 => steps.swap(a, b),
                2 => {}
                _ => change_step(&mut random, &mut steps[a]),
            }
            verdicts.add(accepted(steps.into_iter().map(Ok)));
        }
    }
    assert!(verdicts.false_steps > 300 && verdicts.confirmed.len() > 6);
}

/// A forger offers every claim about some small sums, in any order, and keeps the steps that pass.
#[test]
fn no_run_of_accepted_steps_leads_to_a_false_theorem() {
    let games = [("toppling_dominoes", "X"), ("clobber_1xn", "XO"), ("clobber_1xn", "XXO"), ("domineering", "..|..")];
    let (mut random, mut verdicts) = (Random(3), Verdicts::default());
    for _ in 0..cases(3) {
        let mut kept = Vec::from_iter(games.map(|(title, text)| Step::Position(title.into(), text.into())));
        kept.push(Step::Position("domineering".into(), "..".into()));
        let mut dead = ["X", "XX", ""].map(|text| Step::Position("clobber_1xn".into(), text.into())).to_vec();
        dead[2] = Step::Position("toppling_dominoes".into(), String::new());
        kept.extend(dead);
        let summand = |at: usize| Summand::Position(games[at].0.into(), games[at].1.into());
        for _ in 0..2500 {
            let [mut sum, mut value] = [(); 2].map(|()| Written::default());
            sum.games.push(random.int(0, 15) as u32);
            (0..random.int(0, 1)).for_each(|_| change_value(&mut random, &mut value.exact));
            let step = match random.int(0, 3) {
                0 => Step::Equal(sum, value),
                1 => Step::Bound(sum, value.exact),
                2 => Step::Replies(Written { games: sum.games, ..value }),
                _ => {
                    let (owner, index, game) = (random.pick(&Side::BOTH), random.int(0, 1) as usize, sum.games[0]);
                    Step::Move(
                        Written { games: sum.games, ..value },
                        random.one_in(2).then_some(Hint { owner, index, game }),
                    )
                }
            };
            // Steps that all pass fail only for want of a theorem.
            if !kept.contains(&step) {
                kept.push(step);
                if let Err(Failure::False(_)) = accepted(kept.iter().cloned().map(Ok)) {
                    kept.pop();
                }
            }
        }
        for (a, b, answer) in (0..64).map(|n| (n % 4, n / 4 % 4, n as i64 / 16)) {
            let theorem =
                Step::Theorem(Statement(vec![summand(a), summand(b)], sumsolve_check::Question::Outcome, answer));
            verdicts.add(accepted(kept.iter().cloned().chain([theorem]).map(Ok)));
        }
    }
    assert!(verdicts.confirmed.len() >= 3 && verdicts.false_steps > 100);
}

#[test]
fn the_checker_keeps_to_its_memory_and_its_version() {
    let mut proof = samples().swap_remove(0);
    assert!(matches!(check(&proof[..], 2000), Err(Failure::Unreadable(why)) if why.contains("memory")));
    proof["sumsolve proof\n".len()] += 1;
    assert!(matches!(check(&proof[..], MEMORY), Err(Failure::Unreadable(why)) if why.contains("version 3")));
}

/// Else a fact of normal play would serve in misère play.
#[test]
fn a_section_turns_to_misere_play_only_at_its_start() {
    let star = Written { exact: Exact { nimber: 1, ..Exact::ZERO }, ..Written::default() };
    for first in [Step::Position("clobber_1xn".into(), "XO".into()), Step::Move(star, None)] {
        assert!(
            matches!(accepted([first, Step::Misere].map(Ok)), Err(Failure::False(why)) if why.contains("too late"))
        );
    }
}

/// A cut that Right's dominoes cross would let Left win the 2×2 board moving second.
#[test]
fn only_a_cut_that_ties_lefts_hand_is_accepted() {
    let board = |cells: u32| {
        let cell = |at: u32| if cells >> at & 1 == 1 { "." } else { "#" };
        (0..3).map(|row| (0..2).map(|column| cell(2 * row + column)).collect::<String>()).collect::<Vec<_>>().join("|")
    };
    let (mut referee, mut accepted) = (Referee::default(), 0);
    for (a, b) in (0..1 << 12).map(|both| (both >> 6, both & 63)) {
        let [first, second] = [a, b].map(|cells| Position::read("domineering", &board(cells)).unwrap());
        if let Some(whole) = (first.rules.cut)(&first, &second) {
            assert_eq!(Some(whole), Position::read("domineering", &board(a | b)));
            let [whole, a, b] = [a | b, a, b].map(|cells| referee::Game::new("domineering", &board(cells)));
            assert!(!referee.wins(&[whole, a.negative(), b.negative()], Side::Right));
            accepted += 1;
        }
    }
    assert_eq!(accepted, 7 * 7 * 7);
}

/// The checker's splits, symmetries and negatives are trusted, so each is compared with the plain minimax.
#[test]
fn the_checkers_pieces_sum_to_the_whole() {
    let mut random = Random(4);
    for ruleset in RULESETS {
        let mut referee = Referee::default();
        for _ in 0..cases(30) {
            let text = random.small_position(ruleset, 40).0;
            let position = Position::read(ruleset, &text).unwrap();
            let (rules, whole) = (position.rules, referee::Game::of(position.clone()));
            let pieces = (rules.split)(position).into_iter().map(|piece| match rules.negative {
                Some(negative) if random.one_in(2) => referee::Game::of((rules.least)(negative(&piece))),
                _ => referee::Game::of((rules.least)(piece)).negative(),
            });
            let difference = Vec::from_iter(pieces.chain([whole]));
            let impartial = Vec::from_iter(difference.iter().map(referee::Game::impartial));
            assert!(referee.is_zero(&difference) && referee.is_zero(&impartial), "[{ruleset}] {text}");
        }
    }
}

#[test]
fn every_small_mirrored_board_is_a_second_player_win() {
    let (mut referee, mut mirrored) = (Referee::default(), 0);
    for (rows, columns) in [(1, 6), (2, 4), (3, 3), (3, 4), (2, 5), (4, 4)] {
        for cells in 0..1 << (rows * columns) {
            let row =
                |row: u32| String::from_iter((0..columns).map(|at| ['#', '.'][cells >> (row * columns + at) & 1]));
            let board = Position::read("domineering", &Vec::from_iter((0..rows).map(row)).join("|")).unwrap();
            if (board.rules.is_mirrored)(&board) {
                assert_eq!(referee.nim_value(&[referee::Game::of(board.clone()).impartial()]), 0, "{board:?}");
                mirrored += 1;
            }
        }
    }
    assert_eq!(mirrored, 4 + 16 + 16 + 32 + 16 + 256);
}
