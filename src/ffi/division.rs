//! Dividing a question among processes
//!
//! A division hands out the jobs of one question, and passes the costly
//! results on. Jobs and reports are bytes for the host to carry. Each worker
//! has a solver with a cache that serves no other question. It takes a job,
//! asks the whole question, and sends its report back. The question is stopped
//! when the job is done, until one worker gets the answer. Workers are trusted,
//! as a database is. One thread at a time may use a division.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::path::Path;
use std::time::Duration;

use super::guard::{Result, free, guard};
use super::pointer::{array, items, output, release, required, string};
use super::solver::{lock, sumsolve_solver};
use super::status::sumsolve_status;
use crate::{Cache, Division};

/// The centre of a divided question.
pub struct sumsolve_division(Division);

fn output_bytes(
    bytes: Option<&mut MaybeUninit<*mut u8>>,
    length: Option<&mut MaybeUninit<usize>>,
    message: impl FnOnce() -> Result<Vec<u8>>,
) -> Result<()> {
    let (bytes, length, message) = (required(bytes, "bytes")?, required(length, "length")?, message()?);
    bytes.write(array(&message)?);
    length.write(message.len());
    Ok(())
}

/// A division that keeps up to `capacity` bytes of results, or with 0 a GiB.
/// A job is meant to take at least `job_microseconds`, which should be many
/// times what it takes to send one. `checkpoint` is NULL, or a database to go
/// on from, which need not exist. A game that is given by callbacks has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sumsolve_division_new(
    capacity: usize,
    job_microseconds: u64,
    checkpoint: *const c_char,
    division: Option<&mut MaybeUninit<Box<sumsolve_division>>>,
) -> sumsolve_status {
    guard(|| {
        // SAFETY: the header's convention for strings.
        let path = (!checkpoint.is_null()).then(|| unsafe { string(checkpoint, "checkpoint") }).transpose()?;
        let capacity = if capacity == 0 { Cache::DEFAULT_CAPACITY } else { capacity };
        let new = || Division::new(capacity, Duration::from_micros(job_microseconds), path.map(Path::new));
        output(division, "division", || Ok(Box::new(sumsolve_division(new()?))))
    })
}

/// Frees a division, and saves nothing.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_division_free(division: Option<Box<sumsolve_division>>) {
    free(division);
}

/// The next job of the worker with this number; free it with
/// sumsolve_bytes_free. Its length is 0 if there is none until another worker
/// has reported. Once the question is answered, a job only brings its worker
/// the latest results.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_division_job(
    division: Option<&mut sumsolve_division>,
    worker: u32,
    bytes: Option<&mut MaybeUninit<*mut u8>>,
    length: Option<&mut MaybeUninit<usize>>,
) -> sumsolve_status {
    guard(|| output_bytes(bytes, length, || Ok(required(division, "division")?.0.job(worker).unwrap_or_default())))
}

/// Takes a worker's report on its job.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sumsolve_division_report(
    division: Option<&mut sumsolve_division>,
    worker: u32,
    bytes: *const u8,
    length: usize,
) -> sumsolve_status {
    // SAFETY: the header's convention for arrays.
    guard(|| Ok(required(division, "division")?.0.report(worker, unsafe { items(bytes, length, "bytes") }?)?))
}

/// Gives a worker up. Its job goes to others.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_division_lose(division: Option<&mut sumsolve_division>, worker: u32) -> sumsolve_status {
    guard(|| required(division, "division").map(|division| division.0.lose(worker)))
}

/// The work that has gone into the current search, and a guess at what is
/// left, in one unit.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_division_work(
    division: Option<&sumsolve_division>,
    done: Option<&mut MaybeUninit<u64>>,
    left: Option<&mut MaybeUninit<u64>>,
) -> sumsolve_status {
    guard(|| {
        let (work, outputs) =
            (required(division, "division")?.0.work(), [required(done, "done")?, required(left, "left")?]);
        outputs.into_iter().zip(work).for_each(|(output, work)| _ = output.write(work));
        Ok(())
    })
}

/// Adds what has been reported to the checkpoint, if there is one.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_division_save(division: Option<&mut sumsolve_division>) -> sumsolve_status {
    guard(|| Ok(required(division, "division")?.0.save()?))
}

/// Takes a job. Until the report, a long search does only that part of its
/// question, and is then stopped as if by its node limit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sumsolve_solver_take_job(
    solver: Option<&sumsolve_solver>,
    bytes: *const u8,
    length: usize,
) -> sumsolve_status {
    // SAFETY: the header's convention for arrays.
    guard(|| Ok(lock(solver)?.solver.take_job(unsafe { items(bytes, length, "bytes") }?)?))
}

/// Ends the solver's job, and says what has come of it. Free the report with
/// sumsolve_bytes_free.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_solver_report(
    solver: Option<&sumsolve_solver>,
    bytes: Option<&mut MaybeUninit<*mut u8>>,
    length: Option<&mut MaybeUninit<usize>>,
) -> sumsolve_status {
    guard(|| output_bytes(bytes, length, || Ok(lock(solver)?.solver.report())))
}

/// Frees a job or a report.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sumsolve_bytes_free(bytes: *mut u8) {
    // SAFETY: the header says where it comes from.
    unsafe { release(bytes) }
}
