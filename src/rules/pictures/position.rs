//! A position of a game of pictures, as written.

use std::fmt;
use std::sync::Arc;

use once_cell::sync::OnceCell;

use super::PictureRules;
use super::future::Future;
use super::parts::Searched;
use super::pattern::{DOT, Kind, WALL};
use super::program::{Program, Sets};
use super::symmetry::Symmetry;
use crate::error::{Error, ErrorKind, Result};
use crate::limits::MAX_RULES_BOARD_CELLS;
use crate::rules::board::{BLOCKED, Board, Cell, EMPTY, LEFT, Layout, RIGHT, Rows, check_size, mark_of, meaningless};
use crate::rules::grid::{Bits, Bitset, Shape, Wide, by_width};
use crate::rules::parts::{Parts, RulesRef};
use crate::rules::ply::{Ply, check_count};
use crate::rules::position::{MoveCode, MoveCodes, Position, SharedPosition, Syntax};
use crate::rules::scanner::Scanner;
use crate::value::Player;

/// What a board holds for a mark: the usual cell if there is one, and else the mark's code.
pub(super) fn cell_of(mark: u8) -> Cell {
    [EMPTY, LEFT, RIGHT, BLOCKED].into_iter().find(|&cell| mark_of(cell) == char::from(mark)).unwrap_or(mark as Cell)
}

/// A player's moves in the order of their cells, each with its code in the program.
type Listing = Vec<(MoveCode, u32)>;

type Changes = Vec<(usize, Kind)>;

struct Written {
    rules: Arc<PictureRules>,
    board: Board,
    /// Whether each player has the other's rules, as in a negative that no symmetry gives.
    is_negated: bool,
    title: String,
    listings: [OnceCell<Listing>; 2],
}

impl PictureRules {
    pub fn parse(self: &Arc<Self>, text: &str) -> Result<SharedPosition> {
        let cell = |mark: char| self.source.marks.iter().find(|&&own| char::from(own) == mark).map(|&own| cell_of(own));
        let rows = Rows::read_with(&mut Scanner::new(text, Syntax::Lenient), Layout::Grid, &self.marks(), &cell)?;
        self.build(rows.into_board(), false)
    }

    fn build(self: &Arc<Self>, board: Board, is_negated: bool) -> Result<SharedPosition> {
        if board.cells.len().max(board.rows) > MAX_RULES_BOARD_CELLS {
            let cause = format!("a board may have at most {MAX_RULES_BOARD_CELLS} cells if its rules are a text");
            return Err(Error::new(ErrorKind::TooLarge, cause));
        } else if let Some(at) = board.cells.iter().position(|cell| !self.cells.contains(cell)) {
            return Err(meaningless(self.title(), at, board.cells[at]));
        }
        self.program::<Wide>(frame(&board))?;
        Ok(self.position(board, is_negated))
    }

    fn position(self: &Arc<Self>, board: Board, is_negated: bool) -> SharedPosition {
        let title = format!("{}{}", if is_negated { "negative " } else { "" }, self.title());
        Arc::new(Written { rules: self.clone(), board, is_negated, title, listings: Default::default() })
    }

    fn kind_of(&self, cell: Cell) -> usize {
        self.cells.iter().take_while(|&&own| own != cell).count()
    }
}

/// How the squares of a board are numbered in its program.
fn frame(board: &Board) -> Shape {
    Shape::normal(board.rows, board.columns)
}

/// The position with these squares for each kind, as text.
pub(super) fn text_of(marks: &[u8], shape: Shape, kind_at: &dyn Fn(usize) -> usize) -> String {
    let mark = |square: usize| char::from(marks[kind_at(square)]);
    let row = |row: usize| String::from_iter((0..shape.columns).map(|column| mark(row * shape.stride + column)));
    Vec::from_iter((0..shape.rows).map(row)).join("|")
}

impl Written {
    fn square(&self, cell: usize) -> usize {
        cell / self.board.columns * frame(&self.board).stride + cell % self.board.columns
    }

    fn cell(&self, square: usize) -> usize {
        let stride = frame(&self.board).stride;
        square / stride * self.board.columns + square % stride
    }

    fn sets<B: Bits + Send + Sync + 'static>(&self) -> Result<(Arc<Program<B>>, Sets<B>)> {
        let (program, cells) = (self.rules.program::<B>(frame(&self.board))?, &self.board.cells);
        let holding = |kind: usize| (0..cells.len()).filter(move |&at| cells[at] == self.rules.cells[kind]);
        let sets = program.sets(|kind| B::of(holding(kind).map(|cell| self.square(cell))));
        Ok((program, sets))
    }

    /// The cells that a move changes, in their order, each with its new kind.
    fn changes(&self, program: &Program<Wide>, sets: &[Wide], code: u32) -> Changes {
        let (after, mut changes) = (program.sets(program.after(sets, code)), Changes::new());
        let pairs = sets.iter().zip(&after).take(program.kinds);
        for square in pairs.fold(Wide::EMPTY, |changed, (old, new)| changed.or(&old.minus(new))).cells() {
            changes.push((self.cell(square), after.iter().position(|set| set.has(square)).unwrap_or(WALL)));
        }
        changes
    }

    /// A move goes from the first cell that it changes to the last, unless a piece goes only the other way. Its extra field
    /// counts those between the same two cells whose changes are less. None of this depends on how the rules are written.
    fn listing(&self, player: Player) -> Result<&Listing> {
        let player = if self.is_negated { player.opponent() } else { player };
        self.listings[player.index()].get_or_try_init(|| {
            let ((program, sets), mut codes) = (self.sets::<Wide>()?, Vec::new());
            program.moves(&sets, player, |code| codes.push(code));
            check_count(codes.len() as u64)?;
            let goes = |from: usize, kind: Kind| kind > DOT && self.rules.cells[kind] == self.board.cells[from];
            let named = |code| {
                let changes = self.changes(&program, &sets, code);
                let ((first, at_first), (last, at_last)) = (changes[0], changes[changes.len() - 1]);
                (
                    if goes(last, at_first) && !goes(first, at_last) { (last, first) } else { (first, last) },
                    changes,
                    code,
                )
            };
            let mut moves = Vec::from_iter(codes.into_iter().map(named));
            tiny_sort::stable::sort(&mut moves);
            moves.dedup_by(|a, b| a.1 == b.1);
            let alike = moves.chunk_by(|a, b| a.0 == b.0).flat_map(|alike| alike.iter().enumerate());
            Ok(alike.map(|(extra, &((from, to), _, code))| (Ply { from, to, extra }.candidate().code, code)).collect())
        })
    }

    /// The code in the program of a legal move.
    fn find(&self, player: Player, code: MoveCode) -> Result<Option<u32>> {
        let listing = self.listing(player)?;
        let found = listing.get(listing.partition_point(|&(own, _)| order(own) < order(code)));
        Ok(found.filter(|(own, _)| *own == code).map(|&(_, code)| code))
    }

    fn image(&self, symmetry: &Symmetry) -> Board {
        let (mut board, rules) = (self.board.clone(), &self.rules);
        if symmetry.turn & 4 != 0 {
            board.transpose();
        }
        // Turning a board upside down is a half turn and a mirror.
        if (symmetry.turn ^ symmetry.turn >> 1) & 1 != 0 {
            board.cells.reverse();
        }
        if symmetry.turn & 2 != 0 {
            board.mirror();
        }
        let new_kind = |old: usize| symmetry.sources.iter().take_while(|&&source| source != old).count();
        board.cells.iter_mut().for_each(|cell| *cell = rules.cells[new_kind(rules.kind_of(*cell))]);
        board
    }
}

fn order(code: MoveCode) -> [usize; 3] {
    let Ply { from, to, extra } = code.into();
    [from, to, extra]
}

impl fmt::Debug for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.title, self.text())
    }
}

impl Position for Written {
    fn ruleset(&self) -> &str {
        &self.title
    }

    fn text(&self) -> String {
        text_of(&self.rules.source.marks, self.board.shape(), &|at| self.rules.kind_of(self.board.cells[at]))
    }

    /// Two rulesets may share a title.
    fn repeat_key(&self) -> String {
        format!("{} {self:?}", self.rules.digest)
    }

    fn is_impartial(&self) -> bool {
        self.rules.is_impartial
    }

    fn moves(&self, player: Player) -> Result<MoveCodes<'_>> {
        Ok(Box::new(self.listing(player)?.iter().map(|&(code, _)| code)))
    }

    fn is_legal(&self, player: Player, code: MoveCode) -> Result<bool> {
        Ok(self.find(player, code)?.is_some())
    }

    fn play(&self, player: Player, code: MoveCode) -> Result<SharedPosition> {
        let ((program, sets), mut board) = (self.sets::<Wide>()?, self.board.clone());
        for (cell, kind) in self.changes(&program, &sets, self.find(player, code)?.expect("the move is legal")) {
            board.cells[cell] = self.rules.cells[kind];
        }
        Ok(self.rules.position(board, self.is_negated))
    }

    fn move_text(&self, _: Player, code: MoveCode) -> String {
        let (step, layout) = (Ply::from(code), if self.board.rows == 1 { Layout::Strip } else { Layout::Grid });
        let [from, to] = [step.from, step.to].map(|cell| self.board.cell_name(layout, cell));
        let text = if from == to { from } else { format!("{from}-{to}") };
        if step.extra == 0 { text } else { format!("{text}_{}", step.extra + 1) }
    }

    fn negative(&self) -> Result<SharedPosition> {
        Ok(match self.rules.symmetries.iter().find(|symmetry| symmetry.negates) {
            Some(symmetry) => self.rules.position(self.image(symmetry), false),
            None => self.rules.position(self.board.clone(), !self.is_negated && !self.rules.is_impartial),
        })
    }

    fn split(&self) -> Result<Option<Vec<SharedPosition>>> {
        let (program, mut sets) = self.sets::<Wide>()?;
        let part = |squares: &Wide| {
            let cells = Vec::from_iter(squares.cells().map(|square| self.cell(square)));
            self.rules.position(self.board.excerpt(&cells, BLOCKED), self.is_negated)
        };
        Ok(Some(Future::new(&program, &mut sets).parts().iter().map(part).collect()))
    }

    fn board(&self) -> Option<(usize, usize, &[i8])> {
        Some((self.board.rows, self.board.columns, &self.board.cells))
    }

    fn with_cells(&self, rows: usize, columns: usize, cells: &[Cell]) -> Result<SharedPosition> {
        check_size(rows, columns, cells)?;
        self.rules.build(Board { rows, columns, cells: cells.to_vec(), parameters: Vec::new() }, self.is_negated)
    }

    fn rules_text(&self) -> Option<&str> {
        Some(self.rules.text())
    }

    fn has_trees(&self) -> bool {
        true
    }

    fn parts(&self, out: &mut Parts) -> Result<()> {
        out.set_rules(RulesRef::Text(Arc::new(Searched(self.rules.clone()))));
        by_width!(frame(&self.board).span(), B => {
            let (program, sets) = self.sets::<B>()?;
            self.rules.add(&program, &sets, out);
        });
        if self.is_negated {
            out.negate();
        }
        Ok(())
    }
}
