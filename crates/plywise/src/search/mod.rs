//! The searches. All take [`Limits`] and give a [`Report`].
//!
//! - [`Searcher`] picks the one that suits a game, or runs any by name.
//! - [`Engine`] plays a game of two adversaries as well as the limits allow.
//! - [`Expectimax`] does the same where there is chance.
//! - [`MonteCarlo`] takes any game, with an evaluator or none. [`Mcts`] is its bare textbook form.
//! - [`Solver`] finds exact values and whole policies.
//! - [`Paths`] counts the complete games below each move.
//! - [`Risks`] gives each move's risk of dying.
//! - [`Textbook`] runs the algorithms as they are taught, and is the oracle for the others.

mod adaptive;
mod algorithm;
mod average;
mod blind;
pub(crate) mod budget;
mod dealer;
mod engine;
mod expectimax;
pub(crate) mod history;
pub(crate) mod ismcts;
pub(crate) mod level;
mod limits;
pub(crate) mod mcts;
mod mobility;
pub(crate) mod model;
mod monte_carlo;
mod paths;
mod ranking;
mod report;
mod risk;
mod score;
mod searcher;
mod solver;
pub(crate) mod table;
pub(crate) mod textbook;

pub use adaptive::AdaptiveDepth;
pub use algorithm::Algorithm;
pub use dealer::{Dealer, Dealing, Dealt, Open};
pub use engine::{Engine, Options};
pub use expectimax::Expectimax;
pub use level::Level;
pub use limits::{Clock, Limits, Signal};
pub use mcts::Mcts;
pub use model::{Behaviour, Model};
pub use monte_carlo::MonteCarlo;
pub use paths::{MovePaths, Paths};
pub use report::{Line, Report};
pub use risk::Risks;
pub use searcher::Searcher;
pub use solver::{Decision, Solver};
pub use textbook::{Order, Textbook};

/// The stack to give a thread that searches. The longest lines need more than a thread gets by default.
pub const STACK_BYTES: usize = 8 << 20;

use crate::Game;
use crate::game::key_of;

/// With a seed, puts the root's moves in a random order, so that ties go to a random one.
fn shuffle<G: Game>(moves: &mut [G::Move], game: &G, seed: Option<u64>) {
    if let Some(seed) = seed {
        let position = game.key().unwrap_or_else(|| key_of(moves));
        moves.sort_by_cached_key(|mv| key_of(&(seed, position, mv)));
    }
}
