//! Terms that are not interned: large parts, which rarely recur, on one thread's stack.

use std::ops::Range;

use super::rulebook::RulesId;
use super::term::{Summary, TermId};

#[derive(Clone)]
pub(super) struct Loose {
    pub summary: Summary,
    pub rules: RulesId,
    pub size: u32,
    words: Range<usize>,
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
}
