//! One thread on one question. It hands each technique what that needs, and is all that the layers above see.

mod oracle;
mod root;
mod strategy;
mod threads;

pub(crate) use root::Reading;

use super::answer::{Answer, Halt, Statistics, Step};
use super::cache::Contents;
use super::context::{Context, metered_by};
use super::control::{Limits, Meter, MeterState};
use super::kernels::Kernels;
use super::learning::{Learning, LearningState};
use super::methods::ScoreBounds;
use super::nim::{NimSearch, NimStack};
use super::search::{Search, SearchState};
use super::table::{BoardSlot, Results};
use super::technique::{Technique, Techniques};
use super::terms::{TermBuffers, TermSum, Terms};
use crate::error::Result;
use crate::platform::Lease;
use crate::rules::Parts;
use crate::value::{Player, Thermograph};

/// What a solver keeps from one question to the next.
#[derive(Default)]
pub(crate) struct Workspace {
    meter: MeterState,
    states: Option<Box<States>>,
    /// The workspaces of the solver's other threads.
    helpers: Vec<Workspace>,
}

/// Each technique's buffers, and its notes on the terms of one store.
struct States {
    generation: u64,
    terms: TermBuffers,
    search: SearchState,
    learning: LearningState,
    nim: NimStack,
}

impl States {
    fn new(Contents { generation, pool, .. }: &Contents) -> Box<Self> {
        let (terms, search) = (TermBuffers::new(pool), SearchState::new(pool));
        Box::new(Self {
            generation: *generation,
            terms,
            search,
            learning: LearningState::new(pool),
            nim: NimStack::new(pool),
        })
    }
}

pub(crate) struct Worker<'a> {
    pub cx: Context<'a>,
    contents: &'a Contents,
    pub kernels: &'static Kernels,
    search: &'a mut SearchState,
    learning: &'a mut LearningState,
    nim: &'a mut NimStack,
    helpers: &'a mut Vec<Workspace>,
}

metered_by!(Worker<'a>, cx);

impl Workspace {
    /// Runs one question, and returns its answer and the work that it took.
    pub fn run<T>(
        &mut self,
        contents: &Contents,
        kernels: &'static Kernels,
        techniques: Techniques,
        limits: &mut Limits,
        question: impl FnOnce(&mut Worker) -> Step<T>,
    ) -> (Result<Answer<T>>, Statistics) {
        let mut worker = Worker::new(contents, kernels, self, techniques, limits);
        let answer = match worker.cx.meter.tick(0).and_then(|()| question(&mut worker)) {
            Ok(value) => Ok(Answer::Solved(value)),
            Err(Halt::Stopped(reason)) => Ok(Answer::Stopped(reason)),
            Err(Halt::Failed(error)) => Err(error),
            Err(Halt::OverBudget | Halt::Recalled(_)) => unreachable!("these end within the question"),
        };
        let statistics = worker.finish(matches!(answer, Ok(Answer::Stopped(_))));
        self.trim(contents);
        (answer, statistics)
    }

    /// Buffers that one huge position blew up are not kept.
    fn trim(&mut self, contents: &Contents) {
        let is_large = |states: &&mut Box<States>| {
            self.meter.is_large() || states.terms.transient.is_large() || states.nim.is_large()
        };
        if let Some(states) = self.states.as_mut().filter(is_large) {
            (states.terms, states.nim) = (TermBuffers::new(&contents.pool), NimStack::new(&contents.pool));
            states.search.drop_frames();
            self.meter.renew(&contents.pool);
        }
        self.helpers.iter_mut().for_each(|helper| helper.trim(contents));
    }
}

impl<'a> Worker<'a> {
    fn new(
        contents: &'a Contents,
        kernels: &'static Kernels,
        space: &'a mut Workspace,
        techniques: Techniques,
        limits: &'a mut Limits,
    ) -> Self {
        space.states.take_if(|states| states.generation != contents.generation);
        let States { terms: own, search, learning, nim, .. } = &mut **space.states.get_or_insert_with(|| {
            space.meter.renew(&contents.pool);
            States::new(contents)
        });
        own.transient.truncate(0);
        nim.clear();
        search.in_place = Some(kernels.search);
        let Contents { table, pool, store, rulebook, .. } = contents;
        let pacing = threads::pacing(contents, techniques, limits);
        let cx = Context {
            terms: Terms { store, rulebook, own, techniques },
            results: Results::new(table, techniques.has(Technique::Table), limits.is_short(), pool, store),
            meter: Meter::new(limits, &mut space.meter, pacing),
            lore: &contents.lore,
            techniques,
        };
        Self { cx, contents, kernels, search, learning, nim, helpers: &mut space.helpers }
    }

    fn finish(mut self, is_stopped: bool) -> Statistics {
        self.cx.results.flush();
        self.learning.earn(self.cx.meter.work());
        self.cx.meter.finish(is_stopped)
    }

    fn search(&mut self) -> Search<'_, 'a> {
        Search { cx: &mut self.cx, state: self.search, learner: self.learning }
    }

    fn learning(&mut self) -> Learning<'_, 'a> {
        Learning::new(&mut self.cx, self.search, self.learning)
    }

    fn nim_search(&mut self) -> NimSearch<'_, 'a> {
        NimSearch::new(&mut self.cx, self.nim, self.kernels.nim)
    }

    /// An empty share of the cache's cap.
    pub fn lease(&self) -> Lease {
        Lease::new(&self.contents.pool)
    }

    /// Whether Left wins by starting.
    pub fn solve(&mut self, mut sum: TermSum) -> Step<bool> {
        self.cx.terms.normalise(&mut sum)?;
        self.cx.terms.shrink_remote_star(&mut sum);
        self.together(|worker| worker.search().wins_by_any_means(&sum))
    }

    /// What the terms' bounds and the table say of Left's margin.
    pub fn score_bounds(&mut self, mut sum: TermSum) -> Step<ScoreBounds> {
        self.search().simplify(&mut sum)?;
        Ok(ScoreBounds::of_sum(&mut self.cx, &sum))
    }

    /// Keeps who wins the whole board with this key by starting, for a probe to find. It counts as dear, so that the
    /// search's own results do not push it out.
    pub fn keep_whole_board(&mut self, key: u128, wins: bool) {
        self.cx.results.keep_board_wins(BoardSlot::alone(key), wins, 1 << 16);
    }

    /// The key of a whole board that has these parts.
    pub fn key_of_parts(&self, parts: &Parts, mover: Player) -> Option<u128> {
        self.contents.rulebook.key_of(parts, mover)
    }

    pub fn thermograph(&mut self, sum: TermSum) -> Step<Thermograph> {
        self.learning().thermograph(sum)
    }

    /// A sum of learned terms that equals `sum`, if `budget` is enough to learn them all.
    pub fn learn_sum(&mut self, sum: &TermSum, budget: u64) -> Step<Option<TermSum>> {
        self.learning().learn_sum(sum, budget)
    }
}
