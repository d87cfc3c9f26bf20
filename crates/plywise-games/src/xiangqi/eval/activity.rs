//! What a side's chariots, horses and cannons are doing: their freedom, and their attack.

use super::tapered::Tapered;
use crate::xiangqi::attacks::{self, between};
use crate::xiangqi::bitboard::{Bitboard, squares_where};
use crate::xiangqi::board::Board;
use crate::xiangqi::piece::{Piece, Role, Side};
use crate::xiangqi::square::Square;

/// The palace and the squares from which it is stormed.
const APPROACHES: [Bitboard; 2] = [
    squares_where!(|square| square.rank() <= 3 && square.file().abs_diff(4) <= 2),
    squares_where!(|square| square.rank() >= 6 && square.file().abs_diff(4) <= 2),
];

const BACK_RANKS: [Bitboard; 2] =
    [squares_where!(|square| square.rank() <= 2), squares_where!(|square| square.rank() >= 7)];

/// By the number of squares that a horse can go to.
const HORSE_FREEDOM: [i32; 9] = [-50, -26, -10, 0, 8, 14, 19, 23, 26];
const CHARIOT_FREEDOM: Tapered = Tapered(4, 3);
/// A cannon with nothing between it and the general: no defender may step onto that line.
const OPEN_CANNON: Tapered = Tapered(70, 10);
/// A cannon behind two screens, neither of which can leave.
const PINNING_CANNON: Tapered = Tapered(20, 8);
/// A chariot that pins a piece to the general.
const PINNING_CHARIOT: Tapered = Tapered(14, 14);

/// `exposure` is how open the other side's palace is, by the defenders that it lacks.
#[inline(always)]
pub(super) fn activity(board: &Board, side: Side, exposure: i32) -> Tapered {
    let (them, occupancy) = (!side, &board.occupancy);
    let (palace, approaches) = (attacks::palace(them), APPROACHES[them as usize]);
    let (chariots, cannons) = (board.pieces(side, Role::Chariot), board.pieces(side, Role::Cannon));
    let mut score = Tapered::default();
    let mut pressure = 2 * (board.pieces(side, Role::Soldier) & approaches).len() as i32
        + (chariots & attacks::TERRITORY[them as usize] | cannons & BACK_RANKS[them as usize]).len()
            as i32;

    for from in chariots {
        score += CHARIOT_FREEDOM * (occupancy.freedom(from) - 7);
        pressure += 3 * i32::from(occupancy.slides_into_palace(from, them));
    }
    for from in board.pieces(side, Role::Horse) {
        let reach = attacks::attacks(Piece { side, role: Role::Horse }, from, occupancy);
        let freedom = HORSE_FREEDOM[(reach & !board.army(side)).len().min(8) as usize];
        score += Tapered(freedom, freedom);
        pressure += 2 * i32::from(reach.meets(palace)) + 2 * i32::from(reach.meets(approaches));
    }
    let general = board.general(them);
    for from in attacks::cross(general) & (chariots | cannons) {
        let line = between(general, from);
        let (bonus, push) = match (cannons.has(from), (line & occupancy.squares).len()) {
            (false, 1) => (PINNING_CHARIOT, 0),
            (true, 0) if line.len() >= 2 => (OPEN_CANNON, 4),
            (true, 2) => (PINNING_CANNON, 3),
            (is_cannon, _) => (Tapered(0, 0), i32::from(is_cannon)),
        };
        (score, pressure) = (score + bonus, pressure + push);
    }

    // One attacker is a nuisance and three are a mate, the sooner the fewer the defenders.
    let attack = (pressure * pressure * exposure / 6).min(600);
    score + Tapered(attack, attack / 2)
}
