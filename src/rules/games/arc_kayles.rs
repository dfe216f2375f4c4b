//! Arc Kayles: delete both ends of an edge, which may be a loop.

use crate::rules::graph::{Bits, Extras, GraphGame, steps};
use crate::rules::ply::Ply;

pub(crate) static ARC_KAYLES: GraphGame = GraphGame {
    name: "arc_kayles",
    extras: Extras::Loops,
    steps: steps!(
        |graph, _, out| out.extend(graph.edges().map(|(a, b)| Ply::new(a, b).candidate())),
        |graph, _, step| graph.remove(&Bits::of([step.from, step.to])),
        // No move uses a vertex without an edge.
        |graph| graph.vertices = graph.around(&graph.vertices)
    ),
};
