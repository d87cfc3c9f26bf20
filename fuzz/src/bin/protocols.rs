//! What an interface says to an engine. It is Hub if the first letter is `h`, GTP if that is `p`, and
//! else UCI or UCCI.

#![no_main]

use std::io::{self, Read};

use plywise::Limits;
use plywise_app::{Settings, catalogue};
use plywise_games::Rules;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    // Text in UTF-16 would hide the last `quit`, and leave a search running.
    if matches!(data, [0xfe | 0xff, ..]) {
        return;
    }
    let (game, protocol, limits) = match data {
        [b'h', ..] => ("draughts", None, Limits::new()),
        [b'p', ..] => ("connect4", Some("gtp"), Limits::new().nodes(50)),
        _ => ("xiangqi", None, Limits::new()),
    };
    let (game, mut settings) = (catalogue::find(game).unwrap(), Settings::new());
    settings.options.hash_bytes = 0;
    let input = data.chain(&b"\nquit\n"[..]);
    game.serve_protocol(protocol, &Rules::new(), settings, limits, input, io::sink()).unwrap();
});
