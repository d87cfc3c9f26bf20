//! The engine tier for games with chance.

mod ranking;
mod solution;
mod worker;

use std::thread;

use solution::Solution;
use worker::{Cache, Worker};

use super::budget::Budget;
use super::model::{Cast, Role};
use super::table::Expectations;
use super::{Behaviour, Limits, Model, Options, Report, STACK_BYTES};
use crate::eval::Zero;
use crate::{Error, Evaluator, Game};

/// The longest line that is followed, chance events included.
const MAX_HEIGHT: u32 = 4000;

/// The strongest search for games with chance, or against players assumed to be random.
///
/// It deepens a ply at a time, keeps a table, runs on threads, and prunes if the game has a
/// [`payoff_range`](Game::payoff_range). Unless [`Options::cutoff`] or [`Options::samples`] is
/// set, it gives the value of
/// [`Textbook::expectimax`](super::Textbook::expectimax) with wins counted as payoffs. Under a
/// limit of time or nodes alone, it samples a run of several chance events, twice as widely at each depth, unless
/// [`Options::exact`] is set. A line is one move long. Of the options, it does not use `remember` and `pruning`.
///
/// ```
/// use plywise::{Game, Limits, Outcome, Turn, Value, eval::Zero};
/// use plywise::game::{Kind, Payoffs};
///
/// /// Keep the die's face, or roll again if a roll is left.
/// #[derive(Clone)]
/// struct Reroll { face: Option<u8>, rolls: u8, kept: bool }
///
/// impl Game for Reroll {
///     /// A face, or 1 to keep and 0 to roll.
///     type Move = u8;
///
///     fn turn(&self) -> Turn {
///         match self.face {
///             None => Turn::Chance,
///             Some(face) if self.kept || self.rolls == 0 => {
///                 Turn::Over(Outcome::Points(Payoffs::new(&[face.into()])))
///             }
///             Some(_) => Turn::Player(0),
///         }
///     }
///     fn moves(&self, moves: &mut Vec<u8>) {
///         moves.extend(if self.face.is_none() { 1..=6 } else { 0..=1 });
///     }
///     fn play(&mut self, &mv: &u8) {
///         match self.face {
///             None => self.face = Some(mv),
///             Some(_) if mv == 1 => self.kept = true,
///             Some(_) => (self.face, self.rolls) = (None, self.rolls - 1),
///         }
///     }
///     fn kind(&self) -> Kind {
///         Kind::new().players(1).chance(true).zero_sum(false)
///     }
/// }
///
/// let game = Reroll { face: Some(4), rolls: 2, kept: false };
/// let report = plywise::search::Expectimax::new(Zero).search(&game, &Limits::new())?;
/// assert_eq!(report.best_move(), Some(&0));
/// assert!((report.value.points().unwrap() - 4.25).abs() < 1e-9);
/// # Ok::<(), plywise::Error>(())
/// ```
pub struct Expectimax<E> {
    evaluator: E,
    options: Options,
    model: Model,
    table: Expectations,
    ranks_wins: bool,
}

impl<E> Expectimax<E> {
    /// A search with the default [`Options`].
    ///
    /// # Panics
    /// If there is no memory for the default table.
    pub fn new(evaluator: E) -> Expectimax<E> {
        Expectimax::with_options(evaluator, Options::new()).expect("memory for the default table")
    }

    /// Fails if the table does not fit in memory. A size of 0 means no table.
    pub fn with_options(evaluator: E, options: Options) -> Result<Expectimax<E>, Error> {
        let table = Expectations::new(options.hash_bytes)?;
        Ok(Expectimax { evaluator, options, model: Model::new(), table, ranks_wins: false })
    }

    /// Changes the options. If a new table does not fit in memory, the old options stay.
    pub fn set_options(&mut self, options: Options) -> Result<(), Error> {
        if options.hash_bytes != self.options.hash_bytes {
            self.table = Expectations::new(options.hash_bytes)?;
        }
        self.options = options;
        Ok(())
    }

    /// Sets what is assumed of the others, and what is maximised. Other players are adversaries
    /// unless it says that they are random.
    pub fn set_model(&mut self, model: Model) {
        self.model = model;
    }

    /// Where nothing is averaged, has a win outrank every number, as in the textbook searches.
    pub(super) fn ranking_wins(self) -> Expectimax<E> {
        Expectimax { ranks_wins: true, ..self }
    }

    /// Finds the best move. If a player is to move there is one, however tight the limits.
    pub fn search<G>(&mut self, game: &G, limits: &Limits) -> Result<Report<G::Move>, Error>
    where
        G: Game + Send,
        E: Evaluator<G> + Clone + Send,
    {
        self.search_with(game, limits, |_| {})
    }

    /// As [`search`](Expectimax::search), and calls `progress` after each completed depth.
    pub fn search_with<G>(
        &mut self,
        game: &G,
        limits: &Limits,
        mut progress: impl FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, Error>
    where
        G: Game + Send,
        E: Evaluator<G> + Clone + Send,
    {
        let cast = cast(game, &self.model)?;
        let budget = &Budget::start(limits);
        self.table.forget();
        let (table, options) = (&self.table, &self.options);
        let ranks_wins = self.ranks_wins && !cast.averages();
        let found = thread::scope(|scope| {
            for index in 1..options.threads.min(Options::MAX_THREADS) {
                let (game, evaluator) = (game.clone(), self.evaluator.clone());
                // Each helper takes chance's outcomes in another order, and so fills the table with
                // what the others come to later.
                let help = move || {
                    let cache = Cache::Shared(table);
                    Worker::new(game, evaluator, cast, options, cache, budget, index)
                        .ranking_wins(ranks_wins)
                        .deepen(&mut |_| {})
                        .ok();
                };
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, help).ok();
            }
            let _finish = budget.finish_on_drop();
            let (game, evaluator) = (game.clone(), self.evaluator.clone());
            Worker::new(game, evaluator, cast, options, Cache::Shared(table), budget, 0)
                .ranking_wins(ranks_wins)
                .deepen(&mut progress)
        });
        let report = found.map_err(|halt| halt.into_error(MAX_HEIGHT))?;
        Ok(Report { nodes: budget.nodes(), elapsed: budget.elapsed(), ..report })
    }
}

fn cast<G: Game>(game: &G, model: &Model) -> Result<Cast, Error> {
    let cast = model.cast(game, Behaviour::Adversary);
    cast.require("expectimax", &[Role::Selfish])?;
    Ok(cast)
}

/// The exact expected value, with every chance position kept in at most `bytes` of memory.
pub(super) fn solve<G: Game>(
    game: &G,
    bytes: usize,
    limits: &Limits,
) -> Result<Report<G::Move>, Error> {
    let cast = Model::new().cast(game, Behaviour::Selfish);
    cast.require("the solver", &[Role::Selfish])?;
    let (budget, options) = (Budget::start(limits), Options::new());
    let mut worker = Worker::new(
        game.clone(),
        Zero,
        cast,
        &options,
        Cache::Whole(Solution::new(bytes)),
        &budget,
        0,
    );
    worker.solve().map_err(|halt| halt.into_error(MAX_HEIGHT))
}
