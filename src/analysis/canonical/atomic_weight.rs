//! Atomic weights. G has the weight w exactly if G − w·↑ lies between ↓ and ↑, each plus a remote star.

use rustc_hash::FxHashMap;

use super::CanonicalForm;
use super::arena::{Forms, Id, Threshold};
use crate::analysis::bounds::{Scale, greatest_below, only_stop};
use crate::analysis::positions;
use crate::api::{Solver, Sum};
use crate::engine::{Answer, Metered, Step, TermSum, Worker};
use crate::error::{Error, ErrorKind, Result};
use crate::value::{Dyadic, Exact};

/// A star that is remote from a longer game has too many options to be searched.
const TALLEST_SEARCHED: u32 = 1 << 10;

/// A form's weight by the calculus, and a nimber that is remote from it.
type Weights = FxHashMap<Id, (Id, u32)>;

fn none(why: &str) -> Error {
    Error::new(ErrorKind::InvalidArgument, format!("this game has no atomic weight: {why}"))
}

/// The weight of an infinitesimal, if searches beside a remote star show that it is an integer.
fn integer_weight(worker: &mut Worker, game: &TermSum) -> Step<Option<i64>> {
    // Ups add their number to the weight, and a nimber adds nothing.
    let terms = TermSum { exact: Exact::number(game.exact.number), ..game.clone() };
    let height = worker.cx.terms.height(&terms);
    if height > TALLEST_SEARCHED {
        return Ok(None);
    }
    let beside = terms.shifted(Exact::nimber(height + 2))?;
    let least = greatest_below(worker, &beside, Scale::Ups)? + 1;
    let holds = !worker.solve(beside.shifted(Exact { ups: -(least + 1), ..Exact::ZERO })?)?;
    Ok(holds.then(|| least.checked_add(game.exact.ups).ok_or_else(Error::overflow)).transpose()?)
}

/// The least integer that is not at most a game.
fn least_not_below(Threshold { stop, is_reached }: Threshold) -> i64 {
    stop.floor().saturating_add((is_reached || !stop.is_integer()).into())
}

impl Forms<'_, '_> {
    /// The atomic weight calculus of Winning Ways. It is right for an all-small game, and otherwise a guess.
    fn weight(&mut self, id: Id, known: &mut Weights) -> Step<(Id, u32)> {
        self.worker.tick(1)?;
        if let Some(value) = self.value(id) {
            return Ok((self.exact(Exact::number(Dyadic::integer(value.ups)?))?, (value.nimber | 1).saturating_add(1)));
        }
        if let Some(&found) = known.get(&id) {
            return Ok(found);
        }
        let found = self.in_node(id.0.into(), |forms| {
            let (mut options, mut remote, two) = ([Vec::new(), Vec::new()], 2, forms.exact(Exact::integer(2))?);
            for (side, list) in options.iter_mut().enumerate() {
                for option in forms.options(id.signed(side))? {
                    let (weight, star) = forms.weight(option, known)?;
                    list.push(forms.add(weight, -two)?);
                    remote = star.max(remote);
                }
            }
            let (mut weight, star) = (forms.reduce(options.clone())?, forms.exact(Exact::nimber(remote))?);
            for (side, list) in options.iter().enumerate() {
                // The eccentric case: an integer, in a game that is not confused with the remote star.
                if forms.number(weight).is_some_and(Dyadic::is_integer)
                    && forms.is_at_most(id.signed(side), star)?
                    && let Some(least) = list.iter().map(|&option| least_not_below(forms.threshold(option))).max()
                {
                    weight = forms.exact(Exact::number(Dyadic::integer(least)?))?.signed(side);
                }
            }
            Ok((weight, remote))
        })?;
        self.check_memory(3 * size_of::<(Id, (Id, u32))>() * known.len())?;
        known.insert(id, found);
        Ok(found)
    }

    fn atomic_weight(&mut self, sum: &Sum) -> Step<Id> {
        // An impartial game is a nimber, whose weight is 0.
        let game = self.worker.read_sum(positions(sum))?.partisan;
        if !self.worker.cx.terms.is_infinitesimal(&game) && only_stop(self.worker, &game)? != Some(Dyadic::ZERO) {
            return Err(none("it is not infinitesimal").into());
        }
        if let Some(weight) = integer_weight(self.worker, &game)? {
            return self.exact(Exact::number(Dyadic::integer(weight)?));
        }
        let (game, known) = (self.of_whole(&game)?, &mut Weights::default());
        let (weight, up) = (self.weight(game, known)?.0, self.exact(Exact { ups: 1, ..Exact::ZERO })?);
        let rest = self.norton_multiply(weight, up).and_then(|ups| self.add(game, -ups))?;
        let nimber = self.weight(rest, known)?.1;
        let bound = self.exact(Exact { ups: 1, ..Exact::nimber(nimber) })?;
        if self.is_at_most(rest, bound)? && self.is_at_most(-bound, rest)? {
            return Ok(weight);
        }
        Err(none("no multiple of up is close enough to it").into())
    }
}

impl Solver {
    /// The atomic weight of an infinitesimal. An integer one is found by a few searches, with no canonical form of `sum`.
    ///
    /// ```
    /// use sumsolve::{CanonicalForm, Game, Solver};
    ///
    /// let sum = Game::parse("clobber_1xn", "XXXO")?.into();
    /// let weight = Solver::new().atomic_weight(&sum, CanonicalForm::DEFAULT_MAX_SIZE)?;
    /// assert_eq!(weight.solved().unwrap().to_string(), "2");
    /// # Ok::<(), sumsolve::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Solver::canonical_form`]. [`ErrorKind::InvalidArgument`] if the game has no atomic weight.
    pub fn atomic_weight(&mut self, sum: &Sum, max_size: u64) -> Result<Answer<CanonicalForm>> {
        self.ask_forms(max_size, |forms| forms.atomic_weight(sum).and_then(|weight| forms.written(weight)))
    }
}
