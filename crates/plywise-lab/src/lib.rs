//! Tools that make the engine of any [`plywise`] game stronger.

mod adam;
pub mod afterstates;
mod draft;
mod error;
mod jobs;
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

/// What the other plywise crates share with this one. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::jobs::share;
    pub use crate::learn::cursor::{Adapter, Cursor, Learnable};
    pub use crate::learn::task::{Batch, Task, WorkerPool};
}
