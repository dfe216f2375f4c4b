//! One player's stacks in Battle Sheep, and what counting says of them.

use smallvec::SmallVec;

use crate::rules::grid::{Bits, Direction, Frame, HEXAGONAL};
use crate::rules::parts::ONE_MOVE;
use crate::rules::ply::Ply;

struct Stack<B> {
    cell: u32,
    /// The sheep that may leave it.
    spare: i32,
    /// The cells around it.
    near: B,
}

pub(super) struct Herd<'f, B> {
    frame: &'f Frame<B>,
    stacks: SmallVec<[Stack<B>; 8]>,
    /// The moves that all the stacks share, if they do.
    pub pool: Option<i32>,
}

/// Sorts a list that is sorted but for its last item.
#[inline(always)]
fn sink_last(keys: &mut [u32]) {
    for at in (1..keys.len()).rev() {
        (keys[at - 1], keys[at]) = (keys[at - 1].min(keys[at]), keys[at - 1].max(keys[at]));
    }
}

/// A stack or a pool is worth its spare sheep, as far as it has ways out for them.
#[inline(always)]
pub(super) fn worth<B: Bits>(frame: &Frame<B>, empty: &B, spare: i32, exits: B) -> i32 {
    let beyond = frame.around(&exits, &HEXAGONAL).and(empty).minus(&exits);
    let (spare, room) = (spare as f32, exits.count() as f32 + beyond.count() as f32 / 16.0);
    (ONE_MOVE as f32 / 2.0 * spare * room * room / (room * room + spare * spare)) as i32
}

impl<'f, B: Bits> Herd<'f, B> {
    #[inline(always)]
    pub fn new(frame: &'f Frame<B>, pool: Option<i32>) -> Self {
        Self { frame, stacks: SmallVec::new(), pool }
    }

    #[inline(always)]
    pub fn push(&mut self, cell: usize, spare: i32) {
        self.stacks.push(Stack { cell: cell as u32, spare, near: self.frame.around(&B::single(cell), &HEXAGONAL) });
    }

    /// The `empty` cells in an unbroken line from a cell, how many they are, and the last.
    #[inline(always)]
    fn ray(&self, cell: u32, direction: Direction, empty: &B) -> (B, u32, B) {
        let (mut ray, mut length, mut end) = (B::EMPTY, 0, B::single(cell as usize));
        loop {
            let next = self.frame.shift(&end, direction).and(empty);
            if next.is_empty() {
                return (ray, length, end);
            }
            (ray, length, end) = (ray.or(&next), length + 1, next);
        }
    }

    /// The sum of something that depends on a stack's spare sheep and its *exits*, the empty cells around it.
    #[inline(always)]
    fn total(&self, empty: &B, of: impl Fn(i32, B) -> i32) -> i32 {
        let mut total = 0;
        for stack in &self.stacks {
            total += of(stack.spare, stack.near.and(empty));
        }
        total
    }

    #[inline(always)]
    fn capped(&self, moves: i32) -> i32 {
        self.pool.map_or(moves, |pool| moves.min(pool))
    }

    /// The most moves that it can make. No cell ever becomes empty, so a stack without an exit makes none.
    #[inline(always)]
    pub fn most_moves(&self, empty: &B) -> i32 {
        self.capped(self.total(empty, |spare, exits| spare * i32::from(!exits.is_empty())))
    }

    /// How many moves it has now.
    #[inline(always)]
    pub fn mobility(&self, empty: &B) -> i32 {
        self.total(empty, |spare, exits| spare * exits.score())
    }

    /// It is more than 0 if there is a move.
    #[inline(always)]
    pub fn worth(&self, empty: &B) -> i32 {
        let likely = |spare, exits| worth(self.frame, empty, spare, exits);
        let Some(pool) = self.pool else { return self.total(empty, likely) };
        likely(pool, self.stacks.iter().fold(B::EMPTY, |near, stack| near.or(&stack.near)).and(empty))
    }

    /// The cells that make it sure of `lead` more moves than the opponent's `threats`, if it is. Mostly its exits tell that
    /// it is not, as each threat can close one.
    #[inline(always)]
    pub fn lead(&self, empty: &B, threats: i32, lead: i32) -> Option<B> {
        let hope = |spare: i32, exits: B| match exits.score() {
            exits if exits > spare.min(threats) => spare,
            exits => (exits - 1).max(0),
        };
        let is_hopeful = self.capped(self.total(empty, hope)) - threats >= lead;
        let (sure, claimed) = is_hopeful.then(|| self.sure_moves(empty, threats))?;
        (sure - threats >= lead).then_some(claimed)
    }

    /// The moves that it is sure of when the opponent starts and has at most `threats` moves, and the cells that those need.
    ///
    /// Her stacks claim disjoint rays. Sheep that leave one at a time fill a ray from its far end.
    /// A move of his spoils one ray at most, and she answers from the same stack. At worst he takes
    /// its longest ray each time.
    pub fn sure_moves(&self, empty: &B, threats: i32) -> (i32, B) {
        let (mut claimed, mut sure) = (B::EMPTY, 0);
        for &Stack { cell, spare, .. } in self.stacks.iter().filter(|stack| stack.spare > 0) {
            // A key is a ray's length, then its direction. The free rays come last, the shortest first.
            let (mut rays, mut keys, mut closed) = ([B::EMPTY; 6], [0; 6], 0);
            for (index, direction) in HEXAGONAL.into_iter().enumerate() {
                let (ray, length, _) = self.ray(cell, direction, empty);
                let length = if ray.meets(&claimed) { 0 } else { length };
                rays[index] = ray;
                (keys[index], closed) = (length << 3 | index as u32, closed + usize::from(length == 0));
                sink_last(&mut keys[..=index]);
            }
            // As many rays as sheep always suffice.
            let mut end = keys.len().min(closed + spare as usize + 1);
            claimed = keys[closed..end].iter().fold(claimed, |claimed, key| claimed.or(&rays[*key as usize & 7]));
            for round in 0..spare {
                sink_last(&mut keys[..if round > 0 { end } else { 0 }]);
                end = end.saturating_sub(usize::from(round < threats));
                let Some(longest @ 8..) = keys[..end].last_mut() else { break };
                (*longest, sure) = (*longest - (1 << 3), sure + 1);
            }
        }
        (self.capped(sure), claimed)
    }

    /// Makes each move in turn, until `visit` accepts one, with the cells that it crosses, and the herd and the empty cells
    /// that it leaves.
    ///
    /// In normal partisan play she is never the worse for a taller stack, which has all the moves of a lower one. So if it
    /// `prunes`, no spare sheep go to a cell without an exit, nor stay on one (domination).
    #[inline(always)]
    pub fn any_move(&mut self, empty: &B, prunes: bool, mut visit: impl FnMut(Ply, &B, &Self, &B) -> bool) -> bool {
        let (pool, last) = (self.pool, self.stacks.len());
        for at in 0..last {
            let Stack { cell: from, spare, .. } = self.stacks[at];
            for direction in HEXAGONAL {
                let (ray, 1.., end) = self.ray(from, direction, empty) else { continue };
                let (from, to, empty) = (from as usize, end.first(), empty.minus(&end));
                self.push(to, 0);
                self.pool = pool.map(|pool| pool - 1);
                let mut extras = match [self.stacks[at].near.meets(&empty), self.stacks[last].near.meets(&empty)] {
                    _ if pool.is_some() => 1..2,
                    [_, false] if prunes => 1..2,
                    [false, _] if prunes => spare..spare + 1,
                    _ => 1..spare + 1,
                };
                let is_accepted = loop {
                    let Some(extra) = extras.next() else { break false };
                    (self.stacks[at].spare, self.stacks[last].spare) = (spare - extra, self.pool.unwrap_or(extra - 1));
                    if visit(Ply { from, to, extra: extra as usize }, &ray, self, &empty) {
                        break true;
                    }
                };
                self.stacks.pop();
                (self.stacks[at].spare, self.pool) = (spare, pool);
                if is_accepted {
                    return true;
                }
            }
        }
        false
    }

    /// The same as [`Herd::lead`], after some move.
    pub fn lead_by_starting(&mut self, empty: &B, threats: i32, lead: i32) -> Option<B> {
        let mut needed = None;
        if self.most_moves(empty) - threats > lead {
            self.any_move(empty, true, |_, ray, herd, empty| {
                needed = herd.lead(empty, threats, lead).map(|claimed| claimed.or(ray));
                needed.is_some()
            });
        }
        needed
    }
}
