use plywise_games::tictactoe::{OpenLines, TicTacToe};

use crate::entry::{Entry, Recipe, Trial};

pub(super) fn entries() -> Vec<Entry> {
    let entry = Entry::of::<TicTacToe>("tictactoe")
        .about("Tic-tac-toe, on any board up to 15x15")
        .colours(&["#c8372d", "#2563b8", "#1d8a55"])
        .evaluators(Recipe::new("lines", "the lines that are still open", OpenLines::default), [])
        .features()
        .bench(&[
            Trial::Search("......./......./......./...x.../......./......./.......", 5),
            Trial::Solve("..../..../..../...."),
        ])
        .examples(&[
            "play tictactoe --rule size=7x7 --rule line=4",
            "explain tictactoe --position xo./.x./..o --depth 2",
        ]);
    vec![entry.build()]
}
