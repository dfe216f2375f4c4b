//! Terms: the normalised parts of a sum, and what the search knows of each.

use std::ops::Neg;

use once_cell::sync::OnceCell;
use smallvec::SmallVec;

use super::bound::LowerBound;
use super::estimate;
use super::rulebook::RulesId;
use crate::error::Result;
use crate::value::Exact;

/// A term or its negative. The order keeps the two side by side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct TermId(u32);

impl TermId {
    const NEGATED: u32 = 1;
    const OWN_NEGATIVE: u32 = 2;
    /// The term is not interned: it lies on one thread's stack.
    const TRANSIENT: u32 = 1 << 31;
    pub const MAX_INDEX: usize = (1 << 29) - 1;

    #[inline]
    pub fn new(index: usize, own_negative: bool) -> Self {
        debug_assert!(index <= Self::MAX_INDEX);
        Self((index as u32) << 2 | if own_negative { Self::OWN_NEGATIVE } else { 0 })
    }

    #[inline]
    pub fn transient(index: usize, own_negative: bool) -> Self {
        Self(Self::new(index, own_negative).0 | Self::TRANSIENT)
    }

    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    pub const fn bits(self) -> u32 {
        self.0
    }

    #[inline]
    pub fn index(self) -> usize {
        ((self.0 & !Self::TRANSIENT) >> 2) as usize
    }

    #[inline]
    pub fn is_transient(self) -> bool {
        self.0 & Self::TRANSIENT != 0
    }

    #[inline]
    pub fn is_own_negative(self) -> bool {
        self.0 & Self::OWN_NEGATIVE != 0
    }

    /// 0 for the term as stored, 1 for its negative.
    #[inline]
    pub fn side(self) -> usize {
        (self.0 & Self::NEGATED) as usize
    }

    /// This term for side 0, and its negative for side 1.
    #[inline]
    pub fn signed(self, side: usize) -> Self {
        Self(self.0 ^ (side as u32 & !(self.0 >> 1) & 1))
    }

    /// A small number for each interned term and for its negative.
    #[inline]
    pub fn place(self) -> usize {
        self.index() * 2 + self.side()
    }

    /// One of 64 bits, for sets of terms that may err by holding too many.
    #[inline]
    pub fn bit(self) -> u64 {
        1 << (self.place() % 64)
    }

    /// The term as stored.
    #[inline]
    pub fn positive(self) -> Self {
        Self(self.0 & !Self::NEGATED)
    }
}

impl Neg for TermId {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        self.signed(1)
    }
}

/// An exact value plus a multiset of terms: a position of the search, with Left to move.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct TermSum {
    pub exact: Exact,
    /// Sorted, once the sum is simplified.
    pub terms: SmallVec<[TermId; 10]>,
}

impl Clone for TermSum {
    #[inline]
    fn clone(&self) -> Self {
        Self { exact: self.exact, terms: SmallVec::from_slice(&self.terms) }
    }
}

impl TermSum {
    pub fn of(term: TermId) -> Self {
        Self { exact: Exact::ZERO, terms: SmallVec::from_slice(&[term]) }
    }

    /// This sum for side 0, and its negative for side 1.
    #[must_use]
    pub fn signed(mut self, side: usize) -> Self {
        if side == 1 {
            self.exact = -self.exact;
            self.terms.iter_mut().for_each(|term| *term = -*term);
        }
        self
    }

    /// Adds `other` for side 0, and its negative for side 1. An overflow leaves this sum as it was.
    #[inline(always)]
    pub fn add(&mut self, other: &Self, side: usize) -> Result<()> {
        self.exact = self.exact.checked_add(if side == 0 { other.exact } else { -other.exact })?;
        other.terms.iter().for_each(|term| self.terms.push(term.signed(side)));
        Ok(())
    }

    pub fn plus(&self, other: &Self) -> Result<Self> {
        let mut sum = self.shifted(other.exact)?;
        sum.terms.extend_from_slice(&other.terms);
        Ok(sum)
    }

    pub fn minus(&self, other: &Self) -> Result<Self> {
        self.plus(&-other)
    }

    /// The sum in which Right has `points` free moves more.
    pub fn less(&self, points: i64) -> Result<Self> {
        self.shifted(Exact::ZERO.less(points)?)
    }

    pub fn shifted(&self, by: Exact) -> Result<Self> {
        Ok(Self { exact: self.exact.checked_add(by)?, terms: SmallVec::from_slice(&self.terms) })
    }
}

impl From<Exact> for TermSum {
    fn from(exact: Exact) -> Self {
        Self { exact, terms: SmallVec::new() }
    }
}

impl Neg for &TermSum {
    type Output = TermSum;

    fn neg(self) -> TermSum {
        self.clone().signed(1)
    }
}

/// What the search reads of a term, or of a sum of terms. Pairs are for it and for its negative.
#[derive(Clone, Copy, Debug)]
pub(in crate::engine) struct Summary {
    /// Equal keys mean equal values, in every run. A sum's key is the sum of its terms' keys.
    pub keys: [u128; 2],
    pub bounds: [LowerBound; 2],
    /// A guess at how hard it is to search.
    pub weight: f32,
    /// A guess at its worth to Left.
    pub estimate: i64,
}

impl Summary {
    pub const EMPTY: Self = Self { keys: [0; 2], bounds: [LowerBound::ZERO; 2], weight: 0.0, estimate: 0 };

    pub fn of_learned(keys: [u128; 2], bounds: [LowerBound; 2], complexity: u64) -> Self {
        Self { keys, bounds, weight: estimate::learned_weight(complexity), estimate: estimate::of_learned(&bounds) }
    }

    /// Adds `other` for side 0, and its negative for side 1.
    #[inline(always)]
    pub fn add(&mut self, other: &Self, side: usize) {
        for own in 0..2 {
            self.keys[own] = self.keys[own].wrapping_add(other.keys[(own ^ side) & 1]);
            self.bounds[own] = self.bounds[own].plus(&other.bounds[(own ^ side) & 1]);
        }
        self.weight += other.weight;
        self.estimate = self.estimate.wrapping_add(other.estimate_for(side));
    }

    /// This for side 0, and its negative for side 1.
    #[inline(always)]
    pub fn signed(&self, side: usize) -> Self {
        let (own, other) = (side & 1, !side & 1);
        let (keys, bounds) = ([self.keys[own], self.keys[other]], [self.bounds[own], self.bounds[other]]);
        Self { keys, bounds, weight: self.weight, estimate: self.estimate_for(side) }
    }

    #[inline]
    pub fn estimate_for(&self, side: usize) -> i64 {
        if side == 0 { self.estimate } else { self.estimate.wrapping_neg() }
    }

    /// The bounds of these terms plus an exact value, and of the negative of that.
    #[inline(always)]
    pub fn bounds_with(&self, exact: &Exact) -> [LowerBound; 2] {
        if *exact == Exact::ZERO {
            return self.bounds;
        }
        [self.bounds[0].plus(&LowerBound::exact(exact)), self.bounds[1].plus(&LowerBound::exact(&-*exact))]
    }
}

/// One of Left's options in a term.
#[derive(Clone, Debug)]
pub(in crate::engine) struct Choice {
    pub sum: TermSum,
    /// The ruleset's guess at the move's gain.
    pub hint: i32,
}

/// Left's options in a term, and Left's options in its negative. A term that is its own negative
/// has only the first list.
pub(in crate::engine) type Options = [Box<[Choice]>; 2];

/// An interned term. It never changes, except that each cell is filled once.
#[repr(C)]
pub(in crate::engine) struct Term {
    pub summary: Summary,
    /// A simpler equal game, which stands in for this term from now on.
    pub link: OnceCell<Box<TermSum>>,
    pub body: Body,
}

pub(in crate::engine) enum Body {
    /// A position of some ruleset.
    Part(Part),
    /// A game that is known by its options alone, and has been measured. It has mean 0 and is not a number,
    /// unless it is a game tree of misère play.
    Learned(Learned),
}

pub(in crate::engine) struct Part {
    pub rules: RulesId,
    pub words: SmallVec<[u64; 3]>,
    /// No line of play is longer.
    pub size: u32,
    pub options: [OnceCell<Box<[Choice]>>; 2],
    /// The undominated options, all learned: a step on the way to a link.
    pub reduced: OnceCell<Box<Options>>,
}

/// Learning gives up on a game as complex as this, so that complexities never saturate.
pub(in crate::engine) const MOST_COMPLEX: u64 = 1 << 48;

pub(in crate::engine) struct Learned {
    pub options: Options,
    /// Σ (1 + complexity) over all options. Each move and each link between learned terms lowers a
    /// sum's total, and nothing leads from a learned term back to a part, so the search ends.
    pub complexity: u64,
    /// No line of play is longer, leaving out the moves in numbers.
    pub height: u32,
}

impl Term {
    pub fn new(summary: Summary, body: Body) -> Self {
        Self { summary, link: OnceCell::new(), body }
    }

    /// The body of a term that the caller knows to be a part.
    #[inline]
    pub fn part(&self) -> &Part {
        match &self.body {
            Body::Part(part) => part,
            _ => unreachable!("only parts are played by a ruleset"),
        }
    }

    #[inline]
    pub fn learned(&self) -> Option<&Learned> {
        match &self.body {
            Body::Learned(learned) => Some(learned),
            _ => None,
        }
    }
}

impl Part {
    pub fn new(rules: RulesId, words: &[u64], size: u32) -> Self {
        Self { rules, words: words.into(), size, options: Default::default(), reduced: OnceCell::new() }
    }
}

impl Learned {
    /// The term with these options, whose own terms `learned` finds.
    pub fn new<'t>(options: Options, is_own_negative: bool, learned: impl Fn(TermId) -> Option<&'t Self>) -> Self {
        let (mut complexity, mut height) = (0u64, 0);
        for Choice { sum, .. } in options.iter().flatten() {
            let terms = sum.terms.iter().filter_map(|&id| learned(id));
            complexity = terms.clone().map(|term| term.complexity).chain([1]).fold(complexity, u64::saturating_add);
            height = terms.map(|term| term.height).chain([1]).fold(sum.exact.height(), u32::saturating_add).max(height);
        }
        Self { options, complexity: complexity.saturating_mul(1 + u64::from(is_own_negative)), height }
    }
}
