//! Options with their sums already added up, so that trying one in a node takes a few instructions.

use std::ops::Range;
use std::sync::Arc;

use crate::engine::answer::Step;
use crate::engine::terms::{Choice, LowerBound, TermId, TermSum, Terms, estimate};
use crate::platform::{Lease, Pool};

/// One of Left's options in a term.
pub(super) struct Summed {
    /// The key of the negative of its terms.
    pub key: u128,
    /// Of the whole option, exact value included, and of its negative.
    pub bounds: [LowerBound; 2],
    /// The [`TermId::bit`]s of its terms' negatives: a sum with none of them cancels nothing.
    pub opposites: u64,
    pub gain: i64,
    pub weight: f32,
    hint: i32,
    pub sum: TermSum,
}

/// One thread's summed options, for the terms that it meets again and again.
pub(super) struct SummedOptions {
    pub options: Vec<Summed>,
    /// By [`TermId::place`].
    lists: Vec<List>,
    lease: Lease,
}

#[derive(Clone, Copy, Default)]
struct List {
    start: u32,
    len: u32,
    /// The store's revision when the list was last brought up to date.
    revision: u32,
    uses: u32,
}

/// A list is summed at this use.
const FIRST_SUMMED_USE: u32 = 3;

/// Lists that no longer fit the processor's caches save nothing.
const MOST_BYTES: usize = 8 << 20;

impl Summed {
    /// Adds up an option of the term `from`.
    #[inline(always)]
    pub fn new(terms: &Terms, from: TermId, mut sum: TermSum, hint: i32) -> Step<Self> {
        terms.normalise(&mut sum)?;
        let (total, before) = (terms.summarise(&sum), terms.summary(from));
        let estimate = total.estimate.wrapping_add(estimate::exact_estimate(&sum.exact));
        Ok(Self {
            key: total.keys[1],
            bounds: total.bounds_with(&sum.exact),
            opposites: sum.terms.iter().fold(0, |bits, &id| bits | (-id).bit()),
            gain: estimate::gain(estimate.wrapping_sub(before.estimate_for(from.side())), hint),
            weight: total.weight,
            hint,
            sum,
        })
    }
}

impl SummedOptions {
    pub fn new(pool: &Arc<Pool>) -> Self {
        Self { options: Vec::new(), lists: Vec::new(), lease: Lease::new(pool) }
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.options[..]) + size_of_val(&self.lists[..])
    }

    /// Where the summed form of a term's `choices` lies, if it has been worth making.
    #[inline]
    pub fn of(&mut self, terms: &Terms, id: TermId, choices: &[Choice]) -> Step<Option<Range<usize>>> {
        let (lists, revision) = (&mut self.lists, terms.store.revision());
        let Some(list) = self.lease.entry(lists, id.place()) else { return Ok(None) };
        if list.len as usize == choices.len() && list.revision == revision {
            return Ok(Some(list.start as usize..(list.start + list.len) as usize));
        }
        list.uses = list.uses.saturating_add(1);
        if list.uses < FIRST_SUMMED_USE { Ok(None) } else { self.renew(terms, id, choices, revision) }
    }

    fn renew(&mut self, terms: &Terms, id: TermId, choices: &[Choice], revision: u32) -> Step<Option<Range<usize>>> {
        let mut list = self.lists[id.place()];
        if list.len as usize != choices.len() {
            if self.bytes() + choices.len() * size_of::<Summed>() > MOST_BYTES
                || !self.lease.reserve(&mut self.options, choices.len())
            {
                return Ok(None);
            }
            (list.start, list.len) = (self.options.len() as u32, choices.len() as u32);
            for choice in choices {
                let summed = Summed::new(terms, id, choice.sum.clone(), choice.hint)?;
                self.options.push(summed);
            }
        } else {
            // An option that is renewed keeps its value, so nodes that are in the middle of it go on.
            let is_linked = |&term: &TermId| terms.store.term(term).link.get().is_some();
            for at in list.start as usize..(list.start + list.len) as usize {
                let old = &self.options[at];
                if old.sum.terms.iter().any(is_linked) {
                    self.options[at] = Summed::new(terms, id, old.sum.clone(), old.hint)?;
                }
            }
        }
        self.lists[id.place()] = List { revision, ..list };
        Ok(Some(list.start as usize..(list.start + list.len) as usize))
    }
}
