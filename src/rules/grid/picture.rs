//! A position as planes of bits, and its regions.

use smallvec::SmallVec;

use super::{Bits, Frame, GridRules, Shape, by_width};
use crate::error::Result;
use crate::rules::parts::{Candidate, Mode, ONE_MOVE, Parts};
use crate::value::Player;

/// A list of sets of cells: an array, or a vector if their number varies.
pub(crate) trait Planes<B>: AsRef<[B]> + AsMut<[B]> + Clone + Ord {
    /// Their number, if that is fixed.
    const COUNT: usize = usize::MAX;

    fn from_fn(count: usize, plane: impl FnMut(usize) -> B) -> Self;
}

impl<B: Bits, const N: usize> Planes<B> for [B; N] {
    const COUNT: usize = N;

    #[inline(always)]
    fn from_fn(_: usize, mut plane: impl FnMut(usize) -> B) -> Self {
        // `array::from_fn` would leave a call for each plane.
        let mut planes = [B::EMPTY; N];
        for (index, slot) in planes.iter_mut().enumerate() {
            *slot = plane(index);
        }
        planes
    }
}

impl<B: Bits, const N: usize> Planes<B> for SmallVec<[B; N]> {
    #[inline(always)]
    fn from_fn(count: usize, mut plane: impl FnMut(usize) -> B) -> Self {
        if count > N {
            return (0..count).map(plane).collect();
        }
        let mut planes = [B::EMPTY; N];
        for (index, slot) in planes[..count].iter_mut().enumerate() {
            *slot = plane(index);
        }
        Self::from_buf_and_len(planes, count)
    }
}

/// A position of the game `G`.
pub(crate) struct Picture<G: GridRules, B: Bits> {
    pub frame: Frame<B>,
    pub planes: G::Planes<B>,
    /// Whatever else the position holds.
    pub tag: u64,
}

impl<G: GridRules, B: Bits> Picture<G, B> {
    #[inline]
    pub fn new(shape: Shape, planes: G::Planes<B>) -> Self {
        Self { frame: Frame::new(shape), planes, tag: 0 }
    }

    /// Other planes on the same board.
    #[inline]
    pub fn with(&self, planes: G::Planes<B>) -> Self {
        Self { frame: self.frame.clone(), planes, tag: self.tag }
    }

    /// The cells that matter.
    #[inline]
    pub fn support(&self) -> &B {
        &self.planes.as_ref()[0]
    }

    #[inline(always)]
    pub fn map<C: Bits>(&self, mut change: impl FnMut(&B) -> C) -> G::Planes<C> {
        let planes = self.planes.as_ref();
        Planes::from_fn(planes.len(), |index| change(&planes[index]))
    }

    /// The picture on these cells alone.
    #[inline]
    pub fn within(&self, cells: &B) -> Self {
        self.with(self.map(|plane| plane.and(cells)))
    }

    /// Calls [`GridRules::add_region`] for each connected region of the support.
    #[inline]
    pub fn add_regions(&self, out: &mut Parts) -> Result<()> {
        if B::WIDE {
            return self.add_wide_regions(out);
        }
        let mut rest = self.support().clone();
        while !rest.is_empty() {
            let region = if self.frame.shape.rows == 1 {
                let gaps = B::low(B::CAPACITY).minus(&rest).minus(&B::low(rest.first()));
                if gaps.is_empty() { rest.clone() } else { rest.and(&B::low(gaps.first())) }
            } else {
                self.frame.flood(&B::single(rest.first()), &rest, G::STEPS)
            };
            rest = rest.minus(&region);
            G::add_region(self.within(&region), out)?;
        }
        Ok(())
    }

    /// Copies each region out cell by cell, so that a small one does not cost the whole board's area.
    fn add_wide_regions(&self, out: &mut Parts) -> Result<()> {
        let outer = self.frame.shape;
        if outer.rows == 1 {
            return self.add_runs(out);
        }
        out.work += 2 * self.support().count() as usize;
        outer.groups(G::STEPS, |cell| self.support().has(cell)).try_for_each(|cells| {
            let window = outer.window_of(cells.iter().copied());
            let inner = Shape::normal(window.rows, window.columns);
            by_width!(inner.span(), C => {
                let planes = self.map(|plane| {
                    C::of(cells.iter().filter(|&&cell| plane.has(cell)).map(|&cell| outer.renumber(cell, window, inner)))
                });
                G::add_region(Picture { tag: self.tag, ..Picture::new(inner, planes) }, out)
            })
        })
    }

    /// The regions of a wide strip, copied out a word at a time.
    fn add_runs(&self, out: &mut Parts) -> Result<()> {
        let (support, columns) = (self.support(), self.frame.shape.columns);
        let skip = |mut cell: usize, flip: u64| loop {
            let run = (support.word(cell) ^ flip).trailing_zeros() as usize;
            cell += run;
            if run < 64 || cell >= columns {
                return cell;
            }
        };
        let mut start = skip(0, 0);
        while start < columns {
            let end = skip(start, !0);
            let inner = Shape::normal(1, end - start);
            by_width!(inner.span(), C => {
                let planes = self.map(|plane| inner.gather::<B, C>(plane, |_| start));
                G::add_region(Picture { tag: self.tag, ..Picture::new(inner, planes) }, out)?;
            });
            start = skip(end, 0);
        }
        Ok(())
    }

    #[inline]
    pub fn hinted_moves(&self, player: Player, mode: Mode, out: &mut Vec<Candidate>) -> Result<()> {
        let start = out.len();
        G::distinct_moves(self, player, out).map(|()| self.add_hints(player, mode, &mut out[start..]))
    }

    /// Rates each move by how it changes [`GridRules::rating`], or in the impartial game by the share
    /// of the [`GridRules::mobility`] that it ends.
    #[inline]
    fn add_hints(&self, player: Player, mode: Mode, moves: &mut [Candidate]) {
        let after = |candidate: &Candidate| {
            let mut after = self.with(self.map(B::clone));
            G::play(&mut after, player, candidate.code.into());
            after
        };
        if B::WIDE {
        } else if mode == Mode::Partisan {
            let before = G::rating(self, player);
            moves.iter_mut().for_each(|candidate| candidate.hint = G::rating(&after(candidate), player) - before);
        } else if let before @ 1.. = G::mobility(self) {
            let scale = 5 * ONE_MOVE / before;
            moves.iter_mut().for_each(|candidate| candidate.hint = (before - G::mobility(&after(candidate))) * scale);
        }
    }
}
