use plywise::eval::Zero;
use plywise_games::twenty48::{Heuristic, Learned, Twenty48};

use crate::entry::Either::{First, Second};
use crate::entry::{Entry, Recipe, Trial};

pub(super) fn entries() -> Vec<Entry> {
    let about = "an n-tuple network on 4x4, and heuristic on other boards";
    let learned = Recipe::new("learned", about, || First(Learned::default()));
    let about = "empty cells, pairs and order, written by hand";
    let heuristic = Recipe::new("heuristic", about, || Second(First(Heuristic::default())));
    let about = "only the score gained within the search";
    let score = Recipe::new("score", about, || Second(Second(Zero)));
    let entry = Entry::of::<Twenty48>("2048")
        .about("2048, on boards from 2x2 to 6x6")
        .evaluators(learned, [heuristic, score])
        .weights(|bytes, _| Ok(First(Learned::from_bytes(bytes)?)))
        .bench(&[
            Trial::Search("2,0,0,0/4,2,0,0/64,16,8,2/1024,512,128,4", 4),
            Trial::Solve("0,0,0/0,0,0"),
        ]);
    vec![entry.build()]
}
