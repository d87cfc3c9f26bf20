//! Which pieces a move chases, under Asian rules.

use super::attacks::{TERRITORY, attacks};
use super::bitboard::Bitboard;
use super::board::Board;
use super::movegen::Move;
use super::piece::{Piece, Role};
use super::square::Square;

/// The pieces that `mv`, a quiet move that has just led to `board`, chases.
pub(super) fn chased_by(board: &Board, mv: Move) -> Bitboard {
    let (hunter, prey) = (!board.to_move, board.to_move);
    let mut before = board.clone();
    before.unmake(mv, None);
    let soldiers_at_home = board.pieces(prey, Role::Soldier) & TERRITORY[prey as usize];
    let fair_game = board.army(prey) & !board.pieces(prey, Role::General) & !soldiers_at_home;

    let mut chased = Bitboard::EMPTY;
    // Generals and soldiers may chase freely.
    for role in [Role::Advisor, Role::Elephant, Role::Horse, Role::Cannon, Role::Chariot] {
        let piece = Piece { side: hunter, role };
        for from in board.pieces(hunter, role) {
            let origin = if from == mv.to() { mv.from() } else { from };
            let old = attacks(piece, origin, &before.occupancy);
            for target in attacks(piece, from, &board.occupancy) & fair_game {
                let is_new = !old.has(target) || !is_threat(&before, Move::new(origin, target));
                if is_new && is_threat(board, Move::new(from, target)) {
                    chased |= Bitboard::of(target);
                }
            }
        }
    }
    chased
}

/// Whether a capture is legal and would win something.
fn is_threat(board: &Board, capture: Move) -> bool {
    let (attacker, target) = (board.mover(capture), capture.to());
    let Some(victim) = board.at(target).filter(|_| board.is_safe(attacker.side, capture)) else {
        return false;
    };
    let outranks = match attacker.role {
        Role::Horse | Role::Cannon => victim.role == Role::Chariot,
        Role::Advisor | Role::Elephant => {
            matches!(victim.role, Role::Horse | Role::Cannon | Role::Chariot)
        }
        _ => false,
    };
    let is_offer = victim.role == attacker.role
        && attacks(victim, target, &board.occupancy).has(capture.from())
        && board.is_safe(victim.side, Move::new(target, capture.from()));
    outranks || !is_offer && !can_recapture(board, capture, victim, target)
}

fn can_recapture(board: &Board, capture: Move, victim: Piece, target: Square) -> bool {
    let mut after = board.clone();
    after.make(capture);
    Role::ALL.into_iter().any(|role| {
        let mut guards = after.attackers(victim.side, role, target, &after.occupancy).into_iter();
        guards.any(|guard| after.is_safe(victim.side, Move::new(guard, target)))
    })
}
