//! NoGo parts, as empty points and sets of liberties. Stones as such do not matter.
//!
//! The planes are the points; for each player, where she may play, and where she is *safe*; then
//! the liberties of each of Left's blocks, whose number is the tag, and of each of Right's.
//!
//! An illegal point stays illegal. So a block with one liberty says no more than that the opponent
//! may not play there, and a point that is illegal for both is a liberty for ever. Neither is kept.
//! A stone is safe where it would touch such a point, or join a block that has one.

use std::ops::Range;

use smallvec::SmallVec;

use super::{Block, NoGo, blocks};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::MAX_NOGO_BLOCK_CELLS;
use crate::rules::board::{Board, EMPTY};
use crate::rules::grid::{self, Bits, GridRules, Picture, ROOK, by_width, weighted};
use crate::rules::parts::{Candidate, Parts, Traits};
use crate::rules::ply::Ply;
use crate::value::Player;

pub(super) const LEGAL: usize = 1;
pub(super) const SAFE: usize = 3;
pub(super) const BLOCKS: usize = 5;

pub(super) type Part<B> = Picture<NoGo, B>;

pub(super) fn add_board(board: &Board, out: &mut Parts) -> Result<()> {
    let blocks: Vec<Block> = blocks(board).collect();
    if blocks.len().saturating_mul(board.cells.len()) > MAX_NOGO_BLOCK_CELLS {
        let message = format!("in one NoGo region, blocks times cells may be at most {MAX_NOGO_BLOCK_CELLS}");
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    out.set_rules(grid::rules::<NoGo>());
    by_width!(board.cells.len(), B => {
        let points: B = board.plane(|cell| cell == EMPTY);
        let fixed = std::iter::repeat_n(points, SAFE).chain([B::EMPTY; 2]);
        let liberties = blocks.iter().map(|block| B::of(block.liberties.iter().copied()));
        let mut part = Part::<B>::new(board.shape(), fixed.chain(liberties).collect());
        part.tag = blocks.iter().filter(|block| block.owner == Player::Left).count() as u64;
        part.restrict();
        NoGo::add(part, out)
    })
}

impl<B: Bits> Part<B> {
    #[inline]
    fn legal(&self, player: Player) -> &B {
        &self.planes[LEGAL + player.index()]
    }

    #[inline]
    fn places(&self, owner: Player) -> Range<usize> {
        let middle = BLOCKS + self.tag as usize;
        if owner == Player::Left { BLOCKS..middle } else { middle..self.planes.len() }
    }

    #[inline]
    pub(super) fn blocks(&self, owner: Player) -> &[B] {
        &self.planes[self.places(owner)]
    }

    /// Drops the blocks that `keep` refuses.
    #[inline]
    fn retain_blocks(&mut self, mut keep: impl FnMut(Player, &mut B) -> bool) {
        let (middle, mut kept) = (BLOCKS + self.tag as usize, BLOCKS);
        let planes = &mut self.planes[..];
        for index in BLOCKS..planes.len() {
            if keep(if index < middle { Player::Left } else { Player::Right }, &mut planes[index]) {
                planes.swap(kept, index);
                kept += 1;
            } else {
                self.tag -= u64::from(index < middle);
            }
        }
        self.planes.truncate(kept);
    }

    /// Takes captures and suicides out of the legal points.
    #[inline]
    fn restrict(&mut self) {
        let open = self.frame.around(self.support(), &ROOK);
        let mut breathes = [0, 1].map(|player| open.or(&self.planes[SAFE + player]));
        let mut captures = [B::EMPTY, B::EMPTY];
        self.retain_blocks(|owner, liberties| {
            let several = liberties.first() != liberties.last();
            let marked = if several { &mut breathes[owner.index()] } else { &mut captures[owner.opponent().index()] };
            *marked = marked.or(liberties);
            several
        });
        for player in 0..2 {
            self.planes[LEGAL + player] = self.planes[LEGAL + player].and(&breathes[player]).minus(&captures[player]);
        }
    }

    /// Turns what the dead points say into safe ones, and returns the live points.
    #[inline]
    fn bury(&mut self) -> B {
        let live = self.legal(Player::Left).or(self.legal(Player::Right));
        let dead = self.support().minus(&live);
        let mut safe = [0, 1].map(|player| self.planes[SAFE + player].or(&self.frame.around(&dead, &ROOK)));
        if !dead.is_empty() {
            self.retain_blocks(|owner, liberties| {
                let immortal = liberties.meets(&dead);
                if immortal {
                    safe[owner.index()] = safe[owner.index()].or(liberties);
                }
                !immortal
            });
        }
        for player in Player::BOTH {
            self.planes[SAFE + player.index()] = safe[player.index()].and(self.legal(player));
        }
        live
    }

    /// The points of `within` that are connected to its first, as neighbours or through `blocks`.
    #[inline]
    fn first_class(&self, within: &B, blocks: &[B]) -> B {
        let mut class = B::single(within.first());
        loop {
            class = self.frame.flood(&class, within, &ROOK);
            if class == *within {
                return class;
            }
            let join = |class: B, block: &B| if block.meets(&class) { class.or(&block.and(within)) } else { class };
            let joined = blocks.iter().fold(class.clone(), join);
            if joined == class {
                return class;
            }
            class = joined;
        }
    }

    /// Into how many classes `owner`'s blocks connect `points`, of those that are not safe for her
    /// and lie in `inside`. She must leave a point of each empty.
    fn needy_classes(&self, owner: Player, points: &B, inside: &B) -> i32 {
        let (mut rest, mut needy) = (points.clone(), 0);
        while !rest.is_empty() {
            let class = self.first_class(&rest, self.blocks(owner));
            needy += i32::from(!class.meets(&self.planes[SAFE + owner.index()]) && class.minus(inside).is_empty());
            rest = rest.minus(&class);
        }
        needy
    }
}

impl GridRules for NoGo {
    const ENCODING: &str = "nogo";
    const TAGGED: bool = true;
    const TRAITS: Traits = Traits { was_misjudged: true, ..Traits::PLAIN };
    type Planes<B: Bits> = SmallVec<[B; 15]>;

    #[inline]
    fn swap_colours<B: Bits>(planes: &mut Self::Planes<B>, lefts: &mut u64) {
        planes.swap(LEGAL, LEGAL + 1);
        planes.swap(SAFE, SAFE + 1);
        planes[BLOCKS..].rotate_left(*lefts as usize);
        *lefts = (planes.len() - BLOCKS) as u64 - *lefts;
    }

    #[inline]
    fn sort<B: Bits>(planes: &mut Self::Planes<B>, lefts: u64) {
        let (lefts, rights) = planes[BLOCKS..].split_at_mut(lefts as usize);
        lefts.sort_unstable();
        rights.sort_unstable();
    }

    #[inline]
    fn moves<B: Bits>(part: &Part<B>, player: Player, out: &mut Vec<Candidate>) -> Result<()> {
        out.extend(part.legal(player).cells().map(|point| Ply::at(point).candidate()));
        Ok(())
    }

    #[inline]
    fn play<B: Bits>(part: &mut Part<B>, player: Player, Ply { to: point, .. }: Ply) {
        let safe = SAFE + player.index();
        let is_safe = part.planes[safe].has(point);
        part.planes[..BLOCKS].iter_mut().for_each(|plane| plane.remove(point));
        let mut joined = part.frame.around(&B::single(point), &ROOK).and(part.support());
        part.retain_blocks(|owner, liberties| {
            let joins = owner == player && liberties.has(point);
            liberties.remove(point);
            if joins {
                joined = joined.or(liberties);
            }
            !joins
        });
        if is_safe {
            part.planes[safe] = part.planes[safe].or(&joined);
        } else {
            part.planes.insert(part.places(player).end, joined);
            part.tag += u64::from(player == Player::Left);
        }
        part.restrict();
    }

    fn add<B: Bits>(mut part: Part<B>, out: &mut Parts) -> Result<()> {
        let mut rest = part.bury();

        // Two blocks of one colour with the same liberties act as one.
        Self::sort(&mut part.planes, part.tag);
        let mut previous = (Player::Left, B::EMPTY);
        part.retain_blocks(|owner, liberties| std::mem::replace(&mut previous, (owner, liberties.clone())) != previous);

        while !rest.is_empty() {
            let class = part.first_class(&rest, &part.planes[BLOCKS..]);
            if class == *part.support() {
                return Self::add_region(part, out);
            }
            let mut region = part.within(&class);
            region.retain_blocks(|_, liberties| !liberties.is_empty());
            Self::add_region(region, out)?;
            rest = rest.minus(&class);
        }
        Ok(())
    }

    #[inline]
    fn add_region<B: Bits>(region: Part<B>, out: &mut Parts) -> Result<()> {
        // The last stone needs a liberty, unless it is safe.
        let keeps_a_point = region.planes[SAFE].is_empty() && region.planes[SAFE + 1].is_empty();
        region.push(region.support().count() - u32::from(keeps_a_point), out);
        Ok(())
    }

    /// Her sure moves less the most that he can make.
    ///
    /// An *eye* is a point that he can neither take nor ever have as a liberty. She fills each class
    /// of eyes from the leaves of a spanning tree inwards.
    fn lower_bound<B: Bits>(part: &Part<B>, player: Player) -> Option<i32> {
        let opponent = player.opponent();
        let his = part.legal(opponent);
        let touched =
            part.blocks(opponent).iter().fold(his.or(&part.frame.around(his, &ROOK)), |all, block| all.or(block));
        let eyes = part.legal(player).minus(&touched);
        let sure = eyes.score() - part.needy_classes(player, &eyes, &eyes);
        Some(sure - his.score() + part.needy_classes(opponent, part.support(), his))
    }

    #[inline]
    fn count_moves<B: Bits>(part: &Part<B>, player: Player) -> Option<i32> {
        Some(part.legal(player).score())
    }

    /// Points that only one player may take count most. A shared point with one empty neighbour and
    /// no enemy beside it is nearly an eye, and so is a liberty of a block that has two.
    #[inline]
    fn rating<B: Bits>(part: &Part<B>, mover: Player) -> i32 {
        let (own, enemy) = (part.legal(mover), part.legal(mover.opponent()));
        let touched = |player: Player| {
            let (mut near, mut weak) = (part.planes[SAFE + player.index()].clone(), B::EMPTY);
            for block in part.blocks(player) {
                near = near.or(block);
                weak = if block.count() == 2 { weak.or(block) } else { weak };
            }
            (near, weak)
        };
        let ((near_own, weak_own), (near_enemy, weak_enemy)) = (touched(mover), touched(mover.opponent()));
        let (shared, open) = (own.and(enemy), &part.frame.touched(part.support())[1]);
        let nooks = shared.minus(open);
        let blocks = 32 * part.blocks(mover).len() as i32 - 46 * part.blocks(mover.opponent()).len() as i32;
        blocks
            + weighted([
                (128, own),
                (-128, enemy),
                (-48, &shared),
                (16, &nooks),
                (32, &nooks.minus(&near_enemy)),
                (-16, &shared.and(open).minus(&near_own)),
                (34, &weak_own.and(&shared)),
                (-24, &weak_enemy.and(&shared)),
            ])
    }
}
