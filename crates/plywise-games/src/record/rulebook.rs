//! A game as its records know it.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use super::dialect::Dialect;
use super::replay::{Replay, Trail};
use super::tags::{self, Tag};
use super::{Line, Record};
use crate::{Error, Notation, Rules, Style};

type SetUp = dyn Fn(&Rules, Option<&str>) -> Result<Box<dyn Replay>, Error> + Send + Sync;

/// A game's name and rules, which is all that its records need.
///
/// ```
/// use plywise_games::record::{Reader, Rulebook};
/// use plywise_games::{Style, connect4::Connect4};
///
/// let games = [Rulebook::of::<Connect4>("connect4")];
/// let record = Reader::among(games, "4 4 5 *".as_bytes()).next().unwrap()?.record;
/// assert_eq!(record.write(Style::Usual)?, "[Game \"connect4\"]\n\n1. 4 4 2. 5 *\n\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, derive_more::Debug)]
#[debug("Rulebook({name:?})")]
pub struct Rulebook {
    pub(crate) name: &'static str,
    aliases: &'static [&'static str],
    /// The tag that says which game a record is of.
    pub(crate) tag: (&'static str, &'static str),
    pub(crate) dialect: Option<&'static dyn Dialect>,
    /// It holds nothing that a panic could leave half changed.
    set_up: Arc<AssertUnwindSafe<Box<SetUp>>>,
}

impl Rulebook {
    /// The records of `G`, whose `Game` tag holds this name.
    pub fn of<G: Notation + 'static>(name: &'static str) -> Rulebook {
        Rulebook::new(name, &[], |rules, text| Ok(Box::new(Trail::new(G::set_up(rules, text)?))))
    }

    /// The same, for a game whose type is not known. `set_up` takes the rules and any written position.
    pub fn new(
        name: &'static str,
        aliases: &'static [&'static str],
        set_up: impl Fn(&Rules, Option<&str>) -> Result<Box<dyn Replay>, Error> + Send + Sync + 'static,
    ) -> Rulebook {
        let set_up = Arc::new(AssertUnwindSafe(Box::new(set_up) as Box<SetUp>));
        Rulebook { name, aliases, tag: ("Game", name), dialect: None, set_up }
    }

    /// Names the game by this tag, in place of `Game` and its name.
    pub fn tag(self, name: &'static str, value: &'static str) -> Rulebook {
        Rulebook { tag: (name, value), ..self }
    }

    pub(crate) fn dialect(self, dialect: &'static dyn Dialect) -> Rulebook {
        Rulebook { dialect: Some(dialect), ..self }
    }

    /// A game with no moves yet, from a written position or the usual start. Fails if that or a rule
    /// is bad.
    pub fn record(&self, rules: &Rules, start: Option<&str>) -> Result<Record, Error> {
        let replay = self.set_up(rules, start)?;
        let (rulebook, players) = (self.clone(), replay.kind().players);
        let mut record =
            Record { game: self.name, tags: Vec::new(), line: Line::new(), rulebook, players };
        record.set_tag(self.tag.0, self.tag.1);
        record.set_rules(rules);
        if self.set_up(rules, None).ok().is_none_or(|usual| usual.text() != replay.text()) {
            record.set_tag("FEN", replay.text());
            // Chess programs heed a FEN only beside this tag.
            if self.dialect.is_none() && replay.style(Style::Usual)? == Style::Algebraic {
                record.set_tag("SetUp", "1");
            }
        }
        Ok(record)
    }

    /// The names of the game's formats that are read and never written.
    pub fn read_only_formats(&self) -> Vec<&'static str> {
        let Some(dialect) = self.dialect else { return Vec::new() };
        let formats = dialect.formats().iter().copied();
        formats.filter(|name| !name.eq_ignore_ascii_case(dialect.extension())).collect()
    }

    pub(crate) fn set_up(
        &self,
        rules: &Rules,
        text: Option<&str>,
    ) -> Result<Box<dyn Replay>, Error> {
        (self.set_up.0)(rules, text)
    }

    pub(super) fn is_called(&self, name: &str) -> bool {
        [self.name].iter().chain(self.aliases).any(|it| it.eq_ignore_ascii_case(name))
    }

    pub(super) fn is_named_by(&self, (name, value): &Tag) -> bool {
        name == "Game" && self.is_called(value.trim())
            || name.eq_ignore_ascii_case(self.tag.0) && self.is_tag_value(value)
    }

    /// Fields may follow, after commas.
    fn is_tag_value(&self, value: &str) -> bool {
        let first = value.split(',').next().unwrap_or_default();
        [value, first].iter().any(|it| it.trim().eq_ignore_ascii_case(self.tag.1))
    }

    /// Makes the tags name this game.
    pub(super) fn stamp(&self, tags: &mut Vec<Tag>) {
        let given = tags::find(tags, self.tag.0).filter(|it| self.is_tag_value(it));
        let mut fields: Vec<_> = given.unwrap_or(self.tag.1).split(',').collect();
        if let Some(dialect) = self.dialect {
            dialect.restamp(self, &mut fields);
        }
        let value = fields.join(",");
        tags::set(tags, self.tag.0, value);
    }
}
