//! What the textbook algorithms share: moving about the tree, and valuing its leaves.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::Order;
use super::observer::{Notice, Observer, Worth};
use crate::game::{Payoffs, Step};
use crate::search::budget::{Budget, Halt, Meter};
use crate::search::history::{self, History};
use crate::search::model::{Cast, Role, Vector, fill_odds};
use crate::{Evaluator, Game, Outcome, Player, Turn, Value};

/// The longest line that the textbook algorithms follow, chance events included.
pub(crate) const MAX_PLY: u32 = 1000;

/// Whether `a` is more than `b` by more than rounding, which must not break a tie between averages.
pub(super) fn exceeds(a: f64, b: f64) -> bool {
    a > b && a - b > 1e-13 * (1.0 + a.abs().min(b.abs()))
}

/// A value, and the moves that lead to it, last first. A line ends where values are averaged.
pub(super) struct Path<V, M> {
    pub(super) value: V,
    pub(super) reversed: Vec<M>,
}

impl<V, M> Path<V, M> {
    pub(super) fn to(value: V) -> Self {
        Path { value, reversed: Vec::new() }
    }

    pub(super) fn via(mut self, mv: M) -> Self {
        self.reversed.push(mv);
        self
    }

    pub(super) fn map<W>(self, convert: impl FnOnce(V) -> W) -> Path<W, M> {
        Path { value: convert(self.value), reversed: self.reversed }
    }
}

pub(super) enum Node<M> {
    /// The end of the game, or none at the depth limit.
    Leaf(Option<Outcome>),
    Inner(Choice<M>),
}

pub(super) struct Choice<M> {
    /// A player, or none for chance.
    pub(super) actor: Option<Player>,
    pub(super) role: Role,
    pub(super) moves: Vec<M>,
    /// Each move's probability, if the role is to average. None is 0.
    pub(super) odds: Vec<f64>,
}

pub(super) struct Walk<'a, G: Game, E, O = ()> {
    pub(super) game: G,
    evaluator: E,
    observer: O,
    /// Whether a value outside its window is moved to the window's edge.
    pub(super) fails_hard: bool,
    pub(super) cast: Cast,
    order: Order,
    history: Option<History>,
    /// The best line of the last depth, if that is to be tried first.
    leader: Vec<G::Move>,
    /// How many of its moves the way here begins with.
    followed: u32,
    /// The players' moves on the way here.
    ply: u32,
    /// The same, and the chance events.
    height: u32,
    depth: u32,
    /// Each player's rewards on the way here.
    pub(super) earned: Vector,
    pub(super) meter: Meter<'a>,
    /// Whether the depth limit has cut any line short.
    pub(super) met_horizon: bool,
    pub(super) deepest: u32,
}

impl<'a, G: Game, E: Evaluator<G>, O: Observer<G>> Walk<'a, G, E, O> {
    pub(super) fn new(
        game: &G,
        mut evaluator: E,
        observer: O,
        cast: Cast,
        order: Order,
        budget: &'a Budget<'a>,
    ) -> Self {
        evaluator.reset(game);
        Walk {
            game: game.clone(),
            evaluator,
            observer,
            fails_hard: false,
            cast,
            order,
            history: (order == Order::History).then(History::new),
            leader: Vec::new(),
            followed: 0,
            ply: 0,
            height: 0,
            depth: u32::MAX,
            earned: Vector::default(),
            meter: Meter::new(budget),
            met_horizon: false,
            deepest: 0,
        }
    }

    /// Iterative deepening: runs `search`, which gives the best line, to each of the depths in turn.
    /// It ends early at a limit, or once no line is cut short.
    pub(super) fn deepen(
        &mut self,
        depths: RangeInclusive<u32>,
        mut search: impl FnMut(&mut Self) -> Result<Vec<G::Move>, Halt>,
    ) -> Result<(), Halt> {
        for depth in depths {
            (self.depth, self.met_horizon) = (depth, false);
            self.note(Notice::Deepen(depth));
            match search(self) {
                Ok(line) if self.order == Order::Previous => self.leader = line,
                Ok(_) => {}
                Err(Halt::Limit) => break,
                Err(fault) => return Err(fault),
            }
            if !self.met_horizon || self.meter.budget.has_used(1.0) {
                break;
            }
        }
        Ok(())
    }

    /// The next move of the last depth's best line, if the way here has kept to that.
    fn lead(&self) -> Option<&G::Move> {
        self.leader.get(self.height as usize).filter(|_| self.followed == self.height)
    }

    pub(super) fn put_lead_first(&self, moves: &mut [G::Move]) {
        if let Some(place) = self.lead().and_then(|lead| moves.iter().position(|mv| mv == lead)) {
            moves[..=place].rotate_right(1);
        }
    }

    #[inline(always)]
    pub(super) fn note(&mut self, notice: Notice<'_, G::Move>) {
        self.observer.see(&self.game, notice);
    }

    #[inline(always)]
    pub(super) fn each(&self, payoffs: &Vector) -> Worth {
        Worth::Each(Payoffs::new(&payoffs[..self.cast.kind.players.min(payoffs.len())]))
    }

    /// Counts the current position and says what it is.
    pub(super) fn visit(&mut self) -> Result<Node<G::Move>, Halt> {
        self.meter.count()?;
        self.deepest = self.deepest.max(self.ply);
        match self.game.turn() {
            Turn::Over(outcome) => Ok(Node::Leaf(Some(outcome))),
            _ if self.ply == self.depth => {
                self.met_horizon = true;
                Ok(Node::Leaf(None))
            }
            _ if self.height == MAX_PLY => Err(Halt::TooDeep),
            turn => {
                let choice = self.choice(turn.player())?;
                if self.order != Order::Given {
                    self.note(Notice::Ordered(&choice.moves));
                }
                Ok(Node::Inner(choice))
            }
        }
    }

    pub(super) fn choice(&self, actor: Option<Player>) -> Result<Choice<G::Move>, Halt> {
        let (role, mut moves, mut odds) = (self.cast.role(actor)?, Vec::new(), Vec::new());
        self.game.moves(&mut moves);
        if moves.is_empty() {
            return Err(Halt::NoMoves);
        }
        if role == Role::Average {
            fill_odds(&self.game, actor, &moves, &mut odds)?;
            (moves, odds) = moves.into_iter().zip(odds).filter(|(_, odds)| *odds > 0.0).unzip();
        } else if let Some(history) = &self.history {
            moves.sort_by_cached_key(|mv| {
                Reverse(history.get(usize::from(role == Role::Max), self.game.move_code(mv)))
            });
        } else if self.order == Order::Priority {
            moves.sort_by_cached_key(|mv| Reverse(self.game.priority(mv)));
        } else {
            self.put_lead_first(&mut moves);
        }
        Ok(Choice { actor, role, moves, odds })
    }

    /// What the root's player has earned.
    pub(super) fn own_earnings(&self) -> f64 {
        self.earned[self.cast.root % self.earned.len()]
    }

    /// A leaf where nothing is averaged, so that a win can outrank every number.
    pub(super) fn value(&mut self, leaf: Option<Outcome>) -> Result<Value, Halt> {
        let value = match leaf {
            Some(outcome) => outcome.value(self.cast.root, self.ply),
            None => self.known_value().unwrap_or_else(|| {
                Value::Points(self.evaluator.evaluate(&self.game, self.cast.root))
            }),
        };
        let value = match value {
            Value::Points(points) => Value::Points(self.cast.worth(points + self.own_earnings())?),
            decisive => decisive,
        };
        self.note(Notice::Leaf(value.into()));
        Ok(value)
    }

    fn known_value(&mut self) -> Option<Value> {
        let value = match self.evaluator.known_value(&self.game)? {
            Value::Win(plies) => Value::Win(plies.saturating_add(self.ply)),
            Value::Loss(plies) => Value::Loss(plies.saturating_add(self.ply)),
            points => points,
        };
        Some(if self.game.turn().player()? == self.cast.root { value } else { -value })
    }

    fn still_to_come(&mut self, leaf: Option<Outcome>, player: Player) -> f64 {
        match leaf {
            Some(outcome) => outcome.payoff(player, self.cast.kind.players),
            None => self.evaluator.expectation(&self.game, player),
        }
    }

    /// A leaf as a number that can be averaged.
    pub(super) fn number(&mut self, leaf: Option<Outcome>) -> Result<f64, Halt> {
        let total = self.own_earnings() + self.still_to_come(leaf, self.cast.root);
        self.cast.worth(total).inspect(|&worth| self.note(Notice::Leaf(worth.into())))
    }

    /// A leaf as a number for each player.
    pub(super) fn vector(&mut self, leaf: Option<Outcome>) -> Result<Vector, Halt> {
        let cast = self.cast;
        let totals = cast.vector(|player| self.earned[player] + self.still_to_come(leaf, player));
        cast.worth_to_all(totals).inspect(|payoffs| self.note(Notice::Leaf(self.each(payoffs))))
    }

    /// Runs `search` on the position after `actor` has played `mv`.
    pub(super) fn after<T>(
        &mut self,
        actor: Option<Player>,
        mv: &G::Move,
        search: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let (earned, ply) = (self.earned, self.ply);
        self.cast.earn(&mut self.earned, actor, self.game.reward(mv));
        let follows = u32::from(self.lead() == Some(mv));
        self.followed += follows;
        self.evaluator.push(&self.game, mv);
        let step = Step::play(&mut self.game, mv);
        (self.ply, self.height) = (ply + u32::from(actor.is_some()), self.height + 1);
        let found = search(self);
        (self.ply, self.height, self.earned) = (ply, self.height - 1, earned);
        self.followed -= follows;
        step.undo(&mut self.game, mv);
        self.evaluator.pop();
        found
    }

    /// Credits the move at `index` with a cut and debits those before it, the more so the more
    /// search was at stake.
    pub(super) fn record_cut(&mut self, choice: &Choice<G::Move>, index: usize) {
        self.note(Notice::Cut);
        let Some(history) = &mut self.history else { return };
        let bonus = history::bonus((self.depth - self.ply).min(MAX_PLY) as i32);
        for (place, mv) in choice.moves[..=index].iter().enumerate() {
            let (side, code) = (usize::from(choice.role == Role::Max), self.game.move_code(mv));
            let has_cut = place == index;
            history.update(side, code, if has_cut { bonus } else { -bonus });
            let score = history.get(side, code);
            self.observer.see(&self.game, Notice::Credit { mv, score, has_cut });
        }
    }
}
