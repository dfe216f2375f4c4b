//! How many moves amazons of one colour can make alone. A *defective* territory has more empty
//! cells than that.

use std::ops::RangeInclusive;

use super::each_move;
use crate::rules::games::territory;
use crate::rules::grid::{Bits, Frame, QUEEN};
use crate::rules::ply::Ply;

/// Moves that may be tried, for each empty cell and in all. A territory that needs more is left to
/// the engine, which can be stopped.
const EFFORT: i32 = 48;
const MOST_EFFORT: i32 = 1024;

/// Proved bounds on the number of moves, which are nearly always equal. Adds what they cost to `work`.
pub(super) fn moves_alone<B: Bits>(frame: &Frame<B>, amazons: &B, empty: &B, work: &mut usize) -> RangeInclusive<i32> {
    let mut most = empty.score();
    let plodded = territory::plod(frame, amazons, empty).0;
    let effort = MOST_EFFORT.min(EFFORT * most);
    let mut search = Search { frame, effort, longest: plodded };
    while !B::WIDE && search.longest < most && search.extend(amazons, empty, 0, most).is_ok() {
        most -= 1;
    }
    *work += (empty.score() + 12 * (effort - search.effort)) as usize;
    search.longest..=most
}

/// The search has reached its goal, or run out of effort.
struct Finished;

struct Search<'a, B> {
    frame: &'a Frame<B>,
    effort: i32,
    /// The most moves in any line so far.
    longest: i32,
}

impl<B: Bits> Search<'_, B> {
    /// Returns `Ok` only if no line from here, after `made` moves, has `goal` moves in all.
    /// Each level fills a cell of a narrow board, which bounds the depth.
    fn extend(&mut self, amazons: &B, empty: &B, made: i32, goal: i32) -> Result<(), Finished> {
        self.effort -= 1;
        self.longest = self.longest.max(made);
        if self.longest >= goal || self.effort < 0 {
            return Err(Finished);
        }
        let frame = self.frame;
        let empty = &frame.flood(amazons, empty, &QUEEN).and(empty);
        if made + empty.score() < goal {
            return Ok(());
        }
        self.longest = self.longest.max(made + territory::plod(frame, amazons, empty).0);
        // Arrows into the most cramped cells come first: those are the hardest to fill later.
        let cramped = cramped(frame, &empty.or(amazons));
        for pass in [true, false] {
            each_move(frame, amazons, empty, |Ply { from, to, extra }| {
                if cramped.has(extra) != pass {
                    return Ok(());
                }
                let (from, to) = (B::single(from), B::single(to));
                let empty = empty.or(&from).minus(&to).minus(&B::single(extra));
                self.extend(&amazons.minus(&from).or(&to), &empty, made + 1, goal)
            })?;
        }
        Ok(())
    }
}

/// The cells of `open` with the fewest neighbours in it.
fn cramped<B: Bits>(frame: &Frame<B>, open: &B) -> B {
    // `more[k]` holds the cells with more than k neighbours.
    let mut more: [B; 4] = Default::default();
    for direction in QUEEN {
        let shifted = frame.shift(open, direction);
        for k in (1..more.len()).rev() {
            more[k] = more[k].or(&more[k - 1].and(&shifted));
        }
        more[0] = more[0].or(&shifted);
    }
    more[1..].iter().map(|more| open.minus(more)).find(|cells| !cells.is_empty()).unwrap_or_default()
}
