use std::str::FromStr;

use plywise::{Game, Outcome, Player, Turn};

use super::game::{Column, Connect4};
use super::grid::{self, COLUMNS, ROWS};
use crate::diagram::{Diagram, Ink, Script};
use crate::layout::{Layout, Piece, Place, Surface};
use crate::notation::plain;
use crate::{Error, Notation, Rules};

/// Reads the columns played, run together or with a space or comma after each.
impl FromStr for Connect4 {
    type Err = Error;

    fn from_str(text: &str) -> Result<Connect4, Error> {
        let text = plain(text);
        let words: Vec<&str> = text.split([' ', ',']).filter(|word| !word.is_empty()).collect();
        // "4453 2" may be a position and its score, and must not be read as five moves.
        if words.len() > 1 && words.iter().any(|word| word.chars().count() > 1) {
            return Err(Error::Position(
                "write the columns played and nothing else, as 4453 or 4 4 5 3".into(),
            ));
        }
        let mut game = Connect4::new();
        for (index, digit) in words.concat().chars().enumerate() {
            let column = (game.parse_move(&digit.to_string()))
                .map_err(|error| Error::Position(format!("move {}: {error}", index + 1)))?;
            game.play(&column);
        }
        Ok(game)
    }
}

impl Notation for Connect4 {
    fn set_up(rules: &Rules, position: Option<&str>) -> Result<Connect4, Error> {
        rules.expect(Connect4::RULES)?;
        position.unwrap_or_default().parse()
    }

    fn position_text(&self) -> String {
        (0..self.plies).rev().map(|back| self.played(back).to_string()).collect()
    }

    fn move_text(&self, column: &Column) -> String {
        column.to_string()
    }

    fn ending(&self) -> Option<&'static str> {
        match self.turn() {
            Turn::Over(Outcome::Win(_)) => Some("four in a line"),
            Turn::Over(_) => Some("full board"),
            _ => None,
        }
    }

    fn side_to_move(&self) -> Player {
        self.player()
    }

    fn player_name(&self, player: Player) -> &'static str {
        ["X", "O"][player % 2]
    }

    fn layout(&self, _script: Script) -> Layout {
        let disc = |bit: u8| {
            let owner = self.player() ^ Player::from(self.mine >> bit & 1 == 0);
            Piece::new(owner, "disc", self.player_name(owner)).at((bit / 8, ROWS - 1 - bit % 8))
        };
        let pieces = (0..64).filter(|bit| self.filled >> bit & 1 != 0).map(disc).collect();
        Layout { pieces, ..Layout::new(Surface::Columns, (COLUMNS, ROWS)) }
    }

    fn routes(&self, column: &Column) -> Vec<Vec<Place>> {
        let discs = (self.filled & grid::column(column.0)).count_ones() as u8;
        vec![vec![(column.0, (ROWS - 1).saturating_sub(discs))]]
    }

    fn diagram(&self, _viewer: Player, _script: Script) -> Diagram {
        let last_column = self.filled & grid::column(self.played(0).0);
        let mut diagram = Diagram::default();
        for row in (0..ROWS).rev() {
            diagram.line(Ink::Board, "|");
            for cell in (0..COLUMNS).map(|column| 1u64 << (8 * column + row)) {
                diagram.add(Ink::Board, " ");
                if self.filled & cell == 0 {
                    diagram.cell(Ink::Board, ".");
                } else {
                    let owner = self.player() ^ Player::from(self.mine & cell == 0);
                    let is_last = last_column & cell != 0 && last_column & cell << 1 == 0;
                    diagram.add_piece(owner, is_last, self.player_name(owner));
                }
            }
            diagram.add(Ink::Board, " |");
        }
        diagram.line(Ink::Label, "  1 2 3 4 5 6 7");
        diagram
    }
}

impl Connect4 {
    /// The column played `back` plies before the last.
    fn played(&self, back: u32) -> Column {
        Column((self.record >> (3 * back)) as u8 & 7)
    }
}
