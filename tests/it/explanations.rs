//! Strategies for people to read, replayed against the referee.

use sumsolve::{Answer, ErrorKind, Player, Solver, Sum};

use crate::referee::{Game, Referee, Side};

fn strategy(text: &str, player: Player, depth: usize) -> String {
    Solver::new().strategy(&text.parse().unwrap(), player, depth).unwrap().solved().unwrap().to_string()
}

fn is_lost_by(referee: &mut Referee, sum: &Sum, player: Player) -> bool {
    let games = Vec::from_iter(sum.games().iter().map(|game| Game::new(game.ruleset_name(), &game.text())));
    !referee.wins(&games, Side::BOTH[player as usize])
}

#[test]
fn every_move_is_answered_and_each_answer_leads_to_an_equal_lost_position() {
    let texts = [
        "[clobber_1xn] XXOXOOXO [nimber] 1",
        "[domineering] 3x4",
        "[nogo] 2x3",
        "[kayles] 7",
        "[clobber] XOX|OXO [integer_game] -1",
    ];
    let (mut referee, mut solver, mut lines) = (Referee::default(), Solver::new(), 0);
    for (text, starter) in texts.into_iter().flat_map(|text| Player::BOTH.map(|starter| (text, starter))) {
        let written = strategy(text, starter, 9);
        let loser = if written.lines().next().unwrap().contains("wins") { starter.opponent() } else { starter };
        assert_eq!(loser == starter, is_lost_by(&mut referee, &text.parse().unwrap(), starter));
        let mut stations = Vec::<(Sum, Vec<&str>)>::new();
        for line in written.lines().skip(1) {
            match line.strip_prefix("   ") {
                Some(line) => stations.last_mut().unwrap().1.push(line),
                None => stations.push((line.split_once(". ").unwrap().1.parse().unwrap(), Vec::new())),
            }
        }
        for (sum, own) in stations.iter().skip(usize::from(loser != starter)) {
            assert!(is_lost_by(&mut referee, sum, loser), "{sum}");
            let mut answered = 0;
            for (moves, next) in own.iter().filter_map(|line| line.strip_suffix('.')?.split_once(": see ")) {
                let ((his, hers), mut after) = (moves.split_once(", ").unwrap(), sum.clone());
                for (player, words) in [(loser, his), (loser.opponent(), hers)] {
                    after.play(after.parse_move(player, words.split(' ').nth(1).unwrap()).unwrap()).unwrap();
                }
                let equal = solver.compare(&after, &stations[next.parse::<usize>().unwrap() - 1].0).unwrap();
                assert!(
                    is_lost_by(&mut referee, &after, loser) && equal == Answer::Solved(sumsolve::Comparison::Equal)
                );
                (answered, lines) = (answered + his.replace(" (likewise", "").split(' ').count() - 1, lines + 1);
            }
            assert!(answered == sum.moves(loser).unwrap().len() || own[0].ends_with("copy the opponent."), "{sum}");
        }
    }
    assert!(lines > 50, "{lines}");
}

#[test]
fn a_leaf_has_its_reason() {
    for (text, player, reason) in [
        ("[clobber_1xn] XXO.XO.XXO", Player::Right, "Left wins: a sum of ↑, ∗ and ↑, which is ⇑∗."),
        ("[domineering] 2x3 3x2", Player::Left, "Right wins: copy the opponent."),
        ("[domineering] 2x1", Player::Right, "Left wins: Right has no move."),
        ("[dyadic_rational] 1/2", Player::Right, "Left wins: the value is 1/2."),
        ("[domineering] 6x8", Player::Left, "Right wins: a search shows it."),
    ] {
        assert_eq!(strategy(text, player, 0).lines().last().unwrap().trim(), reason);
    }
    let wide = Solver::new().strategy(&"[nim] (200 300 400 500)".parse().unwrap(), Player::Left, 9);
    assert_eq!(wide.unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
#[cfg(feature = "cli")]
fn the_command_prints_and_draws_it_and_text_stays_text() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("strategy.svg");
    let input = "[domineering] 2x2 [game] <1*> {strategy W loss}";
    let (status, out, _) = crate::cli::run(&[input, "--check", "--depth", "1", "--svg", path.to_str().unwrap()]);
    assert!(status == 0 && out.contains("Status: PASS\n  1. [domineering] ..|.."), "{out}");
    let svg = std::fs::read_to_string(path).unwrap();
    assert!(svg.matches("<path").count() == out.matches(": see ").count() && svg.contains("[game] "), "{svg}");
    assert!(
        svg.split("<text").skip(1).all(|text| text.split_once("</text>").unwrap().0.matches(['<', '>']).count() == 1)
    );
}
