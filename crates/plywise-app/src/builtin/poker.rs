use plywise_games::poker::Poker;

use crate::entry::Entry;

const CHINESE: &[(&str, &str)] = &[
    ("Poker", "扑克"),
    ("deck", "牌组"),
    ("check", "过牌"),
    ("bet", "下注"),
    ("fold", "弃牌"),
    ("call", "跟注"),
    ("raise", "加注"),
    ("a fold", "对方弃牌"),
    ("the showdown", "摊牌"),
];

pub(super) fn entries() -> Vec<Entry> {
    let entry = Entry::of::<Poker>("poker")
        .about("Poker, with one card each: Leduc's or Kuhn's")
        .chinese(CHINESE)
        .examples(&["equilibrium poker --rule deck=kuhn"]);
    vec![entry.build_hidden()]
}
