//! The rest of the sum, beside the board: each one that occurs gets a number, and its options are worked out once.

use std::ops::{Neg, Range};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::General;
use crate::engine::answer::Step;
use crate::engine::table::BoardSlot;
use crate::engine::terms::TermSum;
use crate::engine::terms::estimate::{MOVE, exact_estimate};
use crate::platform::{Lease, Pool, Recent};
use crate::rules::kernel::Tally;
use crate::value::Exact;

/// More free moves than any board can be worth.
const HOPELESS: i64 = 1 << 20;

/// More free moves than any endgame can last.
const MOST_SPARE: i64 = 1 << 8;

const TOTAL_BYTES: usize = 256 << 10;

/// A sum of learned terms, as the player to move sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct RestId(u32);

impl Neg for RestId {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(self.0 ^ 1)
    }
}

pub(super) struct Rest {
    /// Its place in the table beside a board of key 0, among numbers and among ups.
    pub slots: [BoardSlot; 2],
    /// With a board worth so many free moves, she wins the whole sum going second.
    pub needed: i32,
    /// A guess at its worth, in sixteenths of a move.
    pub estimate: i32,
    /// Whether it is a positive integer. That move is slow, and is not among the options.
    pub is_free_moves: bool,
    /// The same sum, if it is an integer and perhaps a star.
    pub tally: Option<Tally>,
    options: Option<Range<u32>>,
    less_one: Option<RestId>,
    wins: Option<bool>,
}

/// Each call gives `None` if the memory has no room for a further rest.
pub(super) struct Rests {
    rests: Vec<Rest>,
    sums: Vec<TermSum>,
    options: Vec<RestId>,
    by_key: FxHashMap<u128, RestId>,
    /// The sums of pairs.
    totals: Recent<RestId>,
    lease: Lease,
    is_full: bool,
}

impl std::ops::Index<RestId> for Rests {
    type Output = Rest;

    #[inline(always)]
    fn index(&self, id: RestId) -> &Rest {
        &self.rests[id.0 as usize]
    }
}

impl Rests {
    pub fn new(pool: &Arc<Pool>) -> Self {
        let lease = Lease::new(pool);
        Self {
            rests: Vec::new(),
            sums: Vec::new(),
            options: Vec::new(),
            by_key: FxHashMap::default(),
            totals: Recent::new(pool, TOTAL_BYTES),
            lease,
            is_full: false,
        }
    }

    /// Starts afresh if the memory has run out, and says whether it did.
    pub fn clear_if_full(&mut self) -> bool {
        if self.is_full {
            self.rests.clear();
            self.sums.clear();
            self.options.clear();
            self.by_key.clear();
            self.totals.clear();
        }
        std::mem::take(&mut self.is_full)
    }

    /// From now on the table must give way to further rests, or no longer.
    pub fn insist(&mut self, is_insistent: bool) {
        self.lease.is_insistent = is_insistent;
    }

    pub fn sum(&self, id: RestId) -> &TermSum {
        &self.sums[id.0 as usize]
    }

    #[inline(always)]
    pub fn option(&self, at: u32) -> RestId {
        self.options[at as usize]
    }

    /// A guess at what the option at this place gains, in sixteenths of a move.
    #[inline(always)]
    pub fn gain(&self, id: RestId, at: u32) -> i32 {
        (self[self.option(at)].estimate - self[id].estimate).clamp(-1 << 10, 1 << 10)
    }

    /// The number of a sum of learned terms.
    pub fn id<'a>(&mut self, general: &mut impl General<'a>, mut sum: TermSum) -> Step<Option<RestId>> {
        general.simplify(&mut sum)?;
        general.tick(8)?;
        let terms = &general.cx().terms;
        let key = terms.key_of(&sum);
        if let Some(&known) = self.by_key.get(&key) {
            return Ok(Some(known));
        }
        let would_grow = self.by_key.len() + 2 > self.by_key.capacity();
        if !self.lease.reserve(&mut self.rests, 2)
            || !self.lease.reserve(&mut self.sums, 2)
            || would_grow && !self.lease.add_spare(2 * self.by_key.len() * size_of::<(u128, RestId)>())
        {
            self.is_full = true;
            return Ok(None);
        }
        let id = RestId(self.rests.len() as u32);
        self.by_key.extend([(terms.key_of(&-&sum), -id), (key, id)]);
        for sum in [sum.clone(), -&sum] {
            let total = terms.summarise(&sum);
            let below = match sum.terms.is_empty() {
                true => Some(sum.exact.integer_below()),
                false => total.bounds_with(&sum.exact)[0].integer_below(),
            };
            let estimate = total.estimate.wrapping_add(exact_estimate(&sum.exact)) / (MOVE / 16);
            let is_integer = sum.terms.is_empty() && sum.exact.is_number() && sum.exact.number.is_integer();
            let Exact { number, ups, nimber } = sum.exact;
            let is_tally = sum.terms.is_empty() && number.is_integer() && ups == 0 && nimber <= 1;
            let spare = number.floor().clamp(-MOST_SPARE, MOST_SPARE) as i16;
            self.rests.push(Rest {
                slots: BoardSlot::both(total.keys[0], &sum.exact),
                needed: -below.unwrap_or(-HOPELESS).clamp(-HOPELESS, HOPELESS) as i32,
                estimate: estimate.clamp(-HOPELESS, HOPELESS) as i32,
                is_free_moves: is_integer && sum.exact.number.floor() > 0,
                tally: is_tally.then_some(Tally { spare, has_star: nimber == 1 }),
                options: is_integer.then_some(0..0),
                less_one: None,
                wins: None,
            });
            self.sums.push(sum);
        }
        Ok(Some(id))
    }

    #[inline]
    pub fn plus<'a>(&mut self, general: &mut impl General<'a>, a: RestId, b: RestId) -> Step<Option<RestId>> {
        let pair = u64::from(a.0) << 32 | u64::from(b.0);
        let key = u128::from(pair) << 64 | u128::from(pair.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32);
        if let known @ Some(_) = self.totals.get(key) {
            return Ok(known);
        }
        let total = self.sum(a).plus(self.sum(b)).map_or(Ok(None), |sum| self.id(general, sum))?;
        Ok(total.inspect(|&total| self.totals.put(key, total)))
    }

    /// The rest in which she has one free move less.
    #[inline]
    pub fn less_one<'a>(&mut self, general: &mut impl General<'a>, id: RestId) -> Step<Option<RestId>> {
        if self[id].less_one.is_none() {
            let less = self.sum(id).shifted(Exact::integer(-1)).map_or(Ok(None), |sum| self.id(general, sum))?;
            self.rests[id.0 as usize].less_one = less;
        }
        Ok(self[id].less_one)
    }

    /// Where her options lie.
    #[inline(always)]
    pub fn options<'a>(&mut self, general: &mut impl General<'a>, id: RestId) -> Step<Option<Range<u32>>> {
        if self[id].options.is_none() {
            self.list_options(general, id)?;
        }
        Ok(self[id].options.clone())
    }

    #[cold]
    fn list_options<'a>(&mut self, general: &mut impl General<'a>, id: RestId) -> Step<()> {
        let options = general.descend(|general| {
            let cx = general.cx();
            let options = cx.terms.left_options(&mut cx.meter, self.sum(id))?;
            options.into_iter().map(|option| self.id(general, option)).collect::<Step<Option<Vec<_>>>>()
        })?;
        if let Some(options) = options.filter(|options| self.lease.reserve(&mut self.options, options.len())) {
            let start = self.options.len() as u32;
            self.options.extend(options);
            self.rests[id.0 as usize].options = Some(start..self.options.len() as u32);
        }
        Ok(())
    }

    /// Whether she wins the rest alone by starting.
    #[inline]
    pub fn wins<'a>(&mut self, general: &mut impl General<'a>, id: RestId) -> Step<bool> {
        // The empty sum is the one rest that misère play shares with normal play.
        if general.cx().is_misere() && self.sum(id).terms.is_empty() {
            return Ok(true);
        }
        let wins = self[id].wins.map_or_else(|| general.wins(self.sum(id).clone()), Ok)?;
        Ok(*self.rests[id.0 as usize].wins.insert(wins))
    }
}
