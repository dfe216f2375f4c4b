//! A playing engine's board, which is changed in place.

use std::fmt;

use super::cell::{BLOCKED, EMPTY};
use super::cells::{CellMove, no_board};
use super::game::{Game, nothing_to_undo};
use super::game_board::GameBoard;
use crate::engine::Kernels;
use crate::error::{Error, ErrorKind, Result};
use crate::limits::MAX_ENGINE_CELLS;
use crate::rules::kernel::whole::Pieces;
use crate::rules::{Bitboards, Build, Ply, Rater, Tuned, board, builder};
use crate::value::Player;

/// A move, and a guess at how good it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RatedMove {
    /// The move.
    pub mv: CellMove,
    /// Only differences within one position have a meaning: 64 more is about e times as likely to be the best move.
    pub rating: i32,
}

/// A board of any game on a grid or a strip, for a host's own search.
///
/// Amazons, Clobber, Domineering and NoGo have a *tuned* one if it has at least 2 rows, 2 to 63 columns and at most 128
/// cells. Setting that, playing on it and [probing](crate::Solver::probe_board) it allocate nothing.
///
/// ```
/// use sumsolve::{Board, CellMove, Player, Solver};
///
/// let mut board = Board::new("domineering", 2, 3)?;
/// board.play(Player::Left, CellMove { from: 1, to: 4, extra: 0 })?;
/// assert_eq!(Solver::new().probe_board(&board, Player::Right), Some(false));
/// board.undo()?;
/// assert_eq!(board.game().text(), "...|...");
/// # Ok::<(), sumsolve::Error>(())
/// ```
pub struct Board {
    pub(crate) form: Form,
    pub(crate) kernels: &'static Kernels,
    rater: Rater,
    rated: Vec<RatedMove>,
}

pub(crate) enum Form {
    /// With the positions before the moves to undo.
    Tuned(Bitboards, Vec<Pieces>),
    Plain(GameBoard),
}

impl Form {
    /// No such game lasts for more moves than it has cells.
    fn tuned(bits: Bitboards, earlier: &[Pieces]) -> Self {
        let mut room = Vec::with_capacity(bits.cell_count());
        room.extend(earlier);
        Self::Tuned(bits, room)
    }
}

fn check_cells(rows: usize, columns: usize) -> Result<usize> {
    match rows.saturating_mul(columns) {
        0 => Err(Error::new(ErrorKind::InvalidArgument, "a board has at least one cell")),
        count @ ..=MAX_ENGINE_CELLS => Ok(count),
        _ => Err(Error::new(ErrorKind::TooLarge, format!("a board has at most {MAX_ENGINE_CELLS} cells"))),
    }
}

/// Declares a constructor for each of these games.
macro_rules! constructors {
    ($($game:ident)*) => {$(
        #[doc = concat!("[`Board::new`] for `", stringify!($game), "`. A program that has no other boards, and asks only about boards, links no other game.")]
        ///
        /// # Errors
        /// The size is past the [limits](crate::limits), or a strip has several rows.
        pub fn $game(rows: usize, columns: usize) -> Result<Self> {
            const NAME: &str = stringify!($game);
            Self::built(const { builder(NAME) }, &const { Kernels::only::<{ Tuned::only(NAME) }>() }, rows, columns)
        }
    )*};
}

impl Board {
    constructors!(amazons cannibal_clobber clobber clobber_1xn domineering elephants fission konane nogo nogo_1xn sheep ski_jumps toads_and_frogs toppling_dominoes);

    fn built(build: Build, kernels: &'static Kernels, rows: usize, columns: usize) -> Result<Self> {
        Self::blank(rows, columns, kernels, |cells| {
            build(board::Board { rows, columns, cells, parameters: Vec::new() }).map(Game::new)
        })
    }

    fn blank(
        rows: usize,
        columns: usize,
        kernels: &'static Kernels,
        game: impl Fn(Vec<i8>) -> Result<Game>,
    ) -> Result<Self> {
        let count = check_cells(rows, columns)?;
        let full_of = |cell| game(vec![cell; count]);
        Self::with(&full_of(EMPTY).or_else(|error| full_of(BLOCKED).or(Err(error)))?, kernels)
    }

    /// A board of empty cells, or of grey dominoes in Toppling Dominoes.
    ///
    /// # Errors
    /// The ruleset has no such board, or the size is past the [limits](crate::limits). One that has parameters needs
    /// [`Board::from_game`].
    pub fn new(ruleset: &str, rows: usize, columns: usize) -> Result<Self> {
        Self::blank(rows, columns, &Kernels::EVERY, |cells| Game::from_cells(ruleset, rows, columns, &cells, &[]))
    }

    /// A board with the rules, the size and the position of a game.
    ///
    /// ```
    /// use sumsolve::{Board, Game, Player};
    ///
    /// let mut board = Board::from_game(&Game::parse("gen_toads", "1,2,1,0:X..O")?)?;
    /// assert_eq!(board.rated_moves(Player::Left, 10).len(), 2);
    /// # Ok::<(), sumsolve::Error>(())
    /// ```
    ///
    /// # Errors
    /// The game has no cells or too many, or it is the impartial version of another: cells would not say whose move of
    /// that is meant.
    pub fn from_game(game: &Game) -> Result<Self> {
        Self::with(game, &Kernels::EVERY)
    }

    fn with(game: &Game, kernels: &'static Kernels) -> Result<Self> {
        let (rows, columns, _) = game.position().board().ok_or_else(|| no_board(game.ruleset_name()))?;
        check_cells(rows, columns)?;
        let plain = || Form::Plain(GameBoard { game: Game::new(game.shared_position()), size: (rows, columns) });
        Ok(Self::of((kernels.bitboards)(game.position()).map_or_else(plain, |bits| Form::tuned(bits, &[])), kernels))
    }

    fn of(form: Form, kernels: &'static Kernels) -> Self {
        Self { form, kernels, rater: Rater::default(), rated: Vec::new() }
    }

    /// The rows and the columns that it was made with.
    pub fn size(&self) -> (usize, usize) {
        match &self.form {
            Form::Tuned(bits, _) => (bits.grid.shape.rows, bits.grid.shape.columns),
            Form::Plain(board) => board.size,
        }
    }

    /// The [cells](crate::cell), row by row. In Toppling Dominoes they are those that still stand.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = i8> {
        let (pieces, cells, count) = match &self.form {
            Form::Tuned(bits, _) => (Some(&bits.pieces), &[][..], bits.cell_count()),
            Form::Plain(board) => (None, board.cells(), board.cells().len()),
        };
        (0..count).map(move |at| pieces.map_or_else(|| cells[at], |pieces| pieces.cell(at)))
    }

    /// Sets all the [cells](crate::cell), row by row, and forgets the moves that were played. Parameters stay as they are.
    ///
    /// # Errors
    /// They are not as many as the board's, or the position is illegal; the board is then unchanged.
    pub fn set_cells(&mut self, cells: &[i8]) -> Result<()> {
        match &mut self.form {
            Form::Tuned(bits, earlier) => bits.set_cells(cells).map(|()| earlier.clear()),
            Form::Plain(board) => board.set_cells(cells),
        }
    }

    /// The same from bitboards, in which row r and column c have bit r·`stride` + c. Other bits are ignored.
    ///
    /// # Errors
    /// The rows do not fit 128 bits with that stride, a cell is in two sets, or the position is illegal.
    pub fn set_bits(&mut self, left: u128, right: u128, blocked: u128, stride: usize) -> Result<()> {
        let (rows, columns) = self.size();
        let pieces = Pieces::from_bits(rows, columns, [left, right, blocked], stride)?;
        match &mut self.form {
            Form::Tuned(bits, earlier) => bits.set(pieces).map(|()| earlier.clear()),
            Form::Plain(board) => board.set_cells(&Vec::from_iter((0..rows * columns).map(|at| pieces.cell(at)))),
        }
    }

    /// Makes a move.
    ///
    /// # Errors
    /// The move is not legal; the board is then unchanged.
    pub fn play(&mut self, player: Player, mv @ CellMove { from, to, extra }: CellMove) -> Result<()> {
        let illegal = || {
            Error::new(ErrorKind::IllegalMove, format!("{player} has no move with the cells {from}, {to} and {extra}"))
        };
        match &mut self.form {
            Form::Tuned(bits, earlier) => {
                let after = bits.after(player, Ply { from, to, extra }).ok_or_else(illegal)?;
                earlier.push(std::mem::replace(&mut bits.pieces, after));
                Ok(())
            }
            Form::Plain(GameBoard { game, .. }) => game.play(game.cell_move(player, mv).map_err(|_| illegal())?),
        }
    }

    /// Takes back the last move.
    ///
    /// # Errors
    /// None was made since the board was set.
    pub fn undo(&mut self) -> Result<()> {
        match &mut self.form {
            Form::Tuned(bits, earlier) => earlier.pop().map(|pieces| bits.pieces = pieces).ok_or_else(nothing_to_undo),
            Form::Plain(board) => board.game.undo(),
        }
    }

    /// The `most` best of `player`'s legal moves, the best first. A tuned board has fitted ratings, and another goes
    /// by the moves that are left. They prove nothing. None is listed if they are more
    /// than [`MAX_LISTED_MOVES`](crate::limits::MAX_LISTED_MOVES), for which [`Game::moves`] has an error.
    pub fn rated_moves(&mut self, player: Player, most: usize) -> impl ExactSizeIterator<Item = RatedMove> + use<'_> {
        self.rated.clear();
        match &self.form {
            Form::Tuned(bits, _) => {
                let rated = self.rater.rate(bits, player, bits.looks().playing, most);
                self.rated.extend(rated.map(|(step, rating)| RatedMove { mv: CellMove::of(step), rating }));
            }
            Form::Plain(board) => {
                board.rate(player, &mut self.rated);
                tiny_sort::stable::sort_by_key(&mut self.rated, |it| -it.rating);
            }
        }
        self.rated.iter().copied().take(most)
    }

    /// The position as a game, for any other question.
    pub fn game(&self) -> Game {
        Game::new(match &self.form {
            Form::Tuned(bits, _) => bits.position(),
            Form::Plain(board) => board.game.shared_position(),
        })
    }
}

impl Clone for Board {
    fn clone(&self) -> Self {
        let form = match &self.form {
            Form::Tuned(bits, earlier) => Form::tuned(*bits, earlier),
            Form::Plain(board) => Form::Plain(board.clone()),
        };
        Self::of(form, self.kernels)
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Board").field(&self.game()).finish()
    }
}
