//! Keeps the whole position beside each key that a thread makes, and fails on a false hit.

use std::any::Any;
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fmt::Debug;

use rustc_hash::FxHashMap;

use super::positions::{RULESETS, Random, cases};
use crate::{Game, Player, Scoring, Solver};

/// No table keeps fewer bits of a key than its top 54.
const UNCHECKED_BITS: u32 = 128 - 54;

type Positions = FxHashMap<(&'static str, u64), Box<dyn Any>>;

thread_local!(static POSITIONS: RefCell<Option<Positions>> = const { RefCell::new(None) });

pub fn note<T: PartialEq + Debug + 'static>(kind: &'static str, key: u128, position: impl FnOnce() -> T) {
    if POSITIONS.with_borrow(Option::is_some) {
        let position = position();
        POSITIONS.with_borrow_mut(|all| {
            let place = (kind, (key >> UNCHECKED_BITS) as u64);
            let positions = all.as_mut().unwrap();
            match positions.get(&place) {
                Some(first) => assert_eq!(first.downcast_ref(), Some(&position), "a false hit among the {kind}"),
                None => drop(positions.insert(place, Box::new(position))),
            }
        });
    }
}

/// Runs `task` under the audit, and returns the kinds of key that it made.
pub fn audit(task: impl FnOnce()) -> BTreeSet<&'static str> {
    POSITIONS.set(Some(Positions::default()));
    task();
    POSITIONS.take().unwrap().into_keys().map(|(kind, _)| kind).collect()
}

#[test]
#[should_panic(expected = "a false hit among the sums")]
fn two_positions_with_one_check_fail_the_audit() {
    audit(|| [(7 << 100, [2, 2]), (7 << 100 | 1, [4, 0])].into_iter().for_each(|(key, sum)| note("sums", key, || sum)));
}

#[test]
fn no_key_stands_for_two_positions() {
    let kinds = audit(|| {
        let (mut random, mut solver) = (Random(23), Solver::new());
        solver.set_node_limit(Some(cases(4000) as u64));
        let large = [
            "[domineering] 8x8",
            "[nogo] 4x5",
            "[clobber] chequered:4x6",
            "[amazons] X..O|....|....|O..X",
            "[cram] 5x7",
        ];
        for sum in large.map(|text| text.parse().unwrap()) {
            (0..5).for_each(|_| _ = solver.solve(&sum, Player::Left).unwrap());
            let _ = solver.misere(&sum, Player::Left).unwrap();
        }
        let rooms = "[amazons] X..#.X.|..O#O..|#######|X...O..".parse().unwrap();
        solver.score(&rooms, Player::Left, Scoring::Territory).unwrap();
        for ruleset in RULESETS.iter().cycle().take(cases(4) * RULESETS.len()) {
            let game = Game::parse(ruleset, &random.position(ruleset, 24)).unwrap();
            solver.set_node_limit(Some(1000));
            [game.impartial(), game].into_iter().for_each(|game| _ = solver.outcome(&game.into()).unwrap());
        }
    });
    let all = ["NoGo boards", "duels", "forms of tiles", "impartial boards", "parts", "sums", "sums of tiles", "words"];
    assert_eq!(kinds, all.into());
}
