//! Questions through the C ABI, and the ways to stop them.

use std::ffi::c_int;
use std::ptr::null_mut;
use std::time::Duration;

use super::abi::*;

#[derive(Clone, Copy, Debug)]
pub enum Question {
    Wins(c_int),
    WinningMoves(c_int),
    NimValue,
    Margin(c_int),
    Stop(c_int),
    Temperature,
    Value,
    Learn,
}

impl Question {
    pub fn all(player: c_int) -> [Self; 8] {
        use Question::*;
        [Wins(player), WinningMoves(player), NimValue, Margin(player), Stop(player), Temperature, Value, Learn]
    }

    /// The answer as text, but for winning moves, whose texts take further calls.
    pub fn ask(self, solver: &Owned, sum: &Owned) -> Result<Reply, Status> {
        let (solver, sum) = (solver.0, sum.0);
        let number = |number: Dyadic| format!("{}/2^{}", number.numerator, number.exponent);
        // SAFETY: the handles are live, and each call writes the outputs that are read after it.
        let text = unsafe {
            match self {
                Self::WinningMoves(player) => {
                    let list = moves(|list, count| sumsolve_solve_winning_moves(solver, sum, player, list, count));
                    return list.map(Reply::Moves);
                }
                Self::Wins(player) => output(|out| sumsolve_solve(solver, sum, player, out))?.to_string(),
                Self::NimValue => output(|out| sumsolve_solve_nim_value(solver, sum, out))?.to_string(),
                Self::Margin(player) => {
                    let score = output(|out| sumsolve_solve_score(solver, sum, player, 0, out))?;
                    format!("{}..{}", score.lower, score.upper)
                }
                Self::Stop(player) => number(output(|out| sumsolve_solve_stop(solver, sum, player, out))?),
                Self::Temperature => number(output(|out| sumsolve_solve_temperature(solver, sum, out))?),
                Self::Value => text(|out| sumsolve_solve_canonical_form(solver, sum, u64::MAX, out, null_mut()))?,
                Self::Learn => match sumsolve_solver_learn(solver, sum) {
                    // Only learning needs the cache to have room.
                    STOPPED if output(|out| sumsolve_solver_stop_reason(solver, out)) == Ok(STOP_MEMORY) => {
                        String::new()
                    }
                    status => done(status).map(|()| String::new())?,
                },
            }
        };
        Ok(Reply::Text(text))
    }
}

#[derive(Debug, PartialEq)]
pub enum Reply {
    Text(String),
    Moves(Vec<Move>),
}

/// Where a question is stopped, if it gets that far. A search can stop at each node, and at each look at its limits.
#[derive(Clone, Copy, Debug)]
pub enum Stop {
    AfterNodes(u64),
    /// The callback asks for it, at the look with this number.
    ByCallback(u64),
    /// The callback interrupts the solver, which the next look finds.
    ByInterrupt(u64),
}

struct Watch {
    solver: Handle,
    stop: Stop,
    looks: u64,
    met_no_refusal: bool,
}

unsafe extern "C" fn watch(payload: Handle, _nodes: u64) -> bool {
    // SAFETY: the payload is the `Watch` of `ask`, which waits for the search.
    let watch = unsafe { &mut *payload.cast::<Watch>() };
    watch.looks += 1;
    // SAFETY: the solver is live, and refuses a setting while it searches.
    watch.met_no_refusal |= unsafe { sumsolve_solver_set_node_limit(watch.solver, 1) } != INVALID_ARGUMENT;
    match watch.stop {
        Stop::ByCallback(look) if look == watch.looks => return true,
        // SAFETY: the solver is live, and may be interrupted at any time.
        Stop::ByInterrupt(look) if look == watch.looks => _ = unsafe { sumsolve_solver_interrupt(watch.solver) },
        // A look calls back only if a millisecond has passed.
        _ => std::thread::sleep(Duration::from_millis(1)),
    }
    false
}

impl Stop {
    /// Asks, checks the reason of a stop, and leaves the solver without limits.
    pub fn ask(self, question: Question, solver: &Owned, sum: &Owned) -> Result<Reply, Status> {
        let mut state = Watch { solver: solver.0, stop: self, looks: 0, met_no_refusal: false };
        // SAFETY: the solver is live, and the callback is taken off before `state` ends.
        unsafe {
            let payload = (&raw mut state).cast();
            let (set, reason) = match self {
                Stop::AfterNodes(nodes) => (sumsolve_solver_set_node_limit(solver.0, nodes), STOP_NODES),
                Stop::ByCallback(_) => (sumsolve_solver_set_callback(solver.0, Some(watch), payload), STOP_CALLBACK),
                Stop::ByInterrupt(_) => (sumsolve_solver_set_callback(solver.0, Some(watch), payload), STOP_INTERRUPT),
            };
            assert_eq!(set, OK);
            let reply = question.ask(solver, sum);
            assert!(!state.met_no_refusal, "a busy solver took a new limit");
            if reply == Err(STOPPED) {
                assert_eq!(output(|out| sumsolve_solver_stop_reason(solver.0, out)), Ok(reason), "{question:?}");
            }
            assert_eq!(sumsolve_solver_set_node_limit(solver.0, 0), OK);
            assert_eq!(sumsolve_solver_set_callback(solver.0, None, null_mut()), OK);
            assert_eq!(sumsolve_solver_reset_interrupt(solver.0), OK);
            reply
        }
    }
}

/// A solver on a private cache if there is none.
pub fn solver(cache: Option<&Owned>) -> Owned {
    let cache = cache.map_or(null_mut(), |cache| cache.0);
    // SAFETY: the cache is live or null, and the call writes a solver.
    unsafe { Owned::new(sumsolve_solver_free, |out| sumsolve_solver_new(cache, out)) }.unwrap()
}

pub fn cache(capacity: usize) -> Owned {
    // SAFETY: it writes a cache.
    unsafe { Owned::new(sumsolve_cache_free, |out| sumsolve_cache_new(capacity, out)) }.unwrap()
}
