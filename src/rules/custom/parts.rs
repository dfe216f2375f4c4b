//! A user's game as the search sees it. A part is a position's bytes.

use super::Host;
use crate::error::{Error, ErrorKind, Result};
use crate::rules::parts::bytes_of;
use crate::rules::{Candidate, Mode, MoveCode, PartRules, Parts, Sign, Traits, UserRules};
use crate::value::Player;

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
            } else {
                let negative = self.normal_form(&self.negative(&part)?)?;
                match part.cmp(&negative) {
                    std::cmp::Ordering::Less => out.push_bytes(&part, Sign::Plus),
                    std::cmp::Ordering::Equal => out.push_bytes(&part, Sign::Both),
                    std::cmp::Ordering::Greater => out.push_bytes(&negative, Sign::Minus),
                }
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
        let count = self.options(&bytes_of(part), player)?.iter().len();
        out.try_reserve(count).map_err(|_| Error::out_of_memory())?;
        out.extend((0..count as MoveCode).map(|code| Candidate { code, hint: 0 }));
        Ok(())
    }

    fn play(&self, part: &[u64], player: Player, code: MoveCode, out: &mut Parts) -> Result<()> {
        let options = self.options(&bytes_of(part), player)?;
        if code as usize >= options.iter().len() {
            let message = format!("the ruleset {:?} gave two different lists of options for one position", self.name);
            return Err(Error::new(ErrorKind::Ruleset, message));
        }
        self.add_parts(options.get(code as usize), out)
    }

    fn traits(&self) -> Traits {
        Traits { is_costly: true, ..Traits::PLAIN }
    }
}
