//! Hands a board of a proof to the in-place searches, which write its strategy.

use super::Worker;
use crate::engine::answer::Step;
use crate::engine::board::{General, NimPlot, Plot, Script, Suited};
use crate::engine::table::Written;
use crate::engine::technique::Technique;
use crate::engine::terms::TermSum;
use crate::rules::kernel::provable::Sheet;
use crate::rules::{Mode, Position, Tuned};
use crate::value::Player;

impl Worker<'_> {
    pub fn written(&self) -> Step<Written> {
        Written::new(&self.contents.pool)
    }

    /// Writes how the `mover` wins or loses a built-in position and a `rest` by starting, if the search is one in place.
    /// Otherwise it writes nothing, and returns false.
    pub fn strategy(
        &mut self,
        position: &dyn Position,
        rest: TermSum,
        mover: Player,
        wins: bool,
        script: Script,
    ) -> Step<bool> {
        let (text, is_impartial) = (position.text(), position.is_impartial());
        let game = Tuned::named(position.ruleset().trim_start_matches("impartial ")).zip(Sheet::of(&text));
        let Some((game, sheet)) = game.filter(|_| self.cx.uses(Technique::InPlace) && !self.cx.is_misere()) else {
            return Ok(false);
        };
        let rules = self.read(position, if is_impartial { Mode::Impartial } else { Mode::Partisan })?;
        let Some(rules) = rules.filter(|&rules| self.cx.terms.rulebook[rules].tuned == Some(game)) else {
            return Ok(false);
        };
        if is_impartial {
            let (cx, state, value) = (&mut self.cx, &mut *self.nim.board, rest.exact.nimber);
            let plot = (value < 128).then_some(NimPlot { cx, state, rules, value, has: !wins, script });
            return Ok(plot.and_then(|plot| game.visit_impartial_sheet(sheet, plot)).transpose()?.is_some());
        }
        let sum = self.image_beside(position, 0, &rest)?.signed(mover.index());
        let is_suited =
            Suited::of::<{ Tuned::EVERY }>(&self.cx.terms, &sum, true).is_some_and(|suited| suited.is_tuned());
        let mut search = self.search();
        let Some(rest) = (if is_suited { search.learned(rest.signed(mover.index()))? } else { None }) else {
            return Ok(false);
        };
        let write = |general: &mut _, state: &mut _| {
            game.visit_sheet(sheet, mover, Plot { general, state, rules, rest, wins, script })
        };
        Ok(search.with_board(write).flatten().transpose()?.is_some())
    }
}
