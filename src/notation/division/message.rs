//! What a division and its workers send each other: little-endian words, of which the first is a checksum of the others.

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::engine::{Stray, Top};
use crate::error::{Error, ErrorKind, Result};

pub(super) struct Message {
    /// A job has its allowance, and the work from which results are sent back. A report has whether the question is answered,
    /// and whether a game is given by functions.
    pub head: [u64; 2],
    pub top: Top,
    pub results: Vec<Stray>,
}

/// Keys and names may differ between versions.
fn checksum(bytes: &[u8]) -> [u8; 8] {
    xxh3_64_with_seed(bytes, xxh3_64(env!("CARGO_PKG_VERSION").as_bytes())).to_le_bytes()
}

impl Message {
    pub fn bytes(&self) -> Vec<u8> {
        let top = self.top.words();
        let words = [0, self.head[0], self.head[1], top.len() as u64].into_iter().chain(top);
        let words = Vec::from_iter(words.chain(self.results.iter().flat_map(|it| it.words())).map(u64::to_le_bytes));
        let mut bytes = words.into_flattened();
        let sum = checksum(&bytes[8..]);
        bytes[..8].copy_from_slice(&sum);
        bytes
    }

    pub fn read(bytes: &[u8]) -> Result<Self> {
        let read = || {
            let (_, rest) = bytes.split_first_chunk().filter(|(sum, rest)| **sum == checksum(rest))?;
            let words = Vec::from_iter(rest.as_chunks().0.iter().copied().map(u64::from_le_bytes));
            let (&[first, second, length], rest) = words.split_first_chunk()?;
            let (top, results) = rest.split_at_checked(length.try_into().ok()?)?;
            let results = results.as_chunks().0.iter().copied().map(Stray::from_words).collect();
            Some(Self { head: [first, second], top: Top::from_words(top)?, results })
        };
        let cause = "the message is damaged, or comes from another version of sumsolve";
        read().ok_or_else(|| Error::new(ErrorKind::InvalidArgument, cause))
    }
}
