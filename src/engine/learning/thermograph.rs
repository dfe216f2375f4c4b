//! The thermograph of a sum, from those of the options that can shape it.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Learning;
use crate::engine::answer::Step;
use crate::engine::control::Metered;
use crate::engine::terms::{TermSum, estimate};
use crate::platform::{Lease, Pool};
use crate::value::{Dyadic, Exact, Thermograph, Trajectory};

/// An option that this many of the best replies do not refute is worked out in full.
const MOST_REPLIES: usize = 2;

/// One thread's thermographs, by the keys of their sums.
pub(super) struct Thermographs {
    known: FxHashMap<u128, Thermograph>,
    lease: Lease,
}

impl Thermographs {
    pub fn new(pool: &Arc<Pool>) -> Self {
        Self { known: FxHashMap::default(), lease: Lease::new(pool) }
    }

    fn keep(&mut self, key: u128, thermograph: Thermograph) {
        // A full map doubles, and holds both arrays for a moment.
        let bytes = 2 * self.known.len() * size_of::<(u128, Thermograph)>();
        if self.known.len() == self.known.capacity() && !self.lease.add_spare(bytes) {
            self.known.clear();
        }
        self.known.insert(key, thermograph);
    }
}

/// An option whose own thermograph has not been worked out.
struct Open {
    option: TermSum,
    /// At every temperature, its share of the scaffold is at most this.
    ceiling: Option<Trajectory>,
}

/// Takes the integer out of a sum. It only shifts a thermograph, so one entry serves every such shift.
fn take_integer(sum: &mut TermSum) -> Step<Dyadic> {
    let integer = Dyadic::integer(sum.exact.number.floor())?;
    sum.exact.number = sum.exact.number.checked_sub(integer)?;
    Ok(integer)
}

impl Learning<'_, '_> {
    /// The thermograph, which depends only on the value, so that the sum may be simplified at will.
    pub fn thermograph(&mut self, mut sum: TermSum) -> Step<Thermograph> {
        self.cx.count_node(&sum)?;
        loop {
            self.cx.terms.normalise(&mut sum)?;
            self.shrink_infinitesimal(&mut sum);
            if let Some(known) = self.known_thermograph(&sum)? {
                return Ok(known);
            }
            if self.state.is_at_work || !self.visit(&mut sum)? {
                break;
            }
        }
        let shift = take_integer(&mut sum)?;
        let thermograph = self.descend(|this| this.thermograph_of_options(&sum))?;
        let shifted = thermograph.shifted(shift)?;
        self.state.thermographs.keep(self.cx.terms.key_of(&sum), thermograph);
        Ok(shifted)
    }

    /// An infinitesimal only decides how a sum compares with its own stops. Past the height of the
    /// rest, a larger nimber or more ups do not change that.
    fn shrink_infinitesimal(&self, sum: &mut TermSum) {
        // If a position of G + n·↑ is ∗m, one of G is as tall as ∗(m − 1). So more ups need no larger star.
        let ups = sum.exact.ups;
        sum.exact.ups = ups.clamp(-2, 2);
        self.cx.terms.shrink_remote_star(sum);
        sum.exact.ups = 0;
        let height = self.cx.terms.height(sum);
        let enough = if height == u32::MAX { i64::MAX } else { 2 * i64::from(height) + 2 };
        sum.exact.ups = ups.clamp(-enough, enough);
    }

    fn known_thermograph(&self, sum: &TermSum) -> Step<Option<Thermograph>> {
        let mut sum = sum.clone();
        let shift = take_integer(&mut sum)?;
        let known = match self.state.thermographs.known.get(&self.cx.terms.key_of(&sum)) {
            Some(known) => known.shifted(shift)?,
            None => {
                let mut negative = sum.signed(1);
                let shift = take_integer(&mut negative)?.checked_sub(shift)?;
                let Some(known) = self.state.thermographs.known.get(&self.cx.terms.key_of(&negative)) else {
                    return Ok(None);
                };
                known.shifted(shift)?.negative()
            }
        };
        Ok(Some(known))
    }

    /// The scaffold of those of Left's options whose thermographs are known, and the others, best last.
    fn survey(&mut self, sum: &TermSum) -> Step<(Option<Trajectory>, Vec<Open>)> {
        let (mut scaffold, mut open) = (None, Vec::new());
        for option in self.cx.terms.left_options(&mut self.cx.meter, sum)? {
            self.tick(4)?;
            match self.known_thermograph(&option)? {
                Some(known) => Trajectory::raise(&mut scaffold, known.trajectory(1).taxed()?)?,
                None => open.push(Open { option, ceiling: None }),
            }
        }
        open.sort_by_cached_key(|Open { option, .. }| {
            let total = self.cx.terms.summarise(option);
            estimate::score(total.estimate.wrapping_add(estimate::exact_estimate(&option.exact)), 0.0, total.weight)
        });
        Ok((scaffold, open))
    }

    /// Adds an option's right wall, less the temperature, to a scaffold.
    fn include(&mut self, scaffold: &mut Option<Trajectory>, option: TermSum) -> Step<()> {
        Ok(Trajectory::raise(scaffold, self.thermograph(option)?.trajectory(1).taxed()?)?)
    }

    /// The thermograph of some of the options is that of all, if no other option's share of a
    /// scaffold passes its wall. So options are included until that is shown for the rest.
    fn thermograph_of_options(&mut self, sum: &TermSum) -> Step<Thermograph> {
        // Equal stops make it a number plus an infinitesimal, which acts as the one of 0, ↑, ↓ and ∗ with its outcome.
        let tops = self.attempt(u64::MAX, |this| this.tops(sum))?.flatten();
        if let Some([left, right]) = tops.filter(|[left, right]| left.number == -right.number) {
            let nimber = u32::from(left.is_number() && right.is_number());
            return self.thermograph(Exact { ups: left.ups - right.ups, nimber, ..left }.into());
        }
        let ((left, left_open), (right, right_open)) = (self.survey(sum)?, self.survey(&-sum)?);
        let (mut scaffolds, mut open) = ([left, right], [left_open, right_open]);
        for side in 0..2 {
            // Some option reaches the stop, and its share falls no faster than that of a number.
            if let Some(tops) = tops {
                self.include(&mut scaffolds[side], tops[side].into())?;
                continue;
            }
            let count = if self.state.is_at_work { usize::MAX } else { 1 };
            for Open { option, .. } in std::iter::from_fn(|| open[side].pop()).take(count) {
                self.include(&mut scaffolds[side], option)?;
            }
        }
        let (mut thermograph, mut is_settled) = (Thermograph::from_scaffolds(scaffolds.clone())?, false);
        while !std::mem::replace(&mut is_settled, true) {
            for side in 0..2 {
                for at in (0..open[side].len()).rev() {
                    if !self.descend(|this| this.stays_below(&mut open[side][at], &thermograph, side))? {
                        self.include(&mut scaffolds[side], open[side].remove(at).option)?;
                        (thermograph, is_settled) = (Thermograph::from_scaffolds(scaffolds.clone())?, false);
                    }
                }
            }
        }
        Ok(thermograph)
    }

    /// Whether an option is shown not to pass `wall`. Its share of the scaffold is at most the left wall of
    /// each of Right's replies, so one good reply may spare all the others.
    fn stays_below(&mut self, open: &mut Open, thermograph: &Thermograph, side: usize) -> Step<bool> {
        let wall = thermograph.trajectory(side);
        let is_below = |ceiling: &Option<Trajectory>| ceiling.as_ref().map_or(Ok(false), |it| it.is_at_most(wall));
        self.tick(1)?;
        if is_below(&open.ceiling)? {
            return Ok(true);
        }
        if self.known_thermograph(&open.option)?.is_some() {
            return Ok(false);
        }
        self.cx.terms.normalise(&mut open.option)?;
        let (mut scaffold, mut replies) = self.survey(&-&open.option)?;
        for tried in 0.. {
            open.ceiling = scaffold.as_ref().map(Trajectory::taxed).transpose()?;
            if is_below(&open.ceiling)? {
                return Ok(true);
            }
            if tried == 0
                && let wall @ Some(_) =
                    self.attempt(u64::MAX, |this| this.wall_above(&open.option, thermograph, side))?.flatten()
            {
                open.ceiling = wall;
                return Ok(true);
            }
            let Some(reply) = replies.pop().filter(|_| tried < MOST_REPLIES) else { break };
            self.include(&mut scaffold, reply.option)?;
        }
        Ok(false)
    }
}
