//! What a side's chariots, horses and cannons are doing: their freedom, and their attack.

use super::material::Army;
use super::tapered::Tapered;
use crate::xiangqi::attacks::{self, between};
use crate::xiangqi::bitboard::{Bitboard, squares_where};
use crate::xiangqi::board::Board;
use crate::xiangqi::piece::{Piece, Role, Side};
use crate::xiangqi::square::Square;

const PALACE: [Bitboard; 2] = [
    squares_where!(|square| square.in_palace() && square.rank() < 5),
    squares_where!(|square| square.in_palace() && square.rank() >= 5),
];
/// The palace and the squares from which it is stormed.
const APPROACHES: [Bitboard; 2] = [
    squares_where!(|square| square.rank() <= 3 && square.file().abs_diff(4) <= 2),
    squares_where!(|square| square.rank() >= 6 && square.file().abs_diff(4) <= 2),
];

/// By the number of squares that a horse can go to.
const HORSE_FREEDOM: [i32; 9] = [-50, -26, -10, 0, 8, 14, 19, 23, 26];
const CHARIOT_FREEDOM: Tapered = Tapered(4, 3);
const CANNON_FREEDOM: Tapered = Tapered(1, 1);
/// A cannon with nothing between it and the general: no defender may step onto that line.
const OPEN_CANNON: Tapered = Tapered(70, 10);
/// A cannon behind two screens, neither of which can leave.
const PINNING_CANNON: Tapered = Tapered(20, 8);
/// A chariot that pins a piece to the general.
const PINNING_CHARIOT: Tapered = Tapered(14, 14);
/// An attack on a piece worth more than the attacker.
const THREAT: Tapered = Tapered(22, 16);

#[inline(always)]
pub(super) fn activity(board: &Board, side: Side, enemy: &Army) -> Tapered {
    let (them, occupancy) = (!side, board.occupancy);
    let (general, palace) = (board.general(them), PALACE[them as usize]);
    let (open, chariots) = (!board.army(side), board.pieces(them, Role::Chariot));
    let screens = |from| (between(general, from) & occupancy.squares).len();
    let aims_at_general = |from| attacks::cross(general).has(from);
    let mut score = Tapered::default();
    let mut pressure =
        2 * (board.pieces(side, Role::Soldier) & APPROACHES[them as usize]).len() as i32;

    for from in board.pieces(side, Role::Chariot) {
        let reach = attacks::lines(from, occupancy).slide;
        score += CHARIOT_FREEDOM * ((reach & open).len() as i32 - 8);
        pressure += 3 * i32::from(reach.meets(palace)) + i32::from(from.territory() == them);
        if aims_at_general(from) && screens(from) == 1 {
            score += PINNING_CHARIOT;
        }
    }
    for from in board.pieces(side, Role::Horse) {
        let reach = attacks::attacks(Piece { side, role: Role::Horse }, from, occupancy);
        let freedom = HORSE_FREEDOM[(reach & open).len().min(8) as usize];
        score += Tapered(freedom, freedom) + THREAT * i32::from(reach.meets(chariots));
        pressure += 2 * i32::from(reach.meets(palace))
            + 2 * i32::from(reach.meets(APPROACHES[them as usize]));
    }
    for from in board.pieces(side, Role::Cannon) {
        let reach = attacks::lines(from, occupancy);
        score += CANNON_FREEDOM * ((reach.slide & !occupancy.squares).len() as i32 - 7);
        score += THREAT * i32::from(reach.jump.meets(chariots));
        pressure += i32::from(from.rank_for(side) >= 7);
        if aims_at_general(from) {
            match screens(from) {
                0 if between(general, from).len() >= 2 => {
                    (score, pressure) = (score + OPEN_CANNON, pressure + 4)
                }
                2 => (score, pressure) = (score + PINNING_CANNON, pressure + 3),
                _ => pressure += 1,
            }
        }
    }

    // One attacker is a nuisance and three are a mate, the sooner the fewer the defenders.
    let exposure = 5 + 2 * (2 - enemy.advisors) + (2 - enemy.elephants);
    let attack = (pressure * pressure * exposure / 6).min(600);
    score + Tapered(attack, attack / 2)
}
