//! From positions as the user wrote them to the sums that are searched.

use super::adopt::Tier;
use super::answer::Step;
use super::nim::NimSum;
use super::rulebook::RulesId;
use super::term::{Body, TermSum};
use super::worker::Worker;
use crate::rules::{Mode, Position};
use crate::value::Exact;

impl Worker<'_> {
    /// Fills the parts buffer from a position.
    pub(super) fn read(&mut self, position: &dyn Position, mode: Mode) -> Step<Option<RulesId>> {
        self.space.parts.reset(mode);
        position.parts(&mut self.space.parts)?;
        let work = self.space.parts.iter().map(|(_, words)| 4 * words.len()).sum::<usize>();
        self.tick(8 + work + self.space.parts.work)?;
        Ok(self
            .space
            .parts
            .rules()
            .filter(|_| self.space.parts.iter().len() > 0)
            .map(|rules| self.rulebook.id(rules, mode)))
    }

    /// The sum of impartial positions.
    pub fn nim_sum<'p>(&mut self, positions: impl IntoIterator<Item = &'p dyn Position>) -> Step<NimSum> {
        let (mut nimber, [start, ..]) = (0, self.space.nim.mark());
        for position in positions {
            nimber ^= match self.read(position, Mode::Impartial)? {
                Some(rules) => self.stack_parts(rules),
                None => self.space.parts.exact().nimber,
            };
        }
        let mut sum = NimSum { nimber, parts: start..self.space.nim.mark()[0] };
        self.settle(&mut sum);
        Ok(sum)
    }

    /// The sum of any positions. The impartial ones are solved on the way: each equals a nimber.
    pub fn term_sum<'p>(&mut self, positions: impl IntoIterator<Item = &'p dyn Position>) -> Step<TermSum> {
        let (impartial, partisan): (Vec<_>, Vec<_>) =
            positions.into_iter().partition(|position| position.is_impartial());
        let mut sum = TermSum::default();
        for position in partisan {
            match self.read(position, Mode::Partisan)? {
                Some(rules) => self.adopt(rules, 0, Tier::Loose, &[], &mut sum)?,
                None => sum.exact = sum.exact.checked_add(self.space.parts.exact())?,
            }
        }
        // Interned, equal parts are known to be equal however far apart they stand.
        for at in 0..sum.terms.len() {
            if sum.terms[at].is_loose() && !self.store.is_full() {
                sum.terms[at] = self.intern(sum.terms[at]);
                self.tick(4)?;
            }
        }
        let nimber = self.with_nim_sum(impartial, Self::nim_value)?;
        sum.exact = sum.exact.checked_add(Exact::nimber(nimber))?;
        self.normalise(&mut sum)?;
        Ok(sum)
    }

    /// Asks a question about a sum of impartial positions.
    pub fn with_nim_sum<'p, T>(
        &mut self,
        positions: impl IntoIterator<Item = &'p dyn Position>,
        question: impl FnOnce(&mut Self, &NimSum) -> Step<T>,
    ) -> Step<T> {
        let mark = self.space.nim.mark();
        let answer = self.nim_sum(positions).and_then(|sum| question(self, &sum));
        self.space.nim.truncate(mark);
        answer
    }

    /// Whether Left wins by starting: the entry for a search from the top.
    pub fn solve(&mut self, mut sum: TermSum) -> Step<bool> {
        self.normalise(&mut sum)?;
        self.shrink_remote_star(&mut sum);
        self.together(|worker| worker.wins(sum.clone()))
    }

    /// A star is remote if it is larger than any position of the rest, and all remote stars give the
    /// same outcome. So a huge nimber may be replaced by one just past the rest's height.
    pub(super) fn shrink_remote_star(&self, sum: &mut TermSum) {
        if sum.exact.nimber > 2 {
            let nimber = std::mem::take(&mut sum.exact.nimber);
            sum.exact.nimber = nimber.min(self.height(sum).saturating_add(1));
        }
    }

    /// No line of play in the sum is longer, leaving out the moves in numbers.
    pub(super) fn height(&self, sum: &TermSum) -> u32 {
        let heights = sum.terms.iter().map(|&id| match id.is_loose() {
            true => self.space.loose.get(id).size,
            false => match &self.store.term(id).body {
                Body::Part(part) => part.size,
                Body::Learned(learned) => learned.height,
            },
        });
        heights.fold(sum.exact.height(), u32::saturating_add)
    }
}
