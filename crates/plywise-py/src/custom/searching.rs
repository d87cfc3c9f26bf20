//! A game in Python as an entry for searches, which start from any position and need no names for moves.

use std::sync::LazyLock;

use plywise::game::legal_moves;
use plywise::search::Algorithm;
use plywise::{Game, Player, Turn};
use plywise_app::entry::{Entry, Recipe};
use plywise_app::{Position, Searcher, Settings};
use plywise_games::diagram::{Diagram, Script};
use plywise_games::{Error, Notation, Rules, Style};
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::estimate::{BLIND, Estimate, estimate};
use super::{Custom, Move, senses};
use crate::failure::Result;
use crate::options::Options;

const NAME: &str = "a game in Python";

/// The entry of every such game of this kind.
pub(crate) fn entry(game: &Custom) -> &'static Entry {
    static OPEN: LazyLock<Entry> = LazyLock::new(|| judged_by(BLIND, false));
    static HIDDEN: LazyLock<Entry> = LazyLock::new(|| judged_by(BLIND, true));
    if game.kind().hidden { &HIDDEN } else { &OPEN }
}

fn judged_by(estimate: Estimate, is_hidden: bool) -> Entry {
    let recipe = Recipe::new("eval", "the caller's choice", move || estimate.clone());
    let builder = Entry::of::<Custom>(NAME).evaluators(recipe, []).senses(senses());
    if is_hidden { builder.build_hidden() } else { builder.build() }
}

/// A searcher with the evaluator that `options` or the class give, and what saved matches know it by.
pub(crate) fn searcher(
    game: &Custom,
    options: &Options<'_>,
    mut settings: Settings,
) -> Result<(Searcher, String)> {
    settings.eval = None;
    let (estimate, name) = estimate(game.now.state.bind(options.py()), options)?;
    let (identity, is_hidden) = (settings.identity(&name), game.kind().hidden);
    // An equilibrium would need the game's start.
    if is_hidden && settings.algorithm == Algorithm::Auto {
        settings.algorithm = Algorithm::Ismcts;
    }
    Ok((judged_by(estimate, is_hidden).searcher(settings)?, identity))
}

/// A line of moves from `position`: as text, or in such a game as its own objects.
pub(crate) fn objects<'py>(
    py: Python<'py>,
    position: &Position,
    line: &[String],
) -> Result<Vec<Bound<'py, PyAny>>> {
    let (mut position, mut objects) = (position.clone(), Vec::new());
    for (ply, text) in (1..).zip(line) {
        let Ok(game) = position.downcast::<Custom>() else {
            objects.push(PyString::new(py, text).into_any());
            continue;
        };
        objects.push(game.parse_move(text)?.object.bind(py).clone());
        if ply < line.len() {
            position.play(text)?;
        }
    }
    Ok(objects)
}

/// A move's text is its digest, which costs no call into Python. People see the styled one.
impl Notation for Custom {
    fn set_up(_: &Rules, _: Option<&str>) -> std::result::Result<Custom, Error> {
        Err(Error::Position(format!("{NAME} cannot be read from text")))
    }

    fn position_text(&self) -> String {
        self.key().map(|key| format!("{key:016x}")).unwrap_or_default()
    }

    fn move_text(&self, mv: &Move) -> String {
        format!("{:016x}", mv.digest)
    }

    fn styled_move(&self, mv: &Move, _: Style) -> String {
        format!("{mv:?}")
    }

    fn parse_move(&self, text: &str) -> std::result::Result<Move, Error> {
        let digest = u64::from_str_radix(text, 16).ok();
        let found = legal_moves(self).into_iter().find(|mv| Some(mv.digest) == digest);
        found.ok_or_else(|| Error::Move(format!("{text} is not a legal move")))
    }

    fn ending(&self) -> Option<&'static str> {
        matches!(self.turn(), Turn::Over(_)).then_some("the rules")
    }

    fn side_to_move(&self) -> Player {
        self.turn().player().unwrap_or(0)
    }

    fn player_name(&self, player: Player) -> &'static str {
        ["P1", "P2", "P3", "P4", "P5", "P6", "P7", "P8"][player]
    }

    fn diagram(&self, _: Player, _: Script) -> Diagram {
        Diagram::default()
    }
}
