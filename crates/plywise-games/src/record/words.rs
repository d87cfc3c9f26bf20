//! What a word of movetext is, as far as can be told without the rules.

use super::tags;
use crate::notation::folded;

const DIRECTIONS: [char; 4] = ['进', '進', '退', '平'];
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

/// Takes the next word off `text`, which starts with one. A move that has a space after its dash or
/// cross is one word, and Chinese moves need no space between them.
pub(super) fn take(text: &mut &str) -> String {
    let (mut word, mut symbols) = (String::new(), text.chars());
    while let Some(symbol) = symbols.next().map(folded) {
        let before = |count| word.chars().rev().nth(count);
        let is_full =
            before(1).is_some_and(|it| DIRECTIONS.contains(&it)) && !"!?".contains(symbol);
        let is_split = |sign: Option<char>, digit: Option<char>| {
            sign.is_some_and(|it| "-x:".contains(it)) && digit.is_some_and(|it| it.is_ascii_digit())
        };
        if symbol == ' '
            && is_split(before(0), before(1))
            && symbols.as_str().trim_start().starts_with(char::is_alphanumeric)
        {
            *text = symbols.as_str().trim_start();
            symbols = text.chars();
            continue;
        } else if symbol == ' '
            && before(0).is_some_and(|it| it.is_ascii_digit())
            && ["- ", "x ", ": "].iter().any(|it| symbols.as_str().starts_with(it))
        {
            continue;
        } else if !word.is_empty() && (is_full || " {}()[];,$".contains(symbol)) {
            break;
        }
        word.push(symbol);
        *text = symbols.as_str();
    }
    word
}

/// The word without the move number or dots before it.
pub(super) fn unnumbered(word: &str) -> &str {
    const DOTS: [char; 4] = ['.', '…', '、', '。'];
    let rest = word.trim_start_matches(|it: char| it.is_ascii_digit());
    if rest.starts_with(DOTS) { rest.trim_start_matches(DOTS) } else { word }
}

pub(super) fn is_number(word: &str) -> bool {
    word.len() <= 3 && word.bytes().all(|it| it.is_ascii_digit())
}

pub(super) fn is_result(word: &str) -> bool {
    matches!(
        word,
        "*" | "1-0" | "0-1" | "2-0" | "0-2" | "1-1" | "0-0" | "1/2-1/2" | "0.5-0.5" | "1:0" | "0:1"
    ) || !word.is_ascii() && !word.contains(DIRECTIONS) && tags::outcome(word).is_some()
}

fn is_numeral(symbol: char) -> bool {
    symbol.is_numeric() || "一二三四五六七八九".contains(symbol)
}

/// How many moves in Chinese notation a text seems to hold.
pub(super) fn chinese_moves(text: &str) -> usize {
    text.split(DIRECTIONS).skip(1).filter(|rest| rest.starts_with(is_numeral)).count()
}

pub(super) fn looks_like_move(word: &str) -> bool {
    let word = word.trim_end_matches(['!', '?', '+', '#', '*']);
    let (last, count) = (word.chars().next_back(), word.chars().count());
    if !word.is_ascii() && word.contains(DIRECTIONS) {
        return (4..=5).contains(&count) && last.is_some_and(is_numeral);
    }
    let longest_run =
        |test: fn(&char) -> bool| word.split(|it| !test(&it)).map(str::len).max().unwrap_or(0);
    last.is_some_and(|it| it.is_ascii_digit())
        && !is_number(word)
        && longest_run(char::is_ascii_digit) <= 2
        && longest_run(char::is_ascii_alphabetic) <= 4
        && word.chars().all(|it| {
            it.is_ascii_digit() || "abcdefghiknprx-+=.:×х".contains(it.to_ascii_lowercase())
        })
}

/// Whether a line outside any game starts one that has no tags, rather than being prose.
pub(super) fn starts_game(mut text: &str) -> bool {
    let (mut moves, mut others) = (0, 0);
    loop {
        text = text.trim_start();
        if text.is_empty() || text.starts_with(['{', '(', ';']) || moves + others == 6 {
            return moves > others;
        }
        let word = take(&mut text);
        match unnumbered(&word) {
            "" => {}
            word if is_result(word) || is_number(word) => {}
            // A first move with its number is enough, whatever is wrong with the rest.
            mv if looks_like_move(mv) && others == 0 && word.starts_with("1.") => return true,
            mv if looks_like_move(mv) => moves += 1,
            _ => others += 1,
        }
    }
}

/// Whether a line is a position: a Xiangqi board has many slashes, and a draughts one has colons.
pub(super) fn is_position(text: &str) -> bool {
    let is_prefix =
        |word: &&str| ["position", "fen", "fen:"].iter().any(|it| it.eq_ignore_ascii_case(word));
    let first =
        text.split_whitespace().find(|word| !is_prefix(word)).unwrap_or_default().as_bytes();
    let is_board = first.iter().all(|it| it.is_ascii_alphanumeric() || *it == b'/');
    is_board && first.iter().filter(|&&it| it == b'/').count() >= 6
        || matches!(first, [b'W' | b'B' | b'w' | b'b' | b'?', b':', b'W' | b'B' | b'w' | b'b', ..])
}
