//! A whole Domineering board.

use super::{Position, direction};
use crate::rules::kernel::Taste;
use crate::rules::kernel::whole::{Cells, Pieces, Whole};
use crate::rules::lanes::{Grid, Plane, Width};
use crate::rules::ply::Ply;
use crate::value::Player;

impl Whole for Position<Cells> {
    const ENCODING: &str = "domineering 2";
    const TASTE: Taste = super::in_place::TASTE;
    const EFFORT: &[f32] = &[
        9.314, -0.076, 0.740, 0.026, 0.056, 0.247, -0.258, 0.550, -0.755, -0.494, 0.305, -0.066, 0.027, 0.120, 0.277,
        -0.026,
    ];

    fn of(grid: &Grid<Cells>, pieces: &Pieces, mover: Player) -> Self {
        Self { empty: pieces.empty & grid.beside(pieces.empty), is_left: mover == Player::Left }
    }

    fn after(grid: &Grid<Cells>, pieces: Pieces, player: Player, step: Ply) -> Option<Pieces> {
        let [first, second] = [step.from, step.to].map(|cell| Cells::cell(cell as u64) & pieces.empty);
        let is_legal = step.extra == 0 && (grid.shift(first, direction(player)) & second).any();
        is_legal.then_some(Pieces { empty: pieces.empty - first - second, ..pieces })
    }
}
