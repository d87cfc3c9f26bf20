use plywise_games::connect4::{Connect4, Threats};

use crate::entry::{Entry, Recipe, Remark, Trial};

/// Made by `plywise learn connect4 --time 5m`.
const LEARNED: &[u8] = include_bytes!("../../learned/connect4.safetensors");

const CHINESE: &[(&str, &str)] = &[
    ("Connect Four", "四子棋"),
    ("X", "红方"),
    ("O", "黄方"),
    ("disc", "棋子"),
    ("four in a line", "四子连线"),
    ("full board", "棋盘已满"),
];

pub(super) fn entries() -> Vec<Entry> {
    let threats = Recipe::new("threats", "threats, their rows, and the centre", Threats::default);
    let entry = Entry::of::<Connect4>("connect4")
        .about("Connect Four")
        .chinese(CHINESE)
        .book(include_str!("../../books/connect4.book"))
        .remarks(Remark::winning_line)
        .colours(&["#e0392d", "#f7c81e"])
        .evaluators(threats, [])
        .learned("learned", "what `learn` makes in five minutes; stronger than threats", LEARNED)
        .features()
        .bench(&[Trial::Search("start", 14), Trial::Solve("5734741453")])
        .examples(&["solve connect4 --position 3643554232"]);
    vec![entry.build()]
}
