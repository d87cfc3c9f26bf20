//! One search for every kind of game, by the algorithm that suits it or one that is named.

use derive_setters::Setters;

use super::blind::{self, Stage};
use super::dealer::{Dealing, Dealt, Open};
use super::ismcts::Ismcts;
use super::{
    Algorithm, Engine, Expectimax, Limits, Model, MonteCarlo, Options, Order, Paths, Report,
    Textbook, mobility,
};
use crate::eval::Advice;
use crate::game::{Lots, key_of, legal_moves, moves_at};
use crate::{Error, Evaluator, Game, Turn, Value};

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
pub struct Searcher<E, D = Open> {
    evaluator: E,
    dealing: D,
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
    /// The random moves of this game so far.
    draws: u64,
}

impl<E> Searcher<E> {
    /// The strongest algorithm, with the default [`Model`] and [`Options`].
    pub fn new(evaluator: E) -> Searcher<E> {
        Searcher {
            evaluator,
            dealing: Open,
            algorithm: Algorithm::Auto,
            order: Order::Given,
            model: Model::new(),
            options: Options::new(),
            engine: None,
            expectimax: None,
            monte_carlo: None,
            draws: 0,
        }
    }

    /// Lets it search a [`Hidden`](crate::game::Hidden) game that has `Hash`. It then deals worlds that the
    /// player to move cannot tell from the true one, and neither it nor the evaluator sees any other.
    pub fn hidden(self) -> Searcher<E, Dealt> {
        self.dealing(Dealt)
    }

    /// As [`hidden`](Searcher::hidden), with a [`Dealer`](super::Dealer) or none.
    pub fn dealing<D>(self, dealing: D) -> Searcher<E, D> {
        let Searcher { evaluator, algorithm, order, model, options, .. } = self;
        let (engine, expectimax, monte_carlo) = (None, None, None);
        Searcher {
            evaluator,
            dealing,
            algorithm,
            order,
            model,
            options,
            engine,
            expectimax,
            monte_carlo,
            draws: 0,
        }
    }
}

impl<E, D> Searcher<E, D> {
    /// Sets the engines' options. Other algorithms take `top` and `seed` from them.
    pub fn options(self, options: Options) -> Self {
        Searcher { options, engine: None, expectimax: None, monte_carlo: None, ..self }
    }

    pub(crate) fn evaluator(&self) -> &E {
        &self.evaluator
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
        self.draws = 0;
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
        D: Dealing<G>,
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
        D: Dealing<G>,
    {
        let progress: &mut dyn FnMut(&Report<G::Move>) = &mut progress;
        let advice = self.evaluator.advice();
        if game.kind().hidden && matches!(self.algorithm, Algorithm::Auto | Algorithm::Ismcts) {
            return self.run_as(Algorithm::Ismcts, game, limits, banned, progress);
        } else if !self.follows(advice, limits) {
            return self.run_as(self.algorithm, game, limits, banned, progress);
        } else if !advice.is_blind {
            return self.run_as(Algorithm::Mcts, game, limits, banned, progress);
        }
        let (is_duel, seed) = (self.model.is_duel(game), self.options.seed.unwrap_or(0));
        let moves = if is_duel { legal_moves(game) } else { Vec::new() };
        blind::search(limits, banned, moves, &mut |step, limits, banned| match step {
            Stage::Proof => self.run_as(Algorithm::Auto, game, limits, banned, &mut |_| {}),
            Stage::Exact => self.run_as(Algorithm::Auto, game, limits, banned, progress),
            Stage::Glance => self
                .run_as(Algorithm::Mcts, game, limits, banned, &mut |_| {})
                .inspect(|it| progress(it)),
            Stage::MonteCarlo => {
                let began = web_time::Instant::now();
                if is_duel && let Some(mut report) = mobility::search(game, limits, banned, seed) {
                    report.top.truncate(self.options.top.max(1));
                    return Ok(report);
                }
                let time = limits.time.map(|it| it.saturating_sub(began.elapsed()));
                let limits = Limits { time, ..limits.clone() };
                self.run_as(Algorithm::Mcts, game, &limits, banned, progress)
            }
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

    /// With an evaluator it searches each deal. Random playouts do better in one tree of information sets.
    fn run_hidden<G>(
        &mut self,
        game: &G,
        limits: &Limits,
        banned: &[G::Move],
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, Error>
    where
        G: Game<Move: Send> + Send,
        E: Evaluator<G> + Clone + Send,
        D: Dealing<G>,
    {
        let dealer = self.dealing.dealer().ok_or(Error::Unsuitable {
            algorithm: "Searcher",
            reason: "it has hidden information, and that search would peek",
            instead: "Searcher::hidden",
        })?;
        if game.turn().player().is_some() && !self.evaluator.advice().is_blind {
            return self.monte_carlo().search_dealt(game, Some(dealer), limits, banned, progress);
        }
        let Options { seed, top, hash_bytes, .. } = self.options;
        let ismcts = Ismcts::new().model(self.model).seed(seed.unwrap_or(0)).hash_bytes(hash_bytes);
        let report = (dealer.blind)(&ismcts.top(usize::MAX), game, limits)?;
        let mut report = report.map_lines(|line| moves_at(game, line));
        // The sort is stable, and leaves a move even if all are banned.
        report.top.sort_by_key(|line| banned.contains(&line.moves[0]));
        report.top.truncate(top.max(1));
        report.value = report.top.first().map_or(report.value, |line| line.value);
        Ok(report)
    }

    /// The moves in a random order, which depends on nothing that is hidden.
    fn run_random<G: Game>(&mut self, game: &G, banned: &[G::Move]) -> Report<G::Move> {
        let mut moves = match game.turn() {
            Turn::Over(outcome) => return Report::settled(outcome.value(0, 0)),
            Turn::Chance => Vec::new(),
            Turn::Player(_) => legal_moves(game),
        };
        let position = game.key().filter(|_| !game.kind().hidden);
        Lots::new(key_of(&(self.options.seed, position, self.draws))).shuffle(&mut moves);
        self.draws += 1;
        moves.sort_by_key(|mv| banned.contains(mv));
        moves.truncate(self.options.top.max(1));
        Report::of_moves(Value::DRAW, moves.into_iter().map(|mv| (mv, Value::DRAW)))
    }

    fn monte_carlo(&mut self) -> &mut MonteCarlo<E>
    where
        E: Clone,
    {
        let make = || MonteCarlo::with_options(self.evaluator.clone(), self.options.clone());
        let search = self.monte_carlo.get_or_insert_with(make);
        search.set_model(self.model);
        search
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
        D: Dealing<G>,
    {
        let Searcher { order, model, ref options, ref evaluator, .. } = *self;
        let is_plain = model.banked(0.0) == Model::new();
        let textbook = match algorithm {
            Algorithm::Ismcts if game.kind().hidden => {
                return self.run_hidden(game, limits, banned, progress);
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
                return self.monte_carlo().search_with(game, limits, banned, progress);
            }
            Algorithm::Random => return Ok(self.run_random(game, banned)),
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
