//! The `plywise` program as a library, so that your own game gets all of it.
//!
//! ```no_run
//! # use plywise::{Game, Outcome, Player, Turn};
//! # #[derive(Clone, Debug, Hash)]
//! # struct Nim(u8, Player);
//! # impl Game for Nim {
//! #     type Move = u8;
//! #     fn turn(&self) -> Turn { if self.0 == 0 { Turn::Over(Outcome::Win(1 - self.1)) } else { Turn::Player(self.1) } }
//! #     fn moves(&self, moves: &mut Vec<u8>) { moves.extend(1..=self.0.min(3)) }
//! #     fn play(&mut self, taken: &u8) { *self = Nim(self.0 - taken, 1 - self.1) }
//! # }
//! use plywise_cli::{Entry, Program};
//!
//! fn main() -> std::process::ExitCode {
//!     Program::new().game(Entry::plain("nim", Nim(21, 0))).run()
//! }
//! ```
//!
//! [`Entry::builder`] adds names for moves, a board to click on, an evaluator and more. The built-in games
//! are Cargo features, so `default-features = false` leaves yours alone in the program, which then
//! compiles much sooner.

#![forbid(unsafe_code)]

mod program;

cfg_if::cfg_if! {
    if #[cfg(target_family = "wasm")] {
        mod worker;
    } else {
        mod args;
        mod commands;
        mod dispatch;
        mod failure;
        mod files;
        mod help;
        mod input;
        mod interrupt;
        mod output;
        mod serve;
        mod sources;
        mod units;
        mod waiting;

        #[doc(hidden)]
        pub use commands::learn::learning_curve;
        pub use serve::Server;
    }
}

pub use plywise_app::entry::{self, Entry};
pub use plywise_games::{Notation, Rule, Rules, Style, diagram, layout};
pub use program::Program;
