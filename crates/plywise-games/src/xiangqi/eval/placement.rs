//! What each piece is worth on each square.

use super::tapered::Tapered;
use crate::xiangqi::bitboard::{by_square, table};
use crate::xiangqi::piece::{Piece, Role, Side};
use crate::xiangqi::square::Square;

/// Half a board as its owner sees it: the far rank first, and each rank from edge to centre.
type HalfBoard = [[i32; 5]; 10];

/// Strongest at the gates of the palace. On the last rank it can only step sideways.
#[rustfmt::skip]
const SOLDIER: HalfBoard = [
    [-25, -20, -10,   5,  10],
    [ 25,  50,  85, 125, 135],
    [ 35,  65,  95, 120, 130],
    [ 45,  65,  85, 100, 105],
    [ 35,  45,  65,  70,  80],
    [  2,   0,  16,   0,  28],
    [  0,   0,   0,   0,  26],
    [  0,   0,   0,   0,   0],
    [  0,   0,   0,   0,   0],
    [  0,   0,   0,   0,   0],
];

/// Wants the squares from which it checks, and hates the edge and the heart of its own palace.
#[rustfmt::skip]
const HORSE: HalfBoard = [
    [-20, -10,   0,  10, -10],
    [ -5,  15,  55,  30,   5],
    [  5,  25,  35,  50,  30],
    [ 10,  40,  35,  45,  35],
    [  0,  25,  30,  35,  35],
    [ -5,  15,  25,  25,  25],
    [ -8,   5,  15,  10,  18],
    [ -5,   0,  12,  10,   0],
    [-22, -10,   0,   0, -45],
    [-30, -18, -10, -18, -30],
];

/// Works from a distance: the centre file, its own second rank, and the far corners.
#[rustfmt::skip]
const CANNON: HalfBoard = [
    [ 20,  15,   0, -12, -15],
    [  6,   6,   0, -10, -15],
    [  4,   4,   0,  -8,   0],
    [  0,   2,   2,   2,  18],
    [  0,   0,   0,   2,  18],
    [ -2,   0,   5,   2,  18],
    [  0,   0,   0,   2,  12],
    [  4,   2,  10,  10,  24],
    [  0,   4,   4,   6,   8],
    [ -2,   0,   3,   6,   4],
];

/// Wants to leave its corner for the files beside the palace and the ranks by the river.
#[rustfmt::skip]
const CHARIOT: HalfBoard = [
    [ 12,  14,  10,  22,  20],
    [ 12,  20,  16,  34,  30],
    [ 10,  14,  12,  24,  24],
    [ 14,  22,  22,  30,  30],
    [ 14,  20,  20,  26,  26],
    [ 12,  20,  18,  26,  24],
    [  0,  12,   8,  20,  18],
    [ -6,  10,   6,  18,   8],
    [  0,  10,   6,  18, -10],
    [-22,   6,   0,  12, -10],
];

const fn worth(role: Role, file: usize, rank: usize) -> Tapered {
    let row = 9 - rank;
    match role {
        Role::Soldier => Tapered(50 + SOLDIER[row][file], 95 + SOLDIER[row][file] * 3 / 4),
        Role::Horse => Tapered(410 + HORSE[row][file], 470 + HORSE[row][file] * 3 / 4),
        Role::Cannon => Tapered(460 + CANNON[row][file], 440 + CANNON[row][file] / 3),
        Role::Chariot => Tapered(1000 + CHARIOT[row][file], 1050 + CHARIOT[row][file] / 2),
        Role::Advisor => match rank {
            0 => Tapered(130, 110),
            1 => Tapered(142, 122),
            _ => Tapered(120, 112),
        },
        Role::Elephant => match (file, rank) {
            (4, _) => Tapered(152, 125),
            (_, 0) => Tapered(130, 110),
            (_, 4) => Tapered(120, 112),
            _ => Tapered(110, 100),
        },
        Role::General => {
            let aside = (file != 4) as i32;
            Tapered([0, -55, -90][rank % 3] - 22 * aside, [0, -10, -22][rank % 3] - 6 * aside)
        }
    }
}

static FOR_RED: [[Tapered; Square::SLOTS]; Piece::SLOTS] = table!(Piece::SLOTS, [Tapered(0, 0); Square::SLOTS], index in Piece::SLOTS => {
    let (role, side) = (Role::ALL[index / 2], Side::BOTH[index % 2]);
    let sign = if matches!(side, Side::Red) { 1 } else { -1 };
    by_square!(Tapered(0, 0), |square| {
        let own = worth(role, 4 - square.file().abs_diff(4), square.rank_for(side));
        Tapered(sign * own.0, sign * own.1)
    })
});

/// What a piece on a square adds to Red's score.
#[inline(always)]
pub(super) fn for_red(piece: Piece, square: Square) -> Tapered {
    FOR_RED[piece.index()][square.index()]
}
