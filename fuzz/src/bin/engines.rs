//! What another engine prints, in a match and in an analysis. The first byte chooses the protocol.

#![no_main]

use std::sync::LazyLock;

use plywise::Limits;
use plywise_app::analysis::Analyst;
use plywise_app::matches::{self, ExternalEngine, Program};
use plywise_app::{Settings, catalogue, records};
use plywise_games::Style;
use tempfile::NamedTempFile;

static FILE: LazyLock<NamedTempFile> = LazyLock::new(|| NamedTempFile::new().unwrap());

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    // SAFETY: ignoring a signal installs no handler. Rust's own `main` does this, and libFuzzer's does not.
    unsafe { libc::signal(libc::SIGPIPE, libc::SIG_IGN) };
    let (name, protocol, first_move) = match data {
        [b'h', ..] => ("draughts", "hub", "32-28"),
        [b'p', ..] => ("connect4", "gtp", "4"),
        [b'c', ..] => ("xiangqi", "ucci", "h2e2"),
        _ => ("xiangqi", "uci", "h2e2"),
    };
    std::fs::write(FILE.path(), data).unwrap();
    let (game, limits) = (catalogue::find(name).unwrap(), Limits::new().depth(1));
    let mut program = Program::default();
    program.command = vec!["cat".into(), FILE.path().display().to_string()];
    program.protocol = Some(protocol.into());
    let mut settings = Settings::new();
    settings.options.hash_bytes = 0;

    let start = game.position(&program.rules, None).unwrap();
    let sides = [
        matches::program("other", limits.clone(), game, program.clone()).unwrap(),
        matches::searcher("ours", limits.clone(), game, &start, settings.clone()).unwrap(),
    ];
    let games = matches::of(game, vec![start]).unwrap().pairs(1).random_plies(0);
    games.play(sides, |_, _| {}).ok();

    let Ok(engine) = ExternalEngine::start(game, program) else { return };
    let text = format!("[Game \"{name}\"]\n1. {first_move} *");
    let read = |text: &str| {
        records::reader(catalogue::games(), text.as_bytes()).next().unwrap().unwrap().record
    };
    let mut analyst =
        Analyst::new(game, settings, limits, 1).unwrap().engine(Some(&engine)).unwrap();
    // Its name and its values go into the record, which must still read back.
    if let Ok(analysis) = analyst.analyse(&read(&text), |_| {}) {
        let annotated = analysis.annotated(Default::default()).write(Style::Usual).unwrap();
        assert!(read(&annotated).moves().eq(analysis.record.moves()), "{annotated}");
    }
});
