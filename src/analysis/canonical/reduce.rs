//! From options in canonical form to the canonical form of their game.

use rustc_hash::FxHashMap;

use super::arena::{Forms, Id, Threshold};
use super::arithmetic::by_thresholds;
use crate::engine::{Metered, Step};
use crate::error::Result;
use crate::value::{Dyadic, Exact};

/// A game that is not a number and not yet canonical. Pairs are for it and for its negative.
struct Draft {
    options: [Vec<Id>; 2],
    thresholds: [Threshold; 2],
    /// Whether a form is at most the game (side 0) or its negative (side 1).
    known: FxHashMap<(Id, usize), bool>,
}

/// The simplest number x such that x is above the first threshold, and −x above the second.
fn simplest_number([left, right]: [Option<Threshold>; 2]) -> Result<Option<Dyadic>> {
    let fits = |&x: &Dyadic| {
        [(left, x), (right, -x)].iter().all(|&(threshold, stop)| threshold < Some(Threshold { stop, is_reached: true }))
    };
    let (low, high) = (left.map(|threshold| threshold.stop), right.map(|threshold| -threshold.stop));
    let has_room = low.zip(high).is_none_or(|(low, high)| low < high);
    let inside = has_room.then(|| Dyadic::simplest_between(low, high)).transpose()?;
    Ok([low, high, inside].into_iter().flatten().filter(fits).min_by_key(|x| (x.exponent(), x.units().abs())))
}

impl Forms<'_, '_> {
    /// The canonical form with these Left options, whose negative has those.
    pub(super) fn reduce(&mut self, [left, right]: [Vec<Id>; 2]) -> Step<Id> {
        let best = [&left, &right].map(|list| list.iter().map(|&id| self.threshold(id)).max());
        let thresholds = match (simplest_number(best)?, best) {
            // By number avoidance, a number is at most the game unless a Right option is at most it.
            (None, [Some(left), Some(right)]) => {
                [right, left].map(|threshold| Threshold { stop: -threshold.stop, is_reached: !threshold.is_reached })
            }
            (number, _) => return self.exact(Exact::number(number.ok_or_else(crate::Error::overflow)?)),
        };
        let options = [self.undominated(left)?, self.undominated(right)?];
        let mut draft = Draft { options, thresholds, known: FxHashMap::default() };
        let options = [self.bypass(&mut draft, 0)?, self.bypass(&mut draft, 1)?];
        match self.as_exact(&options)? {
            Some(id) => Ok(id),
            None => self.intern(options, thresholds),
        }
    }

    pub(super) fn undominated(&mut self, mut options: Vec<Id>) -> Step<Vec<Id>> {
        tiny_sort::stable::sort_by_key(&mut options, |&id| {
            (std::cmp::Reverse(self.threshold(id)), self.threshold(-id), id)
        });
        options.dedup();
        let mut kept: Vec<Id> = Vec::new();
        'options: for option in options {
            for &other in &kept {
                if self.is_at_most(option, other)? {
                    continue 'options;
                }
            }
            for at in (0..kept.len()).rev() {
                if self.is_at_most(kept[at], option)? {
                    kept.remove(at);
                }
            }
            kept.push(option);
        }
        Ok(kept)
    }

    /// One side's options, with each reversible one replaced by those of the answer that reverses it.
    fn bypass(&mut self, draft: &mut Draft, side: usize) -> Step<Vec<Id>> {
        let (mut waiting, mut kept, mut changed) = (draft.options[side].clone(), Vec::new(), false);
        let mut seen = rustc_hash::FxHashSet::from_iter(waiting.iter().copied());
        'options: while let Some(option) = waiting.pop() {
            for at in self.option_range(-option)? {
                let answer = -self.pool[at];
                if self.is_below(answer, draft, side)? {
                    waiting.extend(self.options(answer)?.into_iter().filter(|&id| seen.insert(id)));
                    changed = true;
                    continue 'options;
                }
            }
            kept.push(option);
        }
        if changed { self.undominated(kept) } else { Ok(kept) }
    }

    /// Whether `form` is at most the draft, or for side 1 its negative.
    fn is_below(&mut self, form: Id, draft: &mut Draft, side: usize) -> Step<bool> {
        self.worker.tick(1)?;
        let by_thresholds = by_thresholds(self.thresholds(form), [draft.thresholds[side], draft.thresholds[side ^ 1]]);
        if let Some(known) = by_thresholds.or_else(|| draft.known.get(&(form, side)).copied()) {
            return Ok(known);
        }
        let holds = self.in_node(form.signed(side).0.into(), |forms| {
            for &answer in &draft.options[side ^ 1] {
                if forms.is_at_most(-answer, form)? {
                    return Ok(false);
                }
            }
            for at in forms.option_range(form)? {
                if forms.is_below(-forms.pool[at], draft, side ^ 1)? {
                    return Ok(false);
                }
            }
            Ok(true)
        })?;
        draft.known.insert((form, side), holds);
        Ok(holds)
    }

    /// The number plus ups and a nimber that has these canonical options, if there is one.
    fn as_exact(&mut self, options: &[Vec<Id>; 2]) -> Step<Option<Id>> {
        for side in 0..2 {
            let Some(answer) = options[side ^ 1].first().and_then(|&id| self.value(-id)) else { continue };
            let star = Exact { ups: 0, nimber: options[side].len() as u32, ..answer };
            let up = Exact { ups: answer.ups.saturating_add(1), nimber: answer.nimber ^ 1, ..answer };
            for guess in [star, up] {
                let are_options = |list: &[Id], of: Exact| {
                    let mut values = Vec::from_iter(list.iter().map(|&id| self.value(id)));
                    tiny_sort::stable::sort_by_key(&mut values, |value| value.map(|value| value.nimber));
                    values.into_iter().eq(of.left_infinitesimal_options().map(Some))
                };
                if are_options(&options[side], guess) && are_options(&options[side ^ 1], -guess) {
                    return Ok(Some(self.exact(guess)?.signed(side)));
                }
            }
        }
        Ok(None)
    }
}
