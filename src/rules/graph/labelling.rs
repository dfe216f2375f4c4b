//! A canonical order of a graph's vertices, by individualisation and refinement (McKay).
//!
//! Any order gives the same game, so an answer never depends on this one being canonical.

use smallvec::SmallVec;

use super::{Set, members};

/// After so many refinements the least image so far is taken. Only a highly regular graph needs more.
const MOST_REFINEMENTS: usize = 4096;

/// An ordered partition of the vertices.
type Cells = SmallVec<[Set; 24]>;
pub(crate) type Order = SmallVec<[u8; 32]>;

struct Leaf {
    order: Order,
    image: Cells,
    path: Order,
}

struct Labelling<'g> {
    rows: &'g [Set],
    vertices: Set,
    /// The vertices that were singled out on the way here.
    path: Order,
    least: Option<Leaf>,
    /// Each maps a vertex's number to its image.
    automorphisms: Vec<Order>,
    refinements: usize,
}

pub(crate) struct Labels {
    /// The vertices, class by class, in an order under which isomorphic graphs become equal.
    pub order: Order,
    /// How many it took.
    pub refinements: usize,
    /// Those that were met on the way. Each maps a vertex's number to its image.
    pub automorphisms: Vec<Order>,
}

impl Labels {
    /// No edge may leave the classes.
    pub fn of(rows: &[Set], classes: impl IntoIterator<Item = Set>) -> Self {
        let cells = Cells::from_iter(classes.into_iter().filter(|&class| class != 0));
        let vertices = cells.iter().fold(0, |all, cell| all | cell);
        let (path, automorphisms) = (Order::new(), Vec::new());
        let mut labelling = Labelling { rows, vertices, path, least: None, automorphisms, refinements: 0 };
        labelling.search(cells.clone(), cells);
        let Labelling { least, refinements, automorphisms, .. } = labelling;
        Self { order: least.map(|leaf| leaf.order).unwrap_or_default(), refinements, automorphisms }
    }
}

/// The rows of the graph whose vertex k is `order[k]`.
pub(super) fn image(rows: &[Set], order: &[u8]) -> Cells {
    let mut place = [0; Set::BITS as usize];
    (0..).zip(order).for_each(|(new, &old)| place[usize::from(old)] = new);
    let row = |&old: &u8| members(rows[usize::from(old)]).fold(0, |row, other| row | 1 << place[other]);
    order.iter().map(row).collect()
}

fn is_single(cell: Set) -> bool {
    cell & (cell - 1) == 0
}

impl Labelling<'_> {
    /// Splits cells until all the vertices of one have equally many neighbours in each other.
    fn refine(&mut self, cells: &mut Cells, mut splitters: Cells) {
        self.refinements += 1;
        let count = self.vertices.count_ones() as usize;
        while cells.len() < count
            && let Some(splitter) = splitters.pop()
        {
            let touched = members(splitter).fold(0, |all, vertex| all | self.rows[vertex]);
            for at in (0..cells.len()).rev() {
                let cell = cells[at];
                if cell & touched == 0 || is_single(cell) {
                    continue;
                }
                let mut groups = SmallVec::<[(u32, Set); 8]>::new();
                groups.extend((cell & !touched != 0).then_some((0, cell & !touched)));
                for vertex in members(cell & touched) {
                    let degree = (self.rows[vertex] & splitter).count_ones();
                    match groups.binary_search_by_key(&degree, |group| group.0) {
                        Ok(known) => groups[known].1 |= 1 << vertex,
                        Err(place) => groups.insert(place, (degree, 1 << vertex)),
                    }
                }
                if groups.len() > 1 {
                    cells[at] = groups[0].1;
                    cells.insert_many(at + 1, groups[1..].iter().map(|group| group.1));
                    splitters.extend(groups.iter().map(|group| group.1));
                }
            }
        }
    }

    /// Whether exchanging two vertices of one cell, and no others, is an automorphism.
    fn are_twins(&self, a: usize, b: usize) -> bool {
        (self.rows[a] ^ self.rows[b]) & !(1 << a | 1 << b) == 0 && self.rows[a] >> a & 1 == self.rows[b] >> b & 1
    }

    /// Where the automorphisms that fix the path take these vertices.
    fn orbit(&self, mut set: Set) -> Set {
        let fixes_path = |map: &&Order| self.path.iter().all(|&vertex| map[usize::from(vertex)] == vertex);
        loop {
            let maps = self.automorphisms.iter().filter(fixes_path);
            let wider = maps.fold(set, |set, map| members(set).fold(set, |set, vertex| set | 1 << map[vertex]));
            if std::mem::replace(&mut set, wider) == wider {
                return set;
            }
        }
    }

    /// Visits the orders that refine `cells`, and gives the length of the path from which the search is to go on.
    fn search(&mut self, mut cells: Cells, splitters: Cells) -> usize {
        self.refine(&mut cells, splitters);
        // Twins may stand in any order, and parting them splits no other cell.
        let needs_choice = |&cell: &Set| {
            let first = cell.trailing_zeros() as usize;
            members(cell).skip(1).any(|other| !self.are_twins(first, other))
        };
        let Some(at) = cells.iter().position(needs_choice) else {
            return self.leaf(cells.iter().flat_map(|&cell| members(cell)).map(|vertex| vertex as u8).collect());
        };
        let (depth, mut tried) = (self.path.len(), 0);
        for vertex in members(cells[at]) {
            if tried != 0 && self.refinements >= MOST_REFINEMENTS {
                return 0;
            }
            if members(tried).any(|other| self.are_twins(vertex, other)) || self.orbit(tried) >> vertex & 1 == 1 {
                continue;
            }
            tried |= 1 << vertex;
            let mut finer = cells.clone();
            finer[at] &= !(1 << vertex);
            finer.insert(at, 1 << vertex);
            self.path.push(vertex as u8);
            let resume = crate::platform::deeper(|| self.search(finer, Cells::from_slice(&[1 << vertex])));
            self.path.pop();
            if resume < depth {
                return resume;
            }
        }
        depth
    }

    fn leaf(&mut self, order: Order) -> usize {
        let image = if self.path.is_empty() { Cells::new() } else { image(self.rows, &order) };
        match &self.least {
            Some(least) if least.image < image => {}
            // An automorphism maps the branch that has been searched onto this one, from where the two part.
            Some(least) if least.image == image => {
                let mut map = Order::from_elem(0, self.rows.len());
                least.order.iter().zip(&order).for_each(|(&from, &to)| map[usize::from(from)] = to);
                self.automorphisms.push(map);
                return least.path.iter().zip(&self.path).take_while(|(a, b)| a == b).count();
            }
            _ => self.least = Some(Leaf { order, image, path: self.path.clone() }),
        }
        self.path.len()
    }
}
