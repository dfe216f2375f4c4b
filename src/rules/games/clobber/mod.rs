//! Clobber, on grids and strips: move a stone onto an adjacent enemy stone.

mod in_place;
mod weights;
mod whole;
mod witness;

pub(super) use in_place::Position;

use crate::error::Result;
use crate::rules::board::{Board, BoardGame, LEFT, Layout, RIGHT, by_planes};
use crate::rules::grid::{Bits, Frame, GridRules, Picture, ROOK, Symmetry, weighted};
use crate::rules::lanes::{One, Two, Word};
use crate::rules::parts::{Candidate, Mode, Parts};
use crate::rules::ply::Ply;
use crate::value::Player;

/// The position of the games in which a stone captures by moving: all stones, and Left's.
pub(super) type Stones<B> = [B; 2];

#[inline]
pub(super) fn stones_of<B: Bits>([stones, lefts]: &Stones<B>, player: Player) -> B {
    if player == Player::Left { lefts.clone() } else { stones.minus(lefts) }
}

/// Appends each step of one of `hunters` onto one of `prey`.
#[inline]
pub(super) fn captures<B: Bits>(frame: &Frame<B>, hunters: &B, prey: &B, out: &mut Vec<Candidate>) {
    for from in hunters.and(&frame.around(prey, &ROOK)).cells() {
        for direction in ROOK {
            if let Some(to) = frame.step(from, direction, prey) {
                out.push(Ply::new(from, to).candidate());
            }
        }
    }
}

/// How many such steps there are.
#[inline(always)]
pub(super) fn contacts<B: Bits>(frame: &Frame<B>, hunters: &B, prey: &B) -> i32 {
    let [north, east, south, west] = frame.shifts(hunters);
    north.and(prey).score() + east.and(prey).score() + south.and(prey).score() + west.and(prey).score()
}

#[inline]
pub(super) fn capture<B: Bits>([stones, lefts]: &mut Stones<B>, player: Player, step: Ply) {
    stones.remove(step.from);
    lefts.remove(step.from);
    if player == Player::Left { lefts.insert(step.to) } else { lefts.remove(step.to) }
}

/// Both layouts share their parts, since a strip is a grid of one row.
pub(crate) struct Clobber<const STRIP: bool = false>;

impl<const STRIP: bool> BoardGame for Clobber<STRIP> {
    const NAME: &str = if STRIP { "clobber_1xn" } else { "clobber" };
    const LAYOUT: Layout = if STRIP { Layout::Strip } else { Layout::Grid };
    const ALPHABET: &str = "XO.";
    const REPEATS: Option<Symmetry> = if STRIP { None } else { Some(Symmetry::Square) };

    by_planes!(Clobber: [LEFT, RIGHT], [LEFT]);
}

impl GridRules for Clobber {
    const ENCODING: &str = "clobber";
    // Two adjacent enemies give both players a move.
    const ALL_SMALL: bool = true;
    const IS_STRAIGHT: bool = true;
    const CRUMBLES: bool = true;
    type Planes<B: Bits> = Stones<B>;

    #[inline]
    fn swap_colours<B: Bits>(planes: &mut Stones<B>, _: &mut u64) {
        planes[1] = stones_of(planes, Player::Right);
    }

    #[inline]
    fn moves<B: Bits>(picture: &Picture<Self, B>, player: Player, out: &mut Vec<Candidate>) -> Result<()> {
        let [own, enemy] = [player, player.opponent()].map(|player| stones_of(&picture.planes, player));
        captures(&picture.frame, &own, &enemy, out);
        Ok(())
    }

    #[inline]
    fn candidates<B: Bits>(
        picture: &Picture<Self, B>,
        player: Player,
        mode: Mode,
        out: &mut Vec<Candidate>,
    ) -> Result<()> {
        let list = if B::CAPACITY == 64 { Position::<One<Word>>::list } else { Position::<Two<Word>>::list };
        let is_listed = !B::WIDE && mode == Mode::Partisan && list(picture, player, out).is_some();
        if is_listed { Ok(()) } else { picture.hinted_moves(player, mode, out) }
    }

    #[inline]
    fn play<B: Bits>(picture: &mut Picture<Self, B>, player: Player, step: Ply) {
        capture(&mut picture.planes, player, step);
    }

    #[inline(always)]
    fn count_moves<B: Bits>(picture: &Picture<Self, B>, _: Player) -> Option<i32> {
        Some(contacts(&picture.frame, &picture.planes[1], &stones_of(&picture.planes, Player::Right)))
    }

    #[inline]
    fn add_region<B: Bits>(region: Picture<Self, B>, out: &mut Parts) -> Result<()> {
        let [stones, lefts] = &region.planes;
        if !lefts.is_empty() && lefts != stones {
            region.push(stones.count() - 1, out);
        }
        Ok(())
    }

    /// Cuts tell more of an impartial part's difficulty than its moves do.
    fn mobility<B: Bits>(_: &Picture<Self, B>) -> i32 {
        0
    }

    /// An all-small game lies between any two numbers of opposite sign.
    fn lower_bound<B: Bits>(_: &Picture<Self, B>, _: Player) -> Option<i32> {
        Some(-1)
    }

    /// Stones in contact are a player's moves. It pays to leave the enemy few, and those cornered, and
    /// to have a friend beside one's own, who can avenge it as in `XXO`, which is ↑.
    #[inline]
    fn rating<B: Bits>(picture: &Picture<Self, B>, mover: Player) -> i32 {
        let frame = &picture.frame;
        let (own, enemy) = (stones_of(&picture.planes, mover), stones_of(&picture.planes, mover.opponent()));
        let near_own = frame.around(&own, &ROOK);
        let (own_active, enemy_active) = (own.and(&frame.around(&enemy, &ROOK)), enemy.and(&near_own));
        let enemy_free = enemy_active.and(&frame.touched(picture.support())[1]);
        weighted([(56, &own_active.and(&near_own)), (-16, &own_active), (-72, &enemy_free)])
    }
}
