//! Proofs
//!
//! A proof is a file that the separate program sumsolve-check can confirm.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::num::NonZeroUsize;

use super::guard::guard;
use super::pointer::{items, output, owned_string, required, string};
use super::questions::ask;
use super::solver::sumsolve_solver;
use super::status::sumsolve_status;
use super::sum::sumsolve_sum;
use crate::Proof;

/// Answers `command` about `sum`, and writes a proof of the answer to `path`.
/// The command is one that docs/proofs.md lists, such as "B", "outcome" or
/// "value"; any other is refused before the search, as is a game that is given
/// by callbacks. `result` is worded as on the command line, such as "Win"; free
/// it with sumsolve_string_free. The file appears only on success, and replaces
/// nothing but a proof or an empty file. A call that is stopped leaves its work
/// in a folder beside `path`, and the next goes on from there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sumsolve_solve_prove(
    solver: Option<&sumsolve_solver>,
    sum: Option<&sumsolve_sum>,
    command: *const c_char,
    path: *const c_char,
    result: Option<&mut MaybeUninit<*mut c_char>>,
) -> sumsolve_status {
    guard(|| {
        // SAFETY: the header's convention for strings.
        let (question, path) = unsafe { (string(command, "command")?.parse()?, string(path, "path")?) };
        output(result, "result", || {
            let mut proof = Proof::create(path)?;
            let words = ask(solver, sum, |solver, sum| solver.prove(sum, question, &mut proof))?;
            proof.finish()?;
            owned_string(words)
        })
    })
}

/// The same for each of `count` sums, in one proof. With `pieces` above 0 it
/// proves only the first moves of each answer, and shares the positions that
/// they lead to among at most so many input files, PATH.1.test and so on. The
/// checker takes the proofs of those together with this one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sumsolve_solve_prove_all(
    solver: Option<&sumsolve_solver>,
    sums: *const Option<&sumsolve_sum>,
    count: usize,
    command: *const c_char,
    pieces: usize,
    path: *const c_char,
) -> sumsolve_status {
    guard(|| {
        // SAFETY: the header's conventions for arrays and strings.
        let (sums, question, path) =
            unsafe { (items(sums, count, "sums")?, string(command, "command")?.parse()?, string(path, "path")?) };
        required(solver, "solver")?;
        let mut proof = Proof::create(path)?;
        NonZeroUsize::new(pieces).into_iter().for_each(|count| proof.set_pieces(count));
        for &sum in sums {
            ask(solver, sum, |solver, sum| solver.prove(sum, question, &mut proof))?;
        }
        Ok(proof.finish()?)
    })
}
