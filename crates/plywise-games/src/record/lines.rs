//! Lines of text, in whichever encoding a file has.

use std::collections::VecDeque;
use std::io::{self, BufReader, Cursor, ErrorKind, Read};
use std::rc::Rc;

use encoding_rs::UTF_8;

use super::dialect::Dialects;
use super::{Encoding, MAX_GAME_BYTES};
use crate::Error;
use crate::text::ByteLines;

/// How far ahead to read for text that shows the encoding.
const SAMPLE_BYTES: usize = 256 << 10;
/// With this many bytes outside ASCII, no line of another encoding is valid UTF-8 by chance.
const SURELY_UTF8: usize = 9;

/// The lines of a text file, without their ends, read as they are needed.
///
/// It takes UTF-8, UTF-16 with or without a byte-order mark, and the older encodings of Chinese and
/// European text, of which one may be mixed with UTF-8. A line that is longer than
/// [`MAX_GAME_BYTES`] or is not text gives an [`Error::File`], and reading goes on with the next.
pub(super) struct TextLines<'a> {
    lines: ByteLines<'a>,
    /// Lines that were read to guess the encoding.
    ahead: VecDeque<Result<Vec<u8>, Error>>,
    has_ended: bool,
    /// The encoding of every line, if the user has named it or the file is in UTF-16.
    known: Option<Encoding>,
    /// That of the lines that are not UTF-8, once there is one.
    older: Option<Encoding>,
    dialects: Rc<Dialects>,
    /// Whether one of them has known a line for its own.
    is_owned: bool,
}

impl<'a> TextLines<'a> {
    /// `encoding` overrides the guess, though not a byte-order mark of UTF-16.
    pub(super) fn new(
        mut reader: impl Read + 'a,
        encoding: Option<Encoding>,
        dialects: Rc<Dialects>,
    ) -> TextLines<'a> {
        let mut head = Vec::new();
        let failure = (&mut reader).take(1024).read_to_end(&mut head).err();
        let utf16 = Encoding::utf16(&head, encoding);
        let bytes = BufReader::with_capacity(1 << 16, Cursor::new(head).chain(reader));
        TextLines {
            lines: ByteLines::new(bytes, utf16, MAX_GAME_BYTES),
            has_ended: failure.is_some(),
            ahead: failure.map(|error| Err(unreadable(&error))).into_iter().collect(),
            known: utf16.map(|_| Encoding(UTF_8)).or(encoding),
            older: None,
            dialects,
            is_owned: false,
        }
    }

    fn read_bytes(&mut self) -> Option<Result<Vec<u8>, Error>> {
        let line = if self.has_ended { None } else { self.lines.read().transpose() };
        self.has_ended = !matches!(line, Some(Ok(_)));
        Some(line?.map_err(|error| match error.kind() {
            ErrorKind::InvalidData => {
                Error::File(format!("{error}, so the rest of the file is not read"))
            }
            _ => unreadable(&error),
        }))
    }

    /// Guesses from this line and those after it that are not UTF-8, if there are any.
    fn guess_older(&mut self, line: &[u8]) -> Option<Encoding> {
        let mut size = 0;
        while size < SAMPLE_BYTES
            && let Some(next) = self.read_bytes()
        {
            size += next.as_ref().map_or(0, Vec::len) + 1;
            self.ahead.push_back(next);
        }
        let lines = || [line].into_iter().chain(self.ahead.iter().flatten().map(Vec::as_slice));
        let is_owned = self.is_owned || lines().any(|line| self.has_owner(line));
        let others: Vec<_> =
            lines().filter(|line| str::from_utf8(line).is_err() && !is_surely_utf8(line)).collect();
        let sample = (!others.is_empty()).then(|| others.join(&b'\n'))?;
        let known = self.dialects.iter().find_map(|it| it.encoding(&sample, is_owned));
        Some(known.unwrap_or_else(|| Encoding::guess(&sample)))
    }

    fn has_owner(&self, line: &[u8]) -> bool {
        self.dialects.iter().any(|it| it.owns_line(line))
    }

    fn encoding_of(&mut self, line: &[u8]) -> Encoding {
        self.is_owned |= self.has_owner(line);
        let is_valid = str::from_utf8(line).is_ok();
        if is_valid && (line.is_ascii() || is_surely_utf8(line)) {
            return Encoding(UTF_8);
        } else if self.older.is_none() && self.ahead.is_empty() {
            self.older = self.guess_older(line);
        }
        // Only Chinese is ever valid UTF-8 by chance.
        let fits = |older: &Encoding| !older.0.is_single_byte() && older.decode(line).is_some();
        self.older.filter(|older| !is_valid || fits(older)).unwrap_or(Encoding(UTF_8))
    }

    fn decode(&mut self, line: &[u8]) -> Result<String, Error> {
        let encoding = self.known.unwrap_or_else(|| self.encoding_of(line));
        encoding.decode(line).ok_or_else(|| {
            Error::File(format!(
                "the line is not text in {}; it is damaged, or in another encoding",
                encoding.0.name()
            ))
        })
    }
}

/// Whether a line has too much UTF-8 in it to be anything else, even if some is damaged.
fn is_surely_utf8(line: &[u8]) -> bool {
    let damaged: usize = line.utf8_chunks().map(|chunk| chunk.invalid().len()).sum();
    line.iter().filter(|byte| !byte.is_ascii()).count() >= SURELY_UTF8 + 6 * damaged
        || damaged == 0 && line.starts_with("\u{feff}".as_bytes())
}

fn unreadable(error: &io::Error) -> Error {
    Error::File(format!("the file cannot be read: {error}"))
}

impl Iterator for TextLines<'_> {
    type Item = Result<String, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = self.ahead.pop_front().or_else(|| self.read_bytes())?;
        Some(line.and_then(|line| self.decode(&line)).and_then(|line| {
            // Joined files have a byte-order mark in the middle, and old ones are padded at the end.
            let line = line.replace('\u{feff}', "");
            match line.trim_matches(['\u{1a}', '\0']) {
                text if text.contains('\0') => Err(Error::File("the line is not text".into())),
                text => Ok(text.into()),
            }
        }))
    }
}
