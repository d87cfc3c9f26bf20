//! The squares that each piece attacks, from tables built at compile time.

use super::bitboard::{Bitboard, by_square, squares_where, table};
use super::piece::{Piece, Role, Side};
use super::square::Square;

/// The occupied squares, laid out both by file and by rank, so that any line is a run of bits.
#[derive(Clone, Copy)]
pub(super) struct Occupancy {
    pub(super) squares: Bitboard,
    by_rank: u128,
}

static BY_RANK: [u128; Square::SLOTS] =
    by_square!(0, |square| 1 << (9 * square.rank() + square.file()));

impl Occupancy {
    pub(super) const EMPTY: Occupancy = Occupancy { squares: Bitboard::EMPTY, by_rank: 0 };

    #[inline(always)]
    pub(super) fn with(self, square: Square) -> Occupancy {
        Occupancy {
            squares: self.squares | Bitboard::of(square),
            by_rank: self.by_rank | BY_RANK[square.index()],
        }
    }

    #[inline(always)]
    pub(super) fn without(self, square: Square) -> Occupancy {
        Occupancy {
            squares: self.squares & !Bitboard::of(square),
            by_rank: self.by_rank & !BY_RANK[square.index()],
        }
    }

    /// The square's neighbours, in three runs of three bits that are ten bits apart. Where a
    /// neighbour is off the board the bit is junk, and no table entry depends on it.
    #[inline(always)]
    fn around(self, square: Square) -> usize {
        (self.squares.0 << 11 >> square.index()) as u32 as usize
    }

    /// A bit for each of [`SIDES`] that is occupied.
    #[inline(always)]
    fn sides(self, square: Square) -> usize {
        let around = self.around(square);
        (around >> 10 & 0b0101) | (around & 0b0010) | (around >> 18 & 0b1000)
    }

    /// A bit for each of [`CORNERS`] that is occupied.
    #[inline(always)]
    fn corners(self, square: Square) -> usize {
        let around = self.around(square);
        (around & 0b0101) | (around >> 19 & 0b1010)
    }
}

/// Steps as (files, ranks).
const SIDES: [(i32, i32); 4] = [(0, -1), (-1, 0), (0, 1), (1, 0)];
const CORNERS: [(i32, i32); 4] = [(-1, -1), (1, -1), (-1, 1), (1, 1)];

const fn bit(square: Option<Square>) -> u128 {
    match square {
        Some(square) => 1 << square.index(),
        None => 0,
    }
}

#[derive(Clone, Copy)]
enum Leap {
    /// One step, to any side or corner.
    Step,
    Elephant,
    Horse,
    /// A horse's move, seen from where it lands.
    HorseBackwards,
}

/// Where a leap from `from` lands, through each of `steps` whose bit in `blocked` is clear.
const fn leaps(leap: Leap, from: Square, steps: [(i32, i32); 4], blocked: usize) -> Bitboard {
    let (mut bits, mut index) = (0, 0);
    while index < 4 {
        let (f, r) = steps[index];
        if blocked >> index & 1 == 0 {
            bits |= match leap {
                Leap::Step => bit(from.shifted(f, r)),
                Leap::Elephant => bit(from.shifted(2 * f, 2 * r)),
                Leap::Horse => {
                    bit(from.shifted(2 * f + r, 2 * r + f))
                        | bit(from.shifted(2 * f - r, 2 * r - f))
                }
                Leap::HorseBackwards => bit(from.shifted(2 * f, r)) | bit(from.shifted(f, 2 * r)),
            };
        }
        index += 1;
    }
    Bitboard(bits)
}

const PALACES: Bitboard = squares_where!(|square| square.in_palace());
pub(super) const TERRITORY: [Bitboard; 2] =
    [squares_where!(|square| square.rank() < 5), squares_where!(|square| square.rank() >= 5)];

const fn within_palace(from: Square, steps: [(i32, i32); 4]) -> Bitboard {
    Bitboard(if from.in_palace() { leaps(Leap::Step, from, steps, 0).0 & PALACES.0 } else { 0 })
}

/// `direction` is 1 for where a soldier goes, and -1 for where one comes from.
const fn soldier_steps(side: Side, square: Square, direction: i32) -> Bitboard {
    let forward = if matches!(side, Side::Red) { direction } else { -direction };
    let sideways = bit(square.shifted(-1, 0)) | bit(square.shifted(1, 0));
    Bitboard(
        bit(square.shifted(0, forward)) | if square.rank_for(side) >= 5 { sideways } else { 0 },
    )
}

type Steps = [Bitboard; Square::SLOTS];
type Leaps = [[Bitboard; 16]; Square::SLOTS];
const NONE: Bitboard = Bitboard::EMPTY;

static GENERAL: Steps = by_square!(NONE, |from| within_palace(from, SIDES));
static ADVISOR: Steps = by_square!(NONE, |from| within_palace(from, CORNERS));
static DIAGONAL: Steps = by_square!(NONE, |from| leaps(Leap::Step, from, CORNERS, 0));
static SOLDIER: [Steps; 2] = table!(2, [NONE; Square::SLOTS], side in 2 => {
    by_square!(NONE, |from| soldier_steps(Side::BOTH[side], from, 1))
});
static SOLDIER_ORIGINS: [Steps; 2] = table!(2, [NONE; Square::SLOTS], side in 2 => {
    by_square!(NONE, |to| soldier_steps(Side::BOTH[side], to, -1))
});
static HORSE: Leaps = by_square!([NONE; 16], |from| {
    table!(16, NONE, legs in 16 => leaps(Leap::Horse, from, SIDES, legs))
});
static HORSE_ORIGINS: Leaps = by_square!([NONE; 16], |to| {
    table!(16, NONE, legs in 16 => leaps(Leap::HorseBackwards, to, CORNERS, legs))
});
static ELEPHANT: Leaps = by_square!([NONE; 16], |from| {
    let home = TERRITORY[from.territory() as usize].0;
    table!(16, NONE, eyes in 16 => Bitboard(leaps(Leap::Elephant, from, CORNERS, eyes).0 & home))
});

/// What can be reached along one line, as bits of that line.
#[derive(Clone, Copy)]
struct Reach {
    /// Up to and including the first piece each way.
    slide: u16,
    /// The second piece each way.
    jump: u16,
}

const fn reach(from: usize, occupied: usize) -> Reach {
    let mut reach = Reach { slide: 0, jump: 0 };
    let mut direction = -1;
    while direction <= 1 {
        let (mut to, mut passed) = (from as i32 + direction, 0);
        while 0 <= to && to < 10 && passed < 2 {
            let piece = (occupied >> to & 1) as u16;
            if passed == 0 {
                reach.slide |= 1 << to;
            } else {
                reach.jump |= piece << to;
            }
            passed += piece;
            to += direction;
        }
        direction += 2;
    }
    reach
}

/// By place on the line and the line's occupancy. A rank is a line whose tenth point is dropped.
static REACH: [[Reach; 1024]; 10] = table!(10, [Reach { slide: 0, jump: 0 }; 1024], from in 10 => {
    table!(1024, Reach { slide: 0, jump: 0 }, occupied in 1024 => reach(from, occupied))
});

/// The bits of a rank, as squares of rank 0.
static SPREAD: [u128; 512] = table!(512, 0, line in 512 => {
    let (mut bits, mut file) = (0, 0);
    while file < 9 {
        bits |= (line as u128 >> file & 1) << (10 * file);
        file += 1;
    }
    bits
});

/// What a chariot attacks from a square, and the pieces that a cannon does.
#[derive(Clone, Copy)]
pub(super) struct Lines {
    pub(super) slide: Bitboard,
    pub(super) jump: Bitboard,
}

#[inline(always)]
pub(super) fn lines(from: Square, occupancy: Occupancy) -> Lines {
    let (file, rank) = (from.file().min(8), from.rank());
    let along_file = REACH[rank][(occupancy.squares.0 >> (10 * file)) as usize % 1024];
    let along_rank = REACH[file][(occupancy.by_rank >> (9 * rank)) as usize % 512];
    let squares = |on_file: u16, on_rank: u16| {
        Bitboard(u128::from(on_file) << (10 * file) | SPREAD[usize::from(on_rank) % 512] << rank)
    };
    Lines {
        slide: squares(along_file.slide, along_rank.slide),
        jump: squares(along_file.jump, along_rank.jump),
    }
}

/// The squares on which `piece` could capture from `from`. A cannon's are all occupied.
#[inline(always)]
pub(super) fn attacks(piece: Piece, from: Square, occupancy: Occupancy) -> Bitboard {
    match piece.role {
        Role::Soldier => SOLDIER[piece.side as usize][from.index()],
        Role::Advisor => ADVISOR[from.index()],
        Role::Elephant => ELEPHANT[from.index()][occupancy.corners(from)],
        Role::Horse => HORSE[from.index()][occupancy.sides(from)],
        Role::Cannon => lines(from, occupancy).jump,
        Role::Chariot => lines(from, occupancy).slide,
        Role::General => GENERAL[from.index()],
    }
}

/// The squares from which `piece` would attack `to`.
#[inline(always)]
pub(super) fn origins(piece: Piece, to: Square, occupancy: Occupancy) -> Bitboard {
    match piece.role {
        Role::Soldier => SOLDIER_ORIGINS[piece.side as usize][to.index()],
        Role::Horse => HORSE_ORIGINS[to.index()][occupancy.corners(to)],
        _ => attacks(piece, to, occupancy),
    }
}

/// The diagonal neighbours, where the legs of the horses that attack a square are.
#[inline(always)]
pub(super) fn diagonal(square: Square) -> Bitboard {
    DIAGONAL[square.index()]
}

/// The squares a horse's move away.
#[inline(always)]
pub(super) fn horse_range(square: Square) -> Bitboard {
    HORSE[square.index()][0]
}

const FILES: [u128; 9] = table!(9, 0, file in 9 => 0x3ff << (10 * file));
const RANKS: [u128; 10] =
    table!(10, 0, rank in 10 => squares_where!(|square| square.rank() == rank).0);
static CROSS: Steps =
    by_square!(NONE, |square| Bitboard(FILES[square.file()] ^ RANKS[square.rank()]));

/// The other squares of the same file and rank.
#[inline(always)]
pub(super) fn cross(square: Square) -> Bitboard {
    CROSS[square.index()]
}

/// The squares strictly between two that share a file or a rank.
#[inline(always)]
pub(super) fn between(a: Square, b: Square) -> Bitboard {
    let span = (Bitboard::of(a).0 - 1) ^ (Bitboard::of(b).0 - 1);
    Bitboard(span) & cross(a) & cross(b)
}
