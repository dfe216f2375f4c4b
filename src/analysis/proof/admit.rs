//! What can be proved.

use super::ledger::is_arithmetic;
use super::pieces::{Kind, MOST_VERTICES};
use super::question::Question;
use crate::api::{Game, Sum};
use crate::error::{Error, ErrorKind, Result};
use crate::value::Player;

// These keep a proof within what the checker takes.
const MOST_GAMES: usize = 1000;
const MOST_CELLS: usize = 1024;
const LONGEST_TEXT: usize = 100_000;
pub(super) const MOST_FIRST_MOVES: usize = 4096;

fn refused(message: impl Into<String>) -> Result<Sum> {
    Err(Error::new(ErrorKind::InvalidArgument, message.into()))
}

pub(super) fn too_large(what: &str, most: usize) -> Error {
    Error::new(ErrorKind::TooLarge, format!("a proof takes at most {most} {what}"))
}

/// The summands of the theorem, unless the question cannot be proved.
pub(super) fn admit(sum: &Sum, question: Question, in_pieces: bool) -> Result<Sum> {
    if matches!(question, Question::NimValue | Question::WinningMoves(None)) && !sum.is_impartial() {
        return refused("a nim value, and moves without a player, need impartial games");
    } else if in_pieces && !matches!(question, Question::Solve(_) | Question::Outcome | Question::NimValue) {
        return refused("only B, W, outcome and N can be proved in pieces");
    }
    let names_moves = matches!(question, Question::WinningMoves(_));
    let plays_all = names_moves || in_pieces || question.is_misere();
    let (mut games, mut length) = (Sum::new(), 0);
    for game in sum.games() {
        let (title, text) = (game.ruleset_name(), game.text());
        // A user's game may go by the name of a built-in one.
        let built_in = Game::parse(title, &text).map(|twin| format!("{:?}", twin.position()));
        if game.rules_text().is_none() && built_in != Ok(format!("{:?}", game.position())) {
            return refused(format!(
                "only built-in games and rules as text can be proved, since the checker has no rules for {title:?}"
            ));
        } else if is_tree(game) && (names_moves || in_pieces) {
            return refused("the checker has no names for the moves in an expression");
        } else if names_moves && title == "nim" && text.split_whitespace().count() != 1 {
            return refused("to prove winning moves, give each Nim heap as a game of its own");
        }
        let board = text.rsplit(':').next().unwrap_or_default();
        let cells = match board.contains(|mark: char| mark.is_ascii_digit()) {
            true => board.split([' ', ',', '|']).count(),
            false => board.bytes().filter(|&mark| mark != b'|').count(),
        };
        length += title.len() + text.len();
        if cells > MOST_CELLS && !title.ends_with("game") {
            return Err(too_large("cells or heaps in a game", MOST_CELLS));
        }
        let is_past = |number: &str| number.parse().is_ok_and(|vertex: usize| vertex >= MOST_VERTICES);
        if Kind::of(title.trim_start_matches("impartial ")) == Kind::Graph && text.split([' ', '-', ':']).any(is_past) {
            return Err(too_large("vertices in a graph", MOST_VERTICES));
        }
        for player in Player::BOTH.into_iter().filter(|_| plays_all || !is_arithmetic(title) && !is_tree(game)) {
            if game.position().moves(player)?.nth(MOST_FIRST_MOVES).is_some() {
                return Err(too_large("moves in a game", MOST_FIRST_MOVES));
            }
        }
        // The language reads each heap as a summand, which matters for the last.
        match title == "nim" && (question.is_comparison() || in_pieces) {
            true => text.split_whitespace().try_for_each(|heap| games.add(Game::parse("nimber", heap)?))?,
            false => games.add(game.clone())?,
        }
    }
    match (games.games().len(), length) {
        (count, _) if count > MOST_GAMES => Err(too_large("games", MOST_GAMES)),
        (_, length) if length > LONGEST_TEXT => Err(too_large("characters of positions", LONGEST_TEXT)),
        _ => Ok(games),
    }
}

pub(super) fn is_tree(game: &Game) -> bool {
    matches!(game.ruleset_name(), "game" | "impartial game")
}
