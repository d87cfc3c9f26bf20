use std::cmp::Ordering;
use std::fmt;
use std::ops::Neg;

use crate::search::model::next_player;
use crate::{Game, Turn};

/// What a position is worth to a player.
///
/// Any win outranks any number of points. A faster win outranks a slower one, and a slower loss a
/// faster one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    /// A forced loss, this many plies from now.
    Loss(u32),
    /// An estimate, or payoffs and rewards. A draw is 0.
    Points(f64),
    /// A forced win, this many plies from now.
    Win(u32),
}

impl Value {
    /// The value of a drawn game.
    pub const DRAW: Value = Value::Points(0.0);

    /// The number of points, unless the value is a forced win or loss.
    pub fn points(self) -> Option<f64> {
        if let Value::Points(points) = self { Some(points) } else { None }
    }

    /// The plies to the end of the game, if the value is a forced win or loss.
    pub fn plies(self) -> Option<u32> {
        match self {
            Value::Win(plies) | Value::Loss(plies) => Some(plies),
            Value::Points(_) => None,
        }
    }

    /// As one number, in the same order. A win in N plies is 10^9 − N, and a loss its opposite.
    pub fn number(self) -> f64 {
        const WIN: f64 = 1e9;
        match self {
            Value::Win(plies) => WIN - f64::from(plies),
            Value::Loss(plies) => f64::from(plies) - WIN,
            Value::Points(points) => points,
        }
    }

    /// As the result of a game: 1 for a win, -1 for a loss, and else the points.
    pub fn payoff(self) -> f64 {
        match self {
            Value::Win(_) => 1.0,
            Value::Loss(_) => -1.0,
            Value::Points(points) => points,
        }
    }

    /// If this is a forced win by `line` from `game`, the mover's own moves until then. It is
    /// negative for a loss.
    pub fn win_in<G: Game>(self, game: &G, line: &[G::Move]) -> Option<i64> {
        let (plies, player) = (self.plies()? as usize, next_player(game));
        let (mut game, mut played, mut own_moves) = (game.clone(), 0, 0);
        for mv in line {
            played += usize::from(game.turn() != Turn::Chance);
            own_moves += usize::from(game.turn() == Turn::Player(player));
            game.play(mv);
        }
        // Past the end of the line, the players are taken to move in turn.
        let (players, next) = (game.kind().players, next_player(&game));
        let unseen = 0..plies.saturating_sub(played);
        own_moves += unseen.filter(|ply| (next + ply) % players == player).count();
        Some(if self > Value::DRAW { own_moves as i64 } else { -(own_moves as i64) })
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Value) -> Option<Ordering> {
        match (self, other) {
            (Value::Points(a), Value::Points(b)) => a.partial_cmp(b),
            (Value::Win(a), Value::Win(b)) => Some(b.cmp(a)),
            (Value::Loss(a), Value::Loss(b)) => Some(a.cmp(b)),
            (Value::Win(_), _) | (_, Value::Loss(_)) => Some(Ordering::Greater),
            (Value::Loss(_), _) | (_, Value::Win(_)) => Some(Ordering::Less),
        }
    }
}

/// The same position from the opponent's side of a zero-sum game.
impl Neg for Value {
    type Output = Value;

    fn neg(self) -> Value {
        match self {
            Value::Loss(plies) => Value::Win(plies),
            // Subtraction never gives -0.
            Value::Points(points) => Value::Points(0.0 - points),
            Value::Win(plies) => Value::Loss(plies),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (result, plies) = match *self {
            Value::Points(points) => return points.fmt(f),
            Value::Win(plies) => ("win", plies),
            Value::Loss(plies) => ("loss", plies),
        };
        write!(f, "{result} in {plies} {}", if plies == 1 { "ply" } else { "plies" })
    }
}
