use plywise_games::liars_dice::LiarsDice;

use crate::entry::Entry;

const CHINESE: &[(&str, &str)] = &[
    ("Liar's dice", "大话骰"),
    ("dice", "骰子数"),
    ("liar", "开"),
    ("the bid was true", "叫点属实"),
    ("the bid was false", "叫点不实"),
];

pub(super) fn entries() -> Vec<Entry> {
    let entry = Entry::of::<LiarsDice>("liars-dice")
        .about("Liar's dice, with bids on dice under two cups")
        .chinese(CHINESE)
        .examples(&["equilibrium liars-dice --output dice.json"]);
    vec![entry.build_hidden()]
}
