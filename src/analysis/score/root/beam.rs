//! The best-rated moves of a whole board, as a tree for alpha-beta.

use rustc_hash::FxHashMap;

use crate::engine::{Metered, ScoreBounds, Step, Tree, Worker, alpha_beta};
use crate::rules::kernel::whole::Pieces;
use crate::rules::{Bitboards, MoveCode, Rater};
use crate::value::Player;

/// The moves that are searched at the root, and below it.
const ROOT_WIDTH: usize = 16;
const WIDTH: usize = 6;

/// A move, and a guess at its margin in [`ScoreBounds::POINT`]s.
#[derive(Clone, Copy)]
pub(super) struct Proposal {
    pub code: MoveCode,
    pub guess: i64,
}

/// A position, and the move that has led to it.
#[derive(Clone)]
struct Node {
    pieces: Pieces,
    mover: Player,
    code: MoveCode,
}

struct Beam {
    /// Holds the position that is being looked at.
    board: Bitboards,
    rater: Rater,
    bounds: FxHashMap<u128, ScoreBounds>,
    replies: FxHashMap<u128, Vec<Node>>,
}

/// Keeps the best move so far in `proposal`.
pub(super) fn propose(
    worker: &mut Worker,
    board: &Bitboards,
    mover: Player,
    proposal: &mut Option<Proposal>,
) -> Step<()> {
    let mut beam =
        Beam { board: *board, rater: Rater::default(), bounds: FxHashMap::default(), replies: FxHashMap::default() };
    let replies = beam.best_rated(worker, mover, ROOT_WIDTH)?;
    alpha_beta(worker, &mut beam, &replies, |at, guess| *proposal = Some(Proposal { code: replies[at].code, guess }))
}

impl Beam {
    /// Sets the board to a node, and gives its key.
    fn go_to(&mut self, node: &Node) -> u128 {
        self.board.pieces = node.pieces;
        self.board.key(node.mover)
    }

    fn best_rated(&mut self, worker: &mut Worker, mover: Player, most: usize) -> Step<Vec<Node>> {
        let replies = Vec::from_iter(self.rater.rate(&self.board, mover, self.board.looks().proving, most).filter_map(
            |(step, _)| {
                Some(Node {
                    pieces: self.board.after(mover, step)?,
                    mover: mover.opponent(),
                    code: step.candidate().code,
                })
            },
        ));
        worker.tick(32 + self.rater.moves_rated()).map(|()| replies)
    }
}

impl Tree<Worker<'_>> for Beam {
    type Node = Node;

    const FIRST_DEPTH: u32 = 0;

    fn bounds(&mut self, worker: &mut Worker, node: &mut Node) -> Step<ScoreBounds> {
        let key = self.go_to(node);
        if let Some(&known) = self.bounds.get(&key) {
            return Ok(known);
        }
        let known = worker.probe([&*self.board.position()].into_iter(), node.mover.index())?;
        self.bounds.insert(key, known);
        Ok(known)
    }

    fn replies(&mut self, worker: &mut Worker, node: &Node) -> Step<Vec<Node>> {
        let key = self.go_to(node);
        self.replies.remove(&key).map_or_else(|| self.best_rated(worker, node.mover, WIDTH), Ok)
    }

    fn keep(&mut self, node: &Node, replies: Vec<Node>) {
        let key = self.go_to(node);
        self.replies.insert(key, replies);
    }
}
