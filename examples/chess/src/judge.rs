//! An evaluator of material and piece squares, and the features for a network.

use cozy_chess::{Board, Color, Move, Piece, Square};
use plywise::Player;
use plywise::game::{Changes, FeatureSet, Features};

use crate::chess::Chess;
use crate::exchange::worth;

/// What a piece is worth in the middlegame and in the ending, with ranks from its owner's side.
fn placed(piece: Piece, square: Square) -> [i32; 2] {
    let (file, rank) = (square.file() as i32, square.rank() as i32);
    // Each is 0 on the edge, and 3 in the middle.
    let (across, along) = (file.min(7 - file), rank.min(7 - rank));
    let (centre, is_home) = (across + along - 3, i32::from(rank == 0));
    let [middle, end] = match piece {
        Piece::Pawn => {
            let advance = (rank - 1).max(0);
            [(across - 1) * advance.min(2) * 5 + advance.pow(3) / 2 - 15, advance.pow(3) + 5]
        }
        Piece::Knight => [10 * centre + 4 * rank.min(5) - 10, 9 * centre - 15],
        Piece::Bishop => [4 * centre - 14 * is_home + 10, 5 * centre],
        Piece::Rook => [5 * across + 22 * i32::from(rank == 6) - 45, 3 * rank + 20],
        Piece::Queen => [2 * centre - 6 * is_home, 8 * centre + 3 * rank],
        Piece::King => return [[25, 40, 5, -15][across as usize] - 22 * rank.min(4), 13 * centre],
    };
    [worth(piece) + middle, worth(piece) + end]
}

fn pieces(board: &Board, mut visit: impl FnMut(Color, Piece, Square)) {
    for colour in Color::ALL {
        for piece in Piece::ALL {
            board.colored_pieces(colour, piece).into_iter().for_each(|it| visit(colour, piece, it));
        }
    }
}

/// It blends the two stages by the pieces that are left.
pub fn piece_squares() -> impl Fn(&Chess, Player) -> i32 + Clone {
    let table = Piece::ALL.map(|piece| Square::ALL.map(|square| placed(piece, square)));
    move |game, player| {
        let (mut middle, mut end, mut phase) = (0, 0, 0);
        pieces(game.board(), |colour, piece, square| {
            let sign = if colour as Player == player { 1 } else { -1 };
            let [early, late] = table[piece as usize][square.relative_to(colour) as usize];
            (middle, end) = (middle + sign * early, end + sign * late);
            phase += [0, 1, 1, 2, 4, 0][piece as usize];
        });
        let tempo = if game.board().side_to_move() as Player == player { 12 } else { -12 };
        (middle * phase.min(24) + end * (24 - phase).max(0)) / 24 + tempo
    }
}

/// A piece on a square, as `player` sees it from its own side of the board.
fn feature(player: Player, colour: Color, piece: Piece, square: Square) -> u16 {
    let square = square.relative_to(Color::index(player));
    384 * u16::from(colour as Player != player) + 64 * piece as u16 + square as u16
}

impl Features for Chess {
    fn feature_set(&self) -> FeatureSet {
        FeatureSet::new("chess", 768).stages(4)
    }

    fn features(&self, player: Player, features: &mut Vec<u16>) {
        pieces(self.board(), |colour, piece, it| features.push(feature(player, colour, piece, it)));
    }

    fn feature_changes(&self, mv: &Move, player: Player, changes: &mut Changes) {
        let (board, mover) = (self.board(), self.board().side_to_move());
        // In castling and en passant, what stands on the square is not what is taken.
        let is_plain = self.victim(mv) == board.piece_on(mv.to);
        let Some(piece) = board.piece_on(mv.from).filter(|_| is_plain) else {
            return changes.give_up();
        };
        changes.remove(feature(player, mover, piece, mv.from));
        changes.add(feature(player, mover, mv.promotion.unwrap_or(piece), mv.to));
        if let Some(victim) = board.piece_on(mv.to) {
            changes.remove(feature(player, !mover, victim, mv.to));
        }
    }

    fn stage(&self) -> usize {
        (self.board().occupied().len() as usize - 1) / 8
    }

    fn mirror_feature(&self, feature: u16) -> u16 {
        feature ^ 7
    }
}
