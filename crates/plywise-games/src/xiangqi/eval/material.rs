//! What pieces are worth together: against the other side's, and for forcing mate.

use super::tapered::Tapered;
use crate::xiangqi::board::Board;
use crate::xiangqi::piece::Role::{Advisor, Cannon, Chariot, Elephant, Horse, Soldier};
use crate::xiangqi::piece::{Piece, Role, Side};

/// [`Material::conversion`] of an advantage that should win.
pub(super) const SURE_CONVERSION: i32 = 16;
/// [`Material::force`] at the start.
pub(super) const FULL_FORCE: i32 = 16;

/// All that follows from the numbers of pieces, and so changes only with a capture.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Material {
    armies: [Army; 2],
    /// How well Red's pieces suit their opposition, less Black's.
    pub(super) match_up: Tapered,
    /// The chariots, horses and cannons on the board, with chariots counted twice.
    pub(super) force: i32,
    /// By side: how open its palace is.
    pub(super) exposure: [i32; 2],
    /// By side: how much of its advantage is likely to become a win.
    pub(super) conversion: [i32; 2],
}

impl Material {
    pub(super) fn of(board: &Board) -> Material {
        Material::new(
            Side::BOTH.map(|side| Army(Role::ALL.map(|role| board.pieces(side, role).len() as i8))),
        )
    }

    #[inline]
    pub(super) fn without(&self, piece: Piece) -> Material {
        let mut armies = self.armies;
        armies[piece.side as usize].0[piece.role as usize] -= 1;
        Material::new(armies)
    }

    #[inline]
    fn new(armies: [Army; 2]) -> Material {
        let [red, black] = &armies;
        Material {
            armies,
            match_up: red.match_up(black) - black.match_up(red),
            force: red.force() + black.force(),
            exposure: [red.exposure(), black.exposure()],
            conversion: [red.conversion(black), black.conversion(red)],
        }
    }
}

/// How many pieces of each role a side has.
#[derive(Clone, Copy, Debug, Default)]
struct Army([i8; Role::ALL.len()]);

impl Army {
    #[inline(always)]
    fn count(&self, role: Role) -> i32 {
        self.0[role as usize].into()
    }

    #[inline(always)]
    fn force(&self) -> i32 {
        2 * self.count(Chariot) + self.count(Horse) + self.count(Cannon)
    }

    #[inline(always)]
    fn exposure(&self) -> i32 {
        5 + 2 * (2 - self.count(Advisor)) + (2 - self.count(Elephant))
    }

    /// Cannons prey on missing elephants, and chariots and horses on missing advisors. As the board
    /// empties, a cannon needs its own advisors for screens, and works best beside a horse.
    #[inline(always)]
    fn match_up(&self, enemy: &Army) -> Tapered {
        let has_cannon = self.count(Cannon).min(1);
        Tapered(14, 10) * (self.count(Cannon) * (2 - enemy.count(Elephant)))
            + Tapered(10, 12)
                * ((self.count(Chariot) + self.count(Horse)) * (2 - enemy.count(Advisor)))
            + Tapered(0, 14) * (has_cannon * self.count(Advisor))
            + Tapered(10, 25) * (has_cannon * self.count(Horse).min(1))
    }

    /// Many endings that are a piece up are drawn, because defenders hold the palace.
    #[inline(always)]
    fn conversion(&self, enemy: &Army) -> i32 {
        let soldiers = self.count(Soldier);
        if self.force() > 3 || soldiers > 2 {
            return SURE_CONVERSION;
        }
        // A cannon alone cannot mate without a screen of its own.
        let cannon = if self.count(Advisor) + soldiers + self.force() > 1 { 5 } else { 0 };
        let attack = 12 * self.count(Chariot)
            + 5 * self.count(Horse)
            + cannon * self.count(Cannon)
            + 3 * soldiers;
        let defence = 10 * enemy.count(Chariot)
            + 4 * (enemy.count(Horse) + enemy.count(Cannon))
            + 3 * (enemy.count(Advisor) + enemy.count(Elephant));
        match attack - defence {
            _ if attack == 0 => 0,
            1.. => SURE_CONVERSION,
            _ if soldiers + self.force() - self.count(Chariot) == 1 => 3,
            lead => (12 + lead / 2 + 2 * soldiers).clamp(5, SURE_CONVERSION),
        }
    }
}
