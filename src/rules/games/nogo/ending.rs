//! NoGo with at most eight points left, played out in a few machine words.
//!
//! A set of points is a byte, and a word holds eight such sets.

use crate::rules::grid::Bits;

pub(super) const POINTS: usize = 8;

const LOW: u64 = 0x0101_0101_0101_0101;
const HIGH: u64 = LOW << 7;
/// Point i in set i.
const DIAGONAL: u64 = 0x8040_2010_0804_0201;

#[inline(always)]
fn count(set: u8) -> i32 {
    u64::from(set).score()
}

#[inline(always)]
fn repeated(set: u8) -> u64 {
    u64::from(set) * LOW
}

/// 1 for each set that is not empty.
#[inline(always)]
fn inhabited(sets: u64) -> u64 {
    ((sets | ((sets | HIGH) - LOW)) & HIGH) >> 7
}

/// The numbers of the sets that are not empty.
#[inline(always)]
fn numbers(sets: u64) -> u8 {
    (inhabited(sets).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

#[inline(always)]
fn union(sets: u64) -> u8 {
    [32, 16, 8].iter().fold(sets, |sets, by| sets | sets >> by) as u8
}

/// What one player has.
#[derive(Clone, Copy)]
pub(super) struct Side {
    pub legal: u8,
    /// The points where her stone would have a liberty for ever.
    pub safe: u8,
    /// For each point, the other points that her stone there would have as liberties while they are empty.
    pub reach: u64,
    /// The liberties of each of her blocks that has several and is not safe.
    pub blocks: u64,
}

/// A position, as the player to move sees it.
#[derive(Clone, Copy)]
pub(super) struct Ending {
    pub empty: u8,
    pub own: Side,
    pub enemy: Side,
}

impl Side {
    /// Adds a block, unless all eight places are taken.
    #[inline(always)]
    pub fn add_block(&mut self, liberties: u8) -> Option<()> {
        let vacant = inhabited(self.blocks) ^ LOW;
        self.blocks |= u64::from(liberties).checked_shl(vacant.trailing_zeros())?;
        self.connect(liberties);
        Some(())
    }

    #[inline(always)]
    fn connect(&mut self, points: u8) {
        self.reach |= (inhabited(repeated(points) & DIAGONAL) * u64::from(points)) & !DIAGONAL;
    }

    /// Drops the blocks that have one liberty left, and returns those points.
    #[inline(always)]
    fn take_ataris(&mut self, empty: u8) -> u8 {
        let blocks = self.blocks & repeated(empty);
        let several = inhabited(blocks & (blocks - inhabited(blocks))) * 0xff;
        self.blocks = blocks & several;
        union(blocks & !several)
    }

    #[inline(always)]
    fn breathes(&self, empty: u8) -> u8 {
        empty & (self.safe | numbers(self.reach & repeated(empty)))
    }
}

impl Ending {
    #[inline(always)]
    fn passed(&self) -> Self {
        Self { empty: self.empty, own: self.enemy, enemy: self.own }
    }

    /// The position after a legal move; `None` if it has too many blocks.
    #[inline(always)]
    fn played(&self, point: usize) -> Option<Self> {
        let Self { empty, mut own, mut enemy } = *self;
        let empty = empty & !(1 << point);
        let liberties = (own.reach >> (8 * point)) as u8 & empty;
        let if_safe = (own.safe >> point & 1).wrapping_neg();
        own.blocks &= !((own.blocks >> point & LOW) * 0xff);
        own.safe |= liberties & if_safe;
        own.add_block(liberties & !if_safe)?;
        own.legal &= own.breathes(empty) & !enemy.take_ataris(empty);
        enemy.legal &= enemy.breathes(empty) & !own.take_ataris(empty);
        Some(Self { empty, own: enemy, enemy: own })
    }

    /// Whether the player to move wins with `free` moves besides, or as many for the enemy if that is
    /// negative. Counts the moves that it makes.
    pub fn wins(&self, free: i32, made: &mut usize) -> Option<bool> {
        // An illegal point stays illegal, so a player has no more moves to come than legal points.
        if free > count(self.enemy.legal) || -free >= count(self.own.legal) {
            return Some(free > 0);
        }
        let mut ranks = [i32::MIN; POINTS];
        for point in u64::from(self.own.legal).cells() {
            let Self { own: Side { legal: his, .. }, enemy: Side { legal: hers, .. }, .. } = self.played(point)?;
            *made += 1;
            if free >= count(his) {
                return Some(true);
            }
            if -free <= count(hers) {
                ranks[point] = (4 * (count(hers) - count(his)) - count(hers & his)) * POINTS as i32 + point as i32;
            }
        }
        while let Some(best) = ranks.into_iter().max().filter(|&best| best != i32::MIN) {
            let point = best as usize % POINTS;
            ranks[point] = i32::MIN;
            if !self.played(point)?.wins(-free, made)? {
                return Some(true);
            }
        }
        Some(free > 0 && !self.passed().wins(1 - free, made)?)
    }
}
