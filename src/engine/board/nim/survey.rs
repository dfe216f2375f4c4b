//! Makes all the moves in an impartial part, splits and names what they leave, and looks the pieces up.

use std::hint::select_unpredictable;
use std::marker::PhantomData;

use super::key::key;
use crate::engine::table::{Glance, Results, Spot};
use crate::rules::kernel::impartial::ImpartialInPlace;
use crate::rules::lanes::{Grid, Lanes, MOST_LANES, Plane, Task, Width};

const MOST_OPTIONS: usize = 256;

/// Marks the nimber of an option that has a part of unknown value. No part lasts so many moves, which bounds its value.
const OPEN: u8 = 128;

#[derive(Clone, Copy, Default)]
pub(super) struct Part<W> {
    /// The same for all its images.
    pub name: W,
    pub cells: W,
    /// Values that it does not have.
    pub excluded: u16,
    /// The place of the option that it is in.
    pub owner: u8,
}

/// The options of the part that was surveyed last. Each is a nimber plus some parts of unknown value.
pub(super) struct Options<'a, W> {
    count: usize,
    nimbers: [u8; MOST_OPTIONS],
    /// The parts, of which the first `open` are in use.
    parts: Vec<Part<W>>,
    open: usize,
    /// Where they lie in the table.
    spots: Vec<Option<Spot<'a>>>,
    /// What is still to be split, and the place of its option.
    waiting: Vec<W>,
    owners: Vec<u8>,
}

impl<W: Width> Options<'_, W> {
    pub fn new() -> Self {
        let (parts, spots, waiting, owners) = Default::default();
        let mut options = Self { count: 0, nimbers: [0; MOST_OPTIONS], parts, open: 0, spots, waiting, owners };
        options.grow();
        options
    }

    pub fn nimbers(&self) -> impl Iterator<Item = u32> {
        self.nimbers[..self.count].iter().map(|&nimber| (nimber & !OPEN).into())
    }

    pub fn parts(&self) -> &[Part<W>] {
        &self.parts[..self.open]
    }

    #[cold]
    fn grow(&mut self) {
        let room = self.parts.len() + MOST_OPTIONS + MOST_LANES;
        self.parts.resize(room, Part::default());
        self.spots.resize(room, None);
        self.waiting.resize(room, W::none());
        self.owners.resize(room, 0);
    }
}

/// What a survey has found.
pub(super) struct Surveyed {
    /// The values of the options that have no unknown part.
    pub taken: u128,
    pub look_ups: usize,
    pub hits: usize,
}

pub(super) struct Census<'s, 'a, W, G> {
    pub grid: &'s Grid<W>,
    pub cells: W,
    /// Otherwise the one option is to leave the cells as they are.
    pub moves: bool,
    pub seed: u64,
    pub results: &'s Results<'a>,
    pub out: &'s mut Options<'a, W>,
    pub game: PhantomData<G>,
}

impl<W: Width, G: ImpartialInPlace> Task for Census<'_, '_, W, G> {
    type Output = Surveyed;

    // Most choices here are unpredictable, so an item is written first, and then counted or not.
    #[inline(always)]
    fn run<V: Lanes>(self) -> Surveyed {
        let (Self { grid, cells, moves, seed, results, out, .. }, mut end) = (self, 0);
        let (waiting, owners) = (&mut out.waiting[..MOST_OPTIONS], &mut out.owners[..MOST_OPTIONS]);
        let mut wait = |option| {
            (waiting[end], owners[end]) = (option, end as u8);
            end += 1;
        };
        if moves {
            G::options(grid, cells, wait)
        } else {
            wait(cells)
        }
        (out.count, out.nimbers) = (end, [0; MOST_OPTIONS]);
        let (lanes, table, mut start, mut found) = (&grid.spread::<V>(), results.batch(), 0, 0);
        while start < end {
            if end + 2 * MOST_LANES > out.waiting.len() {
                out.grow();
            }
            let (waiting, owners) = (&mut out.waiting[..], &mut out.owners[..]);
            let (parts, spots) = (&mut out.parts[..], &mut out.spots[..]);
            // As many at a time with any instructions, so that the parts come in one order.
            let (count, [mut pieces, mut others, mut names]) =
                ((end - start).min(MOST_LANES), [[W::none(); MOST_LANES]; 3]);
            let (mut nimbers, mut centred, mut whole, mut empty) = ([0; MOST_LANES], 0, 0, 0);
            for at in (0..count).step_by(V::LEN) {
                let (piece, other, nimber) = G::first_piece(lanes, W::scatter::<V>(&waiting[start + at..]));
                let (name, is_centred) = lanes.least_image(piece);
                centred |= is_centred.chosen() << at;
                whole |= (lanes.beside(piece) & other).is_none().chosen() << at;
                empty |= piece.is_none().chosen() << at;
                nimber.store(&mut nimbers[at..]);
                W::gather(piece, &mut pieces[at..]);
                W::gather(other, &mut others[at..]);
                W::gather(name, &mut names[at..]);
            }
            for at in 0..count {
                let (cells, owner) = (pieces[at], owners[start + at]);
                out.nimbers[usize::from(owner)] ^= nimbers[at] as u8;
                (waiting[end], owners[end]) = (others[at], owner);
                end += usize::from(others[at].any());
                if (centred | empty | !whole) >> at & 1 == 1 {
                    if whole >> at & 1 == 0 {
                        // A piece that was cut from its neighbours may be reduced further.
                        (waiting[end], owners[end]) = (cells, owner);
                        end += 1;
                        continue;
                    } else if empty >> at & 1 == 1 || G::is_mirror_win(grid, cells) {
                        continue;
                    }
                }
                parts[found] = Part { name: names[at], cells, excluded: 0, owner };
                spots[found] = table.map(|table| table.fetch(key(names[at], seed)));
                found += 1;
            }
            start += count;
        }

        let (mut open, mut hits, parts) = (0, 0, &mut out.parts[..found]);
        for (at, &spot) in out.spots[..found].iter().enumerate() {
            let (part, glance) = (parts[at], Glance::at(spot));
            let nimber = &mut out.nimbers[usize::from(part.owner)];
            *nimber = select_unpredictable(glance.is_value(), *nimber ^ glance.bits() as u8, *nimber | OPEN);
            parts[open] = Part { excluded: glance.bits(), ..part };
            open += usize::from(!glance.is_value());
            hits += usize::from(glance.is_stored());
        }
        out.open = open;
        let taken = out.nimbers[..out.count].iter().fold(W::none(), |taken, &nimber| taken | W::cell(nimber.into()));
        Surveyed { taken: taken.number(), look_ups: found, hits }
    }
}
