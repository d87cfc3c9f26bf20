//! The rules, from `cozy-chess`, and the hooks that make the search fast and selective.

use cozy_chess::{BitBoard, Board, Move, Piece, Rank, Square};
use plywise::game::{Pruning, key_of};
use plywise::{Game, Outcome, Player, Turn, Value};

use crate::exchange;

/// Every position so far, for repetition and for `undo`.
#[derive(Clone, Debug, Hash)]
pub struct Chess(Vec<Ply>);

#[derive(Clone, Debug, Hash)]
struct Ply {
    board: Board,
    /// The plies since a capture, a pawn's move or a pass, before which nothing can recur.
    reach: u8,
    /// How many plies ago it last stood, if it did.
    cycle: Option<u8>,
    is_third: bool,
}

impl Chess {
    pub fn new(board: Board) -> Chess {
        Chess(vec![Ply { board, reach: 0, cycle: None, is_third: false }])
    }

    fn ago(&self, plies: u8) -> &Ply {
        &self.0[self.0.len() - 1 - usize::from(plies)]
    }

    pub fn board(&self) -> &Board {
        &self.ago(0).board
    }

    /// What a move captures. To `cozy-chess`, a king castles by moving on to its own rook.
    pub fn victim(&self, mv: &Move) -> Option<Piece> {
        let board = self.board();
        match board.color_on(mv.to) {
            Some(colour) => board.piece_on(mv.to).filter(|_| colour != board.side_to_move()),
            None if mv.from.file() == mv.to.file() => None,
            None => board.pieces(Piece::Pawn).has(mv.from).then_some(Piece::Pawn),
        }
    }

    fn has_move(&self) -> bool {
        self.board().generate_moves(|_| true)
    }

    fn is_drawn(&self) -> bool {
        let board = self.board();
        let minors = board.pieces(Piece::Knight) | board.pieces(Piece::Bishop);
        self.ago(0).is_third
            || board.occupied().len() == 2 + u32::from(!minors.is_empty())
            || board.halfmove_clock() >= 100 && (!self.in_danger() || self.has_move())
    }
}

impl Game for Chess {
    type Move = Move;

    const UNDO: bool = true;

    fn turn(&self) -> Turn {
        match self.quick_turn() {
            Turn::Player(mover) if !self.has_move() => {
                Turn::Over(if self.in_danger() { Outcome::Win(1 - mover) } else { Outcome::Draw })
            }
            turn => turn,
        }
    }

    fn moves(&self, moves: &mut Vec<Move>) {
        self.board().generate_moves(|some| {
            moves.extend(some);
            false
        });
    }

    fn play(&mut self, mv: &Move) {
        let mut board = self.board().clone();
        board.play_unchecked(*mv);
        let reach = board.halfmove_clock().min(self.ago(0).reach + 1);
        let cycle = (4..=reach).step_by(2).find(|&it| self.ago(it - 1).board.same_position(&board));
        let is_third = cycle.is_some_and(|it| self.ago(it - 1).cycle.is_some());
        self.0.push(Ply { board, reach, cycle, is_third });
    }

    fn undo(&mut self, _: &Move) {
        self.0.pop();
    }

    fn key(&self) -> Option<u64> {
        Some(self.board().hash())
    }

    // The draw rules, which depend on more than the key.

    fn quick_turn(&self) -> Turn {
        let mover = self.board().side_to_move() as Player;
        if self.is_drawn() { Turn::Over(Outcome::Draw) } else { Turn::Player(mover) }
    }

    fn can_continue(&self) -> bool {
        true
    }

    fn repetition(&self, within: u32) -> Option<Value> {
        self.ago(0).cycle.filter(|&it| u32::from(it) < within).map(|_| Value::DRAW)
    }

    fn safe_plies(&self) -> u32 {
        let has_repeated = (0..=self.ago(0).reach).any(|it| self.ago(it).cycle.is_some());
        if has_repeated { 0 } else { 100 - u32::from(self.board().halfmove_clock()) }
    }

    fn solver_key(&self) -> Option<u64> {
        Some(key_of(&self.0[self.0.len() - 1 - usize::from(self.ago(0).reach)..]))
    }

    // Quiescence and the order of moves.

    fn is_noisy(&self, mv: &Move) -> bool {
        mv.promotion.map_or_else(|| self.victim(mv).is_some(), |it| it == Piece::Queen)
    }

    fn noisy_moves(&self, moves: &mut Vec<Move>) {
        let theirs = self.board().colors(!self.board().side_to_move());
        let for_pawns = [Rank::First, Rank::Third, Rank::Sixth, Rank::Eighth].map(Rank::bitboard);
        let for_pawns = for_pawns.into_iter().fold(theirs, |all, rank| all | rank);
        self.board().generate_moves(|mut some| {
            some.to &= if some.piece == Piece::Pawn { for_pawns } else { theirs };
            moves.extend(some.into_iter().filter(|mv| self.is_noisy(mv)));
            false
        });
    }

    fn priority(&self, mv: &Move) -> i16 {
        let gains = self.victim(mv).into_iter().chain(mv.promotion);
        gains.map(|it| exchange::worth(it) as i16).sum::<i16>() * i16::from(self.is_noisy(mv))
    }

    fn move_code(&self, mv: &Move) -> u16 {
        mv.from as u16 | (mv.to as u16) << 6 | mv.promotion.map_or(0, |it| it as u16) << 12
    }

    fn move_from_code(&self, code: u16) -> Option<Move> {
        let [from, to] = [code, code >> 6].map(|it| Square::index(usize::from(it % 64)));
        let promotion = Piece::try_index(usize::from(code >> 12)).filter(|&it| it != Piece::Pawn);
        let mv = Move { from, to, promotion };
        (self.move_code(&mv) == code && self.board().is_legal(mv)).then_some(mv)
    }

    fn history_slots(&self) -> usize {
        6 * 64
    }

    fn history_slot(&self, mv: &Move) -> usize {
        64 * self.board().piece_on(mv.from).map_or(0, |it| it as usize) + mv.to as usize
    }

    // Selective search.

    fn pruning(&self) -> Pruning {
        let pruning = Pruning::none().null_move(true).reductions(true).futility(Some(0.8));
        pruning.extensions(true).corrections(true)
    }

    fn in_danger(&self) -> bool {
        !self.board().checkers().is_empty()
    }

    fn is_forcing(&self, mv: &Move) -> bool {
        let mut board = self.board().clone();
        board.play_unchecked(*mv);
        !board.checkers().is_empty()
    }

    fn exchange_gains(&self, mv: &Move, threshold: i32) -> bool {
        exchange::gain(self.board(), mv, self.victim(mv)) >= threshold
    }

    fn part_keys(&self) -> [u64; 2] {
        let (board, pawns) = (self.board(), self.board().pieces(Piece::Pawn));
        let white = board.colors(cozy_chess::Color::White);
        [pawns, board.occupied() ^ pawns].map(|part: BitBoard| key_of(&(part.0, (part & white).0)))
    }

    /// With only pawns, having to move often hurts.
    fn can_pass(&self) -> bool {
        let own = self.board().colors(self.board().side_to_move());
        !self.in_danger() && (own - self.board().pieces(Piece::Pawn)).len() > 1
    }

    fn pass(&mut self) {
        let board = self.board().null_move().expect("no pass in check");
        self.0.push(Ply { board, reach: 0, cycle: None, is_third: false });
    }

    fn undo_pass(&mut self) {
        self.0.pop();
    }
}
