//! Lines of text as people save and send them.

use std::io::{self, BufRead};

use super::{ByteLines, Encoding};

/// Reads a line at a time, each as soon as it has arrived.
///
/// It takes the encodings that [`read_text`](super::read_text) does, and any of the three line
/// endings. Bytes that are not text become U+FFFD. A line longer than [`Lines::LONGEST`] gives an error
/// of the kind `InvalidData`, and reading goes on with the next.
pub struct Lines<'a>(ByteLines<'a>);

impl<'a> Lines<'a> {
    /// The most bytes in a line.
    pub const LONGEST: usize = 1 << 20;

    /// Waits for the first bytes, which show whether it is UTF-16.
    pub fn new(mut reader: impl BufRead + 'a) -> io::Result<Lines<'a>> {
        let utf16 = Encoding::utf16(reader.fill_buf()?, None);
        Ok(Lines(ByteLines::new(reader, utf16, Lines::LONGEST)))
    }
}

impl Iterator for Lines<'_> {
    type Item = io::Result<String>;

    fn next(&mut self) -> Option<Self::Item> {
        // Files joined end to end have a byte-order mark in the middle, and old ones end in Ctrl-Z.
        let text = |line: Vec<u8>| {
            let text = Encoding::guess(&line).0.decode_without_bom_handling(&line).0;
            text.trim_matches(['\u{feff}', '\u{1a}']).to_owned()
        };
        self.0.read().transpose().map(|line| line.map(text))
    }
}
