//! Battle Sheep: slide part of a stack as far as it goes, on a board of hexagons.

mod herd;
mod pasture;

use pasture::{is_wall, planes};

use crate::error::Result;
use crate::rules::board::{Board, BoardGame, Cell, Layout, Rows};
use crate::rules::grid::{GridRules, HEXAGONAL, Picture, Wide, by_width};
use crate::rules::parts::{Candidate, Parts};
use crate::rules::ply::{Ply, for_player};
use crate::rules::scanner::Scanner;
use crate::value::Player;

/// A step's extra field is the number of sheep that move.
pub(crate) struct Sheep;

const TALLEST: i32 = 50;

fn row_text(row: &[Cell], between: &str) -> String {
    row.iter().map(Cell::to_string).collect::<Vec<_>>().join(between)
}

impl BoardGame for Sheep {
    const NAME: &str = "sheep";
    const LAYOUT: Layout = Layout::Grid;
    const ALPHABET: &str = "";
    const HAS_ILLEGAL_BOARDS: bool = true;

    fn read(scanner: &mut Scanner) -> Result<Board> {
        scanner.skip_blanks();
        if let Some(empty) = Rows::read_size(scanner, Layout::Grid)? {
            return Ok(empty.into_board());
        }
        let mut rows = Rows::default();
        // Where bars separate the rows, a line end is a blank, as in MCGS.
        let has_lines = scanner.is_lenient() && !scanner.rest().contains('|');
        let mut after_mark = scanner.take_spaced(',');
        while !scanner.is_done() {
            let offset = scanner.offset();
            if !after_mark && scanner.take_spaced('|') {
                rows.end_row(offset)?;
                after_mark = true;
                continue;
            }
            rows.extend(&[scanner.integer_in("a stack", -TALLEST, TALLEST)? as Cell], 1, offset)?;
            let row_end = scanner.offset();
            let mut ahead = scanner.clone();
            ahead.take(',');
            if has_lines && !ahead.is_done() && ahead.take_line_end()? {
                rows.end_row(row_end)?;
                *scanner = ahead;
                continue;
            }
            after_mark = scanner.take_spaced(',');
            if !(after_mark || scanner.is_done() || scanner.peek() == Some('|')) {
                scanner.separator()?;
            }
        }
        rows.end_row(scanner.offset())?;
        Ok(rows.into_board())
    }

    fn cells_text(board: &Board) -> String {
        // Rows without cells cannot be written with bars, since two bars may not meet.
        if board.columns == 0 && board.rows > 2 {
            return format!("{}x0", board.rows);
        }
        board.rows_text("|", |row| row_text(row, ","))
    }

    fn mcgs_cells_text(board: &Board) -> String {
        format!(" {} ", board.rows_text(" | ", |row| row_text(row, " ")))
    }

    fn moves(board: &Board, player: Player, out: &mut Vec<Candidate>) -> Result<()> {
        <Self as GridRules>::moves(&Picture::new(board.shape(), planes::<Wide>(board)), player, out)
    }

    fn play(board: &mut Board, player: Player, step: Ply) {
        board.cells[step.to] = for_player(player, step.extra as Cell);
        board.cells[step.from] -= board.cells[step.to];
    }

    fn move_text(board: &Board, _: Player, step: Ply) -> String {
        format!(
            "{}-{}-{}",
            board.cell_name(Layout::Grid, step.from),
            board.cell_name(Layout::Grid, step.to),
            step.extra
        )
    }

    fn split(board: &Board) -> Option<Vec<Board>> {
        let groups = board.shape().groups(&HEXAGONAL, |cell| !is_wall(board.cells[cell]));
        Some(groups.map(|cells| board.excerpt(&cells, 1)).collect())
    }

    fn parts(board: &Board, out: &mut Parts) -> Result<()> {
        by_width!(board.cells.len(), B => Picture::<Self, B>::new(board.shape(), planes(board)).add_to(out))
    }
}
