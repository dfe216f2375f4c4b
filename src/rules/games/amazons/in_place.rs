//! Amazons for the in-place search.

use super::evaluation::queen_reach;
use super::{Amazons, Region, head_start, safe_moves};
use crate::base::halt::Step;
use crate::error::Result;
use crate::rules::grid::{Bits, GridRules};
use crate::rules::kernel::{
    Bench, Case, Features, InPlace, Judged, Lanewise, Moves, Piece, Reason, Taste, Verdict, cell_of, keyed,
    tuned_members,
};
use crate::rules::key::hash;
use crate::rules::lanes::{Grid, Lanes, MOST_LANES, Plane, Task, Width, Word};
use crate::rules::parts::Parts;
use crate::value::Player;

/// A smaller region recurs, and is better learned.
const LEAST_EMPTY: u32 = 8;

const RACE_WORK: usize = 2;

/// A queen reaches no more cells than this on a board of 128.
const MOST_REACHED: usize = 72;

#[derive(Clone, Default)]
pub(crate) struct Position<W> {
    pub(super) empty: W,
    pub(super) own: W,
    pub(super) enemy: W,
    pub(super) is_left: bool,
}

/// The cells of `empty` that `sources` can walk to.
#[inline(always)]
fn flood<P: Plane>(grid: &Grid<P>, sources: P, empty: P) -> P {
    let mut reached = grid.swollen(sources) & empty;
    loop {
        let next = grid.swollen(reached) & empty;
        if !(next - reached).any() {
            return reached;
        }
        reached = next;
    }
}

impl<W: Width> Position<W> {
    /// The empty cells and her amazons.
    #[inline(always)]
    fn after<V: Lanes>(&self, moves: V) -> [W::Across<V>; 2] {
        let (from, to) = (W::Across::at(cell_of(moves, 0)), W::Across::at(cell_of(moves, 1)));
        [(self.empty.spread() | from) - to - W::Across::at(cell_of(moves, 2)), (self.own.spread() - from) | to]
    }

    /// Whether he leads the race by `needed`, with at most so many safe moves.
    #[inline(always)]
    fn he_leads<const SAFE: i32>(&self, grid: &Grid<W>, needed: i32) -> bool {
        let amazons = [self.enemy.bits(), self.own.bits()];
        safe_moves::is_enough::<_, SAFE>(&grid.frame(), &self.empty.bits(), amazons.each_ref(), needed, None)
    }
}

/// Those of the `lanes` in which the amazons `own` have enough cells for a lead of `needed` in the race, with so
/// many `safe` moves.
#[inline(always)]
fn hopeful<P: Plane>(grid: &Grid<P>, empty: P, [own, enemy]: [P; 2], lanes: u32, needed: i32, safe: i32) -> u32 {
    let (his, floor) = (flood(grid, enemy, empty), P::Lanes::of(needed - 1));
    let lead = (own & grid.swollen(his)).folded().flag().times(2 * safe) - his.size();
    if (lead + (empty - his).size()).is_above(floor).chosen() & lanes == 0 {
        return 0;
    }
    (lead + flood(grid, own, empty - his).size()).is_above(floor).chosen() & lanes
}

/// Returns the cells that these amazons reach in one move.
#[inline(always)]
fn features<P: Plane>(grid: &Grid<P>, amazons: P, empty: P, region: P, out: &mut impl Features<P::Lanes>) -> P {
    let (steps, reached) = (grid.swollen(amazons) & empty, queen_reach(grid, &amazons, &empty));
    out.add(steps.size());
    out.add(reached.size());
    out.add((grid.swollen(reached) & empty).size());
    out.add((amazons & grid.swollen(empty)).size());
    out.add((amazons & grid.swollen(region)).size());
    reached
}

pub(super) const TASTE: Taste = Taste {
    name: "amazons in place",
    piece_cells: 3,
    judged: Judged::First(u32::MAX),
    has_killers: true,
    weights: &super::weights::AMAZONS,
    ..Taste::PLAIN
};

/// Whether the board is worth at least so many free moves to him. It counts with more care than a survey can afford.
struct Race<'r, W>(&'r Grid<W>, &'r Position<W>, i32);

impl<W: Width> Task for Race<'_, W> {
    type Output = bool;

    #[inline(always)]
    fn run<V: Lanes>(self) -> bool {
        let Self(grid, position @ &Position { empty, own, enemy, .. }, needed) = self;
        hopeful(grid, empty, [enemy, own], 1, needed, 2) != 0 && position.he_leads::<2>(grid, needed)
            || head_start::is_enough(&grid.frame(), &empty.bits(), [enemy, own].map(W::bits).each_ref(), needed, None)
    }
}

impl<W: Width> Position<W> {
    /// A part, unless it is better left to the general search.
    pub fn read(_: &Grid<W>, part: &[u64], mover: Player, is_eager: bool) -> Option<Self> {
        let planes = Region::<W::Bits>::read(part).planes.map(W::of);
        let [own, enemy] = [mover, mover.opponent()].map(|player| planes[1 + player.index()]);
        let empty = planes[0] - own - enemy;
        ((is_eager || empty.len() >= LEAST_EMPTY) && own.any() && enemy.any()).then_some(Self {
            empty,
            own,
            enemy,
            is_left: mover == Player::Left,
        })
    }
}

impl<W: Width> Lanewise<W> for Position<W> {
    #[inline(always)]
    fn moves<V: Lanes>(&self, grid: &Grid<W>, out: &mut Moves) {
        let (mut waiting, lanes) = (self.own & grid.swollen(self.empty), &grid.spread::<V>());
        while waiting.any() {
            let (amazon, mut from) = (waiting.only_first(), 0);
            amazon.each(|cell| from = cell);
            let (mut landings, mut count) = ([u64::MAX; MOST_REACHED + MOST_LANES], 0);
            queen_reach(grid, &amazon, &self.empty).each(|to| (landings[count], count) = (to, count + 1));
            for start in (0..count).step_by(V::LEN) {
                let (mut arrows, tos) = ([W::none(); MOST_LANES], W::Across::at(V::load(&landings[start..])));
                W::gather(queen_reach(lanes, &tos, &(self.empty | amazon).spread()), &mut arrows);
                for (&to, arrows) in landings[start..count].iter().zip(&arrows[..V::LEN]) {
                    arrows.each(|arrow| out.push(from | to << 8 | arrow << 16));
                }
            }
            waiting = waiting - amazon;
        }
    }

    /// The race is run only after the moves that leave her enough cells for it.
    #[inline(always)]
    fn winner<V: Lanes>(&self, grid: &Grid<W>, moves: V, lanes: u32, needed: i32) -> Option<u32> {
        let ([empty, own], mut codes, mut after) = (self.after(moves), [0; MOST_LANES], Self::default());
        moves.store(&mut codes);
        for lane in u64::from(hopeful(&grid.spread(), empty, [own, self.enemy.spread()], lanes, needed, 1)).cells() {
            self.play(grid, codes[lane] as u32, &mut after);
            if after.he_leads::<1>(grid, needed) {
                return Some(codes[lane] as u32);
            }
        }
        None
    }

    #[inline(always)]
    fn features<V: Lanes>(&self, grid: &Grid<W>, moves: V, out: &mut impl Features<V>) {
        let (grid, [empty, own], enemy) = (&grid.spread(), self.after(moves), self.enemy.spread());
        // The cells that each player walks to first, and at all.
        let (mut hers, mut his) = (grid.swollen(own) & empty, grid.swollen(enemy) & empty);
        let (mut her_share, mut his_share) = (hers - his, his - hers);
        out.add((hers & his).size());
        loop {
            let (her_next, his_next) = (grid.swollen(hers) & empty, grid.swollen(his) & empty);
            if !((her_next - hers) | (his_next - his)).any() {
                break;
            }
            (her_share, his_share) = (her_share | (her_next - his_next), his_share | (his_next - her_next));
            (hers, his) = (her_next, his_next);
        }
        out.add(her_share.size());
        out.add(his_share.size());
        out.add(hers.size());
        out.add(his.size());
        let (her_reach, his_reach) = (features(grid, own, empty, his, out), features(grid, enemy, empty, hers, out));
        out.add((her_reach & his_reach).size());
        out.add((her_share - his_reach).size());
        out.add((his_share - her_reach).size());
        out.add((her_share & his & her_reach).size());
        out.add((his_share & hers & his_reach).size());
        out.add((own & grid.swollen(enemy)).size());
        out.add((empty & grid.beside(empty)).size());
        out.add((own & grid.swollen(hers - his) & grid.swollen(his)).size());
        out.add((enemy & grid.swollen(his - hers) & grid.swollen(hers)).size());
        out.add(his.folded().flag());
    }
}

impl<W: Width> InPlace for Position<W> {
    type Notes = ();

    tuned_members!();

    fn write(&self, grid: &Grid<W>, cells: W, out: &mut Parts) -> Result<()> {
        let [left, right] = if self.is_left { [self.own, self.enemy] } else { [self.enemy, self.own] };
        Amazons::add(Region::new(grid.shape, [cells, left & cells, right & cells].map(W::bits)), out)
    }

    #[inline(always)]
    fn cells(&self) -> W {
        self.empty | self.own | self.enemy
    }

    #[inline(always)]
    fn key(&self, grid: &Grid<W>, piece: Option<W>, seed: u64) -> u128 {
        let (cells, offset) = keyed(grid, self.cells(), piece);
        hash([self.empty & cells, self.own & cells, self.enemy & cells], offset, &[], seed)
    }

    #[inline(always)]
    fn is_legal(&self, grid: &Grid<W>, code: u32) -> bool {
        let [from, to, arrow] = [0, 1, 2].map(|index| W::at(cell_of(Word(code.into()), index)));
        let open = self.empty | from;
        let sees = |a: W, b: W, within: W| (grid.swollen(a) & b).any() || (queen_reach(grid, &a, &within) & b).any();
        (from & self.own).any() && !((to | arrow) - open).any() && sees(from, to, self.empty) && sees(to, arrow, open)
    }

    #[inline(always)]
    fn play(&self, grid: &Grid<W>, code: u32, after: &mut Self) -> W {
        let [from, to, arrow] = [0, 1, 2].map(|index| W::at(cell_of(Word(code.into()), index)));
        let (empty, enemy) = ((self.empty | from) - to - arrow, (self.own - from) | to);
        *after = Self { empty, own: self.enemy, enemy, is_left: !self.is_left };
        grid.swollen(arrow) & after.cells()
    }

    #[inline(always)]
    fn remove(&mut self, cells: W) {
        (self.empty, self.own, self.enemy) = (self.empty - cells, self.own - cells, self.enemy - cells);
    }

    /// A territory of any size is an integer.
    #[inline(always)]
    fn piece(&self, grid: &Grid<W>, cell: W, most: u32) -> (W, Piece) {
        let is_contested = |piece: W| (piece & self.own).any() && (piece & self.enemy).any();
        let sort = |piece| if is_contested(piece) { Piece::by_size(piece, most) } else { Piece::Small };
        match Piece::grown(cell, |piece| grid.swollen(piece) & self.cells(), sort) {
            (piece, Piece::Small) if !(piece & self.empty).any() || !(piece - self.empty).any() => (piece, Piece::Dead),
            found => found,
        }
    }

    #[inline(always)]
    fn judge(&self, grid: &Grid<W>, (): &mut (), case: Case, bench: &mut impl Bench) -> Step<Verdict> {
        bench.tick(RACE_WORK)?;
        Ok(Verdict::lost_if(case.instructions.run(Race(grid, self, case.needed)), Reason::Counting))
    }
}
