//! Spends a game's dear verdicts on a position and its best options, and orders those by its guesses.

use std::ops::Range;

use super::rest::RestId;
use super::search::{Line, Node};
use super::{BoardSearch, General};
use crate::engine::answer::Step;
use crate::rules::kernel::{InPlace, Verdict};
use crate::rules::{PASS, Rated};

/// So many of her best options are looked up, so many are judged for her, and so many of those for him too.
const LOOKED_UP: usize = 4;
const JUDGED: usize = 10;
const JUDGED_TWICE: usize = 4;

/// An option that is rated this much below the best is not judged.
const RATING_GAP: i32 = 140;

/// From this usual work on, her options are judged even if she seems to lose.
const DOUBTFUL_WORK: u64 = 100_000;

impl<'a, S: General<'a>, G: InPlace> BoardSearch<'_, S, G> {
    /// Whether she wins, if a verdict on the position or on one of its best options from `first` on tells.
    #[inline(never)]
    pub(super) fn consult(&mut self, position: &G, rest: RestId, first: usize, line: Line) -> Step<Option<bool>> {
        if line.is_likely_lost && self.judge(position, rest, true)?.is_loss() {
            return Ok(Some(false));
        } else if line.is_likely_lost && line.usual < DOUBTFUL_WORK {
            return Ok(None);
        }
        let (tried, child) = (self.best_options(first, JUDGED), &mut Node::default());
        let won_by = |this: &mut Self, at: usize| {
            this.note_win(position, first, this.state.options[at].code(), line);
            Ok(Some(true))
        };
        for at in tried.clone().take(LOOKED_UP) {
            self.make(position, rest, self.state.options[at].code(), child)?;
            if self.general.cx().by_board_table(child.slot) == Some(false) {
                return won_by(self, at);
            }
        }
        for at in tried {
            let (_, rest) = self.play_whole(position, rest, self.state.options[at].code(), &mut child.position);
            match self.judge(&child.position, rest, true)? {
                Verdict::Open { lead, tempo } => self.promote(at, 2 * (lead - tempo)),
                verdict if verdict.is_loss() => return won_by(self, at),
                Verdict::Proved(_) => {}
            }
        }
        if !line.is_likely_lost && self.judge(position, rest, true)?.is_loss() {
            return Ok(Some(false));
        }
        // A guess for him bounds an option from the other side, but it is a verdict for her that will end the proof.
        let (close, passed) = (self.best_options(first, JUDGED_TWICE), &mut G::default());
        for at in close.clone().filter(|_| close.len() > 1) {
            let (_, rest) = self.play_whole(position, rest, self.state.options[at].code(), &mut child.position);
            child.position.play(&self.ground, PASS, passed);
            if let Verdict::Open { lead, tempo } = self.judge(passed, -rest, false)? {
                self.promote(at, -lead - tempo);
            }
        }
        Ok(None)
    }

    /// Sorts the options from `first` on, and returns at most `count` that are near the best.
    fn best_options(&mut self, first: usize, count: usize) -> Range<usize> {
        let options = &mut self.state.options[first..];
        Rated::sort(options);
        let is_near = |option: &&Rated| option.rating() >= options[0].rating() - RATING_GAP;
        first..first + options.iter().take(count).take_while(is_near).count()
    }

    /// Changes an option's rating, and puts it before those that have been looked at less.
    fn promote(&mut self, at: usize, change: i32) {
        self.state.options[at].raise(change.clamp(-1 << 20, 1 << 20) + (1 << 24));
    }
}
