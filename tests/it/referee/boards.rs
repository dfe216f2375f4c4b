//! The referee's rules for the board games, on arrays of cells.

use super::Side;

/// Row and column.
type At = (i32, i32);
type Moves = Vec<(String, Board)>;

const EMPTY: i32 = 0;
const X: i32 = 1;
const O: i32 = -1;
const BLOCKED: i32 = 1000;
const OFF: i32 = 2000;

const ROOK: [At; 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];
const QUEEN: [At; 8] = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)];
const HEX: [At; 6] = [(-1, 0), (-1, 1), (0, 1), (1, 0), (1, -1), (0, -1)];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    ruleset: String,
    parameters: Vec<i32>,
    columns: i32,
    cells: Vec<i32>,
}

fn step(at: At, by: At, times: i32) -> At {
    (at.0 + by.0 * times, at.1 + by.1 * times)
}

fn letter(me: i32) -> char {
    if me == X { 'X' } else { 'O' }
}

fn ints(text: &str) -> Vec<i32> {
    let items = text.split([',', ' ', '|']).filter(|item| !item.is_empty());
    items.map(|item| item.parse().unwrap()).collect()
}

impl Board {
    pub fn new(ruleset: &str, text: &str) -> Board {
        let (parameters, board) = text.split_once(':').unwrap_or(("", text));
        let cell = |mark| match mark {
            '.' => EMPTY,
            'X' => X,
            'O' => O,
            '#' => BLOCKED,
            _ => panic!("the referee cannot read [{ruleset}] {text}"),
        };
        let cells = match ruleset {
            "sheep" => ints(board),
            _ => board.chars().filter(|&mark| mark != '|').map(cell).collect(),
        };
        let columns = (cells.len() / board.split('|').count()) as i32;
        Board { ruleset: ruleset.into(), parameters: ints(parameters), columns, cells }
    }

    fn get(&self, (row, column): At) -> i32 {
        if row < 0 || column < 0 || column >= self.columns {
            return OFF;
        }
        *self.cells.get((row * self.columns + column) as usize).unwrap_or(&OFF)
    }

    fn with(&self, changes: &[(At, i32)]) -> Board {
        let mut next = self.clone();
        for &((row, column), cell) in changes {
            next.cells[(row * self.columns + column) as usize] = cell;
        }
        next
    }

    fn all(&self, wanted: impl Fn(i32) -> bool) -> Vec<At> {
        let cells = (0..self.cells.len() as i32).map(|i| (i / self.columns, i % self.columns));
        cells.filter(|&at| wanted(self.get(at))).collect()
    }

    fn holding(&self, cell: i32) -> Vec<At> {
        self.all(|found| found == cell)
    }

    /// The empty cells in an unbroken line from `at`.
    fn ray(&self, at: At, by: At) -> Vec<At> {
        (1..).map(|k| step(at, by, k)).take_while(|&to| self.get(to) == EMPTY).collect()
    }

    fn name(&self, (row, column): At) -> String {
        if matches!(&*self.ruleset, "clobber_1xn" | "nogo_1xn" | "elephants" | "gen_toads") {
            return (column + 1).to_string();
        }
        let letter = |k: i32| (b'a' + k as u8) as char;
        match column {
            0..26 => format!("{}{}", letter(column), row + 1),
            _ => format!("{}{}{}", letter(column / 26 - 1), letter(column % 26), row + 1),
        }
    }

    /// Moves the piece on `from` to `to`, leaving `behind`.
    fn shift(&self, from: At, to: At, behind: i32) -> (String, Board) {
        let text = format!("{}-{}", self.name(from), self.name(to));
        (text, self.with(&[(to, self.get(from)), (from, behind)]))
    }

    fn placements(&self, me: i32) -> Moves {
        let place = |at| (format!("{}_{}", self.name(at), letter(me)), self.with(&[(at, me)]));
        self.holding(EMPTY).into_iter().map(place).collect()
    }

    pub fn is_legal(&self) -> bool {
        let stones = self.all(|cell| cell == X || cell == O);
        !self.ruleset.starts_with("nogo") || stones.into_iter().all(|at| self.breathes(at))
    }

    fn breathes(&self, stone: At) -> bool {
        let mut block = vec![stone];
        let mut done = 0;
        while done < block.len() {
            for next in ROOK.map(|by| step(block[done], by, 1)) {
                if self.get(next) == EMPTY {
                    return true;
                }
                if self.get(next) == self.get(stone) && !block.contains(&next) {
                    block.push(next);
                }
            }
            done += 1;
        }
        false
    }

    pub fn moves(&self, side: Side) -> Moves {
        let me = if side == Side::Left { X } else { O };
        match &*self.ruleset {
            "clobber_1xn" | "clobber" => self.clobber(me, &[-me]),
            "cannibal_clobber" => self.clobber(me, &[X, O]),
            "nogo_1xn" | "nogo" => self.placements(me).into_iter().filter(|(_, next)| next.is_legal()).collect(),
            "elephants" if me == X => self.toads(me, &[1, 1, 0, 0]),
            "elephants" => self.toads(me, &[1, 1, 0, 0]).into_iter().rev().collect(),
            "gen_toads" => self.toads(me, &self.parameters),
            "toppling_dominoes" => self.topple(me),
            "amazons" => self.amazons(me),
            "gen_king_dirt" => self.king_dirt(me),
            "domineering" => self.domineering(me),
            "fission" => self.fission(me),
            "sheep" => self.sheep(me),
            other => panic!("the referee does not know {other}"),
        }
    }

    fn clobber(&self, me: i32, prey: &[i32]) -> Moves {
        let mut moves = Vec::new();
        for from in self.holding(me) {
            for to in ROOK.map(|by| step(from, by, 1)) {
                if prey.contains(&self.get(to)) {
                    moves.push(self.shift(from, to, EMPTY));
                }
            }
        }
        moves
    }

    fn toads(&self, me: i32, parameters: &[i32]) -> Moves {
        let &[shortest, longest, jump, friendly] = parameters else { panic!("four parameters") };
        let mut moves = Vec::new();
        for from in self.holding(me) {
            let ahead = |k| step(from, (0, me), k);
            let room = self.ray(from, (0, me)).len() as i32;
            moves.extend((shortest..=longest.min(room)).map(|k| self.shift(from, ahead(k), EMPTY)));
            let run: Vec<i32> = (1..).map(|k| self.get(ahead(k))).take_while(|cell| cell.abs() == 1).collect();
            let length = run.len() as i32;
            let lands = self.get(ahead(length + 1)) == EMPTY;
            if lands && (1..=jump).contains(&length) && (friendly == 1 || !run.contains(&me)) {
                moves.push(self.shift(from, ahead(length + 1), EMPTY));
            }
        }
        moves
    }

    fn topple(&self, me: i32) -> Moves {
        let row = |cells: &[i32]| Board { cells: cells.to_vec(), columns: cells.len() as i32, ..self.clone() };
        let mut moves = Vec::new();
        for (_, column) in self.all(|cell| cell == me || cell == BLOCKED) {
            let k = column as usize + 1;
            moves.push((format!("{k}L"), row(&self.cells[k..])));
            moves.push((format!("{k}R"), row(&self.cells[..k - 1])));
        }
        moves
    }

    fn amazons(&self, me: i32) -> Moves {
        let mut moves = Vec::new();
        for from in self.holding(me) {
            for to in QUEEN.iter().flat_map(|&by| self.ray(from, by)) {
                let (text, moved) = self.shift(from, to, EMPTY);
                for hit in QUEEN.iter().flat_map(|&by| moved.ray(to, by)) {
                    moves.push((format!("{text}-{}", self.name(hit)), moved.with(&[(hit, BLOCKED)])));
                }
            }
        }
        moves
    }

    fn king_dirt(&self, me: i32) -> Moves {
        let reserve = usize::from(me == O);
        let mut moves = Vec::new();
        if self.parameters[reserve] > 0 {
            moves = self.placements(me);
            moves.iter_mut().for_each(|(_, next)| next.parameters[reserve] -= 1);
        }
        if self.parameters[2] == 0 || self.parameters[reserve] == 0 {
            for from in self.holding(me) {
                for to in QUEEN.map(|by| step(from, by, 1)) {
                    if self.get(to) == EMPTY {
                        moves.push(self.shift(from, to, BLOCKED));
                    }
                }
            }
        }
        moves
    }

    fn domineering(&self, me: i32) -> Moves {
        let by = if me == X { (1, 0) } else { (0, 1) };
        let mut moves = Vec::new();
        for first in self.holding(EMPTY) {
            let second = step(first, by, 1);
            if self.get(second) == EMPTY {
                let text = format!("{}-{}", self.name(first), self.name(second));
                moves.push((text, self.with(&[(first, BLOCKED), (second, BLOCKED)])));
            }
        }
        moves
    }

    fn fission(&self, me: i32) -> Moves {
        let (by, mark) = if me == X { ((1, 0), 'V') } else { ((0, 1), 'H') };
        let mut moves = Vec::new();
        for at in self.holding(X) {
            let (a, b) = (step(at, by, -1), step(at, by, 1));
            if self.get(a) == EMPTY && self.get(b) == EMPTY {
                let next = self.with(&[(at, EMPTY), (a, X), (b, X)]);
                moves.push((format!("{}_{mark}", self.name(at)), next));
            }
        }
        moves
    }

    fn sheep(&self, me: i32) -> Moves {
        let (mut singles, mut herds) = (Vec::new(), Vec::new());
        for from in self.all(|cell| cell * me > 1) {
            for to in HEX.iter().filter_map(|&by| self.ray(from, by).pop()) {
                for k in 1..self.get(from).abs() {
                    let text = format!("{}-{}-{k}", self.name(from), self.name(to));
                    let next = self.with(&[(from, self.get(from) - k * me), (to, k * me)]);
                    if k == 1 { &mut singles } else { &mut herds }.push((text, next));
                }
            }
        }
        singles.extend(herds);
        singles
    }
}
