//! Static exchange evaluation: what a move wins if both sides go on capturing on its square.

use cozy_chess::{BitBoard, Board, Color, Move, Piece, Square};

/// In hundredths of a pawn.
pub fn worth(piece: Piece) -> i32 {
    [100, 325, 335, 510, 975, 10_000][piece as usize]
}

pub fn gain(board: &Board, mv: &Move, victim: Option<Piece>) -> i32 {
    let (mover, rest) = (board.side_to_move(), board.occupied() - mv.from.bitboard());
    let piece = mv.promotion.or(board.piece_on(mv.from)).unwrap_or(Piece::Pawn);
    let won = victim.map_or(0, worth) + mv.promotion.map_or(0, |it| worth(it) - 100);
    // A king's legal move is safe.
    if piece == Piece::King { won } else { won - recapture(board, mv.to, piece, !mover, rest) }
}

/// What `side` wins by taking `prey` with its least piece, or 0 if it had better not.
fn recapture(board: &Board, square: Square, prey: Piece, side: Color, rest: BitBoard) -> i32 {
    let attacker = Piece::ALL.into_iter().find_map(|piece| {
        let (diagonal, straight) = (cozy_chess::get_bishop_moves, cozy_chess::get_rook_moves);
        let origins = match piece {
            Piece::Pawn => cozy_chess::get_pawn_attacks(square, !side),
            Piece::Knight => cozy_chess::get_knight_moves(square),
            Piece::Bishop => diagonal(square, rest),
            Piece::Rook => straight(square, rest),
            Piece::Queen => diagonal(square, rest) | straight(square, rest),
            Piece::King => cozy_chess::get_king_moves(square),
        };
        Some((piece, (origins & rest & board.colored_pieces(side, piece)).next_square()?))
    });
    attacker.map_or(0, |(piece, from)| {
        (worth(prey) - recapture(board, square, piece, !side, rest - from.bitboard())).max(0)
    })
}
