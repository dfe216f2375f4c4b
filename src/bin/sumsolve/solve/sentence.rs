//! An answer as a plain sentence, for a person at a terminal.

use sumsolve::notation::{Case, Command, Status};
use sumsolve::{Player, Scoring};

use super::case::Run;

pub fn sentence(case: &Case, run: &Run) -> String {
    let mut text = match &run.result {
        Some(result) => answer(case.command(), result),
        None => format!("{{{}}} was stopped without an answer", case.command().keywords()),
    };
    if let Some(mv) = &run.winning_move {
        text += &format!(", with {mv}");
    }
    if let Some((score, best_move)) = &run.score {
        text.extend(score.stop_reason.map(|_| format!("; it lies in {}..{}", score.lower, score.upper)));
        let kind = if score.is_proved_best { "best" } else { "promising" };
        text.extend(best_move.iter().map(|mv| format!("; a {kind} move is {mv}")));
    }
    let check = match (run.verdict.status, case.expected()) {
        (Status::Pass, _) => ", as expected".to_owned(),
        (Status::Fail, Some(expected)) => format!(". FAIL: {expected} was expected"),
        _ => String::new(),
    };
    format!("{text}{check}. ({} ms)", run.milliseconds())
}

fn answer(command: Command, result: &str) -> String {
    use Command::*;
    let mover = command.player().map_or("The first player", |player| match player {
        Player::Left => "Left",
        Player::Right => "Right",
    });
    let is_misere = matches!(command, Misere(_) | MisereOutcome | MisereWinningMoves(_));
    let rule = if is_misere { " in misere play" } else { "" };
    match (command, result) {
        (Solve(_) | Misere(_) | Strategy(_), "Win") => format!("{mover} wins by starting{rule}"),
        (Solve(_) | Misere(_) | Strategy(_), _) => format!("{mover} loses by starting{rule}"),
        (Outcome | MisereOutcome, "L") => format!("Left wins{rule}, whoever starts"),
        (Outcome | MisereOutcome, "R") => format!("Right wins{rule}, whoever starts"),
        (Outcome | MisereOutcome, "N") => format!("Whoever starts wins{rule}"),
        (Outcome | MisereOutcome, _) => format!("Whoever starts loses{rule}"),
        (WinningMoves(_) | MisereWinningMoves(_), "None") => format!("{mover} has no winning move{rule}"),
        (WinningMoves(_) | MisereWinningMoves(_), _) => format!("{mover} wins{rule} with {result}"),
        (UndominatedMoves(_) | Moves(_) | MoveValues(_) | Line(_), "None") => format!("{mover} has no move"),
        (UndominatedMoves(_), _) => format!("{mover}'s undominated moves are {result}"),
        (Moves(_) | MoveValues(_), _) => format!("{mover}'s moves give {}", result.replace(' ', "  ")),
        (Line(_), _) => format!("If {mover} starts, best play is {result}"),
        (Score(Scoring::Margin, _), _) => format!("{mover}'s margin is {result}"),
        (Score(..), _) => format!("{mover}'s score in territory is {result}"),
        (AtLeast, _) => format!("G >= H is {}", result == "Yes"),
        (Compare, "<>") => "G is confused with H".to_owned(),
        (Compare, _) => format!("G {result} H"),
        (Inverses, _) => format!("The games {} up to 0", if result == "Yes" { "add" } else { "do not add" }),
        (NumberBounds | UpBounds | UpStarBounds, _) => format!("The sum lies from {}", result.replace(' ', " to ")),
        (Simplest, _) => format!("The sum equals {result}"),
        (NimValue, _) => format!("The nim value is {result}"),
        (MisereNimValue, _) => format!("The misere nim value is {result}"),
        _ => format!("The {} is {result}", command.keywords()),
    }
}
