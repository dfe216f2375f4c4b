//! Statuses, strings and the version

use std::ffi::c_char;

use super::guard::LAST_ERROR;
use super::pointer::release;

/// What came of a call. Later versions may add errors.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum sumsolve_status {
    /// The call did its job and wrote its outputs.
    SUMSOLVE_OK = 0,
    /// Not an error: a question reached a limit before its answer.
    SUMSOLVE_STOPPED = 1,
    /// A pointer that must not be NULL is NULL.
    SUMSOLVE_ERROR_NULL_POINTER = 2,
    /// An enum value or index is out of range, the question does not apply
    /// to this sum, or the solver is busy.
    SUMSOLVE_ERROR_INVALID_ARGUMENT = 3,
    /// A text does not have the expected shape.
    SUMSOLVE_ERROR_SYNTAX = 4,
    /// The rules forbid the position.
    SUMSOLVE_ERROR_INVALID_POSITION = 5,
    /// No ruleset has this name.
    SUMSOLVE_ERROR_UNKNOWN_RULESET = 6,
    /// The move is not legal here, or there is no move to undo.
    SUMSOLVE_ERROR_ILLEGAL_MOVE = 7,
    /// An exact result does not fit the library's numbers.
    SUMSOLVE_ERROR_OVERFLOW = 8,
    /// The input or the result is past a stated limit.
    SUMSOLVE_ERROR_TOO_LARGE = 9,
    /// A user's ruleset reported a failure or broke a law.
    SUMSOLVE_ERROR_RULESET = 10,
    /// Reading or writing failed.
    SUMSOLVE_ERROR_IO = 11,
    /// A file is not a whole database of a known version.
    SUMSOLVE_ERROR_DATABASE = 12,
    /// A bug in the library. Free the handles that the call was changing.
    SUMSOLVE_ERROR_INTERNAL = 13,
}

/// The cause of this thread's last status other than SUMSOLVE_OK, or "". The
/// text belongs to the library and lasts until the thread's next such status.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().text.as_ptr()).unwrap_or(c"".as_ptr())
}

/// If that error was in the text of one position, its byte offset there.
/// Otherwise -1.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_last_error_offset() -> isize {
    let offset = LAST_ERROR.try_with(|last| last.borrow().offset).ok().flatten();
    offset.and_then(|offset| offset.try_into().ok()).unwrap_or(-1)
}

/// Frees a string that the library wrote to a `char **` output.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sumsolve_string_free(string: *mut c_char) {
    // SAFETY: the caller gives back what the library wrote to an output, or null.
    unsafe { release(string) }
}

/// The version of the library in use, such as "1.2.3". Do not free it.
/// SUMSOLVE_VERSION is the version of this header.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
