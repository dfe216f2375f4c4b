//! The one-hand-tied principle: a player who wins without some of her moves also wins with them.
//!
//! A ruleset may cut a large part along lines that only her moves cross. The pieces recur and are
//! learned, so their sum is far quicker to search. Or it may spare her opponent a choice.

use crate::engine::answer::Step;
use crate::engine::context::Context;
use crate::engine::technique::Technique;
use crate::engine::terms::estimate::{exact_estimate, from_hint};
use crate::engine::terms::{PLAY_WORK, PartRef, Summary, TermId, TermSum, Tier};
use crate::error::Result;
use crate::rules::{Mode, PartRules, Parts};
use crate::value::Player;

/// A sum of smaller parts that is no better for the likely winner of a normalised sum, and whether that is Left.
#[inline]
pub(super) fn for_leader(cx: &mut Context, sum: &TermSum, total: &Summary) -> Step<Option<(TermSum, bool)>> {
    let Some(left_leads) = left_leads(cx, sum, total) else { return Ok(None) };
    Ok(handicapped(cx, sum, usize::from(!left_leads))?.map(|weaker| (weaker, left_leads)))
}

/// Whether Left is likely to win a normalised sum by starting, if it may have a handicap.
#[inline]
pub(super) fn left_leads(cx: &Context, sum: &TermSum, total: &Summary) -> Option<bool> {
    if !cx.terms.rulebook.has_handicaps() || !cx.uses(Technique::Handicaps) {
        return None;
    }
    let tempo = sum.terms.iter().find_map(|&id| cx.terms.rulebook[cx.terms.part(id)?.rules].traits.tempo)?;
    Some(total.estimate.wrapping_add(exact_estimate(&sum.exact)) >= -from_hint(tempo))
}

/// A sum of smaller parts that is no better for Left, or on side 1 for Right.
pub(super) fn handicapped(cx: &mut Context, sum: &TermSum, side: usize) -> Step<Option<TermSum>> {
    let (mut weaker, mut is_cut) = (TermSum::from(sum.exact), false);
    for &id in &sum.terms {
        if add_tied(cx, id, side, &[], &mut weaker, &|rules, part, player, out| rules.handicap(part, player, out))? {
            cx.meter.tick(2 * PLAY_WORK)?;
            is_cut = true;
        } else {
            weaker.terms.push(id);
        }
    }
    Ok(is_cut.then_some(weaker))
}

type Tie<'t> = dyn Fn(&dyn PartRules, &[u64], Player, &mut Parts) -> Result<bool> + 't;

/// Adds to `sum` what its ruleset makes of a term for the player of `side`, and says if it did. The new terms cancel those
/// `beside`.
pub(super) fn add_tied(
    Context { terms, meter, .. }: &mut Context,
    id: TermId,
    side: usize,
    beside: &[TermId],
    sum: &mut TermSum,
    tie: &Tie,
) -> Step<bool> {
    let (own, player) = (&mut *terms.own, Player::BOTH[id.side() ^ side]);
    own.parts.reset(Mode::Partisan);
    let Some(PartRef { rules, words, .. }) = own.transient.part(terms.store, id) else { return Ok(false) };
    if !tie(&*terms.rulebook[rules].rules, words, player, &mut own.parts)? {
        return Ok(false);
    }
    terms.add_parts(meter, rules, id.side(), Tier::Transient, beside, sum).map(|()| true)
}
