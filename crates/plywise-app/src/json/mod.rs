//! What the commands print with `--json`, the web page's requests give, and Python's values are made from.
//! `docs/command-line.md` says what each key means.

mod records;
mod trees;

use std::fmt;

use plywise::search::Line;
use plywise::{Player, Report, Turn, Value};
use plywise_games::Style;
pub use records::{Analysed, Recorded, analysis, reading};
use serde::{Serialize, Serializer};
pub use trees::{Compared, Explained, comparison, explanation};

use crate::Position;
use crate::entry::Entry;
use crate::wording::{move_names, rounded};

/// A number that has no decimal point if it is whole. It displays rounded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number(pub f64);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let is_whole = self.0.fract() == 0.0 && self.0.abs() < 1e15;
        if is_whole { out.serialize_i64(self.0 as i64) } else { out.serialize_f64(self.0) }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        rounded(self.0).fmt(f)
    }
}

/// A win or a loss is a number past any estimate.
impl From<Value> for Number {
    fn from(value: Value) -> Number {
        Number(value.number())
    }
}

/// Keys and values, which serialize as a map in their own order.
pub struct Pairs<K, V>(pub Vec<(K, V)>);

impl<K: Serialize, V: Serialize> Serialize for Pairs<K, V> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

/// What is given in place of an answer.
#[derive(Serialize)]
pub struct Refusal {
    /// The cause.
    pub error: String,
    /// Which game of a file is at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub number: Option<u64>,
}

impl Refusal {
    /// As JSON, for a cause that is no one game of a file.
    pub fn line(cause: impl ToString) -> String {
        let refusal = Refusal { error: cause.to_string(), number: None };
        serde_json::to_string(&refusal).expect("plain text")
    }
}

/// How a game ended.
#[derive(Serialize)]
pub struct Outcome {
    payoffs: Vec<Number>,
    reason: &'static str,
}

/// None unless the game is over.
pub fn result(position: &Position) -> Option<Outcome> {
    let verdict = position.verdict()?;
    let payoffs = verdict.payoffs.into_iter().map(Number).collect();
    Some(Outcome { payoffs, reason: verdict.reason })
}

/// A game of the catalogue.
#[derive(Serialize)]
pub struct Game {
    name: &'static str,
    aliases: &'static [&'static str],
    about: &'static str,
    players: usize,
    chance: bool,
    zero_sum: bool,
    hidden: bool,
    rules: Vec<Choice>,
    evaluators: Vec<Choice>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Choice {
    Rule { key: &'static str, default: &'static str, about: &'static str },
    Evaluator { name: &'static str, about: &'static str },
}

/// As `games` prints it.
pub fn game(game: &Entry) -> Game {
    let kind = game.kind();
    let rules = game.rules.iter();
    let rules = rules.map(|it| Choice::Rule { key: it.key, default: it.default, about: it.about });
    let evaluators =
        game.evaluators.iter().map(|it| Choice::Evaluator { name: it.name, about: it.about });
    Game {
        name: game.name,
        aliases: game.aliases,
        about: game.about,
        players: kind.players,
        chance: kind.chance,
        zero_sum: kind.zero_sum,
        hidden: kind.hidden,
        rules: rules.collect(),
        evaluators: evaluators.collect(),
    }
}

/// A position with its legal moves.
#[derive(Serialize)]
pub struct State {
    position: String,
    turn: Option<Actor>,
    moves: Vec<String>,
    result: Option<Outcome>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<Number>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Actor {
    Chance,
    /// From 1.
    #[serde(untagged)]
    Player(Player),
}

/// As `moves` prints it.
pub fn position(position: &Position, style: Style) -> State {
    let turn = match position.turn() {
        Turn::Player(player) => Some(Actor::Player(player + 1)),
        Turn::Chance => Some(Actor::Chance),
        Turn::Over(_) => None,
    };
    let (moves, score) = (move_names(position, style), position.score().map(Number));
    State { position: position.to_string(), turn, moves, result: result(position), score }
}

/// What a search found.
#[derive(Serialize)]
pub struct Search {
    position: String,
    r#move: Option<String>,
    value: Number,
    win_in: Option<i64>,
    line: Vec<String>,
    depth: u32,
    nodes: u64,
    seconds: f64,
    pub(crate) top: Vec<Candidate>,
    result: Option<Outcome>,
    #[serde(skip_serializing_if = "Option::is_none")]
    playouts: Option<u64>,
}

#[derive(Serialize)]
pub(crate) struct Candidate {
    r#move: String,
    value: Number,
    win_in: Option<i64>,
    line: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    visits: Option<u64>,
    /// For the page: the line in its notation, and the value in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) names: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) worth: Option<String>,
}

/// As `best` prints it.
pub fn search(position: &Position, report: &Report<String>) -> Search {
    let playouts = (report.playouts > 0).then_some(report.playouts);
    let candidate = |line: &Line<String>| Candidate {
        r#move: line.moves[0].clone(),
        value: line.value.into(),
        win_in: position.win_in(line),
        line: line.moves.clone(),
        visits: playouts.and(Some(line.visits)),
        names: None,
        worth: None,
    };
    Search {
        position: position.to_string(),
        r#move: report.best_move().cloned(),
        value: report.value.into(),
        win_in: report.top.first().and_then(|line| position.win_in(line)),
        line: report.line().to_vec(),
        depth: report.depth,
        nodes: report.nodes,
        seconds: report.elapsed.as_secs_f64(),
        top: report.top.iter().map(candidate).collect(),
        result: result(position),
        playouts,
    }
}
