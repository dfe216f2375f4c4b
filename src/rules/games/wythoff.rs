//! Wythoff's game: take any number from one of two heaps, or the same number from both.

use std::sync::Arc;

use crate::error::Result;
use crate::rules::graph::unwrapped;
use crate::rules::memo::Memo;
use crate::rules::parts::{Candidate, Mode, PartRules, Parts, RulesRef, Sign};
use crate::rules::ply::check_count;
use crate::rules::position::{MoveCode, MoveCodes, Poll, Position, SharedPosition, Syntax};
use crate::value::{Exact, Player};

/// Up to this heap the values are tabulated, in 8 MiB. Beyond it a search asks only for those that it needs.
const LARGEST_TABULATED: u32 = 2047;

/// A move's code is the pair that it leaves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wythoff(u32, u32);

impl Wythoff {
    pub fn parse(text: &str, _: Syntax) -> Result<SharedPosition> {
        let mut scanner = unwrapped(text);
        let first = scanner.count("a heap")?;
        scanner.separator()?;
        let second = scanner.count("a heap")?;
        scanner.finish()?;
        Ok(Arc::new(Self(first, second)))
    }

    fn code(self) -> MoveCode {
        u64::from(self.0) << 32 | u64::from(self.1)
    }

    fn of(code: MoveCode) -> Self {
        Self((code >> 32) as u32, code as u32)
    }

    fn sorted(self) -> Self {
        Self(self.0.min(self.1), self.0.max(self.1))
    }

    fn options(self) -> impl Iterator<Item = MoveCode> {
        let Self(a, b) = self;
        let alone = (1..=a).map(move |k| Self(a - k, b)).chain((1..=b).map(move |k| Self(a, b - k)));
        alone.chain((1..=a.min(b)).map(move |k| Self(a - k, b - k))).map(Self::code)
    }

    /// One heap alone is Nim. The zeros are (⌊kφ⌋, ⌊kφ⌋ + k) (Wythoff).
    fn add(self, out: &mut Parts) -> Result<()> {
        let Self(small, large) = self.sorted();
        let k = u128::from(large - small);
        if small == 0 {
            out.add(Exact::nimber(large))?;
        } else if (k + (5 * k * k).isqrt()) / 2 != small.into() {
            out.push(&[self.sorted().code()], Sign::Both, small + large);
        }
        Ok(())
    }
}

/// The values of all pairs up to some heap, by the larger heap and then the smaller.
#[derive(Default)]
struct Triangle {
    values: Vec<u16>,
    /// For each heap, the set of the values of the pairs that have it; and the same for each difference.
    lines: Vec<[[u64; Self::WORDS]; 2]>,
}

impl Triangle {
    /// No value exceeds the sum of the two heaps.
    const WORDS: usize = (2 * LARGEST_TABULATED as usize + 1).div_ceil(64);

    fn bytes(&self) -> usize {
        2 * self.values.capacity() + self.lines.capacity() * 16 * Self::WORDS
    }

    fn add_row(&mut self) {
        let large = self.lines.len();
        self.lines.push([[0; Self::WORDS]; 2]);
        for small in 0..=large {
            let sets = [(small, 0), (large, 0), (large - small, 1)];
            let [a, b, c] = sets.map(|(line, kind)| &self.lines[line][kind]);
            let word = (0..Self::WORDS).find(|&word| a[word] | b[word] | c[word] != !0).unwrap_or_default();
            let bit = (a[word] | b[word] | c[word]).trailing_ones();
            sets.into_iter().for_each(|(line, kind)| self.lines[line][kind][word] |= 1 << bit);
            self.values.push(64 * word as u16 + bit as u16);
        }
    }
}

impl Position for Wythoff {
    fn ruleset(&self) -> &str {
        "wythoff"
    }

    fn text(&self) -> String {
        format!("{},{}", self.0, self.1)
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn moves(&self, _: Player) -> Result<MoveCodes<'_>> {
        Ok(Box::new(self.options()))
    }

    fn is_legal(&self, _: Player, code: MoveCode) -> Result<bool> {
        let Self(a, b) = Self::of(code);
        let (Some(first), Some(second)) = (self.0.checked_sub(a), self.1.checked_sub(b)) else { return Ok(false) };
        Ok(first.max(second) > 0 && (first.min(second) == 0 || first == second))
    }

    fn play(&self, _: Player, code: MoveCode) -> Result<SharedPosition> {
        Ok(Arc::new(Self::of(code)))
    }

    fn move_text(&self, _: Player, code: MoveCode) -> String {
        Self::of(code).text().replace(',', "-")
    }

    fn negative(&self) -> Result<SharedPosition> {
        Ok(Arc::new(*self))
    }

    fn tabulated(&self, memo: &Memo, poll: Poll) -> Result<Option<u32>> {
        let (small, large) = (self.sorted().0 as usize, self.sorted().1 as usize);
        if large > LARGEST_TABULATED as usize {
            return Ok(None);
        }
        memo.with_table(b"wythoff", Triangle::bytes, |table: &mut Triangle| {
            while table.lines.len() <= large {
                if !poll(table.lines.len(), table.bytes()) {
                    return Ok(None);
                }
                table.add_row();
            }
            Ok(Some(table.values[large * (large + 1) / 2 + small].into()))
        })
    }

    fn parts(&self, out: &mut Parts) -> Result<()> {
        out.set_rules(RulesRef::Builtin(&Rules));
        self.add(out)
    }
}

struct Rules;

impl PartRules for Rules {
    fn name(&self) -> &str {
        "wythoff"
    }

    fn moves(&self, part: &[u64], player: Player, mode: Mode, out: &mut Vec<Candidate>) -> Result<()> {
        let pair = Wythoff::of(part[0]);
        check_count(2 * u64::from(pair.0) + u64::from(pair.1))?;
        if mode == Mode::Partisan || player == Player::Left {
            out.extend(pair.options().map(|code| Candidate { code, hint: 0 }));
        }
        Ok(())
    }

    fn play(&self, _: &[u64], _: Player, code: MoveCode, out: &mut Parts) -> Result<()> {
        Wythoff::of(code).add(out)
    }
}
