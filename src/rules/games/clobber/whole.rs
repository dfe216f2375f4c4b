//! A whole Clobber board.

use super::Position;
use crate::rules::kernel::Taste;
use crate::rules::kernel::whole::{Cells, Pieces, Whole};
use crate::rules::lanes::{Grid, Plane, Width};
use crate::rules::ply::Ply;
use crate::value::Player;

impl Whole for Position<Cells> {
    const ENCODING: &str = "clobber";
    const TASTE: Taste = super::in_place::TASTE;
    const EFFORT: &[f32] = &[
        9.788, 0.106, 0.268, 0.069, -0.114, -0.496, -0.087, 0.174, -0.058, 0.247, 0.066, -0.027, 0.110, 0.138, -0.167,
        0.186, -0.448, -0.021, 0.056, 0.045, 0.057, -0.058, -0.141, 0.216, 0.105, -0.193, 0.087, 0.021, -0.076, 0.085,
        -0.346, 0.050, 0.345, 0.111, 0.057, -0.054, -0.073, 0.406,
    ];

    fn of(grid: &Grid<Cells>, pieces: &Pieces, mover: Player) -> Self {
        let [own, enemy] = pieces.sides(mover);
        let live = grid.beside(own | enemy);
        Self { own: own & live, enemy: enemy & live, is_left: mover == Player::Left }
    }

    fn after(grid: &Grid<Cells>, mut pieces: Pieces, player: Player, step: Ply) -> Option<Pieces> {
        let ([from, to], [own, enemy]) =
            ([step.from, step.to].map(|cell| Cells::cell(cell as u64)), pieces.sides(player));
        (pieces.players[player.index()], pieces.players[player.opponent().index()]) = ((own - from) | to, enemy - to);
        pieces.empty = pieces.empty | from;
        (step.extra == 0 && (grid.beside(from & own) & to & enemy).any()).then_some(pieces)
    }
}
