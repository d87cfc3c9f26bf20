//! Checks a game and its evaluator against the rules that the searches rely on.
//!
//! The check plays seeded random games. A fault names the method and the moves that lead to it.
//!
//! ```
//! use plywise::game::conformance::Check;
//! use plywise::{Game, Outcome, Turn};
//!
//! #[derive(Clone)]
//! struct Nim {
//!     sticks: u32,
//!     player: usize,
//! }
//!
//! impl Game for Nim {
//! #   type Move = u32;
//! #   fn turn(&self) -> Turn {
//! #       if self.sticks == 0 { Turn::Over(Outcome::Win(1 - self.player)) } else { Turn::Player(self.player) }
//! #   }
//! #   fn moves(&self, moves: &mut Vec<u32>) { moves.extend(1..=self.sticks.min(3)) }
//! #   fn play(&mut self, taken: &u32) { (self.sticks, self.player) = (self.sticks - taken, 1 - self.player) }
//!     // ...
//!     fn key(&self) -> Option<u64> {
//!         Some(self.sticks.into()) // Forgets who is to move.
//!     }
//! }
//!
//! let fault = Check::new().game(&Nim { sticks: 10, player: 0 }).unwrap_err();
//! assert_eq!(fault.method, "key");
//! ```

mod evaluation;
mod features;
mod hooks;
mod keys;
mod rules;

use std::fmt;

use fastrand::Rng;

use super::{Features, Inputs, OwnFeatures, legal_moves};
use crate::{Evaluator, Game};

/// A broken rule.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The method at fault.
    pub method: &'static str,
    /// What is wrong.
    pub problem: String,
    /// The moves that lead to the position, in their `Debug` form.
    pub moves: Vec<String>,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` {} ({})", self.method, self.problem, place(&self.moves))
    }
}

/// The same as `Display`, since `unwrap` and `main` print this form.
impl fmt::Debug for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Fault {}

fn place(moves: &[String]) -> String {
    if moves.is_empty() { "at the start".into() } else { format!("after {}", moves.join(", ")) }
}

fn names<M: fmt::Debug>(moves: &[M]) -> Vec<String> {
    moves.iter().map(|mv| format!("{mv:?}")).collect()
}

/// A fault whose place is yet to be filled in.
struct Flaw(&'static str, String);

impl Flaw {
    fn after<M: fmt::Debug>(self, moves: &[M]) -> Fault {
        Fault { method: self.0, problem: self.1, moves: names(moves) }
    }
}

fn ensure(holds: bool, method: &'static str, problem: impl FnOnce() -> String) -> Result<(), Flaw> {
    if holds { Ok(()) } else { Err(Flaw(method, problem())) }
}

fn after<G: Game>(game: &G, mv: &G::Move) -> G {
    let mut child = game.clone();
    child.play(mv);
    child
}

/// How far two sums of payoffs, probabilities or estimates may differ by rounding.
const TOLERANCE: f64 = 1e-9;

/// How thoroughly to check.
#[derive(Clone, Copy, Debug)]
pub struct Check {
    games: u32,
    max_plies: usize,
    seed: u64,
}

impl Check {
    /// 100 games of at most 300 plies.
    pub fn new() -> Check {
        Check { games: 100, max_plies: 300, seed: 0 }
    }

    /// Sets the number of random games.
    pub fn games(self, games: u32) -> Check {
        Check { games, ..self }
    }

    /// Sets the length at which a game is abandoned.
    pub fn max_plies(self, max_plies: usize) -> Check {
        Check { max_plies, ..self }
    }

    /// Picks other games.
    pub fn seed(self, seed: u64) -> Check {
        Check { seed, ..self }
    }

    /// Checks the game's methods, hooks included, in games played from `start`.
    pub fn game<G: Game>(&self, start: &G) -> Result<(), Fault> {
        let mut keys = keys::Seen::default();
        for moves in self.playouts(start) {
            let mut game = start.clone();
            for ply in 0..=moves.len() {
                rules::check(&game)
                    .and_then(|()| hooks::check(&game))
                    .and_then(|()| keys.check(&game, &moves, ply))
                    .map_err(|flaw| flaw.after(&moves[..ply]))?;
                if let Some(mv) = moves.get(ply) {
                    game.play(mv);
                }
            }
            hooks::check_bounds(start, &moves)?;
        }
        Ok(())
    }

    /// Checks an evaluator's point of view and its incremental state.
    pub fn evaluator<G: Game>(
        &self,
        start: &G,
        evaluator: impl Evaluator<G> + Clone,
    ) -> Result<(), Fault> {
        evaluation::check(start, evaluator, self.playouts(start))
    }

    /// Checks the features that a network learns from, and their changes.
    pub fn features<G: Features>(&self, start: &G) -> Result<(), Fault> {
        self.inputs(start, &OwnFeatures)
    }

    /// The same for other inputs than the game's own features.
    pub fn inputs<G: Game>(&self, start: &G, inputs: &impl Inputs<G>) -> Result<(), Fault> {
        for moves in self.playouts(start) {
            let mut game = start.clone();
            for (ply, mv) in moves.iter().enumerate() {
                features::check(&game, inputs).map_err(|flaw| flaw.after(&moves[..ply]))?;
                game.play(mv);
            }
        }
        Ok(())
    }

    fn playouts<G: Game>(&self, start: &G) -> impl Iterator<Item = Vec<G::Move>> {
        let mut rng = Rng::with_seed(self.seed);
        (0..self.games).map(move |_| {
            let (mut game, mut played) = (start.clone(), Vec::new());
            while played.len() < self.max_plies {
                let mut moves = legal_moves(&game);
                if moves.is_empty() {
                    break;
                }
                let mv = moves.swap_remove(rng.u32(..moves.len() as u32) as usize);
                game.play(&mv);
                played.push(mv);
            }
            played
        })
    }
}

impl Default for Check {
    fn default() -> Check {
        Check::new()
    }
}
