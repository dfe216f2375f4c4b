//! Puts a command to the solver, and words the result.

use std::collections::BTreeSet;

use sumsolve::notation::Command;
use sumsolve::{Answer, Player, Solver, Sum, SumMove};

use crate::failure::Failure;

/// The result text of `command`. `skip_repeats` leaves out the moves in a game that repeats an earlier one.
pub fn ask(solver: &mut Solver, sum: &Sum, command: Command, skip_repeats: bool) -> Result<Answer<String>, Failure> {
    Ok(match command {
        Command::Solve(player) => solver.solve(sum, player)?.map(|wins| if wins { "Win" } else { "Loss" }.to_owned()),
        Command::NimValue => solver.nim_value(sum)?.map(|value| value.to_string()),
        Command::Outcome => solver.outcome(sum)?.map(|outcome| outcome.to_string()),
        Command::WinningMoves(player) => match solver.winning_moves(sum, player.unwrap_or(Player::Left))? {
            Answer::Solved(moves) => Answer::Solved(sorted_texts(sum, &moves, skip_repeats)?),
            Answer::Stopped(reason) => Answer::Stopped(reason),
        },
        other => return Err(Failure::Unavailable(other.keywords())),
    })
}

fn sorted_texts(sum: &Sum, moves: &[SumMove], skip_repeats: bool) -> sumsolve::Result<String> {
    let repeats = sum.repeats();
    let kept = moves.iter().filter(|mv| !(skip_repeats && repeats[mv.index]));
    Ok(move_list(kept.map(|&mv| sum.move_text(mv)).collect::<Result<BTreeSet<_>, _>>()?))
}

/// Move texts on one line, or `None`.
pub fn move_list(texts: impl IntoIterator<Item = String>) -> String {
    let texts = Vec::from_iter(texts);
    if texts.is_empty() { "None".to_owned() } else { texts.join(" ") }
}
