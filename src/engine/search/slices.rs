//! Long boards, by slices. A player may cut a part where only her moves cross (the one-hand-tied principle). She need not
//! reckon with a slice that she wins by moving second, since that is at least 0 to her; nor with two that are each other's
//! negative, such as equal squares. Lachmann, Moore and Rapaport solved boards of Domineering in this way.

use rustc_hash::FxHashSet;

use super::handicap::add_tied;
use super::{FIRST_TURN, Search};
use crate::engine::answer::Step;
use crate::engine::context::Context;
use crate::engine::control::Metered;
use crate::engine::technique::Technique;
use crate::engine::terms::{PLAY_WORK, TermSum};

/// A part up to this size is not worth slicing.
const WHOLE_SIZE: u32 = 35;

/// One try to show that the player of `side` wins, with Left to start.
struct Slicing {
    side: usize,
    /// For each search.
    budget: u64,
    /// No part is searched from this size on. It falls to that of any search which runs out.
    too_large: u32,
    seen: FxHashSet<u128>,
}

/// The place and the size of a sum's largest part, if its game has handicaps.
fn largest(Context { terms, .. }: &Context, sum: &TermSum) -> Option<(usize, u32)> {
    let parts = sum.terms.iter().enumerate().filter_map(|(at, &id)| Some((at, terms.part(id)?)));
    let (at, part) = parts.max_by_key(|(_, part)| part.size)?;
    terms.rulebook[part.rules].traits.tempo.map(|_| (at, part.size))
}

/// The first `lines` of a sum's largest part, and the sum without them.
fn cut(cx: &mut Context, sum: &TermSum, side: usize, lines: usize) -> Step<Option<[TermSum; 2]>> {
    let Some((at, size)) = largest(cx, sum) else { return Ok(None) };
    let (mut halves, mut beside) = ([TermSum::default(), sum.clone()], sum.terms.clone());
    let id = halves[1].terms.remove(at);
    for (half, lines) in halves.iter_mut().zip([0..lines, lines..usize::MAX]) {
        if !add_tied(cx, id, side, &beside, half, &|rules, part, player, out| {
            rules.slice(part, player, lines.clone(), out)
        })? {
            return Ok(None);
        }
        cx.terms.normalise(half)?;
        cx.meter.tick(PLAY_WORK + size as usize)?;
        beside.clone_from(&half.terms);
    }
    Ok(Some(halves))
}

impl Search<'_, '_> {
    /// Whether Left wins a normalised sum by starting, perhaps by slices of up to half its largest part.
    pub fn wins_by_any_means(&mut self, sum: &TermSum) -> Step<bool> {
        let (whole, turn) = if self.cx.uses(Technique::SmallBoards) { (WHOLE_SIZE, FIRST_TURN) } else { (0, 64) };
        let (size, search) = (largest(self.cx, sum).unwrap_or_default().1, |this: &mut Self| this.wins(sum.clone()));
        let is_large = size > whole && self.cx.uses(Technique::Handicaps);
        if !is_large || self.descend(|this| cut(this.cx, sum, 0, 1))?.is_none() {
            return search(self);
        } else if let Some(wins) = self.within(turn, search)? {
            return Ok(wins);
        }
        self.by_turns(turn, search, |this, side, turn| {
            let mut slicing = Slicing { side, budget: turn / 2, too_large: size / 2 + 1, seen: FxHashSet::default() };
            let shown = this.attempt(2 * turn, |this| this.wins_by_slices(sum, &mut slicing))?;
            Ok(shown.filter(|&is_shown| is_shown || slicing.too_large > size / 2))
        })
    }

    fn wins_by_slices(&mut self, sum: &TermSum, slicing: &mut Slicing) -> Step<bool> {
        if !slicing.seen.insert(self.cx.terms.key_of(sum)) {
            return Ok(false);
        }
        let size = largest(self.cx, sum).unwrap_or_default().1;
        // A slice that is its own negative stays in the sum, to cancel with the next. It is a square, so it has few lines.
        for lines in 2..=size.saturating_mul(2).isqrt() as usize {
            let Some([slice, mut rest]) = cut(self.cx, sum, slicing.side, lines)? else { break };
            if matches!(slice.terms[..], [id] if id.is_own_negative()) {
                rest.add(&slice, 0)?;
                self.cx.terms.normalise(&mut rest)?;
                if self.descend(|this| this.wins_by_slices(&rest, slicing))? {
                    return Ok(true);
                }
                break;
            }
        }
        for lines in 1.. {
            let Some([slice, rest]) = cut(self.cx, sum, slicing.side, lines)? else { break };
            match self.wins_if_small(slice.signed(1 - slicing.side), size / 2, slicing)? {
                Some(false) if self.descend(|this| this.wins_by_slices(&rest, slicing))? => return Ok(true),
                Some(_) => {}
                None => break,
            }
        }
        Ok(self.wins_if_small(sum.clone(), u32::MAX, slicing)? == Some(slicing.side == 0))
    }

    fn wins_if_small(&mut self, sum: TermSum, most: u32, slicing: &mut Slicing) -> Step<Option<bool>> {
        let sizes = sum.terms.iter().filter_map(|&id| Some(self.cx.terms.part(id)?.size));
        let size = sizes.fold(0, u32::saturating_add);
        if size > most || size >= slicing.too_large {
            return Ok(None);
        }
        let wins = self.attempt(slicing.budget, |this| this.wins(sum))?;
        if wins.is_none() {
            slicing.too_large = size;
        }
        Ok(wins)
    }
}
