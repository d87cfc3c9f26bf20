//! The evaluator that `learn` makes from a game's rules alone.

mod cells;
mod grid;
mod head;
mod layout;
mod net;
mod parameters;
mod parser;
mod patterns;
mod places;
mod reading;
mod rules;
mod seats;
mod senses;
mod shape;
mod survey;

use std::fmt;

pub use grid::{CellCode, Grid, Point};
pub use head::{Head, softmax};
use net::Accumulator;
pub use net::exp;
pub use parameters::{CellWeights, Parameters};
pub use patterns::{Board, Patterns};
pub use reading::Reading;
pub use rules::rules_fingerprint;
pub use senses::Senses;

use super::{Advice, Evaluator, Weights};
use crate::game::Payoffs;
use crate::search::model::Vector;
use crate::{Error, Game, Player};

/// A small network that `plywise_lab::learn` has taught a game. It gives values and priors, and
/// its [advice](Evaluator::advice) has a [`Searcher`](crate::Searcher) search in the way that won.
///
/// Its values are expected payoffs, so from -1 to 1 in a game that is won or lost. It calls a position
/// even if that has a layout which learning never met. Clones share their weights.
#[derive(Clone)]
pub struct SelfTaught<G: Game> {
    senses: Senses<G>,
    accumulator: Accumulator,
    moves: Vec<G::Move>,
    outputs: Vec<u16>,
}

/// A position as the network sees it.
#[allow(missing_docs)]
pub struct Encoded {
    pub viewer: Player,
    pub features: Vec<u16>,
    /// That of the value, and then those of the moves.
    pub outputs: Vec<u16>,
    /// Each player's value.
    pub estimates: Vector,
    /// The player whose value is the first output.
    pub origin: Player,
    pub priors: Vec<f32>,
}

impl<G: Game> SelfTaught<G> {
    /// Reads the file that `learn` wrote. It fails unless that was learned from this `start` with these
    /// `senses`, and with the rules and the types as they are now.
    pub fn from_bytes(bytes: &[u8], start: &G, senses: Senses<G>) -> Result<SelfTaught<G>, Error> {
        let parameters = Parameters::from_weights(&Weights::from_bytes(bytes)?)?;
        parameters.require_source(senses, start)?;
        Ok(parameters.player(senses))
    }

    /// The viewer and the output that has the value, if the position fits the layout.
    #[inline]
    fn look(&mut self, game: &G) -> Option<(Player, u16)> {
        let has_seats = self.accumulator.net.layout.seats.is_some();
        let (viewer, is_chance) = self.senses.read(game, has_seats, &mut self.accumulator.reading);
        if !self.accumulator.has_absorbed(viewer) {
            self.outputs.clear();
            if self.accumulator.net.sees_moves && !is_chance {
                self.moves.clear();
                game.moves(&mut self.moves);
                let net = &self.accumulator.net;
                self.outputs.extend(self.moves.iter().map(|mv| net.move_output(viewer, mv)));
            }
            self.accumulator.absorb(viewer, &self.outputs).then_some(())?;
        }
        Some((viewer, self.accumulator.value_output(viewer, is_chance)))
    }

    #[inline(never)]
    fn values(&mut self, game: &G) -> Vector {
        let seen = if self.accumulator.net.advice.is_blind { None } else { self.look(game) };
        seen.map(|(viewer, output)| self.accumulator.values(viewer, output)).unwrap_or_default()
    }
}

impl Encoded {
    /// What training needs of a position with these `moves`, if it fits the layout.
    pub fn of<G: Game>(player: &mut SelfTaught<G>, game: &G, moves: &[G::Move]) -> Option<Encoded> {
        let ((viewer, value), mut features) = (player.look(game)?, Vec::with_capacity(128));
        player.accumulator.features(viewer, &mut features);
        let moves = moves.iter().map(|mv| player.accumulator.net.move_output(viewer, mv));
        let outputs = Vec::from_iter([value].into_iter().chain(moves));
        let mut priors = Vec::with_capacity(outputs.len());
        player.accumulator.weigh(&outputs[1..], &mut priors);
        let (estimates, origin) =
            (player.accumulator.values(viewer, value), player.accumulator.net.origin(viewer));
        Some(Encoded { viewer, features, outputs, estimates, origin, priors })
    }

    /// The features of a position from either side, without its moves, if it fits the layout.
    pub fn features_for<G: Game>(
        player: &SelfTaught<G>,
        game: &G,
        viewer: Player,
    ) -> Option<Vec<u16>> {
        let layout = &player.accumulator.net.layout;
        let (mut bits, mut features) = (vec![0; layout.words()], Vec::new());
        layout.encode(&player.senses.read_for(game, viewer), viewer, &mut bits).then_some(())?;
        layout::list(bits.into_iter(), &mut features);
        Some(features)
    }
}

impl Parameters {
    /// With no check that they are of this game.
    pub fn player<G: Game>(&self, senses: Senses<G>) -> SelfTaught<G> {
        let accumulator = Accumulator::new(self);
        SelfTaught { senses, accumulator, moves: Vec::new(), outputs: Vec::new() }
    }

    /// Whether `game`, which need not be a start, is laid out as the positions that were learned from.
    pub fn recognises<G: Game>(&self, senses: Senses<G>, game: &G) -> bool {
        let mut reading = Reading::default();
        senses.read(game, false, &mut reading);
        self.players == game.kind().players
            && self.layout.is_listed() == senses.are_listed()
            && self.layout.admits(&reading)
    }

    /// Whether the rules, as far as they show from `game` on, are those that were learned under.
    pub fn has_same_rules<G: Game>(&self, senses: Senses<G>, game: &G) -> bool {
        senses.identify.is_none_or(|identify| rules::agree(&self.samples, game, identify))
    }

    /// Fails unless this was learned from `start`, as these senses see it now.
    pub fn require_source<G: Game>(&self, senses: Senses<G>, start: &G) -> Result<(), Error> {
        let reason = match (self.layout.is_listed(), senses.are_listed()) {
            (true, false) => "from its own features, and this game is seen through its hash",
            (false, true) => "from its hash, and this game is seen through its own features",
            _ if senses.fingerprint(start) == self.fingerprint => return Ok(()),
            _ => {
                "and this is another game, or its rules, its start or its types have changed since"
            }
        };
        Err(Error::Weights(format!("they were learned for {:?} {reason}", self.name)))
    }
}

/// Its methods stay out of line, so that a search that could use it is no larger or slower for that.
impl<G: Game> Evaluator<G> for SelfTaught<G> {
    fn evaluate(&mut self, game: &G, player: Player) -> f64 {
        self.values(game)[player % Payoffs::MAX_PLAYERS]
    }

    fn expectation(&mut self, game: &G, player: Player) -> f64 {
        let value = self.evaluate(game, player);
        // The searches trust these bounds.
        game.payoff_range().map_or(value, |range| value.max(*range.start()).min(*range.end()))
    }

    fn expectations(&mut self, game: &G, values: &mut [f64]) {
        values.iter_mut().zip(self.values(game)).for_each(|(value, found)| *value = found);
    }

    fn unit(&self) -> f64 {
        0.1 * self.accumulator.net.scale
    }

    fn priors(&mut self, game: &G, moves: &[G::Move], priors: &mut Vec<f32>) {
        if let Some((viewer, _)) = self.look(game) {
            self.outputs.clear();
            let net = &self.accumulator.net;
            self.outputs.extend(moves.iter().map(|mv| net.move_output(viewer, mv)));
            self.accumulator.weigh(&self.outputs, priors);
        }
    }

    fn advice(&self) -> Advice {
        self.accumulator.net.advice
    }
}

impl<G: Game> fmt::Debug for SelfTaught<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SelfTaught")
            .field("advice", &self.accumulator.net.advice)
            .finish_non_exhaustive()
    }
}
