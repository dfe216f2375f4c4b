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
}

#[test]
fn domineering_bands_agree_with_the_values() {
    let (mut random, mut valuer) = (Random(11), Valuer::new(Mode::Partisan));
    let parts = parts_of(Game::parse("domineering", "5x5").unwrap().position(), Mode::Partisan);
    valuer.of_position("domineering", "5x5");
    for _ in 0..cases(8) {
        valuer.of_position("domineering", &random.position("domineering", 28));
    }
    let (rules, mut cuts) = (parts.rules().unwrap(), 0);
    for part in Vec::from_iter(valuer.parts.keys().map(|(_, words)| words.clone())) {
        cuts += Player::BOTH.into_iter().filter(|&player| valuer.check_handicap(&**rules, &part, player)).count();
    }
    assert!(cuts > 1000, "only {cuts} were checked");
}
