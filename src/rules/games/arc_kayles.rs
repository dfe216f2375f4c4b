//! Arc Kayles: delete both ends of an edge, which may be a loop.

use crate::rules::graph::{Extras, Graph, GraphGame, members};
use crate::rules::ply::Ply;

pub(crate) static ARC_KAYLES: GraphGame = GraphGame {
    name: "arc_kayles",
    extras: Extras::Loops,
    moves: |graph, _, out| out.extend(graph.edges().map(|(a, b)| Ply::new(a, b).candidate())),
    play: |graph, _, step| graph.remove(1 << step.from | 1 << step.to),
    prune,
};

/// No move uses a vertex without an edge.
fn prune(graph: &mut Graph) {
    graph.vertices = members(graph.vertices).fold(0, |ends, vertex| ends | graph.rows[vertex]);
}
