//! What a game's own tradition adds to PGN: other formats, and looser ways to write moves and tags.
//!
//! Most games have none. Their records are read strictly, since any word could be one of their moves.

use std::borrow::Cow;
use std::panic::RefUnwindSafe;

use plywise::{Outcome, Player};

use super::raw::RawGame;
use super::tags::Tag;
use super::{Encoding, Record, Rulebook};
use crate::Style;

pub(crate) type Dialects = [&'static dyn Dialect];
/// Takes a whole file, and the encoding that the user has named.
pub(crate) type ReadBinary = fn(&[u8], Option<Encoding>) -> RawGame;

/// Methods that take a [`Rulebook`] are asked only about the dialect's own games. The others are asked
/// before the game is known.
pub(crate) trait Dialect: Sync + RefUnwindSafe {
    /// What the names of its files end in.
    fn extension(&self) -> &'static str {
        "pgn"
    }

    /// The names of its formats other than PGN, for a message.
    fn formats(&self) -> &'static [&'static str];

    /// The reader of a binary file that starts with `head`, if it has one.
    fn binary(&self, _head: &[u8]) -> Option<ReadBinary> {
        None
    }

    /// Its format that may stand anywhere in a text.
    fn block(&self) -> Option<Block> {
        None
    }

    /// Takes a line between games, if it stands for a tag.
    fn read_label(&self, _header: &mut Header, _line: &str) -> bool {
        false
    }

    /// Whether a line ends the moves above it.
    fn ends_moves(&self, _line: &str) -> bool {
        false
    }

    /// The words that may open and close the moves.
    fn brackets(&self) -> Option<[&'static str; 2]> {
        None
    }

    /// Whether a word is a position.
    fn is_position(&self, word: &[u8]) -> bool;

    /// Whether a word is a whole move, so that the next needs no space before it.
    fn is_whole(&self, _word: &str) -> bool {
        false
    }

    /// Whether the space between `word` and `rest` lies within a move.
    fn spans_space(&self, _word: &str, _rest: &str) -> bool {
        false
    }

    /// Whether a word is like a move, if it is in a script that only this dialect has.
    fn looks_like_move(&self, _word: &str) -> Option<bool> {
        None
    }

    /// A result that is given in words. The inner one is `None` if they say that it is not known.
    fn result(&self, _words: &str) -> Option<Option<Outcome>> {
        None
    }

    /// Whether a tag names a relative of its games that plywise does not play.
    fn names_other_rules(&self, tag: &Tag) -> bool;

    /// The name of the game that the tags name, if it is one of its own.
    fn declared(&self, tags: &[Tag]) -> Result<Option<&'static str>, String>;

    /// Whether a `Variant`, in small letters alone, speaks of its games.
    fn knows_variant(&self, letters: &str) -> bool;

    /// Whether a record that names no game may be of this one, and its place among those as likely.
    fn likelihood(&self, rulebook: &Rulebook, raw: &RawGame) -> Option<(Likelihood, usize)>;

    /// Two positions that a record may start from, the likelier first, if that is in doubt.
    fn starts(&self, _rulebook: &Rulebook, _raw: &RawGame) -> Option<[String; 2]> {
        None
    }

    /// How the moves of one record are to be taken.
    fn habits(&self, rulebook: &Rulebook, raw: &RawGame) -> Box<dyn Habits>;

    /// Another way to take the moves, if they are not legal in the usual one, with a remark on it.
    fn other_habits(&self) -> Option<(Box<dyn Habits>, &'static str)> {
        None
    }

    /// Makes the tags fit the `start` that the moves were read from. It may return a remark.
    fn settle(&self, _rulebook: &Rulebook, _record: &mut Record, _start: &str) -> Option<String> {
        None
    }

    /// Corrects whatever else the tag that names the game goes on to say.
    fn restamp(&self, _rulebook: &Rulebook, _fields: &mut [&str]) {}

    /// How a result is written, given as PGN has it.
    fn written_result(&self, _rulebook: &Rulebook, result: &'static str) -> &'static str {
        result
    }

    /// The value of the `Format` tag for moves in this style.
    fn format_tag(&self, _style: Style) -> Option<&'static str> {
        None
    }

    /// A move as its files have it.
    fn written_move(&self, mv: String, _style: Style) -> String {
        mv
    }
}

/// A format of text that is marked off within another.
#[derive(Clone, Copy)]
pub(crate) struct Block {
    pub(crate) opens: fn(&str) -> bool,
    pub(crate) closes: fn(&str) -> bool,
    /// Whether it holds anything yet. If not, it is only a frame round the next.
    pub(crate) has_content: fn(&str) -> bool,
    /// Takes its text, and the number of its first line.
    pub(crate) read: fn(&str, u64) -> RawGame,
}

/// The labels since the last game. They are the tags of the next, if it has none of its own.
#[derive(Default)]
pub(crate) struct Header {
    pub(crate) tags: Vec<Tag>,
    /// Whether only a space follows each label.
    pub(crate) is_bare: bool,
}

/// A game is tried only if none that is likelier fits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Likelihood {
    Evident,
    Likely,
    Unlikely,
}

/// The ways of whoever wrote one record.
pub(crate) trait Habits {
    /// A move as its game reads it.
    fn respelled<'t>(&self, text: &'t str) -> Cow<'t, str> {
        text.into()
    }

    /// Two words as one, if they could be parts of one move.
    fn joined(&self, _first: &str, _second: &str) -> Option<String> {
        None
    }

    /// Hears each legal move of the main line, and fails if it cannot be what was meant.
    fn hear(&mut self, _text: &str, _mover: Player) -> Result<(), String> {
        Ok(())
    }
}

/// Those of a game with no dialect.
impl Habits for () {}
