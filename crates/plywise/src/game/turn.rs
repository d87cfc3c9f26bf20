use std::fmt;

use crate::Value;

/// A player, numbered from 0.
pub type Player = usize;

/// Who acts in a position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Turn {
    /// This player chooses a move.
    Player(Player),
    /// Chance picks a move, by [`Game::probability`](crate::Game::probability).
    Chance,
    /// Nobody: the game is over.
    Over(Outcome),
}

impl Turn {
    /// The player to move, if there is one.
    #[inline]
    pub fn player(self) -> Option<Player> {
        if let Turn::Player(player) = self { Some(player) } else { None }
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    /// This player won. A win outranks any estimate, and the search prefers the fastest.
    Win(Player),
    /// Nobody won.
    Draw,
    /// Each player gets a number of points, on the same scale as the evaluator's estimates.
    Points(Payoffs),
}

impl Outcome {
    /// What `player` gets, as a number. A winner gets 1, which the losers among the game's
    /// `players` pay in equal shares.
    pub fn payoff(&self, player: Player, players: usize) -> f64 {
        match *self {
            Outcome::Win(winner) if winner == player => 1.0,
            Outcome::Win(_) => -1.0 / (players.max(2) - 1) as f64,
            Outcome::Draw => 0.0,
            Outcome::Points(payoffs) => payoffs.of(player),
        }
    }

    /// What the outcome is worth to `player`, `plies` before it comes about.
    #[inline]
    pub fn value(&self, player: Player, plies: u32) -> Value {
        match self {
            Outcome::Win(winner) if *winner == player => Value::Win(plies),
            Outcome::Win(_) => Value::Loss(plies),
            Outcome::Draw => Value::DRAW,
            Outcome::Points(payoffs) => Value::Points(payoffs.of(player)),
        }
    }
}

/// A number of points for each player, held without allocation.
///
/// ```
/// let payoffs = plywise::game::Payoffs::new(&[3.0, -3.0]);
/// assert_eq!(payoffs.of(1), -3.0);
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct Payoffs {
    players: usize,
    points: [f64; Payoffs::MAX_PLAYERS],
}

impl Payoffs {
    /// The most players that can have a payoff each.
    pub const MAX_PLAYERS: usize = 8;

    /// Takes the players' points in order.
    ///
    /// # Panics
    /// If there are more than [`MAX_PLAYERS`](Payoffs::MAX_PLAYERS).
    #[inline]
    pub fn new(points: &[f64]) -> Payoffs {
        assert!(points.len() <= Payoffs::MAX_PLAYERS, "payoffs for too many players");
        let mut payoffs = Payoffs { players: points.len(), points: [0.0; Payoffs::MAX_PLAYERS] };
        payoffs.points[..points.len()].copy_from_slice(points);
        payoffs
    }

    /// The points of `player`, or 0 if there is no such player.
    #[inline]
    pub fn of(&self, player: Player) -> f64 {
        self.points.get(player).copied().unwrap_or(0.0)
    }

    /// The players' points in order.
    pub fn as_slice(&self) -> &[f64] {
        &self.points[..self.players]
    }
}

impl fmt::Debug for Payoffs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_slice().fmt(f)
    }
}
