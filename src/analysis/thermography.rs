//! Thermographs, means and temperatures.

use super::bounds::{only_stop, without_infinitesimals};
use super::positions;
use crate::api::{Solver, Sum};
use crate::engine::{Answer, Step, TermSum, Worker};
use crate::error::Result;
use crate::value::{Dyadic, Thermograph};

fn temperature(worker: &mut Worker, game: TermSum) -> Step<Dyadic> {
    if game.terms.len() < 2 {
        return Ok(worker.thermograph(game)?.temperature());
    }
    // A sum is as hot as its hottest term, unless another is just as hot.
    let mut temperatures = vec![worker.thermograph(game.exact.into())?.temperature()];
    for &term in &game.terms {
        temperatures.push(worker.thermograph(TermSum::of(term))?.temperature());
    }
    tiny_sort::stable::sort(&mut temperatures);
    Ok(match temperatures[..] {
        [.., second, hottest] if second < hottest => hottest,
        _ => worker.thermograph(game)?.temperature(),
    })
}

impl Solver {
    /// The thermograph, from temperature −1 upwards.
    ///
    /// ```
    /// use sumsolve::{Game, Solver};
    ///
    /// let sum = Game::parse("game", "{4|1||-1}")?.into();
    /// let thermograph = Solver::new().thermograph(&sum)?.solved().unwrap();
    /// assert_eq!(thermograph.to_string(), "L: (1, -1) (1, 3/2) (3/4, 7/4) R: (-2, -1) (3/4, 7/4)");
    /// # Ok::<(), sumsolve::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Solver::solve`].
    pub fn thermograph(&mut self, sum: &Sum) -> Result<Answer<Thermograph>> {
        self.ask(|worker| worker.term_sum(positions(sum)).and_then(|game| worker.thermograph(game)))
    }

    /// The mean. Means add, so this costs only as much as the parts of the sum do one by one.
    ///
    /// # Errors
    /// As for [`Solver::solve`].
    pub fn mean(&mut self, sum: &Sum) -> Result<Answer<Dyadic>> {
        self.ask(|worker| {
            let game = worker.read_sum(positions(sum))?.partisan;
            game.terms.iter().map(|&term| TermSum::of(term)).try_fold(game.exact.number, |total, term| {
                let mean = match only_stop(worker, &term)? {
                    Some(stop) => stop,
                    None => worker.thermograph(term)?.mean(),
                };
                Ok(total.checked_add(mean)?)
            })
        })
    }

    /// The temperature: −1 for an integer, and −1/q for a reduced fraction p/q.
    ///
    /// # Errors
    /// As for [`Solver::solve`].
    pub fn temperature(&mut self, sum: &Sum) -> Result<Answer<Dyadic>> {
        self.ask(|worker| {
            let mut reading = worker.read_sum(positions(sum))?;
            let hot = without_infinitesimals(worker, reading.partisan.clone());
            let of_hot = temperature(worker, hot.clone())?;
            if of_hot > Dyadic::ZERO {
                return Ok(of_hot);
            }
            let game = worker.resolve(&mut reading)?;
            if game == hot { Ok(of_hot) } else { temperature(worker, game) }
        })
    }
}
