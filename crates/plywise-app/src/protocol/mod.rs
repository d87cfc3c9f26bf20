//! The engine's end of the protocols, and what they share.
//!
//! In UCI and Hub, one thread reads commands and another searches, so that `stop` is heard at any
//! time. Whatever needs the searcher waits its turn in a queue.

pub(crate) mod gtp;
pub(crate) mod hub;
mod perft;
mod thinker;
pub(crate) mod uci;

use std::hash::{BuildHasher, RandomState};
use std::io::{BufRead, Write};
use std::ops::RangeInclusive;
use std::sync::mpsc::{Sender, channel};
use std::thread;
use std::time::Duration;

use plywise::Limits;
use plywise::search::{Options, Signal};
use plywise_games::Rules;
use thinker::{Job, Output, Search, Thinker, Voice};

use crate::entry::{Entry, Protocol};
use crate::{Error, Level, Position, Searcher, Settings, surviving};
use plywise_games::text::Lines;

const MAX_HASH_MB: usize = 65_536;
/// For a search with no limit that can be used, since the interface still waits for a move.
const FALLBACK: Duration = Duration::from_secs(1);

impl Entry {
    /// Acts as an engine for a graphical interface until `input` ends or says to quit, in the protocol of this
    /// [name](Protocol::name), or else the game's usual one. Each of the `limits` holds unless the
    /// interface gives its own of that kind, or asks for an infinite search.
    pub fn serve_protocol(
        &self,
        protocol: Option<&str>,
        rules: &Rules,
        mut settings: Settings,
        limits: Limits,
        mut input: impl BufRead,
        mut output: impl Write + Send,
    ) -> Result<(), Error> {
        let protocol = self.protocol(protocol)?;
        settings.options.remember = true;
        let (start, mut searcher) = (self.position(rules, None)?, self.searcher(settings)?);
        if let Protocol::Gtp = protocol {
            gtp::board::require_two_colours(self.name, &start)?;
        }
        searcher.prepare(&start)?;
        let (input, output) = (&mut input, &mut output);
        let connection = Connection { game: self, rules, start, searcher, limits, input, output };
        match protocol {
            Protocol::Uci | Protocol::Ucci => connection.serve(uci::Uci::new()),
            Protocol::Gtp => gtp::serve(connection),
            Protocol::Hub { variant, spelling } => {
                connection.serve(hub::Hub::new(variant, spelling))
            }
        }
    }
}

/// What an engine is started with.
struct Connection<'a> {
    game: &'a Entry,
    rules: &'a Rules,
    start: Position,
    searcher: Searcher,
    limits: Limits,
    input: &'a mut dyn BufRead,
    output: &'a mut (dyn Write + Send),
}

/// The commands of one protocol.
trait Commands {
    fn complaint(message: &str) -> String;

    /// Acts on any line but `quit`.
    fn obey(&mut self, session: &mut Session<'_, '_>, line: &str) -> Result<(), Error>;

    /// The answer to `quit`.
    fn farewell(&self) -> Option<&'static str> {
        None
    }
}

impl Connection<'_> {
    fn serve<P: Commands>(self, mut protocol: P) -> Result<(), Error> {
        let Connection { game, rules, start, searcher, limits, input, output } = self;
        let defaults = searcher.options();
        let output = &Output::new(output, P::complaint);
        let (jobs, queue) = channel();

        let quit = thread::scope(|scope| {
            let thinker = thread::Builder::new().stack_size(plywise::search::STACK_BYTES);
            let (position, searches, rules) = (Some(start.clone()), Vec::new(), rules.clone());
            thinker.spawn_scoped(scope, move || Thinker { searcher, start, output }.run(queue))?;
            let mut session =
                Session { game, rules, defaults, limits, output, position, jobs, searches };
            let quit = session.read(input, &mut protocol);
            // A script that has sent its last line still wants its searches finished.
            session.stop(|search| !matches!(quit, Ok(false)) || search.release.is_some());
            quit
        })?;
        if let Some(farewell) = protocol.farewell().filter(|_| quit) {
            output.say(farewell);
        }
        Ok(output.failure().map_or(Ok(()), Err)?)
    }
}

/// A search as an interface asks for it.
#[derive(Clone, Default)]
struct Request {
    limits: Limits,
    ponders: bool,
    is_infinite: bool,
    banned: Vec<String>,
    /// None is full strength.
    handicap: Option<Level>,
}

/// A search that was asked for and may still be running.
struct Pending {
    signal: Signal,
    /// While this lives, the best move is held back: the search is infinite, or pondering.
    release: Option<Sender<()>>,
    is_infinite: bool,
}

struct Session<'a, 'w> {
    game: &'a Entry,
    rules: Rules,
    defaults: Options,
    /// Those that the engine was started with.
    limits: Limits,
    output: &'a Output<'w>,
    /// None after a bad position: a move for any other would be no answer.
    position: Option<Position>,
    jobs: Sender<Job>,
    searches: Vec<Pending>,
}

impl Session<'_, '_> {
    /// Returns whether it was told to quit.
    fn read(
        &mut self,
        input: &mut dyn BufRead,
        protocol: &mut impl Commands,
    ) -> Result<bool, Error> {
        for line in Lines::new(input)? {
            // The thinker marks a search as stopped once it has answered.
            self.searches.retain(|search| !search.signal.is_stopped());
            let outcome = match line.map_err(Error::from) {
                Ok(line) if line.split_whitespace().next() == Some("quit") => return Ok(true),
                Ok(line) => surviving(|| protocol.obey(self, &line)).flatten(),
                Err(Error::Io(error)) => return Err(error.into()),
                Err(error) => {
                    // The line that was lost may have been a position.
                    self.position = None;
                    Err(error)
                }
            };
            if let Err(error) = outcome {
                self.output.complain(error);
            }
            if let Some(error) = self.output.failure() {
                return Err(error.into());
            }
        }
        Ok(false)
    }

    fn queue(&self, job: Job) {
        // The thinker outlives the session unless it has panicked, which its scope reports.
        self.jobs.send(job).ok();
    }

    /// Says `reply` once what is queued is done, or at once during a search.
    fn acknowledge(&self, reply: &'static str) {
        if self.searches.is_empty() { self.queue(Job::Say(reply)) } else { self.output.say(reply) }
    }

    fn search(&mut self, mut request: Request, voice: Box<dyn Voice>) {
        self.stop(|search| search.release.is_some());
        let Request { limits, ponders, is_infinite, .. } = request;
        let limits = if is_infinite { limits } else { completed(limits, &self.limits) };
        let signal = if ponders { Signal::pondering() } else { Signal::new() };
        let (release, hold) = channel();
        let release = (ponders || is_infinite).then_some(release);
        self.searches.push(Pending { signal: signal.clone(), release, is_infinite });
        request.limits = limits.signal(signal);
        self.queue(Job::Search(Search { position: self.position.clone(), request, hold, voice }));
    }

    fn perft(&mut self, depth: u8, spell: perft::Spell) -> Result<(), Error> {
        let (position, signal) = (self.position.clone().ok_or_else(no_position)?, Signal::new());
        self.stop(|search| search.release.is_some());
        self.searches.push(Pending { signal: signal.clone(), release: None, is_infinite: false });
        self.queue(Job::Perft { position, depth, signal, spell });
        Ok(())
    }

    /// A value that the game does not take changes nothing.
    fn set_rule(&mut self, key: &str, value: &str) -> Result<(), Error> {
        let rules = self.rules.with(key, value);
        self.game.position(&rules, None)?;
        self.rules = rules;
        self.queue(Job::Forget);
        Ok(())
    }

    fn stop(&mut self, which: impl Fn(&Pending) -> bool) {
        for search in self.searches.iter_mut().filter(|search| which(search)) {
            search.signal.stop();
            search.release = None;
        }
    }

    fn ponder_hit(&mut self) {
        for search in self.searches.iter_mut().filter(|search| !search.is_infinite) {
            search.signal.ponder_hit();
            search.release = None;
        }
    }
}

/// What an interface asks for, with the engine's `own` limits of other kinds.
fn completed(mut asked: Limits, own: &Limits) -> Limits {
    asked.depth = asked.depth.or(own.depth);
    asked.nodes = asked.nodes.or(own.nodes);
    asked.soft_nodes = asked.soft_nodes.or(own.soft_nodes);
    asked.playouts = asked.playouts.or(own.playouts);
    asked.time = asked.time.or(own.time);
    asked.clock = asked.clock.or(own.clock);
    let Limits { depth, nodes, soft_nodes, playouts, time, clock, .. } = asked;
    if (depth, nodes.or(soft_nodes).or(playouts), time, clock) == (None, None, None, None) {
        asked.time = Some(FALLBACK);
    }
    asked
}

/// Unless an engine is given a seed, its book and its levels vary from game to game.
fn seed_of(searcher: &Searcher) -> u64 {
    searcher.options().seed.unwrap_or_else(|| RandomState::new().hash_one(()))
}

fn no_position() -> Error {
    Error::Input("there is no valid position to search".into())
}

/// The value of an option or a command.
fn number(name: &str, value: &str, range: RangeInclusive<usize>) -> Result<usize, Error> {
    value.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        let (least, most) = range.into_inner();
        Error::Input(format!("{name} takes a number from {least} to {most}, not {value:?}"))
    })
}

/// The job of giving the option `name` a number from 1 to `most`.
fn configure(
    name: &str,
    value: &str,
    most: usize,
    set: fn(Options, usize) -> Options,
) -> Result<Job, Error> {
    let number = number(name, value, 1..=most)?;
    Ok(Job::Configure(Box::new(move |options| set(options, number))))
}

fn set_hash_mb(options: Options, mb: usize) -> Options {
    options.hash_bytes(mb.saturating_mul(1 << 20))
}
