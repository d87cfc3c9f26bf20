//! Legal moves. Most cannot expose the general, so only the others are tested one by one.

use std::fmt;

use super::attacks::{self, between};
use super::bitboard::Bitboard;
use super::board::Board;
use super::piece::{Piece, Role};
use super::square::Square;

/// A move from one point to another. It displays as ICCS: `h2e2`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(u16);

impl Move {
    #[inline(always)]
    pub(super) fn new(from: Square, to: Square) -> Move {
        Move((from.index() << 7 | to.index()) as u16)
    }

    #[inline(always)]
    pub(super) fn from(self) -> Square {
        Square::from_index(usize::from(self.0) >> 7 & 127)
    }

    #[inline(always)]
    pub(super) fn to(self) -> Square {
        Square::from_index(usize::from(self.0) & 127)
    }

    #[inline(always)]
    pub(super) fn code(self) -> u16 {
        self.0
    }

    /// Any code gives a move, though it may be off the board.
    #[inline(always)]
    pub(super) fn from_code(code: u16) -> Move {
        Move(code)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.from(), self.to())
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Which moves, the general's aside, might leave it in check.
struct Hazards {
    /// Pieces whose every move must be tested.
    suspects: Bitboard,
    /// Where the other pieces may go.
    allowed: Bitboard,
    in_check: bool,
}

impl Board {
    /// Where `piece` could go from `from`, checks aside. Own pieces are not left out.
    #[inline(always)]
    fn reach(&self, piece: Piece, from: Square) -> Bitboard {
        if piece.role == Role::Cannon {
            let lines = attacks::lines(from, self.occupancy);
            lines.slide & !self.occupancy.squares | lines.jump
        } else {
            attacks::attacks(piece, from, self.occupancy)
        }
    }

    /// Whether the side to move has a piece that moves thus, checks aside.
    #[inline(always)]
    pub(super) fn is_possible(&self, mv: Move) -> bool {
        self.at(mv.from()).is_some_and(|piece| {
            piece.side == self.to_move
                && (self.reach(piece, mv.from()) & !self.army(piece.side)).has(mv.to())
        })
    }

    #[inline(always)]
    fn hazards(&self, in_check: bool) -> Hazards {
        let (general, them) = (self.general(self.to_move), !self.to_move);
        let cross = attacks::cross(general);
        if in_check && let Some(checker) = self.checkers(them, general, self.occupancy).first() {
            // Take the checker, block its line or leg, or take its screen away.
            let (line, legs) = match cross.has(checker) {
                true => (between(general, checker), Bitboard::EMPTY),
                false => (Bitboard::EMPTY, attacks::diagonal(general)),
            };
            return Hazards {
                suspects: line,
                allowed: line | legs | Bitboard::of(checker),
                in_check,
            };
        }

        let mut hazards = Hazards { suspects: Bitboard::EMPTY, allowed: Bitboard::ALL, in_check };
        let cannons = self.pieces(them, Role::Cannon);
        for sniper in
            cross & (cannons | self.pieces(them, Role::Chariot) | self.pieces(them, Role::General))
        {
            let line = between(general, sniper);
            let blockers = line & self.occupancy.squares;
            match (cannons.has(sniper), blockers.len()) {
                // Any piece that steps in becomes the cannon's screen.
                (true, 0) => hazards.allowed &= !line,
                (true, 2) | (false, 1) => hazards.suspects |= blockers,
                _ => {}
            }
        }
        if attacks::horse_range(general).meets(self.pieces(them, Role::Horse)) {
            hazards.suspects |= attacks::diagonal(general);
        }
        hazards
    }

    /// Calls `visit` with each piece of the side to move, and its legal targets among `wanted`.
    #[inline(always)]
    pub(super) fn legal_targets(
        &self,
        in_check: bool,
        wanted: Bitboard,
        mut visit: impl FnMut(Square, Bitboard),
    ) {
        let side = self.to_move;
        let mut hazards = self.hazards(in_check);
        hazards.suspects |= self.pieces(side, Role::General);
        let wanted = wanted & !self.army(side);
        // Spelled out, so that each role's attacks are chosen at compile time.
        self.role_targets(Role::Chariot, &hazards, wanted, &mut visit);
        self.role_targets(Role::Horse, &hazards, wanted, &mut visit);
        self.role_targets(Role::Cannon, &hazards, wanted, &mut visit);
        self.role_targets(Role::Soldier, &hazards, wanted, &mut visit);
        self.role_targets(Role::Elephant, &hazards, wanted, &mut visit);
        self.role_targets(Role::Advisor, &hazards, wanted, &mut visit);
        self.role_targets(Role::General, &hazards, wanted, &mut visit);
    }

    #[inline(always)]
    fn role_targets(
        &self,
        role: Role,
        hazards: &Hazards,
        wanted: Bitboard,
        visit: &mut impl FnMut(Square, Bitboard),
    ) {
        let side = self.to_move;
        for from in self.pieces(side, role) {
            let mut targets = self.reach(Piece { side, role }, from) & wanted;
            let is_suspect = hazards.suspects.has(from);
            if !is_suspect {
                targets &= hazards.allowed;
            }
            if (is_suspect || hazards.in_check) && !targets.is_empty() {
                targets = self.safe_targets(from, targets);
            }
            visit(from, targets);
        }
    }

    fn safe_targets(&self, from: Square, mut targets: Bitboard) -> Bitboard {
        for to in targets {
            if !self.is_safe(self.to_move, Move::new(from, to)) {
                targets ^= Bitboard::of(to);
            }
        }
        targets
    }
}
