//! What a proof's strategies have shown so far, in a table of its own. Whatever that forgets is only written again.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{BoardSlot, Known, Neighbour, Results, Table};
use crate::base::halt::{Halt, Step, StopReason};
use crate::platform::{Lease, Pool, RESERVE};

/// An entry of that table.
#[derive(Clone, Copy)]
pub(crate) struct Fact {
    pub key: u128,
    pub payload: u16,
    /// The bits of the work that it took.
    pub cost: u8,
}

impl Fact {
    fn new(key: u128, payload: u16, work: u64) -> Self {
        Self { key, payload, cost: (work | 1).ilog2() as u8 }
    }

    pub(in crate::engine) fn lost(slot: BoardSlot, work: u64) -> Self {
        Self::new(slot.key, slot.payload(false), work)
    }

    pub(in crate::engine) fn nim(key: u128, known: Known, work: u64) -> impl Iterator<Item = Self> {
        let mut facts = SmallVec::<[_; 1]>::new();
        known.write(key, |key, payload| facts.push(Self::new(key, payload, work)));
        facts.into_iter()
    }
}

pub(crate) struct Written {
    table: Table,
    /// Its reader wants one, and never draws on it.
    idle: Pool,
}

impl Neighbour for Written {
    fn headroom(&self) -> usize {
        RESERVE
    }
}

impl Written {
    /// It may take a third of the cache's cap.
    pub(in crate::engine) fn new(pool: &Arc<Pool>) -> Step<Self> {
        let table = Table::new(pool.capacity() / 3).ok_or(Halt::Stopped(StopReason::Memory))?;
        Ok(Self { table, idle: Pool::default() })
    }

    pub(in crate::engine) fn results(&self) -> Results<'_> {
        Results::new(&self.table, true, false, &self.idle, self)
    }

    pub fn keep(&self, Fact { key, payload, cost }: Fact) {
        self.table.grow(
            self.table.place(key).store(payload, 1 << (cost % 64), |_| true).into(),
            self.headroom(),
            false,
        );
    }

    /// Has the search's own table make room for this one.
    pub fn cover(&self, lease: &mut Lease) -> Step<()> {
        lease.require(self.table.bytes())
    }
}
