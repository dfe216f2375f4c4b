//! Learning under misère play, where only games with the same tree may be exchanged. They share one term.

use xxhash_rust::xxh3::xxh3_128_with_seed;

use super::{Form, Learning};
use crate::engine::answer::{Halt, Step};
use crate::engine::control::Metered;
use crate::engine::key::Purpose;
use crate::engine::terms::{Body, Choice, Learned, LowerBound, MOST_COMPLEX, Summary, TermSum};

impl Learning<'_, '_> {
    /// Each option once.
    pub(super) fn distinct(&mut self, mut options: Vec<TermSum>) -> Step<Vec<TermSum>> {
        self.tick(4 * options.len())?;
        options.iter_mut().try_for_each(|option| self.cx.terms.normalise(option))?;
        tiny_sort::stable::sort_by(&mut options, |a, b| a.terms.cmp(&b.terms));
        options.dedup();
        Ok(options)
    }

    /// The term with these options, or none if there are no options.
    pub(in crate::engine) fn tree(&mut self, form: &Form) -> Step<TermSum> {
        if form.iter().all(Vec::is_empty) {
            return Ok(TermSum::default());
        }
        let ([own, other], store) = (self.keys_of(form).map(u128::to_le_bytes), self.cx.terms.store);
        let keys = [[own, other], [other, own]].map(|it| xxh3_128_with_seed(it.as_flattened(), Purpose::Tree as u64));
        let side = usize::from(keys[0] > keys[1]);
        if let Some(known) = store.note(keys[side]) {
            return Ok(known.clone().signed(side));
        }
        let listed = |at: usize| form[at].iter().map(|sum| Choice { sum: sum.clone(), hint: 0 }).collect();
        let options = [listed(0), if own == other { Box::default() } else { listed(1) }];
        let learned = Learned::new(options, own == other, |id| store.term(id).learned());
        if learned.complexity >= MOST_COMPLEX || store.is_full() {
            return Err(Halt::OverBudget);
        }
        let summary = Summary::of_learned(keys, [LowerBound::UNKNOWN; 2], learned.complexity);
        let tree = TermSum::of(store.push(summary, Body::Learned(learned)));
        store.add_note(keys[side], &tree.clone().signed(side));
        Ok(tree)
    }
}
