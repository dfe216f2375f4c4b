//! A canonical order of a graph's vertices, by individualisation and refinement (McKay).
//!
//! Any order gives the same game, so an answer never depends on this one being canonical.

use smallvec::SmallVec;

use super::Bits;

/// After so many refinements, or fewer of a graph past 128 vertices, the least image so far is taken.
/// Only a highly regular graph needs more.
const MOST_REFINEMENTS: usize = 4096;

/// An ordered partition of the vertices.
type Cells<B> = SmallVec<[B; 24]>;
pub(crate) type Order = SmallVec<[u16; 32]>;

struct Leaf<B> {
    order: Order,
    image: Cells<B>,
    path: Order,
}

struct Labelling<'g, B> {
    rows: &'g [B],
    count: usize,
    /// The vertices that were singled out on the way here.
    path: Order,
    least: Option<Leaf<B>>,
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
    pub fn of<B: Bits>(rows: &[B], classes: impl IntoIterator<Item = B>) -> Self {
        let cells = Cells::from_iter(classes.into_iter().filter(|class| !class.is_empty()));
        let count = cells.iter().map(|cell| cell.count() as usize).sum();
        let (path, automorphisms) = (Order::new(), Vec::new());
        let mut labelling = Labelling { rows, count, path, least: None, automorphisms, refinements: 0 };
        labelling.search(cells.clone(), cells);
        let Labelling { least, refinements, automorphisms, .. } = labelling;
        Self { order: least.map(|leaf| leaf.order).unwrap_or_default(), refinements, automorphisms }
    }
}

/// The rows of the graph whose vertex k is `order[k]`.
pub(super) fn image<B: Bits>(rows: &[B], order: &[u16]) -> Cells<B> {
    let mut place = SmallVec::<[u16; 128]>::from_elem(0, rows.len());
    (0..).zip(order).for_each(|(new, &old)| place[usize::from(old)] = new);
    order.iter().map(|&old| B::of(rows[usize::from(old)].cells().map(|other| place[other].into()))).collect()
}

impl<B: Bits> Labelling<'_, B> {
    /// Splits cells until all the vertices of one have equally many neighbours in each other.
    fn refine(&mut self, cells: &mut Cells<B>, mut splitters: Cells<B>) {
        self.refinements += 1;
        while cells.len() < self.count
            && let Some(splitter) = splitters.pop()
        {
            let touched = splitter.cells().fold(B::EMPTY, |all, vertex| all.or(&self.rows[vertex]));
            for at in (0..cells.len()).rev() {
                let cell = &cells[at];
                if !cell.meets(&touched) || cell.cells().nth(1).is_none() {
                    continue;
                }
                let mut groups = SmallVec::<[(u32, B); 8]>::new();
                groups.extend(Some((0, cell.minus(&touched))).filter(|(_, untouched)| !untouched.is_empty()));
                for vertex in cell.and(&touched).cells() {
                    let degree = self.rows[vertex].and(&splitter).count();
                    match groups.binary_search_by_key(&degree, |group| group.0) {
                        Ok(known) => groups[known].1.insert(vertex),
                        Err(place) => groups.insert(place, (degree, B::single(vertex))),
                    }
                }
                if groups.len() > 1 {
                    cells[at] = groups[0].1.clone();
                    cells.insert_many(at + 1, groups[1..].iter().map(|group| group.1.clone()));
                    splitters.extend(groups.into_iter().map(|group| group.1));
                }
            }
        }
    }

    /// Whether exchanging two vertices of one cell, and no others, is an automorphism.
    fn are_twins(&self, a: usize, b: usize) -> bool {
        let both = B::of([a, b]);
        self.rows[a].minus(&both) == self.rows[b].minus(&both) && self.rows[a].has(a) == self.rows[b].has(b)
    }

    /// Where the automorphisms that fix the path take these vertices.
    fn orbit(&self, mut set: B) -> B {
        let fixes_path = |map: &&Order| self.path.iter().all(|&vertex| map[usize::from(vertex)] == vertex);
        loop {
            let maps = self.automorphisms.iter().filter(fixes_path);
            let wider = maps.fold(set.clone(), |set, map| set.or(&B::of(set.cells().map(|vertex| map[vertex].into()))));
            if std::mem::replace(&mut set, wider) == set {
                return set;
            }
        }
    }

    /// Visits the orders that refine `cells`, and gives the length of the path from which the search is to go on.
    fn search(&mut self, mut cells: Cells<B>, splitters: Cells<B>) -> usize {
        self.refine(&mut cells, splitters);
        // Twins may stand in any order, and parting them splits no other cell.
        let needs_choice = |cell: &B| cell.cells().skip(1).any(|other| !self.are_twins(cell.first(), other));
        let Some(at) = cells.iter().position(needs_choice) else {
            return self.leaf(cells.iter().flat_map(B::cells).map(|vertex| vertex as u16).collect());
        };
        let (depth, mut tried) = (self.path.len(), B::EMPTY);
        for vertex in cells[at].cells() {
            if !tried.is_empty() && self.refinements * self.count.div_ceil(128).pow(2) >= MOST_REFINEMENTS {
                return 0;
            }
            if tried.cells().any(|other| self.are_twins(vertex, other)) || self.orbit(tried.clone()).has(vertex) {
                continue;
            }
            tried.insert(vertex);
            let mut finer = cells.clone();
            finer[at].remove(vertex);
            finer.insert(at, B::single(vertex));
            self.path.push(vertex as u16);
            let resume = crate::platform::deeper(|| self.search(finer, Cells::from_iter([B::single(vertex)])));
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
