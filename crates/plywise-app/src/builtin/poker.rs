use plywise_games::poker::Poker;

use crate::entry::Entry;

pub(super) fn entries() -> Vec<Entry> {
    let entry = Entry::of::<Poker>("poker")
        .about("Poker, with one card each: Leduc's or Kuhn's")
        .examples(&["equilibrium poker --rule deck=kuhn"]);
    vec![entry.build_hidden()]
}
