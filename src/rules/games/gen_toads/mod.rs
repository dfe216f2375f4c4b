//! Generalised Toads and Frogs: Left's pieces slide and jump to the right, and Right's to the left.

mod flat;
mod named;

pub(crate) use named::{Elephants, ToadsAndFrogs};
use smallvec::SmallVec;

use crate::error::Result;
use crate::rules::board::{Board, BoardGame, Cell, EMPTY, LEFT, Layout, RIGHT, Rows, piece_of};
use crate::rules::flat::Laid;
use crate::rules::parts::{Appraisal, Candidate, Mode, ONE_MOVE, PartRules, Parts, RulesRef, Sign, UNKNOWN_SIZE};
use crate::rules::ply::{Ply, check_length};
use crate::rules::position::MoveCode;
use crate::rules::scanner::Scanner;
use crate::value::{Dyadic, Exact, Player};

pub(crate) struct Toads;

type Cells = SmallVec<[Cell; 128]>;

/// How the pieces move.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Gait {
    shortest: usize,
    longest: usize,
    /// The most pieces in one jump.
    jump: usize,
    jumps_friends: bool,
}

impl BoardGame for Toads {
    const NAME: &str = "gen_toads";
    const LAYOUT: Layout = Layout::Strip;
    const ALPHABET: &str = "XO.";
    const PARAMETERS: usize = 4;

    fn read(scanner: &mut Scanner) -> Result<Board> {
        let shortest = scanner.parameter("the shortest slide", 1, i32::MAX, ',')?;
        let longest = scanner.parameter("the longest slide", shortest as i32, i32::MAX, ',')?;
        let jump = scanner.parameter("the longest jump", 0, i32::MAX, ',')?;
        let jumps_friends = scanner.parameter("the flag for jumping friends", 0, 1, ':')?;
        Rows::read_after(vec![shortest, longest, jump, jumps_friends], scanner, Self::LAYOUT, Self::ALPHABET)
    }

    fn moves(board: &Board, player: Player, out: &mut Vec<Candidate>) -> Result<()> {
        Gait::of(board).moves(&board.cells, player, out)
    }

    fn play(board: &mut Board, _: Player, step: Ply) {
        board.shift_piece(step, EMPTY);
    }

    fn negate(board: &mut Board) {
        board.swap_colours();
        board.mirror();
    }

    fn split(board: &Board) -> Option<Vec<Board>> {
        Some(Gait::of(board).pieces(&board.cells).map(|cells| board.strip(cells)).collect())
    }

    fn parts(board: &Board, out: &mut Parts) -> Result<()> {
        Gait::of(board).parts(&board.cells, out)
    }
}

impl Gait {
    const USUAL: Self = Self { shortest: 1, longest: 1, jump: 1, jumps_friends: false };

    fn of(board: &Board) -> Self {
        let [shortest, longest, jump, friends] = std::array::from_fn(|index| board.parameters[index] as usize);
        Self { shortest, longest, jump, jumps_friends: friends == 1 }
    }

    /// Appends the legal moves, by piece from left to right.
    fn moves(self, cells: &[Cell], player: Player, out: &mut Vec<Candidate>) -> Result<()> {
        let (own, start) = (piece_of(player), out.len());
        // Against the pieces' direction, counting the empty cells ahead, and the pieces to clear in a jump.
        let (mut room, mut run) = (0, None);
        for index in 0..cells.len() {
            let from = if player == Player::Left { cells.len() - 1 - index } else { index };
            let cell = cells[from];
            if cell == own {
                let jump = run.filter(|run| (1..=self.jump).contains(run)).map(|run| run + 1);
                let to = |distance: usize| from.wrapping_add_signed(distance as isize * isize::from(own));
                let distances = (self.shortest..self.longest.min(room) + 1).chain(jump);
                out.extend(distances.map(|distance| Ply::new(from, to(distance)).candidate()));
                check_length(out)?;
            }
            (room, run) = match cell {
                EMPTY => (room + 1, Some(0)),
                _ => (0, run.filter(|_| cell != own || self.jumps_friends).map(|run| run + 1)),
            };
        }
        if player == Player::Left {
            out[start..].reverse();
            out[start..].chunk_by_mut(|a, b| Ply::from(a.code).from == Ply::from(b.code).from).for_each(<[_]>::reverse);
        }
        Ok(())
    }

    /// The independent stretches of a strip, without the cells that can never be used.
    ///
    /// Where more toads than a jump can clear face as many frogs, none of them ever moves or is
    /// passed. Without jumps, a frog and a toad to the right of it also walk apart for good.
    fn pieces(self, mut rest: &[Cell]) -> impl Iterator<Item = &[Cell]> {
        std::iter::from_fn(move || {
            let (mut toads, mut frogs, mut last) = (0, 0, EMPTY);
            for (index, &cell) in rest.iter().enumerate() {
                (toads, frogs) = match cell {
                    LEFT => (if frogs == 0 { toads + 1 } else { 1 }, 0),
                    RIGHT => (toads, frogs + 1),
                    _ => (0, 0),
                };
                let at_wall = toads > self.jump && frogs > self.jump;
                if at_wall || self.jump == 0 && (last, cell) == (RIGHT, LEFT) {
                    let piece;
                    (piece, rest) = rest.split_at(if at_wall { index + 1 - frogs } else { index });
                    return Some(self.trimmed(piece));
                }
                last = if cell == EMPTY { last } else { cell };
            }
            (!rest.is_empty()).then(|| self.trimmed(std::mem::take(&mut rest)))
        })
    }

    /// Drops the pieces that have arrived, and the cells at an end that nobody can reach.
    fn trimmed(self, cells: &[Cell]) -> &[Cell] {
        let arrived = |cells: &mut dyn Iterator<Item = &Cell>, piece| cells.take_while(|&&cell| cell == piece).count();
        let cells = &cells[arrived(&mut cells.iter(), RIGHT)..];
        let cells = &cells[..cells.len() - arrived(&mut cells.iter().rev(), LEFT)];
        let is_piece = |cell: &Cell| *cell != EMPTY;
        let (Some(first), Some(last)) = (cells.iter().position(is_piece), cells.iter().rposition(is_piece)) else {
            return &[];
        };
        let unreached = |end: usize, piece: Cell| cells[end] == piece && (self.jump == 0 || !cells.contains(&-piece));
        &cells[if unreached(first, LEFT) { first } else { 0 }..if unreached(last, RIGHT) {
            last + 1
        } else {
            cells.len()
        }]
    }

    fn parts(self, cells: &[Cell], out: &mut Parts) -> Result<()> {
        out.set_rules(RulesRef::Builtin(&Toads));
        self.add(cells, out)
    }

    fn add(self, cells: &[Cell], out: &mut Parts) -> Result<()> {
        self.pieces(cells).filter(|piece| !piece.is_empty()).try_for_each(|piece| self.add_piece(piece, out))
    }

    /// Adds the steps of the pieces that have passed every enemy to `out`, and returns the strip without their cells. With the
    /// usual gait, X T □ⁿ = X □ⁿ + n (Erickson's terminal toads theorem).
    fn without_passed(self, cells: &[Cell], out: &mut Parts) -> Result<Cells> {
        let first = cells.iter().position(|&cell| cell == LEFT).unwrap_or(cells.len());
        let end = cells.iter().rposition(|&cell| cell == RIGHT).map_or(0, |last| last + 1);
        let steps = self.steps_left(&cells[end..])[0] - self.steps_left(&cells[..first])[1];
        out.add(Exact::number(Dyadic::integer(steps)?))?;
        let mut kept = Cells::from_slice(cells);
        for passed in [end.max(first)..cells.len(), 0..first] {
            let empty = cells[passed.clone()].iter().filter(|&&cell| cell == EMPTY).count();
            kept[passed.clone()].fill(EMPTY);
            kept.drain(passed.start + empty..passed.end);
        }
        Ok(kept)
    }

    fn add_piece(self, cells: &[Cell], out: &mut Parts) -> Result<()> {
        // Steps of one cell make the most moves. In the impartial game there must be no others.
        let partisan = out.mode() == Mode::Partisan;
        let counts_steps =
            self.shortest == 1 && (partisan || out.mode() == Mode::Impartial && self.longest == 1 && self.jump == 0);
        let add_steps = |[left, right]: [i64; 2], out: &mut Parts| match partisan {
            true => out.add(Exact::number(Dyadic::integer(left - right)?)),
            false => out.add(Exact::nimber((left + right) as u32 & 1)),
        };
        if counts_steps && !(cells.contains(&LEFT) && cells.contains(&RIGHT)) {
            return add_steps(self.steps_left(cells), out);
        }
        let closed_up;
        let cells = if counts_steps && self.jump == 0 {
            // The toads all stand left of the frogs. Closing up behind the leader is a store of
            // free moves that affects nothing else, so it is a summand of its own.
            let count = |piece| cells.iter().filter(|&&cell| cell == piece).count();
            let gap = cells.iter().rev().take_while(|&&cell| cell != LEFT).count()
                - cells.iter().skip_while(|&&cell| cell != RIGHT).count();
            let (toads, frogs) = (count(LEFT), count(RIGHT));
            let inner = |side: &[Cell], player: Player| self.steps_left(side)[player.index()];
            let split = cells.iter().position(|&cell| cell == RIGHT).unwrap_or(0);
            add_steps([inner(&cells[..split - gap], Player::Left), inner(&cells[split..], Player::Right)], out)?;
            closed_up = [vec![LEFT; toads], vec![EMPTY; gap], vec![RIGHT; frogs]].concat();
            &closed_up[..]
        } else {
            cells
        };
        let mut negative = Cells::from_slice(cells);
        negative.iter_mut().zip(cells.iter().rev()).for_each(|(image, cell)| *image = -cell);
        let (least, sign) = Sign::of_lesser(cells, &negative[..]);
        let size = self.steps_left(least).iter().sum::<i64>();
        out.push(&self.write(least), sign, size.try_into().unwrap_or(UNKNOWN_SIZE));
        Ok(())
    }

    /// For each player, how far her pieces can go in all, which bounds her moves.
    fn steps_left(self, cells: &[Cell]) -> [i64; 2] {
        let ([mut toads, mut room], [mut left, mut right]) = ([0; 2], [0; 2]);
        for &cell in cells {
            let [is_toad, is_frog] = [LEFT, RIGHT].map(|piece| i64::from(cell == piece));
            let is_passed = |by: Cell| i64::from(cell == EMPTY || cell == -by && self.jump > 0);
            (left, right) = (left + toads * is_passed(LEFT), right + room * is_frog);
            (toads, room) = (toads + is_toad, room + is_passed(RIGHT));
        }
        [left, right]
    }

    /// The free moves that a strip is worth at least to Left, and four times a guess at what else counts for her.
    ///
    /// With one hand tied she never moves a run of toads that no frog can clear, as long as some of the `frogs` are ahead.
    /// They can go only that far, and nobody hinders the toads that close up behind it or have passed them all.
    #[inline(always)]
    fn prospects(self, cells: impl Iterator<Item = Cell>, mut frogs: usize) -> [i64; 2] {
        let ([mut least, mut guess, mut sure, mut room], [mut free, mut herd, mut closing]) = ([0; 4], [0; 3]);
        let mut run = self.jump + 1;
        for cell in cells {
            if cell == EMPTY {
                (sure, closing, room, run) = (sure + free, closing + herd, room + 1, 0);
            } else if cell == RIGHT {
                (least, frogs) = (least - room, frogs - 1);
                (sure, free, herd, closing, run) = (0, 0, 0, 0, 0);
            } else {
                // A toad that has closed up has spent a move that could have waited.
                guess += 2 * std::mem::take(&mut closing) - 8 * i64::from(run > 0);
                (free, herd, room, run) = (free + i64::from(self.shortest == 1), herd + 1, room + 1, run + 1);
                if run > self.jump && frogs > 0 {
                    (least, sure, free, room) = (least + sure, 0, 0, 0);
                }
            }
        }
        [least + sure, guess + 2 * (closing + least + sure)]
    }

    /// Two words for the gait and the length, then two bits a cell.
    fn write(self, cells: &[Cell]) -> SmallVec<[u64; 6]> {
        let slides = self.shortest as u64 | (self.longest as u64) << 32;
        let rest = self.jump as u64 | u64::from(self.jumps_friends) << 31 | (cells.len() as u64) << 32;
        let packed =
            cells.chunks(32).map(|chunk| chunk.iter().rev().fold(0, |word, cell| word << 2 | (cell + 1) as u64));
        [slides, rest].into_iter().chain(packed).collect()
    }

    fn read(part: &[u64]) -> (Self, Cells) {
        let field = |word: usize, shift: u32| (part[word] >> shift & 0x7fff_ffff) as usize;
        let gait = Self {
            shortest: field(0, 0),
            longest: field(0, 32),
            jump: field(1, 0),
            jumps_friends: field(1, 31) & 1 == 1,
        };
        let mut cells = Cells::from_elem(EMPTY, field(1, 32));
        for (chunk, word) in cells.chunks_mut(32).zip(&part[2..]) {
            (0..).zip(chunk).for_each(|(at, cell)| *cell = (word >> (2 * at) & 3) as Cell - 1);
        }
        (gait, cells)
    }
}

impl PartRules for Toads {
    fn name(&self) -> &str {
        Self::NAME
    }

    fn moves(&self, part: &[u64], player: Player, _: Mode, out: &mut Vec<Candidate>) -> Result<()> {
        let (gait, cells) = Gait::read(part);
        gait.moves(&cells, player, out)
    }

    /// A strip as it is given keeps its passed pieces, so that stored results are found under its key.
    fn play(&self, part: &[u64], _: Player, code: MoveCode, out: &mut Parts) -> Result<()> {
        let ((gait, mut cells), step) = (Gait::read(part), Ply::from(code));
        cells.swap(step.from, step.to);
        if gait != Gait::USUAL || out.mode() != Mode::Partisan {
            return gait.add(&cells, out);
        }
        gait.pieces(&cells).try_for_each(|piece| gait.add_piece(&gait.without_passed(piece, out)?, out))
    }

    fn flat(&self, part: &[u64], mover: Player, mode: Mode, is_eager: bool) -> Option<Laid> {
        flat::of(part, mover, mode, is_eager)
    }

    fn appraise(&self, part: &[u64]) -> Appraisal {
        let (gait, cells) = Gait::read(part);
        let [left, right] = gait.steps_left(&cells);
        let count = |piece: Cell| cells.iter().filter(|&&cell| cell == piece).count();
        let [hers, her_guess] = gait.prospects(cells.iter().copied(), count(RIGHT));
        let [his, his_guess] = gait.prospects(cells.iter().rev().map(|cell| -cell), count(LEFT));
        let estimate = (7 * (left - right) + her_guess - his_guess).clamp(-1 << 18, 1 << 18) as i32 * (ONE_MOVE / 4);
        Appraisal { at_least: [Some(hers), Some(his)], all_small: false, estimate }
    }
}
