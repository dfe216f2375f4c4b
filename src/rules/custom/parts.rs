//! A user's game as the search sees it. A part is a position's bytes.

use super::Host;
use crate::error::{Error, ErrorKind, Result};
use crate::rules::parts::bytes_of;
use crate::rules::{Candidate, Mode, MoveCode, ONE_MOVE, PartRules, Parts, Sign, Traits, UserRules};
use crate::value::Player;

/// Rating takes a call for each option, which does not pay for more than these.
const MOST_RATED: usize = 256;

/// The moves that a move is assumed to cost its own player. Counting them would take as many calls again.
const OWN_LOSS: i32 = 2;

impl Host {
    /// Adds parts and exact values to `out` whose sum equals `position` in `out`'s mode.
    pub(super) fn add_parts(&self, position: &[u8], out: &mut Parts) -> Result<()> {
        // Games of equal value can have different impartial versions; games with equal trees cannot.
        let by_value = out.mode() == Mode::Partisan || self.is_impartial && !out.mode().is_misere();
        if !by_value && !self.keeps_game_tree {
            out.push_bytes(position, Sign::Plus);
            return Ok(());
        }
        for part in self.split(position)?.iter() {
            let part = self.normal_form(part)?;
            if by_value && let Some(value) = self.exact_value(&part)? {
                out.add(value)?;
            } else if self.is_impartial {
                out.push_bytes(&part, Sign::Both);
            } else if let Some(negative) = &*self.negative(&part)? {
                let (least, sign) = Sign::of_lesser(part, self.normal_form(negative)?);
                out.push_bytes(&least, sign);
            } else {
                out.push_bytes(&part, Sign::Plus);
            }
        }
        Ok(())
    }
}

impl UserRules for Host {}

impl PartRules for Host {
    fn name(&self) -> &str {
        &self.name
    }

    fn moves(&self, part: &[u64], player: Player, mode: Mode, out: &mut Vec<Candidate>) -> Result<()> {
        if self.is_impartial && mode.is_impartial() && player == Player::Right {
            return Ok(());
        }
        let position = bytes_of(part);
        let options = self.options(&position, player)?;
        let count = options.iter().len();
        out.try_reserve(count).map_err(|_| Error::out_of_memory())?;
        // A move is rated by how many it takes from the opponent. Among equals, the rules' own order holds.
        let replies = |position: &[u8]| self.options(position, player.opponent()).map(|list| list.iter().len() as i32);
        let is_rated = (2..=MOST_RATED).contains(&count) && !mode.is_impartial();
        let before = if is_rated { replies(&position)? } else { 0 };
        for (code, option) in (0..).zip(options.iter()) {
            let gain = if is_rated { (before - replies(option)? - OWN_LOSS).clamp(-1 << 16, 1 << 16) } else { 0 };
            out.push(Candidate { code, hint: gain * ONE_MOVE - code.min(MOST_RATED as u64) as i32 / 4 });
        }
        Ok(())
    }

    fn play(&self, part: &[u64], player: Player, code: MoveCode, out: &mut Parts) -> Result<()> {
        let options = self.options(&bytes_of(part), player)?;
        if code as usize >= options.iter().len() {
            let message = format!("the ruleset {:?} gave two different lists of options for one position", self.name);
            return Err(Error::new(ErrorKind::Ruleset, message));
        }
        self.add_parts(options.get(code as usize), out)?;
        out.work += self.take_work();
        Ok(())
    }

    fn traits(&self) -> Traits {
        Traits { is_costly: true, trusts_hints: true, ..Traits::PLAIN }
    }
}
