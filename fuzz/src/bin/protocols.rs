//! What an interface says to an engine. It is Hub if the first letter is `h`, and else UCI or UCCI.

#![no_main]

use std::io::{self, Read};

use plywise_app::{Settings, catalogue};
use plywise_games::Rules;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    // Text in UTF-16 would hide the last `quit`, and leave a search running.
    if matches!(data, [0xfe | 0xff, ..]) {
        return;
    }
    let game =
        catalogue::find(if data.starts_with(b"h") { "draughts" } else { "xiangqi" }).unwrap();
    let mut settings = Settings::new();
    settings.options.hash_bytes = 0;
    game.serve_engine(&Rules::new(), settings, data.chain(&b"\nquit\n"[..]), io::sink()).unwrap();
});
