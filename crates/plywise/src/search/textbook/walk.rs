//! What the textbook algorithms share: moving about the tree, and valuing its leaves.

use std::cmp::Reverse;

use super::Order;
use crate::game::Step;
use crate::search::budget::{Budget, Halt, Meter};
use crate::search::history::{self, History};
use crate::{Evaluator, Game, Player, Turn, Value};

/// The longest line that the textbook algorithms follow.
pub(super) const MAX_PLY: u32 = 1000;

/// A value, and the moves that lead to it, last first.
pub(super) struct Path<M> {
    pub(super) value: Value,
    pub(super) reversed: Vec<M>,
}

impl<M> Path<M> {
    pub(super) fn to(value: Value) -> Path<M> {
        Path { value, reversed: Vec::new() }
    }

    pub(super) fn via(mut self, mv: M) -> Path<M> {
        self.reversed.push(mv);
        self
    }
}

pub(super) enum Node<M> {
    Leaf(Value),
    /// A player, and the moves to choose from.
    Choice(Player, Vec<M>),
}

pub(super) struct Walk<'a, G, E> {
    game: G,
    evaluator: E,
    order: Order,
    history: History,
    ply: u32,
    depth: u32,
    /// The maximiser's rewards on the way here, less the minimiser's.
    earned: f64,
    pub(super) maximiser: Player,
    pub(super) meter: Meter<'a>,
    /// Whether the depth limit has cut any line short.
    pub(super) met_horizon: bool,
    pub(super) deepest: u32,
}

impl<'a, G: Game, E: Evaluator<G>> Walk<'a, G, E> {
    pub(super) fn new(
        game: &G,
        mut evaluator: E,
        maximiser: Player,
        order: Order,
        budget: &'a Budget<'a>,
    ) -> Self {
        evaluator.reset(game);
        Walk {
            game: game.clone(),
            evaluator,
            order,
            history: History::new(),
            ply: 0,
            depth: 0,
            earned: 0.0,
            maximiser,
            meter: Meter::new(budget),
            met_horizon: false,
            deepest: 0,
        }
    }

    pub(super) fn limit_depth(&mut self, depth: u32) {
        (self.depth, self.met_horizon) = (depth, false);
    }

    /// Counts the current position and says what it is.
    pub(super) fn visit(&mut self) -> Result<Node<G::Move>, Halt> {
        self.meter.count()?;
        self.deepest = self.deepest.max(self.ply);
        match self.game.turn() {
            Turn::Over(outcome) => {
                self.total(outcome.value(self.maximiser, self.ply)).map(Node::Leaf)
            }
            Turn::Chance => Err(Halt::UndeclaredChance),
            Turn::Player(_) if self.ply == self.depth => {
                self.met_horizon = true;
                self.estimate().map(Node::Leaf)
            }
            Turn::Player(_) if self.ply == MAX_PLY => Err(Halt::TooDeep),
            Turn::Player(player) => {
                let mut moves = Vec::new();
                self.game.moves(&mut moves);
                self.sort(player, &mut moves);
                if moves.is_empty() { Err(Halt::NoMoves) } else { Ok(Node::Choice(player, moves)) }
            }
        }
    }

    pub(super) fn estimate(&mut self) -> Result<Value, Halt> {
        let points = self.evaluator.evaluate(&self.game, self.maximiser);
        self.total(Value::Points(points))
    }

    /// Adds what has been earned to what is still to come.
    fn total(&self, value: Value) -> Result<Value, Halt> {
        match value {
            Value::Points(points) if (points + self.earned).is_nan() => Err(Halt::NotANumber),
            Value::Points(points) => Ok(Value::Points(points + self.earned)),
            decisive => Ok(decisive),
        }
    }

    /// Runs `search` on the position after `player` has played `mv`.
    pub(super) fn after<T>(
        &mut self,
        player: Player,
        mv: &G::Move,
        search: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let (earned, reward) = (self.earned, self.game.reward(mv));
        self.earned += if player == self.maximiser { reward } else { -reward };
        self.evaluator.push(&self.game, mv);
        let step = Step::play(&mut self.game, mv);
        self.ply += 1;
        let found = search(self);
        self.ply -= 1;
        step.undo(&mut self.game, mv);
        self.evaluator.pop();
        self.earned = earned;
        found
    }

    pub(super) fn sort(&self, player: Player, moves: &mut [G::Move]) {
        match self.order {
            Order::Given => {}
            Order::Priority => moves.sort_by_cached_key(|mv| Reverse(self.game.priority(mv))),
            Order::History => {
                moves.sort_by_key(|mv| Reverse(self.history.get(player, self.game.move_code(mv))));
            }
        }
    }

    /// Credits `mv` with a cut and debits the moves that `failed` before it, the more so the more
    /// search was at stake.
    pub(super) fn record_cut(&mut self, player: Player, mv: &G::Move, failed: &[G::Move]) {
        if self.order == Order::History {
            let bonus = history::bonus((self.depth - self.ply).min(MAX_PLY) as i32);
            self.history.update(player, self.game.move_code(mv), bonus);
            for mv in failed {
                self.history.update(player, self.game.move_code(mv), -bonus);
            }
        }
    }
}
