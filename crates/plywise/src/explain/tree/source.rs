//! Errors that point into the text of a tree.

use unicode_width::UnicodeWidthStr;

use crate::Error;
use crate::text::{printable, shortened};

/// A byte's offset, and what is wrong there.
pub(super) type Fault = (usize, String);

pub(super) fn fault<T>(offset: usize, reason: impl Into<String>) -> Result<T, Fault> {
    Err((offset, reason.into()))
}

/// The characters shown on each side of a fault.
const CONTEXT: usize = 36;

pub(super) fn is_line_end(c: char) -> bool {
    matches!(c, '\n' | '\r' | '\u{b}' | '\u{2028}' | '\u{2029}')
}

pub(super) fn locate(text: &str, (offset, reason): Fault) -> Error {
    let (before, after) = text.split_at(offset);
    let line = 1 + before.matches(is_line_end).count() - before.matches("\r\n").count();
    let start =
        before.rsplit(is_line_end).next().unwrap_or_default().trim_start_matches('\u{feff}');
    let column = start.chars().count() + 1;
    let lead: String = start.chars().skip(column.saturating_sub(CONTEXT + 1)).collect();
    let rest: String = after.chars().take_while(|&c| !is_line_end(c)).take(CONTEXT).collect();
    let (lead, rest) = (printable(&lead), printable(&rest));
    let excerpt = format!("  {lead}{rest}\n  {}^", " ".repeat(lead.width()));
    Error::Syntax { line, column, reason, excerpt }
}

pub(super) fn quoted(word: &str) -> String {
    format!("\"{}\"", shortened(&printable(word), 30))
}

/// Reads up to the quote that `closes`. A backslash takes a quote or a backslash as it stands.
/// Returns the text, and the bytes read with the closing quote.
pub(super) fn string(text: &str, closes: impl Fn(char) -> bool) -> Option<(String, usize)> {
    let (mut read, mut chars) = (String::new(), text.char_indices().peekable());
    while let Some((place, c)) = chars.next() {
        match c {
            '\\' => read.push(chars.next_if(|&(_, c)| c == '\\' || closes(c)).map_or(c, |it| it.1)),
            '\r' if chars.peek().is_some_and(|next| next.1 == '\n') => {}
            _ if closes(c) => return Some((read, place + c.len_utf8())),
            _ => read.push(c),
        }
    }
    None
}
