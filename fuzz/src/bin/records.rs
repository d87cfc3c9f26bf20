//! A file of games. What is read must be written, and then read back the same.

#![no_main]

use plywise_app::api::{Call, Route};
use plywise_app::{catalogue, records};
use plywise_games::Style;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    for record in records::reader(catalogue::games(), data).flatten().map(|reading| reading.record)
    {
        let text = record.write(Style::Usual).expect("a record that was read");
        let reader =
            records::reader(catalogue::games(), text.as_bytes()).game(record.game).unwrap();
        let again: Vec<_> = reader
            .map(|it| it.unwrap_or_else(|fault| panic!("{fault} in\n{text}")).record)
            .collect();
        assert!(again.len() == 1 && again[0].moves().eq(record.moves()), "{text}");
        // The page reads the notes of an analysis out of the comments.
        let body = serde_json::json!({ "record": text }).to_string();
        let (games, signal) = (catalogue::games(), Default::default());
        let call = Call {
            games,
            engines: &[],
            body: body.as_bytes(),
            query: "",
            signal,
            progress: &|_| {},
        };
        Route::named("nodes").unwrap().answer(&call).ok();
    }
});
