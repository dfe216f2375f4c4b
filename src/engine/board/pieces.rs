//! Moves, and the small pieces that they cut off. A piece is learned once, and from then on goes into the rest by two
//! look-ups.

use super::rest::RestId;
use super::search::IN_REST;
use super::{BoardSearch, General};
use crate::engine::answer::Step;
use crate::engine::context::Context;
use crate::engine::control::Metered;
use crate::engine::terms::{TermSum, Tier};
use crate::rules::PASS;
use crate::rules::kernel::{InPlace, Piece};
use crate::rules::lanes::{Plane, Width};

/// The work of putting a piece or a board into normal form, besides that of its terms.
const WRITING_WORK: usize = 24;

impl<'a, S: General<'a>, G: InPlace> BoardSearch<'_, S, G> {
    /// Makes a move, and returns the rest as he sees it. Pieces are sought only from the cells next to the move, and only
    /// as far as they stay small.
    #[inline(always)]
    pub(super) fn play(&mut self, position: &G, rest: RestId, code: u32, after: &mut G) -> Step<RestId> {
        let (changed, rest) = self.play_whole(position, rest, code, after);
        self.take_pieces(after, changed, rest, |_, _| {})
    }

    /// Takes the small pieces that hold `changed` cells off the board. `note` gets each, with the rest that it leaves.
    #[inline(always)]
    pub(super) fn take_pieces(
        &mut self,
        after: &mut G,
        mut changed: G::Cells,
        mut rest: RestId,
        mut note: impl FnMut(G::Cells, RestId),
    ) -> Step<RestId> {
        while changed.any() {
            let (piece, kind) = after.piece(&self.ground, changed.only_first(), self.piece_cells);
            match kind {
                Piece::Large => {}
                Piece::Small => rest = self.take(after, piece, rest)?,
                Piece::Dead => after.remove(piece),
            }
            if !(after.cells() & piece).any() {
                note(piece, rest);
            }
            changed = changed - piece;
        }
        Ok(rest)
    }

    /// Lets the pieces grow with the work done.
    pub(super) fn resize_pieces(&mut self) {
        let work = self.meter().lasting_work();
        let more = self.taste.larger_pieces.iter().filter(|&&least| work >= least).count() as u32;
        self.piece_cells = self.piece_cells.max(self.taste.piece_cells + more);
    }

    /// Makes a move and leaves its pieces on the board. Returns cells of theirs, and the rest as he sees it.
    #[inline(always)]
    pub(super) fn play_whole(&self, position: &G, rest: RestId, code: u32, after: &mut G) -> (G::Cells, RestId) {
        let (code, rest) =
            if code & IN_REST == 0 { (code, rest) } else { (PASS, self.state.rests.option(code & !IN_REST)) };
        (position.play(&self.ground, code, after), -rest)
    }

    /// Moves a piece from the board to the rest, if it can be learned.
    #[inline(never)]
    fn take(&mut self, position: &mut G, piece: G::Cells, rest: RestId) -> Step<RestId> {
        let key = position.key(&self.ground, Some(piece), self.taste.seed);
        let value = self.state.pieces.get(key).map_or_else(|| self.learn(position, piece, key), Ok)?;
        let Some(value) = value else { return Ok(rest) };
        let Some(sum) = self.state.rests.plus(self.general, rest, value)? else { return Ok(rest) };
        position.remove(piece);
        Ok(sum)
    }

    /// The value of the position on some cells, which have this key; `None` if it is not quick to learn.
    #[inline(never)]
    fn learn(&mut self, position: &G, cells: G::Cells, key: u128) -> Step<Option<RestId>> {
        let value = self.descend(|this| {
            let terms = this.terms(position, cells)?;
            let is_wanted = terms.terms.is_empty() || cells.len() <= this.piece_cells;
            let learned = if is_wanted { this.general.learned(terms)? } else { None };
            learned.map_or(Ok(None), |sum| this.state.rests.id(this.general, sum))
        })?;
        self.state.pieces.put(key, value);
        Ok(value)
    }

    /// The position on some cells as terms, with its mover as Left. They may be transient.
    fn terms(&mut self, position: &G, cells: G::Cells) -> Step<TermSum> {
        let (Context { terms, meter, .. }, mut sum) = (self.general.cx(), TermSum::default());
        terms.own.parts.reset(terms.rulebook[self.rules].mode);
        position.write(&self.ground, cells, &mut terms.own.parts)?;
        terms.add_parts(meter, self.rules, position.mover().index(), Tier::Transient, &[], &mut sum)?;
        meter.tick(WRITING_WORK + terms.own.parts.work).map(|()| sum)
    }

    /// A board and its rest as a sum of the general search.
    pub(super) fn whole(&mut self, position: &G, rest: RestId) -> Step<TermSum> {
        let board = self.terms(position, position.cells())?;
        self.dearness = 1 + (self.general.cx().terms.own.parts.work / (2 * WRITING_WORK)) as u64;
        Ok(board.plus(self.state.rests.sum(rest))?)
    }
}
