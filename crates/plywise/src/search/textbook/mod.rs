//! The algorithms as they are taught. Values are always those of the player at the root, who
//! maximises, while the opponent minimises.

mod alphabeta;
mod minimax;
mod walk;

use walk::{MAX_PLY, Path, Walk};

use super::budget::{Budget, Halt};
use super::{Limits, Line, Report};
use crate::eval::Zero;
use crate::game::legal_moves;
use crate::{Error, Evaluator, Game, Turn, Value};

/// The order in which alpha-beta tries moves. It changes the work, and never the value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// As the game lists them.
    #[default]
    Given,
    /// Sorted by the game's [priority](Game::priority).
    Priority,
    /// Sorted by the history heuristic: moves that caused cuts elsewhere come first.
    History,
}

#[derive(Clone, Copy, Debug)]
enum Algorithm {
    Minimax,
    AlphaBeta,
}

/// Plain minimax or alpha-beta, with no table and nothing that could change the value.
///
/// With no limit it searches to the end of the game, and with only a depth limit it searches once
/// to that depth. Under any other limit it deepens a ply at a time, so as to have an answer ready.
/// Of moves with equal value it takes the first that it tries.
///
/// ```
/// # use plywise::{Game, Outcome, Turn};
/// # #[derive(Clone)]
/// # struct Nim(u32, usize);
/// # impl Game for Nim {
/// #     type Move = u32;
/// #     fn turn(&self) -> Turn {
/// #         if self.0 == 0 { Turn::Over(Outcome::Win(1 - self.1)) } else { Turn::Player(self.1) }
/// #     }
/// #     fn moves(&self, moves: &mut Vec<u32>) { moves.extend(1..=self.0.min(3)) }
/// #     fn play(&mut self, taken: &u32) { *self = Nim(self.0 - taken, 1 - self.1) }
/// # }
/// # let game = Nim(13, 0);
/// use plywise::{Limits, eval::Zero, search::Textbook};
///
/// let plain = Textbook::minimax().search(&game, Zero, &Limits::new())?;
/// let pruned = Textbook::alphabeta().search(&game, Zero, &Limits::new())?;
/// assert_eq!(pruned.value, plain.value);
/// assert!(pruned.nodes < plain.nodes);
/// # Ok::<(), plywise::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Textbook {
    algorithm: Algorithm,
    order: Order,
    top: usize,
    seed: Option<u64>,
}

impl Textbook {
    /// Searches every move.
    pub fn minimax() -> Textbook {
        Textbook { algorithm: Algorithm::Minimax, order: Order::Given, top: 1, seed: None }
    }

    /// Skips the moves that cannot change the value.
    pub fn alphabeta() -> Textbook {
        Textbook { algorithm: Algorithm::AlphaBeta, ..Textbook::minimax() }
    }

    /// Sets the order in which moves are tried.
    pub fn order(self, order: Order) -> Textbook {
        Textbook { order, ..self }
    }

    /// Sets how many best lines to report.
    pub fn top(self, lines: usize) -> Textbook {
        Textbook { top: lines.max(1), ..self }
    }

    /// With a seed, chance decides between moves of equal value.
    pub fn seed(self, seed: Option<u64>) -> Textbook {
        Textbook { seed, ..self }
    }

    /// Finds the best move. `evaluator` judges the positions at the depth limit.
    pub fn search<G: Game, E: Evaluator<G>>(
        &self,
        game: &G,
        evaluator: E,
        limits: &Limits,
    ) -> Result<Report<G::Move>, Error> {
        game.kind().require_duel(match self.algorithm {
            Algorithm::Minimax => "minimax",
            Algorithm::AlphaBeta => "alphabeta",
        })?;
        self.deepen(game, evaluator, limits).map_err(|halt| halt.into_error(MAX_PLY))
    }

    /// The value at the end of the game, if one search reaches it everywhere within `nodes`.
    pub(crate) fn brute_force<G: Game>(game: &G, nodes: u64) -> Option<Value> {
        game.kind().require_duel("alphabeta").ok()?;
        let Turn::Player(player) = game.turn() else { return None };
        let limits = Limits::new().nodes(nodes);
        let budget = Budget::start(&limits);
        let mut walk = Walk::new(game, Zero, player, Order::Given, &budget);
        walk.limit_depth(u32::MAX);
        alphabeta::alphabeta(&mut walk, Value::Loss(0), Value::Win(0)).ok().map(|path| path.value)
    }

    fn deepen<G: Game, E: Evaluator<G>>(
        &self,
        game: &G,
        evaluator: E,
        limits: &Limits,
    ) -> Result<Report<G::Move>, Halt> {
        let player = match game.turn() {
            Turn::Player(player) => player,
            Turn::Chance => return Err(Halt::UndeclaredChance),
            Turn::Over(outcome) => return Ok(Report::settled(outcome.value(0, 0))),
        };
        let budget = Budget::start(limits);
        let mut walk = Walk::new(game, evaluator, player, self.order, &budget);
        let mut moves = legal_moves(game);
        super::shuffle(&mut moves, game, self.seed);
        walk.sort(player, &mut moves);
        let fallback = moves.first().ok_or(Halt::NoMoves)?.clone();
        let mut lines = vec![Line { value: walk.estimate()?, moves: vec![fallback] }];

        let last = budget.depth(u32::MAX);
        let first = if budget.can_interrupt() { 1 } else { last };
        let mut completed = 0;
        for depth in first..=last {
            walk.limit_depth(depth);
            match self.best_lines(&mut walk, &moves) {
                Ok(found) => (lines, completed) = (found, walk.deepest),
                Err(Halt::Limit) => break,
                Err(fault) => return Err(fault),
            }
            if !walk.met_horizon || budget.has_used(1.0) {
                break;
            }
        }
        let (value, nodes) = (lines[0].value, walk.meter.nodes());
        Ok(Report { value, lines, depth: completed, nodes, elapsed: budget.elapsed() })
    }

    /// The root is a maximising node that keeps its `top` best moves rather than one.
    fn best_lines<G: Game, E: Evaluator<G>>(
        &self,
        walk: &mut Walk<'_, G, E>,
        moves: &[G::Move],
    ) -> Result<Vec<Line<G::Move>>, Halt> {
        walk.meter.count()?;
        let mut lines: Vec<Line<G::Move>> = Vec::new();
        for mv in moves {
            let alpha = lines.get(self.top - 1).map_or(Value::Loss(0), |line| line.value);
            let Path { value, mut reversed } =
                walk.after(walk.maximiser, mv, |walk| match self.algorithm {
                    Algorithm::Minimax => minimax::minimax(walk),
                    Algorithm::AlphaBeta => alphabeta::alphabeta(walk, alpha, Value::Win(0)),
                })?;
            reversed.push(mv.clone());
            reversed.reverse();
            let place = lines.partition_point(|line| line.value >= value);
            lines.insert(place, Line { value, moves: reversed });
            lines.truncate(self.top);
        }
        Ok(lines)
    }
}
