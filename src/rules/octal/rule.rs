//! The rule of a take-and-break game, and its moves on one heap.

use crate::error::{Error, ErrorKind, Result};
use crate::limits::MAX_HEAP_RULE;

/// The bits of a digit: a move may leave no heap, one, or two.
pub(super) const NONE: u8 = 1;
pub(super) const ONE: u8 = 2;
pub(super) const TWO: u8 = 4;

/// The bits of a move's code that hold the index of its digit. The smaller heap that it leaves stands above them.
const DIGIT_BITS: u32 = MAX_HEAP_RULE.ilog2();

#[derive(Clone, Debug)]
pub(crate) struct Rule {
    /// The numbers that may be taken, rising, each with its digit.
    pub digits: Vec<(u32, u8)>,
    /// Whether two heaps that a move leaves must differ.
    pub is_unequal: bool,
}

impl Rule {
    pub fn new(mut digits: Vec<(u32, u8)>, is_unequal: bool) -> Result<Self> {
        if digits.len() > MAX_HEAP_RULE {
            let message = format!("a rule may have at most {MAX_HEAP_RULE} digits or numbers");
            return Err(Error::new(ErrorKind::TooLarge, message).at(0));
        }
        digits.retain(|&(_, digit)| digit != 0);
        tiny_sort::stable::sort(&mut digits);
        digits.dedup();
        Ok(Self { digits, is_unequal })
    }

    pub fn most_taken(&self) -> u32 {
        self.digits.last().map_or(0, |&(taken, _)| taken)
    }

    pub(super) fn splits(&self) -> bool {
        self.digits.iter().any(|(_, digit)| digit & TWO != 0)
    }

    /// The largest that the smaller of two heaps may be, if they hold `rest` together.
    pub(super) fn half(&self, rest: u32) -> u32 {
        rest.saturating_sub(self.is_unequal.into()) / 2
    }

    /// What a move takes and the two heaps that it leaves, the smaller first. `None` if it is not legal.
    pub(super) fn outcome(&self, heap: u32, mv: u64) -> Option<(u32, [u32; 2])> {
        let (taken, digit) = *self.digits.get(mv as usize % MAX_HEAP_RULE)?;
        let (rest, small) = (heap.checked_sub(taken)?, u32::try_from(mv >> DIGIT_BITS).ok()?);
        let kind = if small > 0 { TWO } else { [NONE, ONE][usize::from(rest > 0)] };
        (digit & kind != 0 && small <= self.half(rest)).then(|| (taken, [small, rest - small]))
    }

    /// By the smaller heap that they leave, so that in a periodic game every value is reached early.
    pub(super) fn moves(&self, heap: u32) -> impl Iterator<Item = u64> {
        let smaller = 0..=u64::from(if self.splits() { heap / 2 } else { 0 });
        let moves =
            smaller.flat_map(|small| (0..self.digits.len() as u64).map(move |digit| small << DIGIT_BITS | digit));
        moves.filter(move |&mv| self.outcome(heap, mv).is_some())
    }

    /// A word for the flag, and one for each digit.
    pub(super) fn words(&self) -> Vec<u64> {
        let digits = self.digits.iter().map(|&(taken, digit)| u64::from(taken) << 3 | u64::from(digit));
        [self.is_unequal.into()].into_iter().chain(digits).collect()
    }

    pub(super) fn of_words(words: &[u64]) -> Self {
        let digits = words[1..].iter().map(|&word| ((word >> 3) as u32, word as u8 & 7));
        Self { digits: digits.collect(), is_unequal: words[0] == 1 }
    }
}
