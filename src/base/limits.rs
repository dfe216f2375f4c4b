//! The limits on input. Anything past one is refused at once, with [`ErrorKind::TooLarge`](crate::ErrorKind).
//!
//! `docs/limits.md` lists them for users, and a test holds the two together.

/// The most cells of one board.
pub const MAX_CELLS: usize = 1 << 20;

/// The most games in one sum.
pub const MAX_GAMES: usize = 1 << 20;

/// The deepest nesting of braces, bars and parentheses in an expression.
pub const MAX_NESTING: usize = 1000;

/// The largest magnitude of an integer, numerator or heap in a position's text.
pub const MAX_INTEGER: i64 = i32::MAX as i64;

/// The most moves that are returned as one list.
pub const MAX_LISTED_MOVES: usize = 1 << 22;

/// The most bytes of one item of the input language; also of one block's positions, of its comments and of the games
/// that it expects.
pub const MAX_ITEM_BYTES: usize = 1 << 24;

/// The most commands in one block.
pub const MAX_COMMANDS: usize = 1 << 16;

/// The most positions that [`Ruleset::check`](crate::Ruleset::check) follows from its samples.
pub const MAX_CHECKED_POSITIONS: usize = 1 << 18;

/// The most bytes in which a cache remembers the replies of users' rules, if a sixteenth of its cap is more. Past it,
/// it forgets the oldest.
pub const MAX_REMEMBERED_BYTES: usize = 1 << 27;

/// The most threads on one search. A higher setting means this many.
pub const MAX_THREADS: usize = 1024;

/// The largest product of the blocks and the cells of one connected NoGo region that is searched.
pub const MAX_NOGO_BLOCK_CELLS: usize = 1 << 26;

/// The most cells of a board in a database's configuration.
pub const MAX_DATABASE_CELLS: usize = 64;

/// The most positions that one section of a database's configuration may ask for.
pub const MAX_DATABASE_POSITIONS: u64 = 1 << 40;

/// The most cells of an Amazons board whose territory is counted.
pub const MAX_TERRITORY_CELLS: usize = 128;

/// The most cells of a [`Board`](crate::Board), those of 19×19.
pub const MAX_ENGINE_CELLS: usize = 361;

/// The most columns of a tuned one.
pub const MAX_ENGINE_COLUMNS: usize = 63;

/// The most moves of a [line of best play](crate::Solver::line).
pub const MAX_LINE_MOVES: usize = 1 << 12;

/// The most positions of a [strategy](crate::Solver::strategy).
pub const MAX_STRATEGY_POSITIONS: usize = 1 << 13;

/// The most vertices of a graph, which are numbered from 0.
pub const MAX_VERTICES: usize = 1 << 10;

/// The same in Hackenbush.
pub const MAX_HACKENBUSH_VERTICES: usize = 128;

/// The most edges of a Hackenbush position.
pub const MAX_HACKENBUSH_EDGES: usize = 512;

/// The most digits of an octal code, or numbers of a subtraction set.
pub const MAX_HEAP_RULE: usize = 1 << 12;

/// The most nodes that the operators of one expression may take while it is read.
pub const MAX_OPERATOR_NODES: u64 = 1 << 20;

/// The most cells of the boards that [`Ruleset::positions`](crate::Ruleset::positions) lists.
pub const MAX_LISTED_CELLS: usize = 64;

/// The most vertices of the graphs that it lists.
pub const MAX_LISTED_VERTICES: usize = 7;

/// The most bytes of a [text of rules](crate::Ruleset::from_text).
pub const MAX_RULES_BYTES: usize = 1 << 16;

/// The most characters of its title.
pub const MAX_TITLE_BYTES: usize = 64;

/// The most rules in it. One that shifts a group counts for two or more.
pub const MAX_RULES: usize = 64;

/// The most cells of one of its pictures.
pub const MAX_PICTURE_CELLS: usize = 64;

/// The most letters and digits that it may name as cells.
pub const MAX_NAMED_CELLS: usize = 14;

/// The most steps that are taken to show that its play ends.
pub const MAX_ENDING_STEPS: usize = 1 << 26;

/// The most cells of a board of such a game.
pub const MAX_RULES_BOARD_CELLS: usize = 1 << 10;

/// The most cells of all its pictures, in each direction and with each number of repeats that such a board has room for.
pub const MAX_LAID_CELLS: usize = 1 << 21;
