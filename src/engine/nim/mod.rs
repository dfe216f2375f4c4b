//! Impartial games: is this part's nim value n?
//!
//! A sum is never searched: its value is the XOR of its parts' (Sprague–Grundy), so all parts but
//! the hardest are solved outright and that one is asked a single question (Lemoine and Viennot).

mod options;
mod stack;

use std::ops::Range;

use stack::{NimOption, NimPart};
pub(super) use stack::{NimStack, NimSum};

use super::answer::Step;
use super::board::NimBoardState;
use super::context::{Context, metered_by};
use super::control::{Metered, Options, Tried};
use super::table::{Known, bit};
use super::technique::Technique;
use super::terms::RulesId;
use super::top::Ask;
use crate::rules::UNKNOWN_SIZE;

/// A part up to this size gets its value at the first question, since more questions will follow.
const SOLVED_OUTRIGHT: u32 = 6;

/// A part whose value is this high is a heap of some kind. One pass over its options then beats one for each value.
const MANY_VALUES: u32 = 64;

/// The way into the in-place search: see [`NimBoardState::ask`].
pub(super) type InPlaceNim =
    fn(&mut NimBoardState, &mut Context, RulesId, &[u64], Option<u32>, u16) -> Option<Step<Known>>;

pub(super) struct NimSearch<'n, 'a> {
    cx: &'n mut Context<'a>,
    stack: &'n mut NimStack,
    in_place: InPlaceNim,
}

metered_by!(NimSearch<'_, 'a>, cx);

impl<'n, 'a> NimSearch<'n, 'a> {
    pub fn new(cx: &'n mut Context<'a>, stack: &'n mut NimStack, in_place: InPlaceNim) -> Self {
        Self { cx, stack, in_place }
    }

    /// The nim value of a sum.
    pub fn value(&mut self, sum: &NimSum) -> Step<u32> {
        self.value_of(sum.nimber, sum.parts.clone())
    }

    /// Whether the nim value of a sum is `value`.
    #[inline]
    pub fn has_value(&mut self, sum: &NimSum, value: u32) -> Step<bool> {
        let Some(hardest) = sum.parts.clone().next_back() else { return Ok(sum.nimber == value) };
        let wanted = value ^ self.value_of(sum.nimber, sum.parts.start..hardest)?;
        Ok(self.ask(hardest, Some(wanted))? == Known::Value(wanted))
    }

    fn value_of(&mut self, nimber: u32, mut parts: Range<usize>) -> Step<u32> {
        parts.try_fold(nimber, |nimber, part| match self.ask(part, None)? {
            Known::Value(value) => Ok(nimber ^ value),
            Known::Not(_) => unreachable!("an open question gets a value"),
        })
    }

    /// The value of the part at this place on the stack, or else that it is not the one `wanted`.
    fn ask(&mut self, part: usize, wanted: Option<u32>) -> Step<Known> {
        let NimPart { key, size, .. } = self.stack.parts[part];
        let excluded = match self.cx.nim_by_table(key) {
            // A value is at most the length of the longest line of play.
            known @ Known::Not(set) if !known.settles(wanted) && wanted.is_none_or(|wanted| wanted <= size) => set,
            known => return Ok(known),
        };
        self.cx.meter.count_node(|| key)?;
        // The table cannot keep "not n" for a large n, so that question would come back for ever.
        let wanted = wanted.filter(|&wanted| size > SOLVED_OUTRIGHT && (bit(wanted) != 0 || size != UNKNOWN_SIZE));
        let (mark, work) = (self.stack.mark(), self.cx.meter.work());
        let known = self.descend(|search| search.search_options(part, wanted, excluded));
        self.stack.truncate(mark);
        known.inspect(|&known| self.cx.results.keep_nim(key, known, self.cx.meter.cost(work)))
    }

    /// The value is the least that no option has (the mex rule).
    fn search_options(&mut self, part: usize, wanted: Option<u32>, mut excluded: u16) -> Step<Known> {
        let NimPart { key, rules, words, .. } = self.stack.parts[part].clone();
        if let Some(known) =
            (self.in_place)(&mut self.stack.board, self.cx, rules, &self.stack.words[words], wanted, excluded)
        {
            return known;
        }
        let first = self.stack.options.len();
        let is_refuted = self.stack_options(part, wanted, &mut excluded)?;
        let options = first..self.stack.options.len();
        if is_refuted {
            return Ok(Known::Not(excluded | wanted.map_or(0, bit)));
        }
        let known = Known::by_mex(wanted, excluded, |value, chance| {
            let ask = Ask { key: key as u64 ^ u64::from(value), chance };
            Ok((value < MANY_VALUES || wanted.is_some()) && self.some_option_has(ask, options.clone(), value)?)
        })?;
        if known == Known::Value(MANY_VALUES) && wanted.is_none() {
            self.mex(options).map(Known::Value)
        } else {
            Ok(known)
        }
    }

    /// The mex of the values of all the options, in one pass over them.
    fn mex(&mut self, options: Range<usize>) -> Step<u32> {
        let mut is_taken = vec![false; options.len() + 1];
        for at in options {
            let sum = self.stack.options[at].sum.clone();
            let value = self.value_of(sum.nimber, sum.parts)?;
            is_taken.get_mut(value as usize).into_iter().for_each(|is_taken| *is_taken = true);
        }
        Ok(is_taken.iter().take_while(|&&is_taken| is_taken).count() as u32)
    }

    fn some_option_has(&mut self, ask: Ask, options: Range<usize>, value: u32) -> Step<bool> {
        self.tick(options.len())?;
        // Look at all the options before searching any, and start with the likeliest and cheapest.
        for at in options.clone() {
            let NimOption { sum, difficulty, .. } = self.stack.options[at].clone();
            let Some(hardest) = sum.parts.clone().next_back() else {
                if sum.nimber == value {
                    return Ok(true);
                }
                self.stack.options[at].cost = u32::MAX;
                continue;
            };
            let wanted = value ^ sum.nimber;
            self.stack.options[at].cost = match self.cx.nim_by_table(self.stack.parts[hardest].key) {
                _ if sum.parts.len() > 1 => difficulty.to_bits(),
                Known::Value(known) if known == wanted => return Ok(true),
                known @ Known::Not(set) if !known.settles(Some(wanted)) => {
                    // Each value ruled out makes this one likelier; each lower one left open makes it dearer.
                    let open = (!set & (bit(wanted).wrapping_sub(1))).count_ones();
                    (difficulty * (1.0 + 0.1 * open as f32) / (1.0 + 0.15 * set.count_ones() as f32)).to_bits()
                }
                _ => u32::MAX,
            };
        }
        if self.cx.uses(Technique::Ordering) {
            self.stack.options[options.clone()].sort_unstable_by_key(|option| (option.cost, option.rank));
        }
        let is_open = |at: &usize| self.stack.options[*at].cost != u32::MAX;
        let open = options.start..options.clone().rfind(is_open).map_or(options.start, |last| last + 1);
        Ok(Candidates { places: open, value }.winner(self, ask, ask.key)?.is_some())
    }
}

/// The options at some places of the stack, of which one may have this value.
struct Candidates {
    places: Range<usize>,
    value: u32,
}

impl<'n, 'a> Options<NimSearch<'n, 'a>> for Candidates {
    type Item = NimOption;

    #[inline(always)]
    fn list<'l>(&'l mut self, search: &'l mut NimSearch<'n, 'a>) -> &'l mut [NimOption] {
        &mut search.stack.options[self.places.clone()]
    }

    #[inline(always)]
    fn name(option: &NimOption) -> u32 {
        option.rank ^ option.sum.nimber
    }

    #[inline(always)]
    fn search(&mut self, search: &mut NimSearch<'n, 'a>, at: usize) -> Step<Tried> {
        let NimOption { sum, cost, .. } = search.stack.options[self.places.start + at].clone();
        Ok((cost != u32::MAX && search.has_value(&sum, self.value)?).into())
    }
}
