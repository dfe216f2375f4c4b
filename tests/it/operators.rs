//! The classical operators, atomic weights and misère play.

use sumsolve::{Answer, ErrorKind, Game, Operator, Outcome, Player, Solver, StopReason, Sum};

use crate::laws::PLAYERS;
use crate::positions::{RULESETS, Random, cases};
use crate::referee::{self, Referee};

const SIZE: u64 = 10_000;

fn game(text: &str) -> Sum {
    Game::parse("game", text).unwrap().into()
}

fn text(answer: sumsolve::Result<Answer<impl ToString>>) -> String {
    answer.unwrap().solved().unwrap().to_string()
}

/// The examples are those of CGSuite's manual and tests.
#[test]
fn expressions_apply_the_operators() {
    for (expression, value) in [
        ("{3||2*|1*}.Cool(1/2)", "{5/2|2*}"),
        ("{3||2*|1*}.Cool(0.75)", "9/4*"),
        ("{3||2*|1*}.Cool(70)", "9/4"),
        ("(1/4).Cool(-1/4)", "1/4*"),
        ("{3||2*|1*}.Freeze", "9/4*"),
        ("(-1/2).Freeze", "-1/2"),
        ("{3||2*|1*}.Heat(1)", "{4|||3|1||0|-2}"),
        ("{3||2*|1*}.Heat(*)", "{3*||2|1}"),
        ("{3||2*|1*}.Heat(-2)", "3/2"),
        ("(7/16).Overheat(0,0)", "^[3]"),
        ("{3||2*|1*}.Overheat(*, 1*)", "{1||+-(1*)|-1,{-1|-3}}"),
        ("(1/2).NortonMultiply(^)", "{^^*|v*}"),
        ("^.NortonMultiply(^)", "{^^*||0|v4}"),
        ("(-4).NortonMultiply(^)", "v4"),
        ("1/2 : 1/4", "9/16"),
        ("*5:*6 + 1", "1*11"),
        ("'{-1|1}':1", "1/2"),
        ("{-1|1}:1", "1"),
        ("'{*|*}':3", "^[3]"),
        ("1:-1:1", "3/4"),
    ] {
        assert_eq!(text(Solver::new().canonical_form(&game(expression), SIZE)), value, "{expression}");
    }
    for (expression, kind) in [
        ("1.Cool(*)", ErrorKind::InvalidPosition),
        ("1.Cool(-1)", ErrorKind::InvalidPosition),
        ("1.Heat(1,2)", ErrorKind::InvalidPosition),
        ("1.Heat", ErrorKind::Syntax),
    ] {
        assert_eq!(Game::parse("game", expression).unwrap_err().kind(), kind, "{expression}");
    }
}

#[test]
fn weights_reduced_forms_and_incentives_are_the_published_ones() {
    let mut solver = Solver::new();
    for (infinitesimal, weight) in [
        ("^*6", "1"),
        ("{^3|vv}", "{1|0}"),
        ("Tiny(3/2)", "0"),
        ("{1|^^||^}", "2"),
        ("{^^|v}", "1/2"),
        ("{^^|vv}", "*"),
        ("{^3|v3}", "+-1"),
        ("{^^|*}", "1"),
        ("v2147483647*2147483647", "-2147483647"),
    ] {
        assert_eq!(text(solver.atomic_weight(&game(infinitesimal), SIZE)), weight, "{infinitesimal}");
    }
    for without in ["{1|^3||^}", "5"] {
        assert_eq!(solver.atomic_weight(&game(without), SIZE).unwrap_err().kind(), ErrorKind::InvalidArgument);
    }
    for (whole, reduced) in [("6^*", "6"), ("{3||2*|1*}", "{3||2|1}"), ("{{2|0},1*|*}", "{1|0}")] {
        assert_eq!(text(solver.apply(&game(whole), Operator::Reduce, &[], SIZE)), reduced);
    }
    for (whole, player, incentives) in [
        ("^", Some(Player::Left), "v"),
        ("^", None, "^*"),
        ("25/16", None, "-1/16"),
        ("0", None, ""),
        ("*2", None, "*2 *3"),
    ] {
        let found = solver.incentives(&game(whole), player, SIZE).unwrap();
        assert_eq!(
            found.map(|forms| Vec::from_iter(forms.iter().map(ToString::to_string)).join(" ")).solved().unwrap(),
            incentives
        );
    }
}

/// Weights add, and that of w·↑ is w. With a half among them, the search must give way to the calculus, which then has
/// to find the weight that the search found.
#[test]
fn the_search_and_the_calculus_agree_on_weights() {
    let (mut random, mut solver) = (Random(4), Solver::new());
    for _ in 0..cases(40) {
        let mut sum = Sum::from(Game::parse("clobber", &random.position("clobber", 7)).unwrap());
        let more = game(&format!("{} + 1/2", text(solver.atomic_weight(&sum, SIZE))));
        sum.add(Game::parse("game", "(1/2).NortonMultiply(^)").unwrap()).unwrap();
        assert_eq!(text(solver.atomic_weight(&sum, SIZE)), text(solver.canonical_form(&more, SIZE)), "{sum}");
    }
}

#[test]
fn an_ordinal_sum_of_positions_is_one_on_top_of_the_other() {
    let mut solver = Solver::new();
    let bush = |text: &str| Sum::from(Game::parse("hackenbush", text).unwrap());
    let sum = text(solver.apply(&bush("erl"), Operator::OrdinalSum, &[&bush("(le;r)")], SIZE));
    assert_eq!(sum, text(solver.canonical_form(&bush("erl(le;r)"), SIZE)));
}

#[test]
fn misere_winners_are_the_referees() {
    let (mut random, mut solver) = (Random(8), Solver::new());
    for ruleset in RULESETS.iter().cycle().take(cases(30) * RULESETS.len()) {
        let (mut sum, mut model, mut referee) = (Sum::new(), Vec::new(), Referee::misere());
        for ruleset in [*ruleset, random.pick(&RULESETS)].into_iter().take(random.int(1, 2) as usize) {
            let text = random.small_position(ruleset, 100).0;
            let (game, plain) = (Game::parse(ruleset, &text).unwrap(), referee::Game::new(ruleset, &text));
            let (game, plain) = if random.one_in(4) { (game.impartial(), plain.impartial()) } else { (game, plain) };
            sum.add(game).unwrap();
            model.push(plain);
        }
        for (player, side) in PLAYERS {
            assert_eq!(solver.misere(&sum, player).unwrap(), Answer::Solved(referee.wins(&model, side)), "{sum}");
        }
    }
}

#[test]
fn misere_nim_takes_no_search() {
    let mut solver = Solver::new();
    for (heaps, wins) in [("200 400 344", false), ("2147483647 2147483646", true), ("1 1 1 0", false), ("1 1", true)] {
        let sum = Game::parse("nim", heaps).unwrap().into();
        assert_eq!((solver.misere(&sum, Player::Left).unwrap(), solver.statistics().nodes), (Answer::Solved(wins), 0));
    }
}

#[test]
fn a_misere_search_stops_at_a_limit_and_goes_on() {
    let (sum, mut solver) = (Sum::from(Game::parse("subtraction", "1,2,3:41").unwrap()), Solver::new());
    solver.set_node_limit(Some(10));
    assert_eq!(solver.misere_outcome(&sum).unwrap(), Answer::Stopped(StopReason::Nodes));
    assert_eq!((0..1000).find_map(|_| solver.misere_outcome(&sum).unwrap().solved()), Some(Outcome::P));
}
