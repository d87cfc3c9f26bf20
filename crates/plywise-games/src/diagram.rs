//! Boards as lines of text, with the colours left to whoever prints them.

use std::fmt;

use plywise::Player;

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
pub struct Diagram(Vec<Vec<(Ink, String)>>);

impl Diagram {
    /// The lines from the top, each as runs of text in one ink.
    pub fn lines(&self) -> impl Iterator<Item = impl Iterator<Item = (Ink, &str)>> {
        self.0.iter().map(|line| line.iter().map(|(ink, text)| (*ink, text.as_str())))
    }

    /// Starts a line.
    pub(crate) fn line(&mut self, ink: Ink, text: impl Into<String>) {
        self.0.push(vec![(ink, text.into())]);
    }

    /// Adds to the last line.
    pub(crate) fn add(&mut self, ink: Ink, text: impl Into<String>) {
        if let Some(line) = self.0.last_mut() {
            line.push((ink, text.into()));
        }
    }

    pub(crate) fn add_piece(&mut self, owner: Player, has_moved: bool, text: impl Into<String>) {
        self.add(if has_moved { Ink::Moved(owner) } else { Ink::Piece(owner) }, text);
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
