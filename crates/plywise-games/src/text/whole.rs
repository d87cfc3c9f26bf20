//! Whole files of text, as people save them.

use std::io::{self, ErrorKind, Read};

use super::Encoding;

/// Reads all of `reader`, unless that is more than `most_bytes`.
///
/// It takes UTF-8, and UTF-16 with or without a byte-order mark. Anything else is taken for the
/// older encoding that fits it best, such as Windows-1252 or GBK.
pub fn read_text(reader: impl Read, most_bytes: usize) -> io::Result<String> {
    Encoding::read_text(None, reader, most_bytes)
}

impl Encoding {
    /// [`read_text`], in the encoding that the user may have `named`.
    #[doc(hidden)]
    pub fn read_text(
        named: Option<Encoding>,
        reader: impl Read,
        most_bytes: usize,
    ) -> io::Result<String> {
        let refusal = |reason: String| io::Error::new(ErrorKind::InvalidData, reason);
        let mut bytes = Vec::new();
        reader.take((most_bytes as u64).saturating_add(1)).read_to_end(&mut bytes)?;
        if bytes.len() > most_bytes {
            return Err(refusal(format!("it is longer than {most_bytes} bytes")));
        }
        let encoding =
            Encoding::utf16(&bytes, named).or(named).unwrap_or_else(|| Encoding::guess(&bytes));
        match encoding.0.decode(&bytes) {
            (text, _, false) if !text.contains('\0') => Ok(text.into_owned()),
            (_, used, _) => {
                Err(refusal(format!("it is not text in {}; save it as UTF-8", used.name())))
            }
        }
    }
}
