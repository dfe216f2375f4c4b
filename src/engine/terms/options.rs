//! The options of a term, and of a sum.

use super::Terms;
use super::intern::Tier;
use super::term::{Body, Choice, TermId, TermSum};
use crate::engine::answer::{Halt, Step, StopReason};
use crate::engine::control::Meter;
use crate::engine::table::Slot;
use crate::engine::technique::Technique;
use crate::error::Result;
use crate::platform::can_spare;
use crate::rules::{Mode, MoveCode, Parts, RIGHTS};
use crate::value::{Exact, Player};

/// Stands for the exact value where the index of a term is expected.
pub(in crate::engine) const EXACT: u32 = u32::MAX;

/// The work of making one move in a ruleset, besides one unit for each word.
pub(in crate::engine) const PLAY_WORK: usize = 8;

/// A generous figure for what a ruleset allocates, for each word of a part, to list its moves or to make one.
const BYTES_PER_WORD: usize = 4096;

/// Stops unless the system has room for a ruleset's work on a part of so many words.
#[inline]
fn expect_moves(words: usize) -> Step<()> {
    if words > 256 && !can_spare(words.saturating_mul(BYTES_PER_WORD)) {
        Err(Halt::Stopped(StopReason::Memory))
    } else {
        Ok(())
    }
}

/// `sum` with `change` in place of the term at `from`, or of the exact value.
#[inline]
pub(in crate::engine) fn changed(sum: &TermSum, from: u32, change: &TermSum) -> Step<TermSum> {
    let mut option = sum.clone();
    if from == EXACT {
        option.exact = Exact::ZERO;
    } else {
        option.terms.swap_remove(from as usize);
    }
    option.add(change, 0)?;
    Ok(option)
}

impl<'a> Terms<'a> {
    /// Lists Left's moves in a part, in the candidates buffer. Returns the part's length in words.
    pub(in crate::engine) fn list_moves(&mut self, meter: &mut Meter, id: TermId) -> Step<usize> {
        expect_moves(self.part(id).map_or(0, |part| part.words.len()))?;
        let (entry, own) = (&self.rulebook[self.rules_of(id)], &mut *self.own);
        let words = if id.is_transient() { own.transient.words(id) } else { &self.store.term(id).part().words[..] };
        own.candidates.clear();
        entry.rules.moves(words, Player::BOTH[id.side()], entry.mode, &mut own.candidates)?;
        if entry.mode == Mode::ImpartialMisere {
            let lefts = own.candidates.len();
            entry.rules.moves(words, Player::Right, entry.mode, &mut own.candidates)?;
            own.candidates[lefts..].iter_mut().for_each(|candidate| candidate.code |= RIGHTS);
        }
        let (words, moves) = (words.len(), own.candidates.len());
        if !self.techniques.has(Technique::Ordering) {
            own.candidates.iter_mut().for_each(|candidate| candidate.hint = 0);
        }
        meter.tick(PLAY_WORK + words + moves)?;
        Ok(words)
    }

    /// Whether Left can move in some term.
    pub(in crate::engine) fn has_move(&mut self, meter: &mut Meter, sum: &TermSum) -> Step<bool> {
        for &id in &sum.terms {
            let count = match self.known_options(id) {
                Some(options) => options.len(),
                None => self.list_moves(meter, id).map(|_| self.own.candidates.len())?,
            };
            if count > 0 {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Makes one of Left's moves in a part, and adds what remains to `sum`.
    #[inline]
    pub(in crate::engine) fn play(
        &mut self,
        meter: &mut Meter,
        id: TermId,
        code: MoveCode,
        tier: Tier,
        beside: &[TermId],
        sum: &mut TermSum,
    ) -> Step<()> {
        let rules = self.rules_of(id);
        let (entry, own) = (&self.rulebook[rules], &mut *self.own);
        let words = if id.is_transient() { own.transient.words(id) } else { &self.store.term(id).part().words[..] };
        let (parts, work): (&mut Parts, _) = (&mut own.parts, PLAY_WORK + words.len());
        parts.reset(entry.mode);
        let player = if code & RIGHTS == 0 { Player::BOTH[id.side()] } else { Player::Right };
        entry.rules.play(words, player, code & !RIGHTS, parts)?;
        self.add_parts(meter, rules, id.side(), tier, beside, sum)?;
        meter.tick(work + self.own.parts.work)
    }

    /// Left's options in an interned term, if they have been worked out.
    #[inline]
    pub(in crate::engine) fn known_options(&self, id: TermId) -> Option<&'a [Choice]> {
        if id.is_transient() {
            return None;
        }
        match &self.store.term(id).body {
            Body::Learned(learned) => Some(&learned.options[id.side()]),
            Body::Part(part) => match part.reduced.get() {
                Some(reduced) => Some(&reduced[id.side()]),
                None => part.options[id.side()].get().map(|options| &options[..]),
            },
        }
    }

    /// Left's distinct options in an interned part, all interned. `None` if the store fills up.
    pub(in crate::engine) fn work_out_options(&mut self, meter: &mut Meter, id: TermId) -> Step<Option<Vec<Choice>>> {
        self.list_moves(meter, id)?;
        let mut options = Vec::with_capacity(self.own.candidates.len());
        for at in 0..self.own.candidates.len() {
            if self.store.is_full() {
                return Ok(None);
            }
            let (candidate, mut sum) = (self.own.candidates[at], TermSum::default());
            self.play(meter, id, candidate.code, Tier::Interned, &[], &mut sum)?;
            self.normalise(&mut sum)?;
            options.push((self.slot_of(&sum), Choice { sum, hint: candidate.hint }));
        }
        tiny_sort::stable::sort_by_key(&mut options, |(slot, choice)| (*slot, std::cmp::Reverse(choice.hint)));
        options.dedup_by_key(|(slot, _)| *slot);
        Ok(Some(options.into_iter().map(|(_, choice)| choice).collect()))
    }

    /// Keeps Left's options in an interned part, so that its ruleset is never asked for them again.
    pub(in crate::engine) fn keep_options(&mut self, meter: &mut Meter, id: TermId) -> Step<()> {
        if let Some(options) = self.work_out_options(meter, id)? {
            self.store.charge_options(&options);
            // Another thread may have been first, with the same list.
            let _ = self.store.term(id).part().options[id.side()].set(options.into());
        }
        Ok(())
    }

    /// Left's options in a sum's exact value.
    ///
    /// She never needs to move in the number while something else in the sum is known not to be one
    /// (number avoidance). Learned terms are not numbers, and neither are ups and nimbers.
    #[inline]
    pub(in crate::engine) fn exact_options(&self, sum: &TermSum) -> impl Iterator<Item = Result<Exact>> + use<> {
        let exact = sum.exact;
        let is_learned = |id: &TermId| !id.is_transient() && self.store.term(*id).learned().is_some();
        let avoided = || {
            self.techniques.has(Technique::NumberAvoidance) && (!exact.is_number() || sum.terms.iter().any(is_learned))
        };
        let in_number = exact.number.left_option().filter(|_| !avoided());
        let in_number = in_number.map(|number| number.map(|number| Exact { number, ..exact }));
        exact.left_infinitesimal_options().map(Ok).chain(in_number)
    }

    /// Left's distinct options in a normalised sum, each normalised. They may hold new transient terms.
    pub fn left_options(&mut self, meter: &mut Meter, sum: &TermSum) -> Step<Vec<TermSum>> {
        let mut options = Vec::new();
        let mut keep = |terms: &Self, meter: &mut Meter, from: usize, change: &TermSum| {
            let mut option = changed(sum, from as u32, change)?;
            terms.normalise(&mut option)?;
            meter.hold(size_of::<(Slot, TermSum)>() + size_of_val(&option.terms[..]));
            options.push((terms.slot_of(&option), option));
            meter.tick(2 + sum.terms.len() / 4)
        };
        for (from, &term) in sum.terms.iter().enumerate().filter(|&(at, term)| at == 0 || sum.terms[at - 1] != *term) {
            if let Some(known) = self.known_options(term) {
                known.iter().try_for_each(|choice| keep(self, meter, from, &choice.sum))?;
                continue;
            }
            self.list_moves(meter, term)?;
            for at in 0..self.own.candidates.len() {
                let mut change = TermSum::default();
                self.play(meter, term, self.own.candidates[at].code, Tier::Transient, &sum.terms, &mut change)?;
                keep(self, meter, from, &change)?;
            }
        }
        self.exact_options(sum).try_for_each(|exact| keep(self, meter, EXACT as usize, &exact?.into()))?;
        tiny_sort::stable::sort_by_key(&mut options, |(slot, _)| *slot);
        options.dedup_by_key(|(slot, _)| *slot);
        Ok(options.into_iter().map(|(_, option)| option).collect())
    }
}
