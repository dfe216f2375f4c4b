//! What a ruleset says by static evaluation, or under a handicap, agrees with the values of its parts.

use super::forms::Form;
use super::positions::{Random, cases};
use super::{Valuer, parts_of};
use crate::api::Game;
use crate::rules::{FreeMoves, Mode, PartRules, Parts};
use crate::value::Player;

impl Valuer {
    /// Whether `player` wins `form` plus `free` moves of her own by starting.
    fn wins(&mut self, form: Form, player: Player, free: i32) -> bool {
        let hers = if player == Player::Left { form } else { self.forms.negative(form) };
        let needed = self.forms.number((-free).into());
        !self.forms.at_most(hers, needed)
    }

    /// Checks the evaluations of a part and after each of its moves. Returns how many gave a loss, and a win.
    fn check_evaluations(&mut self, rules: &dyn PartRules, part: &[u64], player: Player) -> [usize; 2] {
        let (mut moves, mut verdicts) = (Vec::new(), [0; 2]);
        rules.moves(part, player, Mode::Partisan, &mut moves).unwrap();
        for opening in moves.iter().map(|candidate| Some(candidate.code)).chain([None]) {
            let mut after = Parts::new(Mode::Partisan);
            let form = match opening {
                Some(code) => rules.play(part, player, code, &mut after).map(|()| self.of_parts(Some(rules), &after)),
                None => Ok(self.of_part(rules, part)),
            };
            let form = form.unwrap().0;
            for (least, most) in (-4..=4).flat_map(|least| [(least, least), (least, least + 2)]) {
                let Some(said) = rules.evaluate(part, player, opening, FreeMoves { least, most }).wins else {
                    continue;
                };
                let free = if said { least } else { most };
                let wins = match opening {
                    Some(_) => !self.wins(form, player.opponent(), -free),
                    None => self.wins(form, player, free),
                };
                assert_eq!(said, wins, "{player} in {part:x?} with {opening:?} and {least} to {most} free moves");
                verdicts[usize::from(said)] += 1;
            }
        }
        verdicts
    }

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

/// Checks every part that can arise from `first` and from random boards. Returns the numbers of losses and
/// wins that were seen by static evaluation, and of handicaps.
fn check(ruleset: &str, first: &str, cells: i64) -> [usize; 3] {
    let (mut random, mut valuer) = (Random(11), Valuer::new(Mode::Partisan));
    let rules = parts_of(Game::parse(ruleset, first).unwrap().position(), Mode::Partisan).rules().unwrap().clone();
    valuer.of_position(ruleset, first);
    for _ in 0..cases(8) {
        valuer.of_position(ruleset, &random.position(ruleset, cells));
    }
    let parts = valuer.parts.keys().filter(|(name, _)| name == rules.name());
    let mut counts = [0; 3];
    for part in Vec::from_iter(parts.map(|(_, words)| words.clone())) {
        for player in Player::BOTH {
            let [losses, wins] = valuer.check_evaluations(&*rules, &part, player);
            let cuts = usize::from(valuer.check_handicap(&*rules, &part, player));
            counts = [counts[0] + losses, counts[1] + wins, counts[2] + cuts];
        }
    }
    counts
}

#[test]
fn domineering_counts_and_bands_agree_with_the_values() {
    let counts = check("domineering", "5x5", 28);
    assert!(counts.iter().all(|&count| count > 1000), "only {counts:?} were checked");
}

#[test]
fn amazons_races_agree_with_the_values() {
    let [losses, wins, _] = check("amazons", "X.#.|....|#.O.", 9);
    assert!(losses > 1000 && wins > 1000, "only {losses} losses and {wins} wins were checked");
}
