//! An expression as words, and its moves.
//!
//! An expression is a run of summands, and 0 is the empty run. A summand is a header, then its
//! contents. The header holds its kind, its sign, its length in words and its longest line of play,
//! so that negation and skipping touch one word, and nothing here recurses.

use crate::error::Result;
use crate::rules::games::numbers;
use crate::rules::parts::UNKNOWN_SIZE;
use crate::value::{Dyadic, Exact};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Its units, in two words.
    Number,
    /// Ups, then a nimber.
    UpStar,
    /// ↑ + … + ↑ⁿ: n, which is at least 2.
    UpSum,
    /// ↑ⁿ: n, which is at least 2.
    UpPower,
    /// {0 | {0 | −G}}: the expression G.
    Tiny,
    /// {A, B | −A, −B}: a list. In a list, each expression follows its length.
    Switch,
    /// The length of Left's list, then that list, then Right's.
    Braces,
    /// A number that is not 0, with ups and a nimber, in canonical form: the contents of both kinds above.
    Translated,
}

const KINDS: [Kind; 8] =
    [Kind::Number, Kind::UpStar, Kind::UpSum, Kind::UpPower, Kind::Tiny, Kind::Switch, Kind::Braces, Kind::Translated];
const NEGATED: u64 = 8;

/// The most words of one expression. Lengths have 28 bits, and a move adds only a few words.
pub(super) const MOST_WORDS: usize = 1 << 27;

pub(super) type Words = Vec<u64>;

/// One summand.
#[derive(Clone, Copy)]
pub(super) struct Summand<'a>(pub &'a [u64]);

/// The summands of an expression, each with its offset.
pub(super) fn summands(words: &[u64]) -> impl Iterator<Item = (usize, Summand<'_>)> {
    let at = |offset: usize| (offset < words.len()).then(|| (offset, Summand::first(&words[offset..])));
    std::iter::successors(at(0), move |(offset, summand)| at(offset + summand.0.len()))
}

/// The members of a list, each with its offset.
pub(super) fn members(list: &[u64]) -> impl Iterator<Item = (usize, &[u64])> {
    let at = |offset: usize| list.get(offset).map(|&length| (offset, &list[offset + 1..][..length as usize]));
    std::iter::successors(at(0), move |(offset, member)| at(offset + 1 + member.len()))
}

/// The longest line of play in an expression.
fn height(words: &[u64]) -> u64 {
    summands(words).map(|(_, summand)| u64::from(summand.size())).sum()
}

fn summand(kind: Kind, height: u64, contents: &[&[u64]]) -> Words {
    let length = 1 + contents.iter().map(|words| words.len()).sum::<usize>();
    let mut words = Words::with_capacity(length);
    words.push(kind as u64 | (length as u64) << 4 | height.min(UNKNOWN_SIZE.into()) << 32);
    contents.iter().for_each(|contents| words.extend_from_slice(contents));
    words
}

/// The expression for side 0, and its negative for side 1.
pub(super) fn signed(mut words: Words, side: usize) -> Words {
    let mut at = 0;
    while side == 1 && at < words.len() {
        let first = Summand::first(&words[at..]);
        let end = at + first.0.len();
        match first.exact() {
            Some(value) => words[at..end].copy_from_slice(&canonical(-value)),
            None if first.kind() == Kind::Switch => {}
            None => words[at] ^= NEGATED,
        }
        at = end;
    }
    words
}

/// The number and the infinitesimal are separate summands.
pub(super) fn exact(value: Exact) -> Words {
    let (units, mut words) = (value.number.units(), Words::new());
    if units != 0 {
        let height = (units.unsigned_abs() >> 64) as u64 + 1 + u64::from(value.number.exponent());
        words = summand(Kind::Number, height, &[&[units as u64, (units >> 64) as u64]]);
    }
    if !value.is_number() {
        words.extend(summand(Kind::UpStar, value.height().into(), &[&[value.ups as u64, value.nimber.into()]]));
    }
    words
}

/// The canonical form, in which nobody moves in the number while the infinitesimal lasts (number translation).
pub(super) fn canonical(value: Exact) -> Words {
    let words = exact(value);
    let Some((_, small)) = summands(&words).nth(1) else { return words };
    summand(Kind::Translated, height(&words), &[Summand::first(&words).contents(), small.contents()])
}

/// [`Kind::UpSum`] or [`Kind::UpPower`].
pub(super) fn uptimal(kind: Kind, n: u64) -> Words {
    if n < 2 { exact(Exact { ups: n as i64, ..Exact::ZERO }) } else { summand(kind, n + 2, &[&[n]]) }
}

pub(super) fn tiny(of: &[u64]) -> Words {
    summand(Kind::Tiny, height(of) + 2, &[of])
}

/// The list without its repeats, and the longest line of play that starts with a move into it.
fn list(members: &[Words]) -> (Words, u64) {
    let (mut words, mut tallest, mut seen) = (Words::new(), 0, rustc_hash::FxHashSet::default());
    for member in members.iter().filter(|&member| members.len() == 1 || seen.insert(member)) {
        words.push(member.len() as u64);
        words.extend_from_slice(member);
        tallest = tallest.max(height(member) + 1);
    }
    (words, tallest)
}

pub(super) fn switch(members: &[Words]) -> Words {
    let (words, height) = list(members);
    if members.is_empty() { words } else { summand(Kind::Switch, height, &[&words]) }
}

pub(super) fn braces(left: &[Words], right: &[Words]) -> Words {
    match (list(left), list(right)) {
        ((_, 0), (_, 0)) => Words::new(),
        ((left, a), (right, b)) => summand(Kind::Braces, a.max(b), &[&[left.len() as u64], &left, &right]),
    }
}

impl<'a> Summand<'a> {
    pub fn first(words: &'a [u64]) -> Self {
        Self(&words[..(words[0] as u32 >> 4) as usize])
    }

    pub fn kind(self) -> Kind {
        KINDS[(self.0[0] % NEGATED) as usize]
    }

    /// 1 if it stands for the negative of its contents.
    pub fn side(self) -> usize {
        usize::from(self.0[0] & NEGATED != 0)
    }

    pub fn size(self) -> u32 {
        (self.0[0] >> 32) as u32
    }

    pub fn contents(self) -> &'a [u64] {
        &self.0[1..]
    }

    pub fn exact(self) -> Option<Exact> {
        let (low, high, ups, nimber) = match (self.kind(), self.contents()) {
            (Kind::Number, &[low, high]) => (low, high, 0, 0),
            (Kind::UpStar, &[ups, nimber]) => (0, 0, ups, nimber),
            (Kind::Translated, &[low, high, ups, nimber]) => (low, high, ups, nimber),
            _ => return None,
        };
        let number = Dyadic::from_units(i128::from(high) << 64 | i128::from(low)).ok()?;
        Some(Exact { number, ups: ups as i64, nimber: nimber as u32 })
    }

    /// n, if this is ∗n.
    pub fn heap(self) -> Option<u32> {
        self.exact().filter(|value| *value == Exact::nimber(value.nimber)).map(|value| value.nimber)
    }

    /// The nim value of the impartial version of a number or an exact infinitesimal.
    ///
    /// One up has the options 0 and a nimber that is ∗ only in ↑ and ↑∗. Each further up has the
    /// options 0 and one up fewer, so the values 1 and 2 alternate.
    pub fn nim_value(self) -> Option<u32> {
        self.exact().filter(|_| self.kind() != Kind::Translated).map(|Exact { number, ups, nimber }| match ups {
            0 => nimber ^ numbers::nim_value(number),
            _ => 1 + u32::from((ups & 1 == 1) == (nimber < 2)),
        })
    }

    /// The list of the options of one side of the contents, before any negation.
    pub fn list(self, side: usize) -> &'a [u64] {
        match self.kind() {
            Kind::Braces => <[_; 2]>::from(self.0[2..].split_at(self.0[1] as usize))[side],
            _ => self.contents(),
        }
    }

    /// The codes of Left's moves for side 0, and of Right's for side 1.
    pub fn moves(self, side: usize) -> Box<dyn Iterator<Item = u32> + 'a> {
        match (self.kind(), self.exact().map(|value| if side == 0 { value } else { -value })) {
            (Kind::Number, Some(value)) => Box::new(value.number.left_option().map(|_| 0).into_iter()),
            (_, Some(value)) => Box::new(value.left_infinitesimal_options().map(|option| option.nimber)),
            (Kind::Switch | Kind::Braces, _) => {
                Box::new(members(self.list(side ^ self.side())).map(|(offset, _)| offset as u32))
            }
            _ => Box::new(0..1),
        }
    }

    /// The option that a legal move leads to.
    pub fn option(self, side: usize, code: u32) -> Result<Words> {
        if let Some(value) = self.exact() {
            let value = if side == 0 { value } else { -value };
            let option = match value.number.left_option().filter(|_| value.is_number()) {
                Some(number) => Exact::number(number?),
                None => Exact { ups: (value.ups + 1).min(0), nimber: code, ..value },
            };
            return Ok(signed(canonical(option), side));
        }
        let (mover, star) = (side ^ self.side(), || exact(Exact::nimber(1)));
        let option = match (self.kind(), mover) {
            (Kind::UpSum, 0) => uptimal(Kind::UpSum, self.0[1] - 1),
            (Kind::UpSum, _) => star(),
            (Kind::UpPower | Kind::Tiny, 0) => Words::new(),
            (Kind::UpPower, _) => [signed(uptimal(Kind::UpSum, self.0[1] - 1), 1), star()].concat(),
            (Kind::Tiny, _) => braces(&[Words::new()], &[signed(self.contents().to_vec(), 1)]),
            (kind, _) => {
                let member = members(&self.list(mover)[code as usize..]).next().map_or(&[][..], |(_, member)| member);
                signed(member.to_vec(), if kind == Kind::Switch { mover } else { 0 })
            }
        };
        Ok(signed(option, self.side()))
    }
}
