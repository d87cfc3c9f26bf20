//! A Gambit file through the solver and its pictures, or a strategy for Kuhn poker through its assessment.

#![no_main]

use plywise::hidden::{Cfr, ExtensiveForm};
use plywise_app::catalogue;
use plywise_games::Rules;
use plywise_lab::strategy;

const MEMORY: usize = 1 << 22;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(game) = ExtensiveForm::read(text, MEMORY)
        && let Ok(found) = Cfr::new().iterations(3).solve(&game)
    {
        let _ = (game.outline(&found.strategy), game.svg(&found.strategy));
    }
    if let Ok((_, strategy)) = strategy::parse(text.as_bytes()) {
        let rules = Rules::parse(["deck=kuhn"]).unwrap();
        let start = catalogue::find("poker").unwrap().position(&rules, None).unwrap();
        let game = ExtensiveForm::new(start.whole_game().unwrap(), MEMORY).unwrap();
        assert!(!game.assess(&strategy).is_ok_and(|it| it.exploitability().is_nan()));
    }
});
