//! One search for every kind of game, by the algorithm that suits it or one that is named.

use derive_setters::Setters;

use super::blind::{self, Stage};
use super::{
    Algorithm, Engine, Expectimax, Limits, Model, MonteCarlo, Options, Order, Paths, Report,
    Textbook,
};
use crate::eval::Advice;
use crate::game::legal_moves;
use crate::{Error, Evaluator, Game};

/// Searches any game. Unless told otherwise it takes the [`Engine`] for two adversaries,
/// [`Expectimax`] where there is chance or one player, and max^n where each has a payoff of its own.
/// Where nothing is averaged and nobody is selfish, a win outranks any number and has its distance.
///
/// With [`Zero`](crate::eval::Zero) for an evaluator and a limit other than depth, it gives the exact
/// answer if that is in reach, and else takes [`MonteCarlo`] search. It also follows an evaluator's
/// [advice](Evaluator::advice). Neither happens under the options `exact`, `pruning` or no `history`.
///
/// ```
#[doc = include_str!("../hidden_nim.md")]
/// use plywise::{Limits, Searcher, eval::Zero};
///
/// for algorithm in ["auto", "alphabeta", "mcts"] {
///     let mut searcher = Searcher::new(Zero).algorithm(algorithm.parse()?);
///     let report = searcher.search(&Nim(6, 0), &Limits::new().nodes(10_000))?;
///     assert_eq!(report.best_move(), Some(&2));
/// }
/// # Ok::<(), plywise::Error>(())
/// ```
#[derive(Setters)]
#[setters(generate = false)]
pub struct Searcher<E> {
    evaluator: E,
    /// The algorithm.
    #[setters(generate)]
    algorithm: Algorithm,
    /// The order in which textbook algorithms try moves.
    #[setters(generate)]
    order: Order,
    /// What is assumed of the others, and what is maximised.
    #[setters(generate)]
    model: Model,
    options: Options,
    /// Each is made when a position first needs it, since each has a table.
    engine: Option<Engine<E>>,
    expectimax: Option<Expectimax<E>>,
    monte_carlo: Option<MonteCarlo<E>>,
}

impl<E> Searcher<E> {
    /// The strongest algorithm, with the default [`Model`] and [`Options`].
    pub fn new(evaluator: E) -> Searcher<E> {
        Searcher {
            evaluator,
            algorithm: Algorithm::Auto,
            order: Order::Given,
            model: Model::new(),
            options: Options::new(),
            engine: None,
            expectimax: None,
            monte_carlo: None,
        }
    }

    /// Sets the engines' options. Other algorithms take `top` and `seed` from them.
    pub fn options(self, options: Options) -> Searcher<E> {
        Searcher { options, engine: None, expectimax: None, monte_carlo: None, ..self }
    }

    /// Changes the model.
    pub fn set_model(&mut self, model: Model) {
        self.model = model;
    }

    /// Changes the options, and keeps the table if it can. If a new table does not fit in memory,
    /// the old options stay.
    pub fn set_options(&mut self, options: Options) -> Result<(), Error> {
        if let Some(engine) = &mut self.engine {
            engine.set_options(options.clone())?;
        }
        if let Some(expectimax) = &mut self.expectimax {
            expectimax.set_options(options.clone())?;
        }
        if let Some(monte_carlo) = &mut self.monte_carlo {
            monte_carlo.set_options(options.clone());
        }
        self.options = options;
        Ok(())
    }

    /// Drops what [`Options::remember`] has kept, as before a new game.
    pub fn forget(&mut self) {
        if let Some(engine) = &mut self.engine {
            engine.forget();
        }
        if let Some(monte_carlo) = &mut self.monte_carlo {
            monte_carlo.forget();
        }
    }

    /// As [`Engine::warm_up`], if that is the search that `game` gets. It also makes the table, and
    /// fails if that does not fit in memory.
    pub fn warm_up<G: Game>(&mut self, game: &G) -> Result<(), Error>
    where
        E: Clone,
    {
        if matches!(self.algorithm, Algorithm::Auto | Algorithm::Pvs) && self.model.is_duel(game) {
            let make = || Engine::with_options(self.evaluator.clone(), self.options.clone());
            made(&mut self.engine, make)?.warm_up(game);
        }
        Ok(())
    }

    /// Finds the best move. If a player is to move there is one, however tight the limits.
    pub fn search<G>(&mut self, game: &G, limits: &Limits) -> Result<Report<G::Move>, Error>
    where
        G: Game<Move: Send> + Send,
        E: Evaluator<G> + Clone + Send,
    {
        self.search_with(game, limits, &[], |_| {})
    }

    /// As [`search`](Searcher::search), and as in [`Engine::search_with`]. Only the engine and
    /// [`MonteCarlo`] heed `banned`, and only they and [`Expectimax`] call `progress`.
    pub fn search_with<G>(
        &mut self,
        game: &G,
        limits: &Limits,
        banned: &[G::Move],
        mut progress: impl FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, Error>
    where
        G: Game<Move: Send> + Send,
        E: Evaluator<G> + Clone + Send,
    {
        let progress: &mut dyn FnMut(&Report<G::Move>) = &mut progress;
        let advice = self.evaluator.advice();
        if !self.follows(advice, limits) {
            return self.run_as(self.algorithm, game, limits, banned, progress);
        } else if !advice.is_blind {
            return self.run_as(Algorithm::Mcts, game, limits, banned, progress);
        }
        let moves = if self.model.is_duel(game) { legal_moves(game) } else { Vec::new() };
        blind::search(limits, banned, moves, &mut |step, limits, banned| match step {
            Stage::Proof => self.run_as(Algorithm::Auto, game, limits, banned, &mut |_| {}),
            Stage::Exact => self.run_as(Algorithm::Auto, game, limits, banned, progress),
            Stage::Glance => self
                .run_as(Algorithm::Mcts, game, limits, banned, &mut |_| {})
                .inspect(|it| progress(it)),
            Stage::MonteCarlo => self.run_as(Algorithm::Mcts, game, limits, banned, progress),
        })
        .inspect(|report| {
            if report.playouts == 0 && !report.top.is_empty() {
                progress(report);
            }
        })
    }

    /// Whether `advice` leads `auto` to Monte Carlo search.
    fn follows(&self, advice: Advice, limits: &Limits) -> bool {
        let Limits { nodes, soft_nodes, playouts, time, clock, .. } = *limits;
        let is_bounded = nodes.or(soft_nodes).or(playouts).is_some()
            || time.is_some()
            || clock.is_some()
            || limits.signal.as_ref().is_some_and(|it| it.wants_answer());
        self.algorithm == Algorithm::Auto
            && self.options.leaves_the_choice()
            && limits.depth.is_none()
            && (advice.is_blind && is_bounded && !self.options.names_evaluator
                || advice.monte_carlo)
    }

    fn run_as<G>(
        &mut self,
        algorithm: Algorithm,
        game: &G,
        limits: &Limits,
        banned: &[G::Move],
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, Error>
    where
        G: Game<Move: Send> + Send,
        E: Evaluator<G> + Clone + Send,
    {
        let Searcher { order, model, ref options, ref evaluator, .. } = *self;
        let is_plain = model.banked(0.0) == Model::new();
        let textbook = match algorithm {
            Algorithm::Auto | Algorithm::Ismcts if game.kind().hidden => {
                let reason = "it has hidden information, and that search would peek";
                let instead = "hidden::Ismcts or hidden::Cfr";
                return Err(Error::Unsuitable { algorithm: "Searcher", reason, instead });
            }
            Algorithm::Ismcts => {
                let (reason, instead) = ("it hides nothing", "mcts");
                return Err(Error::Unsuitable { algorithm: "ismcts", reason, instead });
            }
            Algorithm::Auto if model.has_selfish_rival(game) => Textbook::maxn(),
            Algorithm::Auto if !model.is_duel(game) => {
                let make = || {
                    Expectimax::with_options(evaluator.clone(), options.clone())
                        .map(Expectimax::ranking_wins)
                };
                let expectimax = made(&mut self.expectimax, make)?;
                expectimax.set_model(model);
                return expectimax.search_with(game, limits, progress);
            }
            Algorithm::Pvs if !is_plain && !model.is_duel(game) => {
                let reason = "pvs searches for points against one adversary; for other assumptions or a utility, use auto";
                return Err(Error::Request(reason.into()));
            }
            Algorithm::Auto | Algorithm::Pvs => {
                let make = || Engine::with_options(evaluator.clone(), options.clone());
                let engine = made(&mut self.engine, make)?;
                if let (None, Some(pruning)) = (options.pruning, evaluator.advice().pruning) {
                    engine.set_options(options.clone().pruning(Some(pruning)))?;
                }
                return engine.search_with(game, limits, banned, progress);
            }
            Algorithm::Mcts => {
                let make = || MonteCarlo::with_options(evaluator.clone(), options.clone());
                let search = self.monte_carlo.get_or_insert_with(make);
                search.set_model(model);
                return search.search_with(game, limits, banned, progress);
            }
            Algorithm::Paths if !is_plain => {
                return Err(Error::Request("paths takes no assumptions and no utility".into()));
            }
            Algorithm::Paths => return Paths::new().search(game, options.top, limits),
            textbook => Textbook::new(textbook),
        };
        let textbook = textbook.order(order).model(model).top(options.top).seed(options.seed);
        textbook.search_erased(game, evaluator.clone(), limits)
    }
}

fn made<T>(slot: &mut Option<T>, make: impl FnOnce() -> Result<T, Error>) -> Result<&mut T, Error> {
    match slot {
        Some(existing) => Ok(existing),
        None => Ok(slot.insert(make()?)),
    }
}
