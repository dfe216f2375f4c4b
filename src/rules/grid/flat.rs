//! A game on a grid, on a board that stays fixed.

use std::marker::PhantomData;

use super::{Bits, Frame, GridRules, Picture, Planes, Shape};
use crate::error::Result;
use crate::rules::flat::{Flat, Laid, Sketch};
use crate::rules::mobility::Intake;
use crate::rules::parts::{Candidate, Mode, Parts};
use crate::rules::ply::Ply;
use crate::rules::rated::PASS;
use crate::value::Player;

/// Whether a board of this shape, with so many `cells` that matter, is searched in place. A small one recurs and is better
/// learned; and so are the pieces of a narrow one, which falls apart at once.
pub(crate) fn suits(shape: Shape, cells: u32, mode: Mode, is_eager: bool) -> bool {
    let (width, least) = (shape.rows.min(shape.columns), if mode == Mode::Impartial { 17 } else { 12 });
    width > 1 && shape.span() <= 128 && (is_eager || cells >= least && width > 1 + usize::from(mode.is_impartial()))
}

struct Fixed<G, B> {
    frame: Frame<B>,
    listed: Vec<Candidate>,
    game: PhantomData<G>,
}

/// See [`PartRules::flat`](crate::rules::PartRules::flat).
pub(super) fn of<G: GridRules, B: Narrow>(
    part: Picture<G, B>,
    mover: Player,
    mode: Mode,
    is_eager: bool,
) -> Option<Laid> {
    let (fixed, shape) = (Fixed::<G, B> { frame: part.frame, listed: Vec::new(), game: PhantomData }, part.frame.shape);
    suits(shape, part.support().count(), mode, is_eager)
        .then(|| Laid::new(fixed, sketch(&part, mover), G::ENCODING, &[shape.stride as u64]))
}

pub(crate) trait Narrow: Bits + Copy + Into<u128> + 'static {}

impl<B: Bits + Copy + Into<u128> + 'static> Narrow for B {}

#[inline(always)]
pub(crate) fn narrowed<B: Narrow>(cells: u128) -> B {
    B::from_words(&[cells as u64, (cells >> 64) as u64])
}

#[inline(always)]
fn sketch<G: GridRules, B: Narrow>(picture: &Picture<G, B>, mover: Player) -> Sketch {
    let plane = |at: usize| picture.planes.as_ref().get(at).map_or(0, |&plane| plane.into());
    let pair = |at: usize| plane(at) | plane(at + 4) << 64;
    Sketch {
        planes: [pair(0), pair(1), pair(2), pair(3)],
        tag: picture.tag,
        mover,
        is_paired: G::Planes::<B>::COUNT > 3,
    }
}

impl<G: GridRules, B: Narrow> Fixed<G, B> {
    #[inline(always)]
    fn picture(&self, position: &Sketch) -> Picture<G, B> {
        let planes = Planes::from_fn(8, |at| narrowed(position.planes[at % 4] >> (at / 4 * 64)));
        let mut frame = self.frame;
        // It is so already. Shifts are quicker where the compiler sees that.
        frame.shape.stride %= 64;
        Picture { frame, planes, tag: position.tag }
    }

    #[inline(always)]
    fn after(&self, position: &Sketch, code: u32) -> Picture<G, B> {
        let mut picture = self.picture(position);
        if code != PASS {
            G::play(&mut picture, position.mover, Ply::from_bytes(code));
        }
        picture
    }
}

/// As [`GridRules::count_moves`], or else by listing them in `room`.
#[inline(always)]
fn count_moves<G: GridRules, B: Narrow>(picture: &Picture<G, B>, player: Player, room: &mut Vec<Candidate>) -> i32 {
    G::count_moves(picture, player).unwrap_or_else(|| {
        room.clear();
        G::moves(picture, player, room).map_or(1, |()| room.len() as i32)
    })
}

impl<G: GridRules, B: Narrow> Flat for Fixed<G, B> {
    fn survey(&mut self, position: &Sketch, out: &mut Intake) -> bool {
        if let Some(has_winner) = G::survey(&self.picture(position), position.mover, out) {
            return has_winner;
        }
        self.listed.clear();
        G::distinct_moves(&self.picture(position), position.mover, &mut self.listed)
            .expect("a narrow board has few moves");
        let (room, stakes, counts) = (&mut Vec::new(), out.stakes, out.scales.mode == Mode::Partisan);
        out.add_all(
            self.listed.iter().map(|it| Ply::from(it.code).to_bytes()),
            #[inline(always)]
            |code| {
                let after = self.after(position, code);
                if counts && G::lower_bound(&after, position.mover).is_some_and(|lead| lead >= stakes.after(code)) {
                    return None;
                }
                let [left, right] = [count_moves(&after, Player::Left, room), count_moves(&after, Player::Right, room)];
                Some(if position.mover == Player::Left { [right, left] } else { [left, right] })
            },
        )
    }

    fn play(&self, position: &Sketch, code: u32, after: &mut Sketch) -> u128 {
        let mut picture = self.after(position, code);
        if let Some(live) = G::live(&picture) {
            picture = picture.within(&live);
        }
        *after = sketch(&picture, position.mover.opponent());
        let gone = narrowed::<B>(position.planes[0]).minus(picture.support());
        if G::is_tied(&picture) { 0 } else { picture.frame.around(&gone, G::STEPS).and(picture.support()).into() }
    }

    fn piece(&self, position: &Sketch, cell: u128, most: u32) -> u128 {
        let (picture, mut piece) = (self.picture(position), narrowed::<B>(cell));
        loop {
            let grown = picture.frame.around(&piece, G::STEPS).and(picture.support()).or(&piece);
            if std::mem::replace(&mut piece, grown) == grown || piece.count() > most {
                return piece.into();
            }
        }
    }

    fn offset(&self, cells: u128) -> u32 {
        self.frame.shape.window(&narrowed::<B>(cells)).corner as u32
    }

    fn write(&self, position: &Sketch, cells: u128, out: &mut Parts) -> Result<()> {
        G::add(self.picture(position).within(&narrowed(cells)), out)
    }
}
