//! A file of tuned numbers. The search must work with any that are accepted.

#![no_main]

use std::sync::LazyLock;

use plywise::game::Tuning;
use plywise::search::Options;
use plywise::{Engine, Game, Limits};
use plywise_games::xiangqi::{Classic, Xiangqi};
use tempfile::NamedTempFile;

static FILE: LazyLock<NamedTempFile> = LazyLock::new(|| NamedTempFile::new().unwrap());

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    std::fs::write(FILE.path(), data).unwrap();
    let Ok(tuning) = plywise_lab::tuning::read(FILE.path(), "russian", Tuning::new()) else {
        return;
    };
    let game = Xiangqi::new();
    let options = Options::new().hash_bytes(1 << 12).pruning(Some(game.pruning().tuning(tuning)));
    let mut engine = Engine::with_options(Classic::new(), options).unwrap();
    assert!(engine.search(&game, &Limits::new().nodes(2000)).unwrap().best_move().is_some());
});
