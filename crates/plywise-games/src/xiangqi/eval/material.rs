//! What pieces are worth together: against the other side's, and for forcing mate.

use super::tapered::Tapered;
use crate::xiangqi::board::Board;
use crate::xiangqi::piece::{Role, Side};

/// How many pieces of each role a side has.
pub(super) struct Army {
    chariots: i32,
    horses: i32,
    cannons: i32,
    soldiers: i32,
    pub(super) advisors: i32,
    pub(super) elephants: i32,
}

/// [`Army::conversion`] of an advantage that should win.
pub(super) const SURE_CONVERSION: i32 = 16;
/// Both sides' [`Army::force`] at the start.
pub(super) const FULL_FORCE: i32 = 16;

impl Army {
    #[inline(always)]
    pub(super) fn of(board: &Board, side: Side) -> Army {
        Army {
            chariots: board.pieces(side, Role::Chariot).len() as i32,
            horses: board.pieces(side, Role::Horse).len() as i32,
            cannons: board.pieces(side, Role::Cannon).len() as i32,
            soldiers: board.pieces(side, Role::Soldier).len() as i32,
            advisors: board.pieces(side, Role::Advisor).len() as i32,
            elephants: board.pieces(side, Role::Elephant).len() as i32,
        }
    }

    #[inline(always)]
    pub(super) fn force(&self) -> i32 {
        2 * self.chariots + self.horses + self.cannons
    }

    /// Cannons prey on missing elephants, and chariots and horses on missing advisors. As the board
    /// empties, a cannon needs its own advisors for screens.
    #[inline(always)]
    pub(super) fn match_up(&self, enemy: &Army) -> Tapered {
        Tapered(14, 10) * (self.cannons * (2 - enemy.elephants))
            + Tapered(10, 12) * ((self.chariots + self.horses) * (2 - enemy.advisors))
            + Tapered(0, 14) * (self.cannons.min(1) * self.advisors)
            + Tapered(10, 25) * (self.cannons.min(1) * self.horses.min(1))
    }

    /// How much of an advantage over `enemy` is likely to become a win. Many endings that are a
    /// piece up are drawn, because defenders hold the palace.
    #[inline(always)]
    pub(super) fn conversion(&self, enemy: &Army) -> i32 {
        if self.force() > 3 || self.soldiers > 2 {
            return SURE_CONVERSION;
        }
        // A cannon alone cannot mate without a screen of its own.
        let cannon = if self.advisors + self.soldiers + self.force() > 1 { 5 } else { 0 };
        let attack =
            12 * self.chariots + 5 * self.horses + cannon * self.cannons + 3 * self.soldiers;
        let defence = 10 * enemy.chariots
            + 4 * (enemy.horses + enemy.cannons)
            + 3 * enemy.advisors
            + 3 * enemy.elephants;
        match attack - defence {
            _ if attack == 0 => 0,
            1.. => SURE_CONVERSION,
            _ if self.soldiers == 0 && self.chariots + self.horses + self.cannons == 1 => 3,
            lead => (12 + lead / 2 + 2 * self.soldiers).clamp(5, SURE_CONVERSION),
        }
    }
}
