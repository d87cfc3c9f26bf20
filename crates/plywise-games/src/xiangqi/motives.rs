//! What a quiet move does, as features from which a network gets its hunch: where it goes, what it
//! risks, escapes, attacks and guards. A move and its mirror image have the same features.

use super::attacks::{self, Occupancy};
use super::bitboard::Bitboard;
use super::board::Board;
use super::control::{Control, up_to};
use super::movegen::Move;
use super::piece::{Piece, Role, Side};
use super::square::Square;

const PHASES: usize = 3;
/// The squares up to the middle file.
const HALF: usize = 50;

// Where each family of one role's features starts.
const ARRIVAL: usize = 0;
const DEPARTURE: usize = ARRIVAL + PHASES * 2 * Square::COUNT;
const RISK: usize = DEPARTURE + PHASES * HALF;
const THREAT: usize = RISK + 32 * 32;
const ROOM: usize = THREAT + 5 * 16;
const GUARD: usize = ROOM + 16 * 16;
const PRESSURE: usize = GUARD + 3 * 32;
const LINES: usize = PRESSURE + 9 * 4 * 8;
const FOR_EACH_ROLE: usize = LINES + 16 * 16;

pub(super) const COUNT: usize = Role::ALL.len() * FOR_EACH_ROLE;

/// What all the moves of a position have in common.
struct Scene<'a> {
    board: &'a Board,
    side: Side,
    own: Control,
    other: Control,
    phase: usize,
    /// The mover's pieces that are attacked by a cheaper one, or with no defender.
    threatened: Bitboard,
    /// 2 if those include a chariot, or else 1 if a horse or cannon.
    alarm: usize,
    /// The ways from the other side's chariots and cannons to those.
    blocks: Bitboard,
    /// The ways from each side's chariots and cannons to the other general, the mover's first.
    aims: [Bitboard; 2],
    /// The mover's first.
    levers: [Levers; 2],
}

/// The squares on which a piece's coming or going changes what one side's other pieces attack.
struct Levers {
    /// Between a chariot and an enemy, with one piece in the way.
    veils: Bitboard,
    /// Between a cannon and an enemy, with nothing in the way.
    screens: Bitboard,
    /// Next to a horse.
    legs: Bitboard,
}

impl Levers {
    #[inline(always)]
    fn of(board: &Board, side: Side) -> Levers {
        let enemies = board.army(!side) & !board.pieces(!side, Role::Soldier);
        let ways = |role, in_the_way: usize| {
            let mut ways = Bitboard::EMPTY;
            for from in board.pieces(side, role) {
                for enemy in attacks::slide_and_past(from, &board.occupancy)[in_the_way] & enemies {
                    ways |= attacks::between(from, enemy);
                }
            }
            ways
        };
        let legs = attacks::next_to(board.pieces(side, Role::Horse));
        Levers { veils: ways(Role::Chariot, 1), screens: ways(Role::Cannon, 0), legs }
    }
}

/// What all the moves of a piece have in common.
struct Start {
    piece: Piece,
    from: Square,
    /// The board without it.
    occupancy: Occupancy,
    captures: Bitboard,
    /// Where no cheaper piece would take it.
    safe: Bitboard,
    /// Where another piece would take back.
    defended: Bitboard,
    departure: usize,
    room: usize,
    risk: usize,
}

/// Shows each move's features.
#[inline(always)]
pub(super) fn list(board: &Board, moves: &[Move], mut each: impl FnMut(&[u16])) {
    let scene = Scene::of(board);
    for moves in moves.chunk_by(|one, other| one.from() == other.from()) {
        let start = scene.start(moves[0]);
        let first = start.piece.role as usize * FOR_EACH_ROLE;
        for mv in moves {
            each(&scene.features(&start, mv.to()).map(|it| (first + it) as u16));
        }
    }
}

/// The squares between `target` and the chariots and cannons of `side` that are in line with it.
#[inline(always)]
fn ways_to(target: Square, board: &Board, side: Side) -> Bitboard {
    let sliders = board.pieces(side, Role::Chariot) | board.pieces(side, Role::Cannon);
    let in_line = (sliders & attacks::cross(target)).into_iter();
    in_line.fold(Bitboard::EMPTY, |ways, from| ways | attacks::between(from, target))
}

/// Where a piece could capture, and where it could step.
#[inline(always)]
fn reach(piece: Piece, from: Square, occupancy: &Occupancy) -> [Bitboard; 2] {
    if piece.role == Role::Cannon {
        let [slide, past] = attacks::slide_and_past(from, occupancy);
        return [past, slide];
    }
    [attacks::attacks(piece, from, occupancy); 2]
}

impl<'a> Scene<'a> {
    #[inline(always)]
    fn of(board: &'a Board) -> Scene<'a> {
        let side = board.to_move;
        let (own, other) = (Control::of(board, side), Control::of(board, !side));
        let middling = board.pieces(side, Role::Horse) | board.pieces(side, Role::Cannon);
        let chariots = board.pieces(side, Role::Chariot);
        let threatened = board.army(side) & other.all & !own.all
            | middling & other.lesser
            | chariots & (other.lesser | other.horses | other.cannons);
        let alarm = usize::from(threatened.meets(middling))
            .max(2 * usize::from(threatened.meets(chariots)));
        let by_sliders = (threatened & (other.chariots | other.cannons)).into_iter();
        let blocks = by_sliders.fold(Bitboard::EMPTY, |ways, at| ways | ways_to(at, board, !side));
        let aims = [side, !side].map(|side| ways_to(board.general(!side), board, side));
        let phase = (board.occupancy.squares.len().saturating_sub(9) as usize / 8).min(PHASES - 1);
        Scene {
            board,
            side,
            own,
            other,
            phase,
            threatened,
            alarm,
            blocks,
            aims,
            levers: [Levers::of(board, side), Levers::of(board, !side)],
        }
    }

    #[inline(always)]
    fn start(&self, mv: Move) -> Start {
        let Scene { board, own, other, .. } = self;
        let (piece, from, mut occupancy) = (board.mover(mv), mv.from(), board.occupancy.clone());
        occupancy.remove(from);
        let [captures, steps] = reach(piece, from, &occupancy);
        let middling = other.horses | other.cannons;
        let safe = !match piece.role {
            Role::Chariot => other.lesser | middling,
            Role::Horse | Role::Cannon => other.lesser,
            _ => Bitboard::EMPTY,
        };
        let defended = if piece.role == Role::Cannon { own.all } else { own.twice };
        let room = up_to(15, steps & safe & !occupancy.squares);
        let departure =
            HALF * self.phase + 10 * from.file().min(8 - from.file()) + from.rank_for(self.side);
        Start {
            piece,
            from,
            occupancy,
            captures,
            safe,
            defended,
            departure,
            room,
            risk: self.risk(from, own.all),
        }
    }

    /// Who attacks a square, and whether it is defended.
    #[inline(always)]
    fn risk(&self, at: Square, defended: Bitboard) -> usize {
        let (other, holds) = (&self.other, |squares: Bitboard| usize::from(squares.has(at)));
        16 * holds(defended)
            + 8 * holds(other.lesser)
            + 4 * holds(other.horses)
            + 2 * holds(other.cannons)
            + holds(other.chariots | other.general)
    }

    #[inline(always)]
    fn features(&self, start: &Start, to: Square) -> [usize; 8] {
        let [captures, steps] = reach(start.piece, to, &start.occupancy);
        let is_unsafe = (!start.safe | self.other.all & !start.defended).has(to);
        let room = up_to(15, steps & start.safe & !start.occupancy.squares);
        [
            ARRIVAL + self.arrival(to),
            DEPARTURE + start.departure,
            RISK + 32 * start.risk + self.risk(to, start.defended),
            THREAT + 2 * self.threat(captures & !start.captures) + usize::from(is_unsafe),
            ROOM + 16 * start.room + room,
            GUARD + 2 * self.guard(start, to, captures) + usize::from(is_unsafe),
            PRESSURE + self.pressure(start, to, captures),
            LINES + self.lines(start.from, to),
        ]
    }

    /// Whose chariot it unveils, whose cannon it gives a screen, and whose horse it frees or hobbles.
    #[inline(always)]
    fn lines(&self, from: Square, to: Square) -> usize {
        let of_side = |it: &Levers| {
            8 * usize::from(it.veils.has(from) & !it.veils.has(to))
                + 4 * usize::from(it.screens.has(to) & !it.screens.has(from))
                + 2 * usize::from(it.legs.has(from))
                + usize::from(it.legs.has(to))
        };
        16 * of_side(&self.levers[0]) + of_side(&self.levers[1])
    }

    /// The square by the phase, and by the wing that the other general has stepped to.
    #[inline(always)]
    fn arrival(&self, to: Square) -> usize {
        let (general, file) = (self.board.general(!self.side).file(), to.file());
        let file = if (general, file) > (4, 4) { 8 - file } else { file };
        let case = 2 * self.phase + usize::from(general != 4);
        Square::COUNT * case + 10 * file + to.rank_for(self.side)
    }

    /// The best piece that is newly attacked, whether any is loose, whether there are two, and check.
    #[inline(always)]
    fn threat(&self, fresh: Bitboard) -> usize {
        let (board, general) = (self.board, self.board.pieces(!self.side, Role::General));
        let victims = fresh & board.army(!self.side) & !general;
        let meets = |role| usize::from(victims.meets(board.pieces(!self.side, role)));
        let lesser = usize::from(!victims.is_empty());
        8 * (4 * meets(Role::Chariot))
            .max(3 * meets(Role::Cannon))
            .max(2 * meets(Role::Horse))
            .max(lesser)
            + 4 * usize::from(victims.meets(!self.other.all))
            + 2 * usize::from(victims.len() > 1)
            + usize::from(fresh.meets(general))
    }

    /// What it does about a threat: to flee, defend or block; and whether it gives up a defence.
    #[inline(always)]
    fn guard(&self, start: &Start, to: Square, captures: Bitboard) -> usize {
        let others = self.board.army(self.side) & !Bitboard::of(start.from);
        let dependants = others & start.captures & self.other.all & !self.own.twice;
        16 * self.alarm
            + 8 * usize::from(self.threatened.has(start.from))
            + 4 * usize::from(captures.meets(self.threatened & others))
            + 2 * usize::from(self.blocks.has(to))
            + usize::from(dependants.meets(!captures))
    }

    /// How it stands in line with the other general, how much of his palace it attacks, and which
    /// lines to a general it enters or leaves.
    #[inline(always)]
    fn pressure(&self, start: &Start, to: Square, captures: Bitboard) -> usize {
        let general = self.board.general(!self.side);
        let screens = up_to(3, attacks::between(to, general) & start.occupancy.squares);
        let line = 1 + 2 * screens + usize::from(to.file() == general.file());
        let line = if attacks::cross(general).has(to) { line } else { 0 };
        let [own, other] = self.aims;
        32 * line
            + 8 * up_to(3, captures & attacks::palace(!self.side))
            + 4 * usize::from(own.has(start.from) != own.has(to))
            + 2 * usize::from(other.has(start.from))
            + usize::from(other.has(to))
    }
}
