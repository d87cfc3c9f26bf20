//! The interface's end of Hub.

use plywise::{Limits, Value};
use plywise_lab::matches::{Answer, Contestant, Question};

use super::external::{Analyser, Info, Query, legal_line};
use super::process::{Process, START_UP};
use super::{AnyGame, Program};
use crate::entry::Spelling;
use crate::protocol::hub::Fields;
use crate::{Error, Position};

pub(super) struct Client {
    process: Process,
    spelling: &'static dyn Spelling,
    name: Option<String>,
}

impl Client {
    pub(super) fn start(
        program: &Program,
        variant: &str,
        spelling: &'static dyn Spelling,
        analyses: bool,
    ) -> Result<Client, String> {
        let (process, mut offers) = (Process::start(&program.command)?, Vec::new());
        let (mut has_variant, mut name) = (variant == "normal", None);
        process.ask("hub", &["wait"], START_UP, |line| match Fields::parse(line) {
            ("param", Ok(fields)) if offers.len() < 1000 => {
                let name = fields.get("name").unwrap_or_default();
                if let Some(variants) = fields.get("values").filter(|_| name == "variant") {
                    has_variant = variants.split_whitespace().any(|it| it == variant);
                }
                offers.push(name.to_owned());
            }
            ("id", Ok(fields)) => {
                let version = fields.get("version").unwrap_or_default();
                name = fields.get("name").map(|it| format!("{it} {version}"));
            }
            _ => {}
        })?;
        if !has_variant {
            return Err(format!("it does not offer the variant {variant}"));
        }
        process.say(&format!("set-param name=variant value={variant}"));
        // A move from a book has no value.
        if analyses && offers.iter().any(|it| it == "book") {
            process.say("set-param name=book value=false");
        }
        for (name, value) in &program.options {
            if !offers.contains(name) {
                return Err(format!("it has no option {name:?}"));
            }
            process.say(&format!("set-param name={name} value=\"{value}\""));
        }
        process.ask("init", &["ready"], START_UP, |_| {})?;
        Ok(Client { process, spelling, name })
    }

    /// The commands that start a search.
    fn go(&self, start: &Position, played: &[String], limits: &Limits) -> Result<String, Error> {
        let mut position = start.clone();
        let (start, mut moves) = (self.spelling.write_position(&position)?, Vec::new());
        for mv in played {
            position.waive_verdict();
            moves.push(self.spelling.write_move(&position, mv)?);
            position.play(mv)?;
        }
        let moves = (!moves.is_empty()).then(|| format!(" moves=\"{}\"", moves.join(" ")));
        Ok(format!("pos pos={start}{}\n{}\ngo think", moves.unwrap_or_default(), level(limits)))
    }

    fn best_move(&self, position: &Position, reply: &str) -> Result<String, String> {
        let said = Fields::parse(reply).1.ok().and_then(|fields| fields.get("move"));
        let mv = self.spelling.read_move(position, said.ok_or("it gave no move")?);
        mv.map_err(|error| error.to_string())
    }
}

impl Contestant<AnyGame> for Client {
    fn new_game(&mut self) -> Result<(), String> {
        self.process.ask("new-game\nping", &["pong"], START_UP, |_| {}).map(drop)
    }

    fn choose(&mut self, question: &Question<'_, AnyGame>) -> Result<Answer<String>, String> {
        let text = self.go(&question.start.0, question.moves, question.limits);
        let (text, mut value) = (text.map_err(|error| error.to_string())?, None);
        let hear = |line: &str| value = info(line).map(|it| it.value).or(value);
        let reply = self.process.ask(&text, &["done"], question.patience, hear)?;
        Ok(Answer { mv: self.best_move(&question.game.0, &reply)?, value })
    }
}

impl Analyser for Client {
    fn name(&self) -> Option<String> {
        self.name.clone()
    }

    fn think(&mut self, query: &Query<'_>, hear: &mut dyn FnMut(Info)) -> Result<String, String> {
        let text = self
            .go(&query.history.start, &query.history.moves, query.limits)
            .map_err(|it| it.to_string())?;
        let read = |position: &Position, word: &str| self.spelling.read_move(position, word).ok();
        let hear = |line: &str| {
            if let Some(info) = info(line) {
                let moves = legal_line(query.position, info.moves.iter().map(String::as_str), read);
                hear(Info { moves, ..info });
            }
        };
        let signal = query.limits.signal.as_ref();
        let reply = self.process.ask_until(&text, &["done"], query.patience(), signal, hear)?;
        self.best_move(query.position, &reply)
    }
}

/// A line that has a score, with its moves as the engine wrote them.
fn info(line: &str) -> Option<Info> {
    let ("info", Ok(fields)) = Fields::parse(line) else { return None };
    let number = |key| fields.number(key).ok().flatten();
    Some(Info {
        rank: 1,
        value: Value::Points(100.0 * number("score")?),
        is_bound: false,
        chances: None,
        depth: number("depth").unwrap_or(0.0) as u32,
        nodes: number("nodes").unwrap_or(0.0) as u64,
        moves: fields.get("pv").unwrap_or_default().split_whitespace().map(String::from).collect(),
    })
}

fn level(limits: &Limits) -> String {
    let increment = limits.clock.map(|clock| clock.increment.as_secs_f64());
    let fields = [
        ("depth", limits.depth.map(f64::from)),
        ("nodes", limits.nodes.map(|nodes| nodes as f64)),
        ("move-time", limits.time.map(|time| time.as_secs_f64())),
        ("moves", limits.clock.and_then(|clock| clock.moves_to_go).map(f64::from)),
        // The engine adds the increment before its move.
        (
            "time",
            limits.clock.zip(increment).map(|(clock, more)| clock.remaining.as_secs_f64() - more),
        ),
        ("inc", increment),
    ];
    let fields = fields
        .into_iter()
        .filter_map(|(key, number)| Some(format!(" {key}={}", (number? * 1e3).round() / 1e3)));
    format!("level{}", fields.collect::<String>())
}
