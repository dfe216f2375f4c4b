//! Node Kayles: delete a vertex and all its neighbours.

use crate::rules::graph::{Bits, Extras, Graph, GraphGame, steps};
use crate::rules::parts::Candidate;
use crate::rules::ply::Ply;
use crate::value::Player;

pub(crate) static NODE_KAYLES: GraphGame =
    GraphGame { name: "node_kayles", extras: Extras::None, steps: steps!(moves, play, |_| {}) };

fn moves<B: Bits>(graph: &Graph<B>, _: Player, out: &mut Vec<Candidate>) {
    out.extend(graph.vertices.cells().map(|vertex| Ply::at(vertex).candidate()));
}

fn play<B: Bits>(graph: &mut Graph<B>, _: Player, step: Ply) {
    graph.remove(&graph.rows[step.to].or(&B::single(step.to)));
}
