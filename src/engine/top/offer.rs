//! Which job is next.
//!
//! It is the first that one thread alone would come to, if the jobs in hand came out as expected. So all searchers stay close
//! together, and each finds in the table nearly all that one alone would.

use super::model::Model;
use super::tree::{Id, State, Stride, Tree, Try};

/// A job is taken if it will be needed by the first of these chances, or failing that by the next. A job for another
/// process is long, and a wasted one costs more than waiting, so those leave out the last.
const NEEDS: [f32; 3] = [0.8, 0.5, 0.0];

/// That a try wins which shows signs of that.
const WINNING_CHANCE: f32 = 0.6;

struct Offer<'t> {
    model: &'t mut Model,
    id: Id,
    least_need: f32,
    job_work: u64,
    /// A try that is expected to take no more is one job, even if it has a node.
    whole_work: f32,
    route: Vec<Stride>,
}

impl Offer<'_> {
    /// Takes a job in a try which will be needed by this chance.
    fn find(&mut self, above: &mut Try, mut need: f32) -> bool {
        if above.state != State::Open {
            return false;
        }
        // What is left of a node whose tries have all failed is to look them up.
        if above.inner.as_ref().is_some_and(|node| node.unnamed == 0 && node.first_open().is_none()) {
            above.end_node(self.model, self.route.len(), None, self.job_work);
        }
        let is_whole =
            self.whole_work > 0.0 && above.outlook(self.model).left <= self.whole_work && !above.has_job(&|_| true);
        let Some(node) = above.inner.as_mut().filter(|_| !is_whole) else {
            above.state = State::Taken(self.id);
            return true;
        };
        let (lead, mut rank) = (node.lead, node.tries.iter().filter(|it| it.state == State::Failed).count());
        for at in std::iter::once(lead).chain((0..node.tries.len()).filter(|&at| at != lead)) {
            let Some(option) = node.tries.get_mut(at).filter(|it| it.state != State::Failed) else { continue };
            self.route.push(Stride { key: node.key, name: Some(option.name) });
            if self.find(option, need) {
                return true;
            }
            self.route.pop();
            let chance = match option.outlook(self.model).wins {
                Some(true) => WINNING_CHANCE.max(self.model.chance(node.kind, rank)),
                _ => self.model.chance(node.kind, rank),
            };
            (need, rank) = (need * (1.0 - chance), rank + 1);
            if need < self.least_need {
                return false;
            }
        }
        self.route.extend((node.unnamed > 0).then_some(Stride { key: node.key, name: None }));
        node.unnamed > 0
    }
}

impl Tree {
    /// The route to a job for `id`, unless all are taken.
    pub(in crate::engine) fn offer(&mut self, id: Id, whole_work: u64) -> Option<Vec<Stride>> {
        NEEDS.into_iter().filter(|&need| self.end.is_none() && (need > 0.0 || whole_work == 0)).find_map(|least_need| {
            let (model, job_work, whole_work) = (&mut self.model, self.job_work, whole_work as f32);
            let mut offer = Offer { model, id, least_need, job_work, whole_work, route: Vec::new() };
            offer.find(&mut self.root, 1.0).then_some(offer.route)
        })
    }
}
