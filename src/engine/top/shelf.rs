//! The tops of a cache's unfinished searches.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use parking_lot::Mutex;

use super::tree::Tree;

/// The oldest is forgotten to make room for another.
pub(crate) const MOST_TOPS: usize = 16;

pub(crate) type Top = Arc<Mutex<Tree>>;

/// All who search the same first node meet at its top: the threads of one solver, other solvers, and a later question.
#[derive(Default)]
pub(crate) struct Shelf {
    tops: Mutex<Vec<(u64, Top)>>,
    /// So that a short question takes no lock.
    has_any: AtomicBool,
}

impl Shelf {
    #[inline]
    pub(in crate::engine) fn find(&self, key: u64) -> Option<Top> {
        let tops = self.has_any.load(Relaxed).then(|| self.tops.lock())?;
        tops.iter().find(|(own, _)| *own == key).map(|(_, top)| top.clone())
    }

    /// Adds a tree, unless there is one with its key. Returns the one that is there then.
    pub(crate) fn put(&self, tree: Tree) -> Top {
        let mut tops = self.tops.lock();
        if let Some((_, top)) = tops.iter().find(|(key, _)| *key == tree.key) {
            return top.clone();
        } else if tops.len() == MOST_TOPS {
            tops.remove(0);
        }
        self.has_any.store(true, Relaxed);
        tops.push((tree.key, Arc::new(tree.into())));
        tops[tops.len() - 1].1.clone()
    }

    pub(in crate::engine) fn remove(&self, top: &Top) {
        let mut tops = self.tops.lock();
        tops.retain(|(_, own)| !Arc::ptr_eq(own, top));
        self.has_any.store(!tops.is_empty(), Relaxed);
    }

    /// Removes the tree with this key.
    pub(crate) fn take(&self, key: u64) -> Option<Tree> {
        self.find(key).inspect(|top| self.remove(top)).map(|top| top.lock().clone())
    }

    pub(in crate::engine) fn clear(&self) {
        self.tops.lock().clear();
        self.has_any.store(false, Relaxed);
    }

    /// Copies of all, the oldest first.
    pub(crate) fn trees(&self) -> Vec<Tree> {
        let tops = self.tops.lock().clone();
        tops.iter().map(|(_, top)| top.lock().clone()).collect()
    }
}
