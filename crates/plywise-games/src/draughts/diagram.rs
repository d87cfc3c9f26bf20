//! The board as text, with a number on each square or coordinates round the edge.

use super::grid::{Side, Square};
use super::{Draughts, Variant};
use crate::diagram::{Diagram, Ink, Script};

pub(super) fn draw<V: Variant>(game: &Draughts<V>, viewer: Side, script: Script) -> Diagram {
    let (grid, algebraic) = (V::RULES.grid, V::RULES.algebraic);
    let from_viewer = |line: u32| if viewer == Side::White { line } else { grid.size - 1 - line };
    let files = || (0..grid.size).map(from_viewer);
    let mut diagram = Diagram::default();
    for rank in files().rev() {
        diagram.line(Ink::Label, if algebraic { format!("{} ", rank + 1) } else { String::new() });
        for square in files().map(|file| grid.at(file, rank)) {
            let Some(square) = square else {
                diagram.cell(Ink::Board, if algebraic { "  " } else { "    " });
                continue;
            };
            if algebraic {
                diagram.add(Ink::Board, " ");
            }
            add_piece(&mut diagram, game, square, script);
            if !algebraic {
                diagram.add(Ink::Board, format!(" {:<2}", grid.number(square)));
            }
        }
    }
    if algebraic {
        let letters: String =
            files().map(|file| format!(" {}", char::from(b'a' + file as u8))).collect();
        diagram.line(Ink::Label, format!("  {letters}"));
    }
    diagram
}

fn add_piece<V: Variant>(
    diagram: &mut Diagram,
    game: &Draughts<V>,
    square: Square,
    script: Script,
) {
    let board = &game.now.board;
    let symbols = match script {
        Script::Native => [['○', '♔'], ['●', '♚'], ['·'; 2]],
        Script::Latin => [['w', 'W'], ['b', 'B'], ['.'; 2]],
    };
    match Side::BOTH.into_iter().find(|&side| board.pieces(side) >> square & 1 != 0) {
        Some(side) => {
            let has_moved =
                game.earlier.last().is_some_and(|then| then.board.pieces(side) >> square & 1 == 0);
            let symbol = symbols[side as usize][(board.kings >> square & 1) as usize];
            diagram.add_piece(Draughts::<V>::player(side), has_moved, symbol);
        }
        None => diagram.cell(Ink::Board, symbols[2][0]),
    }
}
