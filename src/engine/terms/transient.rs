//! Terms that are not interned: large parts, which rarely recur, on one thread's stack.

use std::ops::Range;
use std::sync::Arc;

use super::rulebook::RulesId;
use super::store::Store;
use super::term::{Body, Summary, TermId};
use crate::engine::answer::Step;
use crate::platform::{Lease, Pool};

#[derive(Clone)]
pub(in crate::engine) struct Transient {
    pub summary: Summary,
    pub rules: RulesId,
    pub size: u32,
    words: Range<usize>,
}

/// A part, transient or interned.
pub(in crate::engine) struct PartRef<'a> {
    pub rules: RulesId,
    pub size: u32,
    pub words: &'a [u64],
}

pub(in crate::engine) struct Transients {
    terms: Vec<Transient>,
    words: Vec<u64>,
    lease: Lease,
}

impl Transients {
    #[inline]
    pub fn len(&self) -> usize {
        self.terms.len()
    }

    pub fn new(pool: &Arc<Pool>) -> Self {
        Self { terms: Vec::new(), words: Vec::new(), lease: Lease::new(pool) }
    }

    pub fn is_large(&self) -> bool {
        self.lease.is_large()
    }

    pub fn copy_from(&mut self, other: &Self) -> Step<()> {
        self.lease.copy(&mut self.terms, &other.terms)?;
        self.lease.copy(&mut self.words, &other.words)
    }

    #[inline]
    pub fn truncate(&mut self, len: usize) {
        if let Some(first) = self.terms.get(len) {
            self.words.truncate(first.words.start);
            self.terms.truncate(len);
        }
    }

    #[inline]
    pub fn push(&mut self, summary: Summary, rules: RulesId, size: u32, words: &[u64]) -> Step<TermId> {
        self.lease.make_room(&mut self.terms, 1)?;
        self.lease.make_room(&mut self.words, words.len())?;
        let start = self.words.len();
        self.words.extend(words.iter().copied());
        self.terms.push(Transient { summary, rules, size, words: start..self.words.len() });
        Ok(TermId::transient(self.terms.len() - 1, summary.keys[0] == summary.keys[1]))
    }

    #[inline]
    pub fn get(&self, id: TermId) -> &Transient {
        &self.terms[id.index()]
    }

    #[inline]
    pub fn words(&self, id: TermId) -> &[u64] {
        &self.words[self.get(id).words.clone()]
    }

    /// The summary of any term.
    #[inline]
    pub fn summary<'a>(&'a self, store: &'a Store, id: TermId) -> &'a Summary {
        if id.is_transient() { &self.get(id).summary } else { &store.term(id).summary }
    }

    /// Any term as a part, unless it is a learned one.
    #[inline]
    pub fn part<'a>(&'a self, store: &'a Store, id: TermId) -> Option<PartRef<'a>> {
        if id.is_transient() {
            let Transient { rules, size, .. } = *self.get(id);
            return Some(PartRef { rules, size, words: self.words(id) });
        }
        let Body::Part(part) = &store.term(id).body else { return None };
        Some(PartRef { rules: part.rules, size: part.size, words: &part.words })
    }
}
