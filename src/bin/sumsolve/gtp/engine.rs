//! The engine that moves until there is a proof. It needs only `boardsize`, `clear_board`, `play` and `genmove`, and gets
//! another command only if it lists it: some engines answer an unknown one once for each word.

use std::time::Duration;

use sumsolve::Player;

use super::clock::{Clock, Settings, whole_seconds};
use super::position::{Position, Stone};
use super::process::{Process, bad_reply};
use super::protocol::letter;
use crate::common::failure::Failure;
use crate::common::signals::Signals;
use crate::common::vertex::Size;

pub struct Engine {
    process: Process,
    /// How long a reply may take, beyond any time to think.
    patience: Option<Duration>,
    commands: Vec<String>,
    size: Option<Size>,
    /// The stones on its board, if they are known.
    stones: Option<Vec<Stone>>,
}

impl Engine {
    pub fn start(command: &str, patience: Option<Duration>, signals: Signals) -> Result<Self, Failure> {
        let mut process = Process::start(command, signals)?;
        let listed = process.ask("list_commands", patience)?.unwrap_or_default();
        let commands = listed.split_whitespace().map(str::to_owned).collect();
        Ok(Engine { process, patience, commands, size: None, stones: None })
    }

    /// Whether it accepts the size.
    pub fn set_size(&mut self, size @ Size { columns, rows }: Size) -> Result<bool, Failure> {
        let is_accepted = match columns == rows {
            true => self.process.ask(&format!("boardsize {columns}"), self.patience)?.is_ok(),
            // GoGui's form, which an engine without its rules would misread.
            false if self.lists("gogui-rules_board_size") => {
                self.process.ask(&format!("boardsize {columns} {rows}"), self.patience)?.is_ok()
            }
            false => false,
        };
        (self.size, self.stones) = (is_accepted.then_some(size), None);
        Ok(is_accepted)
    }

    /// Makes it clear its board before its next move.
    pub fn start_game(&mut self) {
        self.stones = None;
    }

    pub fn set_time(&mut self, Settings { main, period, stones }: Settings) -> Result<(), Failure> {
        let [main, period] = [main, period].map(|time| if time.is_zero() { 0 } else { whole_seconds(time) });
        self.offer("time_settings", &format!("{main} {period} {stones}"))
    }

    /// Its move, which is legal, or `None` if it resigns. `limit` is what is left of a `timelimit`.
    pub fn choose(
        &mut self,
        position: &Position,
        player: Player,
        clock: Option<Clock>,
        limit: Option<Duration>,
    ) -> Result<Option<usize>, Failure> {
        let mut stones = self.catch_up(position)?;
        if let Some(Clock { left, stones, .. }) = clock {
            self.offer("time_left", &format!("{} {} {stones}", letter(player), whole_seconds(left)))?;
        }
        if let Some(limit) = limit {
            self.offer("timelimit", &whole_seconds(limit).to_string())?;
        }
        let thinking = clock.map(Clock::most).into_iter().chain(limit).min().unwrap_or_default();
        let command = format!("genmove {}", letter(player));
        let reply = self.demand(&command, thinking)?;
        if reply.eq_ignore_ascii_case("resign") {
            // Some engines make a move all the same, so its board is no longer known.
            return Ok(None);
        }
        let legal = position.legal(player)?;
        let cell = position.size().cell(&reply).filter(|cell| legal.contains(cell));
        let cell = cell.ok_or_else(|| bad_reply(&command, &reply, "which is not a legal move of NoGo here"))?;
        stones.push((player, cell));
        self.stones = Some(stones);
        Ok(Some(cell))
    }

    /// Brings its board to `position`, and returns the stones. After an undo it gets the whole game again.
    fn catch_up(&mut self, position: &Position) -> Result<Vec<Stone>, Failure> {
        let size = position.size();
        if self.size != Some(size) && !self.set_size(size)? {
            let Size { columns, rows } = size;
            return Err(super::process::failure(&format!("does not play on {columns}x{rows}; send boardsize first")));
        }
        let known = match self.stones.take().filter(|stones| position.stones().starts_with(stones)) {
            Some(stones) => stones.len(),
            None => {
                self.demand("clear_board", Duration::ZERO)?;
                // An engine that lacks the command may have its holes built in.
                self.offer("holes", &Vec::from_iter(position.holes().iter().map(|&hole| size.vertex(hole))).join(" "))
                    .map(|()| 0)?
            }
        };
        for &(player, cell) in &position.stones()[known..] {
            let command = format!("play {} {}", letter(player), size.vertex(cell));
            // Some engines refuse a move in a reply that succeeds.
            let reply = self.demand(&command, Duration::ZERO)?;
            if reply.to_ascii_lowercase().starts_with("illegal") {
                return Err(bad_reply(&command, &reply, "though the move is legal in NoGo"));
            }
        }
        Ok(position.stones().to_vec())
    }

    fn lists(&self, name: &str) -> bool {
        self.commands.iter().any(|listed| listed == name)
    }

    /// Sends a command that it may lack, or refuse.
    fn offer(&mut self, name: &str, arguments: &str) -> Result<(), Failure> {
        if self.lists(name) {
            _ = self.process.ask(&format!("{name} {arguments}"), self.patience)?;
        }
        Ok(())
    }

    /// Sends a command that must succeed.
    fn demand(&mut self, command: &str, thinking: Duration) -> Result<String, Failure> {
        let reply = self.process.ask(command, self.patience.map(|patience| patience.saturating_add(thinking)))?;
        reply.map_err(|text| bad_reply(command, &format!("? {text}"), "a refusal"))
    }
}
