//! Lines of text as people save and send them.

use std::io::{self, BufRead, BufReader};

use encoding_rs_io::DecodeReaderBytes;

use super::ByteLines;

/// Reads a line at a time, each as soon as it has arrived.
///
/// It takes UTF-8, or UTF-16 with a byte-order mark, and any of the three line endings. Bytes that
/// are not text become U+FFFD. A line longer than [`Lines::LONGEST`] gives an error of the kind
/// `InvalidData`, and reading goes on with the next.
pub struct Lines<'a>(ByteLines<'a>);

impl<'a> Lines<'a> {
    /// The most bytes in a line.
    pub const LONGEST: usize = 1 << 20;

    /// Waits for the first byte, which shows the encoding.
    pub fn new(mut reader: impl BufRead + 'a) -> io::Result<Lines<'a>> {
        let reader: Box<dyn BufRead> = match reader.fill_buf()? {
            [0xff | 0xfe, ..] => Box::new(BufReader::new(DecodeReaderBytes::new(reader))),
            _ => Box::new(reader),
        };
        Ok(Lines(ByteLines::new(reader, Lines::LONGEST)))
    }
}

impl Iterator for Lines<'_> {
    type Item = io::Result<String>;

    fn next(&mut self) -> Option<Self::Item> {
        // Files joined end to end have a byte-order mark in the middle, and old ones end in Ctrl-Z.
        let text = |line: Vec<u8>| {
            String::from_utf8_lossy(&line).trim_matches(['\u{feff}', '\u{1a}']).to_owned()
        };
        self.0.read().transpose().map(|line| line.map(text))
    }
}
