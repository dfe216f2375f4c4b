//! Battle Sheep for the search.

use super::Sheep;
use crate::error::Result;
use crate::rules::board::{Board, BoardGame, Cell};
use crate::rules::grid::{Bits, Direction, GridRules, HEXAGONAL, Picture, Symmetry};
use crate::rules::parts::{Candidate, Mode, ONE_MOVE, Parts, Traits};
use crate::rules::ply::{Ply, check_length, for_player};
use crate::value::{Exact, Player};

const TALLEST: usize = super::TALLEST as usize;

/// A height above the tallest stands for a *pool*, which only a handicap makes. All of one player's stacks then share as
/// many moves as each passes the tallest by, and every move makes a further such stack.
const LARGEST_POOL: usize = 63 - TALLEST;

/// Lower stacks leave too little choice for a pool to pay.
const LEAST_POOLED: usize = 4;

/// The first of the six planes that hold the stacks' heights in binary.
const HEIGHTS: usize = 2;

type Pasture<B> = Picture<Sheep, B>;

/// A lone sheep can never move, so it is a wall.
pub(super) fn is_wall(cell: Cell) -> bool {
    cell.abs() == 1
}

pub(super) fn planes<B: Bits>(board: &Board) -> [B; 8] {
    std::array::from_fn(|index| match index {
        0 => board.plane(|cell| !is_wall(cell)),
        1 => board.plane(|cell| cell > 1),
        _ => board.plane(|cell| !is_wall(cell) && cell.abs() >> (index - HEIGHTS) & 1 == 1),
    })
}

/// Sorts a list that is sorted but for its last item.
#[inline(always)]
fn sink_last(keys: &mut [u32]) {
    for at in (1..keys.len()).rev() {
        (keys[at - 1], keys[at]) = (keys[at - 1].min(keys[at]), keys[at - 1].max(keys[at]));
    }
}

impl<B: Bits> Pasture<B> {
    fn stacks(&self) -> B {
        self.planes[HEIGHTS..].iter().fold(B::EMPTY, |stacks, plane| stacks.or(plane))
    }

    fn stacks_of(&self, player: Player) -> B {
        if player == Player::Left { self.planes[1].clone() } else { self.stacks().minus(&self.planes[1]) }
    }

    fn empty(&self) -> B {
        self.support().minus(&self.stacks())
    }

    #[inline(always)]
    fn height(&self, cell: usize) -> usize {
        let bit = |at: usize| (self.planes[HEIGHTS + at].word(cell) as usize & 1) << at;
        bit(0) | bit(1) | bit(2) | bit(3) | bit(4) | bit(5)
    }

    /// The moves in the pool of these stacks, which are one player's; or 0.
    fn pool(&self, stacks: &B) -> usize {
        stacks.cells().next().map_or(0, |cell| self.height(cell).saturating_sub(TALLEST))
    }

    /// The sheep that may leave a stack.
    fn spare(&self, cell: usize) -> usize {
        let height = self.height(cell);
        height - if height > TALLEST { TALLEST } else { 1 }
    }

    fn set_pool(&mut self, owner: Player, stacks: &B, pool: usize) {
        stacks.cells().for_each(|cell| self.set(cell, owner, if pool == 0 { 1 } else { TALLEST + pool }));
    }

    #[inline(always)]
    fn set(&mut self, cell: usize, owner: Player, height: usize) {
        let bits = if height == 1 { 0 } else { height << HEIGHTS | usize::from(owner == Player::Left) << 1 | 1 };
        for (index, plane) in self.planes.iter_mut().enumerate() {
            plane.remove(cell);
            plane.insert_word(cell, (bits >> index & 1) as u64);
        }
    }

    /// Where the sheep on `from` can land.
    fn targets(&self, from: usize, empty: &B) -> impl Iterator<Item = usize> {
        HEXAGONAL.into_iter().filter_map(move |direction| self.frame.ray(from, direction, empty).last())
    }

    /// The most moves that `player` can make: each makes one stack more, on an empty cell.
    fn most_moves(&self, player: Player) -> i32 {
        let stacks = self.stacks_of(player);
        let counted = stacks.cells().take(if self.pool(&stacks) > 0 { 1 } else { usize::MAX });
        (counted.map(|cell| self.spare(cell)).sum::<usize>() as i32).min(self.empty().score())
    }

    /// The moves that `player` is sure of when the opponent starts and has at most `threats` moves.
    ///
    /// Her stacks claim disjoint rays. Sheep that leave one at a time fill a ray from its far end.
    /// A move of his spoils one ray at most, and she answers from the same stack. At worst he takes
    /// its longest ray each time.
    fn sure_moves(&self, player: Player, threats: i32) -> i32 {
        let (empty, mut claimed, mut sure) = (self.empty(), B::EMPTY, 0);
        for from in self.stacks_of(player).cells() {
            let height = self.spare(from) + 1;
            // The free rays, shortest first. A key is a ray's length, then its direction.
            let (mut rays, mut keys, mut count) = ([B::EMPTY; 6], [0u32; 6], 0);
            for (index, direction) in HEXAGONAL.into_iter().enumerate() {
                let (mut front, mut length) = (self.frame.shift(B::single(from), direction).and(&empty), 0);
                while !front.is_empty() {
                    (rays[index], length) = (rays[index].or(&front), length + 1);
                    front = self.frame.shift(&front, direction).and(&empty);
                }
                if length > 0 && !rays[index].meets(&claimed) {
                    (keys[count], count) = (length << 3 | index as u32, count + 1);
                    sink_last(&mut keys[..count]);
                }
            }
            // As many rays as sheep always suffice.
            count = count.min(height);
            claimed = keys[..count].iter().fold(claimed, |claimed, key| claimed.or(&rays[*key as usize & 7]));
            for round in 0..height as i32 - 1 {
                count = count.saturating_sub(usize::from(round < threats));
                let Some(longest @ 8..) = keys[..count].last_mut() else { break };
                *longest -= 1 << 3;
                sure += 1;
                sink_last(&mut keys[..count]);
            }
        }
        sure.min(self.most_moves(player))
    }

    /// A stack is worth its spare sheep, as far as it has ways out for them.
    fn worth(&self, player: Player) -> i32 {
        let (empty, stacks) = (self.empty(), self.stacks_of(player));
        let around = |cells: &B| self.frame.around(cells, &HEXAGONAL).and(&empty);
        let likely = |stacks: &B, spare: usize| {
            let (near, spare) = (around(stacks), spare as f32);
            let room = near.count() as f32 + around(&near).minus(&near).count() as f32 / 16.0;
            (ONE_MOVE as f32 / 2.0 * spare * room * room / (room * room + spare * spare)) as i32
        };
        match self.pool(&stacks) {
            0 => stacks.cells().map(|cell| likely(&B::single(cell), self.spare(cell))).sum(),
            pool => likely(&stacks, pool),
        }
    }

    /// The length of one line of play by `player` alone, who halves the most cramped stack each time.
    fn moves_alone(&self, player: Player) -> i32 {
        let (mut pasture, mut made) = (self.with(self.planes.clone()), 0);
        loop {
            let empty = pasture.empty();
            let room = |cell| pasture.frame.around(&B::single(cell), &HEXAGONAL).and(&empty).count();
            let from = pasture.stacks_of(player).cells().filter(|&cell| room(cell) > 0).min_by_key(|&cell| room(cell));
            let Some((from, to)) =
                from.and_then(|from| Some((from, pasture.targets(from, &empty).max_by_key(|&to| room(to))?)))
            else {
                return made;
            };
            let (height, stays, goes) = (pasture.height(from), room(from) as usize - 1, room(to) as usize);
            let extra = (height * goes / (stays + goes).max(1)).clamp(1, height - 1);
            <Sheep as GridRules>::play(&mut pasture, player, Ply { from, to, extra });
            made += 1;
        }
    }
}

impl GridRules for Sheep {
    const ENCODING: &str = Self::NAME;
    const SYMMETRY: Symmetry = Symmetry::Hexagonal;
    const STEPS: &[Direction] = &HEXAGONAL;
    const TRAITS: Traits = Traits { trusts_hints: true, tempo: Some(-7 * ONE_MOVE / 8), ..Traits::PLAIN };
    /// The cells that are not walls, Left's stacks, and the heights.
    type Planes<B: Bits> = [B; 8];

    fn swap_colours<B: Bits>(planes: &mut [B; 8], _: &mut u64) {
        planes[1] = planes[HEIGHTS..].iter().fold(B::EMPTY, |stacks, plane| stacks.or(plane)).minus(&planes[1]);
    }

    fn moves<B: Bits>(pasture: &Pasture<B>, player: Player, out: &mut Vec<Candidate>) -> Result<()> {
        let (stacks, empty) = (pasture.stacks_of(player), pasture.empty());
        for (fewest, most) in [(1, 1), (2, if pasture.pool(&stacks) > 0 { 0 } else { usize::MAX })] {
            for from in stacks.cells() {
                let counts = fewest..pasture.height(from).min(most.saturating_add(1));
                for to in pasture.targets(from, &empty).take_while(|_| !counts.is_empty()) {
                    counts.clone().for_each(|extra| out.push(Ply { from, to, extra }.candidate()));
                }
                check_length(out)?;
            }
        }
        Ok(())
    }

    /// Spreading one's own sheep counts for more than hemming in the opponent's, unless they are pooled.
    fn rating<B: Bits>(pasture: &Pasture<B>, mover: Player) -> i32 {
        let is_pooled = pasture.pool(&pasture.stacks_of(mover)) > 0;
        pasture.worth(mover) - pasture.worth(mover.opponent()) / if is_pooled { 1 } else { 2 }
    }

    #[inline(always)]
    fn play<B: Bits>(pasture: &mut Pasture<B>, player: Player, step: Ply) {
        match pasture.height(step.from) {
            height if height > TALLEST => {
                pasture.set_pool(player, &pasture.stacks_of(player).or(&B::single(step.to)), height - TALLEST - 1);
            }
            height => {
                pasture.set(step.from, player, height - step.extra);
                pasture.set(step.to, player, step.extra);
            }
        }
    }

    /// No cell ever becomes empty, so a stack without an empty neighbour is a wall.
    fn live<B: Bits>(pasture: &Pasture<B>) -> Option<B> {
        let empty = pasture.empty();
        Some(empty.or(&pasture.frame.around(&empty, &HEXAGONAL)))
    }

    #[inline(always)]
    fn is_tied<B: Bits>(pasture: &Pasture<B>) -> bool {
        // A height above the tallest has its two highest bits set.
        let tall = pasture.planes[HEIGHTS + 5].and(&pasture.planes[HEIGHTS + 4]);
        tall.cells().any(|cell| pasture.height(cell) > TALLEST)
    }

    #[inline(always)]
    fn count_moves<B: Bits>(pasture: &Pasture<B>, player: Player) -> Option<i32> {
        // Against a pool, even stacks do best.
        if Self::is_tied(pasture) {
            return Some(pasture.worth(player));
        }
        let (empty, mut count) = (pasture.empty(), 0);
        for cell in pasture.stacks_of(player).cells() {
            count +=
                pasture.spare(cell) as i32 * pasture.frame.around(&B::single(cell), &HEXAGONAL).and(&empty).score();
        }
        Some(count)
    }

    /// The regions that share a pool stay together.
    fn add<B: Bits>(pasture: Pasture<B>, out: &mut Parts) -> Result<()> {
        let mut pasture = pasture.within(&Self::live(&pasture).unwrap_or_default());
        if let Some(pooled) = Player::BOTH.map(|it| pasture.stacks_of(it)).iter().find(|it| pasture.pool(it) > 0) {
            let shared = pasture.frame.flood(pooled, pasture.support(), &HEXAGONAL);
            Self::add_region(pasture.within(&shared), out)?;
            pasture = pasture.within(&pasture.support().minus(&shared));
        }
        pasture.add_regions(out)
    }

    fn add_region<B: Bits>(mut pasture: Pasture<B>, out: &mut Parts) -> Result<()> {
        let most = (pasture.most_moves(Player::Left) + pasture.most_moves(Player::Right)).min(pasture.empty().score());
        if most == 0 {
            return Ok(());
        }
        let owner = Player::BOTH.into_iter().find(|player| pasture.stacks_of(player.opponent()).is_empty());
        if out.mode().is_impartial() {
            pasture.planes[1] = B::EMPTY;
        } else if out.mode() == Mode::Partisan
            && let Some(owner) = owner.filter(|&owner| !B::WIDE && pasture.moves_alone(owner) == most)
        {
            return out.add(Exact::integer(for_player(owner, most)));
        }
        pasture.push(most as u32, out);
        Ok(())
    }

    fn lower_bound<B: Bits>(pasture: &Pasture<B>, player: Player) -> Option<i32> {
        let his = pasture.most_moves(player.opponent());
        Some(match his {
            _ if B::WIDE => -his,
            0 => pasture.moves_alone(player).max(pasture.sure_moves(player, 0)),
            _ => pasture.sure_moves(player, his) - his,
        })
    }

    /// Pools his sheep. He keeps every move that he had (the one-hand-tied principle, seen from her side), but has far
    /// fewer options, as he no longer says how many sheep go.
    fn handicap<B: Bits>(pasture: &Pasture<B>, player: Player, out: &mut Parts) -> Result<bool> {
        let (mut pooled, his) = (pasture.with(pasture.planes.clone()), pasture.stacks_of(player.opponent()));
        let pool = pasture.most_moves(player.opponent()) as usize;
        let pays = pasture.stacks().cells().all(|cell| pasture.height(cell) <= TALLEST)
            && his.cells().any(|cell| pasture.height(cell) >= LEAST_POOLED)
            && pool <= LARGEST_POOL;
        if pays {
            pooled.set_pool(player.opponent(), &his, pool);
            Self::add(pooled, out)?;
        }
        Ok(pays)
    }

    fn estimate<B: Bits>(pasture: &Pasture<B>) -> i32 {
        pasture.worth(Player::Left) - pasture.worth(Player::Right)
    }
}
