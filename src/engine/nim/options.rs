//! Builds the options of an impartial part, and looks their parts up before any is searched.

use super::known::{Known, bit};
use super::stack::{NimPart, NimSum};
use crate::engine::adopt::PLAY_WORK;
use crate::engine::answer::Step;
use crate::engine::ordering;
use crate::engine::rulebook::RulesId;
use crate::engine::technique::Technique;
use crate::engine::worker::Worker;
use crate::rules::{Candidate, Mode};
use crate::value::Player;

impl Worker<'_> {
    /// Moves the parts buffer onto the stack, and returns its nimber.
    #[inline]
    pub(in crate::engine) fn stack_parts(&mut self, rules: RulesId) -> u32 {
        let (entry, space) = (&self.rulebook[rules], &mut *self.space);
        for (part, words) in space.parts.iter() {
            let key = entry.key(words);
            self.table.place(key).prefetch();
            space.nim.push(key, rules, part.size, words);
        }
        space.parts.exact().nimber
    }

    /// Drops a sum's pairs of equal parts, folds in the parts of known value, and sorts the others.
    #[inline]
    pub(in crate::engine) fn settle(&mut self, sum: &mut NimSum) {
        if sum.parts.len() > 1 {
            self.space.nim.parts[sum.parts.clone()].sort_unstable_by_key(|part| (part.size, part.key));
        }
        let mut end = sum.parts.start;
        for at in sum.parts.clone() {
            let key = self.space.nim.parts[at].key;
            if end > sum.parts.start && self.space.nim.parts[end - 1].key == key && self.uses(Technique::Cancellation) {
                end -= 1;
            } else if let Known::Value(value) = self.known(key) {
                sum.nimber ^= value;
            } else {
                self.space.nim.parts.swap(end, at);
                end += 1;
            }
        }
        sum.parts.end = end;
    }

    /// Puts a part's options on the stack, and adds the values of the known ones to `excluded`.
    /// Stops with true at one that has the value `wanted`.
    pub(super) fn stack_options(&mut self, part: usize, wanted: Option<u32>, excluded: &mut u16) -> Step<bool> {
        let NimPart { rules, words, .. } = self.space.nim.parts[part].clone();
        let mut settled = self.space.nim.options.len();
        if !self.stack_kept_options(part)? {
            let (entry, space) = (&self.rulebook[rules], &mut *self.space);
            space.candidates.clear();
            entry.rules.moves(&space.nim.words[words.clone()], Player::Left, Mode::Impartial, &mut space.candidates)?;
            let lefts = space.candidates.len();
            entry.rules.moves(
                &space.nim.words[words.clone()],
                Player::Right,
                Mode::Impartial,
                &mut space.candidates,
            )?;
            for at in 0..self.space.candidates.len() {
                let (space, player) = (&mut *self.space, Player::BOTH[usize::from(at >= lefts)]);
                let (Candidate { code, hint }, start) = (space.candidates[at], space.nim.parts.len());
                space.parts.reset(Mode::Impartial);
                entry.rules.play(&space.nim.words[words.clone()], player, code, &mut space.parts)?;
                let nimber = self.stack_parts(rules);
                self.space.nim.close_option(nimber, start, hint);
                self.tick(PLAY_WORK + words.len())?;
                // The look-up trails by one option, so that its cache line has arrived.
                if at > 0 {
                    if self.settle_option(settled, wanted, excluded) {
                        return Ok(true);
                    }
                    settled += 1;
                }
            }
        }
        Ok((settled..self.space.nim.options.len()).any(|at| self.settle_option(at, wanted, excluded)))
    }

    #[inline]
    fn settle_option(&mut self, at: usize, wanted: Option<u32>, excluded: &mut u16) -> bool {
        let mut sum = self.space.nim.options[at].sum.clone();
        self.settle(&mut sum);
        let weight: f32 =
            self.space.nim.parts[sum.parts.clone()].iter().map(|part| ordering::part_weight(part.size)).sum();
        let known = sum.parts.is_empty().then_some(sum.nimber);
        let rank = sum.parts.clone().next_back().map_or(0, |hardest| self.space.nim.parts[hardest].key as u32);
        let option = &mut self.space.nim.options[at];
        option.rank = rank;
        (option.sum, option.difficulty) = (sum, option.difficulty * weight);
        *excluded |= known.map_or(0, bit);
        known.is_some() && known == wanted
    }

    /// A costly ruleset is asked for a part's options once, and the store keeps them while it has room.
    fn stack_kept_options(&mut self, part: usize) -> Step<bool> {
        let NimPart { key, rules, size, words } = self.space.nim.parts[part].clone();
        if !self.rulebook[rules].traits.is_costly {
            return Ok(false);
        }
        let Some(id) = self.intern_impartial(key, rules, size, &self.space.nim.words[words]) else { return Ok(false) };
        for id in [id, -id] {
            if self.known_options(id).is_none() {
                self.keep_options(id)?;
            }
        }
        let (Some(lefts), Some(rights)) = (self.known_options(id), self.known_options(-id)) else { return Ok(false) };
        for choice in lefts.iter().chain(rights) {
            let start = self.space.nim.parts.len();
            for term in choice.sum.terms.iter().map(|&id| self.store.term(id)) {
                self.space.nim.push(term.summary.keys[0], rules, term.part().size, &term.part().words);
            }
            self.space.nim.close_option(choice.sum.exact.nimber, start, choice.hint);
        }
        self.tick(lefts.len() + rights.len())?;
        Ok(true)
    }
}
