//! The normal form of graphs, for users' own games.

use crate::error::{Error, ErrorKind, Result};
use crate::limits::MAX_VERTICES;
use crate::rules::graph::{Bits, Graph, Labels, Set, Wide};

/// The vertices of a graph in an order under which isomorphic graphs become equal, for [`Rules::normal_form`].
///
/// Vertex k has `labels[k]`, which an isomorphism must keep. Give `order[k]` the number k. The order is always a
/// permutation, so the game is the same; only for a highly regular graph may two copies fail to become equal.
///
/// ```
/// let order = sumsolve::graph_order(&[0, 0, 0], &[(0, 1), (0, 2)])?;
/// assert_eq!(order[2], 0);
/// # Ok::<(), sumsolve::Error>(())
/// ```
///
/// # Errors
/// There are more than [`MAX_VERTICES`], or an edge has an end that is no vertex.
///
/// [`Rules::normal_form`]: crate::Rules::normal_form
pub fn graph_order(labels: &[u32], edges: &[(usize, usize)]) -> Result<Vec<usize>> {
    if labels.len() <= Set::CAPACITY { order::<Set>(labels, edges) } else { order::<Wide>(labels, edges) }
}

fn order<B: Bits>(labels: &[u32], edges: &[(usize, usize)]) -> Result<Vec<usize>> {
    let (graph, mut classes) = (graph_of(labels.len(), edges)?, std::collections::BTreeMap::<u32, B>::new());
    for (vertex, &label) in labels.iter().enumerate() {
        classes.entry(label).or_default().insert(vertex);
    }
    Ok(Labels::of(&graph.rows, classes.into_values()).order.into_iter().map(usize::from).collect())
}

pub(super) fn graph_of<B: Bits>(vertices: usize, edges: &[(usize, usize)]) -> Result<Graph<B>> {
    if vertices > MAX_VERTICES {
        return Err(Error::new(ErrorKind::TooLarge, format!("a graph may have at most {MAX_VERTICES} vertices")));
    }
    let mut graph = Graph::default();
    (0..vertices).for_each(|vertex| graph.add_vertex(vertex));
    for &(a, b) in edges {
        if a.max(b) >= vertices {
            let message = format!("the edge {a}-{b} does not fit a graph of {vertices} vertices");
            return Err(Error::new(ErrorKind::InvalidArgument, message));
        }
        graph.add_edge(a, b);
    }
    Ok(graph)
}
