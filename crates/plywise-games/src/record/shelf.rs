//! The games that a reader knows, and how tags choose among them.

use std::rc::Rc;

use super::Rulebook;
use super::dialect::Dialects;
use super::tags::{self, Tag};
use crate::Error;
use crate::error::quoted;

#[derive(Default)]
pub(super) struct Shelf {
    pub(super) rulebooks: Vec<Rulebook>,
    /// Theirs, each once.
    pub(super) dialects: Rc<Dialects>,
}

impl Shelf {
    pub(super) fn new(rulebooks: Vec<Rulebook>) -> Shelf {
        let mut dialects: Vec<_> = rulebooks.iter().filter_map(|it| it.dialect).collect();
        dialects.dedup_by_key(|it| it.formats());
        Shelf { rulebooks, dialects: dialects.into() }
    }

    pub(super) fn named(&self, name: &str) -> Result<&Rulebook, Error> {
        self.rulebooks.iter().find(|it| it.is_called(name)).ok_or_else(|| {
            let (name, known) = (quoted(name), self.names());
            Error::File(format!("there are no records of {name}, only of {known}"))
        })
    }

    pub(super) fn names(&self) -> String {
        self.rulebooks.iter().map(|it| it.name).collect::<Vec<_>>().join(", ")
    }

    /// The game with no dialect that a tag names.
    pub(super) fn strictly_named_by(&self, tag: &Tag) -> Option<&Rulebook> {
        self.rulebooks.iter().find(|it| it.dialect.is_none() && it.is_named_by(tag))
    }

    /// Whether a tag names rules that plywise does not play.
    pub(super) fn names_other_rules(&self, tag: &Tag) -> bool {
        self.dialects.iter().any(|it| it.names_other_rules(tag))
    }

    /// The game with a dialect that the tags name, if they do.
    pub(super) fn declared(&self, tags: &[Tag]) -> Result<Option<&Rulebook>, String> {
        if let Some((name, value)) = tags.iter().find(|tag| self.names_other_rules(tag)) {
            return Err(format!("{name} {} has rules that plywise does not play", quoted(value)));
        }
        let mut name = None;
        for dialect in self.dialects.iter() {
            name = dialect.declared(tags)?.or(name);
        }
        name.map(|name| self.named(name).map_err(|error| error.to_string())).transpose()
    }

    /// Whether the tags name any game but `own`.
    pub(super) fn names_another(&self, tags: &[Tag], own: &Rulebook) -> bool {
        let strictly = tags.iter().find_map(|tag| self.strictly_named_by(tag));
        let named = strictly.map_or_else(|| self.declared(tags), |it| Ok(Some(it)));
        !named.is_ok_and(|it| it.is_none_or(|it| it.name == own.name))
    }

    /// A `Variant` that is not known may be other rules, or no more than the name of an opening.
    pub(super) fn unknown_variant<'t>(&self, tags: &'t [Tag]) -> Option<&'t str> {
        tags::find(tags, "Variant").filter(|value| {
            let letters = value.to_lowercase().replace(|it: char| !it.is_alphabetic(), "");
            !["", "standard", "normal", "fromposition"].contains(&&*letters)
                && self.named(value.trim()).is_err()
                && !self.dialects.iter().any(|it| it.knows_variant(&letters))
        })
    }
}
