//! Which forms have a name in CGSuite's notation, and the order in which it lists options.

use std::cmp::Ordering;
use std::ops::Range;

use super::arena::{Forms, Id};
use crate::engine::{Metered, Step};
use crate::value::{Dyadic, Exact, Thermograph, Trajectory};

/// A longer run of bars is never printed: the option gets braces instead.
pub(super) const MOST_BARS: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ups {
    /// n·↑.
    Multiple,
    /// ↑ + ↑² + … + ↑ⁿ.
    Sum,
    /// ↑ⁿ.
    Power,
}

#[derive(Clone, Copy)]
pub(super) enum Name {
    /// The exact value, with its `ups` read as the signed n of this kind.
    Uptimal(Ups, Exact),
    /// {A, B | −A, −B}.
    Switch,
    /// A number plus Tiny(G) for side 0, or plus Miny(G) for side 1.
    Tiny { number: Dyadic, side: usize, of: Id },
    /// Options on either side of a run of this many bars.
    Bars(usize),
}

impl Name {
    /// Whether an expression reads it as the canonical form, and not as a game with a sum in it.
    pub fn is_tree(self) -> bool {
        match self {
            Self::Uptimal(Ups::Multiple, exact) => exact.is_number() || exact.number == Dyadic::ZERO,
            Self::Uptimal(kind, exact) => kind == Ups::Sum && exact.number == Dyadic::ZERO && exact.nimber == 0,
            Self::Tiny { number, .. } => number == Dyadic::ZERO,
            Self::Switch | Self::Bars(_) => true,
        }
    }
}

/// How a form is printed.
#[derive(Clone)]
pub(super) struct Look {
    pub name: Name,
    /// Left's and Right's options in the pool, in the order of printing. Empty for an exact value.
    pub options: [Range<u32>; 2],
}

/// Numbers, then nimbers, then by number, by the coefficients of ↑, ↑², … in turn, and by nimber.
fn rank(kind: Ups, Exact { number, ups, nimber }: Exact) -> impl Ord {
    let class = if ups == 0 && nimber == 0 { 0 } else { 1 + u8::from(ups != 0 || number != Dyadic::ZERO) };
    let coefficients = match kind {
        Ups::Multiple => (ups != 0).then_some((ups, 0, 0)),
        Ups::Sum => Some((ups.signum(), 0, ups.abs())),
        Ups::Power => Some((0, ups.signum(), -ups)),
    };
    (class, number, coefficients, nimber)
}

impl Forms<'_, '_> {
    pub(super) fn listed(&self, range: &Range<u32>) -> &[Id] {
        &self.pool[range.start as usize..range.end as usize]
    }

    /// Works out the look of a form, and of all that it contains.
    pub(super) fn look(&mut self, id: Id) -> Step<Look> {
        self.worker.tick(1)?;
        if let Some(known) = self.looks.get(&id) {
            return Ok(known.clone());
        }
        let look = match self.value(id) {
            Some(exact) => Look { name: Name::Uptimal(Ups::Multiple, exact), options: Default::default() },
            None => self.in_node(id.0.into(), |forms| {
                let mut options = [0..0, 0..0];
                for (side, range) in options.iter_mut().enumerate() {
                    let mut list = Vec::from_iter(forms.options(id.signed(side))?.iter().map(|id| id.signed(side)));
                    list.iter().try_for_each(|&option| forms.look(option).map(drop))?;
                    tiny_sort::stable::sort_by(&mut list, |&a, &b| forms.printing_order(a, b));
                    *range = forms.store(&list);
                }
                Ok(Look { name: forms.name(id, &options)?, options })
            })?,
        };
        self.check_memory(0)?;
        self.looks.insert(id, look.clone());
        Ok(look)
    }

    /// Named values come first. The others go by their first option that differs.
    fn printing_order(&self, mut a: Id, mut b: Id) -> Ordering {
        'deeper: loop {
            let (first, second) = (&self.looks[&a], &self.looks[&b]);
            match (first.name, second.name) {
                (Name::Uptimal(a, x), Name::Uptimal(b, y)) => return rank(a, x).cmp(&rank(b, y)),
                (Name::Uptimal(..), _) => return Ordering::Less,
                (_, Name::Uptimal(..)) => return Ordering::Greater,
                _ => {}
            }
            for side in 0..2 {
                let (first, second) = (self.listed(&first.options[side]), self.listed(&second.options[side]));
                if let Some((&x, &y)) = first.iter().zip(second).find(|(x, y)| x != y) {
                    (a, b) = (x, y);
                    continue 'deeper;
                }
                if first.len() != second.len() {
                    return first.len().cmp(&second.len());
                }
            }
            return Ordering::Equal;
        }
    }

    fn name(&mut self, id: Id, options: &[Range<u32>; 2]) -> Step<Name> {
        if id == -id {
            return Ok(Name::Switch);
        }
        if self.threshold(id).stop == -self.threshold(-id).stop {
            for option in options.each_ref().map(|range| self.listed(range)).concat() {
                if let Some(name) = self.as_uptimal(id, self.looks[&option].name)? {
                    return Ok(name);
                }
            }
            for side in 0..2 {
                if let Some(name) = self.as_tiny(id, side)? {
                    return Ok(name);
                }
            }
        }
        let bars = |range| match (self.listed(range).len(), self.looks[&self.listed(range)[0]].name) {
            (1, Name::Bars(bars)) => bars % MOST_BARS,
            _ => 0,
        };
        Ok(Name::Bars(1 + bars(&options[0]).max(bars(&options[1]))))
    }

    /// ↑ + … + ↑ⁿ and ↑ⁿ both have an option made of ↑ + … + ↑ⁿ⁻¹. That gives a guess, and arithmetic checks it.
    fn as_uptimal(&mut self, id: Id, option: Name) -> Step<Option<Name>> {
        let Name::Uptimal(kind, Exact { number, ups, nimber }) = option else { return Ok(None) };
        if kind != Ups::Sum && (kind, ups.abs()) != (Ups::Multiple, 1) {
            return Ok(None);
        }
        let (n, side) = (ups.unsigned_abs() as usize + 1, usize::from(ups < 0));
        let (sum, shorter) = (self.up_sum(n)?, self.up_sum(n - 1)?);
        let (zero, star) = (self.exact(Exact::ZERO)?, self.exact(Exact::nimber(1))?);
        let answer = self.add(shorter, star)?;
        let power = self.reduce([vec![zero], vec![answer]])?;
        for (kind, base, side, nimber) in [(Ups::Sum, sum, side, nimber), (Ups::Power, power, side ^ 1, nimber ^ 1)] {
            let rest = Exact { number, ups: 0, nimber };
            let rest_id = self.exact(rest)?;
            if self.add(base.signed(side), rest_id)? == id {
                return Ok(Some(Name::Uptimal(
                    kind,
                    Exact { ups: if side == 0 { n as i64 } else { -(n as i64) }, ..rest },
                )));
            }
        }
        Ok(None)
    }

    fn up_sum(&mut self, n: usize) -> Step<Id> {
        let star = self.exact(Exact::nimber(1))?;
        while self.up_sums.len() <= n {
            let next = match self.up_sums.last() {
                Some(&last) => self.reduce([vec![last], vec![star]])?,
                None => self.exact(Exact::ZERO)?,
            };
            self.up_sums.push(next);
        }
        Ok(self.up_sums[n])
    }

    /// {x | {x | H}} is x + Tiny(x − H), and is printed so if the mean of H is below the number x.
    fn as_tiny(&mut self, id: Id, side: usize) -> Step<Option<Name>> {
        let Some([x, answer]) = self.only_options(id.signed(side))? else { return Ok(None) };
        let (Some(number), Some([again, threat])) = (self.number(x), self.only_options(answer)?) else {
            return Ok(None);
        };
        if again != x || self.thermograph(threat)?.mean() >= number {
            return Ok(None);
        }
        let of = self.add(x, -threat)?;
        Ok(Some(Name::Tiny { number: if side == 0 { number } else { -number }, side, of }))
    }

    /// Left's option and Right's, if each has just one.
    fn only_options(&mut self, id: Id) -> Step<Option<[Id; 2]>> {
        let (left, right) = (self.option_range(id)?, self.option_range(-id)?);
        Ok((left.len() == 1 && right.len() == 1).then(|| [self.pool[left.start], -self.pool[right.start]]))
    }

    pub(super) fn thermograph(&mut self, id: Id) -> Step<Thermograph> {
        if let Some(exact) = self.value(id) {
            return self.worker.thermograph(exact.into());
        }
        if let Some(known) = self.thermographs.get(&id) {
            return Ok(known.clone());
        }
        let thermograph = self.in_node(id.0.into(), |forms| {
            let mut scaffolds = [None, None];
            for (side, scaffold) in scaffolds.iter_mut().enumerate() {
                for option in forms.options(id.signed(side))? {
                    Trajectory::raise(scaffold, forms.thermograph(option)?.trajectory(1).taxed()?)?;
                }
            }
            Ok(Thermograph::from_scaffolds(scaffolds)?)
        })?;
        self.check_memory(0)?;
        self.thermographs.insert(id, thermograph.clone());
        Ok(thermograph)
    }
}
