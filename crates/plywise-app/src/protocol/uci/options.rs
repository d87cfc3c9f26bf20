//! The options that the engine offers, and `setoption`.

use std::time::Duration;

use plywise::search::Options;

use super::Uci;
use super::dialect::Dialect;
use crate::protocol::thinker::Job;
use crate::protocol::{MAX_HASH_MB, Session, configure, number, set_hash_mb};
use crate::{Error, Level};

const MAX_LINES: usize = 128;
/// Interfaces know Stockfish's scale, on which this is full strength.
const FULL_SKILL: usize = 20;
const SKILLS_A_LEVEL: usize = 4;
const MAX_OVERHEAD_MS: usize = 5000;

pub(super) fn greeting(dialect: Dialect, session: &Session<'_, '_>) -> String {
    let Options { hash_bytes, threads, top, .. } = session.defaults;
    let (hash, most_threads) = ((hash_bytes >> 20).max(1), Options::MAX_THREADS);
    let id = concat!(
        "id name plywise ",
        env!("CARGO_PKG_VERSION"),
        "\nid author the plywise developers"
    );
    let rules = session.game.rules.iter().map(|rule| {
        let chosen = session.rules.iter().find(|it| it.0 == rule.key);
        let name = if dialect == Dialect::Uci { "name " } else { "" };
        let value = chosen.map_or(rule.default, |it| it.1);
        format!("option {name}{} type string default {value}\n", rule.key)
    });
    let rules: String = rules.collect();
    match dialect {
        Dialect::Uci => format!(
            "{id}\n\
             option name Hash type spin default {hash} min 1 max {MAX_HASH_MB}\n\
             option name Threads type spin default {threads} min 1 max {most_threads}\n\
             option name MultiPV type spin default {top} min 1 max {MAX_LINES}\n\
             option name Ponder type check default false\n\
             option name Clear Hash type button\n\
             option name Skill Level type spin default {FULL_SKILL} min 0 max {FULL_SKILL}\n\
             option name Move Overhead type spin default 0 min 0 max {MAX_OVERHEAD_MS}\n\
             option name UCI_ShowWDL type check default false\n\
             {rules}uciok"
        ),
        Dialect::Ucci => format!(
            "{id}\n\
             option usemillisec type check default false\n\
             option hashsize type spin min 1 max {MAX_HASH_MB} default {hash}\n\
             option threads type spin min 1 max {most_threads} default {threads}\n\
             option ponder type check default false\n\
             option newgame type button\n\
             {rules}ucciok"
        ),
    }
}

impl Uci {
    /// Reads `name NAME value VALUE` or `NAME VALUE`, whichever the greeting was.
    pub(super) fn set_option(
        &mut self,
        session: &mut Session<'_, '_>,
        words: &[&str],
    ) -> Result<(), Error> {
        let (name, value) = match words {
            ["name", rest @ ..] => {
                let mut parts = rest.splitn(2, |word| *word == "value").map(|part| part.join(" "));
                (parts.next().unwrap_or_default(), parts.next().unwrap_or_default())
            }
            [name, value @ ..] => ((*name).to_owned(), value.join(" ")),
            [] => return Err(Error::Input("setoption needs a name".into())),
        };
        let change = |most, set| configure(&name, &value, most, set).map(|job| session.queue(job));
        match name.to_lowercase().as_str() {
            // In UCCI, 0 leaves the choice to the engine.
            "hashsize" | "threads" if value == "0" => {}
            "ponder" => {}
            "hash" | "hashsize" => change(MAX_HASH_MB, set_hash_mb)?,
            "threads" => change(Options::MAX_THREADS, Options::threads)?,
            "multipv" => change(MAX_LINES, Options::top)?,
            "clear hash" | "clearhash" | "newgame" => session.queue(Job::Forget),
            "usemillisec" => self.milliseconds = switch(&name, &value)?,
            "uci_showwdl" => {
                self.wording.chances = switch(&name, &value)?.then(|| session.game.chance_scale());
            }
            "skill level" => {
                let level = 1 + number(&name, &value, 0..=FULL_SKILL)? / SKILLS_A_LEVEL;
                self.handicap = Level::new(level as u8).ok().filter(|&it| it != Level::FULL);
            }
            "move overhead" => {
                let milliseconds = number(&name, &value, 0..=MAX_OVERHEAD_MS)?;
                self.overhead = Duration::from_millis(milliseconds as u64);
            }
            "uci_variant" if value.eq_ignore_ascii_case(session.game.name) => {
                self.wording.counts_from_one = session.game.protocol(Some("ucci")).is_ok();
            }
            "uci_variant" => {
                let game = session.game.name;
                return Err(Error::Input(format!("this engine plays {game}, not {value:?}")));
            }
            key if session.game.rules.iter().any(|rule| rule.key == key) => {
                session.set_rule(key, &value)?;
                self.set_position(session)?;
            }
            // Its interfaces send every option of the protocol, whether or not it was offered.
            _ if self.wording.dialect == Dialect::Ucci => {}
            _ => return Err(Error::Input(format!("there is no option {name:?}"))),
        }
        Ok(())
    }
}

fn switch(name: &str, value: &str) -> Result<bool, Error> {
    match value.to_lowercase().as_str() {
        "true" | "on" | "1" | "" => Ok(true),
        "false" | "off" | "0" => Ok(false),
        _ => Err(Error::Input(format!("option {name} takes true or false, not {value:?}"))),
    }
}
