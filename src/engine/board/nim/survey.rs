//! Makes all the moves in an impartial part, and splits, names and rates what they leave.

use std::marker::PhantomData;

use crate::engine::board::options::Rating;
use crate::rules::impartial_in_place::ImpartialInPlace;
use crate::rules::in_place::hash;
use crate::rules::lanes::{Grid, Lanes, MOST_LANES, Task, Width};

#[derive(Clone, Copy)]
pub(super) struct Part<W> {
    /// The same for all its images.
    pub key: u128,
    pub cells: W,
    /// A guess at the logarithm of its difficulty.
    pub rating: i32,
    /// The place of the option that it is in.
    pub owner: u32,
}

/// An option: a nimber plus parts of unknown value.
#[derive(Clone, Copy, Default)]
pub(super) struct Sum {
    pub nimber: u32,
    /// The place and the rating of the part with the highest.
    pub hardest: Option<u32>,
    pub rating: i32,
    /// The second highest rating.
    pub second: Option<i32>,
    /// If there is just one part, values that it does not have.
    pub excluded: u16,
}

impl Sum {
    #[inline(always)]
    pub fn add(&mut self, at: usize, rating: i32, excluded: u16) {
        if self.hardest.is_none() {
            (self.hardest, self.rating, self.excluded) = (Some(at as u32), rating, excluded);
            return;
        }
        (self.second, self.excluded) = (self.second.max(Some(rating.min(self.rating))), 0);
        if rating > self.rating {
            (self.hardest, self.rating) = (Some(at as u32), rating);
        }
    }
}

pub(super) struct Survey<'s, W, G> {
    pub grid: &'s Grid<W>,
    pub cells: W,
    pub seed: u64,
    /// What is still to be split, and the place of its option.
    pub waiting: &'s mut Vec<(W, u32)>,
    pub sums: &'s mut Vec<Sum>,
    pub parts: &'s mut Vec<Part<W>>,
    pub game: PhantomData<G>,
}

impl<W: Width, G: ImpartialInPlace> Task for Survey<'_, W, G> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let (Self { grid, cells, seed, waiting, sums, parts, .. }, mut start) = (self, 0);
        waiting.clear();
        G::options(grid, cells, |option| waiting.push((option, (sums.len() + waiting.len()) as u32)));
        sums.resize(sums.len() + waiting.len(), Sum::default());
        let lanes = &grid.spread::<V>();
        while start < waiting.len() {
            // As many at a time with any instructions, so that the parts come in one order.
            let (count, mut batch) = ((waiting.len() - start).min(MOST_LANES), [W::none(); MOST_LANES]);
            batch.iter_mut().zip(&waiting[start..]).for_each(|(slot, (cells, _))| *slot = *cells);
            let ([mut pieces, mut others, mut names], mut ratings, mut centred) = ([batch; 3], [0; MOST_LANES], 0);
            for at in (0..count).step_by(V::LEN) {
                let [piece, other] = G::first_piece(lanes, W::scatter::<V>(&batch[at..]));
                let ((name, is_centred), mut rating) = (lanes.least_image(piece), Rating::<V>::new(G::WEIGHTS));
                G::features(lanes, piece, &mut rating);
                rating.total.store(&mut ratings[at..]);
                centred |= is_centred.chosen() << at;
                W::gather(piece, &mut pieces[at..]);
                W::gather(other, &mut others[at..]);
                W::gather(name, &mut names[at..]);
            }
            for at in 0..count {
                let (cells, owner) = (pieces[at], waiting[start + at].1);
                if others[at].any() {
                    waiting.push((others[at], owner));
                }
                match G::plain_value(grid, cells, centred >> at & 1 == 1) {
                    Some(value) => sums[owner as usize].nimber ^= value,
                    // A piece that was cut from its neighbours may be reduced further.
                    None if (grid.beside(cells) & others[at]).any() => waiting.push((cells, owner)),
                    None => parts.push(Part {
                        key: hash([names[at]], 0, &[], seed),
                        cells,
                        rating: ratings[at] as i32,
                        owner,
                    }),
                }
            }
            start += count;
        }
    }
}
