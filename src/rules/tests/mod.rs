//! The laws of parts, which the public API cannot see: each shortcut of a ruleset keeps the value
//! that the referee's rules give, and its bounds and sizes hold. No engine takes part.

pub(crate) mod audit;
mod endgames;
mod flat;
mod hooks;
#[path = "../../../tests/it/positions.rs"]
pub(crate) mod positions;
#[allow(dead_code, reason = "the integration tests use the rest")]
#[path = "../../../tests/it/referee/mod.rs"]
pub(crate) mod referee;
mod vectors;
mod widths;

use rustc_hash::FxHashMap;

use super::{Mode, PartRules, Parts, Position, Sign};
use crate::api::Game;
use crate::value::{Exact, Player};
use positions::{RULESETS, Random, cases};
use referee::forms::{Form, Forms};

fn parts_of(position: &dyn Position, mode: Mode) -> Parts {
    let mut parts = Parts::new(mode);
    position.parts(&mut parts).unwrap();
    parts
}

/// What each move of `player` leaves of a part.
fn results(rules: &dyn PartRules, part: &[u64], player: Player, mode: Mode) -> Vec<Parts> {
    let mut moves = Vec::new();
    rules.moves(part, player, mode, &mut moves).unwrap();
    let play = |code| {
        let mut parts = Parts::new(mode);
        rules.play(part, player, code, &mut parts).unwrap();
        parts
    };
    moves.iter().map(|candidate| play(candidate.code)).collect()
}

/// Values in one mode. An impartial game is valued as a partisan one with the same moves for both.
struct Valuer {
    mode: Mode,
    forms: Forms,
    /// Each part's value and longest line of play.
    parts: FxHashMap<(String, Vec<u64>), (Form, u32)>,
}

impl Valuer {
    fn new(mode: Mode) -> Self {
        Self { mode, forms: Forms::default(), parts: FxHashMap::default() }
    }

    fn of_parts(&mut self, rules: Option<&dyn PartRules>, parts: &Parts) -> (Form, u32) {
        let Exact { number, ups, nimber } = parts.exact();
        let number = self.forms.number((number.units() >> 32) as i64, 1 << 32);
        let infinitesimal = self.forms.infinitesimal(ups, nimber as usize);
        let (mut sum, mut longest) = (self.forms.sum(number, infinitesimal), 0);
        for (part, words) in parts.iter() {
            let (form, length) = self.of_part(rules.expect("parts have rules"), words);
            let negative = self.forms.negative(form);
            assert!(length <= part.size, "the size of {words:x?}");
            assert!(part.sign != Sign::Both || form == negative, "the sign of {words:x?}");
            sum = self.forms.sum(sum, if part.sign == Sign::Minus { negative } else { form });
            longest += length;
        }
        (sum, longest)
    }

    fn of_part(&mut self, rules: &dyn PartRules, words: &[u64]) -> (Form, u32) {
        let key = (rules.name().to_owned(), words.to_vec());
        if let Some(&known) = self.parts.get(&key) {
            return known;
        }
        let mut longest = 0;
        let mut options = Player::BOTH.map(|player| {
            let values =
                results(rules, words, player, self.mode).into_iter().map(|parts| self.of_parts(Some(rules), &parts));
            values.inspect(|&(_, length)| longest = longest.max(length + 1)).map(|(form, _)| form).collect::<Vec<_>>()
        });
        let appraisal = rules.appraise(words);
        if self.mode == Mode::Impartial {
            options = [options.concat(), options.concat()];
        }
        assert!(!appraisal.all_small || options[0].is_empty() == options[1].is_empty(), "{key:x?} is not all-small");
        let form = self.forms.with_options(options);
        if self.mode == Mode::Partisan {
            let [lower, upper] = [(0, 1), (1, -1)]
                .map(|(side, sign)| self.forms.number(sign * appraisal.at_least[side].unwrap_or(-200).max(-200), 1));
            assert!(self.forms.at_most(lower, form) && self.forms.at_most(form, upper), "{appraisal:?} of {key:x?}");
        }
        self.parts.insert(key, (form, longest));
        (form, longest)
    }

    fn of_position(&mut self, ruleset: &str, text: &str) -> Form {
        let parts = parts_of(Game::parse(ruleset, text).unwrap().position(), self.mode);
        self.of_parts(parts.rules().map(|rules| &**rules), &parts).0
    }
}

#[test]
fn parts_have_the_referees_values() {
    for (seed, ruleset) in (0..).zip(RULESETS) {
        let (mut random, mut valuers) = (Random(seed), [Mode::Partisan, Mode::Impartial].map(Valuer::new));
        for _ in 0..cases(60) {
            let (text, _) = random.small_position(ruleset, 600);
            let game = referee::Game::new(ruleset, &text);
            for (valuer, game) in valuers.iter_mut().zip([game.clone(), game.impartial()]) {
                assert_eq!(
                    valuer.of_position(ruleset, &text),
                    valuer.forms.of_game(&game),
                    "{:?} [{ruleset}] {text}",
                    valuer.mode
                );
            }
        }
    }
}

/// The counting arguments need more room than the referee can search. Valuing a position checks
/// the bounds of every part below it.
#[test]
fn bounds_hold_on_larger_boards() {
    for (ruleset, cells, count) in [
        ("domineering", 25, 30),
        ("nogo", 12, 10),
        ("nogo_1xn", 14, 20),
        ("amazons", 9, 20),
        ("sheep", 12, 20),
        ("gen_toads", 12, 60),
    ] {
        let (mut random, mut valuer) = (Random(cells as u64), Valuer::new(Mode::Partisan));
        for _ in 0..cases(count) {
            valuer.of_position(ruleset, &random.position(ruleset, cells));
        }
        assert!(valuer.parts.len() > 100, "too few parts of {ruleset} were checked");
    }
}

#[test]
fn a_position_and_its_negative_share_their_parts() {
    let mut random = Random(1);
    for ruleset in RULESETS {
        for _ in 0..cases(30) {
            let cells = random.pick(&[12, 64, 128, 300]);
            let game = Game::parse(ruleset, &random.position(ruleset, cells)).unwrap();
            let [plus, minus] =
                [(game.clone(), Sign::Plus), (game.negative().unwrap(), Sign::Minus)].map(|(game, sign)| {
                    let parts = parts_of(game.position(), Mode::Partisan);
                    let signed = parts.iter().map(|(part, words)| (words.to_vec(), part.sign == sign, part.size));
                    let mut signed: Vec<_> = signed.collect();
                    signed.sort();
                    signed
                });
            assert_eq!(plus, minus, "{game}");
        }
    }
}
