//! Takes the cases of some inputs through the solver, one at a time or side by side, and reports them in order.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;

use parking_lot::Mutex;
use sumsolve::Sum;
use sumsolve::notation::{Block, Case};

use crate::args::Args;
use crate::failure::Failure;
use crate::input::{Input, blame};
use crate::runner::{Run, Runner};

/// How far the others may run ahead of a slow case, for each job.
const CASES_AHEAD: usize = 64;

/// One case, with all that it takes to solve it on another thread.
#[derive(Clone)]
pub struct Job {
    block: Arc<Block>,
    at: usize,
    file: Option<Arc<str>>,
}

/// What a mode prints about the cases.
pub trait Report {
    /// An input of `files` has been opened.
    fn file(&mut self, _index: usize) -> Result<(), Failure> {
        Ok(())
    }

    /// A case is next.
    fn start(&mut self) -> Result<(), Failure> {
        Ok(())
    }

    /// `run` is `None` in a dry run.
    fn case(&mut self, job: &Job, run: Option<&Run>) -> Result<(), Failure>;
}

enum Item {
    File(usize),
    Case(Job),
}

type Solved = Result<Run, Failure>;

impl Job {
    pub fn sum(&self) -> &Sum {
        &self.block.sum
    }

    pub fn case(&self) -> &Case {
        &self.block.cases[self.at]
    }

    fn solve(&self, runner: &mut Runner) -> Solved {
        runner
            .run(self.sum(), self.case())
            .map_err(|failure| blame(self.file.as_deref(), failure.at(self.case().place())))
    }
}

/// Hands each item of `files`, or else of the flags' input, to `take`, until that breaks.
fn read(
    args: &Args,
    files: Option<&[PathBuf]>,
    mut take: impl FnMut(Item) -> Result<ControlFlow<()>, Failure>,
) -> Result<(), Failure> {
    for index in 0..files.map_or(1, <[_]>::len) {
        if take(Item::File(index))?.is_break() {
            return Ok(());
        }
        let mut input = files.map_or_else(|| Input::open(args), |files| Input::file(&files[index], args))?;
        while let Some(block) = input.next_block()?.map(Arc::new) {
            for at in 0..block.cases.len() {
                if take(Item::Case(Job { block: block.clone(), at, file: input.name() }))?.is_break() {
                    return Ok(());
                }
            }
        }
    }
    Ok(())
}

/// Reports one item. `solve` gives a case's run, or `None` in a dry run.
fn report_item(
    item: Item,
    runner: &mut Runner,
    report: &mut impl Report,
    solve: impl FnOnce(&Job, &mut Runner) -> Option<Solved>,
) -> Result<ControlFlow<()>, Failure> {
    match item {
        Item::File(index) => report.file(index)?,
        Item::Case(job) => {
            report.start()?;
            let run = solve(&job, runner).transpose()?;
            run.iter().try_for_each(|run| runner.tally(run))?;
            report.case(&job, run.as_ref())?;
        }
    }
    Ok(runner.carry_on())
}

pub fn run(
    args: &'static Args,
    files: Option<Vec<PathBuf>>,
    runner: &mut Runner,
    report: &mut impl Report,
) -> Result<(), Failure> {
    let is_dry = args.dry_run && files.is_none();
    if args.jobs == 1 || is_dry {
        let solve = |job: &Job, runner: &mut Runner| (!is_dry).then(|| job.solve(runner));
        return read(args, files.as_deref(), |item| report_item(item, runner, report, solve));
    }
    let queue = start_workers(args, runner)?;
    let (in_order, items) =
        mpsc::sync_channel::<Result<(Item, Receiver<Solved>), Failure>>(CASES_AHEAD * usize::from(args.jobs));
    // Reading has a thread of its own, so that results come out while it waits for more input.
    spawn(move || {
        let ended = read(args, files.as_deref(), |item| {
            let (answer, result) = mpsc::sync_channel(1);
            if let Item::Case(job) = &item {
                let _ = queue.send((job.clone(), answer));
            }
            Ok(in_order.send(Ok((item, result))).map_or(ControlFlow::Break(()), ControlFlow::Continue))
        });
        let _ = ended.map_err(|failure| in_order.send(Err(failure)));
    })?;
    for next in items {
        let (item, result) = next?;
        let wait = |_: &Job, runner: &mut Runner| {
            runner.signals().defer();
            Some(result.recv().unwrap_or_else(|_| Err(Failure::Usage("a job ended without its result".to_owned()))))
        };
        if report_item(item, runner, report, wait)?.is_break() {
            break;
        }
    }
    Ok(())
}

fn start_workers(args: &Args, main: &Runner) -> Result<mpsc::Sender<(Job, SyncSender<Solved>)>, Failure> {
    let (queue, jobs) = mpsc::channel::<(Job, SyncSender<Solved>)>();
    let jobs = Arc::new(Mutex::new(jobs));
    for _ in 0..args.jobs {
        let (jobs, mut runner) = (jobs.clone(), main.for_job()?);
        spawn(move || {
            for (job, answer) in std::iter::from_fn(|| jobs.lock().recv().ok()) {
                let _ = answer.send(job.solve(&mut runner));
            }
        })?;
    }
    Ok(queue)
}

fn spawn(task: impl FnOnce() + Send + 'static) -> Result<(), Failure> {
    let spawned = thread::Builder::new().spawn(task);
    spawned.map(drop).map_err(|error| Failure::Usage(format!("cannot start the threads for --jobs: {error}")))
}
