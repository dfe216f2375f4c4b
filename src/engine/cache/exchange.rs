//! Passes costly results between the caches of several processes.

use super::Cache;
use crate::engine::table::Stray;
use crate::error::{Error, Result};

impl Cache {
    /// Adds results that another cache has proved.
    pub(crate) fn take_results(&self, results: impl ExactSizeIterator<Item = Stray>) -> Result<()> {
        let contents = self.contents().ok_or_else(Error::out_of_memory)?;
        if contents.pool.admits_table(contents.table.bytes()) {
            contents.table.expect(results.len());
        }
        results.for_each(|stray| contents.table.put(stray));
        Ok(())
    }

    /// Gives the results that have been noted, and from now on notes those that take at least so much `work`.
    pub(crate) fn note_results(&self, work: u64) -> Vec<Stray> {
        self.contents().map(|contents| contents.table.journal.renew(work)).unwrap_or_default()
    }

    /// At most so many results, the costliest.
    pub(crate) fn costliest_results(&self, most: usize) -> Vec<Stray> {
        self.contents().map(|contents| contents.table.costliest(most)).unwrap_or_default()
    }

    /// Whether the keys of its results mean the same in a cache that has loaded no file. They may not if a game is given by
    /// functions, or a file is in doubt.
    pub(crate) fn has_plain_keys(&self) -> bool {
        self.contents().is_none_or(|contents| !contents.rulebook.has_users() && !contents.rulebook.is_doubtful())
    }

    pub(crate) fn has_users_rules(&self) -> bool {
        self.contents().is_some_and(|contents| contents.rulebook.has_users())
    }
}
