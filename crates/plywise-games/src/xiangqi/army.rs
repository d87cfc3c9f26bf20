//! How many pieces of each role a side has.

use super::board::Board;
use super::piece::{Role, Side};

/// Where each role's count lies, with the attackers lowest.
const SHIFTS: [u16; Role::ALL.len()] = [0, 9, 11, 3, 5, 7, 13];
const ATTACKERS: u16 = (1 << SHIFTS[Role::Advisor as usize]) - 1;

/// The counts, packed.
#[derive(Clone, Copy)]
pub(super) struct Army(u16);

impl Army {
    pub(super) fn of(board: &Board, side: Side) -> Army {
        let packed = |role| (board.pieces(side, role).len() as u16) << SHIFTS[role as usize];
        Army(Role::ALL.into_iter().map(packed).sum())
    }

    #[inline(always)]
    pub(super) fn without(self, role: Role) -> Army {
        Army(self.0 - (1 << SHIFTS[role as usize]))
    }

    #[inline(always)]
    pub(super) fn count(self, role: Role) -> usize {
        usize::from(self.0 >> SHIFTS[role as usize] & if role == Role::Soldier { 7 } else { 3 })
    }

    /// Whether any of its pieces can cross the river.
    #[inline(always)]
    pub(super) fn can_attack(self) -> bool {
        self.0 & ATTACKERS != 0
    }
}
