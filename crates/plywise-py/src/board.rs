//! A position with its entry, of a built-in game or of one in Python.

use plywise::Player;
use plywise::search::Signal;
use plywise_app::entry::Entry;
use plywise_app::picture::Picture;
use plywise_app::{Error, Position, Searcher, Settings, catalogue, json, records, surviving};
use plywise_games::Rules;
use plywise_games::diagram::Script;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::custom::{Custom, PendingException, hosting, searching, turn_object};
use crate::failure::{Failure, Result, refusal};
use crate::options::Options;
use crate::running::interruptible;

/// It never changes, so a search can read it while Python runs on.
#[pyclass(frozen, module = "plywise._native")]
#[derive(Clone)]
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

    /// The start of a game in Python. Only one that `judges` has the class's evaluator.
    #[staticmethod]
    fn own(state: &Bound<'_, PyAny>, judges: bool) -> Result<Board> {
        Board::start(match judges {
            true => Box::leak(Box::new(hosting::entry(state, true)?)),
            false => hosting::rules(state)?,
        })
    }

    /// A copy of its object, if the game is in Python.
    pub(crate) fn state<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.custom().map(|game| game.state(py)).transpose()
    }

    /// The text of a move, which a game in Python may give as its own object.
    pub(crate) fn name(&self, mv: &Bound<'_, PyAny>) -> Result<String> {
        let Some(game) = self.custom() else { return Ok(mv.str()?.to_string()) };
        match surviving(|| game.find_move(mv))?? {
            Some(found) => hosting::name_of(&self.position, found),
            None if mv.is_instance_of::<PyString>() => Ok(mv.to_string()),
            None => Ok(mv.repr()?.to_string()),
        }
    }

    fn game(&self) -> &'static str {
        self.game.name
    }

    fn rules(&self) -> Vec<(&str, &str)> {
        self.rules.iter().collect()
    }

    /// The tags that name the players in a record.
    fn side_tags(&self) -> Vec<String> {
        let players = 0..self.position.kind().players;
        players.map(|player| records::side_tag(&self.position, player)).collect()
    }

    fn text(&self) -> String {
        self.position.to_string()
    }

    fn kind(&self) -> (usize, bool, bool, bool) {
        let kind = self.position.kind();
        (kind.players, kind.chance, kind.zero_sum, kind.hidden)
    }

    fn information(&self, player: Player) -> Result<String> {
        Ok(surviving(|| self.position.information(player))?)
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

    fn diagram(&self, viewer: Player, latin: bool) -> Result<String> {
        Ok(surviving(|| self.position.diagram(viewer, script(latin)))?.to_string())
    }

    fn svg(&self, viewer: Player, latin: bool) -> String {
        Picture::new(&self.position, viewer, script(latin)).svg()
    }
}

impl Board {
    /// That of a `Position`, or else the start of a game in Python, with rules alone.
    pub(crate) fn of(game: &Bound<'_, PyAny>) -> Result<Board> {
        let class = game.py().import("plywise._position")?.getattr("Position")?;
        let inner = if game.is_instance(&class)? { game.getattr("_board")? } else { game.clone() };
        inner.cast::<Board>().map_or_else(|_| Board::own(game, false), |it| Ok(it.get().clone()))
    }

    /// A built-in game's own, or else a position of a game in Python that needs no names for its moves.
    pub(crate) fn to_search(game: &Bound<'_, PyAny>, pending: &PendingException) -> Result<Board> {
        match game.cast::<Board>() {
            Ok(board) => Ok(board.get().clone()),
            Err(_) => Ok(Board::of_custom(Custom::new(game, pending)?)),
        }
    }

    pub(crate) fn of_custom(custom: Custom) -> Board {
        let game = searching::entry(&custom);
        Board { game, rules: Rules::new(), position: game.position_of(custom) }
    }

    /// With the score that `options` give to a `Position` that is searched as Python code.
    pub(crate) fn banking(self, options: &Options<'_>) -> Result<Board> {
        let banked = options.get("banked")?.filter(|_| self.custom().is_some());
        Ok(Board {
            position: banked.into_iter().fold(self.position, Position::having_earned),
            ..self
        })
    }

    /// The game, if it is written in Python.
    pub(crate) fn custom(&self) -> Option<&Custom> {
        hosting::game_at(&self.position)
    }

    pub(crate) fn searcher(&self, options: &Options<'_>, settings: Settings) -> Result<Searcher> {
        match self.custom() {
            Some(game) => Ok(searching::searcher(game, options, settings)?.0),
            None => Ok(options.py().detach(|| self.game.searcher(settings))?),
        }
    }

    /// Runs a job that `signal` stops. Python code stays on the caller's thread, where its debugger and
    /// thread-local state are, and notices Ctrl-C by itself.
    pub(crate) fn run<T: Send>(
        &self,
        py: Python<'_>,
        signal: &Signal,
        job: impl FnOnce() -> Result<T> + Send,
    ) -> Result<T> {
        if self.custom().is_some() { job() } else { interruptible(py, signal, job) }
    }

    /// Why a search failed, with any advice of the game's own.
    pub(crate) fn explained(&self, error: Error) -> Failure {
        let lacks_deal = error.is_bad_input() && error.to_string().contains("`deal`");
        match self.custom().filter(|_| lacks_deal).and_then(Custom::advice_without_deal) {
            Some(advice) => refusal(format_args!("ismcts cannot search this game: {advice}")),
            None => error.into(),
        }
    }

    fn start(game: &'static Entry) -> Result<Board> {
        let rules = Rules::new();
        Ok(Board { game, position: surviving(|| game.position(&rules, None))??, rules })
    }

    /// Another position of this game.
    pub(crate) fn with(&self, position: Position) -> Board {
        Board { game: self.game, rules: self.rules.clone(), position }
    }

    fn changed<T>(
        &self,
        change: impl FnOnce(&mut Position) -> std::result::Result<T, Error>,
    ) -> Result<(Board, T)> {
        surviving(|| {
            let mut position = self.position.clone();
            let played = change(&mut position)?;
            Ok((self.with(position), played))
        })?
    }
}

fn script(latin: bool) -> Script {
    if latin { Script::Latin } else { Script::Native }
}

#[pyfunction]
pub(crate) fn games(py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
    Ok(pythonize::pythonize(py, &Vec::from_iter(catalogue::games().iter().map(json::game)))?)
}
