//! Who plays in a match, and what they are asked.

use std::any::Any;
use std::time::Duration;

use plywise::search::{Clock, Dealing, Signal};
use plywise::{Engine, Evaluator, Game, Limits, Report, Searcher, Value};
use serde_json::json;

use crate::Error;

/// The error with which a [`Contestant`] resigns. That loses the game, and is no forfeit.
pub const RESIGNATION: &str = "it resigned";

/// What a contestant is told when it is to move.
#[non_exhaustive]
pub struct Question<'a, G: Game> {
    /// The position.
    pub game: &'a G,
    /// Where the game began.
    pub start: &'a G,
    /// The moves since, chance's included.
    pub moves: &'a [G::Move],
    /// The side's limits, with its clock as it now stands.
    pub limits: &'a Limits,
    /// The other side's clock.
    pub other_clock: Option<Clock>,
    /// How long a contestant that waits on another program should wait. The match cannot interrupt
    /// code in its own process.
    pub patience: Duration,
    /// A number of this game's own, for a contestant that plays at random.
    pub seed: u64,
}

/// A move, and what its player takes the position to be worth.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer<M> {
    /// The move.
    pub mv: M,
    /// Only adjudication needs it.
    pub value: Option<Value>,
}

impl<M: Clone> Answer<M> {
    /// The best move of a search.
    pub fn of(report: &Report<M>) -> Result<Answer<M>, String> {
        let mv = report.best_move().ok_or("it gave no move")?.clone();
        Ok(Answer { mv, value: Some(report.value) })
    }
}

/// Something that plays. An error, which says what went wrong, forfeits the game.
///
/// A [`Searcher`] is one, as are an [`Engine`] and a closure that takes a position and limits and returns a search's
/// result.
pub trait Contestant<G: Game> {
    /// Called before each game, off the clock.
    fn new_game(&mut self) -> Result<(), String> {
        Ok(())
    }

    /// Chooses a move.
    fn choose(&mut self, question: &Question<'_, G>) -> Result<Answer<G::Move>, String>;
}

impl<G: Game<Move: Send> + Send, E: Evaluator<G> + Clone + Send> Contestant<G> for Engine<E> {
    fn new_game(&mut self) -> Result<(), String> {
        self.forget();
        Ok(())
    }

    fn choose(&mut self, question: &Question<'_, G>) -> Result<Answer<G::Move>, String> {
        Answer::of(&self.search(question.game, question.limits).map_err(|error| error.to_string())?)
    }
}

impl<G, E, D> Contestant<G> for Searcher<E, D>
where
    G: Game<Move: Send> + Send,
    E: Evaluator<G> + Clone + Send,
    D: Dealing<G>,
{
    fn new_game(&mut self) -> Result<(), String> {
        self.forget();
        Ok(())
    }

    fn choose(&mut self, question: &Question<'_, G>) -> Result<Answer<G::Move>, String> {
        Answer::of(&self.search(question.game, question.limits).map_err(|error| error.to_string())?)
    }
}

impl<G: Game, F: FnMut(&G, &Limits) -> Result<Report<G::Move>, plywise::Error>> Contestant<G>
    for F
{
    fn choose(&mut self, question: &Question<'_, G>) -> Result<Answer<G::Move>, String> {
        Answer::of(&self(question.game, question.limits).map_err(|error| error.to_string())?)
    }
}

/// What a contestant panics with where the game's own code is at fault, so that nobody forfeits. The
/// match then panics with what it holds.
pub struct BrokenGame(pub Box<dyn Any + Send>);

pub(crate) type Seated<'a, G> = Box<dyn Contestant<G> + 'a>;

/// One side of a match, or the player of self-play.
pub struct Side<'a, G> {
    pub(crate) name: String,
    identity: String,
    pub(crate) limits: Limits,
    make: Box<dyn Fn() -> Result<Seated<'a, G>, String> + Send + Sync + 'a>,
}

impl<'a, G: Game> Side<'a, G> {
    /// Each job calls `make` for a contestant of its own. A clock in the `limits` is the one that
    /// each game starts with, and a signal there stops the whole job.
    pub fn new<C: Contestant<G> + 'a>(
        name: impl Into<String>,
        limits: Limits,
        make: impl Fn() -> Result<C, String> + Send + Sync + 'a,
    ) -> Side<'a, G> {
        let name = name.into();
        Side { identity: name.clone(), name, limits, make: Box::new(move || Ok(Box::new(make()?))) }
    }

    /// Sets what tells this side from any other in saved files. By default that is its name.
    pub fn identity(self, identity: impl Into<String>) -> Side<'a, G> {
        Side { identity: identity.into(), ..self }
    }

    /// A move that a signal cut short is not the side's own, so its game must not count.
    pub(crate) fn require_running(&self) -> Result<(), Error> {
        let is_stopped = self.limits.signal.as_ref().is_some_and(Signal::is_stopped);
        if is_stopped { Err(Error::Stopped) } else { Ok(()) }
    }

    pub(crate) fn seat(&self) -> Result<Seated<'a, G>, Error> {
        (self.make)()
            .map_err(|cause| Error::Refused(format!("cannot start {}: {cause}", self.name)))
    }

    /// Its identity and limits, for the header of a file.
    pub(crate) fn setup(&self) -> serde_json::Value {
        let Limits { depth, nodes, soft_nodes, playouts, time, clock, .. } = self.limits;
        let clock = clock.map(|it| {
            json!([it.remaining.as_secs_f64(), it.increment.as_secs_f64(), it.moves_to_go])
        });
        let mut setup = json!({ "player": self.identity, "depth": depth, "nodes": nodes, "seconds": time.map(|it| it.as_secs_f64()), "clock": clock });
        if let Some(playouts) = playouts {
            setup["playouts"] = playouts.into();
        }
        if let Some(nodes) = soft_nodes {
            setup["soft_nodes"] = nodes.into();
        }
        setup
    }
}
