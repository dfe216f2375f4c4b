//! Turns every failure, a panic included, into a status and the calling thread's error text.

use std::cell::RefCell;
use std::ffi::CString;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::status::sumsolve_status::{self, *};
use crate::{Error, ErrorKind};

pub struct Failure {
    status: sumsolve_status,
    pub message: String,
    offset: Option<usize>,
}

pub type Result<T> = std::result::Result<T, Failure>;

impl Failure {
    pub fn new(status: sumsolve_status, message: impl ToString) -> Self {
        Failure { status, message: message.to_string(), offset: None }
    }

    /// An index past the end of a fixed list.
    pub fn no_such(thing: &str, index: usize) -> Self {
        Failure::new(SUMSOLVE_ERROR_INVALID_ARGUMENT, format!("there is no {thing} at index {index}"))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error.kind() {
            ErrorKind::Syntax => SUMSOLVE_ERROR_SYNTAX,
            ErrorKind::InvalidPosition => SUMSOLVE_ERROR_INVALID_POSITION,
            ErrorKind::UnknownRuleset => SUMSOLVE_ERROR_UNKNOWN_RULESET,
            ErrorKind::IllegalMove => SUMSOLVE_ERROR_ILLEGAL_MOVE,
            ErrorKind::InvalidArgument => SUMSOLVE_ERROR_INVALID_ARGUMENT,
            ErrorKind::Overflow => SUMSOLVE_ERROR_OVERFLOW,
            ErrorKind::TooLarge => SUMSOLVE_ERROR_TOO_LARGE,
            ErrorKind::Ruleset => SUMSOLVE_ERROR_RULESET,
            ErrorKind::Io => SUMSOLVE_ERROR_IO,
            ErrorKind::Database => SUMSOLVE_ERROR_DATABASE,
        };
        Failure { offset: error.offset(), ..Failure::new(status, error) }
    }
}

#[derive(Default)]
pub struct LastError {
    pub text: CString,
    pub offset: Option<usize>,
}

thread_local! {
    /// Reach it by `try_with`: a host may call in while the thread is being torn down.
    pub static LAST_ERROR: RefCell<LastError> = RefCell::default();
}

/// Runs the body of an exported function.
pub fn guard(body: impl FnOnce() -> Result<()>) -> sumsolve_status {
    let failure = match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => return SUMSOLVE_OK,
        Ok(Err(failure)) => failure,
        Err(panic) => {
            let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
            Failure::new(SUMSOLVE_ERROR_INTERNAL, format!("a bug in sumsolve: {}", cause.unwrap_or("unknown cause")))
        }
    };
    let text = CString::new(failure.message.replace('\0', "\\0")).unwrap_or_default();
    _ = LAST_ERROR.try_with(|last| last.replace(LastError { text, offset: failure.offset }));
    failure.status
}

/// The body of a `free` function.
pub fn free<T>(handle: Option<Box<T>>) {
    guard(|| {
        drop(handle);
        Ok(())
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status_and_a_message() {
        assert_eq!(guard(|| panic!("lost the thread")), SUMSOLVE_ERROR_INTERNAL);
        let text = LAST_ERROR.with_borrow(|last| last.text.clone());
        assert_eq!(text.to_str(), Ok("a bug in sumsolve: lost the thread"));
    }
}
