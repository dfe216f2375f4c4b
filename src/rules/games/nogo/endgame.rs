//! NoGo with a few points left, played out in 16-bit words. All the moves of a position are made at once, one to a lane.
//!
//! A position is what it is in [`part`](super::part), with its points numbered in reading order. A point that depends on no
//! other leaves the board as a free move or a star. The in-place search hands its small boards to this one.

use std::ops::ControlFlow;

use super::weights::{ENDGAME, ENDGAME_FAVOURS};
use crate::platform::deeper;
use crate::rules::kernel::{Bench, Favour, Features, Tally};
use crate::rules::key::hash;
use crate::rules::lanes::{Instructions, Lanes, One, Short, Shorts, Sixteen, Task, Word};
use crate::value::Player;

pub(super) const POINTS: usize = 14;

/// The most blocks of one player. Most positions have few, and take shorter code.
const BLOCKS: usize = 8;
const FEW: usize = 4;

/// Depths that differ by this share their favours.
const DEPTHS: usize = 8;

/// A position is these words. First come her legal points and his, and her safe points and his.
const LEGAL: usize = 0;
const SAFE: usize = 2;
/// The points that have a neighbour to the west, north and south. The nth of `SOUTH` lies above the nth of `NORTH`.
const WEST: usize = 4;
const NORTH: usize = 5;
const SOUTH: usize = 6;
/// 1 if there is a star besides.
const STARS: usize = 7;
/// The liberties of her blocks and of his by turns, or 0.
const LIBERTIES: usize = 8;
/// Her free moves, or his if it is negative.
const SPARE: usize = LIBERTIES + 2 * BLOCKS;
const WORDS: usize = SPARE + 1;

/// For each lane: its point, whether it takes the star or else a free move, and its number from 1, so that no rank is 0.
const DIAGONAL: Sixteen = Sixteen([1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 0, 0]);
const ELSEWHERE: Sixteen = Sixteen([0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0]);
const NUMBERS: Sixteen = Sixteen([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 0]);

/// A position in each lane.
pub(super) struct Positions([Sixteen; WORDS]);

impl Positions {
    const EMPTY: Self = Self([Sixteen([0; 16]); WORDS]);

    /// One position, so far without players. The `sides` are the points with a neighbour to the west, north and south.
    pub fn new(sides: [u16; 3], tally: Tally) -> Self {
        let mut new = Self::EMPTY;
        let words = [(STARS, tally.has_star.into()), (SPARE, tally.spare as u16)];
        (WEST..).zip(sides).chain(words).for_each(|(word, value)| new.0[word].0[0] = value);
        new
    }

    /// Her share of it is the 0th. `None` if the blocks are too many.
    pub fn set_player(
        &mut self,
        player: usize,
        legal: u16,
        safe: u16,
        blocks: impl Iterator<Item = u16>,
    ) -> Option<()> {
        let mut side = Side { legal: Short(legal), safe: Short(safe), blocks: [Short(0); BLOCKS] };
        for (at, block) in blocks.enumerate() {
            *side.blocks.get_mut(at)? = Short(block);
        }
        side.sort();
        side.store(self, 0, player);
        Some(())
    }

    #[inline(always)]
    fn word(&self, word: usize, lane: usize) -> u16 {
        self.0[word].0[lane % 16]
    }

    #[inline(always)]
    fn points(&self, lane: usize) -> u16 {
        self.word(LEGAL, lane) | self.word(LEGAL + 1, lane)
    }

    /// Whether its result is worth a place in the table.
    #[inline(always)]
    fn is_dear(&self, lane: usize) -> bool {
        self.points(lane).count_ones() >= 10
    }

    /// The points are numbered afresh, so that the same game has the same key wherever it lies. Free moves are left out.
    #[inline(always)]
    fn key<S: Shorts, const N: usize>(&self, lane: usize) -> u128 {
        let mut words = [0; N];
        for (at, packed) in words.iter_mut().enumerate() {
            for word in 4 * at..4 * at + 4 {
                *packed |= if word == STARS { 0 } else { u64::from(self.word(word, lane)) << (16 * (word % 4)) };
            }
        }
        let mut words = S::squeezed(words, self.points(lane));
        words[0] |= u64::from(self.word(STARS, lane)) << 63;
        hash::<One<Word>, 0>([], 0, &words, SEED)
    }

    /// Whether the options have few blocks.
    #[inline(always)]
    fn has_few(&self, lane: usize) -> bool {
        let more = (LIBERTIES + 2 * FEW..SPARE).fold(0, |more, word| more | self.word(word, lane));
        more | self.word(LIBERTIES + 2 * (FEW - 1), lane) == 0
    }
}

/// Sets these keys apart from all others. A change in [`Positions::key`] takes a new one.
const SEED: u64 = u64::from_be_bytes(*b"nogo end");

/// One player's share of a position.
#[derive(Clone, Copy)]
struct Side<S, const N: usize> {
    legal: S,
    safe: S,
    blocks: [S; N],
}

impl<S: Shorts, const N: usize> Side<S, N> {
    #[inline(always)]
    fn of(positions: &Positions, lane: usize, player: usize) -> Self {
        let mut blocks = [S::splat(0); N];
        for (at, block) in blocks.iter_mut().enumerate() {
            *block = S::splat(positions.word(LIBERTIES + 2 * at + player, lane));
        }
        let (legal, safe) = (positions.word(LEGAL + player, lane), positions.word(SAFE + player, lane));
        Self { legal: S::splat(legal), safe: S::splat(safe), blocks }
    }

    #[inline(always)]
    fn store(&self, positions: &mut Positions, at: usize, player: usize) {
        self.legal.store(&mut positions.0[LEGAL + player], at);
        self.safe.store(&mut positions.0[SAFE + player], at);
        for (place, block) in self.blocks.iter().enumerate() {
            block.store(&mut positions.0[LIBERTIES + 2 * place + player], at);
        }
    }

    /// The liberties of all blocks.
    #[inline(always)]
    fn near(&self) -> S {
        let mut near = S::splat(0);
        for block in self.blocks {
            near = near | block;
        }
        near
    }

    /// Drops the blocks that have one of these liberties for ever.
    #[inline(always)]
    fn bury(&mut self, lasting: S) {
        for block in &mut self.blocks {
            let mortal = *block & (*block & lasting).is_zero();
            (self.safe, *block) = (self.safe | (*block ^ mortal), mortal);
        }
    }

    /// Two blocks with the same liberties act as one.
    #[inline(always)]
    fn sort(&mut self) {
        for end in 1..N {
            for at in (0..end).rev() {
                let [high, low] = self.blocks[at].ordered(self.blocks[at + 1]);
                (self.blocks[at], self.blocks[at + 1]) = (high, low.minus(low.is_equal(high)));
            }
        }
    }

    /// She fills each class of her `eyes` from the leaves of a spanning tree inwards, and all of it if it has a safe one.
    #[inline(always)]
    fn sure_moves(&self, eyes: S) -> S {
        let (mut linked, mut left) = (eyes & self.safe, S::splat(0));
        for block in self.blocks {
            let own = block & eyes;
            (left, linked) = (left + (own & linked).is_zero().minus(own.is_zero()), linked | own);
        }
        linked.ones() + left
    }

    #[inline(always)]
    fn features(&self, enemy: &Self, [one, two]: [S; 2], out: &mut impl Features<S>) {
        let (mut weak, mut blocks) = (S::splat(0), S::splat(0));
        for block in self.blocks {
            (weak, blocks) = (weak | (block & block.ones().is_equal(S::splat(2))), blocks + block.is_zero());
        }
        let (shared, only) = (self.legal & enemy.legal, self.legal.minus(enemy.legal));
        let (touched, his) = (self.near() | self.safe, enemy.near() | enemy.safe);
        let (apart, nooks) = (shared.minus(his), one.minus(two));
        out.add(blocks);
        out.add(only.ones());
        out.add((only & one).ones());
        out.add((only & his).ones());
        out.add((only & self.safe).ones());
        out.add((only & weak).ones());
        out.add((shared & self.safe).ones());
        out.add((shared & weak).ones());
        out.add((apart & touched).ones());
        out.add((apart & nooks).ones());
        out.add((apart & nooks & weak).ones());
    }
}

/// The position after each of some moves of hers.
struct After<S, const N: usize> {
    own: Side<S, N>,
    enemy: Side<S, N>,
    /// A mask of the lanes where she has a block too many.
    is_crowded: S,
    sides: [S; 3],
    star: S,
    spare: S,
    /// The liberties of the block that the move has made.
    joined: S,
}

impl<S: Shorts, const N: usize> After<S, N> {
    /// The points with at least one, two and three neighbours.
    #[inline(always)]
    fn touched(&self) -> [S; 3] {
        let [west, north, south] = self.sides;
        let (row, column, both_row, both_column) =
            (west | west.down(1), north | south, west & west.down(1), north & south);
        [row | column, both_row | both_column | (row & column), (both_row & column) | (both_column & row)]
    }

    #[inline(always)]
    fn features(&self, out: &mut impl Features<S>) {
        let ([one, two, three], shared) = (self.touched(), self.own.legal & self.enemy.legal);
        self.own.features(&self.enemy, [one, two], out);
        self.enemy.features(&self.own, [one, two], out);
        out.add(shared.ones());
        out.add((shared & one).ones());
        out.add((shared & two).ones());
        out.add((shared & three).ones());
        out.add(self.joined.ones());
        out.add(self.star);
        out.add(self.spare);
    }
}

struct Rating<'w, S>(S, &'w [i16]);

impl<S: Shorts> Features<S> for Rating<'_, S> {
    #[inline(always)]
    fn add(&mut self, feature: S) {
        *self = Self(self.0 + feature.times(16 * self.1[0]), &self.1[1..]);
    }
}

/// The neighbours that each point had when the endgame began.
struct Board {
    above: Sixteen,
    below: Sixteen,
}

impl Board {
    fn of(positions: &Positions) -> Self {
        let (mut above, mut below) = (Sixteen::default(), Sixteen::default());
        let (mut lower, mut upper) = (positions.word(NORTH, 0), positions.word(SOUTH, 0));
        while lower != 0 {
            let [low, up] = [lower, upper].map(|points| points.trailing_zeros() as usize % 16);
            (above.0[low], below.0[up]) = (1 << up, 1 << low);
            (lower, upper) = (lower & (lower - 1), upper & (upper - 1));
        }
        Self { above, below }
    }

    /// Makes the moves from lane `at` on, whether they are legal or not.
    #[inline(always)]
    fn after<S: Shorts, const N: usize>(&self, positions: &Positions, lane: usize, at: usize) -> After<S, N> {
        let (mut own, mut enemy) = (Side::<S, N>::of(positions, lane, 0), Side::<S, N>::of(positions, lane, 1));
        let (point, above, below) = (S::load(&DIAGONAL, at), S::load(&self.above, at), S::load(&self.below, at));
        let (points, west) = ((own.legal | enemy.legal).minus(point), S::splat(positions.word(WEST, lane)));

        // The stone joins her blocks, and takes a liberty from his.
        let (mut joined, mut ataris) = (above | below | (point & west).down(1) | ((point + point) & west), S::splat(0));
        for block in &mut own.blocks {
            let apart = *block & (*block & point).is_zero();
            (joined, *block) = (joined | (*block ^ apart), apart);
        }
        for block in &mut enemy.blocks {
            let liberties = block.minus(point);
            let last = liberties & liberties.without_first().is_zero();
            (ataris, *block) = (ataris | last, liberties ^ last);
        }
        let mortal = joined & points & (own.safe & point).is_zero();
        let last = mortal & mortal.without_first().is_zero();
        own.safe = own.safe | ((joined & points) ^ mortal);
        let joined = mortal ^ last;
        let mut extra = joined;
        for block in &mut own.blocks {
            [*block, extra] = block.ordered(extra);
        }

        let west = west & points & (points + points);
        let north = S::splat(positions.word(NORTH, lane)).minus(below | point);
        let south = S::splat(positions.word(SOUTH, lane)).minus(above | point);
        let open = west | west.down(1) | north | south;
        own.legal = (own.legal & points & (open | own.safe | own.near())).minus(ataris);
        enemy.legal = (enemy.legal & points & (open | enemy.safe | enemy.near())).minus(last);

        // Dead points leave the board.
        let live = own.legal | enemy.legal;
        let (dead, mut above_dead, mut below_dead) = (points ^ live, S::splat(0), S::splat(0));
        if S::LEN > 1 || dead.any() {
            for point in 0..POINTS {
                let is_live = (dead & S::splat(1 << point)).is_zero();
                above_dead = above_dead | S::splat(self.above.0[point]).minus(is_live);
                below_dead = below_dead | S::splat(self.below.0[point]).minus(is_live);
            }
        }
        let beside_dead = above_dead | below_dead | (dead & west).down(1) | ((dead + dead) & west);
        let sides = [west & live & (live + live), (north & live).minus(below_dead), (south & live).minus(above_dead)];
        (own.safe, enemy.safe) = (own.safe | beside_dead, enemy.safe | beside_dead);
        own.bury(dead);
        enemy.bury(dead);

        // A safe point that only she can take is a liberty for ever too, or else a stone that has one.
        own.bury((own.safe & own.legal).minus(enemy.legal));
        enemy.bury((enemy.safe & enemy.legal).minus(own.legal));

        // The points that depend on no other leave the board.
        let linked = sides[0] | sides[0].down(1) | sides[1] | sides[2] | own.near() | enemy.near();
        let (hers, his) = (own.legal.minus(linked), enemy.legal.minus(linked));
        let (star, elsewhere) = (S::splat(positions.word(STARS, lane)), S::load(&ELSEWHERE, at));
        let spare = S::splat(positions.word(SPARE, lane)) - elsewhere.minus(star) + hers.ones() - his.ones();
        let star = (star.minus(elsewhere) ^ (hers & his).ones()) & S::splat(1);
        (own.legal, enemy.legal) = (own.legal ^ hers, enemy.legal ^ his);
        (own.safe, enemy.safe) = (own.safe & own.legal, enemy.safe & enemy.legal);
        After { own, enemy, is_crowded: extra.is_zero() ^ S::splat(!0), sides, star, spare, joined }
    }

    /// Puts the options into `out`, and ranks those that are worth a search. Breaks off with the result if counting
    /// tells, or with none if the blocks are too many.
    #[inline(always)]
    fn survey<S: Shorts, const N: usize>(
        &self,
        positions: &Positions,
        lane: usize,
        out: &mut Positions,
        ranks: &mut Sixteen,
        favours: [&Sixteen; 2],
    ) -> ControlFlow<Option<bool>> {
        // Taking the star leaves her more than a free move would.
        let (star, spare) = (positions.word(STARS, lane), positions.word(SPARE, lane) as i16);
        let (legal, has_other) = (S::splat(positions.word(LEGAL, lane)), S::splat(u16::from(spare > 0) | star));
        let mut is_crowded = false;
        for at in (0..=POINTS).step_by(S::LEN) {
            let is_illegal = ((S::load(&DIAGONAL, at) & legal) | (S::load(&ELSEWHERE, at) & has_other)).is_zero();
            if S::LEN == 1 && is_illegal.any() {
                continue;
            }
            let mut after = self.after::<S, N>(positions, lane, at);
            let After { own, enemy, star, spare, .. } = after;

            // An illegal point stays illegal, so a player has no more moves to come than legal points.
            let eyes = own.legal.minus(enemy.legal | enemy.near() | after.touched()[0]);
            let is_open = (enemy.legal.ones() + star).is_above(own.sure_moves(eyes) + spare);
            if S::splat(!0).minus(is_open | is_illegal | after.is_crowded).any() {
                return ControlFlow::Break(Some(true));
            }
            is_crowded |= after.is_crowded.minus(is_illegal).any();
            let is_lost = star.is_above(own.legal.ones() + spare);

            // A rank is a rating, of which a unit is four of the search's above, and then the number of the lane.
            let favour = (S::load(favours[0], at) + S::load(favours[1], at)).down(Favour::BITS - 2).minus(S::splat(15));
            let mut rating = Rating(S::load(&NUMBERS, at) + S::splat(1 << 15) + favour, &ENDGAME);
            after.features(&mut rating);
            rating.0.minus(is_illegal | is_lost).store(ranks, at);
            after.own.sort();
            after.enemy.sort();
            after.enemy.store(out, at, 0);
            after.own.store(out, at, 1);
            for (word, side) in after.sides.into_iter().enumerate() {
                side.store(&mut out.0[WEST + word], at);
            }
            star.store(&mut out.0[STARS], at);
            (S::splat(0) - spare).store(&mut out.0[SPARE], at);
        }
        if is_crowded { ControlFlow::Break(None) } else { ControlFlow::Continue(()) }
    }
}

pub(super) struct Endgame<'m, M> {
    board: Board,
    instructions: Instructions,
    bench: &'m mut M,
    /// The positions whose moves have been made.
    pub searched: u64,
    depth: usize,
    /// The favour of each point: for the first player and the second, and at each depth.
    lasting: [Sixteen; 2],
    passing: [Sixteen; DEPTHS],
}

impl<'m, M: Bench> Endgame<'m, M> {
    pub fn new(position: &Positions, instructions: Instructions, bench: &'m mut M) -> Self {
        let (lasting, passing) = Default::default();
        Self { board: Board::of(position), instructions, bench, searched: 0, depth: 0, lasting, passing }
    }

    /// Whether the `mover` wins by starting; `None` if that comes to too many blocks. The points have these `codes`.
    pub fn solve(&mut self, position: &Positions, mover: Player, codes: &[u32]) -> Option<bool> {
        let players = [mover, mover.opponent()];
        for (favours, player) in self.lasting.iter_mut().zip(players) {
            favours.0.iter_mut().zip(codes).for_each(|(favour, &code)| *favour = *self.bench.favour(player, code));
        }
        let wins = self.wins(position, 0, position.key::<Short, { SPARE / 4 }>(0));
        for (favours, player) in self.lasting.iter().zip(players) {
            favours.0.iter().zip(codes).for_each(|(&favour, &code)| *self.bench.favour(player, code) = favour);
        }
        wins
    }

    #[inline(always)]
    fn wins(&mut self, positions: &Positions, lane: usize, key: u128) -> Option<bool> {
        let (is_dear, spare) = (positions.is_dear(lane), positions.word(SPARE, lane) as i16);
        if let known @ Some(_) = self.bench.recall(key, is_dear, spare) {
            return known;
        }
        let before = self.searched;
        let wins = deeper(|| self.instructions.run(Node(self, positions, lane)))?;
        self.bench.keep(key, is_dear, spare, wins, self.searched - before);
        Some(wins)
    }
}

/// Updates the `means` of the `legal` points, when the move in a lane has won.
#[inline(always)]
fn note_win<S: Shorts>(means: &mut Sixteen, favour: Favour, legal: u16, lane: usize) {
    for at in (0..POINTS).step_by(S::LEN) {
        let (point, mean) = (S::load(&DIAGONAL, at), S::load(means, at));
        let loss = mean.down(favour.memory).minus((point & S::splat(legal)).is_zero());
        let gain = S::splat(favour.gain()).minus((point & S::splat(DIAGONAL.0[lane % 16])).is_zero());
        (mean - loss + gain).store(means, at);
    }
}

struct Node<'n, 'm, M>(&'n mut Endgame<'m, M>, &'n Positions, usize);

impl<M: Bench> Task for Node<'_, '_, M> {
    type Output = Option<bool>;

    #[inline(always)]
    fn run<V: Lanes>(self) -> Option<bool> {
        let Self(endgame, positions, lane) = self;
        let (mut options, mut ranks, has_few) = (Positions::EMPTY, Sixteen::default(), positions.has_few(lane));
        endgame.searched += 1;
        let depth = endgame.depth;
        let favours = [&endgame.lasting[depth % 2], &endgame.passing[depth % DEPTHS]];
        let known = match has_few {
            true => endgame.board.survey::<V::Shorts, FEW>(positions, lane, &mut options, &mut ranks, favours),
            false => endgame.board.survey::<V::Shorts, BLOCKS>(positions, lane, &mut options, &mut ranks, favours),
        };
        if let ControlFlow::Break(known) = known {
            return known;
        }
        let legal = positions.word(LEGAL, lane);
        // The first option often wins. If it does not, most will be needed, so their results are fetched together.
        let (mut batch, mut last) = ([(0, 0); POINTS + 1], 0_u16);
        for most in [1, POINTS + 1] {
            let mut count = 0;
            while count < most {
                let below = last.wrapping_sub(1);
                let rank =
                    below.wrapping_sub(ranks.0.iter().fold(u16::MAX, |gap, &it| gap.min(below.wrapping_sub(it))));
                if rank == 0 {
                    break;
                }
                let lane = usize::from(rank % 16) - 1;
                let key = match has_few {
                    true => options.key::<V::Shorts, { (LIBERTIES + 2 * FEW) / 4 }>(lane),
                    false => options.key::<V::Shorts, { SPARE / 4 }>(lane),
                };
                endgame.bench.expect(key, options.is_dear(lane));
                (batch[count], last, count) = ((key, lane), rank, count + 1);
            }
            for &(key, lane) in &batch[..count] {
                endgame.depth = depth + 1;
                if !endgame.wins(&options, lane, key)? {
                    let [lasting, passing] = ENDGAME_FAVOURS;
                    note_win::<V::Shorts>(&mut endgame.lasting[depth % 2], lasting, legal, lane);
                    note_win::<V::Shorts>(&mut endgame.passing[depth % DEPTHS], passing, legal, lane);
                    return Some(true);
                }
            }
        }
        Some(false)
    }
}

#[cfg(all(test, feature = "fit"))]
#[path = "../../../../tools/fit/endgame.rs"]
mod fit;
