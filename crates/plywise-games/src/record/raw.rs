//! A game as it was written, before its rules are known and its moves are checked.

use super::tags::{self, Tag};
use super::{Line, MAX_MOVES, MAX_VARIATION_DEPTH, Rulebook};

#[derive(Default)]
pub(crate) struct RawGame {
    pub(crate) tags: Vec<Tag>,
    pub(crate) line: Line<Written>,
    /// The result after the moves.
    pub(crate) ending: Option<String>,
    /// The lines of the file on which it starts, and on which its `FEN` tag stands.
    pub(crate) first_line: Option<u64>,
    pub(crate) fen_line: Option<u64>,
    /// The first thing that is wrong with its form.
    pub(crate) flaw: Option<Flaw>,
    /// What is wrong with the variations that have no place in it.
    pub(crate) strays: Vec<Flaw>,
    /// Whether it is the rest of the game before it, from a new position.
    pub(crate) is_sequel: bool,
    /// Its game, if that has no dialect and so had to be known before its moves could be told apart.
    pub(crate) rulebook: Option<Rulebook>,
}

#[derive(Clone)]
pub(crate) struct Written {
    pub(crate) text: String,
    pub(crate) line: Option<u64>,
}

#[derive(Clone)]
pub(crate) struct Flaw {
    pub(crate) line: Option<u64>,
    pub(crate) reason: String,
}

impl Flaw {
    pub(crate) fn unclosed(what: &str, line: u64) -> Flaw {
        Flaw { line: Some(line), reason: format!("the {what} that starts here is never closed") }
    }
}

impl RawGame {
    pub(crate) fn flawed(line: Option<u64>, reason: String) -> RawGame {
        RawGame { flaw: Some(Flaw { line, reason }), ..RawGame::default() }
    }

    pub(crate) fn fen(&self) -> Option<&str> {
        tags::find(&self.tags, "FEN").map(str::trim).filter(|it| !it.is_empty())
    }

    pub(crate) fn first_move(&self) -> Option<&str> {
        self.line.plies.first().map(|ply| ply.mv.text.as_str())
    }

    /// Whether its squares are named as on a chessboard, rather than numbered.
    pub(crate) fn has_lettered_squares(&self) -> bool {
        let is_file = |it: char| "acdeg".contains(it.to_ascii_lowercase());
        match self.first_move() {
            Some(text) => !text.starts_with(|it: char| it.is_ascii_digit()),
            None => self.fen().is_some_and(|fen| fen.contains(is_file)),
        }
    }
}

pub(crate) fn too_deep() -> String {
    format!("variations are nested more than {MAX_VARIATION_DEPTH} deep")
}

pub(crate) fn too_many_moves() -> String {
    format!("the game and its variations have more than {MAX_MOVES} moves")
}
