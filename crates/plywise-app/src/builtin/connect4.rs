use plywise_games::connect4::{Connect4, Threats};

use crate::entry::{Entry, Recipe, Trial};

pub(super) fn entries() -> Vec<Entry> {
    let threats = Recipe::new("threats", "threats, their rows, and the centre", Threats::default);
    let entry = Entry::of::<Connect4>("connect4")
        .about("Connect Four")
        .colours(&["#e0392d", "#f7c81e"])
        .evaluators(threats, [])
        .features()
        .bench(&[Trial::Search("start", 14), Trial::Solve("5734741453")])
        .examples(&["solve connect4 --position 3643554232"]);
    vec![entry.build()]
}
