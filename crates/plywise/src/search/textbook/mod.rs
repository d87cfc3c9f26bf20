//! The algorithms as they are taught. Values are always those of the player at the root, who
//! maximises.

mod alphabeta;
mod erased;
mod expectimax;
mod maxn;
mod minimax;
mod negamax;
mod observer;
mod star;
mod walk;

use std::ops::RangeInclusive;

use derive_setters::Setters;
pub(crate) use observer::{Notice, Observer};
pub use observer::{Window, Worth};
pub(crate) use walk::MAX_PLY;
use walk::{Path, Walk};

use super::budget::{Budget, Halt};
use super::model::{Cast, Role};
use super::{Algorithm, Behaviour, Limits, Line, Model, Report};
use crate::eval::Zero;
use crate::named::named;
use crate::{Error, Evaluator, Game, Player, Turn, Value};

named! {
    /// The order in which moves are tried. It changes the work of a search that prunes, and not its value.
    #[derive(Default)]
    pub enum Order as "order" {
        /// As the game lists them.
        #[default]
        Given = "given",
        /// By the game's own priorities.
        Priority = "priority",
        /// By the history heuristic: moves that caused cuts elsewhere come first.
        History = "history",
        /// While it deepens, the best line of the last depth comes first.
        Previous = "previous",
    }
}

/// How a search is run before an observer.
pub(crate) struct Watched {
    pub(crate) cast: Cast,
    pub(crate) window: Window,
    pub(crate) fails_hard: bool,
    pub(crate) depths: RangeInclusive<u32>,
}

/// A plain search, with no table and nothing that could change the value.
///
/// Where nothing is averaged and nobody is selfish, every algorithm gives the minimax value, in
/// which a win outranks any number. Otherwise a win is worth its payoff of 1, and the evaluator is
/// asked for its [expectation](Evaluator::expectation). If chance is to act, there is a value for
/// the player who moves next, and no line.
///
/// With no limit it searches to the end of the game, and with only a depth limit it searches once
/// to that depth. Under any other limit it deepens a ply at a time, so as to have an answer ready.
/// Of moves with equal value it takes the first that it tries.
///
/// ```
#[doc = include_str!("../../hidden_nim.md")]
/// # let game = Nim(13, 0);
/// use plywise::{Limits, eval::Zero, search::Textbook};
///
/// let plain = Textbook::minimax().search(&game, Zero, &Limits::new())?;
/// let pruned = Textbook::alphabeta().search(&game, Zero, &Limits::new())?;
/// assert_eq!(pruned.value, plain.value);
/// assert!(pruned.nodes < plain.nodes);
/// # Ok::<(), plywise::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Setters)]
pub struct Textbook {
    #[setters(skip)]
    algorithm: Algorithm,
    /// The order in which moves are tried.
    order: Order,
    /// How many best lines to report.
    top: usize,
    /// With a seed, chance decides between moves of equal value.
    seed: Option<u64>,
    /// What is assumed of the others, and what is maximised.
    model: Model,
}

impl Textbook {
    /// The algorithm must be a textbook one.
    pub(crate) fn new(algorithm: Algorithm) -> Textbook {
        Textbook { algorithm, order: Order::Given, top: 1, seed: None, model: Model::new() }
    }

    /// Searches every move.
    pub fn minimax() -> Textbook {
        Textbook::new(Algorithm::Minimax)
    }

    /// Skips the moves that cannot change the value.
    pub fn alphabeta() -> Textbook {
        Textbook::new(Algorithm::AlphaBeta)
    }

    /// Alpha-beta in which each side maximises its own value. It searches the same nodes.
    pub fn negamax() -> Textbook {
        Textbook::new(Algorithm::Negamax)
    }

    /// Averages over chance, and minimises where another player moves.
    pub fn expectimax() -> Textbook {
        Textbook::new(Algorithm::Expectimax)
    }

    /// Expectimax that prunes. Needs [`Game::payoff_range`].
    pub fn star1() -> Textbook {
        Textbook::new(Algorithm::Star1)
    }

    /// Star1 that first probes one move in each outcome of chance, and so cuts sooner.
    pub fn star2() -> Textbook {
        Textbook::new(Algorithm::Star2)
    }

    /// Every player maximises its own payoff. Prunes only if the game has a
    /// [`payoff_sum_bound`](Game::payoff_sum_bound).
    pub fn maxn() -> Textbook {
        Textbook::new(Algorithm::MaxN)
    }

    /// Alpha-beta against a coalition of all the other players.
    pub fn paranoid() -> Textbook {
        Textbook::new(Algorithm::Paranoid)
    }

    /// Finds the best move. `evaluator` judges the positions at the depth limit.
    pub fn search<G: Game, E: Evaluator<G>>(
        &self,
        game: &G,
        evaluator: E,
        limits: &Limits,
    ) -> Result<Report<G::Move>, Error> {
        let cast = self.cast(game, None)?;
        self.deepen(game, evaluator, cast, limits).map_err(|halt| halt.into_error(MAX_PLY))
    }

    pub(crate) fn has_window(&self) -> bool {
        !matches!(self.algorithm, Algorithm::Minimax | Algorithm::Expectimax | Algorithm::MaxN)
    }

    pub(crate) fn is_for_duels(&self) -> bool {
        matches!(self.algorithm, Algorithm::Minimax | Algorithm::AlphaBeta | Algorithm::Negamax)
    }

    pub(crate) fn is_star(&self) -> bool {
        matches!(self.algorithm, Algorithm::Star1 | Algorithm::Star2)
    }

    /// The search is for `root`, or else for the player who moves next.
    pub(crate) fn cast<G: Game>(&self, game: &G, root: Option<Player>) -> Result<Cast, Error> {
        let (usual, missing): (_, &[Role]) = match self.algorithm {
            _ if self.is_for_duels() => (Behaviour::Selfish, &[Role::Selfish, Role::Average]),
            Algorithm::MaxN => (Behaviour::Selfish, &[]),
            _ => (Behaviour::Adversary, &[Role::Selfish]),
        };
        let (name, cast) = (self.algorithm.name(), self.model.cast_for(game, root, usual));
        cast.require(name, missing)?;
        if self.is_star() && cast.has(Role::Average) && game.payoff_range().is_none() {
            return Err(Error::Unsuitable {
                algorithm: name,
                reason: "its values have no bounds",
                instead: "expectimax",
            });
        }
        Ok(cast)
    }

    /// The value at the end of the game, if one search reaches it everywhere within `nodes`.
    pub(crate) fn brute_force<G: Game>(game: &G, nodes: u64) -> Option<Value> {
        game.kind().require_duel("alphabeta").ok()?;
        let limits = Limits::new().nodes(nodes);
        let budget = Budget::start(&limits);
        let cast = Textbook::alphabeta().cast(game, None).ok()?;
        let mut walk = Walk::new(game, Zero, (), cast, Order::Given, &budget);
        alphabeta::alphabeta(&mut walk, Window::OPEN).ok().map(|path| path.value)
    }

    /// Searches before an observer. The root is a node like any other.
    pub(crate) fn observe<G: Game, E: Evaluator<G>>(
        &self,
        game: &G,
        evaluator: E,
        watched: Watched,
        observer: &mut dyn Observer<G>,
    ) -> Result<(), Error> {
        let limits = Limits::new();
        let budget = Budget::start(&limits);
        let mut walk = Walk::new(game, evaluator, observer, watched.cast, self.order, &budget);
        walk.fails_hard = watched.fails_hard;
        let outcome = walk.deepen(watched.depths, |walk| {
            Ok(self.search_node(walk, watched.window)?.reversed.into_iter().rev().collect())
        });
        outcome.map_err(|halt| halt.into_error(MAX_PLY))
    }

    fn deepen<G: Game, E: Evaluator<G>>(
        &self,
        game: &G,
        evaluator: E,
        cast: Cast,
        limits: &Limits,
    ) -> Result<Report<G::Move>, Halt> {
        let budget = Budget::start(limits);
        let mut walk = Walk::new(game, evaluator, (), cast, self.order, &budget);
        let mut moves = match game.turn() {
            Turn::Player(player) => walk.choice(Some(player))?.moves,
            Turn::Chance => Vec::new(),
            Turn::Over(outcome) => return Ok(Report::settled(outcome.value(0, 0))),
        };
        super::shuffle(&mut moves, game, self.seed);
        // Stands only if a limit comes before the first depth ends.
        let mut report = Report::unsearched(walk.value(None).unwrap_or(Value::DRAW), moves.first());

        let last = budget.depth(u32::MAX);
        walk.deepen(if budget.can_interrupt() { 1 } else { last }..=last, |walk| {
            walk.put_lead_first(&mut moves);
            let (mut found, mut searched) = (Report::settled(Value::DRAW), 0);
            if let Err(halt) = self.search_root(walk, &moves, &mut found, &mut searched) {
                report.salvage(found, &moves, searched);
                return Err(halt);
            }
            report = Report { depth: walk.deepest, ..found };
            Ok(report.top.first().map(|line| line.moves.clone()).unwrap_or_default())
        })?;
        Ok(Report { nodes: walk.meter.nodes(), elapsed: budget.elapsed(), ..report })
    }

    /// The root is a maximising node that keeps its `top` best moves rather than one. It has no
    /// `moves` if chance acts there.
    fn search_root<G: Game, E: Evaluator<G>>(
        &self,
        walk: &mut Walk<'_, G, E>,
        moves: &[G::Move],
        report: &mut Report<G::Move>,
        searched: &mut usize,
    ) -> Result<(), Halt> {
        if moves.is_empty() {
            report.value = self.search_node(walk, Window::OPEN)?.value;
            return Ok(());
        }
        walk.meter.count()?;
        for mv in moves {
            let window = Window { alpha: report.bar(self.top), ..Window::OPEN };
            let path =
                walk.after(Some(walk.cast.root), mv, |walk| self.search_node(walk, window))?;
            let Path { value, mut reversed } = path.via(mv.clone());
            reversed.reverse();
            report.admit(Line::new(value, reversed), self.top);
            *searched += 1;
        }
        Ok(())
    }

    fn search_node<G: Game, E: Evaluator<G>, O: Observer<G>>(
        &self,
        walk: &mut Walk<'_, G, E, O>,
        window: Window,
    ) -> Result<Path<Value, G::Move>, Halt> {
        let (cast, floor, prunes) = (walk.cast, window.alpha.points(), self.has_window());
        if cast.has(Role::Selfish) {
            let path = maxn::maxn(walk, floor.map(|floor| (cast.root, floor)))?;
            Ok(path.map(|payoffs| Value::Points(payoffs[cast.root % payoffs.len()])))
        } else if cast.averages() && prunes {
            Ok(star::star(walk, window.span(), self.algorithm == Algorithm::Star2)?
                .map(Value::Points))
        } else if cast.averages() {
            Ok(expectimax::expectimax(walk)?.map(Value::Points))
        } else if self.algorithm == Algorithm::Negamax {
            negamax::negamax(walk, Role::Max, window)
        } else if prunes {
            alphabeta::alphabeta(walk, window)
        } else {
            minimax::minimax(walk)
        }
    }
}
