use plywise_games::einstein::{EinStein, Race};

use crate::entry::{Entry, Recipe, Remark, Trial};

const CHINESE: &[(&str, &str)] = &[
    ("EinStein würfelt nicht!", "爱恩斯坦棋"),
    ("Red", "红方"),
    ("Blue", "蓝方"),
    ("The die shows", "骰子点数为"),
    ("all cubes taken", "棋子被吃光"),
    ("the far corner", "到达对角"),
    (
        "The die says which cube moves: its number, or else the next above or below.",
        "须走与骰子点数相同的棋子；若已被吃，则走点数最接近的棋子。",
    ),
];

pub(super) fn entries() -> Vec<Entry> {
    let entry = Entry::of::<EinStein>("einstein")
        .about("EinStein würfelt nicht!, a race with a die")
        .chinese(CHINESE)
        .remarks(|_| {
            Remark::new().obstacle(
                "The die says which cube moves: its number, or else the next above or below.",
            )
        })
        .colours(&["#c8372d", "#2563b8"])
        .chance_words("The die shows")
        .evaluators(Recipe::new("race", "how near the goal each roll's cube is", Race::default), [])
        .features()
        .bench(&[Trial::Search("start", 6)]);
    vec![entry.build()]
}
