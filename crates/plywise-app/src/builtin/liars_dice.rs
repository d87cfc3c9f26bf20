use plywise_games::liars_dice::LiarsDice;

use crate::entry::Entry;

pub(super) fn entries() -> Vec<Entry> {
    let entry = Entry::of::<LiarsDice>("liars-dice")
        .about("Liar's dice, with bids on dice under two cups")
        .examples(&["equilibrium liars-dice --output dice.json"]);
    vec![entry.build_hidden()]
}
