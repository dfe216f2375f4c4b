//! Takes the cases of some inputs through the solver, one at a time or side by side, and reports them in order.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;

use parking_lot::Mutex;
use sumsolve::notation::{Block, Case};
use sumsolve::{Question, Sum};

use super::case::Run;
use super::options::SolveOptions;
use super::question::Asker;
use super::tally::Tally;
use crate::common::failure::Failure;
use crate::common::input::{Inputs, Need, blame};
use crate::common::runner::Runner;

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
    /// The source at `index` is next.
    fn file(&mut self, _index: usize) -> Result<(), Failure> {
        Ok(())
    }

    /// Whether it shows a winning move with each win.
    fn names_move(&self) -> bool {
        false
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

    pub fn starts_block(&self) -> bool {
        self.at == 0
    }

    pub fn case(&self) -> &Case {
        &self.block.cases[self.at]
    }

    fn solve(&self, asker: &mut Asker, runner: &mut Runner) -> Solved {
        let placed = |failure: Failure, case: &Case| blame(self.file.as_deref(), failure.at(case.place()));
        // A block is refused before its first search if one of its commands has no proof.
        for case in self.block.cases.iter().filter(|_| self.starts_block() && runner.proof.lock().is_some()) {
            Question::try_from(case.command()).map_err(|error| placed(error.into(), case))?;
        }
        asker.run(runner, self.sum(), self.case()).map_err(|failure| placed(failure, self.case()))
    }
}

/// Hands each item of `inputs` to `take`, until that breaks.
fn read(
    inputs: &Inputs,
    need: Need,
    mut take: impl FnMut(Item) -> Result<ControlFlow<()>, Failure>,
) -> Result<(), Failure> {
    for (index, source) in inputs.sources.iter().enumerate() {
        if take(Item::File(index))?.is_break() {
            return Ok(());
        }
        let mut input = inputs.open(source, need)?;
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
    tally: &mut Tally,
    report: &mut impl Report,
    solve: impl FnOnce(&Job, &mut Runner) -> Option<Solved>,
) -> Result<ControlFlow<()>, Failure> {
    match item {
        Item::File(index) => report.file(index)?,
        Item::Case(job) => {
            report.start()?;
            let run = solve(&job, runner).transpose()?;
            let drawn = tally.add(job.case(), run.as_ref());
            report.case(&job, run.as_ref()).and(drawn)?;
        }
    }
    Ok(runner.carry_on())
}

/// Tells whether every case was answered, and none failed a check.
pub fn run(
    options: &SolveOptions,
    inputs: Inputs,
    need: Need,
    runner: &mut Runner,
    report: &mut impl Report,
) -> Result<bool, Failure> {
    let (mut tally, mut asker) = (Tally::new(options, &inputs)?, Asker::new(options.questions, report.names_move()));
    if options.workers().get() == 1 || options.dry_run {
        let mut solve = |job: &Job, runner: &mut Runner| (!options.dry_run).then(|| job.solve(&mut asker, runner));
        read(&inputs, need, |item| report_item(item, runner, &mut tally, report, &mut solve))?;
    } else {
        side_by_side(options, inputs, need, runner, &mut tally, report)?;
    }
    Ok(!runner.signals().received() && tally.finish()?)
}

fn side_by_side(
    options: &SolveOptions,
    inputs: Inputs,
    need: Need,
    runner: &mut Runner,
    tally: &mut Tally,
    report: &mut impl Report,
) -> Result<(), Failure> {
    let queue = start_workers(options, runner, report.names_move())?;
    let (in_order, items) =
        mpsc::sync_channel::<Result<(Item, Receiver<Solved>), Failure>>(CASES_AHEAD * options.workers().get());
    // Reading has a thread of its own, so that results come out while it waits for more input.
    spawn(move || {
        let ended = read(&inputs, need, |item| {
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
        if report_item(item, runner, tally, report, wait)?.is_break() {
            break;
        }
    }
    Ok(())
}

fn start_workers(
    options: &SolveOptions,
    main: &Runner,
    names_move: bool,
) -> Result<mpsc::Sender<(Job, SyncSender<Solved>)>, Failure> {
    let (queue, jobs) = mpsc::channel::<(Job, SyncSender<Solved>)>();
    let jobs = Arc::new(Mutex::new(jobs));
    for mut runner in main.divide(options.workers())? {
        let (jobs, mut asker) = (jobs.clone(), Asker::new(options.questions, names_move));
        spawn(move || {
            for (job, answer) in std::iter::from_fn(|| jobs.lock().recv().ok()) {
                let _ = answer.send(job.solve(&mut asker, &mut runner));
            }
        })?;
    }
    Ok(queue)
}

fn spawn(task: impl FnOnce() + Send + 'static) -> Result<(), Failure> {
    let spawned = thread::Builder::new().spawn(task);
    spawned.map(drop).map_err(|error| Failure::Usage(format!("cannot start the threads for --jobs: {error}")))
}
