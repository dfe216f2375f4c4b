//! Database files: a saved cache. `docs/databases.md` gives the format.

mod frame;
mod games;
mod results;
mod rulesets;
mod searches;

use std::fs::File;
use std::path::Path;

use frame::{Body, Out, write_text};
use games::{read_records, write_records};
use results::{merge_results, read_results, write_results};
use rulesets::{read_fingerprints, write_fingerprints};
use searches::{read_searches, write_searches};

use crate::engine::{Cache, Fingerprints, Records};
use crate::error::{Error, Result};
use crate::platform::{Draft, FileKind};

const DATABASE: FileKind = FileKind { name: "database", magic: &frame::MAGIC, waits: true };

/// What a database file holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DatabaseInfo {
    /// The version of its format.
    pub version: u32,
    /// The text that it was saved with.
    pub description: String,
    /// Its length.
    pub bytes: u64,
    /// The distinct games that were learned.
    pub games: u64,
    /// The positions, forms and pairs that lead to those games.
    pub links: u64,
    /// The results of searches.
    pub results: u64,
    /// The values of Domineering's tiles.
    pub tiles: u64,
}

impl Cache {
    /// Saves all that the cache holds, with a `description` for people to read.
    ///
    /// The file is replaced in one step, so a failure or a kill leaves an old one whole. Solvers may
    /// go on using the cache meanwhile. A symbolic link is followed, and an old file's mode is kept.
    ///
    /// ```
    /// use sumsolve::{Cache, Game, Player, Solver};
    ///
    /// let (folder, sum) = (tempfile::tempdir()?, Game::parse("nogo_1xn", ".^14")?.into());
    /// let mut solver = Solver::new();
    /// let answer = solver.solve(&sum, Player::Left)?;
    /// solver.cache().save(folder.path().join("nogo.db"), "short strips")?;
    ///
    /// let mut later = Solver::new();
    /// assert_eq!(later.cache().load(folder.path().join("nogo.db"))?.description, "short strips");
    /// assert_eq!(later.solve(&sum, Player::Left)?, answer);
    /// assert_eq!(later.statistics().nodes, 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`ErrorKind::Io`](crate::ErrorKind::Io), with the system's reason. Only a database or an empty file is
    /// replaced, and neither if it is read-only.
    pub fn save(&self, path: impl AsRef<Path>, description: &str) -> Result<()> {
        replace(path.as_ref(), |out, _| self.write_fields(out, description))
    }

    /// Adds all that the cache holds to a database, which need not exist. The cache is not changed.
    ///
    /// Unlike [`Cache::save`], this keeps what the file holds, even if the cache is too small for that.
    /// Threads and processes that share the file take turns.
    ///
    /// ```
    /// use sumsolve::{Game, Player, Solver};
    ///
    /// let folder = tempfile::tempdir()?;
    /// let sums = [Game::parse("nogo_1xn", ".^14")?.into(), Game::parse("clobber_1xn", "(XO)^12")?.into()];
    /// for sum in &sums {
    ///     let mut solver = Solver::new();
    ///     solver.solve(sum, Player::Left)?;
    ///     solver.cache().checkpoint(folder.path().join("both.db"), "")?;
    /// }
    ///
    /// let mut later = Solver::new();
    /// later.cache().load(folder.path().join("both.db"))?;
    /// for sum in &sums {
    ///     later.solve(sum, Player::Left)?;
    ///     assert_eq!(later.statistics().nodes, 1);
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Cache::save`], and [`ErrorKind::Database`](crate::ErrorKind::Database) if [`Cache::load`] would
    /// give that for the file. The file is then unchanged.
    pub fn checkpoint(&self, path: impl AsRef<Path>, description: &str) -> Result<()> {
        replace(path.as_ref(), |out, old| match old {
            Some(old) => frame::read(old, |body| self.merge_fields(out, body, description)),
            None => self.write_fields(out, description),
        })
    }

    /// Finds out whether a save to `path` would be refused, before there is work to lose. It leaves no file.
    ///
    /// ```
    /// use sumsolve::Cache;
    ///
    /// let folder = tempfile::tempdir()?;
    /// assert!(Cache::check_destination(folder.path().join("new.db")).is_ok());
    /// assert!(Cache::check_destination(folder.path().join("missing/new.db")).is_err());
    /// # Ok::<(), std::io::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Cache::save`].
    pub fn check_destination(path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        Draft::begin(path, &DATABASE).map(drop).map_err(|error| failure("write", path, &error.into()))
    }

    /// Adds a saved cache to this one. A search that is running goes on without it.
    ///
    /// Results of searches that do not fit the cap are dropped, the cheapest first.
    ///
    /// # Errors
    /// [`ErrorKind::Io`](crate::ErrorKind::Io) if the file cannot be read,
    /// [`ErrorKind::Database`](crate::ErrorKind::Database) if it is empty, cut short, altered, of a newer version or
    /// saved with other rules under the name of a user's ruleset that the cache has met,
    /// and [`ErrorKind::TooLarge`](crate::ErrorKind::TooLarge) if its games alone exceed the cap, or the system
    /// has no memory for it. The cache is then unchanged.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<DatabaseInfo> {
        let path = path.as_ref();
        let load = || frame::read(File::open(path)?, |body| self.read_fields(body));
        load().map_err(|error| failure("load", path, &error))
    }

    fn write_fields(&self, out: &mut Out, description: &str) -> Result<()> {
        let export = self.export()?;
        write_text(out, description)?;
        write_records(out, &export.records()?)?;
        write_results(out, export.table())?;
        write_fingerprints(out, &export.fingerprints_with(Fingerprints::default())?)?;
        write_searches(out, self, None)
    }

    fn merge_fields(&self, out: &mut Out, old: &mut Body, description: &str) -> Result<()> {
        let export = self.export()?;
        old.text()?;
        write_text(out, description)?;
        let mut records = read_records(old)?;
        let keeps_results = repair(old.version, &mut records);
        write_records(out, &export.records_with(records)?)?;
        match keeps_results {
            true => merge_results(out, old, export.table(), self.capacity().max(Self::DEFAULT_CAPACITY) as u64)?,
            false => write_results(out, export.table())?,
        }
        write_fingerprints(out, &export.fingerprints_with(read_fingerprints(old)?)?)?;
        write_searches(out, self, Some(old))
    }

    fn read_fields(&self, body: &mut Body) -> Result<DatabaseInfo> {
        let (version, bytes, description, mut records) = (body.version, body.bytes, body.text()?, read_records(body)?);
        let keeps_results = repair(version, &mut records);
        let (games, links, mut results) = (records.terms.len() as u64, records.keys.len() as u64, 0);
        let mut searches = None;
        self.import(records, |table| {
            results = if keeps_results { read_results(body, table)? } else { 0 };
            let fingerprints = read_fingerprints(body)?;
            searches = read_searches(body, self)?;
            Ok(fingerprints)
        })?;
        let tiles = searches.as_ref().map_or(0, |(tiles, _)| *tiles);
        searches.into_iter().for_each(|(_, add)| add());
        Ok(DatabaseInfo { version, description, bytes, games, links, results, tiles })
    }
}

/// Mends what a file of this `version` may hold wrongly, and says whether its results may be kept.
fn repair(version: u32, records: &mut Records) -> bool {
    version > 1 || records.repair()
}

/// Puts a database at `path`. `fields` writes its fields, and is given the database that is there now.
fn replace(path: &Path, fields: impl FnOnce(&mut Out, Option<File>) -> Result<()>) -> Result<()> {
    let replace = || {
        let (draft, old) = Draft::begin(path, &DATABASE)?;
        frame::write(&draft.file, |out| fields(out, old))?;
        Ok(draft.commit()?)
    };
    replace().map_err(|error| failure("write", path, &error))
}

fn failure(verb: &str, path: &Path, error: &Error) -> Error {
    Error::new(error.kind(), format!("cannot {verb} {path:?}: {}", error.message()))
}
