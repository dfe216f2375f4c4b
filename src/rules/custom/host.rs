//! Every call to a user's rules: made once for each position, and named in its error.

use std::fmt;
use std::sync::Arc;

use super::memo::Memo;
use super::{Positions, Rules};
use crate::error::{Error, ErrorKind, Result};
use crate::value::{Exact, Player};

#[derive(Clone, Copy)]
enum Question {
    LeftOptions,
    RightOptions,
    Split,
    NormalForm,
    Negative,
    ExactValue,
}

#[derive(Clone)]
enum Reply {
    List(Arc<Positions>),
    One(Arc<[u8]>),
    Value(Option<Arc<Exact>>),
}

/// What the allocator and an `Arc` add to a reply, in bytes.
const OVERHEAD: usize = 32;

pub(crate) struct Host {
    rules: Box<dyn Rules>,
    pub name: String,
    pub keeps_game_tree: bool,
    pub is_impartial: bool,
    memo: Memo<Reply>,
}

impl Host {
    pub fn new(rules: impl Rules) -> Arc<Self> {
        let (name, is_impartial) = (rules.name().to_owned(), rules.is_impartial());
        let keeps_game_tree = rules.keeps_game_tree();
        Arc::new(Self { rules: Box::new(rules), name, keeps_game_tree, is_impartial, memo: Memo::new() })
    }

    pub fn parse(&self, text: &str) -> Result<Vec<u8>> {
        self.rules.parse(text)
    }

    pub fn print(&self, position: &[u8]) -> Result<String> {
        self.rules.print(position).map_err(|error| self.failure("print", &error))
    }

    pub fn move_text(&self, position: &[u8], player: Player, index: usize) -> Result<Option<String>> {
        self.rules.move_text(position, self.mover(player), index).map_err(|error| self.failure("move_text", &error))
    }

    pub fn options(&self, position: &[u8], player: Player) -> Result<Arc<Positions>> {
        let player = self.mover(player);
        let question = [Question::LeftOptions, Question::RightOptions][player.index()];
        self.list(question, "options", position, |options| self.rules.options(position, player, options))
    }

    pub fn split(&self, position: &[u8]) -> Result<Arc<Positions>> {
        self.list(Question::Split, "split", position, |parts| self.rules.split(position, parts))
    }

    pub fn normal_form(&self, position: &[u8]) -> Result<Arc<[u8]>> {
        self.one(Question::NormalForm, "normal_form", position, || self.rules.normal_form(position))
    }

    pub fn negative(&self, position: &[u8]) -> Result<Arc<[u8]>> {
        if self.is_impartial {
            return Ok(position.into());
        }
        self.one(Question::Negative, "negative", position, || self.rules.negative(position))
    }

    pub fn exact_value(&self, position: &[u8]) -> Result<Option<Exact>> {
        let reply = self.ask(Question::ExactValue, "exact_value", position, || {
            let value = self.rules.exact_value(position)?.map(|value| value.0);
            if self.is_impartial && value.is_some_and(|value| value != Exact::nimber(value.nimber)) {
                return Err(Error::new(ErrorKind::Ruleset, "the value of an impartial game must be a nimber"));
            }
            Ok((Reply::Value(value.map(Arc::new)), value.map_or(0, |_| OVERHEAD + size_of::<Exact>())))
        })?;
        let Reply::Value(value) = reply else { unreachable!("a question has one kind of reply") };
        Ok(value.as_deref().copied())
    }

    fn mover(&self, player: Player) -> Player {
        if self.is_impartial { Player::Left } else { player }
    }

    fn list(
        &self,
        question: Question,
        method: &str,
        position: &[u8],
        fill: impl FnOnce(&mut Positions) -> Result<()>,
    ) -> Result<Arc<Positions>> {
        let reply = self.ask(question, method, position, || {
            let mut list = Positions::default();
            fill(&mut list)?;
            let bytes = 2 * OVERHEAD + size_of::<Positions>() + list.heap_bytes();
            Ok((Reply::List(Arc::new(list)), bytes))
        })?;
        let Reply::List(list) = reply else { unreachable!("a question has one kind of reply") };
        Ok(list)
    }

    fn one(
        &self,
        question: Question,
        method: &str,
        position: &[u8],
        call: impl FnOnce() -> Result<Vec<u8>>,
    ) -> Result<Arc<[u8]>> {
        let reply = self.ask(question, method, position, || {
            call().map(|bytes| (Reply::One(bytes[..].into()), OVERHEAD + bytes.len()))
        })?;
        let Reply::One(bytes) = reply else { unreachable!("a question has one kind of reply") };
        Ok(bytes)
    }

    fn ask(
        &self,
        question: Question,
        method: &str,
        position: &[u8],
        call: impl FnOnce() -> Result<(Reply, usize)>,
    ) -> Result<Reply> {
        self.memo.get(question as u64, position, call).map_err(|error| self.failure(method, &error))
    }

    #[cold]
    fn failure(&self, method: &str, error: &Error) -> Error {
        Error::new(ErrorKind::Ruleset, format!("`{method}` of the ruleset {:?} failed: {error}", self.name))
    }
}

impl fmt::Debug for Host {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}
