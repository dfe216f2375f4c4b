//! Game trees of any built-in game, for misère play. A part is the name of a ruleset and the text of a position.

use super::parts::{Candidate, Mode, PartRules, Parts, RulesRef, Sign, Traits, bytes_of};
use super::ply::check_length;
use super::position::{MoveCode, Position, SharedPosition, Syntax};
use super::registry::BUILTINS;
use crate::error::Result;
use crate::value::Player;

/// [`Position::parts`] in any mode.
pub(crate) fn add_parts(position: &dyn Position, out: &mut Parts) -> Result<()> {
    if !out.mode().is_misere() || position.has_trees() {
        return position.parts(out);
    }
    out.set_rules(RulesRef::Builtin(&Literal));
    let mut push =
        |part: &dyn Position| out.push_bytes(format!("{} {}", part.ruleset(), part.text()).as_bytes(), Sign::Plus);
    match position.split()? {
        Some(parts) => parts.iter().for_each(|part| push(&**part)),
        None => push(position),
    }
    Ok(())
}

fn read(part: &[u64]) -> Result<SharedPosition> {
    let bytes = bytes_of(part);
    let (ruleset, text) = str::from_utf8(&bytes).ok().and_then(|it| it.split_once(' ')).expect("a name and a text");
    (BUILTINS.iter().find(|builtin| builtin.name == ruleset).expect("a built-in game").parse)(text, Syntax::Lenient)
}

struct Literal;

impl PartRules for Literal {
    fn name(&self) -> &str {
        "literal"
    }

    fn moves(&self, part: &[u64], player: Player, mode: Mode, out: &mut Vec<Candidate>) -> Result<()> {
        let position = read(part)?;
        if position.is_impartial() && mode.is_impartial() && player == Player::Right {
            return Ok(());
        }
        position.moves(player)?.try_for_each(|code| check_length(out).map(|()| out.push(Candidate { code, hint: 0 })))
    }

    fn play(&self, part: &[u64], player: Player, code: MoveCode, out: &mut Parts) -> Result<()> {
        out.work += 16 + 8 * part.len();
        add_parts(&*read(part)?.play(player, code)?, out)
    }

    fn traits(&self) -> Traits {
        Traits { is_costly: true, ..Traits::PLAIN }
    }
}
