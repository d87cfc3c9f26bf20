//! A request of the page: a route's name, a line break, and the body.

#![no_main]

use plywise::search::Signal;
use plywise_app::api::{Call, Route};
use plywise_app::catalogue;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some((name, body)) = text.split_once('\n') else { return };
    // Searches end at once, as when the page has gone.
    let signal = Signal::new();
    signal.stop();
    let (games, body) = (catalogue::games(), body.as_bytes());
    let call = Call { games, engines: &[], body, query: "", signal, progress: &|_| {} };
    Route::named(name).map(|route| route.answer(&call));
});
