//! Jobs for other processes. Each gets a copy of the way down to its tries, searches by that as by any tree, and sends it back.

use super::model::Model;
use super::tree::{Id, Node, State, Stride, Tree, Try};

/// In a lent tree, whoever has the tries that are not lent.
pub(super) const ELSEWHERE: Id = 0;

/// The next tries are expected to take the mean work of so many of the last.
const RECENT_TRIES: usize = 3;

/// What is kept of a job while it is away.
pub(crate) struct Loan {
    id: Id,
    route: Vec<Stride>,
    model: Model,
    spent: u64,
}

impl Try {
    /// A copy in which only the jobs of `id` are open.
    fn lent(&self, id: Id) -> Self {
        let (state, inner) = match self.inner.as_deref() {
            _ if self.state == State::Taken(id) => (State::Open, self.inner.clone()),
            Some(node) if self.has_job(&|own| own == id) => {
                let tries = node.tries.iter().map(|it| it.lent(id)).collect();
                (State::Open, Some(Node { tries, ..*node }.into()))
            }
            _ if self.state == State::Failed => (State::Failed, None),
            _ => (State::Taken(ELSEWHERE), None),
        };
        Self { state, inner, ..*self }
    }

    /// Takes over what has become of the jobs of `id` in its copy, and of the nodes above them.
    fn merge(&mut self, copy: Self, id: Id) {
        if self.state == State::Taken(id) {
            *self = copy;
        } else if copy.state == State::Open && self.has_job(&|own| own == id) {
            match (self.inner.as_mut(), copy.inner) {
                (Some(node), Some(theirs)) if node.key == theirs.key => {
                    for theirs in theirs.tries {
                        let Some(own) = node.tries.iter_mut().find(|it| it.name == theirs.name) else { continue };
                        if theirs.state == State::Failed {
                            own.spent = own.spent.max(theirs.spent);
                            node.fail(theirs.name);
                        } else {
                            own.merge(theirs, id);
                        }
                    }
                }
                (_, other) => self.inner = other,
            }
        }
    }

    fn open(&mut self, id: Id) {
        self.state = if self.state == State::Taken(id) { State::Open } else { self.state };
        self.inner.iter_mut().flat_map(|node| &mut node.tries).for_each(|it| it.open(id));
    }
}

impl Node {
    /// Adds the tries after the job of `id` to it, as far as they are likely to be needed and to fit `work`.
    fn widen(&mut self, id: Id, model: &Model, work: f32) {
        let failed = Vec::from_iter(self.tries.iter().filter(|it| it.state == State::Failed).map(|it| it.spent as f32));
        let recent = &failed[failed.len().saturating_sub(RECENT_TRIES)..];
        if !recent.is_empty() && model.chance(self.kind, failed.len()) < 0.5 {
            let more = (work * recent.len() as f32 / (1.0 + recent.iter().sum::<f32>())) as usize;
            let later = self.tries.iter_mut().skip_while(|it| it.state != State::Taken(id));
            later.filter(|it| !it.is_begun()).take(more.saturating_sub(1)).for_each(|it| it.state = State::Taken(id));
        }
    }
}

impl Tree {
    /// A job of about so much `work`, unless all are taken. Its `id` is new, and not 0.
    pub(crate) fn lend(&mut self, id: Id, work: u64) -> Option<(Loan, Self)> {
        self.job_work = work;
        let mut route = self.offer(id, work)?;
        if route.pop_if(|last| last.name.is_none()).is_some() {
            self.root.at(&route).filter(|it| !it.has_job(&|_| true))?.state = State::Taken(id);
        } else if let Some((last, above)) = route.split_last() {
            self.root.at(above)?.node(last.key)?.widen(id, &self.model, work as f32);
        }
        let (root, model, habits) = (self.root.lent(id), self.model.clone(), self.habits.clone());
        Some((
            Loan { id, route, model: model.clone(), spent: self.spent() },
            Self { key: self.key, root, model, habits, ..Self::default() },
        ))
    }

    /// Ends a job. Its tree is the `copy`, or else that of the question's next search.
    pub(crate) fn take_back(&mut self, loan: Loan, mut copy: Self) {
        if copy.key != self.key {
            if self.root.has_job(&|id| id == loan.id) {
                *self = copy;
            }
            return;
        }
        self.spend(&loan.route, copy.spent().saturating_sub(loan.spent));
        let changes = copy.model.0.as_flattened().iter().zip(loan.model.0.as_flattened());
        self.model.0.as_flattened_mut().iter_mut().zip(changes).for_each(|(sum, (new, old))| *sum += new - old);
        self.mingle(&mut copy.habits.0, loan.id, false);
        self.root.merge(copy.root, loan.id);
        self.forget(&loan);
    }

    /// Whether a thread of this process has a job.
    pub(in crate::engine) fn has_own_job(&self) -> bool {
        self.root.has_job(&|id| id != ELSEWHERE)
    }

    /// Opens the tries of a job again.
    pub(crate) fn forget(&mut self, loan: &Loan) {
        self.root.open(loan.id);
    }
}
