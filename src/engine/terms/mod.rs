//! Terms, their sums and bounds, and the store that keeps those which recur.

mod archive;
mod bound;
pub(super) mod estimate;
mod fixed;
mod index;
mod intern;
mod merge;
mod namesakes;
mod options;
mod repair;
mod rulebook;
mod simplify;
mod store;
mod term;
#[cfg(test)]
mod tests;
mod transient;

use std::sync::Arc;

pub(super) use archive::Archive;
pub(crate) use archive::{Records, TermRecord};
pub(crate) use bound::LowerBound;
pub(super) use bound::{MAX_UPS, Ups};
pub(crate) use fixed::{AtLeast, AtMost};
pub(super) use intern::Tier;
pub(crate) use namesakes::Fingerprints;
pub(super) use options::{EXACT, PLAY_WORK, changed};
pub(super) use rulebook::{Rulebook, RulesId};
pub(super) use store::Store;
pub(super) use term::{Body, Choice, Learned, MOST_COMPLEX, Options, Summary};
pub(crate) use term::{TermId, TermSum};
pub(super) use transient::{PartRef, Transients};

use super::technique::Techniques;
use crate::platform::Pool;
use crate::rules::{Candidate, Mode, Parts};

/// One thread's own terms, and the buffers that rulesets fill for it.
pub(super) struct TermBuffers {
    pub transient: Transients,
    pub parts: Parts,
    pub candidates: Vec<Candidate>,
}

impl TermBuffers {
    pub fn new(pool: &Arc<Pool>) -> Self {
        Self { transient: Transients::new(pool), parts: Parts::new(Mode::Partisan), candidates: Vec::new() }
    }
}

/// All the terms as one thread sees them: the shared store, and its own transient ones.
pub(crate) struct Terms<'a> {
    pub(super) store: &'a Store,
    pub(super) rulebook: &'a Rulebook,
    pub(super) own: &'a mut TermBuffers,
    pub(super) techniques: Techniques,
}

impl Terms<'_> {
    #[inline]
    pub(super) fn summary(&self, id: TermId) -> &Summary {
        self.own.transient.summary(self.store, id)
    }

    /// A term as a part, unless it is a learned one.
    #[inline]
    pub(super) fn part(&self, id: TermId) -> Option<PartRef<'_>> {
        self.own.transient.part(self.store, id)
    }

    /// How many transient terms there are.
    #[inline]
    pub(super) fn mark(&self) -> usize {
        self.own.transient.len()
    }

    /// Drops the transient terms that were made since `mark`.
    #[inline]
    pub(super) fn release(&mut self, mark: usize) {
        self.own.transient.truncate(mark);
    }
}
