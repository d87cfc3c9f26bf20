//! The games that have records, and how a record names them.

use super::check::{Checked, Misfit, check};
use super::draft::Draft;
use super::{Record, write};
use crate::draughts::{Brazilian, Draughts, English, International, Russian};
use crate::error::quoted;
use crate::xiangqi::Xiangqi;
use crate::{Error, Notation, Rules, Style};

pub(super) struct Rulebook {
    pub(super) name: &'static str,
    /// The tag that says so.
    pub(super) tag: (&'static str, &'static str),
    /// Words by which a `Game` or `Variant` tag may say so.
    words: &'static [&'static str],
    /// For a long `GameType`: the size of the board, and how its squares are written.
    pub(super) board: Option<(u8, &'static str)>,
    /// How it writes a win for the first player, one for the second, and a draw.
    pub(super) results: [&'static str; 3],
    /// The usual spelling of a position, or of the start.
    pub(super) position: fn(Option<&str>) -> Result<String, Error>,
    pub(super) check: fn(&Draft, &Rulebook, bool) -> Result<Checked, Misfit>,
    pub(super) write: fn(&Record, Style) -> Result<String, Error>,
}

pub(super) const SINGLE_POINTS: [&str; 3] = ["1-0", "0-1", "1/2-1/2"];
pub(super) const DOUBLE_POINTS: [&str; 3] = ["2-0", "0-2", "1-1"];

const ALL: &[Rulebook] = &[
    Rulebook::of::<Xiangqi>("xiangqi", ("Game", "Chinese Chess"), &["xiangqi", "chinese"]),
    Rulebook::of::<Draughts<English>>(
        "checkers",
        ("GameType", "21"),
        &["english", "american", "checkers"],
    )
    .on(8, "N1"),
    Rulebook {
        results: DOUBLE_POINTS,
        ..Rulebook::of::<Draughts<International>>(
            "draughts",
            ("GameType", "20"),
            &["international"],
        )
        .on(10, "N2")
    },
    Rulebook::of::<Draughts<Russian>>("russian", ("GameType", "25"), &["russian"]).on(8, "A0"),
    Rulebook::of::<Draughts<Brazilian>>("brazilian", ("GameType", "26"), &["brazilian", "warcaby"])
        .on(8, "A0"),
];

impl Rulebook {
    const fn of<G: Notation>(
        name: &'static str,
        tag: (&'static str, &'static str),
        words: &'static [&'static str],
    ) -> Rulebook {
        let position = |text: Option<&str>| Ok(G::set_up(&Rules::new(), text)?.position_text());
        Rulebook {
            name,
            tag,
            words,
            board: None,
            results: SINGLE_POINTS,
            position,
            check: check::<G>,
            write: write::record::<G>,
        }
    }

    const fn on(self, size: u8, squares: &'static str) -> Rulebook {
        Rulebook { board: Some((size, squares)), ..self }
    }
}

pub(super) fn named(name: &str) -> Result<&'static Rulebook, Error> {
    ALL.iter().find(|it| it.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
        let known: Vec<_> = ALL.iter().map(|it| it.name).collect();
        Error::File(format!(
            "there are no records of {}, only of {}",
            quoted(name),
            known.join(", ")
        ))
    })
}

/// The game whose tag has this value.
pub(super) fn tagged(value: &str) -> Option<&'static Rulebook> {
    ALL.iter().find(|it| it.tag.1 == value)
}

/// The game that a text in lower case speaks of.
pub(super) fn described(text: &str) -> Option<&'static Rulebook> {
    // "Russian checkers" is Russian.
    ALL.iter().rev().find(|it| it.words.iter().any(|word| text.contains(word)))
}
