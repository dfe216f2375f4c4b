//! Sets of up to 64 or 128 cells, one in each lane, and the board that they lie on.

use std::ops::{BitAnd, BitOr, Deref, Sub};

use super::{Lanes, MOST_LANES, Word};
use crate::rules::grid::{Bits, Bitset, Frame, Shape};

/// A set of cells in each lane. `-` is the difference of sets.
pub(crate) trait Plane:
    Bitset + Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Sub<Output = Self>
{
    type Lanes: Lanes;

    /// The set of one cell, or none from 128 on.
    fn at(cell: Self::Lanes) -> Self;
    /// The cells `0..count` in every lane, for a count below 64.
    fn row(count: usize) -> Self;
    /// Adds `by`, which is above 0 and below the width, to each cell.
    fn raised(self, by: u32) -> Self;
    fn lowered(self, by: u32) -> Self;
    fn size(self) -> Self::Lanes;
    /// Not 0 where the set has a cell.
    fn folded(self) -> Self::Lanes;
    /// The set where `mask` is on, and none elsewhere.
    fn where_on(self, mask: Self::Lanes) -> Self;
    fn without_first(self) -> Self;
    /// The set moved down until its first cell is 0.
    fn settled(self) -> Self;
    /// The cells in the opposite order, from the top of the width.
    fn reversed(self) -> Self;
    /// With rows of a byte, the set's images under the symmetries of an 8×8 board; `None` in two words. The first two are
    /// the set and its half turn.
    fn images(self) -> Option<[Self; 8]>;
    /// The lesser in some fixed order.
    fn least(self, other: Self) -> Self;

    /// A mask.
    #[inline(always)]
    fn is_none(self) -> Self::Lanes {
        self.folded().is_zero()
    }

    /// Whether any lane has a cell.
    #[inline(always)]
    fn any(self) -> bool {
        self.folded().any()
    }

    #[inline(always)]
    fn where_off(self, mask: Self::Lanes) -> Self {
        self - self.where_on(mask)
    }

    #[inline(always)]
    fn only_first(self) -> Self {
        self - self.without_first()
    }
}

/// The cells of one word or of two, the low word first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Words<V, const N: usize>([V; N]);

pub(crate) type One<V> = Words<V, 1>;
pub(crate) type Two<V> = Words<V, 2>;

impl<V: Lanes, const N: usize> Words<V, N> {
    /// With one word, `high` is dropped, and so is the code that made it.
    #[inline(always)]
    fn new(low: V, high: V) -> Self {
        let mut words = [high; N];
        words[0] = low;
        Self(words)
    }

    /// With one word, both are that.
    #[inline(always)]
    fn halves(self) -> (V, V) {
        (self.0[0], self.0[N - 1])
    }
}

impl<const N: usize> Default for Words<Word, N> {
    #[inline(always)]
    fn default() -> Self {
        Self::none()
    }
}

macro_rules! set_operators {
    ($($name:ident $method:ident $each:ident $borrowing:ident),*) => {
        $(impl<V: Lanes, const N: usize> $name for Words<V, N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.$borrowing(&other)
            }
        })*

        impl<V: Lanes, const N: usize> Bitset for Words<V, N> {
            $(#[inline(always)]
            fn $borrowing(&self, other: &Self) -> Self {
                Self::new(self.0[0].$each(other.0[0]), self.0[N - 1].$each(other.0[N - 1]))
            })*
            #[inline(always)]
            fn none() -> Self {
                Self([V::of(0); N])
            }
            #[inline(always)]
            fn up(&self, by: usize) -> Self {
                self.raised(by as u32)
            }
            #[inline(always)]
            fn down(&self, by: usize) -> Self {
                self.lowered(by as u32)
            }
            #[inline(always)]
            fn is_empty(&self) -> bool {
                !self.any()
            }
            /// A [`Grid`]'s is from 1 to 63.
            #[inline(always)]
            fn stride(stride: usize) -> usize {
                (stride % 64).max(1)
            }
        }
    };
}
set_operators!(BitAnd bitand bitand and, BitOr bitor bitor or, Sub sub minus minus);

impl<V: Lanes, const N: usize> Plane for Words<V, N> {
    type Lanes = V;

    #[inline(always)]
    fn at(cell: V) -> Self {
        Self::new(cell.bit(), (cell ^ V::of(64)).bit())
    }
    #[inline(always)]
    fn row(count: usize) -> Self {
        Self::new(V::splat(u64::low(count)), V::of(0))
    }
    #[inline(always)]
    fn raised(self, by: u32) -> Self {
        match self.halves() {
            (low, high) if N == 1 || by < 64 => Self::new(low.up(by), high.up(by) | low.down(64 - by)),
            (low, _) => Self::new(V::of(0), low.up(by - 64)),
        }
    }
    #[inline(always)]
    fn lowered(self, by: u32) -> Self {
        match self.halves() {
            (low, _) if N == 1 => Self([low.down(by); N]),
            (low, high) if by < 64 => Self::new(low.down(by) | high.up(64 - by), high.down(by)),
            (_, high) => Self::new(high.down(by - 64), V::of(0)),
        }
    }
    #[inline(always)]
    fn size(self) -> V {
        if N == 1 { self.0[0].ones() } else { self.0[0].ones() + self.0[N - 1].ones() }
    }
    #[inline(always)]
    fn folded(self) -> V {
        self.0[0] | self.0[N - 1]
    }
    #[inline(always)]
    fn where_on(self, mask: V) -> Self {
        self & Self([mask; N])
    }
    #[inline(always)]
    fn without_first(self) -> Self {
        let (low, high) = self.halves();
        self & Self::new(low - V::of(1), high + low.is_zero())
    }
    #[inline(always)]
    fn settled(self) -> Self {
        let (low, high) = self.halves();
        if N == 1 {
            return Self([low.down_by(low.trailing_zeros()); N]);
        }
        let (low, high) = (low | (high & low.is_zero()), high.minus(low.is_zero()));
        let by = low.trailing_zeros();
        Self::new(low.down_by(by) | high.up_by(V::of(64) - by), high.down_by(by))
    }
    #[inline(always)]
    fn reversed(self) -> Self {
        Self::new(self.0[N - 1].mirrored().flipped(), self.0[0].mirrored().flipped())
    }
    #[inline(always)]
    fn images(self) -> Option<[Self; 8]> {
        let (a, b) = (self.0[0], self.0[0].transposed());
        let (c, d) = (a.mirrored(), b.mirrored());
        let mut images = [self; 8];
        for (image, word) in images.iter_mut().zip([a, c.flipped(), c, a.flipped(), b, d.flipped(), d, b.flipped()]) {
            image.0[0] = word;
        }
        (N == 1).then_some(images)
    }
    #[inline(always)]
    fn least(self, other: Self) -> Self {
        let ((a, b), (c, d)) = (self.halves(), other.halves());
        if N == 1 {
            return Self([a.least(c); N]);
        }
        let is_greater = a.is_above(c) | ((a ^ c).is_zero() & b.is_above(d));
        self.where_off(is_greater) | other.where_on(is_greater)
    }
}

/// One set of cells: a [`Plane`] of one lane.
pub(crate) trait Width: Plane<Lanes = Word> + Default + Ord + 'static {
    /// The same set for the rules of [`Picture`](crate::rules::grid::Picture)s.
    type Bits: Bits + Copy;
    type Across<V: Lanes>: Plane<Lanes = V>;
    const WORDS: usize;

    fn of(bits: Self::Bits) -> Self;
    fn bits(self) -> Self::Bits;
    /// The set in every lane.
    fn spread<V: Lanes>(self) -> Self::Across<V>;
    /// The first sets, one in each lane.
    fn scatter<V: Lanes>(sets: &[Self]) -> Self::Across<V>;
    /// The other way.
    fn gather<V: Lanes>(plane: Self::Across<V>, sets: &mut [Self]);

    /// The set in the first lane.
    #[inline(always)]
    fn first<V: Lanes>(plane: Self::Across<V>) -> Self {
        let mut sets = [Self::none(); MOST_LANES];
        Self::gather(plane, &mut sets);
        sets[0]
    }

    /// The cells of any set that fits.
    #[inline(always)]
    fn of_set<B: Bits>(set: &B) -> Self {
        Self::of(Bits::from_words(&[set.word(0), set.word(64)]))
    }

    #[inline(always)]
    fn cell(cell: u64) -> Self {
        Self::at(Word(cell))
    }

    #[inline(always)]
    fn len(self) -> u32 {
        self.size().0 as u32
    }

    /// With a bit for each cell.
    #[inline(always)]
    fn number(self) -> u128 {
        (0..Self::WORDS).fold(0, |number, at| number | u128::from(self.bits().word(64 * at)) << (64 * at))
    }

    /// Calls `visit` with each cell, in rising order.
    #[inline(always)]
    fn each(self, mut visit: impl FnMut(u64)) {
        for index in 0..Self::WORDS {
            self.bits().word(64 * index).cells().for_each(|cell| visit((64 * index + cell) as u64));
        }
    }
}

macro_rules! widths {
    ($($words:literal $bits:ty),*) => {$(
        impl Width for Words<Word, $words> {
            type Bits = $bits;
            type Across<V: Lanes> = Words<V, $words>;
            const WORDS: usize = $words;

            #[inline(always)]
            fn of(bits: $bits) -> Self {
                Self::new(Word(bits.word(0)), Word(bits.word(64)))
            }
            #[inline(always)]
            fn bits(self) -> $bits {
                Bits::from_words(&[self.0[0].0, self.0[$words - 1].0])
            }
            #[inline(always)]
            fn spread<V: Lanes>(self) -> Self::Across<V> {
                Words::new(V::splat(self.0[0].0), V::splat(self.0[$words - 1].0))
            }
            #[inline(always)]
            fn scatter<V: Lanes>(sets: &[Self]) -> Self::Across<V> {
                let [mut lows, mut highs] = [[0; MOST_LANES]; 2];
                (0..V::LEN).for_each(|lane| (Word(lows[lane]), Word(highs[lane])) = sets[lane].halves());
                Words::new(V::load(&lows), V::load(&highs))
            }
            #[inline(always)]
            fn gather<V: Lanes>(plane: Self::Across<V>, sets: &mut [Self]) {
                let ([mut lows, mut highs], (low, high)) = ([[0; MOST_LANES]; 2], plane.halves());
                low.store(&mut lows);
                high.store(&mut highs);
                (0..V::LEN).for_each(|lane| sets[lane] = Self::new(Word(lows[lane]), Word(highs[lane])));
            }
        }
    )*};
}
widths!(1 u64, 2 u128);

/// The frame of a board that suits planes: it has at least two rows and two columns, and a stride below 64.
#[derive(Clone, Copy)]
pub(crate) struct Grid<P>(Frame<P>);

impl<P> Deref for Grid<P> {
    type Target = Frame<P>;

    #[inline(always)]
    fn deref(&self) -> &Frame<P> {
        &self.0
    }
}

impl<W: Width> Grid<W> {
    pub fn new(shape: Shape) -> Option<Self> {
        let fits = shape.rows > 1 && shape.columns > 1 && shape.stride < 64 && shape.span() <= 64 * W::WORDS;
        fits.then(|| Self::of_frame(&Frame::<W::Bits>::new(shape)))
    }

    /// The board of a frame that fits.
    #[inline(always)]
    pub fn of_frame<B: Bits>(frame: &Frame<B>) -> Self {
        Self(Frame { shape: frame.shape, inland: W::of_set(&frame.inland) })
    }

    #[inline(always)]
    pub fn spread<V: Lanes>(&self) -> Grid<W::Across<V>> {
        Grid(Frame { shape: self.shape, inland: self.inland.spread() })
    }

    /// What to take from each cell's number to move a set, which is not empty, to the first row and column.
    #[inline(always)]
    pub fn offset_of(&self, set: W) -> u32 {
        let (mut left, mut moved) = (0, set);
        while !(moved - self.inland).any() {
            (left, moved) = (left + 1, moved.lowered(1));
        }
        set.bits().first() as u32 / self.stride() * self.stride() + left
    }

    #[inline(always)]
    pub fn frame(&self) -> Frame<W::Bits> {
        Frame { shape: self.shape, inland: self.inland.bits() }
    }
}

impl<P: Plane> Grid<P> {
    #[inline(always)]
    pub fn stride(&self) -> u32 {
        P::stride(self.shape.stride) as u32
    }

    /// On a board with a spare column: one set for all the images of a connected set, wherever it lies, and a mask of
    /// whether the half turn maps it to itself.
    ///
    /// The spare column makes the differences between cell numbers tell the shape.
    #[inline(always)]
    pub fn least_image(&self, set: P) -> (P, P::Lanes) {
        if self.shape.stride == 8
            && self.shape.rows < 8
            && let Some(images) = set.images()
        {
            let (plain, turned) = (images[0].settled(), images[1].settled());
            let mut least = plain.least(turned);
            for image in &images[2..] {
                least = least.least(image.settled());
            }
            return (least, (plain - turned).is_none());
        }
        let first_row = P::row(self.shape.stride);
        let (mut flipped, mut rows) = (set & first_row, set);
        for _ in 1..self.shape.rows {
            rows = rows.lowered(self.stride());
            flipped = flipped.raised(self.stride()) | (rows & first_row);
        }
        let (plain, turned) = (set.settled(), set.reversed().settled());
        let least = plain.least(turned).least(flipped.settled()).least(flipped.reversed().settled());
        (least, (plain - turned).is_none())
    }
}
