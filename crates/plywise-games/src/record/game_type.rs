//! PDN's `GameType`, and the other tags by which a record names its rules.
//!
//! A long one, such as `21,B,8,8,N1,0`, goes on to give the first colour, the board's width and
//! height, and whether squares are numbered (`N`) or named (`A`). The digit after that places square 1,
//! but sites get it wrong, so the moves decide.

use super::rulebook::{self, Rulebook};
use super::tags;
use crate::error::quoted;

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
const OTHER_RULES: &str = "anti antidraughts anticheckers armenian banqi bashni breakthrough brkthru \
    canadian czech dameo frisian frysk ghanaian giveaway gothic italian jamaican janggi jieqi killer \
    lasca losing malaysian manchu minixiangqi poddavki pool portuguese spanish spantsiretti suicide \
    supply thai turkish поддавки 揭棋";
/// Lidraughts' type for a game on 10x10 from a position.
const FROM_POSITION: &str = "99";

type Tags = [(String, String)];

fn fields(tags: &Tags) -> Vec<&str> {
    tags::find(tags, "GameType").unwrap_or_default().split(',').map(str::trim).collect()
}

/// The colour that a long `GameType` says moves first.
pub(super) fn first_colour(tags: &Tags) -> Option<&'static str> {
    let colour = *fields(tags).get(1)?;
    ["W", "B"].into_iter().find(|it| it.eq_ignore_ascii_case(colour))
}

/// Whether a tag names rules that plywise does not play.
pub(super) fn names_other_rules((name, value): &(String, String)) -> bool {
    let value = value.to_lowercase();
    let words = || value.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
    let is_other = |word: &str| OTHER_RULES.split(' ').any(|it| it == word);
    // `Game` may also hold a title, such as "Italian championship".
    let is_title = || words().any(|it| !is_other(it) && !["draughts", "checkers"].contains(&it));
    (name == "Variant" || name == "GameType" || name == "Game" && !is_title())
        && words().any(is_other)
}

/// The game that the tags name, if they do.
pub(super) fn declared(tags: &Tags) -> Result<Option<&'static Rulebook>, String> {
    if let Some((name, value)) = tags.iter().find(|tag| names_other_rules(tag)) {
        return Err(format!("{name} {} has rules that plywise does not play", quoted(value)));
    }
    let said: String =
        ["Game", "Variant", "GameType"].iter().filter_map(|it| tags::find(tags, it)).collect();
    let described = rulebook::described(&said.to_lowercase());
    let fields = fields(tags);
    let rulebook = match fields[0] {
        FROM_POSITION => return Ok(described.or(rulebook::tagged("20"))),
        number if number.starts_with(char::is_numeric) => rulebook::tagged(number),
        _ => return Ok(described),
    };
    let value = quoted(&fields.join(","));
    let Some(rulebook) = rulebook else {
        let name =
            OTHER_TYPES.iter().find(|it| it.0 == fields[0]).map_or("another game", |it| it.1);
        return Err(format!(
            "GameType {value} is {name}, which plywise does not play; it plays 20, 21, 25 and 26"
        ));
    };
    let size = rulebook.board.map_or(0, |it| it.0);
    match fields.iter().skip(2).take(2).filter_map(|it| it.parse::<u8>().ok()).all(|it| it == size)
    {
        true => Ok(Some(rulebook)),
        false => Err(format!("GameType {value} has another board than {}", rulebook.name)),
    }
}

/// Makes the tags name this game, and the squares as its moves are written.
pub(super) fn stamp(tags: &mut Vec<(String, String)>, rulebook: &Rulebook) {
    let (name, short) = rulebook.tag;
    let mut fields: Vec<_> = tags::find(tags, name).unwrap_or_default().split(',').collect();
    if let (Some(given), Some((_, written))) = (fields.get_mut(4), rulebook.board)
        && !given.trim().to_ascii_uppercase().starts_with(&written[..1])
    {
        *given = written;
    }
    let is_named = fields[0].trim().eq_ignore_ascii_case(short);
    let value = if is_named { fields.join(",") } else { short.into() };
    tags::set(tags, name, value);
}

/// A `Variant` that is not known may be other rules, or no more than the name of an opening.
pub(super) fn unknown_variant(tags: &Tags) -> Option<&str> {
    tags::find(tags, "Variant").filter(|value| {
        let letters = value.to_lowercase().replace(|it: char| !it.is_alphabetic(), "");
        let is_usual = ["", "standard", "normal", "fromposition", "draughts"].contains(&&*letters);
        !is_usual && rulebook::described(&letters).is_none()
    })
}
