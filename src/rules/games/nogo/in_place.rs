//! NoGo for the in-place search. A position is what it is in [`part`](super::part): points and sets of liberties.

use std::collections::BTreeSet;

use smallvec::SmallVec;
use xxhash_rust::xxh3::xxh3_128;

use super::NoGo;
use super::endgame::{self, Endgame, Positions};
use super::part::{BLOCKS, LEGAL, Part, SAFE};
use crate::base::halt::Step;
use crate::error::Result;
use crate::rules::grid::{Bits, Bitset, EAST, GridRules, NORTH, SOUTH};
use crate::rules::kernel::{
    Bench, Case, Features, InPlace, Judged, Lanewise, Moves, Piece, Reason, Ruling, Tally, Taste, Verdict, keyed,
    tuned_members,
};
use crate::rules::key::{audited, hash};
use crate::rules::lanes::{Grid, Lanes, Plane, Width, Word};
use crate::rules::parts::Parts;
use crate::rules::rated::PASS;
use crate::value::Player;

/// A smaller part recurs, and is better learned.
const LEAST_POINTS: u32 = 10;

pub(super) const MOST_BLOCKS: usize = 48;

#[derive(Clone)]
pub(super) struct Side<W> {
    pub legal: W,
    pub safe: W,
    pub count: usize,
    /// The liberties of each block that has several and is not safe.
    blocks: [W; MOST_BLOCKS],
}

impl<W: Width> Default for Side<W> {
    fn default() -> Self {
        Self { legal: W::none(), safe: W::none(), count: 0, blocks: [W::none(); MOST_BLOCKS] }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Position<W: Width> {
    pub(super) own: Side<W>,
    pub(super) enemy: Side<W>,
    pub(super) is_left: bool,
}

impl<W: Width> Side<W> {
    #[inline(always)]
    pub(super) fn blocks(&self) -> &[W] {
        &self.blocks[..self.count]
    }

    /// Adds a block if `is_kept`, without a branch.
    #[inline(always)]
    pub(super) fn keep(&mut self, liberties: W, is_kept: bool) {
        self.blocks[self.count] = liberties;
        self.count += usize::from(is_kept);
    }

    /// A block with a dead liberty lives for ever, and so does a stone that joins it or touches such a point.
    #[inline(always)]
    pub(super) fn bury(&mut self, dead: W, beside_dead: W) {
        let count = std::mem::take(&mut self.count);
        for at in 0..count {
            let (block, is_mortal) = (self.blocks[at], (self.blocks[at] & dead).is_none());
            self.safe = self.safe | block.where_off(is_mortal);
            self.keep(block, is_mortal.any());
        }
        self.safe = self.safe | beside_dead;
    }

    /// The blocks that lie in `cells`, less `offset`, each as two words.
    #[inline(always)]
    fn blocks_in(&self, cells: W, offset: u32) -> impl Iterator<Item = [u64; 2]> {
        let inside = self.blocks().iter().filter(move |&&block| (block & cells).any());
        inside.map(move |block| [0, 64].map(|at| block.bits().word(at + offset as usize)))
    }

    /// The same in any order of those: the sum of a hash of each, with the number of this `side`.
    #[inline(always)]
    fn digest(&self, cells: W, offset: u32, side: u64) -> u128 {
        self.blocks_in(cells, offset).fold(0, |digest: u128, [low, high]| {
            digest.wrapping_add(xxh3_128([side, low, high].map(u64::to_le_bytes)[..=W::WORDS].as_flattened()))
        })
    }
}

/// One player's share of the position after each of some moves.
struct Outlook<P> {
    legal: P,
    safe: P,
    /// The liberties of her blocks that are not safe: of all, and of those with just two.
    near: P,
    weak: P,
}

struct After<P> {
    points: P,
    /// The liberties of the block that the move has made, unless it is safe or has just one.
    joined: P,
    own: Outlook<P>,
    enemy: Outlook<P>,
}

impl<W: Width> Position<W> {
    /// The blocks that a single move leaves, but for its own, go into any `kept` sides.
    #[inline(always)]
    fn after<V: Lanes>(
        &self,
        grid: &Grid<W::Across<V>>,
        point: W::Across<V>,
        mut kept: Option<[&mut Side<W>; 2]>,
    ) -> After<W::Across<V>> {
        let (points, none) = (self.cells().spread() - point, W::Across::none());
        let (mut joined, mut near, mut weak) = (grid.beside(point), none, none);
        for &block in self.own.blocks() {
            let (liberties, is_apart) = (block.spread(), (block.spread() & point).is_none());
            joined = joined | liberties.where_off(is_apart);
            near = near | liberties.where_on(is_apart);
            weak = weak | liberties.where_on(is_apart & V::of(-i32::from(block.len() == 2)));
            if let Some([own, _]) = &mut kept {
                own.keep(block, is_apart.any());
            }
        }
        let (mut ataris, mut near_enemy, mut weak_enemy) = (none, none, none);
        for &block in self.enemy.blocks() {
            let liberties = block.spread() - point;
            let (others, is_last) = (liberties.without_first(), liberties.without_first().is_none());
            ataris = ataris | liberties.where_on(is_last);
            near_enemy = near_enemy | liberties.where_off(is_last);
            weak_enemy = weak_enemy | liberties.where_off(is_last).where_on(others.without_first().is_none());
            if let Some([_, enemy]) = &mut kept {
                enemy.keep(W::first(liberties), !is_last.any());
            }
        }
        let is_mortal = (self.own.safe.spread() & point).is_none();
        let safe = (self.own.safe.spread() | joined.where_off(is_mortal)) & points;
        let joined = (joined & points).where_on(is_mortal);
        let last = joined.where_on(joined.without_first().is_none());
        let (joined, open) = (joined - last, grid.beside(points));
        let weak = weak | joined.where_on(joined.without_first().without_first().is_none());
        let (near, safe_enemy) = (near | joined, self.enemy.safe.spread() & points);
        let legal = (self.own.legal.spread() & points & (open | safe | near)) - ataris;
        let legal_enemy = (self.enemy.legal.spread() & points & (open | safe_enemy | near_enemy)) - last;
        let enemy = Outlook { legal: legal_enemy, safe: safe_enemy, near: near_enemy, weak: weak_enemy };
        After { points, joined, own: Outlook { legal, safe, near, weak }, enemy }
    }

    /// The same game as an endgame, unless it has too many blocks.
    pub(super) fn endgame(&self, grid: &Grid<W>, tally: Tally) -> Option<Positions> {
        let (points, mut bits, mut next) = (self.cells(), [0; 128], 1);
        points.each(|cell| (bits[cell as usize % 128], next) = (next, next << 1));
        let packed = |set: W| {
            let mut packed = 0;
            (set & points).each(|cell| packed |= bits[cell as usize % 128]);
            packed
        };
        let sides = [EAST, SOUTH, NORTH].map(|direction| packed(grid.shift(points, direction)));
        let mut positions = Positions::new(sides, tally);
        for (player, side) in [&self.own, &self.enemy].into_iter().enumerate() {
            let blocks = side.blocks().iter().map(|&block| packed(block));
            positions.set_player(player, packed(side.legal), packed(side.safe), blocks)?;
        }
        Some(positions)
    }
}

/// Her *eyes*: the points that he can neither take nor ever have as a liberty that matters.
#[inline(always)]
fn eyes<P: Plane>(grid: &Grid<P>, own: &Outlook<P>, enemy: &Outlook<P>) -> P {
    own.legal - enemy.legal - grid.beside(enemy.legal - enemy.safe) - enemy.near
}

/// Adds the eyes of one block to those that are `linked`, and returns how many more she can fill. That is all the new
/// ones, unless the block has no other: then the first stays as its liberty.
#[inline(always)]
fn link<P: Plane>(linked: &mut P, eyes: P) -> P::Lanes {
    let (new, is_apart) = (eyes - *linked, (eyes & *linked).is_none());
    *linked = *linked | new;
    (new - new.only_first().where_on(is_apart)).size()
}

#[inline(always)]
fn features<P: Plane>(
    grid: &Grid<P>,
    own: &Outlook<P>,
    enemy: &Outlook<P>,
    nooks: P,
    out: &mut impl Features<P::Lanes>,
) {
    let (shared, only, eyes) = (own.legal & enemy.legal, own.legal - enemy.legal, eyes(grid, own, enemy));
    let (touched, his) = (own.near | own.safe, enemy.near | enemy.safe);
    out.add(only.size());
    out.add(eyes.size());
    out.add((only & own.safe).size());
    out.add((only & own.weak).size());
    out.add((shared & own.safe).size());
    out.add((shared & own.weak).size());
    out.add((shared & (touched - his)).size());
    out.add((shared & (nooks - his)).size());
    out.add((shared & (nooks - his) & grid.beside(shared - nooks)).size());
    out.add((shared & own.weak & (nooks - his)).size());
    out.add((shared & own.weak & grid.beside(own.weak)).size());
    out.add((shared & grid.beside(only)).size());
}

pub(super) const TASTE: Taste = Taste {
    name: "nogo in place 2",
    piece_cells: 1,
    judged: Judged::First(endgame::POINTS as u32),
    favours: Some(super::weights::FAVOURS),
    weights: &super::weights::NOGO,
    misere: Some(&super::weights::MISERE),
    ..Taste::PLAIN
};

impl<W: Width> Position<W> {
    /// A part, unless it is better left to the general search.
    pub fn read(_: &Grid<W>, part: &[u64], mover: Player, is_eager: bool) -> Option<Self> {
        let part = Part::<W::Bits>::read(part);
        let side = |player: Player| {
            let [legal, safe] = [LEGAL, SAFE].map(|plane| W::of(part.planes[plane + player.index()]));
            let mut side = Side { legal, safe, ..Side::default() };
            // Each move makes one block at most.
            let fits = part.blocks(player).len() + (legal.len() as usize) < MOST_BLOCKS;
            fits.then(|| part.blocks(player).iter().for_each(|&block| side.keep(W::of(block), true))).map(|()| side)
        };
        let position = Self { own: side(mover)?, enemy: side(mover.opponent())?, is_left: mover == Player::Left };
        (is_eager || position.cells().len() >= LEAST_POINTS).then_some(position)
    }
}

impl<W: Width> Lanewise<W> for Position<W> {
    #[inline(always)]
    fn moves<V: Lanes>(&self, _: &Grid<W>, out: &mut Moves) {
        self.own.legal.each(|point| out.push(point));
    }

    /// An illegal point stays illegal, so he has no more moves to come than legal points. She fills each class of her
    /// eyes from the leaves of a spanning tree inwards, and all of it if it has a safe one.
    #[inline(always)]
    fn winner<V: Lanes>(&self, grid: &Grid<W>, moves: V, lanes: u32, needed: i32) -> Option<u32> {
        let (grid, point) = (&grid.spread(), W::Across::at(moves));
        let After { points, joined, own, enemy } = self.after::<V>(grid, point, None);
        let eyes = eyes(grid, &own, &enemy);
        let dead = points - own.legal - enemy.legal;
        let mut linked = eyes & (own.safe | grid.beside(dead));
        let mut sure = linked.size() + link(&mut linked, joined & eyes);
        if eyes.any() {
            for &block in self.own.blocks() {
                sure = sure + link(&mut linked, block.spread() & eyes);
            }
        }
        ((sure - enemy.legal.size()).is_above(V::of(needed - 1)).chosen() & lanes != 0).then_some(PASS)
    }

    #[inline(always)]
    fn features<V: Lanes>(&self, grid: &Grid<W>, moves: V, out: &mut impl Features<V>) {
        let liberties = self.own.blocks().iter().fold(W::none(), |all, &block| all | block);
        let (grid, point) = (&grid.spread(), W::Across::at(moves));
        let After { points, joined, own, enemy } = self.after::<V>(grid, point, None);
        let ([one, two, three], shared) = (grid.touched(points), own.legal & enemy.legal);
        features(grid, &own, &enemy, one - two, out);
        features(grid, &enemy, &own, one - two, out);
        out.add(shared.size());
        out.add((shared & one).size());
        out.add((shared & two).size());
        out.add((shared & three).size());
        out.add(joined.size());
        out.add((point & liberties.spread()).size());
    }
}

impl<W: Width> InPlace for Position<W> {
    type Notes = ();

    tuned_members!();

    fn write(&self, grid: &Grid<W>, cells: W, out: &mut Parts) -> Result<()> {
        let [left, right] = if self.is_left { [&self.own, &self.enemy] } else { [&self.enemy, &self.own] };
        let fixed: [W; BLOCKS] = [cells, left.legal, right.legal, left.safe, right.safe];
        let mut planes = SmallVec::from_iter(fixed.map(|plane| (plane & cells).bits()));
        let mut add_blocks = |side: &Side<W>| {
            planes.extend(side.blocks().iter().filter(|&&block| (block & cells).any()).map(|block| block.bits()));
            planes.len() - BLOCKS
        };
        let (lefts, _) = (add_blocks(left), add_blocks(right));
        NoGo::add(Part { tag: lefts as u64, ..Part::new(grid.shape, planes) }, out)
    }

    #[inline(always)]
    fn cells(&self) -> W {
        self.own.legal | self.enemy.legal
    }

    #[inline(always)]
    fn key(&self, grid: &Grid<W>, piece: Option<W>, seed: u64) -> u128 {
        let (cells, offset) = keyed(grid, self.cells(), piece);
        let Self { own, enemy, .. } = self;
        let digest = own.digest(cells, offset, 0).wrapping_add(enemy.digest(cells, offset, 1));
        let planes = [own.legal & cells, enemy.legal & cells, own.safe & cells, enemy.safe & cells];
        audited("NoGo boards", hash(planes, offset, &[digest as u64, (digest >> 64) as u64], seed), || {
            let blocks = [own, enemy].map(|side| BTreeSet::from_iter(side.blocks_in(cells, offset)));
            (seed, planes.map(|plane| plane.number() >> offset), blocks)
        })
    }

    #[inline(always)]
    fn play(&self, grid: &Grid<W>, code: u32, after: &mut Self) -> W {
        let Self { own: enemy, enemy: own, is_left } = after;
        (own.count, enemy.count, *is_left) = (0, 0, !self.is_left);
        let made = self.after::<Word>(&grid.spread(), W::cell(code.into()).spread(), Some([own, enemy]));
        let (points, joined, mut linked) =
            (W::first(made.points), W::first(made.joined), W::first(made.own.near | made.enemy.near));
        own.keep(joined, joined.any());
        (own.legal, own.safe) = (W::first(made.own.legal), W::first(made.own.safe));
        (enemy.legal, enemy.safe) = (W::first(made.enemy.legal), W::first(made.enemy.safe));
        let live = own.legal | enemy.legal;
        if (points - live).any() {
            own.bury(points - live, grid.beside(points - live));
            enemy.bury(points - live, grid.beside(points - live));
            linked = own.blocks().iter().chain(enemy.blocks()).fold(W::none(), |linked, &block| linked | block);
        }
        (own.safe, enemy.safe) = (own.safe & own.legal, enemy.safe & enemy.legal);
        // Only single points are taken off the board.
        live - grid.beside(live) - linked
    }

    #[inline(always)]
    fn remove(&mut self, cells: W) {
        for side in [&mut self.own, &mut self.enemy] {
            side.bury(cells, W::none());
            (side.legal, side.safe) = (side.legal - cells, side.safe - cells);
        }
    }

    #[inline(always)]
    fn piece(&self, grid: &Grid<W>, cell: W, most: u32) -> (W, Piece) {
        let grow = |piece: W| {
            let blocks = self.own.blocks().iter().chain(self.enemy.blocks());
            let near = piece | (grid.beside(piece) & self.cells());
            blocks.fold(near, |grown, &block| grown | block.where_off((block & piece).is_none()))
        };
        Piece::grown(cell, grow, |piece| Piece::by_size(piece, most))
    }

    /// Plays the last points out.
    fn judge(&self, grid: &Grid<W>, (): &mut (), case: Case, bench: &mut impl Bench) -> Step<Verdict> {
        let Some(position) = case.tally.and_then(|tally| self.endgame(grid, tally)) else { return Ok(Verdict::OPEN) };
        let (mut endgame, mut cells, mut count) =
            (Endgame::new(&position, case.instructions, bench), [0; endgame::POINTS], 0);
        self.cells().each(|cell| (cells[count], count) = (cell as u32, count + 1));
        let (wins, searched) = (endgame.solve(&position, self.mover(), &cells[..count]), endgame.searched);
        // The result is kept by now, so a stop loses nothing.
        bench.count(searched.saturating_sub(1))?;
        Ok(wins.map_or(Verdict::OPEN, |wins| Verdict::Proved(Ruling { wins, reason: Reason::Endgame })))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::grid::Shape;
    use crate::rules::lanes::{One, Word};

    #[test]
    fn no_key_stands_for_two_small_sets_of_blocks() {
        let grid = Grid::<One<Word>>::new(Shape::dense(2, 4)).unwrap();
        crate::rules::tests::audit::audit(|| {
            for blocks in (0..256).flat_map(|a| (0..=a).map(move |b| [a, b].map(One::of))) {
                let mut own = Side { legal: One::of(255), ..Side::default() };
                blocks.into_iter().for_each(|block| own.keep(block, block.any()));
                Position { own, ..Position::default() }.key(&grid, None, 0);
            }
        });
    }
}
