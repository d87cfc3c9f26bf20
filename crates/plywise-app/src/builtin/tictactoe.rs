use plywise_games::tictactoe::{OpenLines, TicTacToe};

use crate::entry::{Entry, Recipe, Remark, Trial};

const CHINESE: &[(&str, &str)] = &[
    ("Tic-tac-toe", "井字棋"),
    ("mark", "棋子"),
    ("a complete line", "连成一线"),
    ("full board", "棋盘已满"),
    ("size", "棋盘大小"),
    ("width and height, up to 15x15; a position brings its own", "宽和高，最大 15x15"),
    ("line", "连子数"),
    (
        "the marks in a row that win; on larger boards the shorter side, up to 5",
        "连成几子获胜；大棋盘默认为短边的长度，最多 5",
    ),
    ("players", "人数"),
    ("2, or 3 with z as the third mark", "2 或 3，第三方用 Z"),
];

pub(super) fn entries() -> Vec<Entry> {
    let entry = Entry::of::<TicTacToe>("tictactoe")
        .about("Tic-tac-toe, on any board up to 15x15")
        .chinese(CHINESE)
        .remarks(Remark::winning_line)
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
