//! The values of the learned games beside a board.

use rustc_hash::FxHashMap;

use super::sums::Sum;
use super::values::{Options, Value, Values};
use crate::rules::kernel::{Bench, Summands};
use crate::value::{Dyadic, Exact};

/// A game with a longer line of play may have a huge form.
const TALLEST: u32 = 12;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Summand {
    Learned(u32),
    Infinitesimal(Exact),
}

#[derive(Default)]
pub(super) struct TermValues(FxHashMap<Summand, Option<Value>>);

fn summands(sum: &Summands) -> impl Iterator<Item = Summand> {
    let infinitesimal = (!sum.exact.is_number()).then_some(Exact { number: Dyadic::ZERO, ..sum.exact });
    sum.games.iter().copied().map(Summand::Learned).chain(infinitesimal.map(Summand::Infinitesimal))
}

impl TermValues {
    pub fn bytes(&self) -> usize {
        self.0.capacity() * size_of::<(Summand, Option<Value>)>()
    }

    /// The rest, or a sum that is a tiny number less.
    pub fn at_most(&mut self, bench: &dyn Bench, values: &mut Values) -> Option<Sum> {
        let rest = bench.rest();
        let mut sum = Sum::of(Value::below(rest.exact.number)?);
        for summand in summands(&rest) {
            sum.add(self.of(bench, values, summand)?);
        }
        Some(sum)
    }

    fn of(&mut self, bench: &dyn Bench, values: &mut Values, summand: Summand) -> Option<Value> {
        if let Some(&known) = self.0.get(&summand) {
            return known;
        }
        let value = self.work_out(bench, values, summand);
        self.0.insert(summand, value);
        value
    }

    fn work_out(&mut self, bench: &dyn Bench, values: &mut Values, summand: Summand) -> Option<Value> {
        let alone = |exact| Summands { exact, ..Summands::default() };
        let listed = match summand {
            Summand::Learned(game) => bench.options(game, TALLEST)?,
            Summand::Infinitesimal(exact) if exact.height() <= TALLEST => [
                exact.left_infinitesimal_options().map(alone).collect(),
                (-exact).left_infinitesimal_options().map(|option| alone(-option)).collect(),
            ],
            Summand::Infinitesimal(_) => return None,
        };
        let mut options = Options::default();
        for (side, own) in listed.iter().enumerate() {
            for option in own {
                let value = summands(option).try_fold(Value::exactly(option.exact.number)?, |total, summand| {
                    let value = self.of(bench, values, summand)?;
                    values.sum(total, value)
                })?;
                values.offer(&mut options, side, value);
            }
        }
        values.game(&options)
    }
}
