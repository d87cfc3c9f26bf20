//! Which pieces a move chases.

use super::attacks::{TERRITORY, attacks, between, cross};
use super::bitboard::Bitboard;
use super::board::Board;
use super::movegen::Move;
use super::piece::{Piece, Role, Side};
use super::square::Square;

/// Whose rules say what a chase is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Repetition {
    /// Any new threat.
    Asian,
    /// Only a threat to a piece that was under none, in a cycle without checks.
    Computer,
}

/// The pieces that `mv`, a quiet move that has just led to `board`, chases. `reply_to` is the
/// move before it.
pub(super) fn chased_by(board: &Board, mv: Move, reply_to: Move, rules: Repetition) -> Bitboard {
    let (hunter, mut before) = (!board.to_move, board.clone());
    before.unmake(mv, None);
    let stood: Vec<_> = threats(&before, hunter).collect();
    let general = Piece { side: !hunter, role: Role::General };
    let by_general = attacks(general, board.general(!hunter), &board.occupancy)
        & !board.pieces(!hunter, Role::Chariot);
    let is_new = |threat: &Move| {
        let (from, target) = (threat.from(), threat.to());
        let was_threatened = stood.iter().any(|it| it.to() == target);
        let origin = if from == mv.to() { mv.from() } else { from };
        // A piece that has fled onto the hunter's line is chased anew by a step back along it.
        let is_pursuit = from == mv.to()
            && target == reply_to.to()
            && between(from, target).has(origin)
            && !(cross(origin) & cross(from)).has(reply_to.from());
        let attacked = attacks(board.mover(*threat), origin, &before.occupancy).has(target);
        match rules {
            // An attack that stood becomes a chase when its target loses its guard, but not if the target
            // could be won already, or if a check only holds up the answer.
            Repetition::Asian if attacked && !is_pursuit => {
                !was_threatened && !board.is_in_check(!hunter)
            }
            // A second attacker adds nothing to a threat that the general could not meet, unless to a chariot.
            Repetition::Asian => is_pursuit || !was_threatened || !by_general.has(target),
            Repetition::Computer => !was_threatened,
        }
    };
    threats(board, hunter)
        .filter(is_new)
        .fold(Bitboard::EMPTY, |all, it| all | Bitboard::of(it.to()))
}

/// The captures that `hunter` threatens, of those that can make a chase.
fn threats(board: &Board, hunter: Side) -> impl Iterator<Item = Move> {
    let prey = !hunter;
    let soldiers_at_home = board.pieces(prey, Role::Soldier) & TERRITORY[prey as usize];
    let fair_game = board.army(prey) & !board.pieces(prey, Role::General) & !soldiers_at_home;
    // Generals and soldiers may chase freely.
    let roles = [Role::Advisor, Role::Elephant, Role::Horse, Role::Cannon, Role::Chariot];
    let captures = roles.into_iter().flat_map(move |role| {
        board.pieces(hunter, role).into_iter().flat_map(move |from| {
            let targets = attacks(Piece { side: hunter, role }, from, &board.occupancy) & fair_game;
            targets.into_iter().map(move |target| Move::new(from, target))
        })
    });
    captures.filter(|&capture| is_threat(board, capture))
}

/// Whether a capture is legal and would win something.
fn is_threat(board: &Board, capture: Move) -> bool {
    let (attacker, target) = (board.mover(capture), capture.to());
    let Some(victim) =
        board.at(target).filter(|_| lets_in_no_check(board, capture, attacker.side, board))
    else {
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
        guards.any(|guard| lets_in_no_check(&after, Move::new(guard, target), victim.side, board))
    })
}

/// Whether a move of `side` leaves it in no check but those that it is in on `standing`. A check is judged as
/// a check: it neither lifts a threat nor voids a guard.
fn lets_in_no_check(board: &Board, mv: Move, side: Side, standing: &Board) -> bool {
    let checkers = |board: &Board| board.checkers(!side, board.general(side), &board.occupancy);
    let mut after = board.clone();
    after.make(mv);
    !checkers(&after).meets(!checkers(standing))
}
