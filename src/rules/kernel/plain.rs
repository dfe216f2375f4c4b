//! Any game with [`Flat`] rules, and its impartial version, for the in-place search.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Bench, Case, Favour, InPlace, Judged, Piece, Reason, Survey, Taste, Verdict};
use crate::base::halt::Step;
use crate::error::Result;
use crate::rules::flat::{Flat, Laid, Sketch};
use crate::rules::grid::Bits;
use crate::rules::key::hash;
use crate::rules::lanes::{One, Two, Width, Word};
use crate::rules::mobility::{Intake, Scales};
use crate::rules::parts::{Mode, PartRules, Parts};
use crate::rules::rated::{PASS, Rated, Stakes};
use crate::value::Player;

type Cells = Two<Word>;

/// In the impartial version Left is always to move, and this marks a move that she borrows from Right.
const BORROWED: u32 = 1 << 30;

#[inline(always)]
pub(crate) fn borrow(options: &mut [Rated]) {
    options.iter_mut().for_each(|option| *option = Rated::new(option.rating(), option.code() | BORROWED));
}

/// Whose a move of the impartial version is, and its code for her.
#[inline(always)]
pub(crate) fn owned(code: u32) -> (Player, u32) {
    (if code & BORROWED == 0 { Player::Left } else { Player::Right }, code & !BORROWED)
}

/// The levels that depend on the moves made.
const OLDEST: u8 = 128;

pub(crate) struct PlainGame {
    rules: Box<dyn Flat>,
    seed: u64,
    scales: Scales,
}

#[derive(Clone, Default)]
pub(crate) struct Plain {
    sketch: Sketch,
    /// The moves since the search began.
    age: u8,
}

impl PlainGame {
    /// A part of `rules`, unless it is better left to the general search.
    pub fn of(rules: &dyn PartRules, mode: Mode, part: &[u64], mover: Player, is_eager: bool) -> Option<(Self, Plain)> {
        let mover = if mode.is_impartial() { Player::Left } else { mover };
        let Laid { rules, sketch, seed } = rules.flat(part, mover, mode, is_eager)?;
        let seed = xxh3_64_with_seed(&[mode.is_impartial().into(), mode.is_misere().into()], seed);
        Some((Self { rules, seed, scales: Scales::new(mode) }, Plain { sketch, age: 0 }))
    }
}

impl Plain {
    /// That of a game without fitted numbers.
    pub const TASTE: Taste = Taste {
        piece_cells: 5,
        larger_pieces: &[30_000_000],
        kept_work: 12,
        favours: Some([Favour { most: 60, memory: 6 }, Favour { most: 50, memory: 2 }]),
        has_glimpses: false,
        ..Taste::PLAIN
    };
}

impl InPlace for Plain {
    type Cells = Cells;
    type Ground = PlainGame;
    type Notes = ();

    fn taste(game: &PlainGame) -> Taste {
        let judged = if game.scales.mode == Mode::Partisan { Judged::First(u32::MAX) } else { Judged::Never };
        Taste { seed: game.seed, judged, ..Self::TASTE }
    }

    #[inline(always)]
    fn mover(&self) -> Player {
        self.sketch.mover
    }

    #[inline(always)]
    fn cells(&self) -> Cells {
        Cells::of(self.sketch.cells())
    }

    /// Many games use up moves far faster than cells.
    #[inline(always)]
    fn level(&self) -> u32 {
        (self.cells().len() + u32::from(OLDEST - self.age)) / 2
    }

    #[inline(always)]
    fn key(&self, game: &PlainGame, piece: Option<Cells>, seed: u64) -> u128 {
        let Sketch { planes, tag, mover, .. } = self.sketch;
        let planes = piece.map_or(planes, |piece| {
            let offset = game.rules.offset(piece.bits());
            self.sketch.within(piece.bits()).map(|plane| plane >> offset)
        });
        // Words of 0 at the end do not change a key.
        let ([all, a, b, c], highs) = (planes.map(|set| set as u64), planes.map(|set| (set >> 64) as u64));
        let (lows, more) =
            ([all, a, b].map(One::of), [tag, mover.index() as u64, highs[0], highs[1], highs[2], c, highs[3]]);
        if highs[0] == 0 && !self.sketch.is_paired {
            hash(lows, 0, &more[..2], seed)
        } else {
            hash(lows, 0, &more, seed)
        }
    }

    fn write(&self, game: &PlainGame, cells: Cells, out: &mut Parts) -> Result<()> {
        game.rules.write(&self.sketch, cells.bits(), out)
    }

    /// If he has no move, the board is at least 0 to her.
    #[inline(always)]
    fn survey(&self, game: &mut PlainGame, Survey { stakes, out, .. }: Survey) -> (Option<u32>, usize) {
        let (first, scales) = (out.len(), game.scales);
        let mut has_winner = false;
        if scales.mode.is_impartial() {
            let as_right = Sketch { mover: Player::Right, ..self.sketch };
            has_winner =
                game.rules.survey(&as_right, &mut Intake { scales, stakes: Stakes { pass: None, ..stakes }, out });
            borrow(&mut out[first..]);
        }
        has_winner = has_winner || game.rules.survey(&self.sketch, &mut Intake { scales, stakes, out });
        (has_winner.then_some(PASS), out.len() - first)
    }

    fn note_miss(&self, game: &mut PlainGame, codes: [u32; 2]) {
        if !game.scales.mode.is_impartial() {
            game.scales.correct(codes, |out| game.rules.survey(&self.sketch, out));
        }
    }

    #[inline(always)]
    fn play(&self, game: &PlainGame, code: u32, after: &mut Self) -> Cells {
        let changed = match owned(code) {
            (Player::Left, _) => game.rules.play(&self.sketch, code, &mut after.sketch),
            (mover, code) => game.rules.play(&Sketch { mover, ..self.sketch }, code, &mut after.sketch),
        };
        if game.scales.mode.is_impartial() {
            after.sketch.mover = Player::Left;
        }
        after.age = OLDEST.min(self.age + u8::from(code != PASS));
        Cells::of(changed)
    }

    #[inline(always)]
    fn piece(&self, game: &PlainGame, cell: Cells, most: u32) -> (Cells, Piece) {
        let piece = game.rules.piece(&self.sketch, cell.bits(), most);
        (Cells::of(piece), if piece.count() <= most { Piece::Small } else { Piece::Large })
    }

    #[inline(always)]
    fn remove(&mut self, cells: Cells) {
        self.sketch.planes = self.sketch.within(!cells.bits());
    }

    #[inline(always)]
    fn judge(&self, game: &PlainGame, (): &mut (), case: Case, _: &mut impl Bench) -> Step<Verdict> {
        Ok(Verdict::lost_if(game.rules.is_lost(&self.sketch, case.needed), Reason::Counting))
    }
}
