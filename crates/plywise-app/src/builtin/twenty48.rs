use plywise::eval::Zero;
use plywise_games::twenty48::{Heuristic, Learned, Twenty48};

use crate::entry::Either::{First, Second};
use crate::entry::{Entry, Recipe, Trial};

const CHINESE: &[(&str, &str)] = &[
    ("Player", "玩家"),
    ("no slide is possible", "无法再滑动"),
    ("up", "向上"),
    ("down", "向下"),
    ("left", "向左"),
    ("right", "向右"),
    ("size", "棋盘大小"),
    ("width and height, from 2x2 to 6x6; a position brings its own", "宽和高，从 2x2 到 6x6"),
    ("fours", "出 4 的概率"),
    ("the probability that a new tile is a 4", "新方块是 4 的概率"),
];

pub(super) fn entries() -> Vec<Entry> {
    let about = "an n-tuple network on 4x4, and heuristic on other boards";
    let learned = Recipe::new("learned", about, || First(Learned::default())).identity("learned 4");
    let about = "empty cells, pairs and order, written by hand";
    let heuristic = Recipe::new("heuristic", about, || Second(First(Heuristic)));
    let about = "only the score gained within the search";
    let score = Recipe::new("score", about, || Second(Second(Zero)));
    let entry = Entry::of::<Twenty48>("2048")
        .about("2048, on boards from 2x2 to 6x6")
        .chinese(CHINESE)
        .evaluators(learned, [heuristic, score])
        .weights(|bytes, _| Ok(First(Learned::from_bytes(bytes)?)))
        .ends_in_death()
        .bench(&[
            Trial::Search("2,0,0,0/4,2,0,0/64,16,8,2/1024,512,128,4", 4),
            Trial::Solve("0,0,0/0,0,0"),
        ]);
    vec![entry.build()]
}
