//! When two positions are the same, and why one is won, in the field's words.

use crate::analysis::simplest::small_text;
use crate::api::Sum;
use crate::engine::{Metered, Step, Worker};
use crate::rules::Sign;
use crate::value::Exact;

/// The work that may go into the value of one part, and the longest text that still explains anything.
const VALUE_WORK: u64 = 500_000;
const LONGEST_VALUE: usize = 40;

/// One part of a position, in a form that its images under symmetry share.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Form {
    ruleset: String,
    /// Each normal form, with 1 or −1, or with 0 if it is its own negative.
    parts: Vec<(Vec<u64>, i8)>,
    /// What its ruleset knows the value of.
    exact: (i128, i64, u32),
}

pub(super) type Name = Vec<Form>;

impl Form {
    fn negative(&self) -> Self {
        let mut parts = Vec::from_iter(self.parts.iter().map(|(words, sign)| (words.clone(), -sign)));
        tiny_sort::stable::sort(&mut parts);
        Self { ruleset: self.ruleset.clone(), parts, exact: (-self.exact.0, -self.exact.1, self.exact.2) }
    }
}

/// Equal names mean equal games.
pub(super) fn name_of(worker: &mut Worker, sum: &Sum) -> Step<Name> {
    let mut name = Name::new();
    for game in sum.split()?.games() {
        let sign = |sign| i8::from(sign == Sign::Plus) - i8::from(sign == Sign::Minus);
        let (read, rules) = worker.parts_of(game.position())?;
        let mut parts = Vec::from_iter(read.iter().map(|(part, words)| (words.to_vec(), sign(part.sign))));
        tiny_sort::stable::sort(&mut parts);
        let Exact { number, ups, nimber } = read.exact();
        let mut form =
            Form { ruleset: format!("{} {rules:?}", game.ruleset_name()), parts, exact: (number.units(), ups, nimber) };
        // A game that is worth 0 may still have moves, and then nothing but its text tells it from others.
        if form.parts.is_empty() && form.exact == (0, 0, 0) {
            form.parts.push((game.text().bytes().map(u64::from).collect(), 0));
        }
        name.push(form);
        worker.tick(32)?;
    }
    tiny_sort::stable::sort(&mut name);
    Ok(name)
}

/// The reason, if the parts pair off with their negatives (G − G = 0).
pub(super) fn copying(name: &Name) -> Option<String> {
    let count = |form: &Form| name.partition_point(|it| it <= form) - name.partition_point(|it| it < form);
    let is_paired = |form: &Form| {
        if form.negative() == *form { count(form) % 2 == 0 } else { count(form) == count(&form.negative()) }
    };
    name.iter().all(is_paired).then(|| "copy the opponent".into())
}

/// CGSuite's text in the symbols of the books.
fn symbols(text: &str) -> String {
    [("+-", "±"), ("^^", "⇑"), ("vv", "⇓"), ("^", "↑"), ("v", "↓"), ("*", "∗")]
        .iter()
        .fold(text.into(), |text: String, (plain, symbol)| text.replace(plain, symbol))
}

fn value(worker: &mut Worker, sum: &Sum) -> Step<Option<String>> {
    let text = worker.attempt(VALUE_WORK, |worker| {
        worker.term_sum(crate::analysis::positions(sum)).and_then(|terms| small_text(worker, &terms))
    })?;
    Ok(text.flatten().filter(|text| text.len() <= LONGEST_VALUE).map(|text| symbols(&text)))
}

/// The values of the parts, and of their sum, as far as those are short.
pub(super) fn values(worker: &mut Worker, sum: &Sum) -> Step<String> {
    let mut parts = Vec::new();
    for game in sum.split()?.games() {
        let Some(value) = value(worker, &game.clone().into())? else { return Ok("a search shows it".into()) };
        parts.push(value);
    }
    let last = parts.pop().unwrap_or("0".into());
    if parts.is_empty() {
        return Ok(format!("the value is {last}"));
    }
    let total = value(worker, sum)?.map_or(String::new(), |total| format!(", which is {total}"));
    Ok(format!("a sum of {} and {last}{total}", parts.join(", ")))
}
