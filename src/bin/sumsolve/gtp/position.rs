//! The game that a session follows.

use sumsolve::cell::{BLOCKED, EMPTY, LEFT, RIGHT};
use sumsolve::{Board, CellMove, Game, Move, Player};

use crate::common::vertex::Size;
use crate::sgf::record::Record;

/// Who placed a stone, and on which cell.
pub type Stone = (Player, usize);

pub struct Position {
    size: Size,
    game: Game,
    /// The cells that are no part of the board, as in Hollow NoGo.
    holes: Vec<usize>,
    /// In the order in which they were placed. Every part of a legal position is legal, so those of a setup are moves too.
    stones: Vec<Stone>,
    /// Who is to move, and who was before each stone that can be taken back.
    to_move: Player,
    turns: Vec<Player>,
}

fn blank(size: Size, holes: &[usize]) -> Vec<i8> {
    let mut cells = vec![EMPTY; size.cells()];
    holes.iter().for_each(|&hole| cells[hole] = BLOCKED);
    cells
}

impl Position {
    pub fn empty(size: Size, holes: Vec<usize>) -> sumsolve::Result<Self> {
        let game = Game::from_cells("nogo", size.rows, size.columns, &blank(size, &holes), &[])?;
        Ok(Position { size, game, holes, stones: Vec::new(), to_move: Player::Left, turns: Vec::new() })
    }

    /// The position after at most so many moves of a record of NoGo.
    pub fn of(record: &Record, moves: usize) -> sumsolve::Result<Self> {
        let owner = |piece| if piece == LEFT { Player::Left } else { Player::Right };
        let set_up = record.start.iter().zip(0..).filter(|&(&piece, _)| piece == LEFT || piece == RIGHT);
        let holes = Vec::from_iter((0..record.start.len()).filter(|&cell| record.start[cell] == BLOCKED));
        let stones = Vec::from_iter(set_up.map(|(&piece, cell)| (owner(piece), cell)));
        let mut position = Position {
            size: record.size,
            game: record.game()?,
            holes,
            stones,
            to_move: record.turn(0),
            turns: Vec::new(),
        };
        for (&(player, cells), played) in record.moves.iter().take(moves).zip(1..) {
            position.play((player, cells.to))?;
            position.to_move = record.turn(played);
        }
        Ok(position)
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn holes(&self) -> &[usize] {
        &self.holes
    }

    pub fn stones(&self) -> &[Stone] {
        &self.stones
    }

    pub fn to_move(&self) -> Player {
        self.to_move
    }

    /// `None` for a size that a `Board` cannot have.
    pub fn board(&self) -> Option<Board> {
        let mut board = Board::new("nogo", self.size.rows, self.size.columns).ok()?;
        board.set_cells(&self.cells()).ok().map(|()| board)
    }

    pub fn cell_of(&self, mv: Move) -> sumsolve::Result<usize> {
        Ok(self.game.move_cells(mv)?.to)
    }

    /// The cells on which `player` may play.
    pub fn legal(&self, player: Player) -> sumsolve::Result<Vec<usize>> {
        self.game.moves(player)?.into_iter().map(|mv| self.cell_of(mv)).collect()
    }

    /// Who has won, if the player to move is stuck.
    pub fn winner(&self) -> sumsolve::Result<Option<Player>> {
        Ok(self.game.moves(self.to_move())?.is_empty().then_some(self.to_move().opponent()))
    }

    pub fn play(&mut self, stone @ (player, cell): Stone) -> sumsolve::Result<()> {
        self.game.play(self.game.cell_move(player, CellMove { from: cell, to: cell, extra: 0 })?)?;
        self.stones.push(stone);
        self.turns.push(std::mem::replace(&mut self.to_move, player.opponent()));
        Ok(())
    }

    pub fn undo(&mut self) -> sumsolve::Result<()> {
        self.game.undo()?;
        self.stones.pop();
        self.to_move = self.turns.pop().unwrap_or(self.to_move);
        Ok(())
    }

    fn cells(&self) -> Vec<i8> {
        let mut cells = blank(self.size, &self.holes);
        for &(player, cell) in &self.stones {
            cells[cell] = if player == Player::Left { LEFT } else { RIGHT };
        }
        cells
    }

    /// The rows from the top, in `X`, `O`, `#` and `.`.
    pub fn rows(&self) -> Vec<String> {
        let mark = |&cell: &i8| match cell {
            LEFT => 'X',
            RIGHT => 'O',
            BLOCKED => '#',
            _ => '.',
        };
        self.cells().chunks(self.size.columns).map(|row| row.iter().map(mark).collect()).collect()
    }

    /// The rows with their numbers, under the letters of the columns.
    pub fn diagram(&self) -> String {
        let line = |title: &str, marks: &mut dyn Iterator<Item = char>| {
            format!("\n{title:>2}{}", String::from_iter(marks.flat_map(|mark| [' ', mark])))
        };
        let rows = self.rows().into_iter().zip((1..=self.size.rows).rev());
        let rows = String::from_iter(rows.map(|(row, number)| line(&number.to_string(), &mut row.chars())));
        line("", &mut self.size.letters()) + &rows
    }
}
