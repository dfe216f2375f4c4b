//! NoGo in a proof's strategies.

use xxhash_rust::xxh3::xxh3_128;

use super::Position;
use super::in_place::{MOST_BLOCKS, Side};
use crate::base::halt::Step;
use crate::rules::grid::{Bits, EAST, NORTH, SOUTH};
use crate::rules::kernel::provable::{Provable, Witness, narrowed};
use crate::rules::kernel::whole::{Cells, Pieces, Whole};
use crate::rules::kernel::{Bench, Case, InPlace, Lanewise};
use crate::rules::key::hash;
use crate::rules::lanes::{Grid, Width, Word};
use crate::rules::rated::PASS;
use crate::value::Player;

/// The checker tidies positions of up to so many points.
const TIDY_POINTS: u32 = 12;

/// So many points have their seven marks in two words.
const RENUMBERED_POINTS: u32 = 18;

fn mapped<W: Width, V: Width>(position: &Position<W>, change: impl Fn(W) -> V) -> Position<V> {
    let [own, enemy] = [&position.own, &position.enemy].map(|side| {
        let mut changed = Side::default();
        (changed.legal, changed.safe) = (change(side.legal), change(side.safe));
        side.blocks().iter().for_each(|&block| changed.keep(change(block), true));
        changed
    });
    Position { own, enemy, is_left: position.is_left }
}

impl<W: Width> Provable<W> for Position<W> {
    const CELLS: usize = 1;

    /// Each stone and each move makes one block at most.
    fn laid(grid: &Grid<Cells>, pieces: &Pieces, mover: Player) -> Option<Self> {
        let position: Position<Cells> = Whole::of(grid, pieces, mover);
        let fits = |side: &Side<Cells>| side.count + (side.legal.len() as usize) < MOST_BLOCKS;
        let is_whole = pieces.players.iter().all(|stones| (stones.len() as usize) < MOST_BLOCKS - 1);
        (is_whole && fits(&position.own) && fits(&position.enemy)).then(|| mapped(&position, narrowed))
    }

    fn mapped(&self, change: impl Fn(W) -> W) -> Self {
        mapped(self, change)
    }

    /// As in an endgame: a safe point that only she can take is a liberty for ever, or else a stone that has one.
    #[inline(always)]
    fn tidy(&mut self, grid: &Grid<W>) -> W {
        let (points, Self { own, enemy, .. }) = (self.cells(), self);
        let lasting = [own.safe - enemy.legal, enemy.safe - own.legal];
        if !(lasting[0] | lasting[1]).any() || points.len() > TIDY_POINTS {
            return W::none();
        }
        let mut linked = grid.beside(points);
        for (side, lasting) in [own, enemy].into_iter().zip(lasting) {
            side.bury(lasting, W::none());
            side.safe = side.safe & side.legal;
            linked = side.blocks().iter().fold(linked, |linked, &block| linked | block);
        }
        points - linked
    }

    /// A small position is the same wherever it lies: its points are numbered afresh.
    #[inline(always)]
    fn proof_key(&self, grid: &Grid<W>, seed: u64) -> u128 {
        let (points, Self { own, enemy, .. }) = (self.cells(), self);
        if points.len() > RENUMBERED_POINTS {
            return self.key(grid, None, seed);
        }
        let [west, north, south] = [EAST, SOUTH, NORTH].map(|direction| grid.shift(points, direction));
        let sets = [own.legal, enemy.legal, own.safe, enemy.safe, west, north, south];
        let (mut marks, mut bits, mut next) = (0_u128, [0_u32; 128], 1);
        points.each(|cell| {
            let own = sets.iter().fold(0, |own, set| own << 1 | set.bits().word(cell as usize) & 1);
            (marks, bits[cell as usize % 128], next) = (marks << sets.len() | u128::from(own), next, next << 1);
        });
        // The same in any order of the blocks: the sum of a hash of each.
        let mut digest = 0_u128;
        for (side, blocks) in (0..).zip([own.blocks(), enemy.blocks()]) {
            for block in blocks {
                let mut name: u32 = side << RENUMBERED_POINTS;
                block.each(|cell| name |= bits[cell as usize % 128]);
                digest = digest.wrapping_add(xxh3_128(&name.to_le_bytes()));
            }
        }
        hash::<W, 0>([], 0, &[marks as u64, (marks >> 64) as u64, digest as u64, (digest >> 64) as u64], !seed)
    }

    /// The checker counts by itself.
    fn witness(&self, grid: &Grid<W>, (): &mut (), case: Case, _: &mut impl Bench, _: &mut Witness) -> Step<bool> {
        if self.enemy.legal.len() as i32 - (self.own.legal.len() as i32) < case.needed {
            return Ok(false);
        }
        let mut passed = Self::default();
        self.play(grid, PASS, &mut passed);
        Ok(passed.winner(grid, Word(PASS.into()), 1, case.needed).is_some())
    }
}
