//! Where the blocks come from.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::sync::Arc;

use sumsolve::notation::{Block, Reader};

use crate::args::{Args, Source};
use crate::failure::Failure;
use crate::text::warn;

pub struct Input {
    reader: Reader<Box<dyn Read>>,
    /// The file's name, for messages.
    name: Option<Arc<str>>,
    started: bool,
}

impl Input {
    /// The input that the flags name.
    pub fn open(args: &Args) -> Result<Self, Failure> {
        match &args.source {
            Some(Source::File(path)) => Self::file(path, args),
            Some(Source::Stdin) => Ok(Self::new(Box::new(io::stdin()), None, args)),
            Some(Source::Text(text)) => Ok(Self::new(Box::new(Cursor::new(text.clone())), None, args)),
            None => Err(Failure::Usage(
                "no input: give a string such as \"[clobber_1xn] XOXO {B, W}\", or --file, or --stdin".to_owned(),
            )),
        }
    }

    pub fn file(path: &Path, args: &Args) -> Result<Self, Failure> {
        let file = File::open(path).map_err(Failure::file(path))?;
        Ok(Self::new(Box::new(file), Some(path.display().to_string().into()), args))
    }

    fn new(bytes: Box<dyn Read>, name: Option<Arc<str>>, args: &Args) -> Self {
        let reader = Reader::new(bytes)
            .strict(args.strict)
            .require_version(args.strict && name.is_some())
            .exact_version(args.assert_correct_version);
        Input { reader, name, started: false }
    }

    /// The next block, after printing the warnings on the way to it.
    pub fn next_block(&mut self) -> Result<Option<Block>, Failure> {
        let block = self.reader.next().transpose();
        self.reader.take_warnings().into_iter().for_each(warn);
        if let (false, Ok(None), Some(name)) = (std::mem::replace(&mut self.started, true), &block, &self.name) {
            warn(format_args!("{name}: the file has no command block, so nothing is solved"));
        }
        block.map_err(|error| self.blame(error.into()))
    }

    pub fn name(&self) -> Option<Arc<str>> {
        self.name.clone()
    }

    pub fn blame(&self, failure: Failure) -> Failure {
        blame(self.name.as_deref(), failure)
    }
}

/// Puts a file's name before `failure`.
pub fn blame(file: Option<&str>, failure: Failure) -> Failure {
    match file {
        Some(name) => Failure::Within(name.to_owned(), Box::new(failure)),
        None => failure,
    }
}
