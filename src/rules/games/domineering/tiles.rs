//! Domineering on tiles. Right's dominoes lie along the lines.

use crate::rules::strands::{Fragment, STRIDE, Tile, Tiling};
use crate::value::Player;

pub(crate) const TILING: Tiling = Tiling { name, fragments };

/// The least of the four mirror images, moved down until its first cell is 0. The unused column makes the differences
/// between cell numbers tell the shape.
#[inline]
fn name(tile: Tile) -> Tile {
    const LOW_BYTES: Tile = Tile::MAX / 0x101;
    let mirrored = |set: Tile| (set.swap_bytes() & LOW_BYTES) << 8 | (set.swap_bytes() >> 8 & LOW_BYTES);
    let (settled, turned) = (|set: Tile| set.unbounded_shr(set.trailing_zeros()), tile.reverse_bits());
    settled(tile).min(settled(turned)).min(settled(mirrored(tile))).min(settled(mirrored(turned)))
}

#[inline(always)]
fn beside(set: Tile) -> Tile {
    set << 1 | set >> 1 | set << STRIDE | set >> STRIDE
}

fn fragments(tile: Tile, out: &mut Vec<Fragment>) {
    for (player, step) in [(Player::Left, STRIDE), (Player::Right, 1)] {
        let mut moves = tile & tile >> step;
        while moves != 0 {
            let first = moves & moves.wrapping_neg();
            let mut left = tile - first - (first << step);
            (moves, left) = (moves - first, left & beside(left));
            loop {
                let (mut cells, mut before) = (left & left.wrapping_neg(), 0);
                while cells != before {
                    before = cells;
                    cells = (cells | beside(cells)) & left;
                    cells |= beside(cells) & left;
                }
                left -= cells;
                out.push(Fragment { cells, name: name(cells), ends_move_of: (left == 0).then_some(player) });
                if left == 0 {
                    break;
                }
            }
        }
    }
}
