use plywise_games::liars_dice::LiarsDice;

use crate::entry::Entry;

const CHINESE: &[(&str, &str)] = &[
    ("Liar's dice", "大话骰"),
    ("dice", "骰子数"),
    ("each player's dice, from 1 to 5", "每人的骰子数，1 到 5"),
    ("{side} bids {count}x{face}.", "{side}叫 {count} 个 {face}。"),
    ("{side} says liar.", "{side}开。"),
    ("The dice show {count}x{face}.", "实际有 {count} 个 {face}。"),
    ("2x5 bids two fives.", "2x5 即叫两个 5。"),
    ("Sixes are wild.", "6 可当任何点数。"),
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
