//! The in-place rules of a plain game have the options of its parts. A search would miss a fault that best play avoids.

use std::collections::BTreeSet;

use super::positions::{RULESETS, Random, cases};
use super::results;
use crate::api::Game;
use crate::rules::flat::{Laid, Sketch};
use crate::rules::mobility::{Intake, Scales};
use crate::rules::{Mode, PartRules, Parts, Sign, Stakes, add_parts};
use crate::value::Player;

type Sum = Vec<(Vec<u64>, bool)>;

fn sorted(parts: &Parts) -> Sum {
    let mut sum = Vec::from_iter(parts.iter().map(|(part, words)| (words.to_vec(), part.sign == Sign::Minus)));
    sum.sort();
    sum
}

/// Each option, written piece by piece.
fn options(Laid { mut rules, sketch, .. }: Laid) -> BTreeSet<Sum> {
    let (out, mut after) = (&mut Vec::new(), Sketch::default());
    assert!(
        !rules.survey(&sketch, &mut Intake { scales: Scales::new(Mode::Misere), stakes: Stakes::none(false), out })
    );
    BTreeSet::from_iter(out.iter().map(|option| {
        let (mut changed, mut parts) = (rules.play(&sketch, option.code(), &mut after), Parts::new(Mode::Misere));
        let mut rest = after.cells();
        while changed != 0 {
            let piece = rules.piece(&after, 1 << changed.trailing_zeros(), u128::BITS);
            rules.write(&after, piece, &mut parts).unwrap();
            (changed, rest) = (changed & !piece, rest & !piece);
        }
        rules.write(&after, rest, &mut parts).unwrap();
        sorted(&parts)
    }))
}

/// Compares the options along one random line of play, and returns how often.
fn check_line(random: &mut Random, rules: &dyn PartRules, part: &[u64]) -> usize {
    let player = random.pick(&Player::BOTH);
    let Some(laid) = rules.flat(part, player, Mode::Misere, true) else { return 0 };
    let expected = BTreeSet::from_iter(results(rules, part, player, Mode::Misere).iter().map(sorted));
    assert_eq!(options(laid), expected, "{player} in {part:x?} of {}", rules.name());
    let parts = Vec::from_iter(expected.iter().flatten());
    let next = (!parts.is_empty()).then(|| random.pick(&parts));
    1 + next.map_or(0, |(part, _)| check_line(random, rules, part))
}

#[test]
fn a_sketch_has_the_options_of_its_part() {
    let (mut random, mut compared) = (Random(50), 0);
    for ruleset in RULESETS.iter().cycle().take(cases(60) * RULESETS.len()) {
        let (text, mut parts) = (random.position(ruleset, 40), Parts::new(Mode::Misere));
        add_parts(Game::parse(ruleset, &text).unwrap().position(), &mut parts).unwrap();
        compared +=
            parts.iter().map(|(_, part)| check_line(&mut random, &**parts.rules().unwrap(), part)).sum::<usize>();
    }
    assert!(compared > cases(1000), "only {compared} parts were compared");
}
