//! The board as text. Each point is two columns wide, as a Chinese character is.

use super::game::Xiangqi;
use super::piece::{Piece, Side};
use super::square::Square;
use crate::diagram::{Diagram, Ink, Script};

pub(super) fn draw(game: &Xiangqi, viewer: Side, script: Script) -> Diagram {
    let is_native = script == Script::Native;
    let stroke = if is_native { "─" } else { "-" };
    let file_at = |column: i32| if viewer == Side::Red { column } else { 8 - column };
    let symbol = |piece: Piece| if is_native { piece.character() } else { piece.letter() };
    let mut diagram = Diagram::default();
    for row in 0..10 {
        let rank = if viewer == Side::Red { 9 - row } else { row };
        diagram.line(Ink::Label, format!("{rank}  "));
        for (column, square) in
            (0..9).filter_map(|column| Some((column, Square::at(file_at(column), rank)?)))
        {
            let width = match game.board.at(square) {
                Some(piece) => {
                    let has_moved = game.now.last_move.is_some_and(|mv| mv.to() == square);
                    diagram.add_piece(piece.side.player(), has_moved, symbol(piece));
                    1 + usize::from(is_native)
                }
                None => {
                    diagram.cell(Ink::Board, if is_native { crossing(column, row) } else { '+' });
                    1
                }
            };
            if column < 8 {
                diagram.add(Ink::Board, stroke.repeat(4 - width));
            }
        }
        if row < 9 {
            let gap = gap_below(row, is_native);
            diagram.line(
                Ink::Board,
                format!("   {}", if is_native { gap.replace('|', "│") } else { gap.into() }),
            );
        }
    }
    let files: String =
        (0..9).map(|column| format!("   {}", char::from(b'a' + file_at(column) as u8))).collect();
    diagram.line(Ink::Label, files);
    diagram
}

fn crossing(column: i32, row: i32) -> char {
    match (column, row) {
        (0, 0) => '┌',
        (8, 0) => '┐',
        (0, 9) => '└',
        (8, 9) => '┘',
        (0, _) => '├',
        (8, _) => '┤',
        (_, 0 | 5) => '┬',
        (_, 4 | 9) => '┴',
        _ => '┼',
    }
}

fn gap_below(row: i32, is_native: bool) -> &'static str {
    match row {
        0 | 7 => r"|   |   |   | \ | / |   |   |   |",
        1 | 8 => r"|   |   |   | / | \ |   |   |   |",
        4 if is_native => "|     楚  河         漢  界     |",
        4 => "|  ~   ~   ~   ~   ~   ~   ~    |",
        _ => "|   |   |   |   |   |   |   |   |",
    }
}
