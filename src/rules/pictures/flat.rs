//! A game of pictures on a board that stays fixed, for the in-place search.

use std::sync::Arc;

use super::PictureRules;
use super::future::Future;
use super::mobility::LANES;
use super::pattern::DOT;
use super::program::Program;
use crate::error::Result;
use crate::rules::flat::{Flat, Laid, Sketch};
use crate::rules::grid::{Bits, Narrow, narrowed, shape_of};
use crate::rules::mobility::Intake;
use crate::rules::parts::{Mode, Parts};
use crate::rules::rated::PASS;
use crate::value::Player;

/// The second and third planes of a sketch hold the two bits of each square's rank among the active kinds.
pub(super) const MOST_KINDS: u32 = 4;

/// A position has no more sets, so that it can lie on the stack.
const MOST_SETS: usize = 12;

struct Fixed<B> {
    rules: Arc<PictureRules>,
    program: Arc<Program<B>>,
    /// For each kind: all squares if it is active, and for each bit of its rank all squares if that is 0.
    codes: Vec<[B; 3]>,
    /// For each square, those that a placement ties it to.
    near: Vec<B>,
    listed: Vec<u32>,
    after: Vec<[B; LANES]>,
}

/// See [`PartRules::flat`](crate::rules::PartRules::flat).
pub(super) fn of<B: Narrow + Send + Sync>(
    rules: &Arc<PictureRules>,
    part: &[u64],
    mover: Player,
    mode: Mode,
    is_eager: bool,
) -> Option<Laid> {
    let program = rules.program::<B>(shape_of(part)).ok().filter(|program| program.set_count() <= MOST_SETS)?;
    // A square that rules only look at can lie in several parts, which a sketch cannot keep apart. That costs most where
    // pieces never leave, and in impartial play.
    let pieces_stay = program.lays.iter().all(|lay| lay.puts[DOT].is_empty());
    if program.is_loose && (pieces_stay || mode.is_impartial()) && !is_eager {
        return None;
    }
    let (sets, mut codes) = (rules.read(&program, part), vec![[B::EMPTY; 3]; program.kinds]);
    for (rank, kind) in rules.active.cells().enumerate() {
        codes[kind] = [true, rank & 1 == 0, rank & 2 == 0].map(|is_all| B::low(usize::from(is_all) * B::CAPACITY));
    }
    let (near, after) = (near(&program), vec![[B::EMPTY; LANES]; sets.len()]);
    let fixed = Fixed { rules: rules.clone(), program, codes, near, listed: Vec::new(), after };
    let sketch = Sketch::new(fixed.planes(&sets).map(B::into), mover);
    Some(Laid::new(fixed, sketch, &rules.digest, &[shape_of(part).stride as u64]))
}

/// A placement that matches has no wall among its terms. So a chain of those, and a tie from its anchor to each loose
/// square, join all the squares that it depends on.
fn near<B: Narrow>(program: &Program<B>) -> Vec<B> {
    let mut near = vec![B::EMPTY; program.shape.span()];
    let mut tie = |anchors: B, shifts: [isize; 2]| {
        for [a, b] in anchors.cells().map(|anchor| shifts.map(|shift| anchor.wrapping_add_signed(shift))) {
            near[a].insert(b);
            near[b].insert(a);
        }
    };
    for lay in &program.lays {
        lay.terms.windows(2).for_each(|pair| tie(lay.anchors, [pair[0].shift as isize, pair[1].shift as isize]));
        lay.loose.iter().for_each(|loose| tie(loose.anchors, [0, loose.shift]));
    }
    near
}

impl<B: Narrow> Fixed<B> {
    #[inline(always)]
    fn planes(&self, sets: &[B]) -> [B; 3] {
        sets.iter().zip(&self.codes).fold([B::EMPTY; 3], |[all, odd, high], (set, [is_active, is_even, is_low])| {
            let set = set.and(is_active);
            [all.or(&set), odd.or(&set.minus(is_even)), high.or(&set.minus(is_low))]
        })
    }

    #[inline(always)]
    fn sets(&self, position: &Sketch, squares: u128) -> [B; MOST_SETS] {
        let [all, odd, high, _] = position.planes.map(|plane| narrowed::<B>(plane & squares));
        let differing = |a: &B, b: &B| a.minus(b).or(&b.minus(a));
        let mut sets = [B::EMPTY; MOST_SETS];
        self.program.fill(&mut sets, |kind| {
            let [is_active, is_even, is_low] = &self.codes[kind];
            all.and(is_active).and(&differing(&odd, is_even)).and(&differing(&high, is_low))
        });
        sets
    }

    #[inline(always)]
    fn around(&self, squares: B) -> B {
        squares.cells().fold(B::EMPTY, |around, square| around.or(&self.near[square]))
    }
}

impl<B: Narrow> Flat for Fixed<B> {
    fn survey(&mut self, position: &Sketch, out: &mut Intake) -> bool {
        if self.rules.is_impartial && out.scales.mode.is_impartial() && position.mover == Player::Right {
            return false;
        }
        let (sets, side) = (&self.sets(position, !0)[..], position.mover.index());
        self.listed.clear();
        self.program.moves(sets, position.mover, |code| self.listed.push(code));
        self.listed.extend(out.pass());
        self.listed.chunks(LANES).any(|codes| {
            let counts = self.program.mobility(sets, codes.iter().copied(), &mut self.after);
            (0..).zip(codes).any(|(lane, &code)| out.add(code, [counts[side ^ 1][lane], counts[side][lane]]))
        })
    }

    fn play(&self, position: &Sketch, code: u32, after: &mut Sketch) -> u128 {
        *after = Sketch { mover: position.mover.opponent(), ..*position };
        if code == PASS {
            return 0;
        }
        let mut sets = [B::EMPTY; MOST_SETS];
        self.program.fill(&mut sets, self.program.after(&self.sets(position, !0), code));
        let planes = self.planes(&sets);
        let kept = Future::new(&self.program, &mut sets).needed(&planes[0]).and(&planes[0]);
        *after = Sketch::new(planes.map(|plane| plane.and(&kept).into()), after.mover);
        self.around(narrowed::<B>(position.planes[0]).minus(&kept)).and(&kept).into()
    }

    fn piece(&self, position: &Sketch, cell: u128, most: u32) -> u128 {
        let (all, mut piece, mut new) = (narrowed::<B>(position.planes[0]), narrowed::<B>(cell), narrowed::<B>(cell));
        while !new.is_empty() && piece.count() <= most {
            new = self.around(new).and(&all).minus(&piece);
            piece = piece.or(&new);
        }
        piece.into()
    }

    fn offset(&self, cells: u128) -> u32 {
        self.program.shape.window(&narrowed::<B>(cells)).corner as u32
    }

    fn write(&self, position: &Sketch, cells: u128, out: &mut Parts) -> Result<()> {
        self.rules.add(&self.program, &self.sets(position, cells)[..self.program.set_count()], out);
        Ok(())
    }
}
