//! NoGo's own search of endgames.

use std::collections::HashMap;
use std::sync::Arc;

use super::positions::{Random, cases, midgame};
use super::referee::{self, Referee, Side};
use super::vectors::boards;
use crate::base::halt::Step;
use crate::platform::Pool;
use crate::rules::kernel::{Bench, Case, InPlace, Judged, Summands, Tally, Verdict, Visitor};
use crate::rules::lanes::{Instructions, Width};
use crate::{Game, Player};

#[derive(Default, PartialEq)]
struct Everything {
    results: HashMap<(u128, i16), bool>,
    favours: HashMap<(usize, u32), u16>,
    nodes: u64,
}

impl Bench for Everything {
    fn tick(&mut self, _: usize) -> Step<()> {
        Ok(())
    }

    fn count(&mut self, nodes: u64) -> Step<()> {
        self.nodes += nodes;
        Ok(())
    }

    fn work(&self) -> u64 {
        self.nodes
    }

    fn pool(&self) -> &Arc<Pool> {
        unreachable!("an endgame takes no memory")
    }

    fn lore(&self) -> &dyn std::any::Any {
        &()
    }

    fn rest(&self) -> Summands {
        unreachable!("an endgame has only a tally")
    }

    fn options(&self, _: u32, _: u32) -> Option<[Vec<Summands>; 2]> {
        None
    }

    fn favour(&mut self, player: Player, code: u32) -> &mut u16 {
        self.favours.entry((player.index(), code)).or_default()
    }

    fn expect(&mut self, _: u128, _: bool) {}

    fn recall(&mut self, key: u128, _: bool, spare: i16) -> Option<bool> {
        self.results.get(&(key, spare)).copied()
    }

    fn keep(&mut self, key: u128, _: bool, spare: i16, wins: bool, _: u64) {
        self.results.insert((key, spare), wins);
    }
}

struct PlayOut<'p>(Tally, Instructions, &'p mut Everything);

impl Visitor for PlayOut<'_> {
    /// `None` if the board is no endgame.
    type Output = Option<Option<bool>>;

    fn visit<G: InPlace>(self, ground: G::Ground, position: G) -> Self::Output {
        let case = Case { needed: 0, tally: Some(self.0), wants_proof: true, instructions: self.1 };
        let is_small = matches!(G::taste(&ground).judged, Judged::First(most) if position.cells().len() <= most);
        is_small.then(|| match position.judge(&ground, &mut G::Notes::default(), case, self.2) {
            Ok(Verdict::Proved(ruling)) => Some(ruling.wins),
            _ => None,
        })
    }
}

/// Many single stones of one colour, which make many blocks.
fn speckled(random: &mut Random) -> Game {
    let mut mark = |cell: usize| match cell % 6 {
        5 => '|',
        column if (cell / 6 + column).is_multiple_of(2) => random.pick(&['X', 'X', 'X', 'X', 'X', 'X', '.', '#']),
        _ => random.pick(&['.', '.', '.', '.', '#']),
    };
    std::iter::repeat_with(|| String::from_iter((0..29).map(&mut mark)))
        .find_map(|it| Game::parse("nogo", &it).ok())
        .unwrap()
}

/// One memo serves all the boards, so two that differ must not have one key.
#[test]
fn endgames_agree_with_the_referee_with_any_instructions() {
    let (mut random, mut verdicts) = (Random(44), [0; 3]);
    let mut memos = Vec::from_iter(Instructions::available().map(|set| (set, Everything::default())));
    for size in [[4, 4], [5, 5], [2, 9], [3, 6], [2, 40], [0, 0]].into_iter().cycle().take(cases(120)) {
        let moves = random.int(12, 24) as usize;
        let game = if size[0] == 0 { speckled(&mut random) } else { midgame(&mut random, "nogo", size, moves) };
        for game in game.split().unwrap() {
            let mut parts = crate::rules::Parts::new(crate::rules::Mode::Partisan);
            game.position().parts(&mut parts).unwrap();
            if parts.iter().count() != 1 || boards(&game).is_empty() {
                continue;
            }
            let (mut referee, board) = (Referee::default(), referee::Game::new("nogo", &game.text()));
            for (spare, has_star) in (-2..=2).flat_map(|spare| [(spare, false), (spare, true)]) {
                let tally = Tally { spare, has_star };
                let play = |(set, memo): &mut (_, _)| {
                    boards(&game).remove(0).visit::<{ crate::rules::Tuned::EVERY }, _>(PlayOut(tally, *set, memo))
                };
                let found = Vec::from_iter(memos.iter_mut().map(play));
                assert!(found.iter().all(|other| *other == found[0]), "{game}");
                let Some(wins) = found[0] else { continue };
                let rest = [("integer_game", spare), ("nimber", has_star.into())];
                let [number, star] = rest.map(|(ruleset, size)| referee::Game::new(ruleset, &size.to_string()));
                let is_right = |wins| wins == referee.wins(&[board.clone(), number, star], Side::Left);
                assert!(wins.is_none_or(is_right), "{game} + {spare}, with a star: {has_star}");
                verdicts[wins.map_or(2, usize::from)] += 1;
            }
        }
    }
    assert!(memos.iter().all(|(_, memo)| *memo == memos[0].1));
    assert!(verdicts[0] > 300 && verdicts[1] > 300 && verdicts[2] > 0, "{verdicts:?}");
}

#[test]
fn an_endgame_gives_up_when_a_move_makes_a_ninth_block() {
    let game = Game::parse("nogo", "X.X.X|.X...|X.X.X|.X.#.").unwrap();
    for set in Instructions::available() {
        let (tally, mut bench) = (Tally { spare: -5, has_star: false }, Everything::default());
        assert_eq!(
            (
                boards(&game).remove(0).visit::<{ crate::rules::Tuned::EVERY }, _>(PlayOut(tally, set, &mut bench)),
                bench.nodes
            ),
            (Some(None), 0)
        );
    }
}
