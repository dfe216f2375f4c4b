//! Moves a cache's contents to and from their stored form.

use std::sync::Arc;

use super::{Cache, Contents};
use crate::engine::table::Table;
use crate::engine::terms::{Archive, Fingerprints, Records};
use crate::engine::top::Shelf;
use crate::error::{Error, ErrorKind, Result};
use crate::platform::{Pool, ensure_memory};
use crate::rules::Lore;

/// Listing, joining or indexing records takes at most this many times the bytes of their archive.
const WORKING_FACTOR: usize = 5;

/// One generation of a cache, on its way to a file.
pub(crate) struct Export(Arc<Contents>);

impl Export {
    pub fn table(&self) -> &Table {
        &self.0.table
    }

    /// All that has been learned.
    pub fn records(&self) -> Result<Records> {
        ensure_memory(self.0.archive_bytes.saturating_mul(WORKING_FACTOR).saturating_add(2 * self.0.store.bytes()))?;
        Ok(self.0.store.records())
    }

    /// The same, joined with the consistent records of a file.
    pub fn records_with(&self, saved: Records) -> Result<Records> {
        let mut records = self.records()?;
        if !records.keys.is_empty() {
            ensure_memory((records.bytes() + saved.bytes()).saturating_mul(WORKING_FACTOR))?;
        }
        records.merge(saved);
        Ok(records)
    }

    /// The fingerprints of users' rulesets, joined with a file's. Take them last, so that they cover all that was taken.
    pub fn fingerprints_with(&self, mut saved: Fingerprints) -> Result<Fingerprints> {
        ensure_memory(self.0.rulebook.bytes())?;
        self.0.rulebook.vet(&saved)?;
        saved.join(self.0.rulebook.fingerprints());
        Ok(saved)
    }
}

impl Cache {
    pub(crate) fn shelf(&self) -> &Shelf {
        &self.0.shelf
    }

    pub(crate) fn lore(&self) -> (&Lore, &Arc<Pool>) {
        (&self.0.lore, &self.0.pool)
    }

    /// Makes room in a store that is nearly full, without losing what it has learned.
    pub(crate) fn compact(&self) -> Result<()> {
        let is_crowded = self.0.contents.read().as_ref().is_some_and(|contents| contents.store.is_crowded());
        if is_crowded { self.rebuild(Export::records, |_| Ok(Fingerprints::default())) } else { Ok(()) }
    }

    /// All that the cache holds.
    pub(crate) fn export(&self) -> Result<Export> {
        let empty = || Some(self.generation(Arc::default(), 0, self.new_table(0)?.into(), Arc::default()));
        let current = self.0.contents.read().clone();
        current.or_else(empty).map(Export).ok_or_else(Error::out_of_memory)
    }

    /// Adds the consistent records of a file, and the results that `fill` puts in an empty table.
    /// `fill` gives the file's fingerprints. If this fails, it changes nothing.
    pub(crate) fn import(&self, saved: Records, fill: impl FnOnce(&Table) -> Result<Fingerprints>) -> Result<()> {
        self.rebuild(|old| old.records_with(saved), fill)
    }

    /// Starts a generation whose archive holds `records`.
    fn rebuild(
        &self,
        records: impl FnOnce(&Export) -> Result<Records>,
        fill: impl FnOnce(&Table) -> Result<Fingerprints>,
    ) -> Result<()> {
        let _importing = self.0.importing.lock();
        let old = self.export()?;
        let records = records(&old)?;
        let bytes = records.bytes();
        if bytes > self.0.capacity {
            let message = format!("its games need {} MiB, which is more than the cache's cap", bytes.div_ceil(1 << 20));
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        ensure_memory(bytes.saturating_mul(2))?;
        let archive =
            Archive::new(records).ok_or_else(|| Error::new(ErrorKind::Database, "a game in it is too complex"))?;
        let table = self.new_table(bytes).ok_or_else(Error::out_of_memory)?;
        let fingerprints = fill(&table)?;
        if !old.table().is_empty() {
            table.absorb(old.table().buckets().map(Ok::<_, Error>))?;
        }
        old.0.rulebook.admit(fingerprints)?;
        *self.0.contents.write() = Some(self.generation(archive.into(), bytes, table.into(), old.0.rulebook.clone()));
        Ok(())
    }
}
