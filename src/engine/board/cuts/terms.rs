//! The values of the learned terms beside a board.

use rustc_hash::FxHashMap;

use super::forms::{Forms, Options, Value};
use super::sums::Sum;
use crate::engine::terms::{TermId, TermSum, Terms};
use crate::value::{Dyadic, Exact};

/// A game with a longer line of play may have a huge form.
const TALLEST: u32 = 12;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Summand {
    Term(TermId),
    Infinitesimal(Exact),
}

#[derive(Default)]
pub(super) struct TermValues(FxHashMap<Summand, Option<Value>>);

fn summands(sum: &TermSum) -> impl Iterator<Item = Summand> {
    let infinitesimal = (!sum.exact.is_number()).then_some(Exact { number: Dyadic::ZERO, ..sum.exact });
    sum.terms.iter().copied().map(Summand::Term).chain(infinitesimal.map(Summand::Infinitesimal))
}

impl TermValues {
    pub fn bytes(&self) -> usize {
        self.0.capacity() * size_of::<(Summand, Option<Value>)>()
    }

    /// The same sum, or one that is a tiny number less.
    pub fn at_most(&mut self, terms: &Terms, forms: &mut Forms, sum: &TermSum) -> Option<Sum> {
        let mut values = Sum::of(Value::below(sum.exact.number)?);
        for summand in summands(sum) {
            values.add(self.of(terms, forms, summand)?);
        }
        Some(values)
    }

    fn of(&mut self, terms: &Terms, forms: &mut Forms, summand: Summand) -> Option<Value> {
        if let Some(&known) = self.0.get(&summand) {
            return known;
        }
        let value = self.work_out(terms, forms, summand);
        self.0.insert(summand, value);
        value
    }

    fn work_out(&mut self, terms: &Terms, forms: &mut Forms, summand: Summand) -> Option<Value> {
        let mut options = Options::default();
        for side in 0..2 {
            // They are Left's options in the negative, for Right.
            let own: Vec<TermSum> = match summand {
                Summand::Term(id) if terms.height(&TermSum::of(id)) <= TALLEST => {
                    terms.known_options(id.signed(side))?.iter().map(|choice| choice.sum.clone()).collect()
                }
                Summand::Infinitesimal(exact) if exact.height() <= TALLEST => {
                    [exact, -exact][side].left_infinitesimal_options().map(TermSum::from).collect()
                }
                _ => return None,
            };
            for option in own.into_iter().map(|option| option.signed(side)) {
                let value = summands(&option).try_fold(Value::exactly(option.exact.number)?, |total, summand| {
                    let value = self.of(terms, forms, summand)?;
                    forms.sum(total, value)
                })?;
                forms.offer(&mut options, side, value);
            }
        }
        forms.game(&options)
    }
}
