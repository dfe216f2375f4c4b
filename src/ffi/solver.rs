//! Solvers and their limits
//!
//! A solver holds limits, switches and statistics on top of a cache, and
//! answers one question at a time. Each limit applies to each question anew.
//! While a solver is busy, its callback and other threads may only interrupt
//! it; any other call on it gives SUMSOLVE_ERROR_INVALID_ARGUMENT.

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::time::Duration;

use parking_lot::{Mutex, MutexGuard};
use static_assertions::assert_impl_all;

use super::cache::{new_cache, sumsolve_cache};
use super::guard::{Failure, Result, free, guard};
use super::pointer::{Payload, output, owned_string, required, string};
use super::status::sumsolve_status::{self, SUMSOLVE_ERROR_INVALID_ARGUMENT, SUMSOLVE_ERROR_NULL_POINTER, SUMSOLVE_OK};
use super::sum::sumsolve_sum;
use crate::{Callback, Interrupter, Region, Solver, StopReason, Technique};

/// A solver.
pub struct sumsolve_solver {
    // Outside the lock, for a signal handler to reach.
    interrupter: Interrupter,
    state: Mutex<State>,
}

assert_impl_all!(sumsolve_solver: Send, Sync);
assert_impl_all!(sumsolve_cache: Send, Sync);
assert_impl_all!(sumsolve_sum: Send, Sync);

pub(super) struct State {
    pub solver: Solver,
    pub stop_reason: Option<StopReason>,
    /// Room for those of a board.
    #[cfg_attr(target_os = "unknown", expect(dead_code))]
    pub regions: Vec<Region>,
}

/// Takes the solver for one call. It never waits, since the caller may be the solver's own callback.
pub(super) fn lock(solver: Option<&sumsolve_solver>) -> Result<MutexGuard<'_, State>> {
    let state = required(solver, "solver")?.state.try_lock();
    state.ok_or_else(|| Failure::new(SUMSOLVE_ERROR_INVALID_ARGUMENT, "the solver is busy with another call"))
}

fn configure(solver: Option<&sumsolve_solver>, change: impl FnOnce(&mut Solver)) -> Result<()> {
    change(&mut lock(solver)?.solver);
    Ok(())
}

/// Called about once a millisecond during a search, on the thread that asked
/// the question, with the nodes searched so far. Return true to stop. It must
/// return: no exception or longjmp may leave it.
pub type sumsolve_callback = Option<unsafe extern "C" fn(payload: *mut c_void, nodes: u64) -> bool>;

/// A solver on `cache`, which others may share. With NULL it gets a private
/// cache with the default cap.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_solver_new(
    cache: Option<&sumsolve_cache>,
    solver: Option<&mut MaybeUninit<Box<sumsolve_solver>>>,
) -> sumsolve_status {
    guard(|| {
        output(solver, "solver", || {
            let solver = cache.map_or_else(Solver::new, |cache| Solver::with_cache(&cache.0));
            let interrupter = solver.interrupter();
            let state = Mutex::new(State { solver, stop_reason: None, regions: Vec::new() });
            Ok(Box::new(sumsolve_solver { interrupter, state }))
        })
    })
}

/// Frees a solver, which must not be busy.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_solver_free(solver: Option<Box<sumsolve_solver>>) {
    free(solver);
}

/// A new handle to the solver's cache.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_solver_cache(
    solver: Option<&sumsolve_solver>,
    cache: Option<&mut MaybeUninit<Box<sumsolve_cache>>>,
) -> sumsolve_status {
    guard(|| output(cache, "cache", || new_cache(lock(solver)?.solver.cache().clone())))
}

/// Limits the time of each question. 0, the default, means no limit.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_solver_set_time_limit(
    solver: Option<&sumsolve_solver>,
    milliseconds: u64,
) -> sumsolve_status {
    guard(|| {
        let limit = (milliseconds > 0).then(|| Duration::from_millis(milliseconds));
        configure(solver, |solver| solver.set_time_limit(limit))
    })
}

/// The same in microseconds. The clock is read about every 50.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_solver_set_time_limit_us(
    solver: Option<&sumsolve_solver>,
    microseconds: u64,
) -> sumsolve_status {
    let limit = (microseconds > 0).then(|| Duration::from_micros(microseconds));
    guard(|| configure(solver, |solver| solver.set_time_limit(limit)))
}

/// The same for a clock that may have run out: with 0 or less, each question
/// stops at once.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_solver_set_time_left_us(
    solver: Option<&sumsolve_solver>,
    microseconds: i64,
) -> sumsolve_status {
    let limit = Duration::from_micros(microseconds.try_into().unwrap_or(0));
    guard(|| configure(solver, |solver| solver.set_time_limit(Some(limit))))
}

/// Limits the processor time that any one thread spends on each question, which
/// then stops with SUMSOLVE_STOP_TIME. 0, the default, means no limit. On
/// Windows and in WebAssembly it goes by the clock.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_solver_set_cpu_limit_us(
    solver: Option<&sumsolve_solver>,
    microseconds: u64,
) -> sumsolve_status {
    let limit = (microseconds > 0).then(|| Duration::from_micros(microseconds));
    guard(|| configure(solver, |solver| solver.set_cpu_limit(limit)))
}

/// Limits the nodes of each question. 0, the default, means no limit.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_solver_set_node_limit(solver: Option<&sumsolve_solver>, nodes: u64) -> sumsolve_status {
    guard(|| configure(solver, |solver| solver.set_node_limit((nodes > 0).then_some(nodes))))
}

/// Sets the callback, or with NULL removes it. `payload` is only passed on to
/// it, and may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sumsolve_solver_set_callback(
    solver: Option<&sumsolve_solver>,
    callback: sumsolve_callback,
    payload: *mut c_void,
) -> sumsolve_status {
    guard(|| {
        let payload = Payload::new(payload);
        let callback = callback.map(|callback| -> Callback {
            Box::new(move |statistics| {
                // SAFETY: the host keeps the function and its payload valid while they are set.
                let stop = unsafe { callback(payload.get(), statistics.nodes) };
                if stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })
        });
        configure(solver, |solver| solver.set_callback(callback))
    })
}

/// Leaves at least this long before each call of the callback, for hosts in
/// which a call is costly or takes a lock. The default is 0.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_solver_set_callback_interval(
    solver: Option<&sumsolve_solver>,
    milliseconds: u64,
) -> sumsolve_status {
    guard(|| configure(solver, |solver| solver.set_callback_interval(Duration::from_millis(milliseconds))))
}

/// Sets how many threads share one search: 1, the default, or more.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_solver_set_threads(solver: Option<&sumsolve_solver>, threads: usize) -> sumsolve_status {
    guard(|| {
        let none = || Failure::new(SUMSOLVE_ERROR_INVALID_ARGUMENT, "a search needs at least one thread");
        let threads = NonZeroUsize::new(threads).ok_or_else(none)?;
        configure(solver, |solver| solver.set_threads(threads))
    })
}

/// Stops the question being searched, or else the next one. It is safe from
/// any thread and from a signal handler, and so never sets the error text.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_solver_interrupt(solver: Option<&sumsolve_solver>) -> sumsolve_status {
    let Some(solver) = solver else { return SUMSOLVE_ERROR_NULL_POINTER };
    solver.interrupter.interrupt();
    SUMSOLVE_OK
}

/// Withdraws an interrupt that has not stopped a question yet.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_solver_reset_interrupt(solver: Option<&sumsolve_solver>) -> sumsolve_status {
    guard(|| {
        required(solver, "solver")?.interrupter.reset();
        Ok(())
    })
}

/// Switches a technique of the search, such as "learning", on or off. All are
/// on by default, and none changes an answer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sumsolve_solver_set_technique(
    solver: Option<&sumsolve_solver>,
    name: *const c_char,
    on: bool,
) -> sumsolve_status {
    guard(|| {
        // SAFETY: the header's convention for strings.
        let technique = unsafe { string(name, "name") }?.parse()?;
        configure(solver, |solver| solver.set_technique(technique, on))
    })
}

/// How many techniques there are.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_technique_count() -> usize {
    Technique::ALL.len()
}

/// The name of the technique at `index`, from 0.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_technique_name(
    index: usize,
    name: Option<&mut MaybeUninit<*mut c_char>>,
) -> sumsolve_status {
    guard(|| {
        let found = || Technique::ALL.get(index).ok_or_else(|| Failure::no_such("technique", index));
        output(name, "name", || owned_string(found()?.name()))
    })
}
