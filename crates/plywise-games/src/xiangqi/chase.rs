//! Which pieces a move chases, under Asian rules.

use super::attacks::{TERRITORY, attacks, cross};
use super::bitboard::Bitboard;
use super::board::Board;
use super::movegen::Move;
use super::piece::{Piece, Role};
use super::square::Square;

/// The pieces that `mv`, a quiet move that has just led to `board`, chases. `reply_to` is the
/// move before it.
pub(super) fn chased_by(board: &Board, mv: Move, reply_to: Move) -> Bitboard {
    let (hunter, prey) = (!board.to_move, board.to_move);
    let before = board.occupancy.after(mv.to(), mv.from());
    let soldiers_at_home = board.pieces(prey, Role::Soldier) & TERRITORY[prey as usize];
    let fair_game = board.army(prey) & !board.pieces(prey, Role::General) & !soldiers_at_home;

    let mut chased = Bitboard::EMPTY;
    // Generals and soldiers may chase freely.
    for role in [Role::Advisor, Role::Elephant, Role::Horse, Role::Cannon, Role::Chariot] {
        let piece = Piece { side: hunter, role };
        for from in board.pieces(hunter, role) {
            let origin = if from == mv.to() { mv.from() } else { from };
            let old = attacks(piece, origin, &before);
            for target in attacks(piece, from, &board.occupancy) & fair_game {
                // A piece that has fled onto the hunter's line is chased anew by a move along it.
                let is_pursuit = from == mv.to()
                    && target == reply_to.to()
                    && !(cross(origin) & cross(from)).has(reply_to.from());
                let is_new = is_pursuit || !old.has(target);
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
    // A check is judged as a check, so only a guard that would let in a new one is no guard.
    let checkers =
        |board: &Board| board.checkers(!victim.side, board.general(victim.side), &board.occupancy);
    let standing = checkers(board);
    Role::ALL.into_iter().any(|role| {
        after.attackers(victim.side, role, target, &after.occupancy).into_iter().any(|guard| {
            let mut retaken = after.clone();
            retaken.make(Move::new(guard, target));
            !checkers(&retaken).meets(!standing)
        })
    })
}
