//! Cuts the input into items: blocks, titles, positions and comments.
//!
//! Strict lexing is MCGS's: an item is a run of words, and ends with the first word that ends in its
//! closer. Lenient lexing ends an item at the closer itself. The two agree on what MCGS accepts,
//! because it allows no closer inside an item. Comments are the exception, and keep MCGS's rule.

use std::io::Read;

use super::error::{ErrorCode, ParseError, Place, Warning};
use super::source::Source;
use crate::limits::MAX_ITEM_BYTES;
use crate::platform::ensure_growth;
use crate::rules::graph::is_nauty;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Block,
    Title,
    Position,
    Comment,
}

pub(super) struct Item {
    pub kind: Kind,
    /// The text without its opener and closer.
    pub text: String,
    /// Where `text` starts.
    pub place: Place,
    /// Whether it stands between an opener and a closer, and so is not a bare word.
    pub is_enclosed: bool,
}

impl Item {
    /// Fails at this item if the system would not let the input grow from `before` to `after` bytes.
    pub fn ensure_growth(&self, before: usize, after: usize) -> Result<(), ParseError> {
        ensure_growth(before, after).map_err(|error| self.error(ErrorCode::TooLarge, 0, error.to_string()))
    }

    /// Whether it starts as graph6 or sparse6 text does, whose alphabet has brackets and braces.
    fn is_graph6(&self) -> bool {
        self.kind == Kind::Position && is_nauty(&self.text)
    }

    pub fn error(&self, code: ErrorCode, offset: usize, cause: impl Into<String>) -> ParseError {
        ParseError::new(code, self.place.within(&self.text, offset), cause)
    }
}

/// The white space of MCGS, which is that of C's `isspace`.
pub(super) fn is_space(character: char) -> bool {
    character.is_ascii_whitespace() || character == '\x0b'
}

/// The offset of the first of MCGS's reserved marks in `text`, and the mark.
pub(super) fn reserved_mark(text: &str) -> Option<(usize, &'static str)> {
    let marks = ["[", "]", "(", ")", "{", "}", "/*", "*/"].into_iter();
    marks.filter_map(|mark| Some((text.find(mark)?, mark))).min()
}

pub(super) struct Lexer<R> {
    source: Source<R>,
    pub strict: bool,
    /// Comments are written `/ text \`, as in MCGS 1.0.
    pub slash_comments: bool,
    /// Positions are `[game]` expressions, whose parentheses may hold any mark.
    pub expressions: bool,
    pub warnings: Vec<Warning>,
    /// No word in the rest of the input ends in `*/`, so a `*/` inside a word is the only closer.
    closers_are_glued: bool,
}

impl<R: Read> Lexer<R> {
    pub fn new(input: R) -> Self {
        Lexer {
            source: Source::new(input),
            strict: false,
            slash_comments: false,
            expressions: false,
            warnings: Vec::new(),
            closers_are_glued: false,
        }
    }

    pub fn next_item(&mut self) -> Result<Option<Item>, ParseError> {
        if let Some(closer @ ('}' | ']' | ')')) = self.peek(0)?.filter(|_| !self.strict) {
            let cause = format!("this `{closer}` closes nothing");
            return Err(ParseError::new(ErrorCode::FailedMatch, self.source.place(), cause));
        }
        while self.peek(0)?.is_some_and(is_space) {
            self.source.take()?;
        }
        let Some(first) = self.peek(0)? else {
            return Ok(None);
        };
        let item = match first {
            '/' if self.slash_comments || self.peek(1)? == Some('*') => self.comment()?,
            '{' if self.strict => self.words(Kind::Block, '}')?,
            '[' if self.strict => self.words(Kind::Title, ']')?,
            '(' if self.strict => self.words(Kind::Position, ')')?,
            '{' => self.group(Kind::Block, '{', '}')?,
            '[' => self.group(Kind::Title, '[', ']')?,
            '(' => self.parenthesised()?,
            _ => {
                let mut item = self.open(Kind::Position, 0)?;
                self.rest_of_word(&mut item)?;
                item
            }
        };
        Ok(Some(item))
    }

    /// Looks ahead. In lenient reading, every blank that an editor may insert is a plain one.
    fn peek(&mut self, distance: usize) -> Result<Option<char>, ParseError> {
        let unusual_blank = |c: char| !c.is_ascii() && (c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'));
        let next = self.source.peek(distance)?;
        Ok(next.map(|c| if !self.strict && unusual_blank(c) { ' ' } else { c }))
    }

    fn at_word_end(&mut self) -> Result<bool, ParseError> {
        Ok(self.peek(0)?.is_none_or(is_space))
    }

    /// Skips an opener of `length` characters and starts the item behind it.
    fn open(&mut self, kind: Kind, length: usize) -> Result<Item, ParseError> {
        for _ in 0..length {
            self.source.take()?;
        }
        let (text, place) = (String::new(), self.source.place());
        Ok(Item { kind, text, place, is_enclosed: length > 0 })
    }

    /// Moves the next character into `item`.
    fn extend(&mut self, item: &mut Item) -> Result<Option<char>, ParseError> {
        if item.text.len() >= MAX_ITEM_BYTES {
            let cause = format!("an item may not be longer than {MAX_ITEM_BYTES} bytes");
            return Err(item.error(ErrorCode::TooLarge, 0, cause));
        }
        let next = self.peek(0)?;
        self.source.take()?;
        item.ensure_growth(item.text.len(), item.text.len() + next.map_or(0, char::len_utf8))?;
        item.text.extend(next);
        Ok(next)
    }

    /// A strict item: up to the first word that ends with `closer`.
    fn words(&mut self, kind: Kind, closer: char) -> Result<Item, ParseError> {
        let start = self.source.place();
        let mut item = self.open(kind, 1)?;
        loop {
            match self.extend(&mut item)? {
                Some(character) if character == closer && self.at_word_end()? => break,
                Some(_) => {}
                None => return Err(unclosed(start, &format!("word that ends with `{closer}`"))),
            }
        }
        item.text.pop();
        match reserved_mark(&item.text).filter(|_| kind != Kind::Block) {
            Some((offset, mark)) => {
                let cause = format!("`{mark}` may not stand inside this item");
                Err(item.error(ErrorCode::FailedMatch, offset, cause))
            }
            None => Ok(item),
        }
    }

    /// A lenient item: up to the `closer` that matches its `opener`.
    fn group(&mut self, kind: Kind, opener: char, closer: char) -> Result<Item, ParseError> {
        let start = self.source.place();
        let mut item = self.open(kind, 1)?;
        self.up_to_closer(&mut item, start, opener, closer)?;
        item.text.pop();
        Ok(item)
    }

    /// Extends `item` through the `closer` that matches the `opener` just read at `start`.
    fn up_to_closer(&mut self, item: &mut Item, start: Place, opener: char, closer: char) -> Result<(), ParseError> {
        // These show at once that the closer was forgotten, without waiting for the end of input.
        let foreign = match item.kind {
            Kind::Title => "[{}",
            Kind::Position if !self.expressions => "[]{}",
            _ => "",
        };
        let mut depth = 1_usize;
        while depth > 0 {
            self.vertex_name(item)?;
            match self.extend(item)?.filter(|&c| !foreign.contains(c) || item.is_graph6()) {
                Some(character) if character == opener => depth += 1,
                Some(character) if character == closer => depth -= 1,
                Some(_) => {}
                None => return Err(unclosed(start, &format!("`{closer}`"))),
            }
        }
        Ok(())
    }

    /// Extends `item` through the name in braces that CGSuite's `:{a}` gives a vertex, if one is next. The colon that
    /// ends a game's parameters follows a digit.
    fn vertex_name(&mut self, item: &mut Item) -> Result<(), ParseError> {
        let names = item.text.strip_suffix(':').is_some_and(|before| !before.ends_with(|c: char| c.is_ascii_digit()));
        let may_name = item.kind == Kind::Position && !self.strict && !self.expressions;
        if names && may_name && !item.is_graph6() && self.peek(0)? == Some('{') {
            let start = self.source.place();
            while self.extend(item)?.ok_or_else(|| unclosed(start, "`}`"))? != '}' {}
        }
        Ok(())
    }

    /// A whole position in parentheses, or a word such as `(XO)^3` that only starts with one.
    fn parenthesised(&mut self) -> Result<Item, ParseError> {
        let start = self.source.place();
        let mut item = self.group(Kind::Position, '(', ')')?;
        if self.at_item_end()? {
            return Ok(item);
        }
        let cells = !self.expressions && !item.text.contains(|c: char| c.is_ascii_digit() || c == '*');
        match self.peek(0)? {
            Some('^') => {}
            _ if cells => {
                let cause = "this could continue the board or start another one; \
                             put a blank before it, or `^1` to join the two";
                return Err(ParseError::new(ErrorCode::FailedMatch, self.source.place(), cause));
            }
            Some(next) if next == '(' || !self.expressions => return Ok(item),
            _ => {}
        }
        item.text = format!("({})", item.text);
        (item.place, item.is_enclosed) = (start, false);
        self.rest_of_word(&mut item)?;
        Ok(item)
    }

    fn at_item_end(&mut self) -> Result<bool, ParseError> {
        Ok(match self.peek(0)? {
            Some('{' | '[') => !self.strict,
            Some('/') => !self.strict && self.peek(1)? == Some('*'),
            next => next.is_none_or(is_space),
        })
    }

    fn rest_of_word(&mut self, item: &mut Item) -> Result<(), ParseError> {
        loop {
            self.vertex_name(item)?;
            // `^[2]` and `v[2]` are values, and no title starts with a digit.
            let index =
                self.expressions && self.peek(0)? == Some('[') && self.peek(1)?.is_some_and(|c| c.is_ascii_digit());
            if !index && if item.is_graph6() { self.at_word_end()? } else { self.at_item_end()? } {
                return Ok(());
            }
            let place = self.source.place();
            if self.extend(item)? == Some('(') && !self.strict {
                self.up_to_closer(item, place, '(', ')')?;
            }
        }
    }

    fn comment(&mut self) -> Result<Item, ParseError> {
        let start = self.source.place();
        // MCGS 1.7 reads `/* */` in a file that says 1.0, so both closers count there.
        let starred = self.peek(1)? == Some('*');
        let mut item = self.open(Kind::Comment, 1 + usize::from(starred))?;
        let mut first_glued = None;
        while let Some(character) = self.extend(&mut item)? {
            if character == '\\' && self.slash_comments && self.at_word_end()? {
                item.text.pop();
                if starred {
                    item.text.insert(0, '*');
                }
                return Ok(item);
            }
            if starred && item.text.ends_with("*/") {
                let end = item.text.len() - 2;
                if self.closers_are_glued || self.at_word_end()? {
                    // MCGS would take all up to the end of that next comment for one, with any cases between them.
                    if let Some(offset) = first_glued.filter(|&offset| item.text[offset + 2..].contains("/*")) {
                        let cause = "this `*/` is inside a word, so the comment would run on through the next one; \
                                     put a blank after it";
                        return Err(item.error(ErrorCode::BadCommentFormat, offset, cause));
                    }
                    let glued = first_glued.map(|offset| item.place.within(&item.text, offset));
                    self.warnings.extend(glued.map(Warning::CommentGoesOn));
                    item.text.truncate(end);
                    return Ok(item);
                }
                first_glued.get_or_insert(end);
            }
        }
        // MCGS refuses this input, so nothing is lost by ending the comment inside a word.
        let Some(end) = first_glued.filter(|_| !self.strict) else {
            let closer = if starred { "*/" } else { "\\" };
            return Err(unclosed(start, &format!("word that ends with `{closer}`")));
        };
        self.closers_are_glued = true;
        let place = item.place.within(&item.text, end + 2);
        self.source.put_back(&item.text[end + 2..], place);
        item.text.truncate(end);
        Ok(item)
    }
}

fn unclosed(start: Place, closer: &str) -> ParseError {
    let cause = format!("this item is never closed: no {closer} follows");
    ParseError::new(ErrorCode::FailedMatch, start, cause)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn expressions_nest_and_hold_any_mark() {
        let input = "({2|*}) ^* (1/2 + +-1)((1)+{[/*|0}) Tiny({3|1}) (1+1)-2 ^[2][nimber]";
        let mut lexer = Lexer::new(input.as_bytes());
        lexer.expressions = true;
        let texts = Vec::from_iter(std::iter::from_fn(|| lexer.next_item().unwrap()).map(|item| item.text));
        assert_eq!(texts, ["{2|*}", "^*", "1/2 + +-1", "(1)+{[/*|0}", "Tiny({3|1})", "(1+1)-2", "^[2]", "nimber"]);
    }
}
