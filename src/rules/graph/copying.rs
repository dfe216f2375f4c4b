//! Copying: she answers each move of his with its image under a symmetry, and so has the last move.

use super::Bits;
use super::labelling::Order;

/// So many symmetries of a graph are looked at.
const MOST_SYMMETRIES: usize = 48;

/// A symmetry that is its own inverse.
pub(super) struct Mirror<B> {
    images: Order,
    /// The vertices on which a move would spoil its own image.
    pub spoiled: B,
}

impl<B: Bits> Mirror<B> {
    /// Those among the symmetries that `generators` make. A move on a vertex spoils a move there, and on its neighbours
    /// too if `neighbours_clash`.
    pub fn all(rows: &[B], vertices: &B, generators: &[Order], neighbours_clash: bool) -> Vec<Self> {
        let after = |first: &Order, then: &Order| Order::from_iter(first.iter().map(|&to| then[usize::from(to)]));
        let (mut group, mut done) = (generators.to_vec(), 0);
        while done < group.len() && group.len() < MOST_SYMMETRIES {
            for product in generators.iter().map(|generator| after(&group[done], generator)).collect::<Vec<_>>() {
                group.extend((!group.contains(&product)).then_some(product));
            }
            done += 1;
        }
        let mirror = |images: Order| {
            let image = |vertex: usize| usize::from(images[vertex]);
            let is_spoiled =
                |&vertex: &usize| image(vertex) == vertex || neighbours_clash && rows[vertex].has(image(vertex));
            let spoiled = B::of(vertices.cells().filter(is_spoiled));
            (spoiled != *vertices && vertices.cells().all(|vertex| image(image(vertex)) == vertex))
                .then_some(Self { images, spoiled })
        };
        group.into_iter().filter_map(mirror).collect()
    }

    /// Whether each vertex that is open to him has an image that is open to her, and stays so when he takes the vertex.
    /// The same then holds after her answer.
    #[inline]
    pub fn answers(&self, his: &B, hers: &B) -> bool {
        !his.meets(&self.spoiled) && his.cells().all(|vertex| hers.has(self.images[vertex].into()))
    }
}
