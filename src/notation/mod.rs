//! The input language: the `.test` files of MCGS 1.0 to 1.7, and our additions to them.
//!
//! ```
//! use sumsolve::Player;
//! use sumsolve::notation::{Command, Reader, Status};
//!
//! let input = "[clobber_1xn] XO /* one move each */ {B win, W}";
//! let block = Reader::new(input.as_bytes()).next().expect("one block")?;
//! let case = &block.cases[0];
//! assert_eq!(case.command(), Command::Solve(Player::Left));
//! assert_eq!(case.comment(), "one move each");
//! assert_eq!(case.judge(Some("Loss")).status, Status::Fail);
//! # Ok::<(), sumsolve::notation::ParseError>(())
//! ```

mod case;
mod command;
mod comments;
mod database;
mod database_config;
mod division;
mod error;
mod expectation;
mod hash;
mod lexer;
mod pasted;
mod reader;
mod request;
mod section;
mod source;

pub use case::{Case, Status, Verdict};
pub use command::Command;
pub use database::DatabaseInfo;
pub use database_config::{DatabaseConfig, Family};
pub use division::Division;
pub use error::{ErrorCode, ParseError, Place, Warning};
pub use reader::{Block, Reader};
