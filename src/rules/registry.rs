//! The list of the built-in rulesets.

use super::position::{SharedPosition, Syntax};
use crate::error::Result;

/// What the library needs to know of a built-in ruleset.
#[derive(Debug)]
pub(crate) struct Builtin {
    pub name: &'static str,
    /// One short line for a help text.
    pub summary: &'static str,
    /// The text of a small position.
    pub sample: &'static str,
    /// Reads a position's text, without the parentheses that a `.test` file may put around it.
    pub parse: fn(&str, Syntax) -> Result<SharedPosition>,
}

pub(crate) static BUILTINS: &[Builtin] = &[];
