//! A canonical order of a graph's vertices, by individualisation and refinement (McKay).
//!
//! Any order gives the same game, so an answer never depends on this one being canonical.

use smallvec::SmallVec;

use super::Bits;

/// After so many refinements, or fewer of a graph past 128 vertices, the least image so far is taken.
/// Only a highly regular graph needs more.
const MOST_REFINEMENTS: usize = 4096;

/// Enough for any degree.
const MOST_DIGITS: usize = u16::BITS as usize;

pub(crate) type Order = SmallVec<[u16; 64]>;

/// An ordered partition of the vertices.
#[derive(Clone)]
struct Partition<B> {
    /// Each cell stands at the place of its first vertex in the order, and the other places are empty.
    cells: Vec<B>,
    /// The place of each vertex's cell.
    places: Order,
    /// The vertices that share their cell.
    shared: B,
}

impl<B: Bits> Partition<B> {
    /// Puts a cell at a place, and gives the place after it.
    #[inline(always)]
    fn put(&mut self, at: usize, cell: B) -> usize {
        let (size, places) = (cell.count() as usize, &mut self.places[..]);
        cell.cells().for_each(|vertex| places[vertex] = at as u16);
        if size == 1 {
            self.shared = self.shared.minus(&cell);
        }
        self.cells[at] = cell;
        at + size
    }

    /// Splits cells until all the vertices of one have equally many neighbours in each other.
    fn refine(&mut self, rows: &[B], splitters: &mut Vec<B>) {
        // The numbers of neighbours in a splitter, in binary.
        let mut digits = [B::EMPTY; MOST_DIGITS];
        while let Some(splitter) = splitters.pop().filter(|_| !self.shared.is_empty()) {
            let (mut touched, mut used) = (B::EMPTY, 0);
            for vertex in splitter.cells() {
                let (mut carry, mut at) = (rows[vertex].and(&self.shared), 0);
                touched = touched.or(&carry);
                while !carry.is_empty() {
                    let digit = if at < used { digits[at].clone() } else { B::EMPTY };
                    (digits[at], carry) = (digit.or(&carry).minus(&digit.and(&carry)), digit.and(&carry));
                    at += 1;
                }
                used = used.max(at);
            }
            let mut places = B::EMPTY;
            while !touched.is_empty() {
                let place = self.places[touched.first()].into();
                places.insert(place);
                touched = touched.minus(&self.cells[place]);
            }
            while !places.is_empty() {
                let (first, mut at) = (places.last(), places.last());
                let mut rest = self.cells[first].clone();
                places.remove(first);
                while !rest.is_empty() {
                    let fewer = |least: B, digit| Some(least.minus(digit)).filter(|it| !it.is_empty()).unwrap_or(least);
                    let least = digits[..used].iter().rfold(rest.clone(), fewer);
                    rest = rest.minus(&least);
                    if at > first || !rest.is_empty() {
                        at = self.put(at, least.clone());
                        splitters.push(least);
                    }
                }
            }
        }
        splitters.clear();
    }
}

struct Leaf<B> {
    order: Order,
    image: Vec<B>,
    path: Order,
}

struct Labelling<'g, B> {
    rows: &'g [B],
    splitters: Vec<B>,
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
        let mut splitters = Vec::with_capacity(rows.len());
        splitters.extend(classes.into_iter().filter(|class| !class.is_empty()));
        let shared = splitters.iter().fold(B::EMPTY, |all, class| all.or(class));
        let (cells, places) = (vec![B::EMPTY; shared.count() as usize], Order::from_elem(0, rows.len()));
        let mut partition = Partition { cells, places, shared };
        splitters.iter().fold(0, |at, class| partition.put(at, class.clone()));
        let (path, automorphisms) = (Order::new(), Vec::new());
        let mut labelling = Labelling { rows, splitters, path, least: None, automorphisms, refinements: 0 };
        labelling.search(&mut partition);
        let Labelling { least, refinements, automorphisms, .. } = labelling;
        Self { order: least.map(|leaf| leaf.order).unwrap_or_default(), refinements, automorphisms }
    }
}

/// The rows of the graph whose vertex k is `order[k]`.
pub(super) fn image<B: Bits>(rows: &[B], order: &[u16]) -> impl Iterator<Item = B> {
    let mut place = Order::from_elem(0, rows.len());
    (0..).zip(order).for_each(|(new, &old)| place[usize::from(old)] = new);
    order.iter().map(move |&old| B::of(rows[usize::from(old)].cells().map(|other| place[other].into())))
}

impl<B: Bits> Labelling<'_, B> {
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

    /// Visits the orders that refine a partition, and gives the length of the path from which the search is to go on.
    fn search(&mut self, partition: &mut Partition<B>) -> usize {
        self.refinements += 1;
        partition.refine(self.rows, &mut self.splitters);
        let Partition { cells, shared, .. } = &*partition;
        // Twins may stand in any order, and parting them splits no other cell.
        let needs_choice =
            |cell: &B| cell.meets(shared) && cell.cells().skip(1).any(|other| !self.are_twins(cell.first(), other));
        let Some(at) = cells.iter().position(needs_choice) else {
            let mut order = Order::with_capacity(cells.len());
            cells.iter().for_each(|cell| cell.cells().for_each(|vertex| order.push(vertex as u16)));
            return self.leaf(order);
        };
        let (depth, mut tried) = (self.path.len(), B::EMPTY);
        for vertex in cells[at].cells() {
            if !tried.is_empty() && self.refinements * cells.len().div_ceil(128).pow(2) >= MOST_REFINEMENTS {
                return 0;
            }
            if tried.cells().any(|other| self.are_twins(vertex, other)) || self.orbit(tried.clone()).has(vertex) {
                continue;
            }
            tried.insert(vertex);
            let mut finer = partition.clone();
            finer.put(at, B::single(vertex));
            finer.put(at + 1, cells[at].minus(&B::single(vertex)));
            self.path.push(vertex as u16);
            self.splitters.push(B::single(vertex));
            let resume = crate::platform::deeper(|| self.search(&mut finer));
            self.path.pop();
            if resume < depth {
                return resume;
            }
        }
        depth
    }

    fn leaf(&mut self, order: Order) -> usize {
        let image = if self.path.is_empty() { Vec::new() } else { image(self.rows, &order).collect() };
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
