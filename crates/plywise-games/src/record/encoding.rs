//! The way from bytes to text, and back.

use std::str::FromStr;

use chardetng::EncodingDetector;
use encoding_rs::{
    BIG5, GB18030, GBK, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252,
};

use crate::Error;
use crate::error::quoted;

/// The most of a text that the detector is shown.
const SAMPLE_BYTES: usize = 1 << 20;
/// With fewer bytes outside ASCII, the detector needs a hint of the region.
const ENOUGH_LETTERS: usize = 32;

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

    pub(crate) fn decode(self, bytes: &[u8]) -> Option<String> {
        self.0.decode_without_bom_handling_and_without_replacement(bytes).map(String::from)
    }

    /// Damage becomes U+FFFD, except that a character cut short at the end is dropped.
    pub(crate) fn decode_lossy(self, bytes: &[u8]) -> String {
        let mut decoder = self.0.new_decoder_without_bom_handling();
        let room = decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default();
        let mut text = String::with_capacity(room);
        let _ = decoder.decode_to_string(bytes, &mut text, false);
        text
    }

    /// The kind of UTF-16 that a text starting with `head` is in, if any. A byte-order mark counts
    /// for more than the encoding that the user `named`.
    pub(crate) fn utf16(head: &[u8], named: Option<Encoding>) -> Option<Encoding> {
        // Without a mark, it shows by the 0 beside each ASCII character.
        let zeros = |first| head.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
        let leads = |first: usize| zeros(first) > 4 * zeros(1 - first) + (head.len() / 32).max(1);
        let marked = encoding_rs::Encoding::for_bom(head).map(|it| it.0);
        let encoding = match (marked.or(named.map(|it| it.0)), head) {
            (Some(known), _) => known,
            // A pipe may bring the mark a byte at a time.
            (None, [0xfe]) => UTF_16BE,
            (None, [0xff]) => UTF_16LE,
            (None, _) if leads(0) => UTF_16BE,
            (None, _) if leads(1) => UTF_16LE,
            (None, _) => return None,
        };
        [UTF_16BE, UTF_16LE].contains(&encoding).then_some(Encoding(encoding))
    }

    /// UTF-8 if `bytes` are that, or else the older encoding that fits them best.
    pub(crate) fn guess(bytes: &[u8]) -> Encoding {
        if str::from_utf8(bytes).is_ok() {
            return Encoding(UTF_8);
        }
        let (guess, letters) = (detect(bytes, None), || bytes.iter().filter(|it| !it.is_ascii()));
        let is_common =
            [WINDOWS_1250, WINDOWS_1251, WINDOWS_1252, GB18030, BIG5].contains(&guess.0);
        // A name or two fit many encodings, so the places where these games are played decide.
        let region = match guess.0.is_single_byte() {
            // These are é, è, à, ë, ï and ç.
            true if letters().all(|it| b"\xe9\xe8\xe0\xeb\xef\xe7".contains(it)) => "fr",
            _ if is_common || letters().count() >= ENOUGH_LETTERS => return guess,
            true => "ru",
            false => "sg",
        };
        detect(bytes, Some(region))
    }

    /// The encoding of text that is known to be Chinese.
    pub(crate) fn guess_chinese(bytes: &[u8]) -> Encoding {
        // Singapore uses both scripts, and the simplified one more.
        Encoding(if detect(bytes, Some("sg")).0 == BIG5 { BIG5 } else { GB18030 })
    }
}

/// `region` is a country's top-level domain.
fn detect(bytes: &[u8], region: Option<&str>) -> Encoding {
    let mut detector = EncodingDetector::new();
    detector.feed(&bytes[..bytes.len().min(SAMPLE_BYTES)], bytes.len() <= SAMPLE_BYTES);
    let guess = detector.guess(region.map(str::as_bytes), false);
    Encoding(if guess == GBK { GB18030 } else { guess })
}
