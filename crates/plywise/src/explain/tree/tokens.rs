//! Splits the text of a tree into tokens, whatever slides and input methods have made of it.

use std::borrow::Cow;

use super::source::{Fault, is_line_end, string};
use crate::utility::syntax;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token<'a> {
    /// With the bracket that closes it. `>` ends payoffs.
    Open(char),
    Close(char),
    Comma,
    Semicolon,
    Colon,
    Equals,
    Word(&'a str),
    Quoted(String),
    End,
}

/// The plain form of a character.
fn folded(c: char) -> char {
    match c {
        '\u{1a}' => ' ',
        _ if c.is_ascii() => c,
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(c) - 0xfee0) as u8),
        '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{fe63}' => '-',
        '\u{2018}' | '\u{2019}' => '\'',
        '\u{201c}'..='\u{201f}' | '「' | '」' => '"',
        '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' => ' ',
        '【' | '〔' => '[',
        '】' | '〕' => ']',
        '⟨' | '\u{2329}' | '\u{3008}' | '《' | '‹' => '<',
        '⟩' | '\u{232a}' | '\u{3009}' | '》' | '›' => '>',
        '、' => ',',
        '。' => '.',
        '⁄' => '/',
        _ => c,
    }
}

pub(super) fn plain(word: &str) -> Cow<'_, str> {
    if word.is_ascii() { word.into() } else { word.chars().map(folded).collect() }
}

pub(super) fn number(word: &str) -> Option<f64> {
    const FRACTIONS: [(&str, f64); 5] =
        [("½", 0.5), ("¼", 0.25), ("¾", 0.75), ("⅓", 1.0 / 3.0), ("⅔", 2.0 / 3.0)];
    let fraction = || FRACTIONS.iter().find(|it| it.0 == word).map(|it| it.1);
    let simple = word.parse().ok().filter(|number: &f64| number.is_finite());
    simple.or_else(|| syntax::number(&plain(word))).or_else(fraction)
}

fn punctuation(c: char) -> Option<Token<'static>> {
    Some(match c {
        '(' => Token::Open(')'),
        '[' => Token::Open(']'),
        '{' => Token::Open('}'),
        '<' => Token::Open('>'),
        ')' | ']' | '}' | '>' => Token::Close(c),
        ',' => Token::Comma,
        ';' => Token::Semicolon,
        ':' => Token::Colon,
        '=' => Token::Equals,
        _ => return None,
    })
}

/// A token and where it lies.
pub(super) struct Found<'a> {
    pub(super) token: Token<'a>,
    pub(super) start: usize,
    pub(super) end: usize,
}

pub(super) struct Tokens<'a> {
    text: &'a str,
    /// The token that [`take`](Tokens::take) gives next.
    pub(super) next: Found<'a>,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(text: &'a str) -> Result<Tokens<'a>, Fault> {
        let mut tokens = Tokens { text, next: Found { token: Token::End, start: 0, end: 0 } };
        tokens.take()?;
        Ok(tokens)
    }

    pub(super) fn take(&mut self) -> Result<Found<'a>, Fault> {
        let start = self.past_blanks(self.next.end)?;
        let rest = &self.text[start..];
        let (token, length) = match rest.chars().next().map(|c| (folded(c), c.len_utf8())) {
            None => (Token::End, 0),
            // Lisp quotes a whole list.
            Some(('\'', length)) if rest[length..].starts_with('(') => {
                (Token::Open(')'), length + 1)
            }
            Some((quote @ ('"' | '\''), length)) => {
                // Between plain quotes, curly ones are part of the label.
                let plain =
                    rest.starts_with(quote).then(|| string(&rest[length..], |c| c == quote));
                let read =
                    plain.flatten().or_else(|| string(&rest[length..], |c| folded(c) == quote));
                let (label, more) =
                    read.ok_or_else(|| (start, "this quote is not closed".into()))?;
                (Token::Quoted(label), length + more)
            }
            Some((c, length)) => punctuation(c).map_or_else(|| word(rest), |token| (token, length)),
        };
        Ok(std::mem::replace(&mut self.next, Found { token, start, end: start + length }))
    }

    /// A semicolon straight after a token is a separator, and any other starts a comment.
    fn past_blanks(&self, from: usize) -> Result<usize, Fault> {
        let mut rest = &self.text[from..];
        loop {
            rest = rest.trim_start_matches(|c| folded(c).is_whitespace());
            let (place, first) = (self.text.len() - rest.len(), rest.chars().next().map(folded));
            let is_remark = matches!(first, Some('#' | '%'))
                || first == Some(';') && (place > from || from == 0);
            if is_remark || rest.starts_with("//") {
                rest = &rest[rest.find(is_line_end).unwrap_or(rest.len())..];
            } else if let Some(comment) = rest.strip_prefix("/*") {
                let unclosed = || (place, "this comment is not closed".into());
                rest = comment.split_once("*/").ok_or_else(unclosed)?.1;
            } else {
                return Ok(place);
            }
        }
    }
}

fn word(rest: &str) -> (Token<'_>, usize) {
    let ends = |&(place, c): &(usize, char)| match folded(c) {
        '"' | '#' => true,
        '/' => rest[place..].starts_with("//") || rest[place..].starts_with("/*"),
        c => c.is_whitespace() || punctuation(c).is_some(),
    };
    let length = rest.char_indices().find(ends).map_or(rest.len(), |end| end.0);
    (Token::Word(&rest[..length]), length)
}
