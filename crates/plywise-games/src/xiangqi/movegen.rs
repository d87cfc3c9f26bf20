//! Legal moves. Most cannot expose the general, so only the others are tested one by one.

use super::attacks::{self, between};
use super::bitboard::Bitboard;
use super::board::Board;
use super::piece::{Piece, Role};
use super::square::Square;

/// A move from one point to another. It displays as ICCS: `h2e2`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, derive_more::Debug, derive_more::Display)]
#[display("{}{}", self.from(), self.to())]
#[debug("{self}")]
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

/// Which moves, the general's aside, might leave it in check.
struct Hazards {
    /// Pieces whose every move must be tested.
    suspects: Bitboard,
    /// Where the other pieces may go.
    allowed: Bitboard,
}

/// The pieces that have somewhere to go, checks aside.
struct Movers {
    squares: [Square; 16],
    targets: [Bitboard; 16],
    len: usize,
}

impl Board {
    /// Where `piece` could go from `from`, checks aside. Own pieces are not left out.
    #[inline(always)]
    fn reach(&self, piece: Piece, from: Square) -> Bitboard {
        if piece.role == Role::Cannon {
            let lines = attacks::lines(from, &self.occupancy);
            lines.slide & !self.occupancy.squares | lines.jump
        } else {
            attacks::attacks(piece, from, &self.occupancy)
        }
    }

    /// Whether the side to move has a piece that moves thus, checks aside.
    #[inline(always)]
    pub(super) fn is_possible(&self, mv: Move) -> bool {
        let Some(piece) = self.at(mv.from()) else { return false };
        piece.side == self.to_move
            && (self.reach(piece, mv.from()) & !self.army(piece.side)).has(mv.to())
    }

    #[inline(always)]
    fn hazards(&self, in_check: bool) -> Hazards {
        let (general, them) = (self.general(self.to_move), !self.to_move);
        let cross = attacks::cross(general);
        if in_check && let Some(checker) = self.checkers(them, general, &self.occupancy).first() {
            // Take the checker, block its line or leg, or take its screen away.
            let (line, legs) = match cross.has(checker) {
                true => (between(general, checker), Bitboard::EMPTY),
                false => (Bitboard::EMPTY, attacks::diagonal(general)),
            };
            return Hazards { suspects: line, allowed: line | legs | Bitboard::of(checker) };
        }

        let mut hazards = Hazards { suspects: Bitboard::EMPTY, allowed: Bitboard::ALL };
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

    /// Calls `visit` with pieces of the side to move, and their legal targets among `wanted`.
    #[inline(always)]
    pub(super) fn legal_targets(
        &self,
        in_check: bool,
        wanted: Bitboard,
        mut visit: impl FnMut(Square, Bitboard),
    ) {
        let side = self.to_move;
        let wanted = wanted & !self.army(side);
        let mut movers =
            Movers { squares: [self.general(side); 16], targets: [Bitboard::EMPTY; 16], len: 0 };
        // Spelled out, so that each role's attacks are chosen at compile time.
        self.gather(Role::Chariot, wanted, &mut movers);
        self.gather(Role::Horse, wanted, &mut movers);
        self.gather(Role::Cannon, wanted, &mut movers);
        self.gather(Role::Soldier, wanted, &mut movers);
        if wanted.meets(attacks::TERRITORY[side as usize]) {
            self.gather(Role::Elephant, wanted, &mut movers);
            self.gather(Role::Advisor, wanted, &mut movers);
            self.gather(Role::General, wanted, &mut movers);
        }
        if movers.len == 0 {
            return;
        }

        let hazards = self.hazards(in_check);
        let suspects = hazards.suspects | self.pieces(side, Role::General);
        for (&from, &targets) in movers.squares.iter().zip(&movers.targets).take(movers.len) {
            let is_suspect = suspects.has(from);
            let targets = if is_suspect { targets } else { targets & hazards.allowed };
            let needs_test = is_suspect || in_check && !targets.is_empty();
            visit(from, if needs_test { self.safe_targets(from, targets) } else { targets });
        }
    }

    #[inline(always)]
    fn gather(&self, role: Role, wanted: Bitboard, movers: &mut Movers) {
        let side = self.to_move;
        for from in self.pieces(side, role) {
            let targets = self.reach(Piece { side, role }, from) & wanted;
            // Always written and only sometimes kept, which needs no branch.
            (movers.squares[movers.len % 16], movers.targets[movers.len % 16]) = (from, targets);
            movers.len += usize::from(!targets.is_empty());
        }
    }

    #[inline(never)]
    fn safe_targets(&self, from: Square, mut targets: Bitboard) -> Bitboard {
        for to in targets {
            if !self.is_safe(self.to_move, Move::new(from, to)) {
                targets ^= Bitboard::of(to);
            }
        }
        targets
    }
}
