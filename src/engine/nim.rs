//! Impartial games: is this part's nim value n?
//!
//! A sum is never searched: its value is the XOR of its parts' (Sprague–Grundy), so all parts but
//! the hardest are solved outright and that one is asked a single question (Lemoine and Viennot).

use std::ops::Range;

use super::adopt::PLAY_WORK;
use super::answer::Step;
use super::ordering;
use super::rulebook::RulesId;
use super::table::Table;
use super::team::{Question, Turn};
use super::technique::Technique;
use super::worker::Worker;
use crate::rules::{Candidate, Mode, ONE_MOVE};
use crate::value::Player;

/// A part of an impartial game.
#[derive(Clone)]
pub(crate) struct NimPart {
    pub(super) key: u128,
    rules: RulesId,
    size: u32,
    words: Range<usize>,
}

/// A nimber plus the parts in a range of the stack, the hardest last.
#[derive(Clone)]
pub(crate) struct NimSum {
    pub nimber: u32,
    pub parts: Range<usize>,
}

#[derive(Clone, Default)]
pub(super) struct NimStack {
    parts: Vec<NimPart>,
    words: Vec<u64>,
    /// The options along the line of play.
    options: Vec<NimOption>,
}

#[derive(Clone)]
struct NimOption {
    sum: NimSum,
    difficulty: f32,
    /// Its place in the order for the value being looked for; `u32::MAX` if it cannot have that value.
    cost: u32,
    /// Breaks ties in the same way at every node, so that the same few parts get solved.
    rank: u32,
}

impl NimStack {
    pub fn clear(&mut self) {
        self.truncate([0; 3]);
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.parts[..]) + size_of_val(&self.words[..]) + size_of_val(&self.options[..])
    }

    #[inline]
    fn push(&mut self, key: u128, rules: RulesId, size: u32, words: &[u64]) {
        let start = self.words.len();
        self.words.extend(words.iter().copied());
        self.parts.push(NimPart { key, rules, size, words: start..self.words.len() });
    }

    /// Makes an option of the parts from `start` on. A hint of one move counts as much as a part
    /// that is some moves shorter.
    #[inline]
    fn close_option(&mut self, nimber: u32, start: usize, hint: i32) {
        let difficulty = (1.0 - hint as f32 / (16.0 * ONE_MOVE as f32)).max(0.01);
        self.options.push(NimOption {
            sum: NimSum { nimber, parts: start..self.parts.len() },
            difficulty,
            cost: 0,
            rank: 0,
        });
    }

    pub fn mark(&self) -> [usize; 3] {
        [self.parts.len(), self.words.len(), self.options.len()]
    }

    pub fn truncate(&mut self, [parts, words, options]: [usize; 3]) {
        self.parts.truncate(parts);
        self.words.truncate(words);
        self.options.truncate(options);
    }
}

/// What is known of a part's value.
#[derive(Clone, Copy)]
pub(super) enum Known {
    Value(u32),
    /// A set of small values that it does not have.
    Not(u16),
}

/// A part up to this size gets its value at the first question, since more questions will follow.
const SOLVED_OUTRIGHT: u32 = 6;

/// A payload is a value below this, or this plus a set of the values below 9.
const NOT: u16 = 1 << 9;

impl Known {
    #[inline]
    pub fn look_up(table: &Table, key: u128) -> Option<Self> {
        table
            .place(key)
            .find(|payload| Some(if payload < NOT { Self::Value(payload.into()) } else { Self::Not(payload - NOT) }))
    }

    /// Whether this says if the value is the one `wanted`, or for `None`, what it is.
    #[inline]
    pub fn settles(self, wanted: Option<u32>) -> bool {
        match self {
            Self::Value(_) => true,
            Self::Not(set) => wanted.is_some_and(|wanted| bit(wanted) & set != 0),
        }
    }
}

#[inline]
fn bit(value: u32) -> u16 {
    if value < NOT.ilog2() { 1 << value } else { 0 }
}

impl Worker<'_> {
    #[inline]
    fn known(&mut self, key: u128) -> Known {
        let found = self.uses(Technique::Table).then(|| Known::look_up(self.table, key)).flatten();
        *if found.is_some() { &mut self.statistics.table_hits } else { &mut self.statistics.table_misses } += 1;
        found.unwrap_or(Known::Not(0))
    }

    /// Moves the parts buffer onto the stack, and returns its nimber.
    #[inline]
    pub(super) fn stack_parts(&mut self, rules: RulesId) -> u32 {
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
    pub(super) fn settle(&mut self, sum: &mut NimSum) {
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

    /// The nim value of a sum.
    pub fn nim_value(&mut self, sum: &NimSum) -> Step<u32> {
        self.together(|worker| worker.value_of(sum.nimber, sum.parts.clone()))
    }

    /// Whether the nim value of a sum is `value`.
    pub fn has_nim_value(&mut self, sum: &NimSum, value: u32) -> Step<bool> {
        self.together(|worker| Ok(worker.test(sum, value, Turn::Last)? == Some(true)))
    }

    fn value_of(&mut self, nimber: u32, mut parts: Range<usize>) -> Step<u32> {
        parts.try_fold(nimber, |nimber, part| match self.ask(part, None, Turn::Last)? {
            Some(Known::Value(value)) => Ok(nimber ^ value),
            _ => unreachable!("an open question gets a value on its last turn"),
        })
    }

    /// Whether the nim value of a sum is `value`; `None` if the question is put off.
    #[inline]
    fn test(&mut self, sum: &NimSum, value: u32, turn: Turn) -> Step<Option<bool>> {
        let Some(hardest) = sum.parts.clone().next_back() else { return Ok(Some(sum.nimber == value)) };
        let wanted = value ^ self.value_of(sum.nimber, sum.parts.start..hardest)?;
        Ok(self.ask(hardest, Some(wanted), turn)?.map(|known| matches!(known, Known::Value(found) if found == wanted)))
    }

    /// The value of the part at this place on the stack, or else that it is not the one `wanted`.
    /// `None` if the question is put off.
    fn ask(&mut self, part: usize, wanted: Option<u32>, turn: Turn) -> Step<Option<Known>> {
        let NimPart { key, size, .. } = self.space.nim.parts[part];
        loop {
            let excluded = match self.known(key) {
                // A value is at most the length of the longest line of play.
                known @ Known::Not(set) if !known.settles(wanted) && wanted.is_none_or(|wanted| wanted <= size) => set,
                known => return Ok(Some(known)),
            };
            if self.is_taken(Question::Nim(key, wanted), turn) {
                return Ok(None);
            }
            self.count_node()?;
            let wanted = wanted.filter(|_| size > SOLVED_OUTRIGHT);
            let (mark, work) = (self.space.nim.mark(), self.work);
            let known =
                self.enter(Question::Nim(key, wanted), turn, |worker| worker.search_options(part, wanted, excluded));
            self.space.nim.truncate(mark);
            let Some(known) = known? else { continue };
            let payload = match known {
                Known::Value(value) => u16::try_from(value).ok().filter(|&value| value < NOT),
                Known::Not(set) => Some(NOT | set),
            };
            if let Some(payload) = payload.filter(|_| self.uses(Technique::Table)) {
                self.remember(self.table.place(key), payload, self.work - work, |_| true);
            }
            return Ok(Some(known));
        }
    }

    /// The value is the least that no option has (the mex rule).
    fn search_options(&mut self, part: usize, wanted: Option<u32>, mut excluded: u16) -> Step<Known> {
        let first = self.space.nim.options.len();
        let is_refuted = self.stack_options(part, wanted, &mut excluded)?;
        let options = first..self.space.nim.options.len();
        // One option of the wanted value settles the question, so that is looked for first.
        if let Some(wanted) = wanted
            && (is_refuted || self.some_option_has(options.clone(), wanted)?)
        {
            return Ok(Known::Not(excluded | bit(wanted)));
        }
        let mut value = 0;
        while Some(value) != wanted && (bit(value) & excluded != 0 || self.some_option_has(options.clone(), value)?) {
            value += 1;
        }
        Ok(Known::Value(value))
    }

    fn some_option_has(&mut self, options: Range<usize>, value: u32) -> Step<bool> {
        self.tick(options.len())?;
        // Look at all the options before searching any, and start with the likeliest and cheapest.
        for at in options.clone() {
            let NimOption { sum, difficulty, .. } = self.space.nim.options[at].clone();
            let Some(hardest) = sum.parts.clone().next_back() else {
                if sum.nimber == value {
                    return Ok(true);
                }
                self.space.nim.options[at].cost = u32::MAX;
                continue;
            };
            let wanted = value ^ sum.nimber;
            self.space.nim.options[at].cost = match self.known(self.space.nim.parts[hardest].key) {
                _ if sum.parts.len() > 1 => difficulty.to_bits(),
                Known::Value(known) if known == wanted => return Ok(true),
                known @ Known::Not(set) if !known.settles(Some(wanted)) => {
                    let open = (!set & (bit(wanted).wrapping_sub(1))).count_ones();
                    (difficulty * (1.0 + 0.1 * open as f32)
                        / (1.0 + 0.15 * set.count_ones() as f32))
                        .to_bits()
                }
                _ => u32::MAX,
            };
        }
        if self.uses(Technique::Ordering) {
            self.space.nim.options[options.clone()].sort_unstable_by_key(|option| (option.cost, option.rank));
        }
        let (mut put_off, mut turn) = (Vec::new(), Turn::Eldest);
        for at in options {
            let NimOption { sum, cost, .. } = self.space.nim.options[at].clone();
            if cost != u32::MAX {
                match self.test(&sum, value, turn)? {
                    Some(true) => return Ok(true),
                    Some(false) => turn = Turn::Younger,
                    None => put_off.push(sum),
                }
            }
        }
        for sum in put_off {
            if self.test(&sum, value, Turn::Last)? == Some(true) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Puts a part's options on the stack, and adds the values of the known ones to `excluded`.
    /// Stops with true at one that has the value `wanted`.
    fn stack_options(&mut self, part: usize, wanted: Option<u32>, excluded: &mut u16) -> Step<bool> {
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
        if !self.rulebook[rules].is_costly {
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
