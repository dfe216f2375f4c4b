//! Chooses the winner's move: one that ends the line at once, or else one that the search has proved.

use super::{Child, NO_ROOM, Writer};
use crate::engine::answer::Step;
use crate::engine::board::General;
use crate::engine::board::levels::is_high;
use crate::engine::board::rest::RestId;
use crate::engine::board::search::{IN_REST, Line};
use crate::engine::terms::TermSum;
use crate::rules::kernel::provable::Provable;
use crate::rules::lanes::Width;
use crate::rules::{PASS, Rated};

/// Where a node usually takes this much work for each of its options, they are all looked up; elsewhere the first few.
const LOOK_WORK: u64 = 1;
const FEW: usize = 8;

/// From this usual work on, the images of the options are looked up too.
const IMAGE_WORK: u64 = 20_000;

/// So many of the best options are given a dear bound.
const JUDGED: usize = 10;

/// The place of a child, and whether its witness is at hand.
type Choice = Option<(usize, bool)>;

impl<'a, S: General<'a>, W: Width, G: Provable<W>> Writer<'_, '_, '_, S, W, G> {
    /// Makes a winning move among the `children`; one in a number only if it may be `in_number`.
    pub(super) fn choose(
        &mut self,
        position: &G,
        rest: RestId,
        in_number: bool,
        depth: u32,
        children: &mut Vec<Child<G>>,
    ) -> Step<Choice> {
        children.resize_with(children.len().max(1), Child::default);
        self.killers.resize_with(self.killers.len().max(depth as usize + 1), Default::default);

        // 1. Try the moves that have won by counting at this depth, and then one that does so here.
        for code in self.killers[depth as usize].codes() {
            if position.is_legal(&self.search.ground, code) && self.is_counted(position, rest, code, depth, children)? {
                return Ok(Some((0, true)));
            }
        }
        let (first, search) = (self.search.state.options.len(), &mut *self.search);
        let in_rest = search.state.rests.options(search.general, rest)?.ok_or(NO_ROOM)?;
        let counted = search.survey(position, rest, in_rest.clone(), true)?;
        if let Some(code) = counted {
            if code != PASS && self.is_counted(position, rest, code, depth, children)? {
                return Ok(Some((0, true)));
            }
            self.search.survey(position, rest, in_rest, false)?;
        }
        let line = Line::at(self.search.levels.usual_work(position.cells().len()), depth);
        self.list(position, rest, in_number, first, line)?;
        let choice = self.pick(position, rest, first, line, counted.is_some(), children)?;
        choice.inspect(|&(at, _)| self.search.note_win(position, first, children[at].code, line));
        self.search.state.options.truncate(first);
        Ok(choice)
    }

    fn is_counted(
        &mut self,
        position: &G,
        rest: RestId,
        code: u32,
        depth: u32,
        children: &mut [Child<G>],
    ) -> Step<bool> {
        let child = &mut children[0];
        self.make(position, rest, code, child, false)?;
        let is_bound = self.is_bound(&child.node.position, child.node.rest)?;
        is_bound.then(|| self.killers[depth as usize].note(code));
        Ok(is_bound)
    }

    /// Sorts the options from `first` on, numbers those in the rest as the checker does, and adds any that a survey lacks.
    fn list(&mut self, position: &G, rest: RestId, in_number: bool, first: usize, line: Line) -> Step<()> {
        self.search.favour(position, first, line);
        let (in_rest, state) = (self.options(rest)?, &mut *self.search.state);
        let TermSum { exact, terms } = state.rests.sum(rest);
        let in_rest = if in_number || !terms.is_empty() || !exact.is_number() { &in_rest[..] } else { &[] };
        Rated::sort(&mut state.options[first..]);
        let (mut listed, mut kept) = (0_u64, first);
        for at in first..state.options.len() {
            let mut code = state.options[at].code();
            if code & IN_REST != 0 {
                let option = state.rests.option(code - IN_REST);
                let Some(place) = in_rest.iter().position(|&it| it == option) else { continue };
                (code, listed) = (IN_REST | place as u32, listed | 1_u64.unbounded_shl(place as u32));
            }
            (state.options[kept], kept) = (Rated::new(0, code), kept + 1);
        }
        state.options.truncate(kept);
        let others = (0..in_rest.len() as u32).filter(|&place| listed.unbounded_shr(place) & 1 == 0);
        let others = others.map(|place| IN_REST | place).chain(position.slow_moves(&self.search.ground));
        state.options.extend(others.map(|code| Rated::new(0, code)));
        Ok(())
    }

    fn pick(
        &mut self,
        position: &G,
        rest: RestId,
        first: usize,
        line: Line,
        is_counted: bool,
        children: &mut Vec<Child<G>>,
    ) -> Step<Choice> {
        let (count, mut made) = (self.search.state.options.len() - first, 0);
        children.resize_with(children.len().max(count), Child::default);
        let mut make = |this: &mut Self, children: &mut [Child<G>], end: usize| {
            for child in &mut children[made.min(end)..end] {
                this.make(position, rest, this.search.state.options[first + made].code(), child, true)?;
                child.written = this.slot(&child.node.position, child.node.rest);
                this.written.prefetch(child.written.key);
                made += 1;
            }
            Step::Ok(())
        };

        // 2. Take a move to a position that is written.
        let looked = if line.usual >= LOOK_WORK * count as u64 && !is_counted { count } else { count.min(FEW) };
        for (start, end) in [(0, looked.min(1)), (looked.min(1), looked)] {
            make(self, children, end)?;
            if let Some(at) =
                (start..end).find(|&at| self.written_image(&children[at], line.usual >= IMAGE_WORK).is_some())
            {
                return Ok(Some((at, false)));
            }
        }

        // 3. Take one that the search has proved, or that has a bound.
        let is_dear = self.search.is_judged_last();
        if !is_counted && let Some(at) = self.proved(&mut children[..looked], line)? {
            return Ok(Some((at, false)));
        }
        for at in 0..if is_dear { count.min(JUDGED) } else { count * usize::from(is_counted) } {
            make(self, children, at + 1)?;
            if self.is_bound(&children[at].node.position, children[at].node.rest)? {
                return Ok(Some((at, true)));
            }
        }

        // 4. Search again: a hard position as a whole, since that knows more ways than to try each move in turn.
        if is_high(line.usual, line.depth) && position.cells().any() {
            self.search.has_winning_move(position, rest, line)?;
            self.search.state.options.truncate(first + count);
            make(self, children, count)?;
            if let Some(at) = self.proved(&mut children[..count], line)? {
                return Ok(Some((at, false)));
            }
        }
        for at in 0..count {
            make(self, children, at + 1)?;
            self.search.name(&mut children[at].node);
            if self.search.is_lost(&children[at].node, line.child(at == 0))? {
                return Ok(Some((at, false)));
            }
        }
        Ok(None)
    }

    /// The first of the children that is known to be lost.
    fn proved(&mut self, children: &mut [Child<G>], line: Line) -> Step<Option<usize>> {
        let search = &mut *self.search;
        children.iter_mut().for_each(|child| search.name(&mut child.node));
        for (at, Child { node, .. }) in children.iter().enumerate() {
            let recent = search.state.results.get(node.slot.key).and_then(|payload| node.slot.read(payload));
            let is_kept = line.usual >= search.taste.kept_work;
            if recent.or_else(|| is_kept.then(|| search.general.cx().by_board_table(node.slot))?) == Some(false) {
                return Ok(Some(at));
            }
        }
        // The search may have met only an image of a hard one.
        for (at, Child { node, .. }) in children.iter().enumerate() {
            let size = node.position.cells().len();
            let is_hard = is_high(search.levels.usual_work(size), line.depth + 1) || !search.levels.is_measured(size);
            if size > 0 && is_hard && search.by_normal_form(&node.position, node.rest)? == Some(false) {
                return Ok(Some(at));
            }
        }
        Ok(None)
    }
}
