//! Long streams of related boards on one warm cache, where two positions with one key would meet.

use sumsolve::{Answer, Game, Outcome, Player, Solver, Sum, Technique};

use crate::positions::{RULESETS, Random, cases};
use crate::referee::forms::{Form, Forms};
use crate::referee::{self, Referee};

/// Boards that are searched in place from the start, and still have few enough positions for the referee.
const STARTS: [(&str, &str, &str); 4] = [
    ("domineering", "...##|.#...|.#.#.|..##.|###..", ".#"),
    ("nogo", "XX...|X#X#.|XX..O|.#...", "XO.#"),
    ("clobber", "XXO.X|O.OOO|OXX.X|.X.XO|.XXX.", "XO."),
    ("amazons", "X.#.|#.#.|#..#|.#.O", ".#"),
];

/// Positions of which each differs from one before it in a cell, as far as the game has cells.
fn related(random: &mut Random, ruleset: &str, count: usize) -> Vec<String> {
    let given = STARTS.iter().find(|start| start.0 == ruleset);
    let (first, size) = given.map_or_else(
        || random.small_position(ruleset, 2000),
        |start| (start.1.into(), Referee::default().positions(&referee::Game::new(ruleset, start.1), 1 << 18).unwrap()),
    );
    let marks =
        Vec::from_iter(given.map_or(&first[..], |start| start.2).chars().filter(|mark| "XO.#TFLR".contains(*mark)));
    let mut texts = vec![first];
    while texts.len() < count {
        let mut text = texts[random.int(0, texts.len() as i64 - 1) as usize].clone();
        let at = random.int(0, text.len() as i64 - 1) as usize;
        if marks.len() < 4 && given.is_none() || text.contains([':', ',', '-']) {
            text = random.small_position(ruleset, 300).0;
        } else if text[at..].starts_with(&marks[..]) {
            text.replace_range(at..=at, &random.pick(&marks).to_string());
        }
        let game = referee::Game::new(ruleset, &text);
        if game.is_legal() && Referee::default().positions(&game, size + size / 2).is_some() {
            texts.push(text);
        }
    }
    texts
}

/// Switches, alone and doubled, since a careless key takes {G, G} for another game.
fn rest(random: &mut Random) -> Vec<String> {
    let heat = random.int(0, 12);
    vec![format!("{heat}/4,{}/4", -heat); random.int(0, 2) as usize]
}

/// Each position stands beside rests and numbers that make it close.
#[test]
fn related_boards_on_one_warm_cache_agree_with_the_referee() {
    let (count, mut classes) = (cases(12), std::collections::HashSet::new());
    let (mut random, mut solver, mut forms) = (Random(22), Solver::new(), Forms::default());
    for ruleset in RULESETS {
        let (boards, rests) = if STARTS.iter().any(|start| start.0 == ruleset) { (count, 120) } else { (count / 2, 4) };
        for text in related(&mut random, ruleset, boards) {
            let board = forms.of_game(&referee::Game::new(ruleset, &text));
            let is_at_most = |forms: &mut Forms, form: Form, quarters| {
                let number = forms.number(quarters, 4);
                forms.at_most(form, number)
            };
            let above = (-80..80).find(|&quarters| is_at_most(&mut forms, board, quarters)).unwrap_or(0);
            for _ in 0..rests {
                let (quarters, mut sum, mut form) =
                    (above - random.int(0, 8), Sum::from(Game::parse(ruleset, &text).unwrap()), board);
                for switch in rest(&mut random) {
                    let switch_form = forms.of_game(&referee::Game::new("switch_game", &switch));
                    form = forms.sum(form, switch_form);
                    sum.add(Game::parse("switch_game", &switch).unwrap()).unwrap();
                }
                sum.add(Game::parse("dyadic_rational", &format!("{}/4", -quarters)).unwrap()).unwrap();
                let negative = forms.negative(form);
                let loses = [is_at_most(&mut forms, form, quarters), is_at_most(&mut forms, negative, -quarters)];
                let expected =
                    [[Outcome::N, Outcome::R], [Outcome::L, Outcome::P]][usize::from(loses[1])][usize::from(loses[0])];
                assert_eq!(solver.outcome(&sum).unwrap(), Answer::Solved(expected), "{sum}");
                classes.insert(expected);
            }
        }
    }
    assert_eq!(classes.len(), 4);
}

/// In each list, a key that takes {G, G} for another game lets the first questions spoil the last.
#[test]
fn questions_whose_sums_hold_twins_have_their_answers_on_a_warm_cache() {
    let mut solver = Solver::new();
    for (board, loser) in [
        ("XX...######|X#X########|XX..#######|.#...OOOOO.|...########", Player::Right),
        ("##...######|###X#######|##..#######|O#...OOOOO.|...########", Player::Left),
    ] {
        assert_eq!(solver.solve(&Game::parse("nogo", board).unwrap().into(), loser).unwrap(), Answer::Solved(false));
    }
    for board in [
        "#######..|#######.#|#######.#|##...##.#|##.###..#|##.#...##|.....####|.########|.########",
        "...###############|#......###########|####.....#.#######|########.....#####|############.#.###|###########......#|############.#....",
        "..............##################|#############..............#####|#####################....#....##|#####################..######...",
        "...##|...##|.#...|#....|#....|##...|##...",
    ] {
        let mut sum = Sum::from(Game::parse("domineering", board).unwrap());
        let mut plain = Solver::new();
        plain.set_technique(Technique::InPlace, false);
        let value = plain.canonical_form(&sum, 10_000).unwrap().solved().unwrap();
        sum.add(value.game().unwrap().negative().unwrap()).unwrap();
        assert_eq!(solver.outcome(&sum).unwrap(), Answer::Solved(Outcome::P), "{board}");
    }
}
