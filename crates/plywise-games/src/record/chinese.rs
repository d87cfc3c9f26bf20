//! What a record shows about its encoding: that it is of Xiangqi, and so likely to be in Chinese.

use encoding_rs::{BIG5, GB18030, WINDOWS_1251};

use super::{Encoding, words};

/// Most text in Big5 is also valid GB18030, but in only one reading are there moves.
fn by_moves(sample: &[u8]) -> Option<Encoding> {
    let [simplified, traditional] =
        [GB18030, BIG5].map(|it| words::chinese_moves(&Encoding(it).decode_lossy(sample)));
    (simplified != traditional).then_some(Encoding(if simplified > traditional {
        GB18030
    } else {
        BIG5
    }))
}

/// For the texts of a format that only Chinese programs write.
pub(super) fn encoding_of_fields(sample: &[u8]) -> Encoding {
    by_moves(sample).unwrap_or_else(|| Encoding::guess_chinese(sample))
}

/// For the lines of a text that are not UTF-8.
pub(super) fn encoding_of_lines(sample: &[u8], is_xiangqi: bool) -> Encoding {
    by_moves(sample).unwrap_or_else(|| {
        // Europeans play too. Their accents stand alone, and the detector knows Cyrillic.
        let has_words = is_xiangqi && sample.split(u8::is_ascii).any(|run| run.len() > 3);
        match Encoding::guess(sample) {
            guess if has_words && guess.0 != WINDOWS_1251 => Encoding::guess_chinese(sample),
            guess => guess,
        }
    })
}

/// Whether a line, in any encoding, is a tag or a board that only Xiangqi has.
pub(super) fn is_xiangqi(line: &[u8]) -> bool {
    let starts = |text: &str| {
        line.get(..text.len()).is_some_and(|it| it.eq_ignore_ascii_case(text.as_bytes()))
    };
    starts("[Red")
        || starts("[Game \"Chinese")
        || starts("[Dhtml")
        || line.iter().filter(|&&it| it == b'/').count() == 9
}
