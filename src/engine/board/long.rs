//! The options of a node that may take long, in sight of the top.

use std::ops::Range;

use super::levels::HIGH_WORK;
use super::rest::RestId;
use super::search::{Frame, Line, Node};
use super::{BoardSearch, General};
use crate::engine::answer::Step;
use crate::engine::control::{Metered, Options, Tried};
use crate::engine::top::Ask;
use crate::rules::Rated;
use crate::rules::kernel::{InPlace, Ruling};

struct Long<'l, G> {
    position: &'l G,
    rest: RestId,
    places: Range<usize>,
    eldest: Option<u32>,
    line: Line,
    children: &'l mut Frame<G>,
    win: Option<Ruling>,
}

impl<'a, 's, S: General<'a>, G: InPlace> Options<BoardSearch<'s, S, G>> for Long<'_, G> {
    type Item = Rated;

    fn list<'l>(&'l mut self, search: &'l mut BoardSearch<'s, S, G>) -> &'l mut [Rated] {
        &mut search.state.options[self.places.clone()]
    }

    fn name(option: &Rated) -> u32 {
        option.code()
    }

    fn search(&mut self, search: &mut BoardSearch<'s, S, G>, at: usize) -> Step<Tried> {
        let (code, &mut Self { position, rest, line, .. }) =
            (search.state.options[self.places.start + at].code(), &mut *self);
        if search.taste.has_killers && search.is_killed(position, rest, code, &mut self.children.killers)? {
            return Ok(Tried::Fails);
        }
        search.make(position, rest, code, self.children.at(0))?;
        let answer = search.search(self.children.at(0), line.child(Some(code) == self.eldest))?;
        self.win = search.win_by(code, answer, &mut self.children.killers);
        Ok(self.win.is_some().into())
    }

    fn habits<'h>(search: &'h mut BoardSearch<'s, S, G>) -> &'h mut [u16] {
        if search.taste.favours.is_some() { search.state.history.all() } else { &mut [] }
    }
}

impl<'a, S: General<'a>, G: InPlace> BoardSearch<'_, S, G> {
    #[inline(always)]
    pub(super) fn may_take_long(&mut self, position: &G, line: Line) -> bool {
        line.usual >= HIGH_WORK || !self.levels.is_measured(position.level()) || self.meter().is_on_its_way()
    }

    /// Her win by one of the options from `first` on.
    #[inline(never)]
    pub(super) fn long_winner(
        &mut self,
        position: &G,
        rest: RestId,
        first: usize,
        line: Line,
        children: &mut Frame<G>,
    ) -> Step<Option<Ruling>> {
        Rated::sort(&mut self.state.options[first..]);
        let whole = &mut Node { position: position.clone(), rest, ..Node::default() };
        self.name(whole);
        // Threads may have taken different pieces off one position, so the key tells only the depth.
        let ask = Ask { key: u64::from(line.depth) + 1, chance: None };
        let (places, eldest) = (first..self.state.options.len(), self.state.options.get(first).map(|it| it.code()));
        let mut long = Long { position, rest, places, eldest, line, children, win: None };
        if let Some(at) = long.winner(self, ask, whole.slot.signature())? {
            self.note_win(position, first, self.state.options[first + at].code(), line);
        }
        Ok(long.win)
    }
}
