//! Game records: any game in PGN's form, and in the formats of its own that its [`Rulebook`] brings.
//!
//! A [`Reader`] takes files as people save them, and gives [`Record`]s in which every move is legal
//! and has its usual spelling. [`Record::write`] gives clean PGN or PDN.
//!
//! ```
//! use plywise_games::Style;
//! use plywise_games::record::Reader;
//! use plywise_games::xiangqi::Xiangqi;
//!
//! let file = "[Red \"许银川\"]\n1. 炮二平五 {the central cannon} 马８进７ (1... 炮８平５) *";
//! let record = Reader::among([Xiangqi::rulebook()], file.as_bytes()).next().unwrap()?.record;
//! assert_eq!(record.moves().collect::<Vec<_>>(), ["h2e2", "h9g7"]);
//! assert!(record.write(Style::Wxf)?.contains("1. C2=5 {the central cannon} 1... H8+7 (1... C8=5) *"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod check;
pub(crate) mod dialect;
mod guess;
mod lines;
mod movetext;
mod numbering;
pub(crate) mod raw;
mod reader;
mod replay;
mod results;
mod rulebook;
mod setup;
mod shelf;
mod split;
pub(crate) mod tags;
mod words;
mod write;

pub use numbering::Numbering;
use plywise::Outcome;
pub use reader::{Reader, Reading};
pub use replay::Replay;
pub use rulebook::Rulebook;
use shelf::Shelf;

pub use crate::text::Encoding;
use crate::{Error, Rules};

/// The deepest that variations may be nested.
pub const MAX_VARIATION_DEPTH: usize = 200;
/// The most bytes in one game.
pub const MAX_GAME_BYTES: usize = 4 << 20;
/// The most plies from the start of a game to the end of any of its lines. A game with chance may have
/// [`MAX_MOVES`].
pub const MAX_PLIES: usize = 5000;
/// The most moves in one game, with its variations.
pub const MAX_MOVES: usize = 100_000;

/// One game, with all that was written about it.
#[derive(Clone, Debug, derive_more::PartialEq, derive_more::Eq)]
#[non_exhaustive]
pub struct Record {
    /// The name of its game.
    pub game: &'static str,
    /// Names and values, in order. `FEN` holds the start if that is not the usual one, and `Rules` any
    /// that are varied.
    pub tags: Vec<(String, String)>,
    /// The moves that were played.
    pub line: Line,
    /// What it was made or read under, which is no part of what it says.
    #[partial_eq(skip)]
    rulebook: Rulebook,
    players: usize,
}

/// A run of moves: the game itself, or a variation.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line<M = String> {
    /// The comments before its first move.
    pub comments: Vec<String>,
    /// Its moves.
    pub plies: Vec<Ply<M>>,
}

/// A move, and what follows it in a record.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ply<M = String> {
    /// The move.
    pub mv: M,
    /// PGN's numeric glyphs: 1 is `!`, 2 `?`, 3 `!!`, 4 `??`, 5 `!?` and 6 `?!`.
    pub glyphs: Vec<u8>,
    /// The comments after it.
    pub comments: Vec<String>,
    /// What might have been played in its place.
    pub variations: Vec<Line<M>>,
}

/// Why a game could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("game {number}{}: {reason}", .line.map(|it| format!(", line {it}")).unwrap_or_default())]
#[non_exhaustive]
pub struct Fault {
    /// The game's place in the file, from 1.
    pub number: u64,
    /// The line of the fault, from 1. A binary file has none.
    pub line: Option<u64>,
    /// The cause, with the move if one is at fault.
    pub reason: String,
}

impl Record {
    /// The value of a tag, whose name may be in either case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        tags::find(&self.tags, name)
    }

    /// Replaces a tag, or adds it.
    pub fn set_tag(&mut self, name: &str, value: impl Into<String>) {
        tags::set(&mut self.tags, name, value.into());
    }

    /// The moves of the main line.
    pub fn moves(&self) -> impl Iterator<Item = &str> {
        self.line.plies.iter().map(|ply| ply.mv.as_str())
    }

    /// The rules that its `Rules` tag varies. Fails if that sets one twice.
    pub fn rules(&self) -> Result<Rules, Error> {
        tags::rules(&self.tags)
    }

    /// Sets the `Rules` tag, if any are varied.
    pub fn set_rules(&mut self, rules: &Rules) {
        let mut settings: Vec<_> =
            rules.iter().map(|(key, value)| format!("{key}={value}")).collect();
        settings.sort();
        if !settings.is_empty() {
            self.set_tag("Rules", settings.join("; "));
        }
    }

    /// What the `Result` tag says, if the game is finished. Player 0 moves first in the usual start.
    pub fn result(&self) -> Option<Outcome> {
        results::read(self.tag("Result")?, self.players, self.rulebook.dialect.as_slice())
    }

    /// The result in any game as PGN writes it: `1-0`, `0-1`, `1/2-1/2` or `*`. With more players, each
    /// has a digit, as in `0-0-1`.
    pub fn result_text(&self) -> &'static str {
        results::text(self.result(), self.players)
    }

    /// Sets the `Result` tag. Of points, it says only who has the most.
    pub fn set_result(&mut self, result: Option<Outcome>) {
        self.set_tag("Result", results::text(result, self.players));
    }

    /// What the name of a file of such games ends in, with no dot.
    pub fn extension(&self) -> &'static str {
        self.rulebook.dialect.map_or("pgn", |it| it.extension())
    }
}

impl<M> Line<M> {
    /// No moves and no comments.
    pub fn new() -> Line<M> {
        Line { comments: Vec::new(), plies: Vec::new() }
    }

    /// Adds a comment after the last move.
    pub fn comment(&mut self, text: &str) {
        self.comment_after(self.plies.len(), text);
    }

    /// Adds a comment after so many of its moves.
    pub(crate) fn comment_after(&mut self, moves: usize, text: &str) {
        let text = text.replace("\r\n", "\n");
        let mut lines: Vec<_> = text.trim().split(['\n', '\r']).map(str::trim).collect();
        // One blank line parts two paragraphs.
        lines.dedup_by(|line, before| line.is_empty() && before.is_empty());
        let last = self.plies[..moves].last_mut();
        let comments = last.map_or(&mut self.comments, |ply| &mut ply.comments);
        comments.extend((lines != [""]).then(|| write::ascii_braces(&lines.join("\n"))));
    }
}

impl<M> Default for Line<M> {
    fn default() -> Line<M> {
        Line::new()
    }
}

impl<M> FromIterator<M> for Line<M> {
    fn from_iter<I: IntoIterator<Item = M>>(moves: I) -> Line<M> {
        Line { comments: Vec::new(), plies: moves.into_iter().map(Ply::new).collect() }
    }
}

impl<M> Ply<M> {
    /// A move with no notes.
    pub fn new(mv: M) -> Ply<M> {
        Ply { mv, glyphs: Vec::new(), comments: Vec::new(), variations: Vec::new() }
    }
}
