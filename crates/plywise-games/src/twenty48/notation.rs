use plywise::{Game, Player, Turn};

use super::board::{Board, LONGEST_SIDE};
use super::game::{Action, Move, Twenty48};
use crate::diagram::{Diagram, Ink, Script};
use crate::error::quoted;
use crate::layout::{Layout, Piece, Place, Surface};
use crate::notation::plain;
use crate::{Error, Notation, Rule, Rules};

/// Merging every tile of a board full of these still gives an exact score.
const LARGEST_TILE: u64 = 1 << 40;

impl Notation for Twenty48 {
    const RULES: &'static [Rule] = &[
        Rule::new("size", "4x4", "width and height, from 2x2 to 6x6; a position brings its own"),
        Rule::new("fours", "0.1", "the probability that a new tile is a 4"),
    ];

    fn set_up(rules: &Rules, position: Option<&str>) -> Result<Twenty48, Error> {
        rules.expect(Twenty48::RULES)?;
        let fours = match rules.get("fours") {
            None => Twenty48::USUAL_FOURS,
            Some(text) if let Ok(odds @ 0.0..=1.0) = text.parse() => odds,
            Some(text) => {
                let text = quoted(text);
                return Err(Error::Rule(format!(
                    "fours must be a probability from 0 to 1, not {text}"
                )));
            }
        };
        let text = plain(position.unwrap_or_default());
        let rows = position
            .map(|_| read_rows(text.strip_suffix('+').unwrap_or(&text)))
            .transpose()
            .map_err(Error::Position)?;
        let (width, height) =
            rules.size(rows.as_ref().map(|rows| (rows[0].len(), rows.len())), (4, 4))?;
        if ![width, height].iter().all(|side| (2..=LONGEST_SIDE).contains(side)) {
            let problem = format!(
                "the board is {width}x{height}, but each side must be from 2 to {LONGEST_SIDE}"
            );
            return Err(if rows.is_some() {
                Error::Position(problem)
            } else {
                Error::Rule(problem)
            });
        }

        let mut board = Board::empty(width as u8, height as u8);
        for (cell, &tile) in board.cells().zip(rows.iter().flatten().flatten()) {
            board.put(cell, tile);
        }
        let due = match board.count_empty() as usize {
            empty if empty == width * height => 2,
            0 if text.ends_with('+') => {
                return Err(Error::Position("a tile is due, but no cell is empty".into()));
            }
            _ => u8::from(text.ends_with('+')),
        };
        Ok(Twenty48 { board, due, fours })
    }

    fn variant(&self, _rules: &Rules) -> Vec<String> {
        vec![
            format!("size={}x{}", self.board.width, self.board.height),
            format!("fours={}", self.fours),
        ]
    }

    fn position_text(&self) -> String {
        let rows = Twenty48::layout_text(&self.layout(Script::Latin), 0).unwrap_or_default();
        rows + if self.due > 0 { "+" } else { "" }
    }

    fn move_text(&self, mv: &Move) -> String {
        match mv.0 {
            Action::Slide(direction) => ["up", "down", "left", "right"][direction as usize].into(),
            Action::Tile((row, column), tile) => {
                format!("{}@{}{}", 1 << tile, char::from(b'a' + column), self.board.height - row)
            }
        }
    }

    fn ending(&self) -> Option<&'static str> {
        matches!(self.turn(), Turn::Over(_)).then_some("no slide is possible")
    }

    fn milestone(&self) -> Option<u64> {
        self.board.cells().map(|cell| self.number(cell)).max()
    }

    fn side_to_move(&self) -> Player {
        0
    }

    fn player_name(&self, _player: Player) -> &'static str {
        "Player"
    }

    fn layout(&self, _script: Script) -> Layout {
        let (tile, cells) = (|number: u64| Piece::new(0, "tile", number), self.board.cells());
        Layout {
            pieces: cells
                .filter(|&it| self.board.tile(it) > 0)
                .map(|it| tile(self.number(it)).at((it.1, it.0)))
                .collect(),
            kit: (1..=16).map(|power| tile(1 << power)).collect(),
            ..Layout::new(Surface::Tiles, (self.board.width, self.board.height))
        }
    }

    fn layout_text(layout: &Layout, _mover: Player) -> Option<String> {
        Some(layout.rows(",", |tile| tile.map_or("0", |it| &it.symbol).into()))
    }

    fn routes(&self, mv: &Move) -> Vec<Vec<Place>> {
        let direction = match mv.0 {
            Action::Slide(direction) => direction as usize,
            Action::Tile((row, column), _) => return vec![vec![(column, row)]],
        };
        let (Board { width, height, .. }, is_upright) = (self.board, direction < 2);
        let (lines, length) = if is_upright { (width, height) } else { (height, width) };
        let mut routes = Vec::new();
        for line in 0..lines {
            let place = |step: u8| {
                let along = if direction % 2 == 0 { step } else { length - 1 - step };
                if is_upright { (line, along) } else { (along, line) }
            };
            // The last tile to come to rest, unless it has merged.
            let (mut resting, mut free) = (0, 0);
            for from in (0..length).map(place) {
                let tile = self.board.tile((from.1, from.0));
                if tile > 0 {
                    (resting, free) = if tile == resting { (0, free) } else { (tile, free + 1) };
                    routes.extend((from != place(free - 1)).then(|| vec![from, place(free - 1)]));
                }
            }
        }
        routes
    }

    fn diagram(&self, _viewer: Player, _script: Script) -> Diagram {
        let width = 2 + self.milestone().unwrap_or(0).to_string().len().max(4);
        let rule =
            format!("  +{}", format!("{}+", "-".repeat(width)).repeat(self.board.width.into()));
        let mut diagram = Diagram::default();
        for row in 0..self.board.height {
            diagram.line(Ink::Board, &rule);
            diagram.line(Ink::Label, format!("{} ", self.board.height - row));
            for cell in (0..self.board.width).map(|column| (row, column)) {
                diagram.add(Ink::Board, "|");
                match self.board.tile(cell) {
                    0 => diagram.cell(Ink::Board, " ".repeat(width)),
                    tile => diagram.cell(Ink::Tile(tile), format!("{:^width$}", self.number(cell))),
                }
            }
            diagram.add(Ink::Board, "|");
        }
        diagram.line(Ink::Board, rule);
        let letters =
            ('a'..).take(self.board.width.into()).map(|letter| format!(" {letter:^width$}"));
        diagram.line(Ink::Label, format!("  {}", letters.collect::<String>()));
        diagram
    }
}

impl Twenty48 {
    fn number(&self, cell: (u8, u8)) -> u64 {
        (1 << self.board.tile(cell)) & !1
    }
}

/// The exponents. Gives one row at least, all of one length.
fn read_rows(text: &str) -> Result<Vec<Vec<u8>>, String> {
    let mut rows: Vec<Vec<u8>> = Vec::new();
    for (number, row) in (1..).zip(text.split('/')) {
        let read = |word: &str| match word.parse::<u64>() {
            Ok(0) => Ok(0),
            Ok(tile @ 2..=LARGEST_TILE) if tile.is_power_of_two() => Ok(tile.ilog2() as u8),
            _ if word == "." => Ok(0),
            _ => Err(format!(
                "{} in row {number} is no tile; write 0 for none, or a power of two from 2 to 2^40",
                quoted(word)
            )),
        };
        let words: Vec<&str> = if row.contains(',') {
            row.split(',').map(str::trim).collect()
        } else {
            row.split_whitespace().collect()
        };
        let tiles: Vec<u8> = words.into_iter().map(read).collect::<Result<_, _>>()?;
        if let Some(first) = rows.first().filter(|first| first.len() != tiles.len()) {
            return Err(format!(
                "the board is ragged: row {number} has {} cells, but row 1 has {}",
                tiles.len(),
                first.len()
            ));
        }
        rows.push(tiles);
    }
    Ok(rows)
}
