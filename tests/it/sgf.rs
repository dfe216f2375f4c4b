//! `sumsolve --sgf`.

use serde_json::{Value, json};

use crate::cli::run;
use crate::positions::{Random, cases};
use crate::referee::{Game, Referee, Side};

fn review(record: impl AsRef<[u8]>, flags: &[&str]) -> (i32, String, String) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, record).unwrap();
    run(&[&["--sgf", file.path().to_str().unwrap()], flags].concat())
}

fn reviewed(record: impl AsRef<[u8]>, flags: &[&str]) -> String {
    let (status, out, err) = review(record, flags);
    assert_eq!(status, 0, "{err}");
    out
}

/// A move of the referee's, such as `a1_X` or `a1-b2-c3`, in SGF. Both count rows from the top.
fn property(side: Side, text: &str) -> String {
    let point = |cell: &str| format!("{}{}", &cell[..1], char::from(b'a' + cell[1..2].parse::<u8>().unwrap() - 1));
    format!("{}[{}]", letter(side), String::from_iter(text.split('-').map(point)))
}

fn letter(side: Side) -> &'static str {
    if side == Side::Left { "B" } else { "W" }
}

#[test]
fn the_mistakes_of_random_games_are_the_referees() {
    let (mut random, mut referee, mut file, mut expected) = (Random(16), Referee::default(), String::new(), Vec::new());
    let starts = [
        ("nogo", "....|....", "SZ[4:2]"),
        ("nogo", "XX.|...|..O", "GM[1]SZ[3]AB[aa:ba]AW[cc]"),
        ("amazons", "X..#|...O", "GM[18]SZ[4:2]AB[aa]AW[db]AA[da]"),
    ];
    for (ruleset, board, root) in starts.into_iter().cycle().take(cases(18)) {
        let (mut game, mut side, mut mistakes) = (Game::new(ruleset, board), random.pick(&Side::BOTH), Vec::new());
        let (winner, mut number) = (if referee.wins(&[game.clone()], side) { side } else { side.other() }, 0);
        file += &format!("(;{root}");
        while let moves @ [_, ..] = &game.moves(side)[..] {
            let (text, next) = moves[random.int(0, moves.len() as i64 - 1) as usize].clone();
            let winning = Vec::from_iter(referee.winning_moves(&[game], side).iter().map(|it| property(side, &it.1)));
            let played = property(side, &text);
            file += &format!(";{played}");
            number += 1;
            if !winning.is_empty() && !winning.contains(&played) {
                mistakes.push((json!([number, letter(side), played]), winning));
            }
            (game, side) = (next, side.other());
        }
        file += ")\n";
        expected.push((json!([ruleset, number, 0, letter(winner), letter(side.other())]), mistakes));
    }
    let out = reviewed(file, &["--json", "--timeout", "0"]);
    assert!(out.lines().count() == expected.len() && expected.iter().any(|(_, mistakes)| mistakes.len() > 1));
    for (line, (head, mistakes)) in out.lines().zip(expected) {
        let game: Value = serde_json::from_str(line).unwrap();
        assert_eq!(json!(["ruleset", "moves", "proved_after", "winner", "final_winner"].map(|key| &game[key])), head);
        assert_eq!(game["mistakes"].as_array().unwrap().len(), mistakes.len(), "{line}");
        for (found, (mistake, winning)) in game["mistakes"].as_array().unwrap().iter().zip(mistakes) {
            assert_eq!(json!(["move", "player", "played"].map(|key| &found[key])), mistake);
            assert!(winning.iter().any(|text| found["winning_move"] == **text), "{line}");
        }
    }
}

#[test]
fn a_record_reads_the_same_however_it_is_saved() {
    let clean = "(;SZ[3:1];B[aa];W[ca])";
    let expected = "Game 1: NoGo 1x3, 2 moves\nProved from the start: Black wins.\n\
                    Move 1, B[aa] (A1), threw the win away; B[ba] (B1) wins.\nWhite wins the last position.\n";
    for text in [
        clean,
        "\u{feff}Round 1 (final)\r\n( ;SZ [3:1]\r\n;B[aa]\r\n;W[ca]\r\n)\r\n",
        r"(;FF[4]SZ[3:1]KM[7.5]C[a \] (;B[ba\]) \\]XY[1][2];B[aa](;W[ca];B[])(;W[ba]))",
        "(;SZ[3:1];B[aa];W[ca];B[tt];W[resign])",
        "(;SZ[3:1];B[aa]PL[W];W[ca];B[]PL[W])\n-- \nSent by a server :)\x1a",
        "(;FF[3]GaMe[1]SiZe[3:1]CoPyright[none];Black[aa];White[ca])",
        &format!("(;SZ[3:1]C[{}];B[aa];W[ca])", ";".repeat(1 << 21)),
    ] {
        assert_eq!(reviewed(text, &[]), expected, "{text}");
    }
    let wide = Vec::from_iter(format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes));
    assert_eq!(reviewed(wide, &[]), expected);
    assert_eq!(reviewed(b"(;SZ[3:1]PB[M\xfcller];B[aa];W[ca])", &[]), expected);
    // In each comment the last byte is that of `\` or `]`.
    for (name, comment) in
        [("Shift_JIS", b"\x94\x5c"), ("SJIS", b"\x95\x5d"), ("Big5", b"\xa5\x5c"), ("GBK", b"\x81\x5c")]
    {
        let record =
            [b"(;GN[", &comment[..], b"]SZ[3:1]CA[", name.as_bytes(), b"]C[", comment, b"];B[aa];W[ca])"].concat();
        assert_eq!(reviewed(&record, &[]), expected, "{name}");
        let unnamed = [b"(;SZ[3:1]C[", &comment[..], b"];B[aa];W[ca])"].concat();
        assert_eq!(review(unnamed, &[]).0, 2, "{name}");
        let both = [&record[..], "(;CA[UTF-8]SZ[3:1]C[あ];B[aa];W[ca])".as_bytes()].concat();
        assert_eq!(reviewed(both, &[]), format!("{expected}\n{}", expected.replace("Game 1", "Game 2")), "{name}");
    }
    assert_eq!(reviewed(format!("(;SZ[3:1]{};B[aa];W[ca])", ";".repeat(200_000)), &[]), expected);
}

#[test]
fn pl_gives_the_turn_after_a_move_too() {
    let winners = |record: &str| {
        let game: Value = serde_json::from_str(&reviewed(record, &["--json"])).unwrap();
        json!([game["proved_after"], game["winner"], game["final_winner"], game["mistakes"].as_array().unwrap().len()])
    };
    // Whoever moves in `X..` wins, so Black's move is a mistake however the record goes on.
    assert_eq!(winners("(;SZ[3:1];B[aa])"), json!([0, "B", "W", 1]));
    assert_eq!(winners("(;SZ[3:1];B[aa];PL[B])"), json!([0, "B", "B", 1]));
    assert_eq!(winners("(;SZ[3:1];B[aa];PL[B];B[ca])"), json!([0, "B", "B", 1]));
}

#[test]
fn a_bad_game_costs_a_collection_only_that_game() {
    let (status, out, err) =
        review("(;SZ[2];B[aa];W[aa]) (;SZ[2]) (;SZ[2] oops;B[aa](;C[)])) and (;SZ[1])", &["--json"]);
    let games = out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["game"].take());
    assert_eq!((status, Value::from_iter(games)), (2, json!([2, 4])));
    assert!(err.contains("game 1: move 2") && err.contains("game 3: not valid") && err.lines().count() == 2, "{err}");
}

#[test]
fn amazons_has_its_usual_start_and_names() {
    let out = reviewed("(;GM[18];B[djddgd];W[jdjfif])", &["--node-limit", "10"]);
    assert_eq!(out, "Game 1: Amazons 10x10, 2 moves\nNot even the last position was proved within the limits.\n");
    let out = reviewed("(;GM[18]SZ[4:2]AB[aa]AW[da]AA[ab:db];B[aabaaa])", &[]);
    assert!(out.contains("Move 1, B[aabaaa] (a2-b2/a2), threw the win away; B["), "{out}");
}

#[test]
fn the_review_goes_back_as_far_as_the_limits_allow() {
    let mut record = "(;SZ[7]".to_owned();
    let (mut game, mut side, mut random) = (Game::new("nogo", &["......."; 7].join("|")), Side::Left, Random(1));
    while let moves @ [_, ..] = &game.moves(side)[..] {
        let (text, next) = moves[random.int(0, moves.len() as i64 - 1) as usize].clone();
        record += &format!(";{}", property(side, &text));
        (game, side) = (next, side.other());
    }
    let [few, many] = ["10", "10000"].map(|nodes| {
        let out = reviewed(format!("{record})"), &["--json", "--node-limit", nodes]);
        serde_json::from_str::<Value>(&out).unwrap()["proved_after"].as_u64().unwrap()
    });
    assert!(0 < many && many < few, "{many} {few}");
}

#[test]
fn a_bad_record_is_refused_with_its_cause() {
    for (text, cause) in [
        ("", "no SGF game"),
        ("(;SZ[3];B[aa]", "lacks its closing"),
        ("(;SZ[3];B[aa", "ends inside a value"),
        ("(;SZ[3];B aa;W[bb])", "not a property"),
        ("(;SZ[3];b[aa])", "capital letters"),
        ("(;SZ[3]Ab[aa])", "capital letters"),
        ("(;SZ[3];B[aa]);W[bb])", "a move stands after"),
        ("(;CA[Shift_JIS]SZ[3]C[ざ];B[aa];W[bb])", "give its encoding"),
        ("(;SZ[3](B[aa]))", "does not start with"),
        ("(;SZ[3];B[aa];PL[X])", "PL[X] is neither"),
        ("(;GM[3]SZ[8])", "GM[3] is neither"),
        ("(;B[aa])", "does not give the board's size"),
        ("(;SZ[26:9])", "SZ[26:9] is not a size"),
        ("(;SZ[nine])", "SZ[nine] is not a size"),
        ("(;SZ[3];B[aa];W[da])", "move 2, W[da], is not a point of the board"),
        ("(;SZ[3];B[aa];B[bb])", "second in a row"),
        ("(;SZ[3];B[];W[bb])", "move 1, B[], is a pass"),
        ("(;SZ[2:1];B[aa];W[ba])", "move 2, W[ba], is illegal in NoGo"),
        ("(;SZ[2:1]AB[aa:ba])", "liberty"),
        ("(;SZ[3]AB[dd])", "[dd], which is not on the board"),
        ("(;SZ[3];B[aa];AW[bb])", "only in the nodes before the first move"),
        ("(;SZ[10];B[djddgd])", "lacks the GM[18]"),
        ("(;GM[18];W[djddgd])", "is illegal in Amazons"),
        ("(;GM[18]SZ[8])", "only 10x10 has a usual start"),
        (&format!("(;SZ[3]{})", ";".repeat(1 << 20)), "at most"),
    ] {
        let (status, out, err) = review(text, &[]);
        assert!(status == 2 && out.is_empty() && err.contains(cause), "{cause}: {err}");
    }
}
