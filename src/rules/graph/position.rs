//! What makes a [`Position`] of a graph.

use std::fmt;
use std::sync::Arc;

use super::text::{self, Stoned};
use super::{Bits, Graph, GraphGame, Wide};
use crate::error::Result;
use crate::rules::grid::Bitset;
use crate::rules::parts::{Parts, RulesRef};
use crate::rules::ply::Ply;
use crate::rules::position::{MoveCode, MoveCodes, Position, SharedPosition};
use crate::value::Player;

/// Reads a position of `game`, for the registry.
pub(crate) fn parse(game: &'static GraphGame, text: &str) -> Result<SharedPosition> {
    Ok(Arc::new(GraphPosition { game, board: text::read(text, game.extras)? }))
}

struct GraphPosition {
    game: &'static GraphGame,
    board: Stoned,
}

impl GraphPosition {
    /// The graph that is still in play.
    fn live(&self) -> Graph<Wide> {
        let mut graph = self.board.graph.clone();
        for player in Player::BOTH {
            self.board.stones[player.index()].cells().for_each(|vertex| graph.place_stone(player, vertex));
        }
        graph
    }

    fn changed(&self, change: impl FnOnce(&mut Stoned)) -> SharedPosition {
        let mut board = self.board.clone();
        change(&mut board);
        Arc::new(Self { game: self.game, board })
    }
}

impl fmt::Debug for GraphPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.mcgs_text())
    }
}

impl Position for GraphPosition {
    fn ruleset(&self) -> &str {
        self.game.name
    }

    fn text(&self) -> String {
        text::write(&self.board)
    }

    fn is_impartial(&self) -> bool {
        self.game.is_impartial()
    }

    fn moves(&self, player: Player) -> Result<MoveCodes<'_>> {
        let mut moves = Vec::new();
        (self.game.steps.1.moves)(&self.live(), player, &mut moves);
        Ok(Box::new(moves.into_iter().map(|candidate| candidate.code)))
    }

    fn play(&self, player: Player, code: MoveCode) -> Result<SharedPosition> {
        Ok(self.changed(|board| match self.is_impartial() {
            true => (self.game.steps.1.play)(&mut board.graph, player, code.into()),
            false => board.stones[player.index()].insert(Ply::from(code).to),
        }))
    }

    fn move_text(&self, player: Player, code: MoveCode) -> String {
        let Ply { from, to, .. } = code.into();
        match self.game.extras {
            super::Extras::None => to.to_string(),
            super::Extras::Loops => format!("{from}-{to}"),
            super::Extras::Stones { .. } => format!("{to}_{}", ['X', 'O'][player.index()]),
        }
    }

    fn negative(&self) -> Result<SharedPosition> {
        Ok(self.changed(|board| {
            board.stones.reverse();
            board.graph.tints.reverse();
        }))
    }

    fn split(&self) -> Result<Option<Vec<SharedPosition>>> {
        let mut alive = Vec::new();
        for component in self.board.graph.components() {
            let part = self.changed(|board| {
                board.graph.remove(&board.graph.vertices.minus(&component));
                board.stones = board.stones.each_ref().map(|stones| stones.and(&component));
            });
            if part.moves(Player::Left)?.chain(part.moves(Player::Right)?).next().is_some() {
                alive.push(part);
            }
        }
        Ok(Some(alive))
    }

    fn has_trees(&self) -> bool {
        true
    }

    fn parts(&self, out: &mut Parts) -> Result<()> {
        out.set_rules(RulesRef::Builtin(self.game));
        self.game.add(self.live(), out)
    }
}
