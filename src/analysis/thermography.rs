//! Thermographs, means and temperatures.

use super::positions;
use crate::engine::{Answer, TermSum};
use crate::error::Result;
use crate::solver::Solver;
use crate::sum::Sum;
use crate::value::{Dyadic, Thermograph};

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
            let game = worker.term_sum(positions(sum))?;
            game.terms.iter().try_fold(game.exact.number, |total, &term| {
                Ok(total.checked_add(worker.thermograph(TermSum::of(term))?.mean())?)
            })
        })
    }

    /// The temperature: −1 for an integer, and −1/q for a reduced fraction p/q.
    ///
    /// # Errors
    /// As for [`Solver::solve`].
    pub fn temperature(&mut self, sum: &Sum) -> Result<Answer<Dyadic>> {
        self.ask(|worker| {
            let game = worker.term_sum(positions(sum))?;
            // A sum is as hot as its hottest term, unless another is just as hot.
            let mut temperatures = vec![worker.thermograph(game.exact.into())?.temperature()];
            for &term in &game.terms {
                temperatures.push(worker.thermograph(TermSum::of(term))?.temperature());
            }
            temperatures.sort_unstable();
            Ok(match temperatures[..] {
                [.., second, hottest] if second < hottest => hottest,
                _ => worker.thermograph(game)?.temperature(),
            })
        })
    }
}
