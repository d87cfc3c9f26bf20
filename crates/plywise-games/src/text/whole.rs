//! Whole files of text, as people save them.

use std::io::{self, ErrorKind, Read};

use chardetng::EncodingDetector;
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

/// Reads all of `reader`, unless that is more than `most_bytes`.
///
/// It takes UTF-8, and UTF-16 with or without a byte-order mark. Anything else is taken for the
/// older encoding that fits it best, such as Windows-1252 or GBK.
pub fn read_text(reader: impl Read, most_bytes: usize) -> io::Result<String> {
    let refusal = |reason: String| io::Error::new(ErrorKind::InvalidData, reason);
    let mut bytes = Vec::new();
    reader.take((most_bytes as u64).saturating_add(1)).read_to_end(&mut bytes)?;
    if bytes.len() > most_bytes {
        return Err(refusal(format!("the text is longer than {most_bytes} bytes")));
    }
    // UTF-16 has a 0 beside each ASCII character, and no other text has any.
    let encoding = match (Encoding::for_bom(&bytes), bytes.iter().position(|&byte| byte == 0)) {
        (Some((encoding, _)), _) => encoding,
        (None, Some(_)) => {
            let zeros =
                |first| bytes.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
            if zeros(0) > zeros(1) { UTF_16BE } else { UTF_16LE }
        }
        (None, None) => match String::from_utf8(bytes) {
            Ok(text) => return Ok(text),
            Err(error) => {
                bytes = error.into_bytes();
                let mut detector = EncodingDetector::new();
                detector.feed(&bytes[..bytes.len().min(1 << 20)], bytes.len() <= 1 << 20);
                detector.guess(None, false)
            }
        },
    };
    match encoding.decode(&bytes) {
        (text, _, false) if !text.contains('\0') => Ok(text.into_owned()),
        _ => Err(refusal("it is not text in an encoding that is known; save it as UTF-8".into())),
    }
}
