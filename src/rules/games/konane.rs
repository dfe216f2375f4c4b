//! Konane: jump over an adjacent enemy stone, which is removed, and on in the same direction as often as you like.

use crate::error::Result;
use crate::rules::board::{Board, BoardGame, EMPTY, LEFT, Layout, RIGHT, by_planes};
use crate::rules::grid::{Bits, EAST, GridRules, NORTH, Picture, ROOK, SOUTH, Symmetry, WEST};
use crate::rules::parts::{Candidate, Parts};
use crate::rules::ply::Ply;
use crate::value::Player;

pub(crate) struct Konane;

type Region<B> = Picture<Konane, B>;

/// The stones that a move takes.
#[inline(always)]
fn jumped(step: Ply, stride: usize) -> impl Iterator<Item = usize> {
    let (apart, last) = (if step.from.abs_diff(step.to) < stride { 1 } else { stride }, step.from.max(step.to));
    let next = move |cell: &usize| Some(cell + 2 * apart).filter(|&next| next < last);
    std::iter::successors(Some(step.from.min(step.to) + apart), next)
}

/// The cells of all the single jumps from `jumpers` over `enemies` to `empty`: where they start, pass and land.
#[inline(always)]
fn jumps<B: Bits>(Region { frame, .. }: &Region<B>, jumpers: &B, enemies: &B, empty: &B) -> [B; 3] {
    let ([a, b, c, d], [north, east, south, west]) = (frame.shifts(jumpers), frame.shifts(empty));
    // The stones that can be taken going each way.
    let [north, east, south, west] =
        &[a.and(&south).and(enemies), b.and(&west).and(enemies), c.and(&north).and(enemies), d.and(&east).and(enemies)];
    let moved = |[a, b, c, d]: [&B; 4]| {
        frame.shift(a, NORTH).or(&frame.shift(b, EAST)).or(&frame.shift(c, SOUTH)).or(&frame.shift(d, WEST))
    };
    [moved([south, west, north, east]), north.or(east).or(south).or(west), moved([north, east, south, west])]
}

/// The cells that some move could ever use, or a few more: the sets of cells that may be empty, Left's or Right's grow
/// until no jump adds to them.
#[inline(always)]
fn live_cells<B: Bits>(region: &Region<B>) -> B {
    let [open, left, right] = &region.planes;
    let (mut stones, mut empty) = ([left.clone(), right.clone()], open.minus(left).minus(right));
    loop {
        let (before, mut live) = ((stones.clone(), empty.clone()), B::EMPTY);
        for side in 0..2 {
            let [starts, passed, landings] = jumps(region, &stones[side], &stones[side ^ 1], &empty);
            (stones[side], empty) = (stones[side].or(&landings), empty.or(&starts).or(&passed));
            live = live.or(&starts).or(&passed).or(&landings);
        }
        if live == *open || before == (stones.clone(), empty.clone()) {
            return live;
        }
    }
}

impl BoardGame for Konane {
    const NAME: &str = "konane";
    const LAYOUT: Layout = Layout::Grid;
    const ALPHABET: &str = "XO.#";
    const REPEATS: Option<Symmetry> = Some(Symmetry::Square);

    by_planes!(Self: [EMPTY, LEFT, RIGHT], [LEFT], [RIGHT]);
}

impl GridRules for Konane {
    const ENCODING: &str = Self::NAME;
    const IS_STRAIGHT: bool = true;
    const CRUMBLES: bool = true;
    /// The cells that are not blocked, Left's stones and Right's.
    type Planes<B: Bits> = [B; 3];

    fn moves<B: Bits>(region: &Region<B>, player: Player, out: &mut Vec<Candidate>) -> Result<()> {
        let (frame, [open, left, right]) = (&region.frame, &region.planes);
        let (enemies, empty) = (&region.planes[2 - player.index()], open.minus(left).minus(right));
        for from in jumps(region, &region.planes[1 + player.index()], enemies, &empty)[0].cells() {
            for way in ROOK {
                let mut at = from;
                while let Some(to) = frame.step(at, way, enemies).and_then(|over| frame.step(over, way, &empty)) {
                    out.push(Ply::new(from, to).candidate());
                    at = to;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn play<B: Bits>(region: &mut Region<B>, player: Player, step: Ply) {
        region.planes[1 + player.index()].remove(step.from);
        region.planes[1 + player.index()].insert(step.to);
        jumped(step, region.frame.shape.stride).for_each(|cell| region.planes[2 - player.index()].remove(cell));
    }

    /// On a wide board the closure could take as many rounds as there are cells.
    #[inline]
    fn live<B: Bits>(region: &Region<B>) -> Option<B> {
        (!B::WIDE).then(|| live_cells(region))
    }

    /// Jumps that share a cell spoil each other, and so count for less.
    #[inline(always)]
    fn count_moves<B: Bits>(region: &Region<B>, player: Player) -> Option<i32> {
        let [open, left, right] = &region.planes;
        let ((own, enemies), empty) =
            (if player == Player::Left { (left, right) } else { (right, left) }, open.minus(left).minus(right));
        let [starts, passed, landings] = jumps(region, own, enemies, &empty);
        Some((starts.score() + passed.score() + landings.score() + 1) / 2)
    }

    fn add_region<B: Bits>(region: Region<B>, out: &mut Parts) -> Result<()> {
        if Self::mobility(&region) > 0 {
            // Each move takes a stone, and one always remains.
            region.push(region.planes[1].count() + region.planes[2].count() - 1, out);
        }
        Ok(())
    }
}
