//! The interface's end of UCI and UCCI.

use std::fmt::Write;
use std::time::Duration;

use plywise::search::Clock;
use plywise::{Limits, Player, Value};
use plywise_games::{Rules, with_ranks_shifted};
use plywise_lab::matches::{Answer, Contestant, Question};

use super::external::{Analyser, Info, Query, legal_line};
use super::process::{Process, START_UP};
use super::{AnyGame, Program};
use crate::entry::{Entry, Protocol};
use crate::{Error, Position};

const REPLIES: [&str; 2] = ["bestmove", "nobestmove"];
/// What an analysis wants of an engine that offers it. A move from a book has no value.
const FOR_ANALYSIS: [(&str, &str); 3] =
    [("UCI_ShowWDL", "true"), ("OwnBook", "false"), ("usebook", "false")];

/// What a client must know of the game.
pub(super) struct Setup {
    pub(super) name: &'static str,
    /// Such a game counts its ranks from 0, and its engines expect every start in full.
    pub(super) has_ucci: bool,
    pub(super) usual_start: String,
    pub(super) speaks_ucci: bool,
    pub(super) analyses: bool,
}

impl Setup {
    pub(super) fn of(game: &Entry, protocol: Protocol) -> Result<Setup, Error> {
        Ok(Setup {
            name: game.name,
            has_ucci: game.protocol(Some("ucci")).is_ok(),
            usual_start: game.position(&Rules::new(), None)?.to_string(),
            speaks_ucci: matches!(protocol, Protocol::Ucci),
            analyses: false,
        })
    }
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
    name: Option<String>,
    /// The lines that it has been told to give, if it can give several.
    lines: Option<usize>,
}

impl Client {
    pub(super) fn start(
        program: &Program,
        game: &Setup,
        limits: &Limits,
    ) -> Result<Client, String> {
        let (process, mut offers) = (Process::start(&program.command)?, String::new());
        let (speaks_ucci, mut name) = (game.speaks_ucci, None);
        let (greeting, reply) = if speaks_ucci { ("ucci", "ucciok") } else { ("uci", "uciok") };
        process.ask(greeting, &[reply], START_UP, |line| {
            if line.starts_with("option ") && offers.len() < 1 << 20 {
                writeln!(offers, "{} ", line.to_lowercase()).ok();
            } else if let Some(rest) = line.strip_prefix("id name ") {
                name = Some(rest.into());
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
        for (key, value) in FOR_ANALYSIS.into_iter().filter(|it| game.analyses && offers(it.0)) {
            set(key, value);
        }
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
        let lines = (!speaks_ucci && offers("MultiPV")).then_some(0);
        let mut client =
            Client { process, speaks_ucci, usual_start, first_rank, counts_seconds, name, lines };
        if game.analyses {
            client.new_game()?;
        }
        Ok(client)
    }

    fn position(&self, start: &Position, moves: &[String]) -> String {
        let shifted = |mv: &String| format!(" {}", with_ranks_shifted(mv, self.first_rank));
        let word = if moves.is_empty() { "" } else { " moves" };
        let start = match start.to_string() {
            start if Some(&start) == self.usual_start.as_ref() => "startpos".into(),
            start => format!("fen {start}"),
        };
        format!("position {start}{word}{}", moves.iter().map(shifted).collect::<String>())
    }

    fn best_move(&self, position: &Position, reply: &str) -> Result<String, String> {
        let said = reply.split_whitespace().nth(1).ok_or("it gave no move")?;
        let mv = position.clone().play(&with_ranks_shifted(said, -self.first_rank));
        mv.map_err(|error| error.to_string())
    }

    fn go(&self, limits: &Limits, mover: Player, other_clock: Option<Clock>) -> String {
        let Limits { depth, nodes, time, clock, .. } = *limits;
        let count = |time: Duration| {
            if self.counts_seconds { time.as_secs().max(1) } else { time.as_millis() as u64 }
        };
        let mut words = vec![("depth", depth.map(u64::from)), ("nodes", nodes)];
        let names = match (self.speaks_ucci, mover) {
            (true, _) => [["time", "increment"], ["opptime", "oppincrement"]],
            (false, 0) => [["wtime", "winc"], ["btime", "binc"]],
            (false, _) => [["btime", "binc"], ["wtime", "winc"]],
        };
        let moves_to_go = clock.and_then(|it| it.moves_to_go).map(u64::from);
        for ([remaining, increment], clock) in
            names.into_iter().zip([clock, clock.and(other_clock)])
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
        let (position, mut value) = (&question.game.0, None);
        let go = self.go(question.limits, position.side_to_move(), question.other_clock);
        let text = format!("{}\n{go}", self.position(&question.start.0, question.moves));
        let hear =
            |line: &str| value = info(line).filter(|it| it.rank == 1).map(|it| it.value).or(value);
        let reply = self.process.ask(&text, &REPLIES, question.patience, hear)?;
        Ok(Answer { mv: self.best_move(position, &reply)?, value })
    }
}

impl Analyser for Client {
    fn name(&self) -> Option<String> {
        self.name.clone()
    }

    fn think(&mut self, query: &Query<'_>, hear: &mut dyn FnMut(Info)) -> Result<String, String> {
        let top = query.top.min(query.position.moves().len());
        if let Some(lines) = self.lines.as_mut().filter(|it| **it != top) {
            *lines = top;
            self.process.say(&format!("setoption name MultiPV value {top}"));
        }
        let go = self.go(query.limits, query.position.side_to_move(), None);
        let text = format!("{}\n{go}", self.position(&query.history.start, &query.history.moves));
        let read = |_: &Position, word: &str| Some(with_ranks_shifted(word, -self.first_rank));
        let hear = |line: &str| {
            if let Some(info) = info(line) {
                let moves = legal_line(query.position, info.moves.iter().map(String::as_str), read);
                hear(Info { moves, ..info });
            }
        };
        let signal = query.limits.signal.as_ref();
        let reply = self.process.ask_until(&text, &REPLIES, query.patience(), signal, hear)?;
        self.best_move(query.position, &reply)
    }
}

/// A line that has a score, with its moves as the engine wrote them.
fn info(line: &str) -> Option<Info> {
    let text = line.strip_prefix("info ").filter(|rest| !rest.starts_with("string"))?;
    let after = |key| text.split_whitespace().skip_while(move |word| *word != key).skip(1);
    let number = |key| after(key).next().and_then(|word| word.parse::<u64>().ok());
    let value = match after("score").take(2).collect::<Vec<_>>()[..] {
        ["mate", moves] => {
            let moves = moves.parse::<i16>().ok()?;
            let plies = 2 * u32::from(moves.unsigned_abs());
            if moves > 0 { Value::Win(plies - 1) } else { Value::Loss(plies) }
        }
        ["cp", points] | [points, ..] => {
            Value::Points(points.parse().ok().filter(|it: &f64| it.is_finite())?)
        }
        [] => return None,
    };
    let wdl: Vec<_> = after("wdl").map_while(|it| it.parse::<u16>().ok()).map(f64::from).collect();
    let chances = match wdl[..] {
        [wins, draws, losses] => Some((wins + draws / 2.0) / (wins + draws + losses)),
        _ => None,
    };
    Some(Info {
        rank: number("multipv").unwrap_or(1).max(1) as usize,
        value,
        is_bound: ["lowerbound", "upperbound"].iter().any(|it| text.contains(it)),
        chances: chances.filter(|it| it.is_finite()),
        depth: number("depth").unwrap_or(0) as u32,
        nodes: number("nodes").unwrap_or(0),
        moves: after("pv").map(String::from).collect(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_has_its_rank_score_and_chances() {
        let read = |line| info(line).map(|it| (it.rank, it.value, it.chances, it.moves.len()));
        let line = "info depth 9 multipv 1 score cp 30 wdl 300 600 100 nodes 7 pv h2e2 h9g7";
        assert_eq!(read(line), Some((1, Value::Points(30.0), Some(0.6), 2)));
        let line = "info depth 9 score mate -2 multipv 2 pv a0a1";
        assert_eq!(read(line), Some((2, Value::Loss(4), None, 1)));
        assert_eq!(read("info depth 9 score 12 pv h2e2"), Some((1, Value::Points(12.0), None, 1)));
        assert_eq!(read("info string score cp 1"), None);
    }
}
