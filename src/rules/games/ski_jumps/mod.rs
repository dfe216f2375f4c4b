//! Ski Jumps: slide a skier along its row or off its end, or jump a jumper down over an enemy, who becomes a slipper.

mod flat;

use crate::error::Result;
use crate::rules::board::{Board, BoardGame, Cell, EMPTY, Layout, piece_of};
use crate::rules::flat::Laid;
use crate::rules::parts::{Appraisal, Candidate, Mode, ONE_MOVE, PartRules, Parts, RulesRef, Sign, UNKNOWN_SIZE};
use crate::rules::ply::{Ply, check_length};
use crate::rules::position::MoveCode;
use crate::value::{Dyadic, Exact, Player};

/// A slipper is a plain piece, and a jumper twice that. A step that goes nowhere leaves the board.
pub(crate) struct SkiJumps;

/// The most moves of a skier: slides of one cell, and every jump that the board has room for.
fn most_moves_from(board: &Board, at: usize, skier: Cell) -> usize {
    let (row, column) = (at / board.columns, at % board.columns);
    let jumps = if skier.abs() == 2 { (board.rows - 1 - row) / 2 } else { 0 };
    jumps + if skier > 0 { board.columns - column } else { column + 1 }
}

/// The same for all of each player's.
fn most_moves(board: &Board) -> [i64; 2] {
    let mut most = [0; 2];
    for (at, &cell) in board.cells.iter().enumerate().filter(|(_, cell)| **cell != EMPTY) {
        most[usize::from(cell < 0)] += most_moves_from(board, at, cell) as i64;
    }
    most
}

/// The bands of rows that no jump crosses, without the empty ones. A jumper that can never jump is a slipper there.
fn bands(board: &Board) -> Vec<Board> {
    let rows = Vec::from_iter(board.cells.chunks(board.columns.max(1)));
    // For each row and player, whether a jump of hers may ever start there.
    let (mut jumps, mut bands, mut cells) = (Vec::<[bool; 2]>::new(), Vec::new(), Vec::new());
    for (row, own) in rows.iter().enumerate() {
        let lands = |row: usize, side: usize| row >= 2 && jumps[row - 2][side];
        let starts = Player::BOTH.map(|player| {
            let (piece, side) = (piece_of(player), player.index());
            row + 2 < rows.len()
                && (own.contains(&(2 * piece)) || lands(row, side))
                && (rows[row + 1].iter().any(|cell| cell.signum() == -piece) || lands(row + 1, side ^ 1))
        });
        cells.extend(own.iter().map(|&cell| if starts[usize::from(cell < 0)] { cell } else { cell.signum() }));
        jumps.push(starts);
        if jumps[row.saturating_sub(1)..].iter().all(|starts| *starts == [false; 2]) {
            let (rows, columns) = (cells.len() / board.columns, board.columns);
            let band = Board { rows, columns, cells: std::mem::take(&mut cells), parameters: Vec::new() };
            bands.extend(band.cells.iter().any(|&cell| cell != EMPTY).then_some(band));
        }
    }
    bands
}

/// The shape, then a byte for each cell.
fn words(board: &Board) -> Vec<u64> {
    let word = |cells: &[Cell]| cells.iter().rfold(0, |word, &cell| word << 8 | u64::from(cell as u8));
    [board.rows as u64 | (board.columns as u64) << 32].into_iter().chain(board.cells.chunks(8).map(word)).collect()
}

fn read(part: &[u64]) -> Board {
    let (rows, columns) = (part[0] as u32 as usize, (part[0] >> 32) as usize);
    let cells = part[1..].iter().flat_map(|word| word.to_le_bytes()).take(rows * columns).map(|byte| byte as Cell);
    Board { rows, columns, cells: cells.collect(), parameters: Vec::new() }
}

fn add(board: &Board, out: &mut Parts) -> Result<()> {
    out.work += board.cells.len();
    for band in bands(board) {
        let [left, right] = most_moves(&band);
        // Skiers of one colour cannot jump, and nobody hinders them.
        if out.mode() == Mode::Partisan && left.min(right) == 0 {
            out.add(Exact::number(Dyadic::integer(left - right)?))?;
            continue;
        }
        let (mut negative, size) = (band.clone(), (left + right).try_into().unwrap_or(UNKNOWN_SIZE));
        SkiJumps::negate(&mut negative);
        let (least, sign) = Sign::of_lesser(band, negative);
        out.push(&words(&least), sign, size);
    }
    Ok(())
}

impl BoardGame for SkiJumps {
    const NAME: &str = "ski_jumps";
    const LAYOUT: Layout = Layout::Grid;
    const ALPHABET: &str = "LlRr.";
    const CELLS: &[Cell] = &[2, 1, -2, -1, EMPTY];

    fn moves(board: &Board, player: Player, out: &mut Vec<Candidate>) -> Result<()> {
        let (Board { columns, cells, .. }, piece) = (board, piece_of(player));
        for from in (0..cells.len()).filter(|&at| cells[at].signum() == piece) {
            let room = if piece > 0 { columns - 1 - from % columns } else { from % columns };
            let ahead = (1..=room).map(|steps| from.wrapping_add_signed(steps as isize * isize::from(piece)));
            let start = out.len();
            out.extend(ahead.take_while(|&to| cells[to] == EMPTY).map(|to| Ply::new(from, to).candidate()));
            out.extend((out.len() - start == room).then(|| Ply::at(from).candidate()));
            let to = from + 2 * columns;
            if cells[from] == 2 * piece && cells.get(to) == Some(&EMPTY) && cells[from + columns].signum() == -piece {
                out.push(Ply::new(from, to).candidate());
            }
            check_length(out)?;
        }
        Ok(())
    }

    fn play(board: &mut Board, _: Player, step: Ply) {
        board.shift_piece(step, EMPTY);
        board.cells[step.from] = EMPTY;
        if step.to == step.from + 2 * board.columns {
            board.cells[step.from + board.columns] = board.cells[step.from + board.columns].signum();
        }
    }

    fn move_text(board: &Board, _: Player, step: Ply) -> String {
        let [from, to] = [step.from, step.to].map(|cell| board.cell_name(Layout::Grid, cell));
        format!("{from}-{}", if step.from == step.to { "off" } else { &to })
    }

    fn negate(board: &mut Board) {
        board.swap_colours();
        board.mirror();
    }

    fn split(board: &Board) -> Option<Vec<Board>> {
        Some(bands(board))
    }

    fn parts(board: &Board, out: &mut Parts) -> Result<()> {
        out.set_rules(RulesRef::Builtin(&SkiJumps));
        add(board, out)
    }
}

impl PartRules for SkiJumps {
    fn name(&self) -> &str {
        Self::NAME
    }

    fn moves(&self, part: &[u64], player: Player, _: Mode, out: &mut Vec<Candidate>) -> Result<()> {
        let (board, start) = (read(part), out.len());
        <Self as BoardGame>::moves(&board, player, out)?;
        for candidate in &mut out[start..] {
            let Ply { from, to, .. } = candidate.code.into();
            let spent = if from == to { board.columns } else { from.abs_diff(to) % board.columns };
            candidate.hint = -(spent as i32) * ONE_MOVE;
        }
        Ok(())
    }

    fn play(&self, part: &[u64], player: Player, code: MoveCode, out: &mut Parts) -> Result<()> {
        let mut board = read(part);
        <Self as BoardGame>::play(&mut board, player, code.into());
        add(&board, out)
    }

    fn flat(&self, part: &[u64], mover: Player, _: Mode, is_eager: bool) -> Option<Laid> {
        flat::of(part, mover, is_eager)
    }

    fn appraise(&self, part: &[u64]) -> Appraisal {
        let [left, right] = most_moves(&read(part));
        let estimate = (left - right).clamp(-1 << 16, 1 << 16) as i32 * ONE_MOVE;
        Appraisal { at_least: [Some(-right), Some(-left)], all_small: false, estimate }
    }
}
