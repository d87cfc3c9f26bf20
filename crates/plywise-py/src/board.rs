//! Positions of the built-in games.

use plywise::Player;
use plywise_app::Position;
use plywise_app::catalogue::{self, Entry};
use plywise_app::picture::Picture;
use plywise_games::Rules;
use plywise_games::diagram::Script;
use pyo3::prelude::*;

use crate::custom::turn_object;
use crate::failure::Result;
use crate::{Dict, dict};

/// It never changes, so a search can read it while Python runs on.
#[pyclass(frozen, module = "plywise._native")]
pub(crate) struct Board {
    pub(crate) game: &'static Entry,
    pub(crate) rules: Rules,
    pub(crate) position: Position,
}

#[pymethods]
impl Board {
    #[new]
    fn new(game: &str, rules: Vec<String>, text: Option<&str>) -> Result<Board> {
        let (game, rules) = (catalogue::find(game)?, Rules::parse(rules)?);
        Ok(Board { game, position: game.position(&rules, text)?, rules })
    }

    fn game(&self) -> &'static str {
        self.game.name
    }

    fn text(&self) -> String {
        self.position.to_string()
    }

    fn kind(&self) -> (usize, bool, bool) {
        let kind = self.position.kind();
        (kind.players, kind.chance, kind.zero_sum)
    }

    fn player_names(&self) -> Vec<&'static str> {
        self.position.player_names()
    }

    fn turn<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        turn_object(py, self.position.turn())
    }

    fn result(&self) -> Option<(Vec<f64>, &'static str)> {
        self.position.verdict().map(|verdict| (verdict.payoffs, verdict.reason))
    }

    fn score(&self) -> Option<f64> {
        self.position.score()
    }

    fn key(&self) -> Option<u64> {
        self.position.key()
    }

    fn moves(&self) -> Vec<String> {
        self.position.moves()
    }

    fn probability(&self, outcome: &str) -> f64 {
        self.position.probability(outcome)
    }

    /// The board after a move, and the move's usual spelling.
    fn after(&self, text: &str) -> Result<(Board, String)> {
        self.changed(|position| position.play(text))
    }

    fn after_all(&self, text: &str) -> Result<(Board, Vec<String>)> {
        self.changed(|position| position.play_all(text))
    }

    fn styled(&self, line: Vec<String>, notation: &str) -> Result<Vec<String>> {
        Ok(self.position.styled(&line, notation.parse()?)?)
    }

    fn diagram(&self, viewer: Player, latin: bool) -> String {
        self.position.diagram(viewer, script(latin)).to_string()
    }

    fn svg(&self, viewer: Player, latin: bool) -> String {
        Picture::new(&self.position, viewer, script(latin)).svg()
    }
}

impl Board {
    fn changed<T>(
        &self,
        change: impl FnOnce(&mut Position) -> std::result::Result<T, plywise_app::Error>,
    ) -> Result<(Board, T)> {
        let mut position = self.position.clone();
        let played = change(&mut position)?;
        Ok((Board { game: self.game, rules: self.rules.clone(), position }, played))
    }
}

fn script(latin: bool) -> Script {
    if latin { Script::Latin } else { Script::Native }
}

#[pyfunction]
pub(crate) fn games(py: Python<'_>) -> PyResult<Vec<Dict<'_>>> {
    let describe = |game: &Entry| {
        let rules: Vec<_> = game.rules.iter().map(|it| (it.key, it.default, it.about)).collect();
        let evaluators: Vec<_> = game.evaluators.iter().map(|it| (it.name, it.about)).collect();
        let kind = game.kind();
        Ok(dict!(py,
            "name": game.name,
            "aliases": game.aliases,
            "about": game.about,
            "players": kind.players,
            "chance": kind.chance,
            "zero_sum": kind.zero_sum,
            "rules": rules,
            "evaluators": evaluators,
        ))
    };
    catalogue::games().iter().map(describe).collect()
}
