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
    ("a fold", "一方弃牌"),
    (
        "leduc, with six cards and two rounds, or kuhn, with three and one",
        "leduc 有六张牌、两轮下注；kuhn 有三张牌、一轮下注",
    ),
    ("Table", "公共牌"),
    ("{chips} in the pot", "已下注 {chips}"),
    ("A bet or a raise is {chips}.", "每次下注或加注 {chips}。"),
    ("{side} checks", "{side}过牌"),
    ("{side} bets", "{side}下注"),
    ("{side} folds", "{side}弃牌"),
    ("{side} calls", "{side}跟注"),
    ("{side} raises", "{side}加注"),
    ("the showdown", "摊牌"),
];

pub(super) fn entries() -> Vec<Entry> {
    let entry = Entry::of::<Poker>("poker")
        .about("Poker, with one card each: Leduc's or Kuhn's")
        .chinese(CHINESE)
        .stake(|position, player| {
            position.downcast::<Poker>().map_or(0.0, |it| it.stake(player).into())
        })
        .examples(&["equilibrium poker --rule deck=kuhn"]);
    vec![entry.build_hidden()]
}
