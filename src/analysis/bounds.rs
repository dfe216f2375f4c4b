//! Bounds on a scale, and the stops.

use super::order::{is_nonnegative, is_zero};
use super::positions;
use crate::api::{Solver, Sum};
use crate::engine::{Answer, Step, TermSum, Worker, stops};
use crate::error::{Error, ErrorKind, Result};
use crate::value::{Bound, Dyadic, Exact, Player};

/// A rising sequence of games, one for each integer k.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scale {
    /// k times this positive number.
    Numbers(Dyadic),
    /// k·↑.
    Ups,
    /// k·↑ + ∗.
    UpsStar,
}

/// The tightest bounds on a game from one [`Scale`]. The game is confused with all that lies between
/// them, and equals a game of the scale exactly when the two are the same finite bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    /// The greatest game of the scale that is at most the game.
    pub lower: Bound,
    /// The least game of the scale that is at least the game.
    pub upper: Bound,
}

impl Scale {
    /// The game at `bound` as a `[game]` expression, or `-inf` or `inf`.
    ///
    /// # Errors
    /// The number is out of range.
    pub fn text(self, bound: Bound) -> Result<String> {
        Ok(match bound {
            Bound::NegativeInfinity => "-inf".to_owned(),
            Bound::At(k) => self.game(k)?.to_string(),
            Bound::Infinity => "inf".to_owned(),
        })
    }

    pub(super) fn game(self, k: i64) -> Result<Exact> {
        match self {
            Self::Numbers(step) => {
                Dyadic::from_units(step.units().checked_mul(k.into()).ok_or_else(Error::overflow)?).map(Exact::number)
            }
            _ => Exact::nimber((self == Self::UpsStar).into()).checked_add(Exact { ups: k, ..Exact::ZERO }),
        }
    }
}

fn is_at_least(worker: &mut Worker, game: &TermSum, value: Exact) -> Step<bool> {
    is_nonnegative(worker, game.shifted(-value)?)
}

/// The greatest k whose game is at most `game`, given that there is one.
pub(super) fn greatest_below(worker: &mut Worker, game: &TermSum, scale: Scale) -> Step<i64> {
    let guess = match scale {
        Scale::Numbers(step) => i64::try_from(game.exact.number.units() / step.units()).unwrap_or(0),
        _ => game.exact.ups,
    };
    stops::greatest(guess, &mut |k| is_at_least(worker, game, scale.game(k)?))
}

/// An infinitesimal moves no stop and no mean, nor a temperature above 0.
pub(super) fn without_infinitesimals(worker: &Worker, mut game: TermSum) -> TermSum {
    game.terms.retain(|term| !worker.cx.terms.is_infinitesimal(&TermSum::of(*term)));
    TermSum { exact: Exact::number(game.exact.number), ..game }
}

/// The stop that the game has for both players, if they have the same.
pub(super) fn only_stop(worker: &mut Worker, game: &TermSum) -> Step<Option<Dyadic>> {
    let stop = right_stop(worker, game)?;
    Ok((-right_stop(worker, &-game)? == stop).then_some(stop))
}

pub(super) fn right_stop(worker: &mut Worker, game: &TermSum) -> Step<Dyadic> {
    // A number shifts a stop.
    let terms = &TermSum { exact: Exact::ZERO, ..without_infinitesimals(worker, game.clone()) };
    let stop = stops::right_stop(&mut |value| is_at_least(worker, terms, value))?;
    Ok(stop.checked_add(game.exact.number)?)
}

/// The sum as a number, ups and perhaps a star, if searches show that it is one.
pub(super) fn as_exact(worker: &mut Worker, game: &TermSum) -> Step<Option<Exact>> {
    let Some(stop) = only_stop(worker, game)?.map(Exact::number) else { return Ok(None) };
    let rest = game.shifted(-stop)?;
    for scale in [Scale::Ups, Scale::UpsStar] {
        let guess = scale.game(greatest_below(worker, &rest, scale)?)?;
        if is_zero(worker, rest.shifted(-guess)?)? {
            return Ok(Some(stop.checked_add(guess)?));
        }
    }
    Ok(None)
}

fn lower_bound(worker: &mut Worker, game: &TermSum, scale: Scale) -> Step<Bound> {
    let stop = if let Scale::Numbers(_) = scale { Dyadic::ZERO } else { right_stop(worker, game)? };
    Ok(match stop.cmp(&Dyadic::ZERO) {
        std::cmp::Ordering::Less => Bound::NegativeInfinity,
        std::cmp::Ordering::Equal => Bound::At(greatest_below(worker, game, scale)?),
        std::cmp::Ordering::Greater => Bound::Infinity,
    })
}

impl Solver {
    /// The tightest bounds on `sum` from `scale`.
    ///
    /// ```
    /// use sumsolve::{Answer, Bound, Bounds, Game, Scale, Solver};
    ///
    /// let sum = Game::parse("clobber_1xn", "(XXO)^5")?.into();
    /// let exactly = Bounds { lower: Bound::At(3), upper: Bound::At(3) };
    /// assert_eq!(Solver::new().bounds(&sum, Scale::Ups)?, Answer::Solved(exactly));
    /// # Ok::<(), sumsolve::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Solver::solve`], or the step of a scale of numbers is not positive.
    pub fn bounds(&mut self, sum: &Sum, scale: Scale) -> Result<Answer<Bounds>> {
        if matches!(scale, Scale::Numbers(step) if step <= Dyadic::ZERO) {
            return Err(Error::new(ErrorKind::InvalidArgument, "the step of a scale must be positive"));
        }
        self.ask(|worker| {
            let game = worker.term_sum(positions(sum))?;
            let lower = lower_bound(worker, &game, scale)?;
            let upper = lower_bound(worker, &-&game, scale)?.mirrored(|k| -k);
            Ok(Bounds { lower, upper })
        })
    }

    /// The number that play reaches if `player` starts. It takes a few searches, and no thermograph.
    ///
    /// # Errors
    /// As for [`Solver::solve`].
    pub fn stop(&mut self, sum: &Sum, player: Player) -> Result<Answer<Dyadic>> {
        self.ask(|worker| {
            let game = worker.read_sum(positions(sum))?.partisan;
            Ok(if player == Player::Left { -right_stop(worker, &-&game)? } else { right_stop(worker, &game)? })
        })
    }
}
