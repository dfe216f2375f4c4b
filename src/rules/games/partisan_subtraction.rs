//! Partisan subtraction games: each player has her own set of numbers that she may take from a heap.

use std::sync::Arc;

use crate::error::{Error, ErrorKind, Result};
use crate::limits::MAX_HEAP_RULE;
use crate::rules::parts::{Candidate, Mode, PartRules, Parts, RulesRef, Sign};
use crate::rules::position::{MoveCode, MoveCodes, Position, SharedPosition, Syntax};
use crate::rules::scanner::Scanner;
use crate::value::Player;

/// A move's code is the index of its heap, and in the low half what it takes.
#[derive(Clone, Debug)]
struct Heaps {
    /// Left's and Right's, each rising.
    sets: [Arc<[u64]>; 2],
    /// None is empty.
    heaps: Vec<u32>,
}

/// Reads a position such as `1,3|2,3:10`.
pub(crate) fn parse(text: &str) -> Result<SharedPosition> {
    let mut scanner = Scanner::new(text, Syntax::Lenient);
    let sets = [read_set(&mut scanner, '|')?, read_set(&mut scanner, ':')?];
    if scanner.is_done() {
        return Err(scanner.expected("a heap"));
    }
    Ok(Heaps { sets, heaps: Vec::new() }.with(scanner.counts("a heap")?))
}

fn read_set(scanner: &mut Scanner, end: char) -> Result<Arc<[u64]>> {
    let mut set = Vec::new();
    while !scanner.take_spaced(end) {
        if set.len() == MAX_HEAP_RULE {
            let message = format!("a set may have at most {MAX_HEAP_RULE} numbers");
            return Err(Error::new(ErrorKind::TooLarge, message).at(scanner.offset()));
        } else if !set.is_empty() {
            scanner.separator().map_err(|_| scanner.expected(&format!("a comma or {end:?}")))?;
        }
        set.push(scanner.integer_in("a number to subtract", 1, i32::MAX)? as u64);
    }
    tiny_sort::stable::sort(&mut set);
    set.dedup();
    Ok(set.into())
}

fn taken(set: &[u64], heap: u64) -> impl Iterator<Item = u64> {
    set.iter().copied().take_while(move |&taken| taken <= heap)
}

impl Heaps {
    fn with(&self, mut heaps: Vec<u32>) -> SharedPosition {
        heaps.retain(|&heap| heap > 0);
        Arc::new(Self { sets: self.sets.clone(), heaps })
    }
}

impl Position for Heaps {
    fn ruleset(&self) -> &str {
        "subtraction"
    }

    fn text(&self) -> String {
        let [left, right] = self.sets.each_ref().map(|set| Vec::from_iter(set.iter().map(u64::to_string)).join(","));
        let heaps = Vec::from_iter(self.heaps.iter().map(u32::to_string)).join(" ");
        format!("{left}|{right}:{}", if heaps.is_empty() { "0" } else { &heaps })
    }

    fn moves(&self, player: Player) -> Result<MoveCodes<'_>> {
        let (set, heaps) = (&self.sets[player.index()], (0_u64..).zip(&self.heaps));
        Ok(Box::new(heaps.flat_map(|(index, &heap)| taken(set, heap.into()).map(move |taken| index << 32 | taken))))
    }

    fn play(&self, _: Player, code: MoveCode) -> Result<SharedPosition> {
        let mut heaps = self.heaps.clone();
        heaps[(code >> 32) as usize] -= code as u32;
        Ok(self.with(heaps))
    }

    /// With several heaps the text starts with the heap's index, as if they were a sum.
    fn move_text(&self, _: Player, code: MoveCode) -> String {
        if self.heaps.len() > 1 { format!("{}:{}", code >> 32, code as u32) } else { code.to_string() }
    }

    fn negative(&self) -> Result<SharedPosition> {
        Ok(Arc::new(Self { sets: [self.sets[1].clone(), self.sets[0].clone()], ..self.clone() }))
    }

    fn split(&self) -> Result<Option<Vec<SharedPosition>>> {
        let is_alive = |heap: &&u32| self.sets.iter().any(|set| taken(set, (**heap).into()).next().is_some());
        Ok(Some(self.heaps.iter().filter(is_alive).map(|&heap| self.with(vec![heap])).collect()))
    }

    fn has_trees(&self) -> bool {
        true
    }

    fn parts(&self, out: &mut Parts) -> Result<()> {
        out.set_rules(RulesRef::Builtin(&Rules));
        self.heaps.iter().for_each(|&heap| add(heap.into(), [&self.sets[0], &self.sets[1]], out));
        Ok(())
    }
}

/// Numbers above the heap never matter, and each move takes at least the least.
fn add(heap: u64, sets: [&[u64]; 2], out: &mut Parts) {
    let [left, right] = sets.map(|set| &set[..set.partition_point(|&taken| taken <= heap)]);
    let Some(least) = left.first().into_iter().chain(right.first()).min() else { return };
    let ([first, second], sign) = Sign::of_lesser([left, right], [right, left]);
    out.push(&[&[heap, first.len() as u64], first, second].concat(), sign, (heap / least) as u32);
}

/// A part is a heap, the size of Left's set, that set, and Right's.
struct Rules;

fn sets_of(part: &[u64]) -> [&[u64]; 2] {
    part[2..].split_at(part[1] as usize).into()
}

impl PartRules for Rules {
    fn name(&self) -> &str {
        "partisan subtraction"
    }

    fn moves(&self, part: &[u64], player: Player, _: Mode, out: &mut Vec<Candidate>) -> Result<()> {
        out.extend(sets_of(part)[player.index()].iter().map(|&code| Candidate { code, hint: 0 }));
        Ok(())
    }

    fn play(&self, part: &[u64], _: Player, code: MoveCode, out: &mut Parts) -> Result<()> {
        add(part[0] - code, sets_of(part), out);
        Ok(())
    }
}
