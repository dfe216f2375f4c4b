//! Any game with [`Flat`] rules, for the in-place search.

use super::{Bench, Case, Favour, InPlace, Judged, Piece, Reason, Survey, Taste, Verdict};
use crate::base::halt::Step;
use crate::error::Result;
use crate::rules::flat::{Flat, Sketch};
use crate::rules::grid::Bits;
use crate::rules::key::hash;
use crate::rules::lanes::{One, Two, Width, Word};
use crate::rules::parts::Parts;
use crate::value::Player;

type Cells = Two<Word>;

#[derive(Clone, Default)]
pub(crate) struct Plain(pub Sketch);

impl InPlace for Plain {
    type Cells = Cells;
    type Ground = Box<dyn Flat>;
    type Notes = ();

    fn taste(rules: &Self::Ground) -> Taste {
        Taste {
            seed: rules.seed(),
            piece_cells: 6,
            judged: Judged::First(u128::BITS),
            favours: Some([Favour { most: 40, memory: 6 }, Favour { most: 30, memory: 2 }]),
            has_glimpses: false,
            ..Taste::PLAIN
        }
    }

    #[inline(always)]
    fn mover(&self) -> Player {
        self.0.mover
    }

    #[inline(always)]
    fn cells(&self) -> Cells {
        Cells::of(self.0.planes[0])
    }

    #[inline(always)]
    fn key(&self, rules: &Self::Ground, piece: Option<Cells>, seed: u64) -> u128 {
        let [all, a, b] = match piece {
            None => self.0.planes,
            Some(piece) => self.0.planes.map(|plane| (plane & piece.bits()) >> rules.offset(piece.bits())),
        };
        // Words of 0 at the end do not change a key.
        let (lows, highs) = ([all, a, b].map(|set| One::of(set as u64)), [all, a, b].map(|set| (set >> 64) as u64));
        let more = [self.0.tag, self.0.mover.index() as u64, highs[0], highs[1], highs[2]];
        if highs[0] == 0 { hash(lows, 0, &more[..2], seed) } else { hash(lows, 0, &more, seed) }
    }

    fn write(&self, rules: &Self::Ground, cells: Cells, out: &mut Parts) -> Result<()> {
        rules.write(&self.0, cells.bits(), out)
    }

    /// If he has no move, the board is at least 0 to her.
    #[inline(always)]
    fn survey(&self, rules: &mut Self::Ground, Survey { needed, pass, out, .. }: Survey) -> (Option<u32>, usize) {
        let first = out.len();
        let winner = rules.survey(&self.0, needed <= 0, pass.map(|needed| needed <= 0), out);
        (winner, out.len() - first)
    }

    #[inline(always)]
    fn play(&self, rules: &Self::Ground, code: u32, after: &mut Self) -> Cells {
        let changed = rules.play(&self.0, code, &mut after.0);
        Cells::of(if after.0.tag == 0 { changed } else { 0 })
    }

    #[inline(always)]
    fn piece(&self, rules: &Self::Ground, cell: Cells, most: u32) -> (Cells, Piece) {
        let piece = rules.piece(&self.0, cell.bits(), most);
        (Cells::of(piece), if piece.count() <= most { Piece::Small } else { Piece::Large })
    }

    #[inline(always)]
    fn remove(&mut self, cells: Cells) {
        self.0.planes.iter_mut().for_each(|plane| *plane &= !cells.bits());
    }

    #[inline(always)]
    fn judge(&self, rules: &Self::Ground, (): &mut (), case: Case, _: &mut impl Bench) -> Step<Verdict> {
        Ok(Verdict::lost_if(rules.is_lost(&self.0, case.needed), Reason::Counting))
    }
}
