//! Laws that the positions of every ruleset obey, through the public API and without the engine.

use sumsolve::{ErrorKind, Game, Move, Player, Ruleset, Sum};

use crate::positions::{RULESETS, Random, cases};
use crate::referee::{self, Referee, Side};

pub const PLAYERS: [(Player, Side); 2] = [(Player::Left, Side::Left), (Player::Right, Side::Right)];

/// The referee's reading of the text that the library prints.
fn reread(game: &Game) -> referee::Game {
    match game.ruleset_name().strip_prefix("impartial ") {
        Some(ruleset) => referee::Game::new(ruleset, &game.text()).impartial(),
        None => referee::Game::new(game.ruleset_name(), &game.text()),
    }
}

fn move_texts(game: &Game, player: Player) -> Vec<String> {
    game.moves(player).unwrap().into_iter().map(|mv| game.move_text(mv).unwrap()).collect()
}

/// Runs `law` on `count` small positions of each ruleset, and on their impartial versions.
fn for_small_games(count: usize, mut law: impl FnMut(Game, &mut Referee)) {
    for (seed, ruleset) in (100..).zip(RULESETS) {
        let (mut random, mut referee) = (Random(seed), Referee::default());
        for _ in 0..cases(count) {
            let game = Game::parse(ruleset, &random.small_position(ruleset, 80).0).unwrap();
            law(game.impartial(), &mut referee);
            law(game, &mut referee);
        }
    }
}

#[test]
fn the_suite_covers_every_ruleset() {
    let mut names: Vec<_> = Ruleset::builtins().map(|ruleset| ruleset.name().to_owned()).collect();
    // Expressions have their own model, in `values`.
    names.retain(|name| name != "game");
    names.sort();
    assert_eq!(names, RULESETS);
    for ruleset in Ruleset::builtins() {
        let sample = ruleset.parse_strict(ruleset.sample()).unwrap();
        assert_eq!((sample.ruleset_name(), &*sample.text()), (ruleset.name(), ruleset.sample()));
    }
}

/// Along random lines of play, on boards of one word, two and more.
#[test]
fn moves_texts_and_order_are_the_referees_and_undo_restores() {
    let mut random = Random(1);
    for ruleset in RULESETS {
        for _ in 0..cases(20) {
            let cells = random.pick(&[6, 12, 12, 30, 64, 160]);
            let text = random.position(ruleset, cells);
            let (mut game, mut model) = (Game::parse(ruleset, &text).unwrap(), referee::Game::new(ruleset, &text));
            if random.one_in(3) {
                (game, model) = (game.impartial(), model.impartial());
            }
            let mut history = Vec::new();
            for _ in 0..8 {
                let (player, side) = random.pick(&PLAYERS);
                let (texts, results): (Vec<_>, Vec<_>) = model.moves(side).into_iter().unzip();
                assert_eq!(move_texts(&game, player), texts, "{player} in {game}");
                let printed = Game::parse(game.ruleset_name(), &game.text()).unwrap();
                assert_eq!((printed.to_string(), move_texts(&printed, player)), (game.to_string(), texts.clone()));
                if !texts.is_empty() {
                    let chosen = random.int(0, texts.len() as i64 - 1) as usize;
                    history.push(game.to_string());
                    game.play(game.moves(player).unwrap()[chosen]).unwrap();
                    model = results[chosen].clone();
                }
            }
            while let Some(earlier) = history.pop() {
                game.undo().unwrap();
                assert_eq!(game.to_string(), earlier);
            }
            assert_eq!(game.undo().unwrap_err().kind(), ErrorKind::IllegalMove);
        }
    }
}

#[test]
fn a_game_and_its_negative_sum_to_zero() {
    for_small_games(25, |game, referee| {
        let negative = game.negative().unwrap();
        assert!(referee.is_zero(&[reread(&game), reread(&negative)]), "{game} + {negative}");
        assert_eq!(negative.negative().unwrap().to_string(), game.to_string());
    });
}

#[test]
fn the_parts_sum_to_the_whole() {
    for_small_games(40, |game, referee| {
        let parts = game.split().unwrap();
        let mut difference = vec![reread(&game).negative()];
        for part in &parts {
            difference.push(reread(&Game::parse(part.ruleset_name(), &part.text()).unwrap()));
        }
        assert!(referee.is_zero(&difference), "{game} is not {parts:?}");
        for player in Player::BOTH {
            let count = |game: &Game| game.moves(player).unwrap().len();
            assert_eq!(parts.iter().map(count).sum::<usize>(), count(&game), "{game} is not {parts:?}");
        }
    });
}

#[test]
fn only_listed_moves_are_legal() {
    let mut random = Random(2);
    for_small_games(5, |mut game, _| {
        let before = game.to_string();
        for player in Player::BOTH {
            let legal = game.moves(player).unwrap();
            let others = game.moves(player.opponent()).unwrap().into_iter().map(Move::code);
            for code in others.chain([0, 1, u64::MAX, 1 << 63, random.int(0, 1 << 62) as u64]) {
                if !legal.contains(&Move::new(player, code)) {
                    assert_eq!(game.play(Move::new(player, code)).unwrap_err().kind(), ErrorKind::IllegalMove);
                }
            }
        }
        assert_eq!(game.to_string(), before);
    });
}

#[test]
fn move_texts_read_back() {
    for_small_games(5, |game, _| {
        let sum = Sum::from(game);
        for mv in sum.moves(Player::Left).unwrap() {
            let text = sum.move_text(mv).unwrap();
            assert_eq!(sum.move_text(sum.parse_move(Player::Left, &text).unwrap()).unwrap(), text, "{sum}");
        }
    });
}

#[test]
fn boards_fall_apart_as_finely_as_their_rules_allow() {
    for (ruleset, text, parts) in [
        ("clobber", "XO.X|..XO|XX..", &["XO", ".X|XO"][..]),
        ("nogo_1xn", "..XXO..", &["..XX", "O.."]),
        ("nogo", "..XO..|..XO..", &["..X|..X", "O..|O.."]),
        ("elephants", "OX.XO.O..X.", &["X.", ".O", "X."]),
        ("gen_toads", "1,1,1,0:X.XXOO.O", &["1,1,1,0:X.", "1,1,1,0:.O"]),
        ("amazons", "X#.#O|#.##.", &["X#.|#.#", "O|."]),
        ("domineering", ".#..|.##.|#.##", &[".|.", "..|#."]),
        ("gen_king_dirt", "1,0,0:.#.", &["1,0,0:.#."]),
        ("sheep", "2,0,1,0,-3", &["2,0", "0,-3"]),
        ("nim", "3 0 5", &["3", "5"]),
    ] {
        let found: Vec<_> = Game::parse(ruleset, text).unwrap().split().unwrap().iter().map(Game::text).collect();
        assert_eq!(found, parts, "[{ruleset}] {text}");
    }
}

#[test]
fn positions_print_as_in_mcgs() {
    for (ruleset, text, printed) in [
        ("clobber_1xn", "XXO", "clobber_1xn:XXO"),
        ("nogo", "X.|.O", "nogo:X.|.O"),
        ("clobber", "|", "clobber:|"),
        ("gen_toads", "1 , 2,1,0 : X..XO.", "gen_toads<1, 2, 1, 0>:X..XO."),
        ("gen_king_dirt", "5,0,1:..", "gen_king_dirt<2, 0, 1>:.."),
        ("gen_king_dirt", "0,0,1:X.", "gen_king_dirt<0, 0, 0>:X."),
        ("sheep", ",0 0 | 3, 0,", "sheep: 0 0 | 3 0 "),
        ("kayles", "004", "kayles: 4"),
        ("nimber", "3", "nimber:*3"),
        ("integer_game", "-2", "integer:-2"),
        ("dyadic_rational", "8 / 4", "dyadic_rational:2/1"),
        ("switch_game", "6/4 -1", "switch:{3/2 | -1}"),
        ("up_star", "* -2", "up_star:-2*"),
        ("up_star", "*", "up_star:0*"),
    ] {
        assert_eq!(Ruleset::named(ruleset).unwrap().parse_strict(text).unwrap().mcgs_text(), printed);
    }
}

#[test]
fn repeats_follow_each_rulesets_symmetries() {
    for (ruleset, a, b, repeats) in [
        ("clobber", "XO", "O|X", true),
        ("clobber", "XO.|...", "..|.O|.X", true),
        ("clobber", "XO", "XO.", false),
        ("clobber_1xn", "XO", "OX", false),
        ("domineering", "..#|...", "...|#..", true),
        ("domineering", "..", ".|.", false),
        ("gen_king_dirt", "1,0,0:X.", "0,1,0:.X", false),
        ("sheep", "2,0", "0,2", false),
    ] {
        let mut sum = Sum::from(Game::parse(ruleset, a).unwrap());
        sum.add(Game::parse(ruleset, b).unwrap()).unwrap();
        assert_eq!(sum.repeats(), [false, repeats], "{sum}");
    }
}

#[test]
fn shorthands_and_loose_spellings_are_lenient_only() {
    for (ruleset, text, plain) in [
        ("clobber_1xn", "(XO)^3", "XOXOXO"),
        ("clobber_1xn", " bWxo ", "XOXO"),
        ("nogo_1xn", ".X.^3", ".X..."),
        ("nogo_1xn", "1x4", "...."),
        ("clobber", "O(XO)^2|.^5X^0", "OXOXO|....."),
        ("domineering", "2x3", "...|..."),
        ("gen_king_dirt", "1,1,0:2X2", "1,1,0:..|.."),
        ("gen_toads", "1,1,1,0:", "1,1,1,0:"),
        ("sheep", "2x2", "0,0|0,0"),
        ("up_star", "3*", "3,*"),
        ("nimber", "*3", "3"),
        ("kayles", "1, 2", "1 2"),
    ] {
        let ruleset = Ruleset::named(ruleset).unwrap();
        assert_eq!(ruleset.parse(text).unwrap().text(), plain);
        assert!(ruleset.parse_strict(text).is_err(), "{text} is not MCGS's");
    }
}

#[test]
fn bad_positions_get_their_cause_and_place() {
    use ErrorKind::{InvalidPosition, Syntax, TooLarge};
    for (ruleset, text, kind, offset, cause) in [
        ("clobber", "XO#", Syntax, 2, "'#'"),
        ("clobber_1xn", "XO|OX", Syntax, 2, "'|'"),
        ("clobber_1xn", "XO é", Syntax, 2, "' '"),
        ("clobber_1xn", "(XO", Syntax, 3, "')'"),
        ("clobber_1xn", "X^", Syntax, 2, "an integer"),
        ("clobber_1xn", "2x3", InvalidPosition, 0, "at most 1"),
        ("clobber", "XO|X", InvalidPosition, 4, "row 2 has 1"),
        ("clobber", "|XO", InvalidPosition, 3, "row 1 has 0"),
        ("fission", "XO", Syntax, 1, "'O'"),
        ("toppling_dominoes", "X.", Syntax, 1, "'.'"),
        ("nogo_1xn", ".^9XOX.", InvalidPosition, 4, "cell 11 has no liberty"),
        ("nogo", "..|##|X#", InvalidPosition, 6, "a3"),
        ("clobber_1xn", "(XO)^99999999999", TooLarge, 5, "at most"),
        ("clobber_1xn", "X(XO)^524288", TooLarge, 2, "cells"),
        ("domineering", "100000x100000", TooLarge, 0, "cells"),
        ("gen_toads", "2,1,0,0:X.", InvalidPosition, 2, "at least 2"),
        ("gen_toads", "1,1,0:X.", Syntax, 5, "','"),
        ("gen_king_dirt", "1,1,2:..", InvalidPosition, 4, "at most 1"),
        ("sheep", "0,51", InvalidPosition, 2, "at most 50"),
        ("sheep", "0,|0", Syntax, 2, "'|'"),
        ("sheep", "2-2", Syntax, 1, "comma"),
        ("integer_game", "+3", Syntax, 0, "'+'"),
        ("integer_game", "-2147483648", TooLarge, 0, "2147483647"),
        ("dyadic_rational", "1/6", InvalidPosition, 2, "power of two"),
        ("switch_game", "1", Syntax, 1, "comma"),
        ("up_star", "", Syntax, 0, "integer"),
        ("up_star", "1 2", Syntax, 2, "'*'"),
        ("nimber", "-1", InvalidPosition, 0, "at least 0"),
        ("nim", "1,2,", Syntax, 4, "integer"),
    ] {
        let error = Game::parse(ruleset, text).unwrap_err();
        assert_eq!((error.kind(), error.offset()), (kind, Some(offset)), "[{ruleset}] {text}: {error}");
        assert!(error.message().contains(cause), "[{ruleset}] {text}: {error}");
    }
}

#[test]
fn mangled_texts_are_read_back_or_refused_in_place() {
    let mut random = Random(3);
    let marks: Vec<char> = "XO.#|()^x×:,/*- 0129é\u{a0}".chars().collect();
    for ruleset in RULESETS {
        for _ in 0..cases(300) {
            let mut text: Vec<char> = random.position(ruleset, 4).chars().collect();
            for _ in 0..random.int(1, 3) {
                let place = random.int(0, text.len() as i64) as usize;
                text.splice(place..text.len().min(place + usize::from(random.one_in(2))), [random.pick(&marks)]);
            }
            let text = String::from_iter(text);
            match Game::parse(ruleset, &text) {
                Ok(game) => assert_eq!(Game::parse(ruleset, &game.text()).unwrap().text(), game.text()),
                Err(error) => assert!(text.is_char_boundary(error.offset().unwrap()), "[{ruleset}] {text}"),
            }
        }
    }
}
