//! What each command does.

use std::path::Path;
use std::str::FromStr;
use std::time::{Duration, Instant};

use sumsolve::{Answer, Player};

use super::clock::Settings;
use super::position::Position;
use super::protocol::{Fault, colour, letter, player};
use super::thinker::Thinker;
use crate::common::text::complain;
use crate::common::vertex::Size;
use crate::sgf::record::{self, Kind};

type Reply = Result<String, Fault>;
type Handler = fn(&mut Session, &[&str]) -> Reply;

const DONE: Reply = Ok(String::new());

const COMMANDS: [(&str, Handler); 28] = [
    ("protocol_version", |_, _| Ok("2".into())),
    ("name", |_, _| Ok("sumsolve".into())),
    ("version", |_, _| Ok(sumsolve::VERSION.into())),
    ("known_command", |_, words| exactly(words).map(|[name]| handler(name).is_some().to_string())),
    ("list_commands", |_, _| Ok(COMMANDS.map(|(name, _)| name).join("\n"))),
    ("quit", |_, _| DONE),
    ("boardsize", |session, words| session.set_size(words)),
    ("clear_board", |session, _| {
        session.start_game(Position::empty(session.position.size(), session.position.holes().to_vec())?)
    }),
    ("holes", |session, words| {
        let size = session.position.size();
        let holes = words.iter().map(|vertex| size.cell(vertex).ok_or_else(Fault::syntax));
        session.start_game(Position::empty(size, holes.collect::<Result<_, _>>()?)?)
    }),
    ("komi", |_, words| exactly(words).and_then(|[komi]| number::<f64>(komi)).and(DONE)),
    ("play", |session, words| session.play(words)),
    ("genmove", |session, words| session.generate(words, true)),
    ("reg_genmove", |session, words| session.generate(words, false)),
    ("undo", |session, _| session.position.undo().map_err(|_| Fault::refused("cannot undo")).and(DONE)),
    ("showboard", |session, _| Ok(session.position.diagram())),
    ("loadsgf", |session, words| session.load(words)),
    ("final_score", |session, _| match session.position.winner()? {
        Some(winner) => Ok(format!("{}+1", letter(winner).to_uppercase())),
        None => Err(Fault::refused("cannot score")),
    }),
    ("time_settings", |session, words| {
        let [main, period, stones] = exactly(words)?;
        let settings = Settings { main: seconds(main)?, period: seconds(period)?, stones: number(stones)? };
        session.thinker.set_time(settings).and(DONE)
    }),
    ("time_left", |session, words| {
        let [colour, left, stones] = exactly(words)?;
        // A controller that lets a late player go on reports a negative time.
        let left = seconds(&number::<f64>(left)?.max(0.0).to_string())?;
        session.thinker.set_time_left(player(colour)?, left, number(stones)?);
        DONE
    }),
    ("timelimit", |session, words| {
        let limit = seconds(exactly::<1>(words)?[0])?;
        session.thinker.limit = Some(Some(limit).filter(|limit| !limit.is_zero()).ok_or_else(Fault::syntax)?);
        DONE
    }),
    ("solve", |session, words| session.solve(words)),
    ("gogui-rules_game_id", |_, _| Ok("NoGo".into())),
    ("gogui-rules_board_size", |session, _| Ok(session.position.size().columns.to_string())),
    ("gogui-rules_board", |session, _| Ok(session.position.rows().join("\n"))),
    ("gogui-rules_side_to_move", |session, _| Ok(colour(session.position.to_move()).into())),
    ("gogui-rules_legal_moves", |Session { position, .. }, _| {
        let cells = position.legal(position.to_move())?;
        let mut vertices = Vec::from_iter(cells.into_iter().map(|cell| position.size().vertex(cell)));
        vertices.sort();
        Ok(vertices.join(" "))
    }),
    ("gogui-rules_final_result", |session, _| Ok(session.position.winner()?.map_or("unknown", colour).into())),
    ("gogui-analyze_commands", |_, _| {
        Ok("string/Solve/solve\nplist/Legal Moves/gogui-rules_legal_moves\nstring/Result/gogui-rules_final_result"
            .into())
    }),
];

fn handler(name: &str) -> Option<Handler> {
    COMMANDS.into_iter().find(|&(known, _)| known == name).map(|(_, handler)| handler)
}

fn exactly<'a, const N: usize>(words: &[&'a str]) -> Result<[&'a str; N], Fault> {
    words.try_into().map_err(|_| Fault::syntax())
}

fn number<T: FromStr>(word: &str) -> Result<T, Fault> {
    word.parse().map_err(|_| Fault::syntax())
}

fn seconds(word: &str) -> Result<Duration, Fault> {
    Duration::try_from_secs_f64(number(word)?).map_err(|_| Fault::syntax())
}

pub struct Session<'a> {
    pub position: Position,
    pub thinker: Thinker<'a>,
}

impl Session<'_> {
    pub fn run(&mut self, name: &str, arguments: &[&str]) -> Reply {
        handler(name).ok_or_else(|| Fault::refused("unknown command"))?(self, arguments)
    }

    fn set_size(&mut self, words: &[&str]) -> Reply {
        let [columns, rows] = exactly(words).or_else(|_| exactly(words).map(|[side]| [side, side]))?;
        let size = Size::new(number(columns)?, number(rows)?).ok_or_else(|| Fault::refused("unacceptable size"))?;
        self.start_game(Position::empty(size, Vec::new())?)
    }

    fn start_game(&mut self, position: Position) -> Reply {
        if let Some(engine) = &mut self.thinker.engine
            && !engine.set_size(position.size()).map_err(Fault::Fatal)?
        {
            return Err(Fault::refused("unacceptable size"));
        }
        self.position = position;
        self.thinker.start_game();
        DONE
    }

    fn load(&mut self, words: &[&str]) -> Reply {
        let (path, moves) = match *words {
            [path] => (path, usize::MAX),
            [path, before] => (path, number::<usize>(before)?.saturating_sub(1)),
            _ => return Err(Fault::syntax()),
        };
        match record::read(Path::new(path)).and_then(|mut records| records.next().transpose()) {
            Ok(Some(first)) if first.kind == Kind::NoGo => return self.start_game(Position::of(&first, moves)?),
            Ok(_) => complain("error: the record is not of NoGo"),
            Err(failure) => complain(&failure.to_string()),
        }
        Err(Fault::refused("cannot load file"))
    }

    fn play(&mut self, words: &[&str]) -> Reply {
        let [colour, vertex] = exactly(words)?;
        let (player, cell) = (player(colour)?, self.position.size().cell(vertex));
        cell.and_then(|cell| self.position.play((player, cell)).ok())
            .map_or(Err(Fault::refused("illegal move")), |()| DONE)
    }

    fn generate(&mut self, words: &[&str], plays: bool) -> Reply {
        let (start, player) = (Instant::now(), player(exactly::<1>(words)?[0])?);
        let Some(cell) = self.thinker.choose(&self.position, player)? else { return Ok("resign".into()) };
        if plays {
            self.position.play((player, cell))?;
            self.thinker.note_move(player, start.elapsed());
        }
        Ok(self.position.size().vertex(cell))
    }

    fn solve(&mut self, words: &[&str]) -> Reply {
        let mover: Player = if words.is_empty() { self.position.to_move() } else { player(exactly::<1>(words)?[0])? };
        Ok(match self.thinker.solve(&self.position, mover)? {
            Answer::Solved(Some(cell)) => format!("{} {}", letter(mover), self.position.size().vertex(cell)),
            Answer::Solved(None) => letter(mover.opponent()).into(),
            Answer::Stopped(_) => "unknown".into(),
        })
    }
}
