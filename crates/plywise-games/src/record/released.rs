//! The games that a record may name with no [`Rulebook`] at hand: those of the feature `records`.

use super::{Reader, Record, Rulebook, Shelf};
use crate::{Error, Rules};

pub(super) fn named(game: &str) -> Result<Rulebook, Error> {
    Shelf::new(rulebooks()).named(game).cloned()
}

fn rulebooks() -> Vec<Rulebook> {
    let families: &[fn() -> Vec<Rulebook>] = &[
        #[cfg(feature = "xiangqi")]
        || vec![crate::xiangqi::Xiangqi::rulebook()],
        #[cfg(feature = "draughts")]
        crate::draughts::rulebooks,
    ];
    families.iter().flat_map(|family| family()).collect()
}

impl Record {
    /// A game of Xiangqi or draughts with no moves yet, from a written position or the usual start. Fails
    /// if `game` is another or the position is bad. [`Rulebook::record`] serves any game.
    pub fn new(game: &str, start: Option<&str>) -> Result<Record, Error> {
        named(game)?.record(&Rules::new(), start)
    }
}

impl<'a> Reader<'a> {
    /// A reader of Xiangqi and draughts. It reads nothing until the first game is asked for.
    pub fn new(source: impl std::io::Read + 'a) -> Reader<'a> {
        Reader::among(rulebooks(), source)
    }
}
