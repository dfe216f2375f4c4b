//! The questions that a block may ask. A new one is a variant and a line in [`KEYWORDS`].

use crate::{Error, ErrorKind, Player, Question, Scoring};

/// A question about a sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// `B` or `W`: does this player win, moving first? The result is `Win` or `Loss`.
    Solve(Player),
    /// `N`: the nim value of an impartial sum, in decimal.
    NimValue,
    /// `winning moves B`, `W` or, without a player, `N`. The result is the sorted move texts,
    /// joined by blanks, or `None`.
    WinningMoves(Option<Player>),
    /// `thermograph`: the points of both walls.
    Thermograph,
    /// `outcome`: the class `L`, `R`, `N` or `P`.
    Outcome,
    /// `at least`: is G ≥ H? H is the last game and G the sum of the others; a lone game is G, and H is 0.
    /// The result is `Yes` or `No`.
    AtLeast,
    /// `compare`: how that G stands to that H: `<`, `=`, `>` or `<>`.
    Compare,
    /// `inverses`: do the games add up to 0? The result is `Yes` or `No`.
    Inverses,
    /// `undominated moves B` or `W`. The result is as for winning moves.
    UndominatedMoves(Player),
    /// `bounds numbers`: the lower and the upper bound, joined by a blank.
    NumberBounds,
    /// `bounds ups`: the same among the multiples of ↑. A bound may be `-inf` or `inf`.
    UpBounds,
    /// `bounds ups*`: the same among the multiples of ↑ plus ∗.
    UpStarBounds,
    /// `simplest`: the simplest equal sum that is found, in the input language.
    Simplest,
    /// `left stop` or `right stop`: a reduced fraction.
    Stop(Player),
    /// `mean`: a reduced fraction.
    Mean,
    /// `temperature`: a reduced fraction.
    Temperature,
    /// `value`: the canonical form, as a `[game]` expression.
    Value,
    /// `reduced value`: the reduced canonical form, as a `[game]` expression.
    ReducedValue,
    /// `atomic weight`: a `[game]` expression.
    AtomicWeight,
    /// `misere B` or `W`: as `B` or `W`, if the player who cannot move wins.
    Misere(Player),
    /// `misere outcome`: the class under that rule.
    MisereOutcome,
    /// `misere winning moves B`, `W` or `N`: as for winning moves, under that rule.
    MisereWinningMoves(Option<Player>),
    /// `misere N`: the Nim heap beside which an impartial sum is lost under that rule.
    MisereNimValue,
    /// `genus`: the genus of an impartial sum, such as `4^146`.
    Genus,
    /// `misere value`: the misère canonical form of an impartial sum, such as `*[2#0]`.
    MisereValue,
    /// `period`: the proved period of an octal game's nim values and its first heap, as in `12 from 71`.
    Period,
    /// `moves B` or `W`: each move's text, `=`, and the outcome class after it; joined by blanks, or `None`.
    Moves(Player),
    /// `move values B` or `W`: the same with the canonical form in place of the class.
    MoveValues(Player),
    /// `margin B` or `territory B`, or `W`: an integer.
    Score(Scoring, Player),
    /// `line B` or `W`: the move texts of a whole game of best play in their order, joined by blanks, or `None`.
    Line(Player),
    /// `strategy B` or `W`: as `B` or `W`, and the winner's [strategy](crate::Strategy) is shown too.
    Strategy(Player),
}

/// How each command is written.
pub(super) const KEYWORDS: &[(&str, Command)] = &[
    ("B", Command::Solve(Player::Left)),
    ("W", Command::Solve(Player::Right)),
    ("N", Command::NimValue),
    ("winning moves B", Command::WinningMoves(Some(Player::Left))),
    ("winning moves W", Command::WinningMoves(Some(Player::Right))),
    ("winning moves N", Command::WinningMoves(None)),
    ("thermograph", Command::Thermograph),
    ("outcome", Command::Outcome),
    ("at least", Command::AtLeast),
    ("compare", Command::Compare),
    ("inverses", Command::Inverses),
    ("undominated moves B", Command::UndominatedMoves(Player::Left)),
    ("undominated moves W", Command::UndominatedMoves(Player::Right)),
    ("bounds numbers", Command::NumberBounds),
    ("bounds ups", Command::UpBounds),
    ("bounds ups*", Command::UpStarBounds),
    ("simplest", Command::Simplest),
    ("left stop", Command::Stop(Player::Left)),
    ("right stop", Command::Stop(Player::Right)),
    ("mean", Command::Mean),
    ("temperature", Command::Temperature),
    ("value", Command::Value),
    ("reduced value", Command::ReducedValue),
    ("atomic weight", Command::AtomicWeight),
    ("misere B", Command::Misere(Player::Left)),
    ("misere W", Command::Misere(Player::Right)),
    ("misere outcome", Command::MisereOutcome),
    ("misere winning moves B", Command::MisereWinningMoves(Some(Player::Left))),
    ("misere winning moves W", Command::MisereWinningMoves(Some(Player::Right))),
    ("misere winning moves N", Command::MisereWinningMoves(None)),
    ("misere N", Command::MisereNimValue),
    ("genus", Command::Genus),
    ("misere value", Command::MisereValue),
    ("period", Command::Period),
    ("moves B", Command::Moves(Player::Left)),
    ("moves W", Command::Moves(Player::Right)),
    ("move values B", Command::MoveValues(Player::Left)),
    ("move values W", Command::MoveValues(Player::Right)),
    ("margin B", Command::Score(Scoring::Margin, Player::Left)),
    ("margin W", Command::Score(Scoring::Margin, Player::Right)),
    ("territory B", Command::Score(Scoring::Territory, Player::Left)),
    ("territory W", Command::Score(Scoring::Territory, Player::Right)),
    ("line B", Command::Line(Player::Left)),
    ("line W", Command::Line(Player::Right)),
    ("strategy B", Command::Strategy(Player::Left)),
    ("strategy W", Command::Strategy(Player::Right)),
];

impl Command {
    /// Every command.
    pub fn all() -> impl Iterator<Item = Command> {
        KEYWORDS.iter().map(|entry| entry.1)
    }

    /// The command as it is written in a block, such as `winning moves B`.
    pub fn keywords(self) -> &'static str {
        let entry = KEYWORDS.iter().find(|entry| entry.1 == self);
        entry.map_or("", |entry| entry.0)
    }

    /// The `Test type` of the output, such as `Solve BW`.
    pub fn type_name(self) -> &'static str {
        match self {
            Command::Solve(_) => "Solve BW",
            Command::NimValue => "Solve N",
            Command::WinningMoves(_) => "Winning Moves",
            Command::Thermograph => "Thermograph",
            Command::Outcome => "Outcome",
            Command::AtLeast => "At Least",
            Command::Compare => "Compare",
            Command::Inverses => "Inverses",
            Command::UndominatedMoves(_) => "Undominated Moves",
            Command::NumberBounds => "Number Bounds",
            Command::UpBounds => "Up Bounds",
            Command::UpStarBounds => "Up-Star Bounds",
            Command::Simplest => "Simplest",
            Command::Stop(_) => "Stop",
            Command::Mean => "Mean",
            Command::Temperature => "Temperature",
            Command::Value => "Value",
            Command::ReducedValue => "Reduced Value",
            Command::AtomicWeight => "Atomic Weight",
            Command::Misere(_) => "Misere BW",
            Command::MisereOutcome => "Misere Outcome",
            Command::MisereWinningMoves(_) => "Misere Winning Moves",
            Command::MisereNimValue => "Misere N",
            Command::Genus => "Genus",
            Command::MisereValue => "Misere Value",
            Command::Period => "Period",
            Command::Moves(_) => "Moves",
            Command::MoveValues(_) => "Move Values",
            Command::Score(Scoring::Margin, _) => "Margin",
            Command::Score(Scoring::Territory, _) => "Territory",
            Command::Line(_) => "Line",
            Command::Strategy(_) => "Strategy",
        }
    }

    /// The player who moves first, if the command names one.
    pub fn player(self) -> Option<Player> {
        match self {
            Command::Solve(player) | Command::UndominatedMoves(player) | Command::Stop(player) => Some(player),
            Command::Score(_, player) | Command::Misere(player) | Command::Line(player) => Some(player),
            Command::Moves(player) | Command::MoveValues(player) | Command::Strategy(player) => Some(player),
            Command::WinningMoves(player) | Command::MisereWinningMoves(player) => player,
            _ => None,
        }
    }

    /// The `Player` of the output: `B`, `W`, or `IMP` if the command names none.
    pub fn player_name(self) -> &'static str {
        match self.player() {
            Some(Player::Left) => "B",
            Some(Player::Right) => "W",
            None => "IMP",
        }
    }

    /// Whether its result is a canonical form.
    pub fn gives_form(self) -> bool {
        matches!(self, Command::Value | Command::ReducedValue | Command::AtomicWeight)
    }

    pub(super) fn needs_impartial_sum(self) -> bool {
        use Command::*;
        matches!(self, NimValue | WinningMoves(None) | MisereWinningMoves(None) | MisereNimValue | Genus | MisereValue)
    }

    pub(super) fn is_in_mcgs(self) -> bool {
        use Command::*;
        matches!(self, Solve(_) | NimValue | WinningMoves(_) | Thermograph)
    }
}

/// The question that proves a command's answer.
impl TryFrom<Command> for Question {
    type Error = Error;

    fn try_from(command: Command) -> Result<Self, Error> {
        Ok(match command {
            Command::Solve(player) => Self::Solve(player),
            Command::Outcome => Self::Outcome,
            Command::NimValue => Self::NimValue,
            Command::AtLeast => Self::AtLeast,
            Command::Compare => Self::Compare,
            Command::Score(Scoring::Margin, player) => Self::Margin(player),
            Command::WinningMoves(player) => Self::WinningMoves(player),
            Command::Value => Self::Value,
            Command::Stop(player) => Self::Stop(player),
            Command::Mean => Self::Mean,
            Command::Temperature => Self::Temperature,
            Command::Misere(player) => Self::Misere(player),
            Command::MisereOutcome => Self::MisereOutcome,
            other => return Err(unprovable(other.keywords())),
        })
    }
}

/// Reads a command without its braces, such as `B`, `outcome` or `margin W`.
impl std::str::FromStr for Question {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let words = Vec::from_iter(text.split_whitespace()).join(" ");
        let found = KEYWORDS.iter().find(|(keywords, _)| keywords.eq_ignore_ascii_case(&words));
        found.ok_or_else(|| unprovable(&words))?.1.try_into()
    }
}

fn unprovable(keywords: &str) -> Error {
    let provable = "B, W, outcome, N, at least, compare, margin, winning moves, value, the stops, mean, temperature and misere outcomes";
    Error::new(ErrorKind::InvalidArgument, format!("{{{keywords}}} cannot be proved; there are proofs for {provable}"))
}
