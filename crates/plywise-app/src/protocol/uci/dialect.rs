//! What UCI and UCCI spell differently: the greeting, options, and what a search reports.

use plywise::search::Options;
use plywise::{Report, Value};

use crate::protocol::thinker::{Job, Voice};
use crate::protocol::{MAX_HASH_MB, configure, set_hash_mb};
use crate::{Error, Position};

const MAX_LINES: usize = 128;
/// UCCI has no word for mate, and its interfaces take scores near this for one.
const UCCI_MATE: i64 = 10_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    Uci,
    Ucci,
}

impl Dialect {
    pub(super) fn greeting(self, defaults: &Options) -> String {
        let (hash, threads, lines) =
            ((defaults.hash_bytes >> 20).max(1), defaults.threads, defaults.top);
        let most_threads = Options::MAX_THREADS;
        let id = concat!(
            "id name plywise ",
            env!("CARGO_PKG_VERSION"),
            "\nid author the plywise developers"
        );
        match self {
            Dialect::Uci => format!(
                "{id}\n\
                 option name Hash type spin default {hash} min 1 max {MAX_HASH_MB}\n\
                 option name Threads type spin default {threads} min 1 max {most_threads}\n\
                 option name MultiPV type spin default {lines} min 1 max {MAX_LINES}\n\
                 option name Ponder type check default false\n\
                 option name Clear Hash type button\n\
                 uciok"
            ),
            Dialect::Ucci => format!(
                "{id}\n\
                 option usemillisec type check default false\n\
                 option hashsize type spin min 1 max {MAX_HASH_MB} default {hash}\n\
                 option threads type spin min 1 max {most_threads} default {threads}\n\
                 option ponder type check default false\n\
                 option newgame type button\n\
                 ucciok"
            ),
        }
    }
}

impl Voice for Dialect {
    /// An `info` line for each of the report's lines.
    fn info(&self, position: &Position, report: &Report<String>, _unit: f64) -> String {
        let (depth, nodes, time) = (report.depth, report.nodes, report.elapsed.as_millis());
        let speed = (nodes as f64 / report.elapsed.as_secs_f64().max(1e-6)) as u64;
        let lines = (1..).zip(&report.top).map(|(rank, line)| {
            let moves = line.moves.join(" ");
            match self {
                Dialect::Uci => {
                    let score = match (line.value, position.win_in(line)) {
                        (Value::Points(points), _) => format!("cp {}", points.round() as i64),
                        (_, moves) => format!("mate {}", moves.unwrap_or(0)),
                    };
                    format!("info depth {depth} multipv {rank} score {score} nodes {nodes} nps {speed} time {time} pv {moves}")
                }
                Dialect::Ucci => {
                    let score = match line.value {
                        Value::Points(points) => (points.round() as i64).clamp(-9000, 9000),
                        Value::Win(plies) => UCCI_MATE - i64::from(plies),
                        Value::Loss(plies) => i64::from(plies) - UCCI_MATE,
                    };
                    format!("info time {time} nodes {nodes}\ninfo depth {depth} score {score} pv {moves}")
                }
            }
        });
        lines.collect::<Vec<_>>().join("\n")
    }

    fn best_move(&self, _position: Option<&Position>, line: &[String]) -> String {
        match (line, self) {
            ([], Dialect::Uci) => "bestmove (none)".into(),
            ([], Dialect::Ucci) => "nobestmove".into(),
            ([best], _) => format!("bestmove {best}"),
            ([best, reply, ..], _) => format!("bestmove {best} ponder {reply}"),
        }
    }
}

/// What a `setoption` asks for.
pub(super) enum Setting {
    Milliseconds(bool),
    Engine(Job),
    Ignored,
}

impl Setting {
    /// Reads `name NAME value VALUE` or `NAME VALUE`, whichever the greeting was.
    pub(super) fn parse(words: &[&str]) -> Result<Setting, Error> {
        let (name, value) = match words {
            ["name", rest @ ..] => {
                let mut parts = rest.splitn(2, |word| *word == "value").map(|part| part.join(" "));
                (parts.next().unwrap_or_default(), parts.next().unwrap_or_default())
            }
            [name, value @ ..] => ((*name).to_owned(), value.join(" ")),
            [] => return Err(Error::Input("setoption needs a name".into())),
        };
        let change = |most, set| configure(&name, &value, most, set).map(Setting::Engine);
        match (name.to_lowercase().as_str(), value.to_lowercase().as_str()) {
            // In UCCI, 0 leaves the choice to the engine.
            ("hashsize" | "threads", "0") | ("ponder", _) | ("uci_variant", "xiangqi") => {
                Ok(Setting::Ignored)
            }
            ("hash" | "hashsize", _) => change(MAX_HASH_MB, set_hash_mb),
            ("threads", _) => change(Options::MAX_THREADS, Options::threads),
            ("multipv", _) => change(MAX_LINES, Options::top),
            ("clear hash" | "clearhash" | "newgame", _) => Ok(Setting::Engine(Job::Forget)),
            ("usemillisec", "true" | "on" | "1" | "") => Ok(Setting::Milliseconds(true)),
            ("usemillisec", "false" | "off" | "0") => Ok(Setting::Milliseconds(false)),
            ("usemillisec", _) => {
                Err(Error::Input(format!("option {name} takes true or false, not {value:?}")))
            }
            _ => Err(Error::Input(format!("there is no option {name:?}"))),
        }
    }
}
