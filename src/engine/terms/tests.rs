//! Lets a test plant false knowledge in the store.

use super::LowerBound;
use super::term::{Body, Part};
use crate::engine::answer::Step;
use crate::engine::worker::Worker;
use crate::rules::Position;
use crate::value::Exact;

impl Worker<'_> {
    /// Makes the engine believe that a position of one part equals `value`, or only that it is at least that.
    pub fn plant(&mut self, position: &dyn Position, value: Exact, is_equal: bool) -> Step<()> {
        let (id, terms) = (self.image(position)?.terms[0], &self.cx.terms);
        let (mut summary, part) = (*terms.summary(id), terms.part(id).expect("nothing is learned yet"));
        if !is_equal {
            summary.bounds[id.side()] = LowerBound::exact(&value);
        }
        let planted = terms.store.intern(summary, || Body::Part(Part::new(part.rules, part.words, part.size)));
        // Only a link makes the store look for parts of this size.
        let decoy = terms.store.push(summary, Body::Part(Part::new(part.rules, part.words, part.size)));
        terms.store.link(if is_equal { planted.signed(id.side()) } else { decoy }, &value.into());
        Ok(())
    }
}
