//! Sets of cells as bits, in one machine word, in two, or in as many as it takes.

use smallvec::SmallVec;

/// What moving cells about takes: a set of cell numbers, or one in each lane of a vector.
///
/// The operations borrow, since a wide set is not `Copy`. A narrow set drops what is shifted out.
pub(crate) trait Bitset: Clone {
    fn none() -> Self;
    fn and(&self, other: &Self) -> Self;
    fn or(&self, other: &Self) -> Self;
    fn minus(&self, other: &Self) -> Self;
    /// Adds `by` to each cell.
    fn up(&self, by: usize) -> Self;
    /// Takes `by` from each cell.
    fn down(&self, by: usize) -> Self;
    fn is_empty(&self) -> bool;

    /// The stride of a board of such sets, in a form that shows the compiler its range.
    #[inline(always)]
    fn stride(stride: usize) -> usize {
        stride
    }
}

/// One set of cell numbers. Rules are written once against this trait.
pub(crate) trait Bits: Bitset + Default + Ord {
    /// The most cells that a set can hold.
    const CAPACITY: usize;
    /// Whether an operation on the whole set takes more than constant time.
    const WIDE: bool = Self::CAPACITY > 128;
    const EMPTY: Self;

    /// The cells `0..count`.
    fn low(count: usize) -> Self;
    fn from_words(words: &[u64]) -> Self;
    /// Maps each cell c to `length` − 1 − c. All cells are below `length`, which is not 0.
    fn reversed(&self, length: usize) -> Self;

    fn count(&self) -> u32;
    /// The least cell of a set that is not empty.
    fn first(&self) -> usize;
    /// The greatest cell of a set that is not empty.
    fn last(&self) -> usize;
    /// The cells in rising order.
    fn cells(&self) -> impl Iterator<Item = usize>;

    /// The 64 bits from `offset` on.
    fn word(&self, offset: usize) -> u64;
    /// Adds the bits of `word`, from `offset` on.
    fn insert_word(&mut self, offset: usize, word: u64);
    fn remove(&mut self, cell: usize);

    #[inline]
    fn has(&self, cell: usize) -> bool {
        self.word(cell) & 1 != 0
    }

    #[inline]
    fn insert(&mut self, cell: usize) {
        self.insert_word(cell, 1);
    }

    #[inline]
    fn single(cell: usize) -> Self {
        Self::of([cell])
    }

    #[inline]
    fn of(cells: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::default();
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }

    #[inline]
    fn meets(&self, other: &Self) -> bool {
        !self.and(other).is_empty()
    }

    /// The count, for signed arithmetic.
    #[inline]
    fn score(&self) -> i32 {
        self.count() as i32
    }
}

/// The number of ones in a word. The first x86-64 processors lack the instruction, so a build for all
/// of them would count in a dozen steps; this asks the processor once and then takes one.
#[inline(always)]
fn population(word: u64) -> u32 {
    #[cfg(all(target_arch = "x86_64", not(target_feature = "popcnt"), not(miri)))]
    if std::arch::is_x86_feature_detected!("popcnt") {
        let mut count = word;
        // SAFETY: the processor has the instruction, which touches only this register and the flags.
        unsafe { std::arch::asm!("popcnt {0}, {0}", inout(reg) count, options(nomem, nostack)) };
        return count as u32;
    }
    word.count_ones()
}

macro_rules! narrow_bits {
    ($($word:ty),*) => {$(
        impl Bitset for $word {
            #[inline]
            fn none() -> Self {
                0
            }
            #[inline]
            fn and(&self, other: &Self) -> Self {
                self & other
            }
            #[inline]
            fn or(&self, other: &Self) -> Self {
                self | other
            }
            #[inline]
            fn minus(&self, other: &Self) -> Self {
                self & !other
            }
            #[inline]
            fn up(&self, by: usize) -> Self {
                self.unbounded_shl(by as u32)
            }
            #[inline]
            fn down(&self, by: usize) -> Self {
                self.unbounded_shr(by as u32)
            }
            #[inline]
            fn is_empty(&self) -> bool {
                *self == 0
            }
        }

        impl Bits for $word {
            const CAPACITY: usize = <$word>::BITS as usize;
            const EMPTY: Self = 0;

            #[inline]
            fn low(count: usize) -> Self {
                !Self::MAX.up(count)
            }
            #[inline]
            fn from_words(words: &[u64]) -> Self {
                (0..Self::CAPACITY / 64).fold(0, |set, i| set | Self::from(words[i]) << (64 * i))
            }
            #[inline]
            fn reversed(&self, length: usize) -> Self {
                self.reverse_bits() >> (Self::CAPACITY - length)
            }
            #[inline]
            fn count(&self) -> u32 {
                (0..Self::CAPACITY / 64).map(|i| population((*self >> (64 * i)) as u64)).sum()
            }
            #[inline]
            fn first(&self) -> usize {
                self.trailing_zeros() as usize
            }
            #[inline]
            fn last(&self) -> usize {
                self.ilog2() as usize
            }
            #[inline]
            fn cells(&self) -> impl Iterator<Item = usize> {
                let mut rest = *self;
                std::iter::from_fn(move || {
                    let cell = (rest != 0).then(|| rest.first())?;
                    rest &= rest - 1;
                    Some(cell)
                })
            }
            #[inline]
            fn word(&self, offset: usize) -> u64 {
                self.down(offset) as u64
            }
            #[inline]
            fn insert_word(&mut self, offset: usize, word: u64) {
                *self |= Self::from(word) << offset;
            }
            #[inline]
            fn remove(&mut self, cell: usize) {
                *self &= !(1 << cell);
            }
        }
    )*};
}
narrow_bits!(u64, u128);

/// A set of any size. Its last word is never 0, so equal sets are equal vectors.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Wide(SmallVec<[u64; 6]>);

impl Clone for Wide {
    fn clone(&self) -> Self {
        Self(SmallVec::from_slice(&self.0))
    }
}

impl Wide {
    fn collect(words: impl Iterator<Item = u64>) -> Self {
        let mut set = Self(words.collect());
        set.trim();
        set
    }

    fn trim(&mut self) {
        self.0.truncate(self.0.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1));
    }

    fn at(&self, index: usize) -> u64 {
        self.0.get(index).copied().unwrap_or(0)
    }
}

// These stay out of line: each rule is compiled for this type too, and is seldom run on it.
impl Bitset for Wide {
    fn none() -> Self {
        Self::EMPTY
    }
    #[inline(never)]
    fn and(&self, other: &Self) -> Self {
        Self::collect(self.0.iter().zip(&other.0).map(|(a, b)| a & b))
    }
    #[inline(never)]
    fn or(&self, other: &Self) -> Self {
        Self::collect((0..self.0.len().max(other.0.len())).map(|i| self.at(i) | other.at(i)))
    }
    #[inline(never)]
    fn minus(&self, other: &Self) -> Self {
        Self::collect(self.0.iter().enumerate().map(|(i, word)| word & !other.at(i)))
    }
    #[inline(never)]
    fn up(&self, by: usize) -> Self {
        let mut set = Self(SmallVec::with_capacity(self.0.len() + by / 64 + 2));
        self.0.iter().enumerate().for_each(|(i, &word)| set.insert_word(64 * i + by, word));
        set
    }
    #[inline(never)]
    fn down(&self, by: usize) -> Self {
        Self::collect((by..64 * self.0.len()).step_by(64).map(|offset| self.word(offset)))
    }
    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Bits for Wide {
    const CAPACITY: usize = usize::MAX;
    const EMPTY: Self = Self(SmallVec::new_const());

    #[inline(never)]
    fn low(count: usize) -> Self {
        Self::collect((0..count).step_by(64).map(|offset| u64::low(count - offset)))
    }
    #[inline(never)]
    fn from_words(words: &[u64]) -> Self {
        Self::collect(words.iter().copied())
    }
    #[inline(never)]
    fn reversed(&self, length: usize) -> Self {
        let words = length.div_ceil(64);
        Self::collect((0..words).rev().map(|i| self.at(i).reverse_bits())).down(64 * words - length)
    }
    fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).any(|(a, b)| a & b != 0)
    }
    fn count(&self) -> u32 {
        self.0.iter().map(u64::count).sum()
    }
    #[inline(never)]
    fn first(&self) -> usize {
        self.cells().next().expect("the set is not empty")
    }
    fn last(&self) -> usize {
        let index = self.0.len() - 1;
        64 * index + self.0[index].last()
    }
    fn cells(&self) -> impl Iterator<Item = usize> {
        self.0.iter().enumerate().flat_map(|(i, word)| word.cells().map(move |cell| 64 * i + cell))
    }
    fn word(&self, offset: usize) -> u64 {
        self.at(offset / 64).down(offset % 64) | self.at(offset / 64 + 1).up(64 - offset % 64)
    }
    #[inline(never)]
    fn insert_word(&mut self, offset: usize, word: u64) {
        for (index, bits) in (offset / 64..).zip([word.up(offset % 64), word.down(64 - offset % 64)]) {
            if bits != 0 {
                self.0.resize(self.0.len().max(index + 1), 0);
                self.0[index] |= bits;
            }
        }
    }
    #[inline(never)]
    fn remove(&mut self, cell: usize) {
        if let Some(word) = self.0.get_mut(cell / 64) {
            word.remove(cell % 64);
            self.trim();
        }
    }
}

/// Evaluates `$body` with `$B` as the narrowest [`Bits`] that holds `$cells` cells.
macro_rules! by_width {
    ($cells:expr, $B:ident => $body:expr) => {
        match $cells {
            0..=64 => {
                type $B = u64;
                $body
            }
            65..=128 => {
                type $B = u128;
                $body
            }
            _ => {
                type $B = $crate::rules::grid::Wide;
                $body
            }
        }
    };
}
pub(crate) use by_width;
