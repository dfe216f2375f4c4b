//! The genus of an impartial game (Berlekamp, Conway and Guy, *Winning Ways*, chapter 13).

use std::fmt;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::forms::{Simplifier, Total, mex};
use crate::engine::{Metered, Step, Worker};

/// The nim value of a game G, and the misère nim values of G, G + ∗2, G + ∗2 + ∗2 and so on.
///
/// It prints as `4^146`, or with commas as `13^(13,15)`. The last two values alternate from there on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Genus {
    nim_value: u32,
    values: SmallVec<[u32; 4]>,
}

impl Genus {
    fn new(nim_value: u32, mut values: SmallVec<[u32; 4]>) -> Self {
        while values.len() > 2 && values[values.len() - 1] == values[values.len() - 3] {
            values.pop();
        }
        Self { nim_value, values }
    }

    /// The nim value in normal play.
    pub fn nim_value(&self) -> u32 {
        self.nim_value
    }

    /// The misère nim value of the game beside so many Nim heaps of 2.
    pub fn misere_nim_value(&self, twos: usize) -> u32 {
        let last = self.values.len() - 1;
        self.values[if twos <= last { twos } else { last - (twos - last) % 2 }]
    }

    /// Reads a genus as it prints, or as it is cut short for a Nim heap (`3`) and for a tame or restive game (`0^0`).
    pub(crate) fn read(text: &str) -> Option<Self> {
        let (base, above) = text.split_once('^').map_or((text, None), |(base, above)| (base, Some(above)));
        let base: u32 = base.parse().ok()?;
        let mut values: SmallVec<[u32; 4]> = match above.map(|above| (above, above.strip_prefix('('))) {
            None => [base ^ u32::from(base < 2)][..].into(),
            Some((digits, None)) => digits.chars().map(|digit| digit.to_digit(10)).collect::<Option<_>>()?,
            Some((_, Some(list))) => {
                list.strip_suffix(')')?.split(',').map(|value| value.trim().parse().ok()).collect::<Option<_>>()?
            }
        };
        if let [first] = values[..] {
            let even = if base < 2 && (2..4).contains(&first) { first } else { base };
            values.extend([even ^ 2, even]);
        }
        (!values.is_empty()).then(|| Self::new(base, values))
    }
}

impl fmt::Display for Genus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let values = Vec::from_iter(self.values.iter().map(u32::to_string));
        match self.values.iter().all(|&value| value < 10) {
            true => write!(f, "{}^{}", self.nim_value, values.concat()),
            false => write!(f, "{}^({})", self.nim_value, values.join(",")),
        }
    }
}

pub(super) fn genus(
    forms: &mut Simplifier,
    worker: &mut Worker,
    total: &Total,
    known: &mut FxHashMap<Total, Genus>,
) -> Step<Genus> {
    if let Some(genus) = known.get(total) {
        return Ok(genus.clone());
    }
    worker.meter().count_guess()?;
    let options: Vec<Genus> = worker.descend(|worker| {
        forms.options(worker, total)?.iter().map(|option| genus(forms, worker, option, known)).collect()
    })?;
    let at = |twos| options.iter().map(move |option| option.misere_nim_value(twos));
    let mut values = SmallVec::from_iter([if options.is_empty() { 1 } else { mex(at(0)) }]);
    // A move in one ∗2 leaves 0 or ∗. Once the options alternate, a value that recurs after two steps does so for ever.
    let least = options.iter().map(|option| option.values.len()).fold(3, usize::max);
    while values.len() < least || values[values.len() - 1] != values[values.len() - 3] {
        worker.tick(1 + options.len())?;
        let last = values[values.len() - 1];
        values.push(mex(at(values.len()).chain([last, last ^ 1])));
    }
    let found = Genus::new(forms.nim_value(total), values);
    forms.charge(std::slice::from_ref(total))?;
    known.insert(total.clone(), found.clone());
    Ok(found)
}
