//! One question shared out among processes. It sends nothing itself: jobs and reports are bytes for the host to carry.

mod message;

use std::collections::{BTreeMap, VecDeque};
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use message::Message;

use crate::api::Solver;
use crate::engine::{Cache, Job, Loan, Shelf, Stray, Top};
use crate::error::{Error, ErrorKind, Result};

/// The work that a core does in a millisecond, roughly.
const WORK_PER_MILLISECOND: u64 = 20_000;

/// Jobs grow with the whole search, so that each worker gets about so many, and until they take a minute.
const JOBS_PER_WORKER: u64 = 300;
const MOST_JOB_WORK: u64 = 60_000 * WORK_PER_MILLISECOND;

/// A result is passed on if it took this much work. Each goes to every worker, so beyond so many workers it takes more.
const SHARED_WORK: u64 = 200;
const FEW_WORKERS: u64 = 8;

/// A worker that joins gets at most so many of the results so far.
const FIRST_RESULTS: usize = 1 << 21;

/// The centre of a question that several processes work on. It hands out jobs, and passes the costly results on.
///
/// Each worker has a [`Solver`] with a cache that serves no other question. For each job it calls [`Solver::take_job`], asks
/// the whole question, and sends its [report](Solver::report) back. The question is stopped when the job is done, until one
/// worker gets the answer. Workers are trusted, as a database is.
///
/// ```
/// use std::time::Duration;
/// use sumsolve::{Answer, Division, Player, Solver, Sum};
///
/// let sum: Sum = "[nogo] 3x6".parse()?;
/// let mut division = Division::new(64 << 20, Duration::from_millis(1), None)?;
/// let mut workers = [Solver::new(), Solver::new()];
/// for number in [0, 1].into_iter().cycle() {
///     let (Some(job), solver) = (division.job(number as u32), &mut workers[number]) else { continue };
///     solver.take_job(&job)?;
///     if let Answer::Solved(wins) = solver.solve(&sum, Player::Left)? {
///         assert!(wins);
///         break;
///     }
///     division.report(number as u32, &solver.report())?;
/// }
/// # Ok::<(), sumsolve::Error>(())
/// ```
pub struct Division {
    /// Holds all results that have been reported, as far as they fit.
    cache: Cache,
    checkpoint: Option<PathBuf>,
    top: Top,
    least_job_work: u64,
    jobs: u32,
    workers: BTreeMap<u32, Worker>,
    /// The results of the reports that some worker has not had, with their senders, and the number of earlier reports.
    news: VecDeque<(u32, Vec<Stray>)>,
    older_news: usize,
    is_answered: bool,
}

struct Worker {
    /// The reports whose results it has had.
    told: usize,
    loan: Option<Loan>,
}

fn refusal(cause: &str) -> Error {
    Error::new(ErrorKind::InvalidArgument, format!("a divided question has no checkpoint {cause}"))
}

impl Division {
    /// It keeps up to `capacity` bytes of results. A job is meant to take at least `job_time`, which should be many times
    /// what it takes to send one.
    ///
    /// It goes on from the `checkpoint`, if that exists. This is a database, which an undivided search can share.
    ///
    /// # Errors
    /// As for [`Cache::load`] and [`Cache::check_destination`]; or the file has facts about games that are given by functions,
    /// or from a file of version 2.
    pub fn new(capacity: usize, job_time: Duration, checkpoint: Option<&Path>) -> Result<Self> {
        let (cache, checkpoint) = (Cache::with_capacity(capacity), checkpoint.map(std::path::absolute).transpose()?);
        if let Some(path) = &checkpoint {
            Cache::check_destination(path)?;
            if path.metadata().is_ok_and(|file| file.len() > 0) {
                cache.load(path)?;
            }
            if !cache.has_plain_keys() {
                return Err(refusal(
                    "in a file of version 2, or with games that are given by functions; start from it as a database",
                ));
            }
        }
        let least_job_work = ((job_time.as_secs_f64() * 1e3 * WORK_PER_MILLISECOND as f64) as u64).clamp(1, 1 << 50);
        let (top, jobs, workers, news, older_news, is_answered) = Default::default();
        Ok(Self { cache, checkpoint, top, least_job_work, jobs, workers, news, older_news, is_answered })
    }

    /// The next job of the worker with this number, or `None` if there is none until another has reported. A job that it
    /// still had goes to others. Once the question is answered, a job only brings its worker the latest results.
    pub fn job(&mut self, worker: u32) -> Option<Vec<u8>> {
        self.take_loan(worker).into_iter().for_each(|loan| self.top.forget(&loan));
        let (workers, [done, left]) = (self.workers.len().max(1) as u64, self.work());
        let work = (done.saturating_add(left) / workers / JOBS_PER_WORKER).min(MOST_JOB_WORK).max(self.least_job_work);
        let shared_work = (SHARED_WORK * workers.max(FEW_WORKERS).pow(2) / FEW_WORKERS.pow(2)).min(work / 16);
        self.jobs = self.jobs.wrapping_add(1).max(1);
        let (loan, top, head) = match self.is_answered {
            true => (None, Top::default(), [u64::MAX; 2]),
            false => self.top.lend(self.jobs, work).map(|(loan, top)| (Some(loan), top, [work, shared_work]))?,
        };
        let results = match self.workers.insert(worker, Worker { told: self.older_news + self.news.len(), loan }) {
            Some(Worker { told, .. }) => {
                let news = self.news.range(told - self.older_news..).filter(|(sender, _)| *sender != worker);
                news.flat_map(|(_, results)| results).copied().collect()
            }
            None => self.cache.costliest_results(FIRST_RESULTS),
        };
        let told_to_all = self.workers.values().map(|worker| worker.told).min().unwrap_or(self.older_news);
        self.news.drain(..told_to_all - std::mem::replace(&mut self.older_news, told_to_all));
        Some(Message { head, top, results }.bytes())
    }

    fn take_loan(&mut self, worker: u32) -> Option<Loan> {
        self.workers.get_mut(&worker)?.loan.take()
    }

    /// Takes a worker's report on its job.
    ///
    /// # Errors
    /// It is damaged or of another version; or there is a checkpoint, and a game is given by functions.
    pub fn report(&mut self, worker: u32, report: &[u8]) -> Result<()> {
        let Message { head: [is_answered, has_users_rules], top, results } = Message::read(report)?;
        if has_users_rules != 0 && self.checkpoint.is_some() {
            // Only the workers have the rules, and so could tell whether they are edited by the next run.
            return Err(refusal("for a game that is given by functions"));
        }
        self.cache.take_results(results.iter().copied())?;
        self.news.push_back((worker, results));
        self.is_answered |= is_answered != 0;
        if let Some(loan) = self.take_loan(worker) {
            let key = self.top.key;
            self.top.take_back(loan, top);
            if let Some(saved) = self.cache.shelf().take(self.top.key).filter(|_| self.top.key != key) {
                self.top = saved;
            }
            self.top.review(true);
        }
        Ok(())
    }

    /// Gives a worker up. Its job goes to others.
    pub fn lose(&mut self, worker: u32) {
        self.workers.remove(&worker).and_then(|it| it.loan).into_iter().for_each(|loan| self.top.forget(&loan));
    }

    /// The work that has gone into the current search, and a guess at what is left, in one unit.
    pub fn work(&self) -> [u64; 2] {
        [self.top.spent(), self.top.left() as u64]
    }

    /// Adds what has been reported to the checkpoint, if there is one.
    ///
    /// # Errors
    /// As for [`Cache::checkpoint`].
    pub fn save(&mut self) -> Result<()> {
        let Some(path) = &self.checkpoint else { return Ok(()) };
        self.cache.shelf().put(self.top.clone());
        let saved = self.cache.checkpoint(path, "the centre of a divided question");
        self.cache.shelf().take(self.top.key);
        saved
    }
}

impl fmt::Debug for Division {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Division")
            .field("workers", &self.workers.len())
            .field("jobs", &self.jobs)
            .finish_non_exhaustive()
    }
}

impl Solver {
    /// Takes a job of a [`Division`]. Until the [report](Solver::report), a long search does only that part of its question,
    /// and is then stopped as if by its node limit.
    ///
    /// # Errors
    /// The job is damaged or of another version.
    pub fn take_job(&mut self, job: &[u8]) -> Result<()> {
        let (Message { head: [allowance, shared_work], top, results }, shelf) =
            (Message::read(job)?, Arc::<Shelf>::default());
        self.cache().take_results(results.into_iter())?;
        self.cache().note_results(shared_work);
        let key = top.key;
        if key != 0 {
            shelf.put(top);
        }
        self.replace_job(Some(Job { shelf, key, allowance, earlier_work: self.work_on_jobs }));
        Ok(())
    }

    /// Ends its job, and says what has come of it, for [`Division::report`].
    pub fn report(&mut self) -> Vec<u8> {
        let (mut tops, key) = self.replace_job(None).map(|job| (job.shelf.trees(), job.key)).unwrap_or_default();
        // If the top that was lent has ended, the question may have gone on to another search.
        let top =
            tops.iter().position(|top| top.key == key).map(|at| tops.remove(at)).or(tops.pop()).unwrap_or_default();
        let head = [self.statistics().proved_millionths == 1_000_000, self.cache().has_users_rules()].map(u64::from);
        Message { head, top, results: self.cache().note_results(u64::MAX) }.bytes()
    }
}
