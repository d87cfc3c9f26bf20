//! The page's requests in WebAssembly, where `serve/site/worker.js` calls them.
//!
//! A site has two modules. One is the whole program, whose `main` offers its games. The other is this
//! library alone. It answers only for typed trees, so the linker leaves every game out of it.

use std::ffi::OsString;
use std::sync::OnceLock;

use plywise::search::Signal;
use plywise_app::api::{Call, Route};
use plywise_app::entry::Entry;
use plywise_app::json::Refusal;
use plywise_app::{Error, catalogue};
use plywise_games::embedded;
use serde_json::Value;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = plywise)]
extern "C" {
    fn progress(line: &str);
    fn weights(name: &str) -> Vec<u8>;
}

#[derive(Clone, Copy)]
struct Offer {
    games: &'static [Entry],
    route: fn(&str) -> Option<Route>,
}

static OFFER: OnceLock<Offer> = OnceLock::new();

pub(crate) fn status(games: Vec<Entry>, _arguments: Vec<OsString>) -> u8 {
    if let Err(error) = catalogue::install(games) {
        wasm_bindgen::throw_str(&error.to_string());
    }
    embedded::FETCH.get_or_init(|| weights);
    OFFER.get_or_init(|| Offer { games: catalogue::games(), route: Route::named });
    0
}

/// The last line of the answer, as the server would give it.
#[wasm_bindgen]
#[expect(unreachable_pub, reason = "wasm-bindgen exports only what is public")]
pub fn answer(route: &str, query: &str, body: &[u8]) -> String {
    outcome(route, query, body).map_or_else(Refusal::line, |line| line.to_string())
}

fn outcome(name: &str, query: &str, body: &[u8]) -> Result<Value, Error> {
    // Nothing unwinds here, so the page gets the cause and starts another worker.
    std::panic::set_hook(Box::new(|panic| {
        wasm_bindgen::throw_str(&format!("the program {panic}"))
    }));
    let Offer { games, route } =
        OFFER.get().copied().unwrap_or(Offer { games: &[], route: Route::of_trees });
    let route = route(name).ok_or_else(|| Error::Input("there is no such request".into()))?;
    if body.len() > route.largest_body {
        return Err(Error::Input(format!(
            "the request is too long; the limit is {} bytes",
            route.largest_body
        )));
    }
    let progress = &|line: Value| progress(&line.to_string());
    route.answer(&Call { games, engines: &[], body, query, signal: Signal::new(), progress })
}
