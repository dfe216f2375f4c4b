//! The value of a part is the least that no option has (the mex rule).

use std::ops::Range;

use super::choice::{Choice, Guess, Way};
use super::key::key;
use super::network::{Forecast, Query, USUAL_ODDS};
use super::survey::{Census, Surveyed};
use super::{NimBoardSearch, Reply};
use crate::engine::answer::Step;
use crate::engine::control::{Options, Tried};
use crate::engine::table::{Known, bit};
use crate::engine::technique::Technique;
use crate::engine::top::Ask;
use crate::rules::kernel::impartial::ImpartialInPlace;
use crate::rules::key::hash;
use crate::rules::lanes::Width;
use crate::rules::raise;

/// From this size on, a part is worth the network's guesses at its options.
const GUESSED_CELLS: u32 = 24;

/// Without those, what makes an option dearer, in hundredths of a doubling: each lower value that is left open, and each
/// value that is ruled out.
const OPEN_COST: i32 = 91;
const EXCLUDED_COST: i32 = -70;

/// What having several parts costs, besides a fifth of the second one's difficulty.
const SPLIT_COST: i32 = 210;

/// A question is left for later if it is so much dearer than the next. A deeper comparison saves no more nodes.
const SLACK: f32 = 1.1;

/// An option: a nimber plus parts of unknown value.
#[derive(Clone, Copy, Default)]
pub(super) struct Sum {
    nimber: u32,
    /// The place and the difficulty of the hardest part.
    hardest: Option<u32>,
    difficulty: i32,
    /// That of the second hardest.
    second: Option<i32>,
}

/// A part whose options are on the stacks.
struct Node<W> {
    cells: W,
    sums: Range<usize>,
    parts: Range<usize>,
    /// The values that some option is known to have, and values that the part does not have.
    taken: u128,
    excluded: u16,
}

impl<W> Node<W> {
    fn is_taken(&self, value: u32) -> bool {
        self.taken >> value & 1 == 1
    }

    fn ruled_out(&self) -> u16 {
        self.excluded | self.taken as u16 & (2 * bit(8) - 1)
    }
}

/// What came of looking for an option with some value.
enum Sought {
    Found,
    /// No option has this value, which is that one or a lower one.
    Missing(u32),
    Dearer(Guess),
}

impl<W: Width, G: ImpartialInPlace> NimBoardSearch<'_, '_, W, G> {
    pub(super) fn search_options(
        &mut self,
        cells: W,
        wanted: Option<u32>,
        excluded: u16,
        limit: Option<f32>,
    ) -> Step<Reply> {
        let Self { grid, seed, options: out, game, cx, .. } = self;
        let survey = Census { grid, cells, moves: true, seed: *seed, results: &cx.results, out, game: *game };
        let Surveyed { taken, look_ups, hits } = self.instructions.run(survey);
        if cx.uses(Technique::Table) {
            cx.meter.statistics.table_hits += hits as u64;
            cx.meter.statistics.table_misses += (look_ups - hits) as u64;
        }
        cx.meter.tick(look_ups)?;
        let (sums, parts, choices) = (self.sums.len(), self.parts.len(), self.choices.len());
        let mut node = Node { cells, sums: sums..sums, parts: parts..parts, taken, excluded };
        if wanted.is_some_and(|wanted| node.is_taken(wanted)) {
            return Ok((Known::Not(node.ruled_out()), None));
        }
        self.stack_options(&mut node);
        let reply = self.mex(&mut node, wanted, limit);
        self.sums.truncate(sums);
        self.parts.truncate(parts);
        self.choices.truncate(choices);
        reply
    }

    #[inline(always)]
    fn stack_options(&mut self, node: &mut Node<W>) {
        self.sums.extend(self.options.nimbers().map(|nimber| Sum { nimber, ..Sum::default() }));
        self.parts.extend_from_slice(self.options.parts());
        (node.sums.end, node.parts.end) = (self.sums.len(), self.parts.len());
        for (at, part) in (node.parts.start as u32..).zip(self.options.parts()) {
            let difficulty = G::difficulty(&self.grid, part.cells);
            let sum = &mut self.sums[node.sums.start + usize::from(part.owner)];
            if sum.hardest.is_some() {
                sum.second = sum.second.max(Some(difficulty.min(sum.difficulty)));
            }
            if sum.hardest.is_none() || difficulty > sum.difficulty {
                (sum.hardest, sum.difficulty) = (Some(at), difficulty);
            }
        }
    }

    #[inline(always)]
    fn mex(&mut self, node: &mut Node<W>, wanted: Option<u32>, limit: Option<f32>) -> Step<Reply> {
        // One option of the wanted value settles the question, so that is looked for first.
        let missing = match wanted.map(|wanted| self.seek(node, wanted, true, limit)).transpose()? {
            Some(Sought::Found) => return Ok((Known::Not(node.ruled_out()), None)),
            Some(Sought::Dearer(guess)) => return Ok((Known::Not(node.ruled_out()), Some(guess))),
            Some(Sought::Missing(value)) => Some(value),
            None => None,
        };
        let mut value = 0;
        while Some(value) != missing
            && (bit(value) & node.excluded != 0 || matches!(self.seek(node, value, false, None)?, Sought::Found))
        {
            value += 1;
        }
        Ok((Known::Value(value), None))
    }

    /// Looks for an option of this value, or if `or_lower`, for a lower value that none has, whichever promises more.
    fn seek(&mut self, node: &mut Node<W>, value: u32, or_lower: bool, limit: Option<f32>) -> Step<Sought> {
        if node.is_taken(value) {
            return Ok(Sought::Found);
        }
        let (first, is_large) = (self.choices.len(), node.cells.len() >= GUESSED_CELLS);
        self.list_options(node, value, is_large);
        for lower in (0..value).filter(|_| is_large && or_lower) {
            if !node.is_taken(lower) && bit(lower) & node.excluded == 0 {
                let guess = self.forecast(Query { cells: node.cells, wanted: lower, excluded: node.ruled_out() });
                self.choices.push(Choice::new(Way::Lower(lower as u8), guess, 0));
            }
        }
        let places = first..self.choices.len();
        if let Some(limit) = limit.filter(|_| is_large) {
            places.clone().for_each(|at| raise::<false, _>(&mut self.choices[at..]));
            let guess = Guess::all_fail(&self.choices[first..]);
            if guess.price > limit {
                self.choices.truncate(first);
                return Ok(Sought::Dearer(guess));
            }
        }
        let chance =
            is_large.then(|| 1.0 - self.choices[first..].iter().map(|it| 1.0 - it.guess().chance).product::<f32>());
        let ask = Ask { key: hash([node.cells], 0, &[value.into()], self.seed) as u64, chance };
        let mut seeking = Seeking { node, places, value, sought: Sought::Missing(value) };
        let ended = seeking.winner(self, ask, ask.key);
        self.choices.truncate(first);
        ended.map(|_| seeking.sought)
    }

    /// Stacks a choice for each option that may have this value.
    #[inline(always)]
    fn list_options(&mut self, node: &Node<W>, value: u32, is_large: bool) {
        let (first, mut ties) = (self.choices.len(), 0_u128);
        for part in self.parts[node.parts.clone()].iter().filter(|_| is_large) {
            let wanted = value ^ self.sums[node.sums.start + usize::from(part.owner)].nimber;
            self.state.guesses.prefetch(guess_key(key(part.name, self.seed), wanted, part.excluded));
        }
        for at in node.sums.clone() {
            let Sum { nimber, hardest: Some(hardest), difficulty, second } = self.sums[at] else { continue };
            let (part, wanted) = (self.parts[hardest as usize], value ^ nimber);
            let excluded = if second.is_none() { part.excluded } else { 0 };
            if excluded & bit(wanted) != 0 {
                continue;
            }
            let (key, way) = (key(part.name, self.seed), Way::Option((at - node.sums.start) as u8));
            let (split, tie) = (second.map_or(0, |second| SPLIT_COST + second / 5), key as u16 ^ wanted as u16);
            if !is_large {
                let open = (!excluded & bit(wanted).wrapping_sub(1)).count_ones() as i32;
                let cost = difficulty + OPEN_COST * open + EXCLUDED_COST * excluded.count_ones() as i32 + split;
                self.choices.push(Choice::new(way, Guess::new([USUAL_ODDS, cost]), tie));
                continue;
            }
            let place = guess_key(key, wanted, excluded);
            let (guess, is_examined) = self.state.guesses.get(place).unwrap_or_else(|| {
                let guessed = (self.forecast(Query { cells: part.cells, wanted, excluded }), false);
                self.state.guesses.put(place, guessed);
                guessed
            });
            let guess = guess.dearer(split / 2);
            let choice = Choice::new(way, guess, tie);
            // The same option twice would count twice against the question.
            let is_same = |other: &Choice| other.is_like(choice) && self.is_same(node, *other, at);
            if ties >> (tie % 128) & 1 == 0 || !self.choices[first..].iter().any(is_same) {
                ties |= 1 << (tie % 128);
                self.choices.push(if is_examined && second.is_none() { choice.examined(guess) } else { choice });
            }
        }
    }

    /// Whether a choice is of an option that equals the one at this place.
    fn is_same(&self, node: &Node<W>, choice: Choice, at: usize) -> bool {
        let Way::Option(place) = choice.way() else { return false };
        let name = |sum: Sum| sum.hardest.filter(|_| sum.second.is_none()).map(|at| self.parts[at as usize].name);
        let (own, other) = (self.sums[at], self.sums[node.sums.start + usize::from(place)]);
        own.nimber == other.nimber && name(own).is_some() && name(own) == name(other)
    }

    fn forecast(&mut self, query: Query<W>) -> Guess {
        self.cx.meter.add_work(4);
        Guess::new(self.instructions.run(Forecast { weights: G::NETWORK, grid: &self.grid, query, game: self.game }))
    }

    /// Asks whether an option has this value, and notes any value that turns up. All its parts but the hardest are solved
    /// outright. Gives the guess of a question that is too dear.
    #[inline(always)]
    fn ask_sum(&mut self, node: &mut Node<W>, place: u8, value: u32, limit: Option<f32>) -> Step<Option<Guess>> {
        let Sum { mut nimber, hardest, second, .. } = self.sums[node.sums.start + usize::from(place)];
        // Its value may have turned up since it was listed.
        let Some(hardest) = hardest.map(|at| at as usize) else { return Ok(None) };
        for other in node.parts.clone().take(if second.is_some() { usize::MAX } else { 0 }) {
            if self.parts[other].owner == place
                && other != hardest
                && let (Known::Value(found), _) = self.ask(self.parts[other], None, None)?
            {
                nimber ^= found;
            }
        }
        let (part, wanted) = (self.parts[hardest], value ^ nimber);
        let (known, dearer) = self.ask(part, Some(wanted), limit)?;
        match known {
            Known::Value(found) => {
                node.taken |= 1 << (found ^ nimber);
                self.sums[node.sums.start + usize::from(place)].hardest = None;
            }
            Known::Not(excluded) => {
                self.parts[hardest].excluded |= excluded;
                if let Some(guess) = dearer {
                    self.state.guesses.put(guess_key(key(part.name, self.seed), wanted, excluded), (guess, true));
                }
            }
        }
        Ok(dearer)
    }
}

/// The choices of a search for an option of some value.
struct Seeking<'n, W> {
    node: &'n mut Node<W>,
    places: Range<usize>,
    value: u32,
    sought: Sought,
}

impl<'s, 'a, W: Width, G: ImpartialInPlace> Options<NimBoardSearch<'s, 'a, W, G>> for Seeking<'_, W> {
    type Item = Choice;

    #[inline(always)]
    fn list<'l>(&'l mut self, search: &'l mut NimBoardSearch<'s, 'a, W, G>) -> &'l mut [Choice] {
        &mut search.choices[self.places.clone()]
    }

    #[inline(always)]
    fn raise(rest: &mut [Choice], _: usize) {
        raise::<false, _>(rest);
    }

    #[inline(always)]
    fn name(choice: &Choice) -> u32 {
        choice.name()
    }

    #[inline(always)]
    fn search(&mut self, search: &mut NimBoardSearch<'s, 'a, W, G>, at: usize) -> Step<Tried> {
        let at = self.places.start + at;
        let (choice, mut limit) = (search.choices[at], None);
        if self.node.cells.len() >= GUESSED_CELLS && !choice.is_examined() {
            limit = search.choices[at + 1..self.places.end].iter().min().map(|next| SLACK * next.guess().price);
        }
        let dearer = match choice.way() {
            Way::Option(place) => search.ask_sum(self.node, place, self.value, limit)?,
            Way::Lower(lower) => match search.seek(self.node, lower.into(), false, limit)? {
                Sought::Found => None,
                Sought::Dearer(guess) => Some(guess),
                missing => {
                    self.sought = missing;
                    return Ok(Tried::Wins);
                }
            },
        };
        if self.node.is_taken(self.value) {
            self.sought = Sought::Found;
            return Ok(Tried::Wins);
        }
        Ok(dearer.map_or(Tried::Fails, |guess| {
            search.choices[at] = choice.examined(guess);
            Tried::Later
        }))
    }
}

#[inline(always)]
fn guess_key(part: u128, wanted: u32, excluded: u16) -> u128 {
    part ^ (u128::from(wanted << 9 | u32::from(excluded)) * (0x9E37_79B9 << 64 | 0x7F4A_7C15))
}
