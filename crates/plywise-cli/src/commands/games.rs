use plywise_app::entry::Entry;
use plywise_app::{catalogue, json};

use crate::failure::Result;
use crate::output::{BOLD, counted, say, say_json};

pub(crate) fn run(json: bool) -> Result {
    let show = |game| if json { say_json(json::game(game)) } else { say(as_text(game)) };
    catalogue::games().iter().try_for_each(show)
}

fn as_text(game: &Entry) -> String {
    let kind = game.kind();
    let mut text = format!(
        "{BOLD}{}{BOLD:#}{}\n  {}, {}, {}{}\n",
        game.name,
        if game.about == game.name { String::new() } else { format!(": {}", game.about) },
        counted(kind.players as u64, "player"),
        if kind.zero_sum { "zero-sum" } else { "general-sum" },
        if kind.chance { "with chance" } else { "no chance" },
        if kind.hidden { ", hidden information" } else { "" },
    );
    let rules = game.rules.iter().map(|it| (format!("--rule {}={}", it.key, it.default), it.about));
    let evaluators = game.evaluators.iter().map(|it| (format!("--eval {}", it.name), it.about));
    let rows: Vec<_> = rules.chain(evaluators).collect();
    let width = rows.iter().map(|(flag, _)| flag.chars().count()).max().unwrap_or(0);
    for (flag, about) in rows {
        text += &format!("  {flag:width$}  {about}\n");
    }
    text
}
