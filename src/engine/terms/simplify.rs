//! Puts a sum into its normal form: equal games substituted, opposite ones cancelled, the rest sorted.

use super::Terms;
use super::bound::{MAX_TERMS, is_infinitesimal};
use super::term::{Body, Summary, TermSum};
use crate::engine::answer::{Halt, Step, StopReason};
use crate::engine::table::Slot;
use crate::engine::technique::Technique;
use crate::rules::key::audited;

impl Terms<'_> {
    /// Follows links, sorts, and drops each G + (−G), which is 0.
    #[inline(always)]
    pub fn normalise(&self, sum: &mut TermSum) -> Step<()> {
        self.store.follow_links(sum);
        if sum.terms.len() > 1 {
            self.sort_and_cancel(sum);
        }
        if sum.terms.len() > MAX_TERMS {
            return Err(Halt::Stopped(StopReason::Memory));
        }
        Ok(())
    }

    fn sort_and_cancel(&self, sum: &mut TermSum) {
        let terms = &mut sum.terms[..];
        terms.sort_unstable();
        if self.techniques.has(Technique::Cancellation) {
            let mut kept = 0;
            for at in 0..terms.len() {
                if kept > 0 && terms[kept - 1] == -terms[at] {
                    kept -= 1;
                } else {
                    terms[kept] = terms[at];
                    kept += 1;
                }
            }
            sum.terms.truncate(kept);
        }
    }

    /// The summary of a sum's terms, without its exact value.
    #[inline(always)]
    pub(in crate::engine) fn summarise(&self, sum: &TermSum) -> Summary {
        let Some((&first, rest)) = sum.terms.split_first() else { return Summary::EMPTY };
        let mut total = self.summary(first).signed(first.side());
        for &id in rest {
            total.add(self.summary(id), id.side());
        }
        total
    }

    /// Whether the bounds prove that both stops of a sum are 0.
    pub fn is_infinitesimal(&self, sum: &TermSum) -> bool {
        is_infinitesimal(&self.summarise(sum).bounds_with(&sum.exact))
    }

    /// What identifies a normalised sum.
    pub(in crate::engine) fn slot_of(&self, sum: &TermSum) -> Slot {
        self.slot_by(sum.terms.iter().fold(0, |key, &id| key.wrapping_add(self.summary(id).keys[id.side()])), sum)
    }

    /// The same, given the total of its terms' keys.
    #[inline(always)]
    pub(in crate::engine) fn slot_by(&self, total: u128, sum: &TermSum) -> Slot {
        let slot = Slot::new(total, &sum.exact);
        audited("sums", slot.key, || {
            let mut keys = Vec::from_iter(sum.terms.iter().map(|&id| self.summary(id).keys[id.side()]));
            keys.sort_unstable();
            (keys, Slot::beyond_level(&sum.exact), sum.exact.nimber)
        });
        slot
    }

    /// Equal keys of normalised sums mean equal values.
    pub fn key_of(&self, sum: &TermSum) -> u128 {
        self.slot_of(sum).whole_key()
    }

    /// The total complexity of a sum of learned terms.
    pub(in crate::engine) fn complexity(&self, sum: &TermSum) -> u64 {
        let learned = sum.terms.iter().filter_map(|&id| self.store.term(id).learned());
        learned.fold(0, |total, learned| total.saturating_add(learned.complexity))
    }

    /// A star is remote if it is larger than any position of the rest, and all remote stars give the
    /// same outcome. So a huge nimber may be replaced by one just past the rest's height.
    pub(in crate::engine) fn shrink_remote_star(&self, sum: &mut TermSum) {
        if sum.exact.nimber > 2 {
            let nimber = std::mem::take(&mut sum.exact.nimber);
            sum.exact.nimber = nimber.min(self.height(sum).saturating_add(1));
        }
    }

    /// No line of play in the sum is longer, leaving out the moves in numbers.
    pub fn height(&self, sum: &TermSum) -> u32 {
        let heights = sum.terms.iter().map(|&id| match id.is_transient() {
            true => self.own.transient.get(id).size,
            false => match &self.store.term(id).body {
                Body::Part(part) => part.size,
                Body::Learned(learned) => learned.height,
            },
        });
        heights.fold(sum.exact.height(), u32::saturating_add)
    }
}
