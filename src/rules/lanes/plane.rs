//! Sets of up to 64 or 128 cells, one in each lane, and the board that they lie on.

use std::ops::{BitAnd, BitOr, Sub};

use super::{Lanes, Word};
use crate::rules::grid::{Bits, Direction, Frame, Shape};

/// A set of cells in each lane. `-` is the difference of sets.
pub(crate) trait Plane: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Sub<Output = Self> {
    type Lanes: Lanes;

    fn none() -> Self;
    /// The set of one cell, or none from 128 on.
    fn at(cell: Self::Lanes) -> Self;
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

/// Up to 64 cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct One<V>(V);

/// Up to 128 cells, the low word first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Two<V>(V, V);

macro_rules! set_operators {
    ($($name:ident $method:ident $each:ident),*) => {$(
        impl<V: Lanes> $name for One<V> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$each(other.0))
            }
        }

        impl<V: Lanes> $name for Two<V> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$each(other.0), self.1.$each(other.1))
            }
        }
    )*};
}
set_operators!(BitAnd bitand bitand, BitOr bitor bitor, Sub sub minus);

impl<V: Lanes> Plane for One<V> {
    type Lanes = V;

    #[inline(always)]
    fn none() -> Self {
        Self(V::of(0))
    }
    #[inline(always)]
    fn at(cell: V) -> Self {
        Self(cell.bit())
    }
    #[inline(always)]
    fn raised(self, by: u32) -> Self {
        Self(self.0.up(by))
    }
    #[inline(always)]
    fn lowered(self, by: u32) -> Self {
        Self(self.0.down(by))
    }
    #[inline(always)]
    fn size(self) -> V {
        self.0.ones()
    }
    #[inline(always)]
    fn folded(self) -> V {
        self.0
    }
    #[inline(always)]
    fn where_on(self, mask: V) -> Self {
        Self(self.0 & mask)
    }
    #[inline(always)]
    fn without_first(self) -> Self {
        Self(self.0 & (self.0 - V::of(1)))
    }
    #[inline(always)]
    fn settled(self) -> Self {
        Self(self.0.down_by(self.0.trailing_zeros()))
    }
    #[inline(always)]
    fn reversed(self) -> Self {
        Self(self.0.reversed())
    }
    #[inline(always)]
    fn images(self) -> Option<[Self; 8]> {
        let a = self.0;
        let b = a.exchanged(7, 0x00aa_00aa_00aa_00aa).exchanged(14, 0x0000_cccc_0000_cccc).exchanged(28, 0xf0f0_f0f0);
        let (c, d) = (mirrored(a), mirrored(b));
        Some([
            Self(a),
            Self(flipped(c)),
            Self(c),
            Self(flipped(a)),
            Self(b),
            Self(flipped(d)),
            Self(d),
            Self(flipped(b)),
        ])
    }
    #[inline(always)]
    fn least(self, other: Self) -> Self {
        Self(self.0.least(other.0))
    }
}

/// Each byte with its bits in the opposite order.
#[inline(always)]
fn mirrored<V: Lanes>(word: V) -> V {
    swapped(swapped(swapped(word, 1, 0x5555_5555_5555_5555), 2, 0x3333_3333_3333_3333), 4, 0x0f0f_0f0f_0f0f_0f0f)
}

/// The bytes in the opposite order.
#[inline(always)]
fn flipped<V: Lanes>(word: V) -> V {
    swapped(swapped(swapped(word, 8, 0x00ff_00ff_00ff_00ff), 16, 0x0000_ffff_0000_ffff), 32, 0xffff_ffff)
}

/// Exchanges the bits of `mask` with all the others, which are `by` above them.
#[inline(always)]
fn swapped<V: Lanes>(word: V, by: u32, mask: u64) -> V {
    (word.down(by) & V::splat(mask)) | word.up(by).minus(V::splat(mask))
}

impl<V: Lanes> Plane for Two<V> {
    type Lanes = V;

    #[inline(always)]
    fn none() -> Self {
        Self(V::of(0), V::of(0))
    }
    #[inline(always)]
    fn at(cell: V) -> Self {
        Self(cell.bit(), (cell ^ V::of(64)).bit())
    }
    #[inline(always)]
    fn raised(self, by: u32) -> Self {
        if by < 64 {
            Self(self.0.up(by), self.1.up(by) | self.0.down(64 - by))
        } else {
            Self(V::of(0), self.0.up(by - 64))
        }
    }
    #[inline(always)]
    fn lowered(self, by: u32) -> Self {
        if by < 64 {
            Self(self.0.down(by) | self.1.up(64 - by), self.1.down(by))
        } else {
            Self(self.1.down(by - 64), V::of(0))
        }
    }
    #[inline(always)]
    fn size(self) -> V {
        self.0.ones() + self.1.ones()
    }
    #[inline(always)]
    fn folded(self) -> V {
        self.0 | self.1
    }
    #[inline(always)]
    fn where_on(self, mask: V) -> Self {
        Self(self.0 & mask, self.1 & mask)
    }
    #[inline(always)]
    fn without_first(self) -> Self {
        Self(self.0 & (self.0 - V::of(1)), self.1 & (self.1 + self.0.is_zero()))
    }
    #[inline(always)]
    fn settled(self) -> Self {
        let (low, high) = (self.0 | (self.1 & self.0.is_zero()), self.1.minus(self.0.is_zero()));
        let by = low.trailing_zeros();
        Self(low.down_by(by) | high.up_by(V::of(64) - by), high.down_by(by))
    }
    #[inline(always)]
    fn reversed(self) -> Self {
        Self(self.1.reversed(), self.0.reversed())
    }
    #[inline(always)]
    fn images(self) -> Option<[Self; 8]> {
        None
    }
    #[inline(always)]
    fn least(self, other: Self) -> Self {
        let is_greater = self.0.is_above(other.0) | ((self.0 ^ other.0).is_zero() & self.1.is_above(other.1));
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

impl Width for One<Word> {
    type Bits = u64;
    type Across<V: Lanes> = One<V>;
    const WORDS: usize = 1;

    #[inline(always)]
    fn of(bits: u64) -> Self {
        Self(Word(bits))
    }
    #[inline(always)]
    fn bits(self) -> u64 {
        self.0.0
    }
    #[inline(always)]
    fn spread<V: Lanes>(self) -> One<V> {
        One(V::splat(self.0.0))
    }
    #[inline(always)]
    fn scatter<V: Lanes>(sets: &[Self]) -> One<V> {
        let mut words = [0; super::MOST_LANES];
        (0..V::LEN).for_each(|lane| words[lane] = sets[lane].bits());
        One(V::load(&words))
    }
    #[inline(always)]
    fn gather<V: Lanes>(plane: One<V>, sets: &mut [Self]) {
        let mut words = [0; super::MOST_LANES];
        plane.0.store(&mut words);
        (0..V::LEN).for_each(|lane| sets[lane] = Self::of(words[lane]));
    }
}

impl Width for Two<Word> {
    type Bits = u128;
    type Across<V: Lanes> = Two<V>;
    const WORDS: usize = 2;

    #[inline(always)]
    fn of(bits: u128) -> Self {
        Self(Word(bits as u64), Word((bits >> 64) as u64))
    }
    #[inline(always)]
    fn bits(self) -> u128 {
        u128::from(self.0.0) | u128::from(self.1.0) << 64
    }
    #[inline(always)]
    fn spread<V: Lanes>(self) -> Two<V> {
        Two(V::splat(self.0.0), V::splat(self.1.0))
    }
    #[inline(always)]
    fn scatter<V: Lanes>(sets: &[Self]) -> Two<V> {
        let mut words = [[0; super::MOST_LANES]; 2];
        (0..V::LEN).for_each(|lane| (words[0][lane], words[1][lane]) = (sets[lane].0.0, sets[lane].1.0));
        Two(V::load(&words[0]), V::load(&words[1]))
    }
    #[inline(always)]
    fn gather<V: Lanes>(plane: Two<V>, sets: &mut [Self]) {
        let mut words = [[0; super::MOST_LANES]; 2];
        plane.0.store(&mut words[0]);
        plane.1.store(&mut words[1]);
        (0..V::LEN).for_each(|lane| sets[lane] = Self(Word(words[0][lane]), Word(words[1][lane])));
    }
}

/// A board of at least two rows and two columns, for moving planes about on.
///
/// A shifted set may hold numbers that are off the board, so meet it with one that does not.
#[derive(Clone, Copy)]
pub(crate) struct Grid<P> {
    pub shape: Shape,
    /// Between 1 and 63, which the compiler can see.
    stride: u32,
    /// The cells that are not in the first column.
    inland: P,
    first_row: P,
}

impl<W: Width> Grid<W> {
    pub fn new(shape: Shape) -> Option<Self> {
        let fits = shape.rows > 1 && shape.columns > 1 && shape.stride < 64 && shape.span() <= 64 * W::WORDS;
        fits.then(|| Self::of_frame(&Frame::<W::Bits>::new(shape)))
    }

    /// The board of a frame that fits.
    #[inline(always)]
    pub fn of_frame<B: Bits>(frame: &Frame<B>) -> Self {
        let (shape, inland) = (frame.shape, W::of_set(frame.inland()));
        Self { shape, stride: shape.stride as u32, inland, first_row: W::of(Bits::low(shape.stride)) }
    }

    #[inline(always)]
    pub fn spread<V: Lanes>(&self) -> Grid<W::Across<V>> {
        Grid {
            shape: self.shape,
            stride: self.stride,
            inland: self.inland.spread(),
            first_row: self.first_row.spread(),
        }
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
        Frame::with_inland(self.shape, self.inland.bits())
    }
}

impl<P: Plane> Grid<P> {
    #[inline(always)]
    pub fn stride(&self) -> u32 {
        (self.stride % 64).max(1)
    }

    /// Each cell moved one step.
    #[inline(always)]
    pub fn shift(&self, set: P, (down, right): Direction) -> P {
        let set = match right {
            1 => set.raised(1) & self.inland,
            -1 => (set & self.inland).lowered(1),
            _ => set,
        };
        match down {
            1 => set.raised(self.stride()),
            -1 => set.lowered(self.stride()),
            _ => set,
        }
    }

    /// The cells one step from `set`, forwards or back along a line.
    #[inline(always)]
    pub fn flanks(&self, set: P, (down, right): Direction) -> P {
        self.shift(set, (down, right)) | self.shift(set, (-down, -right))
    }

    /// The orthogonal neighbours of the cells of `set`.
    #[inline(always)]
    pub fn beside(&self, set: P) -> P {
        self.flanks(set, (0, 1)) | self.flanks(set, (1, 0))
    }

    /// The cells of `set` and their eight neighbours.
    #[inline(always)]
    pub fn swollen(&self, set: P) -> P {
        let row = set | self.flanks(set, (0, 1));
        row | self.flanks(row, (1, 0))
    }

    /// The cells that have at least one, two and three cells of `set` as orthogonal neighbours.
    #[inline(always)]
    pub fn touched(&self, set: P) -> [P; 3] {
        let (east, west) = (self.shift(set, (0, 1)), self.shift(set, (0, -1)));
        let (south, north) = (self.shift(set, (1, 0)), self.shift(set, (-1, 0)));
        let (row, column, both_row, both_column) = (east | west, south | north, east & west, south & north);
        [row | column, both_row | both_column | (row & column), (both_row & column) | (both_column & row)]
    }

    /// On a board with a spare column: one set for all the images of a connected set, wherever it lies, and a mask of
    /// whether the half turn maps it to itself.
    ///
    /// The spare column makes the differences between cell numbers tell the shape.
    #[inline(always)]
    pub fn least_image(&self, set: P) -> (P, P::Lanes) {
        if self.stride == 8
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
        let (mut flipped, mut rows) = (set & self.first_row, set);
        for _ in 1..self.shape.rows {
            rows = rows.lowered(self.stride());
            flipped = flipped.raised(self.stride()) | (rows & self.first_row);
        }
        let (plain, turned) = (set.settled(), set.reversed().settled());
        let least = plain.least(turned).least(flipped.settled()).least(flipped.reversed().settled());
        (least, (plain - turned).is_none())
    }

    /// The cells at an even distance from the start of their run in an orthogonal direction.
    #[inline(always)]
    pub fn even(&self, set: P, (down, right): Direction) -> P {
        let (step, length) = if down == 0 { (1, self.shape.columns) } else { (self.stride(), self.shape.rows) };
        let is_rising = down + right > 0;
        // `joined` holds the cells whose run goes back at least `reach` cells.
        let mut joined = set & self.shift(set, (down, right));
        let (mut even, mut reach) = (set - joined, 1);
        while 2 * reach < length as u32 {
            joined = joined & moved(joined, reach * step, is_rising);
            reach *= 2;
            even = even | (joined & moved(even, reach * step, is_rising));
        }
        even
    }
}

#[inline(always)]
fn moved<P: Plane>(set: P, by: u32, is_rising: bool) -> P {
    if is_rising { set.raised(by) } else { set.lowered(by) }
}
