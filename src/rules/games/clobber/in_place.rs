//! Clobber for the in-place search.

use super::{Clobber, stones_of};
use crate::error::Result;
use crate::rules::grid::{Bits, EAST, GridRules, Picture, ROOK, SOUTH, opposite};
use crate::rules::kernel::{
    Favour, Features, InPlace, Lanewise, Moves, Piece, Survey, Taste, cell_of, keyed, tuned_members,
};
use crate::rules::key::hash;
use crate::rules::lanes::{Grid, Instructions, Lanes, Plane, Width, Word};
use crate::rules::parts::{Candidate, Parts};
use crate::rules::ply::Ply;
use crate::rules::rated::{PASS, Stakes};
use crate::value::Player;

/// A smaller group recurs, and is better learned.
const LEAST_STONES: u32 = 16;

/// A thinner group soon falls into several large ones, which the general search keeps apart.
const MOST_STONES_PER_CYCLE: u32 = 3;
const LEAST_ROWS: usize = 3;

/// From so many stones on, the general search orders a group's moves by the fitted weights too. A hint is the gain in
/// rating times the first of these numbers, plus the second.
const LEAST_RATED: i32 = 10;
const HINTS: [i32; 2] = [3, -200];

/// Enough for the moves of most groups.
const ROOM: usize = 64;

#[derive(Clone, Default)]
pub(crate) struct Position<W> {
    pub(super) own: W,
    pub(super) enemy: W,
    pub(super) is_left: bool,
}

impl<W: Width> Position<W> {
    #[inline(always)]
    fn after<V: Lanes>(&self, moves: V) -> [W::Across<V>; 2] {
        let (from, to) = (W::Across::at(cell_of(moves, 0)), W::Across::at(cell_of(moves, 1)));
        [(self.own.spread() - from) | to, self.enemy.spread() - to]
    }
}

/// One colour's stones, by how many friends and enemies they have beside them.
#[inline(always)]
fn features<P: Plane>(
    grid: &Grid<P>,
    [own, enemy]: [P; 2],
    friends: [P; 3],
    enemies: [P; 3],
    out: &mut impl Features<P::Lanes>,
) {
    let (active, alone) = (own & enemies[0], own - friends[0]);
    let leaves = (alone & enemies[0]) - enemies[1];
    let tails = (own & friends[0]) - friends[1] - enemies[0];
    out.add(active.size());
    out.add((active & friends[0]).size());
    out.add((active & friends[1]).size());
    out.add((own & enemies[1]).size());
    out.add((own & enemies[1] & friends[0]).size());
    out.add((own & enemies[2]).size());
    out.add(leaves.size());
    out.add(tails.size());
    out.add((own & friends[0]).size());
    out.add((active & grid.beside(own - enemies[0])).size());
    out.add((active & grid.beside(enemy - enemies[0] - friends[1])).size());
    out.add((active & grid.beside(enemy & enemies[0])).size());
    out.add((leaves & grid.beside(enemy - enemies[0] - friends[1])).size());
    out.add((active & grid.beside(active)).size());
}

pub(super) const TASTE: Taste = Taste {
    name: "clobber in place",
    is_all_small: true,
    piece_cells: 6,
    larger_pieces: &[20_000_000, 60_000_000],
    favours: Some([Favour { most: 100, memory: 6 }, Favour { most: 80, memory: 2 }]),
    weights: &super::weights::CLOBBER,
    ..Taste::PLAIN
};

impl<W: Width> Position<W> {
    /// A part, unless it is better left to the general search.
    pub fn read(grid: &Grid<W>, part: &[u64], mover: Player, is_eager: bool) -> Option<Self> {
        let planes = Picture::<Clobber, W::Bits>::read(part).planes;
        let [own, enemy] = [mover, mover.opponent()].map(|player| W::of(stones_of(&planes, player)));
        let (all, stones) = (own | enemy, (own | enemy).len());
        let cycles = (all & grid.shift(all, EAST)).len() + (all & grid.shift(all, SOUTH)).len() + 1 - stones;
        (is_eager
            || stones >= LEAST_STONES && cycles * MOST_STONES_PER_CYCLE >= stones && grid.shape.rows >= LEAST_ROWS)
            .then_some(Self { own, enemy, is_left: mover == Player::Left })
    }

    /// Appends `player`'s moves for the general search, with hints from the fitted weights; unless the group is too small to
    /// pay for that.
    #[inline]
    pub(super) fn list<B: Bits>(group: &Picture<Clobber, B>, player: Player, out: &mut Vec<Candidate>) -> Option<()> {
        let stones = Some(group.support().score()).filter(|&stones| stones >= LEAST_RATED)?;
        let [own, enemy] = [player, player.opponent()].map(|player| W::of_set(&stones_of(&group.planes, player)));
        let (grid, row) = (&Grid::new(group.frame.shape)?, &TASTE.weights.row(stones));
        let (moves, mut rated) = (&mut Moves::with_capacity(ROOM), Vec::with_capacity(ROOM));
        let (stakes, instructions) = (Stakes::none(true), Instructions::fastest());
        Survey { stakes, row, instructions, moves, out: &mut rated }.of(grid, &Self { own, enemy, is_left: true });
        let before = rated.pop()?.rating();
        out.extend(rated.iter().map(|it| Candidate {
            hint: HINTS[0] * (it.rating() - before) + HINTS[1],
            ..Ply::from_bytes(it.code()).candidate()
        }));
        Some(())
    }
}

impl<W: Width> Lanewise<W> for Position<W> {
    #[inline(always)]
    fn moves<V: Lanes>(&self, grid: &Grid<W>, out: &mut Moves) {
        for direction @ (down, right) in ROOK {
            let step = (down * grid.stride() as isize + right) as u64;
            (self.own & grid.shift(self.enemy, opposite(direction)))
                .each(|from| out.push(from | from.wrapping_add(step) << 8));
        }
    }

    /// An all-small game is above −1, and is 0 if no stones of different colours touch.
    #[inline(always)]
    fn winner<V: Lanes>(&self, grid: &Grid<W>, moves: V, lanes: u32, needed: i32) -> Option<u32> {
        let [own, enemy] = self.after(moves);
        ((V::of(0) - (own & grid.spread().beside(enemy)).folded().flag()).is_above(V::of(needed - 1)).chosen() & lanes
            != 0)
            .then_some(PASS)
    }

    #[inline(always)]
    fn features<V: Lanes>(&self, grid: &Grid<W>, moves: V, out: &mut impl Features<V>) {
        let (grid, [own, enemy]) = (&grid.spread(), self.after(moves));
        let (near_own, near_enemy) = (grid.touched(own), grid.touched(enemy));
        features(grid, [own, enemy], near_own, near_enemy, out);
        features(grid, [enemy, own], near_enemy, near_own, out);
        let pairs = (own | enemy) & grid.shift(own | enemy, EAST);
        out.add((pairs & grid.shift(pairs, SOUTH)).size());
        out.add(pairs.size() + ((own | enemy) & grid.shift(own | enemy, SOUTH)).size());
    }
}

impl<W: Width> InPlace for Position<W> {
    type Notes = ();

    tuned_members!();

    fn write(&self, grid: &Grid<W>, cells: W, out: &mut Parts) -> Result<()> {
        let lefts = cells & if self.is_left { self.own } else { self.enemy };
        <Clobber>::add(Picture::new(grid.shape, [cells.bits(), lefts.bits()]), out)
    }

    #[inline(always)]
    fn cells(&self) -> W {
        self.own | self.enemy
    }

    #[inline(always)]
    fn key(&self, grid: &Grid<W>, piece: Option<W>, seed: u64) -> u128 {
        let (cells, offset) = keyed(grid, self.cells(), piece);
        hash([self.own & cells, self.enemy & cells], offset, &[], seed)
    }

    #[inline(always)]
    fn play(&self, grid: &Grid<W>, code: u32, after: &mut Self) -> W {
        let (from, to) = (W::at(cell_of(Word(code.into()), 0)), W::at(cell_of(Word(code.into()), 1)));
        let live = grid.beside(self.cells() - from);
        *after = Self { own: (self.enemy - to) & live, enemy: ((self.own - from) | to) & live, is_left: !self.is_left };
        grid.beside(from) & after.cells()
    }

    #[inline(always)]
    fn remove(&mut self, cells: W) {
        (self.own, self.enemy) = (self.own - cells, self.enemy - cells);
    }

    #[inline(always)]
    fn piece(&self, grid: &Grid<W>, cell: W, most: u32) -> (W, Piece) {
        match Piece::grown(
            cell,
            |piece| piece | (grid.beside(piece) & self.cells()),
            |piece| Piece::by_size(piece, most),
        ) {
            (piece, Piece::Small) if !(piece & self.own).any() || !(piece & self.enemy).any() => (piece, Piece::Dead),
            found => found,
        }
    }
}
