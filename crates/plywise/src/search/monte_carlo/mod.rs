//! Monte Carlo tree search in full: with an evaluator or without, proofs, a kept tree and threads.

mod board;
mod dealing;
mod growth;
mod plan;
mod playout;
mod tree;

use board::{Board, Typed};
use dealing::DealingBoard;
use growth::{Growth, Request};
use plan::{LONGEST_PLAYOUT, Plan};

use super::budget::Budget;
use super::{Behaviour, Dealer, Limits, Model, Options, Report};
use crate::game::{legal_moves, moves_at};
use crate::{Error, Evaluator, Game, Player, Turn, Value};

/// Grows a tree towards the moves that do well. It takes chance and any number of players.
///
/// A leaf is judged by the evaluator's [expectation](Evaluator::expectation), and its
/// [priors](Evaluator::priors) say which moves to try first. With [`Zero`](crate::eval::Zero), random
/// playouts judge instead. Wins and losses are proven where the tree reaches them, though a shorter win
/// may exist. The move is otherwise the one tried most, and its value is its mean payoff.
///
/// With no limit on playouts, nodes or time it makes 20,000 playouts. A depth limit cuts them short. Of
/// the [`Options`], `hash_bytes` bounds the tree, and `remember` keeps it for the same player's next
/// move, if the game has a [key](Game::key). One thread with the same seed gives the same search.
///
/// ```
#[doc = include_str!("../../hidden_nim.md")]
/// use plywise::{Limits, Value, eval::Zero, search::MonteCarlo};
///
/// let report = MonteCarlo::new(Zero).search(&Nim(6, 0), &Limits::new().playouts(1000))?;
/// assert_eq!((report.best_move(), report.value), (Some(&2), Value::Win(3)));
/// # Ok::<(), plywise::Error>(())
/// ```
pub struct MonteCarlo<E> {
    evaluator: E,
    options: Options,
    model: Model,
    growth: Growth,
    /// Whose tree it is.
    player: Player,
    root_priors: Vec<f32>,
}

impl<E> MonteCarlo<E> {
    /// A search with the default [`Options`], in which every player is selfish.
    pub fn new(evaluator: E) -> MonteCarlo<E> {
        MonteCarlo::with_options(evaluator, Options::new())
    }

    /// The same with other options.
    pub fn with_options(evaluator: E, options: Options) -> MonteCarlo<E> {
        let (model, growth, root_priors) = Default::default();
        MonteCarlo { evaluator, options, model, growth, player: 0, root_priors }
    }

    /// Changes the options.
    pub fn set_options(&mut self, options: Options) {
        self.options = options;
    }

    /// Sets what is assumed of the others, and what is maximised.
    pub fn set_model(&mut self, model: Model) {
        if model != std::mem::replace(&mut self.model, model) {
            self.forget();
        }
    }

    /// Gives the next search these [priors](Evaluator::priors) at its root, in place of the evaluator's.
    /// It then starts a new tree.
    pub fn set_root_priors(&mut self, priors: Vec<f32>) {
        self.root_priors = priors;
        self.forget();
    }

    /// Drops what [`Options::remember`] has kept, as before a new game.
    pub fn forget(&mut self) {
        self.growth.forget();
    }

    /// The visits and value of each of the last search's moves, in the order of [`Game::moves`].
    pub fn tallies(&self) -> Vec<(u32, Value)> {
        let tree = &self.growth.tree;
        let Some(root) = tree.nodes.first() else { return Vec::new() };
        tree.edges[root.edges()].iter().map(|edge| (edge.visits, tree.value(root, edge))).collect()
    }

    /// Finds the best move. If a player is to move there is one, however tight the limits.
    pub fn search<G>(&mut self, game: &G, limits: &Limits) -> Result<Report<G::Move>, Error>
    where
        G: Game<Move: Send> + Send,
        E: Evaluator<G> + Clone + Send,
    {
        self.search_with(game, limits, &[], |_| {})
    }

    /// As [`search`](MonteCarlo::search), but passes over the `banned` moves, unless there are no
    /// others, and calls `progress` now and then.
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
        self.search_dealt(game, None, limits, banned, &mut progress)
    }

    /// As [`search_with`](MonteCarlo::search_with). With a `dealer` it takes a hidden game too, and looks
    /// only at the worlds that are dealt. Each line is then one move, and no tree is kept.
    pub(super) fn search_dealt<G>(
        &mut self,
        game: &G,
        dealer: Option<Dealer<G>>,
        limits: &Limits,
        banned: &[G::Move],
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, Error>
    where
        G: Game<Move: Send> + Send,
        E: Evaluator<G> + Clone + Send,
    {
        let mut cast = self.model.cast(game, Behaviour::Selfish);
        if dealer.is_some() {
            cast.kind = cast.kind.hidden(false).chance(true);
        }
        cast.require("mcts", &[])?;
        let plan = Plan::new(cast, &self.options, self.evaluator.advice())?;
        let mut places = Vec::new();
        match game.turn() {
            Turn::Over(outcome) => return Ok(Report::settled(outcome.value(0, 0))),
            Turn::Player(_) if !banned.is_empty() => {
                let moves = legal_moves(game);
                places.extend((0..moves.len()).filter(|&it| banned.contains(&moves[it])));
                places.truncate(places.len() % moves.len().max(1));
            }
            _ => {}
        }
        if cast.root != std::mem::replace(&mut self.player, cast.root) || dealer.is_some() {
            self.forget();
        }
        let unplayed = Limits { playouts: None, ..limits.clone() };
        let (budget, seed) = (Budget::start(&unplayed), self.options.seed.unwrap_or(0));
        let dealt = dealer.map(|it| it.worlds(game, seed, limits, &budget)).transpose()?;
        let (worlds, odds) = match &dealt {
            Some((worlds, odds)) => (&worlds[..], &odds[..]),
            None => (std::slice::from_ref(game), &[][..]),
        };
        let mut boards: Vec<Box<dyn Board + '_>> = Vec::new();
        for _ in 0..self.options.threads.clamp(1, Options::MAX_THREADS) {
            let board = Box::new(Typed::new(worlds, self.evaluator.clone()));
            boards.push(match worlds {
                [_] => board,
                _ => Box::new(DealingBoard::new(board, odds, cast.kind.players)),
            });
        }
        let longest = if dealt.is_some() { 1 } else { usize::MAX };
        let named = |report: &Report<usize>| {
            report.map_lines(|line| moves_at(&worlds[0], &line[..line.len().min(longest)]))
        };
        let progress = &mut |report: &Report<usize>| progress(&named(report));
        let (options, priors) = (&self.options, &std::mem::take(&mut self.root_priors));
        let request = Request { plan, options, limits, banned: &places, priors, progress };
        let report = self.growth.search(&mut boards, request, &budget);
        Ok(named(&report.map_err(|halt| halt.into_error(LONGEST_PLAYOUT))?))
    }
}
