//! Long proofs: strategies on one board, going on after a stop, and pieces.

use std::fs;
use std::num::NonZeroUsize;
use std::path::Path;

use sumsolve::notation::Reader as Language;
use sumsolve::{Answer, Cache, Player, Proof, Question, Solver, Sum, Technique};
use sumsolve_check::{Failure, Step, check, check_piece, check_steps, cover};

use crate::in_place::eager;
use crate::positions::{Random, cases};
use crate::proofs::{MEMORY, is_true, proved, steps, sum, written};

const BLACK: Question = Question::Solve(Player::Left);

/// A legal board of these marks, with a wall of so many columns to its left.
fn board(random: &mut Random, title: &str, [rows, columns]: [usize; 2], marks: &str, margin: usize) -> Sum {
    let wall = if title == "clobber" { "." } else { "#" }.repeat(margin);
    let mut row =
        |_| wall.clone() + &String::from_iter((0..columns).map(|_| char::from(random.pick(marks.as_bytes()))));
    let mut texts =
        std::iter::repeat_with(|| format!("[{title}] {}", Vec::from_iter((0..rows).map(&mut row)).join("|")));
    texts.find_map(|text| text.parse().ok()).unwrap()
}

fn has_strategy(bytes: &[u8]) -> bool {
    steps(bytes).iter().any(|step| matches!(step, Step::Strategy(_)))
}

const GAMES: [(&str, &str); 5] = [
    ("clobber", "XOXOXO."),
    ("nogo", ".......XO#"),
    ("domineering", "......#"),
    ("cram", "......#"),
    ("amazons", "....##XO"),
];

/// The margins put the board's last cell at the end of one word and of two.
#[test]
fn strategies_are_true_at_every_width_and_beside_any_rest() {
    let rests = [
        "",
        "",
        "[nimber] 2",
        "[up_star] -1,*",
        "[dyadic_rational] -3/4",
        "[switch_game] 1,-2",
        "[integer_game] 1",
        "[clobber_1xn] XXOXO",
    ];
    let (mut random, mut solver, mut strategies) = (Random(24), eager(), 0);
    for (title, marks) in GAMES.into_iter().cycle().take(cases(40) * GAMES.len()) {
        let size = if title == "cram" || title == "domineering" { [4, 4] } else { random.pick(&[[3, 3], [2, 5]]) };
        let margin = random.pick(&[0, 0, 64 / size[0] - size[1], 128 / size[0] - size[1] - 1]);
        let mut game = board(&mut random, title, size, marks, margin);
        sum(random.pick(&rests)).games().iter().for_each(|rest| game.add(rest.clone()).unwrap());
        let bytes = written(&mut solver, &game, &[BLACK, Question::Solve(Player::Right), Question::Outcome]).1;
        let lines = check(&bytes[..], MEMORY).unwrap_or_else(|why| panic!("{game}: {why}"));
        lines.iter().for_each(|line| assert!(is_true(line), "{line}"));
        strategies += usize::from(has_strategy(&bytes));
    }
    assert!(strategies > cases(80), "only {strategies} proofs have a strategy");
}

#[test]
fn large_boards_are_proved_with_any_technique_off_and_in_little_memory() {
    let boards =
        ["[clobber] chequered:4x4", "[nogo] 3x4", "[domineering] 7x7", "[cram] 4x5", "[amazons] X...|....|..O#"];
    let off =
        [Technique::Lookahead, Technique::Learning, Technique::History, Technique::Glances, Technique::NumberAvoidance];
    for (text, technique) in boards.into_iter().flat_map(|text| off.map(|technique| (text, technique))) {
        let mut solver = Solver::with_cache(&Cache::with_capacity(16 << 20));
        solver.set_technique(technique, false);
        assert!(has_strategy(&written(&mut solver, &sum(text), &[BLACK]).1), "{text}");
        proved(&mut solver, &sum(text), &[Question::Outcome, Question::Margin(Player::Right)]);
    }
    // Its rests need more than all the memory.
    let mut solver = Solver::with_cache(&Cache::with_capacity(8 << 20));
    assert_eq!(proved(&mut solver, &sum("[clobber] chequered:4x6"), &[BLACK]), ["Loss"]);
    // The search needs none for these, and a bound of the checker's does as well.
    for text in [
        "[clobber] chequered:8x8 [dyadic_rational] 1/8",
        "[nogo] 6x6 [integer_game] 40",
        "[domineering] 10x10 [integer_game] 9",
    ] {
        assert_eq!(proved(&mut Solver::new(), &sum(text), &[Question::Outcome]), ["L"]);
    }
}

/// A forger keeps a true strategy's bytes, and changes what they are said to show.
#[test]
fn no_strategy_shows_a_false_claim_about_another_board() {
    let (mut random, mut solver, mut refused) = (Random(25), eager(), 0);
    for (title, marks) in GAMES.into_iter().cycle().take(cases(20) * GAMES.len()) {
        let proof = steps(&written(&mut solver, &board(&mut random, title, [3, 3], marks, 0), &[BLACK]).1);
        for _ in 0..20 {
            let mut forged = proof.clone();
            let Step::Strategy(head) = &mut forged[0] else { break };
            let at = random.pick(&[0, 1, 2, 4, 5, 6, 8, 9, 10]);
            head.text.replace_range(at..=at, &char::from(random.pick(marks.as_bytes())).to_string());
            head.wins ^= random.one_in(8);
            match check_steps(forged.into_iter().map(Ok), MEMORY) {
                Ok(theorems) => assert!(is_true(&theorems[0].line), "the checker accepted {}", theorems[0].line),
                Err(_) => refused += 1,
            }
        }
    }
    assert!(refused > 200, "only {refused} forgeries were refused");
}

/// Runs under a node limit until the question is proved, each time with the solver that `next` gives. Returns the runs.
fn in_runs(path: &Path, text: &str, question: Question, limit: u64, mut next: impl FnMut(usize) -> Solver) -> usize {
    let runs = (1..400).find(|&run| {
        let (mut solver, mut proof) = (next(run), Proof::create(path).unwrap());
        solver.set_node_limit(Some(limit));
        let answer = solver.prove(&sum(text), question, &mut proof).unwrap_or_else(|why| panic!("{text}: {why}"));
        matches!(answer, Answer::Solved(_)) && proof.finish().is_ok()
    });
    let runs = runs.unwrap_or_else(|| panic!("{text} gets no further"));
    check(&fs::read(path).unwrap()[..], MEMORY).unwrap_or_else(|why| panic!("{text}: {why}"));
    assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1, "{text}");
    runs
}

#[test]
fn a_stopped_proof_goes_on_where_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof");
    for (text, question, limit) in [
        ("[cram] 3x7", Question::NimValue, 100),
        ("[nogo] 3x4", BLACK, 300),
        ("[clobber] chequered:4x4", Question::Outcome, 50),
        ("[domineering] 7x7", BLACK, 100),
        ("[clobber_1xn] (XO)^12", Question::Outcome, 30),
        ("[nogo_1xn] .^8", Question::Value, 200),
        ("[impartial nogo_1xn] .^10", Question::NimValue, 100),
        ("[kayles] 14", Question::MisereOutcome, 10),
    ] {
        // The search is done beforehand, so it is the proof that is stopped.
        let cache = Cache::default();
        proved(
            &mut Solver::with_cache(&cache),
            &sum(text),
            &[question].map(|it| if it == Question::Value { BLACK } else { it }),
        );
        assert!(in_runs(&path, text, question, limit, |_| Solver::with_cache(&cache)) > 1, "{text}");
    }
}

/// Each run learns its games afresh, and a kill may cut the saved work anywhere.
#[test]
fn a_proof_goes_on_from_a_cold_cache_and_from_torn_work() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof");
    for (text, more) in [("[clobber_1xn] (XO)^14", 40), ("[nogo_1xn] .^14", 40)] {
        let mut solver = Solver::new();
        solver.solve(&sum(text), Player::Left).unwrap().solved().unwrap();
        let tear = |run| {
            for file in
                fs::read_dir(folder.path().join("proof.sumsolve-work")).into_iter().flatten().filter(|_| run == 3)
            {
                let file = fs::OpenOptions::new().write(true).open(file.unwrap().path()).unwrap();
                file.set_len(file.metadata().unwrap().len() - 7).unwrap();
            }
            Solver::new()
        };
        assert!(in_runs(&path, text, BLACK, solver.statistics().nodes + more, tear) > 3, "{text}");
    }
}

#[test]
fn pieces_are_proved_apart_and_must_cover_the_claim() {
    for (text, question, line) in [
        ("[clobber] chequered:3x4", Question::Outcome, "[clobber] XOXO|OXOX|XOXO {outcome P}"),
        ("[cram] 3x5", Question::NimValue, "[impartial domineering] .....|.....|..... {N 1}"),
        (
            "[nogo_1xn] .^9 [nim] (1 2)",
            Question::Solve(Player::Right),
            "[nogo_1xn] ......... [nimber] 1 [nimber] 2 {W win}",
        ),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let mut top = Proof::create(folder.path().join("top")).unwrap();
        top.set_pieces(NonZeroUsize::new(3).unwrap());
        Solver::new().prove(&sum(text), question, &mut top).unwrap().solved().unwrap();
        top.finish().unwrap();
        let mut pieces = vec![check_piece(&fs::read(folder.path().join("top")).unwrap()[..], MEMORY).unwrap()];
        for number in 1..=3 {
            assert!(
                matches!(cover(&pieces.concat(), &[]), Err(Failure::False(why)) if why.contains("no piece proves"))
            );
            let cases = fs::read(folder.path().join(format!("top.{number}.test"))).unwrap();
            for block in Language::new(&cases[..]).map(Result::unwrap) {
                let bytes = written(&mut eager(), &block.sum, &[block.cases[0].command().try_into().unwrap()]).1;
                pieces.push(check_piece(&bytes[..], MEMORY).unwrap());
            }
        }
        assert_eq!(cover(&pieces.concat(), &[]).unwrap(), [line]);
        assert!(is_true(line), "{line}");
    }
}

/// Black loses this board by starting, and that is all that its strategy says.
#[test]
fn a_strategy_answers_no_other_question() {
    use sumsolve_check::Question::{Black, NimValue, White};
    let mut own = steps(&written(&mut eager(), &sum("[clobber] chequered:3x4"), &[BLACK]).1);
    own.truncate(1 + own.iter().rposition(|step| matches!(step, Step::Bytes(_))).unwrap());
    let concluded = |question| check_steps(own.iter().cloned().chain([Step::Conclude(question)]).map(Ok), MEMORY);
    let (true_ones, false_ones): (Vec<_>, Vec<_>) =
        [Black, White, NimValue].map(concluded).into_iter().partition(Result::is_ok);
    assert!(matches!(&true_ones[..], [Ok(theorems)] if is_true(&theorems[0].line)));
    assert!(false_ones.iter().all(|it| matches!(it, Err(Failure::False(why)) if why.contains("another question"))));
}

/// With its spare column this board has 132 cells, which the checker's sets cannot hold.
#[test]
fn a_strategy_on_too_large_a_board_is_refused() {
    let own = steps(&written(&mut eager(), &sum("[clobber] chequered:3x4"), &[BLACK]).1);
    let enlarged = own.into_iter().map(|mut step| {
        if let Step::Strategy(head) = &mut step {
            head.text = ["XOXOXOXOXO"; 12].join("|");
        }
        Ok(step)
    });
    assert!(matches!(check_steps(enlarged, MEMORY), Err(Failure::Unreadable(why)) if why.contains("board")));
}
