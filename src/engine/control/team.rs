//! Several threads on one search.
//!
//! Every thread searches the whole question, and they meet in the table. A thread marks the nodes that
//! keep it long. Another that comes to a marked node goes on to its siblings first, unless the node
//! is an eldest child, which most often decides its parent alone: that one it joins (as in ABDADA).
//! A thread leaves a node as soon as the table shows that another has settled it. There is no lock.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::engine::answer::{Halt, Step, StopReason};
use crate::engine::table::{Results, Slot};

const MARKS_PER_THREAD: usize = 1024;

pub(in crate::engine) struct Team {
    /// A node's signature, with its lowest bit set if the node may be put off.
    marks: Box<[AtomicU64]>,
    is_over: AtomicBool,
    nodes: AtomicU64,
}

/// What a node asks.
#[derive(Clone, Copy)]
pub(crate) enum Goal {
    Wins(Slot),
    /// Whether the part with this key has this nim value, or which it has.
    Nim(u128, Option<u32>),
}

/// A node's place among its siblings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Turn {
    /// No sibling has been searched yet.
    Eldest,
    /// An elder sibling failed to decide the parent.
    Younger,
    /// It was put off once, and now there is nothing else to do.
    Last,
}

impl Turn {
    /// The turn of the child at this place in a list of `count`, after which come those put off.
    #[inline]
    pub fn at(at: usize, count: usize) -> Self {
        match at {
            0 => Self::Eldest,
            _ if at < count => Self::Younger,
            _ => Self::Last,
        }
    }
}

/// One thread's share in a team.
pub(super) struct Member<'a> {
    team: Arc<Team>,
    results: Results<'a>,
    /// The nodes being searched, from the top.
    path: Vec<(Goal, Turn)>,
    /// How many of them are marked.
    marked: usize,
    /// The nodes of this thread that the team's count includes.
    reported: u64,
}

impl Goal {
    fn signature(self) -> u64 {
        let (key, detail) = match self {
            Self::Wins(slot) => (slot.key, slot.level().into()),
            Self::Nim(key, value) => (key, value.unwrap_or(u32::MAX)),
        };
        ((key >> 64) as u64).wrapping_add(detail.into()) << 1
    }
}

impl Team {
    /// A team that takes over a search of so many `nodes`.
    pub fn new(threads: usize, nodes: u64) -> Self {
        let marks = (0..(threads * MARKS_PER_THREAD).next_power_of_two()).map(|_| AtomicU64::new(0)).collect();
        Self { marks, is_over: false.into(), nodes: nodes.into() }
    }

    /// Calls all its threads off.
    pub fn dismiss(&self) {
        self.is_over.store(true, Relaxed);
    }

    fn mark(&self, question: Goal) -> &AtomicU64 {
        &self.marks[(question.signature() >> 1) as usize & (self.marks.len() - 1)]
    }
}

impl<'a> Member<'a> {
    pub fn new(team: &Arc<Team>, results: Results<'a>, reported: u64) -> Self {
        Self { team: team.clone(), results, path: Vec::new(), marked: 0, reported }
    }

    /// Whether to put a node off, because another thread is at work on it.
    #[inline]
    pub fn is_taken(&self, question: Goal, turn: Turn) -> bool {
        let mark = self.team.mark(question).load(Relaxed);
        turn != Turn::Last && mark & !1 == question.signature() && (mark & 1 == 1 || turn == Turn::Younger)
    }

    #[inline]
    pub fn enter(&mut self, question: Goal, turn: Turn) {
        self.path.push((question, turn));
    }

    /// Leaves the last node that was entered, and returns its level.
    #[inline]
    pub fn leave(&mut self) -> usize {
        if let Some((question, _)) = self.path.pop()
            && self.marked > self.path.len()
        {
            self.marked = self.path.len();
            self.team.mark(question).store(0, Relaxed);
        }
        self.path.len()
    }

    /// Adds this thread's `own` nodes to the team's, and returns those. Stops if the team's search is over.
    pub fn report(&mut self, own: u64, limit: u64) -> Step<u64> {
        if self.team.is_over.load(Relaxed) {
            return Err(Halt::Overtaken(usize::MAX));
        }
        let new = own - std::mem::replace(&mut self.reported, own);
        let nodes = self.team.nodes.fetch_add(new, Relaxed) + new;
        if nodes >= limit { Err(Halt::Stopped(StopReason::Nodes)) } else { Ok(nodes) }
    }

    /// Marks this thread's nodes, and leaves the highest one that another thread has settled.
    pub fn confer(&mut self) -> Step<()> {
        for &(question, turn) in &self.path[self.marked..] {
            self.team.mark(question).store(question.signature() | u64::from(turn != Turn::Eldest), Relaxed);
        }
        self.marked = self.path.len();
        let is_settled = |&(question, _): &(Goal, Turn)| match question {
            Goal::Wins(slot) => self.results.wins(slot).is_some(),
            Goal::Nim(key, wanted) => self.results.nim(key).is_some_and(|known| known.settles(wanted)),
        };
        // Work is shared near the top, so a very long line is not checked to its end.
        self.path.iter().take(64).position(is_settled).map_or(Ok(()), |level| Err(Halt::Overtaken(level)))
    }
}
