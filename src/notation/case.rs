//! One command on one sum, and the verdict on its result.

use std::fmt;
use std::sync::Arc;

use super::command::Command;
use super::comments::Comments;
use super::error::Place;
use super::expectation::Expectation;
use super::hash::InputHash;
use super::request::Request;

/// One command of a [`Block`](super::Block), with all that the input says about it.
#[derive(Clone, Debug)]
pub struct Case {
    command: Command,
    expectation: Option<Expectation>,
    /// Shared by the block, since every case may repeat a long comment.
    comments: Arc<Comments>,
    index: usize,
    input_hash: u64,
    place: Place,
}

impl Case {
    /// `hash` has taken in the summands, and `index` is the place of the command in its block.
    pub(super) fn new(request: Request, index: usize, comments: Arc<Comments>, mut hash: InputHash) -> Self {
        let Request { command, expectation, place } = request;
        hash.add(command.type_name());
        if command.player().is_some() || matches!(command, Command::WinningMoves(_)) {
            hash.add(command.player_name());
        }
        match (&expectation, command) {
            (Some(expectation), _) => hash.add(&expectation.hash_text()),
            (None, Command::Solve(_)) => hash.add("None"),
            (None, Command::NimValue) => hash.add("-1"),
            (None, _) => hash.add("???"),
        }
        Case { command, expectation, comments, index, input_hash: hash.finish(), place }
    }

    /// The question.
    pub fn command(&self) -> Command {
        self.command
    }

    /// The expected result in the form of a result text, if the command gives one.
    pub fn expected(&self) -> Option<String> {
        self.expectation.as_ref().map(Expectation::display)
    }

    /// The game that a `value` or `simplest` command expects. A result in other words still passes if a
    /// search finds the two equal, which [`Case::judge`] leaves to its caller.
    pub fn expected_game(&self) -> Option<&crate::Sum> {
        if let Some(Expectation::Game(_, sum)) = &self.expectation { Some(sum) } else { None }
    }

    /// The comments that belong to this case, on one line. Empty if there are none.
    pub fn comment(&self) -> String {
        self.comments.text(self.index)
    }

    /// MCGS's hash of the case as written. It prints as `{:016X}`.
    pub fn input_hash(&self) -> u64 {
        self.input_hash
    }

    /// Where the command starts.
    pub fn place(&self) -> Place {
        self.place
    }

    /// Compares a `result` text, as each [`Command`] describes it, with the expectation.
    /// `None` stands for a search that was stopped.
    pub fn judge(&self, result: Option<&str>) -> Verdict {
        let Some(result) = result else {
            return Verdict { status: Status::Timeout, text: None };
        };
        let long =
            matches!(self.command, Command::WinningMoves(_) | Command::UndominatedMoves(_) | Command::Thermograph);
        let (status, text) = match self.expectation.as_ref().map(|wanted| wanted.mismatch(result)) {
            None => (Status::Completed, result.to_owned()),
            Some(None) => (Status::Pass, if long { "OK" } else { result }.to_owned()),
            Some(Some(difference)) => (Status::Fail, difference),
        };
        Verdict { status, text: Some(text) }
    }
}

/// How a result compares with its expectation.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// The status of the case.
    pub status: Status,
    /// The `Got` of the output: the result, or for a list `OK` or how it differs.
    pub text: Option<String>,
}

/// The status of a case. It prints in capitals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The result is the expected one.
    Pass,
    /// The result is not the expected one.
    Fail,
    /// There is a result, and no expectation.
    Completed,
    /// There is no result.
    Timeout,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Status::Pass => "PASS",
            Status::Fail => "FAIL",
            Status::Completed => "COMPLETED",
            Status::Timeout => "TIMEOUT",
        })
    }
}
