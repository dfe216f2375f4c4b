//! How two games stand to each other.

use std::fmt;

/// How G stands to H. Games are only partly ordered, so there are four ways. They print as `<`, `=`, `>` and `<>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    /// G < H: Right wins G − H, whoever starts.
    Less,
    /// G = H: the player who starts loses G − H.
    Equal,
    /// G > H: Left wins G − H, whoever starts.
    Greater,
    /// None of those: the player who starts wins G − H.
    Confused,
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Less => "<",
            Self::Equal => "=",
            Self::Greater => ">",
            Self::Confused => "<>",
        })
    }
}
