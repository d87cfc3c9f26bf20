//! The lines of a file of records, all in one encoding.

use std::collections::VecDeque;
use std::io::{self, BufReader, ErrorKind, Read};

use encoding_rs::UTF_8;

use super::{Encoding, MAX_GAME_BYTES};
use crate::text::Lines;
use crate::text::encoding::SAMPLE_BYTES;

/// Gives each line, or why it cannot be read. Unless the encoding is known, it is detected at the first
/// line that is not ASCII, which may be far into a file that is never held whole.
pub(super) struct TextLines<'a> {
    lines: Lines<'a>,
    /// Lines that were read to detect the encoding.
    ahead: VecDeque<io::Result<Vec<u8>>>,
    has_ended: bool,
    /// The name of the encoding, if it was detected and is not UTF-8, so that it may be wrong.
    pub(super) guessed: Option<&'static str>,
}

impl<'a> TextLines<'a> {
    pub(super) fn new(reader: impl Read + 'a, named: Option<Encoding>) -> io::Result<Self> {
        let lines = Lines::with(BufReader::with_capacity(1 << 16, reader), named, MAX_GAME_BYTES)?;
        Ok(TextLines { lines, ahead: VecDeque::new(), has_ended: false, guessed: None })
    }

    fn read_bytes(&mut self) -> Option<io::Result<Vec<u8>>> {
        let line = if self.has_ended { None } else { self.lines.read_bytes().transpose() };
        self.has_ended = !matches!(line, Some(Ok(_)));
        line
    }

    fn detect(&mut self, mut sample: Vec<u8>) {
        while sample.len() < SAMPLE_BYTES
            && let Some(line) = self.read_bytes()
        {
            sample.push(b'\n');
            sample.extend(line.iter().flatten());
            self.ahead.push_back(line);
        }
        let encoding = Encoding::detect(&sample, None);
        self.lines.encoding = Some(encoding);
        self.guessed = (encoding.0 != UTF_8).then(|| encoding.0.name());
    }

    fn decode(&mut self, line: &[u8]) -> Result<String, String> {
        if self.lines.encoding.is_none() && !line.is_ascii() {
            self.detect(line.into());
        }
        let encoding = self.lines.encoding.map_or(UTF_8, |it| it.0);
        let (text, is_damaged) = encoding.decode_without_bom_handling(line);
        // Joined files have a byte-order mark in the middle, and old ones are padded at the end.
        let text = text.trim_matches(['\u{1a}', '\0']).replace('\u{feff}', "");
        if is_damaged || text.contains('\0') {
            return Err(format!(
                "the line is not text in {}; it is damaged, or needs another --encoding",
                encoding.name()
            ));
        }
        Ok(text)
    }
}

pub(super) fn unreadable(error: io::Error) -> String {
    match error.kind() {
        ErrorKind::InvalidData => format!("{error}, so the rest of the file is not read"),
        _ => format!("the file cannot be read: {error}"),
    }
}

impl Iterator for TextLines<'_> {
    type Item = Result<String, String>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = self.ahead.pop_front().or_else(|| self.read_bytes())?;
        Some(line.map_err(unreadable).and_then(|line| self.decode(&line)))
    }
}
