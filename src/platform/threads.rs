//! Threads that the system may refuse.

use std::process;
use std::thread::{self, JoinHandle};

use once_cell::sync::Lazy;

/// A browser's module has none, and so needs no code for them.
pub(crate) const HAS_THREADS: bool = cfg!(not(target_os = "unknown"));

fn builder() -> thread::Builder {
    thread::Builder::new().name("sumsolve".into())
}

/// How many threads can run at once.
pub(crate) fn cores() -> usize {
    static CORES: Lazy<usize> = Lazy::new(|| thread::available_parallelism().map_or(1, usize::from));
    *CORES
}

/// Runs `own` beside a thread for each of the `helpers`, and waits for all. A helper that the system refuses is left out.
pub(crate) fn with_helpers(helpers: impl Iterator<Item = impl FnOnce() + Send>, own: impl FnOnce()) {
    thread::scope(|scope| {
        helpers.for_each(|help| drop(builder().spawn_scoped(scope, Box::new(help) as Box<dyn FnOnce() + Send>)));
        own();
    });
}

/// Work on another thread. Dropping it waits for that, so nothing of ours runs when the host unloads the library.
#[derive(Default)]
pub(crate) struct Background(Option<Started>);

struct Started {
    thread: JoinHandle<()>,
    process: u32,
}

impl Started {
    /// The child of a fork has the handles of its parent's threads, but not the threads.
    fn is_here(&self) -> bool {
        self.process == process::id()
    }
}

impl Background {
    /// If the system refuses a thread, the task is dropped.
    pub fn start(task: impl FnOnce() + Send + 'static) -> Self {
        // Boxed, so that all tasks share the code that spawns one.
        let spawn = || builder().spawn(Box::new(task) as Box<dyn FnOnce() + Send>).ok();
        Self(HAS_THREADS.then(spawn).flatten().map(|thread| Started { thread, process: process::id() }))
    }

    pub fn is_running(&self) -> bool {
        self.0.as_ref().is_some_and(|started| started.is_here() && !started.thread.is_finished())
    }

    /// Whether a fork has cut the task off, with whatever locks it held.
    pub fn is_lost(&self) -> bool {
        self.0.as_ref().is_some_and(|started| !started.is_here() && !started.thread.is_finished())
    }

    /// Drops a value on the other thread, or here if there is none.
    pub fn discard(&mut self, value: impl Send + 'static) {
        *self = Self::start(move || drop(value));
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        match self.0.take() {
            Some(started) if started.is_here() => drop(started.thread.join()),
            elsewhere => std::mem::forget(elsewhere),
        }
    }
}
