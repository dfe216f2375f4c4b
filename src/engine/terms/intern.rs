//! From a ruleset's parts to terms, interned or transient.

use super::bound::LowerBound;
use super::rulebook::RulesId;
use super::term::{Body, Part, Summary, TermId, TermSum};
use super::{Terms, estimate};
use crate::engine::answer::Step;
use crate::engine::control::Meter;
use crate::engine::key::{Purpose, derive_key};
use crate::rules::{Appraisal, Mode, Sign, UNKNOWN_SIZE};
use crate::value::{Dyadic, Exact};

/// Where a part that the store does not know goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::engine) enum Tier {
    /// On the stack, unless it is small.
    Transient,
    /// Into the store.
    Interned,
}

/// Parts up to this size are interned on sight: there are few of them, and all recur.
const SMALL_SIZE: u32 = 4;

fn static_bound(bound: Option<i64>, all_small: bool, size: u32) -> LowerBound {
    // A player who is given as many free moves as the game can last never runs out first.
    let by_size = (size != UNKNOWN_SIZE).then(|| -i64::from(size));
    match bound.max(by_size) {
        Some(bound) if bound >= 0 || !all_small => LowerBound::integer(bound),
        _ if all_small => LowerBound::INFINITESIMAL,
        _ => LowerBound::UNKNOWN,
    }
}

#[inline]
fn summarise(key: u128, sign: Sign, size: u32, appraisal: &Appraisal) -> Summary {
    Summary {
        keys: [key, if sign == Sign::Both { key } else { derive_key(key, Purpose::Negative) }],
        bounds: appraisal.at_least.map(|bound| static_bound(bound, appraisal.all_small, size)),
        weight: estimate::part_weight(size),
        estimate: if sign == Sign::Both { 0 } else { estimate::from_hint(appraisal.estimate) },
    }
}

impl Terms<'_> {
    /// Adds what a ruleset left in the parts buffer to `sum`, negated for side 1. A transient part
    /// that equals one of `beside` gets its id, so that the two can cancel.
    #[inline]
    pub(in crate::engine) fn add_parts(
        &mut self,
        meter: &mut Meter,
        rules: RulesId,
        side: usize,
        tier: Tier,
        beside: &[TermId],
        sum: &mut TermSum,
    ) -> Step<()> {
        let (entry, store, own) = (&self.rulebook[rules], self.store, &mut *self.own);
        let signed = |exact: Exact, side: usize| if side == 0 { exact } else { -exact };
        sum.exact = sum.exact.checked_add(signed(own.parts.exact(), side))?;
        for (part, words) in own.parts.iter() {
            let sign = match entry.mode {
                Mode::Partisan | Mode::Misere => part.sign,
                Mode::Impartial => Sign::Plus,
                Mode::ImpartialMisere => Sign::Both,
            };
            let (key, side) = (entry.key(words), side ^ usize::from(sign == Sign::Minus));
            meter.add_work(words.len());
            if let Some(equal) = store.archived(key, part.size)
                && sum.add(equal, side).is_ok()
            {
                meter.statistics.term_hits += 1;
                continue;
            }
            let wanted = entry.traits.is_costly || part.size <= SMALL_SIZE;
            let is_sought = wanted || tier == Tier::Interned || store.may_hold(part.size);
            if let Some(id) = is_sought.then(|| store.find(key)).flatten() {
                meter.statistics.term_hits += 1;
                sum.terms.push(id.signed(side));
                continue;
            }
            meter.statistics.term_misses += 1;
            let mut neighbours = beside.iter().rev().take(8).chain(sum.terms.iter().rev().take(8)).copied();
            if let Some(id) = neighbours.find(|&id| own.transient.summary(store, id).keys[0] == key) {
                sum.terms.push(id.positive().signed(side));
                continue;
            }
            let appraisal = if entry.mode == Mode::Partisan { entry.rules.appraise(words) } else { Appraisal::UNKNOWN };
            if let Some(integer) = appraisal.integer() {
                sum.exact = sum.exact.checked_add(signed(Exact::number(Dyadic::integer(integer)?), side))?;
                continue;
            }
            let (size, summary) = (part.size, summarise(key, sign, part.size, &appraisal));
            let id = if tier == Tier::Interned || wanted && !store.is_full() {
                store.intern(summary, || Body::Part(Part::new(rules, words, size)))
            } else {
                own.transient.push(summary, rules, size, words)?
            };
            sum.terms.push(id.signed(side));
        }
        Ok(())
    }

    /// The term that holds an impartial part's options, unless it is new and the store is full. Its two
    /// sides stand for the two colours' moves.
    pub(in crate::engine) fn intern_impartial(
        &self,
        key: u128,
        rules: RulesId,
        size: u32,
        words: &[u64],
    ) -> Option<TermId> {
        let intern = || {
            self.store.intern(summarise(key, Sign::Plus, size, &Appraisal::UNKNOWN), || {
                Body::Part(Part::new(rules, words, size))
            })
        };
        self.store.find(key).or_else(|| (!self.store.is_full()).then(intern))
    }

    /// The interned term that a transient one stands for.
    pub(in crate::engine) fn intern(&self, id: TermId) -> TermId {
        let (transient, words) = (self.own.transient.get(id), self.own.transient.words(id));
        self.store
            .intern(transient.summary, || Body::Part(Part::new(transient.rules, words, transient.size)))
            .signed(id.side())
    }

    /// The rules of a term that is a part.
    #[inline]
    pub(in crate::engine) fn rules_of(&self, id: TermId) -> RulesId {
        if id.is_transient() { self.own.transient.get(id).rules } else { self.store.term(id).part().rules }
    }
}
