//! Cannibal Clobber: move a stone onto an adjacent stone of either colour.

use super::clobber::{Clobber, Stones, capture, captures, contacts, stones_of};
use crate::error::Result;
use crate::rules::board::{Board, BoardGame, LEFT, Layout, RIGHT, by_planes};
use crate::rules::grid::{Bits, GridRules, Picture, ROOK, Symmetry};
use crate::rules::parts::{Candidate, Mode, Parts};
use crate::rules::ply::{Ply, for_player};
use crate::value::{Exact, Player};

pub(crate) struct CannibalClobber;

impl BoardGame for CannibalClobber {
    const NAME: &str = "cannibal_clobber";
    const LAYOUT: Layout = Layout::Grid;
    const ALPHABET: &str = "XO.";
    const REPEATS: Option<Symmetry> = Some(Symmetry::Square);

    by_planes!(Self: [LEFT, RIGHT], [LEFT]);
}

impl GridRules for CannibalClobber {
    const ENCODING: &str = Self::NAME;
    const IS_STRAIGHT: bool = true;
    const CRUMBLES: bool = true;
    type Planes<B: Bits> = Stones<B>;

    fn swap_colours<B: Bits>(planes: &mut Stones<B>, tag: &mut u64) {
        <Clobber as GridRules>::swap_colours(planes, tag);
    }

    fn moves<B: Bits>(picture: &Picture<Self, B>, player: Player, out: &mut Vec<Candidate>) -> Result<()> {
        captures(&picture.frame, &stones_of(&picture.planes, player), picture.support(), out);
        Ok(())
    }

    /// Whichever friend a stone takes, the board is the same: it has only lost that stone.
    #[inline]
    fn distinct_moves<B: Bits>(picture: &Picture<Self, B>, player: Player, out: &mut Vec<Candidate>) -> Result<()> {
        let frame = &picture.frame;
        let own = stones_of(&picture.planes, player);
        captures(frame, &own, &picture.support().minus(&own), out);
        for from in own.cells() {
            let friend = ROOK.iter().find_map(|&direction| frame.step(from, direction, &own));
            out.extend(friend.map(|to| Ply::new(from, to).candidate()));
        }
        Ok(())
    }

    fn play<B: Bits>(picture: &mut Picture<Self, B>, player: Player, step: Ply) {
        capture(&mut picture.planes, player, step);
    }

    #[inline]
    fn live<B: Bits>(picture: &Picture<Self, B>) -> Option<B> {
        Some(picture.frame.around(picture.support(), &ROOK))
    }

    #[inline(always)]
    fn count_moves<B: Bits>(picture: &Picture<Self, B>, player: Player) -> Option<i32> {
        let (own, enemy) = (stones_of(&picture.planes, player), stones_of(&picture.planes, player.opponent()));
        Some(contacts(&picture.frame, &own, &enemy) + own.and(&picture.frame.around(&own, &ROOK)).score())
    }

    fn add_region<B: Bits>(mut region: Picture<Self, B>, out: &mut Parts) -> Result<()> {
        let [stones, lefts] = &mut region.planes;
        let moves = stones.count() - 1;
        if moves == 0 {
            return Ok(());
        }
        if out.mode().is_impartial() {
            // Any stone may take any neighbour, so colours do not matter.
            *lefts = B::EMPTY;
        } else if out.mode() == Mode::Partisan && (lefts.is_empty() || lefts == stones) {
            // The owner gives up a leaf of a spanning tree each time, until one stone is left.
            let owner = if lefts.is_empty() { Player::Right } else { Player::Left };
            return out.add(Exact::integer(for_player(owner, moves as i32)));
        }
        region.push(moves, out);
        Ok(())
    }
}
