//! The flags for databases and table files, which are all saved caches.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use parking_lot::Mutex;
use sumsolve::notation::{DatabaseConfig, Family};
use sumsolve::{Answer, Cache, DatabaseInfo, StopReason, Sum};

use crate::failure::Failure;
use crate::runner::Runner;
use crate::signals::Signals;
use crate::text::{complain, printable, warn};

/// How often the saving thread looks at the clock and the signals.
const WATCH_INTERVAL: Duration = Duration::from_millis(20);

#[derive(clap::Args)]
#[command(next_help_heading = "Databases")]
pub struct DatabaseArgs {
    /// Learn the boards that CONFIG names, such as "[domineering] max_dims = 4,4;", and save them
    #[arg(long, num_args = 2, value_names = ["FILE", "CONFIG"], conflicts_with = "db_file_load")]
    db_file_create: Vec<String>,
    /// Start from a saved database
    #[arg(long, value_name = "FILE")]
    db_file_load: Option<PathBuf>,
    /// Ignore the two flags above
    #[arg(long)]
    no_use_db: bool,
    /// Describe each file that is loaded or created
    #[arg(long)]
    print_db_info: bool,
    /// Resume from FILE if it exists, and save to it regularly, on Ctrl-C and at the end
    #[arg(long, value_name = "FILE", conflicts_with = "clear_tt")]
    checkpoint: Option<PathBuf>,
    /// The time between two checkpoints
    #[arg(long, value_name = "SECONDS", default_value = "600")]
    checkpoint_interval: u64,
    /// Load a saved cache at the start
    #[arg(long, value_name = "FILE")]
    tt_sumgame_load: Option<PathBuf>,
    /// Save the cache at the end, also after Ctrl-C
    #[arg(long, value_name = "FILE")]
    tt_sumgame_save: Option<PathBuf>,
    /// As --tt-sumgame-load: one cache holds both kinds of game
    #[arg(long, value_name = "FILE")]
    tt_imp_sumgame_load: Option<PathBuf>,
    /// As --tt-sumgame-save
    #[arg(long, value_name = "FILE")]
    tt_imp_sumgame_save: Option<PathBuf>,
}

/// Saves the cache to the files that the flags name: on time, on a signal and at the end.
pub struct Saver {
    cache: Cache,
    /// Locked while saving, and emptied by the last save.
    paths: Mutex<Vec<PathBuf>>,
}

impl DatabaseArgs {
    /// Whether these flags are a job in themselves, so that no input is needed.
    pub fn is_a_job(&self) -> bool {
        !self.db_file_create.is_empty() || self.db_file_load.is_some() || self.print_db_info
    }

    /// The database that is loaded or created.
    pub fn file(&self) -> Option<&Path> {
        let created = self.db_file_create.iter().nth_back(1).map(Path::new);
        self.db_file_load.as_deref().or(created).filter(|_| !self.no_use_db)
    }

    /// Loads and creates what the flags ask for. The lines about it go to `out`.
    pub fn prepare(&self, runner: &mut Runner, out: &mut impl Write) -> Result<Arc<Saver>, Failure> {
        let created = match &self.db_file_create[..] {
            [.., path, text] if !self.no_use_db => Some((Path::new(path), text, parse_config(text)?)),
            _ => None,
        };
        let saved = [&self.checkpoint, &self.tt_sumgame_save, &self.tt_imp_sumgame_save];
        let saved = Vec::from_iter(saved.into_iter().flatten().cloned());
        saved
            .iter()
            .map(PathBuf::as_path)
            .chain(created.as_ref().map(|created| created.0))
            .try_for_each(check_folder)?;

        let (cache, database) = (runner.cache().clone(), self.db_file_load.as_ref().filter(|_| !self.no_use_db));
        let resumed = self.checkpoint.as_ref().filter(|path| path.exists());
        let mut loaded =
            Vec::from_iter([database, self.tt_sumgame_load.as_ref(), self.tt_imp_sumgame_load.as_ref(), resumed]);
        loaded.dedup();
        for path in loaded.iter().flatten() {
            self.report("loaded", path, &cache.load(path)?, out)?;
        }
        if self.print_db_info && created.is_none() && loaded == [None] {
            writeln!(out, "No database is loaded")?;
        }

        let saver = Arc::new(Saver { cache: cache.clone(), paths: saved.into() });
        let checkpoint = self.checkpoint.clone().map(|path| (path, Duration::from_secs(self.checkpoint_interval)));
        saver.clone().watch(runner.signals().clone(), checkpoint);
        if let Some((path, text, config)) = created {
            let mut is_whole = true;
            for family in &config.families {
                is_whole = is_whole && learn(family, runner)?;
            }
            if is_whole {
                cache.save(path, text)?;
                // Loading it back proves the file, and makes its games outlast --clear-tt.
                cache.clear();
                self.report("saved", path, &cache.load(path)?, out)?;
            } else {
                warn("interrupted, so the database is not saved");
            }
            let _ = runner.carry_on();
        }
        out.flush()?;
        Ok(saver)
    }

    fn report(&self, verb: &str, path: &Path, info: &DatabaseInfo, out: &mut impl Write) -> Result<(), Failure> {
        writeln!(out, "Database file {verb}: \"{}\"", printable(&path.to_string_lossy()))?;
        if self.print_db_info {
            writeln!(out, "\tFormat version: {}\n\tDescription: {}", info.version, printable(&info.description))?;
            writeln!(out, "\tBytes: {}\n\tDistinct games: {}", info.bytes, info.games)?;
            writeln!(out, "\tLinks to them: {}\n\tSearch results: {}", info.links, info.results)?;
        }
        Ok(())
    }
}

fn parse_config(text: &str) -> Result<DatabaseConfig, Failure> {
    text.parse().map_err(|error: sumsolve::Error| {
        let before = &text[..error.offset().unwrap_or(0)];
        let (line, column) = (before.split('\n').count(), before.chars().rev().take_while(|&c| c != '\n').count() + 1);
        Failure::Within(format!("the database's configuration, line {line}, column {column}"), Box::new(error.into()))
    })
}

/// A mistyped folder is better found before a long run than after it.
fn check_folder(path: &Path) -> Result<(), Failure> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    folder.read_dir().map(drop).map_err(Failure::file(folder))
}

/// Learns a family with a progress bar. Returns false if a signal ended that.
fn learn(family: &Family, runner: &mut Runner) -> Result<bool, Failure> {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {human_pos}/{human_len}, {eta} left");
    let bar =
        ProgressBar::new(family.count()).with_message(family.name().to_owned()).with_finish(ProgressFinish::AndClear);
    bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    runner.without_limits(|solver| {
        for sum in bar.wrap_iter(family.positions()).flatten().map(Sum::from) {
            match if family.outcomes_only() { solver.outcome(&sum)?.map(drop) } else { solver.learn(&sum)? } {
                Answer::Solved(()) => {}
                Answer::Stopped(StopReason::Memory) => {
                    return Err(Failure::Usage(
                        "the database does not fit the memory cap; raise it with --memory".to_owned(),
                    ));
                }
                Answer::Stopped(_) => return Ok(false),
            }
        }
        Ok(true)
    })
}

impl Saver {
    /// Saves every file, for the last time.
    pub fn finish(&self) -> Result<(), Failure> {
        self.paths.lock().drain(..).try_for_each(|path| self.save(&path))
    }

    fn save(&self, path: &Path) -> Result<(), Failure> {
        Ok(self.cache.save(path, "the cache of a run")?)
    }

    /// Starts the thread that writes checkpoints, and that saves and exits on a signal which finds
    /// the program waiting for input.
    fn watch(self: Arc<Self>, signals: Signals, checkpoint: Option<(PathBuf, Duration)>) {
        if self.paths.lock().is_empty() {
            return;
        }
        signals.never_exit();
        std::thread::spawn(move || {
            let mut last = Instant::now();
            while !signals.came_while_idle() {
                std::thread::sleep(WATCH_INTERVAL);
                if let Some((path, _)) = checkpoint.as_ref().filter(|(_, interval)| last.elapsed() >= *interval) {
                    let paths = self.paths.lock();
                    // A checkpoint that fails leaves the last one whole, and is no reason to lose the run.
                    paths.contains(path).then(|| self.save(path).map_err(|failure| complain(&failure.to_string())));
                    last = Instant::now();
                }
            }
            let saved = self.finish().map_err(|failure| complain(&failure.to_string()));
            std::process::exit(saved.map_or(2, |()| signals.exit_status()));
        });
    }
}
