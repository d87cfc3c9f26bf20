//! What a word of movetext is, as far as can be told without the rules.

use super::dialect::Dialects;
use super::results;
use crate::notation::{folded, unnumbered};

const MARKS: [(&str, u8); 13] = [
    ("!", 1),
    ("?", 2),
    ("!!", 3),
    ("??", 4),
    ("!?", 5),
    ("?!", 6),
    ("=", 10),
    ("+=", 14),
    ("=+", 15),
    ("+/-", 16),
    ("-/+", 17),
    ("+-", 18),
    ("-+", 19),
];

/// Whether a word stands for a glyph, even one whose number is too large to hold.
pub(super) fn is_mark(word: &str) -> bool {
    let is_numeric =
        |digits: &str| !digits.is_empty() && digits.bytes().all(|it| it.is_ascii_digit());
    glyph(word).is_some() || word.strip_prefix('$').is_some_and(is_numeric)
}

pub(super) fn glyph(mark: &str) -> Option<u8> {
    let number = || mark.strip_prefix('$')?.parse().ok();
    MARKS.iter().find(|it| it.0 == mark).map(|it| it.1).or_else(number)
}

/// The mark that may be joined to a move for this glyph.
pub(super) fn suffix(glyph: u8) -> Option<&'static str> {
    MARKS[..6].iter().find(|it| it.1 == glyph).map(|it| it.0)
}

/// Takes the next word off `text`, which starts with one.
pub(super) fn take(text: &mut &str, dialects: &Dialects) -> String {
    let (mut word, mut symbols) = (String::new(), text.chars());
    while let Some(symbol) = symbols.next().map(folded) {
        if symbol == ' ' && dialects.iter().any(|it| it.spans_space(&word, symbols.as_str())) {
            symbols = symbols.as_str().trim_start().chars();
            continue;
        }
        let is_full = || !"!?".contains(symbol) && dialects.iter().any(|it| it.is_whole(&word));
        if !word.is_empty() && (" {}()[];,$".contains(symbol) || is_full()) {
            break;
        }
        word.push(symbol);
        *text = symbols.as_str();
    }
    word
}

/// A move of a game with no dialect, in quotes if it could be taken for anything else.
pub(super) fn protected(mv: String) -> String {
    let is_safe =
        |it: char| folded(it) == it && (it.is_alphanumeric() || "_-+=@:/<>#".contains(it));
    match mv.contains(char::is_alphanumeric) && mv.chars().all(is_safe) && !results::is_strict(&mv)
    {
        true => mv,
        false => format!("\"{}\"", mv.replace('\\', "\\\\").replace('"', "\\\"")),
    }
}

/// The move whose opening quote came just before `text`, and the rest.
pub(super) fn take_protected(text: &str) -> Option<(String, &str)> {
    let (mut mv, mut symbols) = (String::new(), text.chars());
    loop {
        match symbols.next()? {
            '"' => return Some((mv, symbols.as_str())),
            '\\' => mv.push(symbols.next()?),
            symbol => mv.push(symbol),
        }
    }
}

/// What follows a word, which may be in either case.
pub(super) fn after<'t>(word: &str, text: &'t str) -> Option<&'t str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
}

pub(super) fn is_number(word: &str) -> bool {
    word.len() <= 3 && word.bytes().all(|it| it.is_ascii_digit())
}

/// Whether a number with no dot of its own counts the moves, to judge by the `rest` of its line.
pub(super) fn is_move_number(word: &str, rest: &str, dialects: &Dialects) -> bool {
    let mut rest = rest.trim_start();
    is_number(word)
        && (rest.starts_with('.') || looks_like_move(&take(&mut rest, dialects), dialects))
}

pub(super) fn is_result(word: &str, dialects: &Dialects) -> bool {
    let is_loose = || {
        results::is_bare(word)
            || matches!(word, "0-0" | "0.5-0.5" | "1:0" | "0:1")
            || !word.is_ascii() && results::read(word, 2, dialects).is_some()
    };
    results::is_strict(word) || !dialects.is_empty() && is_loose()
}

/// Whether a word is like a move of a game with a dialect, as those that name squares are.
pub(super) fn looks_like_move(word: &str, dialects: &Dialects) -> bool {
    let word = word.trim_end_matches(['!', '?', '+', '#', '*']);
    if let Some(answer) = dialects.iter().find_map(|it| it.looks_like_move(word)) {
        return answer;
    }
    let longest_run =
        |test: fn(&char) -> bool| word.split(|it| !test(&it)).map(str::len).max().unwrap_or(0);
    !dialects.is_empty()
        && word.ends_with(|it: char| it.is_ascii_digit())
        && !is_number(word)
        && longest_run(char::is_ascii_digit) <= 2
        && longest_run(char::is_ascii_alphabetic) <= 4
        && word.chars().all(|it| {
            it.is_ascii_digit() || "abcdefghiknprx-+=.:×х".contains(it.to_ascii_lowercase())
        })
}

/// Whether a line outside any game starts one that has no tags, rather than being prose.
pub(super) fn starts_game(mut text: &str, dialects: &Dialects) -> bool {
    let (mut moves, mut others) = (0, 0);
    loop {
        text = text.trim_start();
        if text.is_empty() || text.starts_with(['{', '(', ';']) || moves + others == 6 {
            return moves > others;
        }
        let word = take(&mut text, dialects);
        match unnumbered(&word) {
            "" => {}
            word if is_result(word, dialects) || is_number(word) => {}
            // A first move with its number is enough, whatever is wrong with the rest.
            mv if looks_like_move(mv, dialects) && others == 0 && word.starts_with("1.") => {
                return true;
            }
            mv if looks_like_move(mv, dialects) => moves += 1,
            _ => others += 1,
        }
    }
}

/// Whether a line is a position.
pub(super) fn is_position(text: &str, dialects: &Dialects) -> bool {
    let is_prefix =
        |word: &&str| ["position", "fen", "fen:"].iter().any(|it| it.eq_ignore_ascii_case(word));
    let first =
        text.split_whitespace().find(|word| !is_prefix(word)).unwrap_or_default().as_bytes();
    dialects.iter().any(|it| it.is_position(first))
}
