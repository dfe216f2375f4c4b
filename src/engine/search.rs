//! The search: does Left win this sum by starting?
//!
//! Left is always the one to move. Right's turn in G is Left's turn in −G, so a position and its
//! negative share all that is known of them.

use super::answer::{Halt, Step, StopReason};
use super::children::Frame;
use super::floor::MAX_TERMS;
use super::technique::Technique;
use super::term::{Summary, TermSum};
use super::worker::Worker;

impl Worker<'_> {
    /// Whether Left wins `sum` by starting.
    pub fn wins(&mut self, mut sum: TermSum) -> Step<bool> {
        self.count_node()?;
        loop {
            // 1. Simplify: substitute the simplest equal games, and cancel G with −G.
            self.simplify(&mut sum)?;
            if sum.terms.is_empty() {
                return Ok(!(-sum.exact).is_nonnegative());
            }

            // 2. Add up the bounds of the terms, and stop if they decide.
            let total = self.summarise(&sum);
            if let Some(wins) = self.by_bounds(&total, 0, &sum.exact) {
                return Ok(wins);
            }

            // 3. Stop if the table knows this sum, or a worse one that wins, or a better one that loses.
            let slot = super::verdict::Slot::new(total.keys[0], &sum.exact);
            if let Some(wins) = self.by_table(slot) {
                return Ok(wins);
            }

            // 4. Count the visit to each term, and learn those that have become hot. If that
            //    changed the sum, start again.
            if self.visit(&mut sum)? {
                continue;
            }

            // 5. Search the options, and record the result. A stopped search records nothing.
            let before = self.work;
            let mut frame = self.space.frames.pop().unwrap_or_default();
            let wins = self.descend(|worker| worker.has_winning_option(&sum, &total, &mut frame));
            self.space.frames.push(frame);
            let wins = wins?;
            self.record(slot, wins, self.work - before);
            return Ok(wins);
        }
    }

    fn has_winning_option(&mut self, sum: &TermSum, total: &Summary, frame: &mut Frame) -> Step<bool> {
        // 6. Build the options. One that the bounds or the table know to win ends the node unsearched.
        if self.gather(sum, total, frame)? || self.uses(Technique::Lookahead) && self.look_ahead(frame) {
            return Ok(true);
        }

        // 7. Search the rest, best first: Left wins if Right loses one of them.
        for at in 0..frame.children.len() {
            frame.select(at);
            let (child, loose) = (frame.children[at], self.space.loose.len());
            let option = self.option(sum, frame, child)?;
            let right_wins = self.wins(option.signed(1))?;
            self.space.loose.truncate(loose);
            if !right_wins {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline]
    fn simplify(&mut self, sum: &mut TermSum) -> Step<()> {
        self.normalise(sum)?;
        if sum.terms.len() > MAX_TERMS {
            return Err(Halt::Stopped(StopReason::Memory));
        }
        self.statistics.max_terms = self.statistics.max_terms.max(sum.terms.len() as u64);
        self.work += sum.terms.len() as u64;
        Ok(())
    }

    /// Whether `a ≤ b`: Left, starting, loses a − b.
    pub fn is_at_most(&mut self, a: &TermSum, b: &TermSum) -> Step<bool> {
        Ok(!self.wins(a.minus(b)?)?)
    }
}
