//! Adversarial game search. Describe a game, and get an opponent.
//!
//! ```
//! use plywise::{Engine, Game, Limits, Outcome, Player, Turn, Value, eval};
//!
//! /// Take one to three sticks. Whoever takes the last one wins.
//! #[derive(Clone)]
//! struct Nim {
//!     sticks: u32,
//!     player: Player,
//! }
//!
//! impl Game for Nim {
//!     type Move = u32;
//!
//!     fn turn(&self) -> Turn {
//!         match self.sticks {
//!             0 => Turn::Over(Outcome::Win(1 - self.player)),
//!             _ => Turn::Player(self.player),
//!         }
//!     }
//!
//!     fn moves(&self, moves: &mut Vec<u32>) {
//!         moves.extend(1..=self.sticks.min(3));
//!     }
//!
//!     fn play(&mut self, taken: &u32) {
//!         self.sticks -= taken;
//!         self.player = 1 - self.player;
//!     }
//! }
//!
//! let game = Nim { sticks: 10, player: 0 };
//! let report = Engine::new(eval::Zero).search(&game, &Limits::new().depth(10))?;
//! assert_eq!(report.best_move(), Some(&2));
//! assert_eq!(report.value, Value::Win(5));
//! # Ok::<(), plywise::Error>(())
//! ```
//!
//! | to | use |
//! | --- | --- |
//! | describe a game | [`Game`] |
//! | find mistakes in that description | [`game::conformance`] |
//! | judge unfinished positions | [`eval`] |
//! | put an opponent in a game loop | [`Bot`] |
//! | play any game as well as time allows | [`Searcher`] |
//! | the same, for two players and no chance | [`Engine`] |
//! | the same, with chance | [`search::Expectimax`] |
//! | play with no evaluator | [`search::MonteCarlo`] |
//! | play and solve games with hidden information | [`hidden`] |
//! | weigh risk | [`utility`], [`search::Model`] |
//! | find the exact value, or a whole policy | [`search::Solver`] |
//! | run the algorithms as they are taught | [`search::Textbook`] |
//! | show why a move was chosen | [`explain`] |

// The searches keep their hooks for observers.
#![cfg_attr(not(feature = "explain"), allow(dead_code, unused_imports, unreachable_pub))]

mod bot;
#[allow(unsafe_code)]
mod cpu;
mod error;
pub mod eval;
#[cfg(feature = "explain")]
pub mod explain;
pub mod game;
pub mod hidden;
mod named;
pub mod search;
mod text;
pub mod utility;
mod value;

pub use bot::{Bot, Thought};
pub use error::Error;
pub use eval::Evaluator;
pub use game::{Game, Outcome, Player, Turn};
pub use search::{Engine, Limits, Report, Searcher};
pub use value::Value;

/// What the other plywise crates share with this one. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::cpu::{accelerated, prefetch, prefetch_to_write};
    pub use crate::eval::logit::TWICE_AS_LIKELY;
    #[cfg(feature = "learned")]
    pub use crate::eval::self_taught::{
        Board, CellCode, CellWeights, Encoded, Grid, Head, Parameters, Patterns, Point, Reading,
        exp, rules_fingerprint, softmax,
    };
    pub use crate::search::level::Handicap;
    pub use crate::search::model::{Vector, next_player};
    pub use crate::search::table::memory::allocate;
    pub use crate::text::{escaped, grouped};
}

/// Runs the README's example.
#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Readme;
