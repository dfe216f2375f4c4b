//! What a ruleset says under a handicap agrees with the values of its parts.

use super::positions::{Random, cases};
use super::{Valuer, parts_of};
use crate::api::Game;
use crate::rules::{Mode, PartRules, Parts};
use crate::value::Player;

impl Valuer {
    /// Whether the part has a handicap for `player`, which is then checked.
    fn check_handicap(&mut self, rules: &dyn PartRules, part: &[u64], player: Player) -> bool {
        let mut pieces = Parts::new(Mode::Partisan);
        let is_cut = rules.handicap(part, player, &mut pieces).unwrap();
        if is_cut {
            let (whole, cut) = (self.of_part(rules, part).0, self.of_parts(Some(rules), &pieces).0);
            let (lower, upper) = if player == Player::Left { (cut, whole) } else { (whole, cut) };
            assert!(self.forms.at_most(lower, upper), "the handicap helps {player} in {part:x?}");
        }
        is_cut
    }

    /// Checks those of all the parts that have been valued, and counts them. `text` is any position of the ruleset.
    fn check_handicaps(&mut self, ruleset: &str, text: &str) -> usize {
        let parts = parts_of(Game::parse(ruleset, text).unwrap().position(), Mode::Partisan);
        let valued = Vec::from_iter(self.parts.keys().map(|(_, words)| words.clone()));
        let cases = valued.iter().flat_map(|part| Player::BOTH.map(|player| (part, player)));
        cases.filter(|&(part, player)| self.check_handicap(&**parts.rules().unwrap(), part, player)).count()
    }
}

#[test]
fn domineering_bands_agree_with_the_values() {
    let (mut random, mut valuer) = (Random(11), Valuer::new(Mode::Partisan));
    valuer.of_position("domineering", "5x5");
    for _ in 0..cases(8) {
        valuer.of_position("domineering", &random.position("domineering", 28));
    }
    let cuts = valuer.check_handicaps("domineering", "5x5");
    assert!(cuts > 1000, "only {cuts} were checked");
}

#[test]
fn pools_of_sheep_agree_with_the_values() {
    const LARGER: &str = "4,0,0,0|0,0,-3,0|2,0,0,-2";
    let (mut random, mut valuer) = (Random(12), Valuer::new(Mode::Partisan));
    for text in [LARGER, "50,0,0|1,0,-3", "4,0,-2,0,0|0,1,0,0,4"] {
        valuer.of_position("sheep", text);
    }
    for _ in 0..cases(30) {
        valuer.of_position("sheep", &random.position("sheep", 9));
    }
    let pools = valuer.check_handicaps("sheep", LARGER);
    assert!(pools > 300, "only {pools} were checked");
}
