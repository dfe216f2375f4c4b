//! The options of a sum: building them, looking them up, and handing them out best first.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::history::History;
use super::summed::{Summed, SummedOptions};
use crate::engine::answer::Step;
use crate::engine::context::Context;
use crate::engine::control::Metered;
use crate::engine::table::Slot;
use crate::engine::technique::Technique;
use crate::engine::terms::{EXACT, LowerBound, Summary, TermSum, Tier, changed, estimate};
use crate::rules::MoveCode;
use crate::value::Exact;

/// No more words than this are spent on building the options of one part ahead of their turn.
const MOST_WORDS_AHEAD: usize = 1 << 15;

/// Where the hints are trusted, so many of the best moves are looked at before any is searched.
const TRUSTED_AHEAD: usize = 4;
/// Or so many, if each takes calls to a user's rules.
const COSTLY_AHEAD: usize = 2;

/// An option that waits to be searched.
#[derive(Clone, Copy)]
pub(super) struct Child {
    score: i64,
    /// The index of the term that is moved in.
    from: u32,
    source: Source,
    /// Of the option's negative, which is what gets searched. `None` until the move is made.
    pub slot: Option<Slot>,
}

/// Where to find what replaces the term.
#[derive(Clone, Copy)]
enum Source {
    /// Among the thread's summed options.
    Summed(u32),
    /// In the frame.
    Built(u32),
    /// Nowhere yet: it is this move of the term's ruleset.
    Move(MoveCode),
}

/// The options of one node. Frames are reused, so that a node allocates nothing.
#[derive(Default)]
pub(super) struct Frame {
    pub children: Vec<Child>,
    built: Vec<TermSum>,
    /// For each term, the summary of those after it.
    after: Vec<Summary>,
}

/// A node as seen from one of its terms.
struct Around<'s> {
    sum: &'s TermSum,
    from: u32,
    /// The [bits](crate::engine::TermId::bit) of all the terms.
    bits: u64,
    /// The key of the negative of the other terms.
    key: u128,
    /// Of the other terms and the exact value, and of the negative of those.
    bounds: [LowerBound; 2],
    other_weight: f32,
    total: &'s Summary,
}

/// What looking at an option showed.
enum Seen {
    Wins,
    Loses,
    Open(i64, Slot),
}

impl Child {
    #[inline]
    pub fn raise(rest: &mut [Self], taken: usize) {
        bring_best(rest, taken, |child| child.score);
    }

    #[inline]
    pub fn name(&self) -> u32 {
        match (self.slot, self.source) {
            (_, Source::Move(code)) => xxh3_64_with_seed(&code.to_le_bytes(), self.from.into()) as u32,
            (slot, _) => slot.map_or(0, |slot| slot.key as u32 ^ u32::from(slot.level())),
        }
    }
}

impl Frame {
    pub fn capacity_bytes(&self) -> usize {
        self.children.capacity() * size_of::<Child>()
            + self.built.capacity() * size_of::<TermSum>()
            + self.after.capacity() * size_of::<Summary>()
    }

    /// Queues an option unless it is decided, and returns whether it wins.
    #[inline]
    fn offer(&mut self, seen: Seen, from: u32, source: impl FnOnce(&mut Vec<TermSum>) -> Source) -> bool {
        if let Seen::Open(score, slot) = seen {
            self.children.push(Child { score, from, source: source(&mut self.built), slot: Some(slot) });
        }
        matches!(seen, Seen::Wins)
    }

    #[inline]
    fn offer_built(&mut self, seen: Seen, from: u32, change: TermSum) -> bool {
        self.offer(seen, from, |built| {
            built.push(change);
            Source::Built(built.len() as u32 - 1)
        })
    }
}

/// Brings the best of `rest` to its front, after `taken` earlier calls. The first few are often all
/// that is needed, so the list is sorted only when they are gone.
#[inline(always)]
fn bring_best<T>(rest: &mut [T], taken: usize, score: impl Fn(&T) -> i64) {
    match taken {
        0..3 => rest.swap(0, (0..rest.len()).min_by_key(|&at| !score(&rest[at])).unwrap_or(0)),
        3 => rest.sort_unstable_by_key(|item| !score(item)),
        _ => {}
    }
}

/// What it takes to build and order the options of a node.
pub(super) struct Expansion<'e, 'a> {
    pub cx: &'e mut Context<'a>,
    pub summed: &'e mut SummedOptions,
    pub history: &'e mut History,
}

impl Expansion<'_, '_> {
    /// Fills `frame` with Left's options in a normalised sum. Returns true as soon as one is known
    /// to win, and leaves out those that are known to lose.
    pub(super) fn gather(&mut self, sum: &TermSum, total: &Summary, frame: &mut Frame) -> Step<bool> {
        frame.children.clear();
        frame.built.clear();
        frame.after.clear();
        let mut after = Summary::EMPTY;
        for &term in sum.terms[1..].iter().rev() {
            after.add(self.cx.terms.summary(term), term.side());
            frame.after.push(after);
        }
        let bits = sum.terms.iter().fold(0, |bits, id| bits | id.bit());
        let mut before = Summary { bounds: Summary::EMPTY.bounds_with(&sum.exact), ..Summary::EMPTY };
        let mut looked_up = 0;
        for (from, &term) in sum.terms.iter().enumerate() {
            let mut others = before;
            if let Some(after) = frame.after.pop() {
                others.add(&after, 0);
                before.add(self.cx.terms.summary(term), term.side());
            }
            if from > 0 && sum.terms[from - 1] == term {
                continue;
            }
            let (key, bounds, other_weight) = (others.keys[1], others.bounds, others.weight);
            let around = Around { sum, from: from as u32, bits, key, bounds, other_weight, total };
            if self.gather_in(&around, frame, &mut looked_up)? {
                return Ok(true);
            }
            self.check_frame(frame)?;
        }
        for exact in self.cx.terms.exact_options(sum) {
            let exact = exact?;
            self.cx.tick(1)?;
            let gain = estimate::exact_estimate(&exact) - estimate::exact_estimate(&sum.exact);
            let seen = self.see_whole(total, total, &exact, gain);
            if frame.offer_built(seen, EXACT, exact.into()) {
                return Ok(true);
            }
            self.check_frame(frame)?;
        }
        self.cx.meter.hold(frame.capacity_bytes() + size_of_val(&sum.terms[..]));
        Ok(self.look_ahead(frame, &mut looked_up))
    }

    #[inline]
    fn check_frame(&mut self, frame: &Frame) -> Step<()> {
        if frame.children.len() > 4096 { self.cx.meter.check_memory(frame.capacity_bytes()) } else { Ok(()) }
    }

    /// The options in one term.
    #[inline]
    fn gather_in(&mut self, around: &Around, frame: &mut Frame, looked_up: &mut usize) -> Step<bool> {
        let (from, term) = (around.from, around.sum.terms[around.from as usize]);
        let Some(choices) = self.cx.terms.known_options(term) else {
            return Ok(self.look_ahead(frame, looked_up) || self.gather_moves(around, frame, looked_up)?);
        };
        if let Some(range) = self.summed.of(&self.cx.terms, term, choices)? {
            self.cx.tick(1 + choices.len() / 2)?;
            for at in range {
                let seen = self.see(around, &self.summed.options[at])?;
                if frame.offer(seen, from, |_| Source::Summed(at as u32)) {
                    return Ok(true);
                }
            }
            return Ok(false);
        }
        self.cx.tick(2 * choices.len())?;
        for choice in choices {
            let option = Summed::new(&self.cx.terms, term, choice.sum.clone(), choice.hint)?;
            if frame.offer_built(self.see(around, &option)?, from, option.sum) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The options in one part, from its ruleset. A move costs more than a look-up, so those with the
    /// best hints are made one at a time until one is known to win, and the others wait for their turn.
    fn gather_moves(&mut self, around: &Around, frame: &mut Frame, looked_up: &mut usize) -> Step<bool> {
        let (from, term) = (around.from, around.sum.terms[around.from as usize]);
        let words = self.cx.terms.list_moves(&mut self.cx.meter, term)?;
        let count = self.cx.terms.own.candidates.len();
        let ahead = match self.cx.terms.rulebook[self.cx.terms.rules_of(term)].traits {
            _ if !self.cx.uses(Technique::Lookahead) => 0,
            traits if traits.trusts_hints => if traits.is_costly { COSTLY_AHEAD } else { TRUSTED_AHEAD }.min(count),
            _ => count,
        };
        let ahead = ahead.min(MOST_WORDS_AHEAD / words.max(1));
        let mut least = i64::MAX;
        for at in 0..ahead {
            bring_best(&mut self.cx.terms.own.candidates[at..], at, |candidate| candidate.hint.into());
            let (candidate, mut change) = (self.cx.terms.own.candidates[at], TermSum::default());
            self.cx.terms.play(
                &mut self.cx.meter,
                term,
                candidate.code,
                Tier::Transient,
                &around.sum.terms,
                &mut change,
            )?;
            let option = Summed::new(&self.cx.terms, term, change, candidate.hint)?;
            let seen = self.see(around, &option)?;
            if let Seen::Open(score, _) = seen {
                least = least.min(score - 1);
            }
            // The look-up trails by one option, so that its cache line has arrived.
            if self.look_ahead(frame, looked_up) || frame.offer_built(seen, from, option.sum) {
                return Ok(true);
            }
        }
        if self.look_ahead(frame, looked_up) {
            return Ok(true);
        }
        frame.children.extend(self.cx.terms.own.candidates[ahead..].iter().map(|candidate| {
            let score = estimate::from_hint(candidate.hint).min(least);
            Child { score, from, source: Source::Move(candidate.code), slot: None }
        }));
        *looked_up = frame.children.len();
        Ok(false)
    }

    /// Looks at one option of a term, in its node.
    #[inline(always)]
    fn see(&self, around: &Around, option: &Summed) -> Step<Seen> {
        if around.bits & option.opposites != 0
            && self.cx.uses(Technique::Cancellation)
            && option.sum.terms.iter().any(|&id| around.sum.terms.binary_search(&-id).is_ok())
        {
            return self.see_cancelling(around, option);
        }
        let bounds = [around.bounds[0].plus(&option.bounds[0]), around.bounds[1].plus(&option.bounds[1])];
        if let Some(seen) = self.decided(bounds) {
            return Ok(seen);
        }
        let exact = around.sum.exact.checked_add(option.sum.exact)?;
        let gain = option.gain + self.history.of(&option.sum.terms)
            - self.history.of(&[around.sum.terms[around.from as usize]]);
        Ok(self.open(
            around.key.wrapping_add(option.key),
            &exact,
            gain,
            around.total.weight,
            around.other_weight + option.weight,
        ))
    }

    fn see_cancelling(&self, around: &Around, option: &Summed) -> Step<Seen> {
        let mut whole = changed(around.sum, around.from, &option.sum)?;
        self.cx.terms.normalise(&mut whole)?;
        let gain = option.gain + self.history.of(&whole.terms) - self.history.of(&around.sum.terms);
        Ok(self.see_whole(around.total, &self.cx.terms.summarise(&whole), &whole.exact, gain))
    }

    fn see_whole(&self, before: &Summary, terms: &Summary, exact: &Exact, gain: i64) -> Seen {
        self.decided(terms.bounds_with(exact))
            .unwrap_or_else(|| self.open(terms.keys[1], exact, gain, before.weight, terms.weight))
    }

    /// What the bounds of an option and of its negative say of it, with Right to move.
    #[inline(always)]
    fn decided(&self, [own, negative]: [LowerBound; 2]) -> Option<Seen> {
        let right_wins = self.cx.by_bounds(&negative, &own).filter(|_| self.cx.uses(Technique::Lookahead))?;
        Some(if right_wins { Seen::Loses } else { Seen::Wins })
    }

    #[inline(always)]
    fn open(&self, key: u128, exact: &Exact, gain: i64, weight_before: f32, weight: f32) -> Seen {
        let slot = Slot::new(key, &-*exact);
        self.cx.results.prefetch(slot.key);
        Seen::Open(
            if self.cx.uses(Technique::Ordering) { estimate::score(gain, weight_before, weight) } else { 0 },
            slot,
        )
    }

    /// Looks the children from `looked_up` on up in the table (enhanced transposition cut-off).
    /// Returns true if one wins, and drops those that lose.
    #[inline]
    fn look_ahead(&mut self, frame: &mut Frame, looked_up: &mut usize) -> bool {
        if !self.cx.uses(Technique::Lookahead) {
            return false;
        }
        for at in *looked_up..frame.children.len() {
            let child = frame.children[at];
            match child.slot.and_then(|slot| self.cx.by_table(slot)) {
                Some(false) => return true,
                Some(true) => {}
                None => {
                    frame.children[*looked_up] = child;
                    *looked_up += 1;
                }
            }
        }
        frame.children.truncate(*looked_up);
        false
    }

    /// The position that a child stands for.
    #[inline]
    pub(super) fn option(&mut self, sum: &TermSum, frame: &Frame, child: &Child) -> Step<TermSum> {
        match child.source {
            Source::Summed(at) => changed(sum, child.from, &self.summed.options[at as usize].sum),
            Source::Built(at) => changed(sum, child.from, &frame.built[at as usize]),
            Source::Move(code) => {
                let mut change = TermSum::default();
                self.cx.terms.play(
                    &mut self.cx.meter,
                    sum.terms[child.from as usize],
                    code,
                    Tier::Transient,
                    &sum.terms,
                    &mut change,
                )?;
                changed(sum, child.from, &change)
            }
        }
    }

    /// Notes that the child at `winner` won, after `wasted` work on those before it.
    pub(super) fn learn_order(&mut self, sum: &TermSum, frame: &Frame, winner: usize, wasted: u64) {
        let step = History::step(wasted);
        for (child, step) in [(&frame.children[winner], step), (&frame.children[0], -step)] {
            let change = match child.source {
                Source::Summed(at) => &self.summed.options[at as usize].sum,
                Source::Built(at) => &frame.built[at as usize],
                Source::Move(_) => continue,
            };
            change.terms.iter().for_each(|&id| self.history.add(id, step));
            sum.terms.get(child.from as usize).into_iter().for_each(|&id| self.history.add(id, -step));
        }
    }
}
