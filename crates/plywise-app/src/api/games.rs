//! The games, with all that the page must know of each.

use plywise_games::Rules;
use plywise_games::diagram::Script;
use serde::Serialize;

use crate::Error;
use crate::entry::Entry;
use crate::json::{self, Pairs};
use crate::matches::ExternalEngine;

#[derive(Serialize)]
pub(super) struct Game {
    #[serde(flatten)]
    listed: json::Game,
    sides: Vec<&'static str>,
    colours: Vec<&'static str>,
    notations: Vec<String>,
    notation_labels: Vec<&'static str>,
    chance_words: &'static str,
    records: bool,
    flips: bool,
    scripts: bool,
    setup: bool,
    chinese: Pairs<&'static str, &'static str>,
    featured: bool,
    engine: Option<String>,
}

pub(super) fn describe(game: &Entry, engine: Option<&ExternalEngine>) -> Result<Game, Error> {
    let start = game.position(&Rules::new(), None)?;
    let (layout, presentation) = (start.layout(Script::Native), start.presentation());
    let mut styles = start.styles().to_vec();
    styles.sort_by_key(|&it| it != presentation.record_style);
    Ok(Game {
        listed: json::game(game),
        sides: start.player_names(),
        colours: (0..start.kind().players).map(|player| presentation.colour(player)).collect(),
        notations: styles.iter().map(|style| style.to_string()).collect(),
        notation_labels: styles.iter().map(|style| style.label()).collect(),
        chance_words: presentation.chance_words,
        records: true,
        flips: layout.bottom.is_some(),
        scripts: layout != start.layout(Script::Latin),
        setup: start.layout_text(&layout, 0).is_some(),
        chinese: Pairs(presentation.chinese.to_vec()),
        featured: game.details.is_featured,
        engine: engine.map(|it| it.name().into()),
    })
}
