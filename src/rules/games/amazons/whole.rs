//! A whole Amazons board.

use super::Position;
use super::evaluation::queen_reach;
use crate::rules::kernel::whole::{Cells, Pieces, Whole};
use crate::rules::kernel::{Taste, Weights};
use crate::rules::lanes::{Grid, Plane, Width};
use crate::rules::ply::Ply;
use crate::value::Player;

impl Whole for Position<Cells> {
    const ENCODING: &str = "amazons";
    const TASTE: Taste = super::in_place::TASTE;
    const PLAYING: &Weights = &super::weights::PLAYING;
    const EFFORT: &[f32] = &[
        11.424, 0.118, -1.577, 0.115, -0.087, -0.953, -0.139, 0.641, 0.172, -0.094, 0.055, 0.249, 0.175, 0.210, -0.501,
        0.252, 0.523, -0.474, 0.207, -0.492, 0.287, 0.477, -0.695, 0.190, -0.310, -0.313, 0.223, 0.358, 0.383, 0.069,
        0.504, 1.064, 0.548,
    ];

    fn of(_: &Grid<Cells>, pieces: &Pieces, mover: Player) -> Self {
        let [own, enemy] = pieces.sides(mover);
        Self { empty: pieces.empty, own, enemy, is_left: mover == Player::Left }
    }

    fn after(grid: &Grid<Cells>, mut pieces: Pieces, player: Player, step: Ply) -> Option<Pieces> {
        let [from, to, arrow] = [step.from, step.to, step.extra].map(|cell| Cells::cell(cell as u64));
        let reach = |from: Cells, empty: Cells| queen_reach(grid, &from, &empty);
        let (own, empty) = (&mut pieces.players[player.index()], (pieces.empty | from) - to);
        let is_legal = (reach(from & *own, pieces.empty) & to).any() && (reach(to, empty) & arrow).any();
        (*own, pieces.empty) = ((*own - from) | to, empty - arrow);
        is_legal.then_some(pieces)
    }
}
