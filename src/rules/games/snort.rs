//! Snort: put a stone on a free vertex that no enemy stone is adjacent to.

use crate::rules::graph::{Bits, Extras, Graph, GraphGame, steps};
use crate::rules::parts::{Candidate, ONE_MOVE};
use crate::rules::ply::Ply;
use crate::value::Player;

/// A tint reserves a vertex for its player.
pub(crate) static SNORT: GraphGame = GraphGame {
    name: "snort",
    extras: Extras::Stones { repel_own: false },
    steps: steps!(moves, |graph, player, step| graph.place_stone(player, step.to), |graph| graph.prune_tints(false)),
};

fn moves<B: Bits>(graph: &Graph<B>, player: Player, out: &mut Vec<Candidate>) {
    let (own, open) = (&graph.tints[player.index()], graph.vertices.minus(&graph.tints[player.opponent().index()]));
    out.extend(open.cells().map(|vertex| {
        let denied = graph.rows[vertex].or(&B::single(vertex)).minus(own).score();
        Candidate { hint: (denied - 1) * ONE_MOVE / 2, ..Ply::at(vertex).candidate() }
    }));
}
