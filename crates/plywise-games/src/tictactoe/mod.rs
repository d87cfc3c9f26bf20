//! Tic-tac-toe on any board up to 15x15, with any length of line. X moves first. The rule
//! `players=3` adds a third player, Z.
//!
//! A position is the rows from the top, as `xo./.x./...`, and a move is a cell, with `a1` at the
//! bottom left.
//!
//! ```
//! use plywise::{Limits, Value, search::Solver};
//! use plywise_games::tictactoe::TicTacToe;
//!
//! let game = TicTacToe::new(3, 3, 3)?;
//! assert_eq!(Solver::new().solve(&game, &Limits::new())?.value, Value::DRAW);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod eval;
mod features;
mod game;
mod notation;
mod shape;

pub use eval::OpenLines;
pub use game::TicTacToe;
pub use shape::Cell;
