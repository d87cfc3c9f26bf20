//! Which pieces a move chases.

use std::str::FromStr;

use super::attacks::{TERRITORY, attacks, between, cross};
use super::bitboard::Bitboard;
use super::board::Board;
use super::movegen::Move;
use super::piece::{Piece, Role, Side};
use super::square::Square;
use crate::Error;
use crate::error::quoted;

/// Whose rules say what a chase is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Repetition {
    /// Any new threat.
    Asian,
    /// Only a threat to a piece that was under none, in a cycle without checks.
    Computer,
}

impl FromStr for Repetition {
    type Err = Error;

    fn from_str(text: &str) -> Result<Repetition, Error> {
        match text.to_lowercase().as_str() {
            "asian" => Ok(Repetition::Asian),
            "computer" => Ok(Repetition::Computer),
            _ => Err(Error::Rule(format!(
                "repetition must be asian or computer, not {}",
                quoted(text)
            ))),
        }
    }
}

/// The pieces that `mv`, a quiet move that has just led to `board`, chases. `reply_to` is the
/// move before it.
pub(super) fn chased_by(board: &Board, mv: Move, reply_to: Move, rules: Repetition) -> Bitboard {
    let (hunter, mut before) = (!board.to_move, board.clone());
    before.unmake(mv, None);
    let stood: Vec<_> = threats(&before, hunter).collect();
    let general = Piece { side: !hunter, role: Role::General };
    let by_general = attacks(general, board.general(!hunter), &board.occupancy);
    let is_new = |threat: &Move| {
        let (from, target) = (threat.from(), threat.to());
        let mut earlier = stood.iter().filter(|it| it.to() == target).map(|it| it.from());
        let origin = if from == mv.to() { mv.from() } else { from };
        // A piece that has fled onto the hunter's line is chased anew by a step back along it.
        let is_pursuit = from == mv.to()
            && target == reply_to.to()
            && between(from, target).has(origin)
            && !(cross(origin) & cross(from)).has(reply_to.from());
        // A check holds up the answer to an attack that already stood, but makes no chase of it.
        let is_held_up = board.is_in_check(!hunter)
            && attacks(board.mover(*threat), origin, &before.occupancy).has(target);
        match rules {
            // A second attacker adds nothing to a threat that the general could not meet before.
            Repetition::Asian => {
                is_pursuit
                    || !is_held_up && !earlier.any(|it| it == origin || by_general.has(target))
            }
            Repetition::Computer => earlier.next().is_none(),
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
