//! Lends the table and the limits to a search outside the engine, such as a ruleset's own.

use crate::engine::answer::Step;
use crate::engine::context::Context;
use crate::engine::control::Metered;
use crate::engine::table::Slot;
use crate::rules::Notebook;
use crate::value::Exact;

/// Runs a search that gives `None` if it is stopped.
pub(crate) fn lend<T>(cx: &mut Context, search: impl FnOnce(&mut dyn Notebook) -> Option<T>) -> Step<T> {
    cx.descend(|cx| {
        let mut lent = LentTable { cx, status: Ok(()), key: 0 };
        let found = search(&mut lent);
        lent.status.map(|()| found.expect("a search ends early only when it is stopped"))
    })
}

impl Context<'_> {
    /// What a search outside the engine has kept in the table, under a hash of its own.
    pub fn recall(&mut self, key: u128) -> Option<bool> {
        self.by_table(Slot::new(key, &Exact::ZERO))
    }

    /// Keeps a proved answer, whose search began when the work was `since`.
    pub fn keep(&mut self, key: u128, holds: bool, since: u64) {
        self.record(Slot::new(key, &Exact::ZERO), holds, since);
    }
}

struct LentTable<'w, 'a> {
    cx: &'w mut Context<'a>,
    status: Step<()>,
    /// The last that was looked up, which tells the nodes apart.
    key: u128,
}

impl Notebook for LentTable<'_, '_> {
    fn visit(&mut self, work: usize) -> Option<u64> {
        self.status = self.cx.meter.count_node(|| self.key).and_then(|()| self.cx.tick(work));
        self.status.is_ok().then_some(self.cx.meter.work())
    }

    fn look_up(&mut self, key: u128) -> Option<bool> {
        self.key = key;
        self.cx.recall(key)
    }

    fn record(&mut self, key: u128, holds: bool, since: u64) {
        self.cx.keep(key, holds, since);
    }
}
