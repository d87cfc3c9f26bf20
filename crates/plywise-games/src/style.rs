use std::str::FromStr;

use crate::error::quoted;
use crate::{Error, Notation};

/// A way to write moves. [`Notation::STYLES`] lists those of a game, which reads them all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, derive_more::Display)]
#[display(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Style {
    /// As [`Notation::move_text`] writes them, in any game.
    #[default]
    Usual,
    /// Xiangqi: `h2e2`.
    Iccs,
    /// Xiangqi: `C2=5`.
    Wxf,
    /// Xiangqi: `马八进七`.
    Chinese,
    /// Xiangqi: `馬八進七`.
    Traditional,
    /// As chess has it: `Nf3`. In Xiangqi, as XBoard writes it: `Che2`.
    Algebraic,
    /// Draughts: `26x1`, with the landing squares only where they are needed.
    Short,
    /// Draughts: `26x17x10x1`.
    Full,
}

const NAMES: [(Style, &str); 10] = [
    (Style::Usual, "usual"),
    (Style::Iccs, "iccs"),
    (Style::Wxf, "wxf"),
    (Style::Chinese, "chinese"),
    (Style::Traditional, "traditional"),
    (Style::Algebraic, "algebraic"),
    (Style::Short, "short"),
    (Style::Full, "full"),
    (Style::Chinese, "simplified"),
    (Style::Algebraic, "san"),
];

impl Style {
    /// What a menu calls it.
    pub fn label(self) -> &'static str {
        match self {
            Style::Usual => "Usual",
            Style::Iccs => "ICCS: h2e2",
            Style::Wxf => "WXF: C2=5",
            Style::Chinese => "马八进七",
            Style::Traditional => "馬八進七",
            Style::Algebraic => "Algebraic",
            Style::Short => "Short captures",
            Style::Full => "Full captures",
        }
    }

    /// Fails unless `game` can be written in this style.
    pub fn require(self, game: &impl Notation) -> Result<(), Error> {
        if self == Style::Usual || game.styles().contains(&self) {
            return Ok(());
        }
        let known: Vec<_> = game.styles().iter().map(Style::to_string).collect();
        Err(Error::Move(format!("this game has no notation {self}; it has {}", known.join(", "))))
    }
}

impl FromStr for Style {
    type Err = Error;

    fn from_str(name: &str) -> Result<Style, Error> {
        NAMES.iter().find(|it| it.1.eq_ignore_ascii_case(name)).map(|it| it.0).ok_or_else(|| {
            let (name, known) = (quoted(name), NAMES.map(|it| it.1).join(", "));
            Error::Move(format!("there is no notation {name}; a game may have some of {known}"))
        })
    }
}
