//! Boards as lines of text, with the colours left to whoever prints them.

use std::fmt;

use plywise::Player;

use crate::layout::{Layout, Piece};

/// Which characters stand for the pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Script {
    /// The game's own, such as Chinese characters.
    #[default]
    Native,
    /// ASCII only.
    Latin,
}

/// What a piece of a diagram shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ink {
    /// Lines and empty squares.
    Board,
    /// Coordinates.
    Label,
    /// A player's piece.
    Piece(Player),
    /// The piece that has just moved.
    Moved(Player),
    /// A tile that is nobody's, by its rank from 1.
    Tile(u8),
}

/// A board, ready to print. Its `Display` form has no colour.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diagram {
    lines: Vec<Vec<(Ink, String)>>,
    /// For each line.
    cells: Vec<Vec<String>>,
}

/// For a piece with no symbol, by its owner.
const MARKS: [&str; 8] = ["X", "O", "Z", "#", "@", "%", "&", "$"];

impl Diagram {
    /// Lines of text, with no colour.
    pub fn of_text(text: &str) -> Diagram {
        let mut diagram = Diagram::default();
        for line in text.lines() {
            diagram.line(Ink::Label, line.replace(char::is_control, " "));
        }
        diagram
    }

    /// A grid of the pieces' symbols, with its coordinates. Where players have sides, `viewer`'s is
    /// at the bottom.
    pub fn of_layout(layout: &Layout, viewer: Player) -> Diagram {
        let is_turned = layout.bottom.is_some_and(|bottom| bottom != viewer);
        let order =
            |count: u8| (0..count).map(move |it| if is_turned { count - 1 - it } else { it });
        let symbol = |piece: &Piece| match piece.symbol.as_str() {
            "" => MARKS[piece.owner % MARKS.len()].into(),
            symbol => symbol.replace(char::is_control, " "),
        };
        let labels = order(layout.size.0).map(|column| layout.column_name(column));
        let texts = layout.pieces.iter().map(symbol).chain(labels.clone());
        let width = 1 + texts.map(|text| text.chars().count()).max().unwrap_or(0);

        let mut diagram = Diagram::default();
        for row in order(layout.size.1) {
            diagram.line(Ink::Label, format!("{:>2}", layout.row_name(row)));
            for piece in order(layout.size.0).map(|column| layout.at((column, row))) {
                let (ink, text) =
                    piece.map_or((Ink::Board, ".".into()), |it| (Ink::Piece(it.owner), symbol(it)));
                diagram.cell(ink, format!("{text:>width$}"));
            }
        }
        diagram.line(Ink::Label, "  ");
        labels.for_each(|label| diagram.add(Ink::Label, format!("{label:>width$}")));
        diagram
    }

    /// The lines from the top, each as runs of text in one ink.
    pub fn lines(&self) -> impl Iterator<Item = impl Iterator<Item = (Ink, &str)>> {
        self.lines.iter().map(|line| line.iter().map(|(ink, text)| (*ink, text.as_str())))
    }

    /// The bare board as rows of cells, if it is a grid of them. An empty cell is empty text.
    pub fn cells(&self) -> Vec<Vec<String>> {
        self.cells.iter().filter(|row| !row.is_empty()).cloned().collect()
    }

    /// Starts a line.
    pub fn line(&mut self, ink: Ink, text: impl Into<String>) {
        self.lines.push(vec![(ink, text.into())]);
        self.cells.push(Vec::new());
    }

    /// Adds a cell of the board to the last line. It is empty if it is in the board's own ink.
    pub(crate) fn cell(&mut self, ink: Ink, text: impl Into<String>) {
        let text = text.into();
        if let Some(row) = self.cells.last_mut() {
            row.push(if ink == Ink::Board { "" } else { text.trim() }.into());
        }
        self.add(ink, text);
    }

    /// Adds to the last line.
    pub fn add(&mut self, ink: Ink, text: impl Into<String>) {
        if let Some(line) = self.lines.last_mut() {
            line.push((ink, text.into()));
        }
    }

    pub(crate) fn add_piece(&mut self, owner: Player, has_moved: bool, text: impl Into<String>) {
        self.cell(if has_moved { Ink::Moved(owner) } else { Ink::Piece(owner) }, text);
    }
}

impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for line in self.lines() {
            writeln!(f, "{}", line.map(|(_, text)| text).collect::<String>().trim_end())?;
        }
        Ok(())
    }
}
