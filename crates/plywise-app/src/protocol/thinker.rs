//! The thread that owns the searcher, and the output that it shares with the reader.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::sync::mpsc::Receiver;
use std::sync::{Mutex, OnceLock, PoisonError};

use plywise::Report;
use plywise::search::{Options, Signal};

use super::{Request, no_position, perft, seed_of};
use crate::{Error, Position, Searcher, surviving};

pub(super) struct Output<'w> {
    writer: Mutex<&'w mut (dyn Write + Send)>,
    failure: OnceLock<ErrorKind>,
    complaint: fn(&str) -> String,
}

impl<'w> Output<'w> {
    pub(super) fn new(writer: &'w mut (dyn Write + Send), complaint: fn(&str) -> String) -> Self {
        Output { writer: Mutex::new(writer), failure: OnceLock::new(), complaint }
    }

    pub(super) fn say(&self, text: impl Display) {
        let mut writer = self.writer.lock().unwrap_or_else(PoisonError::into_inner);
        if let Err(error) = writeln!(writer, "{text}").and_then(|()| writer.flush()) {
            self.failure.get_or_init(|| error.kind());
        }
    }

    pub(super) fn complain(&self, error: impl Display) {
        self.say((self.complaint)(&error.to_string()));
    }

    /// Why nobody is listening any more.
    pub(super) fn failure(&self) -> Option<io::Error> {
        self.failure.get().map(|&kind| kind.into())
    }
}

pub(super) enum Job {
    Search(Search),
    Perft { position: Position, depth: u8, signal: Signal, spell: perft::Spell },
    Configure(Box<dyn FnOnce(Options) -> Options + Send>),
    Forget,
    Say(&'static str),
}

/// How a protocol words what a search finds.
pub(super) trait Voice: Send {
    /// `unit` is the evaluator's.
    fn info(&self, position: &Position, report: &Report<String>, unit: f64) -> String;

    /// The `line` is empty if there is no move to give.
    fn best_move(&self, position: Option<&Position>, line: &[String]) -> String;
}

pub(super) struct Search {
    pub(super) position: Option<Position>,
    pub(super) request: Request,
    /// The best move waits until the other end is dropped.
    pub(super) hold: Receiver<()>,
    pub(super) voice: Box<dyn Voice>,
}

impl Search {
    fn stop(&self) {
        self.request.limits.signal.iter().for_each(|signal| signal.stop());
    }
}

pub(super) struct Thinker<'a, 'w> {
    pub(super) searcher: Searcher,
    /// Any position of the game, to get ready on.
    pub(super) start: Position,
    pub(super) output: &'a Output<'w>,
}

impl Thinker<'_, '_> {
    pub(super) fn run(mut self, jobs: Receiver<Job>) {
        for job in jobs {
            match job {
                Job::Search(search) => self.answer(&search),
                Job::Perft { position, depth, signal, spell } => {
                    let divide = || perft::divide(&position, depth, &signal, self.output, spell);
                    surviving(divide).unwrap_or_else(|error| self.output.complain(error));
                    signal.stop();
                }
                Job::Configure(change) => {
                    let options = change(self.searcher.options());
                    let changed = self.searcher.set_options(options);
                    changed.unwrap_or_else(|error| self.output.complain(error));
                    self.warm_up();
                }
                Job::Forget => {
                    self.searcher.forget();
                    self.warm_up();
                }
                Job::Say(reply) => self.output.say(reply),
            }
        }
    }

    /// Before `readyok`, so that no search pays for a change of options on its clock.
    fn warm_up(&mut self) {
        self.searcher.warm_up(&self.start).unwrap_or_else(|error| self.output.complain(error));
    }

    /// Every `go` gets exactly one answer, whatever goes wrong.
    fn answer(&mut self, search: &Search) {
        let line = surviving(|| self.think(search)).flatten().unwrap_or_else(|error| {
            self.output.complain(error);
            Vec::new()
        });
        search.hold.recv().ok();
        search.stop();
        self.output.say(search.voice.best_move(search.position.as_ref(), &line));
    }

    fn think(&mut self, search: &Search) -> Result<Vec<String>, Error> {
        let position = search.position.as_ref().ok_or_else(no_position)?;
        let (Request { limits, banned, handicap, is_infinite, .. }, searcher) =
            (&search.request, &mut self.searcher);
        if position.moves().iter().all(|mv| banned.contains(mv)) {
            return Ok(Vec::new());
        }
        let (unit, seed) = (searcher.unit(position), seed_of(searcher));
        let mut tell = |report: &Report<String>| {
            self.output.say(search.voice.info(position, report, unit));
            if self.output.failure().is_some() {
                search.stop();
            }
        };
        searcher.reseed(seed);
        // An infinite search is for analysis, which a book would cut short.
        let known = searcher.book_move(position, banned, Some(seed)).filter(|_| !is_infinite);
        let report = match (known, handicap) {
            (Some(mv), _) => searcher.glance_at(position, mv)?,
            (None, Some(level)) => searcher.search_at(*level, position, limits, banned)?,
            (None, None) => searcher.search_with(position, limits, banned, Some(&mut tell))?,
        };
        tell(&report);
        Ok(report.line().to_vec())
    }
}
