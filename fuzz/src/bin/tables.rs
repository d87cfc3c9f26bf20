//! The first endgame table of checkers, with its checksum made right so that the rest is reached.

#![no_main]

use std::sync::LazyLock;

use plywise::game::Indexed;
use plywise_games::draughts::{Draughts, English};
use plywise_lab::tablebase::Tablebase;
use tempfile::TempDir;

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (mut bytes, game) = (data.to_vec(), Draughts::<English>::new());
    if let Some((head, rest)) = bytes.split_at_mut_checked(24) {
        head[20..].copy_from_slice(&crc32fast::hash(rest).to_le_bytes());
    }
    let material = game.materials(2)[0];
    std::fs::write(FOLDER.path().join(format!("checkers-{material}.table")), bytes).unwrap();
    if let Ok(tables) = Tablebase::open(&game, FOLDER.path()) {
        for index in (0..game.indices(material)).step_by(37) {
            game.position_at(material, index).map(|position| tables.probe(&position));
        }
    }
});
