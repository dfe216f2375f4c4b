//! The options of a sum: building them, looking them up, and handing them out best first.

use super::adopt::Tier;
use super::answer::Step;
use super::ordering;
use super::technique::Technique;
use super::term::{Summary, TermId, TermSum};
use super::verdict::Slot;
use super::worker::Worker;
use crate::rules::MoveCode;
use crate::value::Exact;

/// Stands for the exact value where the index of a term is expected.
const EXACT: u32 = u32::MAX;

/// A part with more moves × words than this is played one move at a time, whatever its ruleset says.
const MOST_EAGER_WORDS: usize = 1 << 15;

/// An option that waits to be searched.
#[derive(Clone, Copy)]
pub(super) struct Child {
    score: i64,
    /// The index of the term that is moved in.
    from: u32,
    /// Whether `code` is an index among the built options, and not yet a ruleset's move.
    is_built: bool,
    code: MoveCode,
}

struct Built {
    /// The option's whole exact value, and the terms that replace the one moved in.
    change: TermSum,
    /// Of the option's negative, which is what gets searched.
    slot: Slot,
}

/// The options of one node. Frames are reused, so that a node allocates nothing.
#[derive(Default)]
pub(super) struct Frame {
    pub children: Vec<Child>,
    built: Vec<Built>,
    /// For each term, the summary of all the others.
    others: Vec<Summary>,
}

impl Frame {
    pub fn capacity_bytes(&self) -> usize {
        self.children.capacity() * size_of::<Child>()
            + self.built.capacity() * size_of::<Built>()
            + self.others.capacity() * size_of::<Summary>()
    }

    /// Brings the best of the children from `at` on to that place. The first is often the only one
    /// searched, so the rest are sorted only when it has failed.
    #[inline]
    pub fn select(&mut self, at: usize) {
        match at {
            0 => {
                let best = (0..self.children.len()).min_by_key(|&at| !self.children[at].score);
                self.children.swap(0, best.unwrap_or(0));
            }
            1 => self.children[1..].sort_unstable_by_key(|child| !child.score),
            _ => {}
        }
    }

    /// Queues a child again, behind all that have not had a turn.
    pub fn put_off(&mut self, child: Child) {
        self.children.push(Child { score: i64::MIN, ..child });
    }

    #[inline]
    pub fn slot(&self, child: Child) -> Option<Slot> {
        child.is_built.then(|| self.built[child.code as usize].slot)
    }
}

/// `sum` with `change` in place of its exact value and of the term at `from`.
#[inline]
fn changed(sum: &TermSum, from: u32, change: &TermSum) -> TermSum {
    let mut option = sum.clone();
    option.exact = change.exact;
    if from != EXACT {
        option.terms.remove(from as usize);
    }
    change.terms.iter().for_each(|&term| option.terms.push(term));
    option
}

/// Whether a new term is the negative of another, new or old.
#[inline]
fn cancels(sum: &TermSum, from: u32, new: &[TermId]) -> bool {
    new.iter().enumerate().any(|(at, &term)| {
        let is_old = |old: usize| old != from as usize || sum.terms.get(old + 1) == Some(&-term);
        let old = sum.terms.partition_point(|&old| old < -term);
        new[..at].contains(&-term) || sum.terms.get(old) == Some(&-term) && is_old(old)
    })
}

impl Worker<'_> {
    /// Fills `frame` with Left's options in a normalised sum. Returns true as soon as the bounds
    /// show one that wins, and leaves out those that they show to lose.
    pub(super) fn gather(&mut self, sum: &TermSum, total: &Summary, frame: &mut Frame) -> Step<bool> {
        frame.children.clear();
        frame.built.clear();
        self.summarise_others(sum, &mut frame.others);
        for (from, &term) in sum.terms.iter().enumerate() {
            if from > 0 && sum.terms[from - 1] == term {
                continue;
            }
            if let Some(options) = self.known_options(term) {
                self.tick(options.len())?;
                for choice in options {
                    let change = choice.sum.shifted(sum.exact)?;
                    if self.consider(sum, total, from as u32, change, choice.hint, frame)? {
                        return Ok(true);
                    }
                }
            } else if self.gather_moves(sum, total, from as u32, frame)? {
                return Ok(true);
            }
            self.check_frame(frame)?;
        }
        for exact in self.exact_options(sum) {
            self.tick(1)?;
            if self.consider(sum, total, EXACT, exact.into(), 0, frame)? {
                return Ok(true);
            }
            self.check_frame(frame)?;
        }
        self.held_bytes += frame.capacity_bytes() + size_of_val(&sum.terms[..]);
        Ok(false)
    }

    #[inline]
    fn check_frame(&self, frame: &Frame) -> Step<()> {
        if frame.children.len() > 4096 { self.check_memory(frame.capacity_bytes()) } else { Ok(()) }
    }

    fn summarise_others(&self, sum: &TermSum, others: &mut Vec<Summary>) {
        others.clear();
        let mut before = Summary::EMPTY;
        for &term in &sum.terms {
            others.push(before);
            before.add(self.summary(term), term.side());
        }
        let mut after = Summary::EMPTY;
        for at in (1..sum.terms.len()).rev() {
            after.add(self.summary(sum.terms[at]), sum.terms[at].side());
            others[at - 1].add(&after, 0);
        }
    }

    /// The options in one part, from its ruleset.
    fn gather_moves(&mut self, sum: &TermSum, total: &Summary, from: u32, frame: &mut Frame) -> Step<bool> {
        let term = sum.terms[from as usize];
        self.list_moves(term)?;
        let count = self.space.candidates.len();
        let words =
            if term.is_loose() { self.space.loose.words(term).len() } else { self.store.term(term).part().words.len() };
        let trusted = if tune!("LAZY", -1) < 0.0 {
            self.rulebook[self.rules_of(term)].trusts_hints
        } else {
            tune!("LAZY", -1) > 0.0
        };
        if trusted || count * words > MOST_EAGER_WORDS || !self.uses(Technique::Lookahead) {
            let ordered = i64::from(self.uses(Technique::Ordering));
            frame.children.extend(self.space.candidates.iter().map(|candidate| {
                let score = (ordering::from_hint(candidate.hint) + tune!("LAZYB", 0) as i64) * ordered;
                Child { score, from, is_built: false, code: candidate.code }
            }));
            return Ok(false);
        }
        for at in 0..count {
            let (candidate, mut change) = (self.space.candidates[at], TermSum::from(sum.exact));
            self.play(term, candidate.code, Tier::Loose, &sum.terms, &mut change)?;
            if self.consider(sum, total, from, change, candidate.hint, frame)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Left's options in a sum's exact value.
    ///
    /// She never needs to move in the number while something else in the sum is known not to be one
    /// (number avoidance). Learned terms are not numbers, and neither are ups and nimbers.
    #[inline]
    pub(super) fn exact_options(&self, sum: &TermSum) -> impl Iterator<Item = Exact> + use<> {
        let exact = sum.exact;
        let is_learned = |id: &TermId| !id.is_loose() && self.store.term(*id).learned().is_some();
        let avoided =
            || self.uses(Technique::NumberAvoidance) && (!exact.is_number() || sum.terms.iter().any(is_learned));
        let in_number = exact.number.left_option().filter(|_| !avoided()).map(|number| Exact { number, ..exact });
        exact.left_infinitesimal_options().chain(in_number)
    }

    /// Adds one option to the frame, unless the bounds decide it. Returns true if they show that it wins.
    #[inline]
    fn consider(
        &mut self,
        sum: &TermSum,
        total: &Summary,
        from: u32,
        mut change: TermSum,
        hint: i32,
        frame: &mut Frame,
    ) -> Step<bool> {
        self.store.follow_links(&mut change)?;
        let mut after = *frame.others.get(from as usize).unwrap_or(total);
        if cancels(sum, from, &change.terms) {
            let mut option = changed(sum, from, &change);
            self.normalise(&mut option)?;
            self.work += option.terms.len() as u64 / 4;
            after = self.summarise(&option);
        } else {
            change.terms.iter().for_each(|&term| after.add(self.summary(term), term.side()));
        }
        let negated = -change.exact;
        if let Some(right_wins) = self.uses(Technique::Lookahead).then(|| self.by_bounds(&after, 1, &negated)).flatten()
        {
            return Ok(!right_wins);
        }
        let slot = Slot::new(after.keys[1], &negated);
        self.table.place(slot.key).prefetch();
        let gain = ordering::exact_estimate(&change.exact) - ordering::exact_estimate(&sum.exact);
        let score = if self.uses(Technique::Ordering) { ordering::score(total, &after, gain, hint) } else { 0 };
        frame.children.push(Child { score, from, is_built: true, code: frame.built.len() as u64 });
        frame.built.push(Built { change, slot });
        Ok(false)
    }

    /// Looks each built option up in the table (enhanced transposition cut-off). Returns true if one
    /// wins, and drops those that lose.
    pub(super) fn look_ahead(&mut self, frame: &mut Frame) -> bool {
        let mut kept = 0;
        for at in 0..frame.children.len() {
            let child = frame.children[at];
            match frame.slot(child).and_then(|slot| self.by_table(slot)) {
                Some(false) => return true,
                Some(true) => {}
                None => {
                    frame.children[kept] = child;
                    kept += 1;
                }
            }
        }
        frame.children.truncate(kept);
        false
    }

    /// The position that a child stands for.
    #[inline]
    pub(super) fn option(&mut self, sum: &TermSum, frame: &Frame, child: Child) -> Step<TermSum> {
        if child.is_built {
            return Ok(changed(sum, child.from, &frame.built[child.code as usize].change));
        }
        let mut change = TermSum::from(sum.exact);
        self.play(sum.terms[child.from as usize], child.code, Tier::Loose, &sum.terms, &mut change)?;
        Ok(changed(sum, child.from, &change))
    }

    /// Left's distinct options in a normalised sum, each normalised. They may hold new loose terms.
    pub fn left_options(&mut self, sum: &TermSum) -> Step<Vec<TermSum>> {
        let mut options = Vec::new();
        let mut keep = |worker: &mut Self, from: usize, change: &TermSum| {
            let mut option = changed(sum, from as u32, change);
            worker.normalise(&mut option)?;
            worker.held_bytes += size_of::<(Slot, TermSum)>() + size_of_val(&option.terms[..]);
            options.push((worker.slot_of(&option), option));
            worker.tick(1 + sum.terms.len() / 4)
        };
        for (from, &term) in sum.terms.iter().enumerate().filter(|&(at, term)| at == 0 || sum.terms[at - 1] != *term) {
            if let Some(known) = self.known_options(term) {
                known.iter().try_for_each(|choice| keep(self, from, &choice.sum.shifted(sum.exact)?))?;
                continue;
            }
            self.list_moves(term)?;
            for at in 0..self.space.candidates.len() {
                let mut change = TermSum::from(sum.exact);
                self.play(term, self.space.candidates[at].code, Tier::Loose, &sum.terms, &mut change)?;
                keep(self, from, &change)?;
            }
        }
        self.exact_options(sum).try_for_each(|exact| keep(self, EXACT as usize, &exact.into()))?;
        options.sort_unstable_by_key(|(slot, _)| *slot);
        options.dedup_by_key(|(slot, _)| *slot);
        Ok(options.into_iter().map(|(_, option)| option).collect())
    }
}
