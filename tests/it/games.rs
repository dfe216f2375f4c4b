//! The games on graphs and heaps, Konane and Ski Jumps: published values, their texts, and their shortcuts at size.

use sumsolve::{Answer, ErrorKind, Game, Outcome, Player, Ruleset, Solver, StopReason, Sum};

use crate::positions::{Random, cases};

fn game(ruleset: &str, text: &str) -> Sum {
    Game::parse(ruleset, text).unwrap().into()
}

fn value(sum: &Sum) -> String {
    Solver::new().canonical_form(sum, 1000).unwrap().solved().unwrap().to_string()
}

fn nim_value(solver: &mut Solver, ruleset: &str, text: &str) -> u32 {
    solver.nim_value(&game(ruleset, text)).unwrap().solved().unwrap()
}

/// From the tests of CGSuite and cgt-tools, Winning Ways, and the OEIS.
#[test]
fn values_are_the_published_ones() {
    for (ruleset, text, published) in [
        ("konane", ".OX.|O..X|....", "+-1"),
        ("konane", ".XOXOX.", "-2"),
        ("ski_jumps", ".L...|.R...|.....", "5/2"),
        ("ski_jumps", "L....|....R|l....", "5"),
        ("ski_jumps", "L|R|r", "-1"),
        ("toads_and_frogs", "T.TFF", "^"),
        ("col", "R-.-R-.-L-.-R-.-R-.", "7/8"),
        ("snort", "L-.-.-.-L", "{4|0,+-1}"),
        ("snort", ".-.-.(-.;-.)", "+-{3|2}"),
        ("snort", "path:5", "+-{1,{3|0}}"),
        ("snort", "cycle:5", "*"),
        ("snort", "star:100", "+-100"),
        ("node_kayles", "grid:3x5", "*3"),
        ("node_kayles", "path:13", "*4"),
        ("arc_kayles", "path:16", "*5"),
        ("hackenbush", "lrlrrllr", "77/128"),
        ("hackenbush", "l(l;rl)", "3/2"),
        ("hackenbush", "lrlerrr", "3/4v[3]*"),
        ("hackenbush", "e(ee:W;ee:We(ee;e(e:H;e:He)))", "*2"),
        ("grundy", "18", "*4"),
        ("wythoff", "(9,9)", "*16"),
        ("wythoff", "161803398,261803398", "0"),
    ] {
        assert_eq!(value(&game(ruleset, text)), published, "[{ruleset}] {text}");
    }
}

#[test]
fn other_spellings_read_as_the_plain_ones() {
    for (written, plain) in [
        ("[col] g6:DQc", "[col] (0-2 0-4 1-3 3-4)"),
        ("[col] g6:C{ (g6:B[ 0:X)", "[col] (0-1 0-2 0-3 1-2) [col] (0-2 1-2 0:X)"),
        ("[col] >>graph6<<DQc g6:>>graph6<<A_", "[col] (0-2 0-4 1-3 3-4) [col] 0-1"),
        ("[col] :Fa@x^ (>>sparse6<<:An 0:X)", "[col] (0-1 0-2 1-2 5-6 3 4) [col] (0-1 0:X)"),
        ("[arc_kayles] g6::CcJ :@^ :B", "[arc_kayles] (0-1 0-2 1-2 3) [arc_kayles] 0-0 [arc_kayles] (0 1 2)"),
        ("[col] :{a}--:{b}-:{a} (L:{a b}-R)", "[col] (0-1 0-2 1-2) [col] (0-1 0:L 1:R)"),
        ("[hackenbush] (e:{a}ee:{a}) l:{a};r:{a}", "[hackenbush] (0-1:e 1-2:e 1-2:e) [hackenbush] (0-1:l 1-2:r)"),
        ("[hackenbush] (l(r;e);r) (:Al(r:A))", "[hackenbush] (0-1:l 0-4:r 1-2:r 1-3:e) [hackenbush] (0-1:l 0-1:r)"),
        ("[snort] (cycle:3, 4 1:r)", "[snort] (0-1 0-2 1-2 1:R 4)"),
        (
            "[arc_kayles] grid:2x2 :A---:A (1-0-0)",
            "[arc_kayles] (0-1 0-2 1-3 2-3) [arc_kayles] (0-1 0-2 1-2) [arc_kayles] (0-0 0-1)",
        ),
        ("[hackenbush] (lr;e)", "[hackenbush] (0-1:l 0-3:e 1-2:r)"),
        ("[octal] .770:5 [subtraction] 3,2,3:9", "[octal] 0.77:5 [subtraction] 2,3:9"),
        ("[clobber] chequered:2x3 [toads_and_frogs] t^2.F", "[clobber] XOX|OXO [toads_and_frogs] TT.F"),
        (
            "[dyadic_rational] -0.750 [game] −1½⇓∗ ↑∗2 (0.125−¾)",
            "[dyadic_rational] -3/4 [game] -3/2+vv* [game] ^*2 [game] 1/8-3/4",
        ),
        ("[game] 1±½", "[game] (1+-{1/2})"),
    ] {
        assert_eq!(written.parse::<Sum>().unwrap().to_string(), plain);
    }
    for (ruleset, text, kind) in [
        ("snort", "0-1 0:X 1:O", ErrorKind::InvalidPosition),
        ("col", "0-0", ErrorKind::InvalidPosition),
        ("col", "g6:DQ", ErrorKind::InvalidPosition),
        ("col", ":A~~", ErrorKind::InvalidPosition),
        ("hackenbush", "lrlr;lr", ErrorKind::InvalidPosition),
        ("col", "grid:32x33", ErrorKind::TooLarge),
        ("node_kayles", "0:X", ErrorKind::Syntax),
        ("hackenbush", "1-2:l", ErrorKind::InvalidPosition),
        ("octal", "0.8:3", ErrorKind::Syntax),
        ("game", "0.1", ErrorKind::InvalidPosition),
    ] {
        assert_eq!(Game::parse(ruleset, text).unwrap_err().kind(), kind, "[{ruleset}] {text}");
    }
}

/// A graph less a renumbered copy cancels before any search, at each width of a row.
#[test]
fn isomorphic_graphs_meet() {
    let mut random = Random(5);
    let mut texts = Vec::from_iter((0..cases(40)).map(|k| random.position("snort", [16, 40, 160][k % 3])));
    texts.extend(["g6:IheA@GUAo", "grid:8x16 0:L", "cycle:65", "complete:64"].map(String::from));
    for text in texts {
        let mut names = Vec::from_iter(0..128);
        (1..128).for_each(|at| names.swap(at, random.int(0, at as i64) as usize));
        let graph = Game::parse("snort", &text).unwrap();
        let rename = |piece: &str| {
            let number = piece.trim_end_matches(['-', ':', ' ']);
            number.parse().map_or(piece.to_owned(), |old: usize| format!("{}{}", names[old], &piece[number.len()..]))
        };
        let mut sum =
            game("negative snort", &String::from_iter(graph.text().split_inclusive(['-', ':', ' ']).map(rename)));
        sum.add(graph).unwrap();
        let mut solver = Solver::new();
        solver.set_node_limit(Some(2));
        assert_eq!(solver.outcome(&sum).unwrap(), Answer::Solved(Outcome::P), "{text}");
    }
}

/// The values of an octal game by the mex rule alone.
fn plain_values(code: &[u32], is_unequal: bool, count: usize) -> Vec<u32> {
    let mut values: Vec<u32> = Vec::new();
    for heap in 0..count {
        let mut seen = vec![false; 4096];
        for (rest, digit) in (0..=heap).rev().zip(code) {
            for small in (0..=rest / 2).filter(|small| !is_unequal || 2 * small < rest) {
                if digit >> (u32::from(small > 0) + u32::from(rest > 0)) & 1 == 1 {
                    seen[if rest == 0 { 0 } else { values[small] ^ values[rest - small] } as usize] = true;
                }
            }
        }
        values.push(seen.iter().take_while(|&&seen| seen).count() as u32);
    }
    values
}

#[test]
fn periods_and_rare_values_keep_the_mex_rule() {
    let (mut random, mut solver) = (Random(6), Solver::new());
    let mut codes = Vec::from_iter((0..cases(60)).map(|_| {
        (vec![random.pick(&[0, 0, 4]), random.int(0, 7) as u32, random.int(0, 7) as u32, random.int(0, 7) as u32], 400)
    }));
    codes.extend([(vec![0, 1, 6], 3000), (vec![0, 5, 6], 3000), (vec![0, 3, 0, 3, 3], 100), (vec![0, 0, 0, 1], 100)]);
    for (code, count) in codes {
        let rule = format!("{}.{}", code[0], String::from_iter(code[1..].iter().map(u32::to_string)));
        for (heap, value) in plain_values(&code, false, count).into_iter().enumerate() {
            assert_eq!(nim_value(&mut solver, "octal", &format!("{rule}:{heap}")), value, "{rule}:{heap}");
        }
    }
    for (heap, value) in plain_values(&[4], true, 12_000).into_iter().enumerate().step_by(7) {
        assert_eq!(nim_value(&mut solver, "grundy", &heap.to_string()), value, "{heap}");
    }
}

#[test]
fn a_proved_period_answers_any_heap_and_a_table_obeys_limits() {
    let mut solver = Solver::new();
    solver.set_node_limit(Some(30));
    let kayles = nim_value(&mut solver, "kayles", "2147483647");
    assert_eq!(nim_value(&mut solver, "octal", "0.77:2147483647"), kayles);
    assert_eq!(nim_value(&mut solver, "subtraction", "2,3,7:2147483644"), 2);
    let huge = game("octal", "0.137:2147483647");
    assert!(solver.winning_move(&huge, Player::Left).unwrap().solved().is_some());
    assert_eq!(solver.nim_value(&game("grundy", "2147483647")).unwrap(), Answer::Stopped(StopReason::Nodes));
    // Each try goes on where the last one stopped.
    assert!((0..100).any(|_| solver.nim_value(&game("wythoff", "300,200")).unwrap().solved().is_some()));
}

#[test]
fn a_users_heap_game_has_the_values_of_its_octal_code() {
    let officers = Ruleset::of_heaps("officers", |heap, options| {
        (0..heap.div_ceil(2)).filter(|_| heap > 1).for_each(|small| options.add(&[small, heap - 1 - small]));
        Ok(())
    });
    let mut solver = Solver::new();
    for text in ["1000", "3 0 17", "0"] {
        let value = solver.nim_value(&officers.parse(text).unwrap().into()).unwrap();
        assert_eq!(value, Answer::Solved(nim_value(&mut solver, "octal", &format!("0.6:{text}"))));
    }
    let sum = Sum::from(officers.parse("4 9").unwrap());
    assert_eq!(solver.misere_outcome(&sum).unwrap(), solver.misere_outcome(&game("octal", "0.6:4 9")).unwrap());
    let endless = Ruleset::of_heaps("endless", |heap, options| {
        options.add(&[heap]);
        Ok(())
    });
    assert_eq!(solver.nim_value(&endless.parse("2").unwrap().into()).unwrap_err().kind(), ErrorKind::Ruleset);
}

/// By Burnside's lemma, and the numbers of graphs in the OEIS (A000088).
#[test]
fn listings_have_one_position_of_each_class() {
    let count = |name, size, marks| Ruleset::named(name).unwrap().positions(size, marks).map(Iterator::count);
    for (name, size, marks, classes) in [
        ("domineering", "3x3", None, (512 + 32 + 2 * 64) / 4),
        ("cram", "3x3", None, 102),
        ("clobber_1xn", "5", Some("XO"), 20),
        ("nogo_1xn", "2", None, 3),
        ("gen_toads", "1,1,1,0:3", None, 27),
        ("snort", "6", None, 156),
    ] {
        assert_eq!(count(name, size, marks), Ok(classes), "[{name}] {size}");
    }
    for (name, size, marks) in [("nim", "3", None), ("clobber_1xn", "2x2", None), ("clobber", "2x2", Some("#"))] {
        assert_eq!(count(name, size, marks).unwrap_err().kind(), ErrorKind::InvalidArgument);
    }
}

#[test]
fn named_graphs_have_their_edges() {
    let text = |graph| Game::parse("node_kayles", graph).unwrap().text();
    for (name, edges) in [
        ("wheel:4", "0-1-2-3-4-1 0-2 0-3 0-4"),
        ("petersen", "0-1-2-3-4-0 5-7-9-6-8-5 0-5 1-6 2-7 3-8 4-9"),
        ("petersen:3,1", "path:2*cycle:3"),
        ("queens:2x3", "0-1-2-0 3-4-5-3 0-3-1-4-0 4-2-5-1"),
        ("path:3□path:4", "grid:3x4"),
    ] {
        assert_eq!(text(name), text(edges), "{name}");
    }
    assert!(Game::parse("col", "path:100*path:100").is_err() && Game::parse("col", "petersen:4,4").is_err());
}

#[test]
fn printed_stones_read_as_typed_ones() {
    assert_eq!(Game::parse("clobber", "(●○)^2|○·●·").unwrap().text(), "XOXO|O.X.");
    assert_eq!(Game::parse("nogo_1xn", "(·○●○)^1").unwrap_err().offset(), Some(1));
}

/// The periods of octal games are those of *Winning Ways*, chapter 4.
#[test]
fn proved_periods_are_the_published_ones() {
    let mut solver = Solver::new();
    for (ruleset, text, period) in
        [("octal", "0.07:1", "34 from 53"), ("octal", "0.137:9", "34 from 52"), ("subtraction", "2,5,7:1", "22 from 0")]
    {
        assert_eq!(solver.period(&game(ruleset, text)).unwrap().solved().unwrap().to_string(), period);
    }
    solver.set_node_limit(Some(20));
    assert_eq!(solver.period(&game("octal", "0.007:1")).unwrap(), Answer::Stopped(StopReason::Nodes));
    assert_eq!(solver.period(&game("grundy", "5")).unwrap_err().kind(), ErrorKind::InvalidArgument);
}
