//! Order, stops, thermographs, canonical forms and the `game` ruleset, against the naive calculator.

use std::cmp::Ordering;

use sumsolve::limits::MAX_NESTING;
use sumsolve::{
    Answer, Bound, Cache, Comparison, Dyadic, ErrorKind, Game, Player, Scale, Solver, StopReason, Sum, Technique,
};

use crate::calculator::{Calculator, Tree};
use crate::positions::{RULESETS, Random, cases};
use crate::referee;

fn solved<T>(answer: sumsolve::Result<Answer<T>>) -> T {
    answer.unwrap().solved().unwrap()
}

fn game(text: &str) -> Sum {
    Game::parse("game", text).unwrap().into()
}

fn value(sum: &Sum) -> String {
    solved(Solver::new().canonical_form(sum, 10_000)).to_string()
}

/// The value of a position's literal tree, through its public moves.
fn walk(calculator: &mut Calculator, game: &Game) -> Tree {
    let options = Player::BOTH.map(|player| {
        let option = |mv| {
            let mut next = game.clone();
            next.play(mv).unwrap();
            walk(calculator, &next)
        };
        game.moves(player).unwrap().into_iter().map(option).collect()
    });
    calculator.game(options)
}

fn expression(random: &mut Random, calculator: &mut Calculator, depth: u32) -> (String, Tree) {
    if depth == 0 || random.one_in(5) {
        let eighths = random.int(-6, 6) * random.pick(&[0, 0, 1, 4, 4]);
        return (format!("{eighths}/8"), calculator.number(eighths as f64 / 8.0));
    }
    let [left, right]: [(Vec<_>, Vec<_>); 2] = [0, 1]
        .map(|_| (0..random.pick(&[0, 1, 1, 1, 2, 2])).map(|_| expression(random, calculator, depth - 1)).unzip());
    (format!("{{{}|{}}}", left.0.join(","), right.0.join(", ")), calculator.game([left.1, right.1]))
}

/// Runs `law` on random sums of one or two positions or expressions, with a solver that is sometimes cold.
fn for_sums(seed: u64, count: usize, mut law: impl FnMut(&mut Solver, &Sum, &mut Calculator, Tree)) {
    let (mut random, mut calculator, mut solver) = (Random(seed), Calculator::default(), Solver::new());
    for _ in 0..cases(count) {
        let (mut sum, mut tree) = (Sum::new(), calculator.number(0.0));
        for _ in 0..random.int(1, 2) {
            let ruleset = if random.one_in(2) { "game" } else { random.pick(&RULESETS) };
            let (text, summand) = if ruleset == "game" {
                expression(&mut random, &mut calculator, 3)
            } else {
                let text = random.small_position(ruleset, 60).0;
                (text.clone(), calculator.position(&referee::Game::new(ruleset, &text)))
            };
            sum.add(Game::parse(ruleset, &text).unwrap()).unwrap();
            tree = calculator.add(tree, summand);
        }
        if random.one_in(8) {
            solver = Solver::new();
        }
        // Without this, short games too get their forms and walls by searches.
        solver.set_technique(Technique::SmallBoards, random.one_in(2));
        if calculator.stop_count(tree) < 200 {
            law(&mut solver, &sum, &mut calculator, tree);
        }
    }
}

#[test]
fn canonical_forms_are_the_calculators_and_read_back() {
    for_sums(1, 500, |solver, sum, calculator, tree| {
        let form = solved(solver.canonical_form(sum, u64::MAX));
        assert_eq!(form.stops(), calculator.stop_count(tree), "{sum}");
        assert_eq!(form.to_string(), value(&game(&calculator.text(tree))), "{sum}");
        let printed = Game::parse("game", &form.to_string()).unwrap();
        assert_eq!(walk(calculator, &printed), tree, "{sum} is not {form}");
        assert_eq!(Game::parse("game", &printed.text()).unwrap().text(), printed.text());
        let simplest: Sum = solved(solver.simplest_equal(sum)).to_string().parse().unwrap();
        assert_eq!(value(&simplest), form.to_string(), "{sum}");
    });
}

#[test]
fn tall_games_have_the_calculators_forms_and_walls() {
    let mut calculator = Calculator::default();
    for (ruleset, text) in [
        ("domineering", "...........|..........."),
        ("domineering", "#.......|........|.....###"),
        ("toads_and_frogs", "TTT...FF.F"),
        ("nogo_1xn", "..X........O."),
        ("amazons", "X.....|.....O"),
    ] {
        let (sum, tree) =
            (Game::parse(ruleset, text).unwrap().into(), calculator.position(&referee::Game::new(ruleset, text)));
        assert_walls(&mut Solver::new(), &sum, &mut calculator, tree);
        assert_eq!(walk(&mut calculator, &Game::parse("game", &value(&sum)).unwrap()), tree, "{sum}");
    }
}

/// The options of each position of the game are just those of its value's canonical form.
fn assert_plays_as(calculator: &mut Calculator, game: &Game, tree: Tree) {
    assert_eq!(Game::parse("game", &game.text()).unwrap().text(), game.text());
    for (side, player) in Player::BOTH.into_iter().enumerate() {
        let option = |mv| {
            let mut next = game.clone();
            next.play(mv).unwrap();
            let option = walk(calculator, &next);
            assert_plays_as(calculator, &next, option);
            option
        };
        let mut options = Vec::from_iter(game.moves(player).unwrap().into_iter().map(option));
        options.sort_unstable();
        assert_eq!(options, calculator.options[tree][side], "{player} in {game}");
    }
}

#[test]
fn a_canonical_form_plays_as_that_form() {
    for_sums(6, 200, |solver, sum, calculator, tree| {
        assert_plays_as(calculator, &solved(solver.canonical_form(sum, u64::MAX)).game().unwrap(), tree);
    });
    let mut calculator = Calculator::default();
    let named = "1* -1/2v*2 2^* 1^3 ^[3] v[3]* 1^[2]*2 ^<2> -1v<3>* 2Tiny(1) Miny(1*) +-(1*) {2^[2]|1*||0}";
    for text in named.split(' ') {
        let (form, tree) = (Game::from_form(text).unwrap(), walk(&mut calculator, &game(text).games()[0]));
        assert_plays_as(&mut calculator, &form, tree);
        assert_plays_as(&mut calculator, &game(&format!("({text}).Cool(0)")).games()[0], tree);
        let (negative, braces) = (calculator.negative(tree), game(&calculator.text(tree)));
        assert_plays_as(&mut calculator, &form.negative().unwrap(), negative);
        let nim_value = |game: &Game| solved(Solver::new().nim_value(&game.impartial().into()));
        assert_eq!(nim_value(&form), nim_value(&braces.games()[0]), "{text}");
        let misere = |sum: &Sum| solved(Solver::new().misere_outcome(sum));
        assert_eq!(misere(&form.into()), misere(&braces), "{text}");
    }
    assert_eq!(Game::from_form("1*2000000000").unwrap().text(), "<1*2000000000>");
}

fn assert_walls(solver: &mut Solver, sum: &Sum, calculator: &mut Calculator, tree: Tree) {
    let thermograph = solved(solver.thermograph(sum));
    assert_eq!(solved(solver.mean(sum)), thermograph.mean(), "{sum}");
    assert_eq!(solved(solver.temperature(sum)), thermograph.temperature(), "{sum}");
    for (side, player) in Player::BOTH.into_iter().enumerate() {
        assert_eq!(solved(solver.stop(sum, player)).to_f64(), calculator.stop(tree, side), "{sum}");
        let corners = thermograph.wall(player).into_iter().map(|at| (at.temperature.to_f64(), at.value.to_f64()));
        let corners = Vec::from_iter(corners);
        let wall = |t: f64| match corners.windows(2).find(|pair| t <= pair[1].0) {
            Some(&[(t0, v0), (t1, v1)]) => v0 + (v1 - v0) / (t1 - t0) * (t - t0),
            _ => corners[corners.len() - 1].1,
        };
        for t in corners.iter().map(|corner| corner.0).filter(|&t| t > 0.0).chain([0.25, 0.5, 1.0, 2.0]) {
            let cooled = calculator.cool(tree, t);
            assert_eq!(wall(t), calculator.stop(cooled, side), "{sum} at {t}");
        }
        // At −1/q, a wall is at the nearest multiple of 1/q that bounds the game.
        for step in [1.0, 0.5, 0.125] {
            let inwards = if side == 0 { -step } else { step };
            let [on, inside] = [0.0, inwards].map(|by| calculator.number(wall(-step) + by));
            assert!(calculator.prefers(side, tree, on) && !calculator.prefers(side, tree, inside), "{sum}");
        }
    }
    let t = thermograph.temperature().to_f64();
    if t >= 0.0 {
        let [warm, frozen] = [t, t + 0.125].map(|t| calculator.cool(tree, t));
        assert_eq!([warm, frozen].map(|g| calculator.as_number(g)), [None, Some(thermograph.mean().to_f64())]);
    }
}

#[test]
fn walls_are_the_stops_of_the_cooled_game() {
    for_sums(2, 400, assert_walls);
}

#[test]
fn order_and_bounds_are_the_calculators() {
    let mut last: Option<(Sum, Tree)> = None;
    for_sums(3, 400, |solver, sum, calculator, g| {
        let (other, h) = last.replace((sum.clone(), g)).unwrap_or((sum.clone(), g));
        let (at_most, at_least) = (calculator.is_at_most(g, h), calculator.is_at_most(h, g));
        let all = [[Comparison::Confused, Comparison::Greater], [Comparison::Less, Comparison::Equal]];
        assert_eq!(solved(solver.compare(sum, &other)), all[usize::from(at_most)][usize::from(at_least)], "{sum}");
        assert_eq!(solved(solver.is_at_least(sum, &other)), at_least);
        assert_eq!(solved(solver.are_inverses(sum, &other)), calculator.negative(h) == g);

        for scale in [Scale::Numbers(Dyadic::new(1, 4).unwrap()), Scale::Ups, Scale::UpsStar] {
            let bounds = solved(solver.bounds(sum, scale));
            for (side, bound, inwards) in [(1, bounds.lower, 1), (0, bounds.upper, -1)] {
                let stop = calculator.stop(g, side).partial_cmp(&0.0).unwrap();
                match bound {
                    Bound::At(k) => {
                        let [on, inside] = [k, k + inwards].map(|k| game(&scale.text(Bound::At(k)).unwrap()));
                        let [on, inside] = [on, inside].map(|sum| match scale {
                            Scale::Numbers(_) => calculator.number(value(&sum).parse::<Dyadic>().unwrap().to_f64()),
                            _ => walk(calculator, &sum.games()[0]),
                        });
                        assert!(calculator.prefers(side, g, on) && !calculator.prefers(side, g, inside), "{sum}");
                    }
                    Bound::Infinity => assert_eq!(stop, Ordering::Greater, "{sum}"),
                    Bound::NegativeInfinity => assert_eq!(stop, Ordering::Less, "{sum}"),
                }
            }
        }
    });
}

#[test]
fn undominated_moves_are_the_first_to_each_best_option() {
    for_sums(4, 150, |solver, sum, calculator, _| {
        for (side, player) in Player::BOTH.into_iter().enumerate() {
            let moves = sum.moves(player).unwrap();
            let options = Vec::from_iter(moves.iter().map(|&mv| {
                let mut next = sum.clone();
                next.play(mv).unwrap();
                let form = Game::parse("game", &value(&next)).unwrap();
                walk(calculator, &form)
            }));
            let is_kept = |&at: &usize| {
                !options[..at].contains(&options[at])
                    && options
                        .iter()
                        .all(|&other| other == options[at] || !calculator.prefers(side, options[at], other))
            };
            let wanted = Vec::from_iter((0..moves.len()).filter(is_kept).map(|at| moves[at]));
            assert_eq!(solved(solver.undominated_moves(sum, player)), wanted, "{sum}");
        }
    });
}

#[test]
fn impartial_expressions_are_their_literal_trees() {
    let (mut random, mut calculator) = (Random(5), Calculator::default());
    let named = ["^3*2", "v*5", "-3/4^*", "^[3]*", "v<3>", "1Miny(1/2)", "+-{0,^}", "{1,0|}", "{*|*}-{1|0}"];
    let texts = Vec::from_iter((0..cases(60)).map(|_| expression(&mut random, &mut calculator, 1).0));
    for text in texts.iter().map(String::as_str).chain(named) {
        let position = Game::parse("impartial game", text).unwrap();
        let tree = walk(&mut calculator, &position);
        assert_eq!(
            solved(Solver::new().nim_value(&position.into())) as usize,
            calculator.options[tree][0].len(),
            "{text}"
        );
    }
}

#[test]
fn known_values() {
    let clobber = |text: &str| value(&Game::parse("clobber_1xn", text).unwrap().into());
    assert_eq!(["XO", "(XO)^2", "(XO)^3", "(XO)^6"].map(clobber), ["*", "+-{*,^}", "0", "+-{0,^*}"]);
    assert_eq!([1, 2, 3, 4, 5, 8].map(|n| clobber(&format!("(XXO)^{n}"))), ["^", "^", "^^", "^^", "^3", "^4"]);
    let compare = |text| solved(Solver::new().compare(&game(text), &Sum::new())).to_string();
    assert_eq!(["{2|*}", "{2|0}", "{*|-2}", "{0|-2}"].map(compare), [">", "<>", "<", "<>"]);
    let thermograph = |text| solved(Solver::new().thermograph(&game(text))).to_string();
    assert_eq!(thermograph("3/4"), "L: (1, -1) (1, -1/2) (3/4, -1/4) R: (0, -1) (3/4, -1/4)");
    assert_eq!(thermograph("^2000000000*2000000000"), "L: (1, -1) (0, 0) R: (0, -1)");
    let hot = |text| solved(Solver::new().thermograph(&format!("[game] ({text}) (+-1)").parse().unwrap()));
    assert_eq!(hot("^2000000000*2000000000"), hot("^^"));
}

#[test]
fn the_notation_of_cgsuite() {
    let printed = "5 -25/16 *7 ^3* ^*3 -1/2v*2 ^[2] v[4]* 1^[3]*2 ^<2>* v<3> 2v<4>*3 -2Tiny(1) Miny({3|1}) +-1/2 +-^^ \
                   +-(1*) +-{3|2} {1|0||-1} {0||0,v*|vv} {1|||0||-1|-3} {1,{3|0}|-4} {{9||||7|||5||3|1}|-9}";
    printed.split(' ').for_each(|text| assert_eq!(value(&game(text)), text));
    for (text, form) in [
        ("{6/8|7/8}", "13/16"),
        ("3+-1", "{4|2}"),
        ("3+ -1", "2"),
        ("{^|*}", "^[2]"),
        ("{0|v*}", "^<2>"),
        ("^.PowTo(3) - ^.Pow(3)", "^[2]"),
        ("{0||0|-2} - (2).Tiny", "0"),
        ("'{0,-1|1}'", "1/2"),
        ("vvvv*2", "v4*2"),
        ("-(1^)", "-1v"),
    ] {
        assert_eq!(value(&game(text)), form, "{text}");
    }
}

#[test]
fn errors_point_at_the_place() {
    for (text, offset, words) in [
        ("{0|over}", 3, "loopy"),
        ("^[on]", 2, "loopy"),
        ("1 & 2", 2, "loopy"),
        ("a{1|a}", 0, "loopy"),
        ("{0|1/3}", 5, "power of two"),
        ("1+{{0|1}|", 2, "closing"),
        ("{0|1}}", 5, "closes nothing"),
        ("{1|0|-1}", 4, "tie"),
        ("{1,2}", 0, "bar"),
        ("1+", 2, "a game"),
        ("<1Tiny(1)>", 1, "only a number"),
        ("<1*", 0, "closing"),
    ] {
        let error = Game::parse("game", text).unwrap_err();
        assert!(error.offset() == Some(offset) && error.message().contains(words), "{text}: {error}");
    }
}

#[test]
fn deep_expressions_fit_a_small_stack() {
    let nested = |depth: usize| format!("{}-1{}", "{0|".repeat(depth), "}".repeat(depth));
    let test = move || {
        assert_eq!(Game::parse("game", &nested(MAX_NESTING + 1)).unwrap_err().kind(), ErrorKind::TooLarge);
        assert_eq!(Game::parse("game", &"(".repeat(1 << 20)).unwrap_err().kind(), ErrorKind::TooLarge);
        let deep = game(&nested(MAX_NESTING));
        assert_eq!(deep.games()[0].text(), nested(MAX_NESTING));
        assert_eq!(solved(Solver::new().thermograph(&deep)).mean(), Dyadic::ZERO);
        assert!(value(&deep).len() > MAX_NESTING);
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(test).unwrap().join().unwrap();
}

#[test]
fn canonical_forms_keep_to_the_limits() {
    let strip: Sum = Game::parse("nogo_1xn", ".^30").unwrap().into();
    assert_eq!(Solver::new().canonical_form(&strip, 100).unwrap_err().kind(), ErrorKind::TooLarge);
    let mut solver = Solver::with_cache(&Cache::with_capacity(1 << 20));
    assert_eq!(solver.canonical_form(&game("{*2000000000|0}"), u64::MAX), Ok(Answer::Stopped(StopReason::Memory)));
    solver.set_node_limit(Some(1000));
    assert_eq!(solver.canonical_form(&strip, u64::MAX), Ok(Answer::Stopped(StopReason::Nodes)));
}
