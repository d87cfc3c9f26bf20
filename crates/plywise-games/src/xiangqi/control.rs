//! The squares on which one side's pieces could capture.

use super::attacks;
use super::bitboard::Bitboard;
use super::board::Board;
use super::piece::{Piece, Role, Side};

pub(super) struct Control {
    pub(super) soldiers: Bitboard,
    /// By soldiers, advisors and elephants.
    pub(super) lesser: Bitboard,
    pub(super) horses: Bitboard,
    pub(super) cannons: Bitboard,
    pub(super) chariots: Bitboard,
    pub(super) general: Bitboard,
    pub(super) all: Bitboard,
    /// By two pieces or more, with the soldiers as one.
    pub(super) twice: Bitboard,
    /// Where each horse, cannon and chariot can go. A cannon's captures are left out.
    pub(super) ways: [[Option<Bitboard>; 2]; 3],
}

impl Control {
    #[inline(always)]
    pub(super) fn of(board: &Board, side: Side) -> Control {
        let occupancy = &board.occupancy;
        let attacks = |role, from| attacks::attacks(Piece { side, role }, from, occupancy);
        let soldiers = attacks::by_soldiers(side, board.pieces(side, Role::Soldier));
        let (mut once, mut twice) = (soldiers, Bitboard::EMPTY);
        let mut counted = |squares: Bitboard| {
            twice |= once & squares;
            once |= squares;
            squares
        };
        let (mut lesser, mut ways) = (soldiers, [[None; 2]; 3]);
        let [mut horses, mut cannons, mut chariots] = [Bitboard::EMPTY; 3];
        for from in board.pieces(side, Role::Advisor) {
            lesser |= counted(attacks(Role::Advisor, from));
        }
        for from in board.pieces(side, Role::Elephant) {
            lesser |= counted(attacks(Role::Elephant, from));
        }
        for (way, from) in ways[0].iter_mut().zip(board.pieces(side, Role::Horse)) {
            horses |= counted(*way.insert(attacks(Role::Horse, from)));
        }
        for (way, from) in ways[1].iter_mut().zip(board.pieces(side, Role::Cannon)) {
            let [slide, past] = attacks::slide_and_past(from, occupancy);
            *way = Some(slide & !occupancy.squares);
            cannons |= counted(past);
        }
        for (way, from) in ways[2].iter_mut().zip(board.pieces(side, Role::Chariot)) {
            chariots |= counted(*way.insert(attacks(Role::Chariot, from)));
        }
        let general = counted(attacks(Role::General, board.general(side)));
        let all = lesser | horses | cannons | chariots | general;
        Control { soldiers, lesser, horses, cannons, chariots, general, all, twice, ways }
    }
}

/// How many squares there are, counted no further than `most`.
#[inline(always)]
pub(super) fn up_to(most: usize, squares: Bitboard) -> usize {
    most.min(squares.len() as usize)
}
