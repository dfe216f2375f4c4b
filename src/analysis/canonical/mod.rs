//! Canonical forms, on request only. They have an arena of their own, which ends when the question is answered.

mod arena;
mod arithmetic;
mod atomic_weight;
mod guess;
mod names;
mod operators;
mod options;
mod print;
mod reduce;

use std::fmt;

pub(crate) use arena::Arena;
pub(super) use arena::Forms;
use arena::{Id, Node};
pub use options::MoveResult;
use print::Reading;

use super::bounds::as_exact;
use super::positions;
use crate::api::{Game, Solver, Sum};
use crate::engine::{Answer, Metered, Step, TermId, TermSum};
use crate::error::{Error, ErrorKind, Result};
use crate::value::{Dyadic, Exact, Player};

/// In a shorter game the forms of the options are quicker than searches.
const LEAST_SEARCHED_HEIGHT: u32 = 10;

/// Searches that show a game to be no number are wasted. They may take this much work, and one part in so many of all.
const FIRST_SEARCH_WORK: u64 = 2_000_000;
const SEARCH_SHARE: u64 = 16;

/// The canonical form of a game. It prints in CGSuite's notation, which the `game` ruleset reads as an equal game.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CanonicalForm {
    text: String,
    size: u64,
    stops: u64,
    birthday: u64,
    exact: Option<Exact>,
    is_infinitesimal: bool,
}

impl CanonicalForm {
    /// The limit on [`size`](Self::size) that the command line starts with.
    pub const DEFAULT_MAX_SIZE: u64 = 10_000;

    /// The leaves of its tree, where any sum of a number, ups and a nimber is one leaf.
    pub fn size(&self) -> u64 {
        self.size
    }

    /// The leaves of its tree, where only numbers are leaves: CGSuite's `StopCount`. At most `u64::MAX`.
    pub fn stops(&self) -> u64 {
        self.stops
    }

    /// The height of its tree. At most `u64::MAX`.
    pub fn birthday(&self) -> u64 {
        self.birthday
    }

    /// Whether it is a number.
    pub fn is_number(&self) -> bool {
        self.exact.is_some_and(|exact| exact.is_number())
    }

    /// Whether it is an integer.
    pub fn is_integer(&self) -> bool {
        self.exact.is_some_and(|exact| exact.is_number() && exact.number.is_integer())
    }

    /// Whether it is a nimber, as 0 is.
    pub fn is_nimber(&self) -> bool {
        self.exact.is_some_and(|exact| exact == Exact::nimber(exact.nimber))
    }

    /// Whether both its stops are 0.
    pub fn is_infinitesimal(&self) -> bool {
        self.is_infinitesimal
    }

    /// The options of `player`, which are canonical too.
    ///
    /// # Errors
    /// As for [`Game::from_form`] and [`Game::moves`].
    pub fn options(&self, player: Player) -> Result<Vec<Self>> {
        let game = Sum::from(self.game()?);
        let moves = game.moves(player)?.into_iter();
        unlimited(|forms| moves.map(|mv| forms.of_games(&game.after(mv)?).and_then(|id| forms.written(id))).collect())
    }

    /// The form as a game, whose moves are just its options.
    ///
    /// # Errors
    /// As for [`Game::from_form`].
    pub fn game(&self) -> Result<Game> {
        Game::from_form(&self.text)
    }
}

impl Game {
    /// The canonical form that prints as `text`, with just its options for moves. [`Game::parse`] reads a name such as
    /// `1*` as a sum, which is equal but has further moves.
    ///
    /// ```
    /// use sumsolve::{Game, Player};
    ///
    /// assert_eq!(Game::from_form("1*")?.moves(Player::Left)?.len(), 1);
    /// assert_eq!(Game::parse("game", "1*")?.moves(Player::Left)?.len(), 2);
    /// # Ok::<(), sumsolve::Error>(())
    /// ```
    ///
    /// # Errors
    /// The text is no `game` expression, or the form is nested past the [limit](crate::limits::MAX_NESTING).
    pub fn from_form(text: &str) -> Result<Self> {
        let equal = Self::parse("game", text)?.into();
        Self::parse("game", &unlimited(|forms| forms.of_games(&equal).and_then(|id| forms.text(id, Reading::Tree)))?)
    }
}

/// Works on forms that have been found before, and so need no limit.
fn unlimited<T>(question: impl FnOnce(&mut Forms) -> Step<T>) -> Result<T> {
    match Solver::new().ask_forms(u64::MAX, question)? {
        Answer::Solved(found) => Ok(found),
        Answer::Stopped(reason) => Err(Error::new(ErrorKind::TooLarge, reason.to_string())),
    }
}

/// Reads the text of a form back.
impl std::str::FromStr for CanonicalForm {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let equal = Game::parse("game", text)?.into();
        unlimited(|forms| forms.of_games(&equal).and_then(|id| forms.written(id)))
    }
}

impl fmt::Display for CanonicalForm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Forms<'_, '_> {
    /// The canonical form of a sum, written out.
    pub fn write_sum(&mut self, sum: &TermSum) -> Step<CanonicalForm> {
        self.of_whole(sum).and_then(|id| self.written(id))
    }

    fn of_whole(&mut self, sum: &TermSum) -> Step<Id> {
        if self.worker.cx.terms.height(sum) < LEAST_SEARCHED_HEIGHT {
            return self.of_sum(sum);
        }
        // Searches and forms take turns, until either has the answer or the searches show that it is beyond them.
        // The forms of several terms are only added, which is seldom dear.
        let mut work = FIRST_SEARCH_WORK;
        loop {
            match self.worker.attempt(work, |worker| as_exact(worker, sum))? {
                Some(Some(exact)) => return self.exact(exact),
                None if sum.terms.len() == 1 => {}
                _ => return self.of_sum(sum),
            }
            if let Some(id) = self.within(work / 2, |forms| forms.of_sum(sum))? {
                return Ok(id);
            }
            work = work.saturating_mul(2);
        }
    }

    fn written(&mut self, id: Id) -> Step<CanonicalForm> {
        let (&Node { size, stops, birthday, thresholds, .. }, exact) = (self.node(id), self.value(id));
        let is_infinitesimal = thresholds.iter().all(|threshold| threshold.stop == Dyadic::ZERO);
        Ok(CanonicalForm { text: self.text(id, Reading::Value)?, size, stops, birthday, exact, is_infinitesimal })
    }

    fn of_sum(&mut self, sum: &TermSum) -> Step<Id> {
        let mut forms = sum.terms.iter().map(|&term| self.of_term(term)).collect::<Step<Vec<_>>>()?;
        tiny_sort::stable::sort_by_key(&mut forms, |&id| self.node(id).size);
        let zero = self.exact(Default::default())?;
        let terms = forms.into_iter().try_fold(zero, |total, id| self.add(total, id))?;
        let exact = self.exact(sum.exact)?;
        self.add(terms, exact)
    }

    /// The form of a large game that searches show to be a number, ups and perhaps a star. That needs none of the forms
    /// of its options, which may be far larger than its own.
    fn by_search(&mut self, game: &TermSum) -> Step<Option<Id>> {
        if self.worker.cx.terms.height(game) < LEAST_SEARCHED_HEIGHT {
            return Ok(None);
        }
        let start = self.meter().work();
        let allowed = (FIRST_SEARCH_WORK + start / SEARCH_SHARE).saturating_sub(self.failed_work);
        if allowed < FIRST_SEARCH_WORK / 8 {
            return Ok(None);
        }
        let exact = self.worker.attempt(allowed, |worker| as_exact(worker, game))?.flatten();
        self.failed_work += if exact.is_none() { self.meter().work() - start } else { 0 };
        exact.map(|exact| self.exact(exact)).transpose()
    }

    fn of_term(&mut self, term: TermId) -> Step<Id> {
        let game = TermSum::of(term.positive());
        let key = self.worker.cx.terms.key_of(&game);
        let id = match self.terms.get(&key) {
            Some(&known) => known,
            None => self.in_node(key, |forms| {
                if let Some(id) = forms.by_search(&game)? {
                    forms.terms.insert(key, id);
                    return Ok(id);
                }
                let id = forms.of_options(&game)?;
                forms.terms.insert(key, id);
                Ok(id)
            })?,
        };
        Ok(id.signed(term.side()))
    }
}

impl Solver {
    /// The canonical form. No other question needs it, and it can take far longer than any of them.
    ///
    /// ```
    /// use sumsolve::{CanonicalForm, Game, Solver};
    ///
    /// let sum = Game::parse("clobber_1xn", "(XO)^6")?.into();
    /// let form = Solver::new().canonical_form(&sum, CanonicalForm::DEFAULT_MAX_SIZE)?;
    /// assert_eq!(form.solved().unwrap().to_string(), "+-{0,^*}");
    /// # Ok::<(), sumsolve::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Solver::solve`]. [`ErrorKind::TooLarge`](crate::ErrorKind) as soon as this form, or that of a
    /// position on the way to it, has a [size](CanonicalForm::size) above `max_size`.
    pub fn canonical_form(&mut self, sum: &Sum, max_size: u64) -> Result<Answer<CanonicalForm>> {
        self.ask_forms(max_size, |forms| forms.worker.term_sum(positions(sum)).and_then(|game| forms.write_sum(&game)))
    }

    fn ask_forms<T>(&mut self, max_size: u64, question: impl FnOnce(&mut Forms) -> Step<T>) -> Result<Answer<T>> {
        self.ask_resumably(|worker, arena: &mut Option<Box<Arena>>| {
            arena.take_if(|arena| arena.max_size != max_size);
            let arena = arena.get_or_insert_with(|| Box::new(Arena::new(worker, max_size)));
            question(&mut Forms::new(worker, arena))
        })
    }
}
