//! The comments that wait for the next command block.

use std::collections::BTreeMap;

use super::error::{ErrorCode, ParseError, Place};
use super::lexer::{Item, is_space};
use crate::limits::MAX_ITEM_BYTES;

#[derive(Debug, Default)]
pub(super) struct Comments {
    /// By the index of the command that they belong to; `None` means all commands.
    by_command: BTreeMap<Option<usize>, Vec<Comment>>,
    bytes: usize,
}

#[derive(Debug)]
struct Comment {
    text: String,
    place: Place,
}

impl Comments {
    /// Takes a comment. `loose_underscore` allows `/*_x*/`, as MCGS did up to 1.4.
    pub fn add(&mut self, item: &Item, loose_underscore: bool) -> Result<(), ParseError> {
        let bad = |cause| Err(item.error(ErrorCode::BadCommentFormat, 0, cause));
        let set_apart = |rest: &str| rest.chars().next().is_none_or(is_space);
        if let Some(rest) = item.text.strip_prefix('_') {
            return match loose_underscore || set_apart(rest) {
                true => Ok(()),
                false => bad("put a blank after the `_` that opens this comment"),
            };
        }
        let (mut command, mut text) = (None, item.text.as_str());
        if let Some(numbered) = text.strip_prefix('#') {
            let rest = numbered.trim_start_matches(|c: char| c.is_ascii_digit());
            command = numbered[..numbered.len() - rest.len()].parse().ok();
            if command.is_none() || !set_apart(rest) {
                return bad("a `#` that opens a comment takes a command's number and then a blank");
            }
            text = rest.get(1..).unwrap_or_default();
        }
        self.bytes += text.len() + size_of::<Comment>();
        if self.bytes > MAX_ITEM_BYTES {
            let cause = format!("the comments of one block may not exceed {MAX_ITEM_BYTES} bytes");
            return Err(item.error(ErrorCode::TooLarge, 0, cause));
        }
        let (text, place) = (text.to_owned(), item.place);
        self.by_command.entry(command).or_default().push(Comment { text, place });
        Ok(())
    }

    /// Checks that each numbered comment belongs to one of the block's `count` commands.
    pub fn check(&self, count: usize) -> Result<(), ParseError> {
        match self.by_command.range(Some(count)..).flat_map(|(_, strays)| strays).next().filter(|_| count > 0) {
            Some(comment) => {
                let cause = format!("the next block has only the commands #0 to #{}", count - 1);
                Err(ParseError::new(ErrorCode::BadCommentFormat, comment.place, cause))
            }
            None => Ok(()),
        }
    }

    /// The comment text of command `index`: joined without a separator, with single blanks.
    pub fn text(&self, index: usize) -> String {
        let mut own = Vec::from_iter([None, Some(index)].iter().filter_map(|key| self.by_command.get(key)).flatten());
        tiny_sort::stable::sort_by_key(&mut own, |comment| comment.place);
        let joined: String = own.iter().map(|comment| comment.text.as_str()).collect();
        let words: Vec<_> = joined.split(is_space).filter(|word| !word.is_empty()).collect();
        words.join(" ")
    }
}
