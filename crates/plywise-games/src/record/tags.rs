//! Tag pairs.

use crate::{Error, Rules};

/// A name and a value.
pub(crate) type Tag = (String, String);

/// How far past an escaped quote and a bracket the true end of a value is looked for, unless
/// the line surely has one.
const LOOKAHEAD: usize = 1024;
/// Those that may say which rules a game has.
const ABOUT_RULES: [&str; 3] = ["Game", "Variant", "GameType"];
/// Their spelling is restored whatever case a file has them in.
const USUAL_NAMES: [&str; 14] = [
    "Event", "Site", "Date", "Round", "White", "Black", "Red", "Result", "FEN", "SetUp", "Game",
    "GameType", "Variant", "Format",
];

pub(crate) fn find<'a>(tags: &'a [Tag], name: &str) -> Option<&'a str> {
    tags.iter().find(|tag| tag.0.eq_ignore_ascii_case(name)).map(|tag| tag.1.as_str())
}

pub(crate) fn set(tags: &mut Vec<Tag>, name: &str, value: String) {
    match tags.iter_mut().find(|tag| tag.0.eq_ignore_ascii_case(name)) {
        Some(tag) => tag.1 = value,
        None => tags.push((name.into(), value)),
    }
}

pub(crate) fn is_name_char(symbol: char) -> bool {
    symbol.is_alphanumeric() || "_-+#=:.".contains(symbol)
}

/// Reads the `[Name "value"]` that `text` starts with, and returns the rest too. Quotes in the value
/// need no escape, and word processors' quotes will do around it.
pub(super) fn read(text: &str) -> Option<(Tag, &str)> {
    let text = text.strip_prefix('[')?.trim_start();
    let (name, rest) = text.split_at(text.find(|it| !is_name_char(it)).filter(|&end| end > 0)?);
    let rest = rest.trim_start();
    let quotes: &[char] = if rest.starts_with('"') { &['"'] } else { &['“', '”'] };
    let (mut symbols, mut value, mut unescaped) =
        (rest.strip_prefix(quotes)?.chars(), String::new(), None);
    let name =
        USUAL_NAMES.iter().find(|it| it.eq_ignore_ascii_case(name)).unwrap_or(&name).to_string();
    let has_true_end = text.strip_suffix("\"]").is_some_and(|before| {
        let backslashes = before.bytes().rev().take(LOOKAHEAD + 1).take_while(|&it| it == b'\\');
        backslashes.count() % 2 == 0
    });
    while unescaped.is_none_or(|(length, _)| has_true_end || value.len() < length + LOOKAHEAD)
        && let Some(mut symbol) = symbols.next()
    {
        let is_escaped = symbol == '\\' && symbols.as_str().starts_with(['"', '\\']);
        if is_escaped {
            symbol = symbols.next()?;
        }
        let after =
            quotes.contains(&symbol).then(|| symbols.as_str().trim_start().strip_prefix(']'));
        match after.flatten() {
            // A path may end in a backslash that escapes nothing.
            Some(after) if is_escaped => unescaped = unescaped.or(Some((value.len(), after))),
            Some(after) => return Some(((name, one_line(&value)), after)),
            None => {}
        }
        value.push(symbol);
    }
    unescaped.map(|(length, after)| ((name, one_line(&value[..length]) + "\\"), after))
}

pub(crate) fn one_line(value: &str) -> String {
    value.replace(char::is_control, " ")
}

pub(super) fn write(name: &str, value: &str) -> String {
    let name = if name.is_empty() { "_".into() } else { name.replace(|it| !is_name_char(it), "_") };
    format!("[{name} \"{}\"]\n", one_line(value).replace('\\', "\\\\").replace('"', "\\\""))
}

/// The settings in the `Rules` tag. Other programs put prose there, which is passed over.
pub(super) fn rules(tags: &[Tag]) -> Result<Rules, Error> {
    let settings = find(tags, "Rules").unwrap_or_default().split(';');
    let settings: Vec<_> = settings.filter(|it| !it.trim().is_empty()).collect();
    let is_setting =
        |text: &&str| text.split_once('=').is_some_and(|it| !it.0.trim().contains(' '));
    if settings.iter().any(is_setting) { Rules::parse(settings) } else { Ok(Rules::new()) }
}

pub(super) fn is_about_rules((name, _): &Tag) -> bool {
    ABOUT_RULES.contains(&name.as_str())
}

/// All that the tags say of the rules, in lower case.
pub(crate) fn about_rules(tags: &[Tag]) -> String {
    ABOUT_RULES.iter().filter_map(|it| find(tags, it)).collect::<String>().to_lowercase()
}

/// Whether a tag names one of `games`, which have spaces between them. `Game` may also hold a title, such
/// as "Italian championship", so there only the `family` names may stand beside it.
pub(crate) fn names_one_of(tag: &Tag, games: &str, family: &[&str]) -> bool {
    let value = if is_about_rules(tag) { tag.1.to_lowercase() } else { return false };
    let words = || value.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
    let is_listed = |word: &str| games.split(' ').any(|it| it == word);
    let is_title = tag.0 == "Game" && words().any(|it| !is_listed(it) && !family.contains(&it));
    !is_title && words().any(is_listed)
}
