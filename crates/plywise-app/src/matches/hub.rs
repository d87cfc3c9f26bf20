//! The interface's end of Hub.

use plywise::{Limits, Value};
use plywise_lab::matches::{Answer, Contestant, Question};

use super::process::{Process, START_UP};
use super::{AnyGame, Program};
use crate::Error;
use crate::entry::Spelling;
use crate::protocol::hub::Fields;

pub(super) fn start(program: &Program, variant: &str) -> Result<Process, String> {
    let (process, mut offers, mut has_variant) =
        (Process::start(&program.command)?, Vec::new(), variant == "normal");
    process.ask("hub", &["wait"], START_UP, |line| {
        if let ("param", Ok(fields)) = Fields::parse(line)
            && offers.len() < 1000
        {
            let name = fields.get("name").unwrap_or_default();
            if let Some(variants) = fields.get("values").filter(|_| name == "variant") {
                has_variant = variants.split_whitespace().any(|it| it == variant);
            }
            offers.push(name.to_owned());
        }
    })?;
    if !has_variant {
        return Err(format!("it does not offer the variant {variant}"));
    }
    process.say(&format!("set-param name=variant value={variant}"));
    for (name, value) in &program.options {
        if !offers.contains(name) {
            return Err(format!("it has no option {name:?}"));
        }
        process.say(&format!("set-param name={name} value=\"{value}\""));
    }
    process.ask("init", &["ready"], START_UP, |_| {}).map(|_| process)
}

pub(super) struct Client {
    pub(super) process: Process,
    pub(super) spelling: &'static dyn Spelling,
}

impl Client {
    /// The `pos` command.
    fn position(&self, question: &Question<'_, AnyGame>) -> Result<String, Error> {
        let mut position = question.start.0.clone();
        let (start, mut moves) = (self.spelling.write_position(&position)?, Vec::new());
        for mv in question.moves {
            moves.push(self.spelling.write_move(&position, mv)?);
            position.play(mv)?;
        }
        Ok(match moves.is_empty() {
            true => format!("pos pos={start}"),
            false => format!("pos pos={start} moves=\"{}\"", moves.join(" ")),
        })
    }
}

impl Contestant<AnyGame> for Client {
    fn new_game(&mut self) -> Result<(), String> {
        self.process.ask("new-game\nping", &["pong"], START_UP, |_| {}).map(drop)
    }

    fn choose(&mut self, question: &Question<'_, AnyGame>) -> Result<Answer<String>, String> {
        let position = self.position(question).map_err(|error| error.to_string())?;
        let mut men = None;
        let hear = |line: &str| {
            if let ("info", Ok(fields)) = Fields::parse(line) {
                men = fields.number("score").ok().flatten().or(men);
            }
        };
        let text = format!("{position}\n{}\ngo think", level(question.limits));
        let reply = self.process.ask(&text, &["done"], question.patience, hear)?;
        let said = Fields::parse(&reply).1.ok().and_then(|fields| fields.get("move"));
        let mv = self.spelling.read_move(&question.game.0, said.ok_or("it gave no move")?);
        Ok(Answer {
            mv: mv.map_err(|error| error.to_string())?,
            value: men.map(|men| Value::Points(100.0 * men)),
        })
    }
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
