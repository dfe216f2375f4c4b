//! Node Kayles: delete a vertex and all its neighbours.

use crate::rules::graph::{Extras, GraphGame, members};
use crate::rules::ply::Ply;

pub(crate) static NODE_KAYLES: GraphGame = GraphGame {
    name: "node_kayles",
    extras: Extras::None,
    moves: |graph, _, out| out.extend(members(graph.vertices).map(|vertex| Ply::at(vertex).candidate())),
    play: |graph, _, step| graph.remove(graph.rows[step.to] | 1 << step.to),
    prune: |_| {},
};
