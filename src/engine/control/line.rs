//! One thread's line of play as the top sees it: how it gets to its jobs, and what it reports of them.

use std::sync::Arc;

use crate::engine::answer::{Halt, Step, StopReason};
use crate::engine::top::{Ask, Id, Shelf, Stride, Top, Tree};

/// The nodes that are being searched, from the first.
#[derive(Default)]
pub(super) struct Nodes {
    levels: Vec<Level>,
    /// For each, the name and the work of the options that have failed. The one being searched has the work at its start.
    tries: Vec<(u32, u64)>,
}

#[derive(Clone, Copy)]
struct Level {
    ask: Ask,
    options: usize,
    /// Its first place among the tries.
    first: usize,
    /// The work at its start, or when it left the top.
    since: u64,
    is_named: bool,
}

/// How a thread works with tops.
#[derive(Clone)]
pub(in crate::engine) struct Pacing {
    pub shelf: Arc<Shelf>,
    /// A node enters the top once it has taken this much work, and more as the search outgrows its table.
    pub job_work: u64,
    pub capacity: usize,
    /// The most levels that may enter.
    pub depth: usize,
    pub chooses: bool,
    /// For a job of another process, the work after which it reports back.
    pub allowance: Option<u64>,
}

/// A job is at least the work so far over the bytes of the cap, times this. So the table keeps the results of jobs until
/// their node ends.
const WORK_BYTES: u64 = 4096;

/// The leads are thought over after each job, but not before the work has grown by one part in this many.
const REVIEWS: u64 = 4096;

/// A place at a top.
struct Seat {
    top: Top,
    id: Id,
    /// The way to its job. Without one it goes on alone, which may yet help through the table.
    route: Option<Vec<Stride>>,
    /// The work that the top has been told of.
    reported: u64,
    mingled: Option<u64>,
}

/// What has come of the last option of a node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::engine) enum News {
    None,
    Failed(u32),
    /// It has changed its place in the order.
    Reordered,
}

impl News {
    #[inline(always)]
    pub fn failed(self) -> Option<u32> {
        if let Self::Failed(name) = self { Some(name) } else { None }
    }
}

pub(super) struct Line<'a> {
    nodes: &'a mut Nodes,
    pub pacing: Pacing,
    /// The levels that are in the top.
    tops: usize,
    /// No further levels are seen.
    pub most: usize,
    seat: Option<Seat>,
    /// The option that has won the first node, if another thread has found it.
    winner: Option<u32>,
    due: u64,
    next_review: u64,
    /// A search that began by the first of these amounts of work has taken the second, with that of other threads.
    credit: (u64, u64),
    /// The work in the top so far, and that which is expected to be left.
    pub progress: (u64, f32),
}

impl<'a> Line<'a> {
    pub fn new(nodes: &'a mut Nodes, pacing: Pacing) -> Self {
        nodes.levels.clear();
        nodes.tries.clear();
        let (most, due) = (pacing.depth, pacing.job_work);
        Self {
            nodes,
            pacing,
            tops: 0,
            most,
            seat: None,
            winner: None,
            due,
            next_review: 0,
            credit: (0, 0),
            progress: (0, 0.0),
        }
    }

    /// Hides the nodes of a side search, unless it is the first search.
    pub fn close_off(&mut self) {
        self.most = Some(self.nodes.levels.len()).filter(|&levels| levels > 0).unwrap_or(self.most).min(self.most);
    }

    /// Whether the next node may be one of the top.
    #[inline]
    pub fn is_on_its_way(&self) -> bool {
        self.nodes.levels.len() <= self.tops
    }

    fn route(&self) -> &[Stride] {
        self.seat.as_ref().and_then(|seat| seat.route.as_deref()).unwrap_or_default()
    }

    /// What all threads have spent on a search that began when the work was `since`.
    #[inline]
    pub fn cost(&self, since: u64, work: u64) -> u64 {
        (work - since).max(if since <= self.credit.0 { self.credit.1 } else { 0 })
    }

    /// Starts a node, and gives its level unless it is hidden. The first node goes by the `whole` key of its position.
    #[inline]
    pub fn open(&mut self, mut ask: Ask, whole: u64, options: usize, work: u64) -> Option<usize> {
        let level = Some(self.nodes.levels.len()).filter(|&level| level < self.most)?;
        if level == 0 {
            ask.key = whole;
            self.winner = None;
            self.pacing.shelf.find(whole).into_iter().for_each(|top| self.sit(top, work));
            self.tops = usize::from(self.seat.is_some());
        } else if level == self.tops && self.route().get(level).is_some_and(|stride| stride.key == ask.key) {
            self.tops += 1;
        }
        self.nodes.levels.push(Level { ask, options, first: self.nodes.tries.len(), since: work, is_named: false });
        Some(level)
    }

    fn sit(&mut self, top: Top, reported: u64) {
        let id = top.lock().new_id();
        self.seat = Some(Seat { top, id, route: None, reported, mingled: None });
    }

    #[inline]
    pub fn begin_try(&mut self, name: u32, work: u64) {
        self.nodes.tries.push((name, work));
    }

    /// Ends the try that was begun last.
    #[inline]
    pub fn end_try(&mut self, has_failed: bool, work: u64) {
        match self.nodes.tries.last_mut() {
            Some((_, since)) if has_failed => *since = work - *since,
            _ => drop(self.nodes.tries.pop()),
        }
    }

    /// Whether the next option at this level is not just the best.
    #[inline]
    pub fn steers(&self, level: usize) -> bool {
        level < self.tops || self.winner.is_some()
    }

    /// The option that is to be searched at this level, if that is settled.
    pub fn wanted(&mut self, level: usize) -> Option<u32> {
        self.winner.take().or_else(|| self.route().get(level).filter(|_| level < self.tops)?.name)
    }

    /// Whether the top may lack the names of this level's options.
    pub fn wants_names(&self, level: usize) -> bool {
        level < self.tops && !self.nodes.levels[level].is_named
    }

    /// The way through so many levels, each of which is searching an option.
    fn path(&self, levels: usize) -> Vec<Stride> {
        let Nodes { levels: all, tries } = &*self.nodes;
        let name = |at: usize| tries[all.get(at + 1).map_or(tries.len(), |next| next.first) - 1].0;
        Vec::from_iter((0..levels).map(|at| Stride { key: all[at].ask.key, name: Some(name(at)) }))
    }

    pub fn mingle(&mut self, work: u64) -> Option<impl FnOnce(&mut [u16]) + use<>> {
        let is_due = |seat: &&mut Seat| seat.mingled.is_none_or(|last| work >= last + self.pacing.job_work / 2);
        let seat = self.seat.as_mut().filter(is_due)?;
        let (top, id, is_new) = (seat.top.clone(), seat.id, seat.mingled.replace(work).is_none());
        Some(move |habits: &mut [u16]| top.lock().mingle(habits, id, is_new))
    }

    /// Reports from the last level, between two of its options, and takes the next job. `names` are those that are left.
    pub fn consult(&mut self, news: News, names: Option<&[u32]>, work: u64) -> Step<()> {
        let level = self.nodes.levels.len() - 1;
        let (mut path, key) = (self.path(level), self.nodes.levels[level].ask.key);
        let Some(seat) = &mut self.seat else { return Ok(()) };
        let top = seat.top.clone();
        let tree = &mut *top.lock();
        path.push(Stride { key, name: news.failed() });
        seat.report(tree, &path, work);
        seat.release(tree);
        if let Some(names) = names {
            tree.name(&path[..level], key, names, news == News::Reordered);
            self.nodes.levels[level].is_named = true;
        }
        tree.fail(&path);
        if self.pacing.allowance.is_some_and(|allowance| work >= allowance && news.failed().is_some()) {
            return Err(Halt::Stopped(StopReason::Nodes));
        }
        path[level].name = None;
        match self.take_job(tree, &path, work) {
            Err(Halt::Recalled(to)) if to == level => Ok(()),
            other => other,
        }
    }

    /// Takes a job, and leaves the levels that are not on the way to it. The `path` is that of all levels.
    fn take_job(&mut self, tree: &mut Tree, path: &[Stride], work: u64) -> Step<()> {
        let Some(seat) = &mut self.seat else { return Ok(()) };
        seat.route = tree.offer(seat.id, 0);
        let Some(route) = &seat.route else {
            return match tree.end {
                Some(winner) => {
                    self.credit = (self.nodes.levels[0].since, tree.spent());
                    self.nodes.levels[0].since = work;
                    (self.seat, self.tops, self.winner) = (None, 0, winner);
                    Err(Halt::Recalled(0))
                }
                None if self.pacing.allowance.is_some() && !tree.has_own_job() => Err(Halt::Stopped(StopReason::Nodes)),
                None => self.go_on_alone(tree, path),
            };
        };
        let fork = route.iter().zip(path).position(|(to, at)| to != at || at.name.is_none());
        match fork {
            Some(level) => {
                self.tops = level + usize::from(route[level].key == path[level].key);
                Err(Halt::Recalled(self.tops - 1))
            }
            None => {
                self.tops = route.len().min(path.len());
                self.nodes.levels[self.tops..]
                    .iter_mut()
                    .for_each(|level| (level.since, level.is_named) = (work, false));
                Ok(())
            }
        }
    }

    /// Leaves the levels that another thread has settled.
    fn go_on_alone(&mut self, tree: &mut Tree, path: &[Stride]) -> Step<()> {
        let path = &path[..self.tops];
        let open = tree.spend(path, 0);
        let Some(stride) = path.get(open) else { return Ok(()) };
        let has_node = tree.has_node(&path[..open], stride.key);
        self.tops = open + usize::from(has_node);
        if has_node && stride.name.is_none() || self.tops == 0 { Ok(()) } else { Err(Halt::Recalled(self.tops - 1)) }
    }

    /// Called now and then. It enters the nodes that have taken long, and leaves a job that is no longer wanted.
    #[inline]
    pub fn confer(&mut self, work: u64) -> Step<()> {
        if work < self.due { Ok(()) } else { self.report(work) }
    }

    #[cold]
    fn report(&mut self, work: u64) -> Step<()> {
        let job_work = self.pacing.job_work.max(self.progress.0 / (self.pacing.capacity as u64 / WORK_BYTES).max(2));
        self.due = work + job_work / 4;
        let levels = &self.nodes.levels;
        let long = self.tops + levels.iter().skip(self.tops).take_while(|it| work - it.since >= job_work).count();
        if self.seat.is_none() && long > 0 {
            let Level { ask, since, .. } = levels[0];
            self.sit(self.pacing.shelf.put(Tree::new(ask.key)), since);
        }
        let path = self.path(self.nodes.levels.len());
        let Some(seat) = &mut self.seat else { return Ok(()) };
        let top = seat.top.clone();
        let tree = &mut *top.lock();
        tree.job_work = job_work;
        seat.report(tree, &path[..self.tops], work);
        if !seat.route.as_ref().is_some_and(|route| tree.holds(route, seat.id)) {
            let since = Vec::from_iter(self.nodes.levels.iter().map(|level| level.since));
            self.take_job(tree, &path, work)?;
            self.nodes.levels.iter_mut().zip(since).for_each(|(level, since)| level.since = since);
        }
        if let Some(seat) = self.seat.as_mut().filter(|seat| seat.route.is_some() && long > self.tops) {
            seat.release(tree);
            let Nodes { levels, tries } = &*self.nodes;
            for (at, level) in levels.iter().enumerate().take(long).skip(self.tops) {
                let mut own = tries[level.first..levels.get(at + 1).map_or(tries.len(), |next| next.first)].to_vec();
                own.last_mut().into_iter().for_each(|(_, since)| *since = work - *since);
                tree.enter(&path[..at], level.ask, level.options, &own);
            }
            tree.take(&path[..long], seat.id);
            (seat.route, self.tops) = (Some(path[..long].to_vec()), long);
        }
        if work >= self.next_review {
            self.next_review = work + job_work.max(work / REVIEWS);
            tree.review(self.pacing.chooses);
            self.progress.1 = tree.left();
        }
        self.progress.0 = tree.spent();
        Ok(())
    }

    /// Ends the last level, which is won by the option with this name, or lost. A search that is stopped gives the `names` of
    /// the options that are left.
    #[inline]
    pub fn close(&mut self, ending: Result<Option<u32>, Option<&[u32]>>, news: News, work: u64) {
        if self.seat.is_some() && self.nodes.levels.len() <= self.tops + 1 {
            self.close_at_top(ending, news, work);
        }
        self.nodes.levels.pop().into_iter().for_each(|level| self.nodes.tries.truncate(level.first));
    }

    #[cold]
    fn close_at_top(&mut self, ending: Result<Option<u32>, Option<&[u32]>>, news: News, work: u64) {
        let level = self.nodes.levels.len() - 1;
        let (mut path, Level { ask, since, .. }) = (self.path(level), self.nodes.levels[level]);
        let is_top = level < std::mem::replace(&mut self.tops, level);
        let Some(seat) =
            self.seat.as_mut().filter(|_| ending.is_ok() || ending.is_err_and(|it| it.is_some()) || level == 0)
        else {
            return;
        };
        let top = seat.top.clone();
        let tree = &mut *top.lock();
        match ending {
            Ok(winner) => {
                path.push(Stride { key: ask.key, name: winner.or(news.failed()) });
                seat.report(tree, &path, work);
                if is_top && winner.is_none() {
                    tree.fail(&path);
                }
                path.pop();
                self.credit = (since, tree.spent_at(&path));
                if is_top && tree.end_node(&path, ask.key, winner) {
                    tree.take(&path, seat.id);
                    seat.route = Some(path);
                }
            }
            Err(names) => names.into_iter().for_each(|names| tree.name(&path, ask.key, names, false)),
        }
        if level == 0 {
            seat.release(tree);
            if let Ok(winner) = ending {
                tree.end = Some(winner);
                self.pacing.shelf.remove(&top);
                self.progress = (0, 0.0);
            }
            self.seat = None;
        }
    }
}

impl Seat {
    fn report(&mut self, tree: &mut Tree, path: &[Stride], work: u64) {
        tree.spend(path, work - std::mem::replace(&mut self.reported, work));
    }

    fn release(&mut self, tree: &mut Tree) {
        self.route.take().into_iter().for_each(|route| tree.release(&route, self.id));
    }
}

/// A thread that unwinds must not keep its job.
impl Drop for Seat {
    fn drop(&mut self) {
        self.route.take().into_iter().for_each(|route| self.top.lock().release(&route, self.id));
    }
}
