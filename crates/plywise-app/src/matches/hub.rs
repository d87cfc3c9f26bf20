//! The interface's end of Hub.

use std::marker::PhantomData;

use plywise::{Game, Limits, Value};
use plywise_games::Notation;
use plywise_games::draughts::{Draughts, Variant};
use plywise_lab::matches::{Answer, Contestant, Question, Side};

use super::process::{Process, START_UP};
use super::{AnyGame, Program};
use crate::Error;
use crate::protocol::hub::{Fields, variant_name};

pub(crate) fn side<V: Variant>(
    name: String,
    limits: Limits,
    game: &'static str,
    program: Program,
) -> Side<'static, AnyGame> {
    Side::new(name, limits, move || {
        start(&program, variant_name(game)).map(|it| Client(it, PhantomData::<V>))
    })
}

fn start(program: &Program, variant: &str) -> Result<Process, String> {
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

struct Client<V>(Process, PhantomData<V>);

impl<V: Variant> Client<V> {
    /// The `pos` command, and the position that it leads to.
    fn position(question: &Question<'_, AnyGame>) -> Result<(String, Draughts<V>), Error> {
        let mut game = question.start.0.downcast::<Draughts<V>>()?.clone();
        let (start, mut moves) = (game.hub_text(), Vec::new());
        for text in question.moves {
            let mv = game.parse_move(text)?;
            moves.push(game.hub_move_text(&mv));
            game.play(&mv);
        }
        let moves = if moves.is_empty() {
            String::new()
        } else {
            format!(" moves=\"{}\"", moves.join(" "))
        };
        Ok((format!("pos pos={start}{moves}"), game))
    }
}

impl<V: Variant> Contestant<AnyGame> for Client<V> {
    fn new_game(&mut self) -> Result<(), String> {
        self.0.ask("new-game\nping", &["pong"], START_UP, |_| {}).map(drop)
    }

    fn choose(&mut self, question: &Question<'_, AnyGame>) -> Result<Answer<String>, String> {
        let (position, game) = Self::position(question).map_err(|error| error.to_string())?;
        let mut men = None;
        let hear = |line: &str| {
            if let ("info", Ok(fields)) = Fields::parse(line) {
                men = fields.number("score").ok().flatten().or(men);
            }
        };
        let text = format!("{position}\n{}\ngo think", level(question.limits));
        let reply = self.0.ask(&text, &["done"], question.patience, hear)?;
        let said = Fields::parse(&reply).1.ok().and_then(|fields| fields.get("move"));
        let mv = game
            .parse_hub_move(said.ok_or("it gave no move")?)
            .map_err(|error| error.to_string())?;
        Ok(Answer { mv: game.move_text(&mv), value: men.map(|men| Value::Points(100.0 * men)) })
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
