//! What a question cost

use std::mem::MaybeUninit;

use super::guard::guard;
use super::pointer::{choice, output};
use super::solver::{lock, sumsolve_solver};
use super::status::sumsolve_status;
use crate::StopReason;

/// A measure of the work done on one question. Later versions may add some.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum sumsolve_statistic {
    /// Positions searched, side searches included.
    SUMSOLVE_STATISTIC_NODES = 0,
    /// The part of those that was spent on learning.
    SUMSOLVE_STATISTIC_LEARNING_NODES = 1,
    /// Look-ups in the table that found a result.
    SUMSOLVE_STATISTIC_TABLE_HITS = 2,
    /// Look-ups in the table that found none.
    SUMSOLVE_STATISTIC_TABLE_MISSES = 3,
    /// Parts that the cache knew.
    SUMSOLVE_STATISTIC_TERM_HITS = 4,
    /// Parts that it did not know.
    SUMSOLVE_STATISTIC_TERM_MISSES = 5,
    /// Terms whose values were learned.
    SUMSOLVE_STATISTIC_TERMS_LEARNED = 6,
    /// The longest line of play.
    SUMSOLVE_STATISTIC_MAX_DEPTH = 7,
    /// The most terms in one position.
    SUMSOLVE_STATISTIC_MAX_TERMS = 8,
    /// The time taken.
    SUMSOLVE_STATISTIC_MICROSECONDS = 9,
    /// Options that were tested for dominance while terms were learned.
    SUMSOLVE_STATISTIC_OPTIONS_EXAMINED = 10,
    /// The options that were left of those.
    SUMSOLVE_STATISTIC_OPTIONS_KEPT = 11,
    /// A guess at the share of the search's work that was done, in millionths.
    SUMSOLVE_STATISTIC_PROVED_MILLIONTHS = 12,
    /// A guess at how much longer a stopped search would take, or 0 if it was
    /// too short for one.
    SUMSOLVE_STATISTIC_MICROSECONDS_LEFT = 13,
}

/// Why a question gave SUMSOLVE_STOPPED. Later versions may add reasons.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum sumsolve_stop_reason {
    /// It was not stopped.
    SUMSOLVE_STOP_NONE = 0,
    /// The time limit passed.
    SUMSOLVE_STOP_TIME = 1,
    /// The node limit was reached.
    SUMSOLVE_STOP_NODES = 2,
    /// The callback asked for it.
    SUMSOLVE_STOP_CALLBACK = 3,
    /// sumsolve_solver_interrupt asked for it.
    SUMSOLVE_STOP_INTERRUPT = 4,
    /// One line of play does not fit the cap of the cache.
    SUMSOLVE_STOP_MEMORY = 5,
}

/// One measure of the solver's last question, whether it was answered or
/// stopped.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_solver_statistic(
    solver: Option<&sumsolve_solver>,
    statistic: MaybeUninit<sumsolve_statistic>,
    value: Option<&mut MaybeUninit<u64>>,
) -> sumsolve_status {
    guard(|| {
        use sumsolve_statistic::*;
        let all = lock(solver)?.solver.statistics();
        let values = [
            (SUMSOLVE_STATISTIC_NODES, all.nodes),
            (SUMSOLVE_STATISTIC_LEARNING_NODES, all.learning_nodes),
            (SUMSOLVE_STATISTIC_TABLE_HITS, all.table_hits),
            (SUMSOLVE_STATISTIC_TABLE_MISSES, all.table_misses),
            (SUMSOLVE_STATISTIC_TERM_HITS, all.term_hits),
            (SUMSOLVE_STATISTIC_TERM_MISSES, all.term_misses),
            (SUMSOLVE_STATISTIC_TERMS_LEARNED, all.terms_learned),
            (SUMSOLVE_STATISTIC_MAX_DEPTH, all.max_depth),
            (SUMSOLVE_STATISTIC_MAX_TERMS, all.max_terms),
            (SUMSOLVE_STATISTIC_MICROSECONDS, all.elapsed.as_micros() as u64),
            (SUMSOLVE_STATISTIC_OPTIONS_EXAMINED, all.options_examined),
            (SUMSOLVE_STATISTIC_OPTIONS_KEPT, all.options_kept),
            (SUMSOLVE_STATISTIC_PROVED_MILLIONTHS, all.proved_millionths),
            (
                SUMSOLVE_STATISTIC_MICROSECONDS_LEFT,
                all.time_left().map_or(0, |left| left.as_micros().min(u64::MAX.into()) as u64),
            ),
        ];
        output(value, "value", || choice(statistic, "sumsolve_statistic", &values))
    })
}

/// Why the solver's last question was stopped.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_solver_stop_reason(
    solver: Option<&sumsolve_solver>,
    reason: Option<&mut MaybeUninit<sumsolve_stop_reason>>,
) -> sumsolve_status {
    guard(|| {
        use sumsolve_stop_reason::*;
        output(reason, "reason", || {
            Ok(match lock(solver)?.stop_reason {
                None => SUMSOLVE_STOP_NONE,
                Some(StopReason::Time) => SUMSOLVE_STOP_TIME,
                Some(StopReason::Nodes) => SUMSOLVE_STOP_NODES,
                Some(StopReason::Callback) => SUMSOLVE_STOP_CALLBACK,
                Some(StopReason::Interrupt) => SUMSOLVE_STOP_INTERRUPT,
                Some(StopReason::Memory) => SUMSOLVE_STOP_MEMORY,
            })
        })
    })
}
