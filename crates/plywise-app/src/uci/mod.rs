//! The engine's end of UCI and UCCI.
//!
//! This thread reads commands and another searches, so that `stop` and `isready` are heard at any
//! time. Whatever needs the searcher waits its turn in a queue.

mod dialect;
mod go;
mod thinker;

use std::io::{BufRead, Write};
use std::sync::mpsc::{Sender, channel};
use std::thread;

use dialect::{Dialect, Setting};
use go::Go;
use plywise::Limits;
use plywise::search::{Options, Signal};
use plywise_games::Rules;
use thinker::{Job, Output, Search, Thinker};

use crate::catalogue::Entry;
use crate::{Error, Lines, Position, Settings};

pub(crate) fn serve(
    game: &Entry,
    rules: &Rules,
    mut settings: Settings,
    input: &mut dyn BufRead,
    output: &mut (dyn Write + Send),
) -> Result<(), Error> {
    settings.options.remember = true;
    let defaults = settings.options.clone();
    let (start, mut searcher) = (game.position(rules, None)?, game.searcher(settings)?);
    // The first search allocates the table, which must not happen on the clock.
    searcher.search(&start, &Limits::new().nodes(0))?;
    let position = Some(start);
    let output = &Output::new(output);
    let (jobs, queue) = channel();

    let says_bye = thread::scope(|scope| {
        let thinker = thread::Builder::new().stack_size(8 << 20);
        thinker.spawn_scoped(scope, move || Thinker { searcher, output }.run(queue))?;
        let mut session = Session {
            game,
            rules,
            defaults,
            output,
            jobs,
            dialect: Dialect::Uci,
            milliseconds: false,
            position,
            banned: Vec::new(),
            searches: Vec::new(),
        };
        let quit = session.read(input);
        // A script that has sent its last line still wants its searches finished.
        session.stop(|search| !matches!(quit, Ok(false)) || search.release.is_some());
        Ok::<_, Error>(quit? && session.dialect == Dialect::Ucci)
    })?;
    if says_bye {
        output.say("bye");
    }
    Ok(output.failure().map_or(Ok(()), Err)?)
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
    rules: &'a Rules,
    defaults: Options,
    output: &'a Output<'w>,
    jobs: Sender<Job>,
    dialect: Dialect,
    /// Whether UCCI times are in milliseconds rather than seconds.
    milliseconds: bool,
    /// None after a bad `position`: a move for any other position would be no answer.
    position: Option<Position>,
    banned: Vec<String>,
    searches: Vec<Pending>,
}

impl Session<'_, '_> {
    /// Returns whether it was told to quit.
    fn read(&mut self, input: &mut dyn BufRead) -> Result<bool, Error> {
        for line in Lines::new(input)? {
            let outcome = match line {
                Ok(line) if line.split_whitespace().next() == Some("quit") => return Ok(true),
                Ok(line) => self.obey(&line),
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

    fn obey(&mut self, line: &str) -> Result<(), Error> {
        let words: Vec<&str> = line.split_whitespace().collect();
        // The thinker marks a search as stopped once it has answered.
        self.searches.retain(|search| !search.signal.is_stopped());
        match words[..] {
            [] | ["debug" | "register", ..] => {}
            ["uci", ..] => self.greet(Dialect::Uci),
            ["ucci", ..] => self.greet(Dialect::Ucci),
            ["isready", ..] if self.searches.is_empty() => self.queue(Job::Ready),
            ["isready", ..] => self.output.say("readyok"),
            ["ucinewgame", ..] => self.queue(Job::Forget),
            ["setoption", ref rest @ ..] => self.set(Setting::parse(rest)?),
            ["position", ref rest @ ..] => self.set_position(rest)?,
            ["fen" | "startpos", ..] => self.set_position(&words)?,
            ["banmoves", ref moves @ ..] => self.banned = self.spellings(moves),
            ["go", ref rest @ ..] => self.go(rest),
            ["stop", ..] => self.stop(|_| true),
            ["ponderhit", ..] => self.ponder_hit(),
            ["probe", ..] => self.output.say("pophash"),
            [command, ..] => {
                let command: String = command.chars().take(40).collect();
                return Err(Error::Input(format!("unknown command {command:?}")));
            }
        }
        Ok(())
    }

    fn queue(&self, job: Job) {
        // The thinker outlives the session unless it has panicked, which its scope reports.
        self.jobs.send(job).ok();
    }

    fn greet(&mut self, dialect: Dialect) {
        self.dialect = dialect;
        self.output.say(dialect.greeting(&self.defaults));
    }

    fn set(&mut self, setting: Setting) {
        match setting {
            Setting::Milliseconds(on) => self.milliseconds = on,
            Setting::Engine(change) => self.queue(Job::Configure(change)),
            Setting::Forget => self.queue(Job::Forget),
            Setting::Ignored => {}
        }
    }

    fn set_position(&mut self, words: &[&str]) -> Result<(), Error> {
        (self.position, self.banned) = (None, Vec::new());
        let mut parts = words.splitn(2, |word| *word == "moves").map(|part| part.join(" "));
        let mut position =
            self.game.position(self.rules, Some(&parts.next().unwrap_or_default()))?;
        position.play_all(&parts.next().unwrap_or_default())?;
        position.waive_verdict();
        self.position = Some(position);
        Ok(())
    }

    /// The legal ones among `moves`, as the game spells them.
    fn spellings(&self, moves: &[&str]) -> Vec<String> {
        let spell = |mv: &&str| {
            self.position.clone()?.play(mv).map_err(|error| self.output.complain(error)).ok()
        };
        moves.iter().filter_map(spell).collect()
    }

    fn go(&mut self, words: &[&str]) {
        self.stop(|search| search.release.is_some());
        let player = self.position.as_ref().map_or(0, Position::side_to_move);
        let go = Go::parse(words, player, self.milliseconds);
        go.complaints.iter().for_each(|complaint| self.output.complain(complaint));

        let (mut banned, wanted) = (self.banned.clone(), self.spellings(&go.only));
        if let Some(position) = self.position.as_ref().filter(|_| !wanted.is_empty()) {
            banned.extend(position.moves().into_iter().filter(|mv| !wanted.contains(mv)));
        }
        let signal = if go.ponders { Signal::pondering() } else { Signal::new() };
        let (release, hold) = channel();
        let release = (go.ponders || go.is_infinite).then_some(release);
        self.searches.push(Pending {
            signal: signal.clone(),
            release,
            is_infinite: go.is_infinite,
        });
        let (position, limits) = (self.position.clone(), go.limits.signal(signal));
        self.queue(Job::Search(Search { position, limits, banned, hold, dialect: self.dialect }));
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
