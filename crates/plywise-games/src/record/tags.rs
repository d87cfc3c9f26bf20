//! Tag pairs, and the results that they hold.

use plywise::Outcome;

/// How far past an escaped quote and a bracket the true end of a value is looked for, unless
/// the line surely has one.
const LOOKAHEAD: usize = 1024;
/// Their spelling is restored whatever case a file has them in.
const USUAL_NAMES: [&str; 14] = [
    "Event", "Site", "Date", "Round", "White", "Black", "Red", "Result", "FEN", "SetUp", "Game",
    "GameType", "Variant", "Format",
];

pub(super) fn find<'a>(tags: &'a [(String, String)], name: &str) -> Option<&'a str> {
    tags.iter().find(|tag| tag.0.eq_ignore_ascii_case(name)).map(|tag| tag.1.as_str())
}

pub(super) fn set(tags: &mut Vec<(String, String)>, name: &str, value: String) {
    match tags.iter_mut().find(|tag| tag.0.eq_ignore_ascii_case(name)) {
        Some(tag) => tag.1 = value,
        None => tags.push((name.into(), value)),
    }
}

pub(super) fn is_name_char(symbol: char) -> bool {
    symbol.is_alphanumeric() || "_-+#=:.".contains(symbol)
}

/// Reads the `[Name "value"]` that `text` starts with, and returns the rest too. Quotes in the value
/// need no escape, and word processors' quotes will do around it.
pub(super) fn read(text: &str) -> Option<((String, String), &str)> {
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

pub(super) fn one_line(value: &str) -> String {
    value.replace(char::is_control, " ")
}

pub(super) fn write(name: &str, value: &str) -> String {
    let name = if name.is_empty() { "_".into() } else { name.replace(|it| !is_name_char(it), "_") };
    format!("[{name} \"{}\"]\n", one_line(value).replace('\\', "\\\\").replace('"', "\\\""))
}

/// Any two scores will do, as draughts counts a win as 2, or shares 10 points.
pub(super) fn outcome(text: &str) -> Option<Outcome> {
    let text = crate::notation::plain(text).replace([' ', '方'], "");
    match text.replace(['紅'], "红").replace('勝', "胜").replace('負', "负").as_str() {
        "红胜" | "红先胜" | "先胜" | "黑负" | "黑先负" => Some(Outcome::Win(0)),
        "黑胜" | "红先负" | "先负" | "红负" | "黑先胜" => Some(Outcome::Win(1)),
        "和" | "和棋" | "和局" | "红先和" | "黑先和" | "先和" | "1/2-1/2" | "½-½" | "0.5-0.5" => {
            Some(Outcome::Draw)
        }
        "0-0" => None,
        scores => {
            let (first, second) = scores.split_once(['-', ':'])?;
            let (first, second) = (first.parse::<u8>().ok()?, second.parse::<u8>().ok()?);
            Some(if first == second {
                Outcome::Draw
            } else {
                Outcome::Win((first < second).into())
            })
        }
    }
}

pub(super) fn result_text(result: Option<Outcome>) -> &'static str {
    match result {
        Some(Outcome::Win(0)) => "1-0",
        Some(Outcome::Win(_)) => "0-1",
        Some(Outcome::Draw) => "1/2-1/2",
        _ => "*",
    }
}
