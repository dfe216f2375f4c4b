//! Shows a long search at work: one line on a terminal, or a line now and then in a log.

use std::io::{IsTerminal, Write, stderr};
use std::time::Duration;

use indicatif::{HumanBytes, HumanCount, HumanDuration, ProgressBar, ProgressFinish};
use sumsolve::{Cache, Statistics};

/// Shorter searches show nothing.
const QUIET: Duration = Duration::from_millis(500);
const REFRESH: Duration = Duration::from_millis(100);

/// A log gets its first line after this long. The gaps then double, up to a minute.
const LOG_QUIET: Duration = Duration::from_secs(10);
const LOG_REFRESH: Duration = Duration::from_secs(60);

/// Writes to stderr. On a terminal it erases itself when dropped.
pub struct Progress {
    cache: Cache,
    spinner: Option<ProgressBar>,
    due: Duration,
}

impl Progress {
    pub fn new(cache: &Cache) -> Self {
        Progress { cache: cache.clone(), spinner: None, due: QUIET }
    }

    pub fn update(&mut self, statistics: &Statistics) {
        if statistics.elapsed < self.due {
            return;
        }
        let is_log = !stderr().is_terminal();
        if is_log && statistics.elapsed < LOG_QUIET {
            self.due = LOG_QUIET;
            return;
        }
        self.due = statistics.elapsed + if is_log { statistics.elapsed.min(LOG_REFRESH) } else { REFRESH };
        let done = match statistics.proof_bytes {
            0 => statistics
                .time_left()
                .map_or("proved".into(), |left| format!("proved, about {} left", HumanDuration(left))),
            bytes => format!("of the proof written in {}", HumanBytes(bytes)),
        };
        let line = format!(
            "{:.1} s, {:.2}% {done}, {} nodes, {} terms learned, {} in use",
            statistics.elapsed.as_secs_f64(),
            statistics.proved_millionths as f64 / 1e4,
            HumanCount(statistics.nodes),
            HumanCount(statistics.terms_learned),
            HumanBytes(self.cache.memory_used() as u64),
        );
        if is_log {
            // A log that cannot be written is no reason to give up a long search.
            let _ = writeln!(stderr(), "sumsolve: {line}");
            return;
        }
        let spinner =
            self.spinner.get_or_insert_with(|| ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear));
        spinner.set_message(line);
        spinner.tick();
    }
}
