//! What every position of a game shares, beyond its rules.

use std::fmt;
use std::panic::RefUnwindSafe;

use plywise::Player;
use plywise_games::Style;
use plywise_games::diagram::Script;
use plywise_games::layout::Piece;

use super::{Position, Remark};

/// A game's own drawing of its board and pieces, as SVG in which a cell is 100 wide.
pub trait Art: Send + Sync + RefUnwindSafe {
    /// The colours of the ground and of the coordinates on it.
    fn ground_and_ink(&self) -> (&'static str, &'static str);

    /// The empty board, with its top left corner at the origin.
    fn board(&self, script: Script) -> String;

    /// A piece about the origin.
    fn piece(&self, piece: &Piece, script: Script) -> String;

    /// What a player calls the columns in a notation that has its own names for them, from the left of
    /// the usual picture. They are shown on that player's edge.
    fn columns(&self, _style: Style, _player: Player) -> Option<&'static [&'static str]> {
        None
    }
}

/// Gives the moves from a position to where its game last panicked on this thread.
pub(crate) type Retrace = fn(&Position) -> Option<Vec<String>>;
/// Gives a piece as an SVG file.
type Pictures = &'static (dyn Fn(&Piece) -> Option<String> + Send + Sync + RefUnwindSafe);
/// Runs a search, once, on this thread.
type Host = fn(&mut dyn FnMut());

#[derive(Clone, Copy, Default)]
pub(crate) struct Presentation {
    pub(crate) name: &'static str,
    /// By player, as CSS writes them.
    pub(crate) colours: &'static [&'static str],
    /// What is said before an outcome of chance.
    pub(crate) chance_words: &'static str,
    pub(crate) art: Option<&'static dyn Art>,
    pub(crate) pictures: Option<Pictures>,
    pub(crate) remark: Option<fn(&Position) -> Remark>,
    pub(crate) stake: Option<fn(&Position, Player) -> f64>,
    /// The game's own words, each with its Chinese.
    pub(crate) chinese: &'static [(&'static str, &'static str)],
    pub(crate) host: Option<Host>,
    /// Only a plain game has this.
    pub(crate) retrace: Option<Retrace>,
    /// Whether a position has no text, and so is written as the moves that led to it.
    pub(crate) is_written_as_moves: bool,
    /// That of its records, unless another is asked for.
    pub(crate) record_style: Style,
}

impl Presentation {
    const COLOURS: &[&str] =
        &["#2b2624", "#f4f1ea", "#c8372d", "#2563b8", "#1d8a55", "#f7c81e", "#8e3bb5", "#e8632f"];

    pub(crate) fn new(name: &'static str) -> Presentation {
        Presentation { name, chance_words: "Chance gives", ..Presentation::default() }
    }

    pub(crate) fn colour(&self, player: Player) -> &'static str {
        self.colours
            .get(player)
            .unwrap_or(&Presentation::COLOURS[player % Presentation::COLOURS.len()])
    }

    pub(crate) fn in_chinese<'a>(&self, words: &'a str) -> &'a str {
        self.chinese.iter().find(|it| it.0 == words).map_or(words, |it| it.1)
    }

    pub(crate) fn is_plain(&self) -> bool {
        self.retrace.is_some()
    }
}

impl fmt::Debug for Presentation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Presentation").field("name", &self.name).finish_non_exhaustive()
    }
}
