//! A game in progress with its players, without their types. All else of learning is compiled once.

use std::time::Duration;

use plywise::eval::{SelfTaught, Senses};
use plywise::game::{Kind, random_move};
use plywise::internal::{Encoded, Parameters, Reading};
use plywise::search::{Dealer, MonteCarlo, Options};
use plywise::{Evaluator, Game, Limits, Searcher, Turn, Value};

/// Searches that short need little memory, and a small table stays in the cache.
const HASH_BYTES: usize = 4 << 20;

type Outcome<T> = Result<T, plywise::Error>;

/// A game to be learned.
pub trait Learnable: Sync {
    /// What kind of game it is.
    fn kind(&self) -> Kind;
    /// Whether it can deal a hidden game's worlds.
    fn can_deal(&self) -> bool;
    /// As [`Parameters::survey`].
    fn survey(&self, name: &str, time: Duration) -> Outcome<Parameters>;
    /// Fails unless the parameters are of this game.
    fn require_source(&self, parameters: &Parameters) -> Outcome<()>;
    /// A table with a seat for each of the players.
    fn cursor(&self, players: &[Parameters]) -> Box<dyn Cursor + '_>;
}

/// A move is its place in the game's list.
pub trait Cursor {
    /// Begins a new game.
    fn restart(&mut self);
    /// Who acts.
    fn turn(&self) -> Turn;
    /// Plays a move at random, as [`random_move`] does, and returns its reward.
    fn play_random(&mut self, random: f64) -> Outcome<f64>;
    /// Plays a move of the position last encoded, and returns its reward.
    fn play(&mut self, place: usize) -> f64;
    /// The numbers that a move of the position last encoded gives to a hasher.
    fn spell(&self, place: usize) -> Vec<i64>;
    /// Has a seat search and move. Returns the reward, and the nodes and the time that it took.
    fn play_best(&mut self, seat: usize, limits: &Limits) -> Outcome<(f64, u64, Duration)>;
    /// What the first seat makes of the position, unless it cannot read it.
    fn encoded(&mut self) -> Option<Encoded>;
    /// The position's features as each player sees them, unless they cannot be read.
    fn features(&self) -> Option<[Vec<u16>; 2]>;
    /// What each move of the position last encoded is worth to its mover, to the first seat with no search.
    fn judge_moves(&mut self) -> Vec<f64>;
    /// The first seat's Monte Carlo search of the position last encoded, with these priors at the root
    /// unless there are none.
    fn study(&mut self, options: Options, playouts: u64, priors: Vec<f32>) -> Outcome<Study>;
}

/// What a search has found.
#[derive(Default)]
pub struct Study {
    /// The visits and value of each move.
    pub(super) tallies: Vec<(u32, Value)>,
    /// The reply that it expects to the best move, if the mover could play that now.
    pub(super) reply: Option<usize>,
}

/// The [`Learnable`] of a game that is written in Rust.
pub struct Adapter<G: Game, E> {
    start: G,
    senses: Senses<G>,
    wrap: fn(SelfTaught<G>) -> E,
}

impl<G: Game, E> Adapter<G, E> {
    /// `wrap` gives the evaluator the type that the game's searches are already compiled for.
    pub fn new(start: G, senses: Senses<G>, wrap: fn(SelfTaught<G>) -> E) -> Self {
        Adapter { start, senses, wrap }
    }
}

impl<G: Game<Move: Send> + Send + Sync, E: Evaluator<G> + Clone + Send> Learnable
    for Adapter<G, E>
{
    fn kind(&self) -> Kind {
        self.start.kind()
    }

    fn can_deal(&self) -> bool {
        self.senses.dealer().is_some()
    }

    fn survey(&self, name: &str, time: Duration) -> Outcome<Parameters> {
        Parameters::survey(self.senses, name, &self.start, time)
    }

    fn require_source(&self, parameters: &Parameters) -> Outcome<()> {
        parameters.require_source(self.senses, &self.start)
    }

    fn cursor(&self, players: &[Parameters]) -> Box<dyn Cursor + '_> {
        let (options, mut seats) =
            (Options::new().hash_bytes(HASH_BYTES).remember(true), Vec::new());
        for player in players {
            let evaluator = (self.wrap)(player.player(self.senses));
            seats.push(
                Searcher::new(evaluator).dealing(self.senses.dealer()).options(options.clone()),
            );
        }
        let reader = players[0].player(self.senses);
        let student = MonteCarlo::new((self.wrap)(reader.clone()));
        let (start, moves) = (&self.start, Vec::new());
        Box::new(Seated {
            start,
            game: start.clone(),
            child: start.clone(),
            moves,
            seats,
            reader,
            student,
        })
    }
}

struct Seated<'a, G: Game, E> {
    start: &'a G,
    game: G,
    /// Room for the position after a move.
    child: G,
    /// Those of the position last encoded.
    moves: Vec<G::Move>,
    seats: Vec<Searcher<E, Option<Dealer<G>>>>,
    reader: SelfTaught<G>,
    student: MonteCarlo<E>,
}

pub(super) const NO_MOVE: plywise::Error =
    plywise::Error::Contract("the game is not over, but lists no move");

impl<G: Game, E> Seated<'_, G, E> {
    fn earn(&mut self, mv: &G::Move) -> f64 {
        let reward = self.game.reward(mv);
        self.game.play(mv);
        reward
    }
}

impl<G: Game<Move: Send> + Send, E: Evaluator<G> + Clone + Send> Cursor for Seated<'_, G, E> {
    fn restart(&mut self) {
        self.game = self.start.clone();
        self.seats.iter_mut().for_each(Searcher::forget);
    }

    fn turn(&self) -> Turn {
        self.game.turn()
    }

    fn play_random(&mut self, random: f64) -> Outcome<f64> {
        Ok(self.earn(&random_move(&self.game, random).ok_or(NO_MOVE)?))
    }

    fn play(&mut self, place: usize) -> f64 {
        self.earn(&self.moves[place].clone())
    }

    fn spell(&self, place: usize) -> Vec<i64> {
        Reading::numbers_of(&self.moves[place])
    }

    fn play_best(&mut self, seat: usize, limits: &Limits) -> Outcome<(f64, u64, Duration)> {
        let report = self.seats[seat].search(&self.game, limits)?;
        Ok((self.earn(report.best_move().ok_or(NO_MOVE)?), report.nodes, report.elapsed))
    }

    fn encoded(&mut self) -> Option<Encoded> {
        self.moves.clear();
        if self.game.turn().player().is_some() {
            self.game.moves(&mut self.moves);
        }
        Encoded::of(&mut self.reader, &self.game, &self.moves)
    }

    fn features(&self) -> Option<[Vec<u16>; 2]> {
        let [first, second] = [0, 1].map(|it| Encoded::features_for(&self.reader, &self.game, it));
        Some([first?, second?])
    }

    fn judge_moves(&mut self) -> Vec<f64> {
        let mover = self.game.turn().player().unwrap_or(0);
        let worth = |mv| {
            let child = &mut self.child;
            child.clone_from(&self.game);
            child.play(mv);
            self.game.reward(mv)
                + match child.turn() {
                    Turn::Over(outcome) => outcome.payoff(mover, child.kind().players),
                    _ => self.reader.evaluate(child, mover),
                }
        };
        self.moves.iter().map(worth).collect()
    }

    fn study(&mut self, options: Options, playouts: u64, priors: Vec<f32>) -> Outcome<Study> {
        self.student.set_options(options);
        self.student.set_root_priors(priors);
        let report = self.student.search(&self.game, &Limits::new().playouts(playouts))?;
        let reply =
            report.line().get(1).and_then(|reply| self.moves.iter().position(|it| it == reply));
        Ok(Study { tallies: self.student.tallies(), reply })
    }
}
