use plywise_app::catalogue::{self, Entry};
use plywise_app::json;

use crate::failure::Failure;
use crate::output::{BOLD, say};

pub(crate) fn run(json: bool) -> Result<(), Failure> {
    catalogue::games()
        .iter()
        .try_for_each(|game| say(if json { json::game(game).to_string() } else { as_text(game) }))
}

fn as_text(game: &Entry) -> String {
    let kind = game.kind();
    let mut text = format!(
        "{BOLD}{}{BOLD:#}{}\n  {} player{}, {}, {}{}\n",
        game.name,
        if game.about == game.name { String::new() } else { format!(": {}", game.about) },
        kind.players,
        if kind.players == 1 { "" } else { "s" },
        if kind.zero_sum { "zero-sum" } else { "general-sum" },
        if kind.chance { "with chance" } else { "no chance" },
        if kind.hidden { ", hidden information" } else { "" },
    );
    for rule in game.rules {
        text +=
            &format!("  --rule {:16}{}\n", format!("{}={}", rule.key, rule.default), rule.about);
    }
    for evaluator in &game.evaluators {
        text += &format!("  --eval {:16}{}\n", evaluator.name, evaluator.about);
    }
    text
}
