//! The tree, and what searchers tell it.

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::model::{DEPTHS, Kind, Model};

/// A thread, or a job that is lent to another process.
pub(in crate::engine) type Id = u32;

/// What a node asks.
#[derive(Clone, Copy)]
pub(crate) struct Ask {
    /// Tells it from the other nodes that the same try searches, one after another.
    pub key: u64,
    /// That some option wins, if its search has a guess.
    pub chance: Option<f32>,
}

/// One step of a way down the tree.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::engine) struct Stride {
    pub key: u64,
    /// The try. At the end of a route, `None` asks for the names of the node's options.
    pub name: Option<u32>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum State {
    #[default]
    Open,
    /// All of it is somebody's job.
    Taken(Id),
    Failed,
}

#[derive(Clone, Default)]
pub(super) struct Try {
    pub name: u32,
    pub state: State,
    pub spent: u64,
    /// The node that it is searching, once that has taken long.
    pub inner: Option<Box<Node>>,
}

#[derive(Clone, Default)]
pub(super) struct Node {
    pub key: u64,
    pub kind: Kind,
    /// Best first. A node enters the tree while one of its options is searched, and the later ones are named when needed.
    pub tries: Vec<Try>,
    pub unnamed: usize,
    /// The try that goes first, unless it has failed, and the work that it may have before that is thought over.
    pub lead: usize,
    pub lead_work: u64,
}

/// The top of one search.
#[derive(Clone, Default)]
pub(crate) struct Tree {
    /// That of the first node.
    pub(crate) key: u64,
    /// Stands for the question.
    pub(super) root: Try,
    pub(super) model: Model,
    /// Once the first node has ended, the try that won it.
    pub(in crate::engine) end: Option<Option<u32>>,
    /// What the searchers have learned about which moves to keep to, and whose that is, if only one's.
    pub(super) habits: (Vec<u16>, Option<Id>),
    /// The work from which a node enters.
    pub(in crate::engine) job_work: u64,
    pub(super) last_id: Id,
    /// The work at the latest forecast, and the logarithm of the whole work that was expected then.
    pub(super) forecast: (u64, f32),
}

impl Try {
    pub fn is_begun(&self) -> bool {
        self.state != State::Open || self.inner.is_some()
    }

    /// Whether it is, or holds, a job of which `is_meant` holds.
    pub fn has_job(&self, is_meant: &impl Fn(Id) -> bool) -> bool {
        matches!(self.state, State::Taken(id) if is_meant(id))
            || self.inner.iter().flat_map(|node| &node.tries).any(|it| it.has_job(is_meant))
    }

    pub fn node(&mut self, key: u64) -> Option<&mut Node> {
        self.inner.as_deref_mut().filter(|node| node.key == key)
    }

    /// The try that is one stride down, unless it has failed or its node has ended.
    fn step(&mut self, stride: &Stride) -> Option<&mut Self> {
        self.node(stride.key)?.tries.iter_mut().find(|it| Some(it.name) == stride.name && it.state != State::Failed)
    }

    pub fn at(&mut self, path: &[Stride]) -> Option<&mut Self> {
        path.iter().try_fold(self, Self::step)
    }

    /// Ends its node, which the try with the name `winner` has won.
    pub fn end_node(&mut self, model: &mut Model, depth: usize, winner: Option<u32>, least: u64) {
        let Some(node) = self.inner.take() else { return };
        let failed = node.tries.iter().filter(|it| it.state == State::Failed);
        let ended = failed.chain(node.tries.iter().find(|it| Some(it.name) == winner));
        let works = Vec::from_iter(ended.map(|it| it.spent as f32 + 1.0));
        model.fit(node.kind, depth, node.options(), &works, winner.is_some(), least as f32);
    }
}

impl Node {
    pub fn options(&self) -> usize {
        self.tries.len() + self.unnamed
    }

    /// Notes that a try has failed. Others that were begun beside it, and left, start afresh: their moves were chosen before its
    /// proof was there to keep to.
    pub fn fail(&mut self, name: u32) {
        let Some(failed) = self.tries.iter_mut().find(|it| it.name == name && it.state != State::Failed) else {
            return;
        };
        (failed.state, failed.inner) = (State::Failed, None);
        let most = failed.spent.saturating_mul(2);
        let others = self.tries.iter_mut().filter(|it| it.inner.is_some() && it.spent < most && !self.kind.seems_won());
        others.filter(|it| !it.has_job(&|_| true)).for_each(|it| it.inner = None);
    }
}

impl Tree {
    /// No node lies deeper.
    pub(in crate::engine) const DEPTHS: usize = DEPTHS;

    pub(in crate::engine) fn new(key: u64) -> Self {
        Self { key, ..Self::default() }
    }

    pub(in crate::engine) fn new_id(&mut self) -> Id {
        self.last_id = self.last_id.wrapping_add(1).max(1);
        self.last_id
    }

    /// All the work so far.
    pub(crate) fn spent(&self) -> u64 {
        self.root.spent
    }

    /// The work on the try at the end of a path.
    pub(in crate::engine) fn spent_at(&mut self, path: &[Stride]) -> u64 {
        self.root.at(path).map_or(0, |it| it.spent)
    }

    /// Adds work to the tries of a path. Returns how many of them are still open.
    pub(in crate::engine) fn spend(&mut self, path: &[Stride], work: u64) -> usize {
        let mut at = &mut self.root;
        for depth in 0.. {
            at.spent = at.spent.saturating_add(work);
            match path.get(depth).and_then(|stride| at.step(stride)) {
                Some(next) => at = next,
                None => return depth,
            }
        }
        path.len()
    }

    /// Whether the node at the end of a path is still open.
    pub(in crate::engine) fn has_node(&mut self, path: &[Stride], key: u64) -> bool {
        self.root.at(path).and_then(|it| it.node(key)).is_some()
    }

    /// Whether the job at the end of a route is still wanted from `id`.
    pub(in crate::engine) fn holds(&mut self, route: &[Stride], id: Id) -> bool {
        match route.split_last() {
            Some((Stride { key, name: None, .. }, above)) => self.has_node(above, *key),
            _ => self.root.at(route).is_some_and(|it| it.state == State::Taken(id)),
        }
    }

    /// Gives that job up.
    pub(in crate::engine) fn release(&mut self, route: &[Stride], id: Id) {
        self.root.at(route).into_iter().filter(|it| it.state == State::Taken(id)).for_each(|it| it.state = State::Open);
    }

    /// Makes all of the try at the end of a path the job of `id`.
    pub(in crate::engine) fn take(&mut self, path: &[Stride], id: Id) {
        self.root.at(path).into_iter().for_each(|it| (it.state, it.inner) = (State::Taken(id), None));
    }

    pub(in crate::engine) fn fail(&mut self, path: &[Stride]) {
        let Some((last, above)) = path.split_last() else { return };
        let node = self.root.at(above).and_then(|it| it.node(last.key));
        node.into_iter().zip(last.name).for_each(|(node, name)| node.fail(name));
    }

    /// Ends the node under a path, and says whether it was open.
    pub(in crate::engine) fn end_node(&mut self, path: &[Stride], key: u64, winner: Option<u32>) -> bool {
        let Some(above) = self.root.at(path).filter(|it| it.inner.as_ref().is_some_and(|node| node.key == key)) else {
            return false;
        };
        above.end_node(&mut self.model, path.len(), winner, self.job_work);
        true
    }

    /// Names the options of a node that are still to be searched, best first. Those that are not begun take this order.
    pub(in crate::engine) fn name(&mut self, path: &[Stride], key: u64, names: &[u32], is_reordered: bool) {
        let node = self.root.at(path).and_then(|it| it.node(key));
        let Some(node) = node.filter(|node| is_reordered || node.unnamed > 0) else { return };
        let lead = node.tries.get(node.lead).filter(|it| it.is_begun()).map(|it| it.name);
        let waiting = Vec::from_iter(node.tries.extract_if(.., |it| !it.is_begun()).map(|it| it.name));
        let mut known = FxHashSet::with_capacity_and_hasher(node.options() + names.len(), FxBuildHasher);
        known.extend(node.tries.iter().map(|it| it.name));
        let names = names.iter().copied().chain(waiting).filter(|&name| known.insert(name));
        node.tries.extend(names.map(|name| Try { name, ..Try::default() }));
        node.lead = node.tries.iter().position(|it| Some(it.name) == lead).unwrap_or(0);
        node.unnamed = 0;
    }

    /// Enters a node under a path, in place of any other. It has so many `options`. The `tries` are the names and the work of
    /// those that have failed, and last of the one that is being searched.
    pub(in crate::engine) fn enter(&mut self, path: &[Stride], ask: Ask, options: usize, tries: &[(u32, u64)]) {
        let guessed = path.split_last().and_then(|(last, above)| {
            let node = self.root.at(above)?.node(last.key)?;
            Some(node.kind.under(node.tries.iter().position(|it| Some(it.name) == last.name)?))
        });
        let kind = ask.chance.map(Kind::by_search).or(guessed).unwrap_or(Kind::ROOT);
        let mut tries =
            Vec::from_iter(tries.iter().map(|&(name, spent)| Try { name, state: State::Failed, spent, inner: None }));
        tries.last_mut().into_iter().for_each(|it| it.state = State::Open);
        let node = Node { key: ask.key, kind, unnamed: options.saturating_sub(tries.len()), tries, ..Node::default() };
        if let Some(above) = self.root.at(path) {
            (above.state, above.inner) = (State::Open, Some(node.into()));
        }
    }

    /// Brings a searcher's habits and the common ones together, since proofs overlap only if all keep to the same moves. One
    /// who `is_new` here just takes them over, and one who has been alone keeps his own.
    pub(in crate::engine) fn mingle(&mut self, own: &mut [u16], id: Id, is_new: bool) {
        let (common, author) = &mut self.habits;
        if common.len() != own.len() || *author == Some(id) {
            return own.first().into_iter().for_each(|_| (*common, *author) = (own.to_vec(), Some(id)));
        }
        for (own, common) in own.iter_mut().zip(common) {
            *common = if is_new { *common } else { common.midpoint(common.midpoint(*own)) };
            *own = *common;
        }
        *author = None;
    }
}
