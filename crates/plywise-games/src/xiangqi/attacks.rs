//! The squares that each piece attacks, from tables built at compile time.

use super::bitboard::{Bitboard, by_square, squares_where, table};
use super::piece::{Piece, Role, Side};
use super::square::Square;

/// The occupied squares, as a set and line by line.
#[derive(Clone)]
pub(super) struct Occupancy {
    pub(super) squares: Bitboard,
    /// Longer than need be, so that indexing needs no check.
    files: [u16; 16],
    ranks: [u16; 16],
}

impl Occupancy {
    pub(super) const EMPTY: Occupancy =
        Occupancy { squares: Bitboard::EMPTY, files: [0; 16], ranks: [0; 16] };

    #[inline(always)]
    pub(super) fn insert(&mut self, square: Square) {
        self.squares |= Bitboard::of(square);
        self.files[square.file()] |= 1 << square.rank();
        self.ranks[square.rank()] |= 1 << square.file();
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, square: Square) {
        self.squares &= !Bitboard::of(square);
        self.files[square.file()] &= !(1 << square.rank());
        self.ranks[square.rank()] &= !(1 << square.file());
    }

    #[inline(always)]
    pub(super) fn after(&self, from: Square, to: Square) -> Occupancy {
        let mut after = self.clone();
        after.remove(from);
        after.insert(to);
        after
    }

    /// What can be reached from a square along its file, and along its rank.
    #[inline(always)]
    fn reach(&self, from: Square) -> [Reach; 2] {
        let (file, rank) = (from.file(), from.rank());
        [
            REACH[rank][usize::from(self.files[file]) % 1024],
            REACH[file][usize::from(self.ranks[rank]) % 512],
        ]
    }

    /// The empty squares that a chariot or a cannon could slide to.
    #[inline(always)]
    pub(super) fn freedom(&self, from: Square) -> i32 {
        let [file, rank] = self.reach(from);
        let on_file = file.slide & !self.files[from.file()];
        let on_rank = rank.slide & !self.ranks[from.rank()] & 0x1ff;
        (u32::from(on_file) << 16 | u32::from(on_rank)).count_ones() as i32
    }

    /// Whether a chariot on `from` would attack a square of the palace of `side`.
    #[inline(always)]
    pub(super) fn slides_into_palace(&self, from: Square, side: Side) -> bool {
        const FILES: u16 = 0b0_0011_1000;
        let ranks: u16 = [0b111, 0b111 << 7][side as usize];
        let [file, rank] = self.reach(from);
        (FILES >> from.file() & 1 != 0) & (file.slide & ranks != 0)
            | (ranks >> from.rank() & 1 != 0) & (rank.slide & FILES != 0)
    }

    /// A bit for each of [`SIDES`] that is occupied.
    #[inline(always)]
    fn sides(&self, square: Square) -> usize {
        let (file, rank) = (square.file(), square.rank());
        beside(self.files[file], rank) | beside(self.ranks[rank], file) << 1
    }

    /// A bit for each of [`CORNERS`] that is occupied.
    #[inline(always)]
    fn corners(&self, square: Square) -> usize {
        let (file, rank) = (square.file(), square.rank());
        beside(self.files[(file + 15) % 16], rank) | beside(self.files[(file + 1) % 16], rank) << 1
    }
}

/// The bits of a line on either side of a place, as bits 0 and 2.
#[inline(always)]
fn beside(line: u16, place: usize) -> usize {
    usize::from(line) << 1 >> place & 0b101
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

#[inline(always)]
pub(super) fn palace(side: Side) -> Bitboard {
    PALACES & TERRITORY[side as usize]
}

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
    /// From there up to and including the second.
    past: u16,
}

const fn reach(from: usize, occupied: usize) -> Reach {
    let mut reach = Reach { slide: 0, past: 0 };
    let mut direction = -1;
    while direction <= 1 {
        let (mut to, mut passed) = (from as i32 + direction, 0);
        while 0 <= to && to < 10 && passed < 2 {
            let piece = (occupied >> to & 1) as u16;
            if passed == 0 {
                reach.slide |= 1 << to;
            } else {
                reach.past |= 1 << to;
            }
            passed += piece;
            to += direction;
        }
        direction += 2;
    }
    reach
}

/// By place on the line and the line's occupancy. A rank is a line whose tenth point is dropped.
static REACH: [[Reach; 1024]; 16] = table!(16, [Reach { slide: 0, past: 0 }; 1024], from in 10 => {
    table!(1024, Reach { slide: 0, past: 0 }, occupied in 1024 => reach(from, occupied))
});

const FILES: [u128; 9] = table!(9, 0, file in 9 => 0x3ff << (10 * file));
const RANKS: [u128; 10] =
    table!(10, 0, rank in 10 => squares_where!(|square| square.rank() == rank).0);

/// A line's bits, repeated on every file and on every rank. A mask then picks the one wanted.
static ON_EVERY_FILE: [Bitboard; 1024] =
    table!(1024, NONE, line in 1024 => Bitboard(line as u128 * RANKS[0]));
static ON_EVERY_RANK: [Bitboard; 512] = table!(512, NONE, line in 512 => {
    squares_where!(|square| line >> square.file() & 1 == 1)
});
static FILE_AND_RANK: [[Bitboard; 2]; Square::SLOTS] = by_square!([NONE; 2], |square| {
    [Bitboard(FILES[square.file()]), Bitboard(RANKS[square.rank()])]
});

/// What a chariot attacks from a square, and the pieces that a cannon does.
#[derive(Clone, Copy)]
pub(super) struct Lines {
    pub(super) slide: Bitboard,
    pub(super) jump: Bitboard,
}

#[inline(always)]
fn unfold(from: Square, on_file: u16, on_rank: u16) -> Bitboard {
    let [file, rank] = FILE_AND_RANK[from.index()];
    ON_EVERY_FILE[usize::from(on_file) % 1024] & file
        | ON_EVERY_RANK[usize::from(on_rank) % 512] & rank
}

#[inline(always)]
pub(super) fn lines(from: Square, occupancy: &Occupancy) -> Lines {
    let [slide, past] = slide_and_past(from, occupancy);
    Lines { slide, jump: past & occupancy.squares }
}

/// What a chariot attacks from a square, and what a cannon would: all past its screens, up to and
/// including the next piece.
#[inline(always)]
pub(super) fn slide_and_past(from: Square, occupancy: &Occupancy) -> [Bitboard; 2] {
    let [file, rank] = occupancy.reach(from);
    [unfold(from, file.slide, rank.slide), unfold(from, file.past, rank.past)]
}

/// The squares that any soldier of `side` attacks.
#[inline(always)]
pub(super) fn by_soldiers(side: Side, soldiers: Bitboard) -> Bitboard {
    let across = (soldiers & TERRITORY[!side as usize]).0;
    let ahead = match side {
        Side::Red => (soldiers.0 & !RANKS[9]) << 1,
        Side::Black => (soldiers.0 & !RANKS[0]) >> 1,
    };
    Bitboard(ahead | across << 10 | across >> 10) & Bitboard::ALL
}

/// The squares one step along a file or a rank from any of these.
#[inline(always)]
pub(super) fn next_to(Bitboard(squares): Bitboard) -> Bitboard {
    let along_files = (squares & !RANKS[9]) << 1 | (squares & !RANKS[0]) >> 1;
    Bitboard(along_files | squares << 10 | squares >> 10) & Bitboard::ALL
}

/// The squares on which `piece` could capture from `from`. A cannon's are all occupied.
#[inline(always)]
pub(super) fn attacks(piece: Piece, from: Square, occupancy: &Occupancy) -> Bitboard {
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
pub(super) fn origins(piece: Piece, to: Square, occupancy: &Occupancy) -> Bitboard {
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
