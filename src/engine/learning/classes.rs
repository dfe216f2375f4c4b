//! Finds the simplest known game equal to a new one, of any ruleset, or makes it the first of its class.
//!
//! Learned games are kept less their mean, so one class serves every translate by a number. Games
//! with the same bounds form a search tree: comparing with a node's game either finds the class or
//! picks the branch (less, greater or confused).

use xxhash_rust::xxh3::xxh3_128_with_seed;

use super::measure::Measure;
use super::{Form, Learning};
use crate::engine::answer::{Halt, Step};
use crate::engine::key::{Purpose, derive_key};
use crate::engine::technique::Technique;
use crate::engine::terms::{Body, Choice, Learned, LowerBound, MOST_COMPLEX, Summary, TermSum};
use crate::error::Result;
use crate::value::{Dyadic, Exact};

/// Where a walk down the tree of classes ends.
enum Found {
    Equal(TermSum),
    /// No class is equal; the game belongs under this key, or for side 1 its negative does.
    Vacancy(u128, usize),
    NotSought,
}

fn fingerprint(bounds: [&LowerBound; 2]) -> u128 {
    let words = bounds
        .map(|bound| [bound.number.to_bits(), bound.ups[0].into(), bound.ups[1].into(), bound.temperature.to_bits()]);
    xxh3_128_with_seed(
        words.map(|words| words.map(i64::to_le_bytes)).as_flattened().as_flattened(),
        Purpose::Class as u64,
    )
}

impl Learning<'_, '_> {
    /// A sum of learned terms that equals `game`, whose options are `form`.
    pub(super) fn identify(&mut self, game: &TermSum, form: &Form) -> Step<TermSum> {
        let sharing = self.cx.uses(Technique::Equals);
        // Games with the same options are equal, and need no search.
        let keys = self.keys_of(form);
        let side = usize::from(keys[0] > keys[1]);
        let form_key = derive_key(derive_key(keys[side], Purpose::Form).wrapping_add(keys[side ^ 1]), Purpose::Form);
        let form_key = self.apart(form_key);
        if let Some(known) = self.cx.terms.store.note(form_key).filter(|_| sharing) {
            return Ok(known.clone().signed(side));
        }
        // If both players can move, and only to infinitesimals, then both stops are 0.
        let is_infinitesimal = form
            .iter()
            .all(|options| !options.is_empty() && options.iter().all(|option| self.cx.terms.is_infinitesimal(option)));
        let equal = match self.measure(game, is_infinitesimal)? {
            Measure::Exact(exact) => exact.into(),
            Measure::Other { mean, bounds } => self.classify(game, form, mean, bounds)?.shifted(Exact::number(mean))?,
        };
        if sharing {
            self.cx.terms.store.add_note(form_key, &equal.clone().signed(side));
        }
        Ok(equal)
    }

    /// Keeps the forms and classes that are filed now apart from doubtful ones.
    fn apart(&self, key: u128) -> u128 {
        if self.cx.terms.rulebook.is_doubtful() { derive_key(key, Purpose::Anew) } else { key }
    }

    /// The simplest known game equal to the sum of two learned terms, which may be that sum.
    pub(super) fn identify_pair(&mut self, pair: &TermSum) -> Step<TermSum> {
        match self.measure(pair, self.cx.terms.is_infinitesimal(pair))? {
            Measure::Exact(exact) => Ok(exact.into()),
            // Means add, so the pair's is 0.
            Measure::Other { bounds, .. } => {
                let found = self.look_up_class(pair, &bounds)?;
                Ok(self.file(pair.clone(), found)?)
            }
        }
    }

    /// The simplest known game equal to `game − mean`.
    fn classify(&mut self, game: &TermSum, form: &Form, mean: Dyadic, bounds: [LowerBound; 2]) -> Step<TermSum> {
        let centred = game.shifted(Exact::number(-mean))?;
        let found = self.look_up_class(&centred, &bounds)?;
        let mut form = form.clone();
        if let Found::Equal(known) = &found
            && self.cx.terms.complexity(known) <= self.form_complexity(&form)
        {
            return Ok(known.clone());
        }

        if self.cx.uses(Technique::Reversal) {
            let bypassed = [self.bypass(game, &form[0])?, self.bypass(&-game, &form[1])?];
            if self.form_complexity(&bypassed) < self.form_complexity(&form) {
                form = bypassed;
            }
        }
        let is_own_negative = bounds[0] == bounds[1]
            && self.is_at_most(&centred, &-&centred)?
            && self.is_at_most(&-&centred, &centred)?;
        let new = self.found_class(self.cx.terms.summarise(game).keys, &form, mean, bounds, is_own_negative)?;
        Ok(self.file(new, found)?)
    }

    /// Files a game of mean 0 where it was looked for, and returns the simplest of its class.
    fn file(&self, new: TermSum, found: Found) -> Result<TermSum> {
        match found {
            Found::Equal(known) if self.cx.terms.complexity(&known) <= self.cx.terms.complexity(&new) => {
                return Ok(known);
            }
            Found::Equal(known) => {
                if let [old] = known.terms[..] {
                    self.cx.terms.store.link(old, &new.shifted(-known.exact)?);
                }
            }
            Found::Vacancy(key, side) => self.cx.terms.store.add_note(key, &new.clone().signed(side)),
            Found::NotSought => {}
        }
        Ok(new)
    }

    /// A game is filed by the lesser of its own and its negative's fingerprints. On a tie it may be under either.
    fn look_up_class(&mut self, game: &TermSum, bounds: &[LowerBound; 2]) -> Step<Found> {
        let prints = [fingerprint([&bounds[0], &bounds[1]]), fingerprint([&bounds[1], &bounds[0]])];
        let mut found = Found::NotSought;
        for side in (0..2).filter(|&side| prints[side] <= prints[side ^ 1]) {
            if self.cx.uses(Technique::Equals) && !matches!(found, Found::Equal(_)) {
                found = self.find_class(game, side, self.apart(prints[side]))?;
            }
        }
        Ok(found)
    }

    fn find_class(&mut self, game: &TermSum, side: usize, mut key: u128) -> Step<Found> {
        let game = &game.clone().signed(side);
        while let Some(known) = self.cx.terms.store.note(key) {
            let branch = u128::from(self.is_at_most(game, known)?) * 2 + u128::from(self.is_at_most(known, game)?);
            if branch == 3 {
                let mut known = known.clone().signed(side);
                self.cx.terms.normalise(&mut known)?;
                return Ok(Found::Equal(known));
            }
            key = derive_key(key.wrapping_add(branch), Purpose::Class);
        }
        Ok(Found::Vacancy(key, side))
    }

    fn form_complexity(&self, form: &Form) -> u64 {
        form.iter()
            .flatten()
            .fold(0, |total, option| total.saturating_add(self.cx.terms.complexity(option)).saturating_add(1))
    }

    /// A new learned term with this form, less its mean. The game is not a number, so a number may be
    /// taken from each option instead of from the whole (number translation).
    fn found_class(
        &mut self,
        keys: [u128; 2],
        form: &Form,
        mean: Dyadic,
        bounds: [LowerBound; 2],
        is_own_negative: bool,
    ) -> Step<TermSum> {
        let sides = if is_own_negative { 1 } else { 2 };
        let mut options: [Box<[Choice]>; 2] = Default::default();
        for (side, shift) in [-mean, mean].into_iter().enumerate().take(sides) {
            let centred = |option: &TermSum| Ok(Choice { sum: option.shifted(Exact::number(shift))?, hint: 0 });
            options[side] = form[side].iter().map(centred).collect::<Step<_>>()?;
        }
        let learned = Learned::new(options, is_own_negative, |id| self.cx.terms.store.term(id).learned());
        if learned.complexity >= MOST_COMPLEX || self.cx.terms.store.is_full() {
            return Err(Halt::OverBudget);
        }
        // With mean 0 the old keys still name the value, and what the table holds under them stays in use.
        let keys = if mean == Dyadic::ZERO { keys } else { keys.map(|key| derive_key(key, Purpose::Centred)) };
        let summary = Summary::of_learned([keys[0], keys[sides - 1]], bounds, learned.complexity);
        Ok(TermSum::of(self.cx.terms.store.push(summary, Body::Learned(learned))))
    }
}
