//! An engine's board for any game, from nothing but the rules of its positions.

use super::board::RatedMove;
use super::cells::CellMove;
use super::game::Game;
use crate::error::Result;
use crate::rules::{Mode, Parts, Ply, Position, Sign, UNKNOWN_SIZE};
use crate::value::Player;

/// With more moves than this, those between the same two cells share one rating.
const MOST_RATED: usize = 512;

/// The rating of the root of the number of moves that a move leaves to her, and to him. His count more, since each must
/// be refuted.
const MOBILITY: [f32; 2] = [128.0, -256.0];

/// The binary logarithm of the work of a solve: at least, and for the root of its hardness. They were set from
/// random games of a dozen rulesets.
const EFFORT: [f32; 2] = [4.0, 1.35];

#[derive(Clone)]
pub(crate) struct GameBoard {
    /// The position, with the moves to undo.
    pub game: Game,
    /// The rows and the columns that it was made with.
    pub size: (usize, usize),
}

impl GameBoard {
    pub fn position(&self) -> &dyn Position {
        self.game.position()
    }

    pub fn cells(&self) -> &[i8] {
        self.position().board().map_or(&[], |(_, _, cells)| cells)
    }

    pub fn set_cells(&mut self, cells: &[i8]) -> Result<()> {
        self.game = Game::new(self.position().with_cells(self.size.0, self.size.1, cells)?);
        Ok(())
    }

    /// Appends all the legal moves, each rated by how many it leaves to either player.
    pub fn rate(&self, player: Player, out: &mut Vec<RatedMove>) {
        let (codes, mut last) =
            (Vec::from_iter(self.position().moves(player).into_iter().flatten()), None::<RatedMove>);
        for &code in &codes {
            let mv = CellMove::of(Ply::from(code));
            let shared = last.filter(|it| codes.len() > MOST_RATED && (it.mv.from, it.mv.to) == (mv.from, mv.to));
            let own = || self.position().play(player, code).and_then(|after| mobility(&*after, player)).unwrap_or(0);
            out.push(*last.insert(RatedMove { mv, rating: shared.map_or_else(own, |it| it.rating) }));
        }
    }

    pub fn is_stuck(&self, player: Player) -> bool {
        self.position().moves(player).is_ok_and(|mut moves| moves.next().is_none())
    }

    /// A guess at the work of solving it. A search is about as deep as its largest part, and as wide as its moves.
    pub fn likely_work(&self) -> f32 {
        let Some(parts) = Parts::of(self.position()) else { return f32::INFINITY };
        let cells = self.cells().len() as u32;
        let depth = parts.iter().map(|(part, _)| if part.size == UNKNOWN_SIZE { cells } else { part.size }).max();
        let moves = Player::BOTH.map(|player| self.position().moves(player).map_or(0, Iterator::count));
        let hardness = depth.unwrap_or(0) as f32 * (1.0 + (moves[0] + moves[1]) as f32 / 2.0).log2();
        (EFFORT[0] + EFFORT[1] * hardness.sqrt()).exp2()
    }
}

fn mobility(after: &dyn Position, mover: Player) -> Result<i32> {
    let root = |player| after.moves(player).map(|moves| (moves.count() as f32).sqrt());
    Ok((MOBILITY[0] * root(mover)? + MOBILITY[1] * root(mover.opponent())?) as i32)
}

/// Whether `mover` wins by starting, if the bounds of the parts tell. Those add across a sum, and a part is worth no
/// less than if the opponent could make all its moves.
pub(crate) fn by_bounds(parts: &Parts, mover: Player) -> Option<bool> {
    let mut bounds = [parts.exact(), -parts.exact()];
    for (part, words) in parts.iter() {
        let rules = parts.rules().filter(|_| parts.mode() == Mode::Partisan)?;
        let (at_least, is_negated) = (rules.appraise(words).at_least, usize::from(part.sign == Sign::Minus));
        for (side, bound) in bounds.iter_mut().enumerate() {
            let by_size = (part.size != UNKNOWN_SIZE).then(|| -i64::from(part.size));
            *bound = bound.less(at_least[side ^ is_negated].or(by_size)?.checked_neg()?).ok()?;
        }
    }
    let [hers, his] = [mover, mover.opponent()].map(|player| bounds[player.index()]);
    if his.is_nonnegative() { Some(false) } else { (!(-hers).is_nonnegative()).then_some(true) }
}
