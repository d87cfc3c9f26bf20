//! Connect Four, on the usual seven columns of six.
//!
//! A position is the columns played, counted from 1: `4453`.
//!
//! ```
//! use plywise::{Limits, Value, search::Solver};
//! use plywise_games::connect4::Connect4;
//!
//! let game: Connect4 = "4455".parse()?;
//! assert_eq!(Solver::new().solve(&game, &Limits::new())?.value, Value::Win(3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bounds;
mod eval;
mod features;
mod game;
mod grid;
mod notation;

pub use eval::Threats;
pub use game::{Column, Connect4};
