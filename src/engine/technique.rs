//! The switches of the search.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, ErrorKind};

macro_rules! techniques {
    ($($(#[$doc:meta])* $variant:ident = $number:literal, $name:literal;)*) => {
        /// A shortcut of the search that can be switched off. No switch changes an answer.
        ///
        /// ```
        /// use sumsolve::{Solver, Technique};
        ///
        /// let mut solver = Solver::new();
        /// solver.set_technique("pairs".parse()?, false);
        /// assert!(!solver.technique(Technique::Pairs));
        /// # Ok::<(), sumsolve::Error>(())
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Technique {
            $($(#[$doc])* $variant = $number,)*
        }

        impl Technique {
            /// Every technique.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name on the command line, such as `number-avoidance`.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

techniques! {
    /// Remember who wins each sum that was searched.
    Table = 0, "table";
    /// Drop G + (−G).
    Cancellation = 1, "cancellation";
    /// Decide a sum by adding bounds on its terms.
    Bounds = 2, "bounds";
    /// Skip the move in a number while some term is known not to be one.
    NumberAvoidance = 3, "number-avoidance";
    /// Look every option up before searching any.
    Lookahead = 4, "lookahead";
    /// Try the likeliest moves first.
    Ordering = 5, "ordering";
    /// Spend side searches on the terms that recur.
    Learning = 6, "learning";
    /// Drop a learned term's dominated options, by a search on each difference.
    Domination = 7, "domination";
    /// Replace a learned term by the simplest equal game.
    Equals = 8, "equals";
    /// Learn pairs of small terms as single terms.
    Pairs = 9, "pairs";
    /// Bypass a learned term's reversible options.
    Reversal = 10, "reversal";
    /// Decide a hot sum from the means and temperatures of its terms.
    Temperatures = 11, "temperatures";
    /// Drop an option without search if its left stop is below another's right stop.
    Stops = 12, "stops";
    /// Drop an option without search if the walls below zero put a number between it and another.
    Subzero = 13, "subzero";
    /// Order moves by how the terms that they leave have fared.
    History = 14, "history";
    /// Let a game settle a board that is searched in place by counting, copying or playing its endgame out.
    Glances = 15, "glances";
    /// First search a simpler sum, in which the likely winner has given up some moves.
    Handicaps = 16, "handicaps";
    /// Search one large board in place, on its own bitboards.
    InPlace = 17, "in-place";
    /// Use the processor's vector instructions for that. WebAssembly always does.
    Vectors = 18, "vectors";
    /// Leave a small board to the general search, which learns it, and do not search it in place. Find the form and the
    /// walls of a short game from all its options, and not by searches.
    SmallBoards = 19, "small-boards";
    /// In a long search, scout the next moves where the first promises a dear proof, and go on with the cheapest.
    BestFirst = 20, "best-first";
    /// Keep the nodes that take under a few milliseconds out of the top of a search.
    ShortJobs = 21, "short-jobs";
    /// Start no more threads than there are cores. Others take turns, which shows what a larger machine would search.
    Cores = 22, "cores";
    /// Decide a sum of learned infinitesimals by their atomic weights.
    AtomicWeights = 23, "atomic-weights";
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Technique {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL.iter().copied().find(|technique| technique.name() == name).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|technique| technique.name()).collect();
            let message = format!("no technique is named {name:?}; there are {}", names.join(", "));
            Error::new(ErrorKind::InvalidArgument, message)
        })
    }
}

/// The techniques that are on: all of them, by default.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Techniques {
    off: u32,
    /// Whether the player who cannot move wins.
    pub is_misere: bool,
}

impl Techniques {
    /// Those that hold under misère play, where no value, bound or domination does, and G − G is not 0.
    pub fn under_misere(self) -> Self {
        use Technique::*;
        let sound =
            [Table, Lookahead, Ordering, Learning, History, InPlace, Vectors, SmallBoards, BestFirst, ShortJobs, Cores];
        Self { off: self.off | sound.iter().fold(!0, |off, &it| off & !(1 << it as u32)), is_misere: true }
    }

    /// Those for a proof. The checker knows no atomic weights, and the moves that a search finds without them have shorter proofs.
    pub fn for_proof(mut self, is_misere: bool) -> Self {
        self.set(Technique::AtomicWeights, false);
        if is_misere { self.under_misere() } else { self }
    }

    #[inline]
    pub fn has(self, technique: Technique) -> bool {
        self.off & 1 << technique as u32 == 0
    }

    pub fn set(&mut self, technique: Technique, on: bool) {
        let bit = 1 << technique as u32;
        self.off = if on { self.off & !bit } else { self.off | bit };
    }
}
