//! The patterns of a game on a board of one shape, as shifts and masks.

use std::ops::Range;

use smallvec::SmallVec;

use super::pattern::{After, Kind, Kinds, Pattern, Placed, Spot, WALL};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::{MAX_LAID_CELLS, MAX_RULES_BOARD_CELLS};
use crate::rules::grid::{Bits, Direction, Shape};
use crate::value::Player;

/// A move is the index of its [`Lay`], and in so many low bits its anchor.
const ANCHOR_BITS: u32 = MAX_RULES_BOARD_CELLS.ilog2();

/// A position: the squares of each kind, but none for walls, and then those of each of [`Program::choices`].
pub(super) type Sets<B> = SmallVec<[B; 8]>;

/// A square that must be on the board.
#[derive(Clone, Copy)]
pub(super) struct Term {
    /// How far its number lies above the anchor's.
    pub shift: u16,
    /// The set that it must be in.
    pub test: u16,
    /// The set that it joins, which is `test` again unless a kind is put there.
    pub put: u16,
}

/// A square that may be a wall, and so off the board.
pub(super) struct Loose<B> {
    /// The anchors from which it is on the board.
    pub anchors: B,
    pub shift: isize,
    /// The set that it must not be in.
    pub test: usize,
    /// The kinds with which it matters: those that it refuses, or all if it becomes a wall.
    pub matters: Kinds,
    pub erases: bool,
}

/// The shifts of the square that a cell leaves and of the one that it reaches, and what it may be.
pub(super) type Carry = (usize, usize, Kinds);

/// A pattern with each group a fixed number of times. Its *anchor* is the first of its squares that must be on the board.
pub(super) struct Lay<B> {
    /// Where it fits.
    pub anchors: B,
    pub terms: Vec<Term>,
    pub loose: Vec<Loose<B>>,
    pub carries: Vec<Carry>,
    /// From an anchor of 0: in place of the walls all the squares that are written, and then those that get each kind.
    pub puts: Vec<B>,
    /// Whether it can match and change nothing.
    may_idle: bool,
    pub movers: [bool; 2],
    /// Where its rule starts in the text.
    pub offset: usize,
}

pub(super) struct Program<B> {
    pub shape: Shape,
    pub kinds: usize,
    /// The tests of several kinds. Each has the set of the squares that pass it, or if a wall does of those that fail.
    choices: Vec<Kinds>,
    pub lays: Vec<Lay<B>>,
    /// Each player's lays.
    pub sides: [Range<usize>; 2],
    /// The indices of the lays, less some that are only a series of others' moves by the same players, as a double jump is.
    pub simple: Vec<usize>,
    /// Whether some lay has a [`Loose`] square.
    pub is_loose: bool,
    /// The squares that were looked at in making it.
    pub size: usize,
}

/// Adds `by` to each square.
#[inline(always)]
pub(super) fn moved<B: Bits>(set: &B, by: isize) -> B {
    if by < 0 { set.down(by.unsigned_abs()) } else { set.up(by as usize) }
}

/// A shift that is known to be less than a narrow set's capacity, in the form in which the compiler sees that too.
#[inline(always)]
pub(super) fn short<B: Bits>(shift: impl Into<usize>) -> usize {
    shift.into() % B::CAPACITY
}

/// Evaluates `$body` with a lay's terms. It is compiled apart for the commonest counts, whose loops then unroll.
macro_rules! with_terms {
    ($lay:expr, $terms:ident => $body:expr) => {
        match &$lay.terms[..] {
            $terms @ [_, _] if !B::WIDE && cfg!(not(target_family = "wasm")) => $body,
            $terms @ [_, _, _] if !B::WIDE && cfg!(not(target_family = "wasm")) => $body,
            $terms => $body,
        }
    };
}
pub(super) use with_terms;

/// Calls `out` with each way to repeat the groups from `at` on so that they have at most `room` squares.
fn each_count(
    groups: &[Range<usize>],
    (repeats, at): (&mut [usize], usize),
    room: usize,
    out: &mut dyn FnMut(&[usize]) -> Result<()>,
) -> Result<()> {
    let Some(group) = groups.get(at) else { return out(repeats) };
    (0..=room / group.len()).try_for_each(|times| {
        repeats[at] = times;
        each_count(groups, (repeats, at + 1), room - times * group.len(), out)
    })
}

/// Calls `out` with the squares of each lay of a pattern, and returns how many it has looked at.
fn each_lay(pattern: &Pattern, shape: Shape, mut size: usize, out: &mut dyn FnMut(&[Placed])) -> Result<usize> {
    // A repeat that lies wholly off the board can be left out.
    let overhang = pattern.groups.iter().map(|group| group.len() - 1).max().unwrap_or(0);
    let room = if pattern.axes[1].0 == 0 { shape.columns } else { shape.rows } + 2 * overhang;
    each_count(&pattern.groups, (&mut vec![0; pattern.groups.len()], 0), room, &mut |repeats| {
        let mut squares = pattern.laid(repeats);
        for at in 0..squares.len() {
            if let After::From(step) = squares[at].1.after {
                squares[if step == pattern.axes[1] { at + 1 } else { at - 1 }].1.before.remove(WALL);
            }
        }
        let written = Vec::from_iter((0..squares.len()).filter(|&at| squares[at].1.after != After::Same));
        let is_anchored = squares.iter().any(|(_, spot)| !spot.before.has(WALL));
        // Where walls would match all over, a move needs one of the squares that it writes to be none.
        for &at in written.iter().take(if is_anchored { 1 } else { usize::MAX }) {
            let spot = squares[at].1;
            squares[at].1.before &= if is_anchored { !0 } else { !Kinds::single(WALL) };
            size += squares.len();
            out(&squares);
            squares[at].1 = spot;
        }
        size += usize::from(written.is_empty()) * (squares.len() + 1);
        if size > MAX_LAID_CELLS {
            let cause = format!("on this board, the rules' groups can be written out to over {MAX_LAID_CELLS} cells");
            return Err(Error::new(ErrorKind::TooLarge, cause));
        }
        Ok(())
    })?;
    Ok(size)
}

/// The squares from which all the `steps` stay on the board.
fn fitting<B: Bits>(shape: Shape, steps: &[Direction]) -> B {
    let (mut rows, mut columns) = (0..shape.rows as isize, 0..shape.columns as isize);
    for &(down, right) in steps {
        rows = rows.start.max(-down)..rows.end.min(shape.rows as isize - down);
        columns = columns.start.max(-right)..columns.end.min(shape.columns as isize - right);
    }
    let row = B::low(columns.len()).up(columns.start as usize);
    rows.fold(B::EMPTY, |all, at| all.or(&row.up(at as usize * shape.stride)))
}

impl<B: Bits> Program<B> {
    pub fn new(patterns: &[Pattern], kinds: usize, shape: Shape) -> Result<Self> {
        let (choices, lays, simple) = (Vec::new(), Vec::new(), Vec::new());
        let mut program = Self { shape, kinds, choices, lays, sides: [0..0, 0..0], simple, is_loose: false, size: 0 };
        for pattern in patterns {
            program.size = each_lay(pattern, shape, program.size, &mut |squares| program.add(squares, pattern))?;
            let ([left, right], count) = (&mut program.sides, program.lays.len());
            left.end = if pattern.movers[0] { count } else { left.end };
            *right = if pattern.movers[1] { right.start } else { count }..count;
        }
        program.simple = (0..program.lays.len()).collect();
        Ok(program)
    }

    fn test(&mut self, accepted: Kinds) -> usize {
        if accepted.count() == 1 && !accepted.has(WALL) {
            return accepted.first();
        } else if !self.choices.contains(&accepted) {
            self.choices.push(accepted);
        }
        self.kinds + self.choices.iter().take_while(|&&choice| choice != accepted).count()
    }

    fn add(&mut self, squares: &[Placed], &Pattern { movers, offset, .. }: &Pattern) {
        let firm = squares.iter().filter(|(_, spot)| !spot.before.has(WALL));
        let Some((top, left)) = firm.clone().map(|square| square.0).min() else { return };
        let step = |(row, column): Direction| (row - top, column - left);
        let anchors: B = fitting(self.shape, &Vec::from_iter(firm.map(|square| step(square.0))));
        if anchors.is_empty() {
            return;
        }
        let (stride, all) = (self.shape.stride as isize, Kinds::low(self.kinds));
        let number = |(down, right): Direction| down * stride + right;
        let (terms, loose, carries, puts) = (Vec::new(), Vec::new(), Vec::new(), vec![B::EMPTY; self.kinds]);
        let mut lay = Lay { anchors, terms, loose, carries, puts, may_idle: true, movers, offset };
        for (at, &(place, Spot { before, after })) in squares.iter().enumerate() {
            let shift = number(step(place));
            if before.has(WALL) {
                let (anchors, erases) =
                    (fitting::<B>(self.shape, &[step(place)]).and(&lay.anchors), after != After::Same);
                let matters = if erases { all & !Kinds::single(WALL) } else { all & !before };
                if matters != 0 && !anchors.is_empty() {
                    lay.loose.push(Loose { anchors, shift, test: self.test(before), matters, erases });
                }
                continue;
            }
            let (shift, test) = (shift as usize, self.test(before));
            let put = if let After::Put(kind) = after { kind } else { test };
            lay.terms.push(Term { shift: shift as u16, test: test as u16, put: put as u16 });
            match after {
                After::Same => continue,
                After::Put(kind) => {
                    lay.puts[kind].insert(shift);
                    lay.may_idle &= before.has(kind);
                }
                After::From(away) => {
                    let source = (place.0 + away.0, place.1 + away.1);
                    let (_, spot) = squares[if at > 0 && squares[at - 1].0 == source { at - 1 } else { at + 1 }];
                    lay.carries.push((number(step(source)) as usize, shift, spot.before));
                }
            }
            lay.puts[WALL].insert(shift);
        }
        self.is_loose |= !lay.loose.is_empty();
        self.lays.push(lay);
    }

    /// How many sets a position has.
    pub fn set_count(&self) -> usize {
        self.kinds + self.choices.len()
    }

    /// The position with these squares for each kind.
    #[inline(always)]
    pub fn sets(&self, squares: impl FnMut(Kind) -> B) -> Sets<B> {
        let mut sets = Sets::from_elem(B::EMPTY, self.set_count());
        self.fill(&mut sets, squares);
        sets
    }

    /// The same in place, in sets that hold no walls.
    #[inline(always)]
    pub fn fill(&self, sets: &mut [B], mut squares: impl FnMut(Kind) -> B) {
        for (kind, set) in sets[..self.kinds].iter_mut().enumerate().skip(1) {
            *set = squares(kind);
        }
        self.complete(sets.as_chunks_mut::<1>().0);
    }

    /// Works out the sets of the choices from those of the kinds, in several positions side by side.
    #[inline(always)]
    pub fn complete<const N: usize>(&self, sets: &mut [[B; N]]) {
        let (kinds, choices) = sets.split_at_mut(self.kinds);
        for (set, &accepted) in choices.iter_mut().zip(&self.choices) {
            let [mut passing, mut others] = [const { [B::EMPTY; N] }; 2];
            for (kind, squares) in kinds.iter().enumerate() {
                let union = if accepted.has(kind) { &mut passing } else { &mut others };
                (0..N).for_each(|lane| union[lane] = union[lane].or(&squares[lane]));
            }
            if accepted.has(WALL) {
                (0..N).for_each(|lane| passing[lane] = others[lane].minus(&passing[lane]));
            }
            *set = passing;
        }
    }

    #[inline(always)]
    pub fn lay_of(&self, code: u32) -> (&Lay<B>, usize) {
        (&self.lays[(code >> ANCHOR_BITS) as usize], short::<B>((code % (1 << ANCHOR_BITS)) as usize))
    }

    /// Calls `out` with each move of a player. Two of them may have the same result.
    #[inline(always)]
    pub fn moves(&self, sets: &[B], player: Player, mut out: impl FnMut(u32)) {
        for index in self.sides[player.index()].clone() {
            let lay = &self.lays[index];
            for code in with_terms!(lay, terms => lay.matches_one(terms, sets))
                .cells()
                .map(|anchor| (index << ANCHOR_BITS | anchor) as u32)
            {
                if !lay.may_idle || self.changes(sets, code) {
                    out(code);
                }
            }
        }
    }

    #[inline(never)]
    fn changes(&self, sets: &[B], code: u32) -> bool {
        let after = self.after(sets, code);
        (1..self.kinds).any(|kind| after(kind) != sets[kind])
    }

    /// The squares of each kind after a move.
    #[inline(always)]
    pub fn after(&self, sets: &[B], code: u32) -> impl Fn(Kind) -> B {
        let (lay, anchor) = self.lay_of(code);
        let mut written = lay.puts[WALL].up(anchor);
        for loose in lay.loose.iter().filter(|loose| loose.erases && loose.anchors.has(anchor)) {
            written.insert(anchor.wrapping_add_signed(loose.shift));
        }
        move |kind| {
            let mut set = sets[kind].minus(&written).or(&lay.puts[kind].up(anchor));
            for &(_, to, _) in lay.carries.iter().filter(|carry| sets[kind].has(anchor + carry.0)) {
                set.insert(anchor + to);
            }
            set
        }
    }
}

impl<B: Bits> Lay<B> {
    /// The anchors at which it matches, in several positions side by side. `terms` are its own.
    #[inline(always)]
    pub fn matches<const N: usize>(&self, terms: &[Term], sets: &[[B; N]]) -> [B; N] {
        let mut found = [B::EMPTY; N];
        found.fill(self.anchors.clone());
        for term in terms {
            let (set, shift) = (&sets[usize::from(term.test)], short::<B>(term.shift));
            (0..N).for_each(|lane| found[lane] = found[lane].and(&set[lane].down(shift)));
            if B::WIDE && found.iter().all(B::is_empty) {
                return found;
            }
        }
        for Loose { anchors, shift, test, .. } in &self.loose {
            (0..N).for_each(|lane| found[lane] = found[lane].minus(&moved(&sets[*test][lane], -shift).and(anchors)));
        }
        found
    }

    #[inline(always)]
    pub fn matches_one(&self, terms: &[Term], sets: &[B]) -> B {
        let [found] = self.matches(terms, sets.as_chunks::<1>().0);
        found
    }
}
