//! A game of pictures as the general search sees it.

use std::sync::Arc;

use smallvec::SmallVec;

use super::mobility::{LANES, PER_MOVE};
use super::{PictureRules, flat};
use crate::error::Result;
use crate::rules::flat::Laid;
use crate::rules::grid::{Bits, by_width, shape_of, suits};
use crate::rules::parts::{Appraisal, Candidate, Mode, ONE_MOVE, PartRules, Parts};
use crate::rules::ply::{check_count, for_player};
use crate::rules::position::MoveCode;
use crate::rules::rated::PASS;
use crate::value::Player;

pub(super) struct Searched(pub Arc<PictureRules>);

impl Searched {
    /// Sets each move's hint from Left's and Right's mobility now and after it, and returns those now.
    fn rate(&self, part: &[u64], moves: &mut [Candidate], hint: &dyn Fn([i32; 2], [i32; 2]) -> i32) -> [i32; 2] {
        let shape = shape_of(part);
        let Some(Ok(program)) = (shape.span() <= 64).then(|| self.0.program::<u64>(shape)) else { return [0; 2] };
        let sets = self.0.read(&program, part);
        let mut after = SmallVec::<[_; 8]>::from_elem([0; LANES], sets.len());
        let mut count = |codes: &[u32]| program.mobility(&sets, codes.iter().copied(), &mut after);
        let now = count(&[PASS]).map(|counts| counts[0]);
        for moves in moves.chunks_mut(LANES) {
            let [left, right] = count(&SmallVec::<[_; LANES]>::from_iter(moves.iter().map(|it| it.code as u32)));
            (0..moves.len()).for_each(|lane| moves[lane].hint = hint(now, [left[lane], right[lane]]));
        }
        now
    }
}

/// A guess at the value for Left, from each player's mobility.
fn lead([left, right]: [i32; 2]) -> i32 {
    (left - right) * ONE_MOVE / (2 * PER_MOVE)
}

impl PartRules for Searched {
    fn name(&self) -> &str {
        &self.0.digest
    }

    fn moves(&self, part: &[u64], player: Player, mode: Mode, out: &mut Vec<Candidate>) -> Result<()> {
        let (rules, shape, first) = (&*self.0, shape_of(part), out.len());
        if rules.is_impartial && mode.is_impartial() && player == Player::Right {
            return Ok(());
        }
        by_width!(shape.span(), B => {
            let program = rules.program::<B>(shape)?;
            program.moves(&rules.read(&program, part), player, |code| out.push(Candidate { code: code.into(), hint: 0 }));
        });
        check_count(out.len() as u64)?;
        // Of impartial parts of one size, the one with the fewest moves is the easiest.
        self.rate(part, &mut out[first..], &|now, after| match mode {
            Mode::Partisan => for_player(player, lead(after) - lead(now)),
            _ => (now[0] + now[1] - after[0] - after[1]) * 5 * ONE_MOVE / (now[0] + now[1]),
        });
        Ok(())
    }

    fn play(&self, part: &[u64], _: Player, code: MoveCode, out: &mut Parts) -> Result<()> {
        let (rules, shape) = (&*self.0, shape_of(part));
        by_width!(shape.span(), B => {
            let program = rules.program::<B>(shape)?;
            let before = rules.read(&program, part);
            rules.add(&program, &program.sets(program.after(&before, code as u32)), out);
        });
        Ok(())
    }

    fn appraise(&self, part: &[u64]) -> Appraisal {
        Appraisal { estimate: lead(self.rate(part, &mut [], &|_, _| 0)), ..Appraisal::UNKNOWN }
    }

    fn flat(&self, part: &[u64], mover: Player, mode: Mode, is_eager: bool) -> Option<Laid> {
        let shape = shape_of(part);
        let squares = part[1..].iter().map(Bits::count).sum();
        match shape.span() {
            _ if !suits(shape, squares, mode, is_eager) || self.0.active.count() > flat::MOST_KINDS => None,
            0..=64 => flat::of::<u64>(&self.0, part, mover, mode, is_eager),
            _ => flat::of::<u128>(&self.0, part, mover, mode, is_eager),
        }
    }
}
