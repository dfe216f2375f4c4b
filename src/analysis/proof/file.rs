//! The file of a proof: a draft that takes its name only when it is whole, and the encoding of its steps.

use std::fs::File;
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::Path;

use crate::error::{Error, ErrorKind, Result};
use crate::platform::{Draft, FileKind};
use crate::value::Exact;

const PROOF: FileKind = FileKind { name: "proof", magic: b"sumsolve proof\n", waits: false };
const VERSION: u8 = 1;

/// A proof file that is being written, for [`Solver::prove`](crate::Solver::prove) to add theorems to.
///
/// Nothing appears under its name until [`Proof::finish`]. Dropping it leaves whatever was there before.
#[derive(Debug)]
pub struct Proof {
    out: BufWriter<File>,
    draft: Draft,
    /// The bytes and the steps so far.
    written: [u64; 2],
    /// The same up to the last theorem.
    proved: [u64; 2],
}

/// The bytes of one step.
pub(super) struct Record(Vec<u8>);

impl Proof {
    /// Starts a proof. A symbolic link is followed.
    ///
    /// # Errors
    /// [`ErrorKind::Io`] if `path` cannot be written, holds anything but a proof, or is being written by another `Proof`.
    pub fn create(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::open(path).map_err(|error| Error::new(ErrorKind::Io, format!("{}: {error}", path.display())))
    }

    fn open(path: &Path) -> io::Result<Self> {
        // The host may change its directory before the proof is finished.
        let (draft, _) = Draft::begin(&std::path::absolute(path)?, &PROOF)?;
        let mut out = BufWriter::with_capacity(1 << 16, draft.file.try_clone()?);
        out.write_all(&[PROOF.magic, &[VERSION]].concat())?;
        let head = [PROOF.magic.len() as u64 + 1, 0];
        Ok(Self { out, draft, written: head, proved: head })
    }

    /// Gives the file its name, in one step.
    ///
    /// # Errors
    /// It holds no theorem, or cannot be written.
    pub fn finish(mut self) -> Result<()> {
        if self.proved[1] == 0 {
            return Err(Error::new(ErrorKind::InvalidArgument, "the proof holds no theorem"));
        }
        self.begin()?;
        self.write(Record::new(b'.').natural(self.written[1]))?;
        self.out.flush()?;
        Ok(self.draft.commit()?)
    }

    /// Drops the steps that led to no theorem.
    pub(super) fn begin(&mut self) -> Result<()> {
        if self.written != self.proved {
            self.out.seek(SeekFrom::Start(self.proved[0]))?;
            self.out.get_ref().set_len(self.proved[0])?;
            self.written = self.proved;
        }
        Ok(())
    }

    pub(super) fn write(&mut self, Record(bytes): &Record) -> Result<()> {
        self.written = [self.written[0] + bytes.len() as u64, self.written[1] + 1];
        self.out.write_all(bytes)?;
        if bytes[0] == b't' {
            self.proved = self.written;
        }
        Ok(())
    }
}

impl Record {
    pub fn new(tag: u8) -> Self {
        let mut bytes = Vec::with_capacity(64);
        bytes.push(tag);
        Self(bytes)
    }

    pub fn natural(&mut self, value: impl Into<u128>) -> &mut Self {
        let mut value = value.into();
        while value >= 128 {
            self.0.push(value as u8 | 128);
            value >>= 7;
        }
        self.0.push(value as u8);
        self
    }

    pub fn integer(&mut self, value: i128) -> &mut Self {
        self.natural(value.unsigned_abs() << 1 | u128::from(value < 0))
    }

    pub fn text(&mut self, text: &str) -> &mut Self {
        self.natural(text.len() as u64).0.extend(text.as_bytes());
        self
    }

    pub fn exact(&mut self, Exact { number, ups, nimber }: Exact) -> &mut Self {
        self.integer(number.numerator()).natural(number.exponent()).integer(ups.into()).natural(nimber)
    }
}
