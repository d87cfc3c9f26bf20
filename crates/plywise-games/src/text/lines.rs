//! Lines of text as people save and send them.

use std::io::{self, BufRead, BufReader, ErrorKind};

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Encoding;

/// Reads a line at a time, each as soon as it has arrived.
///
/// It takes the encodings that [`read_text`](super::read_text) does, and any of the three line
/// endings. Bytes that are not text become U+FFFD. A line longer than [`Lines::LONGEST`] gives an error
/// of the kind `InvalidData`, and reading goes on with the next.
pub struct Lines<'a> {
    reader: Box<dyn BufRead + 'a>,
    /// That of the bytes in `reader`, if it is known.
    pub(crate) encoding: Option<Encoding>,
    max_bytes: usize,
    /// The last line ended in CR, so an LF that comes next belongs to it.
    after_return: bool,
    /// The rest of a line that was too long is still to be passed over.
    overflowed: bool,
}

impl<'a> Lines<'a> {
    /// The most bytes in a line.
    pub const LONGEST: usize = 1 << 20;

    /// Waits for the first bytes, which may be a byte-order mark.
    pub fn new(reader: impl BufRead + 'a) -> io::Result<Lines<'a>> {
        Lines::with(reader, None, Lines::LONGEST)
    }

    /// A byte-order mark overrides the encoding that the user has `named`.
    pub(crate) fn with(
        mut reader: impl BufRead + 'a,
        named: Option<Encoding>,
        max_bytes: usize,
    ) -> io::Result<Lines<'a>> {
        let marked = match reader.fill_buf()? {
            // A pipe may bring the mark a byte at a time.
            [0xfe] => Some(UTF_16BE),
            [0xff] => Some(UTF_16LE),
            head => encoding_rs::Encoding::for_bom(head).map(|it| it.0),
        };
        let mut encoding = marked.map(Encoding).or(named);
        let mut reader: Box<dyn BufRead> = Box::new(reader);
        // UTF-16 cannot be split at the bytes CR and LF, so it is turned into UTF-8 first.
        if let Some(Encoding(wide)) = encoding.filter(|it| !it.0.is_ascii_compatible()) {
            let decoder = DecodeReaderBytesBuilder::new().encoding(Some(wide)).build(reader);
            (reader, encoding) = (Box::new(BufReader::new(decoder)), Some(Encoding(UTF_8)));
        }
        Ok(Lines { reader, encoding, max_bytes, after_return: false, overflowed: false })
    }

    /// The next line, not yet decoded.
    pub(crate) fn read_bytes(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        loop {
            let buffer = match self.reader.fill_buf() {
                Ok([]) => return Ok((!line.is_empty()).then_some(line)),
                Ok(buffer) => buffer,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => return Err(error),
            };
            if std::mem::take(&mut self.after_return) && buffer[0] == b'\n' {
                self.reader.consume(1);
                continue;
            }
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let (length, skipping) = (end.unwrap_or(buffer.len()), self.overflowed);
            if !skipping {
                line.extend_from_slice(&buffer[..length]);
            }
            self.after_return = end.is_some_and(|end| buffer[end] == b'\r');
            self.reader.consume(length + usize::from(end.is_some()));
            let too_long = line.len() > self.max_bytes;
            self.overflowed = (skipping || too_long) && end.is_none();
            if too_long {
                let reason = format!("the line is longer than {} bytes", self.max_bytes);
                return Err(io::Error::new(ErrorKind::InvalidData, reason));
            } else if end.is_some() && !skipping {
                return Ok(Some(line));
            }
        }
    }
}

impl Iterator for Lines<'_> {
    type Item = io::Result<String>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = self.read_bytes().transpose()?;
        Some(line.map(|line| {
            let known = self.encoding.or(line.is_ascii().then_some(Encoding(UTF_8)));
            let Encoding(encoding) = known.unwrap_or_else(|| Encoding::detect(&line, None));
            let text = encoding.decode_without_bom_handling(&line).0;
            // Files joined end to end have a byte-order mark in the middle, and old ones end in Ctrl-Z.
            text.trim_matches(['\u{feff}', '\u{1a}']).to_owned()
        }))
    }
}
