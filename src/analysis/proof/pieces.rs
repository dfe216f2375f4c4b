//! Positions as the checker splits and identifies them.
//!
//! Two positions must be one piece here exactly if they are one for the checker, and the same image must stand for
//! them. A game that is not named here stays whole on both sides.

use std::collections::BTreeMap;

use smallvec::SmallVec;

/// The checker has a byte for a vertex.
pub(super) const MOST_VERTICES: usize = 256;

/// A position as its text: the cells of a board row by row, or else the whole text as one row.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Piece {
    pub columns: usize,
    pub cells: SmallVec<[u8; 48]>,
}

/// How a game falls apart. Only the boards have symmetries.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Whole,
    /// After a rule and a colon, if the game has one.
    Heaps,
    Graph,
    Clobber,
    NoGo,
    NoGoStrip,
    Amazons,
    Domineering,
}

impl Kind {
    pub fn of(name: &str) -> Self {
        match name {
            "kayles" | "grundy" | "octal" | "subtraction" => Self::Heaps,
            "snort" | "col" | "node_kayles" | "arc_kayles" => Self::Graph,
            "clobber" | "clobber_1xn" | "cannibal_clobber" => Self::Clobber,
            "nogo" => Self::NoGo,
            "nogo_1xn" => Self::NoGoStrip,
            "amazons" => Self::Amazons,
            "domineering" => Self::Domineering,
            _ => Self::Whole,
        }
    }

    pub fn is_grid(self) -> bool {
        matches!(self, Self::Clobber | Self::NoGo | Self::Amazons | Self::Domineering)
    }

    pub fn split(self, text: &str) -> SmallVec<[Piece; 4]> {
        let row = |text: &str| Piece { columns: text.len(), cells: SmallVec::from_slice(text.as_bytes()) };
        match self {
            Self::Whole => return [row(text)].into_iter().collect(),
            Self::Heaps => {
                let (rule, heaps) = text.split_at(text.find(':').map_or(0, |colon| colon + 1));
                let heaps = heaps.split([' ', ',']).filter(|heap| !matches!(*heap, "" | "0"));
                return heaps.map(|heap| row(&format!("{rule}{heap}"))).collect();
            }
            Self::Graph => return components(text).iter().map(|component| row(component)).collect(),
            _ => {}
        }
        let columns = text.find('|').unwrap_or(text.len());
        let mut pieces = Piece { columns, cells: text.bytes().filter(|&mark| mark != b'|').collect() }.regions(self);
        if self == Self::NoGoStrip {
            pieces.iter_mut().for_each(Piece::shorten);
        }
        pieces
    }

    /// Whether the checker takes the impartial version of a piece for 0: in Cram, if the half turn keeps it and takes no
    /// domino to one that it meets.
    pub fn is_mirrored(self, piece: &Piece) -> bool {
        let (rows, columns) = (piece.rows(), piece.columns);
        self == Self::Domineering
            && ((rows | columns) % 2 == 0 || piece.cells[rows / 2 * columns + columns / 2] == b'#')
            && piece.cells.iter().eq(piece.cells.iter().rev())
    }

    /// The least image of a piece, and that of its negative if the checker knows one.
    pub fn least(self, piece: Piece) -> (Piece, Option<Piece>) {
        match self {
            Self::Whole | Self::Heaps | Self::Graph => (piece, None),
            Self::Domineering => {
                let negative = piece.transposed().least_mirrored();
                (piece.least_mirrored(), Some(negative))
            }
            _ => {
                let mut negative = piece.clone();
                negative.cells.iter_mut().filter(|mark| **mark > b'A').for_each(|mark| *mark ^= b'X' ^ b'O');
                (piece.least_turned(), Some(negative.least_turned()))
            }
        }
    }
}

/// The checker's order of cells: `O`, `.`, `X`, `#`.
fn rank(mark: &u8) -> u8 {
    match mark {
        b'O' => 0,
        b'#' => u8::MAX,
        _ => *mark,
    }
}

/// The texts of a graph's components. Each keeps its items in their order.
fn components(text: &str) -> Vec<String> {
    let ends = |item: &str| Vec::from_iter(item.split(['-', ':']).filter_map(|end| end.parse::<usize>().ok()));
    let (items, mut leaders) = (Vec::from_iter(text.split_whitespace()), Vec::from_iter(0..MOST_VERTICES));
    for item in &items {
        if let [a, b] = ends(item)[..] {
            let (old, new) = (leaders[b], leaders[a]);
            leaders.iter_mut().filter(|leader| **leader == old).for_each(|leader| *leader = new);
        }
    }
    let mut components = BTreeMap::<usize, Vec<&str>>::new();
    items.iter().for_each(|item| components.entry(leaders[ends(item)[0]]).or_default().push(item));
    components.into_values().map(|items| items.join(" ")).collect()
}

impl Piece {
    pub fn precedes(&self, other: &Self) -> bool {
        self.columns
            .cmp(&other.columns)
            .then_with(|| self.cells.iter().map(rank).cmp(other.cells.iter().map(rank)))
            .is_lt()
    }

    fn min(self, other: Self) -> Self {
        if other.precedes(&self) { other } else { self }
    }

    pub fn rows(&self) -> usize {
        self.cells.len() / self.columns.max(1)
    }

    pub fn text(&self) -> String {
        let mut text = String::with_capacity(self.cells.len() + self.rows());
        for (at, row) in self.cells.chunks(self.columns.max(1)).enumerate() {
            text.extend((at > 0).then_some('|'));
            text.extend(row.iter().copied().map(char::from));
        }
        text
    }

    fn regions(mut self, kind: Kind) -> SmallVec<[Self; 4]> {
        const STEPS: [(isize, isize); 8] = [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];
        let (rows, columns) = (self.rows(), self.columns);
        let wall = if kind == Kind::Clobber { b'.' } else { b'#' };
        let steps = &STEPS[..if rows == 1 {
            2
        } else if kind == Kind::Amazons {
            8
        } else {
            4
        }];
        let colours_part = matches!(kind, Kind::NoGo | Kind::NoGoStrip);
        let (mut pieces, mut region) = (SmallVec::new(), SmallVec::<[(usize, usize, u8); 64]>::new());
        for start in 0..self.cells.len() {
            if self.cells[start] == wall {
                continue;
            }
            region.clear();
            region.push((start / columns, start % columns, std::mem::replace(&mut self.cells[start], wall)));
            let (top, mut bottom, mut left, mut right, mut done) = (start / columns, 0, columns, 0, 0);
            while let Some(&(row, column, mark)) = region.get(done) {
                (bottom, left, right, done) = (bottom.max(row), left.min(column), right.max(column), done + 1);
                for &(down, across) in steps {
                    let (row, column) = (row.wrapping_add_signed(down), column.wrapping_add_signed(across));
                    if row < rows && column < columns {
                        let other = &mut self.cells[row * columns + column];
                        if *other != wall && !(colours_part && mark ^ *other == b'X' ^ b'O') {
                            region.push((row, column, std::mem::replace(other, wall)));
                        }
                    }
                }
            }
            let columns = right - left + 1;
            let mut cells = SmallVec::from_elem(wall, columns * (bottom - top + 1));
            region.iter().for_each(|&(row, column, mark)| cells[(row - top) * columns + column - left] = mark);
            pieces.push(Self { columns, cells });
        }
        pieces
    }

    /// On a NoGo strip a run of stones is one stone, and `X.X` at an end is `.X`.
    fn shorten(&mut self) {
        self.cells.dedup_by(|a, b| a == b && *a != b'.');
        for _ in 0..2 {
            if self.cells.ends_with(b"X.X") || self.cells.ends_with(b"O.O") {
                self.cells.pop();
            }
            self.cells.reverse();
        }
        self.columns = self.cells.len();
    }

    pub fn transposed(&self) -> Self {
        let column = |column| self.cells[column..].iter().step_by(self.columns).copied();
        Self { columns: self.rows(), cells: (0..self.columns).flat_map(column).collect() }
    }

    fn least_mirrored(mut self) -> Self {
        let lesser_turn =
            |cells: &mut [u8]| cells.iter().rev().map(rank).lt(cells.iter().map(rank)).then(|| cells.reverse());
        lesser_turn(&mut self.cells);
        if self.cells.len() > self.columns {
            let mut mirrored = SmallVec::from_slice(&self.cells);
            mirrored.chunks_mut(self.columns).for_each(<[u8]>::reverse);
            lesser_turn(&mut mirrored);
            return Self { columns: self.columns, cells: mirrored }.min(self);
        }
        self
    }

    fn least_turned(self) -> Self {
        match self.rows().cmp(&self.columns) {
            std::cmp::Ordering::Less => self.least_mirrored(),
            std::cmp::Ordering::Greater => self.transposed().least_mirrored(),
            std::cmp::Ordering::Equal => self.transposed().least_mirrored().min(self.least_mirrored()),
        }
    }
}
