//! What makes a [`Position`] of a board.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use once_cell::sync::OnceCell;

use super::{Board, Cell, Layout, Rows, build, check_size, mark_of, piece_of};
use crate::error::Result;
use crate::rules::grid::Symmetry;
use crate::rules::parts::{Candidate, Parts};
use crate::rules::ply::Ply;
use crate::rules::position::{MoveCode, MoveCodes, Position, SharedPosition, Syntax};
use crate::rules::scanner::Scanner;
use crate::rules::scoring::Territory;
use crate::value::Player;

/// The rules of a game on [`Board`]s. Each method has the meaning that it has in [`Position`].
pub(crate) trait BoardGame: 'static {
    const NAME: &str;
    const LAYOUT: Layout;
    /// The marks of the cells that may be written.
    const ALPHABET: &str;
    /// What each mark of the alphabet stands for, if they are not the usual ones.
    const CELLS: &[Cell] = &[];
    /// The images of a board that MCGS takes for repeats of it. `Crosswise` also sets the negative.
    const REPEATS: Option<Symmetry> = None;
    /// How many numbers stand before a colon.
    const PARAMETERS: usize = 0;
    /// Whether [`BoardGame::read`] refuses some boards of the alphabet, or some parameters.
    const HAS_ILLEGAL_BOARDS: bool = Self::PARAMETERS > 0;

    fn read(scanner: &mut Scanner) -> Result<Board> {
        Rows::read_marks(scanner, Self::LAYOUT, Self::ALPHABET, Self::CELLS).map(Rows::into_board)
    }

    /// The text without the parameters.
    fn cells_text(board: &Board) -> String {
        let own_mark = |cell| Self::ALPHABET.chars().zip(Self::CELLS).find(|(_, own)| **own == cell);
        let mark = |&cell: &Cell| own_mark(cell).map_or(mark_of(cell), |(mark, _)| mark);
        board.rows_text("|", |row| row.iter().map(mark).collect())
    }

    fn mcgs_cells_text(board: &Board) -> String {
        Self::cells_text(board)
    }

    fn moves(board: &Board, player: Player, out: &mut Vec<Candidate>) -> Result<()>;

    fn play(board: &mut Board, player: Player, step: Ply);

    /// By default `from-to`, or `cell_colour` for a placement.
    fn move_text(board: &Board, player: Player, step: Ply) -> String {
        let [from, to] = [step.from, step.to].map(|cell| board.cell_name(Self::LAYOUT, cell));
        if step.from == step.to { format!("{to}_{}", mark_of(piece_of(player))) } else { format!("{from}-{to}") }
    }

    fn negate(board: &mut Board) {
        if Self::REPEATS == Some(Symmetry::Crosswise) { board.transpose() } else { board.swap_colours() }
    }

    /// Independent boards that make up this one. Those without moves may be among them.
    fn split(board: &Board) -> Option<Vec<Board>>;

    fn territory(_board: &Board) -> Option<Result<Box<dyn Territory>>> {
        None
    }

    fn parts(board: &Board, out: &mut Parts) -> Result<()>;
}

/// Reads a position of `G`, for the registry.
pub(crate) fn parse<G: BoardGame>(text: &str, syntax: Syntax) -> Result<SharedPosition> {
    G::read(&mut Scanner::new(text, syntax)).map(BoardPosition::<G>::shared)
}

pub(super) struct BoardPosition<G> {
    board: Board,
    /// Each player's moves, sorted, so that checking a whole list of them is not quadratic.
    legal: [OnceCell<Vec<MoveCode>>; 2],
    game: PhantomData<fn() -> G>,
}

impl<G: BoardGame> BoardPosition<G> {
    pub(super) fn shared(board: Board) -> SharedPosition {
        Arc::new(Self { board, legal: Default::default(), game: PhantomData })
    }

    fn changed(&self, change: impl FnOnce(&mut Board)) -> Result<SharedPosition> {
        let mut board = self.board.clone();
        change(&mut board);
        Ok(Self::shared(board))
    }

    fn parameters(&self, between: &str) -> Option<String> {
        let numbers: Vec<_> = self.board.parameters.iter().map(u32::to_string).collect();
        (!numbers.is_empty()).then(|| numbers.join(between))
    }
}

impl<G: BoardGame> fmt::Debug for BoardPosition<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.mcgs_text())
    }
}

impl<G: BoardGame> Position for BoardPosition<G> {
    fn ruleset(&self) -> &str {
        G::NAME
    }

    fn text(&self) -> String {
        self.parameters(",").map(|numbers| numbers + ":").unwrap_or_default() + &G::cells_text(&self.board)
    }

    fn mcgs_text(&self) -> String {
        let parameters = self.parameters(", ").map(|numbers| format!("<{numbers}>")).unwrap_or_default();
        format!("{}{parameters}:{}", G::NAME, G::mcgs_cells_text(&self.board))
    }

    fn repeat_key(&self) -> String {
        let Some(symmetry) = G::REPEATS else { return self.text() };
        let (mut image, mut least) = (self.board.clone(), self.board.clone());
        for turn in 1..if symmetry == Symmetry::Square { 8 } else { 4 } {
            match turn {
                4 => image.transpose(),
                2 | 6 => image.cells.reverse(),
                _ => image.mirror(),
            }
            least = least.min(image.clone());
        }
        Self::shared(least).text()
    }

    fn moves(&self, player: Player) -> Result<MoveCodes<'_>> {
        let mut moves = Vec::new();
        G::moves(&self.board, player, &mut moves)?;
        Ok(Box::new(moves.into_iter().map(|candidate| candidate.code)))
    }

    fn is_legal(&self, player: Player, code: MoveCode) -> Result<bool> {
        let legal = self.legal[player.index()].get_or_try_init(|| {
            self.moves(player).map(|codes| {
                let mut codes: Vec<_> = codes.collect();
                codes.sort_unstable();
                codes
            })
        })?;
        Ok(legal.binary_search(&code).is_ok())
    }

    fn play(&self, player: Player, code: MoveCode) -> Result<SharedPosition> {
        self.changed(|board| G::play(board, player, code.into()))
    }

    fn move_text(&self, player: Player, code: MoveCode) -> String {
        G::move_text(&self.board, player, code.into())
    }

    fn negative(&self) -> Result<SharedPosition> {
        self.changed(G::negate)
    }

    fn split(&self) -> Result<Option<Vec<SharedPosition>>> {
        let Some(boards) = G::split(&self.board) else { return Ok(None) };
        let mut alive = Vec::new();
        for part in boards.into_iter().map(Self::shared) {
            if part.moves(Player::Left)?.chain(part.moves(Player::Right)?).next().is_some() {
                alive.push(part);
            }
        }
        Ok(Some(alive))
    }

    fn board(&self) -> Option<(usize, usize, &[i8])> {
        Some((self.board.rows, self.board.columns, &self.board.cells))
    }

    fn with_cells(&self, rows: usize, columns: usize, cells: &[Cell]) -> Result<SharedPosition> {
        check_size(rows, columns, cells)?;
        build::<G>(Board { rows, columns, cells: cells.to_vec(), parameters: self.board.parameters.clone() })
    }

    fn territory(&self) -> Option<Result<Box<dyn Territory>>> {
        G::territory(&self.board)
    }

    fn has_trees(&self) -> bool {
        true
    }

    fn parts(&self, out: &mut Parts) -> Result<()> {
        // A huge board takes time even if no part comes of it.
        out.work += self.board.cells.len() / 256;
        G::parts(&self.board, out)
    }
}
