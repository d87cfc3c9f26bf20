//! Lines of text as people save and send them.

use std::io::{self, BufRead, BufReader, ErrorKind};

use encoding_rs_io::DecodeReaderBytes;

use crate::Error;

/// Reads a line at a time, each as soon as it has arrived.
///
/// It takes UTF-8, or UTF-16 with a byte-order mark, and any of the three line endings. Bytes that
/// are not text become U+FFFD. A line longer than [`Lines::LONGEST`] gives an [`Error::Input`], and
/// reading goes on with the next.
pub struct Lines<'a> {
    reader: Box<dyn BufRead + 'a>,
    /// The last line ended in CR, so an LF that comes next belongs to it.
    after_return: bool,
    /// The rest of a line that was too long is still to be passed over.
    overflowed: bool,
}

impl<'a> Lines<'a> {
    /// The most bytes in a line.
    pub const LONGEST: usize = 1 << 20;

    /// Waits for the first byte, which shows the encoding.
    pub fn new(mut reader: impl BufRead + 'a) -> io::Result<Lines<'a>> {
        let reader: Box<dyn BufRead> = match reader.fill_buf()? {
            [0xff | 0xfe, ..] => Box::new(BufReader::new(DecodeReaderBytes::new(reader))),
            _ => Box::new(reader),
        };
        Ok(Lines { reader, after_return: false, overflowed: false })
    }

    fn read(&mut self) -> Result<Option<String>, Error> {
        let mut line = Vec::new();
        loop {
            let buffer = match self.reader.fill_buf() {
                Ok([]) if line.is_empty() => return Ok(None),
                Ok([]) => break,
                Ok(buffer) => buffer,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => return Err(error.into()),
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
            let too_long = line.len() > Lines::LONGEST;
            self.overflowed = (skipping || too_long) && end.is_none();
            if too_long {
                return Err(Error::Input(format!(
                    "the line is longer than {} bytes",
                    Lines::LONGEST
                )));
            } else if end.is_some() && !skipping {
                break;
            }
        }
        // Files joined end to end have a byte-order mark in the middle, and old ones end in Ctrl-Z.
        Ok(Some(String::from_utf8_lossy(&line).trim_matches(['\u{feff}', '\u{1a}']).to_owned()))
    }
}

impl Iterator for Lines<'_> {
    type Item = Result<String, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}
