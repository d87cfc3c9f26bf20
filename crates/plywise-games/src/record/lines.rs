//! Lines of text, in whichever encoding a file has.

use std::collections::VecDeque;
use std::io::{self, BufReader, Cursor, ErrorKind, Read};

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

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
    /// None until a line needs more than UTF-8.
    encoding: Option<Encoding>,
    is_fixed: bool,
    is_xiangqi: bool,
    /// Each guess reads a long sample, so a file full of bad lines must not get one for each.
    guesses_left: u8,
}

impl<'a> TextLines<'a> {
    /// `encoding` overrides the guess, though not a byte-order mark of UTF-16.
    pub(super) fn new(mut reader: impl Read + 'a, encoding: Option<Encoding>) -> TextLines<'a> {
        let mut head = Vec::new();
        let failure = (&mut reader).take(1024).read_to_end(&mut head).err();
        // UTF-16 has a 0 beside each ASCII character, and no other text has any.
        let zeros = |first| head.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
        let wide = match encoding_rs::Encoding::for_bom(&head)
            .map(|it| it.0)
            .or(encoding.map(|it| it.0))
        {
            Some(known) => [UTF_16LE, UTF_16BE].into_iter().find(|&it| it == known),
            None if zeros(0) > 4 * zeros(1) + head.len() / 32 => Some(UTF_16BE),
            None => (zeros(1) > 4 * zeros(0) + head.len() / 32).then_some(UTF_16LE),
        };
        let bytes = Cursor::new(head).chain(reader);
        let reader: Box<dyn Read> = match wide {
            Some(_) => Box::new(DecodeReaderBytesBuilder::new().encoding(wide).build(bytes)),
            None => Box::new(bytes),
        };
        let encoding = wide.map(|_| Encoding(UTF_8)).or(encoding);
        TextLines {
            lines: ByteLines::new(
                Box::new(BufReader::with_capacity(1 << 16, reader)),
                MAX_GAME_BYTES,
            ),
            has_ended: failure.is_some(),
            ahead: failure.map(|error| Err(unreadable(&error))).into_iter().collect(),
            encoding,
            is_fixed: encoding.is_some(),
            is_xiangqi: false,
            guesses_left: 32,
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
    fn guess(&mut self, line: &[u8]) -> Encoding {
        self.guesses_left -= 1;
        let mut size: usize = self.ahead.iter().flatten().map(|it| it.len() + 1).sum();
        while size < SAMPLE_BYTES
            && let Some(next) = self.read_bytes()
        {
            size += next.as_ref().map_or(0, Vec::len) + 1;
            self.ahead.push_back(next);
        }
        let lines = || [line].into_iter().chain(self.ahead.iter().flatten().map(Vec::as_slice));
        let is_xiangqi = self.is_xiangqi || lines().any(is_xiangqi);
        let others: Vec<_> = lines().filter(|line| str::from_utf8(line).is_err()).collect();
        if others.is_empty() {
            Encoding(UTF_8)
        } else {
            Encoding::guess(&others.join(&b'\n'), is_xiangqi)
        }
    }

    fn decode(&mut self, line: &[u8]) -> Result<String, Error> {
        let wide_bytes = line.iter().filter(|byte| !byte.is_ascii()).count();
        self.is_xiangqi |= is_xiangqi(line);
        let (as_utf8, is_fixed) = (str::from_utf8(line).ok().map(String::from), self.is_fixed);
        let is_sure = wide_bytes == 0
            || !is_fixed && (wide_bytes >= SURELY_UTF8 || line.starts_with("\u{feff}".as_bytes()));
        // Only Chinese is ever valid UTF-8 by chance.
        let read = |encoding: Encoding| {
            as_utf8
                .clone()
                .filter(|_| !is_fixed && encoding.0.is_single_byte())
                .or_else(|| encoding.decode(line))
        };
        if let Some(text) =
            if is_sure { as_utf8.clone() } else { None }.or_else(|| self.encoding.and_then(read))
        {
            return Ok(text);
        }
        let damaged: usize = line.utf8_chunks().map(|chunk| chunk.invalid().len()).sum();
        let encoding = match self.encoding {
            Some(last) if is_fixed || self.guesses_left == 0 => last,
            _ if damaged > 0 && wide_bytes >= 6 * damaged + SURELY_UTF8 => Encoding(UTF_8),
            _ => self.guess(line),
        };
        self.encoding = Some(encoding);
        read(encoding).ok_or_else(|| {
            Error::File(format!(
                "the line is not text in {}; it is damaged, or in another encoding",
                encoding.0.name()
            ))
        })
    }
}

fn is_xiangqi(line: &[u8]) -> bool {
    let starts = |text: &str| {
        line.get(..text.len()).is_some_and(|it| it.eq_ignore_ascii_case(text.as_bytes()))
    };
    starts("[Red")
        || starts("[Game \"Chinese")
        || starts("[Dhtml")
        || line.iter().filter(|&&it| it == b'/').count() == 9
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
