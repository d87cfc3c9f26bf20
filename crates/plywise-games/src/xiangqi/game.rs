//! A game in progress, and what it tells the search.

use std::ops::RangeInclusive;

use plywise::game::{Pruning, key_of};
use plywise::{Game, Turn, Value};

use super::army::Army;
use super::bitboard::{Bitboard, by_square, table};
use super::board::Board;
use super::chase::Repetition;
use super::exchange::worth;
use super::movegen::Move;
use super::piece::{Piece, Role, Side};
use super::square::Square;

/// Zobrist numbers, from a 128-bit linear congruential generator with its halves folded together.
static KEYS: [[u64; Square::SLOTS]; Piece::SLOTS] = {
    let mut state: u128 = 1;
    table!(Piece::SLOTS, [0; Square::SLOTS], piece in Piece::SLOTS => by_square!(0, |_square| {
        state = state.wrapping_mul(0xda94_2042_e4dd_58b5_9e37_79b9_7f4a_7c15).wrapping_add(1);
        (state >> 64) as u64 ^ (state as u64).rotate_right(32)
    }))
};
const BLACK_TO_MOVE: u64 = 0x6a09_e667_f3bc_c909;

#[inline(always)]
fn piece_key(piece: Piece, square: Square) -> u64 {
    KEYS[piece.index()][square.index()]
}

/// Puts a piece into the keys of the position's parts, or takes it out. Chariots move too often to
/// belong to one.
#[inline(always)]
fn toggled(mut parts: [u32; 2], piece: Piece, square: Square) -> [u32; 2] {
    let key = piece_key(piece, square) as u32;
    parts[0] ^=
        if matches!(piece.role, Role::Horse | Role::Cannon | Role::Chariot) { 0 } else { key };
    parts[1] ^= if matches!(piece.role, Role::Horse | Role::Cannon) { key } else { 0 };
    parts
}

/// What is known of one position of the game besides its board.
#[derive(Clone, Copy)]
pub(super) struct State {
    key: u64,
    /// Those of the soldiers and defenders, and of the horses and cannons.
    part_keys: [u32; 2],
    /// The move that led here, unless that was a pass or the game was set up here.
    pub(super) last_move: Option<Move>,
    captured: Option<Piece>,
    pub(super) in_check: bool,
    /// How often the position has stood before.
    pub(super) repeats: u8,
    /// The plies since it last stood, if it has.
    pub(super) cycle: u16,
    /// Whether a position that could come back has already stood twice.
    has_repeated: bool,
    /// The plies since the last capture, but for each side's checks past ten and the answers to those.
    pub(super) quiet_plies: u16,
    /// Each side's checks since then.
    checks: [u8; 2],
    pub(super) armies: [Army; 2],
    /// How many of the earlier states could come back: those since a capture, pass or set-up.
    reversible: u16,
}

impl State {
    #[inline(always)]
    pub(super) fn armies_without(&self, victim: Piece) -> [Army; 2] {
        let mut armies = self.armies;
        armies[victim.side as usize] = armies[victim.side as usize].without(victim.role);
        armies
    }

    /// The counts of quiet plies and of checks, after a move by `side` that captures nothing.
    #[inline(always)]
    fn counts_after(&self, side: Side, gives_check: bool) -> (u16, [u8; 2]) {
        let mut checks = self.checks;
        checks[side as usize] = checks[side as usize].saturating_add(gives_check.into());
        let is_free = gives_check && checks[side as usize] > COUNTED_CHECKS
            || self.in_check && checks[!side as usize] > COUNTED_CHECKS;
        (self.quiet_plies.saturating_add((!is_free).into()), checks)
    }
}

/// A Xiangqi position, with the history that its repetition rules need.
///
/// Make one with [`Xiangqi::new`], or parse one from FEN.
#[derive(Clone, derive_more::Debug)]
#[debug("{}", crate::Notation::position_text(self))]
pub struct Xiangqi {
    pub(super) board: Board,
    pub(super) now: State,
    pub(super) earlier: Vec<State>,
    /// The plies played before the first of the known states.
    pub(super) first_ply: u32,
    pub(super) draw_plies: u16,
    pub(super) repetition: Repetition,
}

impl Xiangqi {
    pub(super) const DEFAULT_DRAW_PLIES: u16 = 100;

    /// The start of a game.
    pub fn new() -> Xiangqi {
        super::fen::START.parse().expect("the start position is valid")
    }

    pub(super) fn from_board(board: Board, quiet_plies: u16, first_ply: u32) -> Xiangqi {
        let squares = board.occupancy.squares;
        let pieces = || squares.into_iter().filter_map(|square| Some((board.at(square)?, square)));
        let turn = if board.to_move == Side::Red { 0 } else { BLACK_TO_MOVE };
        let key = pieces().fold(turn, |key, (piece, square)| key ^ piece_key(piece, square));
        let part_keys =
            pieces().fold([0; 2], |parts, (piece, square)| toggled(parts, piece, square));
        let in_check = board.is_in_check(board.to_move);
        let now = State {
            key,
            part_keys,
            last_move: None,
            captured: None,
            in_check,
            repeats: 0,
            cycle: 0,
            has_repeated: false,
            quiet_plies,
            checks: [0; 2],
            armies: Side::BOTH.map(|side| Army::of(&board, side)),
            reversible: 0,
        };
        Xiangqi {
            board,
            now,
            earlier: Vec::new(),
            first_ply,
            draw_plies: Xiangqi::DEFAULT_DRAW_PLIES,
            repetition: Repetition::Asian,
        }
    }

    #[inline(always)]
    fn list(&self, wanted: Bitboard, moves: &mut Vec<Move>) {
        self.board.legal_targets(
            self.now.in_check,
            wanted,
            #[inline(always)]
            |from, targets| {
                for to in targets {
                    moves.push(Move::new(from, to));
                }
            },
        );
    }

    #[inline(always)]
    fn next_key(&self, mv: Move) -> u64 {
        let piece = self.board.mover(mv);
        let moved = piece_key(piece, mv.from()) ^ piece_key(piece, mv.to());
        let taken = self.board.at(mv.to()).map_or(0, |victim| piece_key(victim, mv.to()));
        self.now.key ^ BLACK_TO_MOVE ^ moved ^ taken
    }

    #[inline(always)]
    fn note_repetition(&mut self) {
        // A position needs four plies to come back.
        let mut back = 4;
        while back <= self.now.reversible {
            let then = &self.earlier[self.earlier.len() - usize::from(back)];
            if then.key == self.now.key {
                (self.now.cycle, self.now.repeats) = (back, then.repeats.saturating_add(1));
                self.now.has_repeated = true;
                return;
            }
            back += 2;
        }
    }

    #[inline(always)]
    fn restore_state(&mut self) {
        self.now = self.earlier.pop().expect("a move to take back");
    }
}

impl Default for Xiangqi {
    fn default() -> Xiangqi {
        Xiangqi::new()
    }
}

/// The most plies that are looked through for a repetition.
const LONGEST_CYCLE: u16 = 1000;
/// A side cannot run down the count to a draw by checking more often than this.
const COUNTED_CHECKS: u8 = 10;

impl Game for Xiangqi {
    type Move = Move;

    const UNDO: bool = true;

    fn turn(&self) -> Turn {
        match self.verdict() {
            Some((outcome, _)) => Turn::Over(outcome),
            None => Turn::Player(self.board.to_move.player()),
        }
    }

    #[inline(always)]
    fn quick_turn(&self) -> Turn {
        if self.is_adjudicated() { self.turn() } else { Turn::Player(self.board.to_move.player()) }
    }

    fn can_continue(&self) -> bool {
        true
    }

    fn moves(&self, moves: &mut Vec<Move>) {
        self.list(Bitboard::ALL, moves);
    }

    #[inline(always)]
    fn noisy_moves(&self, moves: &mut Vec<Move>) {
        self.list(self.board.occupancy.squares, moves);
    }

    #[inline(always)]
    fn quiet_moves(&self, moves: &mut Vec<Move>) {
        self.list(!self.board.occupancy.squares, moves);
    }

    #[inline(always)]
    fn count_moves(&self, _scratch: &mut Vec<Move>) -> usize {
        let mut count = 0;
        self.board.legal_targets(
            self.now.in_check,
            Bitboard::ALL,
            #[inline(always)]
            |_, targets| count += targets.len(),
        );
        count as usize
    }

    #[inline(always)]
    fn play(&mut self, &mv: &Move) {
        let (before, piece) = (self.now, self.board.mover(mv));
        let (key, in_check) = (self.next_key(mv), self.board.gives_check(mv));
        let captured = self.board.make(mv);
        let ((quiet_plies, checks), reversible) = match captured {
            Some(_) => ((0, [0; 2]), 0),
            None => (
                before.counts_after(piece.side, in_check),
                (before.reversible + 1).min(LONGEST_CYCLE),
            ),
        };
        let parts = toggled(toggled(before.part_keys, piece, mv.from()), piece, mv.to());
        self.earlier.push(before);
        self.now = State {
            key,
            part_keys: captured.map_or(parts, |victim| toggled(parts, victim, mv.to())),
            last_move: Some(mv),
            captured,
            in_check,
            repeats: 0,
            cycle: 0,
            has_repeated: before.has_repeated && captured.is_none(),
            quiet_plies,
            checks,
            armies: captured.map_or(before.armies, |victim| before.armies_without(victim)),
            reversible,
        };
        self.note_repetition();
    }

    #[inline(always)]
    fn undo(&mut self, &mv: &Move) {
        self.board.unmake(mv, self.now.captured);
        self.restore_state();
    }

    fn payoff_range(&self) -> Option<RangeInclusive<f64>> {
        Some(-1.0..=1.0)
    }

    #[inline(always)]
    fn key(&self) -> Option<u64> {
        Some(self.now.key)
    }

    #[inline(always)]
    fn key_after(&self, &mv: &Move) -> Option<u64> {
        Some(self.next_key(mv))
    }

    #[inline(always)]
    fn part_keys(&self) -> [u64; 2] {
        self.now.part_keys.map(u64::from)
    }

    fn solver_key(&self) -> Option<u64> {
        let recent = &self.earlier[self.earlier.len() - usize::from(self.now.reversible)..];
        let start = key_of(&(self.now.key, self.now.quiet_plies));
        Some(recent.iter().fold(start, |key, state| key_of(&(key, state.key))))
    }

    #[inline(always)]
    fn repetition(&self, within: u32) -> Option<Value> {
        (self.now.repeats > 0 && u32::from(self.now.cycle) < within)
            .then(|| self.value_of_repeating())
    }

    #[inline(always)]
    fn safe_plies(&self) -> u32 {
        if self.now.has_repeated {
            0
        } else {
            self.draw_plies.saturating_sub(self.now.quiet_plies).into()
        }
    }

    #[inline(always)]
    fn is_noisy(&self, mv: &Move) -> bool {
        self.board.at(mv.to()).is_some()
    }

    /// Captures of the most valuable victim first, by the least valuable attacker.
    #[inline(always)]
    fn priority(&self, &mv: &Move) -> i16 {
        self.board
            .at(mv.to())
            .map_or(0, |victim| worth(victim, mv.to()) as i16 - self.board.mover(mv).role as i16)
    }

    #[inline(always)]
    fn move_code(&self, mv: &Move) -> u16 {
        mv.code()
    }

    #[inline(always)]
    fn move_from_code(&self, code: u16) -> Option<Move> {
        let mv = Move::from_code(code);
        (mv == Move::new(mv.from(), mv.to()) && self.board.is_legal(mv)).then_some(mv)
    }

    fn history_slots(&self) -> usize {
        Role::ALL.len() * Square::COUNT
    }

    #[inline(always)]
    fn history_slot(&self, &mv: &Move) -> usize {
        self.board.mover(mv).role as usize * Square::COUNT + mv.to().index()
    }

    fn pruning(&self) -> Pruning {
        Pruning::none()
            .null_move(true)
            .reductions(true)
            .futility(Some(0.7))
            .extensions(true)
            .corrections(true)
    }

    #[inline(always)]
    fn in_danger(&self) -> bool {
        self.now.in_check
    }

    #[inline(always)]
    fn is_forcing(&self, &mv: &Move) -> bool {
        self.board.gives_check(mv)
    }

    #[inline(always)]
    fn exchange_gains(&self, &mv: &Move, threshold: i32) -> bool {
        self.board.exchange_gains(mv, threshold)
    }

    /// A side with only soldiers and defenders left often loses because it must move.
    #[inline(always)]
    fn can_pass(&self) -> bool {
        let pieces = |role| self.board.pieces(self.board.to_move, role);
        !(pieces(Role::Chariot) | pieces(Role::Cannon) | pieces(Role::Horse)).is_empty()
    }

    #[inline]
    fn pass(&mut self) {
        self.earlier.push(self.now);
        let key = self.now.key ^ BLACK_TO_MOVE;
        self.now = State {
            key,
            last_move: None,
            captured: None,
            repeats: 0,
            cycle: 0,
            has_repeated: false,
            reversible: 0,
            ..self.now
        };
        self.board.to_move = !self.board.to_move;
    }

    #[inline]
    fn undo_pass(&mut self) {
        self.board.to_move = !self.board.to_move;
        self.restore_state();
    }
}
