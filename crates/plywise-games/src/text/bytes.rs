//! Lines of bytes, with any of the three line endings.

use std::io::{self, BufRead, BufReader, ErrorKind};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Encoding;

/// Gives each line as soon as it has arrived. One that is too long is an error of the kind
/// `InvalidData`, and reading goes on with the next.
pub(crate) struct ByteLines<'a> {
    reader: Box<dyn BufRead + 'a>,
    max_bytes: usize,
    /// The last line ended in CR, so an LF that comes next belongs to it.
    after_return: bool,
    /// The rest of a line that was too long is still to be passed over.
    overflowed: bool,
}

impl<'a> ByteLines<'a> {
    /// Text in `utf16` comes out as UTF-8.
    pub(crate) fn new(
        reader: impl BufRead + 'a,
        utf16: Option<Encoding>,
        max_bytes: usize,
    ) -> ByteLines<'a> {
        let reader: Box<dyn BufRead> = match utf16 {
            Some(Encoding(wide)) => Box::new(BufReader::new(
                DecodeReaderBytesBuilder::new().encoding(Some(wide)).build(reader),
            )),
            None => Box::new(reader),
        };
        ByteLines { reader, max_bytes, after_return: false, overflowed: false }
    }

    pub(crate) fn read(&mut self) -> io::Result<Option<Vec<u8>>> {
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
