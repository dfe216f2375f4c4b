//! One thread's state during a question: its view of the cache, its stacks and its limits.

use rustc_hash::FxHashMap;

use super::answer::{Answer, Halt, Statistics, Step, StopReason};
use super::cache::Contents;
use super::children::Frame;
use super::control::{Control, Limits};
use super::learn::Heat;
use super::loose::LooseTerms;
use super::nim::NimStack;
use super::ordering::Bias;
use super::prepared::PreparedOptions;
use super::rulebook::Rulebook;
use super::store::Store;
use super::table::{Place, Table};
use super::team::Member;
use super::technique::{Technique, Techniques};
use crate::error::Result;
use crate::rules::{Candidate, Mode, Parts};
use crate::value::Thermograph;

/// Work between two looks at the limits: about 50 µs. A unit is the cost of one known option.
const POLL_INTERVAL: u64 = 1500;

/// The stack that must be left for a ruleset's code, and the size of the extension when it is not.
const STACK_RESERVE: usize = 96 << 10;
const STACK_EXTENSION: usize = 2 << 20;

/// A generous figure for the stack that one level of the search takes.
const BYTES_PER_LEVEL: usize = 2048;

/// What a solver keeps from one question to the next: buffers, and notes on the terms of one store.
pub(crate) struct Workspace {
    generation: u64,
    pub(super) loose: LooseTerms,
    pub(super) frames: Vec<Frame>,
    pub(super) parts: Parts,
    pub(super) candidates: Vec<Candidate>,
    pub(super) heat: Heat,
    pub(super) prepared: PreparedOptions,
    pub(super) bias: Bias,
    pub(super) nim: NimStack,
    pub(super) thermographs: FxHashMap<u128, Thermograph>,
    /// The workspaces of the solver's other threads.
    pub(super) helpers: Vec<Workspace>,
    /// New table entries that the table has not been told of.
    stored: usize,
}

impl Default for Workspace {
    fn default() -> Self {
        Self {
            generation: 0,
            loose: LooseTerms::default(),
            frames: Vec::new(),
            parts: Parts::new(Mode::Partisan),
            candidates: Vec::new(),
            heat: Heat::default(),
            prepared: PreparedOptions::default(),
            bias: Bias::default(),
            nim: NimStack::default(),
            thermographs: FxHashMap::default(),
            helpers: Vec::new(),
            stored: 0,
        }
    }
}

pub(crate) struct Worker<'a> {
    pub(super) contents: &'a Contents,
    pub(super) store: &'a Store,
    pub(super) table: &'a Table,
    pub(super) rulebook: &'a Rulebook,
    pub(super) space: &'a mut Workspace,
    pub(super) techniques: Techniques,
    pub(super) control: Control<'a>,
    pub(super) statistics: Statistics,
    pub(super) work: u64,
    next_poll: u64,
    /// The work at which the innermost side search gives up.
    budget_end: u64,
    node_limit: u64,
    pub(super) depth: u64,
    /// Bytes held by the lists of moves along the line of play.
    pub(super) held_bytes: usize,
    /// Whether this is a side search, which starts no learning of its own.
    pub(super) is_learning: bool,
    /// How often a pair of terms has been replaced by a simpler game.
    pub(super) pairs_replaced: u64,
    pub(super) member: Option<Member>,
}

impl<'a> Worker<'a> {
    /// Runs one question, and returns its answer and the work that it took.
    pub fn run<T>(
        contents: &'a Contents,
        space: &'a mut Workspace,
        techniques: Techniques,
        limits: &'a mut Limits,
        question: impl FnOnce(&mut Self) -> Step<T>,
    ) -> (Result<Answer<T>>, Statistics) {
        let mut worker = Self::new(contents, space, techniques, Control::new(limits));
        let answer = match worker.poll().and_then(|()| question(&mut worker)) {
            Ok(value) => Ok(Answer::Solved(value)),
            Err(Halt::Stopped(reason)) => Ok(Answer::Stopped(reason)),
            Err(Halt::Failed(error)) => Err(error),
            Err(Halt::OverBudget | Halt::Overtaken(_)) => unreachable!("`within` and `together` catch these"),
        };
        (answer, worker.finish())
    }

    pub(super) fn new(
        contents: &'a Contents,
        space: &'a mut Workspace,
        techniques: Techniques,
        control: Control<'a>,
    ) -> Self {
        if space.generation != contents.generation {
            *space = Workspace { generation: contents.generation, ..Workspace::default() };
        }
        space.loose.truncate(0);
        space.nim.clear();
        Self {
            contents,
            store: &contents.store,
            table: &contents.table,
            rulebook: &contents.rulebook,
            space,
            techniques,
            node_limit: control.node_limit(),
            control,
            statistics: Statistics::default(),
            work: 0,
            next_poll: 0,
            budget_end: u64::MAX,
            depth: 0,
            held_bytes: 0,
            is_learning: false,
            pairs_replaced: 0,
            member: None,
        }
    }

    pub(super) fn finish(self) -> Statistics {
        self.space.heat.earn(self.work);
        // Buffers that one huge position blew up are not kept.
        if self.statistics.max_depth > 1000 || self.space.frames.iter().any(|frame| frame.capacity_bytes() > 1 << 20) {
            (self.space.frames, self.space.loose, self.space.nim) = Default::default();
        }
        Statistics { elapsed: self.control.elapsed(), ..self.statistics }
    }

    #[inline]
    pub fn uses(&self, technique: Technique) -> bool {
        self.techniques.has(technique)
    }

    /// Accounts for work done, and looks at the limits now and then.
    #[inline]
    pub fn tick(&mut self, work: usize) -> Step<()> {
        self.work += work as u64;
        if self.work >= self.next_poll { self.poll() } else { Ok(()) }
    }

    /// Accounts for one position searched.
    #[inline]
    pub fn count_node(&mut self) -> Step<()> {
        if self.statistics.nodes >= self.node_limit {
            return Err(Halt::Stopped(StopReason::Nodes));
        }
        self.statistics.nodes += 1;
        self.tick(3)
    }

    #[cold]
    fn poll(&mut self) -> Step<()> {
        self.next_poll = (self.work + POLL_INTERVAL).min(self.budget_end);
        let nodes = self.confer()?;
        self.control.poll(Statistics { nodes, ..self.statistics }).map_err(Halt::Stopped)?;
        self.check_memory(0)?;
        if self.work >= self.budget_end { Err(Halt::OverBudget) } else { Ok(()) }
    }

    /// Stops if the line of play, with `more` bytes, is past the working memory.
    pub fn check_memory(&self, more: usize) -> Step<()> {
        let stacks = self.depth as usize * BYTES_PER_LEVEL + self.space.loose.bytes() + self.space.nim.bytes();
        if stacks + self.held_bytes + more > self.contents.working_bytes {
            return Err(Halt::Stopped(StopReason::Memory));
        }
        Ok(())
    }

    pub(super) fn has_budget(&self) -> bool {
        self.budget_end != u64::MAX
    }

    /// Runs `task` for at most `budget` units of work; `None` if that was not enough.
    pub fn within<T>(&mut self, budget: u64, task: impl FnOnce(&mut Self) -> Step<T>) -> Step<Option<T>> {
        let outer = self.budget_end;
        self.budget_end = outer.min(self.work.saturating_add(budget));
        self.next_poll = self.next_poll.min(self.budget_end);
        let result = task(self);
        self.budget_end = outer;
        match result {
            Err(Halt::OverBudget) if self.work < outer => Ok(None),
            result => result.map(Some),
        }
    }

    /// Runs `task` one level down, extending the stack if the host's is short. The loose terms that
    /// it makes end with it.
    #[inline]
    pub fn descend<T>(&mut self, task: impl FnOnce(&mut Self) -> Step<T>) -> Step<T> {
        Self::descend_in(self, |worker| worker, task)
    }

    /// [`Worker::descend`] for a task on something that holds the worker.
    #[inline]
    pub fn descend_in<O, T>(
        owner: &mut O,
        worker: impl Fn(&mut O) -> &mut Self,
        task: impl FnOnce(&mut O) -> Step<T>,
    ) -> Step<T> {
        let this = worker(owner);
        // Every recursion passes here, so none can outrun the limits, even on rules that cycle.
        this.tick(1)?;
        let (loose, held) = (this.space.loose.len(), this.held_bytes);
        this.depth += 1;
        this.statistics.max_depth = this.statistics.max_depth.max(this.depth);
        let result = stacker::maybe_grow(STACK_RESERVE, STACK_EXTENSION, || task(owner));
        let this = worker(owner);
        this.depth -= 1;
        this.space.loose.truncate(loose);
        this.held_bytes = held;
        result
    }

    /// Stores a proved result in the table.
    #[inline]
    pub(super) fn remember(&mut self, place: Place, payload: u16, work: u64, supersedes: impl Fn(u16) -> bool) {
        self.space.stored += usize::from(place.store(payload, work, supersedes));
        if self.space.stored >= 32 {
            self.table.grow(std::mem::take(&mut self.space.stored), self.store.headroom());
        }
    }
}
