//! The searches. All take [`Limits`] and give a [`Report`].
//!
//! - [`Engine`] plays as well as the limits allow.
//! - [`Solver`] finds exact values and whole policies.
//! - [`Textbook`] runs the algorithms as they are taught, and is the oracle for the other two.

mod budget;
mod engine;
mod history;
mod limits;
mod ranking;
mod report;
mod score;
mod solver;
mod table;
mod textbook;

pub use engine::{Engine, Options};
pub use limits::{Clock, Limits, Signal};
pub use report::{Line, Report};
pub use solver::{Decision, Solver};
pub use textbook::{Order, Textbook};

use crate::Game;
use crate::game::key_of;

/// With a seed, puts the root's moves in a random order, so that ties go to a random one.
fn shuffle<G: Game>(moves: &mut [G::Move], game: &G, seed: Option<u64>) {
    if let Some(seed) = seed {
        let position = game.key().unwrap_or_else(|| key_of(moves));
        moves.sort_by_key(|mv| key_of(&(seed, position, mv)));
    }
}
