//! How a user's ruleset is recognised in another run: by replies that it gave in this one.

use xxhash_rust::xxh3::xxh3_64;

use crate::error::Result;

/// The most replies of one ruleset that are kept as its fingerprint.
pub(crate) const MOST_PROBES: usize = 1 << 14;

/// What a search asks of a user's rules. Databases store these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Inquiry {
    LeftOptions = 0,
    RightOptions = 1,
    Split = 2,
    NormalForm = 3,
    Negative = 4,
    ExactValue = 5,
}

impl Inquiry {
    /// In the order of their numbers.
    pub const ALL: [Self; 6] =
        [Self::LeftOptions, Self::RightOptions, Self::Split, Self::NormalForm, Self::Negative, Self::ExactValue];
}

/// A question about a position, and the digest of the position's bytes and the reply.
///
/// The position is kept as text. Other rules may be unable to read its bytes, but `parse` may be given anything.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Probe {
    /// The first in the order, so that the least probes of two runs are a sample of both.
    hash: u64,
    pub question: Inquiry,
    pub text: String,
    pub digest: u128,
}

impl Probe {
    pub fn new(question: Inquiry, text: String, digest: u128) -> Self {
        Self { hash: xxh3_64(text.as_bytes()).rotate_left(8 * question as u32), question, text, digest }
    }
}

/// Rules that can be told from others of their name.
pub(crate) trait Recognisable {
    /// A number that no other ruleset of this process has.
    fn identity(&self) -> u64;

    /// A sample of the replies that the searches on one cache relied on. It is never empty.
    fn probes(&self) -> Vec<Probe>;

    /// Whether these rules give the same reply.
    fn passes(&self, probe: &Probe) -> Result<bool>;
}
