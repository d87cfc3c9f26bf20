//! A Xiangqi opponent for JavaScript. `docs/webassembly.md` says how to build it.

use std::time::Duration;

use plywise::eval::Network;
use plywise::search::Options;
use plywise::{Engine, Limits};
use plywise_games::Notation;
use plywise_games::xiangqi::{Encoder, Xiangqi};
use wasm_bindgen::prelude::*;

/// A game in progress, and the engine that plays it.
#[wasm_bindgen]
pub struct Opponent {
    game: Xiangqi,
    engine: Engine<Network<Encoder>>,
}

/// What a search found.
#[wasm_bindgen(getter_with_clone)]
pub struct Advice {
    /// The best move, unless the game is over.
    #[wasm_bindgen(js_name = move)]
    pub best_move: Option<String>,
    /// The value for the player to move, in words or points.
    pub value: String,
    /// The last depth that was completed.
    pub depth: u32,
    /// The positions searched.
    pub nodes: f64,
}

#[wasm_bindgen]
impl Opponent {
    /// From a FEN, or from the start.
    #[wasm_bindgen(constructor)]
    pub fn new(fen: Option<String>) -> Result<Opponent, JsError> {
        let game = fen.map_or(Ok(Xiangqi::new()), |fen| fen.parse())?;
        let engine = Engine::with_options(Xiangqi::network(), Options::new().remember(true))?;
        Ok(Opponent { game, engine })
    }

    /// Plays a move, in any notation.
    pub fn play(&mut self, text: &str) -> Result<(), JsError> {
        let mv = self.game.parse_move(text)?;
        plywise::Game::play(&mut self.game, &mv);
        Ok(())
    }

    /// Searches for this long, or for fewer `nodes` if they are given.
    pub fn search(&mut self, milliseconds: u32, nodes: Option<u32>) -> Result<Advice, JsError> {
        let mut limits = Limits::new().time(Duration::from_millis(milliseconds.into()));
        limits.nodes = nodes.map(u64::from);
        let report = self.engine.search(&self.game, &limits)?;
        Ok(Advice {
            best_move: report.best_move().map(|mv| self.game.move_text(mv)),
            value: report.value.to_string(),
            depth: report.depth,
            nodes: report.nodes as f64,
        })
    }
}
