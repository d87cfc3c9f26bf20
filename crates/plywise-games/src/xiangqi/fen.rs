//! FEN as people write it, and the positions that no game can reach.

use std::str::FromStr;

use plywise::Game;

use super::board::Board;
use super::game::Xiangqi;
use super::piece::{Piece, Role, Side};
use super::square::Square;
use crate::error::quoted;
use crate::notation::plain;
use crate::{Error, Notation};

pub(super) const START: &str =
    "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1";

/// Reads FEN. Horses may be `N` or `H`, elephants `B` or `E`, and Red `w` or `r`. All that follows
/// the board may be left out. Also read: `startpos`, a leading `position fen`, a PGN `FEN` tag, a
/// trailing `moves ...`, and a comment after `;`.
impl FromStr for Xiangqi {
    type Err = Error;

    fn from_str(text: &str) -> Result<Xiangqi, Error> {
        let text = plain(text.split([';', '；']).next().unwrap_or_default());
        let mut words: Vec<&str> =
            text.split([' ', '[', ']', '"']).filter(|word| !word.is_empty()).collect();
        for prefix in ["position", "fen", "fen:"] {
            if words.first().is_some_and(|word| word.eq_ignore_ascii_case(prefix)) {
                words.remove(0);
            }
        }
        let mut parts = words.splitn(2, |word| *word == "moves");
        let mut game = match parts.next().unwrap_or_default() {
            ["startpos"] => Xiangqi::new(),
            fields => read_fields(fields).map_err(Error::Position)?,
        };
        for (index, word) in parts.flatten().enumerate() {
            let mv = game
                .parse_move(word)
                .map_err(|error| Error::Move(format!("move {}: {error}", index + 1)))?;
            game.play(&mv);
        }
        Ok(game)
    }
}

fn read_fields(fields: &[&str]) -> Result<Xiangqi, String> {
    let [placement, rest @ ..] = fields else {
        return Err(format!("it is empty; a FEN looks like {START}"));
    };
    let mut board = read_board(placement)?;
    let mut rest = rest.iter().copied();
    board.to_move = match rest.next().map(str::to_ascii_lowercase).as_deref() {
        None | Some("w" | "r" | "red") => Side::Red,
        Some("b" | "black") => Side::Black,
        Some(other) => {
            return Err(format!(
                "the side to move is {}; write w or r for Red, b for Black",
                quoted(other)
            ));
        }
    };
    check_reachable(&board)?;

    let mut counters = rest.filter(|field| *field != "-");
    let mut counter = |name: &str| {
        let read = |field: &str| {
            field.parse::<u16>().map_err(|_| {
                format!("the {name} is {}, not a number from 0 to 65535", quoted(field))
            })
        };
        counters.next().map(read).transpose()
    };
    let quiet_plies = counter("count of plies without a capture")?.unwrap_or(0);
    let move_number = counter("move number")?.unwrap_or(1).max(1);
    if let Some(extra) = counters.next() {
        return Err(format!(
            "{} follows the move number; put \"moves\" before any moves",
            quoted(extra)
        ));
    }
    let first_ply = 2 * u32::from(move_number - 1) + board.to_move as u32;
    Ok(Xiangqi::from_board(board, quiet_plies, first_ply))
}

fn read_board(placement: &str) -> Result<Board, String> {
    let rows: Vec<&str> = placement.trim_end_matches('/').split('/').collect();
    if rows.len() != 10 {
        return Err(format!(
            "the board needs 10 ranks with / between them, and {} has {}",
            quoted(placement),
            rows.len()
        ));
    }
    let mut board = Board::empty();
    for (rank, row) in (0..10).rev().zip(rows) {
        let mut file = 0;
        for letter in row.chars() {
            if let Some(gap @ 1..) = letter.to_digit(10) {
                file = gap.saturating_add(file);
                continue;
            }
            let piece = Piece::from_letter(letter).ok_or_else(|| {
                format!("{letter:?} in rank {rank} is no piece; the letters are K A B N R C P, or E for B and H for N")
            })?;
            if let Some(square) = Square::at(file.min(9) as i32, rank) {
                board.put(piece, square);
            }
            file = file.saturating_add(1);
        }
        if file != 9 {
            return Err(format!("rank {rank}, {}, covers {file} points and not 9", quoted(row)));
        }
    }
    Ok(board)
}

fn check_reachable(board: &Board) -> Result<(), String> {
    for side in Side::BOTH {
        for role in Role::ALL {
            let (pieces, name) = (board.pieces(side, role), role.name());
            if pieces.len() > role.supply() {
                return Err(format!(
                    "{} has {} {name}s, and starts with only {}",
                    side.name(),
                    pieces.len(),
                    role.supply()
                ));
            }
            if let Some(square) =
                pieces.into_iter().find(|&square| !can_stand(Piece { side, role }, square))
            {
                let hint = if square.territory() == side {
                    ""
                } else {
                    " (Red is upper case, and its back rank comes last)"
                };
                return Err(format!("{}'s {name} cannot reach {square}{hint}", side.name()));
            }
        }
        if board.pieces(side, Role::General).is_empty() {
            return Err(format!("{} has no general", side.name()));
        }
        let soldiers = board.pieces(side, Role::Soldier);
        let at_home = || soldiers.into_iter().filter(|square| square.territory() == side);
        if let Some(square) = at_home().find(|a| at_home().any(|b| b != *a && b.file() == a.file()))
        {
            return Err(format!(
                "{}'s soldier on {square} shares its file with another that has not crossed the river",
                side.name()
            ));
        }
    }
    let (mover, waiter) = (board.to_move, !board.to_move);
    let checkers = board.checkers(mover, board.general(waiter), &board.occupancy);
    match checkers.first() {
        None => Ok(()),
        Some(_) if checkers.has(board.general(mover)) => {
            Err("the generals face each other on an open file".into())
        }
        Some(checker) => Err(format!(
            "{} is in check from {checker}, but {} is to move",
            waiter.name(),
            mover.name()
        )),
    }
}

pub(super) const fn can_stand(piece: Piece, square: Square) -> bool {
    // The board is symmetric, so files are counted from the centre.
    let (file, rank) = (square.file().abs_diff(4), square.rank_for(piece.side));
    match piece.role {
        Role::General => file <= 1 && rank <= 2,
        Role::Advisor => matches!((file, rank), (1, 0 | 2) | (0, 1)),
        Role::Elephant => matches!((file, rank), (2, 0 | 4) | (0 | 4, 2)),
        Role::Soldier => rank >= 5 || rank >= 3 && file % 2 == 0,
        Role::Horse | Role::Cannon | Role::Chariot => true,
    }
}

pub(super) fn write(game: &Xiangqi) -> String {
    let row = |rank| {
        let points = (0..9).filter_map(|file| Square::at(file, rank));
        let points: Vec<_> = points.map(|square| game.board.at(square)).collect();
        let runs = points.chunk_by(|a, b| a.is_none() && b.is_none());
        runs.map(|run| run[0].map_or(char::from(b'0' + run.len() as u8), Piece::letter)).collect()
    };
    let rows: Vec<String> = (0..10).rev().map(row).collect();
    let side = if game.board.to_move == Side::Red { 'w' } else { 'b' };
    let move_number = 1 + (game.first_ply as usize + game.earlier.len()) / 2;
    format!("{} {side} - - {} {move_number}", rows.join("/"), game.now.quiet_plies)
}
