//! The way from bytes to text, and back.

use std::io::{self, ErrorKind, Read};
use std::str::FromStr;

use chardetng::EncodingDetector;

use crate::Error;
use crate::error::quoted;

/// How much of a text the detector is shown, from its first byte outside ASCII.
pub(crate) const SAMPLE_BYTES: usize = 256 << 10;

/// A way to store text as bytes. Parse one from a name such as `utf-8`, `gbk`, `big5` or `cp1251`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(crate) &'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(name: &str) -> Result<Encoding, Error> {
        let label = match name.trim().to_ascii_lowercase().replace('_', "-").as_str() {
            "cp936" => "gbk".into(),
            "cp950" => "big5".into(),
            "utf-8-sig" => "utf-8".into(),
            "latin-1" => "latin1".into(),
            "utf16" => "utf-16".into(),
            other => other.replace("16-", "16"),
        };
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).map(Encoding).ok_or_else(|| {
            Error::File(format!(
                "there is no encoding {}; try utf-8, utf-16, gbk, gb18030, big5, windows-1250, windows-1251 or windows-1252",
                quoted(name)
            ))
        })
    }
}

impl Encoding {
    /// The bytes of `text`. Fails if the encoding lacks one of its characters, or is UTF-16.
    pub fn encode(self, text: &str) -> Result<Vec<u8>, Error> {
        let name = self.0.name();
        if self.0.output_encoding() != self.0 {
            return Err(Error::File(format!("{name} is read but not written; try utf-8")));
        }
        let (bytes, _, is_lossy) = self.0.encode(text);
        let is_missing = |symbol: &char| self.0.encode(symbol.encode_utf8(&mut [0; 4])).2;
        match is_lossy.then(|| text.chars().find(is_missing)).flatten() {
            Some(symbol) => Err(Error::File(format!(
                "{name} has no {symbol:?}; gb18030 and utf-8 have every character"
            ))),
            None => Ok(bytes.into_owned()),
        }
    }

    /// Damage becomes U+FFFD, except that a character cut short at the end is dropped.
    pub(crate) fn decode_lossy(self, bytes: &[u8]) -> String {
        let mut decoder = self.0.new_decoder_without_bom_handling();
        let room = decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default();
        let mut text = String::with_capacity(room);
        let _ = decoder.decode_to_string(bytes, &mut text, false);
        text
    }

    /// What `chardetng` takes `bytes` for. `region` is the top-level domain of where they come from.
    pub(crate) fn detect(bytes: &[u8], region: Option<&str>) -> Encoding {
        let end = bytes.len().min(encoding_rs::Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES);
        let mut detector = EncodingDetector::new();
        detector.feed(&bytes[..end], end == bytes.len());
        Encoding(detector.guess(region.map(str::as_bytes), true))
    }

    /// [`read_text`], in the encoding that the user may have `named`. It also names the encoding if that is
    /// only a guess.
    pub fn read_text(
        named: Option<Encoding>,
        reader: impl Read,
        most_bytes: usize,
    ) -> io::Result<(String, Option<&'static str>)> {
        let refusal = |reason: String| io::Error::new(ErrorKind::InvalidData, reason);
        let mut bytes = Vec::new();
        reader.take((most_bytes as u64).saturating_add(1)).read_to_end(&mut bytes)?;
        if bytes.len() > most_bytes {
            return Err(refusal(format!("it is longer than {most_bytes} bytes")));
        }
        // In `decode`, a byte-order mark overrides the encoding.
        match named.unwrap_or_else(|| Encoding::detect(&bytes, None)).0.decode(&bytes) {
            (text, used, false) if !text.contains('\0') => {
                let is_guess = named.is_none() && used.output_encoding() != encoding_rs::UTF_8;
                Ok((text.into_owned(), is_guess.then(|| used.name())))
            }
            (_, used, _) => Err(refusal(format!(
                "it is not text in {}; save it as UTF-8, or give its --encoding",
                used.name()
            ))),
        }
    }
}

/// Reads all of `reader`, unless that is more than `most_bytes`. A byte-order mark gives the encoding,
/// or else it is detected.
pub fn read_text(reader: impl Read, most_bytes: usize) -> io::Result<String> {
    Ok(Encoding::read_text(None, reader, most_bytes)?.0)
}
