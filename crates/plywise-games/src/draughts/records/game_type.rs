//! PDN's `GameType`, and the other tags by which a record names its rules.
//!
//! A long one, such as `21,B,8,8,N1,0`, goes on to give the first colour, the board's width and
//! height, and whether squares are numbered (`N`) or named (`A`). The digit after that places square 1,
//! but sites get it wrong, so the moves decide.

use crate::error::quoted;
use crate::record::tags::{self, Tag};

pub(super) const TAG: &str = "GameType";
pub(super) const CHECKERS: &str = "checkers";

/// One of the games, as PDN knows it.
#[derive(Clone, Copy)]
pub(super) struct Type {
    pub(super) name: &'static str,
    pub(super) number: &'static str,
    pub(super) size: u8,
    /// How a long `GameType` says that its squares are written.
    pub(super) squares: &'static str,
    /// Those by which a `Game` or `Variant` tag may name it.
    words: &'static [&'static str],
}

const TYPES: [Type; 4] = [
    Type::new(CHECKERS, "21", 8, "N1", &["english", "american", "checkers"]),
    Type::new("draughts", "20", 10, "N2", &["international"]),
    Type::new("russian", "25", 8, "A0", &["russian"]),
    Type::new("brazilian", "26", 8, "A0", &["brazilian", "warcaby"]),
];

impl Type {
    const fn new(
        name: &'static str,
        number: &'static str,
        size: u8,
        squares: &'static str,
        words: &'static [&'static str],
    ) -> Type {
        Type { name, number, size, squares, words }
    }

    pub(super) fn named(name: &str) -> Type {
        TYPES.into_iter().find(|it| it.name == name).expect("each variant has a type")
    }

    fn numbered(number: &str) -> Option<Type> {
        TYPES.into_iter().find(|it| it.number == number)
    }

    /// The game that a text in lower case speaks of. "Russian checkers" is Russian.
    pub(super) fn described(text: &str) -> Option<Type> {
        TYPES.into_iter().rev().find(|it| it.words.iter().any(|word| text.contains(word)))
    }
}

/// The types that PDN gives to games that plywise does not play.
const OTHER_TYPES: [(&str, &str); 12] = [
    ("0", "chess"),
    ("22", "Italian draughts"),
    ("23", "pool checkers"),
    ("24", "Spanish draughts"),
    ("27", "Canadian draughts"),
    ("28", "Portuguese draughts"),
    ("29", "Czech draughts"),
    ("30", "Turkish draughts"),
    ("31", "Thai draughts"),
    ("40", "Frisian draughts"),
    ("41", "Spantsiretti"),
    ("50", "Othello"),
];
/// Words for such games. The first moves of many are legal in one of ours.
pub(super) const RELATIVES: &str = "anti antidraughts anticheckers armenian bashni breakthrough \
    brkthru canadian czech dameo frisian frysk ghanaian giveaway gothic italian jamaican killer lasca \
    losing malaysian poddavki pool portuguese spanish spantsiretti suicide thai turkish поддавки";
/// Lidraughts' type for a game on 10x10 from a position.
const FROM_POSITION: &str = "99";

fn fields(tags: &[Tag]) -> Vec<&str> {
    tags::find(tags, TAG).unwrap_or_default().split(',').map(str::trim).collect()
}

/// The colour that a long `GameType` says moves first.
pub(super) fn first_colour(tags: &[Tag]) -> Option<&'static str> {
    let colour = *fields(tags).get(1)?;
    ["W", "B"].into_iter().find(|it| it.eq_ignore_ascii_case(colour))
}

/// The game that the tags name, if they do.
pub(super) fn declared(tags: &[Tag]) -> Result<Option<Type>, String> {
    let described = Type::described(&tags::about_rules(tags));
    let fields = fields(tags);
    let game = match fields[0] {
        FROM_POSITION => return Ok(described.or(Type::numbered("20"))),
        number if number.starts_with(char::is_numeric) => Type::numbered(number),
        _ => return Ok(described),
    };
    let value = quoted(&fields.join(","));
    let Some(game) = game else {
        let name =
            OTHER_TYPES.iter().find(|it| it.0 == fields[0]).map_or("another game", |it| it.1);
        return Err(format!(
            "GameType {value} is {name}, which plywise does not play; it plays 20, 21, 25 and 26"
        ));
    };
    let size = game.size;
    match fields.iter().skip(2).take(2).filter_map(|it| it.parse::<u8>().ok()).all(|it| it == size)
    {
        true => Ok(Some(game)),
        false => Err(format!("GameType {value} has another board than {}", game.name)),
    }
}
