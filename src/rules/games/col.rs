//! Col: put a stone on a free vertex that none of your own stones is adjacent to.

use crate::rules::graph::{Extras, Graph, GraphGame, members};
use crate::rules::parts::{Candidate, ONE_MOVE};
use crate::rules::ply::Ply;
use crate::value::Player;

/// A tint bars its player from a vertex.
pub(crate) static COL: GraphGame = GraphGame {
    name: "col",
    extras: Extras::Stones { repel_own: true },
    moves,
    play: |graph, player, step| graph.place_stone(player, step.to),
    prune,
};

fn moves(graph: &Graph, player: Player, out: &mut Vec<Candidate>) {
    let open = graph.vertices & !graph.tints[player.index()];
    out.extend(members(open).map(|vertex| {
        let lost = (graph.rows[vertex] & open).count_ones() as i32;
        let is_reserved = graph.tints[player.opponent().index()] >> vertex & 1;
        Candidate { hint: -(lost + 2 * is_reserved as i32) * ONE_MOVE / 4, ..Ply::at(vertex).candidate() }
    }));
}

/// Nobody may play on a vertex with both tints. Along an edge between opposite tints, a stone adds no tint.
fn prune(graph: &mut Graph) {
    graph.remove(graph.tints[0] & graph.tints[1]);
    for side in 0..2 {
        members(graph.tints[side]).for_each(|vertex| graph.rows[vertex] &= !graph.tints[side ^ 1]);
    }
}
