//! Long boards, by slices. A player may cut a part where only her moves cross (the one-hand-tied principle), and need not
//! reckon with a slice that she wins by moving second, since that is at least 0 to her. Lachmann, Moore and Rapaport
//! solved boards of Domineering in this way.

use rustc_hash::FxHashSet;

use super::{FIRST_TURN, Search};
use crate::engine::answer::Step;
use crate::engine::context::Context;
use crate::engine::control::Metered;
use crate::engine::technique::Technique;
use crate::engine::terms::{PLAY_WORK, TermSum, Tier};
use crate::rules::Mode;
use crate::value::Player;

/// A part up to this size is not worth slicing.
const WHOLE_SIZE: u32 = 40;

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

/// The first `lines` of the term at a place, and the sum without them.
fn cut(
    Context { terms, meter, .. }: &mut Context,
    sum: &TermSum,
    at: usize,
    side: usize,
    lines: usize,
) -> Step<Option<[TermSum; 2]>> {
    let (mut halves, id) = ([TermSum::default(), sum.clone()], sum.terms[at]);
    halves[1].terms.remove(at);
    for (half, lines) in halves.iter_mut().zip([0..lines, lines..usize::MAX]) {
        let (own, player) = (&mut *terms.own, Player::BOTH[id.side() ^ side]);
        own.parts.reset(Mode::Partisan);
        let Some(part) = own.transient.part(terms.store, id) else { return Ok(None) };
        let (rules, size) = (part.rules, part.size);
        if !terms.rulebook[rules].rules.slice(part.words, player, lines, &mut own.parts)? {
            return Ok(None);
        }
        terms.add_parts(meter, rules, id.side(), Tier::Transient, &[], half)?;
        terms.normalise(half)?;
        meter.tick(PLAY_WORK + size as usize)?;
    }
    Ok(Some(halves))
}

impl Search<'_, '_> {
    /// Whether Left wins a normalised sum by starting, perhaps by slices of up to half its largest part.
    pub fn wins_by_any_means(&mut self, sum: &TermSum) -> Step<bool> {
        let (whole, turn) = if self.cx.uses(Technique::SmallBoards) { (WHOLE_SIZE, FIRST_TURN) } else { (0, 64) };
        let ((at, size), search) =
            (largest(self.cx, sum).unwrap_or_default(), |this: &mut Self| this.wins(sum.clone()));
        let is_large = size > whole && self.cx.uses(Technique::Handicaps);
        if !is_large || self.descend(|this| cut(this.cx, sum, at, 0, 1))?.is_none() {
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
        for lines in 1.. {
            let Some((at, size)) = largest(self.cx, sum) else { break };
            let Some([slice, rest]) = cut(self.cx, sum, at, slicing.side, lines)? else { break };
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
