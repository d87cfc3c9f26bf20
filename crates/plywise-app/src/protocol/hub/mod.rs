//! Hub, the protocol of draughts interfaces.

mod fields;
mod speech;

use std::mem;
use std::time::Duration;

pub(crate) use fields::Fields;
use plywise::Limits;
use plywise::search::{Clock, Options};
use speech::Speech;

use super::thinker::Job;
use super::{Commands, MAX_HASH_MB, Request, Session, configure, set_hash_mb};
use crate::entry::Spelling;
use crate::{Error, Position};

pub(super) struct Hub {
    /// Hub's name for the game.
    variant: &'static str,
    /// Two variants' positions may look alike, so only this keeps one from passing for the other.
    wants_other_variant: bool,
    level: Request,
    /// `level` lines add up, until one follows a new position.
    is_level_old: bool,
    spelling: &'static dyn Spelling,
}

impl Commands for Hub {
    /// Clients split fields at `=` and `"`, and Hub has no escapes.
    fn complaint(message: &str) -> String {
        format!("error message=\"{}\"", message.replace('"', "'").replace('=', ":"))
    }

    fn obey(&mut self, session: &mut Session<'_, '_>, line: &str) -> Result<(), Error> {
        let (command, fields) = Fields::parse(line);
        match command {
            "hub" => session.output.say(self.greeting(&session.defaults)),
            "init" => session.acknowledge("ready"),
            "ping" => session.acknowledge("pong"),
            "new-game" => session.queue(Job::Forget),
            "set-param" => self.set(session, &fields?)?,
            "pos" => {
                (session.position, self.is_level_old) = (None, true);
                session.position = Some(self.position(session, &fields?)?);
            }
            "level" => {
                let earlier = mem::take(&mut self.level).limits;
                let is_old = mem::take(&mut self.is_level_old);
                self.level = level(&fields?, if is_old { Limits::new() } else { earlier })?;
            }
            "go" => {
                let (fields, mut request) = (fields.unwrap_or_default(), self.level.clone());
                request.ponders = fields.get("ponder").is_some();
                if fields.get("analyze").is_some() {
                    request = Request { is_infinite: true, ..Request::default() };
                }
                session.search(request, Box::new(Speech(self.spelling)));
            }
            "stop" => session.stop(|_| true),
            "ponder-hit" => session.ponder_hit(),
            _ => {}
        }
        Ok(())
    }
}

impl Hub {
    pub(super) fn new(variant: &'static str, spelling: &'static dyn Spelling) -> Hub {
        let level = Request::default();
        Hub { variant, spelling, wants_other_variant: false, level, is_level_old: false }
    }

    fn greeting(&self, defaults: &Options) -> String {
        let (variant, version) = (self.variant, env!("CARGO_PKG_VERSION"));
        let (hash, threads) = ((defaults.hash_bytes >> 20).max(1), defaults.threads);
        format!(
            "id name=plywise version={version} author=\"the plywise developers\"\n\
             param name=variant value={variant} type=enum values=\"{variant}\"\n\
             param name=threads value={threads} type=int min=1 max={}\n\
             param name=hash value={hash} type=int min=1 max={MAX_HASH_MB}\n\
             wait",
            Options::MAX_THREADS
        )
    }

    fn set(&mut self, session: &mut Session<'_, '_>, fields: &Fields<'_>) -> Result<(), Error> {
        let value = fields.get("value").unwrap_or_default();
        match fields.get("name").unwrap_or_default() {
            "threads" => {
                session.queue(configure("threads", value, Options::MAX_THREADS, Options::threads)?)
            }
            "hash" => session.queue(configure("hash", value, MAX_HASH_MB, set_hash_mb)?),
            "variant" => {
                self.wants_other_variant = !value.eq_ignore_ascii_case(self.variant);
                if self.wants_other_variant {
                    session.position = None;
                }
                self.check_variant()?;
            }
            _ => {}
        }
        Ok(())
    }

    fn check_variant(&self) -> Result<(), Error> {
        match self.wants_other_variant {
            true => Err(Error::Input(format!(
                "this engine plays the variant {}; for another, start it with that game's name",
                self.variant
            ))),
            false => Ok(()),
        }
    }

    fn position(&self, session: &Session<'_, '_>, fields: &Fields<'_>) -> Result<Position, Error> {
        self.check_variant()?;
        let start = fields.get("pos").map(|text| self.spelling.read_position(text)).transpose()?;
        let mut position = session.game.position(&session.rules, start.as_deref())?;
        for (number, text) in (1..).zip(fields.get("moves").unwrap_or_default().split_whitespace())
        {
            let played = self.spelling.read_move(&position, text).and_then(|mv| position.play(&mv));
            played.map_err(|error| error.at(format_args!("move {number}")))?;
        }
        position.waive_verdict();
        Ok(position)
    }
}

fn level(fields: &Fields<'_>, earlier: Limits) -> Result<Request, Error> {
    let is_infinite = fields.get("infinite").is_some();
    let earlier = if is_infinite { Limits::new() } else { earlier };
    // Casts saturate, so a clock that has run out counts as 0.
    let seconds = |number: f64| Duration::from_micros((number * 1e6) as u64);
    let increment = fields.number("inc")?.unwrap_or(0.0);
    let moves_to_go = fields.number("moves")?.filter(|&moves| moves >= 1.0);
    let mut limits = Limits::new();
    limits.depth = fields.number("depth")?.map(|depth| depth as u32).or(earlier.depth);
    limits.nodes = fields.number("nodes")?.map(|nodes| nodes as u64).or(earlier.nodes);
    limits.time = fields.number("move-time")?.map(seconds).or(earlier.time);
    // Hub adds the increment before the move.
    limits.clock = fields.number("time")?.map(|time| {
        let mut clock = Clock::new(seconds(time + increment)).increment(seconds(increment));
        clock.moves_to_go = moves_to_go.map(|moves| moves as u32);
        clock
    });
    limits.clock = limits.clock.or(earlier.clock);
    Ok(Request { limits, is_infinite, ..Request::default() })
}
