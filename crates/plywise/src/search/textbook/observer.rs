//! What the textbook algorithms tell whoever watches them.

use std::ops::Neg;

use crate::game::Payoffs;
use crate::search::average::Span;
use crate::search::model::Role;
use crate::{Game, Player, Value};

/// What a node is worth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Worth {
    /// A value for the one player whom the search is for.
    One(Value),
    /// A payoff for each player, as in max^n.
    Each(Payoffs),
}

impl From<Value> for Worth {
    fn from(value: Value) -> Worth {
        Worth::One(value)
    }
}

impl From<f64> for Worth {
    fn from(points: f64) -> Worth {
        Worth::One(Value::Points(points))
    }
}

/// Values at or below `alpha`, or at or above `beta`, need only be bounded. An open end is a loss
/// or a win in 0 plies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    /// What the maximiser is already sure of.
    pub alpha: Value,
    /// What the minimiser is already sure of.
    pub beta: Value,
}

impl Window {
    /// Rules nothing out.
    pub const OPEN: Window = Window { alpha: Value::Loss(0), beta: Value::Win(0) };

    /// Infinities are open ends.
    pub fn new(alpha: f64, beta: f64) -> Window {
        Window {
            alpha: if alpha == f64::NEG_INFINITY { Value::Loss(0) } else { Value::Points(alpha) },
            beta: if beta == f64::INFINITY { Value::Win(0) } else { Value::Points(beta) },
        }
    }

    pub(super) fn span(self) -> Span {
        Span {
            alpha: self.alpha.points().unwrap_or(Span::ALL.alpha),
            beta: self.beta.points().unwrap_or(Span::ALL.beta),
        }
    }

    pub(super) fn clamp(self, value: Value) -> Value {
        match value {
            _ if value < self.alpha => self.alpha,
            _ if value > self.beta => self.beta,
            _ => value,
        }
    }
}

/// The same window from the opponent's side of a zero-sum game.
impl Neg for Window {
    type Output = Window;

    fn neg(self) -> Window {
        Window { alpha: -self.beta, beta: -self.alpha }
    }
}

impl From<Span> for Window {
    fn from(span: Span) -> Window {
        Window::new(span.alpha, span.beta)
    }
}

/// Something that happens at the current position. Only searches that prune have windows.
pub(crate) enum Notice<'a, M> {
    /// A search from the root begins, to this depth.
    Deepen(u32),
    Leaf(Worth),
    /// The moves of the node that is about to be entered, if the search orders them itself.
    Ordered(&'a [M]),
    Enter(Role, Option<Window>),
    /// A child has been taken into the best value, or into the weighted sum.
    Update {
        mv: &'a M,
        so_far: Worth,
        window: Option<Window>,
    },
    /// A child, or a probe of it, has left the average within these bounds.
    Narrow {
        mv: &'a M,
        least: f64,
        most: f64,
    },
    /// The window rules out the remaining children.
    Cut,
    /// The same in max^n: at most `left` remains for a rival who is `sure_of` as much elsewhere.
    ShallowCut {
        rival: Player,
        sure_of: f64,
        left: f64,
    },
    /// A cut has changed a move's history score. The move that caused it comes last.
    Credit {
        mv: &'a M,
        score: i32,
        has_cut: bool,
    },
    Leave(Worth),
    /// As `Enter` and `Leave`, round a search of the first move only. The node may be entered later.
    Probe(Role, Window),
    Probed(f64),
}

pub(crate) trait Observer<G: Game> {
    fn see(&mut self, game: &G, notice: Notice<'_, G::Move>);
}

/// Nobody watches, and the events compile away.
impl<G: Game> Observer<G> for () {
    #[inline(always)]
    fn see(&mut self, _game: &G, _event: Notice<'_, G::Move>) {}
}

impl<G: Game> Observer<G> for &mut dyn Observer<G> {
    fn see(&mut self, game: &G, notice: Notice<'_, G::Move>) {
        (**self).see(game, notice);
    }
}
