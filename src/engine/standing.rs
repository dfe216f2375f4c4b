//! What is known of Left's margin in a sum without a search: the greatest k for which she wins G − k by starting.

use super::adopt::Tier;
use super::answer::Step;
use super::floor::Floor;
use super::ordering::{MOVE, exact_estimate};
use super::term::TermSum;
use super::verdict::Slot;
use super::worker::Worker;
use crate::error::Result;
use crate::rules::{Mode, Notebook, Position};
use crate::value::{Dyadic, Exact};

/// The table is asked about margins this far from the guess.
const LOOKED_UP: i64 = 32;

/// Proved bounds on a score, `i64::MIN` and `i64::MAX` where there is none, and a guess between them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Standing {
    pub lower: i64,
    pub upper: i64,
    /// In [`Standing::POINT`]s.
    pub guess: i64,
}

impl Standing {
    pub const POINT: i64 = MOVE;
    pub const UNKNOWN: Self = Self { lower: i64::MIN, upper: i64::MAX, guess: 0 };

    pub fn new(lower: i64, upper: i64, guess: i64) -> Self {
        let scaled = |points: i64| points.clamp(-(1 << 48), 1 << 48) * MOVE;
        Self { lower, upper, guess: guess.min(scaled(upper)).max(scaled(lower)) }
    }

    /// The same bounds with another guess, which is kept between them.
    pub fn with_guess(&self, guess: i64) -> Self {
        Self::new(self.lower, self.upper, guess)
    }

    pub fn is_exact(&self) -> bool {
        self.lower >= self.upper
    }

    /// The guess, rounded to a whole score.
    pub fn likely(&self) -> i64 {
        (self.guess + MOVE / 2).div_euclid(MOVE)
    }

    /// Whether the score is at least `points`, if the bounds say.
    pub fn reaches(&self, points: i64) -> Option<bool> {
        (points <= self.lower || points > self.upper).then_some(points <= self.lower)
    }

    /// Notes the proved answer to "at least `points`?".
    pub fn note(&mut self, points: i64, is_reached: bool) {
        *self = match is_reached {
            true => Self::new(self.lower.max(points), self.upper, self.guess),
            false => Self::new(self.lower, self.upper.min(points - 1), self.guess),
        };
    }
}

/// The greatest k for which a floor proves that Left wins G − k by starting, and the greatest for which it proves G ≥ k.
#[inline]
pub(super) fn integers_under(floor: &Floor) -> [i64; 2] {
    let (one, none) = (Floor::integer(1).number, Floor::UNKNOWN.number);
    let rest = Floor { number: floor.number.rem_euclid(one), ..*floor };
    [(rest.wins_first(false), 0), (rest.wins_second(false), floor.temperature)].map(|(wins, heat)| {
        let by_number = (floor.number != none).then(|| floor.number.div_euclid(one) - i64::from(!wins));
        let by_mean =
            floor.mean.checked_sub(heat).and_then(|stop| stop.checked_sub(1)).map(|stop| stop.div_euclid(one));
        by_number.max(by_mean).unwrap_or(i64::MIN)
    })
}

fn by_floors([own, negative]: &[Floor; 2], guess: i64) -> Standing {
    // If −G ≥ j, Left loses G + j by starting, so her margin is at most −j − 1.
    Standing::new(integers_under(own)[0], !integers_under(negative)[1], guess)
}

fn wins_exact(exact: Exact) -> bool {
    !(-exact).is_nonnegative()
}

fn less(exact: Exact, points: i64) -> Result<Exact> {
    exact.checked_add(-Exact::number(Dyadic::integer(points)?))
}

impl TermSum {
    /// The sum in which Right has `points` free moves more.
    pub fn less(&self, points: i64) -> Result<Self> {
        self.shifted(less(Exact::ZERO, points)?)
    }
}

impl Worker<'_> {
    /// From the bounds of a normalised sum's terms.
    pub(super) fn static_standing(&self, sum: &TermSum) -> Result<Standing> {
        if sum.terms.is_empty() {
            let floor = sum.exact.number.floor();
            let margin = floor - i64::from(!wins_exact(less(sum.exact, floor)?));
            return Ok(Standing::new(margin, margin, 0));
        }
        let total = self.summarise(sum);
        // Having the move in a contested sum is worth a little.
        let guess = total.estimate.wrapping_add(exact_estimate(&sum.exact) + MOVE / 2);
        Ok(by_floors(&total.floors_with(&sum.exact), guess))
    }

    /// From the bounds and the table.
    pub fn standing(&mut self, mut sum: TermSum) -> Step<Standing> {
        self.simplify(&mut sum)?;
        let mut standing = self.static_standing(&sum)?;
        let (key, likely) = (self.summarise(&sum).keys[0], standing.likely());
        for points in (standing.lower + 1).max(likely - LOOKED_UP)..=standing.upper.min(likely + LOOKED_UP) {
            if standing.reaches(points).is_none()
                && let Some(wins) = self.by_table(Slot::new(key, &less(sum.exact, points)?))
            {
                standing.note(points, wins);
            }
        }
        Ok(standing)
    }

    /// Whether Left wins a normalised sum by starting, if the bounds or the table say.
    pub(super) fn decided_already(&mut self, sum: &TermSum) -> Option<bool> {
        if sum.terms.is_empty() {
            return Some(wins_exact(sum.exact));
        }
        let total = self.summarise(sum);
        let [own, negative] = total.floors_with(&sum.exact);
        self.by_bounds(&own, &negative).or_else(|| self.by_table(Slot::new(total.keys[0], &sum.exact)))
    }

    /// The standing of the player of `side` in a sum of positions, with no search at all.
    pub fn probe<'p>(&mut self, positions: impl Iterator<Item = &'p dyn Position>, side: usize) -> Step<Standing> {
        let (mut sum, mut has_unknown_nimber) = (TermSum::default(), false);
        for position in positions {
            let mode = if position.is_impartial() { Mode::Impartial } else { Mode::Partisan };
            match self.read(position, mode)? {
                Some(_) if mode == Mode::Impartial => has_unknown_nimber = true,
                Some(rules) => self.adopt(rules, 0, Tier::Loose, &[], &mut sum)?,
                None => sum.exact = sum.exact.checked_add(self.space.parts.exact())?,
            }
        }
        let mut sum = sum.signed(side);
        if !has_unknown_nimber {
            return self.standing(sum);
        }
        self.normalise(&mut sum)?;
        let floors = self.summarise(&sum).floors_with(&sum.exact);
        Ok(by_floors(&floors.map(|floor| floor.plus(&Floor::INFINITESIMAL)), 0))
    }

    /// Lends the table and the limits to a ruleset's own search, which gives `None` if it is stopped.
    pub fn lend<T>(&mut self, search: impl FnOnce(&mut dyn Notebook) -> Option<T>) -> Step<T> {
        self.descend(|worker| {
            let mut loan = Loan { worker, status: Ok(()) };
            let found = search(&mut loan);
            loan.status.map(|()| found.expect("a search ends early only when it is stopped"))
        })
    }
}

struct Loan<'w, 'a> {
    worker: &'w mut Worker<'a>,
    status: Step<()>,
}

impl Notebook for Loan<'_, '_> {
    fn visit(&mut self, work: usize) -> Option<u64> {
        self.status = self.worker.count_node().and_then(|()| self.worker.tick(work));
        self.status.is_ok().then_some(self.worker.work)
    }

    fn look_up(&mut self, key: u128) -> Option<bool> {
        self.worker.by_table(Slot::new(key, &Exact::ZERO))
    }

    fn record(&mut self, key: u128, holds: bool, since: u64) {
        self.worker.record(Slot::new(key, &Exact::ZERO), holds, self.worker.work - since);
    }
}
