//! Battle Sheep for the search.

use super::Sheep;
use super::herd::{Herd, worth};
use crate::error::Result;
use crate::rules::board::{Board, BoardGame, Cell};
use crate::rules::grid::{Bits, Direction, GridRules, HEXAGONAL, Narrow, Picture, Symmetry};
use crate::rules::mobility::Intake;
use crate::rules::parts::{Candidate, Mode, ONE_MOVE, Parts, Traits};
use crate::rules::ply::{Ply, check_length, for_player};
use crate::rules::rated::{PASS, Stakes};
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

    #[inline(always)]
    fn herd(&self, player: Player) -> Herd<'_, B> {
        let cells = self.stacks_of(player);
        let mut herd = Herd::new(&self.frame, Some(self.pool(&cells) as i32).filter(|&pool| pool > 0));
        for cell in cells.cells() {
            herd.push(cell, self.spare(cell) as i32);
        }
        herd
    }

    /// [`Herd::worth`], without the cost of listing the herd.
    fn worth(&self, player: Player) -> i32 {
        let (empty, stacks) = (self.empty(), self.stacks_of(player));
        let of = |cells: &B, spare| {
            worth(&self.frame, &empty, spare as i32, self.frame.around(cells, &HEXAGONAL).and(&empty))
        };
        match self.pool(&stacks) {
            0 => stacks.cells().map(|cell| of(&B::single(cell), self.spare(cell))).sum(),
            pool => of(&stacks, pool),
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
        Some(pasture.herd(player).mobility(&pasture.empty()))
    }

    /// Counts after each of her moves. If he threatens to win by counting, she must land on a cell that he needs for that, and
    /// leave him no other such reply. Neither depends on how many of her sheep go.
    fn survey<B: Narrow>(pasture: &Pasture<B>, player: Player, out: &mut Intake) -> Option<bool> {
        let (empty, Stakes { needed, conceded, pass }) = (pasture.empty(), out.stakes);
        let (hers, his) = (&mut pasture.herd(player), &mut pasture.herd(player.opponent()));
        let (counts, is_tied) = (out.scales.mode == Mode::Partisan, hers.pool.or(his.pool).is_some());
        // Against a pool, even stacks do best.
        let rate = |herd: &Herd<B>, empty: &B| if is_tied { herd.worth(empty) } else { herd.mobility(empty) };
        let left = hers.most_moves(&empty) - 1;
        let threat = counts.then(|| his.lead_by_starting(&empty, left, conceded)).flatten();
        let (mut target, mut reply) = (None, None);
        let has_winner = hers.any_move(&empty, counts, |step, _, hers, empty| {
            if target.replace(step.to) != Some(step.to) {
                let is_refuted = threat
                    .is_some_and(|cells| !cells.has(step.to) || his.lead_by_starting(empty, left, conceded).is_some());
                reply = (!is_refuted).then(|| [his.most_moves(empty), rate(his, empty)]);
            }
            let Some([threats, rating]) = reply else { return false };
            counts && left - threats >= needed && hers.lead(empty, threats, needed).is_some()
                || out.add(step.to_bytes(), [rating, rate(hers, empty)])
        });
        Some(has_winner || pass.is_some() && out.add(PASS, [rate(his, &empty), rate(hers, &empty)]))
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
        let sure = || pasture.herd(player).sure_moves(&pasture.empty(), his).0;
        Some(match his {
            _ if B::WIDE => -his,
            0 => pasture.moves_alone(player).max(sure()),
            _ => sure() - his,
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
