//! Col: put a stone on a free vertex that none of your own stones is adjacent to.

use crate::rules::graph::{Bits, Extras, Graph, GraphGame, steps};
use crate::rules::parts::{Candidate, ONE_MOVE};
use crate::rules::ply::Ply;
use crate::value::Player;

/// A tint bars its player from a vertex.
pub(crate) static COL: GraphGame = GraphGame {
    name: "col",
    extras: Extras::Stones { repel_own: true },
    steps: steps!(moves, |graph, player, step| graph.place_stone(player, step.to), |graph| graph.prune_tints(true)),
};

fn moves<B: Bits>(graph: &Graph<B>, player: Player, out: &mut Vec<Candidate>) {
    let open = graph.vertices.minus(&graph.tints[player.index()]);
    out.extend(open.cells().map(|vertex| {
        let lost = graph.rows[vertex].and(&open).score();
        let is_reserved = graph.tints[player.opponent().index()].has(vertex);
        Candidate { hint: -(lost + 2 * is_reserved as i32) * ONE_MOVE / 4, ..Ply::at(vertex).candidate() }
    }));
}
