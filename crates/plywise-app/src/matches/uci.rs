//! The interface's end of UCI and UCCI.

use std::fmt::Write;
use std::time::Duration;

use plywise::{Limits, Value};
use plywise_games::with_ranks_shifted;
use plywise_lab::matches::{Answer, Contestant, Question};

use super::process::{Process, START_UP};
use super::{AnyGame, Program};

/// What a client must know of the game.
pub(super) struct Subject {
    pub(super) name: &'static str,
    /// Such a game counts its ranks from 0, and its engines expect every start in full.
    pub(super) has_ucci: bool,
    pub(super) usual_start: String,
}

pub(super) struct Client {
    process: Process,
    speaks_ucci: bool,
    /// The position that is sent as `startpos`, if any is.
    usual_start: Option<String>,
    /// What the engine adds to the game's own ranks.
    first_rank: i32,
    /// A UCCI engine that does not offer milliseconds counts in seconds.
    counts_seconds: bool,
}

impl Client {
    pub(super) fn start(
        program: &Program,
        game: &Subject,
        limits: &Limits,
    ) -> Result<Client, String> {
        let (process, mut offers) = (Process::start(&program.command)?, String::new());
        let speaks_ucci = program.protocol.as_deref() == Some("ucci");
        let (greeting, reply) = if speaks_ucci { ("ucci", "ucciok") } else { ("uci", "uciok") };
        process.ask(greeting, &[reply], START_UP, |line| {
            if line.starts_with("option ") && offers.len() < 1 << 20 {
                writeln!(offers, "{} ", line.to_lowercase()).ok();
            }
        })?;
        let offers = |name: &str| {
            let name = name.to_lowercase();
            offers.contains(&format!("option name {name} "))
                || offers.contains(&format!("option {name} "))
        };
        let set = |name: &str, value: &str| match speaks_ucci {
            true => process.say(&format!("setoption {name} {value}")),
            false => process.say(&format!("setoption name {name} value {value}")),
        };
        // Engines for many variants count ranks from 1, as in chess.
        let has_variants = !speaks_ucci && offers("UCI_Variant");
        if has_variants {
            set("UCI_Variant", game.name);
        } else if speaks_ucci && offers("usemillisec") {
            set("usemillisec", "true");
        }
        program.rules.iter().filter(|rule| offers(rule.0)).for_each(|(key, value)| set(key, value));
        let mut counts_seconds = speaks_ucci && !offers("usemillisec");
        for (name, value) in &program.options {
            if speaks_ucci && name == "usemillisec" {
                counts_seconds = value != "true";
            } else if !offers(name) {
                return Err(format!("it has no option {name:?}"));
            }
            set(name, value);
        }
        let clock = limits.clock.into_iter().flat_map(|clock| [clock.remaining, clock.increment]);
        if counts_seconds && clock.chain(limits.time).any(|time| time.subsec_nanos() > 0) {
            let remedy = "if it takes milliseconds, give it the option usemillisec=true";
            return Err(format!("it counts whole seconds; {remedy}"));
        }
        let usual_start = (!game.has_ucci).then(|| game.usual_start.clone());
        let first_rank = (has_variants && game.has_ucci).into();
        Ok(Client { process, speaks_ucci, usual_start, first_rank, counts_seconds })
    }

    fn go(&self, question: &Question<'_, AnyGame>) -> String {
        let Limits { depth, nodes, time, clock, .. } = *question.limits;
        let count = |time: Duration| {
            if self.counts_seconds { time.as_secs().max(1) } else { time.as_millis() as u64 }
        };
        let mut words = vec![("depth", depth.map(u64::from)), ("nodes", nodes)];
        let names = match (self.speaks_ucci, question.game.0.side_to_move()) {
            (true, _) => [["time", "increment"], ["opptime", "oppincrement"]],
            (false, 0) => [["wtime", "winc"], ["btime", "binc"]],
            (false, _) => [["btime", "binc"], ["wtime", "winc"]],
        };
        let moves_to_go = clock.and_then(|it| it.moves_to_go).map(u64::from);
        for ([remaining, increment], clock) in
            names.into_iter().zip([clock, clock.and(question.other_clock)])
        {
            words.push((remaining, clock.map(|it| count(it.remaining))));
            let added = clock.and_then(|it| match it.increment {
                // To a UCCI engine, a time with nothing after it is all for this move.
                Duration::ZERO => (self.speaks_ucci && moves_to_go.is_none()).then_some(0),
                increment => Some(count(increment)),
            });
            words.push((increment, added));
        }
        // UCCI wants it straight after the mover's time.
        words.insert(3, ("movestogo", moves_to_go));
        match self.speaks_ucci {
            // UCCI has no time for one move, only a clock with one move to go.
            true if clock.is_none() => {
                words.extend([("time", time.map(count)), ("movestogo", time.map(|_| 1))])
            }
            true => {}
            false => words.push(("movetime", time.map(count))),
        }
        let words =
            words.into_iter().filter_map(|(name, number)| Some(format!(" {name} {}", number?)));
        format!("go{}", words.collect::<String>())
    }
}

impl Contestant<AnyGame> for Client {
    fn new_game(&mut self) -> Result<(), String> {
        self.process.say(if self.speaks_ucci { "setoption newgame" } else { "ucinewgame" });
        self.process.ask("isready", &["readyok"], START_UP, |_| {}).map(drop)
    }

    fn choose(&mut self, question: &Question<'_, AnyGame>) -> Result<Answer<String>, String> {
        let moves: String = question
            .moves
            .iter()
            .map(|mv| format!(" {}", with_ranks_shifted(mv, self.first_rank)))
            .collect();
        let word = if moves.is_empty() { "" } else { " moves" };
        let start = match question.start.0.to_string() {
            start if Some(&start) == self.usual_start.as_ref() => "startpos".into(),
            start => format!("fen {start}"),
        };
        let text = format!("position {start}{word}{moves}\n{}", self.go(question));
        let mut value = None;
        let hear = |line: &str| value = score(line).or(value);
        let reply =
            self.process.ask(&text, &["bestmove", "nobestmove"], question.patience, hear)?;
        let said = reply.split_whitespace().nth(1).ok_or("it gave no move")?;
        let mv = question.game.0.clone().play(&with_ranks_shifted(said, -self.first_rank));
        Ok(Answer { mv: mv.map_err(|error| error.to_string())?, value })
    }
}

/// The value of the best line, if this is news of it.
fn score(line: &str) -> Option<Value> {
    let words =
        line.strip_prefix("info ").filter(|rest| !rest.starts_with("string"))?.split_whitespace();
    if words.clone().skip_while(|word| *word != "multipv").nth(1).is_some_and(|rank| rank != "1") {
        return None;
    }
    match words.skip_while(|word| *word != "score").skip(1).take(2).collect::<Vec<_>>()[..] {
        ["mate", moves] => moves.parse::<i16>().ok().map(|moves| {
            let plies = 2 * u32::from(moves.unsigned_abs());
            if moves > 0 { Value::Win(plies - 1) } else { Value::Loss(plies) }
        }),
        ["cp", points] | [points, ..] => points.parse().ok().map(Value::Points),
        [] => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_best_of_several_lines_gives_the_score() {
        assert_eq!(score("info depth 9 multipv 1 score cp 30 pv h2e2"), Some(Value::Points(30.0)));
        assert_eq!(score("info depth 9 score cp -900 multipv 2 pv a0a1"), None);
        assert_eq!(score("info depth 9 score 12 pv h2e2"), Some(Value::Points(12.0)));
    }
}
