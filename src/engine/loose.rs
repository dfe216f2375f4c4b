//! Terms that are not interned: large parts, which rarely recur, on one thread's stack.

use std::ops::Range;

use super::rulebook::RulesId;
use super::store::Store;
use super::term::{Body, Summary, TermId};

#[derive(Clone)]
pub(super) struct Loose {
    pub summary: Summary,
    pub rules: RulesId,
    pub size: u32,
    words: Range<usize>,
}

/// A part, loose or interned.
pub(super) struct PartRef<'a> {
    pub rules: RulesId,
    pub size: u32,
    pub words: &'a [u64],
}

#[derive(Clone, Default)]
pub(super) struct LooseTerms {
    terms: Vec<Loose>,
    words: Vec<u64>,
}

impl LooseTerms {
    #[inline]
    pub fn len(&self) -> usize {
        self.terms.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.terms[..]) + size_of_val(&self.words[..])
    }

    #[inline]
    pub fn truncate(&mut self, len: usize) {
        if let Some(first) = self.terms.get(len) {
            self.words.truncate(first.words.start);
            self.terms.truncate(len);
        }
    }

    #[inline]
    pub fn push(&mut self, summary: Summary, rules: RulesId, size: u32, words: &[u64]) -> TermId {
        let start = self.words.len();
        self.words.extend(words.iter().copied());
        self.terms.push(Loose { summary, rules, size, words: start..self.words.len() });
        TermId::loose(self.terms.len() - 1, summary.keys[0] == summary.keys[1])
    }

    #[inline]
    pub fn get(&self, id: TermId) -> &Loose {
        &self.terms[id.index()]
    }

    #[inline]
    pub fn words(&self, id: TermId) -> &[u64] {
        &self.words[self.get(id).words.clone()]
    }

    /// The summary of any term.
    #[inline]
    pub fn summary<'a>(&'a self, store: &'a Store, id: TermId) -> &'a Summary {
        if id.is_loose() { &self.get(id).summary } else { &store.term(id).summary }
    }

    /// Any term as a part, unless it is a learned one.
    #[inline]
    pub fn part<'a>(&'a self, store: &'a Store, id: TermId) -> Option<PartRef<'a>> {
        if id.is_loose() {
            let Loose { rules, size, .. } = *self.get(id);
            return Some(PartRef { rules, size, words: self.words(id) });
        }
        let Body::Part(part) = &store.term(id).body else { return None };
        Some(PartRef { rules: part.rules, size: part.size, words: &part.words })
    }
}
