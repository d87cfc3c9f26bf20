use plywise::{Game, Outcome, Player, Turn};

use super::game::TicTacToe;
use super::shape::{Cell, LONGEST_SIDE, MAX_PLAYERS, Shape};
use crate::diagram::{Diagram, Ink, Script};
use crate::layout::{Layout, Piece, Place, Surface};
use crate::notation::plain;
use crate::{Error, Notation, Rule, Rules};

const NAMES: [&str; MAX_PLAYERS] = ["X", "O", "Z"];

impl Notation for TicTacToe {
    const RULES: &'static [Rule] = &[
        Rule::new("size", "3x3", "width and height, up to 15x15; a position brings its own"),
        Rule::new(
            "line",
            "3",
            "the marks in a row that win; on larger boards the shorter side, up to 5",
        ),
        Rule::new("players", "2", "2, or 3 with z as the third mark"),
    ];

    fn set_up(rules: &Rules, position: Option<&str>) -> Result<TicTacToe, Error> {
        rules.expect(TicTacToe::RULES)?;
        let rows = position.map(read_rows).transpose().map_err(Error::Position)?;
        let written = rows.as_ref().map(|rows| (rows[0].len(), rows.len()));
        let (width, height) = rules.size(written, (3, 3))?;
        let usual_line = width.min(height).clamp(3, 5).min(width.max(height));
        let mut game = TicTacToe::new(
            width,
            height,
            rules.number("line", 1..=LONGEST_SIDE)?.unwrap_or(usual_line),
        )?;
        game.players = rules.number("players", 2..=MAX_PLAYERS)?.unwrap_or(2);
        for (row, marks) in rows.iter().flatten().rev().enumerate() {
            for (column, mark) in marks.iter().enumerate() {
                if let Some(player) = *mark {
                    if player >= game.players {
                        return Err(Error::Position(
                            "z is the third player's mark; add the rule players=3".into(),
                        ));
                    }
                    game.toggle(Cell::at(column, row), player);
                }
            }
        }
        check_reachable(&game).map_err(Error::Position)?;
        Ok(game)
    }

    fn variant(&self, _rules: &Rules) -> Vec<String> {
        let Shape { width, height, line_length: line, .. } = *self.shape;
        vec![
            format!("size={width}x{height}"),
            format!("line={line}"),
            format!("players={}", self.players),
        ]
    }

    fn position_text(&self) -> String {
        let symbol = |cell: Cell| self.owner(cell).map_or(".", |player| NAMES[player]);
        let row = |row| (0..self.shape.width).map(|column| symbol(Cell::at(column, row))).collect();
        (0..self.shape.height).rev().map(row).collect::<Vec<String>>().join("/").to_lowercase()
    }

    fn move_text(&self, cell: &Cell) -> String {
        cell.to_string()
    }

    fn ending(&self) -> Option<&'static str> {
        match self.turn() {
            Turn::Over(Outcome::Win(_)) => Some("a complete line"),
            Turn::Over(_) => Some("full board"),
            _ => None,
        }
    }

    fn side_to_move(&self) -> Player {
        self.player()
    }

    fn player_name(&self, player: Player) -> &'static str {
        NAMES[player % MAX_PLAYERS]
    }

    fn layout(&self, _script: Script) -> Layout {
        let mark = |owner: Player| Piece::new(owner, "mark", NAMES[owner]);
        Layout {
            pieces: self
                .shape
                .cells
                .iter()
                .filter_map(|&it| Some(mark(self.owner(it)?).at(self.place(it))))
                .collect(),
            kit: (0..self.players).map(mark).collect(),
            ..Layout::new(Surface::Marks, (self.shape.width as u8, self.shape.height as u8))
        }
    }

    fn layout_text(layout: &Layout, _mover: Player) -> Option<String> {
        Some(layout.rows("", |mark| mark.map_or(".", |it| &it.symbol).into()))
    }

    fn routes(&self, &cell: &Cell) -> Vec<Vec<Place>> {
        vec![vec![self.place(cell)]]
    }

    fn diagram(&self, _viewer: Player, _script: Script) -> Diagram {
        let mut diagram = Diagram::default();
        for row in (0..self.shape.height).rev() {
            diagram.line(Ink::Label, format!("{:2} ", row + 1));
            for cell in (0..self.shape.width).map(|column| Cell::at(column, row)) {
                diagram.add(Ink::Board, " ");
                match self.owner(cell) {
                    Some(owner) => {
                        diagram.add_piece(owner, self.played.last() == Some(&cell), NAMES[owner])
                    }
                    None => diagram.cell(Ink::Board, "."),
                }
            }
        }
        diagram.line(Ink::Label, "   ");
        for letter in ('a'..).take(self.shape.width) {
            diagram.add(Ink::Label, format!(" {letter}"));
        }
        diagram
    }
}

impl TicTacToe {
    fn place(&self, cell: Cell) -> Place {
        (cell.0 % 16, self.shape.height as u8 - 1 - cell.0 / 16)
    }

    fn owner(&self, cell: Cell) -> Option<Player> {
        self.marks[cell.index()].map(Player::from)
    }
}

/// Gives one row at least, all of one length.
fn read_rows(text: &str) -> Result<Vec<Vec<Option<Player>>>, String> {
    let mut rows: Vec<Vec<_>> = Vec::new();
    for (index, row) in plain(text).replace('…', "...").split('/').enumerate() {
        let read = |symbol: char| match symbol.to_ascii_lowercase() {
            'x' => Ok(Some(0)),
            'o' => Ok(Some(1)),
            'z' => Ok(Some(2)),
            '.' | '-' | '_' => Ok(None),
            _ => Err(format!("{symbol:?} in row {} is not x, o or a dot", index + 1)),
        };
        let marks: Vec<_> = row.trim().chars().map(read).collect::<Result<_, _>>()?;
        if marks.is_empty() || marks.len() > LONGEST_SIDE || index == LONGEST_SIDE {
            return Err(format!(
                "row {} has {} cells; write up to {LONGEST_SIDE} rows of up to {LONGEST_SIDE}, as xo./.x./...",
                index + 1,
                marks.len()
            ));
        }
        if let Some(first) = rows.first().filter(|first| first.len() != marks.len()) {
            return Err(format!(
                "row {} has {} cells, but row 1 has {}",
                index + 1,
                marks.len(),
                first.len()
            ));
        }
        rows.push(marks);
    }
    Ok(rows)
}

fn check_reachable(game: &TicTacToe) -> Result<(), String> {
    let cells_of = |player| -> Vec<Cell> {
        game.shape.cells.iter().copied().filter(|&cell| game.owner(cell) == Some(player)).collect()
    };
    let (players, counts) = (0..game.players, |player| cells_of(player).len());
    if players
        .clone()
        .any(|player| counts(player) != (game.plies + game.players - 1 - player) / game.players)
    {
        let others: String = players
            .skip(1)
            .map(|player| format!(" and {} has {}", NAMES[player], counts(player)))
            .collect();
        return Err(format!(
            "X has {} marks{others}, but X moves first and they take turns",
            counts(0)
        ));
    }
    let last_mover = (game.plies + game.players - 1) % game.players;
    if let Some(winner) = players
        .filter(|&player| player != last_mover)
        .find(|&player| game.lines_lacking(player, 0) > 0)
    {
        return Err(format!("{} moved after {} had won", NAMES[last_mover], NAMES[winner]));
    }
    let could_have_won = |cell| {
        let mut before = game.clone();
        before.toggle(cell, last_mover);
        before.lines_lacking(last_mover, 0) == 0
    };
    if game.lines_lacking(last_mover, 0) > 0
        && !cells_of(last_mover).into_iter().any(could_have_won)
    {
        return Err(format!("{} has lines that no single move completes", NAMES[last_mover]));
    }
    Ok(())
}
