//! A byte that picks the game, and then a line each of rules, a position and moves.

#![no_main]

use plywise::Limits;
use plywise_app::picture::Picture;
use plywise_app::{Settings, catalogue};
use plywise_games::Rules;
use plywise_games::diagram::Script;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    check(data);
});

fn check(data: &[u8]) -> Option<()> {
    let (pick, text) = data.split_first()?;
    let game = &catalogue::games()[usize::from(*pick) % catalogue::games().len()];
    let mut lines = str::from_utf8(text).ok()?.splitn(3, '\n');
    let rules = Rules::parse(lines.next()?.split_whitespace()).ok()?;
    let mut position = game.position(&rules, Some(lines.next()?)).ok()?;
    let text = position.to_string();
    assert_eq!(game.position(&rules, Some(&text)).expect("its own text").to_string(), text);
    position.play_all(lines.next()?).ok()?;

    Picture::new(&position, 0, Script::Native).svg();
    position.diagram(1, Script::Latin);
    for mv in position.moves().into_iter().take(12) {
        for &style in position.styles() {
            let written = position.styled(std::slice::from_ref(&mv), style).expect("a legal move");
            assert_eq!(position.clone().play(&written[0]).expect("its own spelling"), mv);
        }
    }
    let mut settings = Settings::new();
    settings.eval = game.evaluators.last().map(|it| it.name.into());
    settings.options.hash_bytes = 0;
    let report = game.searcher(settings).ok()?.search(&position, &Limits::new().nodes(20));
    let best = report.expect("a search").best_move()?.clone();
    assert!(position.moves().contains(&best));
    Some(())
}
