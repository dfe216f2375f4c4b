//! `sumsolve --gtp`, alone and in front of mock engines.

use std::fs;
use std::io::{BufRead, BufReader};

use crate::cli::{run, start, texts};
use crate::positions::{Random, cases};
use crate::referee::{Game, Referee, Side};

/// The exit status, the replies and stderr.
fn session(flags: &[&str], input: &str) -> (i32, Vec<String>, String) {
    let (status, out, err) = texts(start(&[&["--gtp"], flags].concat(), input).wait_with_output().unwrap());
    assert!(out.is_empty() || out.ends_with("\n\n"), "{out}");
    (status, out.split_terminator("\n\n").map(|reply| reply.trim_end().to_owned()).collect(), err)
}

/// Sends each command, and expects the reply beside it.
#[track_caller]
fn dialogue(flags: &[&str], lines: &[(&str, &str)]) {
    let (status, replies, err) = session(flags, &String::from_iter(lines.iter().map(|(line, _)| format!("{line}\n"))));
    assert_eq!(status, 0, "{err}");
    assert_eq!(Vec::from_iter(lines.iter().map(|line| line.0).zip(replies.iter().map(|it| &**it))), lines);
    assert_eq!(replies.len(), lines.len());
}

/// An engine that writes down its commands, and succeeds with any that the `case` patterns of its script leave out.
struct Mock(tempfile::TempDir);

impl Mock {
    fn new(patterns: &str) -> Self {
        let folder = tempfile::Builder::new().prefix("mock engine").tempdir().unwrap();
        let script = format!(
            "say() {{ printf '%s\\r\\n\\r\\n' \"$1\"; }}\n\
             while read line; do echo \"$line\" >> \"$0.log\"; case $line in {patterns} *) say =;; esac; done"
        );
        fs::write(folder.path().join("engine"), script).unwrap();
        Mock(folder)
    }

    fn command(&self) -> String {
        format!("sh '{}/engine'", self.0.path().display())
    }

    fn heard(&self) -> Vec<String> {
        fs::read_to_string(self.0.path().join("engine.log")).unwrap().lines().map(str::to_owned).collect()
    }
}

#[test]
fn commands_are_framed_as_the_protocol_says() {
    let input = "\n# a comment\n7 protocol_version # two\r\n\t na\x07me \n8 nonsense\n9\nknown_command solve\n\
                 known_command x\nquit\nname\n";
    let expected = ["=7 2", "= sumsolve", "?8 unknown command", "?9 unknown command", "= true", "= false", "="];
    assert_eq!(session(&[], input), (0, expected.map(String::from).into(), String::new()));
    for name in session(&[], "list_commands").1[0][2..].lines() {
        assert_ne!(session(&["--node-limit", "1"], name).1, ["? unknown command"], "{name}");
    }
    let (status, _, err) = session(&[], &"x".repeat(65537));
    assert!(status == 2 && err.contains("more than 65536 bytes"), "{err}");
    assert!(run(&["--engine", "x"]).2.contains("no effect without --gtp"));
}

#[test]
fn the_rules_are_those_of_nogo() {
    dialogue(
        &[],
        &[
            ("boardsize 26", "? unacceptable size"),
            ("boardsize x", "? syntax error"),
            ("boardsize 10 1", "="),
            ("play b i1", "? illegal move"),
            ("play b j1", "="),
            ("gogui-rules_board", "= ........X."),
            ("boardsize 2", "="),
            ("komi 7.5", "="),
            ("undo", "? cannot undo"),
            ("play B a1", "="),
            ("play white A2", "="),
            ("showboard", "= \n   A B\n 2 O .\n 1 X ."),
            ("play w a1", "? illegal move"),
            ("play w b1", "? illegal move"),
            ("play w c1", "? illegal move"),
            ("play w pass", "? illegal move"),
            ("play red b1", "? syntax error"),
            ("gogui-rules_game_id", "= NoGo"),
            ("gogui-rules_board_size", "= 2"),
            ("gogui-rules_side_to_move", "= black"),
            ("gogui-rules_legal_moves", "= B1"),
            ("gogui-rules_final_result", "= unknown"),
            ("final_score", "? cannot score"),
            ("reg_genmove b", "= B1"),
            ("genmove b", "= B1"),
            ("gogui-rules_final_result", "= black"),
            ("final_score", "= B+1"),
            ("genmove w", "= resign"),
            ("undo", "="),
            ("gogui-rules_board", "= O.\nX."),
            ("clear_board", "="),
            ("gogui-rules_legal_moves", "= A1 A2 B1 B2"),
        ],
    );
}

#[test]
fn solve_and_genmove_agree_with_the_referee() {
    let (mut random, mut referee) = (Random(16), Referee::default());
    // The referee counts rows from the top.
    let vertex = |text: &str| format!("{}{}", text[..1].to_uppercase(), 4 - text[1..2].parse::<usize>().unwrap());
    let (mut input, mut allowed) = (String::new(), Vec::new());
    for _ in 0..cases(6) {
        let (mut game, mut side) = (Game::new("nogo", "...|...|..."), Side::Left);
        input += "boardsize 3\n";
        allowed.push(vec!["=".to_owned()]);
        while let moves @ [_, ..] = &game.moves(side)[..] {
            let [own, other] = if side == Side::Left { ['b', 'w'] } else { ['w', 'b'] };
            let winning = Vec::from_iter(referee.winning_moves(&[game], side).iter().map(|(_, text)| vertex(text)));
            let (text, next) = moves[random.int(0, moves.len() as i64 - 1) as usize].clone();
            input += &format!("solve\nreg_genmove {own}\nplay {own} {}\n", vertex(&text));
            allowed.extend(match winning.is_empty() {
                true => [vec![format!("= {other}")], moves.iter().map(|it| format!("= {}", vertex(&it.0))).collect()],
                false => {
                    [format!("= {own}"), "=".into()].map(|to| winning.iter().map(|it| format!("{to} {it}")).collect())
                }
            });
            allowed.push(vec!["=".to_owned()]);
            (game, side) = (next, side.other());
        }
    }
    let replies = session(&["--timeout", "0"], &input).1;
    assert_eq!(replies.len(), allowed.len());
    replies.iter().zip(allowed).for_each(|(reply, allowed)| assert!(allowed.contains(reply), "{reply}: {allowed:?}"));
}

#[test]
fn each_kind_of_limit_ends_a_hopeless_search_with_a_move() {
    for limit in ["timelimit 0.01", "time_settings 0.1 0 0", "time_settings 0 0.1 5", "time_left b 0.01 1"] {
        let replies = session(&["--timeout", "0"], &format!("{limit}\ngenmove b\ngogui-rules_board\n")).1;
        assert_eq!((&*replies[0], replies[2].matches('X').count()), ("=", 1), "{replies:?}");
    }
    dialogue(&["--node-limit", "100"], &[("solve", "= unknown"), ("timelimit 0", "? syntax error")]);
    dialogue(&["--timeout", "0"], &[("timelimit 0.01", "="), ("solve w", "= unknown")]);
}

#[test]
fn a_record_is_loaded_up_to_a_move() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "(;SZ[3]AB[aa];W[cc];B[ba];PL[B])(;SZ[0])").unwrap();
    let load = format!("loadsgf {}", file.path().display());
    dialogue(
        &[],
        &[
            (&load, "="),
            ("gogui-rules_board", "= XX.\n...\n..O"),
            ("gogui-rules_side_to_move", "= black"),
            (&format!("{load} 1"), "="),
            ("gogui-rules_side_to_move", "= white"),
            ("undo", "? cannot undo"),
            (&format!("{load}.missing"), "? cannot load file"),
            ("gogui-rules_board", "= X..\n...\n..."),
        ],
    );
}

#[test]
fn the_engine_moves_until_there_is_a_proof() {
    let mock = Mock::new("'boardsize 5') say '? no';; 'genmove b') say =e5;; 'genmove w') say '= Resign';;");
    dialogue(
        &["--node-limit", "100", "--engine", &mock.command()],
        &[
            ("time_settings 60 0 0", "="),
            ("play w a1", "="),
            ("genmove b", "= E5"),
            ("play b a2", "="),
            ("genmove w", "= resign"),
            ("undo", "="),
            ("undo", "="),
            ("genmove b", "= E5"),
            ("boardsize 5", "? unacceptable size"),
            ("boardsize 3 1", "? unacceptable size"),
            ("boardsize 2", "="),
            ("play b a1", "="),
            ("play w a2", "="),
            ("genmove b", "= B1"),
            ("genmove w", "= resign"),
        ],
    );
    let expected = "list_commands, boardsize 9, clear_board, play w A1, genmove b, play b A2, genmove w, \
                    clear_board, play w A1, genmove b, boardsize 5, boardsize 2, quit";
    assert_eq!(mock.heard().join(", "), expected);
}

#[test]
fn the_engine_is_told_its_clock() {
    let mock = Mock::new("list*) printf '= time_settings\\ntime_left\\n\\n';; gen*) n=$((n+1)); say \"= A$n\";;");
    let input = format!("time_settings 0 3600 2\n{}time_left b 7200 9\ngenmove b\n", "genmove b\n".repeat(3));
    assert_eq!(session(&["--node-limit", "100", "--engine", &mock.command()], &input).0, 0);
    let heard = mock.heard();
    assert_eq!(heard[1], "time_settings 0 3600 2");
    let clocks = heard.iter().filter_map(|line| line.strip_prefix("time_left b ")?.split_once(' '));
    let hours_and_stones = clocks.map(|(left, stones)| (left.parse::<u32>().unwrap().div_ceil(3600), stones));
    assert_eq!(Vec::from_iter(hours_and_stones), [(1, "2"), (1, "1"), (1, "2"), (2, "9")]);

    let input = "time_settings 0 1 1\ngenmove b\ntime_settings 0.5 0 0\ngenmove b\n";
    assert_eq!(session(&["--node-limit", "100", "--engine", &mock.command()], input).0, 0);
    let clocks = mock.heard().into_iter().skip(heard.len()).filter(|line| line.starts_with("time"));
    assert_eq!(
        Vec::from_iter(clocks),
        ["time_settings 0 1 1", "time_left b 1 1", "time_settings 1 0 0", "time_left b 1 0"]
    );
}

#[test]
fn a_broken_engine_is_a_clear_failure() {
    for (patterns, cause) in [
        ("gen*) exit 3;;", "ended (exit status: 3) without an answer to `genmove w`"),
        ("gen*) exec sleep 600 >&-;;", "closed its output without an answer to `genmove w`"),
        ("gen*) echo thinking;;", "answered `genmove w` with `thinking`, which is not GTP"),
        ("gen*) say '= A1';;", "with `A1`, which is not a legal move"),
        ("gen*) say '= pass';;", "with `pass`, which is not a legal move"),
        ("gen*) say '? no idea';;", "with `? no idea`, a refusal"),
        ("gen*) exec yes = 2>&-;;", "which has no end"),
        ("gen*) exec cat /dev/zero 2>&-;;", "a line has more than 65536 bytes"),
        ("play*) say '= illegal move: capture';;", "answered `play b A1` with `illegal move: capture`"),
        ("board*) say '? unacceptable size';;", "does not play on 9x9"),
    ] {
        let mock = Mock::new(patterns);
        let flags = ["--node-limit", "100", "--engine", &mock.command()];
        let (status, replies, err) = session(&flags, "play b a1\n4 genmove w\nname\n");
        assert_eq!((status, replies.len()), (2, 2), "{patterns}");
        assert!(replies[1].starts_with("?4 the engine ") && replies[1].contains(cause), "{replies:?}");
        assert!(err.contains(cause), "{err}");
    }
    for (command, cause) in [
        ("sleep 600", "did not answer `list_commands` within 50 ms"),
        ("no/such/engine", "`no/such/engine` cannot be started"),
        ("'open", "missing closing quote"),
        ("", "the command is empty"),
    ] {
        let (status, _, err) = session(&["--engine", command, "--engine-timeout", "50"], "");
        assert!(status == 2 && err.contains(cause), "{err}");
    }
}

#[test]
fn a_signal_ends_a_busy_engine_too() {
    let mock = Mock::new("gen*) echo busy >&2; exec sleep 600;;");
    let mut child = start(&["--gtp", "--node-limit", "100", "--engine", &mock.command()], "genmove b\n");
    let mut err = BufReader::new(child.stderr.take().unwrap()).lines();
    assert_eq!(err.next().unwrap().unwrap(), "busy");
    // SAFETY: the call takes no pointer, and the child has not been waited for.
    assert_eq!(unsafe { libc::kill(child.id() as i32, libc::SIGTERM) }, 0);
    // The pipe ends only once the engine, which shares it, has gone.
    assert!(err.next().is_none());
    assert_eq!(child.wait().unwrap().code(), Some(0));
}

#[test]
fn holes_last_until_the_size_changes_and_a_record_has_them_too() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "(;SZ[3]AH[bb][ca];B[aa])").unwrap();
    let load = format!("loadsgf {}", file.path().display());
    dialogue(
        &[],
        &[
            ("boardsize 3", "="),
            ("holes b2 z9", "? syntax error"),
            ("holes b2", "="),
            ("play b b2", "? illegal move"),
            ("solve b", "= w"),
            ("clear_board", "="),
            ("gogui-rules_board", "= ...\n.#.\n..."),
            (&load, "="),
            ("gogui-rules_board", "= X.#\n.#.\n..."),
            ("boardsize 3", "="),
            ("gogui-rules_board", "= ...\n...\n..."),
        ],
    );
}
