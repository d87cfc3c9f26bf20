//! Kalah, a game in which a player can move twice running. The tutorial in
//! `docs/library.md` walks through it.

mod rules;

use plywise::game::conformance::Check;
use plywise::{Engine, Game, Limits, Turn};
use rules::{Kalah, lead};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = Kalah::START;
    Check::new().game(&game)?;
    Check::new().evaluator(&game, lead)?;

    let mut engine = Engine::new(lead);
    while let Turn::Player(player) = game.turn() {
        let report = engine.search(&game, &Limits::new().depth([14, 4][player]))?;
        let pit = report.best_move().expect("the game is not over");
        println!("player {player} sows pit {pit}, and expects: {}", report.value);
        game.play(pit);
    }
    println!("{:?}", game.turn());
    Ok(())
}
