//! Any game with [`Flat`] rules, and its impartial version, for the in-place search.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Bench, Case, Favour, InPlace, Judged, Piece, Reason, Survey, Taste, Verdict};
use crate::base::halt::Step;
use crate::error::Result;
use crate::rules::flat::{Flat, Sketch};
use crate::rules::grid::Bits;
use crate::rules::key::hash;
use crate::rules::lanes::{One, Two, Width, Word};
use crate::rules::mobility::Scales;
use crate::rules::parts::{Mode, PartRules, Parts};
use crate::rules::rated::{PASS, Rated};
use crate::value::Player;

type Cells = Two<Word>;

/// In the impartial version Left is always to move, and this marks a move that she borrows from Right.
const BORROWED: u32 = 1 << 30;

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
        let (rules, sketch) =
            rules.flat(part, if mode.is_impartial() { Player::Left } else { mover }, mode, is_eager)?;
        let seed = rules.seed(mode.is_misere());
        let seed = if mode.is_impartial() { xxh3_64_with_seed(b"impartial", seed) } else { seed };
        Some((Self { rules, seed, scales: Scales::new(mode) }, Plain { sketch, age: 0 }))
    }

    /// See [`Flat::survey`]. A pass is listed if it is said whether that `suffices`.
    #[inline(always)]
    pub fn survey(&mut self, position: &Plain, suffices: (bool, Option<bool>), out: &mut Vec<Rated>) -> bool {
        self.scales.suffices = [suffices.0, suffices.1 == Some(true)];
        if self.scales.mode.is_impartial() {
            let (first, as_right) = (out.len(), Sketch { mover: Player::Right, ..position.sketch });
            if self.rules.survey(&as_right, &self.scales, false, out) {
                return true;
            }
            out[first..].iter_mut().for_each(|option| *option = Rated::new(option.rating(), option.code() | BORROWED));
        }
        self.rules.survey(&position.sketch, &self.scales, suffices.1.is_some(), out)
    }
}

impl InPlace for Plain {
    type Cells = Cells;
    type Ground = PlainGame;
    type Notes = ();

    fn taste(game: &PlainGame) -> Taste {
        Taste {
            seed: game.seed,
            piece_cells: 5,
            larger_pieces: &[30_000_000],
            kept_work: 12,
            judged: if game.scales.mode == Mode::Partisan { Judged::First(u128::BITS) } else { Judged::Never },
            favours: Some([Favour { most: 60, memory: 6 }, Favour { most: 50, memory: 2 }]),
            has_glimpses: false,
            ..Taste::PLAIN
        }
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
    fn survey(&self, game: &mut PlainGame, Survey { needed, pass, out, .. }: Survey) -> (Option<u32>, usize) {
        let first = out.len();
        let has_winner = game.survey(self, (needed <= 0, pass.map(|needed| needed <= 0)), out);
        (has_winner.then_some(PASS), out.len() - first)
    }

    fn note_miss(&self, game: &mut PlainGame, codes: [u32; 2]) {
        if !game.scales.mode.is_impartial() {
            let [failed, winning] = codes.map(|code| game.rules.mobility(&self.sketch, code)[1]);
            game.scales.correct(failed, winning);
        }
    }

    #[inline(always)]
    fn play(&self, game: &PlainGame, code: u32, after: &mut Self) -> Cells {
        let changed = match code & BORROWED {
            0 => game.rules.play(&self.sketch, code, &mut after.sketch),
            _ => game.rules.play(&Sketch { mover: Player::Right, ..self.sketch }, code - BORROWED, &mut after.sketch),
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
