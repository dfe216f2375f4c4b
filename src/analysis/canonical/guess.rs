//! The form of a large game from a few of its options. Searches, which cost far less than forms, rule the others out.

use super::arena::{Forms, Id};
use super::print::Reading;
use crate::api::Game;
use crate::engine::{Metered, Step, Technique, TermSum};

/// In a shorter game the forms of all the options are quicker than searches.
const LEAST_HEIGHT: u32 = 8;

/// Searches against a form of this size pay only if they spare so many options for each that is needed.
const LARGE_FORM: u64 = 300;
const LEAST_SPARED: usize = 8;

/// What it may take to learn a guess, which gives it bounds.
const LEARNING_WORK: u64 = 1_000_000;

/// How guesses have fared in one question.
#[derive(Default)]
pub(super) struct Guesses {
    needed: usize,
    spared: usize,
    are_given_up: bool,
}

impl Forms<'_, '_> {
    /// The form of one term.
    ///
    /// An option that is not at least a game may be added to it without changing its value (the gift horse principle).
    /// So the game of some options is that of all, once each of the others is shown to be such a gift.
    pub(super) fn of_options(&mut self, game: &TermSum) -> Step<Id> {
        let is_tall = self.worker.cx.terms.height(game) >= LEAST_HEIGHT || !self.worker.cx.uses(Technique::SmallBoards);
        // Left's options in the game and in its negative. Those without a form have the most promising last.
        let (mut taken, mut open) = ([Vec::new(), Vec::new()], [Vec::new(), Vec::new()]);
        let last = usize::from(!game.terms[0].is_own_negative());
        for side in 0..=last {
            let options = self.worker.cx.terms.left_options(&mut self.worker.cx.meter, &game.clone().signed(side))?;
            for option in options {
                match is_tall && !self.guesses.are_given_up && !self.has_form(&option) {
                    true => open[side].push(option),
                    false => taken[side].push(self.of_sum(&option)?),
                }
            }
            open[side].sort_by_cached_key(|option| self.worker.promise(option));
        }
        loop {
            let guess = self.reduce([0, last].map(|side| taken[side].clone()))?;
            let Some((side, at)) = self.descend(|forms| forms.needed(guess, &open))? else {
                self.guesses.spared += open[0].len() + open[1].len();
                return Ok(guess);
            };
            self.guesses.needed += 1;
            taken[side].push(self.of_sum(&open[side].remove(at))?);
            for side in 0..=last {
                while let Some(option) = open[side].pop_if(|_| self.guesses.are_given_up) {
                    taken[side].push(self.of_sum(&option)?);
                }
            }
        }
    }

    fn has_form(&self, sum: &TermSum) -> bool {
        let key = |term| self.worker.cx.terms.key_of(&TermSum::of(term));
        sum.terms.iter().all(|term| self.terms.contains_key(&key(term.positive())))
    }

    /// The side and the place of an option that is not shown to be a gift to `guess`.
    fn needed(&mut self, guess: Id, open: &[Vec<TermSum>; 2]) -> Step<Option<(usize, usize)>> {
        let mut places = (0..2).flat_map(|side| (0..open[side].len()).rev().map(move |at| (side, at))).peekable();
        let is_large = self.node(guess).size > LARGE_FORM;
        self.guesses.are_given_up |= is_large && self.guesses.spared < LEAST_SPARED * self.guesses.needed;
        if places.peek().is_none() || self.guesses.are_given_up {
            return Ok(places.next());
        }
        // A text has limits that a form has not.
        let Ok(game) = Game::parse("game", &self.text(guess, Reading::Value)?) else { return Ok(places.next()) };
        let guess = self.worker.image(game.position())?;
        let guess = self.worker.learn_sum(&guess, LEARNING_WORK)?.unwrap_or(guess);
        for (side, at) in places {
            if !self.worker.solve(guess.clone().signed(side).minus(&open[side][at])?)? {
                return Ok(Some((side, at)));
            }
        }
        Ok(None)
    }
}
