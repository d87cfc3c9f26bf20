//! Games by name behind one handle, and what is built on that handle. The built-in games are Cargo
//! features, and [`entry`] adds your own.
//!
//! ```
//! use plywise::Limits;
//! use plywise_app::{Settings, catalogue};
//! use plywise_games::Rules;
//!
//! let game = catalogue::find("connect4")?;
//! let mut position = game.position(&Rules::new(), None)?;
//! position.play_all("4 4 5 5")?;
//! let report = game.searcher(Settings::new())?.search(&position, &Limits::new().depth(4))?;
//! assert_eq!(report.value, plywise::Value::Win(3));
//! # Ok::<(), plywise_app::Error>(())
//! ```
//!
//! The modules that this reference hides serve the program and the Python package, and are no part of the API.

#![forbid(unsafe_code)]

pub mod analysis;
#[doc(hidden)]
pub mod api;
pub mod autoplay;
mod book;
mod breakdown;
pub mod builtin;
pub mod catalogue;
pub mod entry;
mod error;
#[doc(hidden)]
pub mod json;
pub mod learning;
pub mod matches;
pub mod openings;
mod pace;
pub mod picture;
pub mod play;
mod position;
mod protocol;
pub mod records;
mod searcher;
mod settings;
pub mod wording;

pub use book::{Book, BookMove};
pub use breakdown::Breakdown;
pub use error::Error;
pub use pace::Pace;
pub use plywise::search::Level;
pub use position::{Choice, Position, Verdict, surviving};
pub use searcher::Searcher;
pub use settings::Settings;
pub use wording::Language;
