//! Snort: put a stone on a free vertex that no enemy stone is adjacent to.

use crate::rules::graph::{Extras, Graph, GraphGame, members};
use crate::rules::parts::{Candidate, ONE_MOVE};
use crate::rules::ply::Ply;
use crate::value::Player;

/// A tint reserves a vertex for its player.
pub(crate) static SNORT: GraphGame = GraphGame {
    name: "snort",
    extras: Extras::Stones { repel_own: false },
    moves,
    play: |graph, player, step| graph.place_stone(player, step.to),
    prune,
};

fn moves(graph: &Graph, player: Player, out: &mut Vec<Candidate>) {
    let own = graph.tints[player.index()];
    out.extend(members(graph.vertices & !graph.tints[player.opponent().index()]).map(|vertex| {
        let denied = ((graph.rows[vertex] | 1 << vertex) & !own).count_ones() as i32;
        Candidate { hint: (denied - 1) * ONE_MOVE / 2, ..Ply::at(vertex).candidate() }
    }));
}

/// Nobody may play on a vertex with both tints. Along an edge between equal tints, a stone adds no tint.
fn prune(graph: &mut Graph) {
    graph.remove(graph.tints[0] & graph.tints[1]);
    for tinted in graph.tints {
        members(tinted).for_each(|vertex| graph.rows[vertex] &= !tinted);
    }
}
