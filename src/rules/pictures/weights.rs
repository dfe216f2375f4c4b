//! The proof that play ends: a weight for each kind, linear in row and column, whose total every move lowers.
//!
//! A linear program proposes weights, and is told of the moves that they fail on, until there are none.

use super::pattern::{After, Kind, Kinds, Pattern, WALL};
use super::simplex::Simplex;
use crate::error::{Error, ErrorKind, Result};
use crate::limits::{MAX_ENDING_STEPS, MAX_RULES_BOARD_CELLS};
use crate::rules::grid::{Bits, Direction, Shape};

/// No board has a longer side.
const SIDE: isize = MAX_RULES_BOARD_CELLS as isize;

/// A slope makes the bound on a game's length loose, so it is a last resort.
const COSTS: [f64; 3] = [1.0, 4096.0, 4096.0];

pub(super) struct Weights {
    /// For each kind: its weight in the top left corner, and what a row and a column add. A wall has none.
    pub of: Vec<[i64; 3]>,
    /// Every move lowers the total by at least this.
    drop: i64,
    /// The kinds that a move can leave on a square.
    made: Kinds,
}

/// A square's place, and its kinds before and after a move.
type Change = (Direction, Kind, Kind);

/// A square of a pattern that is being laid, holding one of the kinds that it accepts.
#[derive(Clone, Copy)]
struct Square {
    spot: usize,
    kind: Kind,
    place: Direction,
    /// The square before it.
    parent: Option<usize>,
    /// What the move adds to the total up to here, and whether it changes anything.
    gain: i64,
    has_changed: bool,
}

impl Weights {
    /// The weights, or else the offset of a rule that stands in their way.
    pub fn find(patterns: &[Pattern], kinds: usize) -> Result<Result<Self, usize>> {
        let mut made = 0;
        for spot in patterns.iter().flat_map(|pattern| &pattern.spots) {
            made |= match spot.after {
                After::Same => 0,
                After::Put(kind) => Kinds::single(kind),
                After::From(_) => Kinds::low(kinds),
            };
        }
        let (mut program, mut steps) = (Simplex::new(&COSTS.repeat(kinds - 1)), 0);
        let mut weights = Self { of: vec![[0; 3]; kinds], drop: 0, made };
        loop {
            let mut culprit = None;
            weights.drop = i64::MAX;
            for (pattern, origin) in patterns.iter().flat_map(|it| origins(it).into_iter().map(move |at| (it, at))) {
                let Some((gain, form)) = weights.worst_move(pattern, origin, &mut steps)? else { continue };
                weights.drop = weights.drop.min(-gain);
                if gain >= 0 {
                    program.require(form[1..].as_flattened().into());
                    culprit = culprit.max(Some(pattern.offset));
                }
            }
            let Some(culprit) = culprit else { return Ok(Ok(weights)) };
            let Some(solution) = program.solve() else { return Ok(Err(culprit)) };
            weights.of[1..].as_flattened_mut().copy_from_slice(&solution);
        }
    }

    fn at(&self, kind: Kind, (row, column): Direction) -> i64 {
        let [corner, by_row, by_column] = self.of[kind];
        corner + by_row * row as i64 + by_column * column as i64
    }

    /// A bound on the moves that are left, given each kind's squares: no square can fall below its lightest kind.
    pub fn longest_play<'s, B: Bits + 's>(&self, shape: Shape, sets: impl Iterator<Item = (Kind, &'s B)>) -> u32 {
        let is_level = self.of.iter().all(|weight| weight[1..] == [0, 0]);
        let spare = |kind: Kind, cell: usize| {
            let place = ((cell / shape.stride) as isize, (cell % shape.stride) as isize);
            self.made.cells().fold(0, |most, made| most.max(self.at(kind, place) - self.at(made, place)))
        };
        let total = sets.map(|(kind, set)| match is_level {
            true => spare(kind, 0) * i64::from(set.count()),
            false => set.cells().map(|cell| spare(kind, cell)).sum(),
        });
        (total.sum::<i64>() / self.drop).min(u32::MAX.into()) as u32
    }

    /// Of the moves of a pattern from `origin`, the one that gains most: its gain, and that as a form in the weights.
    /// A pattern with groups may start anywhere on the line through `origin`. This is a longest path, square by square.
    fn worst_move(
        &self,
        pattern: &Pattern,
        origin: Direction,
        work: &mut usize,
    ) -> Result<Option<(i64, Vec<[i64; 3]>)>> {
        let (count, is_free) = (pattern.spots.len(), !pattern.groups.is_empty());
        let carries = pattern.spots.iter().any(|spot| matches!(spot.after, After::From(_)));
        let followers = Vec::from_iter((0..=count).map(|done| followers(pattern, done)));
        // Squares that agree in their spot, in a kind that may be carried, and in having changed, have the same future.
        let mut states = vec![usize::MAX; 2 * count * self.of.len()];
        let (mut squares, mut last, mut worst) = (Vec::<Square>::new(), 0, None::<Square>);
        for number in 0..if is_free { SIDE as usize + 2 * count + 1 } else { count } {
            let (place, first) = (pattern.place(number), squares.len());
            let place = (origin.0 + place.0, origin.1 + place.1);
            for parent in (last..first).map(Some).chain((is_free || number == 0).then_some(None)) {
                let before = parent.map(|at| squares[at]);
                let (gain, has_changed) = before.map_or((0, false), |square| (square.gain, square.has_changed));
                for &spot in followers[before.map_or(0, |square| square.spot + 1)].iter().filter(|&&spot| spot < count)
                {
                    for kind in pattern.spots[spot].before.cells() {
                        *work += 1;
                        let mut square = Square { spot, kind, place, parent, gain, has_changed };
                        let Some(changes) = changes(pattern, before, square) else { continue };
                        for (place, old, new) in changes {
                            square.gain += self.at(new, place) - self.at(old, place);
                            square.has_changed |= old != new;
                        }
                        let ends = square.has_changed && followers[spot + 1].contains(&count);
                        worst = if ends && worst.is_none_or(|it| it.gain < square.gain) { Some(square) } else { worst };
                        let state = &mut states[2 * (spot + count * if carries { kind } else { 0 })..];
                        let state = &mut state[usize::from(square.has_changed)];
                        if !(first..squares.len()).contains(state) {
                            *state = squares.len();
                            squares.push(square);
                        } else if squares[*state].gain < square.gain {
                            squares[*state] = square;
                        }
                    }
                }
            }
            if *work > MAX_ENDING_STEPS {
                let cause = format!("showing that play ends would take over {MAX_ENDING_STEPS} steps");
                return Err(Error::new(ErrorKind::TooLarge, cause).at(pattern.offset));
            }
            last = first;
        }

        let (mut form, mut next) = (vec![[0; 3]; self.of.len()], worst);
        while let Some(square) = next {
            next = square.parent.map(|at| squares[at]);
            for ((row, column), old, new) in changes(pattern, next, square).into_iter().flatten() {
                for (at, factor) in [1, row as i64, column as i64].into_iter().enumerate() {
                    form[new][at] += factor;
                    form[old][at] -= factor;
                }
            }
        }
        Ok(worst.map(|square| (square.gain, form)))
    }
}

/// What happens to two squares in a row, as far as the second tells. `None` if a wall would be carried.
fn changes(pattern: &Pattern, before: Option<Square>, square: Square) -> Option<[Change; 2]> {
    let carried = |kind: Kind| Some(kind).filter(|&kind| kind != WALL);
    let earlier = match before.filter(|before| pattern.spots[before.spot].after == After::From((0, 1))) {
        Some(before) => (before.place, before.kind, carried(square.kind)?),
        None => (square.place, WALL, WALL),
    };
    let new = match pattern.spots[square.spot].after {
        After::Put(kind) => kind,
        After::From((_, -1)) => carried(before?.kind)?,
        _ => square.kind,
    };
    Some([earlier, (square.place, square.kind, new)])
}

/// The spots that may come once `done` are behind, where their count stands for the end.
fn followers(pattern: &Pattern, done: usize) -> Vec<usize> {
    let mut spots = vec![done];
    for group in &pattern.groups {
        if spots.contains(&group.start) {
            spots.push(group.end);
        }
    }
    spots.extend(pattern.groups.iter().filter(|group| group.end == done).map(|group| group.start));
    spots
}

/// A move's gain is linear in where it is made, so it is greatest at a corner of a region that holds all its places.
///
/// A repeat of a group that lies wholly off the board can be left out. So a pattern never needs to stick out by more than
/// its own length, and one with groups lies on a line between the two that start here.
fn origins(pattern: &Pattern) -> Vec<Direction> {
    let (margin, (down, right)) = (pattern.spots.len() as isize, pattern.axes[1]);
    let (low, high) = (-margin, SIDE + margin);
    let start = |step: isize| [high, 0, low][(step + 1) as usize];
    match (pattern.groups.is_empty(), right) {
        (true, _) => vec![(low, low), (low, high), (high, low), (high, high)],
        (false, 0) => vec![(start(down), 0), (start(down), SIDE)],
        (false, _) => vec![(start(down) - SIDE * down.abs(), start(right)), (start(down) + SIDE, start(right))],
    }
}
