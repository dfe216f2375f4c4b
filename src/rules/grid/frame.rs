//! Moving sets of cells about on a board.

use super::{Bits, Direction, ROOK, Shape};

/// A shape with the mask that keeps a shift from wrapping round its edge.
///
/// A shifted set may hold numbers that are off the board, so meet it with one that does not.
#[derive(Clone)]
pub(crate) struct Frame<B> {
    pub shape: Shape,
    /// The cells that are not in the first column.
    inland: B,
}

impl<B: Bits> Frame<B> {
    #[inline]
    pub fn new(shape: Shape) -> Self {
        let inland = if shape.has_byte_rows::<B>() {
            B::from_words(&[!0x0101_0101_0101_0101])
        } else {
            B::low(shape.span()).minus(&B::of((0..shape.span().min(shape.rows)).map(|row| row * shape.stride)))
        };
        Self { shape, inland }
    }

    /// A frame from the mask of another of this shape.
    #[inline(always)]
    pub fn with_inland(shape: Shape, inland: B) -> Self {
        Self { shape, inland }
    }

    #[inline(always)]
    pub fn inland(&self) -> &B {
        &self.inland
    }

    /// Each cell moved one step.
    #[inline(always)]
    pub fn shift(&self, set: &B, (down, right): Direction) -> B {
        let set = match right {
            1 => set.up(1).and(&self.inland),
            -1 => set.and(&self.inland).down(1),
            _ => set.clone(),
        };
        match down {
            1 => set.up(self.shape.stride),
            -1 => set.down(self.shape.stride),
            _ => set,
        }
    }

    /// The set moved in each direction of [`ROOK`].
    #[inline(always)]
    pub fn shifts(&self, set: &B) -> [B; 4] {
        [self.shift(set, ROOK[0]), self.shift(set, ROOK[1]), self.shift(set, ROOK[2]), self.shift(set, ROOK[3])]
    }

    /// The cells one step from some cell of `set`.
    #[inline(always)]
    pub fn around(&self, set: &B, steps: &[Direction]) -> B {
        let stride = self.shape.stride;
        let beside = self.shift(set, (0, 1)).or(&self.shift(set, (0, -1)));
        let (above, below) = match steps.len() {
            4 => (set.clone(), set.clone()),
            6 => (set.or(&self.shift(set, (0, 1))), set.or(&self.shift(set, (0, -1)))),
            _ => (set.or(&beside), set.or(&beside)),
        };
        beside.or(&above.down(stride)).or(&below.up(stride))
    }

    /// The cells that have two or more cells of `set` as their orthogonal neighbours.
    #[inline(always)]
    pub fn crowded(&self, set: &B) -> B {
        let [north, east, south, west] = self.shifts(set);
        east.and(&west).or(&south.and(&north)).or(&east.or(&west).and(&south.or(&north)))
    }

    /// `seeds` and the cells of `within` that are connected to them through it.
    #[inline(always)]
    pub fn flood(&self, seeds: &B, within: &B, steps: &[Direction]) -> B {
        let mut reached = seeds.clone();
        if B::WIDE {
            // A step of the whole front would cost the board's area each time.
            self.shape.walk(seeds.cells().collect(), steps, |_, cell| {
                let new = within.has(cell) && !reached.has(cell);
                new.then(|| reached.insert(cell)).is_some()
            });
            return reached;
        }
        loop {
            let next = self.around(&reached, steps).and(within).or(&reached);
            if next == reached {
                return reached;
            }
            reached = next;
        }
    }

    /// The cell one step from `cell`, if that is in `within`.
    #[inline(always)]
    pub fn step(&self, cell: usize, (down, right): Direction, within: &B) -> Option<usize> {
        let wraps = right != 0 && !self.inland.has(cell + usize::from(right == 1));
        let next = cell.checked_add_signed(down * self.shape.stride as isize + right)?;
        (!wraps && within.has(next)).then_some(next)
    }

    /// The cells of `within` in an unbroken line from `cell`, nearest first.
    #[inline(always)]
    pub fn ray(&self, mut cell: usize, direction: Direction, within: &B) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            cell = self.step(cell, direction, within)?;
            Some(cell)
        })
    }
}
