//! What the threads of one solver share besides their top: the count of nodes, and the end of the search.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::engine::answer::{Halt, Step, StopReason};

pub(in crate::engine) struct Team {
    is_over: AtomicBool,
    nodes: AtomicU64,
    pub(super) threads: usize,
    /// Whether they are more than the cores, and so hand theirs on at each look at the limits.
    takes_turns: bool,
}

/// One thread's share in a team.
pub(super) struct Member {
    pub team: Arc<Team>,
    /// The nodes of this thread that the team's count includes.
    pub reported: u64,
}

impl Team {
    /// A team that takes over a search of so many `nodes`.
    pub fn new(threads: usize, takes_turns: bool, nodes: u64) -> Self {
        Self { is_over: false.into(), nodes: nodes.into(), threads, takes_turns }
    }

    /// Calls all its threads off.
    pub fn dismiss(&self) {
        self.is_over.store(true, Relaxed);
    }
}

impl Member {
    /// Adds this thread's `own` nodes to the team's, and returns those. Stops if the team's search is over.
    pub fn report(&mut self, own: u64, limit: u64) -> Step<u64> {
        if self.team.takes_turns {
            std::thread::yield_now();
        }
        if self.team.is_over.load(Relaxed) {
            return Err(Halt::Recalled(usize::MAX));
        }
        let new = own - std::mem::replace(&mut self.reported, own);
        let nodes = self.team.nodes.fetch_add(new, Relaxed) + new;
        if nodes >= limit { Err(Halt::Stopped(StopReason::Nodes)) } else { Ok(nodes) }
    }
}
