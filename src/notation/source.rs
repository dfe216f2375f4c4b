//! The input as characters, each with its place.

use std::collections::VecDeque;
use std::io::{ErrorKind, Read};

use super::error::{ErrorCode, ParseError, Place};
use crate::platform::Decoder;

/// Reads no further than it is asked to look, so that a terminal can feed it line by line.
pub(super) struct Source<R> {
    decoder: Decoder<R>,
    ahead: VecDeque<char>,
    place: Place,
    after_return: bool,
    ended: bool,
}

impl<R: Read> Source<R> {
    pub fn new(input: R) -> Self {
        let decoder = Decoder::new(input);
        Source { decoder, ahead: VecDeque::new(), place: Place::START, after_return: false, ended: false }
    }

    /// The place of the next character.
    pub fn place(&self) -> Place {
        self.place
    }

    /// The character `distance` beyond the next one. Every kind of line end reads as `\n`.
    pub fn peek(&mut self, distance: usize) -> Result<Option<char>, ParseError> {
        while self.ahead.len() <= distance && !self.ended {
            self.fill()?;
        }
        Ok(self.ahead.get(distance).copied())
    }

    pub fn take(&mut self) -> Result<Option<char>, ParseError> {
        let next = self.peek(0)?;
        if let Some(character) = next {
            self.ahead.pop_front();
            self.place = self.place.after(character);
        }
        Ok(next)
    }

    /// Puts back the most recently taken `text`, which began at `place`.
    pub fn put_back(&mut self, text: &str, place: Place) {
        text.chars().rev().for_each(|c| self.ahead.push_front(c));
        self.place = place;
    }

    fn fill(&mut self) -> Result<(), ParseError> {
        let text = match self.decoder.more() {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(()),
            other => {
                other.map_err(|error| ParseError::new(ErrorCode::Io, self.place, format!("cannot read: {error}")))?
            }
        };
        self.ended = text.is_empty();
        for character in text.chars() {
            match character {
                '\n' if self.after_return => {}
                '\r' => self.ahead.push_back('\n'),
                _ => self.ahead.push_back(character),
            }
            self.after_return = character == '\r';
        }
        Ok(())
    }
}
