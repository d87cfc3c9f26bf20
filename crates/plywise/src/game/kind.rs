use derive_setters::Setters;
use smart_default::SmartDefault;

use crate::{Error, Player};

/// What a game declares itself to be. An algorithm that does not suit it is refused.
///
/// ```
/// let dice_for_three = plywise::game::Kind::new().players(3).chance(true);
/// assert!(dice_for_three.zero_sum);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Setters, SmartDefault)]
#[non_exhaustive]
pub struct Kind {
    /// The number of players.
    #[default(2)]
    pub players: usize,
    /// Whether chance ever acts.
    pub chance: bool,
    /// Whether the payoffs always sum to 0.
    #[default(true)]
    pub zero_sum: bool,
    /// Whether a player may not see all of a position. Such a game is [`Hidden`](super::Hidden).
    pub hidden: bool,
}

impl Kind {
    /// Two players, zero-sum, no chance.
    pub fn new() -> Kind {
        Kind::default()
    }

    /// What `player` gets when `mover` earns `reward`. In a zero-sum game the others pay for it.
    #[inline(always)]
    pub fn share(self, player: Player, mover: Player, reward: f64) -> f64 {
        match self.zero_sum {
            _ if mover == player => reward,
            true => -reward / (self.players.max(2) - 1) as f64,
            false => 0.0,
        }
    }

    /// The refusal of a search that would see too much of a hidden game.
    #[doc(hidden)]
    pub fn peeking(algorithm: &'static str) -> Error {
        let reason = "it has hidden information, and that search would peek";
        let instead = "ismcts or an equilibrium (in Rust, Searcher::hidden or hidden::Cfr)";
        Error::Unsuitable { algorithm, reason, instead }
    }

    pub(crate) fn require_open(self, algorithm: &'static str) -> Result<(), Error> {
        if self.hidden { Err(Kind::peeking(algorithm)) } else { Ok(()) }
    }

    /// Refuses all but two-player zero-sum games without chance.
    pub(crate) fn require_duel(self, algorithm: &'static str) -> Result<(), Error> {
        self.require_open(algorithm)?;
        let (reason, instead) = if self.players > 2 {
            ("it has more than two players", "maxn")
        } else if self.chance {
            ("it has chance", "expectimax")
        } else if self.players < 2 {
            ("it has no opponent", "expectimax")
        } else if !self.zero_sum {
            ("it is not zero-sum", "maxn")
        } else {
            return Ok(());
        };
        Err(Error::Unsuitable { algorithm, reason, instead })
    }
}
