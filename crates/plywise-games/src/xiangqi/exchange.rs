//! Static exchange evaluation: what a move gains once both sides have traded on its square, each
//! with its cheapest piece and for as long as that pays. Pins are ignored.

use super::attacks::{self, Occupancy};
use super::bitboard::Bitboard;
use super::board::Board;
use super::movegen::Move;
use super::piece::{Piece, Role, Side};
use super::square::Square;

/// In hundredths of a soldier that has just crossed the river.
#[inline(always)]
pub(super) fn worth(piece: Piece, square: Square) -> i32 {
    match piece.role {
        Role::Soldier if square.territory() == piece.side => 70,
        role => [140, 170, 170, 450, 460, 1000, 20_000][role as usize],
    }
}

impl Board {
    #[inline(always)]
    pub(super) fn exchange_gains(&self, mv: Move, threshold: i32) -> bool {
        let target = mv.to();
        let surplus = self.at(target).map_or(0, |victim| worth(victim, target)) - threshold;
        let at_stake = worth(self.mover(mv), target);
        surplus >= 0 && (surplus >= at_stake || self.holds_exchange(mv, surplus, at_stake))
    }

    /// Whether the mover keeps a `surplus` of 0 or more, with a piece worth `at_stake` exposed.
    fn holds_exchange(&self, mv: Move, mut surplus: i32, mut at_stake: i32) -> bool {
        let (us, target) = (self.to_move, mv.to());
        let mut occupancy = self.occupancy.clone();
        occupancy.remove(mv.from());
        let mut side = !us;
        // Whoever is to take is behind, and loses the exchange unless taking turns it round.
        while let Some((role, from)) = self.cheapest_attacker(side, target, &occupancy) {
            surplus += if side == us { at_stake } else { -at_stake };
            if (surplus >= 0) != (side == us) {
                break;
            }
            at_stake = worth(Piece { side, role }, target);
            // Screens, legs and eyes change as pieces leave, so attackers are found afresh.
            occupancy.remove(from);
            side = !side;
        }
        side != us
    }

    #[inline(always)]
    fn cheapest_attacker(
        &self,
        side: Side,
        target: Square,
        occupancy: &Occupancy,
    ) -> Option<(Role, Square)> {
        let find = |role, origins: Bitboard| {
            Some((role, (self.pieces(side, role) & origins & occupancy.squares).first()?))
        };
        let leaper = |role| find(role, attacks::origins(Piece { side, role }, target, occupancy));
        let at_home = target.territory() == side;
        let mut found = leaper(Role::Soldier);
        if at_home {
            found = found.or_else(|| leaper(Role::Advisor)).or_else(|| leaper(Role::Elephant));
        }
        found = found.or_else(|| leaper(Role::Horse));
        if found.is_none()
            && attacks::cross(target)
                .meets(self.pieces(side, Role::Cannon) | self.pieces(side, Role::Chariot))
        {
            let lines = attacks::lines(target, occupancy);
            found = find(Role::Cannon, lines.jump).or_else(|| find(Role::Chariot, lines.slide));
        }
        if at_home { found.or_else(|| leaper(Role::General)) } else { found }
    }
}
