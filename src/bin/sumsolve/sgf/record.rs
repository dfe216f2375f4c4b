//! A game of NoGo or Amazons as SGF records it. Every move has been checked against the rules.

use std::path::Path;

use sumsolve::cell::{BLOCKED, EMPTY, LEFT, RIGHT};
use sumsolve::{CellMove, Game, Move, Player};

use super::tree::{Collection, Node};
use crate::common::failure::Failure;
use crate::common::text::printable;
use crate::common::vertex::{MAX_SIDE, Size};

const SETUP: [(&str, i8); 5] = [("AE", EMPTY), ("AB", LEFT), ("AW", RIGHT), ("AA", BLOCKED), ("AH", BLOCKED)];
const COLOURS: [(&str, Player); 2] = [("B", Player::Left), ("W", Player::Right)];

/// The start that the format gives to Amazons.
const AMAZONS_SIDE: usize = 10;
const AMAZONS_START: [(i8, [&str; 4]); 2] = [(LEFT, ["dj", "gj", "ag", "jg"]), (RIGHT, ["da", "ga", "ad", "jd"])];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    NoGo,
    Amazons,
}

impl Kind {
    pub fn ruleset(self) -> &'static str {
        if self == Kind::NoGo { "nogo" } else { "amazons" }
    }
}

pub struct Record {
    pub kind: Kind,
    pub size: Size,
    /// The cells before the first move.
    pub start: Vec<i8>,
    /// The players take turns, unless `PL` has said otherwise.
    pub moves: Vec<(Player, CellMove)>,
    last_turn: Player,
}

fn refusal(cause: impl AsRef<str>) -> Failure {
    Failure::Usage(printable(cause.as_ref()))
}

/// The games of a file; there is at least one. A fault in one does not touch the others.
pub fn read(path: &Path) -> Result<impl Iterator<Item = Result<Record, Failure>>, Failure> {
    let mut games = Collection::read(path)?;
    Ok((1..).map_while(move |number| {
        let record = games.next()?.map_err(refusal).and_then(|nodes| Record::of(&nodes));
        let game = if number > 1 || games.has_more() { format!(", game {number}") } else { String::new() };
        Some(record.map_err(|failure| Failure::Within(format!("{}{game}", path.display()), failure.into())))
    }))
}

impl Record {
    fn of(nodes: &[Node]) -> Result<Self, Failure> {
        let kind = match nodes[0].values("GM").next() {
            None | Some("1") => Kind::NoGo,
            Some("18") => Kind::Amazons,
            Some(other) => return Err(refusal(format!("GM[{other}] is neither NoGo, GM[1], nor Amazons, GM[18]"))),
        };
        let size = size(&nodes[0], kind)?;
        let mut record =
            Record { kind, size, start: vec![EMPTY; size.cells()], moves: Vec::new(), last_turn: Player::Left };
        let has_move = |node: &Node| COLOURS.iter().any(|(name, _)| node.values(name).next().is_some());
        let (before, played) = nodes.split_at(nodes.iter().position(has_move).unwrap_or(nodes.len()));
        if played.iter().any(has_setup) {
            return Err(refusal("AB, AW, AE, AA and AH may stand only in the nodes before the first move"));
        }
        record.set_up(before)?;
        record.play(nodes)?;
        Ok(record)
    }

    fn set_up(&mut self, nodes: &[Node]) -> Result<(), Failure> {
        if self.kind == Kind::Amazons && !nodes.first().is_some_and(has_setup) {
            if Some(self.size) == Size::new(AMAZONS_SIDE, AMAZONS_SIDE) {
                for (piece, points) in AMAZONS_START {
                    points.into_iter().try_for_each(|point| self.fill(point, piece))?;
                }
            } else if !nodes.iter().any(has_setup) {
                return Err(refusal("only 10x10 has a usual start; place the amazons with AB and AW"));
            }
        }
        for node in nodes {
            for (name, piece) in SETUP {
                if name == "AA" && self.kind == Kind::NoGo && node.values(name).next().is_some() {
                    return Err(refusal("AA sets arrows, but the record lacks the GM[18] of Amazons; AH sets holes"));
                }
                node.values(name)
                    .filter(|points| !points.is_empty())
                    .try_for_each(|points| self.fill(points, piece))?;
            }
        }
        Ok(())
    }

    /// Sets a point, or a rectangle such as `aa:cb`.
    fn fill(&mut self, points: &str, piece: i8) -> Result<(), Failure> {
        let (corners, columns) = (points.split_once(':').unwrap_or((points, points)), self.size.columns);
        let [Some(first), Some(last)] = [corners.0, corners.1].map(|corner| self.cell(corner.as_bytes())) else {
            return Err(refusal(format!("the setup has [{points}], which is not on the board")));
        };
        let span = |a: usize, b: usize| a.min(b)..=a.max(b);
        for row in span(first / columns, last / columns) {
            self.start[row * columns..][span(first % columns, last % columns)].fill(piece);
        }
        Ok(())
    }

    fn play(&mut self, nodes: &[Node]) -> Result<(), Failure> {
        let named = |node| ["B", "W", "PL"].map(|name| Node::values(node, name).map(move |text| (name, text)));
        let turns = Vec::from_iter(nodes.iter().flat_map(named).flatten());
        // Programs record the loser's last turn as a pass or a resignation. Up to 19x19, `tt` is a pass too.
        let is_no_move = |text| matches!(text, "" | "pass" | "resign") || text == "tt" && self.cell(b"tt").is_none();
        let last = turns.iter().rposition(|&(name, text)| name != "PL" && !is_no_move(text));
        let mut game = self.game()?;
        for (at, (name, text)) in turns.into_iter().enumerate() {
            let colour = if name == "PL" { text } else { name };
            let player = COLOURS.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(colour));
            let player = player.ok_or_else(|| refusal(format!("PL[{colour}] is neither B nor W")))?.1;
            if name == "PL" || self.moves.is_empty() {
                self.last_turn = player;
            }
            if name == "PL" {
                continue;
            } else if Some(at) > last {
                break;
            }
            let fault = |cause: &str| refusal(format!("move {}, {name}[{text}], {cause}", self.moves.len() + 1));
            if player != self.last_turn && self.moves.last().is_some_and(|&(before, _)| before == player) {
                return Err(fault("is that player's second in a row"));
            }
            let cells = self.cells(text).map_err(fault)?;
            let mv = game.cell_move(player, cells).map_err(|_| {
                fault(match self.kind {
                    Kind::NoGo => "is illegal in NoGo: the point is taken, or a block would have no liberty",
                    Kind::Amazons => "is illegal in Amazons",
                })
            })?;
            game.play(mv)?;
            self.moves.push((player, cells));
            self.last_turn = player.opponent();
        }
        Ok(())
    }

    fn cells(&self, text: &str) -> Result<CellMove, &'static str> {
        let cells: Option<Vec<_>> = text.as_bytes().chunks(2).map(|point| self.cell(point)).collect();
        match (self.kind, text.len(), cells.as_deref()) {
            (_, 0, _) => Err("is a pass, which the rules do not have"),
            (Kind::NoGo, _, Some(&[point])) => Ok(CellMove { from: point, to: point, extra: 0 }),
            (Kind::NoGo, 6, _) => Err("has three points, but the record lacks the GM[18] of Amazons"),
            (Kind::NoGo, ..) => Err("is not a point of the board, such as [aa]"),
            (Kind::Amazons, _, Some(&[from, to, extra])) => Ok(CellMove { from, to, extra }),
            (Kind::Amazons, ..) => Err("is not three points of the board, such as [djddgd]"),
        }
    }

    /// A point is a letter for the column and one for the row, from the top left.
    fn cell(&self, point: &[u8]) -> Option<usize> {
        let [column, row] = <[u8; 2]>::try_from(point).ok()?.map(|letter| usize::from(letter.wrapping_sub(b'a')));
        (column < self.size.columns && row < self.size.rows).then_some(row * self.size.columns + column)
    }

    /// Who is to move after so many moves.
    pub fn turn(&self, played: usize) -> Player {
        self.moves.get(played).map_or(self.last_turn, |&(player, _)| player)
    }

    /// The position before the first move.
    pub fn game(&self) -> sumsolve::Result<Game> {
        Game::from_cells(self.kind.ruleset(), self.size.rows, self.size.columns, &self.start, &[])
    }

    /// A move in `game` as SGF writes it, and as players do.
    pub fn move_texts(&self, game: &Game, mv: Move) -> sumsolve::Result<[String; 2]> {
        let (CellMove { from, to, extra }, Size { columns, rows }) = (game.move_cells(mv)?, self.size);
        let letter = |index: usize| char::from(b'a' + index as u8);
        let point = |cell: usize| String::from_iter([cell % columns, cell / columns].map(letter));
        let square = |cell: usize| format!("{}{}", letter(cell % columns), rows - cell / columns);
        let (points, spoken) = match self.kind {
            Kind::NoGo => (point(to), self.size.vertex(to)),
            Kind::Amazons => {
                ([from, to, extra].map(point).concat(), format!("{}-{}/{}", square(from), square(to), square(extra)))
            }
        };
        Ok([format!("{}[{points}]", if mv.player() == Player::Left { 'B' } else { 'W' }), spoken])
    }
}

fn has_setup(node: &Node) -> bool {
    SETUP.iter().any(|(name, _)| node.values(name).next().is_some())
}

fn size(root: &Node, kind: Kind) -> Result<Size, Failure> {
    match (root.values("SZ").next(), kind) {
        (None, Kind::Amazons) => Ok(Size { columns: AMAZONS_SIDE, rows: AMAZONS_SIDE }),
        // The format would take it for 19x19, on which nobody plays NoGo.
        (None, Kind::NoGo) => Err(refusal("the record does not give the board's size; add one such as SZ[9]")),
        (Some(text), _) => {
            let (columns, rows) = text.split_once(':').unwrap_or((text, text));
            let size = columns.trim().parse().ok().zip(rows.trim().parse().ok());
            size.and_then(|(columns, rows)| Size::new(columns, rows))
                .ok_or_else(|| refusal(format!("SZ[{text}] is not a size with sides from 1 to {MAX_SIDE}")))
        }
    }
}
