//! Tools that make the engine of any [`plywise`] game stronger.

mod adam;
pub mod afterstates;
mod draft;
mod error;
#[doc(hidden)]
pub mod jobs;
pub mod learn;
pub mod matches;
mod play;
pub mod selfplay;
pub mod strategy;
pub mod tablebase;
pub mod training;
pub mod tuning;

pub use draft::{Draft, Unfinished};
pub use error::Error;
