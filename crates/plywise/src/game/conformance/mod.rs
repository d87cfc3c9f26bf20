//! Checks a game and its evaluator against the rules that the searches rely on.
//!
//! The check plays seeded random games. A fault names the method, says what to do, and gives a short
//! way to the position.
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
mod fault;
mod features;
mod hidden;
mod hooks;
mod keys;
mod rules;
mod shortening;

use std::time::Duration;

use derive_setters::Setters;
use fastrand::Rng;
pub use fault::Fault;
pub(crate) use fault::place;
use fault::{Flaw, MOST_MOVES_SHOWN, ensure, names};
use shortening::Way;
use smart_default::SmartDefault;
use web_time::Instant;

use super::{Features, Inputs, OwnFeatures, legal_moves};
use crate::{Evaluator, Game};

fn after<G: Game>(game: &G, mv: &G::Move) -> G {
    let mut child = game.clone();
    child.play(mv);
    child
}

/// How far two sums of payoffs, probabilities or estimates may differ by rounding.
const TOLERANCE: f64 = 1e-9;

/// When to stop, if ever.
#[derive(Clone, Copy)]
struct Deadline(Option<Instant>);

impl Deadline {
    fn after(time: Option<Duration>) -> Deadline {
        Deadline(time.and_then(|time| Instant::now().checked_add(time)))
    }

    fn has_passed(self) -> bool {
        self.0.is_some_and(|end| Instant::now() >= end)
    }
}

/// How thoroughly to check.
#[derive(Clone, Copy, Debug, Setters, SmartDefault)]
pub struct Check {
    /// The number of random games.
    #[default(100)]
    games: u32,
    /// The length at which a game is abandoned.
    #[default(300)]
    max_plies: usize,
    /// Picks other games.
    seed: u64,
    /// Ends each check after about this long, for a slow game. It passes if it has met no fault by then.
    #[setters(strip_option)]
    time: Option<Duration>,
}

impl Check {
    /// 100 games of at most 300 plies.
    pub fn new() -> Check {
        Check::default()
    }

    /// Checks the game's methods, hooks included, in games played from `start`.
    pub fn game<G: Game>(&self, start: &G) -> Result<(), Fault> {
        const PLIES_OF_SHORT_GAMES: u32 = 4000;
        let deadline = Deadline::after(self.time);
        self.play_through(start, deadline).map_err(|fault| {
            // The same fault may also lie near the start, where a few long games see little.
            let lengths = [4, 8, 16].into_iter().filter(|_| fault.moves.len() > MOST_MOVES_SHOWN);
            let checks = lengths
                .map(|plies| self.games(PLIES_OF_SHORT_GAMES / plies).max_plies(plies as usize));
            let mut nearer = checks.filter_map(|check| check.play_through(start, deadline).err());
            nearer.find(|it| it.method == fault.method).unwrap_or(fault)
        })
    }

    fn play_through<G: Game>(&self, start: &G, deadline: Deadline) -> Result<(), Fault> {
        let mut keys = keys::Seen::new();
        let check = |game: &G| rules::check(game).and_then(|()| hooks::check(game));
        for moves in self.playouts(start, deadline) {
            let mut game = start.clone();
            for ply in 0..=moves.len() {
                check(&game).map_err(|flaw| {
                    shortening::to_one(start, &moves[..ply], flaw, deadline, |way| check(&way.game))
                })?;
                keys.check([start, &game], &moves, ply, deadline)?;
                if deadline.has_passed() {
                    return Ok(());
                } else if let Some(mv) = moves.get(ply) {
                    game.play(mv);
                }
            }
            hooks::check_bounds(start, &moves, deadline)?;
        }
        Ok(())
    }

    /// Checks an evaluator's point of view and its incremental state.
    pub fn evaluator<G: Game>(
        &self,
        start: &G,
        evaluator: impl Evaluator<G> + Clone,
    ) -> Result<(), Fault> {
        let deadline = Deadline::after(self.time);
        evaluation::check(start, evaluator, self.playouts(start, deadline), deadline)
    }

    /// Checks the features that a network learns from, and their changes.
    pub fn features<G: Features>(&self, start: &G) -> Result<(), Fault> {
        self.inputs(start, &OwnFeatures)
    }

    /// The same for other inputs than the game's own features.
    pub fn inputs<G: Game>(&self, start: &G, inputs: &impl Inputs<G>) -> Result<(), Fault> {
        let deadline = Deadline::after(self.time);
        let check = |way: &Way<G>| match legal_moves(&way.game).is_empty() {
            true => Ok(()),
            false => features::check(&way.game, inputs),
        };
        for moves in self.playouts(start, deadline) {
            let mut game = start.clone();
            for (ply, mv) in moves.iter().enumerate() {
                features::check(&game, inputs).map_err(|flaw| {
                    shortening::to_one(start, &moves[..ply], flaw, deadline, check)
                })?;
                if deadline.has_passed() {
                    return Ok(());
                }
                game.play(mv);
            }
        }
        Ok(())
    }

    fn playouts<G: Game>(
        &self,
        start: &G,
        deadline: Deadline,
    ) -> impl Iterator<Item = Vec<G::Move>> {
        let mut rng = Rng::with_seed(self.seed);
        (0..self.games).take_while(move |&number| number == 0 || !deadline.has_passed()).map(
            move |_| {
                let (mut game, mut played) = (start.clone(), Vec::new());
                // Checking a game takes far longer than playing it.
                let share = Deadline::after(self.time.map(|time| time / 10));
                while played.len() < self.max_plies && !share.has_passed() {
                    let mut moves = legal_moves(&game);
                    if moves.is_empty() {
                        break;
                    }
                    let mv = moves.swap_remove(rng.u32(..moves.len() as u32) as usize);
                    game.play(&mv);
                    played.push(mv);
                }
                played
            },
        )
    }
}
