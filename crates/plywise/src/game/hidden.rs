use std::fmt::Display;
use std::hash::Hash;

use fastrand::Rng;

use super::{Game, Player, key_of};

/// A game in which players do not see everything: cards in a hand, or dice under a cup.
///
/// A position holds the whole truth, and its [`kind`](Game::kind) says that it is
/// [hidden](super::Kind::hidden). Moves that are made at the same time are moves in turn that the
/// other player does not see. [`hidden`](crate::hidden) has an example, and the searches.
pub trait Hidden: Game {
    /// All that `player` has seen and done so far, and nothing else. A `String` will do.
    ///
    /// Positions with the same information are the same to that player. If it is their turn, they have
    /// the same moves in the same order. A saved strategy goes by its text.
    fn information(&self, player: Player) -> impl Hash + Display;

    /// A position, drawn at random, that gives `player` the same information as this one. It must not depend
    /// on anything that `player` cannot see. It is asked only on that player's turn.
    ///
    /// A [search](crate::Searcher::hidden) needs it. A game that is small enough to solve does not.
    fn deal(&self, _player: Player, _rng: &mut Lots) -> Option<Self> {
        None
    }

    /// The [`information`](Hidden::information) as a person would like to read it, in lines. Once the
    /// game is over, it may add what the rules then show.
    fn describe(&self, player: Player) -> String {
        self.information(player).to_string()
    }
}

/// A seeded random number generator, which gives the same numbers on every system.
#[derive(Clone, Debug)]
pub struct Lots(Rng);

impl Lots {
    /// The numbers of this seed.
    pub fn new(seed: u64) -> Lots {
        Lots(Rng::with_seed(key_of(&seed)))
    }

    /// A whole number from 0 to just below `count`, or 0 if `count` is.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        self.0.u64(..count.max(1) as u64) as usize
    }

    /// A number from 0 to just below 1.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        self.0.f64()
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// The index that `random`, from 0 to 1, falls on. It is never one whose odds are 0, unless all are.
pub(crate) fn weighted_index(mut random: f64, odds: impl Iterator<Item = f64>) -> usize {
    let mut drawn = 0;
    for (index, odds) in odds.enumerate().filter(|(_, odds)| *odds > 0.0) {
        (random, drawn) = (random - odds, index);
        if random < 0.0 {
            break;
        }
    }
    drawn
}
