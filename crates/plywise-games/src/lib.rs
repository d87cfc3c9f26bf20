//! Games for the [`plywise`] search library, each with its rules, notation and evaluation, and each
//! behind a Cargo feature of its name. The feature `pgn` adds records for any game, and `records` is that
//! with Xiangqi and draughts.
//!
//! ```
//! use plywise::{Engine, Limits};
//! use plywise_games::Notation;
//! use plywise_games::xiangqi::{Classic, Xiangqi};
//!
//! let game: Xiangqi = "5k3/9/1c2R4/9/1P3N2P/9/2n1p1P2/4B4/4A4/2BAK4 w".parse()?;
//! let report = Engine::new(Classic::new()).search(&game, &Limits::new().nodes(100_000))?;
//! assert_eq!(game.move_text(report.best_move().unwrap()), "e7e8");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]
// The games share helpers, of which any one game uses only some.
#![cfg_attr(
    not(all(feature = "draughts", feature = "tictactoe", feature = "xiangqi")),
    allow(dead_code)
)]

#[cfg(feature = "connect4")]
pub mod connect4;
pub mod diagram;
#[cfg(feature = "draughts")]
pub mod draughts;
#[cfg(feature = "einstein")]
pub mod einstein;
#[doc(hidden)]
pub mod embedded;
mod error;
#[cfg(any(feature = "draughts", feature = "xiangqi"))]
mod fading;
pub mod layout;
#[cfg(feature = "liars-dice")]
pub mod liars_dice;
mod notation;
#[cfg(feature = "poker")]
pub mod poker;
#[cfg(feature = "pgn")]
pub mod record;
mod rules;
mod style;
#[cfg(feature = "pgn")]
pub mod text;
#[cfg(feature = "tictactoe")]
pub mod tictactoe;
#[cfg(feature = "twenty48")]
pub mod twenty48;
#[cfg(feature = "xiangqi")]
pub mod xiangqi;

pub use error::Error;
pub use notation::{Notation, illegal_move, unnumbered, with_ranks_shifted};
pub use rules::{Rule, Rules};
pub use style::Style;
