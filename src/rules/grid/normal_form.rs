//! A picture as the words of a part: cropped, and the least of its images and its negative's.
//!
//! The words are the shape (rows, then columns in the upper half), the tag if the game has one, and
//! the planes. There are never more rows than columns.

use std::cmp::Ordering;

use smallvec::SmallVec;

use super::{Bits, Frame, GridRules, Picture, Planes, Shape, Symmetry, by_width};
use crate::rules::parts::{Mode, Parts, Sign};

#[inline]
pub(crate) fn shape(part: &[u64]) -> Shape {
    Shape::normal(part[0] as u32 as usize, (part[0] >> 32) as usize)
}

#[inline]
pub(crate) fn words_in_plane<B: Bits>(shape: Shape) -> usize {
    if B::WIDE { shape.span().div_ceil(64) } else { B::CAPACITY / 64 }
}

impl<G: GridRules, B: Bits> Picture<G, B> {
    #[inline]
    pub(in crate::rules) fn read(part: &[u64]) -> Self {
        let shape = shape(part);
        let (words, length) = (&part[1 + usize::from(G::TAGGED)..], words_in_plane::<B>(shape));
        let planes = Planes::from_fn(words.len() / length, |index| B::from_words(&words[index * length..][..length]));
        Self { frame: Frame::new(shape), planes, tag: if G::TAGGED { part[1] } else { 0 } }
    }

    /// Adds the picture, whose support is not empty, as one part. For `size` see [`Parts::push`].
    #[inline]
    pub fn push(&self, size: u32, out: &mut Parts) {
        let outer = self.frame.shape;
        let window = outer.window(self.support());
        let inner = Shape::normal(window.rows, window.columns);
        let start = |row| window.corner + row * outer.stride;
        if B::CAPACITY > 64 {
            by_width!(inner.span(), C => push_least::<G, C>(inner, self.map(|plane| inner.gather(plane, start)), self.tag, size, out));
        } else if inner.stride == outer.stride || inner.rows == 1 {
            push_least::<G, B>(inner, self.map(|plane| plane.down(window.corner)), self.tag, size, out);
        } else {
            push_least::<G, B>(inner, self.map(|plane| inner.gather(plane, start)), self.tag, size, out);
        }
    }
}

/// The images of `set` that keep its shape: itself, the half turn, and the two mirrors.
#[inline(always)]
fn images<B: Bits>(shape: Shape, set: B) -> [B; 4] {
    let turned = shape.half_turned(&set);
    let (flipped, mirrored) = (shape.flipped(&set), shape.flipped(&turned));
    [set, turned, flipped, mirrored]
}

/// The least image so far, with its tag and how the picture stands to it.
struct Least<P>(Option<(P, u64, Sign)>);

impl<P: Ord> Least<P> {
    #[inline(always)]
    fn offer(&mut self, planes: P, tag: u64, sign: Sign) {
        let Some(least) = &mut self.0 else {
            self.0 = Some((planes, tag, sign));
            return;
        };
        match (&planes, tag).cmp(&(&least.0, least.1)) {
            Ordering::Less => *least = (planes, tag, sign),
            Ordering::Equal if least.2 != sign => least.2 = Sign::Both,
            _ => {}
        }
    }
}

/// Whether the second player can answer each move with its image under the half turn, so that the value is 0.
///
/// That needs the turn to exchange the players. A straight move and its image have no cell in common, unless the move
/// passes through the centre.
#[inline(always)]
fn is_copied<G: GridRules, B: Bits>(shape: Shape, planes: &G::Planes<B>, mut tag: u64, mode: Mode) -> bool {
    let (own, centre) = (planes.as_ref(), shape.rows / 2 * shape.stride + shape.columns / 2);
    if mode.is_misere()
        || (shape.rows | shape.columns) & 1 == 1 && own[0].has(centre)
        || shape.half_turned(&own[0]) != own[0]
    {
        return false;
    }
    let mut turned = G::Planes::<B>::from_fn(own.len(), |index| shape.half_turned(&own[index]));
    mode == Mode::Impartial && turned == *planes
        || G::SYMMETRY == Symmetry::Square && {
            G::swap_colours(&mut turned, &mut tag);
            turned == *planes
        }
}

fn push_least<G: GridRules, B: Bits>(given: Shape, planes: G::Planes<B>, tag: u64, size: u32, out: &mut Parts) {
    // With a constant row, all but the half turn is compiled away.
    let given = if G::IS_STRIP { Shape { rows: 1, ..given } } else { given };
    if G::IS_STRAIGHT && given.rows > 1 && is_copied::<G, B>(given, &planes, tag, out.mode()) {
        return;
    }
    let planes = planes.as_ref();
    let shape =
        if G::IS_STRIP || given.rows <= given.columns { given } else { Shape::normal(given.columns, given.rows) };
    let laid = |plane: &B, transposed: bool| if transposed { given.transposed(plane) } else { plane.clone() };

    // The support alone rules out most images. Bit 4t + i of `tied` is image i, transposed if t is 1.
    let distinct = if G::SYMMETRY == Symmetry::Hexagonal || shape.rows == 1 { 2 } else { 4 };
    let (mut support, mut tied) = (B::EMPTY, 0u64);
    for transposed in [false, true] {
        if if transposed { !G::IS_STRIP && given.rows >= given.columns } else { given.rows <= given.columns } {
            for (which, image) in images(shape, laid(&planes[0], transposed)).into_iter().enumerate().take(distinct) {
                let bit = 1 << (4 * usize::from(transposed) + which);
                if tied == 0 || image < support {
                    (support, tied) = (image, bit);
                } else if image == support {
                    tied |= bit;
                }
            }
        }
    }

    let mut least = Least(None);
    for which in tied.cells() {
        let transposed = !G::IS_STRIP && which >= 4;
        let mut turned = G::Planes::<B>::from_fn(planes.len(), |index| match index {
            0 => support.clone(),
            _ => shape.image(laid(&planes[index], transposed), which),
        });
        G::sort(&mut turned, tag);
        if G::SYMMETRY == Symmetry::Crosswise {
            least.offer(turned, tag, if transposed { Sign::Minus } else { Sign::Plus });
        } else {
            let (mut swapped, mut swapped_tag) =
                (G::Planes::<B>::from_fn(planes.len(), |index| turned.as_ref()[index].clone()), tag);
            G::swap_colours(&mut swapped, &mut swapped_tag);
            least.offer(turned, tag, Sign::Plus);
            least.offer(swapped, swapped_tag, Sign::Minus);
        }
    }
    let (planes, tag, sign) = least.0.expect("some image is least");

    let mut words = SmallVec::<[u64; 64]>::new();
    words.push(shape.rows as u64 | (shape.columns as u64) << 32);
    if G::TAGGED {
        words.push(tag);
    }
    for plane in planes.as_ref() {
        (0..words_in_plane::<B>(shape)).for_each(|index| words.push(plane.word(64 * index)));
    }
    out.push(&words, sign, size);
}
