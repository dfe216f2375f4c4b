//! The handles of the public API: games, sums, rulesets and solvers. The layers above add questions and files to them.

mod board;
mod calculator;
mod cells;
mod game;
mod game_board;
mod graph_order;
mod laws;
mod listing;
mod method;
mod pace;
mod region;
mod ruleset;
mod solver;
mod sum;

pub(crate) use board::Form;
pub use board::{Board, RatedMove};
pub use cells::{CellMove, cell};
pub(crate) use game::listed;
pub use game::{Game, Move};
pub(crate) use game_board::by_bounds;
pub use graph_order::graph_order;
pub use listing::Listing;
pub use method::Method;
pub use region::Region;
pub use ruleset::Ruleset;
pub use solver::Solver;
pub use sum::{Sum, SumMove};
