use std::fmt;
use std::str::FromStr;

use super::Content;
use super::source::quoted;
use super::tokens::plain;
use crate::Error;
use crate::game::Payoffs;

/// Who acts at an inner node, as the text of a tree names them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Actor {
    Max,
    Min,
    Chance,
    /// From 0, and written from `p1`.
    Player(u8),
}

pub(super) const ACTORS: &str = "max, min, chance, or p1 to p8";

impl Actor {
    pub(super) fn named(word: &str) -> Option<Actor> {
        match plain(word).trim().to_ascii_lowercase().as_bytes() {
            b"max" => Some(Actor::Max),
            b"min" => Some(Actor::Min),
            b"chance" => Some(Actor::Chance),
            &[b'p', digit @ b'1'..=b'9'] if usize::from(digit - b'0') <= Payoffs::MAX_PLAYERS => {
                Some(Actor::Player(digit - b'1'))
            }
            _ => None,
        }
    }

    pub(super) fn content(self) -> Content {
        match self {
            Actor::Max => Content::Player(0),
            Actor::Min => Content::Player(1),
            Actor::Chance => Content::Chance,
            Actor::Player(player) => Content::Player(player),
        }
    }
}

impl fmt::Display for Actor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Actor::Max => f.write_str("max"),
            Actor::Min => f.write_str("min"),
            Actor::Chance => f.write_str("chance"),
            Actor::Player(player) => write!(f, "p{}", player + 1),
        }
    }
}

/// Who acts at each depth of a tree, repeated as needed. Parse it from text such as `max,chance,min`
/// or `p1,p2,p3`. The default is `max,min`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layers(pub(super) Vec<Actor>);

impl Layers {
    pub(super) fn at(&self, depth: usize) -> Actor {
        self.0[depth % self.0.len()]
    }
}

impl Default for Layers {
    fn default() -> Layers {
        Layers(vec![Actor::Max, Actor::Min])
    }
}

impl FromStr for Layers {
    type Err = Error;

    fn from_str(text: &str) -> Result<Layers, Error> {
        let read = |word| {
            let refusal =
                || Error::Request(format!("{} is no layer; write {ACTORS}", quoted(word)));
            Actor::named(word).ok_or_else(refusal)
        };
        let text = plain(text);
        text.trim_end_matches([',', ' ']).split(',').map(read).collect::<Result<_, _>>().map(Layers)
    }
}
