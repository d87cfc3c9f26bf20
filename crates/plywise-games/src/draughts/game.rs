//! A game in progress, and what it tells the search.

use std::ops::RangeInclusive;

use plywise::game::{Pruning, key_of};
use plywise::{Game, Outcome, Player, Turn, Value};

use super::Variant;
use super::board::{Board, Move};
use super::draws::Counts;
use super::grid::Side;
use super::tuning::TUNING;

#[derive(Clone, Copy)]
pub(super) struct State<V> {
    pub(super) board: Board<V>,
    pub(super) counts: Counts,
    pub(super) must_capture: bool,
    /// How often the position has stood before.
    pub(super) repeats: u8,
    /// The plies since it last stood, if it has.
    cycle: u8,
}

/// A position of the game `V`, with the history that its draw rules need.
///
/// Make one with [`Draughts::new`], or parse one from PDN FEN.
#[derive(Clone, derive_more::Debug)]
#[debug(bound(V: Variant))]
#[debug("{}", crate::Notation::position_text(self))]
pub struct Draughts<V> {
    pub(super) now: State<V>,
    pub(super) earlier: Vec<State<V>>,
    pub(super) has_move_limits: bool,
}

impl<V: Variant> Draughts<V> {
    /// The start of a game.
    pub fn new() -> Self {
        Draughts::from_board(Board::start(), 0)
    }

    #[inline(always)]
    pub(super) fn from_board(board: Board<V>, king_plies: u8) -> Self {
        let counts = Counts::new(&board, king_plies);
        let now = State { board, counts, must_capture: board.can_capture(), repeats: 0, cycle: 0 };
        Draughts { now, earlier: Vec::new(), has_move_limits: true }
    }

    #[inline(always)]
    pub(super) fn player(side: Side) -> Player {
        Player::from(side != V::RULES.first)
    }

    #[inline(always)]
    pub(super) fn side(player: Player) -> Side {
        if player == 0 { V::RULES.first } else { V::RULES.first.other() }
    }

    /// Who has won, or nobody, and why. A win on the last ply of a count stands.
    #[inline(always)]
    pub(super) fn verdict(&self) -> Option<(Option<Side>, &'static str)> {
        let State { board, counts, must_capture, repeats, .. } = &self.now;
        if !must_capture && !board.can_step() && board.foe != 0 {
            Some((Some(board.side.other()), if board.own == 0 { "no pieces" } else { "no moves" }))
        } else if board.foe == 0 {
            Some((Some(board.side), "no pieces"))
        } else if board.kings == 0 {
            None
        } else if *repeats >= 2 {
            Some((None, "repetition"))
        } else {
            counts.expired::<V>().filter(|_| self.has_move_limits).map(|reason| (None, reason))
        }
    }

    /// The earlier states that could come back.
    #[inline(always)]
    fn reversible(&self) -> &[State<V>] {
        &self.earlier[self.earlier.len().saturating_sub(self.now.counts.king_plies.into())..]
    }

    fn note_repetition(&mut self) {
        let mut states = self.reversible().iter().rev().zip(1..=u8::MAX).skip(3).step_by(2);
        if let Some((then, back)) = states.find(|(then, _)| then.board == self.now.board) {
            (self.now.cycle, self.now.repeats) = (back, then.repeats.saturating_add(1));
        }
    }
}

impl<V: Variant> Default for Draughts<V> {
    fn default() -> Self {
        Draughts::new()
    }
}

/// Both halves of a full product, so that every bit of `set` reaches every bit of the result.
#[inline(always)]
fn scramble(set: u64, factor: u64) -> u64 {
    let product = u128::from(set ^ factor.rotate_left(32)) * u128::from(factor);
    (product >> 64) as u64 ^ product as u64
}

impl<V: Variant> Game for Draughts<V> {
    type Move = Move;

    const UNDO: bool = true;

    #[inline(always)]
    fn turn(&self) -> Turn {
        match self.verdict() {
            None => Turn::Player(Self::player(self.now.board.side)),
            Some((Some(winner), _)) => Turn::Over(Outcome::Win(Self::player(winner))),
            Some((None, _)) => Turn::Over(Outcome::Draw),
        }
    }

    #[inline(always)]
    fn can_continue(&self) -> bool {
        self.now.board.foe != 0
    }

    #[inline(always)]
    fn moves(&self, moves: &mut Vec<Move>) {
        self.noisy_moves(moves);
        self.quiet_moves(moves);
    }

    #[inline(always)]
    fn noisy_moves(&self, moves: &mut Vec<Move>) {
        if self.now.must_capture {
            self.now.board.list_captures(moves);
        }
    }

    #[inline(always)]
    fn quiet_moves(&self, moves: &mut Vec<Move>) {
        if !self.now.must_capture {
            self.now.board.for_each_step(
                #[inline(always)]
                |from, to| moves.push(Move::new(from, to, 0)),
            );
        }
    }

    #[inline(always)]
    fn count_moves(&self, scratch: &mut Vec<Move>) -> usize {
        if self.now.must_capture {
            self.now.board.list_captures(scratch);
            scratch.len()
        } else {
            self.now.board.count_steps() as usize
        }
    }

    #[inline(always)]
    fn play(&mut self, &mv: &Move) {
        self.earlier.push(self.now);
        let before = &self.now;
        let board = before.board.after(mv);
        let counts = match board.kings {
            0 => Counts::default(),
            _ => before.counts.after(&before.board, mv, &board),
        };
        self.now = State { board, counts, must_capture: board.can_capture(), repeats: 0, cycle: 0 };
        // A position needs four plies to come back.
        if counts.king_plies >= 4 {
            self.note_repetition();
        }
    }

    #[inline(always)]
    fn undo(&mut self, _mv: &Move) {
        self.now = self.earlier.pop().expect("a move to take back");
    }

    fn payoff_range(&self) -> Option<RangeInclusive<f64>> {
        Some(-1.0..=1.0)
    }

    #[inline(always)]
    fn key(&self) -> Option<u64> {
        let board = &self.now.board;
        let kings_and_side = board.kings | (board.side as u64) << 63;
        Some(
            scramble(board.own, 0x9e37_79b9_7f4a_7c15)
                ^ scramble(board.foe, 0xbb67_ae85_84ca_a73b)
                ^ scramble(kings_and_side, 0xa54f_f53a_5f1d_36f1),
        )
    }

    /// Most captures are the only move.
    #[inline(always)]
    fn is_worth_remembering(&self, _depth: u32) -> bool {
        !self.now.must_capture
    }

    fn solver_key(&self) -> Option<u64> {
        let start = key_of(&(self.key(), self.now.counts));
        Some(self.reversible().iter().fold(start, |key, State { board, .. }| {
            key_of(&(key, board.own, board.foe, board.kings))
        }))
    }

    #[inline(always)]
    fn repetition(&self, within: u32) -> Option<Value> {
        (self.now.repeats > 0 && u32::from(self.now.cycle) < within).then_some(Value::DRAW)
    }

    fn safe_plies(&self) -> u32 {
        match self.reversible().iter().chain([&self.now]).any(|state| state.repeats > 0) {
            true => 0,
            false if self.has_move_limits => self.now.counts.plies_left::<V>().into(),
            false => u32::MAX,
        }
    }

    #[inline(always)]
    fn is_noisy(&self, mv: &Move) -> bool {
        mv.victims() != 0
    }

    /// Captures that take most come first, and of other moves those that crown.
    #[inline(always)]
    fn priority(&self, &mv: &Move) -> i16 {
        let board = &self.now.board;
        if self.now.must_capture {
            (mv.victims().count_ones() + (mv.victims() & board.kings).count_ones()) as i16
        } else {
            (V::RULES.grid.far_row(board.side) >> mv.to() & !(board.kings >> mv.from()) & 1) as i16
        }
    }

    #[inline(always)]
    fn move_code(&self, mv: &Move) -> u16 {
        mv.code()
    }

    #[inline(always)]
    fn move_from_code(&self, code: u16) -> Option<Move> {
        if self.now.must_capture { None } else { self.now.board.step_with_code(code) }
    }

    fn history_slots(&self) -> usize {
        128
    }

    /// The destination, and which of a man's two steps leads there.
    #[inline(always)]
    fn history_slot(&self, mv: &Move) -> usize {
        (2 * mv.to() + mv.from() % 2) as usize
    }

    fn pruning(&self) -> Pruning {
        Pruning::none().reductions(true).futility(Some(0.7)).extensions(true).tuning(*TUNING)
    }

    /// A player who must capture cannot settle for the position as it stands.
    #[inline(always)]
    fn in_danger(&self) -> bool {
        self.now.must_capture
    }

    /// Combinations start by offering a piece.
    #[inline(always)]
    fn is_forcing(&self, &mv: &Move) -> bool {
        self.now.board.after(mv).can_capture()
    }
}
