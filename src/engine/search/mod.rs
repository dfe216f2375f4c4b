//! The search: does Left win this sum by starting?
//!
//! Left is always the one to move. Right's turn in G is Left's turn in −G, so a position and its
//! negative share all that is known of them.

mod children;
mod general;
mod handicap;
mod history;
mod slices;
mod summed;

use std::cell::Cell;
use std::sync::Arc;

use children::{Child, Expansion, Frame};
use history::History;
use summed::SummedOptions;

use super::answer::Step;
use super::board::{BoardState, Suited};
use super::context::{Context, metered_by};
use super::control::{Metered, Options, Tried};
use super::table::Slot;
use super::technique::Technique;
use super::terms::{Summary, TermSum, Terms};
use super::top::Ask;
use crate::platform::Pool;

/// The work of the first try, where two ways to an answer take turns.
const FIRST_TURN: u64 = 200_000;

/// All that the search asks of learning. Learning, in turn, only asks the search who wins.
pub(super) trait Learner {
    /// Counts a visit to the terms of a sum that is about to be searched, and may learn some by side searches. Returns
    /// whether the sum must be simplified again.
    fn visit(&mut self, cx: &mut Context, search: &mut SearchState, sum: &mut TermSum) -> Step<bool>;

    /// Replaces one pair of terms of a normalised sum by a simpler equal game, if one is known.
    fn replace_pair(&self, terms: &Terms, sum: &mut TermSum) -> bool;

    /// An equal sum of learned terms, if `budget` is enough to learn them all.
    fn learned(
        &mut self,
        cx: &mut Context,
        search: &mut SearchState,
        sum: &TermSum,
        budget: u64,
    ) -> Step<Option<TermSum>>;

    /// Whether a side search is running. It is kept plain, and starts no other.
    fn is_at_work(&self) -> bool;
}

/// The way into the in-place search.
#[derive(Clone, Copy)]
pub(super) struct InPlaceSearch {
    pub suited: fn(&Terms, &TermSum, bool) -> Option<Box<Suited>>,
    pub wins: fn(Suited, &mut Search, &mut BoardState) -> Step<Option<bool>>,
}

/// What the search keeps from one question to the next.
pub(super) struct SearchState {
    frames: Vec<Frame>,
    summed: SummedOptions,
    history: History,
    /// `None` while the in-place search has it. What that hands back is not searched in place again.
    board: Option<Box<BoardState>>,
    /// How often a pair of terms has been replaced by a simpler game.
    pairs_replaced: u64,
    /// That of the current question.
    pub in_place: Option<InPlaceSearch>,
}

impl SearchState {
    pub fn new(pool: &Arc<Pool>) -> Self {
        let (summed, history, board) = (SummedOptions::new(pool), History::new(pool), Box::new(BoardState::new(pool)));
        Self { frames: Vec::new(), summed, history, board: Some(board), pairs_replaced: 0, in_place: None }
    }

    pub fn drop_frames(&mut self) {
        self.frames = Vec::new();
    }
}

pub(super) struct Search<'s, 'a> {
    pub cx: &'s mut Context<'a>,
    pub state: &'s mut SearchState,
    pub learner: &'s mut dyn Learner,
}

metered_by!(Search<'_, 'a>, cx);

impl<'a> Search<'_, 'a> {
    /// Whether Left wins `sum` by starting.
    pub fn wins(&mut self, sum: TermSum) -> Step<bool> {
        self.search(sum, true)
    }

    fn search(&mut self, mut sum: TermSum, is_root: bool) -> Step<bool> {
        self.cx.count_node(&sum)?;
        loop {
            // 1. Simplify: substitute the simplest equal games, and cancel G with −G.
            self.simplify(&mut sum)?;

            // 2. Stop if the bounds of the terms decide, or the table knows this sum, a worse one that wins or a better
            //    one that loses.
            let total = self.cx.terms.summarise(&sum);
            let slot = match self.cx.look_up(&sum, &total) {
                Ok(wins) => return Ok(wins),
                Err(slot) => slot,
            };

            // 3. Search one large board beside learned terms in place.
            let before = self.cx.meter.work();
            if let Some(wins) = self.in_place(&sum, &total, is_root)? {
                self.cx.record(slot, wins, before);
                return Ok(wins);
            }

            // 4. Count the visit to each term, and learn those that recur. If that
            //    changed the sum, start again.
            if self.learner.visit(self.cx, self.state, &mut sum)? {
                continue;
            }

            // 5. Search the options, and record the result. A stopped search records nothing.
            let before = self.cx.meter.work();
            let mut frame = self.state.frames.pop().unwrap_or_default();
            let wins = self.descend(|search| search.has_winning_option(&sum, &total, slot, &mut frame));
            self.state.frames.push(frame);
            return wins.inspect(|&wins| self.cx.record(slot, wins, before));
        }
    }

    fn has_winning_option(&mut self, sum: &TermSum, total: &Summary, slot: Slot, frame: &mut Frame) -> Step<bool> {
        // 6. Stop if the likely winner wins even with one hand tied.
        if let Some(wins) = self.by_handicap(sum, total)? {
            return Ok(wins);
        }

        // 7. Build the options. One that the bounds or the table know to win ends the node unsearched.
        if self.expansion().gather(sum, total, frame)? {
            return Ok(true);
        }

        // 8. Search the rest, best first: Left wins if Right loses one of them.
        let (start, whole) = (self.cx.meter.work(), slot.key as u64 ^ u64::from(slot.level()));
        let mut children = Children { sum, frame, last_start: start };
        if let Some(at) = children.winner(self, Ask { key: 0, chance: None }, whole)? {
            if at > 0 && !self.learner.is_at_work() && self.cx.uses(Technique::History) {
                let wasted = children.last_start - start;
                self.expansion().learn_order(sum, frame, at, wasted);
            }
            return Ok(true);
        }

        // 9. In misère play she wins if she cannot move.
        Ok(frame.children.is_empty() && self.cx.is_misere() && !self.cx.terms.has_move(&mut self.cx.meter, sum)?)
    }

    #[inline]
    fn by_handicap(&mut self, sum: &TermSum, total: &Summary) -> Step<Option<bool>> {
        let handicap = if self.learner.is_at_work() { None } else { handicap::for_leader(self.cx, sum, total)? };
        let Some((weaker, left_leads)) = handicap else { return Ok(None) };
        Ok((self.wins(weaker)? == left_leads).then_some(left_leads))
    }

    /// Whether Left wins by starting, if the in-place search takes the sum. Parts beside the board are learned for
    /// that only at the root; further down, visits see to it.
    #[inline]
    fn in_place(&mut self, sum: &TermSum, total: &Summary, is_root: bool) -> Step<Option<bool>> {
        let is_on = self.state.board.is_some() && self.cx.uses(Technique::InPlace) && !self.learner.is_at_work();
        let Some(InPlaceSearch { suited, wins }) = self.state.in_place.filter(|_| is_on) else { return Ok(None) };
        let Some(board) = suited(&self.cx.terms, sum, is_root) else { return Ok(None) };
        let (is_tuned, board) = (board.is_tuned(), Cell::new(Some(board)));
        let search = |this: &mut Self| {
            let suited = board.take().or_else(|| suited(&this.cx.terms, sum, is_root));
            Ok(suited.and_then(|it| this.with_board(|this, state| wins(*it, this, state))).transpose()?.flatten())
        };
        let Some(left_leads) = handicap::left_leads(self.cx, sum, total).filter(|_| !is_tuned) else {
            return search(self);
        };
        // A plain game's handicap is one board too, so it must come while the in-place search is free. After the first
        // turn, most of its share goes to the likely winner.
        self.by_turns(FIRST_TURN, search, |this, side, turn| {
            let Some(weaker) = handicap::handicapped(this.cx, sum, side)? else { return Ok(Some(false)) };
            let share = match left_leads == (side == 0) {
                _ if turn == FIRST_TURN => 4,
                true => 8,
                false => 32,
            };
            // Other moves win there, so it keeps out of the search's history.
            let history = this.with_board(|_, state| std::mem::take(&mut state.history));
            let wins = this.attempt(turn / share, |this| this.wins(weaker));
            this.with_board(|_, state| state.history = history.unwrap_or_default());
            Ok(wins?.map(|wins| wins == (side == 0)))
        })
    }

    /// Lets a `search` take turns with a `shortcut` for each side, as either may be far the quicker. A shortcut gets the work
    /// of a turn. It says whether it has shown its side to win with Left to start, unless it needs more.
    fn by_turns<T: From<bool>>(
        &mut self,
        mut turn: u64,
        search: impl Fn(&mut Self) -> Step<T>,
        shortcut: impl Fn(&mut Self, usize, u64) -> Step<Option<bool>>,
    ) -> Step<T> {
        let mut open = [true; 2];
        loop {
            for (side, is_open) in open.iter_mut().enumerate().filter(|(_, is_open)| **is_open) {
                match self.descend(|this| shortcut(this, side, turn))? {
                    Some(true) => return Ok((side == 0).into()),
                    shown => *is_open = shown.is_none(),
                }
            }
            if open == [false; 2] {
                return search(self);
            } else if let Some(found) = self.within(turn, &search)? {
                return Ok(found);
            }
            turn = turn.saturating_mul(2);
        }
    }

    /// Lends `task` the state of the in-place search, unless that is at work.
    pub fn with_board<T>(&mut self, task: impl FnOnce(&mut Self, &mut BoardState) -> T) -> Option<T> {
        let mut state = self.state.board.take()?;
        let result = task(self, &mut state);
        self.state.board = Some(state);
        Some(result)
    }

    #[inline]
    fn expansion(&mut self) -> Expansion<'_, 'a> {
        Expansion { cx: self.cx, summed: &mut self.state.summed, history: &mut self.state.history }
    }

    #[inline]
    pub fn simplify(&mut self, sum: &mut TermSum) -> Step<()> {
        self.cx.terms.normalise(sum)?;
        // Interned terms sort before the transient ones.
        while sum.terms.get(1).is_some_and(|id| !id.is_transient()) && self.learner.replace_pair(&self.cx.terms, sum) {
            self.cx.terms.normalise(sum)?;
            self.state.pairs_replaced += 1;
            self.tick(sum.terms.len())?;
        }
        self.cx.meter.statistics.max_terms = self.cx.meter.statistics.max_terms.max(sum.terms.len() as u64);
        self.cx.meter.add_work(sum.terms.len());
        Ok(())
    }
}

struct Children<'c> {
    sum: &'c TermSum,
    frame: &'c mut Frame,
    /// The work at which the latest was begun.
    last_start: u64,
}

impl<'s, 'a> Options<Search<'s, 'a>> for Children<'_> {
    type Item = Child;

    #[inline(always)]
    fn list<'l>(&'l mut self, _: &'l mut Search<'s, 'a>) -> &'l mut [Child] {
        &mut self.frame.children
    }

    #[inline(always)]
    fn raise(rest: &mut [Child], taken: usize) {
        Child::raise(rest, taken);
    }

    #[inline(always)]
    fn name(child: &Child) -> u32 {
        child.name()
    }

    #[inline(always)]
    fn search(&mut self, search: &mut Search<'s, 'a>, at: usize) -> Step<Tried> {
        let (child, pairs, mark) = (self.frame.children[at], search.state.pairs_replaced, search.mark());
        self.last_start = search.cx.meter.work();
        let option = search.expansion().option(self.sum, self.frame, &child);
        let right_wins = option.and_then(|option| search.search(option.signed(1), false));
        search.release(mark);
        // Replacing a pair changes a sum's key, and the next look-ahead will use the old one.
        if let (Some(slot), &Ok(wins), true) = (child.slot, &right_wins, pairs != search.state.pairs_replaced) {
            search.cx.record(slot, wins, self.last_start);
        }
        Ok((!right_wins?).into())
    }
}
