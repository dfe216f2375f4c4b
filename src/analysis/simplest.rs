//! The simplest equal game that the engine finds with a fixed amount of work.

use super::bounds::as_exact;
use super::canonical::{Arena, Forms};
use super::positions;
use crate::api::{Game, Solver, Sum};
use crate::engine::{Answer, Halt, Metered, Step, TermSum, Worker};
use crate::error::{ErrorKind, Result};

/// The work allowed for each attempt: some tenths of a second.
const EFFORT: u64 = 20_000_000;

/// A form larger than this says less to a reader than the position that it would replace.
const LARGEST_FORM: u64 = 250;

/// The text of a sum of learned terms, if it is small.
pub(super) fn small_text(worker: &mut Worker, game: &TermSum) -> Step<Option<String>> {
    let mut arena = Arena::new(worker, LARGEST_FORM);
    match worker.attempt(EFFORT, |worker| Forms::new(worker, &mut arena).write_sum(game)) {
        Err(Halt::Failed(error)) if error.kind() == ErrorKind::TooLarge => Ok(None),
        written => Ok(written?.map(|form| form.to_string())),
    }
}

/// Each learned term on its own, or all as one game, whichever is shorter.
fn expression(worker: &mut Worker, learned: &TermSum) -> Step<Option<String>> {
    let mut text = learned.exact.to_string();
    for &term in &learned.terms {
        let Some(term) = small_text(worker, &TermSum::of(term))? else { return Ok(None) };
        text = if text == "0" { term } else { text + if term.starts_with("+-") { "" } else { " + " } + &term };
    }
    Ok(Some(small_text(worker, learned)?.filter(|whole| whole.len() <= text.len()).unwrap_or(text)))
}

fn simplest_equal(worker: &mut Worker, sum: &Sum) -> Step<Sum> {
    let whole = worker.term_sum(positions(sum))?;
    if let Some(exact) = worker.attempt(EFFORT, |worker| as_exact(worker, &whole))?.flatten() {
        return Ok(Game::parse("game", &exact.to_string())?.into());
    }
    let (mut learned, mut kept) = (TermSum::default(), Vec::<(Game, TermSum)>::new());
    for game in sum.split()?.games() {
        let terms = worker.term_sum([game.position()])?;
        worker.tick(kept.len())?;
        if let Some(at) = kept.iter().position(|(_, other)| *other == -&terms) {
            kept.remove(at);
            continue;
        }
        match worker.attempt(u64::MAX, |worker| worker.learn_sum(&terms, EFFORT))?.flatten() {
            Some(equal) if expression(worker, &equal)?.is_some() => learned.add(&equal, 0)?,
            _ => kept.push((game.clone(), terms)),
        }
    }
    worker.cx.terms.normalise(&mut learned)?;
    let Some(text) = expression(worker, &learned)? else { return Ok(sum.clone()) };
    let value = (text != "0" || kept.is_empty()).then(|| Game::parse("game", &text)).transpose()?;
    let mut simplest = Sum::new();
    value.into_iter().chain(kept.into_iter().map(|(game, _)| game)).try_for_each(|game| simplest.add(game))?;
    Ok(simplest)
}

impl Solver {
    /// The simplest equal game that the engine finds with a fixed amount of work: one `[game]`
    /// expression for all that it could learn, then the parts that it could not, as they were written.
    ///
    /// The result is always equal to `sum`. A warmer cache may give a simpler one.
    ///
    /// ```
    /// use sumsolve::{Game, Solver};
    ///
    /// let sum = Game::parse("clobber_1xn", "(XXO)^7")?.into();
    /// assert_eq!(Solver::new().simplest_equal(&sum)?.solved().unwrap().to_string(), "[game] ^4");
    /// # Ok::<(), sumsolve::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Solver::solve`].
    pub fn simplest_equal(&mut self, sum: &Sum) -> Result<Answer<Sum>> {
        self.ask(|worker| simplest_equal(worker, sum))
    }
}
