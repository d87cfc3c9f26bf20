//! What the pieces do to each other: room to move, threats, and pressure on the generals. A network
//! would need far more games to work these out from where the pieces stand.
//!
//! None tells left from right, so each is its own mirror image.

use super::attacks;
use super::bitboard::Bitboard;
use super::board::Board;
use super::control::{Control, up_to};
use super::piece::{Piece, Role, Side};

/// Stands for the room of a piece that is gone.
const GONE: usize = 15;

// Where each family of one side's features starts.
const ROOM: usize = 0;
const THREATS: usize = ROOM + 3 * 16 * 16;
const LOOSE: usize = THREATS + Role::ALL.len() * 64;
const LINES: usize = LOOSE + 4 * 4;
const PALACE: usize = LINES + 3 * 2 * 16 * 3;
const CHECKS: usize = PALACE + 5 * 4 * 4;
const FOR_EACH_SIDE: usize = CHECKS + 5 * 8;

pub(super) const COUNT: usize = 2 * FOR_EACH_SIDE;

/// One side, as its features are listed.
struct Survey<'a> {
    board: &'a Board,
    side: Side,
    own: &'a Control,
    other: &'a Control,
    first: usize,
    features: &'a mut Vec<u16>,
}

/// Lists them, numbered from `first`: the mover's take the first half of the numbers.
#[inline(always)]
pub(super) fn list(board: &Board, first: usize, features: &mut Vec<u16>) {
    let (red, black) = (&Control::of(board, Side::Red), &Control::of(board, Side::Black));
    let first = |side| first + FOR_EACH_SIDE * usize::from(side != board.to_move);
    // Each side is compiled for its own half of the board.
    let side = Side::Red;
    Survey { board, side, own: red, other: black, first: first(side), features }.list();
    let side = Side::Black;
    Survey { board, side, own: black, other: red, first: first(side), features }.list();
}

impl Survey<'_> {
    #[inline(always)]
    fn list(mut self) {
        let [horses, cannons, chariots] = [self.room(0), self.room(1), self.room(2)];
        let always = [horses, cannons, chariots, self.loose(), self.palace(), self.checks()];
        self.features.extend_from_slice(&always.map(|it| (self.first + it) as u16));
        self.threats();
        self.lines();
    }

    #[inline(always)]
    fn pieces(&self, role: Role) -> Bitboard {
        self.board.pieces(self.side, role)
    }

    /// How many squares each of a pair of pieces can go to, where no cheaper piece would take it.
    #[inline(always)]
    fn room(&self, pair: usize) -> usize {
        let middling =
            if pair == 2 { self.other.horses | self.other.cannons } else { Bitboard::EMPTY };
        let safe = !(self.board.army(self.side) | self.other.lesser | middling);
        let room = |way: Option<Bitboard>| way.map_or(GONE, |way| up_to(GONE - 1, way & safe));
        let (one, other) = (room(self.own.ways[pair][0]), room(self.own.ways[pair][1]));
        ROOM + 256 * pair + 16 * one.min(other) + one.max(other)
    }

    /// How many of its horses and cannons nothing defends, and of its advisors and elephants.
    #[inline(always)]
    fn loose(&self) -> usize {
        let loose = |one, other| up_to(3, (self.pieces(one) | self.pieces(other)) & !self.own.all);
        LOOSE + 4 * loose(Role::Horse, Role::Cannon) + loose(Role::Advisor, Role::Elephant)
    }

    /// How much of the other palace its chariots, horses and soldiers attack.
    #[inline(always)]
    fn palace(&self) -> usize {
        let (own, palace) = (self.own, attacks::palace(!self.side));
        let held = |most, squares: Bitboard| up_to(most, squares & palace);
        PALACE + 16 * held(4, own.chariots) + 4 * held(3, own.horses) + held(3, own.soldiers)
    }

    /// Which roles can give check safely, and how many ways out that general has.
    #[inline(always)]
    fn checks(&self) -> usize {
        let Survey { board, side, own, other, .. } = *self;
        let (general, occupancy) = (board.general(!side), &board.occupancy);
        let [slide, past] = attacks::slide_and_past(general, occupancy);
        let leaps = attacks::origins(Piece { side, role: Role::Horse }, general, occupancy);
        let cannon = |index: usize| own.ways[1][index].unwrap_or(Bitboard::EMPTY);
        let safe = !(board.army(side) | other.all);
        let can = |squares: Bitboard| usize::from(squares.meets(safe));
        let ways_out = up_to(4, other.general & !(board.army(!side) | own.all));
        CHECKS
            + 8 * ways_out
            + 4 * can(own.chariots & slide)
            + 2 * can(own.horses & leaps)
            + can((cannon(0) | cannon(1)) & past)
    }

    /// Each piece that it attacks: with what, on which side of the river, and whether it is defended.
    #[inline(always)]
    fn threats(&mut self) {
        let Survey { board, side, own, other, .. } = *self;
        for at in board.army(!side) & own.all {
            let holds = |squares: Bitboard| usize::from(squares.has(at));
            let role = board.at(at).map_or(0, |victim| victim.role as usize);
            let victim = 4 * role + 2 * holds(other.all) + usize::from(at.territory() == side);
            let by = 8 * holds(own.lesser | own.general)
                + 4 * holds(own.horses)
                + 2 * holds(own.cannons)
                + holds(own.chariots);
            self.features.push((self.first + THREATS + 16 * victim + by) as u16);
        }
    }

    /// Each piece in line with the other general, and what stands between.
    #[inline(always)]
    fn lines(&mut self) {
        let (board, general) = (self.board, self.board.general(!self.side));
        let guards =
            board.pieces(!self.side, Role::Advisor) | board.pieces(!self.side, Role::Elephant);
        let (cannons, chariots) = (self.pieces(Role::Cannon), self.pieces(Role::Chariot));
        for from in (cannons | chariots | self.pieces(Role::General)) & attacks::cross(general) {
            let between = attacks::between(from, general) & board.occupancy.squares;
            let role = 2 * usize::from(chariots.has(from)) + usize::from(cannons.has(from));
            let line = 2 * role + usize::from(from.file() == general.file());
            let screens = 4 * up_to(3, between) + up_to(3, between & board.army(self.side));
            let feature = LINES + 3 * (16 * line + screens) + up_to(2, between & guards);
            self.features.push((self.first + feature) as u16);
        }
    }
}
