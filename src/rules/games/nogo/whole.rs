//! A whole NoGo board.

use super::Position;
use super::in_place::{MOST_BLOCKS, Side};
use crate::rules::grid::{Bitset, ROOK};
use crate::rules::kernel::whole::{Cells, Pieces, Whole};
use crate::rules::kernel::{Taste, Weights};
use crate::rules::lanes::{Grid, Plane, Width};
use crate::rules::ply::Ply;
use crate::value::Player;

/// Calls `visit` with the liberties of each block.
#[inline(always)]
fn each_block(grid: &Grid<Cells>, mut stones: Cells, empty: Cells, mut visit: impl FnMut(Cells)) {
    while stones.any() {
        let block = grid.grown(stones.only_first(), &stones, &ROOK);
        visit(grid.beside(block) & empty);
        stones = stones - block;
    }
}

/// Left's side and Right's, and whether they had room for all the blocks. The legal points are right in any case.
fn sides(grid: &Grid<Cells>, &Pieces { empty, players }: &Pieces) -> ([Side<Cells>; 2], bool) {
    let (mut sides, mut is_complete) = ([Side::default(), Side::default()], true);
    let (mut breathes, mut last) = ([grid.beside(empty) & empty; 2], [Cells::none(); 2]);
    for (owner, side) in sides.iter_mut().enumerate() {
        each_block(grid, players[owner], empty, |liberties| {
            let is_last = liberties.without_first().is_none();
            last[owner] = last[owner] | liberties.where_on(is_last);
            breathes[owner] = breathes[owner] | liberties.where_off(is_last);
            is_complete &= side.count + 1 < MOST_BLOCKS;
            side.keep(liberties, is_complete && liberties.without_first().any());
        });
    }
    let legal = [breathes[0] - last[1], breathes[1] - last[0]];
    let dead = empty - legal[0] - legal[1];
    for (side, legal) in sides.iter_mut().zip(legal) {
        side.bury(dead, grid.beside(dead));
        (side.legal, side.safe) = (legal, side.safe & legal);
    }
    (sides, is_complete)
}

impl Whole for Position<Cells> {
    const ENCODING: &str = "nogo 2";
    const TASTE: Taste = super::in_place::TASTE;
    const PLAYING: &Weights = &super::weights::PLAYING;
    const EFFORT: &[f32] = &[
        8.602, 0.459, -3.290, 0.053, 0.332, 0.411, -0.057, 0.040, -0.024, -0.158, -0.091, 0.019, -0.084, -0.102,
        -0.040, -0.131, -0.241, 0.113, 0.019, -0.018, 0.293, -0.010, 0.017, 0.032, -0.092, -0.081, -0.025, 0.004,
        -0.379, 0.100, 0.031, 0.061, 0.474, 0.031, 0.014, 0.110, 0.000, 0.000,
    ];

    fn of(grid: &Grid<Cells>, pieces: &Pieces, mover: Player) -> Self {
        let ([left, right], _) = sides(grid, pieces);
        let (own, enemy) = if mover == Player::Left { (left, right) } else { (right, left) };
        Self { own, enemy, is_left: mover == Player::Left }
    }

    /// A point beside another is nearly always legal for both, and her eyes must be as many as his legal points.
    fn exactly(grid: &Grid<Cells>, pieces: &Pieces) -> Option<Self> {
        let ([own, enemy], is_complete) = sides(grid, pieces);
        is_complete.then_some(Self { own, enemy, is_left: true })
    }

    fn for_counting(grid: &Grid<Cells>, pieces: &Pieces) -> Option<[Self; 2]> {
        let open = pieces.empty & grid.beside(pieces.empty);
        let is_late = open.len() <= 4 + (pieces.empty - open).len() / 2;
        let ([left, right], _) = is_late.then(|| sides(grid, pieces)).filter(|&(_, is_complete)| is_complete)?;
        Some([
            Self { own: left.clone(), enemy: right.clone(), is_left: true },
            Self { own: right, enemy: left, is_left: false },
        ])
    }

    fn illegal(grid: &Grid<Cells>, pieces: &Pieces) -> Cells {
        let [lefts, rights] =
            pieces.players.map(|stones| stones - grid.grown(stones & grid.beside(pieces.empty), &stones, &ROOK));
        lefts | rights
    }

    fn step(code: u32) -> Ply {
        Ply::at(code as usize)
    }

    fn after(grid: &Grid<Cells>, mut pieces: Pieces, player: Player, step: Ply) -> Option<Pieces> {
        let point = Cells::cell(step.to as u64) & pieces.empty;
        (pieces.players[player.index()], pieces.empty) = (pieces.players[player.index()] | point, pieces.empty - point);
        (point.any() && step.from == step.to && step.extra == 0 && !Self::illegal(grid, &pieces).any())
            .then_some(pieces)
    }
}
